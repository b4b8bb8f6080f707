// Plain int8 kernels on square images, with the channels innermost and no padding. Zero points are
// 0, and a result is scaled by 2^-shift.
#pragma once

#include <cstdint>

namespace kernels {

struct Image {
  std::int8_t* data;
  int side;
  int channels;

  int size() const { return side * side * channels; }
  std::int8_t* at(int y, int x) const {
    const int offset = (y * side + x) * channels;
    return data + offset;
  }
};

// These two end in a ReLU. The window is as large as the sides of `in` and `out` make it.
void conv_2d(const Image& in, const std::int8_t* weights, int shift, const Image& out);
void depthwise_conv_2d(const Image& in, const std::int8_t* weights, int shift, const Image& out);

void max_pool_2d(const Image& in, const Image& out);
void fully_connected(const Image& in, const std::int8_t* weights, int shift, const Image& out);
int arg_max(const Image& in);

}  // namespace kernels
