// Forwards to the stand-in from the path that the header has in TensorFlow's tree.
#pragma once

#include <profwire/compat/tflite/profiling/proto/model_runtime_info.pb.h>
