// The implementation of fuzzing::shrink: a greedy search for a smaller message that still fails the
// user's test. No fuzzer runs it, so it may use the standard library.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <profwire/fuzzing/detail/draft.hpp>

namespace profwire::detail::mutation {

// Returns true and keeps the candidate if the test still fails with it.
using Accepts = std::function<bool(const AnyValue& candidate)>;

// Tries a change on all of a list or a string, then on each half, each quarter, and so on. `change`
// takes a position, which it may advance, and a count. If it fails many times in a row, the failure
// most likely depends on the length, so the step doubles after every 64 refusals.
template <class Size, class Change>
void try_on_pieces(Size size, Change change) {
  for (std::size_t count = size(); count != 0; count /= 2) {
    for (std::size_t first = 0, refusals = 0; first < size();) {
      if (change(first, count)) {
        refusals = 0;
      } else {
        first += count << (refusals++ / 64);
      }
    }
  }
}

// Moves an integer towards 0, and makes it positive if it can. It tries 0 to 15, then the low 8, 16
// and 32 bits, and then a binary search, which finds the edge of a range.
inline void simplify_integer(std::uint64_t bits, bool is_signed, const Accepts& accepts) {
  bool is_negative = is_signed && bits >> 63U != 0;
  std::uint64_t accepted = is_negative ? 0 - bits : bits;
  for (std::uint64_t low = 0; low != 16 && (low < accepted || is_negative); ++low) {
    if (accepts(number_value(low))) return;
  }
  if (is_negative && accepts(number_value(accepted))) is_negative = false;
  for (unsigned width = 8; width != 64 && accepted >> width != 0; width *= 2) {
    const std::uint64_t low = accepted & ((std::uint64_t{1} << width) - 1);
    if (accepts(number_value(is_negative ? 0 - low : low))) accepted = low;
  }
  for (std::uint64_t refused = 0; accepted > refused + 1;) {
    const std::uint64_t middle = refused + (accepted - refused) / 2;
    (accepts(number_value(is_negative ? 0 - middle : middle)) ? accepted : refused) = middle;
  }
}

// Tries 0, 1 and -1. Failing those, it moves the exponent towards that of 1, and then clears as
// many low bits of the mantissa as it can.
inline void simplify_float(std::uint64_t bits, FieldType type, const Accepts& accepts) {
  const bool is_double = type == FieldType::float64;
  const std::uint64_t one =
      is_double ? bit_cast<std::uint64_t>(1.0) : bit_cast<std::uint32_t>(1.0F);
  const std::uint64_t sign = std::uint64_t{1} << (is_double ? 63U : 31U);
  for (const std::uint64_t plain : {std::uint64_t{0}, one, sign | one}) {
    if (bits == plain || accepts(number_value(plain))) return;
  }
  const unsigned digits = is_double ? 52 : 23;
  const bool is_large = (bits & ~sign) > one;
  for (std::uint64_t step = sign / 2; step >> digits != 0; step /= 2) {
    const std::uint64_t distance = is_large ? (bits & ~sign) - one : one - (bits & ~sign);
    const std::uint64_t nearer = is_large ? bits - step : bits + step;
    if (step <= distance && accepts(number_value(nearer))) bits = nearer;
  }
  for (unsigned cleared = digits; cleared != 0; --cleared) {
    const std::uint64_t rounded = bits >> cleared << cleared;
    if (rounded == bits || accepts(number_value(rounded))) return;
  }
}

// Removes what it can of the text, and then replaces what it can with 'a'. UTF-8 stays valid.
inline void simplify_text(std::string text, const Accepts& accepts) {
  const bool is_utf8 = is_valid_utf8(std::string_view(text));
  const auto boundary_from = [&](std::size_t at) {
    while (is_utf8 && at < text.size() && (text[at] & 0xC0) == 0x80) ++at;
    return lesser(at, text.size());
  };
  const auto text_size = [&] { return text.size(); };
  for (const bool cuts : {true, false}) {
    try_on_pieces(text_size, [&](std::size_t& first, std::size_t count) {
      first = boundary_from(cuts ? first : text.find_first_not_of('a', first));
      const std::size_t size = boundary_from(first + count) - first;
      std::string candidate = std::string(text).replace(first, size, cuts ? 0 : size, 'a');
      if (size == 0 || !accepts(text_value(borrow(candidate)))) return false;
      text = std::move(candidate);
      return true;
    });
  }
}

inline void simplify(const ValueKind& kind, const AnyValue& value, const Accepts& accepts) {
  if (kind.is_text()) return simplify_text(std::string(value.text.view()), accepts);
  if (kind.is_float()) return simplify_float(value.bits, kind.type, accepts);
  if (kind.enum_type == nullptr)
    return simplify_integer(value.bits, type_traits.is_signed(kind.type), accepts);
  // An enum's values are tried in the order of their declaration, up to the current one.
  for (const EnumValue& listed : kind.enum_type->values) {
    const auto other = static_cast<std::uint64_t>(listed.number);
    if (other == value.bits || accepts(number_value(other))) return;
  }
}

// Replaces each key and value at or below `node` that equals `old`, a string or else an integer.
inline void replace_all(const TreeNode& node, bool is_text, const AnyValue& old,
                        const AnyValue& value) {
  const auto is_old = [&](const ValueKind& kind, const AnyValue& found) {
    return (is_text ? kind.is_text() : kind.is_integer()) && same_value(found, old);
  };
  for (const FieldRef& ref : fields_of(node)) {
    for (std::size_t index = 0; index < ref.size(); ++index) {
      if (is_old(ref.key_kind(), ref.key(index))) ref.replace_key(index, value);
      if (is_old(ref.kind(), ref.get(index))) ref.replace(index, value);
      if (ref.holds_messages()) replace_all(ref.child_at(index), is_text, old, value);
    }
  }
}

// The best message so far is kept encoded. Each attempt decodes a fresh copy and edits that, so a
// rejected attempt needs no undoing. One of its messages is shrunk at a time, from the root down.
class Shrinker {
 public:
  Shrinker(const Config& config, std::function<bool(const void* message)> fails)
      : config_(config), fails_(std::move(fails)) {}

