// Fuzzes the reader of console logs with arbitrary text, with the frames that a recorder printed,
// and with generated tables of benchmark_model.
#include <cmath>
#include <cstdio>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include <profwire/document.hpp>
#include <profwire/firmware.hpp>
#include <profwire/fuzzing/detail/random.hpp>

#include "support/files.hpp"
#include "support/harness.hpp"
#include "tool/read/dump/facts.hpp"
#include "tool/read/frames/frame_reader.hpp"
#include "tool/read/live_input.hpp"
#include "tool/read/load.hpp"

namespace profwire::fuzz {
namespace {

// If the selector has this bit, the payload is a script for a recorder; see record().
constexpr unsigned script_selector = 1;
// If the selector has this value, the payload gives the ops of a table of benchmark_model.
constexpr unsigned table_selector = 2;
// If the selector has this value, the text is read with two models that have control flow.
constexpr unsigned models_selector = 4;

// Every figure and name of a profile, in a form that can be compared.
std::string text_of(const tool::Profile& profile, bool has_deviations = true) {
  std::ostringstream text;
  text << std::hexfloat << profile.runs << ' ' << profile.tick_hz << ' ' << profile.dropped_events;
  for (const tool::Section& section : profile.sections) {
    text << '\n' << section.name << ' ' << static_cast<int>(section.role);
    for (const tool::Row& row : section.rows) {
      text << '\n' << row.name << ' ' << row.type << ' ' << row.figures[tool::Metric::time];
      const auto stddev = has_deviations ? row.stddev : std::nullopt;
      for (const auto figure : {row.calls, stddev, row.call_times.min, row.call_times.max}) {
        text << ' ' << figure.value_or(-1);
      }
    }
  }
  return text.str();
}

struct LoadedLog {
  explicit LoadedLog(std::string_view text, const tool::InputOptions& options = {},
                     bool has_models = false) {
    static const std::string files[] = {test::read_bytes(test::data_path("models/loop.tflite")),
                                        test::read_bytes(test::data_path("models/branch.tflite"))};
    for (const std::string& file : files) {
      if (!has_models) break;
      tool::Model& model = input.models->emplace_back();
      model.number = input.models->size() - 1;
      FUZZ_ASSERT(tool::read_model(Bytes(file), model).empty());
    }
    {
      // The text is copied to a buffer of its exact size, which is freed before the profile is
      // used. So ASan catches a read past its end, and a profile that still points into it.
      const std::vector<char> exact(text.begin(), text.end());
      tool::LoadContext context{options, input, {exact.data(), exact.size()}, {}};
      result = tool::load_log(context);
    }
    if (result.ok()) figures = text_of(profile());
  }

  const tool::Profile& profile() const { return input.first_shown(); }
  auto outcome() const { return std::tuple(figures, result.ok(), result.doubts.empty()); }

