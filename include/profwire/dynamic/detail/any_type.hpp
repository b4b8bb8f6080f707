// The table engine for a message that is known only by its descriptor.
#pragma once

#include <string>

#include <profwire/codec/detail/table/decode.hpp>
#include <profwire/codec/detail/table/encode.hpp>
#include <profwire/fields/detail/descriptor.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

inline Status decode_as(const MessageDescriptor& type, Bytes input, void* message, Arena& arena,
                        const DecodeOptions& options = {}) {
  const table::Root root{type.table, &table::decode_features<feature::all>};
  return decode_root(root, input, message, arena, options);
}

inline Status encode_as(const MessageDescriptor& type, const void* message, std::string& bytes,
                        const EncodeOptions& options = {}) {
  const auto& features = table::encode_features<feature::all>;
  const Result<std::size_t> size = table::count_bytes(type.table, features, message, options);
  if (!size.ok()) return size.status();
  bytes.resize(*size);
  return table::write_to(bytes, type.table, features, message, options).status();
}

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
