// The speed of scan on a 1 GB stream, and the memory that it takes.
#include <sys/resource.h>

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <profwire/document.hpp>

#include "scan/ops.hpp"
#include "support/require.hpp"
#include "support/timing.hpp"

namespace profwire::bench {
namespace {

// A source for one profile whose only subgraph holds a real subgraph's ops, over and over.
class RepeatedOps {
 public:
  RepeatedOps(std::string ops, std::size_t copies) : ops_(std::move(ops)), copies_left_(copies) {
    const std::string subgraph = head(1, ops_.size() * copies);
    heads_ = head(3, subgraph.size() + ops_.size() * copies) + subgraph;
    size_ = heads_.size() + ops_.size() * copies;
    pending_ = heads_;
  }
  RepeatedOps(const RepeatedOps&) = delete;
  RepeatedOps& operator=(const RepeatedOps&) = delete;

  std::size_t size() const { return size_; }

  Result<std::size_t> operator()(MutableBytes room) {
    if (pending_.empty() && copies_left_ != 0) {
      --copies_left_;
      pending_ = ops_;
    }
    const std::size_t size = pending_.copy(reinterpret_cast<char*>(room.data()), room.size());
    pending_.remove_prefix(size);
    return size;
  }

 private:
  static std::string head(std::uint32_t number, std::size_t length) {
    char bytes[16];
    Writer writer(bytes);
    writer.varint(number, length);
    bytes[0] |= static_cast<char>(WireType::length_delimited);
    return {bytes, writer.written().size()};
  }

  std::string ops_;
  std::string heads_;
  std::string_view pending_;
  std::size_t copies_left_;
  std::size_t size_ = 0;
};

long peak_resident_kib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

void scan_a_gigabyte(const std::string& path) {
  Document<tfl::BenchmarkProfilingData> profile;
  require(profile.load(path).ok() && !profile->runtime_profile->subgraph_profiles.empty(),
          "the file is a TFLite profile with a subgraph");
  tfl::SubGraphProfilingData subgraph;
  subgraph.per_op_profiles =
      std::move(profile->runtime_profile.get()->subgraph_profiles[0].per_op_profiles);
  std::uint64_t sum_of_one = 0;
  for (const auto& op : subgraph.per_op_profiles) sum_of_one += sum_of(op);
  std::string ops;
  require(encode_to(subgraph, ops).ok() && !ops.empty(), "the first subgraph has ops");
  const std::size_t copies = 1'000'000'000 / ops.size() + 1;
  RepeatedOps source(ops, copies);

  const long resident_before = peak_resident_kib();
  const double start = cpu_seconds();
  std::vector<char> buffer(std::size_t{64} << 10U);
  GrowingArena arena;  // it would grow if scan held on to anything
  std::uint64_t sum = 0;
  const auto add = [&](const tfl::OpProfileData& op, const tfl::SubGraphProfilingData& /*parent*/) {
    sum += sum_of(op);
  };
  require(scan<TfliteOps>(source, buffer, arena, add).ok(), "scan succeeds");
  const double seconds = cpu_seconds() - start;
  const long growth_kib = peak_resident_kib() - resident_before;
  require(sum == sum_of_one * copies, "the stream gives what decode gives");
  const std::size_t working = buffer.size() + arena.capacity();
  require(working < (std::size_t{1} << 20U) && growth_kib < 1024, "the stream takes under 1 MiB");

  std::puts(
      "| Stream, bytes | Ops | MB/s | Buffer, bytes | Arena, bytes | Growth of peak RSS, KiB |");
  std::puts("|--:|--:|--:|--:|--:|--:|");
  std::printf("| %zu | %zu | %.0f | %zu | %zu | %ld |\n",
              source.size(),
              subgraph.per_op_profiles.size() * copies,
              megabytes_per_second(source.size(), seconds),
              buffer.size(),
              arena.capacity(),
              growth_kib);
}

}  // namespace
}  // namespace profwire::bench

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: long_stream_bench TFLITE_PROFILE\n", stderr);
    return 2;
  }
  profwire::bench::scan_a_gigabyte(argv[1]);
}
