// What operator new has handed out, in bytes. main.cpp counts it.
#pragma once

#include <cstdint>

namespace heap {

extern std::int64_t in_use;
extern std::int64_t peak;  // of in_use

}  // namespace heap
