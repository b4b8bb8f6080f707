#include "support/message_types.hpp"

#include "support/files.hpp"

namespace profwire::fuzz {

const std::vector<MessageType>& message_types() {
  static const std::vector<MessageType> all = [] {
    std::vector<MessageType> types;
    for (const auto list : {with_fast_engine::engine_types(), with_table_engine::engine_types()}) {
      types.insert(types.end(), list.begin(), list.end());
    }
    return types;
  }();
  return all;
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
