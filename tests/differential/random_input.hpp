// Random values, untidy encodings and damage, made with libprotobuf's reflection alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "schemas/peer_values.hpp"

namespace profwire::test {

class RandomInput {
 public:
  explicit RandomInput(std::uint64_t seed) : random_(seed) {}

  // Now and then it lacks a required field.
  std::unique_ptr<pb::Message> message_like(const pb::Message& like);

  // A legal encoding whose fields are shuffled, split, repeated, packed the other way and mixed
  // with unknown ones. With `padded`, tags, lengths and numbers also take more bytes than they
  // need.
  std::string untidy(const pb::Message& like, bool padded);

  std::string damaged(std::string bytes);

 private:
  using Fields = std::vector<std::string>;

  std::size_t below(std::size_t bound) { return static_cast<std::size_t>(random_() % bound); }
  bool one_in(std::size_t odds) { return below(odds) == 0; }

  std::uint64_t any_bits();
  std::string any_text(bool utf8);
  void fill(pb::Message& message, int depth_left);
  void add_value(pb::Message& message, const pb::FieldDescriptor* field, int depth_left);
  void fill_map(pb::Message& message, const pb::FieldDescriptor* field, int depth_left);

  std::string varint(std::uint64_t value, std::size_t longest);
  std::string tag(int number, int wire_type);
  std::string delimited(int number, const std::string& payload);
  std::string number(int wire_type, std::uint64_t bits);
  std::string stray_field(const pb::Descriptor* type, int depth_left);
  void add_numbers(Fields& fields, const pb::FieldDescriptor* field,
                   const std::vector<std::uint64_t>& numbers);
  void add_nested(Fields& fields, const pb::FieldDescriptor* field, const std::string& payload);
  Fields untidy_fields(const std::string& bytes, const pb::Descriptor* type);

  std::mt19937_64 random_;
  bool padded_ = false;
};

}  // namespace profwire::test
