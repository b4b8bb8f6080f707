// Compares a declaration ("ours") with the types that were loaded from its .proto ("theirs").
#include <map>
#include <set>
#include <utility>

#include <profwire/dynamic/detail/loaded_schema.hpp>
#include <profwire/formats/check_declaration.hpp>
#include <profwire/formats/detail/erased.hpp>

#include "formats/declaration/spelling.hpp"

namespace profwire::detail {
namespace declaration {
namespace {

using loading::FieldProto;
using loading::LoadedType;

// Puts a difference together from its pieces.
template <class... Pieces>
std::string words(const Pieces&... pieces) {
  std::string text;
  (text.append(pieces), ...);
  return text;
}

// Finds, for each field or enum value of the .proto, the declared one that stands for it: the one
// with its name, or else one of the rest that has its number.
template <class Item>
struct Pairing {
  std::map<const Item*, const Item*> ours_for;  // in the order of theirs; null if there is none
  std::set<const Item*> left_over;              // of ours

  Pairing(Span<Item> ours, Span<Item> theirs) {
    for (const Item& our : ours) left_over.insert(&our);
    for (const Item& their : theirs) take(their, &Item::name);
    for (const Item& their : theirs) take(their, &Item::number);
  }

 private:
  template <class Member>
  void take(const Item& their, Member key) {
    const Item*& found = ours_for[&their];
    for (auto at = left_over.begin(); found == nullptr && at != left_over.end(); ++at) {
      if ((*at)->*key == their.*key) found = *at;
    }
    left_over.erase(found);
  }
};

// The syntax that a declaration must have to behave as this field of an edition does.
bool needs_proto3(const FieldDescriptor& field) {
  return field.shape == Shape::implicit_presence || field.checks_utf8();
}
bool needs_proto2(const FieldDescriptor& field, const FieldProto& proto) {
  const bool has_strings = field.type == FieldType::string || field.key_type == FieldType::string;
  return field.required || proto.default_value.has_value() ||
         (has_strings && !field.checks_utf8()) ||
         (field.enum_type != nullptr && field.enum_type->closed);
}

// The state of a whole check: the differences so far, and the messages that are still to compare.
struct Findings {
  LoadedSchema schema;
  std::vector<std::string> differences;
  std::set<std::string> reported;
  std::vector<std::pair<const MessageDescriptor*, const MessageDescriptor*>> pairs;
  std::set<std::pair<const void*, const void*>> met;

  void add(std::string_view type, const std::string& difference) {
    std::string line = words(type, ": ", difference);
    if (reported.insert(line).second) differences.push_back(std::move(line));
  }
  void meet(const MessageDescriptor& ours, const MessageDescriptor& theirs) {
    if (met.emplace(&ours, &theirs).second) pairs.emplace_back(&ours, &theirs);
  }
  void compare_names(std::string_view ours, std::string_view theirs) {
    if (ours == theirs) return;
    add(theirs,
        words("it is declared as \"", ours, "\"; write `\"", theirs, "\"` in its describe()"));
  }
};

void compare_enums(const EnumDescriptor& ours, const EnumDescriptor& theirs, Findings& findings) {
  if (!findings.met.emplace(&ours, &theirs).second) return;
  const auto add = [&](const std::string& text) { findings.add(theirs.full_name, text); };
  findings.compare_names(ours.full_name, theirs.full_name);
  if (ours.closed != theirs.closed) {
    const char* const kind = theirs.closed ? "closed" : "open";
    add(words("the enum is ", kind, " in the .proto; write `", kind, "_enum(...)`"));
  }
  const Pairing<EnumValue> pairing(ours.values, theirs.values);
  for (const auto& [their, our] : pairing.ours_for) {
    const std::string value = words(their->name, " = ", std::to_string(their->number));
    const std::string line = words("`enumerator(",
                                   short_name(theirs.full_name),
                                   "::",
                                   their->name,
                                   ", \"",
                                   their->name,
                                   "\")`");
    if (our == nullptr) {
      add(words("`", value, "` is not declared; add it to the enum, and write ", line));
    } else if (our->name != their->name) {
      add(words("the .proto has `", value, "`, not \"", our->name, "\"; write ", line));
    } else if (our->number != their->number) {
      add(words("the .proto has `",
                value,
                "`, not ",
                std::to_string(our->number),
                "; write `",
                value,
                "` in the enum"));
    } else if (const EnumValue* const first = ours.find(our->number);
               first != our && theirs.find(our->number) == their &&
               pairing.left_over.count(first) == 0) {
      // Of several names for a number, the first is the one that is printed.
      add(words("`", value, "` comes before its aliases in the .proto; write ", line, " first"));
    }
  }
  for (const EnumValue* our : pairing.left_over) {
    add(words("the .proto has no value \"", our->name, "\"; remove its enumerator"));
  }
}

class MessageCheck {
 public:
  MessageCheck(const MessageDescriptor& ours, const MessageDescriptor& theirs, Findings& findings)
      : ours_(ours),
        theirs_(theirs),
        loaded_(*findings.schema.find_type(theirs.full_name)),
        pairing_(ours.fields, theirs.fields),
        findings_(findings) {
    for (const FieldProto& proto : loaded_.message_proto->fields) {
      protos_[static_cast<std::uint32_t>(*proto.number)] = &proto;
    }
  }

  void run() {
    findings_.compare_names(ours_.full_name, theirs_.full_name);
    compare_syntax();
    for (const auto& [their, our] : pairing_.ours_for) {
      if (our != nullptr) {
        compare_fields(*our, *their);
      } else {
        add(words(in_proto(*their),
                  ", and is not declared; write ",
                  field_line(*their),
                  " and add ",
                  member(*their)));
      }
    }
    for (const FieldDescriptor* our : pairing_.left_over) {
      const bool is_group = protos_.count(our->number) != 0 && theirs_.find(our->number) == nullptr;
      add(words("field ",
                std::to_string(our->number),
                " (\"",
                our->name,
                "\") is ",
                is_group ? "a group in the .proto, which cannot be declared" : "not in the .proto",
                "; remove it"));
    }
    compare_oneofs();
  }

 private:
  void add(const std::string& difference) { findings_.add(theirs_.full_name, difference); }
  const FieldProto& proto_of(const FieldDescriptor& their) const {
    return *protos_.find(their.number)->second;
  }
  std::string_view oneof_name(const FieldDescriptor& their) const {
    const auto index = static_cast<std::size_t>(*proto_of(their).oneof_index);
    return *loaded_.message_proto->oneofs[index].name;
  }

  std::string in_proto(const FieldDescriptor& their) const {
    return words("field ",
                 std::to_string(their.number),
                 " is `",
                 proto_line(their, proto_of(their), syntax_),
                 "` in the .proto");
  }
  std::string field_line(const FieldDescriptor& their) const {
    return words("`field<",
                 std::to_string(their.number),
                 ", &",
                 short_name(theirs_.full_name),
                 "::",
                 their.shape == Shape::oneof ? oneof_name(their) : their.name,
                 field_options(their, syntax_),
                 ">(\"",
                 their.name,
                 "\")`");
  }
  std::string member(const FieldDescriptor& their) const {
    const bool has_default = their.shape == Shape::optional || their.shape == Shape::oneof;
    const std::string fallback = has_default ? default_argument(their, proto_of(their)) : "";
    std::string text =
        words("`", member_type(their, held_type_name(their), fallback), " ", their.name, "`");
    if (their.shape == Shape::oneof) text += words(" in the Oneof `", oneof_name(their), "`");
    return text;
  }

