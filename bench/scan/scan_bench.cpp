// scan over a buffer, beside a protozero pass that makes the same sums.
#include <cstdint>
#include <cstdio>
#include <string>

#include "scan/ops.hpp"
#include "scan/protozero_pass.hpp"
#include "support/input_file.hpp"
#include "support/require.hpp"
#include "support/side_by_side.hpp"

namespace profwire::bench {
namespace {

template <class Ops>
std::uint64_t scan_sum(const std::string& bytes) {
  FixedArena<4096> arena;
  std::uint64_t sum = 0;
  require(scan<Ops>(bytes, arena, [&](const auto& op) { sum += sum_of(op); }).ok(),
          "scan succeeds");
  return sum;
}

void compare_with_protozero(const std::string& path) {
  const std::string bytes = contents_of(path);
  const std::string name = file_name_of(path);
  const bool is_caffe2 = name.find(".per_") != std::string::npos;
  const auto ours = is_caffe2 ? scan_sum<Caffe2Ops> : scan_sum<TfliteOps>;
  const auto theirs = is_caffe2 ? protozero_pass::caffe2 : protozero_pass::tflite;
  const std::uint64_t expected = theirs(bytes);
  require(expected != 0, "the file has ops");
  std::printf("| `%s` | %zu |", name.c_str(), bytes.size());
  print_side_by_side(
      bytes.size(),
      15,
      [&] { require(ours(bytes) == expected, "scan reads what protozero reads"); },
      [&] { require(theirs(bytes) == expected, "protozero reads the same values"); });
}

}  // namespace
}  // namespace profwire::bench

int main(int argc, char** argv) {
  if (argc < 2) {
    std::fputs("usage: scan_bench PROFILE...  (TFLite's, or Caffe2's if named *.per_*.pb)\n",
               stderr);
    return 2;
  }
  std::puts("| File | Bytes | scan, MB/s | protozero, MB/s | scan is | Spread |");
  std::puts("|---|--:|--:|--:|--:|--:|");
  for (int i = 1; i < argc; ++i) profwire::bench::compare_with_protozero(argv[i]);
}
