// Deep copies: into a message that has content, or in place of it.
#pragma once

#include <profwire/codec/detail/fast/merge.hpp>
#include <profwire/codec/detail/table/merge.hpp>
#include <profwire/codec/options.hpp>
#include <profwire/wire/detail/engine_choice.hpp>

namespace profwire {
inline namespace PROFWIRE_DETAIL_ENGINE {

// As libprotobuf's MergeFrom: set fields overwrite, submessages merge, lists append, and a map's
// entry replaces the one with its key. Everything is copied into `arena`, strings included.
// Pre: neither lies within the other, though they may be one message.
// Post: after a failure `into` is valid but only partly merged.
template <class Message>
Status merge(const Message& from, Message& into, Arena& arena, const WalkOptions& options = {}) {
  return Status(detail::engine::merge(from, into, arena, options.max_depth));
}

// Replaces `into` with a copy of `from` that points only into `arena`. Either may hold the other.
// Post: after a failure `into` and the arena are as they were.
template <class Message>
Status clone(const Message& from, Message& into, Arena& arena, const WalkOptions& options = {}) {
  const std::size_t mark = arena.used();
  Message copy;
  const Status status = profwire::merge(from, copy, arena, options);
  if (status.ok()) {
    into = detail::stl::move(copy);
  } else {
    arena.rewind(mark);
  }
  return status;
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire
