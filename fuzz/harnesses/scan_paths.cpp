// scan over a buffer and over a source in random chunks, against decode. This file is compiled once
// for each engine.
#include "harnesses/scan_paths.hpp"

#include <algorithm>
#include <iterator>
#include <string>
#include <type_traits>
#include <vector>

#include <profwire/document.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>

#include "support/chunks.hpp"
#include "support/every_feature.hpp"
#include "support/message_types.hpp"
#include "support/schemas.hpp"

namespace profwire::fuzz {
namespace {

template <class Value>
std::string image_of(const Value& value) {
  std::string bytes;
  if constexpr (detail::is_message<Value>) {
    FUZZ_ASSERT(encode_to(value, bytes, partial<EncodeOptions>()).ok());
  } else if constexpr (std::is_same_v<Value, Str>) {
    bytes = value;
  } else {
    bytes.assign(reinterpret_cast<const char*>(&value), sizeof value);
  }
  return bytes;
}

struct Elements {
  std::vector<std::string> keys;  // of a map
  std::vector<std::string> values;

  template <class Value>
  void add(const Value& value) {
    values.push_back(image_of(value));
  }

  // A later entry replaces the value of an earlier one with its key.
  template <class Key, class Value>
  void add(const MapEntry<Key, Value>& entry) {
    const auto place = static_cast<std::size_t>(
        std::find(keys.begin(), keys.end(), image_of(entry.key)) - keys.begin());
    if (place == keys.size()) keys.push_back(image_of(entry.key));
    values.resize(keys.size());
    values[place] = image_of(entry.value);
  }

  // Follows a path through a decoded message.
  template <auto First, auto... Rest, class Message>
  void gather(const Message& message) {
    if constexpr (detail::is_box<std::decay_t<decltype(message.*First)>>) {
      gather<Rest...>(*(message.*First));
    } else {
      for (const auto& element : message.*First) {
        if constexpr (sizeof...(Rest) == 0) {
          add(element);
        } else {
          gather<Rest...>(element);
        }
      }
    }
  }

  bool operator==(const Elements& other) const {
    return keys == other.keys && values == other.values;
  }
};

// All that one scan told its callback.
struct Visits {
  std::size_t stop_after;
  Elements elements = {};
  std::string parents = {};

  template <class Element, class Parent>
  bool operator()(const Element& element, const Ancestor<Parent>& parent) {
    elements.add(element);
    parents += std::to_string(parent.index()) + image_of(*parent);
    return --stop_after != 0;
  }

  std::string text() const {
    std::string all = parents;
    for (const auto* list : {&elements.keys, &elements.values}) {
      for (const std::string& image : *list) all += image + '\n';
    }
    return all;
  }
};

template <class Root, auto... Steps>
std::string check_path(const Case& input) {
  ScanOptions options;
  options.allow_partial = input.knob(0);
  if (input.knob(1) && input.knob(2)) options.max_depth = input.knobs >> 5U;
  const std::size_t stop_after = input.knob(3) && input.knob(4) ? 2 : SIZE_MAX;

  GrowingArena arena;
  Visits whole{stop_after};
  const Status status = scan<FieldPath<Steps...>>(input.payload, arena, whole, options);
  FUZZ_ASSERT(arena.used() == 0 && status.offset() <= input.payload.size());

  std::vector<char> buffer(std::size_t{16} + input.knobs);
  Visits chunked{stop_after};
  const Status chunked_status =
      scan<FieldPath<Steps...>>(Chunks(input), buffer, arena, chunked, options);
  FUZZ_ASSERT(arena.used() == 0 && same_status(chunked_status, status));
  FUZZ_ASSERT(chunked.elements == whole.elements && chunked.parents == whole.parents);

  std::vector<char> memory(input.knobs * std::size_t{4});
  Arena cramped(memory.data(), memory.size());
  Visits cramped_visits{stop_after};
  const Status cramped_status =
      scan<FieldPath<Steps...>>(Chunks(input), buffer, cramped, cramped_visits, options);
  FUZZ_ASSERT(cramped.used() == 0);
  FUZZ_ASSERT(cramped_status.code() == StatusCode::out_of_memory ||
              same_status(cramped_status, status));

  DecodeOptions alike;
  alike.allow_partial = options.allow_partial;
  alike.max_depth = options.max_depth;
  Root root;
  if (decode(input.payload, root, arena, alike).ok()) {
    Elements expected;
    expected.gather<Steps...>(root);
    FUZZ_ASSERT(status.ok());
    FUZZ_ASSERT(whole.stop_after == 0 || whole.elements == expected);
  }
  return text_of(status) + whole.text() + text_of(cramped_status) + cramped_visits.text();
}

template <auto First, auto... Rest>
constexpr ScannedPath scanned_path() {
  using Root = typename detail::MemberPointer<decltype(First)>::Message;
  return {detail::descriptor_of<Root>, check_path<Root, First, Rest...>};
}

// Each kind of step and of element. The corpus names these by position, so add at the end.
constexpr ScannedPath all_paths[] = {
    scanned_path<&tflite_profiling::BenchmarkProfilingData::runtime_profile,
                 &tflite_profiling::ModelProfilingData::subgraph_profiles,
                 &tflite_profiling::SubGraphProfilingData::per_op_profiles>(),
    scanned_path<&prof_dag::ProfDAGProtos::stats>(),
    scanned_path<&tfprof::GraphNodeProto::children, &tfprof::GraphNodeProto::devices>(),
    scanned_path<&tfprof::AdviceProto::checkers>(),
    scanned_path<&every2::Everything::packed_levels>(),
    scanned_path<&every2::Everything::next, &every2::Everything::doubles>(),
    scanned_path<&every2::Everything::parts>(),
    scanned_path<&every2::Everything::part_by_name>(),
    scanned_path<&every2::Everything::switch_by_id>(),
    scanned_path<&every3::Everything::far_strings>(),
};

}  // namespace

detail::Span<ScannedPath> PROFWIRE_DETAIL_ENGINE::scanned_paths() {
  return {all_paths, std::size(all_paths)};
}

}  // namespace profwire::fuzz
