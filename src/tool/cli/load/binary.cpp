#include "tool/cli/load/binary.hpp"

#include <algorithm>
#include <utility>

#include <profwire/fields/detail/descriptor_of.hpp>

#include "formats/diagnose/damage.hpp"
#include "formats/diagnose/explain.hpp"
#include "formats/diagnose/guess.hpp"
#include "formats/diagnose/thresholds.hpp"
#include "tool/cli/load/several.hpp"
#include "tool/cli/load/tie.hpp"
#include "tool/cli/stack.hpp"
#include "tool/common/file_types.hpp"

namespace profwire::tool {
namespace {

namespace diagnose = detail::diagnose;
namespace threshold = diagnose::threshold;
using diagnose::Survey;

// Reads any message, and knows none of its fields.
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

  Attempt load(bool is_stream, bool is_for_report) {
    is_stream_ = is_stream;
    const detail::DecodingInto decoding(input_.arena, input_.bytes);
    Attempt attempt = load_messages(is_for_report);
    for (std::size_t i = 0; i != messages_.size() && attempt.ok(); ++i) {
      const detail::MessageDescriptor& type = input_.type->descriptor();
      std::string sign = sign_of_joined_types(messages_[i], type, candidates_, guessing_depth());
      if (sign.empty()) sign = sign_of_joined_messages(messages_[i], type);
      if (sign.empty()) continue;
      const std::string text = which_message(is_stream_, i) + sign;
      if (is_for_report) return {text, true};
      attempt.doubts.broken(text);
      break;
    }
    return attempt;
  }

 private:
  Attempt load_messages(bool needs_content) {
    if (!is_stream_) {
      messages_ = {bytes_};
      if (options_.type == nullptr && load_by_its_start()) return {"", true};
    } else if (Attempt split = split_stream(); !split.ok()) {
      return split;
    }
    surveys_ = diagnose::survey_each(messages_, candidates_, guessing_depth());
    drop_needless_last_resorts();
    const bool may_be_mixed = messages_.size() > 1 &&
                              std::none_of(surveys_.begin(), surveys_.end(), diagnose::fits_wholly);
    const std::string mixed =
        may_be_mixed ? sign_of_mixed_types(messages_, candidates_, guessing_depth()) : "";
    if (!mixed.empty() && (options_.type == nullptr || needs_content)) return {mixed, true};
    Attempt attempt =
        options_.type != nullptr ? load_given(*options_.type, needs_content) : load_guessed();
    if (!mixed.empty()) attempt.doubts.broken(mixed);
    return attempt;
  }

  // They are needless where another type knows every field, or fits nearly as well.
  void drop_needless_last_resorts() {
    std::vector<Survey> others;
    for (const Survey& survey : surveys_) {
      if (root_of(survey).rank != last_resort) others.push_back(survey);
    }
    const Survey* const other = diagnose::best_fit(others);
    if (other == nullptr) return;
    const std::int64_t best_score = diagnose::score_of(diagnose::nearest_fit(surveys_));
    if (diagnose::fits_wholly(*other) ||
        !threshold::leads_beyond_chance(best_score, diagnose::score_of(*other))) {
      surveys_ = std::move(others);
    }
  }

  // A low limit should give an error about that limit, and not hide the type.
  std::uint32_t guessing_depth() const { return std::max(options_.max_depth, tool_max_depth); }

  const RootType& root_of(const Survey& survey) const {
    return roots_[static_cast<std::size_t>(&survey - surveys_.data())];
  }
  std::size_t offset_of(Bytes message) const {
    return static_cast<std::size_t>(message.begin() - bytes_.begin());
  }

  Attempt split_stream() {
    diagnose::Records records = diagnose::split_records(bytes_);
    messages_ = std::move(records.messages);
    if (records.is_whole()) return {messages_.empty() ? "the stream holds no message" : ""};
    if (std::string damage = damage_of_stream(); !damage.empty()) return {damage};
    const bool has_part = !messages_.empty() && offset_of(messages_.back()) > records.end;
    const std::string cause = records.has_malformed_length
                                  ? "the message's length is malformed, or over 2 GiB - 1"
                                  : diagnose::cut_off_cause(bytes_.size(), records.missing_bytes);
    return {which_message(true, messages_.size() - (has_part ? 1 : 0)) +
            detail::located(detail::at_byte(records.end), "", cause)};
  }

