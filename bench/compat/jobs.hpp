// What the benchmark times, for one file and one library.
#pragma once

#include <string>

#include "support/timing.hpp"

namespace profwire::bench {

struct Jobs {
  Work parse_new;     // into a new message, which is then destroyed
  Work parse_reused;  // into the message that the last call filled
  Work serialize;     // into the string that the last call filled
};

// Both come from jobs.cpp. `type` is a full name, and `bytes` must outlive the jobs.
Jobs jobs_with_protoc(const std::string& type, const std::string& bytes);
Jobs jobs_with_stand_ins(const std::string& type, const std::string& bytes);

}  // namespace profwire::bench
