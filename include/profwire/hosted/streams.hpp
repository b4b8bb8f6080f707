// Sources and sinks over C and C++ streams. Each refers to its stream, which must outlive it and be
// in binary mode.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <istream>
#include <ostream>

#include <profwire/hosted/detail/io_error.hpp>
#include <profwire/values/status.hpp>
#include <profwire/wire/bytes.hpp>

namespace profwire {

// A stream that did not open, a null `file` included, fails with io_error and is not an empty
// input.
inline auto source_from(std::FILE* file) {
  return [file](MutableBytes room) -> Result<std::size_t> {
    if (file == nullptr) return Status::from_errno(EBADF);
    errno = 0;
    const std::size_t size = std::fread(room.data(), 1, room.size(), file);
    if (size == 0 && !room.empty() && !detail::has_ended(file)) return detail::last_io_error();
    return size;
  };
}

inline auto source_from(std::istream& stream) {
  return [&stream](MutableBytes room) -> Result<std::size_t> {
    stream.read(reinterpret_cast<char*>(room.data()), static_cast<std::streamsize>(room.size()));
    const auto size = static_cast<std::size_t>(stream.gcount());
    const bool failed = stream.bad() || (stream.fail() && !stream.eof());
    if (size == 0 && failed) return Status(StatusCode::io_error);
    return size;
  };
}

// A sink does not flush: a failure can still show when the stream is flushed or closed.
inline auto sink_to(std::FILE* file) {
  return [file](Bytes bytes) {
    return file != nullptr &&
           (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size());
  };
}

inline auto sink_to(std::ostream& stream) {
  return [&stream](Bytes bytes) {
    const auto size = static_cast<std::streamsize>(bytes.size());
    return !stream.write(reinterpret_cast<const char*>(bytes.data()), size).fail();
  };
}

}  // namespace profwire
