// TensorFlow's tensor_shape.proto.
#pragma once

#include <profwire/codec/equal.hpp>
#include <profwire/fields/declare.hpp>
#include <profwire/fields/print.hpp>

namespace profwire::tf {

using profwire::operator==;
using profwire::operator!=;
using profwire::operator<<;

struct TensorShapeProto {
  struct Dim {
    std::int64_t size = 0;  // -1 when unknown
    Str name;
    UnknownFields unknown_fields;
  };

  Repeated<Dim> dim;
  bool unknown_rank = false;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<TensorShapeProto::Dim>) {
  using M = TensorShapeProto::Dim;
  return proto3("tensorflow.TensorShapeProto.Dim",
                field<1, &M::size>("size"),
                field<2, &M::name>("name"));
}

constexpr auto describe(Type<TensorShapeProto>) {
  using M = TensorShapeProto;
  return proto3("tensorflow.TensorShapeProto",
                field<2, &M::dim>("dim"),
                field<3, &M::unknown_rank>("unknown_rank"));
}

}  // namespace profwire::tf
