// TensorFlow's tensor.proto.
#pragma once

#include <profwire/fields/declare.hpp>
#include <profwire/schemas/tf/resource_handle.hpp>
#include <profwire/schemas/tf/tensor_shape.hpp>
#include <profwire/schemas/tf/types.hpp>

namespace profwire::tf {

struct VariantTensorDataProto;

// The elements are in tensor_content, or in the one _val field that suits dtype.
struct TensorProto {
  DataType dtype = DT_INVALID;
  Box<TensorShapeProto> tensor_shape;
  std::int32_t version_number = 0;
  Str tensor_content;
  Repeated<std::int32_t> half_val;
  Repeated<float> float_val;
  Repeated<double> double_val;
  Repeated<std::int32_t> int_val;
  Repeated<Str> string_val;
  Repeated<float> scomplex_val;
  Repeated<std::int64_t> int64_val;
  Repeated<bool> bool_val;
  Repeated<double> dcomplex_val;
  Repeated<ResourceHandleProto> resource_handle_val;
  Repeated<VariantTensorDataProto> variant_val;
  Repeated<std::uint32_t> uint32_val;
  Repeated<std::uint64_t> uint64_val;
  Str float8_val;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<TensorProto>) {
  using M = TensorProto;
  return proto3("tensorflow.TensorProto",
                field<1, &M::dtype>("dtype"),
                field<2, &M::tensor_shape>("tensor_shape"),
                field<3, &M::version_number>("version_number"),
                field<4, &M::tensor_content, as::bytes>("tensor_content"),
                field<13, &M::half_val>("half_val"),
                field<5, &M::float_val>("float_val"),
                field<6, &M::double_val>("double_val"),
                field<7, &M::int_val>("int_val"),
                field<8, &M::string_val, as::bytes>("string_val"),
                field<9, &M::scomplex_val>("scomplex_val"),
                field<10, &M::int64_val>("int64_val"),
                field<11, &M::bool_val>("bool_val"),
                field<12, &M::dcomplex_val>("dcomplex_val"),
                field<14, &M::resource_handle_val>("resource_handle_val"),
                field<15, &M::variant_val>("variant_val"),
                field<16, &M::uint32_val>("uint32_val"),
                field<17, &M::uint64_val>("uint64_val"),
                field<18, &M::float8_val, as::bytes>("float8_val"));
}

struct VariantTensorDataProto {
  Str type_name;
  Str metadata;
  Repeated<TensorProto> tensors;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<VariantTensorDataProto>) {
  using M = VariantTensorDataProto;
  return proto3("tensorflow.VariantTensorDataProto",
                field<1, &M::type_name>("type_name"),
                field<2, &M::metadata, as::bytes>("metadata"),
                field<3, &M::tensors>("tensors"));
}

}  // namespace profwire::tf
