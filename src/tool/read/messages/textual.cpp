#include "tool/read/messages/messages.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <profwire/formats/detail/erased.hpp>

#include "formats/common/lines.hpp"
#include "formats/diagnose/wire_stats.hpp"
#include "tool/common/lists.hpp"
#include "tool/io/stack.hpp"

namespace profwire::tool {
namespace {

// Some messages, parsed as one type.
struct ParseTrial {
  RootType root;
  GrowingArena arena = {};
  std::vector<const void*> messages = {};
  std::size_t skipped_names = 0;
  std::vector<const KnownType*> tied = {};  // after a choice: its type, then those that are as good
  std::string error = {};
  std::size_t error_offset = 0;
  bool type_is_evident = false;  // parsing got into a field, or further than with another type

  bool ok() const { return error.empty(); }

  // Counts the fields that it keeps, at all depths. proto3 drops zeros.
  std::size_t field_count() const {
    std::size_t count = 0;
    for (const void* const message : messages) {
      const std::string bytes = root.type->encoded(message);
      const auto stats =
          detail::diagnose::wire_stats_of({bytes}, root.type->descriptor(), UINT32_MAX);
      count += stats.known + stats.not_text;
    }
    return count;
  }

  // Whether a message has a top-level field for which `holds` is true.
  template <class Predicate>
  bool has_field(Predicate holds) const {
    return has_any(root.type->descriptor().fields, [&](const detail::FieldDescriptor& field) {
      return holds(field) && has_any(messages, [&](auto one) { return field.count(one) != 0; });
    });
  }
  bool is_empty() const {
    return !has_field([](const auto& /*field*/) { return true; });
  }
};

class TextualLoader {
 public:
  TextualLoader(const LoadContext& context, Form form)
      : context_(context), options_(context.options), input_(context.input), form_(form) {}

  LoadResult load() {
    // The text format does not mark the end of a message, so several would parse as one.
    if (form_ == Form::text && !options_.delimited && split_messages(text_, form_).size() > 1) {
      return {"the input holds several messages, by its headings; --delimited reads them", true};
    }
    const KnownType* const given = options_.type;
    ParseTrial strict = given != nullptr ? parse({given, 0}, false) : choose(false);
    if (strict.tied.size() > 1 && !strict.is_empty())
      return {ambiguous_type_error(strict.tied), true};
    if (strict.ok()) return accept(strict);
    // In an envelope no name is skipped, since it may be that of a profile.
    if (strict.root.type->loaded != nullptr || options_.purpose != Purpose::report) {
      return explain(strict);
    }

    // A report does not write the message out again, so it may skip the fields of a newer producer.
    // Types that tie here keep the same names, so the first gives the same figures as the others.
    ParseTrial lenient = given != nullptr ? parse({given, 0}, true) : choose(true);
    if (!lenient.ok() || lenient.skipped_names > lenient.field_count()) return explain(strict);
    if (std::string mixed = detect_mixed_types(lenient.root); !mixed.empty()) return {mixed, true};
    LoadResult result = accept(lenient);
    result.warnings.push_back("skipped " + detail::counted(lenient.skipped_names, "unknown name") +
                              "; the first is at " + parse(lenient.root, false).error +
                              (lenient.tied.size() > 1 ? read_as_suffix(*lenient.root.type) : ""));
    return result;
  }

 private:
  // Skipping unknown names would drop all of a message of another type, in a stream or joined to
  // the first. A field that only the other type has gives it away, but in one message a scalar may
  // as well be a newer producer's.
  std::string detect_mixed_types(RootType root) const {
    const auto own = root.type->descriptor().fields;
    const auto is_foreign = [&](const detail::FieldDescriptor& field) {
      return (pieces_.size() > 1 || field.type == detail::FieldType::message) &&
             !has_any(own, [&](const auto& one) { return one.name == field.name; });
    };
    for (const RootType& other : root_types()) {
      const ParseTrial parsed = parse(other, true);
      if (parsed.ok() && parsed.has_field(is_foreign) &&
          parsed.field_count() >= detail::diagnose::fields_beyond_chance) {
        return mixed_types_error(root.type->name(), other.type->name());
      }
    }
    return {};
  }

  LoadResult accept(ParseTrial& parsed) {
    const bool needs_content = options_.type == nullptr || (options_.purpose == Purpose::report &&
                                                            options_.type->loaded == nullptr);
    if (needs_content && parsed.is_empty()) return {"the input is empty: it holds no fields", true};
    input_.type = parsed.root.type;
    input_.messages = std::move(parsed.messages);
    input_.arena = std::move(parsed.arena);
    return {"", true};
  }

