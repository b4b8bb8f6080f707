#include "tool/read/benchmark/tables.hpp"

#include <algorithm>
#include <utility>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool::logs {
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

std::optional<std::uint64_t> op_count_of(std::string_view line) {
  return take_through(line, "Number of nodes executed: ") ? take_decimal(line) : std::nullopt;
}

// Whether the graph has ops, and all are of the space-separated `types`. This identifies a graph
// whose heading or title is lost.
bool has_only_types(const PrintedGraph& graph, std::string_view types) {
  bool has_ops = false;
  for (const PrintedTable* table : {&graph.run_order, &graph.top, &graph.summary}) {
    for (const PrintedOp& op : table->ops) {
      if (!is_one_of(op.type, types)) return false;
      has_ops = true;
    }
  }
  return has_ops;
}

enum class Phase : std::uint8_t { unknown, initialization, runs };

// Either a heading or a graph. For a graph, `heading` is Phase::unknown. For a heading, only the
// span of `graph` is set.
struct ReportPart {
  Phase heading;
  PrintedGraph graph;
};

class ReportPartFinder {
 public:
  void read(std::string_view line, std::size_t number) {
    number_ = number;
    const bool is_report_line = read_heading(line) || read_title(line) || read_banner(line) ||
                                read_header(line) || read_totals(line) || read_row(line);
    if (is_report_line) parts_.back().graph.span.last = number;
  }

  std::vector<ReportPart> finish() && { return std::move(parts_); }

 private:
  using TableMember = PrintedTable PrintedGraph::*;

  // Returns the graph that is being read, or null. A Timings line ends a graph.
  PrintedGraph* open_graph() {
    const bool is_open =
        !parts_.empty() && parts_.back().heading == Phase::unknown && !parts_.back().graph.timings;
    return is_open ? &parts_.back().graph : nullptr;
  }

  void begin_part(Phase heading, PrintedGraph graph) {
    graph.span = {number_, number_};
    parts_.push_back({heading, std::move(graph)});
    table_ = nullptr;
  }

  void begin_table(TableMember table) {
    const PrintedGraph* const graph = open_graph();
    const bool is_out_of_order =
        graph != nullptr && ((graph->*table).was_printed || graph->summary.was_printed);
    if (graph == nullptr || is_out_of_order) begin_part(Phase::unknown, {});
    (parts_.back().graph.*table).was_printed = true;
    table_ = table;
    share_so_far_ = 0;
    last_row_.clear();
  }

  bool read_heading(std::string_view line) {
    if (!take_through(line, "Profiling Info for ")) return false;
    const bool is_of_runs = starts_with(line, "Regular Benchmark Runs");
    if (!is_of_runs && !starts_with(line, "Benchmark Initialization")) return false;
    begin_part(is_of_runs ? Phase::runs : Phase::initialization, {});
    return true;
  }

  bool read_title(std::string_view line) {
    PrintedGraph graph;
    graph.is_delegate = contains(line, "Delegate internal:");
    const std::size_t end = line.rfind(" profile:");
    graph.has_title = graph.is_delegate ||
                      (end != std::string_view::npos && read_label(line.substr(0, end), graph));
    if (!graph.has_title) return false;
    begin_part(Phase::unknown, std::move(graph));
    return true;
  }

  bool read_banner(std::string_view line) {
    constexpr std::pair<std::string_view, TableMember> banners[] = {
        {"= Run Order =", &PrintedGraph::run_order},
        {"= Top by Computation Time =", &PrintedGraph::top},
        {"= Summary by node type =", &PrintedGraph::summary},
    };
    for (const auto& [banner, table] : banners) {
      if (!contains(line, banner)) continue;
      begin_table(table);
      return true;
    }
    if (open_graph() == nullptr || !contains(line, "= Top by Memory Use =")) return false;
    table_ = nullptr;
    skips_a_table_ = true;
    return true;
  }

  // Markdown and spreadsheets lose the banners, so a header may begin a table too.
  bool read_header(std::string_view line) {
    std::optional<OpColumns> columns = OpColumns::of_header(line);
    if (!columns) return false;
    const bool is_summary = columns->is_summary();
    (is_summary ? summary_columns_ : op_columns_) = std::move(columns);
    if (std::exchange(skips_a_table_, false)) return true;
    // A header within a table of its kind only repeats the columns, unless the shares of that
    // table's rows already add up to 100%, give or take their rounding.
    constexpr double nearly_all = 0.999;
    if (table_ != nullptr && is_summary == (table_ == &PrintedGraph::summary) &&
        share_so_far_ < nearly_all) {
      return true;
    }
    const bool follows_run_order = table_ == &PrintedGraph::run_order;
    begin_table(is_summary          ? &PrintedGraph::summary
                : follows_run_order ? &PrintedGraph::top
                                    : &PrintedGraph::run_order);
    return true;
  }

