#include "tool/read/messages/textual.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include <profwire/formats/detail/erased.hpp>

#include "formats/common/lines.hpp"
#include "formats/diagnose/choose_type.hpp"
#include "tool/io/stack.hpp"
#include "tool/read/messages/field_counts.hpp"
#include "tool/read/messages/outline.hpp"

namespace profwire::tool {
namespace {

// All the messages of a file, parsed as one type.
struct ParseTrial {
  RootType root;
  GrowingArena arena = {};
  std::vector<const void*> messages = {};
  std::size_t ignored = 0;
  // The rest are set after a failure.
  std::optional<ParseResult> failure = {};  // of the last of `messages`
  std::string error = {};
  std::size_t error_offset = 0;
  bool type_is_evident = false;  // parsing got into a field, or further than with another type

  bool ok() const { return !failure && error.empty(); }
};

class TextualLoader {
 public:
  TextualLoader(const LoadContext& context, Form form)
      : text_(context.text),
        first_line_(context.first_line),
        form_(form),
        options_(context.options),
        input_(context.input) {
    pieces_ = options_.delimited ? split_messages(text_, form) : std::vector{text_};
    // The stack is sized for this bound, and the parser is held to it. The 2 is a margin: a map
    // entry can be a level with no bracket of its own.
    const std::size_t reachable = bracket_depth(text_, form) + 2;
    input_.depth_bound =
        static_cast<std::uint32_t>(std::min<std::size_t>(options_.max_depth, reachable));
    input_.form = form;
  }

  LoadResult load() {
    if (form_ == Form::text && !options_.delimited) {
      // The text format does not mark the end of a message, so several would parse as one.
      if (const std::size_t count = split_messages(text_, form_).size(); count > 1) {
        return {"the input holds " + detail::counted(count, "message") +
                    ", by its headings; --delimited reads several messages",
                true};
      }
    }
    const KnownType* const given = options_.type;
    ParseTrial parsed = given != nullptr ? parse({given, 0}, false) : choose(false);
    if (tied_.size() > 1) return {ambiguous_type_error(tied_), true};
    if (parsed.ok()) return accept(parsed);
    // In an envelope no name is skipped, since it may be that of a profile.
    if (parsed.root.type->loaded != nullptr) return explain(parsed);
    if (std::string mixed = detect_mixed_types(parsed.root); !mixed.empty()) return {mixed, true};

    // A report does not write the message out again, so it may skip the fields of a newer producer.
    // Types that tie here keep the same names, so the first gives the same figures as the others.
    if (options_.purpose == Purpose::report) {
      ParseTrial lenient = given != nullptr ? parse({given, 0}, true) : choose(true);
      if (lenient.ok() && lenient.ignored <= known_fields_in(lenient)) {
        if (std::string joined = detect_concatenated_types(lenient.root); !joined.empty()) {
          return {joined, true};
        }
        const std::string first = parse(lenient.root, false).error;
        LoadResult result = accept(lenient);
        if (!result.ok()) return result;
        result.warnings.push_back("skipped " + detail::counted(lenient.ignored, "unknown name") +
                                  "; the first is at " + first +
                                  (tied_.size() > 1 ? read_as_suffix(*lenient.root.type) : ""));
        return result;
      }
    }
    return explain(parsed);
  }

 private:
  // Detects a stream with messages of several types. Skipping unknown names would otherwise drop
  // the whole of such a message.
  std::string detect_mixed_types(RootType root) const {
    if (pieces_.size() == 1 || !parse(root, true, 0, 1).ok()) return {};
    const std::vector<RootType> others = root_types();
    for (std::size_t i = 1; i != pieces_.size(); ++i) {
      if (parse(root, false, i, i + 1).ok()) continue;
      for (const RootType& other : others) {
        if (parse(other, false, i, i + 1).ok() && !parse(other, false, 0, 1).ok()) {
          return mixed_types_error(i, other.type->name(), root.type->name());
        }
      }
    }
    return {};
  }

