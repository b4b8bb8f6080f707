// Stands in for the header that protoc makes of LiteRT's model_runtime_info.proto.
#pragma once

#include <profwire/compat/tflite/profiling/proto/profiling_info.pb.h>
#include <profwire/compat/detail/accessors.hpp>
#include <profwire/compat/detail/enums.hpp>
#include <profwire/schemas/model_runtime_info.hpp>

namespace tflite::profiling {

// clang-format off
#define PROFWIRE_DETAIL_DATA_TYPES(X, E) \
  X(E, UNKNOWN_TYPE) X(E, FLOAT32) X(E, INT32) X(E, UINT8) X(E, INT64) X(E, STRING) X(E, BOOL) \
  X(E, INT16) X(E, COMPLEX64) X(E, INT8) X(E, FLOAT16) X(E, FLOAT64) X(E, COMPLEX128) \
  X(E, UINT64) X(E, RESOURCE) X(E, VARIANT) X(E, UINT32) X(E, UINT16) X(E, INT4) X(E, BFLOAT16) \
  X(E, INT2) X(E, UINT4) X(E, FLOAT8_E4M3FN) X(E, FLOAT8_E5M2)
#define PROFWIRE_DETAIL_LAYOUT_TYPES(X, E) \
  X(E, UNKNOWN) X(E, SCALAR) X(E, LINEAR) X(E, HW) X(E, CHW) X(E, HWC) X(E, OIHW) X(E, OHWI) \
  X(E, IHWO) X(E, IOHW) X(E, BHWC) X(E, HWDC) X(E, BHWDC) X(E, HWD) X(E, OHWDI) X(E, HWIO)
#define PROFWIRE_DETAIL_SUBGRAPH_TYPES(X, E) \
  X(E, UNKNOWN_SUBGRAPH) X(E, TFLITE_SUBGRAPH) X(E, DELEGATE_SUBGRAPH)
// clang-format on

PROFWIRE_DETAIL_DEFINE_ENUM(Edge, DataType, profwire::tflite_profiling::Edge::DataType,
                            PROFWIRE_DETAIL_DATA_TYPES);
PROFWIRE_DETAIL_DEFINE_ENUM(Edge, LayoutType, profwire::tflite_profiling::Edge::LayoutType,
                            PROFWIRE_DETAIL_LAYOUT_TYPES);
PROFWIRE_DETAIL_DEFINE_ENUM(RuntimeSubgraph, SubgraphType,
                            profwire::tflite_profiling::RuntimeSubgraph::SubgraphType,
                            PROFWIRE_DETAIL_SUBGRAPH_TYPES);

PROFWIRE_DETAIL_BEGIN_CLASSES

class PROFWIRE_DETAIL_STAND_IN Edge final
    : public profwire::detail::compat::StandIn<Edge, profwire::tflite_profiling::Edge> {
  PROFWIRE_DETAIL_MESSAGE(Edge);
  // NOLINTNEXTLINE(readability-identifier-naming): the names are upstream's
  PROFWIRE_DETAIL_NESTED_ENUM(Edge, DataType, PROFWIRE_DETAIL_DATA_TYPES);
  // NOLINTNEXTLINE(readability-identifier-naming): the names are upstream's
  PROFWIRE_DETAIL_NESTED_ENUM(Edge, LayoutType, PROFWIRE_DETAIL_LAYOUT_TYPES);
  PROFWIRE_DETAIL_NUMBER(std::int32_t, id, Id, 1);
  PROFWIRE_DETAIL_STRING(name, Name, 2);
  PROFWIRE_DETAIL_ENUM(DataType, data_type, DataType, 3);
  PROFWIRE_DETAIL_NUMBERS(std::int32_t, shape, Shape, 4);
  PROFWIRE_DETAIL_STRING(allocation_type, AllocationType, 5);
  PROFWIRE_DETAIL_ENUM(LayoutType, layout_type, LayoutType, 6);
  PROFWIRE_DETAIL_NUMBER(std::int32_t, size, Size, 7);
};

class PROFWIRE_DETAIL_STAND_IN DelegateNodeDetails final
    : public profwire::detail::compat::StandIn<DelegateNodeDetails,
                                               profwire::tflite_profiling::DelegateNodeDetails> {
  PROFWIRE_DETAIL_MESSAGE(DelegateNodeDetails);
  PROFWIRE_DETAIL_STRING(delegate_name, DelegateName, 1);
  PROFWIRE_DETAIL_NUMBERS(std::int32_t, tflite_node_ids_replaced, TfliteNodeIdsReplaced, 2);
};

class PROFWIRE_DETAIL_STAND_IN Node final
    : public profwire::detail::compat::StandIn<Node, profwire::tflite_profiling::Node> {
  PROFWIRE_DETAIL_MESSAGE(Node);
  PROFWIRE_DETAIL_NUMBER(std::int32_t, id, Id, 1);
  PROFWIRE_DETAIL_STRING(name, Name, 2);
  PROFWIRE_DETAIL_STRING(type, Type, 3);
  PROFWIRE_DETAIL_NUMBERS(std::int32_t, inputs, Inputs, 4);
  PROFWIRE_DETAIL_NUMBERS(std::int32_t, outputs, Outputs, 5);
  PROFWIRE_DETAIL_NUMBERS(std::int32_t, intermediates, Intermediates, 6);
  PROFWIRE_DETAIL_NUMBERS(std::int32_t, temporaries, Temporaries, 7);
  PROFWIRE_DETAIL_SUBMESSAGE(DelegateNodeDetails, delegate_node_details, DelegateNodeDetails, 8);
  PROFWIRE_DETAIL_NUMBER(std::int32_t, delegated_to_node_id, DelegatedToNodeId, 9);
  PROFWIRE_DETAIL_SUBMESSAGE(OpProfileData, op_profile_data, OpProfileData, 10);

  enum NodeInfoCase { kDelegateNodeDetails = 8, kDelegatedToNodeId = 9, NODE_INFO_NOT_SET = 0 };
  PROFWIRE_DETAIL_ONEOF(node_info, NodeInfo, delegate_node_details, DelegateNodeDetails);
};

class PROFWIRE_DETAIL_STAND_IN RuntimeSubgraph final
    : public profwire::detail::compat::StandIn<RuntimeSubgraph,
                                               profwire::tflite_profiling::RuntimeSubgraph> {
  PROFWIRE_DETAIL_MESSAGE(RuntimeSubgraph);
  // NOLINTNEXTLINE(readability-identifier-naming): the names are upstream's
  PROFWIRE_DETAIL_NESTED_ENUM(RuntimeSubgraph, SubgraphType, PROFWIRE_DETAIL_SUBGRAPH_TYPES);
  PROFWIRE_DETAIL_NUMBER(std::int32_t, subgraph_id, SubgraphId, 1);
  PROFWIRE_DETAIL_SUBMESSAGES(Edge, edges, Edges, 2);
  PROFWIRE_DETAIL_SUBMESSAGES(Node, nodes, Nodes, 3);
  PROFWIRE_DETAIL_NUMBERS(std::int32_t, execution_plan, ExecutionPlan, 4);
  PROFWIRE_DETAIL_ENUM(SubgraphType, subgraph_type, SubgraphType, 5);
  PROFWIRE_DETAIL_STRING(name, Name, 6);
};

class PROFWIRE_DETAIL_STAND_IN ModelRuntimeDetails final
    : public profwire::detail::compat::StandIn<ModelRuntimeDetails,
                                               profwire::tflite_profiling::ModelRuntimeDetails> {
  PROFWIRE_DETAIL_MESSAGE(ModelRuntimeDetails);
  PROFWIRE_DETAIL_STRING(model_name, ModelName, 1);
  PROFWIRE_DETAIL_SUBMESSAGES(RuntimeSubgraph, subgraphs, Subgraphs, 2);
};

PROFWIRE_DETAIL_END_CLASSES
}  // namespace tflite::profiling
