// Reads the forms that have a sentence for each event, and no header.
//
//   CONV_2D took 1234 ticks (1 ms).
//   CONV_2D took 1234 cycles
//   CONV_2D : cycle_cnt : 1234 cycles
#include <algorithm>
#include <optional>
#include <utility>

#include "formats/common/characters.hpp"
#include "tool/read/micro/forms.hpp"

namespace profwire::tool::micro {
namespace {

constexpr std::string_view took = " took ";

struct Sentence {
  Event event;
  bool has_full_stop = false;
};

// Other output parts two tables. So does a blank line, unless all events have one between them.
Tables in_tables(const Events& events) {
  std::size_t spacing = SIZE_MAX;
  for (std::size_t i = 1; i < events.size(); ++i) {
    const std::size_t distance = events[i].line - events[i - 1].line;
    if (distance != 0) spacing = std::min(spacing, distance);
  }
  Tables tables;
  for (const Event& event : events) {
    const bool is_apart = tables.empty() || event.line - tables.back().last_line > spacing;
    if (is_apart || event.starts_table) tables.push_back({event.line});
    tables.back().last_line = event.line;
    tables.back().events.push_back(event);
  }
  return tables;
}

// Removes everything through the first whole ` took N ticks (M ms)`, and returns what stood before
// the verb. A line holds several if line ends were lost.
std::optional<std::string_view> take_sentence(std::string_view& text, Sentence& sentence) {
  for (std::size_t at = 0; (at = text.find(took, at)) != std::string_view::npos; ++at) {
    std::string_view rest = text.substr(at + took.size());
    Event milliseconds;
    if (take_ticks(rest, sentence.event) && take_prefix(rest, " ticks (") &&
        take_ticks(rest, milliseconds) && take_prefix(rest, " ms)")) {
      sentence.has_full_stop = take_prefix(rest, ".");
      return std::exchange(text, rest).substr(0, at);
    }
  }
  return std::nullopt;
}

// Whether text that holds no whole sentence has the remains of one. A program's own
// `Capture took 12 ms` or `Capture took 1000 ticks (1.2 ms)` has not.
bool has_remains(std::string_view text, const Tags& tags) {
  text = trimmed(text);
  const std::size_t verb = text.find(took);
  if (verb == std::string_view::npos) {
    if (contains(text, "icks (") && contains(text, " ms)")) return true;
    const bool ends_in_verb = is_one_of(last_word(text), "t to too took");
    text.remove_suffix(last_word(text).size());
    return ends_in_verb && tags.is_op(tags.after_prefix(text));
  }
  if (tags.is_op(tags.after_prefix(text.substr(0, verb)))) return true;
  std::string_view rest = text.substr(verb + took.size());
  take_until(rest, ' ');
  if (!take_prefix(rest, "ticks (")) return is_one_of(rest, "t ti tic tick");
  return !contains(take_until(rest, ' '), ".");
}

// A logger with two outputs prints every line twice. With only one tag, the pairs may be real.
void drop_doubled_lines(Events& events) {
  if (events.size() % 2 != 0) return;
  for (std::size_t i = 0; i != events.size(); i += 2) {
    if (!is_same_event(events[i], events[i + 1])) return;
  }
  if (has_only(events, [&](const Event& event) { return event.tag == events[0].tag; })) return;
  for (std::size_t i = 0; i != events.size() / 2; ++i) events[i] = events[2 * i];
  events.resize(events.size() / 2);
}

// Upstream's benchmarks tag their total of N runs `Name(N)`. Returns the N.
std::optional<std::uint64_t> runs_in_total(std::string_view tag) {
  if (!take_suffix(tag, ")")) return std::nullopt;
  std::string_view digits = longest_suffix(tag, detail::is_digit);
  tag.remove_suffix(digits.size());
  return ends_with(tag, "(") ? take_decimal(digits) : std::nullopt;
}

}  // namespace

Form read_took_lines(std::string_view text, Tags& tags) {
  Form form{"Log()"};
  std::vector<Sentence> sentences;
  bool follows_text = false;
  bool is_the_profilers = false;  // a damaged line has a whole sentence, or names an op
  for (Lines lines(text); lines.next();) {
    std::string_view rest = lines.text();
    bool is_damaged = false;
    Sentence sentence{{{}, 0, lines.number()}};
    while (const auto subject = take_sentence(rest, sentence)) {
      const std::string_view tag = tags.after_prefix(*subject);
      is_damaged |= tag.empty() || contains(tag, " took") || has_remains(*subject, tags);
      if (tag.empty()) continue;
      tags.name(sentence.event, contains(tag, " took") ? last_word(tag) : tag);
      sentence.event.starts_table = std::exchange(follows_text, false);
      sentences.push_back(sentence);
    }
    if (is_damaged || has_remains(rest, tags)) {
      form.flaws.push_back(damaged_line(lines));
      is_the_profilers |=
          is_damaged || tags.is_op(tags.after_prefix(rest.substr(0, rest.find(took))));
    } else if (rest.size() == lines.text().size() && !trimmed(rest).empty()) {
      follows_text = true;
    }
  }

  // Log() ends its sentences with a full stop, or in older versions none of them. A program's own
  // sentences, such as a benchmark's totals, have none.
  const bool has_full_stops = has_any(sentences, [](auto& each) { return each.has_full_stop; });
  Events events;
  for (const auto& [event, has_full_stop] : sentences) {
    const auto runs = has_full_stop ? std::nullopt : runs_in_total(event.tag);
    // An event around Invoke() would come first.
    const bool is_sum =
        runs || (!has_full_stop && names_invoke(event.tag) && sentences.front().event.is_op);
    if (event.is_op || (has_full_stop == has_full_stops && !is_sum)) {
      events.emplace_back(event).starts_table |= std::exchange(follows_text, false);
      continue;
    }
    follows_text = true;
    if (runs == 1) form.totals.push_back({event.line, device_sum({event}), Total::lines_after});
  }
  // A program's total alone is no profile.
  const auto is_like_the_first = [&](const Event& event) {
    return !event.is_op && event.tag == events.front().tag;
  };
  if (!has_full_stops && has_only(events, is_like_the_first)) events.clear();
  if (events.empty() && !is_the_profilers) form.flaws.clear();
  drop_doubled_lines(events);
  form.tables = in_tables(events);
  return form;
}

Form read_cycle_lines(std::string_view text, Tags& tags) {
  Form form{"cycles"};
  if (!contains(text, " cycles")) return form;
  Events events;
  bool follows_text = false;
  for (Lines lines(text); lines.next();) {
    std::string_view rest = trimmed(lines.text());
    if (rest.empty()) continue;
    const std::string_view verb = contains(rest, took) ? took : " : cycle_cnt : ";
    const std::string_view subject = rest.substr(0, rest.find(verb));
    if (take_through(rest, verb)) {
      constexpr std::uint64_t most_cycles = std::uint64_t{1} << 44;  // hours, at any clock rate
      const std::string_view tag = tags.after_prefix(subject);
      const auto cycles = take_decimal(rest);
      if (cycles && *cycles < most_cycles && (rest == " cycles" || rest == " cycles.") &&
          !tag.empty()) {
        tags.name(events.emplace_back(Event{{}, *cycles, lines.number()}), tag);
        events.back().starts_table = std::exchange(follows_text, false);
        continue;
      }
      if (verb != took || tags.is_op(tag)) form.flaws.push_back(damaged_line(lines));
    } else if (take_through(rest, "Operator(s) total: ")) {
      if (const auto total = take_decimal(rest); total && !rest.empty()) {
        form.totals.push_back(
            {lines.number(), static_cast<std::uint32_t>(*total), Total::lines_before});
      }
    }
    follows_text = true;
  }
  // Many programs say that something took so many cycles.
  if (has_any(events, is_op)) form.tables = in_tables(events);
  return form;
}

}  // namespace profwire::tool::micro
