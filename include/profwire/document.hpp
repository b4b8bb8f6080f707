// A message that owns its memory, and with it everything else that uses the heap.
#pragma once

#include <iosfwd>
#include <utility>

#include <profwire/hosted/detail/deep_copy.hpp>
#include <profwire/hosted/detail/input_block.hpp>
#include <profwire/hosted/encode_to.hpp>
#include <profwire/hosted/file.hpp>
#include <profwire/hosted/growing_arena.hpp>
#include <profwire/profwire.hpp>

namespace profwire {

// Owns a message, its arena and the bytes that its strings point into. What you take from it lasts
// until its contents are replaced, so keep it in a variable: a temporary is gone before the loop in
// `for (auto& s : load()->stats)` starts. Assignment copies no text, so between documents write
// `a.name = arena.copy(*b.name)`, or use clone().
//
// Memory that an edit leaves unused comes back only with new contents, so doc.copy_from(*doc)
// compacts it. On 64-bit Linux an input of 1 MiB or more takes addresses for five times its size at
// once, up to 64 MiB. What the message does not need of that takes no memory.
template <class Message>
class Document {
 public:
  Document() = default;
  Document(Document&& other) noexcept { *this = std::move(other); }
  Document& operator=(Document&& other) noexcept {
    if (this == &other) return *this;
    input_size_ = detail::take(other.input_size_);
    arena_ = std::move(other.arena_);
    message_ = std::move(other.message_);
    profwire::clear(other.message_);  // its strings point into what is ours now
    return *this;
  }

  // A deep copy, of any depth. Where copy_from() would report that the heap has run out, or that
  // the message holds itself, this aborts.
  Document(const Document& other) {
    const detail::MessageTable table = detail::table_of<Message>();
    const auto code = detail::DeepCopy(arena_).copy_message(table, &other.message_, &message_);
    if (code == StatusCode::too_deep) {
      detail::abort_with("a message that holds itself cannot be copied");
    }
    if (code != StatusCode::ok) detail::abort_for_memory();
  }
  Document& operator=(const Document& other) {
    if (this != &other) *this = Document(other);
    return *this;
  }

  // Replaces the contents with a file's; file.hpp says what a path may be. A file of another type
  // may load, into unknown_fields. Post: after a failure the document is as it was.
  PROFWIRE_DETAIL_PER_ENGINE Status load(detail::FileName path, const DecodeOptions& options = {}) {
    detail::InputBlock input;
    const Status status = profwire::read_file(path, input);
    return status.ok() ? decode_and_replace(input, options) : status;
  }

  // The same with the rest of a std::istream, which must be in binary mode. A success leaves only
  // eofbit set. A stream that has failed or is at its end gives io_error with no errno. So does a
  // file stream that is not open, unless it is passed as a plain std::istream: then it is empty.
  template <class Stream, detail::IfStream<Stream, std::istream> = 0>
  PROFWIRE_DETAIL_PER_ENGINE Status load(Stream&& stream, const DecodeOptions& options = {}) {
    detail::InputBlock input;
    const Status status = detail::read_stream(stream, input);
    return status.ok() ? decode_and_replace(input, options) : status;
  }

  // The same from memory. The bytes are copied, so they may be a temporary.
  template <class Input = Bytes>
  PROFWIRE_DETAIL_PER_ENGINE Status decode(const Input& input, const DecodeOptions& options = {}) {
    const Bytes bytes(input);
    if (bytes.size() > max_message_size) return Status(StatusCode::too_large, max_message_size);
    detail::InputBlock copy;
    copy.resize(bytes.size());
    if (!copy.has_memory()) return Status(StatusCode::out_of_memory);
    if (!bytes.empty()) detail::copy_bytes(copy.data(), bytes.data(), bytes.size());
    return decode_and_replace(copy, options);
  }

  // Replaces the file as write_file() does. Post: after a failure the old file is as it was.
  PROFWIRE_DETAIL_PER_ENGINE Status save(detail::FileName path,
                                         const EncodeOptions& options = {}) const {
    detail::HeapBuffer buffer;
    const Result<Bytes> bytes = encode_into(buffer, options);
    return bytes.ok() ? detail::write_whole_file(path, *bytes, true) : bytes.status();
  }

  // Writes to a std::ostream in binary mode, and flushes it.
  // Post: a message that cannot be encoded writes nothing; a stream that fails may have a part.
  template <class Stream, detail::IfStream<Stream, std::ostream> = 0>
  PROFWIRE_DETAIL_PER_ENGINE Status save(Stream&& stream, const EncodeOptions& options = {}) const {
    detail::HeapBuffer buffer;
    const Result<Bytes> bytes = encode_into(buffer, options);
    return bytes.ok() ? detail::write_stream(stream, *bytes) : bytes.status();
  }

  // clone() into this document, from a message that may be anywhere.
  PROFWIRE_DETAIL_PER_ENGINE Status copy_from(const Message& message,
                                              const WalkOptions& options = {}) {
    Document next;
    const Status status = profwire::clone(message, next.message_, next.arena_, options);
    if (status.ok()) *this = std::move(next);
    return status;
  }
  // merge() into this document. Pre: `message` is no submessage of it.
  PROFWIRE_DETAIL_PER_ENGINE Status merge_from(const Message& message,
                                               const WalkOptions& options = {}) {
    return profwire::merge(message, message_, arena_, options);
  }

  // Empties the message and frees its memory.
  void clear() { *this = Document(); }

  Message& operator*() PROFWIRE_DETAIL_LIFETIME_BOUND { return message_; }
  const Message& operator*() const PROFWIRE_DETAIL_LIFETIME_BOUND { return message_; }
  Message* operator->() PROFWIRE_DETAIL_LIFETIME_BOUND { return &message_; }
  const Message* operator->() const PROFWIRE_DETAIL_LIFETIME_BOUND { return &message_; }

  // The same object through every load. When the document is moved, ask the new one again.
  GrowingArena& arena() PROFWIRE_DETAIL_LIFETIME_BOUND { return arena_; }

 private:
  PROFWIRE_DETAIL_PER_ENGINE Status decode_and_replace(detail::InputBlock& input,
                                                       const DecodeOptions& options) {
    Document next;
    next.input_size_ = input.size();
    const Status status = input.decode_in(next.arena_, [&](Bytes bytes) {
      return profwire::decode(bytes, next.message_, next.arena_, options);
    });
    if (status.ok()) *this = std::move(next);
    return status;
  }

  // Encodes into `buffer`, and returns the part of it that holds the message. A message mostly has
  // about the size that it was loaded with, so the fast engine first tries a buffer a little larger
  // than that, which saves a pass to measure it.
  PROFWIRE_DETAIL_PER_ENGINE Result<Bytes> encode_into(detail::HeapBuffer& buffer,
                                                       const EncodeOptions& options) const {
    if constexpr (!detail::optimize_size) {
      if (input_size_ != 0) {
        buffer.resize(input_size_ + input_size_ / 16);
        const Result<Bytes> bytes =
            detail::fast::encode_at_end(message_, MutableBytes(buffer), options);
        if (bytes.ok()) return bytes;
        buffer = {};
      }
    }
    const Status status = profwire::encode_to(message_, buffer, options);
    if (!status.ok()) return status;
    return Bytes(buffer);
  }

  std::size_t input_size_ = 0;
  GrowingArena arena_;  // holds the input too
  Message message_;
};

}  // namespace profwire
