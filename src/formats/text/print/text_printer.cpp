// Prints a message in the text format, as `protoc --decode` does.
#include "formats/common/message_walker.hpp"
#include "formats/text/common/floats.hpp"
#include "formats/text/print/finish_output.hpp"
#include "formats/text/print/text_output.hpp"

namespace profwire::detail {

void textual::TextOutput::put_float(FieldType type, std::uint64_t bits) {
  switch (kind_of(type, bits)) {
    case FloatKind::finite: return advance(write_float_as_protoc(room(max_float_size), type, bits));
    case FloatKind::infinity: return put("inf");
    case FloatKind::minus_infinity: return put("-inf");
    case FloatKind::other_nan: ++losses_.altered_nans; [[fallthrough]];
    case FloatKind::plain_nan: return put("nan");
  }
}

Result<Losses> write_text(const MessageDescriptor& type, const void* message, const AnySink& sink,
                          const TextOptions& options) {
  TextPrinter<textual::TextOutput> printer{textual::TextOutput(sink)};
  const Status status =
      MessageWalker(type, message, options.max_depth).walk(printer, /*sort_maps=*/true);
  return textual::finish_output(printer.out, status, printer.out.losses());
}

std::string to_text(const MessageDescriptor& type, const void* message,
                    const TextOptions& options) {
  return textual::collect_output(
      [&](const AnySink& sink) { return write_text(type, message, sink, options); });
}

}  // namespace profwire::detail
