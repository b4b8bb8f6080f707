// A message that is being generated or mutated. A Draft is decoded from any bytes, given new fields
// or relieved of some, and then made valid and encoded within a size limit.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/value_maker.hpp>
#include <profwire/wire/detail/skip.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// Predicates for Draft::random_field().
inline bool is_set(const FieldRef& ref) { return ref.is_set(); }
inline bool holds_messages(const FieldRef& ref) { return ref.holds_messages(); }
inline bool holds_scalars(const FieldRef& ref) { return !ref.holds_messages(); }

// Returns the longest prefix of `bytes` that is a sequence of complete fields, with groups nested
// at most `max_depth` deep.
inline Bytes well_formed_prefix(Bytes bytes, std::uint32_t max_depth) {
  const std::uint8_t* end = bytes.begin();
  std::uint32_t tag = 0;
  for (Cursor in{end, bytes.end()}; in.left() != 0; end = in.at) {
    if (parse_tag(in, tag) != StatusCode::ok || skip_value(in, tag, max_depth) != StatusCode::ok)
      break;
  }
  return {bytes.data(), static_cast<std::size_t>(end - bytes.begin())};
}

class Draft {
 public:
  // Pre: `message` is an empty message of the type `config.type`, or null for a new one.
  Draft(const Config& the_config, std::uint64_t seed, std::size_t the_max_size,
        GrowingArena& the_arena, void* message = nullptr)
      : config(the_config),
        max_size(the_max_size),
        arena(the_arena),
        root(message != nullptr ? config.root_of(message) : config.new_root(arena)),
        random(seed) {}

  const Config& config;
  const std::size_t max_size;
  GrowingArena& arena;
  const TreeNode root;
  Rng random;
  ValueMaker values{config, max_size, random, arena};
  // The chance, in eighths, that fill() gives an empty field a value. It is high because real
  // messages are full, and code that reads them often stops at the first unset field.
  std::size_t fill_eighths = 8;

  // Decodes as much of `input` as it can. Of malformed input it keeps the top-level fields before
  // the fault, and of input that is too deep the levels within max_depth. The strings of the
  // message point into `input`.
  void decode_leniently(Bytes input) {
    DecodeOptions lenient;
    lenient.allow_partial = true;
    lenient.max_depth = config.max_depth;
    input_size_ = input.size();
    if (decode_as(*root.type, input, root.message, arena, lenient).ok()) return;
    // The input may only be too deep. Allow more levels, and let repair() drop the excess.
    if (lenient.max_depth < default_max_depth) lenient.max_depth = default_max_depth;
    const Status status = decode_as(*root.type, input, root.message, arena, lenient);
    if (!status.ok()) {
      const Bytes prefix = well_formed_prefix({input.data(), status.offset()}, lenient.max_depth);
      // If this fails too, the message is left empty.
      static_cast<void>(decode_as(*root.type, prefix, root.message, arena, lenient));
    }
    repair(root);
  }

  // Makes the message valid, runs the fix-ups, and drops random values until it encodes to at most
  // max_size bytes. Returns the encoded size.
  Result<std::size_t> finish() {
    std::size_t odds = SIZE_MAX;
    for (int halvings_left = 32; make_valid(); drop_at_random(root, odds, odds)) {
      const Result<std::size_t> size = encoded_size_of(root);
      if (!size.ok() || *size <= max_size) return size;
      if (odds == 1) return Status(StatusCode::buffer_too_small);
      // The first chance of a drop is only half of the excess's share of the size, since a
      // submessage takes its contents with it. The chance at least doubles in each round, up to 1
      // in 2. After some 30 such rounds, all that is optional is dropped.
      odds = lesser(*size / (*size - max_size) * 2, odds / 2);
      if (odds <= 2) odds = --halvings_left != 0 ? 2 : 1;
    }
    return Status(StatusCode::too_deep);
  }

  // Does the same, and returns the encoded message, which is in the arena. Most are little larger
  // than their input, and to try a buffer of that size first saves the pass that computes the size.
  Result<Bytes> finish_as_bytes() {
    constexpr std::size_t usual_growth = 512;
    const Result<Bytes> bytes = finish_if_it_fits(lesser(input_size_ + usual_growth, max_size));
    if (bytes.ok()) return bytes;
    const Result<std::size_t> size = finish();
    return size.ok() ? encode_in(arena, root, *size) : size.status();
  }

