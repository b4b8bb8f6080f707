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

std::string as_code(std::string_view text) { return '`' + std::string(text) + '`'; }
std::string as_name(std::string_view text) { return '"' + std::string(text) + '"'; }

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

// The state of a whole check: the differences so far, and the messages that are still to compare.
struct Findings {
  LoadedSchema schema;
  std::vector<std::string> differences;
  std::set<std::string> reported;
  std::vector<std::pair<const MessageDescriptor*, const MessageDescriptor*>> pairs;
  std::set<std::pair<const void*, const void*>> met;

  void add(std::string_view type, const std::string& difference) {
    std::string line = std::string(type) + ": " + difference;
    if (reported.insert(line).second) differences.push_back(std::move(line));
  }
  void meet(const MessageDescriptor& ours, const MessageDescriptor& theirs) {
    if (met.emplace(&ours, &theirs).second) pairs.emplace_back(&ours, &theirs);
  }
  void compare_names(std::string_view ours, std::string_view theirs) {
    if (ours == theirs) return;
    add(theirs,
        "it is declared as " + as_name(ours) + "; write " + as_code(as_name(theirs)) +
            " in its describe()");
  }
};

void compare_enums(const EnumDescriptor& ours, const EnumDescriptor& theirs, Findings& findings) {
  if (!findings.met.emplace(&ours, &theirs).second) return;
  const auto add = [&](const std::string& fault, const std::string& remedy) {
    findings.add(theirs.full_name, fault + "; " + remedy);
  };
  findings.compare_names(ours.full_name, theirs.full_name);
  if (ours.closed != theirs.closed) {
    const std::string kind = theirs.closed ? "closed" : "open";
    add("the enum is " + kind + " in the .proto", "write " + as_code(kind + "_enum(...)"));
  }
  const Pairing<EnumValue> pairing(ours.values, theirs.values);
  for (const auto& [their, our] : pairing.ours_for) {
    const std::string name(their->name);
    const std::string value = as_code(name + " = " + std::to_string(their->number));
    const std::string line = as_code("enumerator(" + short_name(theirs.full_name) + "::" + name +
                                     ", " + as_name(name) + ')');
    if (our == nullptr) {
      add(value + " is not declared", "add it to the enum, and write " + line);
    } else if (our->name != their->name) {
      add("the .proto has " + value + ", not " + as_name(our->name), "write " + line);
    } else if (our->number != their->number) {
      add("the .proto has " + value + ", not " + std::to_string(our->number),
          "write " + value + " in the enum");
    } else if (const EnumValue* const first = ours.find(our->number);
               first != our && theirs.find(our->number) == their &&
               pairing.left_over.count(first) == 0) {
      // Of several names for a number, the first is the one that is printed.
      add(value + " comes before its aliases in the .proto", "write " + line + " first");
    }
  }
  for (const EnumValue* our : pairing.left_over) {
    add("the .proto has no value " + as_name(our->name), "remove its enumerator");
  }
}

class MessageCheck {
 public:
  MessageCheck(const MessageDescriptor& ours, const MessageDescriptor& theirs, Findings& findings)
      : ours_(ours),
        theirs_(theirs),
        loaded_(*findings.schema.find_type(theirs.full_name)),
        pairing_(ours.fields, theirs.fields),
        findings_(findings),
        syntax_(*loaded_.file->syntax == "editions" ? ours.syntax : theirs.syntax) {
    for (const FieldProto& proto : loaded_.message_proto->fields) {
      protos_[static_cast<std::uint32_t>(*proto.number)] = &proto;
    }
  }

