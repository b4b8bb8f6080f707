// Text and JSON for a message that is known by its descriptor. text.hpp and json.hpp are typed
// shells over these, and state the contracts.
#pragma once

#include <string>
#include <string_view>

#include <profwire/codec/detail/stream/output.hpp>
#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/formats/options.hpp>
#include <profwire/formats/results.hpp>

namespace profwire::detail {

Result<Losses> write_text(const MessageDescriptor& type, const void* message, const AnySink& sink,
                          const TextOptions& options);
Result<Losses> write_json(const MessageDescriptor& type, const void* message, const AnySink& sink,
                          const JsonOptions& options);

std::string to_text(const MessageDescriptor& type, const void* message, const TextOptions& options);
std::string to_json(const MessageDescriptor& type, const void* message, const JsonOptions& options);

ParseResult parse_text(std::string_view text, const MessageDescriptor& type, void* message,
                       Arena& arena, const ParseOptions& options);
ParseResult parse_json(std::string_view json, const MessageDescriptor& type, void* message,
                       Arena& arena, const ParseOptions& options);

}  // namespace profwire::detail
