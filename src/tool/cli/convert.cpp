#include "tool/cli/convert.hpp"

#include <string>

#include <profwire/formats/detail/erased.hpp>

#include "formats/diagnose/wording.hpp"
#include "tool/cli/census.hpp"
#include "tool/cli/load/outline.hpp"

namespace profwire::tool {
namespace {

Result<Losses> convert_to_binary(const Input& input, const void* message, const Options& options,
                                 Output& output) {
  EncodeOptions encoding = unchecked_encoding();
  encoding.sort_maps = options.convert.sort_maps;
  std::string bytes;
  if (const Status status = input.type->encode(message, bytes, encoding); !status.ok()) {
    return status;
  }
  if (options.input.delimited) {
    std::uint8_t length[detail::max_varint_size];
    detail::write_varint(length, bytes.size());
    output(Bytes(length, detail::varint_size(bytes.size())));
  }
  output.write(bytes);
  return Losses();
}

Result<Losses> convert_one(const Input& input, std::size_t index, const Options& options,
                           Output& output) {
  const void* const message = input.messages[index];
  if (options.convert.to == Form::binary) return convert_to_binary(input, message, options, output);
  if (options.convert.to == Form::text) {
    if (options.input.delimited) {
      output.write(std::string(message_heading) + std::to_string(index + 1) + '\n');
    }
    TextOptions text;
    text.max_depth = UINT32_MAX;
    return detail::write_text(input.type->descriptor(), message, detail::erase_sink(output), text);
  }
  JsonOptions json;
  json.max_depth = UINT32_MAX;
  json.proto_names = options.convert.proto_names;
  json.sort_maps = options.convert.sort_maps;
  json.compact = options.input.delimited;
  const Result<Losses> losses =
      detail::write_json(input.type->descriptor(), message, detail::erase_sink(output), json);
  if (json.compact) output.write("\n");
  return losses;
}

void warn_of_losses(const Losses& losses, Form form, const Input& input, Diagnostics& diagnostics) {
  using detail::counted;
  const auto warn = [&](const std::string& text) { diagnostics.warning(input.name, text); };
  if (losses.unknown_fields != 0) {
    const std::string fields = counted(losses.unknown_fields, "unknown field");
    warn(form == Form::json ? "the JSON leaves out " + fields
                            : "the text shows " + fields + " by number, which cannot be read back");
  }
  if (losses.non_utf8_strings != 0) {
    warn("the JSON has U+FFFD for the bytes that are not UTF-8 in " +
         counted(losses.non_utf8_strings, "string"));
  }
  if (losses.altered_nans != 0) {
    warn("the output loses the sign or payload of " + counted(losses.altered_nans, "NaN"));
  }
  if (input.log) {
    const std::uint64_t dropped = input.log->dropped_events;
    warn("the output has no field for the log's run count (" +
         std::to_string(input.log->run_count) +
         (dropped != 0 ? "), its dropped events (" + std::to_string(dropped) : "") +
         ") or its tick rate (" + std::to_string(input.log->tick_hz) + " Hz)");
  }
}

}  // namespace

ExitStatus run_convert(const Input& input, const Options& options, Output& output,
                       Diagnostics& diagnostics) {
  Losses total;
  for (std::size_t i = 0; i != input.messages.size(); ++i) {
    const Result<Losses> losses = convert_one(input, i, options, output);
    if (!output.status().ok()) return ExitStatus::done;  // the caller reports it
    if (!losses.ok()) {
      return diagnostics.error(input.name, detail::diagnose::cause_of_status(losses.status()));
    }
    total.unknown_fields += losses->unknown_fields;
    total.non_utf8_strings += losses->non_utf8_strings;
    total.altered_nans += losses->altered_nans;
  }
  warn_of_losses(total, options.convert.to, input, diagnostics);
  return ExitStatus::done;
}

}  // namespace profwire::tool
