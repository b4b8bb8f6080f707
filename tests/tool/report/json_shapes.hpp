// Messages that mirror the JSON of top and diff, so that tests can parse it. Parsing fails on a key
// that is not declared here.
#pragma once

#include <profwire/fields/declare.hpp>

namespace profwire::test {

struct TopRow {
  Optional<Str> name;
  Optional<Str> type;
  Optional<double> time_us;
  Optional<double> stddev_us;
  Optional<double> time_ticks;
  Optional<double> stddev_ticks;
  Optional<double> memory_bytes;
  Optional<double> params;
  Optional<double> flops;
  Optional<double> calls;
  Optional<double> ops;
  Optional<double> share;
  Optional<double> cumulative_share;
  Optional<double> min_us;
  Optional<double> max_us;
  Optional<double> first_us;
  Optional<double> run_order;
  Optional<double> cpu_us;
  Optional<double> accelerator_us;
  Optional<double> min_ticks;
  Optional<double> max_ticks;
  Optional<double> first_ticks;
  Optional<double> cpu_ticks;
  Optional<double> accelerator_ticks;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<TopRow>) {
  using M = TopRow;
  return proto2("test.TopRow",
                field<1, &M::name>("name"),
                field<2, &M::type>("type"),
                field<3, &M::time_us>("time_us"),
                field<4, &M::stddev_us>("stddev_us"),
                field<5, &M::time_ticks>("time_ticks"),
                field<6, &M::stddev_ticks>("stddev_ticks"),
                field<7, &M::memory_bytes>("memory_bytes"),
                field<8, &M::params>("params"),
                field<9, &M::flops>("flops"),
                field<10, &M::calls>("calls"),
                field<11, &M::ops>("ops"),
                field<12, &M::share>("share"),
                field<13, &M::cumulative_share>("cumulative_share"),
                field<14, &M::min_us>("min_us"),
                field<15, &M::max_us>("max_us"),
                field<16, &M::first_us>("first_us"),
                field<17, &M::run_order>("run_order"),
                field<18, &M::cpu_us>("cpu_us"),
                field<19, &M::accelerator_us>("accelerator_us"),
                field<20, &M::min_ticks>("min_ticks"),
                field<21, &M::max_ticks>("max_ticks"),
                field<22, &M::first_ticks>("first_ticks"),
                field<23, &M::cpu_ticks>("cpu_ticks"),
                field<24, &M::accelerator_ticks>("accelerator_ticks"));
}

// The keys of the objects "whole_run", "filter" and "totals", in both top and diff.
struct SummaryJson {
  Optional<double> runs;
  Optional<double> mean_us;
  Optional<double> min_us;
  Optional<double> max_us;
  Optional<double> between_ops_us;
  Optional<double> mean_ticks;
  Optional<double> min_ticks;
  Optional<double> max_ticks;
  Optional<double> between_ops_ticks;
  Optional<Str> status;
  Optional<bool> noise;
  Optional<double> old_mean_us;
  Optional<double> new_mean_us;
  Optional<double> change_us;
  Optional<double> change_percent;
  Optional<double> stddev_us;
  Optional<Str> pattern;
  Optional<double> total_us;
  Optional<double> share;
  Optional<double> old_total_us;
  Optional<double> new_total_us;
  Optional<double> count;
  Optional<double> stddev_ticks;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<SummaryJson>) {
  using M = SummaryJson;
  return proto2("test.SummaryJson",
                field<1, &M::runs>("runs"),
                field<2, &M::mean_us>("mean_us"),
                field<3, &M::min_us>("min_us"),
                field<4, &M::max_us>("max_us"),
                field<5, &M::between_ops_us>("between_ops_us"),
                field<6, &M::mean_ticks>("mean_ticks"),
                field<7, &M::min_ticks>("min_ticks"),
                field<8, &M::max_ticks>("max_ticks"),
                field<9, &M::between_ops_ticks>("between_ops_ticks"),
                field<10, &M::status>("status"),
                field<11, &M::noise>("noise"),
                field<12, &M::old_mean_us>("old_mean_us"),
                field<13, &M::new_mean_us>("new_mean_us"),
                field<14, &M::change_us>("change_us"),
                field<15, &M::change_percent>("change_percent"),
                field<16, &M::stddev_us>("stddev_us"),
                field<17, &M::pattern>("pattern"),
                field<18, &M::total_us>("total_us"),
                field<19, &M::share>("share"),
                field<20, &M::old_total_us>("old_total_us"),
                field<21, &M::new_total_us>("new_total_us"),
                field<22, &M::count>("count"),
                field<23, &M::stddev_ticks>("stddev_ticks"));
}

struct TopJson {
  Optional<Str> type;
  Optional<Str> kind;
  Optional<Str> name;
  Optional<Str> metric;
  Optional<Str> by;
  Optional<double> runs;
  Optional<double> dropped_events;
  Optional<double> total_us;
  Optional<double> total_ticks;
  Optional<double> total_bytes;
  Optional<double> total_params;
  Optional<double> total_flops;
  Optional<double> row_count;
  Repeated<TopRow> rows;
  Repeated<TopJson> breakdowns;
  Optional<bool> in_total;
  Optional<double> arena_bytes;
  Box<SummaryJson> whole_run;
  Box<SummaryJson> filter;
  Box<SummaryJson> totals;
  Optional<double> dump;
  Repeated<TopJson> models_left_out;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<TopJson>) {
  using M = TopJson;
  return proto2("test.TopJson",
                field<1, &M::type>("type"),
                field<2, &M::kind>("kind"),
                field<3, &M::name>("name"),
                field<4, &M::metric>("metric"),
                field<5, &M::by>("by"),
                field<6, &M::runs>("runs"),
                field<7, &M::dropped_events>("dropped_events"),
                field<8, &M::total_us>("total_us"),
                field<9, &M::total_ticks>("total_ticks"),
                field<10, &M::total_bytes>("total_bytes"),
                field<11, &M::total_params>("total_params"),
                field<12, &M::total_flops>("total_flops"),
                field<13, &M::row_count>("row_count"),
                field<14, &M::rows>("rows"),
                field<15, &M::breakdowns>("breakdowns"),
                field<16, &M::in_total>("in_total"),
                field<17, &M::arena_bytes>("arena_bytes"),
                field<18, &M::whole_run>("whole_run"),
                field<19, &M::filter>("filter"),
                field<20, &M::totals>("totals"),
                field<21, &M::dump>("dump"),
                field<99, &M::models_left_out>("models_left_out"));
}

struct DiffRow {
  Optional<Str> name;
  Optional<Str> type;
  Optional<Str> status;
  Optional<bool> noise;
  Optional<double> old_time_us;
  Optional<double> new_time_us;
  Optional<double> change_us;
  Optional<double> change_percent;
  Optional<double> stddev_us;
  Optional<Str> old_name;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<DiffRow>) {
  using M = DiffRow;
  return proto2("test.DiffRow",
                field<1, &M::name>("name"),
                field<2, &M::type>("type"),
                field<3, &M::status>("status"),
                field<4, &M::noise>("noise"),
                field<5, &M::old_time_us>("old_time_us"),
                field<6, &M::new_time_us>("new_time_us"),
                field<7, &M::change_us>("change_us"),
                field<8, &M::change_percent>("change_percent"),
                field<9, &M::stddev_us>("stddev_us"),
                field<10, &M::old_name>("old_name"));
}

struct DiffJson {
  Optional<Str> old_type;
  Optional<Str> new_type;
  Optional<Str> metric;
  Optional<Str> by;
  Optional<Str> kind;
  Optional<Str> name;
  Optional<Str> status;
  Optional<bool> noise;
  Optional<double> old_total_us;
  Optional<double> new_total_us;
  Optional<double> change_us;
  Optional<double> change_percent;
  Optional<double> stddev_us;
  Repeated<DiffRow> rows;
  Repeated<DiffJson> breakdowns;
  Optional<bool> in_total;
  Box<SummaryJson> whole_run;
  Optional<double> old_arena_bytes;
  Optional<double> new_arena_bytes;
  Box<SummaryJson> filter;
  Optional<double> row_count;
  Repeated<DiffJson> models_left_out;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<DiffJson>) {
  using M = DiffJson;
  return proto2("test.DiffJson",
                field<1, &M::old_type>("old_type"),
                field<2, &M::new_type>("new_type"),
                field<3, &M::metric>("metric"),
                field<4, &M::by>("by"),
                field<5, &M::kind>("kind"),
                field<6, &M::name>("name"),
                field<7, &M::status>("status"),
                field<8, &M::noise>("noise"),
                field<9, &M::old_total_us>("old_total_us"),
                field<10, &M::new_total_us>("new_total_us"),
                field<11, &M::change_us>("change_us"),
                field<12, &M::change_percent>("change_percent"),
                field<13, &M::stddev_us>("stddev_us"),
                field<14, &M::rows>("rows"),
                field<15, &M::breakdowns>("breakdowns"),
                field<16, &M::in_total>("in_total"),
                field<17, &M::whole_run>("whole_run"),
                field<18, &M::old_arena_bytes>("old_arena_bytes"),
                field<19, &M::new_arena_bytes>("new_arena_bytes"),
                field<20, &M::filter>("filter"),
                field<21, &M::row_count>("row_count"),
                field<99, &M::models_left_out>("models_left_out"));
}

}  // namespace profwire::test
