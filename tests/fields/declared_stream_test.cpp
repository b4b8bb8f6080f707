// doctest declares std::ostream and does not define it, and a program need not either.
#include <doctest/doctest.h>
#include <profwire/schemas/prof_dag.hpp>

TEST_CASE("doctest shows a message and an Optional with no <ostream> and no formats library") {
  profwire::prof_dag::ProfDAGProto op;
  op.name = "conv";
  op.mean = 1.5F;
  CHECK(op != profwire::prof_dag::ProfDAGProto());
  CHECK(op.mean > 1);
  CHECK(doctest::toString(op) == R"({ name: "conv" mean: 1.5 })");
  CHECK(doctest::toString(op.mean) == "1.5");
  CHECK(doctest::toString(op.stddev) == "(unset)");
  CHECK(doctest::toString(profwire::Optional<bool>(true)) == "true");
  CHECK(doctest::toString(profwire::Optional<int>(-3)) == "-3");
}
