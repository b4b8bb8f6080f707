// Draws a flame graph as an SVG with no script and nothing to fetch, so that it shows wherever a
// picture does. The root is at the top, which keeps a deep graph's start on the first screen.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <string>
#include <vector>

#include "tool/common/numbers.hpp"
#include "tool/common/safe_text.hpp"
#include "tool/profile/titles.hpp"
#include "tool/write/export/formats.hpp"
#include "tool/write/fit_text.hpp"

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

// Longer texts are cut to these widths. A heading's title and facts share one line of the page.
constexpr std::size_t tooltip_columns = 400;
constexpr std::size_t title_columns = 60;
constexpr std::size_t facts_columns = 90;
// A narrower box has no room for a readable caption.
constexpr std::size_t min_caption_columns = 3;
// With less room than this beside an op's index, the index alone says more than a cut name.
constexpr std::size_t min_columns_beside_index = 12;

// A frame with more than this share of the total is common to nearly all stacks. Its children each
// get a hue of their own, since inheriting one would give the whole graph one colour.
constexpr double trunk_share = 0.9;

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
    "</style>\n";

// Escapes text for XML, and replaces U+FFFE and U+FFFF, which XML forbids.
// Pre: the text has been through safe_text(), which deals with the other forbidden characters.
std::string xml_text(std::string_view text) {
  std::string escaped;
  for (std::size_t i = 0; i != text.size(); ++i) {
    if (text[i] == '\xEF' && (text.substr(i, 3) == "\uFFFE" || text.substr(i, 3) == "\uFFFF")) {
      escaped += "\uFFFD";
      i += 2;
      continue;
    }
    switch (text[i]) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      default: escaped += text[i];
    }
  }
  return escaped;
}

std::string xml_line(std::string_view text, std::size_t columns) {
  return xml_text(cut_end(safe_text(text), columns));
}

std::string pixels(double value) { return exact_number(std::round(value * 10) / 10); }

// One section's heading and graph.
class FlamePanel {
 public:
  FlamePanel(const Stacks& stacks, const Unit& unit, double top)
      : stacks_(stacks), unit_(unit), top_(top), children_(stacks.tree.size()) {
    for (Tree::Id id = 1; id != stacks.tree.size(); ++id) {
      if (total(id) > 0) children_[stacks.tree[id].parent].push_back(id);
    }
  }

