// Finds the reports that benchmark_model prints as tables.
#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/benchmark/printed.hpp"

namespace profwire::tool::benchmark {
namespace {

// Reads "Primary graph (name: main)" or "Subgraph (index: 1, name: body)". Older versions print no
// names.
bool read_label(std::string_view label, PrintedGraph& graph) {
  if (take_through(label, "Subgraph (index: ")) {
    const std::optional<std::uint64_t> index = take_decimal(label);
    if (!index || *index > INT32_MAX) return false;
    graph.index = static_cast<std::int32_t>(*index);
  } else if (!take_through(label, "Primary graph")) {
    return false;
  }
  if (take_through(label, "name:") && take_suffix(label, ")")) graph.name = trimmed(label);
  return true;
}

// Whether the graph has ops, and all are of the space-separated `types`. This identifies a graph
// whose heading or title is lost.
bool has_only_types(const PrintedGraph& graph, std::string_view types) {
  const auto is_listed = [types](const PrintedRow& row) { return is_one_of(row.type, types); };
  return graph.has_a_row(is_listed) && !graph.has_a_row(std::not_fn(is_listed));
}

// Each take_ function returns whether the line is of its kind.
class TableFinder {
 public:
  std::vector<PrintedReport> find(std::string_view text) && {
    std::string previous;
    for (Lines lines(text); lines.next();) {
      const std::string_view line = lines.text();
      number_ = lines.number();
      if (line == previous) continue;  // it was logged twice
      previous = line;
      if (take_heading(line)) continue;
      if (take_title(line) || take_banner(line) || take_header(line) || take_totals(line) ||
          take_row(line)) {
        if (!is_in_graph()) graph_.span.first = number_;
        graph_.span.last = number_;
      }
    }
    end_graph();
    if (!has_a_table_) reports_.clear();
    return std::move(reports_);
  }

 private:
  bool is_in_graph() const { return graph_.span.first != 0; }
  // A Timings line ends a graph's tables.
  bool is_open() const { return is_in_graph() && !graph_.timings; }
  bool has_reached(TableKind kind) const {
    return is_open() && !graph_.tables.empty() && graph_.tables.back().kind >= kind;
  }
  std::vector<PrintedGraph>& graphs() {
    return initializes_ ? reports_.back().initialization : reports_.back().runs;
  }

  // The runs belong to the report of the initialization before them.
  void begin_phase(bool initializes, bool has_heading, LineSpan span) {
    if (initializes || !initializes_) reports_.push_back({span, has_heading});
    reports_.back().span.last = span.last;
    initializes_ = initializes;
  }

  // Where the heading is lost, a second primary graph begins a phase.
  void end_graph() {
    table_ = nullptr;
    if (!is_in_graph()) return;
    graph_.is_delegate |= has_only_types(graph_, "DelegateOpInvoke");
    if (reports_.empty() || (graph_.is_primary() && !graphs().empty())) {
      begin_phase(has_only_types(graph_, "AllocateTensors ModifyGraphWithDelegate"),
                  false,
                  graph_.span);
    }
    reports_.back().span.last = graph_.span.last;
    graphs().push_back(std::exchange(graph_, {}));
  }

  void begin_table(TableKind kind) {
    if (!is_open() || has_reached(kind)) end_graph();
    table_ = &graph_.tables.emplace_back(PrintedTable{kind, kind == TableKind::summary});
    columns_.names.clear();
    has_a_table_ = true;
  }

  bool take_heading(std::string_view line) {
    const bool initializes = contains(line, "Profiling Info for Benchmark Initialization");
    if (!initializes && !contains(line, "Profiling Info for Regular Benchmark Runs")) return false;
    end_graph();
    begin_phase(initializes, true, {number_, number_});
    return true;
  }

  bool take_title(std::string_view line) {
    PrintedGraph next;
    next.has_title = true;
    next.is_delegate = contains(line, "Delegate internal:");
    const std::size_t end = line.rfind(" profile:");
    if (!next.is_delegate && (end == line.npos || !read_label(line.substr(0, end), next))) {
      return false;
    }
    end_graph();
    graph_ = std::move(next);
    return true;
  }