  // This one drops nothing, and fails if the message takes more than `capacity` bytes.
  Result<Bytes> finish_if_it_fits(std::size_t capacity) {
    return make_valid() ? encode_in(arena, root, capacity) : Status(StatusCode::too_deep);
  }

  // Sets missing required fields, and drops values that are too deep or whose own required fields
  // cannot be set. Returns false if one of `node` itself cannot be set within max_depth.
  bool repair(const TreeNode& node) {
    UnknownFields& unknown = node.unknown_fields();
    if (well_formed_prefix(unknown.bytes(), node.depth_left).size() != unknown.bytes().size())
      unknown.clear();
    for (const FieldRef& ref : fields_of(node)) {
      if (ref.field->required && !ref.is_set() && ref.has_room()) put_new(ref);
      if (!ref.holds_messages() && !ref.is_map()) continue;
      ref.erase_if([&](std::size_t index) {
        return !ref.has_room() || (ref.holds_messages() && !repair(ref.child_at(index)));
      });
      if (ref.field->required && !ref.is_set()) return false;
    }
    return true;
  }

  // Drops each value at and below `node` with a chance of 1 in so many, where 0 means never. A
  // required scalar gets its shortest value instead, so odds of 1 leave the smallest valid message.
  void drop_at_random(const TreeNode& node, std::size_t scalar_odds, std::size_t message_odds) {
    if (!node.unknown_fields().empty() && random.one_in(scalar_odds)) node.unknown_fields().clear();
    for (const FieldRef& ref : fields_of(node)) {
      const std::size_t odds = ref.holds_messages() ? message_odds : scalar_odds;
      ref.erase_if([&](std::size_t index) {
        const bool is_chosen = odds != 0 && random.one_in(odds);
        if (is_chosen && !ref.field->required) return true;
        if (ref.holds_messages()) {
          drop_at_random(ref.child_at(index), scalar_odds, message_odds);
        } else if (is_chosen) {
          ref.replace(index, shortest_value(ref.field->enum_type));
        }
        return false;
      });
    }
  }

  // Picks, with equal chances, one of the message's fields that is wanted and has room. If there is
  // none, the result's `field` is null.
  FieldRef random_field(const TreeNode& node, bool (*is_wanted)(const FieldRef&)) {
    FieldRef chosen{node, nullptr};
    std::size_t seen = 0;
    for (const FieldRef& ref : fields_of(node)) {
      if (is_wanted(ref) && ref.has_room() && random.one_in(++seen)) chosen = ref;
    }
    return chosen;
  }

  AnyValue new_key(const FieldRef& ref) { return values.new_value(ref.key_kind()); }

  // Sets or appends one new value, and returns it as stored. A new submessage is empty.
  AnyValue put_new(const FieldRef& ref) {
    const AnyValue key = new_key(ref);
    return ref.put(arena, key, values.new_value(ref.kind()));
  }

  // Gives values to the empty fields of `node`. `budget` is roughly how many values may be created
  // in new submessages, and is divided among the message fields.
  void fill(const TreeNode& node, std::size_t budget) {
    const Span<FieldDescriptor>& fields = node.type->fields;
    maybe_add_unknown(node);
    if (fields.size() == 0) return;
    std::size_t sharers = 0;
    for (const FieldRef& ref : fields_of(node)) {
      if (ref.holds_messages() && can_fill(ref)) ++sharers;
    }
    // Start at a random field, so that it is not always the same one that gets the last of the
    // budget, or that is set in a oneof.
    for (std::size_t i = random.below(fields.size()), end = i + fields.size(); i != end; ++i) {
      const FieldRef ref{node, &fields[i % fields.size()]};
      if (!can_fill(ref)) continue;
      if (!ref.holds_messages()) {
        if (random.below(8) >= fill_eighths) continue;
        for (std::size_t left = new_count(ref, 8 + budget / 8); left != 0; --left) put_new(ref);
        continue;
      }
      const std::size_t even = (budget + random.below(sharers)) / sharers;
      const bool is_last = --sharers == 0;
      if (even == 0 || (!is_last && random.below(8) >= fill_eighths + 2)) continue;
      const auto share = is_last ? budget : lesser(even / 2 + 1 + random.below(even), budget);
      budget -= share;
      // A submessage costs about one value for each of its fields.
      const std::size_t cost = 1 + ref.field->message_type().fields.size() / 2;
      const std::size_t count = new_count(ref, 1 + share / (cost + 1));
      const std::size_t each = share / count - lesser(cost, share / count);
      for (std::size_t made = 0; made != count; ++made) fill(ref.child(put_new(ref)), each);
    }
  }

