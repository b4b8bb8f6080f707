// LiteRT's model_runtime_info.proto: a model's graph as the interpreter runs it.
#pragma once

#include <profwire/fields/declare.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

namespace profwire::tflite_profiling {

// A tensor.
struct Edge {
  enum DataType : std::int32_t {
    UNKNOWN_TYPE = 0,
    FLOAT32 = 1,
    INT32 = 2,
    UINT8 = 3,
    INT64 = 4,
    STRING = 5,
    BOOL = 6,
    INT16 = 7,
    COMPLEX64 = 8,
    INT8 = 9,
    FLOAT16 = 10,
    FLOAT64 = 11,
    COMPLEX128 = 12,
    UINT64 = 13,
    RESOURCE = 14,
    VARIANT = 15,
    UINT32 = 16,
    UINT16 = 17,
    INT4 = 18,
    BFLOAT16 = 19,
    INT2 = 20,
    UINT4 = 21,
    FLOAT8_E4M3FN = 22,
    FLOAT8_E5M2 = 23,
  };

  enum LayoutType : std::int32_t {
    UNKNOWN = 0,
    SCALAR = 1,
    LINEAR = 2,
    HW = 3,
    CHW = 4,
    HWC = 5,
    OIHW = 6,
    OHWI = 7,
    IHWO = 8,
    IOHW = 9,
    BHWC = 10,
    HWDC = 11,
    BHWDC = 12,
    HWD = 13,
    OHWDI = 14,
    HWIO = 15,
  };

  Optional<std::int32_t> id;
  Optional<Str> name;
  Optional<DataType> data_type;
  Repeated<std::int32_t> shape;
  Optional<Str> allocation_type;  // such as kTfLiteArenaRw
  Optional<LayoutType> layout_type;
  Optional<std::int32_t> size;  // bytes
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Edge::DataType>) {
  return closed_enum("tflite.profiling.Edge.DataType",
                     enumerator(Edge::UNKNOWN_TYPE, "UNKNOWN_TYPE"),
                     enumerator(Edge::FLOAT32, "FLOAT32"),
                     enumerator(Edge::INT32, "INT32"),
                     enumerator(Edge::UINT8, "UINT8"),
                     enumerator(Edge::INT64, "INT64"),
                     enumerator(Edge::STRING, "STRING"),
                     enumerator(Edge::BOOL, "BOOL"),
                     enumerator(Edge::INT16, "INT16"),
                     enumerator(Edge::COMPLEX64, "COMPLEX64"),
                     enumerator(Edge::INT8, "INT8"),
                     enumerator(Edge::FLOAT16, "FLOAT16"),
                     enumerator(Edge::FLOAT64, "FLOAT64"),
                     enumerator(Edge::COMPLEX128, "COMPLEX128"),
                     enumerator(Edge::UINT64, "UINT64"),
                     enumerator(Edge::RESOURCE, "RESOURCE"),
                     enumerator(Edge::VARIANT, "VARIANT"),
                     enumerator(Edge::UINT32, "UINT32"),
                     enumerator(Edge::UINT16, "UINT16"),
                     enumerator(Edge::INT4, "INT4"),
                     enumerator(Edge::BFLOAT16, "BFLOAT16"),
                     enumerator(Edge::INT2, "INT2"),
                     enumerator(Edge::UINT4, "UINT4"),
                     enumerator(Edge::FLOAT8_E4M3FN, "FLOAT8_E4M3FN"),
                     enumerator(Edge::FLOAT8_E5M2, "FLOAT8_E5M2"));
}

constexpr auto describe(Type<Edge::LayoutType>) {
  return closed_enum("tflite.profiling.Edge.LayoutType",
                     enumerator(Edge::UNKNOWN, "UNKNOWN"),
                     enumerator(Edge::SCALAR, "SCALAR"),
                     enumerator(Edge::LINEAR, "LINEAR"),
                     enumerator(Edge::HW, "HW"),
                     enumerator(Edge::CHW, "CHW"),
                     enumerator(Edge::HWC, "HWC"),
                     enumerator(Edge::OIHW, "OIHW"),
                     enumerator(Edge::OHWI, "OHWI"),
                     enumerator(Edge::IHWO, "IHWO"),
                     enumerator(Edge::IOHW, "IOHW"),
                     enumerator(Edge::BHWC, "BHWC"),
                     enumerator(Edge::HWDC, "HWDC"),
                     enumerator(Edge::BHWDC, "BHWDC"),
                     enumerator(Edge::HWD, "HWD"),
                     enumerator(Edge::OHWDI, "OHWDI"),
                     enumerator(Edge::HWIO, "HWIO"));
}

constexpr auto describe(Type<Edge>) {
  using M = Edge;
  return proto2("tflite.profiling.Edge",
                field<1, &M::id>("id"),
                field<2, &M::name>("name"),
                field<3, &M::data_type>("data_type"),
                field<4, &M::shape, as::packed>("shape"),
                field<5, &M::allocation_type>("allocation_type"),
                field<6, &M::layout_type>("layout_type"),
                field<7, &M::size>("size"));
}

struct DelegateNodeDetails {
  Optional<Str> delegate_name;
  Repeated<std::int32_t> tflite_node_ids_replaced;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<DelegateNodeDetails>) {
  using M = DelegateNodeDetails;
  return proto2("tflite.profiling.DelegateNodeDetails",
                field<1, &M::delegate_name>("delegate_name"),
                field<2, &M::tflite_node_ids_replaced, as::packed>("tflite_node_ids_replaced"));
}

// An op. Its four lists hold ids of its subgraph's edges.
struct Node {
  Optional<std::int32_t> id;
  Optional<Str> name;
  Optional<Str> type;
  Repeated<std::int32_t> inputs;
  Repeated<std::int32_t> outputs;
  Repeated<std::int32_t> intermediates;
  Repeated<std::int32_t> temporaries;
  Box<OpProfileData> op_profile_data;

