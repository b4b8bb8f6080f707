// A file's name on the heap, in the characters that the system takes.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstring>
#include <utility>

#include <profwire/hosted/detail/heap_buffer.hpp>

namespace profwire::detail {

#if defined(_WIN32)
using PathChar = wchar_t;
#else
using PathChar = char;
#endif

// What changes the name returns false, with ENOMEM in errno, if the heap is full.
class PathBuffer {
 public:
  // Pre: a name has been given.
  const PathChar* c_str() const { return reinterpret_cast<const PathChar*>(bytes_.data()); }
  PathChar* data() { return reinterpret_cast<PathChar*>(bytes_.data()); }

  // Room for `size` characters, which the caller fills in, and a NUL after them.
  bool resize(std::size_t size) {
    bytes_.resize((size + 1) * sizeof(PathChar));
    if (bytes_.size() != (size + 1) * sizeof(PathChar)) {
      errno = ENOMEM;
      return false;
    }
    data()[size] = 0;
    return true;
  }

  bool assign(const PathChar* name) { return join(name, length_of(name), ""); }

  // `name`, in the folder of `neighbour`, which may be this. On Windows `name` must be ASCII.
  bool assign_beside(const PathBuffer& neighbour, const char* name) {
    const PathChar* const path = neighbour.c_str();
    std::size_t folder_size = length_of(path);
    while (folder_size != 0 && !ends_folder(path, folder_size - 1)) --folder_size;
    return join(path, folder_size, name);
  }

 private:
  static std::size_t length_of(const PathChar* name) {
    std::size_t size = 0;
    while (name[size] != 0) ++size;
    return size;
  }

  static bool ends_folder(const PathChar* path, std::size_t index) {
#if defined(_WIN32)
    if (path[index] == '\\' || (path[index] == ':' && index == 1)) return true;
#endif
    return path[index] == '/';
  }

  bool join(const PathChar* head, std::size_t head_size, const char* tail) {
    PathBuffer joined;
    if (!joined.resize(head_size + std::strlen(tail))) return false;
    std::memcpy(joined.data(), head, head_size * sizeof(PathChar));
    for (PathChar* to = joined.data() + head_size; *tail != 0; ++tail) {
      *to++ = static_cast<PathChar>(*tail);
    }
    *this = std::move(joined);
    return true;
  }

  HeapBuffer bytes_;
};

}  // namespace profwire::detail
