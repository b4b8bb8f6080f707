#include "tool/commands/run.hpp"

#include <algorithm>
#include <cerrno>
#include <functional>
#include <memory>

#include "formats/diagnose/wording.hpp"
#include "tool/commands/arguments.hpp"
#include "tool/commands/commands.hpp"
#include "tool/common/known_types.hpp"
#include "tool/io/output.hpp"
#include "tool/io/stack.hpp"
#include "tool/read/load.hpp"
#include "tool/read/schema.hpp"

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

  ExitStatus operator()(const UsageError& error) {
    diagnostics_.error("", error.cause);
    host_.write_error(error.advice);
    return ExitStatus::bad_usage;
  }

  ExitStatus operator()(const InfoText& info) {
    return with_output("-", [&](Output& output) {
      output.write(info.text);
      return ExitStatus::done;
    });
  }

  ExitStatus operator()(Options options) {
    const CommandSpec& command = spec_of(options.command);
    if (!options.schema.empty()) {
      const std::string error = host_.is_same_file(options.schema, options.output)
                                    ? "-o names this schema; give -o another file"
                                    : schema_.load(options.schema, host_);
      if (!error.empty()) return diagnostics_.error(input_name(options.schema), error);
      options.input.schema = &schema_;
    }
    if (!find_named_type(options.input)) return ExitStatus::bad_usage;
    for (const std::string& model : options.input.models) {
      if (!host_.is_same_file(model, options.output)) continue;
      return diagnostics_.error(input_name(model), "-o names this model; give -o another file");
    }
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
        diagnostics_.error("", "binary output would garble the terminal; use -o FILE, or a pipe");
        return ExitStatus::bad_usage;
      }
      ExitStatus status = ExitStatus::done;
      const CommandContext context{options, inputs, host_, output, diagnostics_};
      const std::string resource_error =
          run_with_stack(depth, [&] { status = command.run(context); });
      if (resource_error.empty()) return status;
      return diagnostics_.error(inputs.empty() ? "" : inputs[0].name, resource_error);
    });
  }

 private:
  // Sets options.type from its name, if it has one. Returns false after printing an error.
  bool find_named_type(InputOptions& options) {
    if (options.type_name.empty()) return true;
    const std::string& name = options.type_name;
    UsageError error;
    options.type = options.schema != nullptr ? schema_.find(name, error.cause) : find_type(name);
    if (options.type != nullptr) return true;
    if (options.schema == nullptr) {
      error = {"--type takes the name of a known message type, not '" + name +
                   "'; a type of your own needs --schema FILE",
               "The known types are:\n" + list_of_types()};
    }
    (*this)(error);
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
  Schema schema_;
};

}  // namespace

ExitStatus run(const std::vector<std::string>& arguments, Host& host) {
  ExitStatus status = ExitStatus::failed;
  const std::string failure = run_with_stack(0, [&] {
    status = std::visit(RequestRunner(host), parse_arguments(arguments));
  });
  return failure.empty() ? status : Diagnostics(host).error("", failure);
}

}  // namespace profwire::tool
