#include "support/programs.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "support/files.hpp"
#include "support/temporary_folder.hpp"

namespace profwire::test {

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + '\'';
}

Outcome run_shell(const std::string& script, const std::string& input) {
  const TemporaryFolder folder;
  const std::string command = "{ " + script + "\n} <" + shell_word(folder.write("in", input)) +
                              " >" + shell_word(folder.path("out")) + " 2>" +
                              shell_word(folder.path("err"));
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1,
          read_bytes(folder.path("out")),
          read_bytes(folder.path("err"))};
}

std::string shell_output(const std::string& script, const std::string& input) {
  Outcome outcome = run_shell(script, input);
  if (outcome.status != 0) throw std::runtime_error(script + " failed: " + outcome.err);
  return std::move(outcome.out);
}

bool has_protoc() { return !std::string_view(PROFWIRE_PROTOC).empty(); }

std::string run_protoc(const std::string& option, const std::string& type,
                       const std::string& input) {
  // The schema of 2016 declares a name that today's does too, so protoc gets it alone or not at
  // all.
  const std::string legacy = "tfprof_log_legacy.proto";
  std::string files = " every_feature2.proto every_feature3.proto";
  for (const auto& entry : std::filesystem::directory_iterator(source_path("schemas"))) {
    const std::string name = entry.path().filename().string();
    if (entry.path().extension() == ".proto" && name != legacy) files += ' ' + name;
  }
  if (type == "tensorflow.tfprof.OpLog") files = ' ' + legacy;
  return shell_output(shell_word(PROFWIRE_PROTOC) + " -I" + shell_word(source_path("schemas")) +
                          " -I" + shell_word(source_path("tests/support")) + ' ' + option + files,
                      input);
}

std::string protoc_set_with(const std::string& type) {
  const TemporaryFolder folder;
  run_protoc("--include_imports -o" + shell_word(folder.path("set.desc")), type);
  return read_bytes(folder.path("set.desc"));
}

std::string protoc_set_of(const std::string& proto) {
  const TemporaryFolder folder;
  folder.write("own.proto", proto);
  shell_output("cd " + shell_word(folder.path("")) + " && " + shell_word(PROFWIRE_PROTOC) +
               " -I. -I" + shell_word(source_path("tests/support")) +
               " --include_imports -oown.desc own.proto");
  return read_bytes(folder.path("own.desc"));
}

std::string protoc_decode(const std::string& type, const std::string& binary) {
  return run_protoc("--decode=" + type, type, binary);
}

std::string protoc_encode(const std::string& type, const std::string& text) {
  return run_protoc("--encode=" + type, type, text);
}

}  // namespace profwire::test
