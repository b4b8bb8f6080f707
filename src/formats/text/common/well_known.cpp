#include "formats/text/common/well_known.hpp"

#include <algorithm>
#include <cstdlib>

#include "formats/common/message_walker.hpp"
#include "formats/common/phrases.hpp"

namespace profwire::detail::textual {
namespace {

constexpr std::int64_t seconds_per_day = 86400;

// Counts the days from 0001-01-01 to the first of a month. Month 13 is the next January.
constexpr std::int64_t days_before(std::int64_t year, std::int64_t month) {
  constexpr int in_year[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
  const std::int64_t years = month > 2 ? year : year - 1;  // whose February has passed
  return 365 * (year - 1) + years / 4 - years / 100 + years / 400 + in_year[month - 1];
}
constexpr std::int64_t unix_epoch = days_before(1970, 1) * seconds_per_day;

// The ranges are those of timestamp.proto and duration.proto.
bool is_in_range(JsonForm form, TimeValue time) {
  if (std::abs(time.nanos) > 999'999'999) return false;
  if (form == JsonForm::timestamp) {
    return time.nanos >= 0 && time.seconds >= -unix_epoch &&
           time.seconds < days_before(10000, 1) * seconds_per_day - unix_epoch;
  }
  constexpr std::int64_t longest = 315'576'000'000;
  return time.seconds >= (time.nanos > 0 ? 0 : -longest) &&
         time.seconds <= (time.nanos < 0 ? 0 : longest);
}

std::string with_zeros(std::int64_t number, std::size_t width) {
  const std::string digits = std::to_string(number);
  return std::string(width - digits.size(), '0') + digits;
}

// Reads the parts of a time, and notes whether all were there.
struct TimeReader {
  std::string_view text;
  bool ok = true;

  bool take(char c) {
    if (text.empty() || text[0] != c) return false;
    text.remove_prefix(1);
    return true;
  }
  TimeReader& after(char c) {
    ok = take(c) && ok;
    return *this;
  }
  std::size_t digits() const { return std::min(text.find_first_not_of("0123456789"), text.size()); }
  // Pre: width <= 18. Post: the result is from `least` to `most`, even after a failure.
  std::int64_t number(std::size_t width, std::int64_t least, std::int64_t most) {
    ok = ok && width != 0 && digits() == width;
    std::int64_t value = 0;
    for (; ok && width != 0; --width, text.remove_prefix(1)) value = value * 10 + (text[0] - '0');
    ok = ok && value >= least && value <= most;
    return ok ? value : least;
  }
  std::int64_t hours_and_minutes() {
    const std::int64_t hours = number(2, 0, 23);
    return hours * 3600 + after(':').number(2, 0, 59) * 60;
  }
  std::int64_t nanos() {
    if (!take('.')) return 0;
    std::size_t width = std::min<std::size_t>(digits(), 9);
    std::int64_t value = number(width, 0, INT64_MAX);
    for (; width != 9; ++width) value *= 10;
    return value;
  }
};

class JsonObstacleFinder : public MessageVisitor {
 public:
  explicit JsonObstacleFinder(const MessageWalker& walker) : walker_(walker) {}

  const std::string& error() const { return error_; }
  bool should_stop() const { return !error_.empty(); }

  void begin_value(const FieldDescriptor& field, const AnyValue& /*key*/) {
    const std::string_view name = unsupported_type_of(walker_.type(), field);
    if (!name.empty()) report(unsupported_form_cause(name));
    if (field.shares_json_name) report(shared_json_name_cause);
  }
  bool enter(const WalkPosition& at) {
    const JsonForm form = json_form_of(*at.type);
    if ((form == JsonForm::timestamp || form == JsonForm::duration) &&
        !is_in_range(form, time_value_of(*at.type, at.message))) {
      report("JSON has no form for a " + std::string(at.type->full_name) + " that is out of range");
    }
    return true;
  }

 private:
  void report(const std::string& cause) { error_ = located("", walker_.path().to_string(), cause); }

  const MessageWalker& walker_;
  std::string error_;
};

}  // namespace

JsonForm json_form_of(const MessageDescriptor& type) {
  constexpr std::string_view package = "google.protobuf.";
  if (!type.is_loaded || type.full_name.substr(0, package.size()) != package) {
    return JsonForm::usual;
  }
  const std::string_view name = type.full_name.substr(package.size());
  const auto is_any_of = [&](std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  // A set may declare anything under these names.
  const auto has = [&](std::size_t index, FieldType wanted) {
    return type.fields[index].is_singular() && type.fields[index].type == wanted;
  };
  if (is_any_of({"Timestamp", "Duration"})) {
    if (type.fields.size() != 2 || !has(0, FieldType::int64) || !has(1, FieldType::int32)) {
      return JsonForm::unsupported;
    }
    return name == "Timestamp" ? JsonForm::timestamp : JsonForm::duration;
  }
  if (is_any_of({"DoubleValue", "FloatValue", "Int64Value", "UInt64Value", "Int32Value"}) ||
      is_any_of({"UInt32Value", "BoolValue", "StringValue", "BytesValue"})) {
    const bool wraps_a_scalar = type.fields.size() == 1 && type.fields[0].is_singular() &&
                                type.fields[0].type != FieldType::message;
    return wraps_a_scalar ? JsonForm::wrapper : JsonForm::unsupported;
  }
  return is_any_of({"Any", "Struct", "Value", "ListValue", "FieldMask"}) ? JsonForm::unsupported
                                                                         : JsonForm::usual;
}

TimeValue time_value_of(const MessageDescriptor& type, const void* message) {
  const auto value_of = [&](const FieldDescriptor& field) {
    return field.count(message) == 0 ? 0 : static_cast<std::int64_t>(field.get(message, 0).bits);
  };
  return {value_of(type.fields[0]), value_of(type.fields[1])};
}

std::optional<std::string> format_time(JsonForm form, TimeValue value) {
  if (!is_in_range(form, value)) return {};
  std::string fraction = '.' + with_zeros(std::abs(value.nanos), 9);
  while (fraction.size() > 3 && fraction.substr(fraction.size() - 3) == "000") {
    fraction.resize(fraction.size() - 3);
  }
  if (value.nanos == 0) fraction.clear();
  if (form == JsonForm::duration) {
    return (value.seconds < 0 || value.nanos < 0 ? "-" : "") +
           std::to_string(std::abs(value.seconds)) + fraction + 's';
  }
  const std::int64_t days = (value.seconds + unix_epoch) / seconds_per_day;
  const std::int64_t time = (value.seconds + unix_epoch) % seconds_per_day;
  std::int64_t year = days / 366 + 1;
  std::int64_t month = 1;
  while (days_before(year + 1, 1) <= days) ++year;
  while (days_before(year, month + 1) <= days) ++month;
  return with_zeros(year, 4) + '-' + with_zeros(month, 2) + '-' +
         with_zeros(days - days_before(year, month) + 1, 2) + 'T' + with_zeros(time / 3600, 2) +
         ':' + with_zeros(time / 60 % 60, 2) + ':' + with_zeros(time % 60, 2) + fraction + 'Z';
}

std::optional<TimeValue> parse_time(JsonForm form, std::string_view text) {
  TimeReader in{text};
  TimeValue time;
  if (form == JsonForm::duration) {
    const int sign = in.take('-') ? -1 : 1;
    time.seconds = sign * in.number(std::min<std::size_t>(in.digits(), 18), 0, INT64_MAX);
    time.nanos = sign * in.nanos();
    in.after('s');
  } else {
    const std::int64_t year = in.number(4, 1, 9999);
    const std::int64_t month = in.after('-').number(2, 1, 12);
    const std::int64_t first = days_before(year, month);
    const std::int64_t day = in.after('-').number(2, 1, days_before(year, month + 1) - first);
    time.seconds = (first + day - 1) * seconds_per_day - unix_epoch;
    time.seconds += in.after('T').hours_and_minutes();
    time.seconds += in.after(':').number(2, 0, 59);
    time.nanos = in.nanos();
    if (in.take('+')) {
      time.seconds -= in.hours_and_minutes();
    } else if (!in.take('Z')) {
      time.seconds += in.after('-').hours_and_minutes();
    }
  }
  if (!in.ok || !in.text.empty() || !is_in_range(form, time)) return {};
  return time;
}

std::string_view unsupported_type_of(const MessageDescriptor& owner, const FieldDescriptor& field) {
  if (!owner.is_loaded) return {};
  if (field.type == FieldType::message) {
    const MessageDescriptor& type = field.message_type();
    return json_form_of(type) == JsonForm::unsupported ? type.full_name : "";
  }
  const std::string_view name = field.enum_type != nullptr ? field.enum_type->full_name : "";
  return name == "google.protobuf.NullValue" ? name : "";
}

std::string unsupported_form_cause(std::string_view type_name) {
  return std::string(type_name) +
         " has a special form in JSON, which profwire neither reads nor writes here; use binary "
         "or text";
}

std::string why_json_cannot_hold(const MessageDescriptor& type, const void* message) {
  if (json_form_of(type) != JsonForm::usual) return unsupported_form_cause(type.full_name);
  MessageWalker walker(type, message, UINT32_MAX);
  JsonObstacleFinder finder(walker);
  static_cast<void>(walker.walk(finder));  // With no limit on depth, it cannot fail.
  return finder.error();
}

}  // namespace profwire::detail::textual
