// The parsers and printers of text and JSON.
#include <string>
#include <vector>

#include <profwire/formats/detail/erased.hpp>
#include <profwire/wire/utf8.hpp>

#include "support/message_types.hpp"

namespace profwire::fuzz {
namespace {

// With this knob, the payload is binary, so that the printers see what no parser of theirs gives.
constexpr unsigned from_binary_knob = 7;

struct Printed {
  std::string text;
  Losses losses;
};

struct Form {
  bool is_json;

  ParseResult parse(std::string_view text, AnyMessage& message, const ParseOptions& options) const {
    const auto parser = is_json ? detail::parse_json : detail::parse_text;
    return parser(text, message.type.descriptor(), message.get(), message.arena, options);
  }

  Printed print(const AnyMessage& message, const Case& input) const {
    JsonOptions style;
    style.compact = input.knob(0);
    style.proto_names = input.knob(1);
    style.sort_maps = input.knob(2);
    std::string text;
    const auto append = append_to(text);
    const auto sink = detail::erase_sink(append);
    const detail::MessageDescriptor& type = message.type.descriptor();
    const Result<Losses> losses = is_json ? detail::write_json(type, message.get(), sink, style)
                                          : detail::write_text(type, message.get(), sink, {});
    FUZZ_ASSERT(losses.ok() && is_valid_utf8(text));
    return {text, *losses};
  }

  // What is printed parses to the same message, unless the printer said what it lost.
  void check_round_trip(const AnyMessage& message, const Case& input) const {
    const Printed printed = print(message, input);
    AnyMessage again(message.type);
    const ParseResult result = parse(printed.text, again, partial<ParseOptions>());
    if (!is_json && printed.losses.unknown_fields != 0) {
      FUZZ_ASSERT(!result.ok());
      return;
    }
    // Two keys that are not UTF-8 may be printed alike.
    FUZZ_ASSERT(result.ok() || printed.losses.non_utf8_strings != 0);
    FUZZ_ASSERT((again == message) == !printed.losses.any());
  }

  void check_parsing(AnyMessage& message, const Case& input) const {
    ParseOptions options;
    options.allow_partial = input.knob(3);
    options.ignore_unknown = input.knob(4);
    if (input.knob(5)) options.max_depth = input.knobs % 8;
    if (input.knob(6)) options.max_memory = std::size_t{64} << input.knobs % 8;
    const ParseResult result = parse(input.text(), message, options);
    if (!result.ok()) {
      const std::string explanation = result.explanation();
      FUZZ_ASSERT(message.is_untouched() && result.status().offset() <= input.payload.size());
      FUZZ_ASSERT(result.line() >= 1 && result.column() >= 1 && !result.cause().empty());
      FUZZ_ASSERT(is_valid_utf8(explanation) &&
                  explanation.find_first_of("\n\r\x1B") == std::string::npos);
      return;
    }
    FUZZ_ASSERT(options.ignore_unknown || result.ignored() == 0);
    FUZZ_ASSERT(message.arena.used() <= options.max_memory.value_or(SIZE_MAX));

    // The binary decoder takes the same message under the same rules.
    DecodeOptions alike;
    alike.allow_partial = options.allow_partial;
    alike.max_depth = options.max_depth;
    const std::string bytes = message.encoded();
    AnyMessage decoded(message.type);
    FUZZ_ASSERT(decoded.decode(bytes, alike).ok() && decoded == message);
    check_round_trip(message, input);
  }

  void check(const Case& input) const {
    AnyMessage message(*selected_type(input));
    if (!input.knob(from_binary_knob)) {
      check_parsing(message, input);
    } else if (message.decode(input.payload, partial()).ok()) {
      check_round_trip(message, input);
    }
  }

  std::vector<std::string> seeds() const {
    std::vector<std::string> inputs;
    for (std::size_t selector = 0; selector < message_types().size(); ++selector) {
      AnyMessage message(message_types()[selector]);
      for (const std::string& bytes : sample_messages(message.type)) {
        FUZZ_ASSERT(message.decode(bytes, {}).ok());
        const auto knobs = static_cast<std::uint8_t>(inputs.size() % 32);
        inputs.push_back(inputs.size() % 5 == 4
                             ? make_input(selector, 1U << from_binary_knob, bytes)
                             : make_input(selector, knobs, print(message, {0, knobs, {}}).text));
      }
    }
    return inputs;
  }
};

const MessageType* type_if_binary(const Case& input) {
  return input.knob(from_binary_knob) ? selected_type(input) : nullptr;
}

}  // namespace

const Harness text_harness = {"text",
                              [](const Case& input) { Form{false}.check(input); },
                              [] { return Form{false}.seeds(); },
                              type_if_binary};

const Harness json_harness = {"json",
                              [](const Case& input) { Form{true}.check(input); },
                              [] { return Form{true}.seeds(); },
                              type_if_binary};

}  // namespace profwire::fuzz
