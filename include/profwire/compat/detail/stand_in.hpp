// StandIn, the base of every stand-in. It has the members that protoc's classes inherit from
// libprotobuf's Message. Code that uses reflection, arenas, TextFormat or the zero-copy streams
// does not compile. What compiles behaves as in libprotobuf 3.21, except that:
//
// - Serializing a message that lacks required fields returns false, and says why on standard error.
// - Unknown fields keep their bytes, a map is in key order, and a tag over 32 bits is malformed.
// - at() aborts if the index or the key is not there, where libprotobuf throws.
// - DebugString() gives only an error for a message with a map key that is not UTF-8.
// - A forward declaration of a class must come after its header; see symbols.hpp.
#pragma once

#include <profwire/compat/detail/parse.hpp>
#include <profwire/compat/detail/serialize.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <istream>
#include <ostream>
#include <string>
#include <string_view>

// Not formats/text.hpp or document.hpp: they include <unistd.h>, and so declare names such as
// `link` and `pause` that a program written for protoc's headers is free to use.
#include <profwire/codec/decode.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/formats/detail/erased.hpp>
#include <profwire/hosted/growing_arena.hpp>

// protoc's headers include these, and programs rely on that. <iostream> is left out, since it would
// link the standard streams into every program.
#include <atomic>
#include <cmath>
#include <cstring>
#include <functional>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): the names are libprotobuf's
#define GOOGLE_PROTOBUF_VERIFY_VERSION static_cast<void>(0)

namespace google::protobuf {
inline namespace profwire_stand_in {
using int32 = std::int32_t;
using int64 = std::int64_t;
using uint32 = std::uint32_t;
using uint64 = std::uint64_t;
inline void ShutdownProtobufLibrary() {}
}  // namespace profwire_stand_in
}  // namespace google::protobuf

namespace profwire::detail::compat {

// `Self` is the stand-in that derives from this, and `TheStruct` is profwire's struct for the same
// message.
template <class Self, class TheStruct>
class StandIn {
 public:
  static const Self& default_instance() { return compat::empty_instance<Self>(); }
  Self* New() const { return new Self(); }
  std::string GetTypeName() const { return std::string(declaration_of<Struct>.name); }

  void Clear() { FieldOps::clear(self()); }
  void MergeFrom(const Self& other) { FieldOps::merge(other, self()); }
  void CopyFrom(const Self& other) {
    if (&other == this) return;
    Clear();
    MergeFrom(other);
  }
  void Swap(Self* other) {
    if (other != this) FieldOps::swap(self(), *other);
  }
  friend void swap(Self& a, Self& b) noexcept { a.Swap(&b); }
  void DiscardUnknownFields() { FieldOps::discard_unknown(self()); }

  bool IsInitialized() const {
    bool complete = true;
    FieldOps::for_each_missing(self(), no_prefix, [&](const auto& /*path*/) { complete = false; });
    return complete;
  }
  std::string InitializationErrorString() const {
    std::string paths;
    FieldOps::for_each_missing(self(), no_prefix, [&](const auto& path) {
      paths += (paths.empty() ? "" : ", ") + path();
    });
    return paths;
  }

  // Parsing. After malformed input the message may hold a part of it. Input that only lacks
  // required fields is kept whole, so that InitializationErrorString() can name them.

  bool ParsePartialFromString(std::string_view bytes) {
    Clear();
    return merge_bytes(bytes);
  }
  bool ParsePartialFromArray(const void* data, int size) {
    Clear();
    return size >= 0 &&
           merge_bytes({static_cast<const char*>(data), static_cast<std::size_t>(size)});
  }
  bool ParsePartialFromIstream(std::istream* input) {
    Clear();
    return Parser::merge_stream(*input, self(), max_depth);
  }

  bool ParseFromString(std::string_view bytes) {
    return ParsePartialFromString(bytes) && check_initialized("parse");
  }
  bool ParseFromArray(const void* data, int size) {
    return ParsePartialFromArray(data, size) && check_initialized("parse");
  }
  bool ParseFromIstream(std::istream* input) {
    return ParsePartialFromIstream(input) && check_initialized("parse");
  }
  bool MergeFromString(std::string_view bytes) {
    return merge_bytes(bytes) && check_initialized("parse");
  }

  // These take what converts to a std::string and not to a view. They are templates so that a
  // literal, which converts to both, is not ambiguous.
  template <class = void>
  bool ParsePartialFromString(const std::string& bytes) {
    return ParsePartialFromString(std::string_view(bytes));
  }
  template <class = void>
  bool ParseFromString(const std::string& bytes) {
    return ParseFromString(std::string_view(bytes));
  }
  template <class = void>
  bool MergeFromString(const std::string& bytes) {
    return MergeFromString(std::string_view(bytes));
  }

  // Serializing.

  std::size_t ByteSizeLong() const {
    return static_cast<std::size_t>(Serializer::measure(self()).size);
  }
  int ByteSize() const { return static_cast<int>(ByteSizeLong()); }

