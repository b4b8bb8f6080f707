// The one message of TensorFlow's step_stats.proto that a profile uses.
#pragma once

#include <profwire/codec/equal.hpp>
#include <profwire/fields/declare.hpp>
#include <profwire/fields/print.hpp>

namespace profwire::tf {

using profwire::operator==;
using profwire::operator!=;
using profwire::operator<<;

struct AllocationRecord {
  std::int64_t alloc_micros = 0;
  std::int64_t alloc_bytes = 0;  // negative for a release
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<AllocationRecord>) {
  using M = AllocationRecord;
  return proto3("tensorflow.AllocationRecord",
                field<1, &M::alloc_micros>("alloc_micros"),
                field<2, &M::alloc_bytes>("alloc_bytes"));
}

}  // namespace profwire::tf
