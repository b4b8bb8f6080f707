// Every message type that the project declares.
#pragma once

#include <string_view>

#include <profwire/fields/detail/features.hpp>
#include <profwire/fields/detail/types.hpp>
#include <profwire/schemas/benchmark_result.hpp>
#include <profwire/schemas/model_runtime_info.hpp>
#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tf_example.hpp>
#include <profwire/schemas/tflite_profiling.hpp>
#include <profwire/schemas/tfprof_log.hpp>
#include <profwire/schemas/tfprof_log_legacy.hpp>
#include <profwire/schemas/tfprof_output.hpp>

namespace profwire::test {

template <class... Messages>
struct TypeList {
  template <class... More>
  using And = TypeList<Messages..., More...>;
  template <class First>
  using After = TypeList<First, Messages...>;

  // Calls visit(Type<Message>{}) for each.
  template <class Visitor>
  static void for_each(Visitor visit) {
    (visit(Type<Messages>{}), ...);
  }

  // The same for the first with this full name; false if there is none.
  template <class Visitor>
  static bool with(std::string_view full_name, Visitor visit) {
    return (
        (detail::declaration_of<Messages>.name == full_name && (visit(Type<Messages>{}), true)) ||
        ...);
  }
};

// The message type that such a visitor was given: MessageOf<decltype(type)>.
template <class Message>
Message message_of(Type<Message>);
template <class Tag>
using MessageOf = decltype(message_of(Tag{}));

// The eight file types that the benchmarks measure.
using MeasuredTypes =
    TypeList<prof_dag::ProfDAGProtos, tflite_profiling::BenchmarkProfilingData,
             tfprof::GraphNodeProto, tfprof::MultiGraphNodeProto, tfprof::AdviceProto,
             tfprof::OpLogProto, tfprof::ProfileProto, tfprof_legacy::OpLog>;

// The types that producers write as whole files. Add a new one here.
using RootTypes =
    MeasuredTypes::And<tflite_profiling::ModelRuntimeDetails, tflite_benchmark::BenchmarkResult,
                       tf::Example, tf::SequenceExample>;

template <class... Messages>
TypeList<Messages...> as_type_list(detail::MessageList<Messages...>);
template <class... Roots>
detail::MessagesWithin<Roots...> messages_within(TypeList<Roots...>);

// Every message. Two are called OpLogEntry, and with() should find today's. The search lists
// messages in the reverse of the order in which it meets them, so it starts with the OpLog of 2016.
using AllTypes = decltype(as_type_list(messages_within(RootTypes::After<tfprof_legacy::OpLog>{})));

}  // namespace profwire::test
