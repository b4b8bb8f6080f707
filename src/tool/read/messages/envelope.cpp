#include "tool/read/messages/envelope.hpp"

#include <algorithm>
#include <utility>

#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/wire/reader.hpp>

#include "formats/common/message_walker.hpp"
#include "formats/common/phrases.hpp"
#include "formats/diagnose/choose_type.hpp"
#include "formats/diagnose/explain.hpp"
#include "formats/diagnose/locate.hpp"
#include "tool/io/stack.hpp"
#include "tool/read/dump/facts.hpp"
#include "tool/read/messages/concatenated.hpp"
#include "tool/read/schema.hpp"

namespace profwire::tool {
namespace {

using detail::FieldDescriptor;
using detail::FieldType;
using detail::MessageDescriptor;

// Returns the value of a singular string or bytes field, or nothing if `type` has no such field.
std::string_view text_of(const MessageDescriptor& type, const void* message, std::uint32_t number) {
  const FieldDescriptor* const field = type.find(number);
  if (field == nullptr || !field->is_singular() || field->count(message) == 0) return {};
  return field->get(message, 0).text;
}

class ProfileFinder : public detail::MessageVisitor {
 public:
  ProfileFinder(const InputOptions& options, Input& input) : options_(options), input_(input) {}

  EnvelopeContents find() && {
    for (std::size_t i = 0; i != input_.messages.size(); ++i) {
      stream_place_ = input_.messages.size() > 1 ? "envelope " + std::to_string(i + 1) : "";
      detail::WalkPosition root{&input_.type->descriptor(), input_.messages[i], UINT32_MAX};
      if (!enter(root)) continue;
      detail::MessageWalker walker(*root.type, root.message, UINT32_MAX);
      walker_ = &walker;
      static_cast<void>(
          walker.walk(*this, /*sort_maps=*/true));  // With no limit on depth, it cannot fail.
      walker_ = nullptr;
    }
    return std::move(contents_);
  }

  void begin_value(const FieldDescriptor& field, const detail::AnyValue& /*key*/) {
    if (may_hold_a_profile(field)) walker_->push_step(path_);
  }
  void end_value(const FieldDescriptor& field) {
    if (may_hold_a_profile(field)) path_.pop();
  }

  void scalar(const FieldDescriptor& field, const detail::AnyValue& value) {
    if (field.type != FieldType::bytes) return;
    const Bytes bytes(value.text.data(), value.text.size());
    const MessageDescriptor& dump = detail::descriptor_of<detail::dump::Payload>();
    if (count_facts(bytes) != 0 && detail::diagnose::is_evident(stats_of(bytes, dump))) {
      add_profile(known_type<TfliteMessage>(), bytes);
    } else {
      contents_.opaque.push_back({place(), bytes});
    }
  }

