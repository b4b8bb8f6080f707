#include "support/message_types.hpp"

#include <iterator>

#include <profwire/fuzzing/mutate.hpp>
#include <profwire/profwire.hpp>

#include "support/every_feature.hpp"
#include "support/files.hpp"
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
        [](const void* from, void* into, Arena& arena) {
          return merge(typed(from), typed(into), arena);
        },
        [](const void* message) { return check_required(typed(message)); },
        [](const void* a, const void* b) -> bool { return equal(typed(a), typed(b)); },
        [](std::uint8_t* data, std::size_t size, std::size_t max_size, unsigned seed) {
          fuzzing::Options<Message> options;
          options.add_unknown_fields = options.raw_proto2_strings = seed % 4 == 0;
          return *fuzzing::mutate(data, size, max_size, seed, options);
        },
    };
  }
};

// The corpus names these by position, so add at the end.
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
};

}  // namespace

detail::Span<MessageType> message_types() {
  return {all_message_types, std::size(all_message_types)};
}

std::string AnyMessage::encoded(bool sort_maps) const {
  auto options = partial<EncodeOptions>();
  options.sort_maps = sort_maps;
  std::string bytes(*type.encoded_size(get(), options), '\0');
  const Result<std::size_t> written = type.encode(get(), bytes, options);
  FUZZ_ASSERT(written.ok() && *written == bytes.size());
  return bytes;
}

std::vector<std::string> sample_messages(const MessageType& type) {
  constexpr std::size_t largest = 1000;
  const auto mutant = [&type](std::string bytes, unsigned seed) {
    const std::size_t size = bytes.size();
    if (size < largest) bytes.resize(largest);
    bytes.resize(type.mutate(MutableBytes(bytes).data(), size, largest, seed));
    return bytes;
  };

  std::vector<std::string> messages;
  for (const test::CorpusFile& file : test::sample_files()) {
    if (file.type != type.descriptor().full_name) continue;
    const std::string bytes = test::read_bytes(file.path);
    messages.push_back(bytes.size() <= largest ? bytes : mutant(bytes, 1));
  }
  std::string bytes;
  for (unsigned step = 1; step <= 64; ++step) {
    bytes = mutant(bytes, step);
    if (step % 4 == 0) messages.push_back(bytes);
    if (step % 16 == 0) bytes.clear();
  }
  return messages;
}

std::vector<std::string> message_seeds() {
  std::vector<std::string> inputs;
  for (std::size_t selector = 0; selector < message_types().size(); ++selector) {
    for (const std::string& bytes : sample_messages(message_types()[selector])) {
      add_seed(inputs, selector, bytes);
    }
  }
  return inputs;
}

}  // namespace profwire::fuzz