  // Detects a single text that holds a message of each of two types, for the same reason.
  std::string detect_concatenated_types(RootType root) const {
    const auto fields = root.type->descriptor().fields;
    for (const RootType& other : root_types()) {
      if (other.type == root.type || pieces_.size() != 1) continue;
      const ParseTrial parsed = parse(other, true);
      if (!parsed.ok() || known_fields_in(parsed) < detail::diagnose::fields_beyond_chance) {
        continue;
      }
      for (const detail::FieldDescriptor& field : other.type->descriptor().fields) {
        const auto has_its_name = [&](const detail::FieldDescriptor& own) {
          return own.name == field.name;
        };
        if (field.type == detail::FieldType::message && field.count(parsed.messages.front()) != 0 &&
            std::none_of(fields.begin(), fields.end(), has_its_name)) {
          return concatenated_types_error(root.type->name(), other.type->name());
        }
      }
    }
    return {};
  }

  LoadResult accept(ParseTrial& parsed) {
    const bool needs_content = options_.type == nullptr || (options_.purpose == Purpose::report &&
                                                            options_.type->loaded == nullptr);
    const auto is_empty = [&](const void* message) {
      return is_empty_message(parsed.root.type->descriptor(), message);
    };
    if (needs_content && std::all_of(parsed.messages.begin(), parsed.messages.end(), is_empty)) {
      return {"the input holds no fields", true};
    }
    input_.type = parsed.root.type;
    input_.messages = std::move(parsed.messages);
    input_.arena = std::move(parsed.arena);
    return {"", true};
  }

  LoadResult explain(const ParseTrial& failed) {
    if (!options_.delimited) {
      const std::vector<std::string_view> messages = split_messages(text_, form_);
      if (messages.size() > 1 && failed.error_offset >= messages[0].size()) {
        return {failed.error + "; --delimited reads several messages", true};
      }
    }
    if (options_.type != nullptr) {
      const ParseTrial other = choose(false);
      const bool other_fits =
          other.ok() && tied_.size() == 1 && other.root.type != failed.root.type;
      return {failed.error + (other_fits ? better_type_suffix(*other.root.type, options_) : ""),
              failed.type_is_evident};
    }
    if (failed.type_is_evident) return {failed.error + read_as_suffix(*failed.root.type), true};
    return {std::string("this starts like ") + (form_ == Form::json ? "JSON" : "text format") +
            ", but no known type of profile reads it; as " + std::string(failed.root.type->name()) +
            ", " + failed.error + std::string(own_type_advice)};
  }

  std::size_t known_fields_in(const ParseTrial& parsed) const {
    return count_fields(parsed.root.type->descriptor(), parsed.messages).fields;
  }

  // Parses the text as each root type. A wrong type soon meets a name that it lacks, so this costs
  // little more than one parse. Among the types that parse, the winner keeps the most fields
  // (proto3 drops zeros), then skips the fewest names, then has the lowest rank. If none parses,
  // the result is the one that got furthest.
  ParseTrial choose(bool skips_unknown) {
    std::optional<ParseTrial> best;
    tied_.clear();
    std::size_t earliest_error = SIZE_MAX;
    const auto score_of_trial = [&](const ParseTrial& parsed) {
      return std::tuple(known_fields_in(parsed), SIZE_MAX - parsed.ignored, -parsed.root.rank);
    };
    for (const RootType& root : root_types()) {
      ParseTrial next = parse(root, skips_unknown);
      if (!next.ok()) earliest_error = std::min(earliest_error, next.error_offset);
      bool is_better = !best || (next.ok() && !best->ok());
      if (best && !next.ok() && !best->ok()) {
        is_better = std::pair(next.error_offset, next.type_is_evident) >
                    std::pair(best->error_offset, best->type_is_evident);
      } else if (best && next.ok() && best->ok()) {
        const auto score = score_of_trial(next);
        const auto highest = score_of_trial(*best);
        is_better = score > highest;
        if (score == highest && std::get<0>(score) != 0) tied_.push_back(root.type);
      }
      if (!is_better) continue;
      tied_ = {root.type};
      best = std::move(next);
    }
    best->type_is_evident = best->type_is_evident || best->error_offset > earliest_error;
    return std::move(*best);
  }

