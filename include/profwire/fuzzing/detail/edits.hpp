// Which edit a mutation makes. bench/fuzzing shows what a change to the weights does.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/shape_edits.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

class Edit : public ShapeEdits {
 public:
  using ShapeEdits::ShapeEdits;

  // With `keeps_shape`, it changes one value and adds or removes none.
  void mutate(bool keeps_shape) {
    struct Way {
      bool (Edit::*edit)(const Entry&);
      std::size_t weight;
    };
    static constexpr Way ways[] = {{&Edit::change_one, 12},
                                   {&Edit::change_many, 13},
                                   {&Edit::copy_field, 9},
                                   {&Edit::scatter, 7},
                                   {&Edit::fill_gaps, 11},
                                   {&Edit::add_one, 14},
                                   {&Edit::duplicate, 9},
                                   {&Edit::resize_list, 5},
                                   {&Edit::deepen, 4},
                                   {&Edit::graft_own, 3},
                                   {&Edit::reorder, 2},
                                   {&Edit::remove_one, 6},
                                   {&Edit::remove_many, 8}};
    std::size_t total = 0;
    for (const Way& way : ways) total += way.weight;
    // A small tree suits few of them.
    for (int tries = 0; tries != 16; ++tries) {
      const Way* way = ways;
      std::size_t roll = keeps_shape ? 0 : random_.below(total);
      for (; roll >= way->weight; ++way) roll -= way->weight;
      for (int entries = 0; entries != 3; ++entries) {
        const Entry& entry = tree_.random_entry(random_);
        values_.borrow_from(&tree_, &entry);
        if ((this->*way->edit)(entry)) return;
      }
    }
  }
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
