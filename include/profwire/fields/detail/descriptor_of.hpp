// Derives a message's descriptor from its field list. It is a constant: no code runs to build it.
#pragma once

#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/fields/detail/json_name.hpp>
#include <profwire/fields/detail/table_of.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

template <class Message>
const MessageDescriptor& descriptor_of();

template <class Enum>
inline constexpr EnumDescriptor enum_descriptor_of = {declaration_of<Enum>.name,
                                                      {declaration_of<Enum>.values,
                                                       DeclarationOf<Enum>::count},
                                                      DeclarationOf<Enum>::closed};

template <class Message>
inline constexpr SharedJsonNames<Schema<Message>::count> shared_json_names_of{
    declaration_of<Message>.field_names};

template <class Field>
constexpr FieldDescriptor make_field_descriptor() {
  using Message = typename Field::Message;
  using Value = typename Field::Value;
  constexpr std::size_t position = Schema<Message>::position_of(Field::number);
  constexpr stl::string_view name = declaration_of<Message>.field_names[position];
  FieldDescriptor field{table_field_of<Field>(),
                        name,
                        Field::Encoding::type,
                        Field::KeyEncoding::type};
  field.put_function = put_value;
  field.shares_json_name = shared_json_names_of<Message>.is_shared[position];
  if constexpr (Field::shape == Shape::map) {
    field.put_function = put_entry;
    field.rebuild_map_index = rebuild_index;
  }
  if constexpr (Field::Encoding::is_message) field.declared_type = descriptor_of<Value>;
  if constexpr (stl::is_enum_v<Value>) field.enum_type = &enum_descriptor_of<Value>;
  if constexpr (Field::shape == Shape::optional || Field::shape == Shape::oneof) {
    if constexpr (Field::Slot::declares_default) field.declared_default = Field::Slot::fallback();
  }
  return field;
}

template <class List>
struct FieldDescriptors;
template <class... Fields>
struct FieldDescriptors<FieldList<Fields...>> {
  // One spare, as a message may have no field.
  static constexpr FieldDescriptor fields[sizeof...(Fields) + 1] = {
      make_field_descriptor<Fields>()..., {}};
};

inline void* allocate_from(Arena& arena, std::size_t size) { return arena.allocate(size); }

template <class Message>
const MessageDescriptor& descriptor_of() {
  using Fields = FieldDescriptors<FieldsOf<Message>>;  // first, so that misuse is told in words
  static constexpr MessageDescriptor descriptor = {table_of<Message>(),
                                                   declaration_of<Message>.name,
                                                   {Fields::fields, Schema<Message>::count},
                                                   Schema<Message>::syntax,
                                                   allocate_from};
  return descriptor;
}

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