  void run() {
    findings_.compare_names(ours_.full_name, theirs_.full_name);
    if (syntax_ != ours_.syntax)
      add("it is " + syntax_name(syntax_) + " in the .proto; " + write_syntax(syntax_));
    for (const auto& [their, our] : pairing_.ours_for) {
      if (our != nullptr) {
        compare_fields(*our, *their);
      } else {
        add(in_proto(*their) + ", and is not declared; write " + field_line(*their) + " and add " +
            member(*their));
      }
    }
    for (const FieldDescriptor* our : pairing_.left_over) {
      const bool is_group = protos_.count(our->number) != 0 && theirs_.find(our->number) == nullptr;
      const char* const kind =
          is_group ? "a group in the .proto, which cannot be declared" : "not in the .proto";
      add("field " + std::to_string(our->number) + " (" + as_name(our->name) + ") is " + kind +
          "; remove it");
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
    return "field " + std::to_string(their.number) + " is " +
           as_code(proto_line(their, proto_of(their), syntax_)) + " in the .proto";
  }
  std::string member_pointer(const FieldDescriptor& their) const {
    const std::string_view name = their.shape == Shape::oneof ? oneof_name(their) : their.name;
    return '&' + short_name(theirs_.full_name) + "::" + std::string(name);
  }
  std::string field_line(const FieldDescriptor& their) const {
    return as_code("field<" + std::to_string(their.number) + ", " + member_pointer(their) +
                   field_options(their, syntax_) + ">(" + as_name(their.name) + ')');
  }
  std::string member(const FieldDescriptor& their) const {
    const bool has_default = their.shape == Shape::optional || their.shape == Shape::oneof;
    const std::string fallback = has_default ? default_argument(their, proto_of(their)) : "";
    std::string text = as_code(member_type(their, held_type_name(their), fallback) + ' ' +
                               std::string(their.name));
    if (their.shape == Shape::oneof) text += " in the Oneof " + as_code(oneof_name(their));
    if (fallback.rfind(", &", 0) != 0) return text;
    return text + ", and set " + as_code(fallback.substr(3)) + " to " +
           default_text(their.type, *proto_of(their).default_value);
  }
  static std::string syntax_name(Syntax syntax) {
    return syntax == Syntax::proto3 ? "proto3" : "proto2";
  }
  std::string write_syntax(Syntax syntax) const {
    return "write " + as_code(syntax_name(syntax) + '(' + as_name(theirs_.full_name) + ", ...)");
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
    const std::string text = std::string(their.name) + ": " + quote + std::string(given) + quote;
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
      add("the numbers of " + as_code(their.name) + " and " + as_code(other->name) +
          " are swapped; write " + field_line(their) + " and " + field_line(*other));
    }
    const bool same_line = our.number == their.number && our.name == their.name &&
                           (our.shape == Shape::oneof) == (their.shape == Shape::oneof) &&
                           field_options(our, ours_.syntax) == field_options(their, syntax_);
    const std::string_view type_name = follow(our, their);
    const bool same_member =
        member_type(our, type_name) == member_type(their, held_type_name(their)) &&
        stored_as(our.type) == stored_as(their.type) && same_default(our, their);
    std::string remedy = same_line || other != nullptr ? "" : "write " + field_line(their);
    if (!same_member) remedy += (remedy.empty() ? "declare " : " and declare ") + member(their);
    if (our.type == their.type && type_name != held_type_name(their)) {
      remedy += ", or mend the describe() that names its present type " + as_name(type_name);
    }
    // Only the syntax that is declared says whether strings are checked.
    if (remedy.empty() && other == nullptr && syntax_ == ours_.syntax &&
        our.checks_utf8() != their.checks_utf8()) {
      remedy = their.checks_utf8() ? "to check it for UTF-8, " + write_syntax(Syntax::proto3)
                                   : "not to check it for UTF-8, " + write_syntax(Syntax::proto2);
    }
    if (!remedy.empty()) add(in_proto(their) + "; " + remedy);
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
        names.append(names.empty() ? "" : ", ").append(field.name);
      }
      const std::string_view oneof = oneof_name(*their);
      add("the oneof " + as_code(oneof) + " has other fields in the .proto; declare " +
          as_code(("Oneof<" + names + "> ").append(oneof)) + ", and write " +
          as_code(member_pointer(*their)) + " in the field<> of each");
    }
  }

  const MessageDescriptor& ours_;
  const MessageDescriptor& theirs_;
  const LoadedType& loaded_;
  const Pairing<FieldDescriptor> pairing_;
  Findings& findings_;
  const Syntax syntax_;  // the one to declare; for an edition, the one that is declared
  std::map<std::uint32_t, const FieldProto*> protos_;  // by number, with the groups
};

}  // namespace
}  // namespace declaration

std::vector<std::string> check_declaration(const MessageDescriptor& declared,
                                           std::string_view descriptor_set) {
  using declaration::short_name;
  const std::string name(declared.full_name);
  declaration::Findings findings;
  const std::string error = findings.schema.load(descriptor_set);
  if (!error.empty()) return {name + ": cannot read the descriptor set: " + error};

  const MessageDescriptor* const root = findings.schema.find(declared.full_name);
  if (root == nullptr) {
    const std::string line = name + ": the descriptor set has no such message";
    for (const MessageDescriptor* type : findings.schema.messages()) {
      if (short_name(type->full_name) != short_name(declared.full_name)) continue;
      return {line + "; did you mean " + declaration::as_name(type->full_name) + '?'};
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
