#include "tool/read/messages/messages.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <profwire/wire/reader.hpp>

#include "formats/diagnose/explain.hpp"
#include "tool/common/lists.hpp"
#include "tool/io/stack.hpp"
#include "tool/read/dump/facts.hpp"

namespace profwire::tool {
namespace {

namespace diagnose = detail::diagnose;
using diagnose::fields_beyond_chance;
using diagnose::WireStats;

// Whether a type may well fit bytes that are no message. Letters are valid tags, and so is nearly
// any byte before a number, while each producer starts with a name or a submessage.
bool may_fit_by_chance(Bytes bytes, const WireStats& stats) {
  const bool is_slight = stats.known < fields_beyond_chance;
  if (diagnose::starts_as_text(diagnose::characters_of(bytes))) {
    return is_slight || !stats.knows_all() || diagnose::is_text(bytes);
  }
  return is_slight && (stats.error || detail::wire_type_of(bytes[0]) != WireType::length_delimited);
}

// A producer writes fields in the order of their numbers, so a second message may start where the
// numbers first start again.
std::vector<Bytes> split_where_numbers_restart(Bytes bytes) {
  std::uint32_t last = 0;
  for (Reader reader(bytes, UINT32_MAX); reader.next(); last = reader.number()) {
    if (reader.number() >= last) continue;
    const std::size_t end = reader.offset();
    return {Bytes(bytes.data(), end), Bytes(bytes.data() + end, bytes.size() - end)};
  }
  return {};
}

// Only submessages are visited, so this takes much less time than reading the bytes again.
bool has_unknown_fields(const detail::MessageDescriptor& root, const void* root_message) {
  std::vector<std::pair<const detail::MessageDescriptor*, const void*>> left{{&root, root_message}};
  while (!left.empty()) {
    const auto [type, message] = left.back();
    left.pop_back();
    if (!type->unknown_fields(message).empty()) return true;
    for (const detail::FieldDescriptor& field : type->fields) {
      if (field.type != detail::FieldType::message) continue;
      for (std::size_t i = field.count(message); i-- != 0;) {
        left.emplace_back(&field.message_type(), field.get(message, i).message);
      }
    }
  }
  return false;
}

RootType root_of(const WireStats& stats) {
  const std::vector<RootType> roots = root_types();
  return *find_where(roots, [&](RootType root) { return &root.type->descriptor() == stats.type; });
}

class BinaryLoader {
 public:
  BinaryLoader(const LoadContext& context, bool is_stream)
      : context_(context), is_stream_(is_stream) {}

  // A report stops at joined messages. Other commands warn, and merge them as libprotobuf does.
  LoadResult load() {
    if (std::string error = is_stream_ ? split_stream() : ""; !error.empty()) return {error};
    LoadResult result =
        try_load_dumps() || try_load_by_start() ? LoadResult{"", true} : load_by_fit();
    for (std::size_t i = 0; i != messages_.size() && result.ok(); ++i) {
      const std::string joined = detect_joined_messages(messages_[i], input_.type->descriptor());
      if (joined.empty()) continue;
      if (is_for_report_) return {message_prefix(is_stream_, i) + joined, true};
      result.doubts.push_back(message_prefix(is_stream_, i) + joined);
      break;
    }
    return result;
  }

 private:
  WireStats stats_of(const std::vector<Bytes>& bytes, const detail::MessageDescriptor& type) const {
    return diagnose::wire_stats_of(bytes, type, reading_depth_);
  }
  std::vector<WireStats> best_readings(const std::vector<Bytes>& bytes) const {
    return diagnose::best_readings(bytes, roots_, reading_depth_);
  }
  std::size_t offset_of(Bytes message) const {
    return static_cast<std::size_t>(message.begin() - bytes_.begin());
  }

