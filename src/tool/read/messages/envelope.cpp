#include "tool/read/messages/messages.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <profwire/dynamic/detail/loaded_schema.hpp>
#include <profwire/wire/reader.hpp>

#include "formats/common/message_walker.hpp"
#include "formats/diagnose/explain.hpp"
#include "tool/io/stack.hpp"
#include "tool/read/dump/facts.hpp"

namespace profwire::tool {
namespace {

namespace diagnose = detail::diagnose;
using detail::FieldDescriptor;
using detail::FieldType;
using detail::MessageDescriptor;

// Returns the value of a singular string or bytes field, or nothing if `type` has no such field.
std::string_view text_of(const MessageDescriptor& type, const void* message, std::uint32_t number) {
  const FieldDescriptor* const field = type.find(number);
  if (field == nullptr || !field->is_singular() || field->count(message) == 0) return {};
  return field->get(message, 0).text;
}

// As is_dump(), for a message that is still encoded.
bool is_marked_as_dump(Bytes message) {
  constexpr std::uint32_t runtime_profile = 3;
  for (Reader reader(message); reader.next();) {
    if (reader.number() == runtime_profile && count_facts(reader.payload()) != 0) return true;
  }
  return count_facts(message) != 0;
}

// Whether the bytes are a message that may have a profile in it, at any depth. That would be in a
// submessage that has a string or a submessage of its own. A key or a hash may look so by chance,
// but hardly ever with a submessage that is long enough for a profile.
bool has_nested_messages(Bytes fields) {
  constexpr std::size_t smallest_profile = 16;
  if (diagnose::end_of_whole_fields(fields) != fields.size()) return false;
  for (Reader outer(fields, UINT32_MAX); outer.next();) {
    const Bytes payload = outer.payload();
    if (payload.size() < smallest_profile || diagnose::is_text(payload) ||
        diagnose::end_of_whole_fields(payload) != payload.size()) {
      continue;
    }
    for (Reader inner(payload, UINT32_MAX); inner.next();) {
      if (!inner.payload().empty()) return true;
    }
  }
  return false;
}

class ProfileFinder : public detail::MessageVisitor {
 public:
  ProfileFinder(const InputOptions& options, Input& input) : options_(options), input_(input) {}

  EnvelopeContents find() && {
    for (std::size_t i = 0; i != input_.messages.size() && !should_stop(); ++i) {
      stream_place_ = input_.messages.size() > 1 ? "envelope " + std::to_string(i + 1) : "";
      detail::WalkPosition root{&input_.type->descriptor(), input_.messages[i], UINT32_MAX};
      if (!enter(root)) continue;
      detail::MessageWalker walker(*root.type, root.message, UINT32_MAX);
      walker_ = &walker;
      // With no limit on depth, it cannot fail.
      static_cast<void>(walker.walk(*this, /*sort_maps=*/true));
      walker_ = nullptr;
    }
    return std::move(contents_);
  }

  bool should_stop() const { return !contents_.memory_error.empty(); }

  void begin_value(const FieldDescriptor& field, const detail::AnyValue& /*key*/) {
    if (may_hold_a_profile(field)) walker_->push_step(path_);
  }
  void end_value(const FieldDescriptor& field) {
    if (may_hold_a_profile(field)) path_.pop();
  }

  void scalar(const FieldDescriptor& field, const detail::AnyValue& value) {
    const Bytes bytes(value.text.data(), value.text.size());
    if (field.type != FieldType::bytes || diagnose::is_text(bytes)) return;
    const MessageDescriptor& dump = detail::descriptor_of<detail::dump::Payload>();
    if (is_marked_as_dump(bytes) && stats_of(bytes, dump).is_evident()) {
      return add_profile(known_type<TfliteMessage>(), bytes);
    }
    const auto stats = diagnose::best_readings({bytes}, descriptors_, tool_max_depth).front();
    // One hash in some thousands starts with three fields of a profile, and then has an error.
    const std::size_t least = (stats.error ? 2 : 1) * diagnose::fields_beyond_chance;
    const bool is_like_a_profile = stats.depth != 0 && stats.known >= least && stats.is_evident();
    if (is_like_a_profile && stats.error) {
      note_unread("it is cut off or damaged");
      if (!stats.is_malformed)
        contents_.cut_off = place() + " looks like a profile that is cut off";
    } else if (is_like_a_profile || has_nested_messages(bytes)) {
      note_unread(
          "it is declared as bytes; give it its message type in the .proto, which does not "
          "change the encoding");
    }
  }

