// The peer: protozero visits every field of a profile and builds nothing. Each pass returns a sum
// of all that it read, which keeps the compiler from dropping reads and lets results be compared.
#pragma once

#include <cstdint>
#include <string>

#include <protozero/pbf_reader.hpp>

namespace profwire::bench::protozero_pass {

inline std::uint64_t integer(protozero::pbf_reader& in) { return in.get_uint64(); }
inline std::uint64_t text(protozero::pbf_reader& in) { return in.get_view().size(); }
inline std::uint64_t real(protozero::pbf_reader& in) { return in.get_fixed32(); }

inline std::uint64_t stat(protozero::pbf_reader in) {
  std::uint64_t sum = 0;
  while (in.next()) {
    switch (in.tag()) {
      case 1:
      case 2:
      case 3:
      case 6:
      case 7:
      case 8:
      case 9: sum += integer(in); break;
      case 4:
      case 5: sum += real(in); break;
      default: in.skip();
    }
  }
  return sum;
}

inline std::uint64_t op(protozero::pbf_reader in) {
  std::uint64_t sum = 0;
  while (in.next()) {
    switch (in.tag()) {
      case 1:
      case 5: sum += text(in); break;
      case 2:
      case 3: sum += stat(in.get_message()); break;
      case 4:
      case 6: sum += integer(in); break;
      default: in.skip();
    }
  }
  return sum;
}

// The ops of the runtime profile's subgraphs: like scan, it skips the rest of the file.
inline std::uint64_t tflite(const std::string& bytes) {
  std::uint64_t sum = 0;
  for (protozero::pbf_reader file(bytes); file.next(3);) {
    for (protozero::pbf_reader model = file.get_message(); model.next(1);) {
      for (protozero::pbf_reader subgraph = model.get_message(); subgraph.next(3);) {
        sum += op(subgraph.get_message());
      }
    }
  }
  return sum;
}

inline std::uint64_t caffe2(const std::string& bytes) {
  std::uint64_t sum = 0;
  for (protozero::pbf_reader file(bytes); file.next(1);) {
    for (protozero::pbf_reader in = file.get_message(); in.next();) {
      switch (in.tag()) {
        case 1:
        case 7: sum += text(in); break;
        case 2:
        case 3: sum += real(in); break;
        default: in.skip();
      }
    }
  }
  return sum;
}

}  // namespace profwire::bench::protozero_pass
