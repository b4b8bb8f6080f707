// Profiles a small int8 classifier on bare metal, and prints the profile on the UART:
//
//   scripts/firmware | profwire top -
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <profwire/firmware.hpp>

#include "board.hpp"
#include "kernels.hpp"

namespace {

using kernels::Image;
using profwire::ScopedEvent;

// Noise stands in for trained weights and for a sensor.
constexpr std::int8_t next_noise(std::uint32_t& state) {
  state = state * 1664525 + 1013904223;
  return static_cast<std::int8_t>(state >> 24U);
}

template <int Size>
constexpr std::array<std::int8_t, std::size_t{Size}> noise() {
  std::array<std::int8_t, std::size_t{Size}> values{};
  std::uint32_t state = Size;
  for (std::int8_t& value : values) value = next_noise(state);
  return values;
}

constexpr auto stem_weights = noise<8 * 3 * 3 * 3>();
constexpr auto depthwise_weights = noise<3 * 3 * 8>();
constexpr auto pointwise_weights = noise<16 * 8>();
constexpr auto dense_weights = noise<10 * 6 * 6 * 16>();

// Each layer reads one and writes the other.
std::int8_t even[12 * 12 * 8];
std::int8_t odd[12 * 12 * 16];

const Image input{even, 16, 3};
const Image stem{odd, 14, 8};
const Image depthwise{even, 12, 8};
const Image pointwise{odd, 12, 16};
const Image pooled{even, 6, 16};
const Image scores{odd, 1, 10};

profwire::FixedRecorder<8> recorder(board::read_ticks, board::tick_hz,
                                    profwire::CounterBits{board::counter_bits});

int classify() {
  recorder.begin_run();
  {
    const ScopedEvent event(recorder, "CONV_2D");
    kernels::conv_2d(input, stem_weights.data(), 9, stem);
  }
  {
    const ScopedEvent event(recorder, "DEPTHWISE_CONV_2D");
    kernels::depthwise_conv_2d(stem, depthwise_weights.data(), 7, depthwise);
  }
  {
    const ScopedEvent event(recorder, "CONV_2D");
    kernels::conv_2d(depthwise, pointwise_weights.data(), 7, pointwise);
  }
  {
    const ScopedEvent event(recorder, "MAX_POOL_2D");
    kernels::max_pool_2d(pointwise, pooled);
  }
  {
    const ScopedEvent event(recorder, "FULLY_CONNECTED");
    kernels::fully_connected(pooled, dense_weights.data(), 11, scores);
  }
  const int answer = kernels::arg_max(scores);
  recorder.end_run();
  return answer;
}

}  // namespace

bool run() {
  board::write(std::string_view("classes:"));
  std::uint32_t sensor = 1;
  for (int frame = 0; frame < 20; ++frame) {
    for (int i = 0; i < input.size(); ++i) input.data[i] = next_noise(sensor);
    const char answer[] = {' ', static_cast<char>('0' + classify())};
    board::write({answer, sizeof answer});
  }
  board::write(std::string_view("\r\n"));

  recorder.set_arena_bytes(sizeof even + sizeof odd);
  profwire::ProfileOptions options;
  options.model_name = "tiny_cnn";
  return profwire::print_profile(recorder, board::write, options).ok();
}
