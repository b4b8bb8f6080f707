// What every class of protoc's has from libprotobuf's Message, less reflection and arenas.
#pragma once

#include <profwire/compat/detail/walks.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <istream>
#include <ostream>
#include <string>
#include <string_view>

#include <profwire/codec/decode.hpp>
#include <profwire/codec/encode.hpp>
#include <profwire/formats/text.hpp>

// NOLINTBEGIN(readability-identifier-naming): the names are libprotobuf's
#define GOOGLE_PROTOBUF_VERIFY_VERSION static_cast<void>(0)

namespace google::protobuf {
inline namespace profwire_stand_in {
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

  // Parsing. Broken input leaves the message empty. Input that only lacks required fields is kept,
  // so that InitializationErrorString() can name them.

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

  // A message over the format's limit gives a number over that limit.
  PROFWIRE_DETAIL_PER_ENGINE std::size_t ByteSizeLong() const {
    const Result<std::size_t> size = profwire::encoded_size(View(self()).message, partial());
    return size.ok() ? *size : std::size_t{max_message_size} + 1;
  }

  PROFWIRE_DETAIL_PER_ENGINE bool AppendPartialToString(std::string* output) const {
    const View view(self());
    const Result<std::size_t> size = profwire::encoded_size(view.message, partial());
    if (!size.ok()) return false;
    const std::size_t start = output->size();
    output->resize(start + *size);
    return profwire::encode(view.message, MutableBytes(&(*output)[start], *size), partial()).ok();
  }
  PROFWIRE_DETAIL_PER_ENGINE bool SerializePartialToString(std::string* output) const {
    output->clear();
    return AppendPartialToString(output);
  }
  PROFWIRE_DETAIL_PER_ENGINE std::string SerializePartialAsString() const {
    std::string bytes;
    AppendPartialToString(&bytes);
    return bytes;
  }
  // What lies beyond the message stays as it was.
  PROFWIRE_DETAIL_PER_ENGINE bool SerializePartialToArray(void* data, int room) const {
    const View view(self());
    const Result<std::size_t> size = profwire::encoded_size(view.message, partial());
    return size.ok() && room >= static_cast<int>(*size) &&
           profwire::encode(view.message, MutableBytes(static_cast<char*>(data), *size), partial())
               .ok();
  }
  PROFWIRE_DETAIL_PER_ENGINE bool SerializePartialToOstream(std::ostream* output) const {
    std::string bytes;
    return AppendPartialToString(&bytes) &&
           output->write(bytes.data(), static_cast<std::streamsize>(bytes.size())).good();
  }

  PROFWIRE_DETAIL_PER_ENGINE bool AppendToString(std::string* output) const {
    return is_complete_to("serialize") && AppendPartialToString(output);
  }
  PROFWIRE_DETAIL_PER_ENGINE bool SerializeToString(std::string* output) const {
    output->clear();
    return AppendToString(output);
  }
  PROFWIRE_DETAIL_PER_ENGINE std::string SerializeAsString() const {
    std::string bytes;
    AppendToString(&bytes);
    return bytes;
  }
  PROFWIRE_DETAIL_PER_ENGINE bool SerializeToArray(void* data, int room) const {
    return is_complete_to("serialize") && SerializePartialToArray(data, room);
  }
  PROFWIRE_DETAIL_PER_ENGINE bool SerializeToOstream(std::ostream* output) const {
    return is_complete_to("serialize") && SerializePartialToOstream(output);
  }

  // These two need the formats library.

  std::string DebugString() const { return profwire::to_text(View(self()).message); }
  std::string ShortDebugString() const {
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
  friend struct Walks;
  friend Self;
  using Struct = TheStruct;

  struct View {
    explicit View(const Self& viewed) { Walks::make_view(viewed, message, arena); }

    GrowingArena arena;
    Struct message;
  };

  Self& self() { return static_cast<Self&>(*this); }
  const Self& self() const { return static_cast<const Self&>(*this); }

  static EncodeOptions partial() {
    EncodeOptions options;
    options.allow_partial = true;
    return options;
  }

  PROFWIRE_DETAIL_PER_ENGINE bool merge_bytes(std::string_view bytes) {
    DecodeOptions options;
    options.allow_partial = true;
    options.max_depth = 100;  // libprotobuf's limit; only unknown groups nest that deep here
    GrowingArena arena;
    Struct decoded;
    if (!profwire::decode(Bytes(bytes), decoded, arena, options).ok()) return false;
    Walks::merge_struct(decoded, self());
    return true;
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
