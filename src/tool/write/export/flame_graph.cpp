// Draws a flame graph as an SVG with no script and nothing to fetch, so that it shows wherever a
// picture does. The root is at the top, which keeps a deep graph's start on the first screen.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <string>
#include <vector>

#include "tool/common/numbers.hpp"
#include "tool/common/safe_text.hpp"
#include "tool/common/strings.hpp"
#include "tool/profile/wording.hpp"
#include "tool/write/export/formats.hpp"
#include "tool/write/table.hpp"

namespace profwire::tool {
namespace {

// These sizes are in pixels.
constexpr double page_width = 1200;
constexpr double page_margin = 16;
constexpr double graph_width = page_width - 2 * page_margin;
constexpr double level_height = 22;
constexpr double heading_height = 44;
constexpr double letter_width = 7.3;
constexpr double min_box_width = 1;

constexpr std::size_t max_breakdowns_drawn = 8;

// Each branch below the root has a hue, and neighbours within it differ in shade.
constexpr const char* branch_colors[][3] = {
    {"#f9a470", "#fbb98f", "#fdcdae"},
    {"#f7c854", "#f9d67e", "#fbe3a6"},
    {"#f2918c", "#f6aca8", "#f9c6c3"},
    {"#a9cf8b", "#bedba7", "#d3e7c3"},
    {"#8fc1e3", "#abd1ea", "#c7e0f1"},
    {"#c9a8dd", "#d7bee6", "#e4d4ee"},
};
constexpr const char* neutral_color = "#dfe3e8";

constexpr std::string_view flame_style =
    "<style>\n"
    "text{font:12px ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;fill:#1f2328;"
    "pointer-events:none;white-space:pre}\n"
    ".heading{font:15px system-ui,'Segoe UI',Helvetica,Arial,sans-serif;fill:#59636e}\n"
    ".heading tspan{font-weight:600;fill:#1f2328}\n"
    "g:hover rect{stroke:#1f2328}\n"
    "</style>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n";

// Cuts the text to `columns` and escapes it. XML forbids U+FFFE and U+FFFF, and otherwise only
// characters that safe_text() deals with.
std::string xml_text(std::string_view text, std::size_t columns = 400) {
  const std::string line = cut_end(safe_text(text), columns);
  std::string escaped;
  for (std::string_view rest = line; !rest.empty();) {
    if (take_prefix(rest, "\uFFFE") || take_prefix(rest, "\uFFFF")) {
      escaped += "\uFFFD";
      continue;
    }
    const char c = rest.front();
    escaped += c == '&' ? "&amp;" : (c == '<' ? "&lt;" : (c == '>' ? "&gt;" : rest.substr(0, 1)));
    rest.remove_prefix(1);
  }
  return escaped;
}

std::string pixels(double value) { return exact_number(std::round(value * 10) / 10); }

std::string position(double x, double y) {
  return " x=\"" + pixels(x) + "\" y=\"" + pixels(y) + '"';
}

// Draws one graph below the other.
class FlameGraphs {
 public:
  explicit FlameGraphs(const Unit& unit) : unit_(unit) {}

  void draw(const Stacks& stacks, const std::string& title, const std::string& facts) {
    stacks_ = &stacks;
    children_.assign(stacks.tree.size(), {});
    for (Tree::Id id = 1; id != stacks.tree.size(); ++id) {
      if (total(id) > 0) children_[stacks.tree[id].parent].push_back(id);
    }
    svg += R"(<text class="heading")" + position(page_margin, bottom + 30) + "><tspan>" +
           xml_text(title, 60) + "</tspan> · " + xml_text(facts, 90) + "</text>\n";
    top_ = bottom += heading_height;
    if (total(Tree::root) > 0) draw_frame(Tree::root, page_margin, 0, neutral_color);
  }

  std::string svg;
  double bottom = 0;

 private:
  double total(Tree::Id id) const { return stacks_->frames[id].total[unit_.metric]; }
  double width_of(double figure) const { return figure / total(Tree::root) * graph_width; }

  std::string amount_of(double figure) const {
    return xml_text(unit_.phrase(figure) + " · " + percent(figure / total(Tree::root)));
  }

