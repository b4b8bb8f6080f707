#include "formats/text/common/well_known.hpp"

#include "formats/common/message_walker.hpp"
#include "formats/common/phrases.hpp"

namespace profwire::detail::textual {
namespace {

class JsonObstacleFinder : public MessageVisitor {
 public:
  explicit JsonObstacleFinder(const MessageWalker& walker) : walker_(walker) {}

  const std::string& error() const { return error_; }
  bool should_stop() const { return !error_.empty(); }

  void begin_value(const FieldDescriptor& field, const AnyValue& /*key*/) {
    const std::string_view name = unsupported_type_of(walker_.type(), field);
    if (name.empty()) return;
    error_ = located("", walker_.path().to_string(), unsupported_form_cause(name));
  }

 private:
  const MessageWalker& walker_;
  std::string error_;
};

}  // namespace

bool has_special_form(const MessageDescriptor& type) {
  constexpr std::string_view package = "google.protobuf.";
  constexpr std::string_view names =
      " Any Timestamp Duration FieldMask Struct Value ListValue DoubleValue FloatValue Int64Value"
      " UInt64Value Int32Value UInt32Value BoolValue StringValue BytesValue ";
  if (!type.is_loaded || type.full_name.substr(0, package.size()) != package) return false;
  const std::string name(type.full_name.substr(package.size()));
  return names.find(' ' + name + ' ') != std::string_view::npos;
}

std::string_view unsupported_type_of(const MessageDescriptor& owner, const FieldDescriptor& field) {
  if (!owner.is_loaded) return {};
  if (field.type == FieldType::message) {
    const MessageDescriptor& type = field.message_type();
    return has_special_form(type) ? type.full_name : "";
  }
  const std::string_view name = field.enum_type != nullptr ? field.enum_type->full_name : "";
  return name == "google.protobuf.NullValue" ? name : "";
}

std::string unsupported_form_cause(std::string_view type_name) {
  return std::string(type_name) +
         " has a special form in JSON, which profwire neither reads nor writes; use binary "
         "or text";
}

std::string why_json_cannot_hold(const MessageDescriptor& type, const void* message) {
  if (has_special_form(type)) return unsupported_form_cause(type.full_name);
  MessageWalker walker(type, message, UINT32_MAX);
  JsonObstacleFinder finder(walker);
  static_cast<void>(walker.walk(finder));  // With no limit on depth, it cannot fail.
  return finder.error();
}

}  // namespace profwire::detail::textual
