// Whole files in and out.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <utility>

#include <profwire/hosted/detail/file_name.hpp>
#include <profwire/hosted/detail/io_error.hpp>
#include <profwire/hosted/detail/output_file.hpp>
#include <profwire/hosted/detail/pages.hpp>
#include <profwire/hosted/detail/system.hpp>
#include <profwire/values/status.hpp>
#include <profwire/wire/bytes.hpp>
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

// As write_file, for bytes that are not needed afterwards. Each large piece is given back to the
// system once it is written, so that the file's cache can take its place in memory.
inline Status write_file_and_discard(FileName path, MutableBytes bytes) {
  constexpr std::size_t piece = std::size_t{4} << 20U;
  OutputFile file;
  Status status = file.open(path);
  std::size_t done = 0;
  for (; status.ok() && bytes.size() - done > piece; done += piece) {
    status = file.write({bytes.data() + done, piece});
    discard_pages({bytes.data() + done, piece});
  }
  if (status.ok()) status = file.write({bytes.data() + done, bytes.size() - done});
  return status.ok() ? file.commit() : status;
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

// Replaces the file atomically with Bytes, or with anything that makes them, even a temporary.
// Post: after a failure the old file is as it was.
template <class Container = Bytes>
Status write_file(detail::FileName path, const Container& bytes) {
  detail::OutputFile file;
  Status status = file.open(path);
  if (status.ok()) status = file.write(bytes);
  return status.ok() ? file.commit() : status;
}

}  // namespace profwire
