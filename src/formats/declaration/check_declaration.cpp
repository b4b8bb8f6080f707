// Compares a declaration ("ours") with the types that were loaded from its .proto ("theirs").
// Fields are paired by their numbers, and the values of enums by their names.
#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <profwire/dynamic/detail/loaded_schema.hpp>
#include <profwire/formats/check_declaration.hpp>
#include <profwire/formats/detail/erased.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "formats/declaration/spelling.hpp"

namespace profwire::detail {
namespace declaration {
namespace {

std::string as_code(std::string_view text) { return '`' + std::string(text) + '`'; }
std::string as_name(std::string_view text) { return '"' + std::string(text) + '"'; }

const EnumValue* value_named(const EnumDescriptor& type, std::string_view name) {
  const auto is_named = [name](const EnumValue& value) { return value.name == name; };
  const EnumValue* const found = std::find_if(type.values.begin(), type.values.end(), is_named);
  return found != type.values.end() ? found : nullptr;
}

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
  for (const EnumValue& their : theirs.values) {
    const std::string name(their.name);
    const std::string value = as_code(name + " = " + std::to_string(their.number));
    const std::string line = as_code("enumerator(" + short_name(theirs.full_name) + "::" + name +
                                     ", " + as_name(name) + ')');
    const EnumValue* const our = value_named(ours, name);
    if (our == nullptr || our->number != their.number) {
      add("the .proto has " + value, "put that in the enum, and write " + line);
    } else if (theirs.find(their.number) == &their && ours.find(their.number) != our) {
      // Of several names for a number, the first is the one that is printed.
      add(value + " comes before its aliases in the .proto", "write " + line + " first");
    }
  }
  for (const EnumValue& our : ours.values) {
    if (value_named(theirs, our.name) != nullptr) continue;
    add("the .proto has no value " + as_name(our.name), "remove its enumerator");
  }
}

class MessageCheck {
 public:
  MessageCheck(const MessageDescriptor& ours, const MessageDescriptor& theirs, Findings& findings)
      : ours_(ours),
        theirs_(theirs),
        loaded_(*findings.schema.find_type(theirs.full_name)),
        findings_(findings),
        syntax_(loaded_.file->syntax == "editions" ? ours.syntax : theirs.syntax) {}

  void run() {
    findings_.compare_names(ours_.full_name, theirs_.full_name);
    if (syntax_ != ours_.syntax)
      add("it has another syntax in the .proto; " + write_syntax(syntax_));
    for (const FieldDescriptor& their : theirs_.fields) {
      if (const FieldDescriptor* const our = ours_.find(their.number)) {
        compare_fields(*our, their);
        compare_oneofs(*our, their);
      } else {
        add(in_proto(their) + ", and is not declared; write " + field_line(their) + " and add " +
            member(their));
      }
    }
    for (const FieldDescriptor& our : ours_.fields) {
      if (theirs_.find(our.number) != nullptr) continue;
      const char* const kind = loaded_.field_protos.count(our.number) != 0
                                   ? "a group in the .proto, which cannot be declared"
                                   : "not in the .proto";
      add("field " + std::to_string(our.number) + " (" + as_name(our.name) + ") is " + kind +
          "; remove it");
      follow(our, our);  // It may only have the wrong number.
    }
  }

 private:
  void add(const std::string& difference) { findings_.add(theirs_.full_name, difference); }
  const loading::FieldProto& proto_of(const FieldDescriptor& their) const {
    return *loaded_.field_protos.find(their.number)->second;
  }
  std::string_view oneof_name(const FieldDescriptor& their) const {
    return loaded_.proto->oneofs[static_cast<std::size_t>(*proto_of(their).oneof_index)].name;
  }

  static std::string in_proto(const FieldDescriptor& their) {
    return "field " + std::to_string(their.number) + " is " + as_code(proto_line(their)) +
           " in the .proto";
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
    const std::string_view given = proto_of(their).default_value;
    const std::string fallback = has_default ? default_argument(their, given) : "";
    std::string text = as_code(member_type(their, held_type_name(their), fallback) + ' ' +
                               std::string(their.name));
    if (their.shape == Shape::oneof) text += " in the Oneof " + as_code(oneof_name(their));
    if (fallback.rfind(", &", 0) != 0) return text;
    return text + ", and set " + as_code(fallback.substr(3)) + " to " +
           default_text(their.type, given);
  }
  std::string write_syntax(Syntax syntax) const {
    const char* const call = syntax == Syntax::proto3 ? "proto3(" : "proto2(";
    return "write " + as_code(call + as_name(theirs_.full_name) + ", ...)");
  }

