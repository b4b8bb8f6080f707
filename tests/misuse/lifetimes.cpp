// Uses of a temporary Document. With no argument they are harmless; the others must stop a
// build with ASan. See lifetimes.sh.
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include <profwire/document.hpp>
#include <profwire/schemas/tf/attr_value.hpp>

namespace {

using profwire::tf::AttrValue;
using profwire::tf::TensorProto;

profwire::Document<TensorProto> load() {
  profwire::Document<TensorProto> tensor;
  tensor->int_val.resize(tensor.arena(), 3, 1);
  tensor->tensor_shape.ensure(tensor.arena()).dim.add(tensor.arena()).size = 3;
  return tensor;
}

bool harmless() {
  std::string bytes;
  const auto kept = load();
  int sum = 0;
  for (const int value : kept->int_val) sum += value;
  return sum == 3 && load()->int_val.size() == 3 && (*load()).tensor_shape->dim[0].size == 3 &&
         profwire::encode_to(*load(), bytes).ok() && *load() == *kept;
}

#ifdef DANGLING
profwire::Document<profwire::tf::NameAttrList> load_function() {
  profwire::Document<profwire::tf::NameAttrList> function;
  function->attr.ensure(function.arena(), "a").value.set(AttrValue::i, 1);
  return function;
}

// Assigns a part of a document, which then dies.
std::size_t encode_part_of(const std::string& bytes) {
  profwire::Document<TensorProto> into;
  {
    profwire::Document<TensorProto> from;
    if (!from.decode(bytes).ok()) return 0;
    into->tensor_content = from->tensor_content;
    into->tensor_shape = std::move(from->tensor_shape);
    into->string_val = std::move(from->string_val);
  }
  std::string saved;
  return profwire::encode_to(*into, saved).ok() ? saved.size() : 0;
}

long long dangle(std::string_view how) {
  long long sum = 0;
  if (how == "arrow") {
    for (const int value : load()->int_val) sum += value;
  } else if (how == "star") {
    for (const int value : (*load()).int_val) sum += value;
  } else if (how == "reference") {
    const TensorProto& tensor = *load();
    sum = tensor.int_val[0];
  } else if (how == "nested") {
    for (const auto& dim : load()->tensor_shape->dim) sum += dim.size;
  } else if (how == "map") {
    for (const auto& entry : load_function()->attr) sum += entry.value.value.get(AttrValue::i);
  } else if (how == "string") {
    sum = static_cast<long long>(encode_part_of("\x22\x04name"));
  } else if (how == "submessage") {
    sum = static_cast<long long>(encode_part_of("\x12\x02\x18\x01"));
  } else if (how == "strings") {
    sum = static_cast<long long>(encode_part_of("\x42\x04name"));
  } else if (how == "cycle") {
    profwire::Document<TensorProto> tensor;
    tensor->variant_val.add(tensor.arena()).tensors = profwire::borrow(&*tensor, 1);
    sum = profwire::Document<TensorProto>(tensor)->version_number;
  }
  return sum;
}
#endif

}  // namespace

int main([[maybe_unused]] int argc, [[maybe_unused]] char** argv) {
#ifdef DANGLING
  if (argc == 2) return dangle(argv[1]) == 0 ? 1 : 0;
#endif
  return harmless() ? 0 : 1;
}
