// Measures text in terminal columns, and shortens it to fit.
#include <cstdint>

#include "formats/common/unicode.hpp"
#include "tool/common/strings.hpp"
#include "tool/profile/names.hpp"
#include "tool/write/table.hpp"

namespace profwire::tool {
namespace {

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
  return display_width(layer) < columns ? cut_end(path.substr(start), columns)
                                        : cut_middle(layer, columns);
}

}  // namespace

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
