#include "tool/commands/run.hpp"

#include <algorithm>
#include <cerrno>
#include <functional>
#include <memory>
#include <set>

#include <profwire/dynamic/detail/loaded_schema.hpp>

#include "formats/diagnose/wording.hpp"
#include "tool/commands/arguments.hpp"
#include "tool/commands/commands.hpp"
#include "tool/common/known_types.hpp"
#include "tool/io/output.hpp"
#include "tool/io/stack.hpp"
#include "tool/read/load.hpp"

// A report stores a missing figure as a NaN, which these options would make it treat as a number.
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "The profwire tool needs NaN: add -fno-fast-math. The library itself works with -ffast-math."
#endif

namespace profwire::tool {
namespace {

// Applies diff's flags for one file alone.
InputOptions options_for_file(const Options& all, std::size_t index) {
  InputOptions options = all.input;
  const SideOptions& side = index == 0 ? all.old_side : all.new_side;
  if (!side.type_name.empty()) options.type_name = side.type_name;
  if (side.dump) options.dump = side.dump;
  if (!side.models.empty()) options.models = side.models;
  return options;
}

bool writes_binary(const Options& options) {
  if (options.command == Command::convert) return options.convert.to == Form::binary;
  return options.command == Command::export_profile && is_binary(options.export_to);
}

class RequestRunner {
 public:
  explicit RequestRunner(Host& host) : host_(host), diagnostics_(host) {}

  ExitStatus run(const Request& request) {
    if (!request.error.empty()) return refuse_usage(request.error, request.text);
    if (request.text.empty()) return run_command(request.options);
    return with_output("-", [&](Output& output) {
      output.write(request.text);
      return ExitStatus::done;
    });
  }

 private:
  ExitStatus refuse_usage(std::string_view error, std::string_view advice = {}) {
    diagnostics_.error("", error);
    host_.write_error(advice);
    return ExitStatus::bad_usage;
  }

  ExitStatus run_command(Options options) {
    const CommandSpec& command = spec_of(options.command);
    std::vector<std::string> kept_files = options.input.models;
    if (!options.schema.empty()) kept_files.push_back(options.schema);
    for (const std::string& path : kept_files) {
      if (!host_.is_same_file(path, options.output)) continue;
      return diagnostics_.error(input_name(path), "-o names this input; give -o another file");
    }
    if (!options.schema.empty()) {
      const std::string error = load_schema(options.schema);
      if (!error.empty()) return diagnostics_.error(input_name(options.schema), error);
      options.input.schema = &schema_;
    }
    if (!find_named_type(options.input)) return ExitStatus::bad_usage;
    // All input is in memory before the output is opened, so the two may be one file.
    const bool loads_its_own = command.purpose == Purpose::inspect || options.report.follow;
    std::vector<Input> inputs(loads_its_own ? 0 : options.files.size());
    std::uint32_t depth = 0;
    for (std::size_t i = 0; i != inputs.size(); ++i) {
      Input& input = inputs[i];
      InputOptions asked = options_for_file(options, i);
      if (!find_named_type(asked)) return ExitStatus::bad_usage;
      if (i != 0 && asked.models == options_for_file(options, 0).models) {
        input.models = inputs[0].models;
      }
      const std::string error = load_input(options.files[i], asked, host_, diagnostics_, input);
      if (!error.empty()) return diagnostics_.error(input.name, error);
      depth = std::max(depth, input.depth_bound);
    }
    return with_output(options.output, [&](Output& output) {
      if (output.display().is_terminal && writes_binary(options)) {
        return refuse_usage("binary output would garble the terminal; use -o FILE, or a pipe");
      }
      ExitStatus status = ExitStatus::done;
      const CommandContext context{options, inputs, host_, output, diagnostics_};
      const std::string resource_error =
          run_with_stack(depth, [&] { status = command.run(context); });
      if (resource_error.empty()) return status;
      return diagnostics_.error(inputs.empty() ? "" : inputs[0].name, resource_error);
    });
  }

  // Returns an error without the file's name, or an empty string.
  std::string load_schema(const std::string& path) {
    detail::HeapBuffer bytes;
    const Status status = host_.read(path, bytes);
    if (!status.ok()) return cause_of_failed_read(status);
    std::string error = schema_.load({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    for (const auto* const type : schema_.messages()) own_types_.push_back(loaded_type(*type));
    return error.empty() && own_types_.empty() ? "the set declares no message" : error;
  }

  // Sets options.type from its name, if it has one. Returns false after printing an error.
  bool find_named_type(InputOptions& options) {
    if (options.type_name.empty()) return true;
    const detail::Span<KnownType> own{own_types_.data(), own_types_.size()};
    const detail::Span<KnownType> types = options.schema != nullptr ? own : known_types();
    options.type = find_type(options.type_name, types);
    if (options.type != nullptr) return true;
    std::set<std::string_view> names;
    for (const KnownType& type : types) names.insert(unique_name(type));
    std::string list = "The types are:\n";
    for (const std::string_view name : names) list.append("  ").append(safe_text(name)) += '\n';
    const std::string error =
        "--type takes a name that fits one message type, not '" + options.type_name + "'";
    refuse_usage(options.schema != nullptr ? error
                                           : error + "; a type of your own needs --schema FILE",
                 list);
    return false;
  }

  ExitStatus with_output(const std::string& path,
                         const std::function<ExitStatus(Output&)>& command) {
    std::unique_ptr<Destination> destination;
    ExitStatus exit_status = ExitStatus::failed;
    Status status = host_.open(path, destination);
    if (status.ok()) {
      Output output(*destination);
      exit_status = command(output);
      status = output.status();
      // A file is replaced only if the command succeeded. Standard output is always flushed, since
      // it has no old contents to protect, and `check` writes to it even when it fails.
      const bool keeps = exit_status == ExitStatus::done || path == "-";
      if (status.ok() && keeps) status = destination->commit();
    }
    // EPIPE is no error: a reader such as `head` has all that it wanted. EINTR needs no message,
    // since the signal that was held back is about to end the process.
    if (status.ok() || status.system_error() == EPIPE) return exit_status;
    if (status.system_error() == EINTR) return ExitStatus::failed;
    return diagnostics_.error(path == "-" ? "standard output" : path,
                              "cannot write: " + detail::diagnose::cause_of_status(status));
  }

  Host& host_;
  Diagnostics diagnostics_;
  detail::LoadedSchema schema_;
  std::vector<KnownType> own_types_;  // those of the schema
};

}  // namespace

ExitStatus run(const std::vector<std::string>& arguments, Host& host) {
  ExitStatus status = ExitStatus::failed;
  const std::string failure =
      run_with_stack(0, [&] { status = RequestRunner(host).run(parse_arguments(arguments)); });
  return failure.empty() ? status : Diagnostics(host).error("", failure);
}

}  // namespace profwire::tool
