#include "tool/commands/convert_facts.hpp"

#include <cmath>
#include <utility>

#include <profwire/codec/merge.hpp>
#include <profwire/wire/reader.hpp>

#include "tool/common/numbers.hpp"
#include "tool/profile/time_units.hpp"
#include "tool/read/dump/facts.hpp"
#include "tool/read/producers/producers.hpp"

namespace profwire::tool {
namespace {

// Returns false if there is no memory.
bool remove_facts(UnknownFields& fields, GrowingArena& arena) {
  const UnknownFields all = std::move(fields);
  fields = {};
  for (Reader reader(all.bytes()); reader.next();) {
    if (reader.number() == detail::dump::facts_number) continue;
    if (!detail::append_unknown(fields, reader.field(), arena)) return false;
  }
  return true;
}

// Returns why the message would mislead without its facts, or an empty string.
std::string harm_of_losing_facts(const Profile& dump, const Profile& plain, bool is_enclosed) {
  if (!dump.doubts.empty())
    return "they would hide that its figures are in doubt (" + dump.doubts.back() + ")";
  const std::string advice = is_enclosed ? "" : "; give --tick-hz";
  if (dump.lacks_tick_rate()) return "its ticks would pass for microseconds" + advice;
  if (dump.has_only_whole_runs) return "they would be empty, as it has only whole runs";
  if (dump.has_uneven_stages)
    return "its slowest run would pass for one with the mean calls of its stages";
  if (dump.runs != plain.runs && dump.runs != 0) {
    return "its " + counted(dump.runs, "run") + " would read as " + std::to_string(plain.runs);
  }
  // For a benchmark, the result is what benchmark_model itself would have saved.
  if (!dump.whole_run || dump.timed_by != TimedBy::device) return {};
  const std::optional<SlowestRun> slowest = slowest_run_of(dump.run().rows, dump.runs);
  const bool hides_a_stall =
      slowest && slowest->time < least_cover_without_facts * dump.whole_run->max.value_or(0);
  if (!hides_a_stall && cover_of_ops(dump) >= least_cover_without_facts) return {};
  return "they would have only the ops, which are under half of a whole run";
}

}  // namespace

std::string leave_out_facts(Input& input, const void*& content, bool allows_harm,
                            LossTexts& losses) {
  const auto& message = *static_cast<const TfliteMessage*>(content);
  Profile dump;
  std::string harm = read_dump(message, *input.models, dump);
  TfliteMessage& copy = Box<TfliteMessage>().ensure(input.arena);
  if (!merge(message, copy, input.arena).ok() || !remove_facts(copy.unknown_fields, input.arena) ||
      (copy.runtime_profile &&
       !remove_facts(copy.runtime_profile.get()->unknown_fields, input.arena))) {
    return "out of memory";
  }
  content = &copy;
  Profile plain;
  read_message(copy, {}, plain);
  // Of the errors, only facts that cannot be read matter here. The subgraphs are the same in both,
  // so it does no harm if their roles are not settled.
  if (dump.timed_by == TimedBy::unknown && !allows_harm) return harm;
  harm = harm_of_losing_facts(dump, plain, input.type->loaded != nullptr);
  if (!harm.empty() && !allows_harm) {
    return "text and JSON cannot hold this dump: " + harm +
           "; use --to binary, or add --allow-partial to write it all the same";
  }

  losses.insert(std::string("the output has only TFLite's fields, and so not the count of runs") +
                (dump.dropped_events != 0 ? ", the dropped events" : "") +
                (dump.whole_run ? ", the whole runs' time" : "") +
                (dump.arena_bytes ? ", the arena's size" : "") + " or any tick rate");
  convert_to_microseconds(dump);
  const double exact = dump.run().total(Metric::time);
  const double change = exact > 0 ? plain.run().total(Metric::time) / exact - 1 : 0;
  // The warning shows a percentage with one decimal, in which a smaller change would be 0.0%.
  constexpr double least_that_shows = 0.0005;
  if (harm.empty() && std::fabs(change) >= least_that_shows) {
    losses.insert("the output holds whole microseconds, which makes its total " +
                  percent(std::fabs(change)) + (change < 0 ? " lower" : " higher"));
  }
  return {};
}

}  // namespace profwire::tool
