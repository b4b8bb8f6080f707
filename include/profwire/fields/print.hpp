// operator<< for messages, Documents, Optionals and scoped enums, which is how test frameworks show
// the values in a failed check. It needs no library of ours to be linked.
#pragma once

#include <profwire/fields/detail/printer.hpp>
#include <profwire/fields/enum_names.hpp>

#if PROFWIRE_DETAIL_HAS_STREAMS

#include <iosfwd>

namespace profwire {

template <class Message>
class Document;

namespace detail {
template <class T, class = void>
inline constexpr bool is_defined = false;
template <class T>
inline constexpr bool is_defined<T, decltype(void(sizeof(T)))> = true;
}  // namespace detail

// A namespace of messages gets these with `using profwire::operator<<;`. They avoid is_described,
// because the compiler would remember a "no" that it gave before the describe() was declared.
template <class C, class Traits, class Message,
          class = decltype(detail::DeclarationOf<Message>::field_names)>
std::basic_ostream<C, Traits>& operator<<(std::basic_ostream<C, Traits>& stream,
                                          const Message& message) {
  constexpr std::uint32_t max_depth = 100;  // more than anyone reads, and few enough for any stack
  detail::TextPrinter<detail::PlainOutput<std::basic_ostream<C, Traits>>> printer{{stream}};
  const detail::WalkPosition start{&detail::descriptor_of<Message>(), &message, max_depth};
  printer.out.put("{ ");
  printer.out.put(detail::print_fields(printer, start) ? "}" : "...");
  return stream;
}

template <class C, class Traits, class Message>
std::basic_ostream<C, Traits>& operator<<(std::basic_ostream<C, Traits>& stream,
                                          const Document<Message>& doc) {
  return profwire::operator<<(stream, *doc);
}

// A number follows the stream's flags, as `*field` would, unless the stream is only declared.
template <class C, class Traits, class T, auto Default,
          class = std::enable_if_t<std::is_scalar_v<T> || std::is_same_v<T, Str>>>
std::basic_ostream<C, Traits>& operator<<(std::basic_ostream<C, Traits>& stream,
                                          const Optional<T, Default>& field) {
  [[maybe_unused]] detail::PlainOutput<std::basic_ostream<C, Traits>> out{stream};
  if (!field.has_value()) return stream << std::string_view("(unset)");
  if constexpr (std::is_same_v<T, Str>) {
    out.put(*field);
  } else if constexpr (std::is_enum_v<T>) {
    std::string_view name;
    if constexpr (detail::is_described<T>) name = profwire::enum_name(*field);
    name.empty() ? out.put_number(static_cast<std::underlying_type_t<T>>(*field)) : out.put(name);
  } else if constexpr (detail::is_defined<std::basic_ostream<C, Traits>>) {
    stream << static_cast<std::conditional_t<std::is_same_v<T, bool>, bool, decltype(+*field)>>(
        *field);
  } else if constexpr (std::is_same_v<T, bool>) {
    out.put(*field ? "true" : "false");
  } else {
    out.put_number(*field);
  }
  return stream;
}

// Only for a scoped enum: the stream itself prints a plain one, as a number.
template <class C, class Traits, class Enum, bool = detail::DeclarationOf<Enum>::closed,
          class = std::enable_if_t<!std::is_convertible_v<Enum, int>>>
std::basic_ostream<C, Traits>& operator<<(std::basic_ostream<C, Traits>& stream, Enum value) {
  return profwire::operator<<(stream, Optional<Enum>(value));
}

}  // namespace profwire

#endif
