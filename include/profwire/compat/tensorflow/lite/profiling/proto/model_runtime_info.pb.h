// The path that this header has in TensorFlow's tree.
#pragma once

#include <profwire/compat/tflite/profiling/proto/model_runtime_info.pb.h>
