// The two engines against each other: every result, status and count of arena bytes is the same,
// under limits too. Each engine writes down all that it sees, and the two records are compared.
#include <string>
#include <vector>

#include <profwire/fuzzing/detail/random.hpp>

#include "support/message_types.hpp"

namespace profwire::fuzz {
namespace {

class Trial {
 public:
  // The whole input seeds the options, so that each mutation tries others.
  Trial(const MessageType& type, const Case& input)
      : type_(type),
        input_(input),
        random_(std::hash<std::string_view>()(input.text()) + input.knobs) {}

  std::string run() {
    try_limited_decode();
    std::vector<char> bytes(input_.payload.begin(), input_.payload.end());
    AnyMessage message(type_);
    if (!note(message.decode(bytes, partial()))) return record_;
    note(message);

    // A message of the fields before a random byte differs little from the whole.
    AnyMessage other(type_);
    const Bytes part(input_.payload.data(), random_.below(bytes.size() + 1));
    if (const Status status = other.decode(part, partial()); !status.ok()) {
      note(other.decode({part.data(), status.offset()}, partial()));
    }
    try_walks(message, other);
    try_merge(message, other);
    try_merge(other, other);

    try_encodings(message, bytes);
    return record_;
  }

 private:
  bool note(Status status) {
    record_ += text_of(status);
    return status.ok();
  }
  void note(std::size_t number) { record_ += std::to_string(number) + '\n'; }
  void note(const AnyMessage& message) {
    record_ += message.encoded();
    note(message.arena.used());
  }

  std::uint32_t some_depth() {
    return random_.one_in(2) ? default_max_depth : static_cast<std::uint32_t>(random_.below(6));
  }
  WalkOptions some_walk() {
    WalkOptions options;
    options.max_depth = some_depth();
    return options;
  }
  // Bytes of an arena: from none to about all that the input needs.
  std::size_t some_memory() { return random_.mostly_low(64 + 32 * input_.payload.size()); }

  void try_limited_decode() {
    DecodeOptions options;
    options.max_depth = some_depth();
    options.allow_partial = random_.one_in(2);
    options.copy_strings = random_.one_in(2);
    if (random_.one_in(4)) options.max_memory = some_memory();
    std::vector<char> memory(some_memory());
    Arena fixed(memory.data(), memory.size());
    AnyMessage message(type_);
    Arena& arena = random_.one_in(3) ? fixed : message.arena;
    note(type_.decode(input_.payload, message.get(), arena, options));
    note(message);
    note(fixed.used());
  }

  void try_walks(const AnyMessage& message, const AnyMessage& other) {
    note(type_.check_required(message.get(), some_walk()));
    for (const AnyMessage* second : {&message, &other}) {
      const Equality equality = type_.equal(message.get(), second->get(), some_walk());
      note(equality ? 1U : 0U);
      note(equality.status());
    }
  }

  void try_merge(const AnyMessage& from, AnyMessage& into) {
    const std::size_t room = random_.one_in(2) ? some_memory() : SIZE_MAX;
    const detail::MemoryLimit limit(into.arena, room);
    note(type_.merge(from.get(), into.get(), into.arena, some_walk()));
    note(into);
  }

  // The message's strings point into `bytes`.
  void try_encodings(const AnyMessage& message, std::vector<char>& bytes) {
    EncodeOptions options;
    options.max_depth = some_depth();
    options.allow_partial = random_.one_in(2);
    options.sort_maps = random_.one_in(2);
    // Spoils some strings. A map's keys may be among them, and could then not be sorted.
    for (std::size_t left = random_.below(4); left != 0 && !bytes.empty() && !options.sort_maps;
         --left) {
      bytes[random_.below(bytes.size())] = '\xFF';
    }
    const Result<std::size_t> size = type_.encoded_size(message.get(), options);
    note(size.status());
    note(*size);

    std::vector<char> output(random_.below(2 * bytes.size() + 2));
    const Result<std::size_t> written = type_.encode(message.get(), output, options);
    note(written.status());
    record_.append(output.data(), *written);
    note(type_.encode_stream(message.get(), record_, options));
  }

  const MessageType& type_;
  const Case& input_;
  detail::mutation::Rng random_;
  std::string record_;
};

void check_engines(const Case& input) {
  const std::size_t type = input.selector % with_fast_engine::engine_types().size();
  FUZZ_ASSERT(Trial(with_fast_engine::engine_types()[type], input).run() ==
              Trial(with_table_engine::engine_types()[type], input).run());
}

}  // namespace

const Harness engines_harness = {"engines", check_engines, message_seeds, selected_type};

}  // namespace profwire::fuzz
