// From a byte offset to a field path.
#pragma once

#include <cstddef>
#include <string>

#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/wire/bytes.hpp>

#include "formats/common/field_path.hpp"

namespace profwire::detail::diagnose {

// The path of the field that starts at `offset`, or as much of it as the bytes there allow. An
// unknown field goes by its number: stats[0].(field 99).
std::string path_at(Bytes input, const MessageDescriptor& type, std::size_t offset,
                    PathBuilder path = {});

}  // namespace profwire::detail::diagnose
