// The path that this header has in TensorFlow's tree.
#pragma once

#include <profwire/compat/tflite/tools/benchmark/proto/benchmark_result.pb.h>
