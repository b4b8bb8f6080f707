// TensorFlow's tfprof_output.proto: the profiler's scope, graph, op and code views, and its advice.
// A node has its own figures and total_ ones, which include what lies below it: add up the former.
#pragma once

#include <profwire/codec/equal.hpp>
#include <profwire/fields/declare.hpp>
#include <profwire/fields/print.hpp>
#include <profwire/schemas/tf/tensor_shape.hpp>
#include <profwire/schemas/tf/types.hpp>

namespace profwire::tfprof {

using profwire::operator==;
using profwire::operator!=;
using profwire::operator<<;

struct TFProfTensorProto {
  tf::DataType dtype = tf::DT_INVALID;
  Repeated<double> value_double;
  Repeated<std::int64_t> value_int64;
  Repeated<Str> value_str;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<TFProfTensorProto>) {
  using M = TFProfTensorProto;
  return proto3("tensorflow.tfprof.TFProfTensorProto",
                field<1, &M::dtype>("dtype"),
                field<2, &M::value_double>("value_double"),
                field<3, &M::value_int64>("value_int64"),
                field<4, &M::value_str>("value_str"));
}

// A node of the scope view or the graph view.
struct GraphNodeProto {
  Str name;
  Box<TFProfTensorProto> tensor_value;
  std::int64_t run_count = 0;
  std::int64_t exec_micros = 0;  // CPU plus accelerator
  std::int64_t accelerator_exec_micros = 0;
  std::int64_t cpu_exec_micros = 0;
  std::int64_t requested_bytes = 0;
  std::int64_t peak_bytes = 0;
  std::int64_t residual_bytes = 0;
  std::int64_t output_bytes = 0;
  std::int64_t parameters = 0;
  std::int64_t float_ops = 0;
  Repeated<Str> devices;
  std::int64_t total_definition_count = 0;
  std::int64_t total_run_count = 0;
  std::int64_t total_exec_micros = 0;
  std::int64_t total_accelerator_exec_micros = 0;
  std::int64_t total_cpu_exec_micros = 0;
  std::int64_t total_requested_bytes = 0;
  std::int64_t total_peak_bytes = 0;  // a sum of peaks
  std::int64_t total_residual_bytes = 0;
  std::int64_t total_output_bytes = 0;
  std::int64_t total_parameters = 0;
  std::int64_t total_float_ops = 0;
  Repeated<tf::TensorShapeProto> shapes;
  Map<std::int32_t, tf::TensorShapeProto> input_shapes;
  Repeated<GraphNodeProto> children;  // in the graph view, the node's inputs
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<GraphNodeProto>) {
  using M = GraphNodeProto;
  return proto3("tensorflow.tfprof.GraphNodeProto",
                field<1, &M::name>("name"),
                field<15, &M::tensor_value>("tensor_value"),
                field<21, &M::run_count>("run_count"),
                field<2, &M::exec_micros>("exec_micros"),
                field<17, &M::accelerator_exec_micros>("accelerator_exec_micros"),
                field<18, &M::cpu_exec_micros>("cpu_exec_micros"),
                field<3, &M::requested_bytes>("requested_bytes"),
                field<24, &M::peak_bytes>("peak_bytes"),
                field<25, &M::residual_bytes>("residual_bytes"),
                field<26, &M::output_bytes>("output_bytes"),
                field<4, &M::parameters>("parameters"),
                field<13, &M::float_ops>("float_ops"),
                field<10, &M::devices>("devices"),
                field<23, &M::total_definition_count>("total_definition_count"),
                field<22, &M::total_run_count>("total_run_count"),
                field<6, &M::total_exec_micros>("total_exec_micros"),
                field<19, &M::total_accelerator_exec_micros>("total_accelerator_exec_micros"),
                field<20, &M::total_cpu_exec_micros>("total_cpu_exec_micros"),
                field<7, &M::total_requested_bytes>("total_requested_bytes"),
                field<27, &M::total_peak_bytes>("total_peak_bytes"),
                field<28, &M::total_residual_bytes>("total_residual_bytes"),
                field<29, &M::total_output_bytes>("total_output_bytes"),
                field<8, &M::total_parameters>("total_parameters"),
                field<14, &M::total_float_ops>("total_float_ops"),
                field<11, &M::shapes>("shapes"),
                field<16, &M::input_shapes>("input_shapes"),
                field<12, &M::children>("children"));
}

// A node of the op view or the code view, which stands for several nodes of the graph.
struct MultiGraphNodeProto {
  Str name;
  std::int64_t exec_micros = 0;  // CPU plus accelerator
  std::int64_t accelerator_exec_micros = 0;
  std::int64_t cpu_exec_micros = 0;
  std::int64_t requested_bytes = 0;
  std::int64_t peak_bytes = 0;
  std::int64_t residual_bytes = 0;
  std::int64_t output_bytes = 0;
  std::int64_t parameters = 0;
  std::int64_t float_ops = 0;
  std::int64_t total_exec_micros = 0;
  std::int64_t total_accelerator_exec_micros = 0;
  std::int64_t total_cpu_exec_micros = 0;
  std::int64_t total_requested_bytes = 0;
  std::int64_t total_peak_bytes = 0;  // a sum of peaks
  std::int64_t total_residual_bytes = 0;
  std::int64_t total_output_bytes = 0;
  std::int64_t total_parameters = 0;
  std::int64_t total_float_ops = 0;
  Repeated<GraphNodeProto> graph_nodes;    // breaks down this node's own figures
  Repeated<MultiGraphNodeProto> children;  // in the op view, only the next op type
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<MultiGraphNodeProto>) {
  using M = MultiGraphNodeProto;
  return proto3("tensorflow.tfprof.MultiGraphNodeProto",
                field<1, &M::name>("name"),
                field<2, &M::exec_micros>("exec_micros"),
                field<12, &M::accelerator_exec_micros>("accelerator_exec_micros"),
                field<13, &M::cpu_exec_micros>("cpu_exec_micros"),
                field<3, &M::requested_bytes>("requested_bytes"),
                field<16, &M::peak_bytes>("peak_bytes"),
                field<17, &M::residual_bytes>("residual_bytes"),
                field<18, &M::output_bytes>("output_bytes"),
                field<4, &M::parameters>("parameters"),
                field<5, &M::float_ops>("float_ops"),
                field<6, &M::total_exec_micros>("total_exec_micros"),
                field<14, &M::total_accelerator_exec_micros>("total_accelerator_exec_micros"),
                field<15, &M::total_cpu_exec_micros>("total_cpu_exec_micros"),
                field<7, &M::total_requested_bytes>("total_requested_bytes"),
                field<19, &M::total_peak_bytes>("total_peak_bytes"),
                field<20, &M::total_residual_bytes>("total_residual_bytes"),
                field<21, &M::total_output_bytes>("total_output_bytes"),
                field<8, &M::total_parameters>("total_parameters"),
                field<9, &M::total_float_ops>("total_float_ops"),
                field<10, &M::graph_nodes>("graph_nodes"),
                field<11, &M::children>("children"));
}

struct AdviceProto {
  struct Checker {
    Repeated<Str> reports;
    UnknownFields unknown_fields;
  };

  Map<Str, Checker> checkers;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<AdviceProto::Checker>) {
  return proto3("tensorflow.tfprof.AdviceProto.Checker",
                field<2, &AdviceProto::Checker::reports>("reports"));
}

constexpr auto describe(Type<AdviceProto>) {
  return proto3("tensorflow.tfprof.AdviceProto", field<1, &AdviceProto::checkers>("checkers"));
}

}  // namespace profwire::tfprof
