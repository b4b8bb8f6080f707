#include <memory>

#include <google/protobuf/arena.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/message.h>

#include "codec/contender.hpp"
#include "support/require.hpp"

namespace profwire::bench {
namespace {

namespace pb = google::protobuf;

// Generated classes, reached through their virtual functions.
const pb::Message& prototype_of(const Input& input) {
  const std::string name =
      input.type == "tensorflow.tfprof.OpLog" ? "tensorflow.tfprof_legacy.OpLog" : input.type;
  const pb::Descriptor* const type =
      pb::DescriptorPool::generated_pool()->FindMessageTypeByName(name);
  require(type != nullptr, "libprotobuf knows the type");
  return *pb::MessageFactory::generated_factory()->GetPrototype(type);
}

void parse(std::string_view bytes, pb::Message& message) {
  require(message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())),
          "libprotobuf decodes");
}

std::string in_key_order(const Input& input, std::string_view bytes) {
  pb::Arena arena;
  pb::Message* const message = prototype_of(input).New(&arena);
  parse(bytes, *message);
  std::string sorted;
  {
    pb::io::StringOutputStream stream(&sorted);
    pb::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);
    require(message->SerializeToCodedStream(&coded), "libprotobuf encodes");
  }
  return sorted;
}

}  // namespace

bool same_message(const Input& input, std::string_view bytes) {
  return bytes == input.bytes || in_key_order(input, bytes) == in_key_order(input, input.bytes);
}

std::string libprotobuf_version() {
  constexpr int major = GOOGLE_PROTOBUF_VERSION / 1000000;
  // Since 22, releases go by the last two numbers.
  return (major == 3 ? "3." : "") + std::to_string(GOOGLE_PROTOBUF_VERSION / 1000 % 1000) + "." +
         std::to_string(GOOGLE_PROTOBUF_VERSION % 1000);
}

void add_libprotobuf(const Input& input, Contenders& contenders) {
  struct State {
    std::unique_ptr<char[]> block;
    std::unique_ptr<pb::Message> reused;
    pb::Arena source_arena;
    std::string output;
  };
  const pb::Message* const prototype = &prototype_of(input);
  const auto state = std::make_shared<State>();
  state->block.reset(new char[warm_arena_size(input)]);
  state->reused.reset(prototype->New());
  state->output = output_buffer(input);
  pb::Message* const source = prototype->New(&state->source_arena);
  parse(input.bytes, *source);

  // A mode decodes, and then hands the message to `use` while it lives.
  const auto add_decoder = [&](const char* mode, std::size_t memory, const auto& read) {
    const auto run = [read] { read([](const pb::Message& /*message*/) {}); };
    const auto result = [read] {
      std::string bytes;
      read([&](const pb::Message& message) { bytes = message.SerializeAsString(); });
      return bytes;
    };
    contenders.push_back({"libprotobuf", mode, Job::decode, run, result, memory});
  };
  add_decoder("heap", 0, [prototype, &input](auto use) {
    const std::unique_ptr<pb::Message> message(prototype->New());
    parse(input.bytes, *message);
    use(*message);
  });
  add_decoder("arena", state->source_arena.SpaceUsed(), [prototype, state, &input](auto use) {
    pb::Arena arena(state->block.get(), warm_arena_size(input));
    pb::Message* const message = prototype->New(&arena);
    parse(input.bytes, *message);
    use(*message);
  });
  add_decoder("reused", 0, [state, &input](auto use) {
    parse(input.bytes, *state->reused);
    use(*state->reused);
  });

  const auto add_encoder = [&](const char* mode, const pb::Message* message) {
    const auto run = [state, message] {
      require(message->SerializeToArray(state->output.data(),
                                        static_cast<int>(state->output.size())),
              "libprotobuf encodes");
    };
    const auto result = [state, message, run] {
      run();
      return state->output.substr(0, message->ByteSizeLong());
    };
    contenders.push_back({"libprotobuf", mode, Job::encode, run, result});
  };
  parse(input.bytes, *state->reused);
  add_encoder("arena", source);
  add_encoder("heap", state->reused.get());
}

}  // namespace profwire::bench
