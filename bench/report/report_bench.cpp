// top and diff as a user runs them, from the start of the process to its exit, at two sizes.
// usage: report_bench PROFWIRE PROFILE_PROTO SCOPE_VIEW TFLITE_PROFILE
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "report/larger_inputs.hpp"
#include "support/input_file.hpp"
#include "support/require.hpp"
#include "support/timing.hpp"

namespace profwire::bench {
namespace {

// A child's peak memory starts at its parent's, so whatever needs much of it runs in a child too.
template <class Work>
rusage in_child(Work work) {
  static_cast<void>(std::fflush(stdout));
  const pid_t child = fork();
  require(child != -1, "a process can be started");
  if (child == 0) {
    work();
    _exit(0);
  }
  int status = 0;
  rusage usage{};
  require(wait4(child, &status, 0, &usage) == child && status == 0, "the child succeeds");
  return usage;
}

struct Cost {
  double bytes = 0;
  double milliseconds = 0;
  double cpu_milliseconds = 0;
  double peak_mib = 0;
};

double seconds_of(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

// `words` are the program, its command and the files.
Cost measure(std::vector<std::string> words, const std::string& output) {
  Cost cost;
  std::vector<char*> arguments;
  for (std::string& word : words) {
    if (arguments.size() > 1) cost.bytes += static_cast<double>(std::filesystem::file_size(word));
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);

  std::vector<double> elapsed;
  std::vector<double> cpu;
  for (int round = 0; round != 11; ++round) {
    const auto start = std::chrono::steady_clock::now();
    const rusage usage = in_child([&] {
      dup2(open(output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
      execv(arguments.front(), arguments.data());
      _exit(127);
    });
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    elapsed.push_back(time.count());
    cpu.push_back(seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    cost.peak_mib = std::max(cost.peak_mib, static_cast<double>(usage.ru_maxrss) / 1024);
  }
  require(contents_of(output).find("per run") != std::string::npos, "a report is printed");
  cost.milliseconds = 1e3 * timing_of(elapsed).seconds;
  cost.cpu_milliseconds = 1e3 * timing_of(cpu).seconds;
  return cost;
}

void print_rows(const char* command, const std::string& input, const Cost& one, const Cost& ten) {
  std::printf("| `%s` | %s | %.1f | %.1f | %.1f | %.1f |\n",
              command,
              input.c_str(),
              one.bytes / 1e6,
              one.milliseconds,
              one.cpu_milliseconds,
              one.peak_mib);
  std::printf("| | ten times that | %.1f | %.1f (%.1f×) | %.1f (%.1f×) | %.1f (%.1f×) |\n",
              ten.bytes / 1e6,
              ten.milliseconds,
              ten.milliseconds / one.milliseconds,
              ten.cpu_milliseconds,
              ten.cpu_milliseconds / one.cpu_milliseconds,
              ten.peak_mib,
              ten.peak_mib / one.peak_mib);
}

void run_all(const std::string& program, const std::string& dump, const std::string& view,
             const std::string& tflite, const std::string& folder) {
  const std::string output = folder + "/output";
  const std::string larger = folder + "/larger.pb";
  const std::string shorter = folder + "/shorter.pb";
  std::puts("| Command | Input | MB | Elapsed, ms | CPU, ms | Peak memory, MiB |");
  std::puts("|---|---|--:|--:|--:|--:|");

  const auto time_top = [&](const std::string& path, auto write_larger) {
    in_child([&] { write_larger(path, 10, larger); });
    const Cost one = measure({program, "top", path}, output);
    const Cost ten = measure({program, "top", larger}, output);
    print_rows("top", "`" + file_name_of(path) + "`", one, ten);
  };
  time_top(dump, write_larger_dump);
  time_top(view, write_larger_view);

  const auto time_diff = [&](std::size_t length) {
    in_child([&] {
      write_long_run(tflite, length, 100, shorter);
      write_long_run(tflite, length, length + 1, larger);
    });
    return measure({program, "diff", shorter, larger}, output);
  };
  const Cost one = time_diff(20000);
  print_rows("diff", "20,000 alike ops, 1 in 100 of them new", one, time_diff(200000));
}

}  // namespace
}  // namespace profwire::bench

int main(int argc, char** argv) {
  if (argc != 5) {
    std::fputs("usage: report_bench PROFWIRE PROFILE_PROTO SCOPE_VIEW TFLITE_PROFILE\n", stderr);
    return 2;
  }
  std::string folder = (std::filesystem::temp_directory_path() / "report_bench.XXXXXX").string();
  profwire::bench::require(mkdtemp(folder.data()) != nullptr, "a folder can be made");
  profwire::bench::run_all(argv[1], argv[2], argv[3], argv[4], folder);
  std::filesystem::remove_all(folder);
}
