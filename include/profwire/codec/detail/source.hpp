// Reading from a source, whatever its type and however few bytes it delivers at a time.
#pragma once

#include <profwire/values/detail/allocation.hpp>
#include <profwire/wire/bytes.hpp>

namespace profwire::detail {

// Refers to a source, or to none, which has ended already.
class AnySource {
 public:
  AnySource() = default;

  // Pre: Source is an object type, and not const.
  template <class Source>
  explicit AnySource(Source* source)
      : source_(source), call_([](void* erased, MutableBytes room) -> Result<std::size_t> {
          return (*static_cast<Source*>(erased))(room);
        }) {}

  // At least one byte, or 0 at the end and after a failure. Pre: `room` is not empty.
  std::size_t read_some(MutableBytes room) {
    if (source_ == nullptr) return 0;
    const Result<std::size_t> size = call_(source_, room);
    if (size.ok() && *size != 0 && *size <= room.size()) return *size;
    if (!size.ok() || *size != 0) failure_ = size.ok() ? Status::from_errno(0) : size.status();
    source_ = nullptr;  // a terminal, say, would wait for more after its end
    return 0;
  }

  bool read_all(MutableBytes room) {
    for (std::size_t filled = 0; filled != room.size();) {
      const std::size_t size = read_some({room.data() + filled, room.size() - filled});
      if (size == 0) return false;
      filled += size;
    }
    return true;
  }

  bool failed() const { return !failure_.ok(); }

  // The source's own failure, placed at `offset`. Pre: failed().
  Status failure_at(std::size_t offset) const { return Access::make<Status>(failure_, offset); }

 private:
  void* source_ = nullptr;
  Result<std::size_t> (*call_)(void*, MutableBytes) = nullptr;
  Status failure_;
};

// Reads from `source` until `bytes` has `size` bytes, which then lie in the arena. It returns
// `truncated` if the source ends or fails first. A damaged length could claim 2 GiB, so memory for
// a long payload is taken in steps, as its bytes really arrive. `room_left(n)` is how much the
// arena may give once n bytes have arrived. Pre: bytes.size() <= size.
template <class RoomLeft>
StatusCode read_into_arena(AnySource& source, Bytes& bytes, std::size_t size, Arena& arena,
                           RoomLeft room_left) {
  constexpr std::size_t first_step = std::size_t{16} << 20U;
  constexpr std::size_t growth = 16;
  while (bytes.size() != size) {
    const std::size_t have = bytes.size();
    std::size_t step = have < size / growth ? have * growth : size;
    if (step < first_step) step = size < first_step ? size : first_step;

    const MemoryLimit limit(arena, room_left(have));
    auto* const room = static_cast<std::uint8_t*>(arena.allocate(step));
    if (room == nullptr) return MemoryLimit::failure(arena);
    if (have != 0) copy_bytes(room, bytes.data(), have);
    if (!source.read_all({room + have, step - have})) return StatusCode::truncated;
    bytes = Bytes(room, step);
  }
  return StatusCode::ok;
}

// Converts the failure of a length-prefixed message, which starts at offset `start`, into a failure
// of the whole input. All the bytes of that message were there, so `truncated` becomes `malformed`.
constexpr Status place_in_input(Status failure, std::size_t start) {
  const bool cut_off =
      failure.code() == StatusCode::truncated || failure.code() == StatusCode::too_large;
  return Status(cut_off ? StatusCode::malformed : failure.code(),
                start + failure.offset(),
                failure.field_number());
}

}  // namespace profwire::detail
