#include "tool/commands/run.hpp"
#include "tool/io/system.hpp"

int main(int argc, char** argv) {
  using namespace profwire::tool;
  const auto host = make_system_host();
  const auto arguments = arguments_of(argc, argv);
  if (arguments) return static_cast<int>(run(*arguments, *host));
  Diagnostics(*host).error("", "an argument is not valid Unicode");
  return static_cast<int>(ExitStatus::bad_usage);
}
