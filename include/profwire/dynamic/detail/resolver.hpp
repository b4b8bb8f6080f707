// Turns the files of a FileDescriptorSet into descriptors and tables. It trusts nothing in them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <profwire/dynamic/detail/layout.hpp>
#include <profwire/dynamic/detail/loaded_type.hpp>

namespace profwire::detail::loading {

// Each type keeps its full name, and names are printed, so one long name is copied many times.
inline constexpr std::size_t max_name_size = 1024;

inline bool is_identifier(std::string_view name) {
  constexpr std::string_view allowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
  return !name.empty() && name.find_first_not_of(allowed) == std::string_view::npos &&
         (name[0] < '0' || name[0] > '9');
}

inline bool is_package(std::string_view name) {
  for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.')) {
    if (!is_identifier(name.substr(0, dot))) return false;
    name.remove_prefix(dot + 1);
  }
  return is_identifier(name);
}

// Text from the set, made short and safe to print.
inline std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 200;
  std::string shown = "\"";
  for (const char c : text.substr(0, longest)) shown += c >= ' ' && c <= '~' ? c : '?';
  return shown + (text.size() > longest ? "...\"" : "\"");
}

inline void mark_shared_json_names(std::vector<FieldDescriptor>& fields) {
  std::map<std::string, FieldDescriptor*> first_with;
  for (FieldDescriptor& field : fields) {
    std::string name(field.json_name);
    char last = 0;
    for (const char c : name.empty() ? field.name : "") {
      if (c != '_') name += last == '_' && c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c;
      last = c;
    }
    const auto [first, is_new] = first_with.emplace(name, &field);
    if (!is_new) first->second->shares_json_name = field.shares_json_name = true;
  }
}

// Each function that returns bool gives false on failure, and has then set the error.
class Resolver {
 public:
  Resolver(const FileSet& set, LoadedTypes& types) : set_(set), types_(types) {}

  // Returns the cause of a failure, or an empty string.
  std::string run() {
    for (const FileProto& file : set_.files) {
      if (!add_file(file)) return error_;
    }
    // The tables of entries come last, since an entry holds its value in place.
    for (auto& [name, type] : types_) {
      if (type.is_message() && !type.is_map_entry() && !resolve_message(type)) return error_;
    }
    for (LoadedType* entry : entries_) write_table(entry->fields, 0, true, entry->cells.data());
    for (auto& [name, type] : types_) {
      for (FieldDescriptor& field : type.fields) {
        field.value_size = field.holds_messages() ? submessage_table(field).size()
                                                  : type_traits.size(field.encoding);
      }
    }
    return {};
  }

 private:
  // Says what is wrong with scope_, or with its field_ if there is one.
  bool fail(std::string_view cause) {
    error_ = scope_;
    if (!field_.empty()) error_.append(".").append(field_);
    error_.append(" ").append(cause);
    return false;
  }

  bool check_name(std::string_view name) {
    if (name.size() > max_name_size) return fail("has a name of over 1,024 characters");
    return is_identifier(name) || fail("has a name that is no identifier: " + in_quotes(name));
  }
  bool check_new_name(std::string_view name, std::set<std::string_view>& taken) {
    return check_name(name) &&
           (taken.insert(name).second || fail("uses the name " + in_quotes(name) + " twice"));
  }
  bool override_features(EditionFeatures& features, const FeatureSet& given) {
    return features.override_with(given) || fail("sets a feature to an unknown value");
  }

  bool read_edition(const FileProto& file, EditionFeatures& features) {
    const Str syntax = *file.syntax;
    if (syntax.empty() || syntax == "proto2") return true;
    features.closed_enums = false;
    features.packed = features.checks_utf8 = true;
    features.implicit_presence = syntax == "proto3";
    if (syntax == "proto3") return true;
    if (syntax != "editions") return fail("has the unknown syntax " + in_quotes(syntax));
    const std::int32_t edition = *file.edition;
    if (edition != FileProto::edition_2023 && edition != FileProto::edition_2024) {
      const std::string name =
          edition == FileProto::edition_2026 ? "2026" : "number " + std::to_string(edition);
      return fail("is of edition " + name + ", and only proto2, proto3, 2023 and 2024 are known");
    }
    return override_features(features, *file.options->features);
  }

  bool add_file(const FileProto& file) {
    scope_ = "the file " + in_quotes(*file.name);
    const Str package = *file.package;
    if (!package.empty() && !is_package(package)) {
      return fail("has a package whose name is not valid: " + in_quotes(package));
    }
    LoadedType blank;
    blank.file = &file;
    if (!read_edition(file, blank.features)) return false;
    bool ok = add_types(blank, package, file.messages, file.enums);
    while (ok && !unopened_.empty()) {
      const auto [outer, full_name] = unopened_.back();
      unopened_.pop_back();
      scope_ = full_name;
      ok = add_types(blank, full_name, outer->messages, outer->enums);
    }
    return ok;
  }

