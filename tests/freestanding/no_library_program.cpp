// Every job of the codec on a real file, with no C++ library and no C library but its memory
// functions. Returns the number of the first check that fails.
#include <profwire/profwire.hpp>
#include <profwire/schemas/tfprof_log.hpp>

#ifdef __riscv
#include "board.h"
#endif

asm(".section .rodata\n"
    "sample_begin: .incbin \"tests/data/tensorflow/tiny.oplog.pb\"\n sample_end:\n"
    ".previous");
extern "C" const std::uint8_t sample_begin[], sample_end[];

namespace {

namespace pw = profwire;
using Log = pw::tfprof::OpLogProto;

std::uint8_t arena_bytes[1 << 20];
std::uint8_t output[1 << 17];

bool is_same(pw::Bytes a, pw::Bytes b) {
  return pw::borrow(a.data(), a.size()) == pw::borrow(b.data(), b.size());
}

int first_failure() {
  const pw::Bytes sample(sample_begin, static_cast<std::size_t>(sample_end - sample_begin));
  pw::Arena arena(arena_bytes, sizeof arena_bytes);
  Log log;
  Log copy;
  if (!pw::decode(sample, log, arena).ok() || log.log_entries.empty()) return 1;
  if (!pw::clone(log, copy, arena).ok() || copy != log) return 2;
  if (!is_same({output, *pw::encode(copy, output)}, sample)) return 3;

  std::size_t size = 0;
  const auto append = [&size](pw::Bytes bytes) {
    for (const std::uint8_t byte : bytes) output[size++] = byte;
    return true;
  };
  if (!pw::write_delimited(log, append, arena).ok()) return 4;
  pw::DelimitedReader reader(pw::Bytes(output, size));
  copy = {};
  if (!reader.next(copy, arena) || copy != log) return 5;

  std::size_t count = 0;
  const auto visit = [&](const pw::tfprof::OpLogEntry& entry) {
    return entry == log.log_entries[count++];
  };
  if (!pw::scan<pw::FieldPath<&Log::log_entries>>(sample, arena, visit).ok()) return 6;
  if (count != log.log_entries.size()) return 7;

  char name[] = "added";
  if (copy.id_to_string.set(arena, -1, name) == nullptr) return 8;
  name[0] = 'X';
  if (*copy.id_to_string.get(-1) != "added") return 9;
  copy.log_entries.erase(copy.log_entries.begin());
  return copy.log_entries[0] == log.log_entries[1] ? 0 : 10;
}

}  // namespace

int main() {
#ifdef __riscv
  board_stop(first_failure() == 0);
#else
  return first_failure();
#endif
}
