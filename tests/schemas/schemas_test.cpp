// The upstream reference, the .proto files as protoc compiled them, and the C++ field lists all say
// the same. Each is put into the same words, and the words are compared.
#include <algorithm>
#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include <doctest/doctest.h>
#include <google/protobuf/descriptor.pb.h>
#include <profwire/hosted/growing_arena.hpp>

#include "schemas/peer_values.hpp"
#include "schemas/subjects.hpp"
#include "support/files.hpp"

namespace profwire::test {
namespace {

using detail::Shape;
using std::to_string;

std::string flag(bool is_set, const char* word) { return is_set ? std::string(" ") + word : ""; }

// The build renames the package of 2016 and nothing else.
std::string upstream_name(std::string name) {
  const std::string suffix = "_legacy";
  const std::size_t at = name.find(suffix + ".");
  return at != std::string::npos ? name.erase(at, suffix.size()) : name;
}

bool is_proto3(const pb::FileDescriptor* file) {
  return file->syntax() == pb::FileDescriptor::SYNTAX_PROTO3;
}

std::string type_words(const pb::FieldDescriptor* field) {
  std::string words = " type " + to_string(field->type());
  if (field->message_type() != nullptr) {
    words += " " + upstream_name(field->message_type()->full_name());
  }
  if (const pb::EnumDescriptor* type = field->enum_type()) {
    words += " " + type->full_name() + flag(!is_proto3(type->file()), "closed");
    for (int i = 0; i < type->value_count(); ++i) {
      words += " " + type->value(i)->name() + "=" + to_string(type->value(i)->number());
    }
  }
  return words;
}

std::string type_words(const detail::FieldDescriptor& field) {
  std::string words = " type " + to_string(static_cast<int>(field.type));
  if (field.type == detail::FieldType::message)
    words += " " + std::string(field.message_type().full_name);
  if (const detail::EnumDescriptor* type = field.enum_type) {
    words += " " + std::string(type->full_name) + flag(type->closed, "closed");
    for (const auto& value : type->values) {
      words += " " + std::string(value.name) + "=" + to_string(value.number);
    }
  }
  return words;
}

// A oneof is named by its lowest field number: a C++ declaration does not keep its name.
std::string field_words(const pb::FieldDescriptor* field) {
  std::string words =
      field->name() + flag(field->is_required(), "required") + flag(field->is_packed(), "packed");
  if (field->is_map()) {
    const pb::Descriptor* entry = field->message_type();
    return words + " key " + to_string(entry->map_key()->type()) + type_words(entry->map_value());
  }
  if (const pb::OneofDescriptor* oneof = field->real_containing_oneof()) {
    std::set<int> numbers;
    for (int i = 0; i < oneof->field_count(); ++i) numbers.insert(oneof->field(i)->number());
    words += " oneof " + to_string(*numbers.begin());
  }
  return words + flag(field->is_repeated(), "repeated") + flag(field->has_presence(), "presence") +
         type_words(field);
}

std::string field_words(const detail::FieldDescriptor& field,
                        const detail::MessageDescriptor& type) {
  std::string words =
      std::string(field.name) + flag(field.required, "required") + flag(field.packed, "packed");
  if (field.shape == Shape::map) {
    return words + " key " + to_string(static_cast<int>(field.key_type)) + type_words(field);
  }
  if (field.shape == Shape::oneof) {
    const detail::FieldDescriptor* first = type.fields.begin();
    while (first->offset != field.offset) ++first;
    words += " oneof " + to_string(first->number);
  }
  return words + flag(field.shape == Shape::repeated, "repeated") +
         flag(field.is_singular() && field.shape != Shape::implicit_presence, "presence") +
         type_words(field);
}

// What only a .proto can say.
std::string proto_words(const pb::FieldDescriptor* field) {
  return field_words(field) + " number " + to_string(field->number()) + " json " +
         field->json_name() + flag(field->has_default_value(), "default") +
         flag(field->options().deprecated(), "deprecated") +
         (field->containing_oneof() != nullptr ? " in " + field->containing_oneof()->name() : "");
}

void add_with_nested(const pb::Descriptor* type, std::set<const pb::Descriptor*>& types) {
  if (type->map_key() == nullptr) types.insert(type);
  for (int i = 0; i < type->nested_type_count(); ++i) add_with_nested(type->nested_type(i), types);
}

std::set<const pb::Descriptor*> messages_in(const pb::FileDescriptor* file) {
  std::set<const pb::Descriptor*> types;
  for (int i = 0; i < file->message_type_count(); ++i) {
    add_with_nested(file->message_type(i), types);
  }
  return types;
}

// The messages of every .proto file in schemas/.
std::set<const pb::Descriptor*> schema_messages() {
  std::set<const pb::Descriptor*> types;
  const std::filesystem::path folder = source_path("schemas");
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".proto") continue;
    const std::string name = entry.path().lexically_relative(folder).generic_string();
    INFO(name);
    const pb::FileDescriptor* file = pb::DescriptorPool::generated_pool()->FindFileByName(name);
    REQUIRE(file != nullptr);
    types.merge(messages_in(file));
  }
  REQUIRE(!types.empty());
  return types;
}

