// How diff matches layers, and tells why their times changed.
#include <string>

#include <doctest/doctest.h>

#include "tool/read/model/layer_samples.hpp"

namespace profwire::test::layers {
namespace {

using tool::contains;

TEST_CASE("diff tells a layer that got bigger from one that got slower") {
  const auto pool = [](std::uint32_t size) {
    return WrittenOp{"MAX_POOL_2D", {}, "pool", {{size}, {size}}};
  };
  const Files files = {
      {"a", log_of({{fc, 100}, {fc, 100}, {fc, 100}, {"MAX_POOL_2D", 10}})},
      {"b", log_of({{fc, 200}, {fc, 190}, {fc, 330}, {"MAX_POOL_2D", 40}})},
      {"am",
       model_file(
           {{dense("wide", 10, 10), dense("slow", 10, 10), dense("both", 10, 10), pool(5)}})},
      {"bm",
       model_file(
           {{dense("wide", 10, 20), dense("slow", 10, 10), dense("both", 10, 11), pool(20)}})}};
  const std::string diff = "diff a b --old-model am --new-model bm";
  const std::string json = out_with(diff + " --format json", files);
  const std::string wide = row_named(json, "FULLY_CONNECTED:0");
  CHECK(value_of(wide, "cause") == "\"size\"");
  CHECK(value_of(wide, "old_macs") == "100");
  CHECK(value_of(wide, "new_macs") == "200");
  CHECK(value_of(wide, "new_us_per_mac") == "1");
  CHECK(value_of(wide, "new_output_shapes") == "[[1, 20]]");
  CHECK(value_of(row_named(json, "FULLY_CONNECTED:1"), "cause") == "\"speed\"");
  CHECK(value_of(row_named(json, "FULLY_CONNECTED:2"), "cause") == "\"speed\"");
  CHECK(value_of(row_named(json, "MAX_POOL_2D:3"), "cause") == "\"size\"");
  CHECK(value_of(json, "new_total_macs") == "410");
  for (const std::string& line : lines_of(out_with(diff, files, 80))) {
    if (tool::ends_with(line, "wide")) CHECK(contains(line, "bigger"));
    if (tool::ends_with(line, "slow")) CHECK(contains(line, "slower"));
    if (tool::ends_with(line, "both")) CHECK((contains(line, "+10.0%") && contains(line, "+200%")));
  }
  CHECK(contains(out_with(diff, files, 80), "2 slower · 2 bigger"));
  CHECK(contains(run_with(diff + " --fail-op-above 50", files).err,
                 "FULLY_CONNECTED:1 \"slow\" grew"));
}

TEST_CASE("diff knows by its name which of several equal layers is new") {
  const Files files = {
      {"a", log_of({{fc, 100}, {fc, 100}})},
      {"b", log_of({{fc, 100}, {fc, 100}, {fc, 100}})},
      {"am", model_file({{dense("first", 4, 4), dense("last", 4, 4)}})},
      {"bm", model_file({{dense("first", 4, 4), dense("inserted", 4, 4), dense("last", 4, 4)}})}};
  const std::string json = out_with("diff a b --old-model am --new-model bm --format json", files);
  CHECK(value_of(row_named(json, "FULLY_CONNECTED:1"), "status") == "\"added\"");
  CHECK(value_of(row_named(json, "FULLY_CONNECTED:2"), "old_name") == "\"FULLY_CONNECTED:1\"");
}

}  // namespace
}  // namespace profwire::test::layers
