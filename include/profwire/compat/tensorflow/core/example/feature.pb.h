// Stands in for the header that protoc makes of TensorFlow's feature.proto.
#pragma once

#include <profwire/compat/detail/accessors.hpp>
#include <profwire/schemas/tf_example.hpp>

namespace tensorflow {
PROFWIRE_DETAIL_BEGIN_CLASSES

class PROFWIRE_DETAIL_STAND_IN BytesList final
    : public profwire::detail::compat::StandIn<BytesList, profwire::tf::BytesList> {
  PROFWIRE_DETAIL_MESSAGE(BytesList);
  PROFWIRE_DETAIL_STRINGS(value, Value, 1);
};

class PROFWIRE_DETAIL_STAND_IN FloatList final
    : public profwire::detail::compat::StandIn<FloatList, profwire::tf::FloatList> {
  PROFWIRE_DETAIL_MESSAGE(FloatList);
  PROFWIRE_DETAIL_NUMBERS(float, value, Value, 1);
};

class PROFWIRE_DETAIL_STAND_IN Int64List final
    : public profwire::detail::compat::StandIn<Int64List, profwire::tf::Int64List> {
  PROFWIRE_DETAIL_MESSAGE(Int64List);
  PROFWIRE_DETAIL_NUMBERS(std::int64_t, value, Value, 1);
};

class PROFWIRE_DETAIL_STAND_IN Feature final
    : public profwire::detail::compat::StandIn<Feature, profwire::tf::Feature> {
  PROFWIRE_DETAIL_MESSAGE(Feature);
  PROFWIRE_DETAIL_SUBMESSAGE(BytesList, bytes_list, BytesList, 1);
  PROFWIRE_DETAIL_SUBMESSAGE(FloatList, float_list, FloatList, 2);
  PROFWIRE_DETAIL_SUBMESSAGE(Int64List, int64_list, Int64List, 3);

  enum KindCase { kBytesList = 1, kFloatList = 2, kInt64List = 3, KIND_NOT_SET = 0 };
  PROFWIRE_DETAIL_ONEOF(kind, Kind, bytes_list, BytesList);
};

class PROFWIRE_DETAIL_STAND_IN Features final
    : public profwire::detail::compat::StandIn<Features, profwire::tf::Features> {
  PROFWIRE_DETAIL_MESSAGE(Features);
  PROFWIRE_DETAIL_MAP(Feature, feature, Feature, 1);
};

class PROFWIRE_DETAIL_STAND_IN FeatureList final
    : public profwire::detail::compat::StandIn<FeatureList, profwire::tf::FeatureList> {
  PROFWIRE_DETAIL_MESSAGE(FeatureList);
  PROFWIRE_DETAIL_SUBMESSAGES(Feature, feature, Feature, 1);
};

class PROFWIRE_DETAIL_STAND_IN FeatureLists final
    : public profwire::detail::compat::StandIn<FeatureLists, profwire::tf::FeatureLists> {
  PROFWIRE_DETAIL_MESSAGE(FeatureLists);
  PROFWIRE_DETAIL_MAP(FeatureList, feature_list, FeatureList, 1);
};

PROFWIRE_DETAIL_END_CLASSES
}  // namespace tensorflow
