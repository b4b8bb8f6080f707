// The shape of TFLite Micro's profiler interface, and of the interpreter's calls to it.
#pragma once

#include <cstdint>

namespace mock {

class Profiler {
 public:
  virtual ~Profiler() = default;
  // NOLINTBEGIN(readability-identifier-naming)
  virtual std::uint32_t BeginEvent(const char* tag) = 0;
  virtual void EndEvent(std::uint32_t handle) = 0;
  // NOLINTEND(readability-identifier-naming)
};

template <class Kernel>
void invoke_op(Profiler& profiler, const char* tag, Kernel kernel) {
  const std::uint32_t handle = profiler.BeginEvent(tag);
  kernel();
  profiler.EndEvent(handle);
}

}  // namespace mock
