#include "tool/write/table.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "formats/common/unicode.hpp"
#include "tool/common/numbers.hpp"
#include "tool/common/safe_text.hpp"
#include "tool/common/strings.hpp"
#include "tool/profile/names.hpp"

namespace profwire::tool {
namespace {

using ColumnKind = Column::Kind;

constexpr std::size_t column_gap = 2;
constexpr std::size_t max_bar_width = 20;
constexpr std::size_t max_type_width = 40;
constexpr std::size_t max_shape_width = 24;
// Names get this much, if they need it, before spare room is shared among the columns.
constexpr std::size_t preferred_name_width = 42;
constexpr std::size_t min_name_width = 20;

std::string styled(std::string_view text, Style style, bool color) {
  // These are the ANSI codes for the values of Style, in order.
  constexpr const char* codes[] = {"", "2", "1", "36", "31", "32"};
  if (!color || style == Style::plain || text.empty()) return std::string(text);
  const std::string code = codes[static_cast<std::size_t>(style)];
  return "\x1b[" + code + "m" + std::string(text) + "\x1b[0m";
}

// Draws a bar in eighths of a column. Any fill above zero gets at least one eighth.
std::string bar_of(double fill, std::size_t width) {
  constexpr const char* partial[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  if (fill <= 0) return {};
  const long rounded = std::lround(std::min(fill, 1.0) * 8 * static_cast<double>(width));
  const auto eighths = static_cast<std::size_t>(std::max(1L, rounded));
  std::string bar;
  for (std::size_t i = 0; i != eighths / 8; ++i) bar += "█";
  return bar + partial[eighths % 8];
}

// Below this width, a column is better left out than squeezed.
std::size_t min_useful_width(ColumnKind kind) {
  if (kind == ColumnKind::bar) return 6;
  if (kind == ColumnKind::op_type) return 17;  // fits DEPTHWISE_CONV_2D
  return kind == ColumnKind::name ? min_name_width : SIZE_MAX;
}

std::size_t line_width(const std::vector<std::size_t>& widths) {
  std::size_t sum = 0;
  for (const std::size_t width : widths) sum += width != 0 ? width + column_gap : 0;
  return sum - std::min(sum, column_gap);
}

struct CodeRange {
  std::uint32_t first, last;
  std::size_t columns;
};

// The code points that are not one column wide, approximated by whole ranges. A range of mixed
// widths counts as wide, because overestimating only makes a line short, and underestimating makes
// it wrap.
constexpr CodeRange uncommon_widths[] = {
    {0x0300, 0x036F, 0},   {0x1100, 0x115F, 2}, {0x1AB0, 0x1AFF, 0},   {0x1DC0, 0x1DFF, 0},
    {0x200B, 0x200D, 0},   {0x20D0, 0x20FF, 0}, {0x231A, 0x232A, 2},   {0x23E9, 0x23F3, 2},
    {0x25FD, 0x27BF, 2},   {0x2B1B, 0x2B55, 2}, {0x2E80, 0xA4CF, 2},   {0xA960, 0xA97F, 2},
    {0xAC00, 0xD7A3, 2},   {0xF900, 0xFAFF, 2}, {0xFE00, 0xFE0F, 0},   {0xFE10, 0xFE6F, 2},
    {0xFF00, 0xFF60, 2},   {0xFFE0, 0xFFE6, 2}, {0x16FE0, 0x1B2FF, 2}, {0x1F000, 0x1FAFF, 2},
    {0x20000, 0x3FFFD, 2},
};

struct Glyph {
  std::size_t bytes, columns;
};

Glyph first_glyph(std::string_view text) {
  const std::size_t size = detail::character_size(text.data(), text.data() + text.size());
  if (size <= 1) return {1, 1};
  const std::uint32_t code = detail::code_point_of(text.substr(0, size));
  for (const CodeRange& range : uncommon_widths) {
    if (code >= range.first && code <= range.last) return {size, range.columns};
  }
  return {size, 1};
}

std::string_view suffix_that_fits(std::string_view text, std::size_t columns) {
  for (std::size_t width = display_width(text); width > columns;) {
    const Glyph glyph = first_glyph(text);
    text.remove_prefix(glyph.bytes);
    width -= glyph.columns;
  }
  return text;
}

std::string cut_middle(std::string_view text, std::size_t columns) {
  if (display_width(text) <= columns) return std::string(text);
  const std::string_view tail = suffix_that_fits(text, columns / 3);
  return cut_end(text.substr(0, text.size() - tail.size()), columns - display_width(tail))
      .append(tail);
}

// Drops parts from the start of a path. The last part is the kind of op, such as "Relu", and the
// one before it names the layer, so that is the last to go.
std::string cut_path(std::string_view path, std::size_t columns) {
  if (display_width(path) <= columns || columns == 0) return cut_end(path, columns);
  const std::string_view tail = suffix_that_fits(path, columns - 1);
  if (contains(path, " > ")) return "…" + std::string(tail);  // a scope of Python lines
  if (tail.find('/') != tail.rfind('/')) return "…" + std::string(tail.substr(tail.find('/')));
  const std::string_view scope = path.substr(0, path.rfind('/'));
  const std::size_t start = scope.rfind('/') + 1;
  const std::string_view layer = scope.substr(start);
  const std::string mark = start != 0 && columns > 2 ? "…/" : "";
  columns -= display_width(mark);
  return mark + (display_width(layer) < columns ? cut_end(path.substr(start), columns)
                                                : cut_middle(layer, columns));
}

}  // namespace

void write_sentence(const std::vector<Cell>& parts, Output& output) {
  const Display& display = output.display();
  const std::string indent(display.width >= 20 ? 4 : 0, ' ');
  std::size_t used = 0;
  for (const Cell& part : parts) {
    const std::string text = safe_text(part.text);
    std::string_view rest = text;
    while (display.width != 0) {
      auto size = prefix_that_fits(rest, display.width - std::min(used, display.width)).size();
      if (size == rest.size()) break;
      // A line ends after a whole fact if it can.
      constexpr std::string_view dot = " ·";
      const std::size_t last_dot = rest.substr(0, size).rfind(dot);
      const std::size_t space =
          rest.rfind(' ', last_dot != std::string_view::npos ? last_dot + dot.size() : size);
      if (space != std::string_view::npos) {
        size = space;
      } else if (used > indent.size()) {
        size = 0;  // the word may fit on a line of its own
      } else if (size == 0) {
        size = prefix_that_fits(rest, 2).size();
      }
      output.write(styled(rest.substr(0, size), part.style, display.color) + '\n' + indent);
      rest.remove_prefix(size == space ? size + 1 : size);
      used = indent.size();
    }
    output.write(styled(rest, part.style, display.color));
    used += display_width(rest);
  }
  output.write("\n");
}

void TextTable::add_headings() {
  add_line("");
  lines_.push_back({LineKind::headings, {}});
  for (const Column& column : columns_) lines_.back().cells.push_back({column.heading, Style::dim});
}

void TextTable::add_row(std::vector<Cell> cells) {
  for (Cell& cell : cells) cell.text = safe_text(cell.text);
  lines_.push_back({LineKind::row, std::move(cells)});
}

void TextTable::add_rest(const std::vector<std::string>& figures, std::size_t count) {
  std::vector<Cell> cells(columns_.size(), {"", Style::dim});
  for (std::size_t i = 0; i != figures.size(); ++i) cells[i].text = figures[i];
  cells[cells.size() - 2].text = "… " + with_commas(static_cast<double>(count)) + " more";
  add_row(std::move(cells));
}

std::vector<std::size_t> TextTable::natural_widths(std::size_t room) const {
  std::vector<std::size_t> widths(columns_.size());
  for (std::size_t i = 0; i != columns_.size(); ++i) {
    for (const Line& line : lines_) {
      if (line.kind != LineKind::row) continue;
      const Cell& cell = line.cells[i];
      // A name that is too long to fit in any case claims only the width of its shortened form,
      // which is cut to three fifths of the terminal or to the preferred width, whichever is more.
      const bool is_cut = room != 0 && i + 2 == columns_.size();
      const std::size_t width = display_width(
          is_cut ? cut_name(cell.text, std::max(preferred_name_width, room * 3 / 5)) : cell.text);
      widths[i] = std::max(widths[i], cell.fill > 0 ? max_bar_width : width);
    }
    if (widths[i] != 0) widths[i] = std::max(widths[i], display_width(columns_[i].heading));
    if (columns_[i].kind == ColumnKind::op_type) widths[i] = std::min(widths[i], max_type_width);
    if (columns_[i].kind == ColumnKind::shape) widths[i] = std::min(widths[i], max_shape_width);
  }
  return widths;
}

// Starts each column at its minimum width, drops columns until the line fits, squeezes the rest
// from the right if it still does not, and then shares out any spare room.
std::vector<std::size_t> TextTable::fitted_widths(std::size_t room) const {
  const std::vector<std::size_t> natural = natural_widths(room);
  std::vector<std::size_t> widths(natural.size());
  for (std::size_t i = 0; i != widths.size(); ++i) {
    widths[i] = std::min(natural[i], min_useful_width(columns_[i].kind));
  }
  const std::size_t layers = widths.size() - 1;
  const std::size_t names = layers - 1;
  const std::size_t preferred = natural[layers] != 0 ? min_name_width : preferred_name_width;
  const std::size_t wanted = std::min(natural[names], preferred) - widths[names];
  for (int order = 1; order <= static_cast<int>(widths.size()); ++order) {
    // The least important columns are dropped even just to give the names their preferred width.
    const std::size_t reserved = order == 1 ? wanted : 0;
    for (std::size_t i = 0; i != widths.size(); ++i) {
      if (columns_[i].drop_order == order && line_width(widths) + reserved > room) widths[i] = 0;
    }
  }
  widths[names] += wanted;
  for (std::size_t i = widths.size(); i-- != 0;) {
    while (widths[i] != 0 && line_width(widths) > room) --widths[i];
  }
  // Share out the spare room in rounds, in which the names get three columns and the others one.
  for (bool grew = true; grew;) {
    grew = false;
    for (std::size_t i = widths.size(); i-- != 0;) {
      const std::size_t step = i >= names ? 3 : 1;
      const std::size_t more = std::min({step, natural[i] - widths[i], room - line_width(widths)});
      if (widths[i] == 0 || more == 0) continue;
      widths[i] += more;
      grew = true;
    }
  }
  return widths;
}

std::string TextTable::render(const Line& line, const std::vector<std::size_t>& widths,
                              bool color) const {
  std::string text;
  std::size_t spaces = 0;  // written only before text, so that no line ends in spaces
  for (std::size_t i = 0; i != columns_.size(); ++i) {
    if (widths[i] == 0) continue;
    const Cell& cell = line.cells[i];
    const ColumnKind kind = columns_[i].kind;
    const std::string shown =
        kind == ColumnKind::bar ? bar_of(cell.fill, widths[i]) : cut_name(cell.text, widths[i]);
    const std::size_t padding = widths[i] - display_width(shown);
    if (kind == ColumnKind::number) spaces += padding;
    if (!shown.empty()) {
      text.append(std::exchange(spaces, 0), ' ').append(styled(shown, cell.style, color));
    }
    spaces += column_gap + (kind == ColumnKind::number ? 0 : padding);
  }
  return text + '\n';
}

void TextTable::write(Output& output) const {
  const Display& display = output.display();
  const auto widths = display.width != 0 ? fitted_widths(display.width) : natural_widths(0);
  for (const Line& line : lines_) {
    if (line.kind == LineKind::sentence) {
      write_sentence(line.cells, output);
    } else if (!output.write(render(line, widths, display.color))) {
      return;
    }
  }
}

std::size_t display_width(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    const Glyph glyph = first_glyph(text);
    columns += glyph.columns;
    text.remove_prefix(glyph.bytes);
  }
  return columns;
}

std::string_view prefix_that_fits(std::string_view text, std::size_t columns) {
  std::size_t size = 0;
  while (size != text.size()) {
    const Glyph glyph = first_glyph(text.substr(size));
    if (glyph.columns > columns) break;
    columns -= glyph.columns;
    size += glyph.bytes;
  }
  return text.substr(0, size);
}

std::string cut_end(std::string_view text, std::size_t columns) {
  if (prefix_that_fits(text, columns).size() == text.size()) return std::string(text);
  return columns == 0 ? std::string() : std::string(prefix_that_fits(text, columns - 1)) + "…";
}

std::string cut_name(std::string_view name, std::size_t columns) {
  if (display_width(name) <= columns) return std::string(name);
  const auto [stem, index] = split_index(name);
  if (index.empty()) return cut_path(name, columns);
  // The forms below need room for their punctuation and for a few letters of the name.
  if (columns < index.size() + 8) return cut_middle(name, columns);
  // TFLite names an op by its outputs, as in "[a/b/c;fused/d, e]:3". The first one says enough.
  if (starts_with(stem, "[") && stem.back() == ']') {
    const std::string_view outputs = stem.substr(1, stem.size() - 2);
    const std::string_view first = outputs.substr(0, outputs.find_first_of(";,"));
    const std::string ending = "]:" + std::string(index);
    const std::string shown = std::string(first) + (first == outputs ? "" : "…");
    return "[" + cut_path(shown, columns - 1 - ending.size()) + ending;
  }
  // In a name like "Delegate/Convolution (NHWC, F32) DWConv:4", both ends of the last part matter.
  const std::size_t slash = name.rfind('/');
  if (slash == std::string_view::npos) return cut_middle(name, columns);
  return "…" + cut_middle(name.substr(slash), columns - 1);
}

}  // namespace profwire::tool
