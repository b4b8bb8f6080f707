#include "formats/text/any_message.hpp"

#include <stdexcept>
#include <vector>

#include <profwire/codec/decode.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/hosted/encode_to.hpp>

#include "support/every_feature.hpp"
#include "tool/common/known_types.hpp"

namespace profwire::test {
namespace {

const tool::KnownType& type_named(std::string_view name) {
  static constexpr tool::KnownType users_types[] = {tool::make_known_type<every2::Everything>(),
                                                    tool::make_known_type<every3::Everything>()};
  for (const tool::KnownType& type : users_types) {
    if (type.name() == name) return type;
  }
  if (const tool::KnownType* type = tool::find_type(name)) return *type;
  throw std::runtime_error("no type " + std::string(name));
}

}  // namespace

AnyMessage::AnyMessage(std::string_view type_name)
    : type_(&type_named(type_name)), message_(type_->descriptor().create(arena_)) {}

AnyMessage AnyMessage::from_binary(std::string_view type_name, const std::string& bytes) {
  AnyMessage any(type_name);
  DecodeOptions options;
  options.copy_strings = true;
  options.allow_partial = true;
  const Status status = any.type_->decode(bytes, any.message_, any.arena_, options);
  if (!status.ok()) throw std::runtime_error(status.message());
  return any;
}

AnyMessage AnyMessage::from(Form form, std::string_view type_name, std::string_view input) {
  AnyMessage any(type_name);
  const ParseResult result = any.parse(form, input);
  if (!result.ok()) throw std::runtime_error(result.explanation());
  return any;
}

ParseResult AnyMessage::parse(Form form, std::string_view input, const ParseOptions& options) {
  // The parser gets a copy of exactly the right size, which is freed on return. ASan then catches a
  // read past its end, or a pointer into it that was kept.
  const std::vector<char> copy(input.begin(), input.end());
  const auto parser = form == Form::text ? detail::parse_text : detail::parse_json;
  return parser({copy.data(), copy.size()}, type_->descriptor(), message_, arena_, options);
}

Result<Losses> AnyMessage::write(Form form, const std::function<bool(Bytes)>& sink,
                                 std::uint32_t max_depth) const {
  TextOptions text_options;
  JsonOptions json_options;
  text_options.max_depth = json_options.max_depth = max_depth;
  return form == Form::text ? detail::write_text(type_->descriptor(),
                                                 message_,
                                                 detail::erase_sink(sink),
                                                 text_options)
                            : detail::write_json(type_->descriptor(),
                                                 message_,
                                                 detail::erase_sink(sink),
                                                 json_options);
}

std::string AnyMessage::binary() const {
  EncodeOptions options;
  options.sort_maps = true;
  options.allow_partial = true;
  std::string bytes;
  const Status status = type_->encode(message_, bytes, options);
  if (!status.ok()) throw std::runtime_error(status.message());
  return bytes;
}

std::string AnyMessage::text() const { return detail::to_text(type_->descriptor(), message_, {}); }

std::string AnyMessage::json(const JsonOptions& options) const {
  return detail::to_json(type_->descriptor(), message_, options);
}

}  // namespace profwire::test
