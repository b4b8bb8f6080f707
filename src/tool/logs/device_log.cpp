#include "tool/logs/device_log.hpp"

#include <algorithm>
#include <utility>

#include <profwire/codec/decode.hpp>
#include <profwire/firmware/detail/statistics.hpp>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/logs/frame_dumps.hpp"
#include "tool/logs/micro_profile.hpp"

namespace profwire::tool {
namespace logs {
namespace {

using tflite_profiling::OpProfileData;
using tflite_profiling::OpProfilingStat;

// At the wrong rate, a UART turns text into bytes of every value.
bool is_mostly_noise(std::string_view text) {
  const auto noise = std::count_if(text.begin(), text.end(), [](char c) {
    return !detail::is_printable(c) && c != '\r' && c != '\n';
  });
  return static_cast<std::size_t>(noise) > text.size() / 2;
}

Capture find_capture(std::string_view text, std::optional<std::uint64_t> dump) {
  const FrameLines frames = find_frames(text);
  if (frames.has_intact()) return read_dump(frames, dump);
  MicroTables tables = find_tables(text);
  if (!tables.empty()) return read_tables(std::move(tables), dump);
  if (!frames.damaged.empty()) return read_dump(frames, dump);
  Capture capture;
  if (is_mostly_noise(text)) {
    capture.error = "the log holds no profile, and is mostly not ASCII: is the baud rate right?";
  } else {
    capture.error =
        "the log holds no profile: no console frames, and no table of TFLite Micro's profiler, "
        "which prints nothing if it is not passed to the interpreter or if "
        "TF_LITE_STRIP_ERROR_STRINGS is defined";
  }
  return capture;
}

std::vector<OpProfileData*> rows_of(tflite_profiling::BenchmarkProfilingData& profile) {
  std::vector<OpProfileData*> rows;
  for (auto* model : {profile.init_profile.get(), profile.runtime_profile.get()}) {
    if (model == nullptr) continue;
    for (auto& graph : model->subgraph_profiles) {
      for (OpProfileData& row : graph.per_op_profiles) rows.push_back(&row);
    }
    for (auto& delegate : model->delegate_profiles) {
      for (OpProfileData& row : delegate.per_op_profiles) rows.push_back(&row);
    }
  }
  return rows;
}

// Why these rows are no profile, if they are none.
std::string likely_fault(const std::vector<OpProfileData*>& rows, const Capture& capture) {
  if (rows.empty() || capture.runs == 0) {
    if (capture.dropped_events != 0) return "the profile has no events that ended";
    return "the profile has no events: were any recorded before it was printed? With TFLite Micro, "
           "pass the profiler to the interpreter, and build without TF_LITE_STRIP_ERROR_STRINGS";
  }
  const auto took_time = [](const OpProfileData* row) {
    return *row->inference_microseconds->sum != 0 || *row->inference_microseconds->avg != 0;
  };
  if (std::any_of(rows.begin(), rows.end(), took_time)) return "";
  return std::string("all ticks are zero: the counter is not running") +
         (capture.tick_hz != 0
              ? " (a DWT must be enabled, and an emulator may have none), or the rate is too high"
              : ", or this port of TFLite Micro has no timer (see GetCurrentTimeTicks)");
}

// The rows of a per-tag table are no nodes of the model, so their names get no index.
void name_by_tag(const std::vector<OpProfileData*>& rows, std::uint64_t runs) {
  std::int64_t order = 0;
  for (OpProfileData* row : rows) {
    row->name = row->node_type;
    row->times_called = *row->inference_microseconds->count / static_cast<std::int64_t>(runs);
    row->run_order = order++;
  }
}

// Rounds as a device that knew the rate would have.
void ticks_to_microseconds(OpProfilingStat& stat, std::uint32_t hz) {
  for (auto* value : {&stat.first, &stat.last, &stat.avg, &stat.min, &stat.max, &stat.sum}) {
    if (**value > 0) *value = detail::to_microseconds(static_cast<std::uint64_t>(**value), hz);
  }
  if (stat.avg && stat.sum && *stat.count > 0) {
    stat.avg = std::max(*stat.sum / *stat.count, *stat.min);
  }
  const double scale = double{detail::microseconds_per_second} / hz;
  if (stat.stddev) stat.stddev = static_cast<float>(static_cast<double>(*stat.stddev) * scale);
  if (stat.variance) {
    stat.variance = static_cast<float>(static_cast<double>(*stat.variance) * scale * scale);
  }
}

// Returns the error, if there is one.
std::string fill(DeviceLog& log, const Capture& capture, GrowingArena& arena,
                 std::optional<std::uint32_t> tick_hz) {
  DecodeOptions options;
  options.copy_strings = true;
  const Status status = profwire::decode(capture.payload, log.profile, arena, options);
  if (!status.ok()) {
    return std::string("the dump arrived whole but holds no profile: ") + status.message() +
           " at byte " + std::to_string(status.offset());
  }
  const std::vector<OpProfileData*> rows = rows_of(log.profile);
  if (std::string fault = likely_fault(rows, capture); !fault.empty()) return fault;
  if (!capture.has_positions) name_by_tag(rows, capture.runs);

  log.runs = capture.runs;
  log.lost_later_dump = capture.lost_later_dump;
  log.dropped_events = capture.dropped_events;
  log.tick_hz = capture.tick_hz != 0 ? capture.tick_hz : tick_hz.value_or(0);
  if (capture.tick_hz != 0 && tick_hz && *tick_hz != capture.tick_hz) {
    log.warnings.push_back("--tick-hz does not apply: the device gave its rate, " +
                           std::to_string(capture.tick_hz) + " Hz");
  } else if (capture.tick_hz == 0 && tick_hz) {
    for (OpProfileData* row : rows) {
      if (auto* stat = row->inference_microseconds.get()) ticks_to_microseconds(*stat, *tick_hz);
    }
  }
  return "";
}

}  // namespace
}  // namespace logs

bool looks_like_device_log(std::string_view text) {
  // A search of the raw text would miss a word that a colour code or line noise has split.
  const logs::FrameLines frames = logs::find_frames(text);
  return frames.has_intact() || !frames.damaged.empty() || !logs::find_tables(text).empty();
}

DeviceLog read_device_log(std::string_view text, GrowingArena& arena,
                          const DeviceLogOptions& options) {
  logs::Capture capture = logs::find_capture(text, options.dump);
  DeviceLog log;
  log.warnings = std::move(capture.warnings);
  log.notes = std::move(capture.notes);
  log.error =
      capture.error.empty() ? logs::fill(log, capture, arena, options.tick_hz) : capture.error;
  if (!log.ok()) log.profile = {};
  return log;
}

}  // namespace profwire::tool
