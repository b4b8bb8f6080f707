// TensorFlow's attr_value.proto: the value of an op's attribute.
#pragma once

#include <profwire/fields/declare.hpp>
#include <profwire/schemas/tf/tensor.hpp>
#include <profwire/schemas/tf/tensor_shape.hpp>
#include <profwire/schemas/tf/types.hpp>

namespace profwire::tf {

struct NameAttrList;

struct AttrValue {
  struct ListValue {
    Repeated<Str> s;
    Repeated<std::int64_t> i;
    Repeated<float> f;
    Repeated<bool> b;
    Repeated<DataType> type;
    Repeated<TensorShapeProto> shape;
    Repeated<TensorProto> tensor;
    Repeated<NameAttrList> func;
    UnknownFields unknown_fields;
  };

  static constexpr Case<2, Str> s{};
  static constexpr Case<3, std::int64_t> i{};
  static constexpr Case<4, float> f{};
  static constexpr Case<5, bool> b{};
  static constexpr Case<6, DataType> type{};
  static constexpr Case<7, Box<TensorShapeProto>> shape{};
  static constexpr Case<8, Box<TensorProto>> tensor{};
  static constexpr Case<1, Box<ListValue>> list{};
  static constexpr Case<10, Box<NameAttrList>> func{};
  static constexpr Case<9, Str> placeholder{};
  Oneof<s, i, f, b, type, shape, tensor, list, func, placeholder> value;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<AttrValue::ListValue>) {
  using M = AttrValue::ListValue;
  return proto3("tensorflow.AttrValue.ListValue",
                field<2, &M::s, as::bytes>("s"),
                field<3, &M::i>("i"),
                field<4, &M::f>("f"),
                field<5, &M::b>("b"),
                field<6, &M::type>("type"),
                field<7, &M::shape>("shape"),
                field<8, &M::tensor>("tensor"),
                field<9, &M::func>("func"));
}

constexpr auto describe(Type<AttrValue>) {
  using M = AttrValue;
  return proto3("tensorflow.AttrValue",
                field<2, &M::value, as::bytes>("s"),
                field<3, &M::value>("i"),
                field<4, &M::value>("f"),
                field<5, &M::value>("b"),
                field<6, &M::value>("type"),
                field<7, &M::value>("shape"),
                field<8, &M::value>("tensor"),
                field<1, &M::value>("list"),
                field<10, &M::value>("func"),
                field<9, &M::value>("placeholder"));
}

// A function's name with its attributes.
struct NameAttrList {
  Str name;
  Map<Str, AttrValue> attr;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<NameAttrList>) {
  using M = NameAttrList;
  return proto3("tensorflow.NameAttrList", field<1, &M::name>("name"), field<2, &M::attr>("attr"));
}

}  // namespace profwire::tf
