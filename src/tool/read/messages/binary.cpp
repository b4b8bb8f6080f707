#include "tool/read/messages/binary.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <profwire/fields/detail/descriptor_of.hpp>

#include "formats/diagnose/choose_type.hpp"
#include "formats/diagnose/damage.hpp"
#include "formats/diagnose/delimited.hpp"
#include "formats/diagnose/explain.hpp"
#include "tool/io/stack.hpp"
#include "tool/read/dump/facts.hpp"
#include "tool/read/messages/concatenated.hpp"

namespace profwire::tool {
namespace {

namespace diagnose = detail::diagnose;
using diagnose::WireStats;

// A message with no declared fields. Reading bytes as this type checks only the wire format.
struct NoFields {
  UnknownFields unknown_fields;
};
constexpr auto describe(Type<NoFields> /*type*/) { return proto2(""); }

// Whether a type may well fit bytes that are no message. Letters are valid tags, and so is nearly
// any byte before a number, while each producer starts with a name or a submessage.
bool may_fit_by_chance(Bytes bytes, const WireStats& stats) {
  const bool is_slight = stats.known < diagnose::fields_beyond_chance;
  if (diagnose::starts_as_text({reinterpret_cast<const char*>(bytes.data()), bytes.size()})) {
    return is_slight || !stats.knows_all() || diagnose::is_text(bytes);
  }
  return is_slight && (stats.error || detail::wire_type_of(bytes[0]) != WireType::length_delimited);
}

LoadResult generic_error(std::string text) {
  LoadResult result{std::move(text)};
  result.is_generic_error = true;
  return result;
}

std::string describe_mismatch(const WireStats& stats) {
  const std::size_t mismatched = stats.mismatched();
  return std::to_string(mismatched) + " of its " +
         detail::counted(mismatched + stats.known, "field") + (mismatched == 1 ? " does" : " do") +
         " not fit";
}

class BinaryLoader {
 public:
  BinaryLoader(const InputOptions& options, Input& input)
      : options_(options),
        input_(input),
        bytes_(input.bytes),
        decode_options_(decode_options_of(options, input)),
        roots_(root_types()) {
    for (const RootType& root : roots_) candidates_.push_back(&root.type->descriptor());
  }

