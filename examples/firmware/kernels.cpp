#include "kernels.hpp"

#include <algorithm>

namespace kernels {
namespace {

std::int8_t requantize(std::int32_t sum, int shift, std::int32_t lowest) {
  const std::int32_t rounded = (sum + (1 << (shift - 1))) >> shift;
  return static_cast<std::int8_t>(std::clamp<std::int32_t>(rounded, lowest, 127));
}

std::int32_t dot(const std::int8_t* a, const std::int8_t* b, int count) {
  std::int32_t sum = 0;
  for (int i = 0; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

// Sets each element of `out` to value(y, x, channel).
template <class Value>
void fill(const Image& out, Value value) {
  for (int y = 0; y < out.side; ++y) {
    for (int x = 0; x < out.side; ++x) {
      for (int c = 0; c < out.channels; ++c) out.at(y, x)[c] = value(y, x, c);
    }
  }
}

}  // namespace

void conv_2d(const Image& in, const std::int8_t* weights, int shift, const Image& out) {
  const int window = in.side - out.side + 1;
  const int row_size = window * in.channels;
  fill(out, [&](int y, int x, int c) {
    std::int32_t sum = 0;
    for (int dy = 0; dy < window; ++dy) {
      const int row = (c * window + dy) * row_size;
      sum += dot(in.at(y + dy, x), weights + row, row_size);
    }
    return requantize(sum, shift, 0);
  });
}

void depthwise_conv_2d(const Image& in, const std::int8_t* weights, int shift, const Image& out) {
  const int window = in.side - out.side + 1;
  fill(out, [&](int y, int x, int c) {
    std::int32_t sum = 0;
    for (int dy = 0; dy < window; ++dy) {
      for (int dx = 0; dx < window; ++dx) {
        sum += in.at(y + dy, x + dx)[c] * weights[(dy * window + dx) * in.channels + c];
      }
    }
    return requantize(sum, shift, 0);
  });
}

void max_pool_2d(const Image& in, const Image& out) {
  const int window = in.side / out.side;
  fill(out, [&](int y, int x, int c) {
    std::int8_t largest = INT8_MIN;
    for (int dy = 0; dy < window; ++dy) {
      for (int dx = 0; dx < window; ++dx) {
        largest = std::max(largest, in.at(y * window + dy, x * window + dx)[c]);
      }
    }
    return largest;
  });
}

void fully_connected(const Image& in, const std::int8_t* weights, int shift, const Image& out) {
  for (int c = 0; c < out.channels; ++c, weights += in.size()) {
    out.data[c] = requantize(dot(in.data, weights, in.size()), shift, INT8_MIN);
  }
}

int arg_max(const Image& in) {
  return static_cast<int>(std::max_element(in.data, in.data + in.size()) - in.data);
}

}  // namespace kernels
