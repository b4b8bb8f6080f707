// Prints a real profile as text, after parsing that text once. It takes the compiled library.
#include <iostream>

#include <profwire/document.hpp>
#include <profwire/formats/text.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

int main() {
  profwire::Document<profwire::tflite_profiling::BenchmarkProfilingData> profile;
  if (!profile.load("/dev/stdin").ok()) return 1;
  if (!profwire::parse_text(profwire::to_text(*profile), profile).ok()) return 1;
  std::cout << profwire::to_text(*profile);
}