  bool read_totals(std::string_view line) {
    if (take_suffix(line, " nodes observed") && !parts_.empty() && !parts_.back().graph.op_count) {
      std::string_view digits = longest_suffix(line, detail::is_digit);
      parts_.back().graph.op_count = take_decimal(digits);
      return false;
    }
    PrintedGraph* const graph = open_graph();
    if (graph == nullptr) return false;
    if (const std::optional<std::uint64_t> count = op_count_of(line)) {
      graph->op_count = count;
    } else if (const std::size_t at = line.find("Timings (microseconds):");
               at != std::string_view::npos) {
      // A subgraph's line starts with its label again, which makes up for a lost title.
      if (!graph->has_title) read_label(trimmed(line.substr(0, at)), *graph);
      graph->timings = timings_of(line.substr(at));
    } else {
      return false;
    }
    table_ = nullptr;
    return true;
  }

  bool read_row(std::string_view line) {
    if (table_ == nullptr) return false;
    PrintedTable& table = parts_.back().graph.*table_;
    const std::optional<OpColumns>& columns =
        table_ == &PrintedGraph::summary ? summary_columns_ : op_columns_;
    std::optional<PrintedOp> op = columns ? columns->read_row(line) : std::nullopt;
    if (!op) {
      const bool has_both_shares = std::count(line.begin(), line.end(), '%') > 1;
      if (has_both_shares && table.damaged_line == 0) table.damaged_line = number_;
      return false;
    }
    if (line == last_row_) return true;  // the line was logged twice
    last_row_ = line;
    op->line = number_;
    share_so_far_ += op->share.value_or(PrintedNumber()).value;
    table.ops.push_back(std::move(*op));
    return true;
  }

  std::vector<ReportPart> parts_;
  std::size_t number_ = 0;
  TableMember table_ = nullptr;  // the table being read, in the last graph; null between tables
  bool skips_a_table_ = false;  // the next header is that of "Top by Memory Use", which is not read
  double share_so_far_ = 0;
  std::string last_row_;
  std::optional<OpColumns> op_columns_;
  std::optional<OpColumns> summary_columns_;
};

}  // namespace

// If all runs took the same time, the line has no `avg`, and is only `count=1 curr=317`.
std::optional<Timings> timings_of(std::string_view line) {
  if (!take_through(line, "count=")) return std::nullopt;
  const std::optional<std::uint64_t> runs = take_decimal(line);
  if (!runs) return std::nullopt;
  if (*runs == 0) return std::optional<Timings>(std::in_place);
  const auto slowest = take_through(line, " max=") ? take_decimal(line) : std::nullopt;
  if (take_through(line, "avg=")) {
    const std::optional<PrintedNumber> mean = read_decimal(take_until(line, ' '), ' ');
    if (!mean || line.empty()) return std::nullopt;  // it may be cut off
    return Timings{*runs, with_six_digits(mean->value), slowest};
  }
  if (contains(line, "first=") || !take_through(line, "curr=")) return std::nullopt;
  const std::optional<std::uint64_t> time = take_decimal(line);
  if (!time) return std::nullopt;
  return Timings{*runs, {static_cast<double>(*time), 0}, time};
}

std::vector<PrintedReport> find_reports(std::string_view text) {
  ReportPartFinder finder;
  for (Lines lines(text); lines.next();) finder.read(lines.text(), lines.number());

  std::vector<PrintedReport> reports;
  Phase phase = Phase::unknown;
  const auto graphs = [&]() -> std::vector<PrintedGraph>& {
    return phase == Phase::initialization ? reports.back().initialization : reports.back().runs;
  };
  for (auto& [heading, graph] : std::move(finder).finish()) {
    const bool is_heading = heading != Phase::unknown;
    graph.is_delegate = graph.is_delegate || has_only_types(graph, "DelegateOpInvoke");
    const bool is_primary = graph.index == 0 && !graph.is_delegate;
    if (is_heading || reports.empty() || (is_primary && !graphs().empty())) {
      const bool initializes =
          is_heading ? heading == Phase::initialization
                     : has_only_types(graph, "AllocateTensors ModifyGraphWithDelegate");
      // A new report starts here, unless these are the runs that follow an initialization.
      if (initializes || phase != Phase::initialization) {
        reports.push_back({graph.span, is_heading, {}, {}});
      }
      phase = initializes ? Phase::initialization : Phase::runs;
    }
    reports.back().span.last = graph.span.last;
    if (!is_heading) graphs().push_back(std::move(graph));
  }
  return reports;
}

}  // namespace profwire::tool::logs
