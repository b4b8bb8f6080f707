// Telling the runs apart in per-event tables. TFLite Micro marks neither their start nor their end,
// so every guess is said in a note.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tool/logs/micro_tables.hpp"

namespace profwire::tool::logs {

// Without ClearEvents() each table begins with all of the one before: keeps only what is new.
void drop_reprinted_events(std::vector<Table>& tables, std::vector<std::string>& notes);

// From the blocks of Log() lines to one table a run.
std::vector<Table> split_into_runs(std::vector<Table> blocks, std::vector<std::string>& notes);

// Gives a fault to a last table that the end of the log seems to have cut short.
void mark_cut_off_table(std::vector<Table>& tables, std::size_t last_line_of_log);

// Says so if the runs differ in their ops, or if one looks like several.
void note_odd_runs(const std::vector<Table>& runs, std::vector<std::string>& notes);

}  // namespace profwire::tool::logs
