// Prints the input message in text format when the body of a fuzz harness crashes or exits.
#pragma once

#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <string_view>

#include <profwire/fields/detail/printer.hpp>
#include <profwire/fuzzing/detail/tree.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// Writes to standard error, which has no buffer of its own. It does not use the heap, which the
// crash may have corrupted.
class StderrWriter {
 public:
  ~StderrWriter() { flush(); }

  StderrWriter& operator<<(std::string_view text) {
    for (const char character : text) {
      if (size_ == sizeof buffer_) flush();
      buffer_[size_++] = character;
    }
    return *this;
  }

 private:
  void flush() { static_cast<void>(std::fwrite(buffer_, 1, take(size_), stderr)); }

  char buffer_[512];
  std::size_t size_ = 0;
};

inline void print_message(const TreeNode& root) {
  StderrWriter text;
  text << "\n# profwire: the input, a " << root.type->full_name << "\n";
  TextPrinter<PlainOutput<StderrWriter>> printer{{text, /*has_lines=*/true}};
  if (!print_fields(printer, {root.type, root.message, root.depth_left})) text << "...";
  text << "# profwire: end of the input\n\n";
}

// While a CrashReport exists, its message is printed if the program ends by a fatal signal, a
// sanitizer's report or exit(). Each of those is hooked separately, because the sanitizers have
// only one death callback and libFuzzer uses it.
class CrashReport {
 public:
  explicit CrashReport(const TreeNode& root) : root_(root) {
    [[maybe_unused]] static const bool is_installed = install();
    pending = this;
  }
  ~CrashReport() { pending = nullptr; }
  CrashReport(const CrashReport&) = delete;
  CrashReport& operator=(const CrashReport&) = delete;

  // Prints the message of the current CrashReport, if there is one and it has not been printed.
  static void print() {
    if (const CrashReport* const report = take(pending)) print_message(report->root_);
  }

 private:
  static bool install() {
    static_cast<void>(std::atexit(print));
#if PROFWIRE_DETAIL_ASAN
    __asan_set_error_report_callback([](const char* /*report*/) { print(); });
#endif
#ifdef SA_SIGINFO
    struct sigaction action = {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int number : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
      sigaction(number, &action, &previous_actions[number]);
#endif
    return true;
  }

#ifdef SA_SIGINFO
  static inline struct sigaction previous_actions[32];  // by the number of the signal

  // Restores the previous handler, prints the message, and lets that handler see the signal. A
  // hardware fault recurs when this returns, with its original address. A signal that was sent
  // (si_code <= 0), an abort or a trap does not, so it is raised again.
  static void on_signal(int number, siginfo_t* info, void* /*context*/) {
    sigaction(number, &previous_actions[number], nullptr);
    print();
    if (number == SIGABRT || number == SIGTRAP || info->si_code <= 0)
      static_cast<void>(std::raise(number));
  }
#endif

  static inline const CrashReport* pending = nullptr;
  TreeNode root_;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
