// The search for a smaller counterexample. The best so far is kept encoded, and each attempt edits
// a fresh copy of it, so one that is refused needs no undoing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <profwire/fuzzing/detail/draft.hpp>
#include <profwire/fuzzing/detail/simpler_values.hpp>

namespace profwire::detail::mutation {

class Shrinker {
 public:
  Shrinker(const Rules& rules, std::function<bool(const void* message)> fails)
      : rules_(rules), fails_(std::move(fails)) {}

  // True if it has put a simpler message in `smallest`, which points only into `arena`.
  Result<bool> run(const void* message, void* smallest, GrowingArena& arena) {
    const Result<std::size_t> size =
        rules_.encoded_size(rules_.root_of(const_cast<void*>(message)));
    if (!size.ok()) return size.status();
    if (!fails_(message)) return false;
    std::string original(*size, '\0');
    if (const Status status = rules_.encode(message, original).status(); !status.ok())
      return status;
    adopt(original);
    // One cut can make another possible. Only a loss of bytes earns a round, so that this ends
    // whatever the fix-ups do.
    for (std::size_t before = SIZE_MAX; best_bytes_.size() < before;) {
      before = best_bytes_.size();
      shrink_message();
      shrink_equal_values();
    }
    if (best_bytes_ == original) return false;
    const Status status = rules_.decode(best_bytes_, smallest, arena, how_to_decode());
    return status.ok() ? Result<bool>(true) : status;
  }

 private:
  struct Step {
    const FieldDescriptor* field;
    std::size_t index;
  };

  DecodeOptions how_to_decode() const {
    DecodeOptions how;
    how.max_depth = rules_.max_depth;
    how.max_memory = SIZE_MAX;
    how.copy_strings = true;
    return how;
  }

  Node decoded(Bytes bytes, GrowingArena& arena) const {
    const Node root = rules_.new_root(arena);
    if (!rules_.decode(bytes, root.message, arena, how_to_decode()).ok()) abort_for_memory();
    return root;
  }

  void adopt(Bytes bytes) {
    best_bytes_.assign(bytes.begin(), bytes.end());
    best_arena_.reset();
    best_ = decoded(best_bytes_, best_arena_);
  }

  // The message at path_. Its `message` is null if a fix-up has taken it away.
  Node follow_path(Node node) const {
    for (const Step& step : path_) {
      const Place place{node, step.field};
      if (step.index >= place.size()) return {nullptr, nullptr, 0};
      node = place.child_at(step.index);
    }
    return node;
  }
  std::size_t size_in_best(const FieldDescriptor& field) const {
    const Node node = follow_path(best_);
    return node.message != nullptr ? field.count(node.message) : 0;
  }

  // Makes an edit to the message at path_, and keeps it if the whole still fails.
  bool attempt(const std::function<void(const Node&)>& edit) {
    arena_.reset();
    Draft draft(decoded(best_bytes_, arena_).message, 0, rules_, best_bytes_.size(), arena_);
    const Node node = follow_path(draft.root);
    if (node.message == nullptr) return false;
    edit(node);
    const Result<Bytes> bytes = draft.finish_if_it_fits(best_bytes_.size());
    if (!bytes.ok() || same_bytes(*bytes, best_bytes_)) return false;
    if (!fails_(decoded(*bytes, arena_).message)) return false;
    adopt(*bytes);
    return true;
  }

  void shrink_message() {
    const Node node = follow_path(best_);
    if (!node.unknown_fields().empty()) attempt([](const Node& n) { n.unknown_fields().clear(); });
    for (const FieldDescriptor& field : node.type->fields) {
      if (!field.required) remove_values(field);
    }
    for (const FieldDescriptor& field : node.type->fields) {
      for (std::size_t index = 0; index < size_in_best(field); ++index) shrink_value(field, index);
    }
    shorten_lists_together();
    replace_by_descendant();
  }

  // All of them at once, then each half, and so on.
  void remove_values(const FieldDescriptor& field) {
    for (std::size_t count = size_in_best(field); count != 0; count /= 2) {
      Stride stride;
      for (std::size_t first = 0, size = 0; first < (size = size_in_best(field));) {
        attempt([&](const Node& node) { Place{node, &field}.erase(first, count); });
        if (size_in_best(field) < size) {
          stride.note_success();
        } else {
          first += stride.after_refusal(count);
        }
      }
    }
  }

