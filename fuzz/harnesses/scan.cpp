// scan on both engines: the checks of scan_paths.cpp, and that the two report the same.
#include <string>
#include <vector>

#include "harnesses/scan_paths.hpp"
#include "support/message_types.hpp"

namespace profwire::fuzz {
namespace {

std::size_t selected_path(const Case& input) {
  return input.selector % with_fast_engine::scanned_paths().size();
}

const MessageType& root_of(std::size_t path) {
  return type_described_by(with_fast_engine::scanned_paths()[path].root());
}

void check_scan(const Case& input) {
  const std::size_t path = selected_path(input);
  FUZZ_ASSERT(with_fast_engine::scanned_paths()[path].check(input) ==
              with_table_engine::scanned_paths()[path].check(input));
}

std::vector<std::string> scan_seeds() {
  std::vector<std::string> inputs;
  for (std::size_t path = 0; path < with_fast_engine::scanned_paths().size(); ++path) {
    for (const auto& bytes : sample_messages(root_of(path))) add_seed(inputs, path, bytes);
  }
  return inputs;
}

}  // namespace

const Harness scan_harness = {"scan", check_scan, scan_seeds, [](const Case& input) {
                                return &root_of(selected_path(input));
                              }};

}  // namespace profwire::fuzz
