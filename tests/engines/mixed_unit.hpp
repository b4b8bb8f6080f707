// What a translation unit offers on the engine that it was compiled for.
#pragma once

#include <string>
#include <string_view>

#include <profwire/document.hpp>
#include <profwire/schemas/prof_dag.hpp>

namespace profwire::test {

using Stats = prof_dag::ProfDAGProtos;

struct MixedUnit {
  std::string_view engine;
  Status (*decode)(const std::string& bytes, Document<Stats>& document);
  Status (*encode)(const Document<Stats>& document, std::string& bytes);
  // Writes the net's name through a writer that the caller made.
  void (*name_net)(StreamWriter<Stats>& stats);
  // Calls every other public function that depends on the engine; true if each succeeds.
  bool (*use_the_rest)(const std::string& path);
};

namespace with_fast_engine {
MixedUnit mixed_unit();
}
namespace with_table_engine {
MixedUnit mixed_unit();
}

}  // namespace profwire::test