  bool SerializeToString(std::string* output) const { return to_string(*output, 0, whole); }
  bool SerializePartialToString(std::string* output) const {
    return to_string(*output, 0, partial);
  }
  bool AppendToString(std::string* output) const {
    return to_string(*output, output->size(), whole);
  }
  bool AppendPartialToString(std::string* output) const {
    return to_string(*output, output->size(), partial);
  }
  std::string SerializeAsString() const { return as_string(whole); }
  std::string SerializePartialAsString() const { return as_string(partial); }
  bool SerializeToArray(void* data, int capacity) const { return to_array(data, capacity, whole); }
  bool SerializePartialToArray(void* data, int capacity) const {
    return to_array(data, capacity, partial);
  }
  bool SerializeToOstream(std::ostream* output) const { return to_stream(*output, whole); }
  bool SerializePartialToOstream(std::ostream* output) const { return to_stream(*output, partial); }

  // These two need the formats library.

  PROFWIRE_DETAIL_PER_ENGINE std::string DebugString() const {
    DecodeOptions options;
    options.allow_partial = true;
    options.max_memory = SIZE_MAX;
    const std::string bytes = SerializePartialAsString();
    GrowingArena arena;
    Struct decoded;
    const Status status = profwire::decode(bytes, decoded, arena, options);
    if (!status.ok()) return status.message();
    return detail::to_text(descriptor_of<Struct>(), &decoded, TextOptions{});
  }
  PROFWIRE_DETAIL_PER_ENGINE std::string ShortDebugString() const {
    const std::string lines = DebugString();
    std::string joined;
    for (const char c : lines) {
      const bool is_indent = c == ' ' && !joined.empty() && joined.back() == '\n';
      if (!is_indent) joined += c;
    }
    if (!joined.empty()) joined.pop_back();
    std::replace(joined.begin(), joined.end(), '\n', ' ');
    return joined;
  }

 private:
  friend struct FieldAccess;
  friend Self;
  using Struct = TheStruct;
  static constexpr bool is_proto3 = Schema<Struct>::syntax == Syntax::proto3;

  static constexpr std::uint32_t max_depth = 100;  // as in libprotobuf
  static std::string no_prefix() { return {}; }

  // Whether serializing needs all required fields to be set, or accepts a partial message.
  enum Completeness { whole, partial };

  Self& self() { return static_cast<Self&>(*this); }
  const Self& self() const { return static_cast<const Self&>(*this); }

  bool merge_bytes(std::string_view bytes) {
    return bytes.size() <= max_message_size && Parser::merge(Bytes(bytes), self(), max_depth);
  }

  // Returns the encoded size, or nothing if the message is too large or lacks required fields that
  // it must have.
  Optional<std::size_t> size_to_write(Completeness completeness) const {
    const Serializer::Measure measure = Serializer::measure(self());
    if (measure.size > max_message_size) return {};
    if (is_proto3 && measure.flaw == StatusCode::invalid_utf8) {
      // As libprotobuf does. Much code ignores the result, and would otherwise lose the message.
      complain("this " + GetTypeName() + " will not parse: it has a string that is not UTF-8");
    }
    if (completeness == whole && measure.flaw != StatusCode::ok && !check_initialized("serialize"))
      return {};
    return static_cast<std::size_t>(measure.size);
  }

  // Writes the message after the first `start` bytes of `output`. After a failure `output` has only
  // those bytes.
  bool to_string(std::string& output, std::size_t start, Completeness completeness) const {
    const Optional<std::size_t> size = size_to_write(completeness);
    output.resize(start + *size);
    if (size) Serializer::write(self(), output.data() + start, *size);
    return size.has_value();
  }

  std::string as_string(Completeness completeness) const {
    std::string bytes;
    to_string(bytes, 0, completeness);
    return bytes;
  }

  bool to_array(void* data, int capacity, Completeness completeness) const {
    const Optional<std::size_t> size = size_to_write(completeness);
    if (!size || static_cast<int>(*size) > capacity) return false;
    Serializer::write(self(), data, *size);
    return true;
  }

  bool to_stream(std::ostream& output, Completeness completeness) const {
    std::string bytes;
    return to_string(bytes, 0, completeness) &&
           output.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).good();
  }

  // Returns IsInitialized(). Like libprotobuf, it also names the missing fields on standard error,
  // because much code ignores the result of parsing and serializing.
  bool check_initialized(const char* verb) const {
    if (!reaches_required<Struct> || IsInitialized()) return true;
    complain("cannot " + std::string(verb) + " a " + GetTypeName() +
             " that lacks required fields: " + InitializationErrorString());
    return false;
  }

  static void complain(const std::string& text) {
    static_cast<void>(std::fprintf(stderr, "profwire: %s\n", text.c_str()));
  }

  Owned<std::string> unknown_fields_;
};

}  // namespace profwire::detail::compat
// NOLINTEND(readability-identifier-naming)
