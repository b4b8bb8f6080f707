// How operations report failure.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/wire/status_code.hpp>

namespace profwire {

class [[nodiscard]] Status {
 public:
  constexpr Status() = default;
  constexpr explicit Status(StatusCode code, std::size_t offset = 0, std::uint32_t field_number = 0)
      : offset_(offset), detail_(field_number), code_(code) {}

  // An io_error that carries an errno value.
  static constexpr Status from_errno(int error) {
    return Status(StatusCode::io_error, 0, static_cast<std::uint32_t>(error));
  }

  constexpr bool ok() const { return code_ == StatusCode::ok; }
  constexpr StatusCode code() const { return code_; }
  constexpr const char* message() const { return to_string(code_); }

  // Where the faulty field starts in the input; 0 when there is no input.
  constexpr std::size_t offset() const { return offset_; }
  // The faulty field's number in its own message; 0 when there is none.
  constexpr std::uint32_t field_number() const { return is_io_error() ? 0 : detail_; }
  // The errno value behind an io_error; 0 when there is none.
  constexpr int system_error() const { return is_io_error() ? static_cast<int>(detail_) : 0; }

 private:
  constexpr bool is_io_error() const { return code_ == StatusCode::io_error; }

  std::size_t offset_ = 0;
  std::uint32_t detail_ = 0;
  StatusCode code_ = StatusCode::ok;
};

// A value, or the status that says why there is none. After a failure the value reads as T().
template <class T>
class [[nodiscard]] Result {
 public:
  constexpr Result(T value) : value_(static_cast<T&&>(value)) {}
  constexpr Result(Status failure) : status_(failure) {}

  constexpr bool ok() const { return status_.ok(); }
  constexpr Status status() const { return status_; }
  constexpr const T& operator*() const { return value_; }
  constexpr const T* operator->() const { return &value_; }

 private:
  T value_{};
  Status status_;
};

}  // namespace profwire
