// A benchmark whose results are wrong measures nothing, so it stops.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace profwire::bench {

inline void require(bool condition, const char* claim) {
  if (condition) return;
  std::fprintf(stderr, "The benchmark stops, as this does not hold: %s\n", claim);
  std::exit(1);
}

}  // namespace profwire::bench
