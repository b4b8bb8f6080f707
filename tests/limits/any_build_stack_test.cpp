// The stack that is enough for everything, in the build that the tests are run in.
#include <string>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/formats/json.hpp>
#include <profwire/formats/text.hpp>
#include <profwire/fuzzing/mutate.hpp>

#include "limits/machine.hpp"
#include "limits/recursions.hpp"
#include "support/schemas.hpp"
#include "support/streams.hpp"

namespace profwire::test {
namespace {

constexpr std::size_t ample_stack = std::size_t{8} << 20U;

template <class Message>
void do_everything(const Recursion& recursion) {
  Document<Message> deep;
  Document<Message> copy;
  CHECK(deep.decode(recursion.binary(default_max_depth)).ok());
  CHECK(clone(*deep, *copy, copy.arena()).ok());
  CHECK((*copy == *deep));
  CHECK(check_required(*deep).ok());

  std::string encoded;
  CHECK(encode_to(*deep, encoded).ok());
  // Counting the first length goes all the way down. To go on would count again at every level.
  CHECK(encode_stream(*deep, refuse_all).status().code() == StatusCode::io_error);

  CHECK(write_text(*deep, discard_all).ok());
  CHECK(parse_text(recursion.text(default_max_depth), copy).ok());
  CHECK((*copy == *deep));
  JsonOptions compact;
  compact.compact = true;
  CHECK(parse_json(to_json(*deep, compact), copy).ok());
  CHECK((*copy == *deep));

  fuzzing::Options<Message> as_deep;
  as_deep.max_depth = default_max_depth;
  CHECK(fuzzing::mutate(encoded.data(), encoded.size(), encoded.size(), 1, as_deep).ok());
}

TEST_CASE("at the default depth, everything fits a stack of 8 MiB") {
  for_each_recursion([](auto type, const Recursion& recursion) {
    const std::size_t used =
        run_on_stack(ample_stack, [&] { do_everything<MessageOf<decltype(type)>>(recursion); });
    MESSAGE(recursion.name, ": ", used / 1024, " KiB");
  });
}

}  // namespace
}  // namespace profwire::test