  bool unknown_fields(const MessageDescriptor& /*type*/, Bytes fields, std::uint32_t /*depth*/) {
    for (Reader reader(fields, UINT32_MAX); contents_.unread.empty() && reader.next();) {
      const bool is_binary =
          reader.wire_type() == WireType::length_delimited && !diagnose::is_text(reader.payload());
      if (!is_binary && reader.wire_type() != WireType::start_group) continue;
      path_.push("(field " + std::to_string(reader.number()) + ')');
      note_unread("groups, extensions and fields that the set lacks are not read");
      path_.pop();
    }
    return true;
  }

  // Takes a profile whole, and sends the walk from an Any to the message that it holds.
  bool enter(detail::WalkPosition& at) {
    while (at.type->full_name == "google.protobuf.Any") {
      const std::string_view url = text_of(*at.type, at.message, 1);
      const std::string_view name = url.substr(url.rfind('/') + 1);
      const Bytes value(text_of(*at.type, at.message, 2));
      if (const KnownType* const profile = profile_type(name)) {
        add_profile(*profile, value);
        return false;
      }
      const std::optional<KnownType> type = find_type(name);
      if (!type) {
        const std::string shown = detail::loading::in_quotes(name);
        if (!value.empty())
          note_unread("the set lacks its type, " + shown + "; add its .proto to the set");
        return false;
      }
      EnclosedProfile inner = decode(*type, value);
      if (!inner.error.empty()) {
        contents_.profiles.push_back(std::move(inner));  // it may have held some
        return false;
      }
      at = {&type->descriptor(), inner.message, at.depth_left};
    }
    const KnownType* const profile = profile_type(at.type->full_name);
    if (profile == nullptr) return true;
    // What the user's .proto lacks, such as a dump's facts, comes along as unknown fields.
    std::string bytes;
    Status status;
    const std::string error = run_with_stack(input_.depth_bound, [&] {
      status = loaded_type(*at.type).encode(at.message, bytes, unchecked_encoding());
    });
    add_profile(*profile, Bytes(bytes), /*is_temporary=*/true);
    EnclosedProfile& added = contents_.profiles.back();
    if (!error.empty()) added.error = error;
    if (!status.ok()) added.error = diagnose::cause_of_status(status);
    added.has_unknown_facts =
        at.type->find(detail::dump::facts_number) == nullptr && is_marked_as_dump(Bytes(bytes));
    return false;
  }

 private:
  static bool may_hold_a_profile(const FieldDescriptor& field) {
    return field.type == FieldType::message || field.type == FieldType::bytes;
  }

  const KnownType* profile_type(std::string_view full_name) const {
    for (const RootType& root : roots_) {
      if (root.type->name() == full_name) return root.type;
    }
    return nullptr;
  }

  // Looks in the set, and then among the tool's own types.
  std::optional<KnownType> find_type(std::string_view full_name) const {
    if (const auto* const type = options_.schema->find(full_name)) return loaded_type(*type);
    for (const KnownType& type : known_types()) {
      if (type.name() == full_name) return type;
    }
    return {};
  }

  void note_unread(const std::string& cause) {
    if (!contents_.unread.empty()) return;
    contents_.unread =
        (place().empty() ? "the Any" : place()) + " may hold a profile, but " + cause;
  }

  std::string place() const {
    return stream_place_ + (stream_place_.empty() || path_.empty() ? "" : ", ") + path_.to_string();
  }

  diagnose::WireStats stats_of(Bytes bytes, const MessageDescriptor& type) const {
    return diagnose::wire_stats_of({bytes}, type, options_.max_depth);
  }

