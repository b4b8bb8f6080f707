// Prints the message that a harness's body was given, when the body does not come back.
#pragma once

#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <profwire/fields/detail/printer.hpp>
#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/tree.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// Standard error, through a buffer and with no use of the heap, which may be what has broken.
class ErrorText {
 public:
  explicit ErrorText(std::size_t limit) : left_(limit) {}

  void operator<<(std::string_view text) {
    for (const char letter : text) {
      if (is_cut()) return;
      if (size_ == sizeof buffer_) flush();
      buffer_[size_++] = letter;
      --left_;
    }
  }

  void flush() { static_cast<void>(std::fwrite(buffer_, 1, take(size_), stderr)); }
  bool is_cut() const { return left_ == 0; }

 private:
  char buffer_[512];
  std::size_t size_ = 0;
  std::size_t left_;
};

inline void print_message(const Node& root, std::size_t limit) {
  ErrorText text(limit);
  text << "\n# profwire: the input, a ";
  text << root.type->full_name;
  text << "\n";
  Printer<ErrorText>(text).print_lines(*root.type, root.message, root.depth_left);
  text.flush();
  static_cast<void>(
      std::fputs(text.is_cut()
                     ? "\n# profwire: cut here; run it with PROFWIRE_FUZZ_PRINT=1 to see all\n\n"
                     : "# profwire: end of the input\n\n",
                 stderr));
}

// While one of these lives, its message is printed if the program ends: by a fatal signal, a report
// of ASan's, or exit(). libFuzzer has taken the sanitizers' one death callback for itself.
class CrashReport {
 public:
  explicit CrashReport(const Node& root) : root_(root) {
    [[maybe_unused]] static const bool is_installed = install();
    pending = this;
  }
  ~CrashReport() { pending = nullptr; }
  CrashReport(const CrashReport&) = delete;
  CrashReport& operator=(const CrashReport&) = delete;

  // At most once for a message.
  static void print() {
    constexpr std::size_t most_that_is_read =
        16384;  // more would push the stack trace out of sight
    if (const CrashReport* const report = take(pending)) {
      print_message(report->root_, most_that_is_read);
    }
  }

 private:
  static bool install() {
    static_cast<void>(std::atexit(print));
#if PROFWIRE_DETAIL_ASAN
    __asan_set_error_report_callback([](const char* /*report*/) { print(); });
#endif
#ifdef SA_SIGINFO
    struct sigaction ours = {};
    ours.sa_sigaction = on_signal;
    ours.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (std::size_t i = 0; i != signal_count; ++i) sigaction(signals[i], &ours, &theirs[i]);
#endif
    return true;
  }

#ifdef SA_SIGINFO
  static constexpr std::size_t signal_count = 6;
  static constexpr int signals[signal_count] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
  static inline struct sigaction theirs[signal_count];

  // Hands the signal on to whoever had it before. A fault comes again by itself on return, with the
  // place that it happened in; any other has to be raised anew.
  static void on_signal(int number, siginfo_t* info, void* /*context*/) {
    for (std::size_t i = 0; i != signal_count; ++i) {
      if (signals[i] == number) sigaction(number, &theirs[i], nullptr);
    }
    print();
    if (number == SIGABRT || number == SIGTRAP || info->si_code <= 0) {
      static_cast<void>(std::raise(number));
    }
  }
#endif

  static inline const CrashReport* pending = nullptr;
  Node root_;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
