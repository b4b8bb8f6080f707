#include <cerrno>
#include <cstring>
#include <sstream>
#include <string>

#include <doctest/doctest.h>
#include <profwire/values/status.hpp>

namespace profwire::test {
namespace {

TEST_CASE("a status prints its cause and its place") {
  std::ostringstream out;
  out << Status(StatusCode::truncated, 17, 3) << '|' << Status::from_errno(ENOENT);
  CHECK(out.str() ==
        std::string("input is cut off in field 3 at byte 17|") + std::strerror(ENOENT));
  CHECK(Status(StatusCode::io_error, 0, 3).system_error() == 0);
}

}  // namespace
}  // namespace profwire::test
