// The two kinds of harness: one whose body takes a declared struct, and one whose body takes a
// class with libprotobuf's members. Each can run an input, and make a new one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/hooks.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

template <class Message>
struct StructHarness {
  static int run(Bytes input, void (*body)(const Message&),
                 const fuzzing::Options<Message>& options) {
    const Config config(options);
    GrowingArena arena;
    Message message;
    const TreeNode root = config.root_of(&message);
    History& history = history_of<Message>();
    if (!prepare_input(config, input, root, arena, history, /*allow_partial=*/false)) return 0;
    return run_body<const Message>(body, message, root, input, history);
  }

  static std::size_t make_input(Request request, const fuzzing::Options<Message>& options) {
    History& history = history_of<Message>();
    request.input = parent_for(request, request.input, history);
    const std::size_t size = size_for_fuzzer(fulfil(request, Config(options), history));
    history.note_output({request.output.data(), size});
    return size;
  }
};

// The form of a corpus's files. The other one, TextForm, is in protoc_classes.hpp.
struct BinaryForm {
  static constexpr bool is_binary = true;
};

// The mutator works on encoded bytes, which are parsed into the class. That is done as the input is
// made, and the message is kept for its run: the parser's paths then count as no coverage, and the
// body sees the message as its post-processors left it, which need not be stable.
template <class Class, class Form = BinaryForm>
class ClassHarness {
 public:
  using Options = fuzzing::Options<Class>;

  // `Parameter` is Class or const Class.
  template <class Parameter>
  static int run(Bytes input, void (*body)(Parameter&), const Options& options) {
    const Config config(options, Binding<Class>::type());
    Parsed& latest = latest_output();
    Parsed fresh;
    const bool is_latest = take(latest.is_unused) && same_bytes(input, Bytes(latest.file()));
    if (!is_latest &&
        !(encode_file(input, fresh.encoded) && fresh.parse(fix_up_seed(input), options))) {
      // With no corpus, libFuzzer runs a single newline.
      if (input.size() > 1 || is_switched_on("PROFWIRE_FUZZ_STRICT"))
        report_input(why_unparsed(input), true);
      return 0;
    }
    // The tree is what a crash prints.
    const Parsed& parsed = is_latest ? latest : fresh;
    const Bytes encoded(parsed.encoded);
    GrowingArena arena;
    const TreeNode root = config.new_root(arena);
    History& history = history_of<Class>();
    if (!prepare_input(config, encoded, root, arena, history, /*allow_partial=*/true)) return 0;
    // libFuzzer's own first inputs, nothing and a newline, are no seeds once they are completed.
    const Bytes seed = input.size() > 1 ? encoded : Bytes();
    return run_body<Parameter>(body, *parsed.message, root, seed, history);
  }

  static std::size_t make_input(const Request& request, const Options& options) {
    const Config config(options, Binding<Class>::type());
    Parsed& latest = latest_output();
    std::string input;
    std::string other;
    if (same_bytes(request.input, Bytes(latest.file()))) {
      input = latest.encoded;
    } else {
      encode_file(request.input, input);
    }
    if (request.other != nullptr) encode_file(*request.other, other);
    const Bytes other_bytes(other);
    History& history = history_of<Class>();
    Request step = request;
    step.input = parent_for(request, Bytes(input), history);
    if (request.other != nullptr) step.other = &other_bytes;

    // The limit is on the file, whose size is known only afterwards: it may be text, and
    // post-processors may add to it. One that is too large is thinned out in proportion.
    const std::size_t max_size = request.output.size();
    std::size_t file_size = request.input.size();
    for (int tries = 0; tries != 8; ++tries, ++step.seed) {
      std::size_t room = max_size;
      if (file_size > max_size) {
        room = static_cast<std::size_t>(std::uint64_t{step.input.size()} * max_size / file_size);
      } else if (!Form::is_binary) {
        room = step.input.size() + max_size / 8;
      }
      latest.encoded.resize(room);
      step.output = MutableBytes(latest.encoded);
      const Result<std::size_t> size = fulfil(step, config, history);
      latest.encoded.resize(size_for_fuzzer(size));
      if (!size.ok() || !latest.parse(step.seed, options)) break;
      if constexpr (!Form::is_binary) Form::print(*latest.message, latest.text);
      file_size = latest.file().size();
      if (file_size <= max_size) {
        latest.is_unused = true;
        history.note_output(Bytes(latest.encoded));
        return *copy_to_output(Bytes(latest.file()), request.output);
      }
      input = latest.encoded;
      step.input = Bytes(input);
      step.other = nullptr;
    }
    latest = Parsed();
    return 0;
  }

 private:
  struct Parsed {
    std::string encoded;
    std::string text;
    std::unique_ptr<Class> message;
    std::unique_ptr<GrowingArena> arena;  // for the fix-up
    bool is_unused = false;

    const std::string& file() const { return Form::is_binary ? encoded : text; }

    // Parses `encoded`, makes the message ready for the body, and brings `encoded` up to date. The
    // message is a new one, since a cleared one keeps memory that would hide overruns from ASan.
    bool parse(std::uint64_t seed, const Options& options) {
      [[maybe_unused]] const typename Binding<Class>::Quiet quiet;
      message = std::make_unique<Class>();
      if (!message->ParsePartialFromString(encoded)) return false;
      const bool is_changed = Binding<Class>::complete(*message, seed);
      if (options.fix_up != nullptr) {
        arena = std::make_unique<GrowingArena>();
        options.fix_up(*message, *arena);
      }
      return (!is_changed && options.fix_up == nullptr) ||
             message->SerializePartialToString(&encoded);
    }
  };

  static Parsed& latest_output() {
    // It is never destroyed, as that could come after libprotobuf has shut down.
    static auto* const latest = new Parsed();
    return *latest;
  }

  // After a failure `encoded` is empty.
  static bool encode_file(Bytes file, std::string& encoded) {
    if constexpr (Form::is_binary) {
      encoded.assign(file.begin(), file.end());
      return true;
    } else {
      return Form::template encode<Class>(file, encoded);
    }
  }

  static const char* why_unparsed(Bytes input) {
    if (Form::is_binary != is_text_format(input)) return "skipped an input that does not parse";
    return Form::is_binary ? text_for_binary
                           : "skipped an input that is not in text format. A binary corpus needs "
                             "DEFINE_BINARY_PROTO_FUZZER";
  }
};

template <class Message>
using HarnessFor =
    std::conditional_t<is_message<Message>, StructHarness<Message>, ClassHarness<Message>>;

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
