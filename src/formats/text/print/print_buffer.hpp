// A buffer that gathers a printer's small writes into large pieces for a sink.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

#include <profwire/formats/detail/erased.hpp>

namespace profwire::detail::textual {

// Once the sink has failed, further writes are dropped, so a printer need not check failed() after
// each one.
class PrintBuffer {
 public:
  static constexpr std::size_t capacity = std::size_t{32} << 10U;

  // `sink` must outlive this object.
  explicit PrintBuffer(const AnySink& sink) : sink_(sink) {}

  // Returns where up to `size` characters may be written. Pass the end of what was written to
  // advance(). Pre: size <= capacity.
  char* room(std::size_t size) {
    if (PROFWIRE_DETAIL_UNLIKELY(size > left())) flush();
    return at_;
  }
  void advance(char* to) { at_ = to; }

  void put(char c) {
    *room(1) = c;
    ++at_;
  }

  void put(std::string_view text) {
    if (PROFWIRE_DETAIL_UNLIKELY(text.size() > left())) return put_in_pieces(text);
    copy_bytes(at_, text.data(), text.size());
    at_ += text.size();
  }

  template <class Integer>
  void put_integer(Integer value) {
    constexpr std::size_t longest = 20;
    char* const to = room(longest);
    at_ = std::to_chars(to, to + longest, value).ptr;
  }

  // Writes an integer from its bits in an AnyValue. Pre: `type` is an integer type or an enum.
  void put_integer(FieldType type, std::uint64_t bits) {
    if (stored_as(type) == FieldType::uint64) return put_integer(bits);
    put_integer(static_cast<std::int64_t>(bits));
  }

  void put_spaces(std::size_t count) {
    // A memset of constant size compiles to a few stores and no call, so this writes more spaces
    // than are needed and keeps only `count`.
    constexpr std::size_t usual = 64;
    if (count > usual) return put_many_spaces(count);
    std::memset(room(usual), ' ', usual);
    at_ += count;
  }

  PROFWIRE_DETAIL_NOINLINE void flush() {
    if (!failed_ && left() != capacity) {
      failed_ = !sink_(reinterpret_cast<const std::uint8_t*>(buffer_.get()), capacity - left());
    }
    at_ = buffer_.get();
  }

  bool failed() const { return failed_; }

 private:
  std::size_t left() const { return static_cast<std::size_t>(buffer_.get() + capacity - at_); }

  PROFWIRE_DETAIL_NOINLINE void put_in_pieces(std::string_view text) {
    for (; text.size() > left(); flush()) {
      const std::size_t size = left();
      copy_bytes(at_, text.data(), size);
      at_ += size;
      text.remove_prefix(size);
    }
    put(text);
  }

  PROFWIRE_DETAIL_NOINLINE void put_many_spaces(std::size_t count) {
    while (count != 0) {
      const std::size_t size = count < capacity / 4 ? count : capacity / 4;
      std::memset(room(size), ' ', size);
      at_ += size;
      count -= size;
    }
  }

  const AnySink& sink_;
  std::unique_ptr<char[]> buffer_{new char[capacity]};
  char* at_ = buffer_.get();
  bool failed_ = false;
};

}  // namespace profwire::detail::textual