  // Sets syntax_. It also decides whether strings are checked for UTF-8.
  void compare_syntax() {
    std::string_view for_proto2;
    std::string_view for_proto3;
    for (const FieldDescriptor& their : theirs_.fields) {
      if (for_proto2.empty() && needs_proto2(their, proto_of(their))) for_proto2 = their.name;
      if (for_proto3.empty() && needs_proto3(their)) for_proto3 = their.name;
    }
    const bool is_edition = *loaded_.file->syntax == "editions";
    syntax_ = is_edition ? ours_.syntax : theirs_.syntax;
    if (!for_proto2.empty() && !for_proto3.empty()) {
      add(words(
          "no declaration can match the .proto: `",
          for_proto2,
          "` needs proto2 (for required, a default, a closed enum or an unchecked string) and `",
          for_proto3,
          "` needs proto3 (for implicit presence or UTF-8 checking)"));
      return;
    }
    if (!for_proto2.empty()) syntax_ = Syntax::proto2;
    if (!for_proto3.empty()) syntax_ = Syntax::proto3;
    if (syntax_ == ours_.syntax) return;
    const char* const name = syntax_ == Syntax::proto3 ? "proto3" : "proto2";
    const std::string subject =
        is_edition ? words("`", for_proto2, for_proto3, "` behaves as in ") : "it is ";
    add(words(subject,
              name,
              " in the .proto; write `",
              name,
              "(\"",
              theirs_.full_name,
              "\", ...)`"));
  }

  // Goes on to the messages or enums that two fields hold, and returns the name in the .proto of
  // the one that ours holds. A name that the set lacks is taken as a misspelling of theirs.
  std::string_view follow(const FieldDescriptor& our, const FieldDescriptor& their) {
    const std::string_view name = held_type_name(our);
    if (name.empty()) return name;
    const LoadedType* type = findings_.schema.find_type(name);
    if (type == nullptr && our.type == their.type) {
      type = findings_.schema.find_type(held_type_name(their));
    }
    if (type == nullptr || type->is_map_entry() ||
        type->is_message() != (our.enum_type == nullptr)) {
      return name;
    }
    if (type->is_message()) {
      findings_.meet(our.message_type(), type->message);
      return type->message.full_name;
    }
    compare_enums(*our.enum_type, type->enumeration, findings_);
    return type->enumeration.full_name;
  }

  // Pre: the two have the same type of member.
  bool same_default(const FieldDescriptor& our, const FieldDescriptor& their) const {
    if (their.holds_messages() || !their.is_singular() || their.is_bare_value()) return true;
    AnyValue declared;
    if (our.declared_default != nullptr)
      declared = load_any(our, const_cast<void*>(our.declared_default));
    const FieldProto& proto = proto_of(their);
    const std::string_view given = *proto.default_value;
    if (given.empty() && their.enum_type != nullptr) {
      return declared.bits == to_wire<FieldType::int32>(their.enum_type->values[0].number);
    }
    if (given.empty() || their.type == FieldType::string) {
      return declared.bits == 0 && declared.text == given;
    }
    // Any other default stands in the set as it would in the text format.
    const char* const quote = their.type == FieldType::bytes ? "\"" : "";
    GrowingArena arena;
    void* const message = &or_abort(static_cast<char*>(theirs_.create(arena)));
    ParseOptions options;
    options.allow_partial = true;
    const std::string text = words(their.name, ": ", quote, given, quote);
    if (!parse_text(text, theirs_, message, arena, options).ok()) return false;
    const AnyValue expected = their.get(message, 0);
    return declared.bits == expected.bits && declared.text == expected.text;
  }

  // The field whose number was given to `our` in exchange for its own, or null.
  const FieldDescriptor* swapped_with(const FieldDescriptor& our,
                                      const FieldDescriptor& their) const {
    const FieldDescriptor* const other = theirs_.find(our.number);
    if (other == nullptr || other == &their) return nullptr;
    const FieldDescriptor* const declared = pairing_.ours_for.find(other)->second;
    return declared != nullptr && declared->number == their.number ? other : nullptr;
  }

