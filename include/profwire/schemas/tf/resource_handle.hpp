// TensorFlow's resource_handle.proto.
#pragma once

#include <profwire/fields/declare.hpp>
#include <profwire/schemas/tf/tensor_shape.hpp>
#include <profwire/schemas/tf/types.hpp>

namespace profwire::tf {

struct ResourceHandleProto {
  struct DtypeAndShape {
    DataType dtype = DT_INVALID;
    Box<TensorShapeProto> shape;
    UnknownFields unknown_fields;
  };

  Str device;
  Str container;
  Str name;
  std::uint64_t hash_code = 0;
  Str maybe_type_name;
  Repeated<DtypeAndShape> dtypes_and_shapes;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<ResourceHandleProto::DtypeAndShape>) {
  using M = ResourceHandleProto::DtypeAndShape;
  return proto3("tensorflow.ResourceHandleProto.DtypeAndShape",
                field<1, &M::dtype>("dtype"),
                field<2, &M::shape>("shape"));
}

constexpr auto describe(Type<ResourceHandleProto>) {
  using M = ResourceHandleProto;
  return proto3("tensorflow.ResourceHandleProto",
                field<1, &M::device>("device"),
                field<2, &M::container>("container"),
                field<3, &M::name>("name"),
                field<4, &M::hash_code>("hash_code"),
                field<5, &M::maybe_type_name>("maybe_type_name"),
                field<6, &M::dtypes_and_shapes>("dtypes_and_shapes"));
}

}  // namespace profwire::tf
