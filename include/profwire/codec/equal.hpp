// Comparing messages.
#pragma once

#include <profwire/codec/detail/fast/equal.hpp>
#include <profwire/codec/detail/table/equal.hpp>
#include <profwire/codec/options.hpp>
#include <profwire/wire/detail/engine_choice.hpp>

namespace profwire {

// Converts to true when two messages are equal. When it is false, status() tells a difference (ok)
// from messages too deep to compare.
class [[nodiscard]] Equality {
 public:
  constexpr operator bool() const { return equal_; }
  constexpr Status status() const { return Status(code_); }

 private:
  friend struct detail::Access;
  constexpr Equality(bool equal, StatusCode code) : equal_(equal), code_(code) {}

  bool equal_;
  StatusCode code_;
};

inline namespace PROFWIRE_DETAIL_ENGINE {

// Equal messages have the same fields set to the same values. Floats compare by their bits, maps in
// any order, and unknown fields byte for byte.
template <class Message>
Equality equal(const Message& a, const Message& b, const WalkOptions& options = {}) {
  StatusCode code = StatusCode::ok;
  const bool same = detail::engine::equal(a, b, options.max_depth, code);
  return detail::Access::make<Equality>(same, code);
}

// equal() at the default depth. A namespace of messages gets these with `using
// profwire::operator==;`.
template <class Message, detail::stl::enable_if_t<detail::is_message<Message>, int> = 0>
bool operator==(const Message& a, const Message& b) {
  return profwire::equal(a, b);
}

template <class Message, detail::stl::enable_if_t<detail::is_message<Message>, int> = 0>
bool operator!=(const Message& a, const Message& b) {
  return !profwire::equal(a, b);
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire
