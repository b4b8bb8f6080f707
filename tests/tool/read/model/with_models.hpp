// Runs the tool on profiles and models in memory, and picks values out of its JSON.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "support/text.hpp"
#include "tool/commands/run_tool.hpp"
#include "tool/common/strings.hpp"

namespace profwire::test {

using Files = std::map<std::string, std::string>;

inline Outcome run_with(const std::string& line, const Files& files, std::size_t columns = 0) {
  MemoryHost host;
  host.files = files;
  host.display.width = columns;
  return run_on(host, line);
}

// The output of a command that must succeed.
inline std::string out_with(const std::string& line, const Files& files, std::size_t columns = 0) {
  const Outcome outcome = run_with(line, files, columns);
  INFO(line, ": ", outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

// The first value of the key, as it is written. A string keeps its quotes.
inline std::string value_of(std::string_view json, const std::string& key) {
  if (!tool::take_through(json, '"' + key + "\": ")) return "(absent)";
  const std::size_t end = std::min({json.find(", \""), json.find(",\n"), json.find('}')});
  return std::string(json.substr(0, end));
}

inline double number_of(std::string_view json, const std::string& key) {
  return std::stod(value_of(json, key));
}

// Each row is a line of its own. These are the ones that have the value, as it is written.
inline std::vector<std::string> rows_with(const std::string& json, const std::string& key,
                                          const std::string& value) {
  std::vector<std::string> rows;
  for (const std::string& line : lines_of(json)) {
    if (tool::contains(line, "{\"name\"") && value_of(line, key) == value) rows.push_back(line);
  }
  return rows;
}

inline std::string row_named(const std::string& json, const std::string& name) {
  const std::vector<std::string> rows = rows_with(json, "name", '"' + name + '"');
  INFO(name, " in ", json);
  REQUIRE(rows.size() == 1);
  return rows[0];
}

}  // namespace profwire::test
