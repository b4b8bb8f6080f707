// The two kinds of harness: one whose body takes a declared struct, and one whose body takes a
// class with libprotobuf's members. Each can run an input, and make a new one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>
#include <type_traits>

#include <profwire/fuzzing/detail/crash_report.hpp>
#include <profwire/fuzzing/detail/history.hpp>
#include <profwire/fuzzing/detail/mutator.hpp>

// The declaration is weak, so that a harness also links without libFuzzer.
#if PROFWIRE_DETAIL_BUILTINS && defined(__ELF__)
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(std::uint8_t*, std::size_t, std::size_t);
#else
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t*, std::size_t, std::size_t);
#endif

namespace profwire::detail::compat {
template <class Self, class Struct>
class StandIn;
}  // namespace profwire::detail::compat

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// Whether an environment variable is set, is not empty, and does not start with 0.
inline bool is_switched_on(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr && *value != '\0' && *value != '0';
}

// Unless the error is fatal, only the first ten are shown. A fuzzer can cause them without end, but
// silence would hide a harness that tests nothing.
inline void print_error(const char* what, Status status = {}, bool is_fatal = false) {
  constexpr std::uint64_t most = 10;
  static std::uint64_t count = 0;
  StderrWriter text;
  if (!is_fatal && ++count > most) {
    if (count == most + 1) text << "profwire: no more of these are shown\n";
    return;
  }
  text << "profwire: " << what;
  if (!status.ok()) text << ": " << status.message();
  if (status.field_number() != 0) text << " in field " << std::to_string(status.field_number());
  if (status.code() == StatusCode::too_deep)
    text << "; raise max_depth in the fuzzing::Options of PROFWIRE_FUZZ_WITH_OPTIONS";
  text << "\n";
}

// With no corpus, libFuzzer runs a single newline, which is not worth a warning.
inline void report_skipped(Bytes input, const char* what, Status status = {}) {
  const bool is_strict = is_switched_on("PROFWIRE_FUZZ_STRICT");
  if (is_strict || input.size() > 1) print_error(what, status, is_strict);
  if (is_strict) abort_with("PROFWIRE_FUZZ_STRICT is set, so no input may be skipped");
}

// A missing required field or invalid UTF-8 is a bug in a fix-up. A message that is too large or
// too deep may just have been at the limit before.
inline void abort_if_spoiled(Status status) {
  if (status.code() != StatusCode::missing_required && status.code() != StatusCode::invalid_utf8)
    return;
  print_error("fix_up left the message invalid", status, /*is_fatal=*/true);
  std::abort();
}

inline constexpr char beyond_limits[] = "gave up on a message that does not keep to the limits";
inline constexpr char text_for_binary[] =
    "an input is text, and this harness reads binary messages, so it tests nothing. "
    "Convert it with protoc --encode, or use DEFINE_TEXT_PROTO_FUZZER";

// Whether the input could be in text format: it has a `:` or a `{`, and no control character.
inline bool is_text_format(Bytes input) {
  bool has_field = false;
  for (const std::uint8_t byte : input) {
    if (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r') return false;
    has_field = has_field || byte == ':' || byte == '{';
  }
  return has_field;
}

// A fuzzer's request for a new input. `output` may overlap the inputs.
struct Request {
  Bytes input;
  MutableBytes output;
  std::uint64_t seed;
  bool is_libfuzzers = true;
  bool crosses = false;  // with `other`
  Bytes other = {};
};

// libFuzzer asks for a cross-over as often as for a mutation, but mutations find far more. So seven
// of eight such calls make a mutation instead.
inline Request crossing(Bytes first, Bytes second, MutableBytes output, std::uint64_t seed) {
  return {first, output, seed, true, Rng(~seed).one_in(8), second};
}

// The message to make the new input from. `input` is the request's, encoded.
inline Bytes parent_for(const Request& request, Bytes input, History& history) {
  const bool must_shrink = request.input.size() > request.output.size();
  return request.is_libfuzzers ? history.parent_for(input, must_shrink, request.seed + 1) : input;
}

// Makes the new input, or says why it cannot. Pre: the request's inputs are encoded messages.
inline Result<std::size_t> fulfil(const Request& request, Config config, const History& history) {
  // Its memory is kept from one mutation to the next, because ASan's heap is slow.
  static thread_local GrowingArena arena;
  arena.reset();
  const auto& [input, output, seed, is_libfuzzers, crosses, other] = request;
  if (is_libfuzzers) config.libfuzzer_mutate = &LLVMFuzzerMutate;  // null if not linked
  // References are worth keeping valid in a real file, and seldom in what the fuzzer has made up.
  config.favours_references = !is_libfuzzers || history.has_few_seeds();
  const std::size_t trim_above = is_libfuzzers ? history.trim_above() : SIZE_MAX;
  const Result<Bytes> made = crosses
                                 ? cross_over(config, input, other, output.size(), seed, arena)
                                 : mutate(config, input, output.size(), seed, arena, trim_above);
  abort_if_spoiled(made.status());
  if (!made.ok()) print_error(beyond_limits, made.status());
  return copy_out(made, output.data());
}

// A hash (FNV-1a) of the input, so that a replay gives its fix-ups the same random numbers.
inline std::uint64_t fix_up_seed(Bytes input) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const std::uint8_t byte : input) hash = (hash ^ byte) * 0x100000001B3;
  return hash;
}

