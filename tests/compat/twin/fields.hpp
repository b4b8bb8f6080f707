// Every accessor of every field: visit() shows all of a message's fields, or changes one.
#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "lists.hpp"
#include "maps.hpp"

namespace twin {

namespace tfl = tflite::profiling;
namespace bench = tflite::tools::benchmark;

struct Visit {
  static constexpr int show_all = -1;
  static constexpr int only_count = -2;

  Script& script;
  int chosen;  // the position of the field to change, or one of the above
  int fields = 0;

  // Moves on to the next field. If that is the chosen one, returns which of its `calls` calls to
  // make. Otherwise returns show_all or only_count.
  int next(const char* name, int number, int calls) {
    if (chosen == show_all) say(name, number);
    if (fields++ == chosen) return script.choose(name, calls);
    return chosen == show_all ? show_all : only_count;
  }
};

template <class T>
void show(const T& value, Script& script);
template <class T>
void change(T& value, Script& script);

#define TYPE_OF(call) std::decay_t<decltype(call)>
#define SWITCH(name, Name, calls) switch (v.next(#name, m.k##Name##FieldNumber, calls))

#define NUMBER(name, Name)                                                       \
  SWITCH(name, Name, 3) {                                                        \
    case Visit::only_count: break;                                               \
    case Visit::show_all: say(m.has_##name(), m.name(), sizeof m.name()); break; \
    case 0: m.clear_##name(); break;                                             \
    default: m.set_##name(make<TYPE_OF(m.name())>(v.script));                    \
  }

#define ENUM(name, Name)                                                                       \
  SWITCH(name, Name, 3) {                                                                      \
    case Visit::only_count: break;                                                             \
    case Visit::show_all: say(m.has_##name(), m.name(), m.Name##_Name(m.name())); break;       \
    case 0: m.clear_##name(); break;                                                           \
    default: m.set_##name(static_cast<TYPE_OF(m.name())>(v.script.below(m.Name##_ARRAYSIZE))); \
  }

// What a string and a submessage have in common: calls 0 to 4.
#define OWNED_CASES(name)                                                             \
  case Visit::only_count: break;                                                      \
  case Visit::show_all:                                                               \
    say(m.has_##name());                                                              \
    show(m.name(), v.script);                                                         \
    break;                                                                            \
  case 0: m.clear_##name(); break;                                                    \
  case 1: m.set_allocated_##name(nullptr); break;                                     \
  case 2: m.set_allocated_##name(new auto(make<TYPE_OF(m.name())>(v.script))); break; \
  case 3: {                                                                           \
    const std::unique_ptr<TYPE_OF(m.name())> released(m.release_##name());            \
    say(released ? key_of(*released) : "null");                                       \
    break;                                                                            \
  }                                                                                   \
  case 4: m.mutable_##name(); break;                                                  \
  default: change(*m.mutable_##name(), v.script); break

// Writes through a pointer that was kept when the field was cleared.
#define WRITE_AFTER_CLEAR(name)            \
  {                                        \
    auto* const kept = m.mutable_##name(); \
    m.clear_##name();                      \
    change(*kept, v.script);               \
    m.clear_##name();                      \
    say(key_of(*kept));                    \
  }

#define SUBMESSAGE(name, Name)      \
  SWITCH(name, Name, 13) {          \
    OWNED_CASES(name);              \
    case 5: WRITE_AFTER_CLEAR(name) \
  }

// In a oneof and in proto3, libprotobuf frees a submessage when it is cleared.
#define FREED_SUBMESSAGE(name, Name) \
  SWITCH(name, Name, 12) { OWNED_CASES(name); }

#define STRING(name, Name)                                            \
  SWITCH(name, Name, 12) {                                            \
    OWNED_CASES(name);                                                \
    case 5: m.set_##name(make<std::string>(v.script)); break;         \
    case 6: m.set_##name(make<std::string>(v.script).c_str()); break; \
    case 7: m.set_##name("a\0b", 3); break;                           \
    case 8: m.set_##name(m.name()); break;                            \
    case 9: m.set_##name({}); break;                                  \
    case 10: WRITE_AFTER_CLEAR(name)                                  \
  }

// What all lists have in common: calls 0, and 6 and up.
#define LIST_CASES(name)                                                 \
  case Visit::only_count: break;                                         \
  case Visit::show_all:                                                  \
    say(m.name##_size(), m.name().size());                               \
    for (int i = 0; i < m.name##_size(); ++i) show(m.name(i), v.script); \
    break;                                                               \
  case 0: m.clear_##name(); break;                                       \
  default:                                                               \
    call_on_list(*m.mutable_##name(), v.script);                         \
    break

#define NUMBERS(name, Name)                                          \
  SWITCH(name, Name, 9) {                                            \
    LIST_CASES(name);                                                \
    case 1: m.add_##name(make<TYPE_OF(m.name(0))>(v.script)); break; \
    case 2: m.add_##name(0); m.set_##name(0, -1);                    \
  }

#define SUBMESSAGES(name, Name)                                               \
  SWITCH(name, Name, 8) {                                                     \
    LIST_CASES(name);                                                         \
    case 1:                                                                   \
    case 2: change(*m.add_##name(), v.script); break;                         \
    case 3:                                                                   \
    case 4:                                                                   \
    case 5:                                                                   \
      if (m.name##_size() != 0)                                               \
        change(*m.mutable_##name(v.script.below(m.name##_size())), v.script); \
  }

#define STRINGS(name, Name)                                             \
  SWITCH(name, Name, 9) {                                               \
    LIST_CASES(name);                                                   \
    case 1: m.add_##name(make<std::string>(v.script)); break;           \
    case 2: m.add_##name("a\0b", 3); break;                             \
    case 3:                                                             \
      m.add_##name("first");                                            \
      m.set_##name(0, make<std::string>(v.script));                     \
      m.add_##name(m.name(0));                                          \
      break;                                                            \
    case 4:                                                             \
      change(*m.add_##name(), v.script);                                \
      m.set_##name(0, "a\0b", 3);                                       \
      break;                                                            \
    case 5:                                                             \
      if (m.name##_size() != 0) change(*m.mutable_##name(0), v.script); \
  }

#define MAP(name, Name)                                                         \
  SWITCH(name, Name, 12) {                                                      \
    case Visit::only_count: break;                                              \
    case Visit::show_all:                                                       \
      say(m.name##_size(), m.name().size(), m.name().empty());                  \
      for (const std::string& key : sorted_keys(m.name())) {                    \
        say(hex(key));                                                          \
        show(m.name().at(key), v.script);                                       \
      }                                                                         \
      break;                                                                    \
    case 0: m.clear_##name(); break;                                            \
    case 1:                                                                     \
    case 2:                                                                     \
    case 3:                                                                     \
    case 4: change((*m.mutable_##name())[make_key(v.script)], v.script); break; \
    default: call_on_map(*m.mutable_##name(), v.script);                        \
  }

// Each visit() returns the number of fields.

inline int visit(caffe2::TwoNumberStatsProto& m, Visit v) {
  NUMBER(mean, Mean);
  NUMBER(stddev, Stddev);
  NUMBER(count, Count);
  return v.fields;
}

inline int visit(caffe2::BlobProfile& m, Visit v) {
  STRING(name, Name);
  SUBMESSAGE(bytes_used, BytesUsed);
  return v.fields;
}

inline int visit(caffe2::ProfDAGProto& m, Visit v) {
  STRING(name, Name);
  NUMBER(mean, Mean);
  NUMBER(stddev, Stddev);
  SUBMESSAGE(execution_time, ExecutionTime);
  SUBMESSAGES(output_profile, OutputProfile);
  STRINGS(extra_info, ExtraInfo);
  return v.fields;
}

inline int visit(caffe2::OpProfile& m, Visit v) {
  STRING(idx, Idx);
  STRING(net_name, NetName);
  STRING(type, Type);
  NUMBER(exec_time_secs, ExecTimeSecs);
  return v.fields;
}

inline int visit(caffe2::ProfDAGProtos& m, Visit v) {
  SUBMESSAGES(stats, Stats);
  STRING(net_name, NetName);
  SUBMESSAGES(ops_stats, OpsStats);
  return v.fields;
}

inline int visit(tfl::OpProfilingStat& m, Visit v) {
  NUMBER(first, First);
  NUMBER(last, Last);
  NUMBER(avg, Avg);
  NUMBER(stddev, Stddev);
  NUMBER(variance, Variance);
  NUMBER(min, Min);
  NUMBER(max, Max);
  NUMBER(sum, Sum);
  NUMBER(count, Count);
  return v.fields;
}

inline int visit(tfl::OpProfileData& m, Visit v) {
  STRING(node_type, NodeType);
  SUBMESSAGE(inference_microseconds, InferenceMicroseconds);
  SUBMESSAGE(mem_kb, MemKb);
  NUMBER(times_called, TimesCalled);
  STRING(name, Name);
  NUMBER(run_order, RunOrder);
  return v.fields;
}

inline int visit(tfl::SubGraphProfilingData& m, Visit v) {
  STRING(subgraph_name, SubgraphName);
  NUMBER(subgraph_index, SubgraphIndex);
  SUBMESSAGES(per_op_profiles, PerOpProfiles);
  return v.fields;
}

inline int visit(tfl::DelegateProfilingData& m, Visit v) {
  STRING(delegate_name, DelegateName);
  SUBMESSAGES(per_op_profiles, PerOpProfiles);
  return v.fields;
}

inline int visit(tfl::ModelProfilingData& m, Visit v) {
  SUBMESSAGES(subgraph_profiles, SubgraphProfiles);
  SUBMESSAGES(delegate_profiles, DelegateProfiles);
  return v.fields;
}

inline int visit(tfl::BenchmarkProfilingData& m, Visit v) {
  STRING(model_name, ModelName);
  SUBMESSAGE(init_profile, InitProfile);
  SUBMESSAGE(runtime_profile, RuntimeProfile);
  return v.fields;
}

inline int visit(tfl::Edge& m, Visit v) {
  NUMBER(id, Id);
  STRING(name, Name);
  ENUM(data_type, DataType);
  NUMBERS(shape, Shape);
  STRING(allocation_type, AllocationType);
  ENUM(layout_type, LayoutType);
  NUMBER(size, Size);
  return v.fields;
}

inline int visit(tfl::DelegateNodeDetails& m, Visit v) {
  STRING(delegate_name, DelegateName);
  NUMBERS(tflite_node_ids_replaced, TfliteNodeIdsReplaced);
  return v.fields;
}

inline int visit(tfl::Node& m, Visit v) {
  NUMBER(id, Id);
  STRING(name, Name);
  STRING(type, Type);
  NUMBERS(inputs, Inputs);
  NUMBERS(outputs, Outputs);
  NUMBERS(intermediates, Intermediates);
  NUMBERS(temporaries, Temporaries);
  SUBMESSAGE(op_profile_data, OpProfileData);
  FREED_SUBMESSAGE(delegate_node_details, DelegateNodeDetails);
  NUMBER(delegated_to_node_id, DelegatedToNodeId);
  if (v.chosen == 0) m.clear_node_info();
  if (v.chosen != Visit::only_count) {
    const tfl::Node::NodeInfoCase set = m.node_info_case();
    say(set,
        set == m.kDelegateNodeDetails,
        set == m.kDelegatedToNodeId,
        set == m.NODE_INFO_NOT_SET);
  }
  return v.fields;
}

inline int visit(tfl::RuntimeSubgraph& m, Visit v) {
  NUMBER(subgraph_id, SubgraphId);
  SUBMESSAGES(edges, Edges);
  SUBMESSAGES(nodes, Nodes);
  NUMBERS(execution_plan, ExecutionPlan);
  ENUM(subgraph_type, SubgraphType);
  STRING(name, Name);
  return v.fields;
}

inline int visit(tfl::ModelRuntimeDetails& m, Visit v) {
  STRING(model_name, ModelName);
  SUBMESSAGES(subgraphs, Subgraphs);
  return v.fields;
}

inline int visit(bench::LatencyMetrics& m, Visit v) {
  NUMBER(avg_ms, AvgMs);
  NUMBER(min_ms, MinMs);
  NUMBER(max_ms, MaxMs);
  NUMBER(stddev_ms, StddevMs);
  NUMBER(median_ms, MedianMs);
  NUMBER(p5_ms, P5Ms);
  NUMBER(p95_ms, P95Ms);
  NUMBER(init_ms, InitMs);
  NUMBER(first_inference_ms, FirstInferenceMs);
  NUMBER(average_warm_up_ms, AverageWarmUpMs);
  return v.fields;
}

inline int visit(bench::MemoryMetrics& m, Visit v) {
  NUMBER(init_footprint_kb, InitFootprintKb);
  NUMBER(overall_footprint_kb, OverallFootprintKb);
  NUMBER(peak_mem_mb, PeakMemMb);
  return v.fields;
}

inline int visit(bench::MiscMetrics& m, Visit v) {
  NUMBER(model_size_mb, ModelSizeMb);
  NUMBER(num_runs, NumRuns);
  NUMBER(num_warmup_runs, NumWarmupRuns);
  NUMBER(model_throughput_in_mb_per_sec, ModelThroughputInMbPerSec);
  return v.fields;
}

inline int visit(bench::BenchmarkResult& m, Visit v) {
  STRING(name, Name);
  SUBMESSAGE(latency_metrics, LatencyMetrics);
  SUBMESSAGE(memory_metrics, MemoryMetrics);
  SUBMESSAGE(misc_metrics, MiscMetrics);
  return v.fields;
}

inline int visit(tensorflow::BytesList& m, Visit v) {
  STRINGS(value, Value);
  return v.fields;
}

inline int visit(tensorflow::FloatList& m, Visit v) {
  NUMBERS(value, Value);
  return v.fields;
}

inline int visit(tensorflow::Int64List& m, Visit v) {
  NUMBERS(value, Value);
  return v.fields;
}

inline int visit(tensorflow::Feature& m, Visit v) {
  FREED_SUBMESSAGE(bytes_list, BytesList);
  FREED_SUBMESSAGE(float_list, FloatList);
  FREED_SUBMESSAGE(int64_list, Int64List);
  if (v.chosen >= 0 && v.script.below(12) == 0) m.clear_kind();
  if (v.chosen != Visit::only_count) {
    const tensorflow::Feature::KindCase set = m.kind_case();
    say(set, set == m.kBytesList, set == m.kFloatList, set == m.kInt64List, set == m.KIND_NOT_SET);
  }
  return v.fields;
}

inline int visit(tensorflow::Features& m, Visit v) {
  MAP(feature, Feature);
  return v.fields;
}

inline int visit(tensorflow::FeatureList& m, Visit v) {
  SUBMESSAGES(feature, Feature);
  return v.fields;
}

inline int visit(tensorflow::FeatureLists& m, Visit v) {
  MAP(feature_list, FeatureList);
  return v.fields;
}

inline int visit(tensorflow::Example& m, Visit v) {
  FREED_SUBMESSAGE(features, Features);
  return v.fields;
}

inline int visit(tensorflow::SequenceExample& m, Visit v) {
  FREED_SUBMESSAGE(context, Context);
  FREED_SUBMESSAGE(feature_lists, FeatureLists);
  return v.fields;
}

}  // namespace twin
