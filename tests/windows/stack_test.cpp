// A release build, with the stack that MinGW gives. Frames on Windows are larger than on Linux.
#include <string>

#include <doctest/doctest.h>
#include <profwire/document.hpp>

#include "support/schemas.hpp"
// After the schemas, whose Type it uses.
#include "limits/recursions.hpp"

namespace profwire::test {
namespace {

TEST_CASE("at the default depth, decode, encode, equal and clone fit a stack of 2 MiB") {
  for_each_recursion([](auto type, const Recursion& recursion) {
    INFO(recursion.name);
    const std::string bytes = recursion.binary(default_max_depth);
    Document<MessageOf<decltype(type)>> deep;
    Document<MessageOf<decltype(type)>> copy;
    std::string output;
    REQUIRE(deep.decode(bytes).ok());
    CHECK(encode_to(*deep, output).ok());
    CHECK(copy.copy_from(*deep).ok());
    CHECK((*copy == *deep));
  });
}

}  // namespace
}  // namespace profwire::test