  // Stacks are at most a few hundred deep, so this may recurse.
  void draw_frame(Tree::Id id, double left, std::size_t branch, const char* color) {
    const std::size_t depth = stacks_->tree[id].depth;
    const auto label = id == Tree::root ? "all" : safe_text(shown_name(stacks_->tree[id].label));
    draw_box(left, depth, total(id), color, label, tooltip_of(id, label));

    std::vector<Tree::Id>& children = children_[id];
    const auto is_larger = [this](Tree::Id a, Tree::Id b) { return total(a) > total(b); };
    std::stable_sort(children.begin(), children.end(), is_larger);
    // The children of a frame that nearly all stacks share would give the graph one colour if they
    // inherited its hue.
    const bool starts_branches = width_of(total(id)) > 0.9 * graph_width;
    std::size_t drawn = 0;
    for (; drawn != children.size() && width_of(total(children[drawn])) >= min_box_width; ++drawn) {
      const std::size_t hue = (branch + (starts_branches ? drawn : 0)) % std::size(branch_colors);
      const std::size_t shade = depth == 0 ? 0 : 1 + (depth + drawn + 1) % 2;
      draw_frame(children[drawn], left, hue, branch_colors[hue][shade]);
      left += width_of(total(children[drawn]));
    }

    // Children that are too narrow to draw share one box.
    double rest = 0;
    for (std::size_t i = drawn; i != children.size(); ++i) rest += total(children[i]);
    if (width_of(rest) < min_box_width) return;
    const std::string others = counted(children.size() - drawn, "smaller frame");
    draw_box(left, depth + 1, rest, neutral_color, others, others + "\n" + amount_of(rest));
  }

  // The result is already escaped for XML.
  std::string tooltip_of(Tree::Id id, const std::string& label) const {
    std::string text = xml_text(label);
    if (const Row* const row = stacks_->frames[id].row) {
      text = xml_text(shown_name(row->name));
      if (!row->type.empty() && row->type != row->name) text += "\n" + xml_text(row->type);
      if (row->work.layer != nullptr) text += "\n" + xml_text(row->work.layer->name);
    }
    text += "\n" + amount_of(total(id));
    const double own = stacks_->frames[id].own[unit_.metric];
    return own > 0 && own < total(id) ? text + "\nitself: " + amount_of(own) : text;
  }

  void draw_box(double left, std::size_t depth, double figure, const char* color,
                const std::string& label, const std::string& tooltip) {
    const double top = top_ + static_cast<double>(depth) * level_height;
    const double width = width_of(figure);
    bottom = std::max(bottom, top + level_height);
    svg += "<g><title>" + tooltip + "</title><rect" + position(left, top) + R"( width=")" +
           pixels(std::max(width - 1, width * 0.6)) + R"(" height=")" + pixels(level_height - 1) +
           R"(" rx="2" fill=")" + color + "\"/>";
    const auto columns = static_cast<std::size_t>(std::max(0.0, width - 8) / letter_width);
    if (columns >= 3) {
      svg += "<text" + position(left + 4, top + 15) + ">" +
             xml_text(caption(label, figure, columns), columns) + "</text>";
    }
    svg += "</g>\n";
  }

  std::string caption(const std::string& label, double figure, std::size_t columns) const {
    std::string in_full = label + "  " + unit_.phrase(figure, 3);
    if (display_width(in_full) <= columns) return in_full;
    const std::string index(split_index(label).index);
    if (index.empty() || display_width(label) <= columns) return label;
    // With little room beside an op's index, the index alone says more than a cut name.
    return columns < index.size() + 12 ? ":" + index : cut_name(label, columns);
  }

  Unit unit_;
  const Stacks* stacks_ = nullptr;
  double top_ = 0;
  std::vector<std::vector<Tree::Id>> children_;
};

}  // namespace

ExitStatus write_flame_graph(const ExportJob& job, const Stacks& stacks) {
  const Profile& profile = job.profile;
  const Metric metric = job.unit.metric;
  const std::string total =
      job.unit.phrase(profile.run().total(metric)) + (metric == Metric::params ? "" : " per run");
  FlameGraphs graphs(job.unit);
  const std::string title = profile.run().rows.empty() ? std::string(no_runs_text) : total;
  graphs.draw(stacks, title, describe_profile(profile));
  std::size_t count = 0;
  for (const Section& section : profile.sections) {
    if (section.role == Role::run || section.is_initialization()) continue;
    if (section.total(metric) == 0 || ++count > max_breakdowns_drawn) continue;
    const Stacks inside = build_stacks(profile, without_stages(section.rows));
    graphs.draw(inside, breakdown_title(section), breakdown_remark(section));
  }
  if (count > max_breakdowns_drawn) {
    job.warning("left out " + counted(count - max_breakdowns_drawn, "more breakdown") +
                "; see top");
  }
  const std::string width = pixels(page_width);
  const std::string height = pixels(graphs.bottom + page_margin);
  job.output.write(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" + width + R"(" height=")" +
                   height + R"(" viewBox="0 0 )" + width + " " + height + "\">\n");
  job.output.write(flame_style);
  job.output.write(graphs.svg + "</svg>\n");
  return ExitStatus::done;
}

}  // namespace profwire::tool
