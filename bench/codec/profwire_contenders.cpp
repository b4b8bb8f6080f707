#include <memory>

#include <profwire/document.hpp>

#include "../../tests/support/schemas.hpp"
#include "codec/contender.hpp"
#include "support/require.hpp"

namespace profwire::bench {
namespace {

template <class Message>
void add_contenders(const Input& input, Contenders& contenders) {
  struct State {
    GrowingArena arena;
    Message message;
    Document<Message> source;
    std::string output;
    std::size_t written = 0;
  };
  const auto state = std::make_shared<State>();
  require(state->source.decode(input.bytes).ok(), "profwire decodes");
  state->output = output_buffer(input);

  const auto read = [state, &input] {
    state->arena.reset();
    require(decode(input.bytes, state->message, state->arena).ok(), "profwire decodes");
  };
  const auto read_cold = [&input] {
    Document<Message> document;
    require(document.decode(input.bytes).ok(), "a Document decodes");
    return document;
  };
  const auto write = [state] {
    const auto written = encode(*state->source, state->output);
    require(written.ok(), "profwire encodes");
    state->written = *written;
  };
  const auto bytes_of = [](const Message& message) {
    std::string bytes;
    require(encode_to(message, bytes).ok(), "profwire encodes");
    return bytes;
  };

  const auto read_result = [=] {
    read();
    return bytes_of(state->message);
  };
  const auto write_result = [=] {
    write();
    return state->output.substr(0, state->written);
  };
  contenders.push_back(
      {"profwire", "arena", Job::decode, read, read_result, state->source.arena().used()});
  contenders.push_back(
      {"Document", "cold", Job::decode, read_cold, [=] { return bytes_of(*read_cold()); }});
  contenders.push_back({"profwire", "", Job::encode, write, write_result});
}

}  // namespace

void add_profwire(const Input& input, Contenders& contenders) {
  const bool known = test::MeasuredTypes::with(input.type, [&](auto type) {
    add_contenders<test::MessageOf<decltype(type)>>(input, contenders);
  });
  require(known, ("profwire knows the type " + input.type).c_str());
}

}  // namespace profwire::bench
