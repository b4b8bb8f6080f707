#include <algorithm>
#include <cstdio>

#include "codec/report.hpp"
#include "support/require.hpp"

namespace profwire::bench {

void write_chart(const std::vector<FileResult>& results, const std::string& path) {
  std::FILE* const svg = std::fopen(path.c_str(), "w");
  require(svg != nullptr, "the chart's file opens");
  constexpr double left = 230;
  constexpr double top = 52;
  constexpr double row = 32;
  double longest = 1;
  for (const FileResult& file : results) {
    longest = std::max({longest, file.lead(Job::decode), file.lead(Job::encode)});
  }
  const double scale = 440 / longest;
  const double bottom = top + row * static_cast<double>(results.size());

  std::fprintf(
      svg,
      "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='%.0f' font-family='sans-serif' "
      "font-size='12'>\n"
      "<rect width='100%%' height='100%%' fill='white'/>\n"
      "<text x='12' y='24' font-size='14'>Times the speed of %s: "
      "<tspan fill='#1f6fb2'>■ decode</tspan> <tspan fill='#c8641b'>■ encode</tspan></text>\n",
      bottom + 24,
      results.front().rivals().c_str());
  double y = top;
  for (const FileResult& file : results) {
    std::fprintf(svg,
                 "<text x='%.0f' y='%.0f' text-anchor='end'>%s</text>\n",
                 left - 8,
                 y + 16,
                 file.name.c_str());
    for (const Job job : {Job::decode, Job::encode}) {
      const double bar_y = y + (job == Job::decode ? 0 : 13);
      const double width = file.lead(job) * scale;
      std::fprintf(svg,
                   "<rect x='%.0f' y='%.0f' width='%.0f' height='12' fill='%s'/>"
                   "<text x='%.0f' y='%.0f' font-size='11'>%.1f×</text>\n",
                   left,
                   bar_y,
                   width,
                   job == Job::decode ? "#1f6fb2" : "#c8641b",
                   left + width + 4,
                   bar_y + 10,
                   file.lead(job));
    }
    y += row;
  }
  std::fprintf(svg,
               "<path d='M%.0f %.0fV%.0f' stroke='black' stroke-dasharray='3'/>"
               "<text x='%.0f' y='%.0f' text-anchor='middle'>the peer</text>\n</svg>\n",
               left + scale,
               top - 6,
               bottom,
               left + scale,
               bottom + 14);
  require(std::fclose(svg) == 0, "the chart is written");
}

}  // namespace profwire::bench
