// Tests that one mutation often rewires a message and leaves its references valid.
#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "fuzzing/helpers.hpp"

namespace profwire::test {
namespace {

struct Task {
  Str name;
  Repeated<Str> needs;     // names of other tasks
  std::uint32_t slot = 0;  // each task has its own, below 40
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Task>) {
  return proto3("test.Task",
                field<1, &Task::name>("name"),
                field<2, &Task::needs>("needs"),
                field<3, &Task::slot>("slot"));
}

struct Schedule {
  Repeated<Task> tasks;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Schedule>) {
  return proto3("test.Schedule", field<1, &Schedule::tasks>("tasks"));
}

bool is_valid(const Schedule& schedule) {
  std::set<std::string> names;
  std::set<std::uint32_t> slots;
  for (const Task& task : schedule.tasks) {
    if (!names.emplace(task.name.view()).second || task.slot >= 40 ||
        !slots.insert(task.slot).second)
      return false;
  }
  for (const Task& task : schedule.tasks) {
    for (const Str need : task.needs) {
      if (names.count(std::string(need.view())) == 0) return false;
    }
  }
  return true;
}

// How many of 2,000 mutants of a chain of 20 tasks are valid and have the property.
int valid_mutants_with(bool (*has_property)(const Schedule&)) {
  Document<Schedule> chain;
  for (std::uint32_t i = 0; i != 20; ++i) {
    Task& task = chain->tasks.add(chain.arena());
    task.name = chain.arena().copy("task " + std::to_string(i));
    task.slot = i;
    if (i != 0) task.needs.add(chain.arena(), chain->tasks[i - 1].name);
  }
  const std::string bytes = encoded(*chain);
  int count = 0;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    const auto schedule = decoded<Schedule>(mutant<Schedule>(bytes, 2000, seed));
    count += is_valid(*schedule) && has_property(*schedule) ? 1 : 0;
  }
  return count;
}

TEST_CASE("a reference is pointed at what nothing refers to yet") {
  CHECK(valid_mutants_with([](const Schedule& schedule) {
          return std::any_of(schedule.tasks.begin(), schedule.tasks.end(), [](const Task& task) {
            return task.name != "task 19" &&
                   std::count(task.needs.begin(), task.needs.end(), "task 19") != 0;
          });
        }) >= 3);
}

TEST_CASE("values that must be distinct change places") {
  CHECK(valid_mutants_with([](const Schedule& schedule) {
          return schedule.tasks.size() == 20 &&
                 std::any_of(schedule.tasks.begin(), schedule.tasks.end(), [](const Task& task) {
                   return task.slot < 20 &&
                          task.name.view() != "task " + std::to_string(task.slot) &&
                          task.name.view().substr(0, 5) == "task " && task.name.size() <= 7;
                 });
        }) >= 12);
}

TEST_CASE("a copied element gets a name and an id of its own") {
  CHECK(valid_mutants_with([](const Schedule& schedule) {
          return schedule.tasks.size() == 21 && schedule.tasks[20].slot == 20;
        }) >= 25);
}

TEST_CASE("an element is removed together with the references to it") {
  CHECK(valid_mutants_with([](const Schedule& schedule) {
          return schedule.tasks.size() == 19 && schedule.tasks[0].slot == 0 &&
                 schedule.tasks[18].slot == 19;
        }) >= 25);
}

TEST_CASE("an element takes over a whole list of another's") {
  Document<Schedule> parent;
  for (const Str name : {Str("a"), Str("b"), Str("c")})
    parent->tasks.add(parent.arena()).name = name;
  for (const std::size_t need : {1U, 2U, 2U, 1U, 2U})
    parent->tasks[0].needs.add(parent.arena(), parent->tasks[need].name);
  int count = 0;
  for (std::uint64_t seed = 0; seed < 6000; ++seed) {
    const auto child = decoded<Schedule>(mutant<Schedule>(encoded(*parent), 200, seed));
    const auto& tasks = child->tasks;
    count += tasks.size() == 3 && tasks[0].needs.size() == 5 && tasks[1].name == "b" &&
                     std::equal(tasks[0].needs.begin(),
                                tasks[0].needs.end(),
                                tasks[1].needs.begin(),
                                tasks[1].needs.end())
                 ? 1
                 : 0;
  }
  CHECK(count >= 3);
}

}  // namespace
}  // namespace profwire::test