  std::string split_stream() {
    diagnose::DelimitedStream stream = diagnose::split_delimited(bytes_);
    messages_ = std::move(stream.messages);
    if (stream.end == bytes_.size()) return messages_.empty() ? "the stream holds no message" : "";
    if (std::string diagnosis = damage(); !diagnosis.empty()) return diagnosis;
    const bool has_part = !messages_.empty() && offset_of(messages_.back()) > stream.end;
    const std::string cause = stream.missing_bytes == 0
                                  ? "the message's length is malformed, or over 2 GiB - 1"
                                  : diagnose::cut_off_cause(bytes_.size(), stream.missing_bytes);
    return message_prefix(true, messages_.size() - (has_part ? 1 : 0)) +
           detail::located(detail::at_byte(stream.end), "", cause);
  }

  // A dump's facts tell its type, and may be most of its bytes. Returns whether all were loaded.
  bool try_load_dumps() {
    const KnownType& type = known_type<TfliteMessage>();
    if (options_.type != nullptr && options_.type != &type) return false;
    if (!has_any(messages_, [](Bytes message) { return count_facts(message) != 0; })) return false;
    const WireStats stats = stats_of(messages_, detail::descriptor_of<detail::dump::Payload>());
    return stats.fits() && decode_all(type, stats.depth).empty();
  }

  // Reading a large file as every type takes long, so its start may name the type. That holds if
  // the file decodes with no unknown field, which a conflict of wire types would leave.
  bool try_load_by_start() {
    constexpr std::size_t start_size = 32768;
    const bool applies = options_.type == nullptr && !is_stream_ && bytes_.size() > start_size &&
                         options_.max_depth <= tool_max_depth;
    if (!applies || !split_where_numbers_restart(bytes_).empty()) return false;
    const std::vector<WireStats> best = best_readings({Bytes(bytes_.data(), start_size)});
    return best.size() == 1 && best[0].is_evident() && best[0].mismatched() == 0 &&
           decode_all(*root_of(best[0]).type, options_.max_depth).empty() &&
           !has_unknown_fields(*best[0].type, input_.messages[0]);
  }

  LoadResult load_by_fit() {
    const KnownType* const given = options_.type;
    const WireStats likely =
        given != nullptr ? stats_of(messages_, given->descriptor()) : WireStats();
    const std::vector<WireStats> best =
        likely.knows_all() && likely.is_evident() ? std::vector{likely} : best_readings(messages_);
    const bool is_envelope = given != nullptr && given->loaded != nullptr;
    const std::string mixed = is_envelope || best[0].knows_all() ? "" : detect_mixed_types();
    if (!mixed.empty() && (given == nullptr || is_for_report_)) return {mixed, true};
    LoadResult result = given != nullptr ? load_given(likely, best[0]) : load_chosen(best);
    if (!mixed.empty()) result.doubts.push_back(mixed);
    return result;
  }

  // Finds the first message that fits a type, but not that of the messages before it.
  std::string detect_mixed_types() const {
    const std::vector<Bytes> parts = is_stream_ ? messages_ : split_where_numbers_restart(bytes_);
    const detail::MessageDescriptor* earlier = nullptr;
    for (std::size_t i = 0; i != parts.size(); ++i) {
      const WireStats own = best_readings({parts[i]}).front();
      if (!own.fits() || own.known < fields_beyond_chance) continue;
      if (earlier == nullptr) earlier = own.type;
      if (stats_of({parts[i]}, *earlier).fits()) continue;
      return message_prefix(is_stream_, i) +
             mixed_types_error(earlier->full_name, own.type->full_name);
    }
    return {};
  }

