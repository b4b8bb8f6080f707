// What only the real executable shows: files, pipes, devices and signals.
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include <profwire/wire/detail/compiler.hpp>

#include "firmware/scripted_recorder.hpp"
#include "support/files.hpp"
#include "support/programs.hpp"
#include "support/temporary_folder.hpp"
#include "support/wire_bytes.hpp"
#include "tool/commands/run_tool.hpp"

namespace profwire::test {
namespace {

using doctest::Contains;

// A shell in a folder of its own, in which `profwire` is the executable and in.pb is a sample.
class Shell {
 public:
  Shell() { folder.write("in.pb", original); }

  Outcome run(const std::string& script) const {
    return run_shell("cd " + shell_word(folder.path("")) +
                     " || exit; exe=" + shell_word(PROFWIRE_EXECUTABLE) +
                     R"(; profwire() { "$exe" "$@"; }; )" + script);
  }

  const std::string original = sample("tensorflow/tiny.profile.pb");
  const TemporaryFolder folder;
};

// A chroot with no /dev/pts has no pseudo-terminals.
bool has_terminals() { return ::close(::posix_openpt(O_RDWR | O_NOCTTY)) == 0; }

// The master side of a new pseudo-terminal.
class Terminal {
 public:
  Terminal() {
    REQUIRE(master_ >= 0);
    REQUIRE(::grantpt(master_) + ::unlockpt(master_) == 0);
  }
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { ::close(master_); }

  std::string path() const { return ::ptsname(master_); }

  // Pre: its writers have all ended, and wrote little.
  std::string shown() const {
    // A read would block for ever on a terminal that nothing has opened.
    ::close(::open(path().c_str(), O_WRONLY | O_NOCTTY));
    std::string text;
    char piece[4096];
    for (ssize_t size = 0; (size = ::read(master_, piece, sizeof piece)) > 0;) {
      text.append(piece, static_cast<std::size_t>(size));
    }
    return text;
  }

  // Sends text as a device at the other end of a serial line would.
  void type(const std::string& text) const {
    REQUIRE(::write(master_, text.data(), text.size()) == static_cast<ssize_t>(text.size()));
  }
  void hang_up() { ::close(std::exchange(master_, -1)); }

 private:
  int master_ = ::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
};

// The tool, reading a raw terminal as it would a serial port. A timeout ends one that hangs.
class OnAPort {
 public:
  explicit OnAPort(const std::string& flags) {
    termios settings{};
    REQUIRE(::tcgetattr(port_, &settings) == 0);
    ::cfmakeraw(&settings);
    REQUIRE(::tcsetattr(port_, TCSANOW, &settings) == 0);
    const std::string command = "echo $$; exec timeout --foreground 60 " +
                                shell_word(PROFWIRE_EXECUTABLE) + " top " + device.path() + ' ' +
                                flags;
    output_ = ::popen(command.c_str(), "r");
    REQUIRE(output_ != nullptr);
    process_ = std::stoi(next_line().c_str());
  }
  OnAPort(const OnAPort&) = delete;
  OnAPort& operator=(const OnAPort&) = delete;
  ~OnAPort() { ::close(port_); }

  doctest::String next_line() const {
    char line[4096] = {};
    return std::fgets(line, sizeof line, output_) != nullptr ? line : "";
  }

  // A hang-up throws away what has not been read.
  void wait_until_all_is_read() const {
    for (int quiet = 0, unread = 0, turn = 0; quiet != 20 && turn != 6000; ++turn) {
      ::usleep(10000);
      REQUIRE(::ioctl(port_, FIONREAD, &unread) == 0);
      quiet = unread == 0 ? quiet + 1 : 0;
    }
  }

  // The process is the `timeout` program, which passes the signal on to the tool.
  void send(int signal) const { REQUIRE(::kill(process_, signal) == 0); }

