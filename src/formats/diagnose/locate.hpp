// Finds the path of the field at a byte offset in an encoded message.
#pragma once

#include <cstddef>
#include <string>

#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/wire/bytes.hpp>

#include "formats/common/field_path.hpp"

namespace profwire::detail::diagnose {

// Returns the path of the field that starts at `offset`, or as much of the path as damaged bytes
// allow. An unknown field is shown by its number: stats[0].(field 99). If `input` is not the root
// message, `path` holds the steps that lead to it.
std::string path_at(Bytes input, const MessageDescriptor& type, std::size_t offset,
                    PathBuilder path = {});

}  // namespace profwire::detail::diagnose