  LoadResult explain(const ParseTrial& failed) const {
    const std::vector<std::string_view> messages = split_messages(text_, form_);
    if (!options_.delimited && messages.size() > 1 && failed.error_offset >= messages[0].size()) {
      return {failed.error + "; --delimited reads several messages", true};
    }
    if (options_.type != nullptr) {
      const ParseTrial other = choose(false);
      const bool fits = other.ok() && other.tied.size() == 1 && other.root.type != options_.type;
      return {failed.error + (fits ? better_type_suffix(*other.root.type, options_) : ""),
              failed.type_is_evident};
    }
    if (failed.type_is_evident) return {failed.error + read_as_suffix(*failed.root.type), true};
    return {std::string("this starts like ") + (form_ == Form::json ? "JSON" : "text format") +
            ", but no known type of profile reads it; as " + std::string(failed.root.type->name()) +
            ", " + failed.error + std::string(own_type_advice)};
  }

  // Parses the text as each root type. A wrong type soon meets a name that it lacks, so this costs
  // little more than one parse. Among the types that parse, the winner keeps the most fields, then
  // skips the fewest names, then has the lowest rank. If none parses, it is the one that got
  // furthest.
  ParseTrial choose(bool skips_unknown) const {
    const auto merit = [](const ParseTrial& one) {
      return std::tuple(one.field_count(), SIZE_MAX - one.skipped_names, -one.root.rank);
    };
    const auto progress = [](const ParseTrial& one) {
      return std::tuple(one.ok(), one.error_offset, one.type_is_evident);
    };
    ParseTrial best{};
    std::size_t earliest_error = SIZE_MAX;
    for (const RootType& root : root_types()) {
      ParseTrial next = parse(root, skips_unknown);
      if (!next.ok()) earliest_error = std::min(earliest_error, next.error_offset);
      const bool both_parse = !best.tied.empty() && best.ok() && next.ok();
      if (both_parse && merit(next) == merit(best)) {
        best.tied.push_back(root.type);
      } else if (best.tied.empty() ||
                 (both_parse ? merit(next) > merit(best) : progress(next) > progress(best))) {
        best = std::move(next);
        best.tied = {root.type};
      }
    }
    best.type_is_evident |= best.error_offset > earliest_error;
    return best;
  }

  ParseTrial parse(RootType root, bool skips_unknown) const {
    ParseTrial parsed{root};
    const detail::MessageDescriptor& type = root.type->descriptor();
    const auto parse_one = form_ == Form::json ? detail::parse_json : detail::parse_text;
    ParseOptions options;
    options.max_depth = input_.depth_bound;
    options.allow_partial = options_.allow_partial;
    options.ignore_unknown = skips_unknown;
    for (std::size_t i = 0; i != pieces_.size(); ++i) {
      const std::size_t used = parsed.arena.used();
      void* const message = type.create(parsed.arena);
      if (used > budget_ || message == nullptr) {
        parsed.error = detail::diagnose::memory_limit_cause(budget_, tool_option_names);
        break;
      }
      options.max_memory = budget_ - used;
      const ParseResult result = parse_one(pieces_[i], type, message, parsed.arena, options);
      parsed.messages.push_back(message);
      parsed.skipped_names += result.ignored();
      if (result.ok()) continue;

      const auto offset = static_cast<std::size_t>(pieces_[i].data() - text_.data());
      const auto start = detail::position_after({text_.data(), offset}, line_end_);
      const std::size_t line = context_.first_line + start.line + result.line() - 2;
      const std::size_t column = result.column() + (result.line() == 1 ? start.column - 1 : 0);
      parsed.error =
          message_prefix(options_.delimited, i) +
          detail::located(detail::at_line(line, column), result.field_path(), cause_of(result));
      parsed.error_offset = offset + result.status().offset();
      parsed.type_is_evident = !result.field_path().empty() || i != 0;
      break;
    }
    return parsed;
  }

  std::string cause_of(const ParseResult& result) const {
    using namespace detail::diagnose;
    switch (result.status().code()) {
      case StatusCode::too_deep: return too_deep_cause(input_.depth_bound, tool_option_names);
      case StatusCode::memory_limit: return memory_limit_cause(budget_, tool_option_names);
      case StatusCode::missing_required: return missing_required_cause(tool_option_names);
      default: return result.cause();
    }
  }

  const LoadContext& context_;
  const InputOptions& options_;
  Input& input_;
  Form form_;
  std::string_view text_ = context_.text;
  char line_end_ = detail::line_end_of(text_);
  std::size_t budget_ = memory_budget_of(options_, input_);
  std::vector<std::string_view> pieces_ =  // the text of each message
      options_.delimited ? split_messages(text_, form_) : std::vector{text_};
};

}  // namespace

LoadResult load_textual(LoadContext& context, Form form) {
  if (!context.encoding_error.empty()) return {context.encoding_error};
  // The stack is sized for this bound, and the parser is held to it. The 2 is a margin: a map entry
  // can be a level with no bracket of its own.
  const std::size_t reachable = bracket_depth(context.text, form) + 2;
  Input& input = context.input;
  input.depth_bound =
      static_cast<std::uint32_t>(std::min<std::size_t>(context.options.max_depth, reachable));
  input.form = form;
  LoadResult result;
  const std::string resource_error =
      run_with_stack(input.depth_bound, [&] { result = TextualLoader(context, form).load(); });
  return resource_error.empty() ? result : LoadResult{resource_error, true};
}

}  // namespace profwire::tool
