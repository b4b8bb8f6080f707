#include "tool/commands/commands.hpp"

#include <iterator>

#include "tool/common/enum_table.hpp"

namespace profwire::tool {
namespace {

constexpr CommandSpec all_commands[] = {
    {Command::top,
     "top",
     "FILE...",
     Purpose::report,
     run_top,
     "List the costliest ops of a profile",
     "Breakdowns, such as a delegate's ops, are shown apart and never added twice.\n"
     "Several files give each model's mean. A gate judges every file and dump alone.\n"
     "A BenchmarkResult gives its latency and memory.\n",
     "  profwire top profile.pb\n"
     "  profwire top profile.pb --by type -n 5\n"
     "  profwire top console.log --tick-hz 48MHz --model model.tflite\n"
     "  profwire top resnet50.profile.pb --by scope --depth 2 --filter 'Conv*'\n"
     "  profwire top upload.pb --schema acme.desc --type acme.Upload\n"
     "  profwire top /dev/ttyACM0 --follow --deadline 20ms\n"},
    {Command::diff,
     "diff",
     "OLD NEW",
     Purpose::report,
     run_diff,
     "Show what got slower, faster, added and removed",
     "Each model is compared with its namesake, and its ops are matched in run order.\n",
     "  profwire diff before.pb after.pb\n"
     "  profwire diff main.pb branch.pb --fail-above 5 --fail-op-above 25\n"
     "  profwire diff console.log console.log --old-dump 1 --new-dump 2\n"},
    {Command::convert,
     "convert",
     "FILE",
     Purpose::rewrite,
     run_convert,
     "Convert between binary, text and JSON",
     "A warning tells when the new form cannot carry something.\n",
     "  profwire convert profile.pb --to json\n"
     "  profwire convert edited.txt --to binary -o profile.pb\n"
     "  profwire convert job.pb --schema acme.desc --type acme.Job --to text\n"},
    {Command::export_profile,
     "export",
     "FILE",
     Purpose::report,
     run_export,
     "Write a profile for another viewer",
     "For pprof, flame graph tools, a browser, Model Explorer or Perfetto (trace).\n",
     "  profwire export profile.pb --to svg -o flame.svg\n"
     "  profwire export profile.pb --to pprof -o profile.pprof\n"},
    {Command::check,
     "check",
     "FILE...",
     Purpose::inspect,
     run_check,
     "Tell what each file holds, or what is wrong with it",
     "One line for each file: its type, size, depth and unknown fields, or its error.\n",
     "  profwire check profiles/*.pb\n"
     "  profwire check --delimited runs.bin\n"},
};

}  // namespace

detail::Span<CommandSpec> command_specs() { return {all_commands, std::size(all_commands)}; }
const CommandSpec& spec_of(Command command) { return row_for<all_commands>(command); }

}  // namespace profwire::tool
