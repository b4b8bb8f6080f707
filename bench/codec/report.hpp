// The codec benchmark's figures as Markdown tables and as a chart.
#pragma once

#include <string>
#include <vector>

#include "codec/results.hpp"

namespace profwire::bench {

// Pre: there is a result.
void print_tables(const std::vector<FileResult>& results);
void write_chart(const std::vector<FileResult>& results, const std::string& path);

}  // namespace profwire::bench
