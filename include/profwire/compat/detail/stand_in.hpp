// What every class of protoc's has from libprotobuf's Message, less reflection and arenas.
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

#include <profwire/formats/text.hpp>

// protoc's headers bring these along, and programs lean on that. <iostream> is not among them, as
// it would link the standard streams into every program.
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

// The base of `Self`, which stands in for the class that protoc makes of the message `TheStruct`.
template <class Self, class TheStruct>
class StandIn {
 public:
  static const Self& default_instance() { return compat::empty_instance<Self>(); }
  Self* New() const { return new Self(); }
  std::string GetTypeName() const { return std::string(declaration_of<Struct>.name); }

  void Clear() { Walks::clear(self()); }
  void MergeFrom(const Self& other) { Walks::merge(other, self()); }
  void CopyFrom(const Self& other) {
    if (&other == this) return;
    Clear();
    MergeFrom(other);
  }
  void Swap(Self* other) {
    if (other != this) Walks::swap(self(), *other);
  }
  friend void swap(Self& a, Self& b) { a.Swap(&b); }
  void DiscardUnknownFields() { Walks::discard_unknown(self()); }

  bool IsInitialized() const { return Walks::is_complete(self()); }
  std::string InitializationErrorString() const {
    std::string paths;
    Walks::list_missing(self(), "", paths);
    return paths;
  }

  // Parsing. Broken input may leave a part of itself. Input that only lacks required fields is
  // kept whole, so that InitializationErrorString() can name them.

  PROFWIRE_DETAIL_PER_ENGINE bool ParsePartialFromString(std::string_view bytes) {
    Clear();
    return merge_bytes(bytes);
  }
  PROFWIRE_DETAIL_PER_ENGINE bool ParsePartialFromArray(const void* data, int size) {
    Clear();
    return size >= 0 &&
           merge_bytes({static_cast<const char*>(data), static_cast<std::size_t>(size)});
  }
  PROFWIRE_DETAIL_PER_ENGINE bool ParsePartialFromIstream(std::istream* input) {
    constexpr std::size_t piece = 1 << 14;
    Clear();
    std::string bytes;
    while (input->good() && bytes.size() <= max_message_size) {
      const std::size_t size = bytes.size();
      bytes.resize(size + piece);
      input->read(&bytes[size], piece);
      bytes.resize(size + static_cast<std::size_t>(input->gcount()));
    }
    return input->eof() && merge_bytes(bytes);
  }

  PROFWIRE_DETAIL_PER_ENGINE bool ParseFromString(std::string_view bytes) {
    return ParsePartialFromString(bytes) && is_complete_to("parse");
  }
  PROFWIRE_DETAIL_PER_ENGINE bool ParseFromArray(const void* data, int size) {
    return ParsePartialFromArray(data, size) && is_complete_to("parse");
  }
  PROFWIRE_DETAIL_PER_ENGINE bool ParseFromIstream(std::istream* input) {
    return ParsePartialFromIstream(input) && is_complete_to("parse");
  }
  PROFWIRE_DETAIL_PER_ENGINE bool MergeFromString(std::string_view bytes) {
    return merge_bytes(bytes) && is_complete_to("parse");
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
  bool SerializeToArray(void* data, int room) const { return to_array(data, room, whole); }
  bool SerializePartialToArray(void* data, int room) const { return to_array(data, room, partial); }
  bool SerializeToOstream(std::ostream* output) const { return to_stream(*output, whole); }
  bool SerializePartialToOstream(std::ostream* output) const { return to_stream(*output, partial); }

  // These two need the formats library.

  PROFWIRE_DETAIL_PER_ENGINE std::string DebugString() const {
    DecodeOptions options;
    options.allow_partial = true;
    options.max_memory = SIZE_MAX;
    Document<Struct> document;
    const Status status = document.decode(SerializePartialAsString(), options);
    return status.ok() ? profwire::to_text(*document) : status.message();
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

  enum Demand { whole, partial };  // with all its required fields, or not

  Self& self() { return static_cast<Self&>(*this); }
  const Self& self() const { return static_cast<const Self&>(*this); }

  PROFWIRE_DETAIL_PER_ENGINE bool merge_bytes(std::string_view bytes) {
    // libprotobuf's limit. Only unknown groups can reach it in these schemas.
    constexpr std::uint32_t max_depth = 100;
    return bytes.size() <= max_message_size && Parser::merge(Bytes(bytes), self(), max_depth);
  }

  // Empty if the message may not be written.
  Optional<std::size_t> size_to_write(Demand demand) const {
    const Serializer::Measure measure = Serializer::measure(self());
    if (measure.size > max_message_size) return {};
    if (demand == whole && !measure.is_complete && !is_complete_to("serialize")) return {};
    return static_cast<std::size_t>(measure.size);
  }

  // Keeps the first `start` bytes, and after a failure only those.
  bool to_string(std::string& output, std::size_t start, Demand demand) const {
    const Optional<std::size_t> size = size_to_write(demand);
    output.resize(start + *size);
    if (size) Serializer::write(self(), output.data() + start, *size);
    return size.has_value();
  }

  std::string as_string(Demand demand) const {
    std::string bytes;
    to_string(bytes, 0, demand);
    return bytes;
  }

  bool to_array(void* data, int room, Demand demand) const {
    const Optional<std::size_t> size = size_to_write(demand);
    if (!size || static_cast<int>(*size) > room) return false;
    Serializer::write(self(), data, *size);
    return true;
  }

  bool to_stream(std::ostream& output, Demand demand) const {
    std::string bytes;
    return to_string(bytes, 0, demand) &&
           output.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).good();
  }

  // Much code ignores the result of these calls, so like libprotobuf this tells standard error too.
  bool is_complete_to([[maybe_unused]] const char* verb) const {
    if constexpr (reaches_required<Struct>) {
      if (!IsInitialized()) {
        static_cast<void>(std::fprintf(stderr,
                                       "profwire: cannot %s a %s that lacks required fields: %s\n",
                                       verb,
                                       GetTypeName().c_str(),
                                       InitializationErrorString().c_str()));
        return false;
      }
    }
    return true;
  }

  Owned<std::string> unknown_fields_;
};

}  // namespace profwire::detail::compat
// NOLINTEND(readability-identifier-naming)
