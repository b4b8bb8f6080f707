// Stands in for the header that protoc makes of TensorFlow's example.proto.
#pragma once

#include <profwire/compat/tensorflow/core/example/feature.pb.h>

namespace tensorflow {
PROFWIRE_DETAIL_BEGIN_CLASSES

class PROFWIRE_DETAIL_STAND_IN Example final
    : public profwire::detail::compat::StandIn<Example, profwire::tf::Example> {
  PROFWIRE_DETAIL_MESSAGE(Example);
  PROFWIRE_DETAIL_SUBMESSAGE(Features, features, Features, 1);
};

class PROFWIRE_DETAIL_STAND_IN SequenceExample final
    : public profwire::detail::compat::StandIn<SequenceExample, profwire::tf::SequenceExample> {
  PROFWIRE_DETAIL_MESSAGE(SequenceExample);
  PROFWIRE_DETAIL_SUBMESSAGE(Features, context, Context, 1);
  PROFWIRE_DETAIL_SUBMESSAGE(FeatureLists, feature_lists, FeatureLists, 2);
};

PROFWIRE_DETAIL_END_CLASSES
}  // namespace tensorflow
