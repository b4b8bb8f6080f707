// Breaks the precondition that its argument names. See preconditions.sh.
#ifdef OWN_ASSERT
#include <cstdlib>
#define PROFWIRE_ASSERT(condition) ((condition) ? void() : std::_Exit(42))
#endif

#include <cstdint>
#include <string_view>

#include <profwire/codec/scan.hpp>
#include <profwire/firmware/recorder.hpp>
#include <profwire/schemas/tf/tensor_shape.hpp>
#include <profwire/wire/writer.hpp>

namespace pw = profwire;
using Shape = pw::tf::TensorShapeProto;

static_assert(pw::Str("ab")[1] == 'b', "the check must not keep a function from being constexpr");

struct Layer {
  char name[32];
};
pw::Optional<pw::Str> name_of(const Layer& layer) { return layer.name; }

int main(int argc, char** argv) {
  const std::string_view how = argc == 2 ? argv[1] : "";
  pw::FixedArena<256> arena;
  pw::Repeated<int> list;
  pw::Repeated<int> empty;
  if (!list.resize(arena, 3)) return 1;
  std::uint8_t room[16] = {0x12, 0x00};

  int seen = 0;
  if (how == "index") seen = list[3];
  if (how == "front") seen = empty.front();
  if (how == "back") seen = empty.back();
  if (how == "string") seen = pw::Str("abc")[3] == 0 ? 0 : 1;
  if (how == "member") seen = static_cast<int>(name_of({"conv"})->size());
  if (how == "bytes") seen = pw::Bytes(room, 2)[2];
  if (how == "pop_back") empty.pop_back();
  if (how == "erase") list.erase(list.end());
  if (how == "insert") seen = list.insert(arena, list.end() + 1, 0) == nullptr ? 1 : 0;
  if (how == "add_all") seen = list.add_all(arena, list) ? 0 : 1;
  if (how == "allocate") seen = arena.allocate(0) == nullptr ? 1 : 0;
  if (how == "payload") pw::Writer(room).length_delimited(1, {room + 4, 2});
  if (how == "scan") {
    const auto uses_arena = [&](const Shape::Dim& /*dim*/) { return arena.copy("x").ok(); };
    seen = pw::scan<pw::FieldPath<&Shape::dim>>({room, 2}, arena, uses_arena).ok() ? 0 : 1;
  }
  if (how == "reset") {
    pw::FixedRecorder<1> recorder([] { return std::uint32_t{0}; }, 1000, pw::CounterBits{32});
    static_cast<void>(recorder.begin("ADD"));
    recorder.reset();
  }
  return seen + list[2] + list.back();
}
