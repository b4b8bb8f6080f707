// The calls on one field, as a macro for each kind of field. fields.hpp applies them.
#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "lists.hpp"
#include "maps.hpp"

namespace twin {

struct Visit {
  static constexpr int show_all = -1;
  static constexpr int only_count = -2;

  Script& script;
  int chosen;  // the position of the field to change, or one of the above
  int fields = 0;

  // Moves on to the next field. If that is the chosen one, returns which of its `calls` calls to
  // make. Otherwise returns show_all or only_count.
  int next(const char* name, int number, int calls) {
    if (chosen == show_all) say(name, number);
    if (fields++ == chosen) return script.choose(name, calls);
    return chosen == show_all ? show_all : only_count;
  }
};

template <class T>
void show(const T& value, Script& script);
template <class T>
void change(T& value, Script& script);

#define TYPE_OF(call) std::decay_t<decltype(call)>
#define SWITCH(name, Name, calls) switch (v.next(#name, m.k##Name##FieldNumber, calls))

#define NUMBER(name, Name)                                                       \
  SWITCH(name, Name, 3) {                                                        \
    case Visit::only_count: break;                                               \
    case Visit::show_all: say(m.has_##name(), m.name(), sizeof m.name()); break; \
    case 0: m.clear_##name(); break;                                             \
    default: m.set_##name(make<TYPE_OF(m.name())>(v.script));                    \
  }

#define ENUM(name, Name)                                                                       \
  SWITCH(name, Name, 3) {                                                                      \
    case Visit::only_count: break;                                                             \
    case Visit::show_all: say(m.has_##name(), m.name(), m.Name##_Name(m.name())); break;       \
    case 0: m.clear_##name(); break;                                                           \
    default: m.set_##name(static_cast<TYPE_OF(m.name())>(v.script.below(m.Name##_ARRAYSIZE))); \
  }

// What a string and a submessage have in common: calls 0 to 4.
#define OWNED_CASES(name)                                                             \
  case Visit::only_count: break;                                                      \
  case Visit::show_all:                                                               \
    say(m.has_##name());                                                              \
    show(m.name(), v.script);                                                         \
    break;                                                                            \
  case 0: m.clear_##name(); break;                                                    \
  case 1: m.set_allocated_##name(nullptr); break;                                     \
  case 2: m.set_allocated_##name(new auto(make<TYPE_OF(m.name())>(v.script))); break; \
  case 3: {                                                                           \
    const std::unique_ptr<TYPE_OF(m.name())> released(m.release_##name());            \
    say(released ? key_of(*released) : "null");                                       \
    break;                                                                            \
  }                                                                                   \
  case 4: m.mutable_##name(); break;                                                  \
  default: change(*m.mutable_##name(), v.script); break

// Writes through a pointer that was kept when the field was cleared.
#define WRITE_AFTER_CLEAR(name)            \
  {                                        \
    auto* const kept = m.mutable_##name(); \
    m.clear_##name();                      \
    change(*kept, v.script);               \
    m.clear_##name();                      \
    say(key_of(*kept));                    \
  }

#define SUBMESSAGE(name, Name)      \
  SWITCH(name, Name, 13) {          \
    OWNED_CASES(name);              \
    case 5: WRITE_AFTER_CLEAR(name) \
  }

// In a oneof and in proto3, libprotobuf frees a submessage when it is cleared.
#define FREED_SUBMESSAGE(name, Name) \
  SWITCH(name, Name, 12) { OWNED_CASES(name); }

#define STRING(name, Name)                                            \
  SWITCH(name, Name, 12) {                                            \
    OWNED_CASES(name);                                                \
    case 5: m.set_##name(make<std::string>(v.script)); break;         \
    case 6: m.set_##name(make<std::string>(v.script).c_str()); break; \
    case 7: m.set_##name("a\0b", 3); break;                           \
    case 8: m.set_##name(m.name()); break;                            \
    case 9: m.set_##name({}); break;                                  \
    case 10: WRITE_AFTER_CLEAR(name)                                  \
  }

// What all lists have in common: calls 0, and 6 and up.
#define LIST_CASES(name)                                                 \
  case Visit::only_count: break;                                         \
  case Visit::show_all:                                                  \
    say(m.name##_size(), m.name().size());                               \
    for (int i = 0; i < m.name##_size(); ++i) show(m.name(i), v.script); \
    break;                                                               \
  case 0: m.clear_##name(); break;                                       \
  default:                                                               \
    call_on_list(*m.mutable_##name(), v.script);                         \
    break

#define NUMBERS(name, Name)                                          \
  SWITCH(name, Name, 9) {                                            \
    LIST_CASES(name);                                                \
    case 1: m.add_##name(make<TYPE_OF(m.name(0))>(v.script)); break; \
    case 2: m.add_##name(0); m.set_##name(0, -1);                    \
  }

#define SUBMESSAGES(name, Name)                                               \
  SWITCH(name, Name, 8) {                                                     \
    LIST_CASES(name);                                                         \
    case 1:                                                                   \
    case 2: change(*m.add_##name(), v.script); break;                         \
    case 3:                                                                   \
    case 4:                                                                   \
    case 5:                                                                   \
      if (m.name##_size() != 0)                                               \
        change(*m.mutable_##name(v.script.below(m.name##_size())), v.script); \
  }

#define STRINGS(name, Name)                                             \
  SWITCH(name, Name, 9) {                                               \
    LIST_CASES(name);                                                   \
    case 1: m.add_##name(make<std::string>(v.script)); break;           \
    case 2: m.add_##name("a\0b", 3); break;                             \
    case 3:                                                             \
      m.add_##name("first");                                            \
      m.set_##name(0, make<std::string>(v.script));                     \
      m.add_##name(m.name(0));                                          \
      break;                                                            \
    case 4:                                                             \
      change(*m.add_##name(), v.script);                                \
      m.set_##name(0, "a\0b", 3);                                       \
      break;                                                            \
    case 5:                                                             \
      if (m.name##_size() != 0) change(*m.mutable_##name(0), v.script); \
  }

#define MAP(name, Name)                                                         \
  SWITCH(name, Name, 12) {                                                      \
    case Visit::only_count: break;                                              \
    case Visit::show_all:                                                       \
      say(m.name##_size(), m.name().size(), m.name().empty());                  \
      for (const std::string& key : sorted_keys(m.name())) {                    \
        say(hex(key));                                                          \
        show(m.name().at(key), v.script);                                       \
      }                                                                         \
      break;                                                                    \
    case 0: m.clear_##name(); break;                                            \
    case 1:                                                                     \
    case 2:                                                                     \
    case 3:                                                                     \
    case 4: change((*m.mutable_##name())[make_key(v.script)], v.script); break; \
    default: call_on_map(*m.mutable_##name(), v.script);                        \
  }

}  // namespace twin