  // Returns the simpler message, which points only into `arena`, or null if it found none.
  Result<void*> run(void* message, GrowingArena& arena) {
    const Result<std::size_t> size = encoded_size_of(config_.root_of(message));
    if (!size.ok()) return size.status();
    if (!fails_(message)) return nullptr;
    const Result<Bytes> bytes = encode_in(arena_, config_.root_of(message), *size);
    if (!bytes.ok()) return bytes.status();
    set_best(*bytes);
    const std::string original = best_bytes_;
    // One simplification can make another possible, so the passes repeat. They stop unless the
    // message got shorter, which ensures an end whatever the fix-ups do.
    for (std::size_t before = SIZE_MAX; best_bytes_.size() < before;) {
      before = best_bytes_.size();
      // The steps that remove most for each try come first, and leave the others less to try.
      for_each_message(&Shrinker::remove_parts);
      for_each_message(&Shrinker::replace_by_descendant);
      for_each_message(&Shrinker::shrink_scalars);
    }
    return best_bytes_ != original ? decoded(best_bytes_, arena).message : nullptr;
  }

 private:
  // It gets a copy of the message that is being shrunk, and the whole tree that the copy is in.
  using Edit = std::function<void(const TreeNode& node, const TreeIndex& tree)>;

  TreeNode decoded(Bytes bytes, GrowingArena& arena) const {
    DecodeOptions options;
    options.max_depth = config_.max_depth;
    options.max_memory = SIZE_MAX;
    options.copy_strings = true;
    const TreeNode root = config_.new_root(arena);
    if (!decode_as(*root.type, bytes, root.message, arena, options).ok()) abort_for_memory();
    return root;
  }

  void set_best(Bytes bytes) {
    best_bytes_.assign(bytes.begin(), bytes.end());
    best_arena_.reset();
    best_.emplace(decoded(best_bytes_, best_arena_), best_arena_);
  }

  // A fix-up may remove the message that is being shrunk.
  bool is_gone() const {
    return at_ >= best_->entries.size() || best_->entries[at_].node.type != type_;
  }
  std::size_t size_of(const FieldDescriptor& field) const {
    return is_gone() ? 0 : field.count(best_->entries[at_].node.message);
  }

