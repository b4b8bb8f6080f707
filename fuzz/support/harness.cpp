#include "support/harness.hpp"

#include <cstdio>
#include <cstdlib>

namespace profwire::fuzz {

const Harness& find_harness(std::string_view name) {
  const Harness* const harnesses[] = {
      &binary_harness,
      &engines_harness,
#ifndef ONLY_CODEC_HARNESSES
      &scan_harness,
      &delimited_harness,
      &text_harness,
      &json_harness,
      &schema_harness,
      &logs_harness,
      &model_harness,
      &tool_harness,
#endif
#ifdef HAS_LIBPROTOBUF
      &differential_harness,
#endif
  };
  std::string names;
  for (const Harness* harness : harnesses) {
    if (harness->name == name) return *harness;
    names += " " + std::string(harness->name);
  }
  std::fprintf(stderr,
               "No harness is named '%s'. This build has:%s\n",
               std::string(name).c_str(),
               names.c_str());
  std::exit(2);
}

void property_failed(const char* property, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, property);
  std::abort();
}

}  // namespace profwire::fuzz
