// Chooses which edit a mutation makes. After changing the weights, run bench/fuzzing.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/any_edit.hpp>
#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/reference_edits.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

class RandomEdit : public ReferenceEdits {
 public:
  using ReferenceEdits::ReferenceEdits;

  // Makes one edit, chosen by weight. With `only_change_one` it is the first in the table, which
  // changes one value and adds or removes none.
  void apply(bool only_change_one) {
    if (tree_.anys.size() != 0 && random_.one_in(2) &&
        edit_any(tree_.entries[random_.pick(tree_.anys)].node, generator_, only_change_one)) {
      return;
    }
    struct WeightedEdit {
      bool (RandomEdit::*edit)(const Entry&);
      std::size_t weights[2];  // without and with Config::favours_references
    };
    static constexpr WeightedEdit edits[] = {{&RandomEdit::change_one, {70, 22}},
                                             {&RandomEdit::change_many, {13, 13}},
                                             {&RandomEdit::copy_field, {9, 9}},
                                             {&RandomEdit::change_across_tree, {7, 7}},
                                             {&RandomEdit::fill_empty_fields, {11, 11}},
                                             {&RandomEdit::add_one, {14, 14}},
                                             {&RandomEdit::duplicate, {9, 9}},
                                             {&RandomEdit::resize_list, {5, 5}},
                                             {&RandomEdit::deepen, {4, 4}},
                                             {&RandomEdit::copy_within_tree, {3, 3}},
                                             {&RandomEdit::reorder, {4, 4}},
                                             {&RandomEdit::relink, {24, 84}},
                                             {&RandomEdit::add_sibling, {4, 14}},
                                             {&RandomEdit::imitate, {4, 14}},
                                             {&RandomEdit::remove_element, {4, 14}},
                                             {&RandomEdit::remove_one, {6, 6}},
                                             {&RandomEdit::remove_many, {8, 8}}};
    constexpr int max_edits_tried = 16;
    constexpr int messages_per_edit = 3;
    const std::size_t mix = generator_.config.favours_references ? 1 : 0;
    std::size_t total = 0;
    for (const WeightedEdit& choice : edits) total += choice.weights[mix];
    // An edit may not apply, as when there is no list to reorder. So each is tried on a few
    // messages, and then another is chosen.
    for (int tries = 0; tries != max_edits_tried; ++tries) {
      const WeightedEdit* choice = edits;
      std::size_t roll = only_change_one ? 0 : random_.below(total);
      for (; roll >= choice->weights[mix]; ++choice) roll -= choice->weights[mix];
      for (int tried = 0; tried != messages_per_edit; ++tried) {
        const Entry& entry = tree_.random_entry(random_);
        values_.use_values_of(&tree_, &entry);
        if ((this->*choice->edit)(entry)) return;
      }
    }
  }
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
