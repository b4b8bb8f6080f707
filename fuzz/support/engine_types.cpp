// The message types on one engine. This file is compiled once for each.
#include <iterator>

#include <profwire/fuzzing/mutate.hpp>
#include <profwire/profwire.hpp>

#include "support/every_feature.hpp"
#include "support/message_types.hpp"
#include "support/schemas.hpp"

namespace profwire::fuzz {
namespace {

template <class Message>
struct Erased {
  static Message& typed(void* message) { return *static_cast<Message*>(message); }
  static const Message& typed(const void* message) { return *static_cast<const Message*>(message); }

  static constexpr MessageType table() {
    return {
        detail::descriptor_of<Message>,
        [](Bytes input, void* message, Arena& arena, const DecodeOptions& options) {
          return decode(input, typed(message), arena, options);
        },
        [](const void* message, const EncodeOptions& options) {
          return encoded_size(typed(message), options);
        },
        [](const void* message, MutableBytes out, const EncodeOptions& options) {
          return encode(typed(message), out, options);
        },
        [](const void* message, std::string& out, const EncodeOptions& options) {
          return encode_stream(typed(message), append_to(out), options).status();
        },
        [](const void* from, void* into, Arena& arena, const WalkOptions& options) {
          return merge(typed(from), typed(into), arena, options);
        },
        [](const void* message, const WalkOptions& options) {
          return check_required(typed(message), options);
        },
        [](const void* a, const void* b, const WalkOptions& options) {
          return equal(typed(a), typed(b), options);
        },
        [](std::uint8_t* data, std::size_t size, std::size_t max_size, unsigned seed) {
          fuzzing::Options<Message> options;
          options.add_unknown_fields = options.raw_proto2_strings = seed % 4 == 0;
          return *fuzzing::mutate(data, size, max_size, seed, options);
        },
    };
  }
};

// An input's first byte is a position in this list for the fast engine, followed by the same list
// for the table engine. So add a type at the end, and then add 1 to the first byte of each file in
// fuzz/corpus that chose the table engine, or it would be replayed as another type.
constexpr MessageType all_message_types[] = {
    Erased<prof_dag::ProfDAGProtos>::table(),
    Erased<tflite_profiling::BenchmarkProfilingData>::table(),
    Erased<tfprof::GraphNodeProto>::table(),
    Erased<tfprof::MultiGraphNodeProto>::table(),
    Erased<tfprof::AdviceProto>::table(),
    Erased<tfprof::OpLogProto>::table(),
    Erased<tfprof::ProfileProto>::table(),
    Erased<tfprof_legacy::OpLog>::table(),
    Erased<every2::Everything>::table(),
    Erased<every3::Everything>::table(),
    Erased<tflite_profiling::ModelRuntimeDetails>::table(),
    Erased<tflite_benchmark::BenchmarkResult>::table(),
};

}  // namespace

detail::Span<MessageType> PROFWIRE_DETAIL_ENGINE::engine_types() {
  return {all_message_types, std::size(all_message_types)};
}

}  // namespace profwire::fuzz