  static constexpr Case<8, Box<DelegateNodeDetails>> delegate_node_details{};  // it is a delegate's
  static constexpr Case<9, std::int32_t> delegated_to_node_id{};  // that node runs in its place
  Oneof<delegate_node_details, delegated_to_node_id> node_info;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Node>) {
  using M = Node;
  return proto2("tflite.profiling.Node",
                field<1, &M::id>("id"),
                field<2, &M::name>("name"),
                field<3, &M::type>("type"),
                field<4, &M::inputs, as::packed>("inputs"),
                field<5, &M::outputs, as::packed>("outputs"),
                field<6, &M::intermediates, as::packed>("intermediates"),
                field<7, &M::temporaries, as::packed>("temporaries"),
                field<10, &M::op_profile_data>("op_profile_data"),
                field<8, &M::node_info>("delegate_node_details"),
                field<9, &M::node_info>("delegated_to_node_id"));
}

struct RuntimeSubgraph {
  enum SubgraphType : std::int32_t {
    UNKNOWN_SUBGRAPH = 0,
    TFLITE_SUBGRAPH = 1,
    DELEGATE_SUBGRAPH = 2,
  };

  Optional<std::int32_t> subgraph_id;
  Repeated<Edge> edges;
  Repeated<Node> nodes;
  Repeated<std::int32_t> execution_plan;  // ids of the nodes that run, in order
  Optional<SubgraphType> subgraph_type;
  Optional<Str> name;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<RuntimeSubgraph::SubgraphType>) {
  using M = RuntimeSubgraph;
  return closed_enum("tflite.profiling.RuntimeSubgraph.SubgraphType",
                     enumerator(M::UNKNOWN_SUBGRAPH, "UNKNOWN_SUBGRAPH"),
                     enumerator(M::TFLITE_SUBGRAPH, "TFLITE_SUBGRAPH"),
                     enumerator(M::DELEGATE_SUBGRAPH, "DELEGATE_SUBGRAPH"));
}

constexpr auto describe(Type<RuntimeSubgraph>) {
  using M = RuntimeSubgraph;
  return proto2("tflite.profiling.RuntimeSubgraph",
                field<1, &M::subgraph_id>("subgraph_id"),
                field<2, &M::edges>("edges"),
                field<3, &M::nodes>("nodes"),
                field<4, &M::execution_plan, as::packed>("execution_plan"),
                field<5, &M::subgraph_type>("subgraph_type"),
                field<6, &M::name>("name"));
}

struct ModelRuntimeDetails {
  Optional<Str> model_name;
  Repeated<RuntimeSubgraph> subgraphs;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<ModelRuntimeDetails>) {
  using M = ModelRuntimeDetails;
  return proto2("tflite.profiling.ModelRuntimeDetails",
                field<1, &M::model_name>("model_name"),
                field<2, &M::subgraphs>("subgraphs"));
}

}  // namespace profwire::tflite_profiling