  tool::Input input;
  tool::LoadResult result;
  std::string figures;
};

// A fuzzer cannot guess a checksum, so without this it would never reach the parser of a frame.
void correct_checksums(std::string& text) {
  for (std::size_t at = 0; (at = text.find(detail::frame_marker, at)) != std::string::npos; ++at) {
    const std::size_t star = text.find('*', at);
    if (star == std::string::npos) return;
    char digits[9];
    std::snprintf(digits, sizeof digits, "%08x", unsigned{detail::frame_crc(&text[at], star - at)});
    text.replace(star + 1, 8, digits);
  }
}

// Any text is read without a crash, and gives the same result with CR LF as with LF.
void check_any_text(const Case& input) {
  tool::InputOptions options;
  const std::uint32_t rates[] = {1, 32768, 480000000, UINT32_MAX};
  if (input.knob(0)) options.tick_hz = rates[input.knobs >> 6U];
  if (input.knob(1) && input.knob(2)) options.dump = 1 + (input.knobs >> 4U & 3U);
  if (input.knob(1) && !input.knob(2)) options.runs = 1 + (input.knobs >> 4U & 3U);
  std::string text(input.text());
  if (!input.knob(3)) correct_checksums(text);

  if (input.knob(2) && !input.knob(1)) options.around = {"net"};
  const bool has_models = input.selector == models_selector;
  const LoadedLog reading(text, options, has_models);
  if (reading.result.ok()) FUZZ_ASSERT(reading.result.recognised);
  if (text.find('\r') != std::string::npos) return;
  std::string with_crlf;
  for (const char c : text) with_crlf.append(c == '\n' ? "\r" : "") += c;
  FUZZ_ASSERT(LoadedLog(with_crlf, options, has_models).outcome() == reading.outcome());
}

std::uint32_t device_ticks = 0;

struct Recording {
  std::string frames;
  std::string bytes;
  std::string bytes_in_ticks;
  std::uint32_t runs;
};

// Each byte of the script begins or ends a run or an event, or lets time pass.
Recording record(Bytes script, std::uint32_t tick_hz) {
  const char* const tags[] = {"CONV_2D", "WHILE", "", "a \"b\"*@pw1 \xFF"};
  device_ticks = 0;
  FixedRecorder<8> recorder([] { return device_ticks; }, tick_hz, CounterBits{32});
  std::vector<std::uint32_t> open;
  for (const std::uint8_t step : script) {
    if (step < 16) {
      recorder.begin_run();
      open.clear();
    } else if (step < 24) {
      recorder.end_run();
    } else if (step < 96) {
      open.push_back(recorder.begin(tags[step % 4]));
    } else if (step >= 192) {
      device_ticks += (std::uint32_t{1} << step % 32) - step / 32 % 2;
    } else if (!open.empty()) {
      recorder.end(open.back());
      open.pop_back();
    }
  }
  recorder.set_arena_bytes(script.size() % 3);
  Recording dump{"", "", "", recorder.runs()};
  FUZZ_ASSERT(print_profile(recorder, append_to(dump.frames)).ok());
  FUZZ_ASSERT(stream_profile(recorder, append_to(dump.bytes)).ok());
  recorder.set_tick_hz(0);
  FUZZ_ASSERT(stream_profile(recorder, append_to(dump.bytes_in_ticks)).ok());
  return dump;
}

// Returns the figures of each dump that --follow would report.
std::vector<std::string> read_live(std::string_view text) {
  std::vector<std::string> dumps;
  const auto keep = [&dumps](tool::Reading& dump) {
    tool::finish_reading({}, dump);
    if (dump.ok()) dumps.push_back(text_of(dump.profile));
  };
  const tool::Models no_models;
  tool::FrameReader reader(no_models, keep, [](const std::string& /*loss*/) {});
  tool::LiveLines lines([&](std::string_view line, std::size_t at) { reader.read(line, at); });
  for (const char c : text) lines.put(c);
  lines.finish();
  reader.finish();
  return dumps;
}

using Message = tflite_profiling::BenchmarkProfilingData;

// What a device printed is read exactly, and damage never gives other figures.
void check_recording(const Case& input) {
  const std::uint32_t rates[] = {0, 1, 1000000, UINT32_MAX};
  const Recording dump = record(input.payload, rates[input.knobs % 4]);
  const LoadedLog reading(dump.frames);
  if (!reading.result.ok()) {
    const auto says = [&](const char* cause) {
      return reading.result.error.find(cause) != std::string::npos;
    };
    FUZZ_ASSERT(says("the profile has no events") || says("all ticks are zero"));
    return;
  }
  const tool::Profile& profile = reading.profile();
  FUZZ_ASSERT(profile.in_ticks && profile.runs == dump.runs);
  Message in_ticks;
  GrowingArena arena;
  FUZZ_ASSERT(decode(Bytes(dump.bytes_in_ticks), in_ticks, arena).ok());
  const tool::Section* section = profile.sections.data();
  for (const auto& subgraph : in_ticks.runtime_profile->subgraph_profiles) {
    if (subgraph.per_op_profiles.empty() || profile.has_only_whole_runs) continue;
    FUZZ_ASSERT(section->rows.size() == subgraph.per_op_profiles.size());
    const auto ran_before = [](const auto& a, const auto& b) { return a.run_order < b.run_order; };
    FUZZ_ASSERT(std::is_sorted(section->rows.begin(), section->rows.end(), ran_before));
    const tool::Row* row = (section++)->rows.data();
    for (const auto& op : subgraph.per_op_profiles) {
      const auto sum = static_cast<double>(*op.inference_microseconds->sum);
      FUZZ_ASSERT(row->name == op.name->view());
      FUZZ_ASSERT((row++)->figures[tool::Metric::time] == sum / dump.runs);
    }
  }
  if (profile.whole_run && !profile.has_only_whole_runs && reading.result.doubts.empty()) {
    FUZZ_ASSERT(profile.whole_run->between_ops);
  }
  Message streamed;
  tool::Profile from_binary;
  FUZZ_ASSERT(decode(Bytes(dump.bytes), streamed, arena).ok());
  FUZZ_ASSERT(tool::read_dump(streamed, {}, from_binary).empty());
  FUZZ_ASSERT(text_of(from_binary, false) == text_of(profile, false));
  FUZZ_ASSERT(from_binary.doubts == profile.doubts);

  detail::mutation::Rng random(input.knobs + 256 * input.payload.size());
  std::string damaged = dump.frames;
  const std::size_t at = random.below(damaged.size());
  const std::size_t lost = random.mostly_low(200);
  const std::size_t from = random.below(damaged.size());
  damaged.replace(at, lost, dump.frames, from, random.mostly_low(200));
  const LoadedLog after(damaged);
  FUZZ_ASSERT(!after.result.ok() || after.figures == reading.figures);

  // A dump of one frame that comes twice is taken for an echo.
  const std::size_t copies = dump.frames.find('\n') + 1 == dump.frames.size() ? 1 : 2;
  FUZZ_ASSERT(read_live(dump.frames + dump.frames) == std::vector(copies, reading.figures));
  for (const std::string& figures : read_live(damaged)) {
    FUZZ_ASSERT(figures == reading.figures);
  }
}

// Each pair of bytes gives one op's time in a call, and its calls in all runs. The table is printed
// as benchmark_model would print it. Reading it must give the total to the printed precision, and
// raise no doubt.
void check_benchmark_table(const Case& input) {
  const int runs = 1 + static_cast<int>(input.knobs / 2);
  const bool is_csv = input.knob(0);
  struct Op {
    double sum;
    int calls;
  };
  std::vector<Op> ops;
  double total = 0;
  for (std::size_t i = 0; i + 1 < input.payload.size(); i += 2) {
    const int calls = ops.empty() ? runs : 1 + input.payload[i + 1] * runs / 64;
    ops.push_back({std::floor(calls * std::pow(1.06, input.payload[i])), calls});
    total += ops.back().sum;
  }
  if (ops.empty()) return;

  std::string text = is_csv ? "node type, avg_ms, %, times called, name\n"
                            : "\t[node type]\t[avg ms]\t[%]\t[times called]\t[Name]\n";
  char line[200];
  for (const Op& op : ops) {
    const double average = op.sum / op.calls / 1000;
    const double share = 100 * op.sum / total;
    const auto index = static_cast<int>(&op - ops.data());
    std::snprintf(line,
                  sizeof line,
                  is_csv ? "A, %g, %g%%, %d, [a]:%d\n" : "\tA\t%.3f\t%.3f%%\t%d\t[a]:%d\n",
                  average,
                  share,
                  op.calls / runs,
                  index);
    text += line;
  }
  std::snprintf(line,
                sizeof line,
                "Timings (microseconds): count=%d first=0 curr=0 min=0 max=%.0f avg=%g std=0\n",
                runs,
                total,
                total / runs);
  const LoadedLog reading(text + line);
  FUZZ_ASSERT(reading.result.ok() && reading.result.doubts.empty());
  const double sum = reading.profile().run().total(tool::Metric::time) * runs;
  FUZZ_ASSERT(std::fabs(sum - total) <= 1.2e-5 * total);
  // A row has the rounding of its own share, and a part of that of the others.
  const double rounding = 1.2e-5 * total * static_cast<double>(ops.size());
  for (std::size_t i = 0; i != ops.size(); ++i) {
    const double cost = reading.profile().run().rows[i].figures[tool::Metric::time];
    FUZZ_ASSERT(std::fabs(cost * runs - ops[i].sum) <= rounding);
  }
}

void check_logs(const Case& input) {
  if (input.selector == table_selector) return check_benchmark_table(input);
  if ((input.selector & script_selector) != 0) return check_recording(input);
  check_any_text(input);
}

std::vector<std::string> log_seeds() {
  const std::string script = "\x01\x20\xC9\x60\x21\x20\xC4\x60\xC7\x60\x01\x20\xCA\x60";
  const std::string frames = record(script, 1000).frames;
  const std::string totals =
      "\"Unique Tag\",\"Total ticks across all events with that tag.\"\nCONV_2D, 1200\nADD, 7\n"
      "\"total number of ticks\", 1207\n";
  const std::string logs[] = {
      frames,
      "boot\r\n" + record(script, 0).frames + "\x1B[0;32mI (318) app: " + frames,
      "CONV_2D took 1200 ticks (1 ms).\nADD took -7 ticks (0 ms).\nCONV_2D took 9 ticks (0 ms).\n",
      "\"Event\",\"Tag\",\"Ticks\"\n0,CONV_2D,1200\n1,ADD,7\n",
      totals,
  };
  std::vector<std::string> inputs;
  for (const std::string& log : logs) inputs.push_back(make_input(0, inputs.size() % 2, log));
  for (const char* name : {"release-1.1/frames.log",
                           "benchmark_model/delegate_internal.csv.csv",
                           "benchmark_model/fast.proto_console.txt",
                           "benchmark_model/fast.table.txt",
                           "benchmark_model/signature_sub.csv.csv",
                           "device-logs/call_once.log.log",
                           "device-logs/generic_benchmark.tag.log",
                           "device-logs/while.csv.log",
                           "inputs/decompression.log",
                           "inputs/microsecond-columns.log",
                           "inputs/readers/litert2-console.txt",
                           "inputs/readers/litert21-table.txt",
                           "inputs/set-up-block.log"}) {
    inputs.push_back(make_input(0, 0, test::read_bytes(test::data_path(name))));
  }
  const std::string loop = test::read_bytes(test::data_path("models/loop.Log.log"));
  const std::string branch = test::read_bytes(test::data_path("models/branch.LogCsv.log"));
  inputs.push_back(make_input(models_selector, 0, loop.substr(0, 2000)));
  inputs.push_back(make_input(models_selector, 0, branch));
  inputs.push_back(
      make_input(0, 4, "Event,Tag,Ticks\n0,mfcc,90\n1,net,130\n2,ADD,20\n3,MUL,100\n"));
  for (const std::size_t knobs : {38U, 39U}) {
    inputs.push_back(make_input(table_selector, knobs, script));
  }
  for (std::size_t rate = 0; rate < 4; ++rate) {
    inputs.push_back(make_input(script_selector, rate, script));
  }
  return inputs;
}

}  // namespace

const Harness logs_harness = {"logs", check_logs, log_seeds, not_a_message};

}  // namespace profwire::fuzz
