// Finds the reports that benchmark_model prints as tables.
#include <algorithm>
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
bool has_only(const PrintedGraph& graph, std::string_view types) {
  return graph.has_rows() &&
         !graph.has_a_row([types](const PrintedRow& row) { return !is_one_of(row.type, types); });
}

enum class Heading : std::uint8_t { none, initialization, runs };

// A heading, for which only the span of `graph` is set, or else a graph.
struct ReportPart {
  Heading heading;
  PrintedGraph graph;
};

class PartFinder {
 public:
  std::vector<ReportPart> find(std::string_view text) && {
    std::string previous;
    for (Lines lines(text); lines.next();) {
      const std::string_view line = lines.text();
      number_ = lines.number();
      if (line == previous) continue;  // it was logged twice
      previous = line;
      if (read_heading(line) || read_title(line) || read_banner(line) || read_header(line) ||
          read_totals(line) || read_row(line)) {
        graph().span.last = number_;
      }
    }
    if (!has_a_table_) parts_.clear();
    return std::move(parts_);
  }

 private:
  enum class Place : std::uint8_t { between_tables, after_banner, in_table, in_delegated };

  PrintedGraph& graph() { return parts_.back().graph; }
  bool is_in_graph() const { return !parts_.empty() && parts_.back().heading == Heading::none; }
  // A Timings line ends a graph's tables.
  bool is_open() { return is_in_graph() && !graph().timings; }

  void begin_part(Heading heading, PrintedGraph next) {
    next.span = {number_, number_};
    parts_.push_back({heading, std::move(next)});
    place_ = Place::between_tables;
  }

  void begin_table(TableKind kind) {
    if (!is_open() || (!graph().tables.empty() && graph().tables.back().kind >= kind)) {
      begin_part(Heading::none, {});
    }
    graph().tables.emplace_back().kind = kind;
    has_a_table_ = true;
  }

  bool read_heading(std::string_view line) {
    if (!take_through(line, "Profiling Info for ")) return false;
    const bool is_of_runs = starts_with(line, "Regular Benchmark Runs");
    if (!is_of_runs && !starts_with(line, "Benchmark Initialization")) return false;
    begin_part(is_of_runs ? Heading::runs : Heading::initialization, {});
    return true;
  }

  bool read_title(std::string_view line) {
    PrintedGraph next;
    next.has_title = true;
    next.is_delegate = contains(line, "Delegate internal:");
    const std::size_t end = line.rfind(" profile:");
    if (!next.is_delegate && (end == line.npos || !read_label(line.substr(0, end), next))) {
      return false;
    }
    begin_part(Heading::none, std::move(next));
    return true;
  }

  bool read_banner(std::string_view line) {
    constexpr std::pair<std::string_view, TableKind> banners[] = {
        {"= Run Order =", TableKind::run_order},
        {"= Top by Computation Time =", TableKind::top_by_time},
        {"= Top by Memory Use =", TableKind::top_by_memory},
        {"= Summary by node type =", TableKind::summary},
    };
    for (const auto& [banner, kind] : banners) {
      if (!contains(line, banner)) continue;
      begin_table(kind);
      place_ = Place::after_banner;
      return true;
    }
    const bool is_of_delegated = contains(line, "Delegate Statistics") ||
                                 (contains(line, "Op Name") && contains(line, "Total(us)"));
    if (!is_of_delegated || !is_in_graph()) return false;
    if (graph().delegated && place_ != Place::in_delegated) begin_part(Heading::none, {});
    if (!graph().delegated) graph().delegated.emplace();
    graph().has_delegated_last = graph().timings.has_value();
    place_ = Place::in_delegated;
    return true;
  }

