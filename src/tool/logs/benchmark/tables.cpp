#include "tool/logs/benchmark/tables.hpp"

#include <algorithm>
#include <utility>

#include "tool/common/strings.hpp"
#include "tool/logs/lines.hpp"

namespace profwire::tool::logs {
namespace {

// "Primary graph (name: main) profile:", "Subgraph (index: 1, name: body) profile:" or "Delegate
// internal:". Older versions print no names.
std::optional<PrintedGraph> graph_of_title(std::string_view line) {
  PrintedGraph graph;
  graph.is_delegate = contains(line, "Delegate internal:");
  if (graph.is_delegate) return graph;
  const std::size_t end = line.rfind(" profile:");
  if (end == std::string_view::npos) return std::nullopt;
  line = line.substr(0, end);
  if (take_through(line, "Subgraph (index: ")) {
    const std::optional<std::uint64_t> index = take_decimal(line);
    if (!index || *index > INT32_MAX) return std::nullopt;
    graph.index = static_cast<std::int32_t>(*index);
  } else if (!take_through(line, "Primary graph")) {
    return std::nullopt;
  }
  if (take_through(line, "name:") && take_suffix(line, ")")) graph.name = trimmed(line);
  return graph;
}

// What follows "Timings (microseconds):". It has a mean only where the runs differ.
std::optional<Timings> timings_of(std::string_view line) {
  const std::optional<std::uint64_t> runs =
      take_through(line, "count=") ? take_decimal(line) : std::nullopt;
  if (!runs) return std::nullopt;
  if (*runs == 0) return Timings();
  if (take_through(line, "avg=")) {
    const std::optional<Rounded> mean = read_decimal(take_until(line, ' '), ' ');
    if (!mean || line.empty()) return std::nullopt;  // it may be cut off
    return Timings{*runs, with_six_digits(mean->value)};
  }
  if (contains(line, "first=") || !take_through(line, "curr=")) return std::nullopt;
  const std::optional<std::uint64_t> time = take_decimal(line);
  if (!time) return std::nullopt;
  return Timings{*runs, {static_cast<double>(*time), 0}};
}

std::optional<std::uint64_t> op_count_of(std::string_view line) {
  return take_through(line, "Number of nodes executed: ") ? take_decimal(line) : std::nullopt;
}

// For tables that were pasted without their heading.
bool looks_like_initialization(const std::vector<PrintedGraph>& graphs) {
  bool has_ops = false;
  for (const PrintedGraph& graph : graphs) {
    for (const OpTable* table : {&graph.run_order, &graph.top, &graph.summary}) {
      for (const PrintedOp& op : table->ops) {
        if (!is_one_of(op.type, "AllocateTensors ModifyGraphWithDelegate")) return false;
        has_ops = true;
      }
    }
  }
  return has_ops;
}

class ReportFinder {
 public:
  void read(std::string_view line, std::size_t number) {
    number_ = number;
    const bool is_own = read_heading(line) || read_title(line) || read_banner(line) ||
                        read_header(line) || read_totals(line) || read_row(line);
    if (!is_own) return;
    reports_.back().span.last = number;
    if (!graphs().empty()) graphs().back().span.last = number;
  }

  std::vector<PrintedReport> finish() && {
    if (!reports_.empty()) settle_phase();
    return std::move(reports_);
  }

 private:
  enum class Phase : std::uint8_t { unknown, initialization, runs };
  using Table = OpTable PrintedGraph::*;

  std::vector<PrintedGraph>& graphs() {
    return phase_ == Phase::initialization ? reports_.back().initialization : reports_.back().runs;
  }

  // The Timings line closes a graph.
  PrintedGraph* open_graph() {
    return reports_.empty() || graphs().empty() || graphs().back().timings ? nullptr
                                                                           : &graphs().back();
  }

  void settle_phase() {
    PrintedReport& report = reports_.back();
    if (phase_ != Phase::unknown || !looks_like_initialization(report.runs)) return;
    report.initialization.swap(report.runs);
    phase_ = Phase::initialization;
  }