  // Lists that must be as long as each other cannot be cut alone.
  void shorten_lists_together() {
    for (std::size_t size = SIZE_MAX; best_bytes_.size() < size;) {
      size = best_bytes_.size();
      attempt([](const Node& node) {
        for (const FieldDescriptor& field : node.type->fields) {
          const Place list{node, &field};
          if (list.size() > 1) list.keep_first(list.size() - 1);
        }
      });
    }
  }

  void shrink_value(const FieldDescriptor& field, std::size_t index) {
    if (field.shape == Shape::map) shrink_scalar(field, index, true);
    if (index >= size_in_best(field)) return;
    if (field.type != FieldType::message) return shrink_scalar(field, index, false);
    path_.push_back({&field, index});
    shrink_message();
    path_.pop_back();
  }

  void shrink_scalar(const FieldDescriptor& field, std::size_t index, bool of_key) {
    const Place now{follow_path(best_), &field};
    simplify(of_key ? Kind::of_keys(now) : Kind::of_values(now),
             of_key ? now.key(index) : now.get(index),
             [&](const AnyValue& value) {
               return attempt([&](const Node& node) {
                 const Place place{node, &field};
                 if (index >= place.size()) return;
                 of_key ? place.replace_key(index, value) : place.replace(index, value);
               });
             });
  }

  // In a recursive type, what matters may lie far down.
  void replace_by_descendant() {
    for (std::size_t at = 1;;) {
      const Node now = follow_path(best_);
      if (now.message == nullptr) return;
      arena_.reset();
      const TreeIndex below(now, arena_);
      while (at < below.entries.size() && below.entries[at].node.type != now.type) ++at;
      if (at >= below.entries.size()) return;
      const std::size_t size = best_bytes_.size();
      attempt([&](const Node& node) {
        const void* const descendant = TreeIndex(node, arena_).entries[at].node.message;
        copy_bytes(node.message, descendant, node.type->size());
      });
      at = best_bytes_.size() < size ? 1 : at + 1;
    }
  }

  // A value that must equal another cannot be changed alone.
  void shrink_equal_values() {
    for (const bool strings : {false, true}) {
      const Kind kind{strings ? FieldType::string : FieldType::int64, nullptr, Syntax::proto2};
      for (std::size_t at = 0;; ++at) {
        arena_.reset();
        const TreeIndex index(best_, arena_);
        if (at >= (strings ? index.texts.size() : index.integers.size())) break;
        if (!(strings ? starts_a_group(index.texts, at) : starts_a_group(index.integers, at)))
          continue;
        std::string old_text(strings ? index.texts[at].view() : "");
        std::uint64_t old_bits = strings ? 0 : index.integers[at];
        simplify(kind, {old_bits, borrow(old_text), nullptr}, [&](const AnyValue& value) {
          const AnyValue old{old_bits, borrow(old_text), nullptr};
          if (!attempt([&](const Node& root) { replace_all(root, strings, old, value); }))
            return false;
          old_bits = value.bits;
          old_text = value.text.view();
          return true;
        });
      }
    }
  }

  // Whether the value at `at` comes again, and has not come before.
  template <class T>
  static bool starts_a_group(const ScratchList<T>& values, std::size_t at) {
    for (std::size_t other = 0; other != values.size(); ++other) {
      if (other != at && values[other] == values[at]) return other > at;
    }
    return false;
  }

  static void replace_all(const Node& node, bool strings, const AnyValue& old,
                          const AnyValue& value) {
    const auto is_old = [&](const Kind& kind, const AnyValue& found) {
      return strings ? kind.is_string_or_bytes() && found.text == old.text
                     : kind.is_integer() && found.bits == old.bits;
    };
    for (const FieldDescriptor& field : node.type->fields) {
      const Place place{node, &field};
      for (std::size_t index = 0; index < place.size(); ++index) {
        if (place.is_map() && is_old(Kind::of_keys(place), place.key(index)))
          place.replace_key(index, value);
        if (place.holds_messages()) {
          replace_all(place.child_at(index), strings, old, value);
        } else if (is_old(Kind::of_values(place), place.get(index))) {
          place.replace(index, value);
        }
      }
    }
  }

  const Rules& rules_;
  std::function<bool(const void* message)> fails_;
  std::string best_bytes_;
  GrowingArena best_arena_;
  Node best_{};             // best_bytes_, decoded
  std::vector<Step> path_;  // from the root to the message in hand
  GrowingArena arena_;      // for one attempt
};

}  // namespace profwire::detail::mutation