  void add_profile(const KnownType& type, Bytes bytes, bool is_temporary = false) {
    EnclosedProfile& added = contents_.profiles.emplace_back(decode(type, bytes, is_temporary));
    added.type = &type;
    if (added.error.empty()) added.error = detect_joined_messages(bytes, type.descriptor());
  }

  // Leaves the result's type unset.
  EnclosedProfile decode(const KnownType& type, Bytes bytes, bool is_temporary = false) {
    using namespace detail::diagnose;
    const WireStats stats = stats_of(bytes, type.descriptor());
    input_.depth_bound = std::max(input_.depth_bound, stats.depth);
    DecodeOptions limits = decode_options_of(options_, input_);
    limits.copy_strings = is_temporary;
    const void* message = nullptr;
    std::string error;
    const std::string resource_error = run_with_stack(stats.depth, [&] {
      const Status status = type.decode_new(bytes, message, input_.arena, limits);
      if (!status.ok()) {
        error = explain_status(bytes, type.decodable(), status, limits, tool_option_names);
      } else if (!stats.is_sound()) {
        error = explain_fault(bytes, stats, tool_option_names);
      }
      if (status.code() == StatusCode::memory_limit || status.code() == StatusCode::out_of_memory) {
        contents_.memory_error = detail::located("", place(), error);
      }
    });
    if (!error.empty()) error += read_as_suffix(type);
    return {place(), nullptr, message, resource_error.empty() ? error : resource_error};
  }

  const InputOptions& options_;
  Input& input_;
  std::vector<RootType> roots_ = root_types();
  diagnose::Candidates descriptors_ = root_descriptors();
  const detail::MessageWalker* walker_ = nullptr;
  std::string stream_place_;
  detail::PathBuilder path_;  // kept step by step, since the walker's takes time for each level
  EnvelopeContents contents_;
};

}  // namespace

EnvelopeContents find_profiles(const InputOptions& options, Input& input) {
  return ProfileFinder(options, input).find();
}

void open_envelope(InputOptions& options, Input& input, LoadResult& result) {
  const bool is_for_report = options.purpose == Purpose::report;
  EnvelopeContents contents = find_profiles(options, input);
  std::vector<EnclosedProfile>& found = contents.profiles;
  input.envelope = {input.type, input.messages, found.size()};
  const std::size_t wanted = std::exchange(options.dump, std::nullopt).value_or(every_dump);
  result.error = contents.memory_error;
  if (result.ok() && wanted > found.size()) {
    result.error = "there is no dump " + std::to_string(wanted) + ": the input holds " +
                   detail::counted(found.size(), "profile");
  }
  if (result.ok() && wanted != every_dump) found = {found[wanted - 1]};
  for (const EnclosedProfile& one : found) {
    if (result.ok() && !one.error.empty()) result.error = one.located_error();
  }
  if (!result.ok()) return;

  const KnownType* type = found.empty() ? &known_type<TfliteMessage>() : found[0].type;
  const auto name_of = [&](std::size_t i) {
    const std::size_t number = wanted == every_dump ? i + 1 : wanted;
    return "dump " + std::to_string(number) + " (" + found[i].place + ')';
  };
  for (std::size_t i = 0; i != found.size(); ++i) {
    if (found[i].type == type) continue;
    if (is_for_report) {
      result.error = name_of(0) + " is a " + std::string(type->name()) + ", and " + name_of(i) +
                     " a " + std::string(found[i].type->name()) + "; --dump N picks one";
      return;
    }
    type = &known_type<TfliteMessage>();  // for any other, to be decoded is all of its check
  }
  if (wanted == every_dump && !contents.unread.empty()) {
    (is_for_report ? result.doubts : result.warnings).push_back(contents.unread);
    if (!is_for_report) result.error = contents.cut_off;
  }
  if (found.empty() && is_for_report) {
    result.error = "this " + std::string(input.type->name()) + " holds no profile of a known type";
  }
  for (std::size_t i = 0; i != found.size(); ++i) {
    if (found[i].type != type) continue;
    if (input.places.empty()) input.messages.clear();
    input.type = type;
    input.messages.push_back(found[i].message);
    input.places.push_back(name_of(i));
  }
}

}  // namespace profwire::tool