  bool unknown_fields(const MessageDescriptor& /*type*/, Bytes fields, std::uint32_t /*depth*/) {
    for (Reader reader(fields, UINT32_MAX); reader.next(); path_.pop()) {
      path_.push("(field " + std::to_string(reader.number()) + ')');
      if (contents_.first_unknown.empty()) contents_.first_unknown = place();
      if (reader.wire_type() != WireType::length_delimited) continue;
      contents_.opaque.push_back({place(), reader.payload()});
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
      const MessageDescriptor* const type = options_.schema->set().find(name);
      if (type == nullptr) return true;
      EnclosedProfile inner = decode(loaded_type(*type), value);
      if (!inner.error.empty()) {
        contents_.profiles.push_back(std::move(inner));  // it may have held some
        return false;
      }
      at = {type, inner.message, at.depth_left};
    }
    const KnownType* const profile = profile_type(at.type->full_name);
    if (profile == nullptr) return true;
    // What the user's .proto lacks, such as a dump's facts, comes along as unknown fields.
    std::string bytes;
    Status status;
    const std::string error = run_with_stack(input_.depth_bound, [&] {
      status = loaded_type(*at.type).encode(at.message, bytes, unchecked_encoding());
    });
    EnclosedProfile& added = add_profile(*profile, Bytes(bytes), /*is_temporary=*/true);
    if (!error.empty()) added.error = error;
    if (!status.ok()) added.error = detail::diagnose::cause_of_status(status);
    added.has_unknown_facts = count_facts(at.type->unknown_fields(at.message).bytes()) != 0;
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

  std::string place() const {
    return stream_place_ + (stream_place_.empty() || path_.empty() ? "" : ", ") + path_.to_string();
  }

  detail::diagnose::WireStats stats_of(Bytes bytes, const MessageDescriptor& type) const {
    return detail::diagnose::wire_stats_of(bytes, type, options_.max_depth);
  }

  EnclosedProfile& add_profile(const KnownType& type, Bytes bytes, bool is_temporary = false) {
    EnclosedProfile& added = contents_.profiles.emplace_back(decode(type, bytes, is_temporary));
    added.type = &type;
    if (added.error.empty()) added.error = detect_concatenated_messages(bytes, type.descriptor());
    return added;
  }

  // Leaves the result's type unset.
  EnclosedProfile decode(const KnownType& type, Bytes bytes, bool is_temporary = false) {
    using namespace detail::diagnose;
    const WireStats stats = stats_of(bytes, type.descriptor());
    input_.depth_bound = std::max(input_.depth_bound, stats.depth);
    const std::size_t budget = memory_budget_of(options_, input_);
    DecodeOptions limits = decode_options_of(options_, input_);
    limits.max_memory = budget - std::min(budget, input_.arena.used());
    limits.copy_strings = is_temporary;
    void* const message = type.descriptor().create(input_.arena);
    if (message == nullptr) return {place(), nullptr, nullptr, "out of memory"};

    std::string error;
    const std::string resource_error = run_with_stack(stats.depth, [&] {
      const Status status = type.decode(bytes, message, input_.arena, limits);
      if (status.code() == StatusCode::memory_limit) {
        error = memory_limit_cause(budget, tool_option_names);
      } else if (!status.ok()) {
        error = explain_status(bytes, type.decodable(), status, limits, tool_option_names);
      } else if (stats.conflicting != 0) {
        error = explain_conflict(bytes, stats);
      }
    });
    if (!error.empty()) error += read_as_suffix(type);
    return {place(), nullptr, message, resource_error.empty() ? error : resource_error};
  }

  const InputOptions& options_;
  Input& input_;
  std::vector<RootType> roots_ = root_types();
  const detail::MessageWalker* walker_ = nullptr;
  std::string stream_place_;
  detail::PathBuilder path_;  // kept step by step, since the walker's takes time for each level
  EnvelopeContents contents_;
};

constexpr const char* how_to_declare =
    "declare it in the .proto with the profile's type, which has the same encoding as bytes";

std::string no_profile_error(const Input& input, const EnvelopeContents& contents) {
  std::string text = "this " + std::string(input.type->name()) + " holds no profile";
  const auto is_smaller = [](const auto& a, const auto& b) {
    return a.bytes.size() < b.bytes.size();
  };
  const auto largest = std::max_element(contents.opaque.begin(), contents.opaque.end(), is_smaller);
  if (largest != contents.opaque.end()) {
    text += "; if " + largest->place + " is one, " + how_to_declare;
  }
  const char* separator = "; the types that were looked for are ";
  for (const RootType& root : root_types()) {
    text.append(std::exchange(separator, ", ")).append(root.type->name());
  }
  return text;
}

// A gate must not pass over a profile that is only declared as something else, or a dump that was
// cut off before its facts.
void doubt_opaque_values(const EnvelopeContents& contents, const KnownType& type,
                         LoadResult& result) {
  for (const auto& [place, bytes] : contents.opaque) {
    const auto stats = detail::diagnose::wire_stats_of(bytes, type.descriptor(), tool_max_depth);
    if (stats.depth == 0 || !detail::diagnose::is_evident(stats)) continue;
    return result.doubts.push_back(place + " is not read, though it looks like a " +
                                   std::string(type.name()) + "; " +
                                   (stats.error ? "it is cut off or damaged" : how_to_declare));
  }
}

}  // namespace

EnvelopeContents find_profiles(const InputOptions& options, Input& input) {
  return ProfileFinder(options, input).find();
}

void open_envelope(InputOptions& options, Input& input, LoadResult& result) {
  const bool is_for_report = options.purpose == Purpose::report;
  EnvelopeContents contents = find_profiles(options, input);
  std::vector<EnclosedProfile>& found = contents.profiles;
  input.envelope = {input.type, input.messages, found.size()};
  if (found.empty()) {
    if (is_for_report) result.error = no_profile_error(input, contents);
    return;
  }
  const std::size_t wanted = std::exchange(options.dump, std::nullopt).value_or(every_dump);
  if (wanted > found.size()) {
    result.error = "there is no dump " + std::to_string(wanted) + ": the input holds " +
                   detail::counted(found.size(), "profile");
    return;
  }
  if (wanted != every_dump) found = {found[wanted - 1]};

  for (const EnclosedProfile& one : found) {
    if (one.error.empty()) continue;
    result.error = one.located_error();
    return;
  }
  const KnownType& type = *found[0].type;
  for (std::size_t i = 0; i != found.size(); ++i) {
    if (found[i].type == &type) continue;
    if (!is_for_report) return;
    result.error = "dump 1 (" + found[0].place + ") is a " + std::string(type.name()) +
                   ", and dump " + std::to_string(i + 1) + " (" + found[i].place + ") a " +
                   std::string(found[i].type->name()) + "; --dump N picks one";
    return;
  }
  if (wanted == every_dump) doubt_opaque_values(contents, type, result);
  if (is_for_report && !contents.first_unknown.empty()) {
    result.warnings.push_back("fields that the set lacks, such as " + contents.first_unknown +
                              ", are not searched for profiles");
  }
  input.type = &type;
  input.messages.clear();
  for (EnclosedProfile& one : found) {
    input.messages.push_back(one.message);
    input.places.push_back(std::move(one.place));
  }
}

}  // namespace profwire::tool
