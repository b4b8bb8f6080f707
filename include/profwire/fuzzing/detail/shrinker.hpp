// The implementation of fuzzing::shrink: a greedy search for a smaller message that still fails the
// user's test.
//
// The best message so far is kept encoded. Each attempt decodes a fresh copy and edits that, so a
// rejected attempt needs no undoing.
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
  Shrinker(const Config& config, std::function<bool(const void* message)> fails)
      : config_(config), fails_(std::move(fails)) {}

  // Returns true if it found a simpler message. That is then in `smallest`, and points only into
  // `arena`.
  Result<bool> run(const void* message, void* smallest, GrowingArena& arena) {
    const Result<std::size_t> size =
        Config::encoded_size(config_.root_of(const_cast<void*>(message)));
    if (!size.ok()) return size.status();
    if (!fails_(message)) return false;
    std::string original(*size, '\0');
    if (const Status status = config_.encode(message, original).status(); !status.ok())
      return status;
    set_best(original);
    // One simplification can make another possible, so the passes repeat. They stop unless the
    // message got shorter, which ensures an end whatever the fix-ups do.
    for (std::size_t before = SIZE_MAX; best_bytes_.size() < before;) {
      before = best_bytes_.size();
      shrink_message();
      shrink_equal_values();
    }
    if (best_bytes_ == original) return false;
    const Status status = config_.decode(best_bytes_, smallest, arena, decode_options());
    return status.ok() ? Result<bool>(true) : status;
  }

 private:
  struct Step {
    const FieldDescriptor* field;
    std::size_t index;
  };

  DecodeOptions decode_options() const {
    DecodeOptions codec_options;
    codec_options.max_depth = config_.max_depth;
    codec_options.max_memory = SIZE_MAX;
    codec_options.copy_strings = true;
    return codec_options;
  }

  TreeNode decoded(Bytes bytes, GrowingArena& arena) const {
    const TreeNode root = config_.new_root(arena);
    if (!config_.decode(bytes, root.message, arena, decode_options()).ok()) abort_for_memory();
    return root;
  }

  void set_best(Bytes bytes) {
    best_bytes_.assign(bytes.begin(), bytes.end());
    best_arena_.reset();
    best_ = decoded(best_bytes_, best_arena_);
  }

  // Returns the message at path_ below `node`. Its `message` is null if a fix-up has removed it.
  TreeNode follow_path(TreeNode node) const {
    for (const Step& step : path_) {
      const FieldRef ref{node, step.field};
      if (step.index >= ref.size()) return {nullptr, nullptr, 0};
      node = ref.child_at(step.index);
    }
    return node;
  }
  std::size_t size_in_best(const FieldDescriptor& field) const {
    const TreeNode node = follow_path(best_);
    return node.message != nullptr ? field.count(node.message) : 0;
  }

  // Applies `edit` to the message at path_ in a copy of the best message. Returns true if the copy
  // is no larger and still fails, and has therefore become the best.
  bool attempt(const std::function<void(const TreeNode&)>& edit) {
    arena_.reset();
    Draft draft(decoded(best_bytes_, arena_).message, 0, config_, best_bytes_.size(), arena_);
    const TreeNode node = follow_path(draft.root);
    if (node.message == nullptr) return false;
    edit(node);
    const Result<Bytes> bytes = draft.finish_if_it_fits(best_bytes_.size());
    if (!bytes.ok() || same_bytes(*bytes, best_bytes_)) return false;
    if (!fails_(decoded(*bytes, arena_).message)) return false;
    set_best(*bytes);
    return true;
  }

  void shrink_message() {
    const TreeNode node = follow_path(best_);
    if (!node.unknown_fields().empty())
      attempt([](const TreeNode& n) { n.unknown_fields().clear(); });
    for (const FieldDescriptor& field : node.type->fields) {
      if (!field.required) remove_values(field);
    }
    for (const FieldDescriptor& field : node.type->fields) {
      for (std::size_t index = 0; index < size_in_best(field); ++index) shrink_value(field, index);
    }
    shorten_lists_together();
    replace_by_descendant();
  }

  // Tries to remove all values of the field at once, then each half, each quarter, and so on.
  void remove_values(const FieldDescriptor& field) {
    for (std::size_t count = size_in_best(field); count != 0; count /= 2) {
      Backoff backoff;
      for (std::size_t first = 0, size = 0; first < (size = size_in_best(field));) {
        attempt([&](const TreeNode& node) { FieldRef{node, &field}.erase(first, count); });
        if (size_in_best(field) < size) {
          backoff.note_success();
        } else {
          first += backoff.after_refusal(count);
        }
      }
    }
  }

  // Removes the last element of all lists at once, since the failure may need lists of equal
  // length.
  void shorten_lists_together() {
    for (std::size_t size = SIZE_MAX; best_bytes_.size() < size;) {
      size = best_bytes_.size();
      attempt([](const TreeNode& node) {
        for (const FieldDescriptor& field : node.type->fields) {
          const FieldRef list{node, &field};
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

  void shrink_scalar(const FieldDescriptor& field, std::size_t index, bool is_key) {
    const FieldRef current{follow_path(best_), &field};
    simplify(is_key ? ValueKind::of_keys(current) : ValueKind::of_values(current),
             is_key ? current.key(index) : current.get(index),
             [&](const AnyValue& value) {
               return attempt([&](const TreeNode& node) {
                 const FieldRef ref{node, &field};
                 if (index >= ref.size()) return;
                 is_key ? ref.replace_key(index, value) : ref.replace(index, value);
               });
             });
  }

  // Tries to replace the message at path_ by each of its descendants of the same type. In a
  // recursive type, the cause of the failure may be many levels down.
  void replace_by_descendant() {
    for (std::size_t at = 1;;) {
      const TreeNode current = follow_path(best_);
      if (current.message == nullptr) return;
      arena_.reset();
      const TreeIndex below(current, arena_);
      while (at < below.entries.size() && below.entries[at].node.type != current.type) ++at;
      if (at >= below.entries.size()) return;
      const std::size_t size = best_bytes_.size();
      attempt([&](const TreeNode& node) {
        const void* const descendant = TreeIndex(node, arena_).entries[at].node.message;
        copy_bytes(node.message, descendant, node.type->size());
      });
      at = best_bytes_.size() < size ? 1 : at + 1;
    }
  }

  // Simplifies all occurrences of an integer or a string at once, since the failure may need them
  // to be equal, as with an id and a map key.
  void shrink_equal_values() {
    for (const bool strings : {false, true}) {
      const ValueKind kind{strings ? FieldType::string : FieldType::int64, nullptr, false};
      for (std::size_t at = 0;; ++at) {
        arena_.reset();
        const TreeIndex index(best_, arena_);
        if (at >= (strings ? index.texts.size() : index.integers.size())) break;
        if (!(strings ? is_first_of_duplicates(index.texts, at)
                      : is_first_of_duplicates(index.integers, at)))
          continue;
        std::string old_text(strings ? index.texts[at].view() : "");
        std::uint64_t old_bits = strings ? 0 : index.integers[at];
        simplify(kind, {old_bits, borrow(old_text), nullptr}, [&](const AnyValue& value) {
          const AnyValue old{old_bits, borrow(old_text), nullptr};
          if (!attempt([&](const TreeNode& root) { replace_all(root, strings, old, value); }))
            return false;
          old_bits = value.bits;
          old_text = value.text.view();
          return true;
        });
      }
    }
  }

  // Whether values[at] is the first of several equal values.
  template <class T>
  static bool is_first_of_duplicates(const ScratchList<T>& values, std::size_t at) {
    for (std::size_t other = 0; other != values.size(); ++other) {
      if (other != at && values[other] == values[at]) return other > at;
    }
    return false;
  }

  static void replace_all(const TreeNode& node, bool strings, const AnyValue& old,
                          const AnyValue& value) {
    const auto is_old = [&](const ValueKind& kind, const AnyValue& found) {
      return strings ? kind.is_string_or_bytes() && found.text == old.text
                     : kind.is_integer() && found.bits == old.bits;
    };
    for (const FieldDescriptor& field : node.type->fields) {
      const FieldRef ref{node, &field};
      for (std::size_t index = 0; index < ref.size(); ++index) {
        if (ref.is_map() && is_old(ValueKind::of_keys(ref), ref.key(index)))
          ref.replace_key(index, value);
        if (ref.holds_messages()) {
          replace_all(ref.child_at(index), strings, old, value);
        } else if (is_old(ValueKind::of_values(ref), ref.get(index))) {
          ref.replace(index, value);
        }
      }
    }
  }

  const Config& config_;
  std::function<bool(const void* message)> fails_;
  std::string best_bytes_;
  GrowingArena best_arena_;
  TreeNode best_{};         // best_bytes_, decoded
  std::vector<Step> path_;  // from the root to the message that is being shrunk
  GrowingArena arena_;      // for one attempt
};

}  // namespace profwire::detail::mutation
