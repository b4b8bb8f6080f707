// Reads the tables, vectors and strings of a flatbuffer that is not trusted.
//
// A table starts with the distance back to its vtable, which lists where in the table each field
// is, by the field's position in the schema. A field that is a table, a vector or a string holds
// the distance forward to it. A vector or a string starts with its length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <profwire/wire/bytes.hpp>

namespace profwire::tool {

// A field that is absent reads as zero or as empty, and so does everything after the first error.
// Callers therefore need to look at error() only at the end.
class Flatbuffer {
 public:
  using Table = std::uint64_t;  // where it starts; 0 if it is absent

  explicit Flatbuffer(Bytes file) : file_(file), allowance_(max_growth * file.size()) {}

  const std::string& error() const { return error_; }
  void fail(std::string why) {
    if (error_.empty()) error_ = std::move(why);
  }

  // Whether the file has these bytes. It is an error if not.
  bool require(std::uint64_t start, std::uint64_t size) {
    if (start > file_.size() || size > file_.size() - start) {
      fail("it is cut off or damaged: it points past its end at byte " +
           std::to_string(file_.size()));
    }
    return error_.empty();
  }

  // Many offsets may point at one object, so a small file can describe a huge one. Whatever is read
  // or repeated is therefore counted, in bytes of memory, against a multiple of the file's size.
  bool spend(std::uint64_t bytes) {
    if (bytes > allowance_) fail("it is damaged: it describes far more than its size can hold");
    if (error_.empty()) allowance_ -= bytes;
    return error_.empty();
  }

  Table root() { return load(0, 4); }

  template <class Integer>
  Integer number(Table table, unsigned field) {
    const std::uint64_t at = position_of(table, field);
    return static_cast<Integer>(at == 0 ? 0 : load(at, sizeof(Integer)));
  }

  Table child(Table table, unsigned field) { return follow(position_of(table, field)); }

  // The length of a vector of bytes.
  std::uint64_t byte_count(Table table, unsigned field) { return vector(table, field, 1).second; }

  std::string_view text(Table table, unsigned field) {
    const auto [start, count] = vector(table, field, 1);
    if (!spend(count)) return {};
    return {reinterpret_cast<const char*>(file_.data() + start), static_cast<std::size_t>(count)};
  }

  std::vector<std::int32_t> integers(Table table, unsigned field) {
    const auto [start, count] = vector(table, field, 4);
    std::vector<std::int32_t> values(spend(4 * count) ? static_cast<std::size_t>(count) : 0);
    for (std::size_t i = 0; i != values.size(); ++i) {
      values[i] = static_cast<std::int32_t>(load(start + 4 * i, 4));
    }
    return values;
  }

  std::vector<Table> children(Table table, unsigned field) {
    const auto [start, count] = vector(table, field, 4);
    std::vector<Table> tables(spend(table_cost * count) ? static_cast<std::size_t>(count) : 0);
    for (std::size_t i = 0; i != tables.size(); ++i) tables[i] = follow(start + 4 * i);
    return tables;
  }

 private:
  using Elements = std::pair<std::uint64_t, std::uint64_t>;  // where they start, and their number

  // A table that is not shared takes at least 8 bytes of the file, so it always pays for itself.
  static constexpr std::uint64_t max_growth = 32;
  static constexpr std::uint64_t table_cost = 8 * max_growth;

  // Numbers are little-endian.
  std::uint64_t load(std::uint64_t at, std::size_t size) {
    if (!require(at, size)) return 0;
    std::uint64_t value = 0;
    while (size-- != 0) value = value << 8U | file_[static_cast<std::size_t>(at) + size];
    return value;
  }

  // A vtable has its own size, the table's size, and then two bytes for each field.
  std::uint64_t position_of(Table table, unsigned field) {
    if (table == 0) return 0;
    const std::int64_t distance = static_cast<std::int32_t>(load(table, 4));
    const std::uint64_t vtable = table - static_cast<std::uint64_t>(distance);
    const std::uint64_t entry = 4 + 2 * std::uint64_t{field};
    const std::uint64_t offset = entry + 2 <= load(vtable, 2) ? load(vtable + entry, 2) : 0;
    return offset == 0 ? 0 : table + offset;
  }

  std::uint64_t follow(std::uint64_t at) { return at == 0 ? 0 : at + load(at, 4); }

  Elements vector(Table table, unsigned field, std::uint64_t element_size) {
    const std::uint64_t at = child(table, field);
    if (at == 0) return {};
    const std::uint64_t count = load(at, 4);
    return require(at + 4, count * element_size) ? Elements{at + 4, count} : Elements{};
  }

  Bytes file_;
  std::uint64_t allowance_;
  std::string error_;
};

}  // namespace profwire::tool