  bool add_types(const LoadedType& blank, std::string_view scope,
                 const Repeated<MessageProto>& messages, const Repeated<EnumProto>& enums) {
    for (const MessageProto& proto : messages) {
      LoadedType type = blank;
      type.message_proto = &proto;
      if (!add_type(std::move(type), scope, *proto.name)) return false;
    }
    for (const EnumProto& proto : enums) {
      LoadedType type = blank;
      type.enum_proto = &proto;
      if (!add_type(std::move(type), scope, *proto.name)) return false;
    }
    return true;
  }

  bool add_type(LoadedType&& given, std::string_view scope, std::string_view name) {
    if (!check_name(name)) return false;
    if (scope.size() + 1 + name.size() > max_name_size) {
      return fail("has a type whose full name is longer than 1,024 characters");
    }
    std::string full_name(scope);
    full_name.append(scope.empty() ? "" : ".").append(name);
    const auto [at, is_new] = types_.try_emplace(std::move(full_name));
    LoadedType& type = at->second;
    if (!is_new) {
      scope_ = at->first;
      return fail("has two definitions, in " + in_quotes(*type.file->name) + " and in " +
                  in_quotes(*given.file->name) + ": make the set with one run of protoc");
    }
    type = std::move(given);
    if (!type.is_message()) return resolve_enum(type, at->first);
    type.cells.resize(most_cells(type.message_proto->fields.size()));
    const Syntax syntax = type.features.implicit_presence ? Syntax::proto3 : Syntax::proto2;
    type.message = {MessageTable(type.cells.data()), at->first, {}, syntax, allocate_from};
    type.message.is_loaded = true;
    unopened_.emplace_back(type.message_proto, at->first);
    return true;
  }

  bool resolve_enum(LoadedType& type, std::string_view full_name) {
    const std::string outer = std::exchange(scope_, full_name);
    const EnumProto& proto = *type.enum_proto;
    EditionFeatures features = type.features;
    if (!override_features(features, *proto.options->features)) return false;
    if (proto.values.empty()) return fail("is an enum with no values");
    if (!features.closed_enums && *proto.values[0].number != 0) {
      return fail("is an open enum whose first value is not 0");
    }
    std::set<std::string_view> names;
    type.cells.emplace_back(static_cast<std::uint32_t>(proto.values.size()));
    for (const EnumValueProto& value : proto.values) {
      if (!check_new_name(*value.name, names)) return false;
      type.values.push_back({*value.number, *value.name});
      type.cells.emplace_back(static_cast<std::uint32_t>(*value.number));
    }
    type.enumeration = {full_name, {type.values.data(), type.values.size()}, features.closed_enums};
    scope_ = outer;
    return true;
  }

  bool resolve_message(LoadedType& type) {
    const MessageProto& proto = *type.message_proto;
    scope_ = type.message.full_name;
    if (proto.fields.size() > max_fields) return fail("has more than 5,461 fields");
    std::set<std::string_view> names;
    for (const OneofProto& oneof : proto.oneofs) {
      if (!check_new_name(*oneof.name, names)) return false;
    }
    std::map<std::int32_t, const FieldProto*> by_number;
    for (const FieldProto& field : proto.fields) {
      if (!check_new_name(*field.name, names)) return false;
      if (!by_number.emplace(*field.number, &field).second) {
        return fail("uses the number " + std::to_string(*field.number) + " twice");
      }
    }
    for (const auto& [number, field] : by_number) {
      field_ = *field->name;
      if (!add_field(type, *field)) return false;
    }
    field_ = {};
    mark_shared_json_names(type.fields);
    write_table(type.fields, proto.oneofs.size(), false, type.cells.data());
    type.message.fields = {type.fields.data(), type.fields.size()};
    return true;
  }

  // Adds nothing for a group, which so stays an unknown field.
  bool add_field(LoadedType& owner, const FieldProto& proto) {
    if (!is_legal_number(static_cast<std::uint32_t>(*proto.number))) {
      return fail("has the number " + std::to_string(*proto.number) + ", which no field may have");
    }
    if (*proto.type == FieldProto::type_group) return true;
    EditionFeatures features = owner.features;
    FieldDescriptor field{};
    LoadedType* held = nullptr;
    if (!override_features(features, *proto.options->features) ||
        !resolve_type(proto, features, field, held) ||
        !resolve_label(*owner.message_proto, proto, features, field)) {
      return false;
    }
    if (held != nullptr && held->is_map_entry()) {
      if (!resolve_map(*held, features, field)) return false;
    } else if (field.holds_messages() && features.delimited) {
      return true;
    }
    owner.fields.push_back(field);
    return true;
  }