  LoadResult load(bool is_stream, bool is_for_report) {
    is_stream_ = is_stream;
    LoadResult result = load_messages(is_for_report);
    for (std::size_t i = 0; i != messages_.size() && result.ok(); ++i) {
      const std::string problem =
          detect_concatenated_messages(messages_[i], input_.type->descriptor());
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
    if (try_load_dumps()) return {"", true};
    std::optional<WireStats> given;
    if (options_.type != nullptr) {
      given = diagnose::wire_stats_of_all(messages_, options_.type->descriptor(), reading_depth());
    }
    if (given && options_.type->loaded != nullptr) return load_by_schema(*given, needs_content);
    const bool has_no_rival = given && given->knows_all() && diagnose::is_evident(*given);
    const std::vector<WireStats> best =
        has_no_rival ? std::vector{*given} : best_readings(messages_);
    const std::string mixed =
        best[0].knows_all()
            ? ""
            : detect_mixed_types(messages_, is_stream_, candidates_, reading_depth());
    if (!mixed.empty() && (!given || needs_content)) return {mixed, true};
    LoadResult result = given ? load_given(*given, best[0], needs_content) : load_chosen(best);
    if (!mixed.empty()) result.doubts.push_back(mixed);
    return result;
  }

  // The type is chosen with at least the default limit on depth. A low --max-depth then gives an
  // error about the limit, and not about an unknown type.
  std::uint32_t reading_depth() const { return std::max(options_.max_depth, tool_max_depth); }

  std::vector<WireStats> best_readings(const std::vector<Bytes>& messages) const {
    return diagnose::best_readings(messages, candidates_, reading_depth());
  }

  const RootType& root_of(const WireStats& stats) const {
    return *std::find_if(roots_.begin(), roots_.end(), [&](const RootType& root) {
      return &root.type->descriptor() == stats.type;
    });
  }
  std::size_t offset_of(Bytes message) const {
    return static_cast<std::size_t>(message.begin() - bytes_.begin());
  }

  LoadResult split_stream() {
    diagnose::DelimitedStream stream = diagnose::split_delimited(bytes_);
    messages_ = std::move(stream.messages);
    if (stream.is_whole()) return {messages_.empty() ? "the stream holds no message" : ""};
    if (std::string diagnosis = damage(); !diagnosis.empty()) return {diagnosis};
    const bool has_part = !messages_.empty() && offset_of(messages_.back()) > stream.end;
    const std::string cause = stream.has_malformed_length
                                  ? "the message's length is malformed, or over 2 GiB - 1"
                                  : diagnose::cut_off_cause(bytes_.size(), stream.missing_bytes);
    return {message_prefix(true, messages_.size() - (has_part ? 1 : 0)) +
            detail::located(detail::at_byte(stream.end), "", cause)};
  }

  std::string damage() const {
    const diagnose::Candidates types =
        options_.type != nullptr ? diagnose::Candidates{&options_.type->descriptor()} : candidates_;
    if (!is_stream_) return diagnose::diagnose_damage(bytes_, types, tool_option_names);
    const WireStats whole = diagnose::best_readings({bytes_}, types, reading_depth()).front();
    if (!diagnose::fits(whole)) return diagnose::diagnose_wrapping(bytes_);
    return "the input is one " + std::string(whole.type->full_name) +
           " with no length in front; leave out --delimited";
  }

  // A length in front of a message can parse as unknown fields, and so give no error.
  std::string hidden_length(const WireStats& stats) const {
    if (is_stream_ || stats.mismatched() == 0) return {};
    return diagnose::diagnose_length_prefix(bytes_, {stats.type}, tool_option_names);
  }

  // Loads the type of --type. `needs_content` makes it an error if hardly any field is known, since
  // a report on such a message would be empty.
  LoadResult load_given(const WireStats& stats, const WireStats& best, bool needs_content) {
    const KnownType& type = *options_.type;
    const bool is_outdone = diagnose::fits(best) && best.known_bytes > stats.known_bytes;
    LoadResult result{{}, diagnose::is_evident(stats) || (stats.known != 0 && stats.knows_all())};
    if (is_outdone && stats.error) {
      result.error = first_fault(*stats.type) + better_type_suffix(*root_of(best).type, options_);
    } else {
      result.error = decode_all(type, stats.depth);
    }
    if (!result.ok()) return result;

    const std::string name(type.name());
    std::string doubt;
    if (is_outdone) {
      doubt = std::string(best.type->full_name) + " fits better than " + name + ": it knows " +
              detail::counted(best.known_bytes, "byte") + " of the input, against " +
              std::to_string(stats.known_bytes);
    } else if (diagnose::fits(stats) || stats.mismatched() == 0) {
      doubt = bytes_.empty() ? "the input is empty" : hidden_length(stats);
    } else if (doubt = damage(); doubt.empty()) {
      doubt = "the input does not look like " + name + ": " + describe_mismatch(stats);
    }
    if (needs_content && !is_outdone && !result.recognised &&
        stats.known < diagnose::fields_beyond_chance) {
      return {doubt.empty() ? "the input is empty" : doubt};
    }
    if (!doubt.empty()) result.doubts.push_back(doubt);
    return result;
  }

  // A message of --schema may have any share of unknown fields: extensions, groups, and a dump's
  // facts. So only a conflict of wire types, or a profile type that fits better, speaks against it.
  LoadResult load_by_schema(const WireStats& stats, bool is_for_report) {
    LoadResult result{decode_all(*options_.type, stats.depth),
                      diagnose::is_evident(stats) || (stats.known != 0 && stats.knows_all())};
    std::string doubt = stats.is_sound() ? hidden_length(stats) : damage();
    if (doubt.empty()) doubt = first_fault(*stats.type);
    const WireStats best = stats.knows_all() ? stats : best_readings(messages_)[0];
    if (diagnose::fits(best) && best.known_bytes > stats.known_bytes &&
        best.type->full_name != stats.type->full_name) {
      doubt = "the input does not look like " + std::string(stats.type->full_name) +
              better_type_suffix(*root_of(best).type, options_);
      if (is_for_report || !result.ok()) return {doubt, true};
    }
    if (result.ok() && !doubt.empty()) result.doubts.push_back(doubt);
    return result;
  }

  LoadResult load_chosen(const std::vector<WireStats>& best) {
    const WireStats& first = best[0];
    if (!diagnose::is_evident(first) || (!is_stream_ && may_fit_by_chance(bytes_, first))) {
      return unrecognised(first);
    }
    if (first.error) {
      return {decode_all(*root_of(first).type, first.depth), first.known_bytes > first.size / 2};
    }
    if (first.conflicting != 0) return unrecognised(first);
    if (std::string prefix = hidden_length(first); !prefix.empty()) return {prefix, true};

    std::vector<const KnownType*> tied;
    for (const WireStats& stats : best) {
      if (root_of(stats).rank == root_of(first).rank) tied.push_back(root_of(stats).type);
    }
    return {tied.size() > 1 ? ambiguous_type_error(tied) : decode_all(*tied[0], first.depth), true};
  }

  // A dump's facts tell its type, and may be most of its bytes. Returns whether all were loaded.
  bool try_load_dumps() {
    const KnownType& type = known_type<TfliteMessage>();
    if (options_.type != nullptr && options_.type != &type) return false;
    const auto has_facts = [](Bytes message) { return count_facts(message) != 0; };
    if (!std::any_of(messages_.begin(), messages_.end(), has_facts)) return false;
    const auto& with_facts = detail::descriptor_of<detail::dump::Payload>();
    const WireStats stats = diagnose::wire_stats_of_all(messages_, with_facts, reading_depth());
    return diagnose::fits(stats) && decode_all(type, stats.depth).empty();
  }

  // Reading a file for its type takes longer than decoding it. So if one type alone knows every
  // field at the start of a large file, the rest is only decoded. Returns whether that worked. The
  // stack must then be sized for --max-depth, which is cheap only up to the default.
  bool try_load_by_start() {
    constexpr std::size_t start_size = 32768;
    if (bytes_.size() <= start_size || options_.max_depth > tool_max_depth) return false;
    const std::vector<WireStats> best = best_readings({Bytes(bytes_.data(), start_size)});
    return best.size() == 1 && diagnose::is_evident(best[0]) && best[0].mismatched() == 0 &&
           end_of_ordered_fields(bytes_) == bytes_.size() &&
           decode_all(*root_of(best[0]).type, options_.max_depth).empty();
  }

  LoadResult unrecognised(const WireStats& nearest) const {
    if (std::string diagnosis = damage(); !diagnosis.empty()) return {diagnosis};
    const detail::MessageDescriptor& no_schema = detail::descriptor_of<NoFields>();
    if (const std::string error = first_fault(no_schema); !error.empty()) {
      return generic_error(std::string(no_known_form) + "; as binary, " + error);
    }
    std::string text = "this is a protobuf message, but not a profile of a known type";
    if (nearest.known != 0 && !nearest.knows_all()) {
      text += "; as " + std::string(nearest.type->full_name) + ", " +
              (nearest.is_sound() ? describe_mismatch(nearest) : first_fault(*nearest.type));
    }
    return generic_error(text + "; --type sets the type" + std::string(own_type_advice));
  }

  // Describes the first error or, in a message with none, the first conflict of wire types.
  std::string first_fault(const detail::MessageDescriptor& type) const {
    for (std::size_t i = 0; i != messages_.size(); ++i) {
      const Bytes bytes = messages_[i];
      const WireStats stats = diagnose::wire_stats_of(bytes, type, reading_depth());
      if (stats.is_sound()) continue;
      const std::string prefix = message_prefix(is_stream_, i);
      if (stats.error) {
        return prefix +
               diagnose::explain_wire_error(bytes, stats, tool_option_names, offset_of(bytes));
      }
      return prefix + diagnose::explain_conflict(bytes, stats, offset_of(bytes));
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
                                                             type.decodable(),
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
