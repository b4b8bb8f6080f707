// A source that hands out an input in pieces of random size.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include <profwire/fuzzing/detail/random.hpp>
#include <profwire/values/status.hpp>

#include "support/harness.hpp"

namespace profwire::fuzz {

class Chunks {
 public:
  explicit Chunks(const Case& input) : left_(input.text()), random_(input.knobs) {}

  Result<std::size_t> operator()(MutableBytes room) {
    FUZZ_ASSERT(!room.empty() && !ended_);
    ended_ = left_.empty();
    const std::size_t size = std::min(1 + random_.mostly_low(256), room.size());
    const std::size_t delivered = left_.copy(reinterpret_cast<char*>(room.data()), size);
    left_.remove_prefix(delivered);
    return delivered;
  }

  std::size_t bytes_left() const { return left_.size(); }

 private:
  std::string_view left_;
  detail::mutation::Rng random_;
  bool ended_ = false;
};

}  // namespace profwire::fuzz
