// Text and JSON in both directions, against libprotobuf's TextFormat and json_util.
// usage: formats_bench [FILE...], each named as in a manifest; PROFWIRE_SHARED_DIR adds the corpus.
//
// Both sides print a decoded message into a string that keeps its capacity, and parse the same
// input, libprotobuf's output, into an arena that keeps its memory.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include <google/protobuf/arena.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>
#include <profwire/formats/detail/erased.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "support/files.hpp"
#include "support/require.hpp"
#include "support/side_by_side.hpp"
#include "support/streams.hpp"
#include "tool/common/known_types.hpp"

namespace profwire::bench {
namespace {

namespace pb = google::protobuf;

enum class Form : std::uint8_t { text, json };

const tool::KnownType& type_named(const std::string& name) {
  const auto types = tool::known_types();
  const auto has_name = [&](const tool::KnownType& type) { return type.name() == name; };
  const auto* const found = std::find_if(types.begin(), types.end(), has_name);
  require(found != types.end(), "we have the type");
  return *found;
}

std::string sorted_bytes(const tool::KnownType& type, const void* message) {
  EncodeOptions options;
  options.sort_maps = true;
  std::string bytes;
  require(type.encode(message, bytes, options).ok(), "we encode");
  return bytes;
}

bool peer_print(Form form, const pb::Message& message, std::string& output) {
  output.clear();
  if (form == Form::text) return pb::TextFormat::PrintToString(message, &output);
  pb::util::JsonPrintOptions options;
  options.add_whitespace = true;
  return pb::util::MessageToJsonString(message, &output, options).ok();
}

bool peer_parse(Form form, const std::string& input, pb::Message& message) {
  return form == Form::text ? pb::TextFormat::ParseFromString(input, &message)
                            : pb::util::JsonStringToMessage(input, &message).ok();
}

std::unique_ptr<pb::Message> peer_decode(const std::string& type, const std::string& bytes) {
  const pb::Descriptor* found = pb::DescriptorPool::generated_pool()->FindMessageTypeByName(type);
  require(found != nullptr, "libprotobuf has the type");
  std::unique_ptr<pb::Message> message(
      pb::MessageFactory::generated_factory()->GetPrototype(found)->New());
  pb::io::CodedInputStream stream(Bytes(bytes).data(), static_cast<int>(bytes.size()));
  stream.SetRecursionLimit(default_max_depth);
  require(message->ParseFromCodedStream(&stream), "libprotobuf decodes the file");
  return message;
}

void print_row(const std::string& file, const char* direction, std::size_t size, const Work& ours,
               const Work& theirs) {
  std::printf("| `%s` | %s |", file.c_str(), direction);
  print_side_by_side(size, size < 10'000'000 ? 7 : 3, ours, theirs);
}

void measure(const test::CorpusFile& file, Form form) {
  const std::string bytes = test::read_bytes(file.path);
  const tool::KnownType& known = type_named(file.type);
  const detail::MessageDescriptor& type = known.descriptor();
  GrowingArena decoded;
  void* const ours = type.create(decoded);
  require(known.decode(bytes, ours, decoded, {}).ok(), "we decode the file");
  const std::unique_ptr<pb::Message> theirs = peer_decode(file.type, bytes);
  std::string input;
  require(peer_print(form, *theirs, input), "libprotobuf prints the message");

  std::string output;
  const auto append = test::append_to(output);
  print_row(
      file.name,
      form == Form::text ? "write text" : "write JSON",
      input.size(),
      [&] {
        output.clear();
        const auto written = form == Form::text
                                 ? detail::write_text(type, ours, detail::erase_sink(append), {})
                                 : detail::write_json(type, ours, detail::erase_sink(append), {});
        require(written.ok(), "we print");
      },
      [&] { require(peer_print(form, *theirs, output), "libprotobuf prints"); });

  const auto parse = form == Form::text ? detail::parse_text : detail::parse_json;
  GrowingArena arena;
  void* parsed = nullptr;
  std::vector<char> block(32 * bytes.size() + 4096);
  print_row(
      file.name,
      form == Form::text ? "parse text" : "parse JSON",
      input.size(),
      [&] {
        arena.reset();
        parsed = type.create(arena);
        require(parse(input, type, parsed, arena, {}).ok(), "we parse");
      },
      [&] {
        pb::Arena peer_arena(block.data(), block.size());
        require(peer_parse(form, input, *theirs->New(&peer_arena)), "libprotobuf parses");
      });
  require(sorted_bytes(known, parsed) == sorted_bytes(known, ours), "we read what it wrote");
}

void measure_named(const std::vector<std::string>& names) {
  // libprotobuf's JSON stops at 64 levels.
  constexpr std::uint32_t peer_json_depth = 64;
  std::vector<test::CorpusFile> files = test::shared_files();
  if (files.empty()) files = test::sample_files();
  std::printf("| File | Direction | profwire, MB/s | libprotobuf, MB/s | Ratio | Spread |\n");
  std::printf("|---|---|--:|--:|--:|--:|\n");
  for (const std::string& name : names) {
    const auto has_name = [&](const test::CorpusFile& file) { return file.name == name; };
    const auto file = std::find_if(files.begin(), files.end(), has_name);
    if (file == files.end()) {
      std::printf("| `%s` | skipped: it is not in the manifest | | | | |\n", name.c_str());
      continue;
    }
    measure(*file, Form::text);
    if (file->depth < peer_json_depth) {
      measure(*file, Form::json);
    } else {
      std::printf("| `%s` | JSON is skipped: too deep for libprotobuf | | | | |\n", name.c_str());
    }
  }
}

}  // namespace
}  // namespace profwire::bench

int main(int argc, char** argv) {
  std::vector<std::string> names(argv + 1, argv + argc);
  if (names.empty()) {
    names = {"caffe2/lenet.per_op.pb",
             "tflite/mobilenet_v2_builtin.pb",
             "tensorflow/cnn.graph.pb",
             "tensorflow/tiny.profile.pb",
             "tflite/unrolled_builtin.pb",
             "tensorflow/resnet50.scope.pb",
             "tensorflow/cnn.scope_tensor_value.pb",
             "tensorflow/unrolled.graph.pb"};
  }
  profwire::bench::measure_named(names);
}
