// The printer behind operator<<, which writes a value for people to read, on one line or as text
// format. doctest only declares std::ostream, so this sends the stream nothing but string_views
// unless the program has its definition.
#pragma once

#include <profwire/fields/detail/descriptor_of.hpp>

#if PROFWIRE_DETAIL_HAS_STL && __STDC_HOSTED__ && __has_include(<iosfwd>)
#define PROFWIRE_DETAIL_HAS_STREAMS 1
#else
#define PROFWIRE_DETAIL_HAS_STREAMS 0
#endif

#if PROFWIRE_DETAIL_HAS_STREAMS

#include <iosfwd>

// The built-in spares firmware the macros of <stdio.h>.
#if PROFWIRE_DETAIL_BUILTINS
#define PROFWIRE_DETAIL_SNPRINTF __builtin_snprintf
#else
#include <stdio.h>
#define PROFWIRE_DETAIL_SNPRINTF ::snprintf
#endif

namespace profwire {

template <class Message>
class Document;

namespace detail {

// Anything that operator<< prints, with its type erased. The constructors test for a describe()
// directly. They avoid is_described, because the compiler would remember a "no" that it gave before
// the describe() was declared.
struct Printable {
  template <class Message, class = decltype(DeclarationOf<Message>::field_names)>
  Printable(const Message& message)
      : type(FieldType::message), message_type(&descriptor_of<Message>()) {
    value.message = const_cast<Message*>(&message);
  }

  template <class Message>
  Printable(const Document<Message>& document) : Printable(*document) {}

  template <class Enum, bool = DeclarationOf<Enum>::closed>
  Printable(Enum given) : type(FieldType::enumeration), enum_type(&enum_descriptor_of<Enum>) {
    value.bits = static_cast<std::uint64_t>(given);
  }

  template <class T, auto Default,
            stl::enable_if_t<stl::is_arithmetic_v<T> || stl::is_enum_v<T> || stl::is_same_v<T, Str>,
                             int> = 0>
  Printable(const Optional<T, Default>& field) {
    if (field.has_value()) set(*field, 0);
  }

  FieldType type = FieldType::none;  // none for an unset Optional
  AnyValue value;
  const MessageDescriptor* message_type = nullptr;
  const EnumDescriptor* enum_type = nullptr;

 private:
  template <class Enum, bool = DeclarationOf<Enum>::closed>
  void set(Enum given, int /*preferred*/) {
    *this = Printable(given);
  }

  template <class T>
  void set(T given, long /*otherwise*/) {
    type = natural_type<T>();
    if constexpr (stl::is_same_v<T, Str>) {
      value.text = given;
    } else if constexpr (stl::is_same_v<T, float>) {
      value.bits = bit_cast<std::uint32_t>(given);
    } else if constexpr (stl::is_floating_point_v<T>) {
      type = FieldType::float64;
      value.bits = bit_cast<std::uint64_t>(static_cast<double>(given));
    } else {
      if (type != FieldType::boolean) type = given > T{} ? FieldType::uint64 : FieldType::int64;
      value.bits = static_cast<std::uint64_t>(given);
    }
  }
};

template <class Stream>
class Printer {
 public:
  explicit Printer(Stream& stream) : stream_(stream) {}

  void print(const Printable& given) {
    if (given.type == FieldType::none) {
      put("(unset)");
    } else if (given.type == FieldType::string) {
      put(given.value.text);
    } else if (given.type == FieldType::message) {
      put_message(*given.message_type, given.value.message, deepest);
    } else if (given.type == FieldType::enumeration || !put_by_flags(stream_, given, 0)) {
      put_scalar(given.type, given.enum_type, given.value);
    }
  }

  // Text format, with a line for each field. Unknown fields are a comment.
  void print_lines(const MessageDescriptor& type, const void* message, std::uint32_t max_depth) {
    has_lines_ = true;
    put_fields(type, message, max_depth);
  }

 private:
  // More levels than anyone reads, and few enough for any stack.
  static constexpr std::uint32_t deepest = 100;

  PROFWIRE_DETAIL_NOINLINE void put(stl::string_view text) { stream_ << text; }

  static double real_of(FieldType type, std::uint64_t bits) {
    if (type == FieldType::float64) return bit_cast<double>(bits);
    return static_cast<double>(bit_cast<float>(static_cast<std::uint32_t>(bits)));
  }