  // --type is obeyed, with a doubt if it fits badly. A report stops if it would be all but empty.
  // A message of --schema may have any share of unknown fields, such as extensions and groups.
  LoadResult load_given(const WireStats& stats, const WireStats& best) {
    const bool is_envelope = options_.type->loaded != nullptr;
    const std::string unlike = "the input does not look like " + std::string(stats.type->full_name);
    LoadResult result{decode_all(*options_.type, stats.depth),
                      stats.is_evident() || (stats.known != 0 && stats.knows_all())};
    if (best.fits() && best.known_bytes > stats.known_bytes &&
        best.type->full_name != stats.type->full_name) {
      const std::string advice = better_type_suffix(*root_of(best).type, options_);
      if (!result.ok()) return {(stats.error ? misfit(stats) : result.error) + advice, true};
      if (is_envelope && is_for_report_) return {unlike + advice, true};
      result.doubts.push_back(unlike + advice);
      return result;
    }
    if (!result.ok()) return result;

    std::string doubt;
    if (is_envelope ? stats.is_sound() : stats.fits() || stats.knows_all()) {
      doubt = bytes_.empty() && !is_envelope ? "the input is empty" : hidden_length(stats);
    } else if (doubt = damage(); doubt.empty()) {
      doubt = unlike + ": " + misfit(stats);
    }
    const bool is_slight = !result.recognised && stats.known < fields_beyond_chance;
    if (is_for_report_ && is_slight && !is_envelope) return {doubt.empty() ? unlike : doubt};
    if (!doubt.empty()) result.doubts.push_back(doubt);
    return result;
  }

  // The best type must be evident and sound, and no other of its rank may fit as well.
  LoadResult load_chosen(const std::vector<WireStats>& best) {
    const WireStats& first = best[0];
    if (!first.is_evident() || (!is_stream_ && may_fit_by_chance(bytes_, first))) {
      return unrecognised(first);
    }
    const RootType root = root_of(first);
    if (first.error)
      return {decode_all(*root.type, first.depth), first.known_bytes > first.size / 2};
    if (first.conflicting != 0) return unrecognised(first);
    if (std::string prefix = hidden_length(first); !prefix.empty()) return {prefix, true};

    std::vector<const KnownType*> tied;
    for (const WireStats& stats : best) {
      if (root_of(stats).rank == root.rank) tied.push_back(root_of(stats).type);
    }
    return {tied.size() > 1 ? ambiguous_type_error(tied) : decode_all(*root.type, first.depth),
            true};
  }

  LoadResult unrecognised(const WireStats& nearest) const {
    if (std::string diagnosis = damage(); !diagnosis.empty()) return {diagnosis};
    const std::string no_form = "this is not a profile in binary, text or JSON, nor a device log";
    // With --from binary there is no text.
    if (!context_.text.empty() && diagnose::starts_as_text(context_.text)) {
      return {no_form + "; it starts with " + detail::quoted_excerpt(context_.text)};
    }
    if (const auto end = diagnose::end_of_whole_fields(messages_[0]); end != messages_[0].size()) {
      return {no_form + "; as binary, it is cut off or malformed at " +
              detail::at_byte(offset_of(messages_[0]) + end)};
    }
    std::string error = "this is a protobuf message, but not a profile of a known type";
    if (nearest.known != 0 && !nearest.knows_all()) {
      error += "; as " + std::string(nearest.type->full_name) + ", " + misfit(nearest);
    }
    return {error + "; --type sets the type" + std::string(own_type_advice)};
  }

  // Describes the first error or conflict of wire types, or else the share of unknown fields.
  std::string misfit(const WireStats& all) const {
    for (std::size_t i = 0; i != messages_.size(); ++i) {
      const Bytes bytes = messages_[i];
      const WireStats stats = stats_of({bytes}, *all.type);
      if (stats.is_sound()) continue;
      return message_prefix(is_stream_, i) +
             diagnose::explain_fault(bytes, stats, tool_option_names, offset_of(bytes));
    }
    return "it knows only " + std::to_string(all.known) + " of " +
           detail::counted(all.known + all.mismatched(), "field");
  }

