// Wrong uses of scan and of DelimitedReader, which must not compile. See check.sh.
#include <string>

#include <profwire/codec/delimited.hpp>
#include <profwire/codec/scan.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

using File = profwire::tflite_profiling::BenchmarkProfilingData;
using Model = profwire::tflite_profiling::ModelProfilingData;
using Subgraph = profwire::tflite_profiling::SubGraphProfilingData;
using profwire::FieldPath;
using profwire::scan;

profwire::Status misuse(profwire::Bytes input, profwire::Arena& arena) {
  using Ops = FieldPath<&Subgraph::per_op_profiles>;
  const auto visit = [](const auto& /*element*/) {};
#ifdef ENDS_AT_A_BOX  // error: must end at a Repeated or a Map
  return scan<FieldPath<&File::runtime_profile>>(input, arena, visit);
#endif
#ifdef SKIPS_A_STEP  // error: a member of the message that the last led to
  return scan<FieldPath<&File::runtime_profile, &Subgraph::per_op_profiles>>(input, arena, visit);
#endif
#ifdef WRONG_ANCESTOR  // error: callback takes the element
  return scan<Ops>(input, arena, [](const auto&, const Model&) {});
#endif
#ifdef RETURNS_A_STATUS  // error: callback returns nothing, or a bool
  return scan<Ops>(input, arena, [](const auto&) { return profwire::Status(); });
#endif
#ifdef READS_A_TEMPORARY  // error: would point into a temporary
  profwire::DelimitedReader reader(std::string("bytes"));
#endif
  return scan<Ops>(input, arena, visit);
}