// The reference is TensorFlow 2.19's. Its types.proto has since gained these values, which stand
// after the plain ones and after the _REF ones.
void add_later_data_types(pb::EnumDescriptorProto& type) {
  const std::pair<std::string, int> later[] = {{"DT_INT2", 31},
                                               {"DT_UINT2", 32},
                                               {"DT_FLOAT4_E2M1FN", 33}};
  for (const auto& [name, number] : later) {
    for (const bool is_ref : {false, true}) {
      pb::EnumValueDescriptorProto& value = *type.add_value();
      value.set_name(is_ref ? name + "_REF" : name);
      value.set_number(is_ref ? number + 100 : number);
    }
  }
  std::sort(type.mutable_value()->begin(),
            type.mutable_value()->end(),
            [](const auto& a, const auto& b) { return a.number() < b.number(); });
}

std::unique_ptr<pb::DescriptorPool> reference(const std::string& name) {
  pb::FileDescriptorSet files;
  REQUIRE(files.ParseFromString(read_bytes(shared_path("reference/" + name))));
  auto pool = std::make_unique<pb::DescriptorPool>();
  for (pb::FileDescriptorProto& file : *files.mutable_file()) {
    for (pb::EnumDescriptorProto& type : *file.mutable_enum_type()) {
      if (file.package() == "tensorflow" && type.name() == "DataType") add_later_data_types(type);
    }
    REQUIRE(pool->BuildFile(file) != nullptr);
  }
  return pool;
}

TEST_CASE("protoc compiles the .proto files to the reference's messages and fields" *
          NEEDS_SHARED_DIR) {
  const auto today = reference("schemas.desc");
  const auto legacy = reference("tfprof_log_legacy.desc");
  const auto litert = reference("litert.desc");
  std::set<const pb::Descriptor*> matched;
  for (const pb::Descriptor* ours : schema_messages()) {
    INFO(ours->full_name());
    const std::string name = upstream_name(ours->full_name());
    const pb::Descriptor* theirs =
        (name == ours->full_name() ? today : legacy)->FindMessageTypeByName(name);
    if (theirs == nullptr) theirs = litert->FindMessageTypeByName(name);
    if (theirs == nullptr && ours->file()->name() == "tf_example.proto") {
      MESSAGE("Skipped, as the reference lacks it: ", name);
      continue;
    }
    REQUIRE(theirs != nullptr);
    matched.insert(theirs);
    CHECK(is_proto3(ours->file()) == is_proto3(theirs->file()));
    REQUIRE(ours->field_count() == theirs->field_count());
    for (int i = 0; i < ours->field_count(); ++i) {
      CHECK(proto_words(ours->field(i)) == proto_words(theirs->field(i)));
    }
  }

  // The profilers' own files are there whole; of their imports, what those reach is enough.
  for (const pb::Descriptor* one_of_file :
       {today->FindMessageTypeByName("caffe2.ProfDAGProtos"),
        today->FindMessageTypeByName("tflite.profiling.BenchmarkProfilingData"),
        litert->FindMessageTypeByName("tflite.profiling.ModelRuntimeDetails"),
        litert->FindMessageTypeByName("tflite.tools.benchmark.BenchmarkResult"),
        today->FindMessageTypeByName("tensorflow.tfprof.GraphNodeProto"),
        today->FindMessageTypeByName("tensorflow.tfprof.ProfileProto"),
        legacy->FindMessageTypeByName("tensorflow.tfprof.OpLog")}) {
    REQUIRE(one_of_file != nullptr);
    for (const pb::Descriptor* theirs : messages_in(one_of_file->file())) {
      CHECK_MESSAGE(matched.count(theirs) == 1, theirs->full_name());
    }
  }
}

TEST_CASE("every message of the .proto files has a C++ struct") {
  std::set<std::string> declared;
  for (const Subject& subject : subjects()) declared.insert(subject.peer_name);
  for (const pb::Descriptor* type : schema_messages()) {
    CHECK_MESSAGE(declared.count(type->full_name()) == 1, type->full_name());
  }
}

TEST_CASE("every C++ field list, with its enums and defaults, is as its .proto file says") {
  GrowingArena arena;
  for (const Subject& subject : subjects()) {
    INFO(subject.peer_name);
    const detail::MessageDescriptor& ours = *subject.descriptor;
    const auto peer = new_peer(subject.peer_name);
    const pb::Descriptor& theirs = *peer->GetDescriptor();
    CHECK((ours.syntax == detail::Syntax::proto3) == is_proto3(theirs.file()));
    CHECK(static_cast<int>(ours.fields.size()) == theirs.field_count());

    for (const detail::FieldDescriptor& field : ours.fields) {
      INFO(field.number);
      const pb::FieldDescriptor* twin = theirs.FindFieldByNumber(static_cast<int>(field.number));
      REQUIRE(twin != nullptr);
      CHECK(field_words(field, ours) == field_words(twin));
      if (!field.is_singular() || field.type == detail::FieldType::message) continue;
      const detail::AnyValue unset = subject.default_of(field.number);
      const detail::AnyValue expected = peer_value(*peer, twin, 0, arena);
      CHECK(unset.bits == expected.bits);
      CHECK(std::string(unset.text) == std::string(expected.text));
    }
  }
}

}  // namespace
}  // namespace profwire::test