  std::string damage() const {
    const diagnose::Candidates types =
        options_.type != nullptr ? diagnose::Candidates{&options_.type->descriptor()} : roots_;
    if (!is_stream_) return diagnose::diagnose_damage(bytes_, types, tool_option_names);
    const WireStats whole = diagnose::best_readings({bytes_}, types, reading_depth_).front();
    if (!whole.fits()) return diagnose::diagnose_wrapping(bytes_);
    return "the input is one " + std::string(whole.type->full_name) +
           " with no length in front; leave out --delimited";
  }

  // A length in front of a message can parse as unknown fields, and so give no error.
  std::string hidden_length(const WireStats& stats) const {
    if (is_stream_ || stats.mismatched() == 0) return {};
    return diagnose::diagnose_length_prefix(bytes_, {stats.type}, tool_option_names);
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
    const DecodeOptions limits = decode_options_of(options_, input_);
    const Status status =
        type.decode_new(bytes, input_.messages.emplace_back(), input_.arena, limits);
    if (status.ok()) return {};
    if (diagnose::is_invalid_input(status)) {
      if (std::string diagnosis = damage(); !diagnosis.empty()) return diagnosis;
    }
    const std::size_t base = offset_of(bytes);
    const std::string error =
        diagnose::explain_status(bytes, type.decodable(), status, limits, tool_option_names, base);
    return message_prefix(is_stream_, index) + error +
           (options_.type == nullptr ? read_as_suffix(type) : "");
  }

  const LoadContext& context_;
  bool is_stream_;
  const InputOptions& options_ = context_.options;
  Input& input_ = context_.input;
  bool is_for_report_ = options_.purpose == Purpose::report;
  // A low --max-depth must give an error about that limit, and not about an unknown type.
  std::uint32_t reading_depth_ = std::max(options_.max_depth, tool_max_depth);
  diagnose::Candidates roots_ = root_descriptors();
  Bytes bytes_{input_.bytes};
  std::vector<Bytes> messages_{bytes_};
};

}  // namespace

LoadResult load_binary(LoadContext& context) {
  context.input.form = Form::binary;
  LoadResult result = BinaryLoader(context, context.options.delimited).load();
  if (result.recognised || !context.options.may_lack_its_length) return result;
  // What is no stream is tried as one message. If that fails too, the stream is loaded again.
  result = BinaryLoader(context, false).load();
  return result.ok() && result.recognised ? result : BinaryLoader(context, true).load();
}

diagnose::Candidates root_descriptors() {
  diagnose::Candidates descriptors;
  for (const RootType& root : root_types()) descriptors.push_back(&root.type->descriptor());
  return descriptors;
}

std::string detect_joined_messages(Bytes message, const detail::MessageDescriptor& type) {
  // `items` counts the elements of all lists so far. For each singular field, `items_before` keeps
  // that count as it was at the field's first occurrence.
  std::map<std::uint32_t, std::size_t> items_before;
  std::size_t items = 0;
  const detail::FieldDescriptor* repeated = nullptr;
  std::size_t items_between = 0;
  bool has_two_submessages = false;
  for (Reader reader(message, UINT32_MAX); !has_two_submessages && reader.next();) {
    const detail::FieldDescriptor* const field = type.find(reader.number());
    if (field == nullptr) continue;
    if (!field->is_singular()) {
      ++items;
      continue;
    }
    const auto [first, is_new] = items_before.try_emplace(field->number, items);
    if (is_new) continue;
    // A message of another type may have its submessages where this type has a string.
    has_two_submessages =
        field->type == detail::FieldType::message || !diagnose::is_text(reader.payload());
    if (has_two_submessages || items_between == 0) {
      repeated = field;
      items_between = items - first->second;
    }
  }
  // A scalar that is set twice is harmless if all list elements lie between its two occurrences, or
  // none do: then no two lists were joined.
  if (!has_two_submessages && (items_between == 0 || items_between == items)) return {};
  return "the input holds " + detail::quoted_excerpt(repeated->name) +
         " twice, as if several messages were joined, and their figures would be mixed; give each "
         "a file of its own, or a length in front and use --delimited";
}

}  // namespace profwire::tool
