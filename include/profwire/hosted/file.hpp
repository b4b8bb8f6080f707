// Whole files in and out. A path is a C string, a std::string or a std::filesystem::path, and on
// Windows also a wide string. A narrow one means what it does to fopen, which on Windows is by
// default a name in the ANSI code page: for one in UTF-8, pass std::filesystem::u8path(name). The
// system's failures are io_error, with their errno. Only a standard container or path that
// cannot get its memory throws here.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <type_traits>
#include <utility>

#include <profwire/hosted/detail/output_file.hpp>
#include <profwire/hosted/detail/pages.hpp>
#include <profwire/hosted/detail/system.hpp>
#include <profwire/wire/format.hpp>

namespace profwire {
namespace detail {

// Fills `bytes` by `read(room, size)` until that gives less than it was asked for. `hint` is the
// size to expect, or 0.
template <class Read, class Container>
Status read_until_short(const Read& read, std::uint64_t hint, Container& bytes) {
  constexpr std::size_t too_many = std::size_t{max_message_size} + 1;
  const Status too_large(StatusCode::too_large, max_message_size);
  if (hint >= too_many) return too_large;
  // One byte to spare lets a read come up short, which is how the end shows.
  for (std::size_t size = 0, room = hint != 0 ? static_cast<std::size_t>(hint) + 1 : 4096;;
       room = room < too_many / 2 ? room * 2 : too_many) {
    bytes.resize(room);
    if (bytes.size() != room) return Status(StatusCode::out_of_memory);
    size += read(bytes.data() + size, room - size);
    if (size == too_many) return too_large;
    if (size < room) {
      bytes.resize(size);
      return {};
    }
  }
}

template <class Container>
Status read_to_end(std::FILE* file, Container& bytes) {
  const auto read = [file](void* room, std::size_t size) {
    return std::fread(room, 1, size, file);
  };
  const std::uint64_t hint = os::size_hint(file);
  errno = 0;
  const Status status = detail::read_until_short(read, hint, bytes);
  return !status.ok() || has_ended(file) ? status : last_io_error();
}

// With `discards`, the bytes are not needed afterwards. Each large piece is then given back to the
// system once it is written, so that the file's cache can take its place in memory.
inline Status write_whole_file(FileName path, Bytes bytes, bool discards) {
  constexpr std::size_t piece = std::size_t{4} << 20U;
  OutputFile file;
  Status status = file.open(path);
  while (discards && status.ok() && bytes.size() > piece) {
    status = file.write({bytes.data(), piece});
    discard_pages({bytes.data(), piece});
    bytes = {bytes.data() + piece, bytes.size() - piece};
  }
  if (status.ok()) status = file.write(bytes);
  return status.ok() ? file.commit() : status;
}

// The rest are templates over the stream, so that only their callers need <istream> and <ostream>.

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

}  // namespace detail

// Reads a file of up to 2 GiB - 1 into a std::string or a std::vector of bytes.
// Post: after a failure `bytes` is as it was.
template <class Container>
Status read_file(detail::FileName path, Container& bytes) {
  struct Input {
    std::FILE* file;
    ~Input() {
      if (file != nullptr) static_cast<void>(std::fclose(file));
    }
  };
  const Input input{detail::os::open_to_read(path)};
  if (input.file == nullptr) return detail::last_io_error();
  Container read;
  const Status status = detail::read_to_end(input.file, read);
  if (status.ok()) bytes = std::move(read);
  return status;
}

// Replaces the file atomically with Bytes, or with anything that makes them, even a temporary. The
// file keeps its permissions; if you are not in its group, your own gets only what everyone had. A
// symbolic link is followed, on Windows only if its file exists. A device or a pipe is written
// directly. A folder gives EISDIR, and a read-only file EACCES, as does on Windows one that is open
// elsewhere or whose permissions cannot be kept.
// Post: after a failure the old file is as it was.
template <class Container = Bytes>
Status write_file(detail::FileName path, const Container& bytes) {
  return detail::write_whole_file(path, bytes, false);
}

}  // namespace profwire
