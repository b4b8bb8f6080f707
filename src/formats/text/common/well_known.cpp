#include "formats/text/common/well_known.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <utility>

#include "formats/common/characters.hpp"

namespace profwire::detail::textual {
namespace {

constexpr std::int64_t seconds_per_day = 86400;

// The seconds from 1970 to the first of a month. Month 13 is the next January.
constexpr std::int64_t start_of_month(std::int64_t year, std::int64_t month) {
  constexpr int in_year[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
  constexpr std::int64_t leap_days_before_1970 = 477;
  const std::int64_t years = month > 2 ? year : year - 1;  // whose February has passed
  const std::int64_t leap_days = years / 4 - years / 100 + years / 400 - leap_days_before_1970;
  return (365 * (year - 1970) + leap_days + in_year[month - 1]) * seconds_per_day;
}

std::string with_zeros(std::int64_t number, std::size_t width) {
  const std::string digits = std::to_string(number);
  return std::string(width - digits.size(), '0') + digits;
}

// Returns 0 for what is no number.
std::int64_t number_in(std::string_view digits) {
  std::int64_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

constexpr std::pair<std::string_view, FieldType> wrappers[] = {
    {"DoubleValue", FieldType::float64},
    {"FloatValue", FieldType::float32},
    {"Int64Value", FieldType::int64},
    {"UInt64Value", FieldType::uint64},
    {"Int32Value", FieldType::int32},
    {"UInt32Value", FieldType::uint32},
    {"BoolValue", FieldType::boolean},
    {"StringValue", FieldType::string},
    {"BytesValue", FieldType::bytes},
};

}  // namespace

JsonForm json_form_of(const MessageDescriptor& type) {
  constexpr std::string_view package = "google.protobuf.";
  if (type.full_name.substr(0, package.size()) != package) return JsonForm::usual;
  const std::string_view name = type.full_name.substr(package.size());
  const JsonForm otherwise = type.is_loaded ? JsonForm::unsupported : JsonForm::usual;
  // Anything may be declared under these names, so the fields are checked too.
  const auto has = [&](std::uint32_t number, std::string_view field_name, FieldType field_type) {
    const FieldDescriptor* const field = type.find(number);
    return field != nullptr && field->name == field_name && field->type == field_type &&
           field->shape == Shape::implicit_presence;
  };
  if (name == "Timestamp" || name == "Duration") {
    const bool is_time = type.fields.size() == 2 && has(1, "seconds", FieldType::int64) &&
                         has(2, "nanos", FieldType::int32);
    if (!is_time) return otherwise;
    return name == "Timestamp" ? JsonForm::timestamp : JsonForm::duration;
  }
  for (const auto& [wrapper, wrapped] : wrappers) {
    if (name != wrapper) continue;
    return type.fields.size() == 1 && has(1, "value", wrapped) ? JsonForm::wrapper : otherwise;
  }
  for (const std::string_view special : {"Any", "Struct", "Value", "ListValue", "FieldMask"}) {
    if (name == special) return otherwise;
  }
  return JsonForm::usual;
}

std::string unsupported_form_cause(std::string_view type_name) {
  return std::string(type_name) +
         " has a special form in JSON that profwire lacks; use binary or text";
}

// The ranges are those of timestamp.proto and duration.proto.
std::string format_time(JsonForm form, TimeValue time) {
  const auto [seconds, nanos] = time;
  if (std::abs(nanos) > 999'999'999) return {};
  std::string fraction = nanos == 0 ? "" : '.' + with_zeros(std::abs(nanos), 9);
  if (nanos != 0 && nanos % 1000 == 0) fraction.resize(nanos % 1'000'000 == 0 ? 4 : 7);
  if (form == JsonForm::duration) {
    constexpr std::int64_t longest = 315'576'000'000;
    if (seconds < (nanos > 0 ? 0 : -longest) || seconds > (nanos < 0 ? 0 : longest)) return {};
    return (seconds < 0 || nanos < 0 ? "-" : "") + std::to_string(std::abs(seconds)) + fraction +
           's';
  }
  if (nanos < 0 || seconds < start_of_month(1, 1) || seconds >= start_of_month(10000, 1)) return {};
  std::int64_t year = (seconds - start_of_month(1, 1)) / seconds_per_day / 366 + 1;
  std::int64_t month = 1;
  while (start_of_month(year + 1, 1) <= seconds) ++year;
  while (start_of_month(year, month + 1) <= seconds) ++month;
  const std::int64_t rest = seconds - start_of_month(year, month);
  return with_zeros(year, 4) + '-' + with_zeros(month, 2) + '-' +
         with_zeros(rest / seconds_per_day + 1, 2) + 'T' + with_zeros(rest / 3600 % 24, 2) + ':' +
         with_zeros(rest / 60 % 60, 2) + ':' + with_zeros(rest % 60, 2) + fraction + 'Z';
}

// A Timestamp's numbers are read by their places, and are valid if format_time() spells them so.
std::optional<TimeValue> parse_time(JsonForm form, std::string_view text) {
  const std::size_t whole_size = form == JsonForm::timestamp ? 19 : text.find_first_of(".s");
  if (whole_size >= text.size()) return {};
  const std::string_view whole = text.substr(0, whole_size);
  std::string_view suffix = text.substr(whole_size);
  TimeValue time{};
  if (suffix[0] == '.') {
    const char* const end = suffix.data() + suffix.size();
    const std::string digits(suffix.data() + 1, skip_digits(suffix.data() + 1, end));
    if (digits.empty() || digits.size() > 9) return {};
    time.nanos = number_in(digits + std::string(9 - digits.size(), '0'));
    suffix.remove_prefix(1 + digits.size());
  }
  if (form == JsonForm::duration) {
    const auto [stop, error] = std::from_chars(text.data(), &text[whole_size], time.seconds);
    if (error != std::errc() || stop != &text[whole_size]) return {};
    if (whole[0] == '-') time.nanos = -time.nanos;
    return suffix == "s" && !format_time(form, time).empty() ? std::optional(time) : std::nullopt;
  }
  const auto part = [&](std::size_t at) { return number_in(text.substr(at, 2)); };
  time.seconds =
      start_of_month(number_in(text.substr(0, 4)), std::clamp<std::int64_t>(part(5), 1, 12)) +
      (part(8) - 1) * seconds_per_day + part(11) * 3600 + part(14) * 60 + part(17);
  if (format_time(form, time).substr(0, whole_size) != whole) return {};
  if (suffix == "Z") return time;
  if (suffix.size() != 6 || (suffix[0] != '+' && suffix[0] != '-')) return {};
  const std::int64_t offset = part(text.size() - 5) * 3600 + part(text.size() - 2) * 60;
  if (format_time(form, {offset, 0}).substr(11, 5) != suffix.substr(1)) return {};
  time.seconds += suffix[0] == '+' ? -offset : offset;
  return format_time(form, time).empty() ? std::nullopt : std::optional(time);
}

}  // namespace profwire::detail::textual
