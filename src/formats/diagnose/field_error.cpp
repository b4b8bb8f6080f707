#include "formats/diagnose/field_error.hpp"

#include <utility>

#include "formats/common/message_walker.hpp"
#include "formats/common/unicode.hpp"

namespace profwire::detail::diagnose {
namespace {

// Stops the walk at the first field that would make the encoder fail with `status`.
class FieldErrorFinder : public MessageVisitor {
 public:
  FieldErrorFinder(const MessageWalker& walker, Status status, const OptionNames& option_names)
      : walker_(walker), status_(status), option_names_(option_names) {}

  const std::optional<FieldError>& error() const { return error_; }
  bool should_stop() const { return error_.has_value(); }

  void empty_field(const FieldDescriptor& field) {
    if (status_.code() == StatusCode::missing_required && field.required &&
        field.number == status_.field_number()) {
      report(missing_required_cause(option_names_));
    }
  }

  void begin_value(const FieldDescriptor& field, const AnyValue& key) {
    check_utf8(field, field.key_type, key);
  }
  void scalar(const FieldDescriptor& field, const AnyValue& value) {
    check_utf8(field, field.type, value);
  }

 private:
  // The status's field number is of no use here: for a map's key or value it is 1 or 2, their
  // numbers within the entry.
  void check_utf8(const FieldDescriptor& field, FieldType type, const AnyValue& value) {
    if (status_.code() != StatusCode::invalid_utf8 || type != FieldType::string ||
        !field.checks_utf8()) {
      return;
    }
    const Bytes text(value.text.data(), value.text.size());
    if (!is_valid_utf8(text)) report(invalid_utf8_cause(end_of_valid_utf8(text)));
  }

  void report(std::string cause) {
    if (!error_) error_ = FieldError{walker_.path().to_string(), std::move(cause)};
  }

  const MessageWalker& walker_;
  Status status_;
  const OptionNames& option_names_;
  std::optional<FieldError> error_;
};

}  // namespace

std::optional<FieldError> find_field_error(const MessageDescriptor& type, const void* message,
                                           Status status, std::uint32_t max_depth,
                                           const OptionNames& option_names) {
  MessageWalker walker(type, message, max_depth);
  FieldErrorFinder finder(walker, status, option_names);
  if (walker.walk(finder).ok() || finder.error()) return finder.error();
  return FieldError{walker.path().to_string(), too_deep_cause(max_depth, option_names)};
}

}  // namespace profwire::detail::diagnose
