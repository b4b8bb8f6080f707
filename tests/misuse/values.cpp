// Uses that would dangle, share or write to const storage, and so must not compile. See check.sh.
#ifdef WORD_FOR_THE_ENGINE  // error: PROFWIRE_OPTIMIZE_SIZE must be 0 or 1
#define PROFWIRE_OPTIMIZE_SIZE ON
#endif

#include <string>
#include <type_traits>
#include <utility>

#include <profwire/codec/delimited.hpp>
#include <profwire/firmware/recorder.hpp>
#include <profwire/schemas/tf/attr_value.hpp>

namespace pw = profwire;
using Shape = pw::tf::TensorShapeProto;

// op.name = std::to_string(i), and its relatives.
static_assert(!std::is_assignable_v<pw::Str&, std::string>);
static_assert(!std::is_assignable_v<pw::Str&, const std::string&>);
static_assert(!std::is_assignable_v<pw::Str&, std::string_view>);
static_assert(!std::is_assignable_v<pw::Str&, const char*>);
static_assert(!std::is_assignable_v<pw::Str&, char (&)[8]>);
static_assert(!std::is_assignable_v<pw::Optional<pw::Str>&, std::string>);
static_assert(!std::is_assignable_v<pw::Optional<pw::Str>&, const char*>);
static_assert(!std::is_assignable_v<pw::Optional<pw::Str>&, char (&)[8]>);
static_assert(std::is_assignable_v<pw::Optional<pw::Str>&, const char (&)[8]>);

// *op.name = "b" would change a copy.
static_assert(!std::is_assignable_v<pw::Str, const char (&)[2]>);
static_assert(!std::is_assignable_v<pw::Optional<int>, int>);

static_assert(!std::is_assignable_v<pw::Str&, char (&&)[8]>);
static_assert(!std::is_assignable_v<pw::Optional<pw::Str>&, const char (&&)[8]>);

// Refusing an assignment to a temporary takes none of this away.
template <class T>
constexpr bool is_plain_value = std::is_trivially_copyable_v<T>&&
    std::is_trivially_copy_assignable_v<T>&& std::is_standard_layout_v<T>;
static_assert(is_plain_value<pw::Str> && is_plain_value<pw::Optional<pw::Str>> &&
              is_plain_value<pw::Optional<float>>);
constexpr pw::Optional<pw::Str> renamed(pw::Optional<pw::Str> name, pw::Str text) {
  text = "new";
  name = text;
  return name;
}
static_assert(renamed("old", "old") == "new");

// attr.i names a case of the oneof, and must not pass for its value.
static_assert(!std::is_constructible_v<std::int64_t, decltype(pw::tf::AttrValue::i)>);
static_assert(!std::is_constructible_v<bool, decltype(pw::tf::AttrValue::b)>);

// A copy would share spare room.
template <class T>
constexpr bool moves_only = std::is_nothrow_move_assignable_v<T> &&
                            !std::is_copy_constructible_v<T> && !std::is_copy_assignable_v<T>;
static_assert(moves_only<pw::Repeated<int>> && moves_only<pw::Map<int, int>> &&
              moves_only<pw::Box<Shape>> && moves_only<Shape::Dim> &&
              moves_only<pw::tf::AttrValue>);

// Keys cannot change, and so entries cannot be reordered.
static_assert(!std::is_move_assignable_v<pw::MapEntry<int, int>>);
static_assert(std::is_const_v<decltype(pw::MapEntry<int, int>::key)>);

// A counter's width must be given, and cannot be taken for its rate; a tag is not a buffer.
static_assert(!std::is_constructible_v<pw::FixedRecorder<1>, pw::TickFunction, std::uint32_t>);
static_assert(!std::is_constructible_v<pw::FixedRecorder<1>, pw::TickFunction, std::uint32_t, int>);
static_assert(!std::is_constructible_v<pw::ScopedEvent, pw::Recorder&, char (&)[8]>);

// Output cannot go to const storage.
static_assert(!std::is_constructible_v<pw::MutableBytes, const char*, std::size_t>);
static_assert(!std::is_constructible_v<pw::MutableBytes, const std::string&>);

