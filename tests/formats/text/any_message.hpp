// A message of a type chosen at run time, so that the codec is compiled once for all these tests.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <profwire/formats/detail/erased.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "tool/common/known_types.hpp"

namespace profwire::test {

inline constexpr const char* proto2_type = "acme.v2.Everything";
inline constexpr const char* proto3_type = "acme.v3.Everything";

enum class Form : std::uint8_t { text, json };

// A member function that returns no status throws if it fails.
class AnyMessage {
 public:
  // `type_name` is one of the project's types, proto2_type or proto3_type.
  explicit AnyMessage(std::string_view type_name);

  static AnyMessage from_binary(std::string_view type_name, const std::string& bytes);
  static AnyMessage from(Form form, std::string_view type_name, std::string_view input);

  ParseResult parse(Form form, std::string_view input, const ParseOptions& options = {});
  Result<Losses> write(Form form, const std::function<bool(Bytes)>& sink,
                       std::uint32_t max_depth = default_max_depth) const;

  // Maps are sorted, so that equal messages have equal bytes.
  std::string binary() const;
  std::string text() const;
  std::string json(const JsonOptions& options = {}) const;
  std::string in(Form form) const { return form == Form::text ? text() : json(); }

 private:
  const tool::KnownType* type_;
  GrowingArena arena_;
  void* message_;
};

}  // namespace profwire::test