  int exit_status() const {
    while (next_line().size() != 0) continue;
    const int status = ::pclose(output_);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  Terminal device;

 private:
  int port_ = ::open(device.path().c_str(), O_RDONLY | O_NOCTTY | O_CLOEXEC);
  std::FILE* output_ = nullptr;
  pid_t process_ = 0;
};

TEST_CASE("--follow reports each dump while the port is open" * doctest::skip(!has_terminals())) {
  OnAPort tool("--follow --format json");
  tool.device.type(documented_dump);
  CHECK(tool.next_line() == Contains("\"total_us\": 200,"));
  tool.device.type(documented_dump_with_ticks);
  CHECK(tool.next_line() == Contains("\"total_us\": 1.40625,"));
  tool.device.hang_up();
  CHECK(tool.exit_status() == 0);
}

TEST_CASE("a signal ends --follow with its verdict" * doctest::skip(!has_terminals())) {
  const auto status_with = [](const std::string& budget) {
    const OnAPort tool("--follow --format json --budget " + budget + " 2>/dev/null");
    const std::string next = documented_dump_with_ticks;
    tool.device.type(documented_dump + next.substr(0, next.size() / 2));
    CHECK(tool.next_line() == Contains("\"total_us\": 200,"));
    tool.wait_until_all_is_read();
    tool.send(SIGTERM);
    return tool.exit_status();
  };
  CHECK(status_with("200us") == 0);
  CHECK(status_with("199us") == 3);
}

TEST_CASE("a board that stops within a dump does not pass --follow" *
          doctest::skip(!has_terminals())) {
  const std::string next = documented_dump_with_ticks;
  for (const bool is_silent : {false, true}) {
    const OnAPort tool("--follow --format json --budget 1s 2>/dev/null");
    tool.device.type(documented_dump + next.substr(0, next.find('\n') + 1) +
                     (is_silent ? "" : "HardFault\r\n"));
    CHECK(tool.next_line() == Contains("\"total_us\": 200,"));
    tool.wait_until_all_is_read();
    if (is_silent) ::usleep(2500000);
    tool.send(SIGTERM);
    CHECK(tool.exit_status() == 1);
  }
}

TEST_CASE("an op that failed before the dump that is under way is not forgotten" *
          doctest::skip(!has_terminals())) {
  const std::string next = documented_dump_with_ticks;
  const OnAPort tool("--follow --format json --budget 1s 2>/dev/null");
  tool.device.type(std::string(documented_dump) +
                   "Node ADD (number 0) failed to invoke with status 1\n" +
                   next.substr(0, next.find('\n') + 1));
  CHECK(tool.next_line() == Contains("\"total_us\": 200,"));
  tool.wait_until_all_is_read();
  tool.send(SIGTERM);
  CHECK(tool.exit_status() == 1);
}

TEST_CASE("a signal ends --follow while a FIFO has no writer, and a writer may come late") {
  const Shell shell;
  shell.folder.write("log", documented_dump);
  const Outcome ended =
      shell.run("mkfifo port; timeout --preserve-status -k 30 1 \"$exe\" top port --follow");
  CHECK((ended.status == 1 || ended.status == 128 + SIGTERM));  // the latter if it had not started
  CHECK(searchable(shell.run("(sleep 0.5; cat log >port) & profwire top port --follow").out) ==
        Contains("200 µs per run"));
}

TEST_CASE("a file is known under any of its names, and an export does not replace it") {
  const Shell shell;
  shell.folder.write("model", sample("models/loop.tflite"));
  shell.folder.write("log", sample("models/loop.recorder.log"));
  for (const char* line : {"profwire export in.pb --to svg -o ./in.pb",
                           "ln -s in.pb link; profwire export in.pb --to svg -o link",
                           "profwire export log --model model --to svg -o model"}) {
    CHECK(searchable(shell.run(line).err) == Contains("give -o another file"));
  }
  CHECK(read_bytes(shell.folder.path("in.pb")) == shell.original);
}

TEST_CASE("--dump 1 does not wait for the port to close" * doctest::skip(!has_terminals())) {
  const OnAPort tool("--dump 1");
  tool.device.type(documented_dump);
  CHECK(tool.next_line() == Contains("200 µs per run"));
  CHECK(tool.exit_status() == 0);
}

TEST_CASE("a hang-up is the end of the input" * doctest::skip(!has_terminals())) {
  OnAPort tool("");
  tool.device.type(documented_dump);
  tool.wait_until_all_is_read();
  tool.device.hang_up();
  CHECK(tool.next_line() == Contains("200 µs per run"));
  CHECK(tool.exit_status() == 0);
}

TEST_CASE("-o may be the input") {
  const Shell shell;
  const Outcome outcome = shell.run(
      "profwire convert in.pb --to json -o in.pb && head -c 1 in.pb && profwire convert in.pb --to "
      "binary -o in.pb");
  CHECK(outcome.out == "{");
  CHECK(read_bytes(shell.folder.path("in.pb")) == shell.original);
  CHECK(shell.folder.entry_count() == 1);
}

TEST_CASE("a failure leaves the old file, and no new one") {
  const Shell shell;
  CHECK(shell.run("head -c 999 in.pb | profwire convert - --to text -o in.pb").status == 1);
  CHECK(shell.run("profwire export in.pb --to model-explorer -o new.json").status == 1);
  const Outcome too_large = shell.run("ulimit -f 8; profwire convert in.pb --to text -o in.pb");
  CHECK(too_large.status == 1);
  CHECK(too_large.err == "profwire: error: in.pb: cannot write: File too large\n");
  CHECK(searchable(shell.run("profwire convert in.pb --to text -o no/out").err) ==
        Contains("no/out: cannot write: No such file"));
  CHECK(read_bytes(shell.folder.path("in.pb")) == shell.original);
  CHECK(shell.folder.entry_count() == 1);
}

TEST_CASE("a signal leaves the old file, and no new one") {
  const Shell shell;
  // This is gigabytes as indented JSON, so the signal comes long before the end.
  shell.folder.write("deep.pb", nested_fields({12}, 16000));
  const Outcome outcome = shell.run(
      "\"$exe\" convert deep.pb --to json -o in.pb & "
      "while [ $(ls -A | wc -l) -lt 3 ] && kill -0 $!; do :; done; kill -TERM $!; wait $!");
  CHECK(outcome.status == 128 + SIGTERM);
  CHECK(read_bytes(shell.folder.path("in.pb")) == shell.original);
  CHECK(shell.folder.entry_count() == 2);
}

TEST_CASE("-o works for standard output and for pipes" * NEEDS_DEV_FD) {
  const Shell shell;
  CHECK(shell.run("profwire convert - --to binary -o /dev/stdout <in.pb | cat").out ==
        shell.original);
  CHECK(shell.run("printf x; profwire convert in.pb --to binary -o /dev/stdout").out ==
        'x' + shell.original);
  // The shell holds the pipe open too, so that its reader ends even if the tool never opens it.
  const Outcome through_fifo = shell.run(
      "mkfifo pipe; cat pipe & exec 3>pipe; "
      "cat in.pb | profwire convert /dev/stdin --to binary -o pipe; exec 3>&-; wait");
  CHECK(through_fifo.out == shell.original);
}

TEST_CASE("a full disk is an error" * doctest::skip(::access("/dev/full", W_OK) != 0)) {
  const Shell shell;
  for (const std::string command : {"convert in.pb --to text -o /dev/full",
                                    "convert in.pb --to json >/dev/full",
                                    "top in.pb >/dev/full",
                                    "check in.pb >/dev/full",
                                    "--version >/dev/full"}) {
    const Outcome outcome = shell.run("profwire " + command);
    INFO(command);
    CHECK(outcome.status == 1);
    CHECK(searchable(outcome.err) == Contains("cannot write: No space left on device"));
  }
}

TEST_CASE("a closed pipe ends quietly" * NEEDS_DEV_FD) {
  const Shell shell;
  shell.folder.write("deep.pb", nested_fields({12}, 2000));
  for (const std::string flag : {"", "-o /dev/stdout"}) {
    const Outcome outcome =
        shell.run("{ profwire convert deep.pb --to text " + flag + "; echo $? >&2; } | head -n 1");
    CHECK(outcome.out == "children {\n");
    CHECK(outcome.err == "0\n");
  }
}

TEST_CASE("a folder is not an input") {
  const Outcome outcome = Shell().run("profwire top .");
  CHECK(outcome.status == 1);
  CHECK(outcome.err == "profwire: error: .: Is a directory\n");
}

TEST_CASE("a terminal is refused binary output" * doctest::skip(!has_terminals())) {
  for (const std::string redirection : {" >", " -o "}) {
    const Terminal terminal;
    CHECK(Shell()
              .run("printf 'net_name: \"n\"' | profwire convert - --to binary" + redirection +
                   terminal.path())
              .status == 2);
    CHECK(terminal.shown().empty());
  }
}

TEST_CASE("only a terminal gets colour, and not with NO_COLOR" * doctest::skip(!has_terminals())) {
  const auto shown_with = [](const std::string& variables) {
    const Terminal terminal;
    CHECK(Shell()
              .run("export " + variables + "; profwire top in.pb -n 2 >" + terminal.path())
              .status == 0);
    return terminal.shown();
  };
  CHECK(shown_with("TERM=xterm NO_COLOR=").find('\x1b') != std::string::npos);
  CHECK(shown_with("TERM=xterm NO_COLOR=1").find('\x1b') == std::string::npos);
  CHECK(shown_with("TERM=dumb NO_COLOR=").find('\x1b') == std::string::npos);
  const Outcome to_a_file = Shell().run("export TERM=xterm NO_COLOR=; profwire top in.pb");
  CHECK(to_a_file.status == 0);
  CHECK(to_a_file.out.find('\x1b') == std::string::npos);
}

TEST_CASE("a limit on memory gives an error and no crash" *
          doctest::skip(PROFWIRE_DETAIL_ASAN != 0)) {
  const Shell shell;
  shell.folder.write("deep.pb", nested_fields({12}, 500000));
  const Outcome outcome = shell.run("ulimit -v 400000; profwire top deep.pb --max-depth 999999");
  CHECK(outcome.status == 1);
  CHECK(searchable(outcome.err) == Contains("500000 levels needs a stack of"));
}

TEST_CASE("the whole corpus is recognised, and comes back through text and JSON" *
          NEEDS_SHARED_DIR) {
  const Shell shell;
  for (const CorpusFile& file : shared_files()) {
    INFO(file.name);
    const auto convert = [&](const std::string& flags) {
      Outcome outcome = shell.run("profwire convert " + shell_word(file.path) + ' ' + flags);
      CHECK(outcome.status == 0);
      return outcome;
    };
    // An old op log that has no zero is one of today's as well.
    const bool is_also_new =
        file.type == "tensorflow.tfprof.OpLog" &&
        convert("--to text --type OpLog").out.find("float_ops: 0") == std::string::npos;
    const std::string bytes = read_bytes(file.path);
    CHECK(shell.run("profwire check - <" + shell_word(file.path)).out ==
          "standard input: " + file.type + (is_also_new ? "Proto" : "") + ", binary, " +
              std::to_string(bytes.size()) + " bytes, depth " + std::to_string(file.depth) +
              ", 0 unknown fields\n");
    CHECK((convert("--to binary").out == bytes));

    const Outcome by_json = convert("--to json | profwire convert - --to binary");
    const Outcome by_text = convert("--to text | profwire convert - --to binary");
    if (by_json.err.empty() && by_text.err.empty()) {
      CHECK((by_json.out == bytes));
      CHECK((by_text.out == convert("--to binary --sort-maps").out));
    } else {
      CHECK(searchable(by_json.err) == Contains("NaN"));
      CHECK(by_text.out == by_json.out);
      CHECK(output_of("convert in --to text", by_text.out) == convert("--to text").out);
    }
  }
}

}  // namespace
}  // namespace profwire::test