  // Returns true if the edited copy is no larger and still fails, and so is now the best.
  bool attempt(const Edit& edit) {
    if (is_gone()) return false;
    arena_.reset();
    Draft draft(config_, 0, best_bytes_.size(), arena_, decoded(best_bytes_, arena_).message);
    const TreeIndex tree(draft.root, arena_);
    edit(tree.entries[at_].node, tree);
    const Result<Bytes> bytes = draft.finish_if_it_fits(best_bytes_.size());
    if (!bytes.ok() || same_bytes(*bytes, best_bytes_)) return false;
    if (!fails_(decoded(*bytes, arena_).message)) return false;
    set_best(*bytes);
    return true;
  }

  void for_each_message(void (Shrinker::*step)()) {
    for (at_ = 0; at_ < best_->entries.size(); ++at_) {
      type_ = best_->entries[at_].node.type;
      (this->*step)();
    }
  }

  void remove_parts() {
    if (!best_->entries[at_].node.unknown_fields().empty())
      attempt([](const TreeNode& node, auto&) { node.unknown_fields().clear(); });
    for (const FieldDescriptor& field : type_->fields) {
      if (!field.required) remove_values(field);
    }
    // The failure may need lists of equal length, so their last elements are removed together.
    for (std::size_t before = SIZE_MAX; best_bytes_.size() < before;) {
      before = best_bytes_.size();
      attempt([](const TreeNode& node, auto&) {
        for (const FieldRef& list : fields_of(node)) {
          if (list.size() > 1) list.keep_first(list.size() - 1);
        }
      });
    }
  }

  void remove_values(const FieldDescriptor& field) {
    const auto size = [&] { return size_of(field); };
    try_on_pieces(size, [&](std::size_t first, std::size_t count) {
      const std::size_t before = size();
      attempt([&](const TreeNode& node, auto&) { FieldRef{node, &field}.erase(first, count); });
      return size() < before;
    });
  }

  // In a recursive type, the cause of the failure may be many levels down. A message's descendants
  // are the entries that follow it, up to the first whose parent comes before it.
  void replace_by_descendant() {
    for (auto at = at_ + 1; at < best_->entries.size() && best_->entries[at].parent >= at_; ++at) {
      if (best_->entries[at].node.type != type_) continue;
      const std::size_t before = best_bytes_.size();
      attempt([&](const TreeNode& node, const TreeIndex& tree) {
        copy_bytes(node.message, tree.entries[at].node.message, type_->size());
      });
      if (best_bytes_.size() < before) at = at_;
    }
  }

  void shrink_scalars() {
    for (const FieldDescriptor& field : type_->fields) {
      for (std::size_t index = 0; index < size_of(field); ++index) {
        if (field.shape == Shape::map) shrink_scalar(field, index, /*is_key=*/true);
        if (field.type != FieldType::message) shrink_scalar(field, index, /*is_key=*/false);
      }
    }
  }

  // First alone, and then together with all that equal it, since the failure may need them to be
  // equal, as with an id and a map's key.
  void shrink_scalar(const FieldDescriptor& field, std::size_t index, bool is_key) {
    const auto value_in = [&](const FieldRef& f) { return is_key ? f.key(index) : f.get(index); };
    for (const bool together : {false, true}) {
      if (index >= size_of(field)) return;
      const FieldRef best{best_->entries[at_].node, &field};
      const ValueKind kind = is_key ? best.key_kind() : best.kind();
      if (together && count_of(kind, value_in(best)) < 2) return;
      simplify(kind, value_in(best), [&](const AnyValue& value) {
        return index < size_of(field) && attempt([&](const TreeNode& node, const TreeIndex& tree) {
                 const FieldRef ref{node, &field};
                 if (together)
                   return replace_all(tree.entries[0].node, kind.is_text(), value_in(ref), value);
                 is_key ? ref.replace_key(index, value) : ref.replace(index, value);
               });
      });
    }
  }

  std::ptrdiff_t count_of(const ValueKind& kind, const AnyValue& value) const {
    if (kind.is_text()) return std::count(best_->texts.begin(), best_->texts.end(), value.text);
    if (!kind.is_integer()) return 0;
    return std::count(best_->integers.begin(), best_->integers.end(), value.bits);
  }

  const Config& config_;
  std::function<bool(const void* message)> fails_;
  std::string best_bytes_;
  GrowingArena best_arena_;
  std::optional<TreeIndex> best_;            // best_bytes_, decoded
  std::size_t at_ = 0;                       // the entry of the message that is being shrunk
  const MessageDescriptor* type_ = nullptr;  // and its type
  GrowingArena arena_;                       // for one attempt
};

}  // namespace profwire::detail::mutation