  // Markdown and spreadsheets lose the banners, so a header may begin a table too.
  bool read_header(std::string_view line) {
    std::optional<Columns> columns = Columns::of_header(line);
    if (!columns) return false;
    const bool is_of_types = columns->is_of_types();
    (is_of_types ? type_columns_ : op_columns_) = std::move(columns);
    if (place_ != Place::after_banner || is_of_types != (last_kind() == TableKind::summary)) {
      begin_table(is_of_types                           ? TableKind::summary
                  : last_kind() == TableKind::run_order ? TableKind::top_by_time
                                                        : TableKind::run_order);
    }
    place_ = Place::in_table;
    return true;
  }

  std::optional<TableKind> last_kind() {
    if (!is_open() || graph().tables.empty()) return std::nullopt;
    return graph().tables.back().kind;
  }

  bool read_totals(std::string_view line) {
    const std::size_t at = line.find("Timings (microseconds):");
    if (at != line.npos && is_open()) {
      // A subgraph's line starts with its label again, which makes up for a lost title.
      const std::string_view label = trimmed(line.substr(0, at));
      PrintedGraph labelled;
      read_label(label, labelled);
      if (graph().has_title && labelled.index != graph().index) begin_part(Heading::none, {});
      if (!graph().has_title) read_label(label, graph());
      graph().timings = timings_of(line.substr(at));
    } else if (is_open() && take_through(line, "Number of nodes executed: ")) {
      graph().op_count = read_figure(line.substr(0, line.find_first_not_of("0123456789")));
    } else if (is_in_graph() && !graph().op_count && take_suffix(line, " nodes observed")) {
      graph().op_count = read_figure(longest_suffix(line, detail::is_digit));
    } else {
      return false;
    }
    place_ = Place::between_tables;
    return true;
  }

  bool read_row(std::string_view line) {
    if (place_ == Place::between_tables) return false;
    const bool is_delegated = place_ == Place::in_delegated;
    PrintedTable& table = is_delegated ? *graph().delegated : graph().tables.back();
    const bool is_of_types =
        is_delegated ? type_columns_.has_value() : table.kind == TableKind::summary;
    const std::optional<Columns>& columns = is_of_types ? type_columns_ : op_columns_;
    std::optional<PrintedRow> row;
    if (columns) row = is_delegated ? columns->read_delegated_type(line) : columns->read_row(line);
    if (!row) {
      const bool is_like_a_row = is_delegated ? contains(line, "Delegate/")
                                              : std::count(line.begin(), line.end(), '%') > 1;
      if (is_like_a_row && table.damaged_line == 0) table.damaged_line = number_;
      return false;
    }
    if (!is_delegated) place_ = Place::in_table;
    row->line = number_;
    table.rows.push_back(std::move(*row));
    return true;
  }

  std::vector<ReportPart> parts_;
  std::size_t number_ = 0;
  Place place_ = Place::between_tables;
  bool has_a_table_ = false;
  std::optional<Columns> op_columns_;
  std::optional<Columns> type_columns_;
};

}  // namespace

std::vector<PrintedReport> find_reports(std::string_view text) {
  std::vector<PrintedReport> reports;
  bool initializes = false;
  const auto graphs = [&]() -> std::vector<PrintedGraph>& {
    return initializes ? reports.back().initialization : reports.back().runs;
  };
  for (auto& [heading, graph] : PartFinder().find(text)) {
    const bool is_heading = heading != Heading::none;
    graph.is_delegate = graph.is_delegate || has_only(graph, "DelegateOpInvoke");
    if (is_heading || reports.empty() || (graph.is_primary() && !graphs().empty())) {
      const bool follows_initialization = initializes;
      initializes = is_heading ? heading == Heading::initialization
                               : has_only(graph, "AllocateTensors ModifyGraphWithDelegate");
      if (initializes || !follows_initialization) {
        reports.push_back({graph.span, is_heading, {}, {}});
      }
    }
    reports.back().span.last = graph.span.last;
    if (!is_heading) graphs().push_back(std::move(graph));
  }
  return reports;
}

}  // namespace profwire::tool::benchmark