  // The types that a repair should bring out.
  diagnose::Candidates suspects() const {
    diagnose::Candidates types = candidates_;
    if (options_.type != nullptr) types.push_back(&options_.type->descriptor());
    return types;
  }

  std::string damage_of_stream() const {
    const std::vector<Survey> whole = diagnose::survey_each({bytes_}, suspects(), guessing_depth());
    const Survey* const best = diagnose::best_fit(whole);
    if (best != nullptr && !best->fault) {
      return "the input is one " + std::string(best->type->full_name) +
             " with no length in front; leave out --delimited";
    }
    return diagnose::diagnose_wrapping(bytes_, suspects());
  }

  std::string damage() const {
    return is_stream_ ? damage_of_stream()
                      : diagnose::diagnose_damage(bytes_, suspects(), tool_words);
  }

  std::string hidden_prefix(const Survey& survey) const {
    const bool may_hide = !is_stream_ && !survey.fault && survey.foreign() != 0;
    return may_hide ? diagnose::diagnose_prefix(bytes_, {survey.type}, tool_words) : "";
  }

  Attempt load_given(const KnownType& type, bool needs_content) {
    Survey survey;
    survey.type = &type.descriptor();
    for (const Bytes message : messages_) {
      diagnose::survey_more(message, survey, guessing_depth(), diagnose::Patience::to_the_end);
    }
    const bool fits = diagnose::is_plausible(survey);
    const Survey* better = diagnose::best_fit(surveys_);
    if (better != nullptr && fits && !survey.fault &&
        !threshold::fits_clearly_better(diagnose::score_of(*better), diagnose::score_of(survey))) {
      better = nullptr;
    }
    if (better != nullptr && (better->fault || better->type == survey.type)) better = nullptr;

    Attempt attempt{decode_all(type, survey.depth), fits};
    if (!attempt.ok()) {
      if (better != nullptr && survey.fault) {
        attempt.error += but_it_reads_as(*root_of(*better).type);
      }
      return attempt;
    }
    const std::string name(type.name());
    if (better != nullptr) {
      attempt.doubts.broken(std::string(better->type->full_name) + " fits better than " + name +
                            ": it knows " + detail::counted(better->known, "field") +
                            " of the input, against " + std::to_string(survey.known));
    } else if (!fits) {
      std::string doubt = bytes_.empty() ? "the input is empty" : damage();
      if (doubt.empty() && survey.known + survey.foreign() != 0) {
        doubt = "the input does not look like " + name + ": " + misfit(survey);
      }
      if (needs_content && survey.known < threshold::fields_beyond_chance) {
        return {doubt.empty() ? "the input is empty" : doubt};
      }
      if (!doubt.empty()) attempt.doubts.broken(doubt);
    } else if (std::string prefix = hidden_prefix(survey); !prefix.empty()) {
      attempt.doubts.broken(prefix);
    }
    return attempt;
  }

  Attempt load_guessed() {
    const Survey* const best = diagnose::best_fit(surveys_);
    if (best == nullptr) return unrecognised();
    if (std::string prefix = hidden_prefix(*best); !prefix.empty()) return {prefix, true};
    std::vector<RootType> tied = {root_of(*best)};
    std::uint32_t depth = best->depth;
    for (const Survey& rival : surveys_) {
      if (&rival == best || best->fault || rival.fault || !diagnose::is_plausible(rival)) continue;
      if (diagnose::score_of(rival) != diagnose::score_of(*best)) continue;
      tied.push_back(root_of(rival));
      depth = std::max(depth, rival.depth);
    }
    std::vector<const KnownType*> winners = {tied[0].type};
    if (tied.size() > 1) {
      const std::string refusal =
          run_with_stack(depth, [&] { winners = break_tie(messages_, tied); });
      if (!refusal.empty()) return {refusal, true};
    }
    return {winners.size() > 1 ? tie_between(winners) : decode_all(*winners[0], depth), true};
  }

