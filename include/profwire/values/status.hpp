// How operations report failure.
#pragma once

#include <profwire/values/detail/access.hpp>
#include <profwire/wire/status_code.hpp>

namespace profwire {

class [[nodiscard]] Status {
 public:
  constexpr Status() = default;
  constexpr explicit Status(StatusCode code, std::size_t offset = 0, std::uint32_t field_number = 0)
      : offset_(offset),
        field_number_(field_number),
        code_and_error_(static_cast<std::uint32_t>(code)) {}

  // An io_error that carries an errno value.
  static constexpr Status from_errno(int error) {
    Status status(StatusCode::io_error);
    status.code_and_error_ |= static_cast<std::uint32_t>(error) << 8U;
    return status;
  }

  constexpr bool ok() const { return code_and_error_ == 0; }
  constexpr StatusCode code() const { return static_cast<StatusCode>(code_and_error_ & 0xFFU); }
  constexpr const char* message() const { return to_string(code()); }

  // Where the faulty field starts in the input, and the outermost such if the input is cut off; 0
  // when there is no input.
  constexpr std::size_t offset() const { return offset_; }
  // The faulty field's number in its own message; 0 when there is none.
  constexpr std::uint32_t field_number() const { return field_number_; }
  // The errno value behind an io_error; 0 when there is none.
  constexpr int system_error() const { return static_cast<int>(code_and_error_ >> 8U); }

 private:
  friend struct detail::Access;
  constexpr Status(Status other, std::size_t offset) : Status(other) { offset_ = offset; }

  std::size_t offset_ = 0;
  std::uint32_t field_number_ = 0;
  std::uint32_t code_and_error_ = 0;
};

#if PROFWIRE_DETAIL_HAS_STL && __has_include(<cstring>)
// Prints the cause and the place. A template over the stream, so that this header needs no
// <ostream>.
template <class Stream, class = typename Stream::char_type>
Stream& operator<<(Stream& stream, const Status& status) {
  stream << (status.system_error() != 0 ? std::strerror(status.system_error()) : status.message());
  if (status.field_number() != 0) stream << " in field " << status.field_number();
  if (status.offset() != 0) stream << " at byte " << status.offset();
  return stream;
}
#endif

// A value, or the status that says why there is none. After a failure the value reads as T().
template <class T>
class [[nodiscard]] Result {
 public:
  constexpr Result(T value) : value_(static_cast<T&&>(value)) {}
  constexpr Result(Status failure) : status_(failure) {}

  constexpr bool ok() const { return status_.ok(); }
  constexpr Status status() const { return status_; }
  constexpr T operator*() const { return value_; }
  constexpr const T* operator->() const { return &value_; }

 private:
  T value_{};
  Status status_;
};

}  // namespace profwire