  bool take_banner(std::string_view line) {
    constexpr std::pair<std::string_view, TableKind> banners[] = {
        {"= Run Order =", TableKind::run_order},
        {"= Top by Computation Time =", TableKind::top_by_time},
        {"= Top by Memory Use =", TableKind::top_by_memory},
        {"= Summary by node type =", TableKind::summary},
    };
    for (const auto& [banner, kind] : banners) {
      if (!contains(line, banner)) continue;
      begin_table(kind);
      return true;
    }
    const bool is_of_delegated = contains(line, "Delegate Statistics") ||
                                 (contains(line, "Op Name") && contains(line, "Total(us)"));
    if (!is_of_delegated || !is_in_graph()) return false;
    if (is_in_delegated()) return true;
    if (graph_.delegated) end_graph();
    graph_.has_delegated_last = graph_.timings.has_value();
    table_ = &graph_.delegated.emplace();
    return true;
  }

  bool is_in_delegated() const { return graph_.delegated && table_ == &*graph_.delegated; }

  // Markdown and spreadsheets lose the banners, so a header may begin a table too.
  bool take_header(std::string_view line) {
    std::optional<Columns> columns = read_header(line);
    if (!columns) return false;
    const bool is_of_types = !columns->position_of("name");
    const bool follows_banner = table_ != nullptr && !is_in_delegated() && columns_.names.empty();
    if (!follows_banner || is_of_types != table_->has_sums) {
      const bool is_second =
          has_reached(TableKind::run_order) && !has_reached(TableKind::top_by_time);
      const TableKind of_ops = is_second ? TableKind::top_by_time : TableKind::run_order;
      begin_table(is_of_types ? TableKind::summary : of_ops);
    }
    columns_ = std::move(*columns);
    return true;
  }

  bool take_totals(std::string_view line) {
    const std::size_t at = line.find("Timings (microseconds):");
    if (at != line.npos && is_open()) {
      // A subgraph's line starts with its label again, which makes up for a lost title.
      const std::string_view label = trimmed(line.substr(0, at));
      PrintedGraph labelled;
      read_label(label, labelled);
      if (graph_.has_title && labelled.index != graph_.index) end_graph();
      if (!graph_.has_title) read_label(label, graph_);
      graph_.timings = timings_of(line.substr(at));
    } else if (is_open() && take_through(line, "Number of nodes executed: ")) {
      graph_.op_count = read_figure(longest_prefix(line, detail::is_digit));
    } else if (is_in_graph() && !graph_.op_count && take_suffix(line, " nodes observed")) {
      graph_.op_count = read_figure(longest_suffix(line, detail::is_digit));
    } else {
      return false;
    }
    table_ = nullptr;
    return true;
  }

  bool take_row(std::string_view line) {
    if (table_ == nullptr) return false;
    line = columns_.prefix.strip(line).value_or(line);
    const auto row = is_in_delegated() ? read_delegated_type(line) : read_row(line, columns_);
    const bool is_like_a_row = is_in_delegated() ? contains(line, "Delegate/")
                                                 : std::count(line.begin(), line.end(), '%') > 1;
    if (row) table_->rows.push_back(*row);
    if (!row && is_like_a_row && table_->damaged_line == 0) table_->damaged_line = number_;
    return row.has_value();
  }

  std::vector<PrintedReport> reports_;
  bool initializes_ = false;
  PrintedGraph graph_;             // it joins a report when it ends
  PrintedTable* table_ = nullptr;  // the one in graph_ that takes rows
  Columns columns_;                // it has no names between a banner and its header
  std::size_t number_ = 0;
  bool has_a_table_ = false;
};

}  // namespace

std::vector<PrintedReport> find_tables(std::string_view text) { return TableFinder().find(text); }

}  // namespace profwire::tool::benchmark
