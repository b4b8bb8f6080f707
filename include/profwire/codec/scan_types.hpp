// What scan() is told, and what it tells its callback.
#pragma once

#include <profwire/values/optional.hpp>
#include <profwire/wire/format.hpp>

namespace profwire {

// The members that lead from a message down to a Repeated or a Map, as in
// FieldPath<&Library::shelves, &Shelf::books>. All but the last are a Box or a Repeated of
// messages.
template <auto First, auto... Rest>
struct FieldPath {};

// A message that holds the element being visited. It has the singular fields that came before that
// element. Its lists, maps and unknown fields, and the field that the path takes, stay empty at
// every depth.
template <class Message>
class Ancestor {
 public:
  const Message& operator*() const { return raw_.message; }
  const Message* operator->() const { return &raw_.message; }
  operator const Message&() const { return raw_.message; }

  // Its position in its own list; 0 if it is in none.
  std::size_t index() const { return raw_.index; }

 private:
  friend struct detail::Access;
  struct Raw {
    Message message;
    std::size_t index = 0;
  };
  Raw raw_;
};

struct ScanOptions {
  // Levels below the message that the path starts at.
  std::uint32_t max_depth = default_max_depth;
  // Bytes of the arena that may be in use at once. When unset, 64 MiB + 64 times the input's size,
  // which for a source is what it has delivered so far.
  Optional<std::size_t> max_memory;
  // Accept an element that lacks required fields.
  bool allow_partial = false;
};

}  // namespace profwire
