// For the tests of a harness: starting it afresh, and hearing what it says.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <string>

#include <doctest/doctest.h>
#include <profwire/fuzzing/detail/history.hpp>

#include "support/files.hpp"
#include "support/temporary_folder.hpp"

namespace profwire::test {

template <class Message>
void forget_history() {
  detail::mutation::history_of<Message>() = {};
  detail::mutation::is_input_rejected = false;
}

// Runs `work` in a child process. Returns what it wrote to standard error, followed by "abort" or
// "failure" if it did not succeed.
template <class Work>
std::string report_of(Work work) {
  const TemporaryFolder folder;
  const std::string path = folder.path("stderr");
  const pid_t child = fork();
  if (child == 0) {
    static_cast<void>(std::signal(SIGABRT, SIG_DFL));  // or doctest reports it
    if (std::freopen(path.c_str(), "w", stderr) == nullptr) _exit(1);
    static_cast<void>(std::setvbuf(stderr, nullptr, _IONBF, 0));
    work();
    _exit(0);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  return read_bytes(path) + (WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT ? "abort"
                             : status == 0                                      ? ""
                                                                                : "failure");
}

}  // namespace profwire::test