// Decodes `input` into `root` and runs the fix-ups. Returns false if the input must be skipped.
inline bool prepare_input(const Config& config, Bytes input, const TreeNode& root,
                          GrowingArena& arena, History& history, bool allow_partial) {
  history.note_input(input);
  static bool is_first = true;
  const bool is_libfuzzers_own = take(is_first) && input.empty();  // which it runs before a corpus
  DecodeOptions options;
  options.max_depth = config.max_depth;
  options.allow_partial = allow_partial;
  options.copy_strings = true;  // or ASan would not see a read past the end of a string
  Status status = decode_as(*root.type, input, root.message, arena, options);
  // Some text happens to decode, to unknown fields.
  const bool is_suspect = !status.ok() || !root.unknown_fields().empty();
  const bool is_text = is_suspect && history.is_reading_seeds() && is_text_format(input);
  if (is_text && status.ok()) print_error(text_for_binary);
  const char* problem = is_text ? text_for_binary : "skipped an input that does not decode";
  // Seed files, and inputs from the fuzzer's own byte mutator, have not been fixed up yet.
  if (status.ok() && config.fix_root != nullptr) {
    config.fix_up(root, arena, fix_up_seed(input));
    status = encoded_size_of(root).status();
    abort_if_spoiled(status);
    problem = beyond_limits;
  }
  if (!status.ok() && !is_libfuzzers_own) report_skipped(input, problem, status);
  return status.ok();
}

// Runs the body on `message`, which holds the same as `root`. `seed` is what to keep of it if it
// comes from a seed file. Returns what LLVMFuzzerTestOneInput is to return.
template <class Message>
int run_body(void (*body)(Message&), Message& message, const TreeNode& root, Bytes seed,
             History& history) {
  static const bool prints_each = is_switched_on("PROFWIRE_FUZZ_PRINT");
  const CrashReport report(root);
  if (prints_each) CrashReport::print();
  is_input_rejected = false;
  // If the body were inlined here, it would have no coverage.
  void (*const volatile call)(Message&) = body;
  call(message);
  if (!is_input_rejected) history.note_accepted(seed);
#if defined(__clang__) && __clang_major__ < 15
  return 0;  // that libFuzzer stops at any other result
#else
  return is_input_rejected ? -1 : 0;
#endif
}

template <class Message>
struct StructHarness {
  static int run(Bytes input, void (*body)(const Message&),
                 const fuzzing::Options<Message>& options) {
    const Config config = config_with_fix_ups(options);
    GrowingArena arena;
    Message message;
    const TreeNode root = config.root_of(&message);
    History& history = history_of<Message>();
    if (!prepare_input(config, input, root, arena, history, /*allow_partial=*/false)) return 0;
    return run_body<const Message>(body, message, root, input, history);
  }

  // A size of 0 tells the fuzzer to give up.
  static std::size_t make_input(Request request, const fuzzing::Options<Message>& options) {
    History& history = history_of<Message>();
    request.input = parent_for(request, request.input, history);
    const std::size_t size = *fulfil(request, config_with_fix_ups(options), history);
    history.note_output({request.output.data(), size});
    return size;
  }
};

// What a harness must know of a class. protoc_classes.hpp has the Binding of protoc's.
template <class Class, class = void>
struct Binding {
  static constexpr bool is_known = is_message<Class>;
};

template <class Self, class Struct>
Struct struct_behind(const compat::StandIn<Self, Struct>* stand_in);

template <class Class>
struct Binding<Class, std::void_t<decltype(struct_behind(static_cast<Class*>(nullptr)))>> {
  static constexpr bool is_known = true;
  static constexpr auto config = config_of<decltype(struct_behind(static_cast<Class*>(nullptr)))>;
  struct Quiet {};  // while one exists, the class's library logs nothing
  // Readies a parsed message for the body, and returns whether that may have changed it.
  static bool complete(Class& /*message*/, std::uint64_t /*seed*/) { return false; }
};

// The mutator works on encoded bytes, which are parsed into the class. That is done as the input is
// made, and the message is kept for its run: the parser's paths then count as no coverage, and the
// body sees the message as its post-processors left it, which need not be stable.
template <class Class, bool HasTextFiles = false>
class ClassHarness {
 public:
  using Options = fuzzing::Options<Class>;

