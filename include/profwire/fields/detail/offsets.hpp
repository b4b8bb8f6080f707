// A member's offset as a constant expression.
#pragma once

#include <profwire/values/detail/access.hpp>

namespace profwire::detail {

// offsetof takes a member's name, and a field list has only pointers to members. So a struct is
// laid over an array of bytes, and the member's address is compared with that of each byte.
template <class Struct>
union Overlay {
  constexpr Overlay() : object{} {}
  Struct object;
  unsigned char bytes[sizeof(Struct)];
};

template <class Struct, class Member, class Owner>
constexpr std::uint32_t offset_in(Member Owner::*member) {
  const Overlay<Struct>& overlay = default_instance<Overlay<Struct>>;
  const void* const address = &(overlay.object.*member);
  // The second pass is for a member that is packed.
  for (std::size_t step = alignof(Member);; step = 1) {
    for (std::size_t offset = 0; offset < sizeof(Struct); offset += step) {
      if (address == &overlay.bytes[offset]) return static_cast<std::uint32_t>(offset);
    }
  }
}

}  // namespace profwire::detail
