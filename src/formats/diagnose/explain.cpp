#include "formats/diagnose/explain.hpp"

#include <profwire/hosted/file.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "formats/common/message_walker.hpp"
#include "formats/common/text_encoding.hpp"
#include "formats/common/unicode.hpp"

namespace profwire::detail {
namespace diagnose {
namespace {

// Searches a decoded message for the first field that would make the encoder fail with `status`.
class FieldErrorFinder : public MessageVisitor {
 public:
  FieldErrorFinder(const MessageDescriptor& type, const void* message, std::uint32_t max_depth,
                   Status status, const OptionNames& names)
      : walker_(type, message, max_depth), max_depth_(max_depth), status_(status), names_(names) {}

  // Returns the error with its path, or an empty string. A value that is too deep ends the search.
  std::string find(std::string_view place) {
    if (!walker_.walk(*this).ok()) report(too_deep_cause(max_depth_, names_));
    return should_stop() ? located(place, path_, cause_) : "";
  }

  bool should_stop() const { return !cause_.empty(); }

  void empty_field(const FieldDescriptor& field) {
    if (status_.code() == StatusCode::missing_required && field.required &&
        field.number == status_.field_number()) {
      report(missing_required_cause(names_));
    }
  }

  void begin_value(const FieldDescriptor& field, const AnyValue& key) {
    if (field.key_type == FieldType::string) check_utf8(field, key);
  }
  void scalar(const FieldDescriptor& field, const AnyValue& value) {
    if (field.type == FieldType::string) check_utf8(field, value);
  }

 private:
  // The status's field number is of no use here: in a map it is that within the entry.
  void check_utf8(const FieldDescriptor& field, const AnyValue& value) {
    const Bytes text(value.text.data(), value.text.size());
    if (status_.code() == StatusCode::invalid_utf8 && field.checks_utf8() && !is_valid_utf8(text)) {
      report(invalid_utf8_cause(end_of_valid_utf8(text)));
    }
  }

  void report(const std::string& cause) {
    if (should_stop()) return;
    path_ = walker_.path().to_string();
    cause_ = cause;
  }

  MessageWalker walker_;
  std::uint32_t max_depth_;
  Status status_;
  OptionNames names_;
  std::string path_;
  std::string cause_;
};

std::string explain_without_input(Status status) {
  std::string place = at_byte(status.offset());
  if (status.field_number() != 0) place += ", field " + std::to_string(status.field_number());
  return located(place, "", cause_of_status(status));
}

bool is_about_the_file(Status status) {
  return status.code() == StatusCode::io_error ||
         (status.code() == StatusCode::too_large && status.offset() == max_message_size);
}

}  // namespace

std::string explain_fault(Bytes input, const WireStats& stats, const OptionNames& names,
                          std::size_t base) {
  constexpr const char* conflict =
      "the field has another wire type, as after damage or in messages that were joined";
  WireError fault = stats.error.value_or(WireError{{}, stats.first_conflict, conflict, 0});
  if (fault.code == StatusCode::too_deep) fault.cause = too_deep_cause(stats.depth, names);
  if (fault.code == StatusCode::truncated) {
    fault.cause = cut_off_cause(base + input.size(), fault.missing_bytes);
  }
  const std::string path = path_at(input, *stats.type, fault.offset);
  return located(at_byte(base + fault.offset), path, fault.cause);
}

std::string explain_status(Bytes input, DecodableType type, Status status,
                           const DecodeOptions& options, const OptionNames& names,
                           std::size_t base) {
  const MessageDescriptor& descriptor = type.descriptor;
  const std::string place = at_byte(base + status.offset());
  if (status.code() == StatusCode::memory_limit || status.code() == StatusCode::out_of_memory) {
    const std::string cause =
        status.code() == StatusCode::memory_limit
            ? memory_limit_cause(memory_budget(options.max_memory, input.size()), names)
            : cause_of_status(status);
    return located(place, path_at(input, descriptor, status.offset()), cause);
  }
  std::string text;
  if (status.code() == StatusCode::missing_required) {
    // A submessage may come in several parts, so only the decoded message shows what it lacks.
    DecodeOptions partial = options;
    partial.allow_partial = true;
    GrowingArena arena;
    void* const message = descriptor.create(arena);
    if (message != nullptr && type.decode(descriptor, input, message, arena, partial).ok()) {
      text = FieldErrorFinder(descriptor, message, UINT32_MAX, status, names).find(place);
    }
  } else if (const auto stats = wire_stats_of({input}, descriptor, options.max_depth);
             stats.error) {
    text = explain_fault(input, stats, names, base);
  }
  return text.empty() ? explain_without_input(status) : text;
}

}  // namespace diagnose

std::string name_to_show(FileName path) {
#if defined(_WIN32)
  if (path.wide() != nullptr) return wide_to_utf8(path.wide()).value_or("(not valid Unicode)");
#endif
  return path.narrow();
}

std::string explain_decode(Bytes input, DecodableType type, Status status,
                           const DecodeOptions& options) {
  using namespace diagnose;
  if (status.ok()) return {};
  if (is_about_the_file(status)) return cause_of_status(status);
  const std::string damage =
      is_invalid_input(status) ? diagnose_damage(input, {&type.descriptor}, {}) : "";
  return damage.empty() ? explain_status(input, type, status, options, {}) : damage;
}

std::string explain_load(FileName path, DecodableType type, Status status,
                         const DecodeOptions& options) {
  using namespace diagnose;
  if (status.ok()) return {};
  const std::string name = name_to_show(path) + ": ";
  if (is_about_the_file(status)) return name + cause_of_status(status);
  HeapBuffer bytes;
  // Opening a pipe again could block for ever.
  const bool is_read = !os::is_device(path) && read_file(path, bytes).ok();
  return name +
         (is_read ? explain_decode(bytes, type, status, options) : explain_without_input(status));
}

std::string explain_encode(const MessageDescriptor& type, const void* message, Status status,
                           const EncodeOptions& options, std::size_t size_needed) {
  using namespace diagnose;
  if (status.ok()) return {};
  if (size_needed != 0) {
    return "the output buffer is too small: the message takes " + counted(size_needed, "byte");
  }
  if (status.code() == StatusCode::io_error) return cause_of_status(status);
  const std::string text = FieldErrorFinder(type, message, options.max_depth, status, {}).find("");
  return text.empty() ? cause_of_status(status) : text;
}

}  // namespace profwire::detail
