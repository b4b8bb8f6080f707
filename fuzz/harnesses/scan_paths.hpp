// The paths that the scan harness follows, on each engine.
#pragma once

#include <string>

#include <profwire/fields/detail/descriptor.hpp>

#include "support/harness.hpp"

namespace profwire::fuzz {

struct ScannedPath {
  const detail::MessageDescriptor& (*root)();
  // Aborts when a property does not hold, and returns all that the scans reported.
  std::string (*check)(const Case& input);
};

namespace with_fast_engine {
detail::Span<ScannedPath> scanned_paths();
}
namespace with_table_engine {
detail::Span<ScannedPath> scanned_paths();
}

}  // namespace profwire::fuzz
