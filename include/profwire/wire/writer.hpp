// Writes fields one at a time into a buffer, with no schema.
#pragma once

#include <profwire/wire/bytes.hpp>
#include <profwire/wire/format.hpp>
#include <profwire/wire/status_code.hpp>

namespace profwire {

// A field is written whole or not at all, and after a failure nothing more is: check ok() once, at
// the end. A field number outside 1 to max_field_number gives `malformed`.
class Writer {
 public:
  explicit Writer(MutableBytes output) : output_(output) {}

  void varint(std::uint32_t number, std::uint64_t value) {
    if (std::uint8_t* at = start(number, WireType::varint, detail::varint_size(value))) {
      detail::write_varint(at, value);
    }
  }

  void fixed32(std::uint32_t number, std::uint32_t value) {
    if (std::uint8_t* at = start(number, WireType::fixed32, 4)) detail::store_little(at, value);
  }

  void fixed64(std::uint32_t number, std::uint64_t value) {
    if (std::uint8_t* at = start(number, WireType::fixed64, 8)) detail::store_little(at, value);
  }

  // A string, bytes, a packed list or an encoded message. Pre: `payload` is not in the free room.
  void length_delimited(std::uint32_t number, Bytes payload) {
    PROFWIRE_ASSERT(!starts_in_free_room(payload));
    if (ok() && payload.size() > max_message_size) code_ = StatusCode::too_large;
    const std::size_t size = detail::varint_size(payload.size()) + payload.size();
    if (std::uint8_t* at = start(number, WireType::length_delimited, size)) {
      at = detail::write_varint(at, payload.size());
      if (!payload.empty()) detail::copy_bytes(at, payload.data(), payload.size());
    }
  }

  bool ok() const { return code_ == StatusCode::ok; }
  StatusCode code() const { return code_; }
  Bytes written() const { return {output_.data(), size_}; }

 private:
  bool starts_in_free_room(Bytes bytes) const {
    const std::uintptr_t offset =
        detail::address_of(bytes.data()) - detail::address_of(output_.data());
    return !bytes.empty() && offset >= size_ && offset < output_.size();
  }

  // Writes the tag and claims room for the value, which it returns; null on failure.
  std::uint8_t* start(std::uint32_t number, WireType type, std::size_t value_size) {
    if (ok() && (number == 0 || number > max_field_number)) code_ = StatusCode::malformed;
    const std::uint32_t tag = detail::make_tag(number, type);
    const std::size_t size = detail::varint_size(tag) + value_size;
    if (ok() && size > output_.size() - size_) code_ = StatusCode::buffer_too_small;
    if (!ok()) return nullptr;
    std::uint8_t* const at = output_.data() + size_;
    size_ += size;
    return detail::write_varint(at, tag);
  }

  MutableBytes output_;
  std::size_t size_ = 0;
  StatusCode code_ = StatusCode::ok;
};

}  // namespace profwire
