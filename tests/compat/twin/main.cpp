// One program that holds both protoc's classes and the stand-ins. run.cpp is compiled for each,
// with its namespace renamed, and compare.sh checks that the two print the same.
//   twins protoc|stand-ins ARGUMENT...
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>

#include "heap.hpp"

namespace with_protoc {
int run(int argc, char** argv);
}
namespace with_stand_ins {
int run(int argc, char** argv);
}

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const bool is_protoc = std::strcmp(argv[1], "protoc") == 0;
  return (is_protoc ? with_protoc::run : with_stand_ins::run)(argc - 1, argv + 1);
}

std::int64_t heap::in_use = 0;
std::int64_t heap::peak = 0;

// Stands before each block.
struct alignas(std::max_align_t) BlockHeader {
  std::int64_t size;
};

// Inlined, these make GCC warn of a free() of what came from new.
[[gnu::noinline]] void* operator new(std::size_t size) {
  auto* const header = static_cast<BlockHeader*>(std::malloc(sizeof(BlockHeader) + size));
  if (header == nullptr) std::abort();
  header->size = static_cast<std::int64_t>(size);
  heap::in_use += header->size;
  if (heap::in_use > heap::peak) heap::peak = heap::in_use;
  return header + 1;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (block == nullptr) return;
  auto* const header = static_cast<BlockHeader*>(block) - 1;
  heap::in_use -= header->size;
  std::free(header);
}

// A sanitizer has its own forms of these, which would not call the two above.
void* operator new[](std::size_t size) { return operator new(size); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(size);
}
void operator delete[](void* block) noexcept { operator delete(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
void operator delete[](void* block, std::size_t /*size*/) noexcept { operator delete(block); }
