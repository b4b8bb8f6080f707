// Everything for profiling on a device. It brings TFLite's schema, which profwire.hpp does not.
#pragma once

#include <profwire/firmware/profile.hpp>
#include <profwire/firmware/recorder.hpp>
#include <profwire/firmware/tflite_micro.hpp>