bool use(pw::Arena& arena, pw::tf::TensorProto& tensor, const std::string& bytes,
         [[maybe_unused]] pw::Recorder& recorder) {
  Shape shape;
#ifdef DECODE_A_TEMPORARY  // error: would point into a temporary
  return pw::decode(bytes + "x", shape, arena).ok();
#endif
#ifdef DECODE_A_TEMPORARY_MAPPING  // error: would point into a temporary
  struct MappedFile {
    ~MappedFile() {}
    const char* data() const { return nullptr; }
    std::size_t size() const { return 0; }
  };
  return pw::decode(MappedFile(), shape, arena).ok();
#endif
#ifdef BORROW_A_TEMPORARY  // error: A temporary cannot be borrowed
  tensor.tensor_content = pw::borrow(std::to_string(3));
#endif
#ifdef BORROW_A_CONST_ARRAY  // error: cannot borrow const storage
  static const float in_flash[] = {1, 2};
  tensor.float_val = pw::borrow(in_flash);
#endif
#ifdef BORROW_A_CONST_MESSAGE  // error: cannot borrow const storage
  tensor.tensor_shape = pw::borrow(std::as_const(shape));
#endif
#ifdef WRITE_THROUGH_A_BOX  // error: read-only|const
  tensor.tensor_shape->unknown_rank = true;
#endif
#ifdef IGNORE_A_STATUS  // error: nodiscard
  pw::decode(bytes, shape, arena);
#endif
#ifdef IGNORE_A_FULL_ARENA_IN_A_LIST  // error: nodiscard
  tensor.int_val.add(arena, 3);
#endif
#ifdef IGNORE_A_FULL_ARENA_IN_A_MAP  // error: nodiscard
  pw::Map<int, int>().set(arena, 1, 2);
#endif
#ifdef KEY_OF_ANOTHER_TYPE  // error: no matching
  return pw::Map<int, int>().set(arena, pw::WireType::varint, 2) != nullptr;
#endif
#ifdef IGNORE_A_FULL_ARENA_IN_A_BOX  // error: nodiscard
  tensor.tensor_shape.ensure(arena);
#endif
#ifdef TEST_AN_OPTIONAL_BOOL  // error: say which is meant
  if (pw::Optional<bool>(false)) return true;
#endif
#ifdef DECODE_INTO_A_BOX  // error: This type is not a message
  return pw::decode(bytes, tensor.tensor_shape, arena).ok();
#endif
#ifdef DECODE_INTO_WHAT_A_BOX_READS_AS  // error: cannot decode into a const message
  return pw::decode(bytes, *tensor.tensor_shape, arena).ok();
#endif
#ifdef SINK_RETURNS_A_COUNT  // error: returns a bool
  return pw::write_delimited(
             shape,
             [](pw::Bytes written) { return written.size(); },
             arena)
      .ok();
#endif
#ifdef EVENT_WITH_NO_NAME  // error: nodiscard
  pw::ScopedEvent(recorder, "CONV");
#endif
#ifdef ASSIGN_TO_WHAT_AN_OPTIONAL_READS_AS  // error: deleted
  pw::Optional<pw::Str> name;
  *name = "b";
#endif
#ifdef ASSIGN_TO_WHAT_A_ONEOF_READS_AS  // error: deleted
  pw::tf::AttrValue().value.get(pw::tf::AttrValue::s) = "b";
#endif
#ifdef ASSIGN_TO_A_RESULT  // error: deleted
  *arena.copy(bytes) = {};
#endif
#ifdef ASSIGN_TO_A_FALLBACK  // error: deleted
  pw::Optional<pw::Str>().value_or("a") = tensor.tensor_content;
#endif
#ifdef ASSIGN_TO_A_TEMPORARY_OPTIONAL  // error: deleted
  pw::Optional<int>() = 1;
#endif
#ifdef INSERT_AT_AN_INDEX  // error: deleted
  return tensor.int_val.insert(arena, 0, 3) != nullptr;
#endif
#ifdef RESIZE_WITH_A_MESSAGE  // error: A message cannot be copied
  return shape.dim.resize(arena, 2, Shape::Dim());
#endif
#ifdef ORDER_A_NUMBER_AND_A_STRING  // error: no match|invalid operands
  return pw::Optional<int>() < pw::Optional<pw::Str>();
#endif
#ifdef CASE_OF_ANOTHER_ONEOF  // error: not a field of this Oneof
  pw::tf::AttrValue().value.set(pw::Case<3, float>(), 1);
#endif
  return pw::decode(bytes, shape, arena).ok() && tensor.tensor_shape->unknown_rank;
}
