// The type-erased implementations of fuzzing::mutate, cross_over and random_message. Each result is
// in `arena`, which is scratch memory too.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/reference_edits.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

inline Result<Bytes> mutate(const Config& config, Bytes input, std::size_t max_size,
                            std::uint64_t seed, GrowingArena& arena,
                            std::size_t trim_above = SIZE_MAX, int attempts = 8);

// The type that a URL or a bare name stands for, or null.
inline const MessageDescriptor* type_at(const Config& config, Str url) {
  std::size_t start = url.size();
  while (start != 0 && url.data()[start - 1] != '/') --start;
  const Str name = slice(url, start, url.size());
  for (const TypeList& types : {config.added_types, config.related_types}) {
    for (const MessageDescriptor* type : types) {
      if (compare_text(name_of(*type), name) == 0) return type;
    }
  }
  return config.find_type != nullptr ? config.find_type(name) : nullptr;
}

// Prefers a type that one of the fuzzer's words names, and then one that the user has added.
inline const MessageDescriptor* random_any_type(Draft& draft) {
  const Config& config = draft.config;
  Str word;
  for (int tries = 0; tries != 4 && draft.values.words.pick(word); ++tries) {
    if (const MessageDescriptor* const named = type_at(config, word)) return named;
  }
  const bool takes_added = config.added_types.size() != 0 && !draft.random.one_in(8);
  return draft.random.pick(takes_added ? config.added_types : config.related_types);
}

// Mutates the message that a google.protobuf.Any holds. One whose type is not known is first given
// a type, and so now and then is any other. Returns false if nothing can be changed.
inline bool edit_any(Draft& draft, const TreeNode& any, bool must_shrink) {
  if (any.depth_left == 0) return false;
  const FieldRef url{any, &any.type->fields[0]};
  const FieldRef value{any, &any.type->fields[1]};
  Config inner = draft.config;
  inner.type = type_at(inner, url.is_set() ? url.get(0).text : Str());
  inner.has_required = true;
  inner.max_depth = any.depth_left - 1;
  inner.fix_root = nullptr;
  Str bytes = value.is_set() ? value.get(0).text : Str();
  if (must_shrink && (inner.type == nullptr || bytes.empty())) return false;
  if (!must_shrink && (inner.type == nullptr || draft.random.one_in(16))) {
    inner.type = random_any_type(draft);
    bytes = {};
  }
  // The other half of the room is for the rest of the input. There is one attempt, or those of Anys
  // within Anys would multiply.
  const std::size_t room = must_shrink ? bytes.size() - 1 : (bytes.size() + draft.max_size) / 2 + 1;
  const auto made = mutate(inner, bytes, room, draft.random.bits(), draft.arena, SIZE_MAX, 1);
  if (!made.ok()) return false;
  if (bytes.empty()) {
    const Str new_url = draft.values.texts.join("type.googleapis.com/", name_of(*inner.type));
    url.put(draft.arena, {}, text_value(new_url));
  }
  value.put(draft.arena, {}, text_value(make_str(made->data(), made->size())));
  return true;
}

// Makes one edit, chosen by weight. With `must_shrink` it is the first in the table, which changes
// one value and adds none. After changing the weights, run bench/fuzzing.
inline void edit_at_random(Draft& draft, bool must_shrink) {
  struct WeightedEdit {
    bool (ReferenceEdits::*edit)(const Entry&);
    std::size_t weights[2];  // without and with Config::favours_references
  };
  static constexpr WeightedEdit table[] = {{&Edits::change_one, {70, 22}},
                                           {&Edits::change_many, {13, 13}},
                                           {&Edits::copy_field, {9, 9}},
                                           {&Edits::change_across_tree, {7, 7}},
                                           {&Edits::fill_empty_fields, {11, 11}},
                                           {&Edits::add_one, {14, 14}},
                                           {&Edits::duplicate, {9, 9}},
                                           {&Edits::resize_list, {5, 5}},
                                           {&Edits::deepen, {4, 4}},
                                           {&Edits::copy_within_tree, {3, 3}},
                                           {&Edits::reorder, {4, 4}},
                                           {&ReferenceEdits::relink, {24, 84}},
                                           {&ReferenceEdits::add_sibling, {4, 14}},
                                           {&ReferenceEdits::imitate, {4, 14}},
                                           {&ReferenceEdits::remove_element, {4, 14}},
                                           {&Edits::remove_one, {6, 6}},
                                           {&Edits::remove_many, {8, 8}}};
  Rng& random = draft.random;
  ReferenceEdits edits(draft);
  bool is_done = edits.tree.anys.size() != 0 && random.one_in(2) &&
                 edit_any(draft, random.pick(edits.tree.anys), must_shrink);
  const std::size_t mix = draft.config.favours_references ? 1 : 0;
  std::size_t total = 0;
  for (const WeightedEdit& row : table) total += row.weights[mix];
  // An edit may not apply, as when there is no list to reorder. So each is tried on a few messages,
  // and then another is chosen.
  draft.values.tree = &edits.tree;
  for (int edits_left = 16; edits_left != 0 && !is_done; --edits_left) {
    const WeightedEdit* row = table;
    std::size_t roll = must_shrink ? 0 : random.below(total);
    for (; roll >= row->weights[mix]; ++row) roll -= row->weights[mix];
    for (int messages_left = 3; messages_left != 0 && !is_done; --messages_left) {
      draft.values.nearby = &edits.tree.random_entry(random);
      is_done = (edits.*row->edit)(*draft.values.nearby);
    }
  }
  draft.values.tree = nullptr;
}

