// The table engine for a message that is known only by its descriptor.
#pragma once

#include <string>

#include <profwire/codec/detail/table/decode.hpp>
#include <profwire/codec/detail/table/encode.hpp>
#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::test {

inline Status decode_as(const detail::MessageDescriptor& type, Bytes input, void* message,
                        Arena& arena, const DecodeOptions& options = {}) {
  const detail::table::Root root{type.table, &detail::table::decode_features<detail::feature::all>};
  return detail::decode_root(root, input, message, arena, options);
}

inline Status encode_as(const detail::MessageDescriptor& type, const void* message,
                        std::string& bytes, const EncodeOptions& options = {}) {
  const auto& features = detail::table::encode_features<detail::feature::all>;
  const Result<std::size_t> size =
      detail::table::count_bytes(type.table, features, message, options);
  if (!size.ok()) return size.status();
  bytes.resize(*size);
  return detail::table::write_to(bytes, type.table, features, message, options).status();
}

}  // namespace profwire::test
