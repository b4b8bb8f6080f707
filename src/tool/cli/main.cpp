#include <string>
#include <vector>

#include "tool/cli/run.hpp"
#include "tool/cli/system_host.hpp"

int main(int argc, char** argv) {
  profwire::tool::SystemHost host;
  const std::vector<std::string> arguments(argv + (argc != 0 ? 1 : 0), argv + argc);
  return static_cast<int>(profwire::tool::run(arguments, host));
}