// Clears the same fields in every message: each field is hashed to one bit of `mask`. Lists and
// maps of submessages keep all their elements, so a loop that ran often will mostly still do so.
inline void clear_fields(const TreeNode& node, std::uint64_t mask) {
  for (const FieldRef& ref : fields_of(node)) {
    // Adding the offset separates fields that have the same number in different message types.
    const bool is_picked = (mask >> (ref.field->number + ref.field->offset) % 64 & 1U) != 0;
    if (is_picked && !ref.field->required && (ref.is_singular() || !ref.holds_messages()))
      ref.keep_first(0);
    for (std::size_t i = 0; i != ref.child_count(); ++i) clear_fields(ref.child_at(i), mask);
  }
}

// Cuts each list and map at and below `node` down to `length` consecutive values.
inline void shorten_lists(Rng& random, const TreeNode& node, std::size_t length) {
  for (const FieldRef& ref : fields_of(node)) {
    if (ref.size() > length) {
      const std::size_t first = random.below(ref.size() - length + 1);
      ref.keep_first(first + length);
      ref.erase(0, first);
    }
    for (std::size_t i = 0; i != ref.child_count(); ++i)
      shorten_lists(random, ref.child_at(i), length);
  }
}

// An input of more than `trim_above` bytes that decodes to a large tree is usually trimmed before
// it is edited, or instead.
inline Result<Bytes> mutate(const Config& config, Bytes input, std::size_t max_size,
                            std::uint64_t seed, GrowingArena& arena, std::size_t trim_above,
                            int attempts) {
  constexpr std::size_t large_tree = 1024;  // bytes of the arena
  Draft draft(config, seed, max_size, arena);
  Rng& random = draft.random;
  draft.decode_leniently(input);
  const bool must_shrink = input.size() > max_size;
  if (must_shrink) {
    // A fuzzer minimizes a crash by asking for one byte less each time. Dropping a random share of
    // the values gets there much sooner.
    const std::size_t odds = 2 + random.mostly_low(input.size());
    draft.drop_at_random(draft.root, odds, odds);
  } else if (input.size() > trim_above && arena.used() > large_tree &&
             random.below(arena.used()) >= large_tree) {
    const std::size_t roll = random.below(16);
    if (roll < 3) {
      // Return the smaller message with no further edit. If it has the same coverage, the fuzzer
      // keeps it in place of the input.
      const std::uint64_t mask = random.bits();
      clear_fields(draft.root, roll == 0 ? mask : mask | random.bits());
      const Result<Bytes> bytes = draft.finish_as_bytes();
      if (!bytes.ok() || bytes->size() < input.size()) return bytes;
    }
    if (roll != 15) shorten_lists(random, draft.root, 1 + random.below(4));
  } else if (random.one_in(6)) {
    // What refers to a part holds it in place. With shorter lists of parts, more edits are valid.
    for (const FieldRef& ref : fields_of(draft.root)) {
      if (ref.child_count() != 0 && !ref.is_singular() && random.one_in(3))
        ref.keep_first(random.one_in(2) ? 0 : random.below(ref.size()));
    }
  }
  // An edit may change nothing, or be undone by a fix-up or by the size limit. Try again until the
  // output differs from the input.
  for (;; draft.values.choose_style()) {
    edit_at_random(draft, must_shrink);
    const Result<Bytes> bytes = draft.finish_as_bytes();
    if (!bytes.ok() || !same_bytes(*bytes, input) || --attempts == 0) return bytes;
  }
}

// Copies a few values of `second` into `first`.
inline Result<Bytes> cross_over(const Config& config, Bytes first, Bytes second,
                                std::size_t max_size, std::uint64_t seed, GrowingArena& arena) {
  Draft draft(config, seed, max_size, arena);
  Draft donor(config, ~seed, max_size, arena);
  draft.decode_leniently(first);
  donor.decode_leniently(second);
  const TreeIndex donor_tree(donor.root, arena);
  for (std::size_t copies = 1 + draft.random.mostly_low(4); copies != 0; --copies) {
    Edits edits(draft);
    edits.copy_from(donor_tree, donor_tree.random_entry(draft.random));
  }
  return draft.finish_as_bytes();
}

// Pre: `output` has room for the bytes.
inline Result<std::size_t> copy_out(const Result<Bytes>& bytes, void* output) {
  if (!bytes.ok()) return bytes.status();
  if (!bytes->empty()) copy_bytes(output, bytes->data(), bytes->size());
  return bytes->size();
}

// Fills `message` with random values. Pre: `message` is empty.
inline Status make_random(const Config& config, void* message, std::size_t max_size,
                          std::uint64_t seed, GrowingArena& arena) {
  constexpr std::size_t typical_value_size = 8;
  constexpr std::size_t fill_chances[] = {8, 8, 7, 7, 6, 6, 5, 3};
  Draft draft(config, seed, lesser(max_size, max_message_size), arena, message);
  Rng& random = draft.random;
  draft.fill_eighths = random.pick(fill_chances);
  const std::size_t limit = draft.max_size / typical_value_size + 2;
  const std::size_t budget = random.one_in(8) ? random.mostly_low(limit) : random.below(limit);
  if (budget != 0) draft.fill(draft.root, budget - 1);
  // A budget that is divided at each level seldom reaches the bottom of a schema, so sometimes one
  // deep message is filled as well.
  if (budget > 8 && random.one_in(4))
    draft.fill(draft.descend(draft.root, 1 + random.below(8)), budget / 4);
  return draft.finish().status();
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
