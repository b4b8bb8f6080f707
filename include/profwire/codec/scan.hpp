// Visiting the elements of one list in a message that need not fit in memory.
#pragma once

#include <profwire/codec/detail/scan/path.hpp>
#include <profwire/codec/scan_types.hpp>

namespace profwire {
inline namespace PROFWIRE_DETAIL_ENGINE {

// Calls `visit` with each element that `ThePath`, a FieldPath, leads to, in the input's order:
//
//   scan<FieldPath<&Library::shelves, &Shelf::books>>(
//       bytes, arena, [](const Book& book, const Ancestor<Shelf>& shelf) { ... });
//
// After the element, `visit` takes as many ancestors as it likes, the innermost first. It returns
// nothing, or false to stop with an ok status. Its arguments last until it returns, but their
// strings point into `input`. A map gives each MapEntry, and a key that comes twice is visited
// twice. The arena holds one element, and the submessages of the ancestors that are taken.
//
// Elements are checked as decode() checks them. What is skipped is checked only for its tag and its
// length, and ancestors not for required fields, so this can accept what decode() refuses.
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
// until `visit` returns, and after a stop the source stands somewhere past the last element. The
// arena also holds the ancestors' strings, and an element that is larger than `buffer`. A buffer of
// under 16 bytes gives buffer_too_small.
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
