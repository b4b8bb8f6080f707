#include "tool/read/messages/binary.hpp"

#include <algorithm>
#include <utility>

#include <profwire/fields/detail/descriptor_of.hpp>

#include "formats/diagnose/damage.hpp"
#include "formats/diagnose/delimited.hpp"
#include "formats/diagnose/explain.hpp"
#include "formats/diagnose/guess.hpp"
#include "formats/diagnose/thresholds.hpp"
#include "tool/common/file_types.hpp"
#include "tool/io/stack.hpp"
#include "tool/read/messages/concatenated.hpp"
#include "tool/read/messages/tie.hpp"

namespace profwire::tool {
namespace {

namespace diagnose = detail::diagnose;
namespace threshold = diagnose::threshold;
using diagnose::WireStats;

// A message with no declared fields. Reading bytes as this type checks only the wire format.
struct NoFields {
  UnknownFields unknown_fields;
};
constexpr auto describe(Type<NoFields> /*type*/) { return proto2(""); }

class BinaryLoader {
 public:
  BinaryLoader(const InputOptions& options, Input& input)
      : options_(options), input_(input), bytes_(input.bytes), roots_(root_types()) {
    for (const RootType& root : roots_) candidates_.push_back(&root.type->descriptor());
    decode_options_.max_depth = options.max_depth;
    decode_options_.max_memory = memory_budget_of(options, input);
    decode_options_.allow_partial = options.allow_partial;
  }

  LoadResult load(bool is_stream, bool is_for_report) {
    is_stream_ = is_stream;
    LoadResult result = load_messages(is_for_report);
    for (std::size_t i = 0; i != messages_.size() && result.ok(); ++i) {
      const detail::MessageDescriptor& type = input_.type->descriptor();
      std::string problem =
          detect_concatenated_types(messages_[i], type, candidates_, guessing_depth());
      if (problem.empty()) problem = detect_concatenated_messages(messages_[i], type);
      if (problem.empty()) continue;
      const std::string text = message_prefix(is_stream_, i) + problem;
      if (is_for_report) return {text, true};
      result.doubts.push_back(text);
      break;
    }
    return result;
  }

 private:
  LoadResult load_messages(bool needs_content) {
    if (!is_stream_) {
      messages_ = {bytes_};
      if (options_.type == nullptr && try_load_by_start()) return {"", true};
    } else if (LoadResult split = split_stream(); !split.ok()) {
      return split;
    }
    all_stats_ = diagnose::stats_per_candidate(messages_, candidates_, guessing_depth());
    drop_needless_last_resorts();
    const bool may_be_mixed =
        messages_.size() > 1 &&
        std::none_of(all_stats_.begin(), all_stats_.end(), diagnose::fits_wholly);
    const std::string mixed =
        may_be_mixed ? detect_mixed_types(messages_, candidates_, guessing_depth()) : "";
    if (!mixed.empty() && (options_.type == nullptr || needs_content)) return {mixed, true};
    LoadResult result =
        options_.type != nullptr ? load_given(*options_.type, needs_content) : load_guessed();
    if (!mixed.empty()) result.doubts.push_back(mixed);
    return result;
  }

  // Removes the types of rank `last_resort` if another type knows every field, or fits nearly as
  // well. They are the last rows of roots_, so the other stats keep the index that root_of() relies
  // on.
  void drop_needless_last_resorts() {
    std::vector<WireStats> others;
    for (const WireStats& stats : all_stats_) {
      if (root_of(stats).rank != last_resort) others.push_back(stats);
    }
    const WireStats* const other = diagnose::best_fit(others);
    if (other == nullptr) return;
    const std::int64_t best_score = diagnose::score_of(diagnose::nearest_fit(all_stats_));
    if (diagnose::fits_wholly(*other) ||
        !threshold::leads_beyond_chance(best_score, diagnose::score_of(*other))) {
      all_stats_ = std::move(others);
    }
  }

  // The type is guessed with at least the default limit on depth. A low --max-depth then gives an
  // error about the limit, and not about an unknown type.
  std::uint32_t guessing_depth() const { return std::max(options_.max_depth, tool_max_depth); }

  const RootType& root_of(const WireStats& stats) const {
    return roots_[static_cast<std::size_t>(&stats - all_stats_.data())];
  }
  std::size_t offset_of(Bytes message) const {
    return static_cast<std::size_t>(message.begin() - bytes_.begin());
  }

  LoadResult split_stream() {
    diagnose::DelimitedStream stream = diagnose::split_delimited(bytes_);
    messages_ = std::move(stream.messages);
    if (stream.is_whole()) return {messages_.empty() ? "the stream holds no message" : ""};
    if (std::string damage = damage_of_stream(); !damage.empty()) return {damage};
    const bool has_part = !messages_.empty() && offset_of(messages_.back()) > stream.end;
    const std::string cause = stream.has_malformed_length
                                  ? "the message's length is malformed, or over 2 GiB - 1"
                                  : diagnose::cut_off_cause(bytes_.size(), stream.missing_bytes);
    return {message_prefix(true, messages_.size() - (has_part ? 1 : 0)) +
            detail::located(detail::at_byte(stream.end), "", cause)};
  }

  // The types that damaged input may turn out to be, once it is repaired.
  diagnose::Candidates repair_candidates() const {
    diagnose::Candidates types = candidates_;
    if (options_.type != nullptr) types.push_back(&options_.type->descriptor());
    return types;
  }

  std::string damage_of_stream() const {
    const std::vector<WireStats> whole =
        diagnose::stats_per_candidate({bytes_}, repair_candidates(), guessing_depth());
    const WireStats* const best = diagnose::best_fit(whole);
    if (best != nullptr && !best->error) {
      return "the input is one " + std::string(best->type->full_name) +
             " with no length in front; leave out --delimited";
    }
    return diagnose::diagnose_wrapping(bytes_, repair_candidates());
  }

  std::string damage() const {
    return is_stream_ ? damage_of_stream()
                      : diagnose::diagnose_damage(bytes_, repair_candidates(), tool_option_names);
  }

  // A length in front of a message can parse as unknown fields, and so give no error.
  std::string detect_length_prefix(const WireStats& stats) const {
    const bool may_hide = !is_stream_ && !stats.error && stats.mismatched() != 0;
    return may_hide ? diagnose::diagnose_length_prefix(bytes_, {stats.type}, tool_option_names)
                    : "";
  }

  // Loads the type of --type. `needs_content` makes it an error if hardly any field is known, since
  // a report on such a message would be empty.
  LoadResult load_given(const KnownType& type, bool needs_content) {
    WireStats stats;
    stats.type = &type.descriptor();
    for (const Bytes message : messages_) {
      diagnose::add_wire_stats(message, stats, guessing_depth(), diagnose::StopPolicy::at_end);
    }
    const bool fits = diagnose::is_plausible(stats);
    const WireStats* better = diagnose::best_fit(all_stats_);
    if (better != nullptr && fits && !stats.error &&
        !threshold::fits_clearly_better(diagnose::score_of(*better), diagnose::score_of(stats))) {
      better = nullptr;
    }
    if (better != nullptr && (better->error || better->type == stats.type)) better = nullptr;

    LoadResult result{decode_all(type, stats.depth), fits};
    if (!result.ok()) {
      if (better != nullptr && stats.error) {
        result.error += better_type_suffix(*root_of(*better).type);
      }
      return result;
    }
    const std::string name(type.name());
    if (better != nullptr) {
      result.doubts.push_back(std::string(better->type->full_name) + " fits better than " + name +
                              ": it knows " + detail::counted(better->known, "field") +
                              " of the input, against " + std::to_string(stats.known));
    } else if (!fits) {
      std::string doubt = bytes_.empty() ? "the input is empty" : damage();
      if (doubt.empty() && stats.known + stats.mismatched() != 0) {
        doubt = "the input does not look like " + name + ": " + describe_mismatch(stats);
      }
      if (needs_content && stats.known < threshold::fields_beyond_chance) {
        return {doubt.empty() ? "the input is empty" : doubt};
      }
      if (!doubt.empty()) result.doubts.push_back(doubt);
    } else if (std::string prefix = detect_length_prefix(stats); !prefix.empty()) {
      result.doubts.push_back(prefix);
    }
    return result;
  }

  LoadResult load_guessed() {
    const WireStats* const best = diagnose::best_fit(all_stats_);
    if (best == nullptr) return unrecognised();
    if (std::string prefix = detect_length_prefix(*best); !prefix.empty()) return {prefix, true};
    std::vector<RootType> tied = {root_of(*best)};
    std::uint32_t depth = best->depth;
    for (const WireStats& rival : all_stats_) {
      if (&rival == best || best->error || rival.error || !diagnose::is_plausible(rival)) continue;
      if (diagnose::score_of(rival) != diagnose::score_of(*best)) continue;
      tied.push_back(root_of(rival));
      depth = std::max(depth, rival.depth);
    }
    std::vector<const KnownType*> winners = {tied[0].type};
    if (tied.size() > 1) {
      const std::string resource_error =
          run_with_stack(depth, [&] { winners = break_tie(messages_, tied); });
      if (!resource_error.empty()) return {resource_error, true};
    }
    return {winners.size() > 1 ? ambiguous_type_error(winners) : decode_all(*winners[0], depth),
            true};
  }

  // A shortcut for a large file: guesses the type from its start, and decodes it. Returns false if
  // either step fails. The depth of the rest is unknown, so the stack must be sized for
  // --max-depth, which is cheap only up to the default.
  bool try_load_by_start() {
    if (bytes_.size() < threshold::bytes_of_a_large_file || options_.max_depth > tool_max_depth) {
      return false;
    }
    all_stats_ = diagnose::stats_per_candidate({Bytes(bytes_.data(), threshold::bytes_of_a_start)},
                                               candidates_,
                                               guessing_depth());
    const WireStats* const best = diagnose::clear_winner(all_stats_);
    return best != nullptr && decode_all(*root_of(*best).type, options_.max_depth).empty();
  }

  static std::string describe_mismatch(const WireStats& stats) {
    const std::size_t mismatched = stats.mismatched();
    return std::to_string(mismatched) + " of its " +
           detail::counted(mismatched + stats.known, "field") +
           (mismatched == 1 ? " does" : " do") + " not fit";
  }

  LoadResult unrecognised() const {
    if (std::string diagnosis = damage(); !diagnosis.empty()) return {diagnosis};
    const detail::MessageDescriptor& no_schema = detail::descriptor_of<NoFields>();
    if (const std::string error = first_wire_error(no_schema); !error.empty()) {
      LoadResult result{std::string(no_known_form) + "; as binary, " + error};
      result.is_generic_error = true;
      return result;
    }
    const WireStats& nearest = diagnose::nearest_fit(all_stats_);
    std::string text = "this is a protobuf message, but not a profile of a known type";
    if (nearest.known != 0) {
      text += "; as " + std::string(nearest.type->full_name) + ", " +
              (nearest.error ? first_wire_error(*nearest.type) : describe_mismatch(nearest));
    }
    return {text + "; --type sets the type"};
  }

  std::string first_wire_error(const detail::MessageDescriptor& type) const {
    for (std::size_t i = 0; i != messages_.size(); ++i) {
      const WireStats stats = diagnose::wire_stats_of(messages_[i], type, guessing_depth());
      if (!stats.error) continue;
      return message_prefix(is_stream_, i) + diagnose::explain_wire_error(messages_[i],
                                                                          stats,
                                                                          tool_option_names,
                                                                          offset_of(messages_[i]));
    }
    return {};
  }

  std::string decode_all(const KnownType& type, std::uint32_t depth) {
    input_.type = &type;
    input_.depth_bound = std::min(depth, options_.max_depth);
    input_.messages.clear();
    input_.arena.reset();
    std::string error;
    const std::string resource_error = run_with_stack(input_.depth_bound, [&] {
      for (std::size_t i = 0; i != messages_.size() && error.empty(); ++i) error = decode_one(i);
    });
    return resource_error.empty() ? error : resource_error;
  }

  std::string decode_one(std::size_t index) {
    const Bytes bytes = messages_[index];
    const KnownType& type = *input_.type;
    const std::size_t budget = *decode_options_.max_memory;
    Status status(StatusCode::memory_limit);
    if (const std::size_t used = input_.arena.used(); used <= budget) {
      void* const message = type.descriptor().create(input_.arena);
      if (message == nullptr) return "out of memory";
      const detail::MemoryLimit limit(input_.arena, budget - used);
      status = type.decode(bytes, message, input_.arena, decode_options_);
      input_.messages.push_back(message);
    }
    if (status.ok()) return {};
    if (diagnose::is_invalid_input(status)) {
      if (std::string diagnosis = damage(); !diagnosis.empty()) return diagnosis;
    }
    const std::string explanation = diagnose::explain_status(bytes,
                                                             {type.descriptor(), type.decode},
                                                             status,
                                                             decode_options_,
                                                             tool_option_names,
                                                             offset_of(bytes));
    return message_prefix(is_stream_, index) + explanation +
           (options_.type == nullptr ? read_as_suffix(type) : "");
  }

  const InputOptions& options_;
  Input& input_;
  Bytes bytes_;
  DecodeOptions decode_options_;
  std::vector<RootType> roots_;
  diagnose::Candidates candidates_;  // the descriptors of roots_
  bool is_stream_ = false;
  std::vector<Bytes> messages_;
  std::vector<WireStats> all_stats_;  // one for each of candidates_, less any that were dropped
};

}  // namespace

LoadResult load_binary(LoadContext& context) {
  const InputOptions& options = context.options;
  context.input.form = Form::binary;
  BinaryLoader loader(options, context.input);
  LoadResult result = loader.load(options.delimited, options.purpose == Purpose::report);
  // Input that is no stream is tried as one message. If that fails too, the stream is loaded again
  // for its own result.
  if (options.may_lack_its_length && !result.recognised) {
    LoadResult alone = loader.load(false, false);
    return alone.ok() && alone.recognised ? alone : loader.load(true, false);
  }
  return result;
}

}  // namespace profwire::tool
