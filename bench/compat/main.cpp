// The stand-ins for protoc's classes, beside those classes on the heap.
#include <cstdio>
#include <string>
#include <vector>

#include "compat/jobs.hpp"
#include "support/input_file.hpp"

namespace profwire::bench {
namespace {

void print_row(const std::string& type, const std::string& path) {
  const std::string bytes = contents_of(path);
  const Jobs ours = jobs_with_stand_ins(type, bytes);
  const Jobs theirs = jobs_with_protoc(type, bytes);
  std::printf("| `%s` | %zu |", file_name_of(path).c_str(), bytes.size());
  for (const auto job : {&Jobs::parse_new, &Jobs::parse_reused, &Jobs::serialize}) {
    const std::vector<Timing> times = time_interleaved({ours.*job, theirs.*job}, 21);
    std::printf(" %.2f× |", times[1].seconds / times[0].seconds);
  }
  std::puts("");
}

}  // namespace
}  // namespace profwire::bench

int main(int argc, char** argv) {
  if (argc < 3 || argc % 2 == 0) {
    std::fputs("usage: compat_bench TYPE FILE [TYPE FILE]...\n", stderr);
    return 2;
  }
  std::puts(
      "| Times libprotobuf's speed | Bytes | Parse, new message | Parse, reused | Serialize |");
  std::puts("|---|--:|--:|--:|--:|");
  for (int i = 1; i < argc; i += 2) profwire::bench::print_row(argv[i], argv[i + 1]);
}