  // The depth is then not known, so this is only for a limit whose stack is cheap.
  bool load_by_its_start() {
    if (bytes_.size() < threshold::bytes_of_a_large_file || options_.max_depth > tool_max_depth) {
      return false;
    }
    surveys_ = diagnose::survey_each({Bytes(bytes_.data(), threshold::bytes_of_a_start)},
                                     candidates_,
                                     guessing_depth());
    const Survey* const best = diagnose::clear_winner(surveys_);
    return best != nullptr && decode_all(*root_of(*best).type, options_.max_depth).empty();
  }

  static std::string misfit(const Survey& survey) {
    const std::size_t foreign = survey.foreign();
    return std::to_string(foreign) + " of its " + detail::counted(foreign + survey.known, "field") +
           (foreign == 1 ? " does" : " do") + " not fit";
  }

  Attempt unrecognised() const {
    if (std::string verdict = damage(); !verdict.empty()) return {verdict};
    const detail::MessageDescriptor& no_schema = detail::descriptor_of<NoFields>();
    if (const std::string fault = first_fault(no_schema); !fault.empty()) {
      Attempt attempt{std::string(no_known_form) + "; as binary, " + fault};
      attempt.is_generic_error = true;
      return attempt;
    }
    const Survey& nearest = diagnose::nearest_fit(surveys_);
    std::string text = "this is a protobuf message, but not a profile of a known type";
    if (nearest.known != 0) {
      text += "; as " + std::string(nearest.type->full_name) + ", " +
              (nearest.fault ? first_fault(*nearest.type) : misfit(nearest));
    }
    return {text + "; --type sets the type"};
  }

  std::string first_fault(const detail::MessageDescriptor& type) const {
    for (std::size_t i = 0; i != messages_.size(); ++i) {
      const Survey survey = diagnose::survey_of(messages_[i], type, guessing_depth());
      if (!survey.fault) continue;
      return which_message(is_stream_, i) +
             diagnose::explain_fault(messages_[i], survey, tool_words, offset_of(messages_[i]));
    }
    return {};
  }

  std::string decode_all(const KnownType& type, std::uint32_t depth) {
    input_.type = &type;
    input_.depth_bound = std::min(depth, options_.max_depth);
    input_.messages.clear();
    input_.arena.reset();
    std::string error;
    const std::string refusal = run_with_stack(input_.depth_bound, [&] {
      for (std::size_t i = 0; i != messages_.size() && error.empty(); ++i) error = decode_one(i);
    });
    return refusal.empty() ? error : refusal;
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
    if (diagnose::blames_the_bytes(status)) {
      if (std::string verdict = damage(); !verdict.empty()) return verdict;
    }
    const std::string explanation = diagnose::explain_status(bytes,
                                                             {type.descriptor(), type.decode},
                                                             status,
                                                             decode_options_,
                                                             tool_words,
                                                             offset_of(bytes));
    return which_message(is_stream_, index) + explanation +
           (options_.type == nullptr ? read_as(type) : "");
  }

  const InputOptions& options_;
  Input& input_;
  Bytes bytes_;
  DecodeOptions decode_options_;
  std::vector<RootType> roots_;
  diagnose::Candidates candidates_;  // the descriptors of roots_
  bool is_stream_ = false;
  std::vector<Bytes> messages_;
  std::vector<Survey> surveys_;  // of candidates_, perhaps without the last resorts
};

}  // namespace

Attempt load_binary(Source& source) {
  const Options& options = source.options;
  source.input.form = Form::binary;
  BinaryLoader loader(options.input, source.input);
  Attempt attempt = loader.load(options.input.delimited, is_report(options));
  // The flag also says how to write, so it is the way to put a length before a lone message.
  const bool may_be_alone = options.input.delimited && options.command == Command::convert &&
                            options.convert.to == Form::binary;
  if (may_be_alone && !attempt.recognised) {
    Attempt alone = loader.load(false, false);
    return alone.ok() && alone.recognised ? alone : loader.load(true, false);
  }
  return attempt;
}

}  // namespace profwire::tool
