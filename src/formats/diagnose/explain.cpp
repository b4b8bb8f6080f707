#include "formats/diagnose/explain.hpp"

#include <profwire/hosted/file.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "formats/common/text_encoding.hpp"
#include "formats/diagnose/damage.hpp"
#include "formats/diagnose/field_error.hpp"
#include "formats/diagnose/locate.hpp"

namespace profwire::detail {
namespace diagnose {
namespace {

// A submessage may occur several times and be merged, so only the decoded message shows which
// required field is missing.
std::string path_of_missing(Bytes input, DecodableType type, Status status, DecodeOptions options) {
  options.allow_partial = true;
  GrowingArena arena;
  void* const message = type.descriptor.create(arena);
  if (message == nullptr || !type.decode(type.descriptor, input, message, arena, options).ok())
    return {};
  const auto error =
      find_field_error(type.descriptor, message, status, UINT32_MAX, library_option_names);
  return error ? error->path : "";
}

std::string explain_without_input(Status status) {
  std::string place = at_byte(status.offset());
  if (status.field_number() != 0) place += ", field " + std::to_string(status.field_number());
  return located(place, "", cause_of_status(status));
}

bool is_about_the_file(Status status) {
  return status.code() == StatusCode::io_error ||
         (status.code() == StatusCode::too_large && status.offset() == max_message_size);
}

}  // namespace

bool is_invalid_input(Status status) {
  return status.code() == StatusCode::truncated || status.code() == StatusCode::malformed ||
         status.code() == StatusCode::invalid_utf8 || status.code() == StatusCode::too_large;
}

std::string explain_wire_error(Bytes input, const WireStats& stats, const OptionNames& option_names,
                               std::size_t base) {
  const std::size_t offset = stats.error->offset;
  return located(at_byte(base + offset),
                 path_at(input, *stats.type, offset),
                 cause_of_wire_error(stats, option_names, base));
}

std::string explain_conflict(Bytes input, const WireStats& stats, std::size_t base) {
  return located(
      at_byte(base + stats.first_conflict),
      path_at(input, *stats.type, stats.first_conflict),
      "the field has another wire type, as after damage or in messages that were joined");
}

std::string explain_status(Bytes input, DecodableType type, Status status,
                           const DecodeOptions& options, const OptionNames& option_names,
                           std::size_t base) {
  const std::string place = at_byte(base + status.offset());
  if (status.code() == StatusCode::missing_required) {
    const std::string path = path_of_missing(input, type, status, options);
    if (!path.empty()) return located(place, path, missing_required_cause(option_names));
  } else if (status.code() == StatusCode::memory_limit) {
    return located(place,
                   path_at(input, type.descriptor, status.offset()),
                   memory_limit_cause(memory_budget(options.max_memory, input.size()),
                                      option_names));
  } else if (status.code() == StatusCode::out_of_memory) {
    return located(place,
                   path_at(input, type.descriptor, status.offset()),
                   cause_of_status(status));
  } else if (const WireStats stats = wire_stats_of(input, type.descriptor, options.max_depth);
             stats.error) {
    return explain_wire_error(input, stats, option_names, base);
  }
  return explain_without_input(status);
}

}  // namespace diagnose

std::string name_to_show(FileName path) {
#if defined(_WIN32)
  if (path.wide() != nullptr) return wide_to_utf8(path.wide()).value_or("(not valid Unicode)");
#endif
  return path.narrow();
}

std::string explain_decode(Bytes input, DecodableType type, Status status,
                           const DecodeOptions& options) {
  using namespace diagnose;
  if (status.ok()) return {};
  if (is_about_the_file(status)) return cause_of_status(status);
  if (is_invalid_input(status)) {
    std::string damage = diagnose_damage(input, {&type.descriptor}, library_option_names);
    if (!damage.empty()) return damage;
  }
  return explain_status(input, type, status, options, library_option_names);
}

std::string explain_load(FileName path, DecodableType type, Status status,
                         const DecodeOptions& options) {
  using namespace diagnose;
  if (status.ok()) return {};
  const std::string name = name_to_show(path) + ": ";
  if (is_about_the_file(status)) return name + cause_of_status(status);
  HeapBuffer bytes;
  // Opening a pipe again could block for ever.
  if (os::is_device(path) || !read_file(path, bytes).ok()) {
    return name + explain_without_input(status);
  }
  return name + explain_decode(bytes, type, status, options);
}

std::string explain_encode(const MessageDescriptor& type, const void* message, Status status,
                           const EncodeOptions& options, std::size_t size_needed) {
  using namespace diagnose;
  if (status.ok()) return {};
  if (size_needed != 0) {
    return "the output buffer is too small: the message takes " + counted(size_needed, "byte");
  }
  if (status.code() == StatusCode::missing_required || status.code() == StatusCode::invalid_utf8 ||
      status.code() == StatusCode::too_deep) {
    const auto error =
        find_field_error(type, message, status, options.max_depth, library_option_names);
    if (error) return located("", error->path, error->cause);
  }
  return cause_of_status(status);
}

}  // namespace profwire::detail
