// Following a scan's FieldPath down to its list. Each step of the path is a Level, which holds the
// Level of the next step. read_level() reads one message: it follows the field that is on the path,
// and skips the others, or stores them if the callback takes that message as an ancestor.
#pragma once

#include <profwire/codec/detail/scan/ancestors.hpp>
#include <profwire/codec/detail/scan/elements.hpp>
#include <profwire/codec/scan_types.hpp>
#include <profwire/fields/detail/table_of.hpp>

namespace profwire::detail {

inline namespace PROFWIRE_DETAIL_ENGINE {

template <auto Pointer, class Field, class... Rest>
auto find_field(FieldList<Field, Rest...> /*fields*/) {
  if constexpr (same_member(Pointer, Field::pointer)) {
    return Field{};
  } else {
    static_assert(sizeof...(Rest) != 0, "Each step of a FieldPath must be a declared field");
    return find_field<Pointer>(FieldList<Rest...>{});
  }
}

template <auto Pointer>
using FieldAt =
    decltype(find_field<Pointer>(FieldsOf<typename MemberPointer<decltype(Pointer)>::Message>{}));

// One step of the path: the message that holds Field. `Rest` are the fields of the steps below.
template <class Visit, class Field, class... Rest>
struct Level;

// The last step.
template <class Visit, class Field>
struct Level<Visit, Field> {
  using Message = typename Field::Message;
  static_assert(!Field::is_singular, "A FieldPath must end at a Repeated or a Map");
  static constexpr bool is_last = true;

  Ancestor<Message> self;

  // Whether Visit takes exactly these after the element.
  template <class... Ancestors>
  static constexpr bool visit_takes =
      stl::is_invocable_v<Visit&, const ElementIn<Field>&, const Ancestors&...>;

  // Whether the callback's last parameter is the ancestor at which this question started. Each
  // Level on the way down adds its own ancestor to the front of the list.
  template <class... Outer>
  static constexpr bool is_outermost_taken = visit_takes<Ancestor<Message>, Outer...>;

  // Returns a function of the element alone, which calls `visit` with it and the ancestors, and
  // says whether to go on.
  template <class... Ancestors>
  static auto bind(const Arena& arena, Visit& visit, const Ancestors&... ancestors) {
    static_assert(visit_takes<Ancestors...>,
                  "scan's callback takes the element, and then may take its ancestors, the "
                  "innermost first, all by const reference");
    using Returned = stl::invoke_result_t<Visit&, const ElementIn<Field>&, const Ancestors&...>;
    static_assert(stl::is_void_v<Returned> || stl::is_same_v<Returned, bool>,
                  "scan's callback returns nothing, or a bool that is false to stop");
    return [&](const ElementIn<Field>& element) {
      const std::size_t used_before_visit = arena.used();
      bool goes_on = true;
      if constexpr (stl::is_void_v<Returned>) {
        visit(element, ancestors...);
      } else {
        goes_on = visit(element, ancestors...);
      }
      PROFWIRE_ASSERT(arena.used() == used_before_visit);
      return goes_on;
    };
  }

  static bool is_on_path(std::uint32_t tag) { return holds_elements<Field>(tag); }

  template <class... Ancestors>
  bool follow(Scanner& scanner, MessageBounds bounds, const FieldHead& field, Visit& visit,
              const Ancestors&... ancestors) {
    auto visit_element = bind(scanner.arena, visit, ancestors...);
    return visit_field<Field>(scanner, bounds, field, visit_element);
  }

  template <class... Ancestors>
  bool follow_block([[maybe_unused]] Scanner& scanner, [[maybe_unused]] MessageBounds bounds,
                    Visit& visit, const Ancestors&... ancestors) {
    [[maybe_unused]] auto visit_element = bind(scanner.arena, visit, ancestors...);
    if constexpr (has_nested_elements<Field> && !optimize_size) {
      return visit_block<Field>(scanner, bounds, visit_element);
    } else {
      return true;
    }
  }
};

// Reads the message of `level`. `ancestors` are those that the callback takes: none, or this
// level's and perhaps more.
template <class TheLevel, class Visit, class... Ancestors>
bool read_level(TheLevel& level, Scanner& scanner, MessageBounds bounds, Visit& visit,
                const Ancestors&... ancestors) {
  [[maybe_unused]] std::uint32_t table_index = 0;
  for (FieldHead field;;) {
    if constexpr (TheLevel::is_last) {
      if (!level.follow_block(scanner, bounds, visit, ancestors...)) return false;
    }
    if (scanner.at_end(bounds)) return true;
    if (!scanner.next(bounds, field)) return false;
    bool ok = false;
    if (TheLevel::is_on_path(field.tag)) {
      ok = level.follow(scanner, bounds, field, visit, ancestors...);
    } else if constexpr (sizeof...(Ancestors) != 0) {
      ok = keep_if_singular(scanner,
                            bounds,
                            field,
                            table_of<typename TheLevel::Message>(),
                            &Access::raw(level.self).message,
                            table_index);
    } else {
      ok = scanner.skip(field);
    }
    if (!ok) return false;
  }
}

// `outer` holds the ancestors above `level` that the callback takes.
template <class TheLevel, class Visit, class... Outer>
bool scan_level(TheLevel& level, Scanner& scanner, MessageBounds bounds, Visit& visit,
                const Outer&... outer) {
  if constexpr (sizeof...(Outer) != 0 || TheLevel::template is_outermost_taken<>) {
    return read_level(level, scanner, bounds, visit, level.self, outer...);
  } else {
    return read_level(level, scanner, bounds, visit);
  }
}

template <class Visit, class Field, class... Rest>
struct Level {
  using Message = typename Field::Message;
  using Below = Level<Visit, Rest...>;
  static_assert(Field::Encoding::is_message &&
                    (Field::shape == Shape::box || Field::shape == Shape::repeated),
                "Before its last step, a FieldPath goes through a Box or a Repeated of messages");
  static_assert(stl::is_same_v<typename Field::Value, typename Below::Message>,
                "Each step of a FieldPath must be a member of the message that the last led to");
  static constexpr bool is_last = false;

  Ancestor<Message> self;
  std::size_t children_seen = 0;
  // Outlives each child, since a Box that comes in parts is still one message.
  Below below;

  template <class... Outer>
  static constexpr bool is_outermost_taken =
      Below::template is_outermost_taken<Ancestor<Message>, Outer...>;

  static bool is_on_path(std::uint32_t tag) { return tag == Field::tag; }

  template <class... Ancestors>
  bool follow(Scanner& scanner, MessageBounds bounds, const FieldHead& field, Visit& visit,
              const Ancestors&... ancestors) {
    MessageBounds child{};
    if (!scanner.enter(field, bounds, child)) return false;
    if constexpr (Field::is_singular) {
      return scan_level(below, scanner, child, visit, ancestors...);
    } else {
      const std::size_t mark = scanner.arena.used();
      Access::raw(construct_empty<Below>(&below)->self).index = children_seen++;
      const bool ok = scan_level(below, scanner, child, visit, ancestors...);
      scanner.arena.rewind(mark);
      return ok;
    }
  }
};

template <auto First, auto... Rest, class Visit>
Status scan_path(FieldPath<First, Rest...> /*path*/, Scanner& scanner, Visit& visit) {
  Level<Visit, FieldAt<First>, FieldAt<Rest>...> outermost;
  scan_level(outermost, scanner, {MessageBounds::open_end, scanner.options.max_depth}, visit);
  return scanner.status();
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::detail
