// The standard alphabet of base64, for console frames and for JSON.
#pragma once

#include <profwire/wire/detail/standard.hpp>

namespace profwire::detail {

inline constexpr char base64_digits[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace profwire::detail
