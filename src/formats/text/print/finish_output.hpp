// The last step of both printers: turning what they wrote into a result or a string.
#pragma once

#include <string>

#include "formats/text/print/print_buffer.hpp"

namespace profwire::detail::textual {

// Flushes `out`, and returns the outcome of a walk that ended with `status`.
inline Result<Losses> finish_output(PrintBuffer& out, Status status, const Losses& losses) {
  out.flush();
  if (out.failed()) return Status(StatusCode::io_error);
  if (!status.ok()) return status;
  return losses;
}

// Calls write(sink) and returns what it wrote. If it failed, a last line says why, as in "... "
// followed by the status's message.
template <class Write>
std::string collect_output(Write write) {
  std::string text;
  const auto append = [&text](Bytes bytes) {
    text.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return true;
  };
  const Status status = write(erase_sink(append)).status();
  if (status.ok()) return text;
  if (!text.empty() && text.back() != '\n') text += '\n';
  return text + "... " + status.message() + '\n';
}

}  // namespace profwire::detail::textual
