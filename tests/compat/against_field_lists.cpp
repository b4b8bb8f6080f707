// A stand-in whose fields differ from its struct's must not compile. See ../misuse/check.sh.
#include <profwire/compat/detail/accessors.hpp>
#include <profwire/compat/detail/enums.hpp>
#include <profwire/schemas/model_runtime_info.hpp>
#include <profwire/schemas/prof_dag.hpp>

class Stats final
    : public profwire::detail::compat::StandIn<Stats, profwire::prof_dag::TwoNumberStatsProto> {
  PROFWIRE_DETAIL_MESSAGE(Stats);
#ifdef NUMBERS_SWAPPED  // error: field of this number has another name
  PROFWIRE_DETAIL_NUMBER(float, mean, Mean, 2);
  PROFWIRE_DETAIL_NUMBER(float, stddev, Stddev, 1);
#else
  PROFWIRE_DETAIL_NUMBER(float, mean, Mean, 1);
  PROFWIRE_DETAIL_NUMBER(float, stddev, Stddev, 2);
#endif
#ifdef FIELD_LEFT_OUT  // error: no matching function for call to .*storage_of
#else
#ifdef WRONG_TYPE  // error: holds another type
  PROFWIRE_DETAIL_NUMBER(std::int32_t, count, Count, 3);
#else
  PROFWIRE_DETAIL_NUMBER(std::int64_t, count, Count, 3);
#endif
#endif
};

#ifdef VALUE_LEFT_OUT  // error: values that are not listed here
#define TWO_OF_THREE(X, E) X(E, UNKNOWN_SUBGRAPH) X(E, TFLITE_SUBGRAPH)
PROFWIRE_DETAIL_DEFINE_ENUM(Graph, Kind, profwire::tflite_profiling::RuntimeSubgraph::SubgraphType,
                            TWO_OF_THREE);
#endif