  // Only runs follow an initialization within one report.
  void begin_phase(Phase phase) {
    if (!reports_.empty()) settle_phase();
    const bool continues = phase_ == Phase::initialization && phase != Phase::initialization;
    if (!continues) reports_.push_back({{number_, number_}, {}, {}});
    phase_ = continues ? Phase::runs : phase;
    table_ = nullptr;
  }

  void begin_graph(PrintedGraph graph) {
    const bool is_primary = graph.index == 0 && !graph.is_delegate;
    if (reports_.empty() || (is_primary && !graphs().empty())) begin_phase(Phase::unknown);
    graph.span = {number_, number_};
    graphs().push_back(std::move(graph));
    table_ = nullptr;
  }

  void begin_table(Table table) {
    const PrintedGraph* const graph = open_graph();
    const bool is_out_of_order =
        graph != nullptr && ((graph->*table).was_printed || graph->summary.was_printed);
    if (graph == nullptr || is_out_of_order) begin_graph({});
    (graphs().back().*table).was_printed = true;
    table_ = table;
    share_so_far_ = 0;
    last_row_.clear();
  }

  bool read_heading(std::string_view line) {
    if (!take_through(line, "Profiling Info for ")) return false;
    const bool is_of_runs = starts_with(line, "Regular Benchmark Runs");
    if (!is_of_runs && !starts_with(line, "Benchmark Initialization")) return false;
    begin_phase(is_of_runs ? Phase::runs : Phase::initialization);
    return true;
  }

  bool read_title(std::string_view line) {
    std::optional<PrintedGraph> graph = graph_of_title(line);
    if (graph) begin_graph(std::move(*graph));
    return graph.has_value();
  }

  bool read_banner(std::string_view line) {
    constexpr std::pair<std::string_view, Table> banners[] = {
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
    constexpr double nearly_all = 0.999;
    if (table_ != nullptr && is_summary == (table_ == &PrintedGraph::summary) &&
        share_so_far_ < nearly_all)
      return true;
    const bool follows_run_order = table_ == &PrintedGraph::run_order;
    begin_table(is_summary          ? &PrintedGraph::summary
                : follows_run_order ? &PrintedGraph::top
                                    : &PrintedGraph::run_order);
    return true;
  }

  bool read_totals(std::string_view line) {
    PrintedGraph* const graph = open_graph();
    if (graph == nullptr) return false;
    if (const std::optional<std::uint64_t> count = op_count_of(line)) {
      graph->op_count = count;
    } else if (take_through(line, "Timings (microseconds):")) {
      graph->timings = timings_of(line);
    } else {
      return false;
    }
    table_ = nullptr;
    return true;
  }

  bool read_row(std::string_view line) {
    if (table_ == nullptr) return false;
    OpTable& table = graphs().back().*table_;
    const std::optional<OpColumns>& columns =
        table_ == &PrintedGraph::summary ? summary_columns_ : op_columns_;
    std::optional<PrintedOp> op = columns ? columns->read_row(line) : std::nullopt;
    if (!op) {
      const bool has_both_shares = std::count(line.begin(), line.end(), '%') > 1;
      if (has_both_shares && table.damaged_line == 0) table.damaged_line = number_;
      return false;
    }
    if (line == last_row_) return true;  // an echo
    last_row_ = line;
    op->line = number_;
    share_so_far_ += op->share.value_or(Rounded()).value;
    table.ops.push_back(std::move(*op));
    return true;
  }

  std::vector<PrintedReport> reports_;
  std::size_t number_ = 0;
  Phase phase_ = Phase::unknown;
  Table table_ = nullptr;  // of the last graph; null between tables
  bool skips_a_table_ = false;
  double share_so_far_ = 0;
  std::string last_row_;
  std::optional<OpColumns> op_columns_;
  std::optional<OpColumns> summary_columns_;
};

}  // namespace

std::vector<PrintedReport> find_reports(std::string_view text) {
  ReportFinder finder;
  for (Lines lines(text); lines.next();) finder.read(lines.text(), lines.number());
  return std::move(finder).finish();
}

}  // namespace profwire::tool::logs
