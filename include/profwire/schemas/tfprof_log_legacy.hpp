// TensorFlow's tfprof_log.proto of 2016. It is proto2 and writes its zeros, so a file needs these
// types, and not today's, to come back byte for byte.
#pragma once

#include <profwire/codec/equal.hpp>
#include <profwire/fields/declare.hpp>
#include <profwire/fields/print.hpp>

namespace profwire::tfprof_legacy {

using profwire::operator==;
using profwire::operator!=;
using profwire::operator<<;

struct OpLogEntry {
  Optional<Str> name;
  Optional<std::int64_t> float_ops;
  Repeated<Str> types;  // labels that the user gave
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<OpLogEntry>) {
  using M = OpLogEntry;
  return proto2("tensorflow.tfprof.OpLogEntry",
                field<1, &M::name>("name"),
                field<2, &M::float_ops>("float_ops"),
                field<3, &M::types>("types"));
}

struct OpLog {
  Repeated<OpLogEntry> log_entries;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<OpLog>) {
  return proto2("tensorflow.tfprof.OpLog", field<1, &OpLog::log_entries>("log_entries"));
}

}  // namespace profwire::tfprof_legacy