  // Walks down at most `levels` submessages, creating them as needed, and returns the last. Half of
  // the time it follows the same field at each level, which is what makes a recursive type deep.
  TreeNode descend(TreeNode node, std::size_t levels) {
    const bool follows_one_field = random.one_in(2);
    for (FieldRef step{node, nullptr}; levels != 0; --levels) {
      if (follows_one_field && step.field != nullptr && step.node.type == node.type) {
        step.node = node;
      } else {
        step = random_field(node, levels > 1 ? holds_nesting_messages : holds_messages);
      }
      if (step.field == nullptr) step = random_field(node, holds_messages);
      if (step.field == nullptr || !step.has_room()) break;
      node = step.child(put_new(step));
    }
    return node;
  }

  // If the options ask for them, now and then appends a field that the message's type lacks.
  bool maybe_add_unknown(const TreeNode& node) {
    if (!config.options.add_unknown_fields || !random.one_in(8)) return false;
    std::uint32_t number = max_field_number;
    if (!random.one_in(16)) number = 1 + static_cast<std::uint32_t>(random.mostly_low(4096));
    while (node.type->find(number) != nullptr) number = number % max_field_number + 1;
    constexpr WireType types[] = {WireType::varint,
                                  WireType::fixed32,
                                  WireType::fixed64,
                                  WireType::length_delimited};
    const WireType type = random.pick(types);
    const bool has_text = type == WireType::length_delimited;
    const Str text = has_text ? values.texts.random_text(max_size) : Str();
    const std::uint64_t bits = has_text ? text.size() : random_integer(random, 64);
    std::uint8_t head[2 * max_varint_size];
    std::uint8_t* end = write_varint(head, make_tag(number, type));
    if (type == WireType::fixed32 || type == WireType::fixed64) {
      store_little(end, bits);
      end += type == WireType::fixed32 ? 4 : 8;
    } else {
      end = write_varint(end, bits);
    }
    const Str field = values.texts.join(make_str(head, static_cast<std::size_t>(end - head)), text);
    if (!append_unknown<copy_with_loop>(node.unknown_fields(), field, arena)) abort_for_memory();
    return true;
  }

 private:
  bool make_valid() {
    if (config.has_required && !repair(root)) return false;
    if (config.fix_root != nullptr) config.fix_up(root, arena, random.bits());
    return true;
  }

  std::size_t new_count(const FieldRef& ref, std::size_t most) {
    return ref.is_singular() ? 1 : 1 + random.mostly_low(most);
  }

  static AnyValue shortest_value(const EnumDescriptor* enum_type) {
    if (enum_type == nullptr) return {};
    std::uint64_t least = UINT64_MAX;
    for (const EnumValue& listed : enum_type->values) {
      const auto bits = static_cast<std::uint64_t>(listed.number);
      if (bits < least) least = bits;
    }
    return number_value(least);
  }

  // Whether the field holds messages that can have submessages of their own.
  static bool holds_nesting_messages(const FieldRef& ref) {
    if (!ref.holds_messages()) return false;
    for (const FieldDescriptor& field : ref.field->message_type().fields) {
      if (field.type == FieldType::message) return true;
    }
    return false;
  }

  // Whether the field is empty, and can be set without passing max_depth or clearing another.
  static bool can_fill(const FieldRef& ref) {
    if (ref.is_set() || !ref.has_room()) return false;
    return ref.field->shape != Shape::oneof ||
           case_number_in(member_of(ref.node.message, *ref.field)) == 0;
  }

  std::size_t input_size_ = 0;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
