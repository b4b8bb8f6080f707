// One seeded call on a RepeatedField or a RepeatedPtrField.
#pragma once

#include <algorithm>
#include <iterator>
#include <memory>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "classes.hpp"
#include "script.hpp"

namespace twin {

using google::protobuf::RepeatedField;
using google::protobuf::RepeatedPtrField;

// Makes a number, a string, or a message with some fields set.
template <class T>
T make(Script& script);

// The text by which an element is printed and sorted.
inline std::string key_of(std::int32_t number) { return std::to_string(number); }
inline std::string key_of(std::int64_t number) { return std::to_string(number); }
inline std::string key_of(float number) { return std::to_string(number); }
inline std::string key_of(const std::string& text) { return hex(text); }
template <class Message>
std::string key_of(const Message& message) {
  return hex(message.SerializePartialAsString());
}

// The calls that both kinds of list have.
template <class List>
void call_on_any_list(List& list, Script& script) {
  using T = typename List::value_type;
  const int size = list.size();
  if (size != 0) say(key_of(*--list.end()), ++list.begin() == list.cend());
  const int start = script.below(size + 1);
  const int count = script.below(size - start + 1);
  const std::vector<T> more = {make<T>(script), make<T>(script)};
  List other(more.begin(), more.end());
  const auto by_key = [](const T& a, const T& b) { return key_of(a) < key_of(b); };
  const auto is_long = [](const T& element) { return key_of(element).size() % 3 == 0; };
  switch (script.choose("list", 18)) {
    case 0: list.Add(T(more[0])); break;
    case 1: *list.Add() = more[0]; break;
    case 2: list.Add(more.begin(), more.end()); break;
    case 3: list.Assign(more.rbegin(), more.rend()); break;
    case 4: list.MergeFrom(other); break;
    case 5: list.CopyFrom(other); break;
    case 6: list.Swap(&other); break;
    case 7: list = std::move(other); break;
    case 8: other = list; break;
    case 9: list.Clear(); break;
    case 10: std::sort(list.begin(), list.end(), by_key); break;
    case 11: std::stable_sort(list.rbegin(), list.rend(), by_key); break;
    case 12: list.erase(std::remove_if(list.begin(), list.end(), is_long), list.end()); break;
    case 13: {
      const auto next = list.erase(list.cbegin() + start, list.cbegin() + start + count);
      say(next - list.begin(), list.end() - next);
      break;
    }
    case 14:
      std::copy(more.begin(), more.end(), google::protobuf::RepeatedFieldBackInserter(&list));
      break;
    case 15:
      list.Reserve(size + 9);
      say(list.Capacity() >= size + 9);
      break;
    case 16:
      if (start == size) break;
      list.SwapElements(start, 0);
      *list.Mutable(start) = list.at(size - 1);
      say(key_of(list.Get(start)), key_of(list[0]), key_of(list.cbegin()[start]));
      break;
    default:
      if (!list.empty()) list.RemoveLast();
  }
  for (const T& element : other) say(key_of(element));  // NOLINT(bugprone-use-after-move): a swap
}

template <class T>
void call_on_list(RepeatedField<T>& list, Script& script) {
  const int size = list.size();
  const int start = script.below(size + 1);
  const int count = script.below(size - start + 1);
  std::vector<T> removed(static_cast<std::size_t>(count));
  std::istringstream numbers("3 -1 4");
  switch (script.choose("numbers", 16)) {
    case 0: list.Resize(start + 3, make<T>(script)); break;
    case 1: list.Truncate(start); break;
    case 2: list.ExtractSubrange(start, count, removed.data()); break;
    case 3: std::reverse(list.mutable_data(), list.mutable_data() + size); break;
    case 4: list.Add(std::istream_iterator<T>(numbers), std::istream_iterator<T>()); break;
    case 5:
      list.Reserve(size + 1);
      list.AddAlreadyReserved(make<T>(script));
      list.Set(0, list.data()[size]);
      break;
    case 6:
      list.Reserve(size + count + 1);
      std::fill_n(list.AddNAlreadyReserved(count), count, make<T>(script));
      break;
    default: call_on_any_list(list, script);
  }
  for (const T number : removed) say(number);
}

template <class T>
void call_on_list(RepeatedPtrField<T>& list, Script& script) {
  const int size = list.size();
  const int start = script.below(size + 1);
  const int count = script.below(size - start + 1);
  switch (script.choose("pointers", 16)) {
    case 0: list.DeleteSubrange(start, count); break;
    case 1: list.AddAllocated(new T(make<T>(script))); break;
    case 2:
      if (size != 0) say(key_of(*std::unique_ptr<T>(list.ReleaseLast())));
      break;
    case 3: {
      std::vector<T*> removed(static_cast<std::size_t>(count) + 1);
      list.ExtractSubrange(start, count, removed.data());
      removed.pop_back();
      for (T* const element : removed) say(key_of(*std::unique_ptr<T>(element)));
      break;
    }
    case 4:
      std::sort(list.pointer_begin(), list.pointer_end(), [](const T* a, const T* b) {
        return key_of(*a) > key_of(*b);
      });
      break;
    case 5: {
      T* const kept = list.Add();
      for (int i = 0; i < 40; ++i) list.Add();
      *kept = make<T>(script);
      say(list.data()[size] == kept);
      for (int i = 0; i < 40; ++i) list.RemoveLast();
      break;
    }
    default: call_on_any_list(list, script);
  }
}

}  // namespace twin
