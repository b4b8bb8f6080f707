// Seeded calls on a whole message.
#pragma once

#include <sstream>
#include <string>
#include <type_traits>
#include <utility>

#include "fields.hpp"

namespace twin {

template <class T>
inline constexpr bool is_message = std::is_class_v<T> && !std::is_same_v<T, std::string>;

template <class T>
void show(const T& value, Script& script) {
  if constexpr (is_message<T>) {
    // Showing calls only getters.
    const int known = visit(const_cast<T&>(value), {script, Visit::show_all});
    say(value.GetTypeName(), field_count<T>(known));
  } else {
    say(key_of(value));
  }
}

template <class T>
void change(T& value, Script& script) {
  if constexpr (is_message<T>) {
    const int fields = visit(value, {script, Visit::only_count});
    visit(value, {script, script.below(fields)});
  } else {
    value += script.value<T>();
  }
}

template <class T>
T make(Script& script) {
  if constexpr (is_message<T>) {
    T message;
    for (int changes = script.below(5); changes > 0; --changes) change(message, script);
    return message;
  } else {
    return script.value<T>();
  }
}

// Serializes the message in every way that there is, and prints the results.
template <class Message>
void serialize(const Message& message) {
  const auto size = static_cast<google::protobuf::int32>(message.ByteSizeLong());
  std::string string = "old";
  std::string appended = "old";
  std::string array(message.ByteSizeLong() + 30, '.');
  std::ostringstream stream;
  std::ostream broken(nullptr);
  say(size, message.IsInitialized(), message.InitializationErrorString());
  // libprotobuf may abort if a message that lacks required fields is not written as partial.
  if (message.IsInitialized()) {
    say(message.SerializeToString(&string), message.AppendToString(&appended));
    say(size != 0 && message.SerializeToArray(array.data(), size - 1));
    say(message.SerializeToArray(array.data(), size + 30), hex(message.SerializeAsString()));
    say(message.SerializeToOstream(&stream), message.SerializeToOstream(&broken));
  } else {
    say(message.SerializePartialToString(&string), message.AppendPartialToString(&appended));
    say(message.SerializePartialToArray(array.data(), size),
        hex(message.SerializePartialAsString()));
    say(message.SerializePartialToOstream(&stream));
  }
  say(hex(string), hex(appended), hex(array), hex(stream.str()));
  say(message.DebugString(), message.ShortDebugString());
}

// Returns the bytes of a random message. They may have unknown fields, a second message appended,
// or the last byte cut off.
template <class Message>
std::string make_input(Script& script) {
  // Fields 100 to 102: a number, a string, and a group that holds a number. Then fields 3, 5 and 6
  // with 99, which no enum lists and which is of the wrong type for a string or a message.
  const char* const odd[] = {"\xa0\x06\x07",
                             "\xaa\x06\x02hi",
                             "\xb3\x06\x08\x01\xb4\x06",
                             "\x18\x63",
                             "\x28\x63",
                             "\x30\x63"};
  std::string bytes = make<Message>(script).SerializePartialAsString();
  while (script.below(2) == 0) bytes += odd[script.below(6)];
  if (script.below(3) == 0) bytes += make<Message>(script).SerializePartialAsString();
  if (script.below(8) == 0 && !bytes.empty()) bytes.pop_back();
  return bytes;
}

// Converts to a std::string, and to nothing else.
struct AsString {
  const std::string& text;
  operator std::string() const { return text; }
};

template <class Message>
void parse(Message& message, Script& script) {
  const std::string bytes = make_input<Message>(script);
  const auto size = static_cast<int>(bytes.size());
  std::istringstream stream(bytes);
  if (script.below(10) == 0) stream.setstate(std::ios::failbit);  // as a file that did not open
  switch (script.choose("parse", 13)) {
    case 0: say(message.ParseFromString(bytes)); break;
    case 1: say(message.ParsePartialFromString(bytes)); break;
    case 2: say(message.ParseFromArray(bytes.data(), size)); break;
    case 3: say(message.ParsePartialFromArray(bytes.data(), size)); break;
    case 4: say(message.ParseFromIstream(&stream)); break;
    case 5: say(message.ParsePartialFromIstream(&stream)); break;
    case 6: say(message.ParseFromString(AsString{bytes})); break;
    case 7: say(message.ParsePartialFromString(AsString{bytes})); break;
    case 8: say(message.MergeFromString(AsString{bytes})); break;
    case 9: say(message.ParseFromString({bytes.begin(), bytes.end()})); break;
    case 10: say(message.ParseFromString({bytes.data(), bytes.size()})); break;
    default: say(message.MergeFromString(bytes));
  }
  // libprotobuf does not say what broken input leaves.
  if (!Message().ParsePartialFromString(bytes)) message = Message();
}

// The field is long enough to be seen in what the message holds.
template <class Message>
void add_long_unknown_field(Message& message) {
  Message with_field;
  say(with_field.ParsePartialFromString("\xaa\x06\x80\x20" + std::string(4096, '.')));
  message.MergeFrom(with_field);
}

template <class Message>
void call_on_messages(Message& a, Message& b, Script& script) {
  const Message& same = a;
  switch (script.choose("message", 40)) {
    case 0: a.Clear(); break;
    case 1: a.CopyFrom(b); break;
    case 2: a.CopyFrom(same); break;
    case 3: a.MergeFrom(b); break;
    case 4: a.MergeFrom(make<Message>(script)); break;
    case 5: a.Swap(&b); break;
    case 6: swap(a, b); break;
    case 7: b = a; break;
    case 8: b = std::move(a); break;
    case 9: say(key_of(Message(std::move(a)))); break;
    case 10: say(key_of(Message(a)), key_of(*std::unique_ptr<Message>(a.New()))); break;
    case 11: a.DiscardUnknownFields(); break;
    case 15:
      add_long_unknown_field(a);
      a.DiscardUnknownFields();
      break;
    case 16:
      add_long_unknown_field(a);
      a.Clear();
      break;
    case 12:
    case 13:
    case 14: parse(a, script); break;
    default: change(a, script);
  }
}

}  // namespace twin