  // An Optional's number follows the stream's flags, as `*field` would. False where the stream is
  // only declared.
  template <class Defined, std::size_t = sizeof(Defined)>
  static bool put_by_flags(Defined& stream, const Printable& number, int /*preferred*/) {
    const std::uint64_t bits = number.value.bits;
    if (number.type == FieldType::boolean) {
      stream << (bits != 0);
    } else if (number.type == FieldType::uint64) {
      stream << bits;
    } else if (number.type == FieldType::int64) {
      stream << static_cast<std::int64_t>(bits);
    } else {
      stream << real_of(number.type, bits);
    }
    return true;
  }
  static bool put_by_flags(Stream& /*stream*/, const Printable& /*number*/, long /*otherwise*/) {
    return false;
  }

  void put_scalar(FieldType type, const EnumDescriptor* enum_type, const AnyValue& value) {
    const EnumValue* const listed =
        enum_type != nullptr ? enum_type->find(static_cast<std::int32_t>(value.bits)) : nullptr;
    if (listed != nullptr) {
      put(listed->name);
    } else if (stored_as(type) == FieldType::string) {
      put_quoted(value.text);
    } else if (type == FieldType::boolean) {
      put(value.bits != 0 ? "true" : "false");
    } else {
      put_number(type, value.bits);
    }
  }

  // A float has digits enough that two which differ never look the same.
  void put_number(FieldType type, std::uint64_t bits) {
    char text[32];
    if (type == FieldType::float32 || type == FieldType::float64) {
      const int digits = type == FieldType::float32 ? 9 : 17;
      PROFWIRE_DETAIL_SNPRINTF(text, sizeof text, "%.*g", digits, real_of(type, bits));
    } else if (type_traits.is_signed(type)) {
      PROFWIRE_DETAIL_SNPRINTF(text, sizeof text, "%lld", static_cast<long long>(bits));
    } else {
      PROFWIRE_DETAIL_SNPRINTF(text, sizeof text, "%llu", static_cast<unsigned long long>(bits));
    }
    put(text);
  }

  void put_quoted(Str text) {
    put("\"");
    for (const char& letter : text) {
      const unsigned byte = static_cast<unsigned char>(letter);
      if (letter == '"' || letter == '\'' || letter == '\\') put("\\");
      if (letter == '\n' || letter == '\r' || letter == '\t') {
        put(letter == '\n' ? "\\n" : letter == '\r' ? "\\r" : "\\t");
      } else if (byte >= ' ' && byte <= '~') {
        put({&letter, 1});
      } else {
        char escape[5];
        PROFWIRE_DETAIL_SNPRINTF(escape, sizeof escape, "\\%03o", byte);
        put(escape);
      }
    }
    put("\"");
  }

  PROFWIRE_DETAIL_NOINLINE void start_field(stl::string_view name) {
    for (std::uint32_t left = has_lines_ ? level_ : 0; left != 0; --left) put("  ");
    put(name);
  }
  PROFWIRE_DETAIL_NOINLINE void end_field() { put(has_lines_ ? "\n" : " "); }
  void open_braces() {
    put("{");
    end_field();
    ++level_;
  }
  void close_braces() {
    --level_;
    start_field("}");
  }

  // False once it is too deep. All printing stops there, or a message that holds itself twice would
  // never end.
  bool put_message(const MessageDescriptor& type, const void* message, std::uint32_t depth_left) {
    if (depth_left == 0) {
      put("...");
      return false;
    }
    open_braces();
    if (!put_fields(type, message, depth_left - 1)) return false;
    close_braces();
    return true;
  }

  bool put_fields(const MessageDescriptor& type, const void* message, std::uint32_t depth_left) {
    for (const FieldDescriptor& field : type.fields) {
      for (std::size_t index = 0; index != field.count(message); ++index) {
        if (!put_field(field, message, index, depth_left)) return false;
      }
    }
    const Bytes unknown = type.unknown_fields(message).bytes();
    if (!unknown.empty()) {
      start_field(has_lines_ ? "# unknown_fields: " : "unknown_fields: ");
      put_quoted(make_str(unknown.data(), unknown.size()));
      end_field();
    }
    return true;
  }

  bool put_field(const FieldDescriptor& field, const void* message, std::size_t index,
                 std::uint32_t depth_left) {
    start_field(field.name);
    if (field.shape == Shape::map) {
      put(" ");
      open_braces();
      start_field("key: ");
      put_scalar(field.key_type, nullptr, field.key(message, index));
      end_field();
      start_field("value");
    }
    const AnyValue value = field.get(message, index);
    if (field.type == FieldType::message) {
      put(" ");
      if (!put_message(field.message_type(), value.message, depth_left)) return false;
    } else {
      put(": ");
      put_scalar(field.type, field.enum_type, value);
    }
    end_field();
    if (field.shape == Shape::map) {
      close_braces();
      end_field();
    }
    return true;
  }

  Stream& stream_;
  bool has_lines_ = false;
  std::uint32_t level_ = 0;
};

}  // namespace detail
}  // namespace profwire

#endif
