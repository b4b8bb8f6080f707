// The table engine beside nanopb on the host, both built for size. Arguments are TYPE=FILE.
#include <cstdio>
#include <string>
#include <vector>

#include <pb_decode.h>
#include <pb_encode.h>
#include <profwire/document.hpp>

#include "../../tests/support/schemas.hpp"
#include "size/nanopb/file_types.h"
#include "support/input_file.hpp"
#include "support/side_by_side.hpp"

static_assert(PROFWIRE_OPTIMIZE_SIZE == 1);

namespace profwire::bench {
namespace {

constexpr std::size_t rounds = 21;

class NanopbMessage {
 public:
  NanopbMessage(const pb_msgdesc_t* fields, Bytes input) : fields_(fields) {
    pb_istream_t stream = pb_istream_from_buffer(input.data(), input.size());
    require(pb_decode(&stream, fields, storage_), "nanopb decodes");
  }
  NanopbMessage(const NanopbMessage&) = delete;
  NanopbMessage& operator=(const NanopbMessage&) = delete;
  ~NanopbMessage() { pb_release(fields_, storage_); }

  Bytes write(MutableBytes output) const {
    pb_ostream_t stream = pb_ostream_from_buffer(output.data(), output.size());
    require(pb_encode(&stream, fields_, storage_), "nanopb encodes");
    return {output.data(), stream.bytes_written};
  }

 private:
  const pb_msgdesc_t* fields_;
  alignas(8) unsigned char storage_[sizeof(tensorflow_tfprof_GraphNodeProto)];  // the largest root
};

template <class Message>
void measure(const pb_msgdesc_t* fields, const std::string& path) {
  const std::string input = contents_of(path);
  std::string output(input.size() * 5 / 4 + 64, '\0');
  Document<Message> ours;
  Document<Message> rewritten;
  const NanopbMessage theirs(fields, input);
  require(ours.decode(input).ok() && rewritten.decode(theirs.write(output)).ok() &&
              equal(*ours, *rewritten),
          "nanopb writes the message that profwire reads");

  GrowingArena arena;
  Message message;
  std::printf("| Decode `%s` |", file_name_of(path).c_str());
  print_side_by_side(
      input.size(),
      rounds,
      [&] {
        arena.reset();
        require(decode(input, message, arena).ok(), "profwire decodes");
      },
      [&] { const NanopbMessage decoded(fields, input); });
  std::printf("| Encode it |");
  print_side_by_side(
      input.size(),
      rounds,
      [&] { require(*encode(*ours, output) == input.size(), "profwire encodes"); },
      [&] { theirs.write(output); });
}

}  // namespace
}  // namespace profwire::bench

int main(int argc, char** argv) {
  using namespace profwire;
  std::puts("| MB/s at -Os | profwire | nanopb | profwire is | Spread |\n|---|--:|--:|--:|--:|");
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    const std::size_t equals = argument.find('=');
    const pb_msgdesc_t* const* fields = file_types;
    bool known = false;
    test::MeasuredTypes::for_each([&](auto type) {
      using Message = test::MessageOf<decltype(type)>;
      if (detail::declaration_of<Message>.name == argument.substr(0, equals)) {
        bench::measure<Message>(*fields, argument.substr(equals + 1));
        known = true;
      }
      ++fields;
    });
    bench::require(known, (argument + " names a file type").c_str());
  }
}
