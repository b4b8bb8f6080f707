// Every field of every message: visit() shows all of a message's fields, or changes one.
#pragma once

#include "accessors.hpp"

namespace twin {

namespace tfl = tflite::profiling;
namespace bench = tflite::tools::benchmark;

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