  void compare_fields(const FieldDescriptor& our, const FieldDescriptor& their) {
    const FieldDescriptor* const other = swapped_with(our, their);
    if (other != nullptr && their.number < other->number) {
      add(words("the numbers of `",
                their.name,
                "` and `",
                other->name,
                "` are swapped; write ",
                field_line(their),
                " and ",
                field_line(*other)));
    }
    const bool same_line = our.number == their.number && our.name == their.name &&
                           field_options(our, ours_.syntax) == field_options(their, syntax_);
    const std::string_view type_name = follow(our, their);
    const bool same_member =
        member_type(our, type_name) == member_type(their, held_type_name(their)) &&
        stored_as(our.type) == stored_as(their.type) && same_default(our, their);
    std::string remedy = same_line || other != nullptr ? "" : "write " + field_line(their);
    if (!same_member) remedy += words(remedy.empty() ? "" : " and ", "declare ", member(their));
    if (!remedy.empty()) add(words(in_proto(their), "; ", remedy));
  }

  // The fields of one oneof share an offset. A field that is in a oneof on one side alone has
  // been reported already.
  void compare_oneofs() {
    std::map<std::uint32_t, std::set<std::uint32_t>> ours_in_theirs;
    std::map<std::uint32_t, std::set<std::uint32_t>> theirs_in_ours;
    std::vector<std::pair<const FieldDescriptor*, const FieldDescriptor*>> cases;
    for (const auto& [their, our] : pairing_.ours_for) {
      if (our == nullptr || our->shape != Shape::oneof || their->shape != Shape::oneof) continue;
      ours_in_theirs[their->offset].insert(our->offset);
      theirs_in_ours[our->offset].insert(their->offset);
      cases.emplace_back(our, their);
    }
    for (const auto& [our, their] : cases) {
      if (ours_in_theirs[their->offset].size() == 1 && theirs_in_ours[our->offset].size() == 1)
        continue;
      std::string names;
      for (const FieldDescriptor& field : theirs_.fields) {
        if (field.shape != Shape::oneof || field.offset != their->offset) continue;
        names += words(names.empty() ? "" : ", ", field.name);
      }
      add(words("the oneof `",
                oneof_name(*their),
                "` has other fields in the .proto; declare `Oneof<",
                names,
                "> ",
                oneof_name(*their),
                "`"));
    }
  }

  const MessageDescriptor& ours_;
  const MessageDescriptor& theirs_;
  const LoadedType& loaded_;
  const Pairing<FieldDescriptor> pairing_;
  Findings& findings_;
  std::map<std::uint32_t, const FieldProto*> protos_;  // by number, with the groups
  Syntax syntax_ = Syntax::proto2;                     // the one to declare
};

}  // namespace
}  // namespace declaration

std::vector<std::string> check_declaration(const MessageDescriptor& declared,
                                           std::string_view descriptor_set) {
  using declaration::short_name;
  using declaration::words;
  declaration::Findings findings;
  const std::string error = findings.schema.load(descriptor_set);
  if (!error.empty())
    return {words(declared.full_name, ": cannot read the descriptor set: ", error)};

  const MessageDescriptor* const root = findings.schema.find(declared.full_name);
  if (root == nullptr) {
    std::string line = words(declared.full_name, ": the descriptor set has no such message");
    for (const MessageDescriptor* type : findings.schema.messages()) {
      if (short_name(type->full_name) != short_name(declared.full_name)) continue;
      return {words(line, "; did you mean \"", type->full_name, "\"?")};
    }
    return {line};
  }
  findings.meet(declared, *root);
  // The list grows as the messages in it are compared.
  for (std::size_t done = 0; done != findings.pairs.size(); ++done) {
    const auto [ours, theirs] = findings.pairs[done];
    declaration::MessageCheck(*ours, *theirs, findings).run();
  }
  return std::move(findings.differences);
}

}  // namespace profwire::detail
