// A console that stays open: --follow, --dump N and hang-ups.
#include <algorithm>
#include <sstream>
#include <string>

#include "firmware/scripted_recorder.hpp"
#include "tool/commands/run_tool.hpp"

namespace profwire::test {
namespace {

using doctest::Contains;

std::string live_dump(std::uint32_t ticks) {
  ScriptedRecorder recorder;
  recorder.run_of("ADD", ticks);
  return recorder.frames();
}

Outcome run_on_pipe(const std::string& line, const std::string& input, std::size_t piece_size = 7) {
  MemoryHost host;
  host.files["-"] = input;
  host.piece_size = piece_size;
  return run_on(host, line);
}

// Runs --follow, and returns the `dump` and `total_us` of each report, as in "1=100 2=200 ".
std::string followed(const std::string& input, std::size_t piece_size = 7) {
  std::istringstream lines(run_on_pipe("top - --follow --format json", input, piece_size).out);
  std::string found;
  for (std::string line; std::getline(lines, line);) {
    const auto value_of = [&line](const std::string& key) {
      return std::to_string(std::stoi(line.substr(line.find(key) + key.size() + 2)));
    };
    found += value_of("dump") + '=' + value_of("total_us") + ' ';
  }
  return found;
}

TEST_CASE(
    "--follow gives a line of JSON for each dump, however the input is cut or ends its lines") {
  const std::string log =
      "boot\r\n" + live_dump(100) + "\x1b[31mhot\x1b[0m\r\n" + live_dump(200) + live_dump(200);
  for (const std::size_t piece_size : {1U, 7U, 100000U}) {
    CHECK(followed(log, piece_size) == "1=100 2=200 3=200 ");
  }
  for (const char unwanted : {'\r', '\n'}) {
    std::string changed = log;
    changed.erase(std::remove(changed.begin(), changed.end(), unwanted), changed.end());
    CHECK(followed(changed) == "1=100 2=200 3=200 ");
  }
  for (std::size_t noise = 3900; noise < 4200; noise += 13) {
    CHECK(followed(std::string(noise, '.') + live_dump(100)) == "1=100 ");
  }
}

TEST_CASE("--follow tells two devices apart, and is not misled by an echo") {
  std::istringstream first(live_dump(100));
  std::istringstream second(live_dump(200));
  std::string log;
  for (std::string a, b; std::getline(first, a) && std::getline(second, b);) {
    log.append(a).append("\n").append(b).append("\n").append(b).append("\n");
  }
  CHECK(followed(log) == "1=100 2=200 ");
}

TEST_CASE("--follow names each dump in a table, and gives CSV one header") {
  const std::string log = live_dump(100) + live_dump(200);
  CHECK(searchable(run_on_pipe("top - --follow", log).out) ==
        Contains("\n\nDump 2\n200 µs per run"));
  const std::string csv = run_on_pipe("top - --follow --format csv", log).out;
  CHECK(std::count(csv.begin(), csv.end(), '\n') == 3);
  CHECK(searchable(csv) == Contains(",dump\nADD:0,ADD,100,"));
  CHECK(csv.substr(csv.size() - 3) == ",2\n");
}

TEST_CASE("--follow goes on after a damaged dump, which no gate then passes") {
  std::string damaged = live_dump(900);
  damaged[damaged.size() / 2] ^= 1;
  const std::string whole = live_dump(100);
  const std::string cut = whole.substr(0, whole.find('\n') + 1);
  CHECK(followed(whole + damaged + cut + live_dump(200)) == "1=100 4=200 ");
  for (const std::string& log : {damaged + whole, whole + cut}) {
    const Outcome plain = run_on_pipe("top - --follow", log);
    CHECK(plain.status == 0);
    CHECK(searchable(plain.err) == Contains("lacks its line"));
    CHECK(run_on_pipe("top - --follow --budget 1s", log).status == 1);
  }
  const std::string failure = "Node ADD (number 0) failed to invoke with status 1\n";
  CHECK(run_on_pipe("top - --follow --budget 1s", failure + whole).status == 1);
  CHECK(run_on_pipe("top - --follow --budget 1s", whole + failure).status == 1);
  // To start listening within a dump is no fault.
  const std::string tail = live_dump(5).substr(cut.size());
  CHECK(run_on_pipe("top - --follow --budget 1s", tail + whole).status == 0);
  CHECK(run_on_pipe("top - --follow --budget 1s", "1f\r\n" + tail + whole).status == 0);
  CHECK(run_on_pipe("top - --follow --budget 1s", "Booting\r\n" + tail + whole).status == 1);
}

TEST_CASE("a board that crashes as a dump starts, or restarts with the same dump, passes no gate") {
  const std::string whole = live_dump(100);
  const std::string start = whole.substr(0, whole.find('\n') + 1);
  const std::string crashed = whole + start.substr(0, 8) + "\nHardFault\n";
  const std::string restarted = start + "boot\n" + whole;
  for (const std::string& log : {crashed, restarted}) {
    CHECK(run_on_pipe("top - --follow --budget 1s", log).status == 1);
    CHECK(run_tool("top - --budget 1s", log).status == 1);
  }
}

TEST_CASE("--dump 1 of a device that is in the middle of a dump takes the next") {
  const Outcome outcome =
      run_on_pipe("top - --dump 1", live_dump(5).substr(20) + live_dump(100) + live_dump(200));
  CHECK(outcome.status == 0);
  CHECK(searchable(outcome.out) == Contains("100 µs per run"));
  CHECK(searchable(outcome.err) == Contains("starts within a dump"));
}

TEST_CASE("--follow judges every dump, and exits with 3 if one was over") {
  const Outcome outcome =
      run_on_pipe("top - --follow --deadline 150us", live_dump(200) + live_dump(100));
  CHECK(outcome.status == 3);
  CHECK(searchable(outcome.err) == Contains("dump 1: the slowest run took 200 µs"));
  CHECK(searchable(outcome.out) == Contains("Dump 2"));
}

TEST_CASE("--follow says when a console has only what it cannot follow") {
  const Outcome outcome = run_on_pipe("top - --follow", "\"Event\",\"Tag\",\"Ticks\"\n0,ADD,5\n");
  CHECK(outcome.status == 1);
  CHECK(searchable(outcome.err) == Contains("log line 1 is of a printed table"));
  for (const char* line :
       {"top a b --follow", "top a --follow --dump 1", "top a --follow --delimited"}) {
    CHECK(run_tool(line).status == 2);
  }
}

TEST_CASE("a pipe gives what a file gives") {
  const std::string log = live_dump(100) + live_dump(200) + live_dump(300);
  for (const char* line : {"top -", "top - --dump 2", "top - --dump all", "top - --dump 4"}) {
    CHECK(run_on_pipe(line, log).out == run_tool(line, log).out);
  }
  const std::string binary = sample("tensorflow/tiny.profile.pb");
  CHECK(run_on_pipe("convert - --to binary --dump 1", binary).out == binary);
}

}  // namespace
}  // namespace profwire::test
