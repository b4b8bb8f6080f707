// Following a scan's FieldPath down to its list. Each step of the path is a Level, which holds the
// Level of the next step. read_level() reads one message: it follows the field that is on the path,
// and skips the others, or stores them if the callback takes that message as an ancestor.
#pragma once

#include <profwire/codec/detail/scan/elements.hpp>
#include <profwire/fields/detail/table_of.hpp>
#include <profwire/fields/detail/table_values.hpp>

namespace profwire::detail {
inline namespace PROFWIRE_DETAIL_ENGINE {

// Stores the field in `message` if it is a singular one of that, and skips it otherwise. Lists are
// left out at every depth, so what an ancestor holds does not grow with them. `index` is as for
// MessageTable::find. Ancestors are few, so with either engine this goes by their tables.
inline bool keep_if_singular(Scanner& scanner, MessageBounds parent, const FieldHead& head,
                             MessageTable table, void* message, std::uint32_t& index) {
  if (!table.find(number_of(head.tag), index)) return scanner.skip(head);
  if (store_simple_number(message, table.word_at(index), head.tag, head.bits)) {
    ++index;
    return true;
  }
  const TableField field = table.field(index);
  if (head.tag != field.tag() || !field.is_singular()) return scanner.skip(head);

  // For a single number or string, prepare_value() allocates nothing and cannot fail.
  if (field.holds_numbers()) {
    if (!field.checked || is_known_enum_value(field, head.bits)) {
      void* const value = prepare_value(message, field, scanner.arena);
      store_number(value, field.value_size, number_from_wire(field.encoding, head.bits));
    }
    return true;
  }
  if (!field.holds_messages()) {
    Str text;
    if (!scanner.take_text(head, field.checked, text) || !scanner.keep(head, text)) return false;
    store_text(prepare_value(message, field, scanner.arena), text);
    return true;
  }

  MessageBounds bounds{};
  if (!scanner.enter(head, parent, bounds)) return false;
  void* child = nullptr;
  {
    const MemoryLimit limit = scanner.limit_memory();
    child = prepare_value(message, field, scanner.arena);
  }
  if (child == nullptr) return scanner.fail_to_allocate(head);
  std::uint32_t inner_index = 0;
  for (FieldHead inner; !scanner.at_end(bounds);) {
    if (!scanner.next(bounds, inner) ||
        !keep_if_singular(scanner, bounds, inner, submessage_table(field), child, inner_index)) {
      return false;
    }
  }
  return true;
}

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

// What lies below the last step.
template <class... Steps>
struct Level {};

// One step of the path: the message that holds Field. `Rest` are the fields of the steps below.
template <class Field, class... Rest>
struct Level<Field, Rest...> {
  using Message = typename Field::Message;

  Ancestor<Message> self;
  std::size_t children_seen = 0;
  // Outlives each child, since a Box that comes in parts is still one message.
  Level<Rest...> below;
};

// Whether the callback's last parameter is the ancestor at which this question started. Each step
// on the way down adds its own ancestor to the front of `Outer`.
template <class Visit, class... Outer, class Field, class... Rest>
constexpr bool is_outermost_taken(FieldList<Field, Rest...> /*steps*/) {
  using Self = Ancestor<typename Field::Message>;
  if constexpr (sizeof...(Rest) != 0) {
    return is_outermost_taken<Visit, Self, Outer...>(FieldList<Rest...>{});
  } else {
    static_assert(!Field::is_singular, "A FieldPath must end at a Repeated or a Map");
    return stl::is_invocable_v<Visit&, const ElementIn<Field>&, const Self&, const Outer&...>;
  }
}

// Returns a function of the element alone, which calls `visit` with it and the ancestors, and says
// whether to go on.
template <class Field, class Visit, class... Ancestors>
auto with_ancestors(const Arena& arena, Visit& visit, const Ancestors&... ancestors) {
  static_assert(stl::is_invocable_v<Visit&, const ElementIn<Field>&, const Ancestors&...>,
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

// Reads `field`, which is the one on the path. Here and in read_level(), `ancestors` are those that
// the callback takes: none, or this level's and perhaps more.
template <class Field, class... Rest, class Visit, class... Ancestors>
bool follow_field([[maybe_unused]] Level<Field, Rest...>& level, Scanner& scanner,
                  MessageBounds bounds, const FieldHead& field, Visit& visit,
                  const Ancestors&... ancestors) {
  if constexpr (sizeof...(Rest) == 0) {
    auto visit_element = with_ancestors<Field>(scanner.arena, visit, ancestors...);
    return visit_field<Field>(scanner, bounds, field, visit_element);
  } else {
    static_assert(Field::Encoding::is_message &&
                      (Field::shape == Shape::box || Field::shape == Shape::repeated),
                  "Before its last step, a FieldPath goes through a Box or a Repeated of messages");
    static_assert(stl::is_same_v<typename Field::Value, typename Level<Rest...>::Message>,
                  "Each step of a FieldPath must be a member of the message that the last led to");
    MessageBounds child{};
    if (!scanner.enter(field, bounds, child)) return false;
    if (Field::is_singular) return scan_level(level.below, scanner, child, visit, ancestors...);
    const std::size_t mark = scanner.arena.used();
    Access::raw(construct_empty<Level<Rest...>>(&level.below)->self).index = level.children_seen++;
    const bool ok = scan_level(level.below, scanner, child, visit, ancestors...);
    scanner.arena.rewind(mark);
    return ok;
  }
}

template <class Field, class... Rest, class Visit, class... Ancestors>
bool read_level(Level<Field, Rest...>& level, Scanner& scanner, MessageBounds bounds, Visit& visit,
                const Ancestors&... ancestors) {
  [[maybe_unused]] std::uint32_t table_index = 0;
  for (FieldHead field;;) {
    if constexpr (sizeof...(Rest) == 0 && has_nested_elements<Field> && !optimize_size) {
      auto visit_element = with_ancestors<Field>(scanner.arena, visit, ancestors...);
      if (!visit_block<Field>(scanner, bounds, visit_element)) return false;
    }
    if (scanner.at_end(bounds)) return true;
    if (!scanner.next(bounds, field)) return false;
    bool ok = false;
    if (field.tag == Field::tag || (Field::packable && field.tag == Field::packed_tag)) {
      ok = follow_field(level, scanner, bounds, field, visit, ancestors...);
    } else if constexpr (sizeof...(Ancestors) != 0) {
      const MessageTable table = table_of<typename Field::Message>();
      void* const message = &Access::raw(level.self).message;
      ok = keep_if_singular(scanner, bounds, field, table, message, table_index);
    } else {
      ok = scanner.skip(field);
    }
    if (!ok) return false;
  }
}

// `outer` holds the ancestors above `level` that the callback takes.
template <class... Steps, class Visit, class... Outer>
bool scan_level(Level<Steps...>& level, Scanner& scanner, MessageBounds bounds, Visit& visit,
                const Outer&... outer) {
  if constexpr (sizeof...(Outer) != 0 || is_outermost_taken<Visit>(FieldList<Steps...>{})) {
    return read_level(level, scanner, bounds, visit, level.self, outer...);
  } else {
    return read_level(level, scanner, bounds, visit);
  }
}

template <auto First, auto... Rest, class Visit>
Status scan_path(FieldPath<First, Rest...> /*path*/, Scanner& scanner, Visit& visit) {
  Level<FieldAt<First>, FieldAt<Rest>...> outermost;
  scan_level(outermost, scanner, {MessageBounds::open_end, scanner.options.max_depth}, visit);
  return scanner.status();
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::detail
