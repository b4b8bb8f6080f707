// The whole tool in memory: it finds the form and the type, and then runs one command.
#include <algorithm>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include <profwire/formats/json.hpp>
#include <profwire/wire/reader.hpp>
#include <profwire/wire/utf8.hpp>

#include "support/every_feature.hpp"
#include "support/files.hpp"
#include "support/memory_host.hpp"
#include "support/message_types.hpp"
#include "tool/commands/run.hpp"

namespace profwire::fuzz {
namespace {

// Nothing from the file may steer a terminal.
bool is_plain_text(const std::string& text) {
  const auto is_control = [](char c) { return c != '\n' && ((c >= 0 && c < ' ') || c == 0x7F); };
  return is_valid_utf8(text) && std::none_of(text.begin(), text.end(), is_control);
}

bool is_json_object(const std::string& text) {
  ParseOptions options;
  options.ignore_unknown = true;
  Document<every3::Empty> nothing;
  return is_valid_utf8(text) && parse_json(text, nothing, options).ok();
}

bool is_wire_format(const std::string& bytes) {
  Reader reader(bytes);
  while (reader.next()) continue;
  return reader.ok();
}

// Names are escaped, so angle brackets open and close in turn.
bool is_markup(const std::string& text) {
  bool in_tag = false;
  for (const char c : text) {
    if (c == '<' && in_tag) return false;
    if (c == '<' || c == '>') in_tag = c == '<';
  }
  return !in_tag && is_plain_text(text) && text.find("</svg>") != std::string::npos;
}

bool is_folded(const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t space = line.find_last_not_of("0123456789");
    if (space >= line.size() - 1 || space == 0 || line[space] != ' ') return false;
  }
  return is_plain_text(text);
}

bool has_even_quotes(const std::string& text) {
  return std::count(text.begin(), text.end(), '"') % 2 == 0 && is_valid_utf8(text);
}

bool is_json_lines(const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!is_json_object(line)) return false;
  }
  return true;
}

struct Invocation {
  const char* words;
  bool (*is_valid_output)(const std::string& output);
  bool may_fail_after_its_report = false;
};

// Corpus files select an invocation by its index, so the order must not change.
constexpr Invocation invocations[16] = {
    {"top a", is_plain_text},
    {"top a --format json", is_json_object},
    {"top a --by type --format csv", has_even_quotes},
    {"top a --metric memory -n 3", is_plain_text},
    {"top a --metric flops --by op --format json", is_json_object},
    {"top a --metric params --by type", is_plain_text},
    {"export a --to pprof", is_wire_format},
    {"export a --to folded", is_folded},
    {"export a --to svg", is_markup},
    {"export a --to model-explorer", is_json_object},
    {"diff a a --fail-above 0", is_plain_text},
    {"diff a a --by type --format json", is_json_object},
    {"check a", is_plain_text},
    {"convert a --to binary --sort-maps", is_wire_format},
    {"convert a --to json", is_json_object},
    {"convert a --to text", is_plain_text},
};

// Selectors from this one take the second table, and read their file as from a pipe.
constexpr std::size_t second_selector = 0xC0;
constexpr Invocation second_invocations[std::size(invocations)] = {
    {"top a a", is_plain_text},
    {"top a --dump all --format json", is_json_object},
    {"top a --dump 1 --ticks --format csv", has_even_quotes},
    {"top a --by scope --depth 2", is_plain_text},
    {"top a --filter *a?* --by scope --format json", is_json_object},
    {"top a --filter *_* --by type", is_plain_text},
    {"top a --budget 1ms", is_plain_text, true},
    {"top a a --deadline 1000ticks --format json", is_json_object, true},
    {"top a --deadline 1ms --filter *D*", is_plain_text, true},
    {"top a --follow", is_plain_text, true},
    {"top a --follow --budget 1ms --format json", is_json_lines, true},
    {"diff a a --fail-op-above 0 --by scope -n 2", is_plain_text},
    {"diff a a --old-dump 1 --new-dump all --fail-op-above 5", is_plain_text, true},
    {"diff a a --filter *a* --format json", is_json_object},
    {"export a --to trace", is_json_object},
    {"export a --dump all --to folded", is_folded},
};

void check_tool(const Case& input) {
  const bool is_second = input.selector >= second_selector;
  const Invocation& invocation =
      (is_second ? second_invocations : invocations)[input.knobs % std::size(invocations)];
  const bool follows =
      std::string_view(invocation.words).find("--follow") != std::string_view::npos;
  std::istringstream words(invocation.words);
  std::vector<std::string> arguments{std::istream_iterator<std::string>(words), {}};
  const std::string_view type = selected_type(input)->descriptor().full_name;
  if (input.knob(4) && !follows && type.substr(0, 4) != "acme") {
    arguments.push_back("--type=" + std::string(type));
  }
  const bool has_schema = input.knob(4) && !follows && type.substr(0, 4) == "acme";
  if (has_schema) arguments.insert(arguments.end(), {"--schema=set", "--type=e23.All"});
  if (input.knob(5) && input.knob(6)) arguments.emplace_back("--allow-partial");
  if (input.knob(5) && !input.knob(6)) arguments.emplace_back("--tick-hz=1000");
  if (input.knob(6) && input.knob(7) && arguments[0] == "check") {
    arguments.emplace_back("--delimited");
  }

  test::MemoryHost host;
  host.files["a"] = input.text();
  if (has_schema)
    host.files["set"] = test::read_bytes(test::source_path("tests/dynamic/editions.desc"));
  if (is_second) host.piece_size = 1 + input.selector - second_selector;
  host.display.width = input.knob(7) ? input.selector : 0;
  const tool::ExitStatus status = tool::run(arguments, host);

  FUZZ_ASSERT(is_plain_text(host.err));
  if (status == tool::ExitStatus::done) {
    FUZZ_ASSERT(invocation.is_valid_output(host.out));
  } else if (invocation.may_fail_after_its_report) {
    FUZZ_ASSERT(status != tool::ExitStatus::bad_usage && !host.err.empty());
    FUZZ_ASSERT(host.out.empty() || invocation.is_valid_output(host.out));
  } else if (arguments[0] == "check") {
    FUZZ_ASSERT(status == tool::ExitStatus::failed && !host.out.empty() && is_plain_text(host.out));
  } else {
    FUZZ_ASSERT(status == tool::ExitStatus::failed && !host.err.empty() && host.out.empty());
  }
}

std::vector<std::string> tool_seeds() {
  std::vector<std::string> inputs = message_seeds();
  for (const Harness* other : {&text_harness, &json_harness}) {
    const std::vector<std::string> seeds = other->seeds();
    const std::size_t stride = 1 + seeds.size() / 16;
    for (std::size_t i = 0; i < seeds.size(); i += stride) inputs.push_back(seeds[i]);
  }
  // Each printed form, under one command after another.
  for (const std::string& seed : logs_harness.seeds()) {
    inputs.push_back(
        make_input(0, inputs.size() % std::size(invocations), seed.substr(Case::header_size)));
  }
  for (std::size_t i = 0, count = inputs.size(); i != count; ++i) {
    const std::string payload = inputs[i].substr(Case::header_size);
    inputs.push_back(make_input(second_selector, i % std::size(invocations), payload));
  }
  return inputs;
}

}  // namespace

const Harness tool_harness = {"tool", check_tool, tool_seeds, selected_type};

}  // namespace profwire::fuzz