  // Appends the panel to `svg`, and returns the y coordinate of its bottom.
  double draw(const std::string& title, const std::string& facts, std::string& svg) {
    svg += R"(<text class="heading" x=")" + pixels(page_margin) + R"(" y=")" + pixels(top_ + 30) +
           R"("><tspan>)" + xml_line(title, title_columns) + "</tspan> · " +
           xml_line(facts, facts_columns) + "</text>\n";
    top_ += heading_height;
    bottom_ = top_;
    if (total(Tree::root) > 0) draw_frame(Tree::root, page_margin, {}, neutral_color, svg);
    return bottom_;
  }

 private:
  struct FrameBox {
    double left;
    double figure;
    std::size_t depth;
    const char* color;
  };

  double total(Tree::Id id) const { return stacks_.frames[id].total[unit_.metric]; }
  double width_of(double figure) const { return figure / total(Tree::root) * graph_width; }

  std::string amount_of(double figure) const {
    return unit_.phrase(figure) + " · " + percent(figure / total(Tree::root));
  }

  // Stacks are at most a few hundred deep, so this may recurse.
  void draw_frame(Tree::Id id, double left, std::size_t branch, const char* color,
                  std::string& svg) {
    const std::size_t depth = stacks_.tree[id].depth;
    const std::string label = id == Tree::root ? "all" : shown_name(stacks_.tree[id].label);
    draw_box({left, total(id), depth, color}, label, tooltip_of(id, label), svg);

    std::vector<Tree::Id>& children = children_[id];
    std::stable_sort(children.begin(), children.end(), [this](Tree::Id a, Tree::Id b) {
      return total(a) > total(b);
    });
    const bool starts_branches = width_of(total(id)) > trunk_share * graph_width;
    std::size_t drawn = 0;
    for (; drawn != children.size() && width_of(total(children[drawn])) >= min_box_width; ++drawn) {
      const std::size_t hue = (branch + (starts_branches ? drawn : 0)) % std::size(branch_colors);
      const std::size_t shade = depth == 0 ? 0 : 1 + (depth + drawn + 1) % 2;
      draw_frame(children[drawn], left, hue, branch_colors[hue][shade], svg);
      left += width_of(total(children[drawn]));
    }

    // Children that are too narrow to draw share one box.
    double rest = 0;
    for (std::size_t i = drawn; i != children.size(); ++i) rest += total(children[i]);
    if (width_of(rest) < min_box_width) return;
    const std::string rest_label = counted(children.size() - drawn, "smaller frame");
    draw_box({left, rest, depth + 1, neutral_color},
             rest_label,
             rest_label + "\n" + amount_of(rest),
             svg);
  }

  // The result is already escaped for XML.
  std::string tooltip_of(Tree::Id id, const std::string& label) const {
    const StackFrame& frame = stacks_.frames[id];
    const Row* const row = frame.row;
    std::string text = xml_line(row != nullptr ? shown_name(row->name) : label, tooltip_columns);
    if (row != nullptr && !row->type.empty() && row->type != row->name) {
      text += "\n" + xml_line(row->type, tooltip_columns);
    }
    if (row != nullptr && row->work.layer != nullptr) {
      text += "\n" + xml_line(row->work.layer->name, tooltip_columns);
    }
    text += "\n" + xml_text(amount_of(total(id)));
    const double own = frame.own[unit_.metric];
    if (own > 0 && own < total(id)) text += "\nitself: " + xml_text(amount_of(own));
    return text;
  }

  void draw_box(const FrameBox& box, const std::string& label, const std::string& tooltip,
                std::string& svg) {
    const double top = top_ + static_cast<double>(box.depth) * level_height;
    const double width = width_of(box.figure);
    bottom_ = std::max(bottom_, top + level_height);
    svg += "<g><title>" + tooltip + R"(</title><rect x=")" + pixels(box.left) + R"(" y=")" +
           pixels(top) + R"(" width=")" + pixels(std::max(width - 1, width * 0.6)) +
           R"(" height=")" + pixels(level_height - 1) + R"(" rx="2" fill=")" + box.color + "\"/>";
    const auto columns = static_cast<std::size_t>(std::max(0.0, width - 8) / letter_width);
    if (columns >= min_caption_columns) {
      svg += R"(<text x=")" + pixels(box.left + 4) + R"(" y=")" + pixels(top + 15) + "\">" +
             xml_text(caption(safe_text(label), box.figure, columns)) + "</text>";
    }
    svg += "</g>\n";
  }

  std::string caption(const std::string& label, double figure, std::size_t columns) const {
    std::string in_full = label + "  " + unit_.phrase(figure, 3);
    if (display_width(in_full) <= columns) return in_full;
    const IndexedName name = split_index(label);
    if (name.index.empty()) return cut_end(label, columns);
    if (columns < name.index.size() + min_columns_beside_index && display_width(label) > columns) {
      return cut_end(":" + std::string(name.index), columns);
    }
    return cut_op_name(label, columns);
  }

  const Stacks& stacks_;
  Unit unit_;
  double top_;
  double bottom_ = 0;
  std::vector<std::vector<Tree::Id>> children_;
};

}  // namespace

ExitStatus write_flame_graph(const ExportJob& job, const Stacks& stacks) {
  const Profile& profile = job.profile;
  const Metric metric = job.unit.metric;
  const std::string title = profile.run().rows.empty()
                                ? std::string(no_runs_text)
                                : job.unit.phrase(profile.run().total(metric)) +
                                      (metric == Metric::params ? "" : " per run");
  std::string body;
  double bottom = FlamePanel(stacks, job.unit, 0).draw(title, describe_profile(profile), body);

  std::size_t count = 0;
  for (const Section& section : profile.sections) {
    if (section.role == Role::run || section.is_initialization()) continue;
    if (section.total(metric) == 0 || ++count > max_breakdowns_drawn) continue;
    const Stacks apart = build_stacks(profile, section.rows);
    bottom = FlamePanel(apart, job.unit, bottom)
                 .draw(breakdown_title(section), std::string(role_spec(section.role).remark), body);
  }
  if (count > max_breakdowns_drawn) {
    job.diagnostics.warning(job.file,
                            "left out " + counted(count - max_breakdowns_drawn, "more breakdown") +
                                "; see top");
  }

  const std::string width = pixels(page_width);
  const std::string height = pixels(bottom + page_margin);
  job.output.write(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" + width + R"(" height=")" +
                   height + R"(" viewBox="0 0 )" + width + " " + height + "\">\n");
  job.output.write(flame_style);
  job.output.write(R"(<rect width="100%" height="100%" fill="#fff"/>)"
                   "\n");
  job.output.write(body + "</svg>\n");
  return ExitStatus::done;
}

}  // namespace profwire::tool