  // Goes on to the messages or enums that two fields hold, and returns the name in the .proto of
  // the one that ours holds. A name that the set lacks is taken as a misspelling of theirs.
  std::string_view follow(const FieldDescriptor& our, const FieldDescriptor& their) {
    const std::string_view name = held_type_name(our);
    if (name.empty()) return name;
    const loading::LoadedType* type = findings_.schema.find_type(name);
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
    void* const stored = const_cast<void*>(our.declared_default);
    const AnyValue declared = stored != nullptr ? load_any(our, stored) : AnyValue();
    const std::string_view given = proto_of(their).default_value;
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

  void compare_fields(const FieldDescriptor& our, const FieldDescriptor& their) {
    const bool same_line = our.name == their.name &&
                           (our.shape == Shape::oneof) == (their.shape == Shape::oneof) &&
                           field_options(our, ours_.syntax) == field_options(their, syntax_);
    const std::string_view type_name = follow(our, their);
    const bool same_member =
        member_type(our, type_name) == member_type(their, held_type_name(their)) &&
        stored_as(our.type) == stored_as(their.type) && same_default(our, their);
    std::string remedy = same_line ? "" : "write " + field_line(their);
    if (!same_member) remedy += (remedy.empty() ? "declare " : " and declare ") + member(their);
    if (our.type == their.type && type_name != held_type_name(their)) {
      remedy += ", or mend the describe() that names its present type " + as_name(type_name);
    }
    // Only the syntax that is declared says whether strings are checked.
    if (remedy.empty() && syntax_ == ours_.syntax && our.checks_utf8() != their.checks_utf8()) {
      remedy = their.checks_utf8() ? "to check it for UTF-8, " + write_syntax(Syntax::proto3)
                                   : "not to check it for UTF-8, " + write_syntax(Syntax::proto2);
    }
    if (!remedy.empty()) add(in_proto(their) + "; " + remedy);
  }

  // The fields of one oneof share an offset. compare_fields() reports a field that is in a oneof on
  // one side alone.
  void compare_oneofs(const FieldDescriptor& our, const FieldDescriptor& their) {
    if (our.shape != Shape::oneof || their.shape != Shape::oneof) return;
    bool differs = false;
    std::string names;
    for (const FieldDescriptor& other : theirs_.fields) {
      if (other.shape != Shape::oneof) continue;
      const bool is_beside = other.offset == their.offset;
      if (is_beside) names.append(names.empty() ? "" : ", ").append(other.name);
      const FieldDescriptor* const declared = ours_.find(other.number);
      if (declared == nullptr || declared->shape != Shape::oneof) continue;
      differs = differs || is_beside != (declared->offset == our.offset);
    }
    if (!differs) return;
    const std::string_view oneof = oneof_name(their);
    add("the oneof " + as_code(oneof) + " has other fields in the .proto; declare " +
        as_code(("Oneof<" + names + "> ").append(oneof)) + ", and write " +
        as_code(member_pointer(their)) + " in the field<> of each");
  }

  const MessageDescriptor& ours_;
  const MessageDescriptor& theirs_;
  const loading::LoadedType& loaded_;
  Findings& findings_;
  const Syntax syntax_;  // the one to declare; for an edition, the one that is declared
};

}  // namespace
}  // namespace declaration

std::vector<std::string> check_declaration(const MessageDescriptor& declared,
                                           std::string_view descriptor_set) {
  const std::string name(declared.full_name);
  declaration::Findings findings;
  const std::string error = findings.schema.load(descriptor_set);
  if (!error.empty()) return {name + ": cannot read the descriptor set: " + error};

  const MessageDescriptor* const root = findings.schema.find(declared.full_name);
  if (root == nullptr) return {name + ": the descriptor set has no message of this full name"};
  findings.meet(declared, *root);
  // The list grows as the messages in it are compared.
  for (std::size_t done = 0; done != findings.pairs.size(); ++done) {
    const auto [ours, theirs] = findings.pairs[done];
    declaration::MessageCheck(*ours, *theirs, findings).run();
  }
  return std::move(findings.differences);
}

}  // namespace profwire::detail
