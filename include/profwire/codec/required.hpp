// The check for proto2's required fields.
#pragma once

#include <profwire/codec/detail/fast/required.hpp>
#include <profwire/codec/detail/table/required.hpp>
#include <profwire/codec/options.hpp>
#include <profwire/wire/detail/engine_choice.hpp>

namespace profwire {
inline namespace PROFWIRE_DETAIL_ENGINE {

// missing_required with the field's number if a required field is unset at any depth.
template <class Message>
Status check_required(const Message& message, const WalkOptions& options = {}) {
  return detail::engine::check_required(message, options.max_depth);
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire
