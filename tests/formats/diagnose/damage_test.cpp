#include "formats/diagnose/explain.hpp"

#include <doctest/doctest.h>

#include <functional>
#include <string>

#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/text.hpp"
#include "support/wire_bytes.hpp"
#include "tool/read/messages/messages.hpp"

namespace profwire::test {
namespace {

using doctest::Contains;

doctest::String verdict_on(const std::string& bytes) {
  return detail::diagnose::diagnose_damage(bytes, tool::root_descriptors(), {}).c_str();
}

// Checks the diagnosis of every sample that `damage` changes and that is large enough to diagnose.
void check_damage(const std::function<std::string(const std::string&)>& damage,
                  const char* diagnosis) {
  std::size_t checked = 0;
  for (const CorpusFile& file : sample_files()) {
    const std::string whole = read_bytes(file.path);
    if (whole.size() < 100 || damage(whole) == whole) continue;
    INFO(file.name);
    CHECK(verdict_on(damage(whole)) == Contains(diagnosis));
    ++checked;
  }
  CHECK(checked != 0);
}

std::string tiny_profile() { return read_bytes(data_path("tflite/tiny_builtin.pb")); }

TEST_CASE("padding is told with the size to keep") {
  check_damage([](const std::string& b) { return b + std::string(300, '\0'); },
               "padded with 300 bytes of zeros");
  check_damage([](const std::string& b) { return b + std::string(3, '\xFF'); },
               "padded with 3 bytes of 0xFF");
  CHECK(verdict_on(tiny_profile() + std::string(60, '\xFF')) ==
        "byte 452: the message is padded with 60 bytes of 0xFF, as in a flash dump; keep the "
        "message alone with head -c 452");
  CHECK(verdict_on(std::string(4096, '\xFF')) == Contains("nothing but 0xFF, as erased flash"));
  check_damage([](const std::string& b) { return b + '\n'; }, "a line end was added");
}

TEST_CASE("a message that was cut off before it was padded is not passed as whole") {
  check_damage(
      [](const std::string& b) {
        return b.substr(0, b.size() / 2) + std::string(b.size(), '\xFF');
      },
      "cut off");
}

TEST_CASE("a file that is only cut off is accused of nothing else") {
  for (const CorpusFile& file : sample_files()) {
    const std::string whole = read_bytes(file.path);
    for (std::size_t size = 32; size < whole.size(); size += whole.size() / 16 + 1) {
      if (whole[size - 1] == '\n') continue;  // this may as well be an added line end
      INFO(file.name, " cut at ", size);
      CHECK(verdict_on(whole.substr(0, size)) == "");
    }
  }
}

TEST_CASE("binary data that was taken for text is told") {
  check_damage([](const std::string& b) { return "\xFF\xFE" + as_utf16(b); }, "turned into UTF-16");
  check_damage([](const std::string& b) { return "\xEF\xBB\xBF" + b; }, "saved as UTF-8");
  check_damage([](const std::string& b) { return replaced(b, "\n", "\r\n"); }, "from LF to CRLF");
  for (const char* name : {"tensorflow/tiny.op.pb", "tensorflow/tiny.profile.pb"}) {
    CHECK(verdict_on(replaced(read_bytes(data_path(name)), "\r\n", "\n")) ==
          Contains("from CRLF to LF"));
  }

  std::string lossy;
  std::string latin1;
  for (const char byte : tiny_profile()) {
    lossy += (byte & 0x80) != 0 ? "\xEF\xBF\xBD" : std::string(1, byte);
    if ((byte & 0x80) != 0) latin1 += (byte & 0x40) != 0 ? '\xC3' : '\xC2';
    latin1 += (byte & 0x80) != 0 ? static_cast<char>(byte & ~0x40) : byte;
  }
  CHECK(verdict_on(lossy) == Contains("saved as UTF-8 text; copy the original"));
  CHECK(verdict_on(latin1) == Contains("iconv -f utf-8 -t latin1"));
}

TEST_CASE("hex and base64 are told with the command that undoes them") {
  check_damage([](const std::string& b) { return to_hex(b) + '\n'; }, "xxd -r -p");
  // caffe2/lenet_1run.per_op.pb, as base64, xxd -i and xxd print it.
  CHECK(verdict_on("EgVsZW5ldA==\n") == Contains("base64 -d"));
  CHECK(verdict_on("\xFF\xFE" + as_utf16("EgVsZW5ldA==\r\n")) == Contains("base64 -d"));
  CHECK(verdict_on("  0x12, 0x05, 0x6c, 0x65, 0x6e, 0x65, 0x74\n") == Contains("in hex"));
  CHECK(verdict_on("00000000: 1205 6c65 6e65 74      ..lenet\n") == Contains("hex dump"));
}

TEST_CASE("ordinary text is accused of nothing") {
  for (const char* text : {"Just some words\n",
                           "hello\n",
                           "cafe\n",
                           "background_noise\nyes\nno\n",
                           "1200, 1300, 1250\n",
                           "\x1B[32mI (31) boot\x1B[0m\r\n\x1B[32mcaf\xC3\xA9\x1B[0m\r\n"}) {
    CHECK(verdict_on(text) == "");
  }
}

TEST_CASE("a length in front is told") {
  check_damage(with_length, "read it with DelimitedReader");
  check_damage([](const std::string& b) { return with_length(b) + with_length(b); },
               "length-prefixed");
  CHECK(verdict_on(from_hex("000001c4") + tiny_profile()) == Contains("tail -c +5"));
  CHECK(verdict_on(from_hex("c4010000") + tiny_profile()) == Contains("tail -c +5"));
  CHECK(verdict_on(from_hex("00 000001c4") + tiny_profile()) == Contains("tail -c +6"));
}

TEST_CASE("other kinds of file are told by their signatures") {
  CHECK(verdict_on(from_hex("1f8b 0800 00000000")) == Contains("gunzip"));
  CHECK(verdict_on(from_hex("28b52ffd 0400")) == Contains("unzstd"));
  CHECK(verdict_on(from_hex("fd377a585a00 0004")) == Contains("unxz"));
  CHECK(verdict_on("BZh91AY&SY") == Contains("bunzip2"));
  CHECK(verdict_on(from_hex("504b0304 1400")) == Contains("unzip"));
  CHECK(verdict_on(from_hex("1c000000") + "TFL3" + from_hex("1400")) == Contains("--model"));
  CHECK(verdict_on("version https://git-lfs.github.com/spec/v1\n") == Contains("git lfs pull"));
}

}  // namespace
}  // namespace profwire::test