  // Fills in the field's name, number and type. `held` becomes its message or enum, if it has one.
  bool resolve_type(const FieldProto& proto, const EditionFeatures& features,
                    FieldDescriptor& field, LoadedType*& held) {
    const std::int32_t type = *proto.type;
    if (type < 1 || type > static_cast<int>(FieldType::sint64) || type == FieldProto::type_group) {
      return fail("has the unknown type " + std::to_string(type));
    }
    field.name = *proto.name;
    field.json_name = *proto.json_name;
    field.number = static_cast<std::uint32_t>(*proto.number);
    field.type = field.encoding = static_cast<FieldType>(type);
    field.wire_type = wire_type_for(field.type);
    field.checked = field.type == FieldType::string && features.checks_utf8;
    field.put_function = put_value;
    if (!field.holds_messages() && field.type != FieldType::enumeration) return true;

    const std::string_view name = *proto.type_name;
    if (name.empty() || name[0] != '.') {
      return fail("names its type as " + in_quotes(name) + ", and not in full with a leading dot");
    }
    const auto found = types_.find(name.substr(1));
    if (found == types_.end()) {
      return fail("has the type " + in_quotes(name.substr(1)) +
                  ", which is not in the set: pass --include_imports to protoc");
    }
    held = &found->second;
    if (held->is_message() != field.holds_messages()) {
      return fail("takes " + found->first +
                  (held->is_message() ? " for an enum" : " for a message"));
    }
    if (held->is_message()) {
      field.loaded_type = &held->message;
    } else {
      field.enum_type = &held->enumeration;
      field.checked = held->enumeration.closed;
    }
    if (field.holds_messages() || field.checked) field.link = held->cells.data();
    return true;
  }

  bool resolve_label(const MessageProto& owner, const FieldProto& proto,
                     const EditionFeatures& features, FieldDescriptor& field) {
    const std::int32_t label = *proto.label;
    if (label < FieldProto::label_optional || label > FieldProto::label_repeated) {
      return fail("has the unknown label " + std::to_string(label));
    }
    const auto oneof = static_cast<std::uint32_t>(*proto.oneof_index);
    if (proto.oneof_index.has_value()) {
      if (oneof >= owner.oneofs.size()) return fail("is in a oneof that its message does not have");
      if (label != FieldProto::label_optional) return fail("is repeated or required in a oneof");
    }
    if (label == FieldProto::label_repeated) {
      field.shape = Shape::repeated;
      field.packed = field.holds_numbers() && proto.options->packed.value_or(features.packed);
    } else if (proto.oneof_index.has_value() && !*proto.proto3_optional) {
      field.shape = Shape::oneof;
      field.offset = oneof;
    } else {
      field.required = label == FieldProto::label_required || features.required;
      field.shape = field.holds_messages() ? Shape::box : Shape::optional;
      if (field.holds_messages() || field.required || *proto.proto3_optional) return true;
      if (features.implicit_presence) field.shape = Shape::implicit_presence;
    }
    return field.shape != Shape::implicit_presence || !field.is_closed_enum() ||
           fail("is a closed enum without presence");
  }

  // Makes a map of a list of entries. Their key and value take the features of the map's field.
  bool resolve_map(LoadedType& entry, const EditionFeatures& features, FieldDescriptor& map) {
    const Repeated<FieldProto>& parts = entry.message_proto->fields;
    if (map.shape != Shape::repeated) return fail("holds a map's entry, but is not repeated");
    if (!entry.fields.empty()) return fail("holds the entries of another map");
    if (parts.size() != 2 || *parts[0].number != 1 || *parts[1].number != 2) {
      return fail("is a map whose entry is not a key (1) and a value (2)");
    }
    for (const FieldProto& proto : parts) {
      FieldDescriptor part{};
      LoadedType* held = nullptr;
      if (!resolve_type(proto, features, part, held)) return false;
      if (*proto.label != FieldProto::label_optional || (held != nullptr && held->is_map_entry())) {
        return fail("is a map whose key or value is not a single value");
      }
      part.shape = Shape::in_map_entry;
      entry.fields.push_back(part);
    }
    const FieldDescriptor& key = entry.fields[0];
    const FieldDescriptor& value = entry.fields[1];
    if (key.holds_messages() || key.enum_type != nullptr || key.type == FieldType::bytes ||
        key.type == FieldType::float32 || key.type == FieldType::float64) {
      return fail("is a map whose key is no integer, bool or string");
    }
    if (value.enum_type != nullptr && value.enum_type->values[0].number != 0) {
      return fail("is a map of an enum whose first value is not 0");
    }
    map.shape = Shape::map;
    map.key_type = key.type;
    map.type = value.type;
    map.loaded_type = value.loaded_type;
    map.enum_type = value.enum_type;
    map.put_function = put_entry;
    map.rebuild_map_index = rebuild_index;
    entries_.push_back(&entry);
    return true;
  }

  const FileSet& set_;
  LoadedTypes& types_;
  // The messages whose nested types are still to be added, with their full names.
  std::vector<std::pair<const MessageProto*, std::string_view>> unopened_;
  std::vector<LoadedType*> entries_;  // the entry types that a map uses
  std::string scope_;
  std::string_view field_;
  std::string error_;
};

}  // namespace profwire::detail::loading
