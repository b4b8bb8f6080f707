// Turns the files of a FileDescriptorSet into descriptors and tables. It trusts nothing in them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/dynamic/detail/loaded_type.hpp>
#include <profwire/fields/detail/json_name.hpp>

namespace profwire::detail::loading {

// Each type keeps its full name, and names are printed, so one long name is copied many times.
inline constexpr std::size_t max_name_size = 1024;

// Whether it is an identifier or, with `has_dots`, several that are joined by dots.
inline bool is_valid_name(std::string_view name, bool has_dots) {
  char last = '.';
  for (const char c : name) {
    const bool is_letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    const bool may_follow = (c >= '0' && c <= '9') || (c == '.' && has_dots);
    if (!is_letter && (!may_follow || last == '.')) return false;
    last = c;
  }
  return last != '.' && name.size() <= max_name_size;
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
    JsonName derived(name.empty() ? field.name : "");
    while (const char c = derived.next()) name += c;
    const auto [first, is_new] = first_with.emplace(name, &field);
    if (!is_new) first->second->shares_json_name = field.shares_json_name = true;
  }
}

// Each function that returns bool gives false on failure, and has then set the error.
class Resolver {
 public:
  explicit Resolver(LoadedTypes& types) : types_(types) {}

  // Returns the cause of a failure, or an empty string.
  std::string run(const std::vector<FileProto>& files) {
    // Sets that were joined each bring a copy of the imports that they share.
    std::set<std::string_view> seen;
    for (const FileProto& file : files) {
      if (seen.insert(file.in.bytes).second && !add_file(file)) return error_;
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
  bool fail(const std::string& cause) {
    error_ = scope_ + ' ' + cause;
    return false;
  }

  bool check_name(std::string_view name, bool has_dots = false) {
    return is_valid_name(name, has_dots) ||
           fail("has a name that is no identifier of up to 1,024 characters: " + in_quotes(name));
  }
  bool check_new_name(std::string_view name, std::set<std::string_view>& taken) {
    return check_name(name) &&
           (taken.insert(name).second || fail("uses the name " + in_quotes(name) + " twice"));
  }
  bool override_features(EditionFeatures& features, const FeatureSet& given) {
    return features.override_with(given) || fail("sets a feature to an unknown value");
  }

  bool add_file(const FileProto& file) {
    scope_ = "the file " + in_quotes(file.name);
    file_ = &file;
    features_ = {};
    const bool is_known_edition =
        file.syntax == "editions" &&
        (file.edition == FileProto::edition_2023 || file.edition == FileProto::edition_2024);
    if (is_known_edition || file.syntax == "proto3") {
      features_.closed_enums = false;
      features_.packed = features_.checks_utf8 = true;
      features_.implicit_presence = !is_known_edition;
    } else if (!file.syntax.empty() && file.syntax != "proto2") {
      return fail("is not of proto2, proto3 or the editions 2023 and 2024, which alone are known");
    }
    if (is_known_edition && !override_features(features_, file.features)) return false;
    return add_types(file.package, file);
  }

  // Adds the types that are nested in a file or a message. Encoded has bounded their depth.
  template <class Outer>
  bool add_types(std::string_view outer_name, const Outer& outer) {
    for (const EnumProto& proto : outer.enums) {
      LoadedType* const type = add_type(outer_name, proto.name);
      if (type == nullptr || !resolve_enum(*type, proto)) return false;
    }
    for (const MessageProto& proto : outer.messages) {
      LoadedType* const type = add_type(outer_name, proto.name);
      if (type == nullptr) return false;
      if (proto.fields.size() > max_fields) return fail("has more than 5,461 fields");
      type->proto = &proto;
      type->cells.resize(most_cells(proto.fields.size()));
      const Syntax syntax = features_.implicit_presence ? Syntax::proto3 : Syntax::proto2;
      const std::string_view name = type->message.full_name;
      type->message = {MessageTable(type->cells.data()), name, {}, syntax, allocate_from, true};
      if (!add_types(name, proto)) return false;
    }
    return true;
  }

  // Returns null on failure. The new type becomes the scope of errors.
  LoadedType* add_type(std::string_view outer_name, std::string_view name) {
    const std::string full_name =
        std::string(outer_name).append(outer_name.empty() ? "" : ".").append(name);
    scope_ = "the file " + in_quotes(file_->name);
    if (!check_name(name) || !check_name(full_name, true)) return nullptr;
    scope_ = full_name;
    auto& [key, type] = *types_.try_emplace(full_name).first;
    if (type.file != nullptr) {
      fail("has two definitions, in " + in_quotes(type.file->name) + " and in " +
           in_quotes(file_->name) + ": make the set with one run of protoc");
      return nullptr;
    }
    type.file = file_;
    type.features = features_;
    type.message.full_name = type.enumeration.full_name = key;
    return &type;
  }

  bool resolve_enum(LoadedType& type, const EnumProto& proto) {
    if (!override_features(type.features, proto.features)) return false;
    if (proto.values.empty()) return fail("is an enum with no values");
    if (!type.features.closed_enums && proto.values[0].number != 0) {
      return fail("is an open enum whose first value is not 0");
    }
    std::set<std::string_view> names;
    type.cells.emplace_back(static_cast<std::uint32_t>(proto.values.size()));
    for (const NamedProto& value : proto.values) {
      if (!check_new_name(value.name, names)) return false;
      type.values.push_back({value.number, value.name});
      type.cells.emplace_back(static_cast<std::uint32_t>(value.number));
    }
    type.enumeration.values = {type.values.data(), type.values.size()};
    type.enumeration.closed = type.features.closed_enums;
    return true;
  }

  bool resolve_message(LoadedType& type) {
    scope_ = type.message.full_name;
    std::set<std::string_view> names;
    for (const NamedProto& oneof : type.proto->oneofs) {
      if (!check_new_name(oneof.name, names)) return false;
    }
    for (const FieldProto& field : type.proto->fields) {
      const auto number = static_cast<std::uint32_t>(field.number);
      if (!check_new_name(field.name, names)) return false;
      if (!is_legal_number(number) || !type.field_protos.emplace(number, &field).second) {
        return fail("has the number " + std::to_string(field.number) +
                    " twice, or may not have it");
      }
    }
    for (const auto& [number, field] : type.field_protos) {
      scope_.assign(type.message.full_name).append(".").append(field->name);
      if (!add_field(type, *field)) return false;
    }
    mark_shared_json_names(type.fields);
    write_table(type.fields, type.proto->oneofs.size(), false, type.cells.data());
    type.message.fields = {type.fields.data(), type.fields.size()};
    return true;
  }

  // Adds nothing for a group, which so stays an unknown field.
  bool add_field(LoadedType& owner, const FieldProto& proto) {
    if (proto.type == FieldProto::type_group) return true;
    EditionFeatures features = owner.features;
    FieldDescriptor field{};
    LoadedType* held = nullptr;
    if (!override_features(features, proto.features) ||
        !resolve_type(proto, features, field, held) ||
        !resolve_label(*owner.proto, proto, features, field)) {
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
    const std::int32_t type = proto.type;
    if (type < 1 || type > static_cast<int>(FieldType::sint64) || type == FieldProto::type_group) {
      return fail("has the unknown type " + std::to_string(type));
    }
    field.name = proto.name;
    field.json_name = proto.json_name;
    field.number = static_cast<std::uint32_t>(proto.number);
    field.type = field.encoding = static_cast<FieldType>(type);
    field.wire_type = wire_type_for(field.type);
    field.checked = field.type == FieldType::string && features.checks_utf8;
    field.put_function = put_value;
    if (!field.holds_messages() && field.type != FieldType::enumeration) return true;

    // protoc gives the name in full, with a leading dot.
    const std::string_view name = proto.type_name.substr(proto.type_name.empty() ? 0 : 1);
    const auto found = types_.find(name);
    if (found == types_.end() || proto.type_name[0] != '.') {
      return fail("has the type " + in_quotes(proto.type_name) +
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
    const auto oneof = static_cast<std::uint32_t>(proto.oneof_index.value_or(0));
    const int last_label =
        proto.oneof_index ? FieldProto::label_optional : FieldProto::label_repeated;
    if (proto.label < FieldProto::label_optional || proto.label > last_label) {
      return fail("may not have the label " + std::to_string(proto.label));
    }
    if (proto.oneof_index && oneof >= owner.oneofs.size()) {
      return fail("is in a oneof that its message does not have");
    }
    if (proto.label == FieldProto::label_repeated) {
      field.shape = Shape::repeated;
      field.packed = field.holds_numbers() && (proto.packed ? *proto.packed != 0 : features.packed);
    } else if (proto.oneof_index && !proto.proto3_optional) {
      field.shape = Shape::oneof;
      field.offset = oneof;
    } else {
      field.required = proto.label == FieldProto::label_required || features.required;
      field.shape = field.holds_messages() ? Shape::box : Shape::optional;
      if (field.holds_messages() || field.required || proto.proto3_optional) return true;
      if (features.implicit_presence) field.shape = Shape::implicit_presence;
    }
    return field.shape != Shape::implicit_presence || !field.is_closed_enum() ||
           fail("is a closed enum without presence");
  }

  // Makes a map of a list of entries. Their key and value take the features of the map's field.
  bool resolve_map(LoadedType& entry, const EditionFeatures& features, FieldDescriptor& map) {
    const std::vector<FieldProto>& parts = entry.proto->fields;
    if (map.shape != Shape::repeated || !entry.fields.empty() || parts.size() != 2 ||
        parts[0].number != 1 || parts[1].number != 2) {
      return fail("is a map, but no list of its own entries with a key (1) and a value (2)");
    }
    for (const FieldProto& proto : parts) {
      FieldDescriptor part{};
      LoadedType* held = nullptr;
      if (!resolve_type(proto, features, part, held)) return false;
      if (proto.label != FieldProto::label_optional || (held != nullptr && held->is_map_entry())) {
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

  LoadedTypes& types_;
  const FileProto* file_ = nullptr;   // whose types are being added
  EditionFeatures features_;          // of that file
  std::vector<LoadedType*> entries_;  // the entry types that a map uses
  std::string scope_;                 // the file, type or field that an error is about
  std::string error_;
};

}  // namespace profwire::detail::loading
