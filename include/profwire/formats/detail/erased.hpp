// Text and JSON for a message that is known by its descriptor. text.hpp and json.hpp are typed
// shells over these, and state the contracts.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>

#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/formats/options.hpp>
#include <profwire/formats/results.hpp>
#include <profwire/wire/bytes.hpp>

namespace profwire::detail {

// Any sink, for the length of a call.
class PrintSink {
 public:
  template <class Sink, std::enable_if_t<!std::is_same_v<std::decay_t<Sink>, PrintSink>, int> = 0>
  PrintSink(Sink&& sink)  // NOLINT(bugprone-forwarding-reference-overload)
      : sink_(&sink), call_([](const void* erased, Bytes bytes) -> bool {
          using Stored = std::remove_reference_t<Sink>;
          return (*static_cast<Stored*>(const_cast<void*>(erased)))(bytes);
        }) {
    static_assert(std::is_invocable_r_v<bool, Sink&, Bytes>,
                  "A sink takes profwire::Bytes and returns false when it fails");
  }

  bool operator()(Bytes bytes) const { return call_(sink_, bytes); }

 private:
  const void* sink_;
  bool (*call_)(const void* erased, Bytes bytes);
};

Result<Losses> write_text(const MessageDescriptor& type, const void* message, PrintSink sink,
                          const TextOptions& options);
Result<Losses> write_json(const MessageDescriptor& type, const void* message, PrintSink sink,
                          const JsonOptions& options);

std::string to_text(const MessageDescriptor& type, const void* message, const TextOptions& options);
std::string to_json(const MessageDescriptor& type, const void* message, const JsonOptions& options);

ParseResult parse_text(std::string_view text, const MessageDescriptor& type, void* message,
                       Arena& arena, const ParseOptions& options);
ParseResult parse_json(std::string_view json, const MessageDescriptor& type, void* message,
                       Arena& arena, const ParseOptions& options);

}  // namespace profwire::detail
