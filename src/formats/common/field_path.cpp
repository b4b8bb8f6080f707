#include "formats/common/field_path.hpp"

#include "formats/common/phrases.hpp"

namespace profwire::detail {

void PathBuilder::push(std::string_view name) { steps_.emplace_back(name); }

void PathBuilder::push(std::string_view name, std::size_t index) {
  steps_.push_back(std::string(name) + '[' + std::to_string(index) + ']');
}

void PathBuilder::push_key(const FieldDescriptor& map, const AnyValue& key) {
  std::string shown;
  switch (stored_as(map.key_type)) {
    case FieldType::string: shown = quoted_excerpt(key.text); break;
    case FieldType::boolean: shown = key.bits != 0 ? "true" : "false"; break;
    case FieldType::int32:
    case FieldType::int64: shown = std::to_string(static_cast<std::int64_t>(key.bits)); break;
    default: shown = std::to_string(key.bits);
  }
  steps_.push_back(std::string(map.name) + '[' + shown + ']');
}

std::string PathBuilder::to_string() const {
  constexpr std::size_t head = 3;
  constexpr std::size_t tail = 4;
  std::string path;
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    if (i == head && steps_.size() > head + tail + 1) {
      i = steps_.size() - tail;
      path += ".(" + std::to_string(i - head) + " more)";
    }
    if (i != 0) path += '.';
    path += steps_[i];
  }
  return path;
}

}  // namespace profwire::detail
