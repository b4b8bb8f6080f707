#include <doctest/doctest.h>
#include <profwire/fields/enum_names.hpp>
#include <profwire/schemas/tf/types.hpp>

namespace profwire::test {
namespace {

TEST_CASE("an enum's values are found by name, and names by value") {
  CHECK(enum_name(tf::DT_INT8) == "DT_INT8");
  CHECK(enum_name(static_cast<tf::DataType>(999)).empty());
  CHECK((enum_from_name<tf::DataType>("DT_INT8") == tf::DT_INT8));
  CHECK(!enum_from_name<tf::DataType>("INT8"));
}

}  // namespace
}  // namespace profwire::test
