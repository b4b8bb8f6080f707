// Everything for profiling on a device. Unlike profwire.hpp, it includes TFLite's profiling schema.
#pragma once

#include <profwire/firmware/profile.hpp>
#include <profwire/firmware/recorder.hpp>
#include <profwire/firmware/tflite_micro.hpp>
