// scan against a protozero pass, and the memory that scanning a 1 GB stream takes.
// usage: scan_bench FILE...   (TFLite profiles, and Caffe2 ones, which are named *.per_*.pb)
#include <sys/resource.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

#include <profwire/document.hpp>
#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

#include "support/timing.hpp"

#if __has_include(<protozero/pbf_reader.hpp>)
#define HAVE_PROTOZERO 1
#include "scan/protozero_pass.hpp"
#else
#define HAVE_PROTOZERO 0
#endif

namespace profwire::bench {
namespace {

namespace tfl = tflite_profiling;

using TfliteOps = FieldPath<&tfl::BenchmarkProfilingData::runtime_profile,
                            &tfl::ModelProfilingData::subgraph_profiles,
                            &tfl::SubGraphProfilingData::per_op_profiles>;
using Caffe2Ops = FieldPath<&prof_dag::ProfDAGProtos::stats>;

// The same sums as the protozero pass makes.
std::uint64_t sum_of(Optional<std::int64_t> value) { return static_cast<std::uint64_t>(*value); }
std::uint64_t sum_of(Optional<float> value) {
  std::uint32_t bits = 0;
  const float number = *value;
  std::memcpy(&bits, &number, sizeof bits);
  return bits;
}

std::uint64_t sum_of(const tfl::OpProfilingStat& stat) {
  return sum_of(stat.first) + sum_of(stat.last) + sum_of(stat.avg) + sum_of(stat.stddev) +
         sum_of(stat.variance) + sum_of(stat.min) + sum_of(stat.max) + sum_of(stat.sum) +
         sum_of(stat.count);
}

std::uint64_t sum_of(const tfl::OpProfileData& op) {
  return op.node_type->size() + sum_of(*op.inference_microseconds) + sum_of(*op.mem_kb) +
         sum_of(op.times_called) + op.name->size() + sum_of(op.run_order);
}

std::uint64_t sum_of(const prof_dag::ProfDAGProto& op) {
  std::uint64_t sum = op.name->size() + sum_of(op.mean) + sum_of(op.stddev);
  for (const Str info : op.extra_info) sum += info.size();
  return sum;
}

template <class Ops>
std::uint64_t scan_sum(const std::string& bytes) {
  FixedArena<4096> arena;
  std::uint64_t sum = 0;
  require(scan<Ops>(bytes, arena, [&](const auto& op) { sum += sum_of(op); }).ok(), "scan failed");
  return sum;
}

bool is_caffe2(const std::string& path) { return path.find(".per_") != std::string::npos; }

std::string bytes_of(const std::string& path) {
  std::string bytes;
  require(read_file(path, bytes).ok(), "a file cannot be read");
  return bytes;
}

void compare_with_protozero([[maybe_unused]] const std::vector<std::string>& paths) {
#if HAVE_PROTOZERO
  std::puts("| File | Bytes | scan, MB/s | protozero, MB/s | scan is | Spread |");
  std::puts("|---|--:|--:|--:|--:|--:|");
  for (const std::string& path : paths) {
    const std::string bytes = bytes_of(path);
    const auto ours = is_caffe2(path) ? scan_sum<Caffe2Ops> : scan_sum<TfliteOps>;
    const auto theirs = is_caffe2(path) ? protozero_pass::caffe2 : protozero_pass::tflite;
    const std::uint64_t expected = theirs(bytes);
    const auto times = time_interleaved({
        [&] { require(ours(bytes) == expected, "scan read other values than protozero"); },
        [&] { require(theirs(bytes) == expected, "protozero is not repeatable"); },
    });
    const double megabytes = static_cast<double>(bytes.size()) / 1e6;
    std::printf("| `%s` | %zu | %.0f | %.0f | %.2f× | %.0f%% |\n",
                path.substr(path.rfind('/') + 1).c_str(),
                bytes.size(),
                megabytes / times[0].seconds,
                megabytes / times[1].seconds,
                times[1].seconds / times[0].seconds,
                100 * std::max(times[0].spread, times[1].spread));
  }
#else
  std::puts("The comparison with protozero is skipped: it is not installed.");
#endif
}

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
          "the first file must be a TFLite profile with ops");
  tfl::SubGraphProfilingData subgraph;
  subgraph.per_op_profiles =
      std::move(profile->runtime_profile.get()->subgraph_profiles[0].per_op_profiles);
  std::uint64_t sum_of_one = 0;
  for (const auto& op : subgraph.per_op_profiles) sum_of_one += sum_of(op);
  std::string ops;
  require(encode_to(subgraph, ops).ok() && !ops.empty(), "the first subgraph has no ops");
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
  require(scan<TfliteOps>(source, buffer, arena, add).ok(), "the stream was not scanned");
  const double seconds = cpu_seconds() - start;
  const long growth_kib = peak_resident_kib() - resident_before;
  require(sum == sum_of_one * copies, "the stream gave other values than decode");
  const std::size_t working = buffer.size() + arena.capacity();
  require(working < (std::size_t{1} << 20U) && growth_kib < 1024, "the stream took 1 MiB or more");

  std::puts(
      "| Stream, bytes | Ops | MB/s | Buffer, bytes | Arena, bytes | Growth of peak RSS, KiB |");
  std::puts("|--:|--:|--:|--:|--:|--:|");
  std::printf("| %zu | %zu | %.0f | %zu | %zu | %ld |\n\n",
              source.size(),
              subgraph.per_op_profiles.size() * copies,
              static_cast<double>(source.size()) / 1e6 / seconds,
              buffer.size(),
              arena.capacity(),
              growth_kib);
}

}  // namespace
}  // namespace profwire::bench

int main(int argc, char** argv) {
  if (argc < 2) {
    std::fputs("usage: scan_bench TFLITE_PROFILE [TFLITE_OR_CAFFE2_PROFILE...]\n", stderr);
    return 2;
  }
  // First, while the process's peak memory is still low enough to show any growth.
  profwire::bench::scan_a_gigabyte(argv[1]);
  profwire::bench::compare_with_protozero({argv + 1, argv + argc});
  return 0;
}
