// The text format against libprotobuf in this process, set up as protoc sets it up: for checks that
// are too many to start a program for each, or too deep for protoc.
#include <memory>
#include <random>
#include <string>

#include <doctest/doctest.h>
#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/text_format.h>

#include "formats/text/any_message.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/text.hpp"

namespace profwire::test {
namespace {

namespace pb = google::protobuf;

class Peer {
 public:
  std::unique_ptr<pb::Message> create(const std::string& type) {
    const pb::Descriptor* found = pb::DescriptorPool::generated_pool()->FindMessageTypeByName(type);
    REQUIRE(found != nullptr);
    return std::unique_ptr<pb::Message>(factory_.GetPrototype(found)->New());
  }

  // The message in hex, or "reject".
  std::string read(const std::string& type, const std::string& text) {
    const std::unique_ptr<pb::Message> message = create(type);
    pb::TextFormat::Parser parser;
    parser.AllowPartialMessage(true);
    if (!parser.ParseFromString(text, message.get())) return "reject";
    const std::string bytes = message->SerializePartialAsString();
    // protoc complains of a proto3 string that is not UTF-8, and then writes what it cannot read.
    if (!message->ParsePartialFromString(bytes)) return "reject";
    return to_hex(AnyMessage::from_binary(type, bytes).binary());
  }

 private:
  pb::LogSilencer silencer_;
  pb::DynamicMessageFactory factory_;
};

std::string read_as_hex(const std::string& type, const std::string& text) {
  ParseOptions options;
  options.allow_partial = true;
  AnyMessage message(type);
  return message.parse(Form::text, text, options).ok() ? to_hex(message.binary()) : "reject";
}

struct TextCase {
  std::string type;
  std::string text;
};

std::vector<TextCase> text_cases() {
  std::vector<TextCase> cases;
  for (const std::string& line :
       lines_of(read_bytes(source_path("tests/formats/text/text_cases.txt")))) {
    if (line[0] != '#') {
      cases.push_back({line[0] == '2' ? proto2_type : proto3_type, line.substr(1)});
    }
  }
  return cases;
}

TEST_CASE("each edge case of the text format gives protoc's message, or is rejected as it is") {
  std::vector<TextCase> cases = text_cases();
  REQUIRE(!cases.empty());
  cases.push_back({proto2_type, read_bytes(source_path("tests/formats/text/full2.txtpb"))});
  cases.push_back({proto3_type, read_bytes(source_path("tests/formats/text/full3.txtpb"))});
  using namespace std::string_literals;
  for (const std::string& text : {"an_int32#a\n:#b\n-#c\n1\v\f\r\na_string:'a'#d\n'b'"s,
                                  "a_string: 'a\nb'"s,
                                  "a_string: 'a\rb\x01'"s,
                                  "a_string: 'a\0b'"s,
                                  "a_string: '\\377'"s,
                                  "# a\0b\n"s,
                                  "# a\rb\n"s,
                                  "an_int32: 1\0"s,
                                  "an_int32: 1\x1a"s}) {
    cases.push_back({proto3_type, text});
  }
  Peer peer;
  for (const TextCase& one : cases) {
    INFO(one.text);
    CHECK(read_as_hex(one.type, one.text) == peer.read(one.type, one.text));
  }
}

TEST_CASE("mistyped text gives protoc's message, or is rejected as it is") {
  const std::vector<TextCase> cases = text_cases();
  const std::string keys = " \n#:;,{}<>[]'\"\\-+.0123789xXeEfut_";
  std::mt19937 random(1);
  Peer peer;
  int accepted = 0;
  for (int i = 0; i < 20000; ++i) {
    TextCase one = cases[random() % cases.size()];
    const std::size_t at = random() % (one.text.size() + 1);
    const std::size_t removed = random() % 3;
    one.text.replace(at, removed, random() % 4 != 0 ? 1 : 0, keys[random() % keys.size()]);
    // protoc takes an escape beyond U+10FFFF for ten characters of text; we refuse it.
    const std::size_t escape = one.text.find("\\U001");
    if (escape != std::string::npos && one.text[escape + 5] != '0') continue;
    INFO(one.text);
    const std::string theirs = peer.read(one.type, one.text);
    REQUIRE(read_as_hex(one.type, one.text) == theirs);
    accepted += theirs != "reject" ? 1 : 0;
  }
  CHECK(accepted > 1000);
}

TEST_CASE("files too deep for protoc print as libprotobuf prints them, and come back" *
          NEEDS_SHARED_DIR) {
  Peer peer;
  int deep_files = 0;
  for (const CorpusFile& file : shared_files()) {
    if (file.libprotobuf_reads) continue;
    INFO(file.name);
    ++deep_files;
    const std::string bytes = read_bytes(file.path);
    pb::io::CodedInputStream stream(Bytes(bytes).data(), static_cast<int>(bytes.size()));
    stream.SetRecursionLimit(default_max_depth);
    const std::unique_ptr<pb::Message> theirs = peer.create(file.type);
    std::string text;
    REQUIRE(theirs->ParseFromCodedStream(&stream));
    REQUIRE(pb::TextFormat::PrintToString(*theirs, &text));

    const AnyMessage ours = AnyMessage::from_binary(file.type, bytes);
    std::string_view expected = text;
    const auto compare = [&expected](Bytes piece) {
      const std::string_view got(reinterpret_cast<const char*>(piece.data()), piece.size());
      if (expected.substr(0, got.size()) != got) return false;
      expected.remove_prefix(got.size());
      return true;
    };
    CHECK(ours.write(Form::text, compare).ok());
    CHECK(expected.empty());
    CHECK((AnyMessage::from(Form::text, file.type, text).binary() == ours.binary()));
  }
  CHECK(deep_files != 0);
}

}  // namespace
}  // namespace profwire::test
