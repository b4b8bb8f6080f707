// Reads fields one at a time, with no schema.
#pragma once

#include <profwire/wire/bytes.hpp>
#include <profwire/wire/detail/skip.hpp>

namespace profwire {

//   for (Reader reader(bytes); reader.next();) use(reader.number(), reader.value());
//
// next() checks a whole field before it stops there, so nothing else can fail.
class Reader {
 public:
  // `max_depth` bounds the nesting of groups.
  explicit Reader(Bytes input, std::uint32_t max_depth = default_max_depth)
      : begin_(input.begin()), field_(begin_), in_{begin_, input.end()}, max_depth_(max_depth) {}

  // Moves to the next field. False at the end of the input and at a fault: code() tells which.
  bool next() {
    if (code_ != StatusCode::ok) return false;
    field_ = in_.at;
    tag_ = 0;
    value_ = 0;
    payload_ = {};
    if (in_.left() == 0) return false;
    code_ = detail::parse_tag(in_, tag_);
    if (ok()) code_ = read_value();
    return ok();
  }

  bool ok() const { return code_ == StatusCode::ok; }
  StatusCode code() const { return code_; }

  // Where the present field, or the faulty one, starts.
  std::size_t offset() const { return static_cast<std::size_t>(field_ - begin_); }
  // 0 after a fault in the tag itself.
  std::uint32_t number() const { return detail::number_of(tag_); }
  WireType wire_type() const { return detail::wire_type_of(tag_); }

  // The bits of a varint, fixed32 or fixed64 field; otherwise 0.
  std::uint64_t value() const { return value_; }
  // The contents of a length-delimited field or a group; otherwise empty.
  Bytes payload() const { return payload_; }
  // The whole field as it came, with its tag.
  Bytes field() const { return between(field_, in_.at); }

 private:
  static Bytes between(const std::uint8_t* begin, const std::uint8_t* end) {
    return {begin, static_cast<std::size_t>(end - begin)};
  }

  StatusCode read_value() {
    if (detail::is_group_tag(tag_)) {
      const std::uint8_t* const start = in_.at;
      const StatusCode code = detail::skip_value(in_, tag_, max_depth_);
      if (code == StatusCode::ok) payload_ = between(start, end_tag_of_group(start));
      return code;
    }
    const StatusCode code = detail::parse_value(in_, wire_type(), value_);
    if (code == StatusCode::ok && wire_type() == WireType::length_delimited) {
      payload_ = between(in_.at - value_, in_.at);
      value_ = 0;
    }
    return code;
  }

  // Pre: the group that starts at `start` is valid.
  const std::uint8_t* end_tag_of_group(const std::uint8_t* start) const {
    detail::Cursor in{start, in_.at};
    for (;;) {
      const std::uint8_t* const field = in.at;
      std::uint32_t tag = 0;
      detail::parse_tag(in, tag);
      if (in.left() == 0) return field;
      std::uint64_t ignored = 0;
      if (!detail::is_group_tag(tag)) detail::parse_value(in, detail::wire_type_of(tag), ignored);
    }
  }

  const std::uint8_t* begin_;
  const std::uint8_t* field_;
  detail::Cursor in_;
  Bytes payload_;
  std::uint64_t value_ = 0;
  std::uint32_t tag_ = 0;
  std::uint32_t max_depth_;
  StatusCode code_ = StatusCode::ok;
};

}  // namespace profwire