  ParseTrial parse(RootType root, bool skips_unknown) const {
    ParseTrial parsed = parse(root, skips_unknown, 0, pieces_.size());
    if (parsed.failure) explain_failure(parsed);
    return parsed;
  }

  // Parses pieces_[first] up to, but not including, pieces_[end].
  ParseTrial parse(RootType root, bool skips_unknown, std::size_t first, std::size_t end) const {
    ParseTrial parsed{root};
    const detail::MessageDescriptor& type = root.type->descriptor();
    const std::size_t budget = memory_budget_of(options_, input_);
    ParseOptions options;
    options.max_depth = input_.depth_bound;
    options.allow_partial = options_.allow_partial;
    options.ignore_unknown = skips_unknown;
    for (std::size_t i = first; i != end && parsed.ok(); ++i) {
      const std::size_t used = parsed.arena.used();
      void* const message = type.create(parsed.arena);
      if (used > budget || message == nullptr) {
        parsed.error = detail::diagnose::memory_limit_cause(budget, tool_option_names);
        break;
      }
      options.max_memory = budget - used;
      const ParseResult parse_result =
          (form_ == Form::json
               ? detail::parse_json
               : detail::parse_text)(pieces_[i], type, message, parsed.arena, options);
      parsed.messages.push_back(message);
      parsed.ignored += parse_result.ignored();
      if (!parse_result.ok()) parsed.failure = parse_result;
    }
    return parsed;
  }

  // Words the failure, with a line and a column in the whole file. Pre: `parsed` began with the
  // first piece.
  void explain_failure(ParseTrial& parsed) const {
    const ParseResult& parse_result = *parsed.failure;
    const std::size_t index = parsed.messages.size() - 1;
    const std::string_view before =
        text_.substr(0, static_cast<std::size_t>(pieces_[index].data() - text_.data()));
    const detail::TextPosition start = detail::position_after(before, detail::line_end_of(text_));
    const std::size_t column =
        parse_result.column() + (parse_result.line() == 1 ? start.column - 1 : 0);
    const std::string place =
        message_prefix(options_.delimited, index) +
        detail::at_line(first_line_ + start.line + parse_result.line() - 2, column);
    parsed.error = detail::located(place, parse_result.field_path(), cause_of(parse_result));
    parsed.error_offset = before.size() + parse_result.status().offset();
    parsed.type_is_evident = !parse_result.field_path().empty() || index != 0;
  }

  std::string cause_of(const ParseResult& parse_result) const {
    using namespace detail::diagnose;
    switch (parse_result.status().code()) {
      case StatusCode::too_deep: return too_deep_cause(input_.depth_bound, tool_option_names);
      case StatusCode::memory_limit:
        return memory_limit_cause(memory_budget_of(options_, input_), tool_option_names);
      case StatusCode::missing_required: return missing_required_cause(tool_option_names);
      default: return parse_result.cause();
    }
  }

  std::string_view text_;
  std::size_t first_line_;
  Form form_;
  const InputOptions& options_;
  Input& input_;
  std::vector<std::string_view> pieces_;  // the text of each message
  std::vector<const KnownType*>
      tied_;  // the winner of the last choose(), then those that tied with it
};

LoadResult load_textual(LoadContext& context, Form form) {
  if (!context.encoding_error.empty()) return {context.encoding_error};
  TextualLoader loader(context, form);
  LoadResult result;
  const std::string resource_error =
      run_with_stack(context.input.depth_bound, [&] { result = loader.load(); });
  return resource_error.empty() ? result : LoadResult{resource_error, true};
}

}  // namespace

LoadResult load_text(LoadContext& context) { return load_textual(context, Form::text); }
LoadResult load_json(LoadContext& context) { return load_textual(context, Form::json); }

}  // namespace profwire::tool
