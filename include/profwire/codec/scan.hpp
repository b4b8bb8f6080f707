// Visiting the elements of one list in a message that need not fit in memory.
#pragma once

#include <profwire/codec/detail/scan/path.hpp>
#include <profwire/codec/required.hpp>
#include <profwire/codec/scan_types.hpp>
#include <profwire/values/arena.hpp>
#include <profwire/values/status.hpp>
#include <profwire/wire/bytes.hpp>

namespace profwire {

inline namespace PROFWIRE_DETAIL_ENGINE {

// Calls `visit` with each element that `ThePath`, a FieldPath, leads to, in the input's order:
//
//   scan<FieldPath<&Library::shelves, &Shelf::books>>(
//       bytes, arena, [](const Book& book, const Ancestor<Shelf>& shelf) { ... });
//
// After the element, `visit` takes as many ancestors as it likes, the innermost first. It returns
// nothing, or false to stop. Its arguments last until it returns, but their strings point into
// `input`. Elements are checked as decode() checks them; what is skipped is not looked into.
// Pre: `visit` does not use `arena`.
// Post: the arena has back what the call took. After a failure, every element before the fault has
// been visited.
template <class ThePath, class Visit>
Status scan(Bytes input, Arena& arena, Visit&& visit, const ScanOptions& options = {}) {
  if (input.size() > max_message_size) return Status(StatusCode::too_large, max_message_size);
  detail::Scanner scanner(detail::Window(input), arena, options);
  return detail::scan_path(ThePath{}, scanner, visit);
}

// The same over a source, which is any callable Result<std::size_t>(MutableBytes) that returns how
// many bytes it delivered, and 0 at the end. It is read through `buffer`, so strings too last only
// until `visit` returns. An element that is larger than `buffer` is read into the arena. A buffer
// of under 16 bytes gives buffer_too_small.
template <class ThePath, class Source, class Visit>
Status scan(Source&& source, MutableBytes buffer, Arena& arena, Visit&& visit,
            const ScanOptions& options = {}) {
  if (buffer.size() < detail::Window::smallest_buffer) return Status(StatusCode::buffer_too_small);
  auto pull = [&source](MutableBytes room) -> Result<std::size_t> { return source(room); };
  detail::Scanner scanner(detail::Window(detail::AnySource(&pull), buffer), arena, options);
  return detail::scan_path(ThePath{}, scanner, visit);
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire
