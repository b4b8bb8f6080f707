// All of a std::istream in, and bytes out to a std::ostream. These are templates over the stream,
// so that only their callers need <istream> and <ostream>.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <type_traits>
#include <utility>

#include <profwire/hosted/file.hpp>

namespace profwire::detail {

template <class Stream, class Base>
using IfStream =
    std::enable_if_t<std::is_convertible_v<std::remove_reference_t<Stream>*, Base*>, int>;

template <class Stream, class = void>
inline constexpr bool is_file_stream = false;
template <class Stream>
inline constexpr bool
    is_file_stream<Stream, std::void_t<decltype(std::declval<Stream&>().is_open())>> = true;

// A file stream that was never opened, or has been closed, has no error flag to show it.
template <class Stream>
bool is_usable(Stream& stream) {
  if constexpr (is_file_stream<Stream>) {
    if (!stream.is_open()) return false;
  }
  return !stream.fail();
}

// Reaching the end is no failure, so it leaves only eofbit, and does not throw from a stream that
// is set to throw on failbit.
template <class Stream, class Container>
Status read_stream(Stream& stream, Container& bytes) {
  if (!detail::is_usable(stream) || stream.eof()) return Status(StatusCode::io_error);
  const auto throws_on = stream.exceptions();
  stream.exceptions(Stream::goodbit);
  const auto read = [&](void* room, std::size_t size) {
    stream.read(static_cast<char*>(room), static_cast<decltype(stream.gcount())>(size));
    return static_cast<std::size_t>(stream.gcount());
  };
  Status status = detail::read_until_short(read, 0, bytes);
  if (stream.eof() && !stream.bad()) {
    stream.clear(Stream::eofbit);
  } else if (status.ok()) {
    status = Status(StatusCode::io_error);
  }
  stream.exceptions(throws_on);
  return status;
}

// Flushes, so that a full disk shows.
template <class Stream>
Status write_stream(Stream& stream, Bytes bytes) {
  if (!detail::is_usable(stream)) return Status(StatusCode::io_error);
  const auto size = static_cast<decltype(stream.width())>(bytes.size());
  if (size != 0) stream.write(reinterpret_cast<const char*>(bytes.data()), size);
  return stream.flush().fail() ? Status(StatusCode::io_error) : Status();
}

}  // namespace profwire::detail
