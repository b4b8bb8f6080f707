// The changes that one mutation or cross-over is made of.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <profwire/fuzzing/detail/generator.hpp>

namespace profwire::detail::mutation {

// Makes one change to a tree that Generator::repair has seen, and may leave it in need of another
// repair.
class Edit {
 public:
  Edit(const Node& root, Generator& generator)
      : tree_(root), generator_(generator), random_(generator.random) {}

  void mutate() {
    const std::size_t roll = random_.below(100);
    if (roll < 30 || tree_.sites.empty()) {
      add();
    } else if (roll < 70) {
      change();
    } else if (roll < 86) {
      remove();
    } else if (roll < 95) {
      graft_from(tree_);
    } else {
      reorder();
    }
  }

  // Copies one of the donor's values to a field that can hold it.
  void graft_from(const Survey& donor) {
    if (donor.sites.empty()) return;
    std::vector<Place> homes;
    // Lower positions are nearer the root, whose own fields always have a home.
    for (std::size_t at = position_in(donor.sites);; at /= 2) {
      const Site& source = donor.sites[at];
      find_homes(*source.place.field, homes);
      if (homes.empty() && at != 0) continue;
      if (homes.empty()) return;
      const Place& home = random_.pick(homes);
      const bool keeps_key = home.field == source.place.field && random_.one_in(2);
      const AnyValue key =
          keeps_key ? source.place.key(source.index) : generator_.new_value(Kind::of_keys(home));
      attach(home, key, detached_value(source, generator_.arena), generator_.arena);
      return;
    }
  }

 private:
  static constexpr std::size_t longest_word = 64;  // in libFuzzer's dictionaries

  // In a large message, an even choice would hardly ever fall on the few fields near the root.
  template <class List>
  std::size_t position_in(const List& list) {
    return random_.one_in(4) ? random_.mostly_low(list.size()) : random_.below(list.size());
  }

  // Null if no site is `wanted`.
  template <class Predicate>
  const Site* choose_site(Predicate wanted) {
    std::vector<const Site*> choices;
    choices.reserve(tree_.sites.size());
    for (const Site& site : tree_.sites) {
      if (wanted(site.place)) choices.push_back(&site);
    }
    return choices.empty() ? nullptr : choices[position_in(choices)];
  }

  void find_homes(const FieldDescriptor& source, std::vector<Place>& homes) const {
    const MessageDescriptor* const type =
        source.message_type != nullptr ? &source.message_type() : nullptr;
    for (const Node& node : tree_.nodes) {
      for (const FieldDescriptor& field : node.type->fields) {
        const Place place{node, &field};
        const bool fits =
            &field == &source || (place.holds_messages() && &field.message_type() == type);
        if (fits && place.is_in_reach()) homes.push_back(place);
      }
    }
  }

  void add() {
    Node node = tree_.nodes[position_in(tree_.nodes)];
    if (random_.one_in(4)) node = generator_.dive(node, 1 + random_.mostly_low(32));
    if (random_.one_in(32)) {
      generator_.lengthen(node);
    } else if (random_.one_in(4)) {
      generator_.populate(node, random_.below(3));
    } else {
      generator_.add_to(node, 1 + random_.mostly_low(32));
    }
  }

  void remove() {
    const Site& site = tree_.sites[position_in(tree_.sites)];
    UnknownFields& unknown = site.place.node.type->unknown_fields(site.place.node.message);
    if (!unknown.empty() && random_.one_in(2)) {
      unknown.clear();
    } else {
      site.place.erase(site.index);
    }
  }

  void change() {
    const Site* const site =
        choose_site([](const Place& place) { return !place.holds_messages() || place.is_map(); });
    if (site == nullptr) return add();
    const Place& place = site->place;
    if (place.is_map() && (place.holds_messages() || random_.one_in(2))) {
      const AnyValue key = changed(Kind::of_keys(place), place.key(site->index));
      const AnyValue value = detached_value(*site, generator_.arena);
      place.erase(site->index);
      attach(place, key, value, generator_.arena);
    } else {
      place.replace(site->index, changed(Kind::of_values(place), site->get()));
    }
  }

  // Swaps two values of a list, or of a map.
  void reorder() {
    const Site* const site = choose_site([](const Place& place) { return place.size() > 1; });
    if (site == nullptr) return change();
    const Place& place = site->place;
    const std::size_t other = (site->index + 1 + random_.below(place.size() - 1)) % place.size();
    const AnyValue first = site->get();
    const AnyValue second = place.get(other);
    if (place.holds_messages()) {
      auto* const bytes = static_cast<unsigned char*>(first.message);
      std::swap_ranges(bytes,
                       bytes + place.field->message_type().size(),
                       static_cast<unsigned char*>(second.message));
    } else {
      place.replace(site->index, second);
      place.replace(other, first);
    }
  }

  AnyValue changed(const Kind& kind, AnyValue value) {
    if (kind.type == FieldType::boolean) {
      value.bits ^= 1U;
      return value;
    }
    if (kind.type == FieldType::enumeration || random_.one_in(5)) return generator_.new_value(kind);
    if (random_.one_in(6) && borrow_value(kind, value)) {
      return kind.is_string_or_bytes() ? generator_.text_value(kind, std::string(value.text.view()))
                                       : value;
    }
    const bool by_fuzzer = generator_.settings.byte_mutator != nullptr && !random_.one_in(3);
    if (kind.is_string_or_bytes())
      return changed_text(kind, std::string(value.text.view()), by_fuzzer);
    const unsigned width = width_of(kind.type);
    value.bits = by_fuzzer ? changed_by_fuzzer(value.bits, width / 8)
                           : nearby_number(random_, value.bits, width);
    return value;
  }

  AnyValue changed_text(const Kind& kind, std::string text, bool by_fuzzer) {
    if (by_fuzzer) {
      // In an empty string, a word that the fuzzer inserts is the whole value.
      if (random_.one_in(2)) text.clear();
      let_fuzzer_change(text, text.size() + longest_word);
    } else {
      edit_text(random_, text);
    }
    return generator_.text_value(kind, text);
  }

  // Takes a value or a key from elsewhere in the tree, since ids and names refer to each other.
  bool borrow_value(const Kind& kind, AnyValue& value) {
    const auto alike = [&](FieldType type) { return stored_as(type) == stored_as(kind.type); };
    const Site* const site = choose_site([&](const Place& place) {
      return alike(place.field->type) || alike(place.field->key_type);
    });
    if (site == nullptr) return false;
    const FieldDescriptor& field = *site->place.field;
    const bool from_key = alike(field.key_type) && (!alike(field.type) || random_.one_in(2));
    value = from_key ? site->place.key(site->index) : site->get();
    return true;
  }

  void let_fuzzer_change(std::string& bytes, std::size_t room) const {
    const std::size_t size = bytes.size();
    bytes.resize(room);
    auto* const data = reinterpret_cast<std::uint8_t*>(bytes.data());
    bytes.resize(generator_.settings.byte_mutator(data, size, room));
  }

  std::uint64_t changed_by_fuzzer(std::uint64_t bits, std::size_t size) const {
    std::string bytes(sizeof bits, '\0');
    store_little(reinterpret_cast<std::uint8_t*>(bytes.data()), bits);
    bytes.resize(size);
    let_fuzzer_change(bytes, size);
    bytes.resize(sizeof bits);
    return load_little<std::uint64_t>(reinterpret_cast<const std::uint8_t*>(bytes.data()));
  }

  const Survey tree_;
  Generator& generator_;
  Random& random_;
};

}  // namespace profwire::detail::mutation