  // `Parameter` is Class or const Class.
  template <class Parameter>
  static int run(Bytes input, void (*body)(Parameter&), const Options& options) {
    Parsed& latest = latest_output();
    Parsed fresh;
    const bool is_latest = take(latest.is_unused) && same_bytes(input, latest.file());
    if (!is_latest &&
        !(encode_file(input, fresh.encoded) && fresh.parse(fix_up_seed(input), options))) {
      report_skipped(input, why_unparsed(input));
      return 0;
    }
    const Parsed& parsed = is_latest ? latest : fresh;
    const Config config = Binding<Class>::config(options);
    GrowingArena arena;
    const TreeNode root = config.new_root(arena);  // for a crash to print
    History& history = history_of<Class>();
    const Bytes encoded(parsed.encoded);
    if (!prepare_input(config, encoded, root, arena, history, /*allow_partial=*/true)) return 0;
    // libFuzzer's own first inputs, nothing and a newline, are no seeds once they are completed.
    const Bytes seed = input.size() > 1 ? encoded : Bytes();
    return run_body<Parameter>(body, *parsed.message, root, seed, history);
  }

  static std::size_t make_input(const Request& request, const Options& options) {
    Parsed& latest = latest_output();
    const bool is_latest = same_bytes(request.input, latest.file());
    std::string input = is_latest ? latest.encoded : std::string();
    if (!is_latest) encode_file(request.input, input);
    std::string other;
    if (request.crosses) encode_file(request.other, other);
    History& history = history_of<Class>();
    Request step = request;
    step.input = parent_for(request, input, history);
    step.other = other;

    // The limit is on the file, whose size is known only afterwards: it may be text, and
    // post-processors may add to it. One that is too large is thinned out in proportion.
    const std::size_t max_size = request.output.size();
    std::size_t file_size = request.input.size();
    for (int tries = 0; tries != 8; ++tries, ++step.seed) {
      std::size_t room = HasTextFiles ? step.input.size() + max_size / 8 : max_size;
      if (file_size > max_size)
        room = static_cast<std::size_t>(std::uint64_t{step.input.size()} * max_size / file_size);
      latest.encoded.resize(room);
      step.output = latest.encoded;
      const Result<std::size_t> size = fulfil(step, Binding<Class>::config(options), history);
      latest.encoded.resize(*size);
      if (!size.ok() || !latest.parse(step.seed, options)) break;
      if constexpr (HasTextFiles) Binding<Class>::print(*latest.message, latest.text);
      file_size = latest.file().size();
      if (file_size <= max_size) {
        latest.is_unused = true;
        history.note_output(latest.encoded);
        return *copy_out(latest.file(), request.output.data());
      }
      input = latest.encoded;
      step.input = input;
      step.crosses = false;
    }
    latest = Parsed();
    return 0;
  }

 private:
  struct Parsed {
    std::string encoded;
    std::string text;
    std::unique_ptr<Class> message;
    GrowingArena arena;  // for the fix-up
    bool is_unused = false;

    Bytes file() const { return HasTextFiles ? text : encoded; }

    // Parses `encoded`, makes the message ready for the body, and brings `encoded` up to date. The
    // message is a new one, since a cleared one keeps memory that would hide overruns from ASan.
    bool parse(std::uint64_t seed, const Options& options) {
      [[maybe_unused]] const typename Binding<Class>::Quiet quiet;
      message = std::make_unique<Class>();
      arena.reset();
      if (!message->ParsePartialFromString(encoded)) return false;
      const bool is_changed = Binding<Class>::complete(*message, seed);
      if (options.fix_up) options.fix_up(*message, arena);
      return (!is_changed && !options.fix_up) || message->SerializePartialToString(&encoded);
    }
  };

  static Parsed& latest_output() {
    // It is never destroyed, as that could come after libprotobuf has shut down.
    static auto* const latest = new Parsed();
    return *latest;
  }

  // Pre: `encoded` is empty, and so it stays after a failure.
  static bool encode_file(Bytes file, std::string& encoded) {
    if constexpr (HasTextFiles) return Binding<Class>::encode_text(file, encoded);
    encoded.assign(file.begin(), file.end());
    return true;
  }

  static const char* why_unparsed(Bytes input) {
    if (HasTextFiles == is_text_format(input)) return "skipped an input that does not parse";
    return HasTextFiles ? "skipped an input that is not in text format. A binary corpus needs "
                          "DEFINE_BINARY_PROTO_FUZZER"
                        : text_for_binary;
  }
};

template <class Message>
using HarnessFor =
    std::conditional_t<is_message<Message>, StructHarness<Message>, ClassHarness<Message>>;

// The state of an AFL++ custom mutator, which must own the bytes that it returns.
struct AflMutator {
  Rng random;
  std::size_t (*make_input)(const Request&);
  GrowingArena arena = {};

  std::size_t next(Bytes input, Bytes other, std::size_t max_size, std::uint8_t** result) {
    // AFL++ allows a megabyte from the start, so the growth of one call is limited here.
    constexpr std::size_t max_growth = 1024;
    arena.reset();
    const MutableBytes output = new_bytes(lesser(max_size, input.size() + max_growth), arena);
    *result = output.data();
    const auto step = [&](bool crosses) {
      input = {output.data(), make_input({input, output, random.bits(), false, crosses, other})};
    };
    if (!other.empty() && random.one_in(8)) step(true);
    // AFL++ starts each call from an input in its queue, and does not stack mutations as libFuzzer
    // does. So several are stacked here.
    for (std::size_t left = 1 + random.mostly_low(8); left != 0; --left) step(false);
    return input.size();
  }
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
