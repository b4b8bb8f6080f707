// Fuzzing and property testing of code that takes messages. It uses the heap.
#pragma once

#include <profwire/fuzzing/harness.hpp>
#include <profwire/fuzzing/mutate.hpp>
#include <profwire/fuzzing/options.hpp>
#include <profwire/fuzzing/random.hpp>
#include <profwire/fuzzing/random_message.hpp>
#include <profwire/fuzzing/shrink.hpp>
