// operator<< for messages, Documents, Optionals and scoped enums, which is how test frameworks show
// the values in a failed check. It needs no library of ours to be linked.
#pragma once

#include <profwire/fields/detail/printer.hpp>

#if PROFWIRE_DETAIL_HAS_STREAMS

namespace profwire {

// A namespace of messages gets this with `using profwire::operator<<;`. It is a template, and the
// value needs a conversion, so that an operator that a program has defined for itself is always the
// better match. So is the stream's own, which prints a plain enum as a number.
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream,
                                             const detail::Printable& value) {
  detail::Printer<std::basic_ostream<char, Traits>>(stream).print(value);
  return stream;
}

}  // namespace profwire

#endif
