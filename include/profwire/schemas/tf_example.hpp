// TensorFlow's feature.proto and example.proto: named lists of values. They are no profile, but
// benchmark_model writes a model's outputs as an Example.
#pragma once

#include <profwire/fields/declare.hpp>

namespace profwire::tf {

struct BytesList {
  Repeated<Str> value;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<BytesList>) {
  return proto3("tensorflow.BytesList", field<1, &BytesList::value, as::bytes>("value"));
}

struct FloatList {
  Repeated<float> value;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<FloatList>) {
  return proto3("tensorflow.FloatList", field<1, &FloatList::value>("value"));
}

struct Int64List {
  Repeated<std::int64_t> value;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Int64List>) {
  return proto3("tensorflow.Int64List", field<1, &Int64List::value>("value"));
}

struct Feature {
  static constexpr Case<1, Box<BytesList>> bytes_list{};
  static constexpr Case<2, Box<FloatList>> float_list{};
  static constexpr Case<3, Box<Int64List>> int64_list{};
  Oneof<bytes_list, float_list, int64_list> kind;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Feature>) {
  using M = Feature;
  return proto3("tensorflow.Feature",
                field<1, &M::kind>("bytes_list"),
                field<2, &M::kind>("float_list"),
                field<3, &M::kind>("int64_list"));
}

struct Features {
  Map<Str, Feature> feature;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Features>) {
  return proto3("tensorflow.Features", field<1, &Features::feature>("feature"));
}

// One feature's values at each step of a sequence.
struct FeatureList {
  Repeated<Feature> feature;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<FeatureList>) {
  return proto3("tensorflow.FeatureList", field<1, &FeatureList::feature>("feature"));
}

struct FeatureLists {
  Map<Str, FeatureList> feature_list;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<FeatureLists>) {
  return proto3("tensorflow.FeatureLists", field<1, &FeatureLists::feature_list>("feature_list"));
}

struct Example {
  Box<Features> features;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Example>) {
  return proto3("tensorflow.Example", field<1, &Example::features>("features"));
}

struct SequenceExample {
  Box<Features> context;  // what holds for every step
  Box<FeatureLists> feature_lists;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<SequenceExample>) {
  using M = SequenceExample;
  return proto3("tensorflow.SequenceExample",
                field<1, &M::context>("context"),
                field<2, &M::feature_lists>("feature_lists"));
}

}  // namespace profwire::tf
