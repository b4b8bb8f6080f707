#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/schemas/tf/attr_value.hpp>

#include "support/bytes.hpp"
#include "support/hex.hpp"

namespace profwire::test {
namespace {

using Shape = tf::TensorShapeProto;

constexpr float default_gain = 1.5F;
constexpr Str default_label = "none";

TEST_CASE("Str compares with, converts to, hashes and prints as any string") {
  const std::string owned = "conv";
  const Str text = borrow(owned);
  CHECK(text.data() == owned.data());
  CHECK((text == "conv" && "conv" == text && text == owned && text == std::string_view("conv")));
  CHECK((text != "con" && text < "cp" && text > "con" && text <= text && text >= text));
  CHECK(Str("\xC3\xA9") > Str("z"));
  CHECK(std::string(text) == "conv");
  CHECK(std::unordered_set<Str>{"conv"}.count(text) == 1);
  std::ostringstream out;
  out << text << Str() << '.';
  CHECK(out.str() == "conv.");
}

TEST_CASE("a char array is borrowed or copied up to its first NUL, or whole") {
  constexpr char padded[8] = "ab";
  constexpr char full[2] = {'a', 'b'};
  char buffer[8] = "ab";
  CHECK(borrow(padded) == "ab");
  CHECK(borrow(full) == "ab");
  CHECK(GrowingArena().copy(padded).size() == 2);
  CHECK(borrow(buffer) == "ab");
  CHECK(borrow(buffer, 4).size() == 4);
  CHECK(borrow(static_cast<const char*>(nullptr)).empty());
}

TEST_CASE("an unset Optional reads as its default, also after a reset") {
  Optional<std::int64_t, -3> number;
  Optional<float, &default_gain> gain;
  Optional<Str, &default_label> label;
  for (int round = 0; round < 2; ++round) {
    CHECK((!number && !gain && !label));
    CHECK(*number == -3);
    CHECK(*gain == 1.5F);
    CHECK(label->size() == 4);
    CHECK(number != -3);
    CHECK(number.value_or(9) == 9);
    number = 0;
    gain = 0.0F;
    label = Str();
    CHECK((number == 0 && gain == 0.0F && label == ""));
    number.reset();
    gain = {};
    label.reset();
  }
}

TEST_CASE("an Optional compares with a value of another type exactly") {
  const Optional<std::int32_t> one = 1;
  CHECK((one == 1U && 1.0 == one && one != 1.5 && one != (std::int64_t{1} << 32U) + 1));
  CHECK((Optional<std::int32_t>(-1) != UINT32_MAX && Optional<std::uint64_t>(UINT64_MAX) != -1));
  const Optional<Str> name = "conv";
  CHECK((name == std::string("conv") && std::string_view("con") != name && Optional<Str>() != ""));
}

TEST_CASE("reading an unset Box gives an empty message and does not set it") {
  Box<Shape> box;
  CHECK(box->dim.empty());
  CHECK(box.get() == nullptr);
  FixedArena<8> full;
  CHECK(box.ensure(full) == nullptr);
  CHECK(!box);

  GrowingArena arena;
  box.ensure(arena).unknown_rank = true;
  CHECK(box.ensure(arena).unknown_rank);
  const Box<Shape> moved = std::move(box);
  CHECK((moved->unknown_rank && !box));  // NOLINT(bugprone-use-after-move)
}

TEST_CASE("Repeated works with the standard algorithms") {
  GrowingArena arena;
  Repeated<Shape::Dim> dims;
  for (const std::int64_t size : {5, 2, 8, 3, 6}) dims.add(arena).size = size;
  std::sort(dims.begin(), dims.end(), [](const auto& a, const auto& b) { return a.size < b.size; });
  dims.erase(std::remove_if(dims.begin(),
                            dims.end(),
                            [](const auto& dim) { return dim.size == 5; }),
             dims.end());
  CHECK(dims.erase(dims.begin())->size == 3);
  dims.pop_back();
  CHECK(dims.size() == 2);
  CHECK((dims.front().size == 3 && dims.back().size == 6));
  dims.clear();
  CHECK(dims.add(arena).size == 0);
}

TEST_CASE("adding to a list in a full arena fails and keeps the list") {
  FixedArena<64> arena;
  Repeated<std::int64_t> list;
  std::int64_t count = 0;
  while (list.add(arena, count) != nullptr) ++count;
  CHECK(count == 4);
  CHECK(std::accumulate(list.begin(), list.end(), std::int64_t{0}) == 6);
  CHECK(!list.reserve(arena, SIZE_MAX));
}

TEST_CASE("insert and resize agree with std::vector, also when the value is an element") {
  std::mt19937 random(1);
  GrowingArena arena;
  Repeated<std::uint32_t> list;
  std::vector<std::uint32_t> expected;
  for (std::uint32_t step = 1; step < 600; ++step) {
    const std::size_t at = random() % (expected.size() + 1);
    const auto place = expected.begin() + static_cast<std::ptrdiff_t>(at);
    if (step % 7 == 0) {
      list.resize(arena, at + 9);
      expected.resize(at + 9);
    } else if (step % 11 == 0) {
      list.resize(arena, 3 * at + 1, list.back());
      expected.resize(3 * at + 1, expected.back());
    } else if (step % 3 == 0) {
      REQUIRE(list.insert(arena, list.begin() + at, list.back()) == expected.back());
      expected.insert(place, expected.back());
    } else {
      const std::uint32_t& inserted = list.insert(arena, list.begin() + at, step);
      REQUIRE(&inserted == &list[at]);
      expected.insert(place, step);
    }
    REQUIRE(std::equal(list.begin(), list.end(), expected.begin(), expected.end()));
  }
}

TEST_CASE("insert and resize copy strings, move messages, and leave borrowed storage alone") {
  GrowingArena arena;
  std::string word = "a";
  Repeated<Str> words;
  words.resize(arena, 2, word);
  word = "b";
  words.insert(arena, words.begin() + 1, word);
  word = "x";
  CHECK(std::vector<Str>(words.begin(), words.end()) == std::vector<Str>{"a", "b", "a"});

  Shape::Dim storage[2];
  storage[0].size = 1;
  storage[1].size = 2;
  Repeated<Shape::Dim> dims = borrow(storage);
  dims.insert(arena, dims.begin(), std::move(dims[1]));
  dims.resize(arena, 2);
  dims.resize(arena, 3);
  CHECK((dims.size() == 3 && dims[0].size == 2 && dims[1].size == 1 && dims[2].size == 0));
  CHECK((storage[0].size == 1 && storage[1].size == 2));
}

TEST_CASE("insert and resize in a full arena fail and keep the list") {
  FixedArena<16> arena;
  Repeated<std::int64_t> list;
  REQUIRE(list.resize(arena, 2, 7));
  CHECK(list.insert(arena, list.begin(), 1) == nullptr);
  CHECK(!list.resize(arena, 3));
  CHECK(!list.resize(arena, SIZE_MAX, 1));
  CHECK((list.size() == 2 && list[0] == 7 && list[1] == 7));
  CHECK((list.resize(arena, 1) && list.insert(arena, list.begin(), 1) == list.begin()));

  Str storage[] = {"a", "b"};
  Repeated<Str> words = borrow(storage);
  CHECK((words.resize(arena, 1, "needs no room") && words.size() == 1));
}

TEST_CASE("a message can be built on borrowed storage, with no arena") {
  Shape::Dim dims[2];
  dims[0].size = 1;
  dims[1].name = "n";
  Shape shape;
  shape.dim = borrow(dims);
  tf::TensorProto tensor;
  tensor.tensor_shape = borrow(shape);
  std::vector<std::int32_t> values = {1, 2};
  tensor.int_val = borrow(values);
  CHECK(encoded_hex(tensor) == squeezed("1209 12020801 120312016e 3a020102"));

  GrowingArena arena;
  tensor.int_val.add(arena, 3);
  tensor.int_val[0] = 7;
  CHECK(values == std::vector<std::int32_t>{1, 2});
}

TEST_CASE("adding never writes to borrowed storage, even where an element was removed") {
  GrowingArena arena;
  std::int32_t values[] = {1, 2};
  Repeated<std::int32_t> shortened = borrow(values);
  shortened.pop_back();
  shortened.add(arena, 7);
  Repeated<std::int32_t> emptied = borrow(values);
  emptied.clear();
  emptied.add(arena, 8);
  CHECK((shortened.size() == 2 && shortened[0] == 1 && shortened[1] == 7));
  CHECK((emptied.size() == 1 && emptied[0] == 8));
  CHECK((values[0] == 1 && values[1] == 2));
}

TEST_CASE("a Map agrees with std::map through random edits, and keeps the order of adding") {
  std::mt19937 random(1);
  for (const std::uint32_t keys : {6U, 40U, 3000U}) {
    GrowingArena arena;
    Map<std::int32_t, std::uint32_t> map;
    std::map<std::int32_t, std::uint32_t> expected;
    std::vector<std::int32_t> order;
    for (std::uint32_t step = 0; step < keys * 3; ++step) {
      const std::int32_t key = static_cast<std::int32_t>(random() % keys) - 3;
      if (step % (keys / 6 + 3) == 0) {
        REQUIRE(map.erase(key) == (expected.erase(key) == 1));
        order.erase(std::remove(order.begin(), order.end(), key), order.end());
      } else {
        if (expected.insert_or_assign(key, step).second) order.push_back(key);
        map.set(arena, key, step);
      }
    }
    CHECK(std::equal(map.begin(),
                     map.end(),
                     order.begin(),
                     order.end(),
                     [&](const auto& entry, std::int32_t key) {
                       return entry.key == key && map.get(key) == &entry.value &&
                              entry.value == expected.at(key);
                     }));
    std::uint32_t place = detail::no_entry;
    CHECK(std::all_of(expected.begin(), expected.end(), [&](const auto& pair) {
      place = detail::neighbor_in(map, place, true);
      return map.begin()[place].key == pair.first;
    }));
    map.clear();
    CHECK(!map.contains(order.front()));
  }
}

TEST_CASE("a Map with Str keys is searched with any kind of string") {
  GrowingArena arena;
  Map<Str, std::int32_t> map;
  map.ensure(arena, "a") = 1;
  ++map.ensure(arena, "a");
  CHECK(*map.get(std::string("a")) == 2);
  CHECK(map.get("b") == nullptr);
  FixedArena<8> full;
  CHECK(map.ensure(full, "b") == nullptr);
  CHECK(map.size() == 1);
}

TEST_CASE("containers copy every kind of string, and take whole ranges") {
  GrowingArena arena;
  Repeated<Str> list;
  Repeated<std::int64_t> numbers;
  Map<Str, Str> map;
  std::vector<std::string> words = {"a", "b"};
  char buffers[2][1] = {{'c'}, {'d'}};  // with no NUL
  list.add_all(arena, words);
  list.add_all(arena, buffers);
  list.add(arena, borrow(words[0]));
  list.add(arena, {});
  map.set(arena, words[0], words[1]);
  map.set(arena, borrow(words[1]), borrow(words[0]));
  map.ensure(arena, std::as_const(buffers[0])) = "d";
  words = {"x", "x"};
  buffers[0][0] = buffers[1][0] = 'x';
  CHECK(std::vector<Str>(list.begin(), list.end()) ==
        std::vector<Str>{"a", "b", "c", "d", "a", ""});
  CHECK((map.size() == 3 && *map.get("a") == "b" && *map.get("b") == "a" && *map.get("c") == "d"));

  FixedArena<32> cramped;
  CHECK(!numbers.add_all(cramped, std::vector<int>{1, 2, 3}));
  CHECK(list.add(cramped, std::string(40, 'x')) == nullptr);
  CHECK(map.set(cramped, std::string(40, 'x'), "y") == nullptr);
}

TEST_CASE("a Oneof holds the field that was set last") {
  using tf::AttrValue;
  GrowingArena arena;
  AttrValue attr;
  CHECK(!attr.value.has_value());
  attr.value.set(AttrValue::i, 7);
  CHECK(attr.value.get(AttrValue::i) == 7);
  CHECK(attr.value.get(AttrValue::s).empty());
  CHECK(!attr.value.get(AttrValue::shape).unknown_rank);

  FixedArena<8> full;
  CHECK(attr.value.ensure(full, AttrValue::shape) == nullptr);
  CHECK(attr.value.holds(AttrValue::i));

  attr.value.ensure(arena, AttrValue::shape).unknown_rank = true;
  CHECK(attr.value.which() == AttrValue::shape);
  CHECK(attr.value.get(AttrValue::i) == 0);
  CHECK(encoded_hex(attr) == "3a021801");
  attr.value.set(AttrValue::shape, {});
  CHECK(attr.value.which() == Which{});
}

}  // namespace
}  // namespace profwire::test
