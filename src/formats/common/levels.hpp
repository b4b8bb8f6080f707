// How a field counts towards max_depth.
#pragma once

#include <cstdint>

#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail {

// Between a message and a value of this field. A map's entry is a level, as on the wire.
inline std::uint32_t levels_to_value(const FieldDescriptor& field) {
  return (field.shape == Shape::map ? 1U : 0U) + (field.type == FieldType::message ? 1U : 0U);
}

}  // namespace profwire::detail
