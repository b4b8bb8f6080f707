// Loads a file: reads it, works out its form and its message type, and decodes it. Then it gives
// the file's profiles, so that nothing after this knows its form or its type.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tool/common/options.hpp"
#include "tool/io/diagnostics.hpp"
#include "tool/io/host.hpp"
#include "tool/read/console/reading.hpp"
#include "tool/read/input.hpp"
#include "tool/read/producers/producers.hpp"

namespace profwire::tool {

// Returns the name by which errors and warnings refer to the file.
std::string input_name(const std::string& path);

// Returns an error that names the model, or an empty string.
std::string load_models(const std::vector<std::string>& paths, Host& host, Models& models);

// Loads the file at `path` into `input`, with its models. Returns an error message without the
// file's name, or an empty string. Warnings go to `diagnostics`. Pre: `input` is new. Post:
// input.name is set, even after an error.
std::string load_input(const std::string& path, const InputOptions& asked, Host& host,
                       Diagnostics& diagnostics, Input& input);

// Gets a profile, which it may move from, with the name of its file or dump. It returns false to
// stop the reading.
using TakeProfile = std::function<bool(const std::string& name, Profile& profile)>;

// Calls `take` for each message, or each dump that is shown, one at a time, since a stream may have
// millions. Their doubts are printed and added to input.doubts. Returns an error, or an empty
// string.
std::string read_profiles(Input& input, const ReadHints& hints, Diagnostics& diagnostics,
                          const TakeProfile& take);

// Whether the input's message number `index` has the facts that a recorder or `convert` adds.
bool holds_a_dump(const Input& input, std::size_t index);

// Adds the input's message number `index` to `profile`. Returns an error, or an empty string.
std::string read_message_at(const Input& input, std::size_t index, const ReadHints& hints,
                            Profile& profile);

// Loads the dumps of a console log, with whichever reader knows its form. Unless the result is
// `recognised`, the Input is left as it was.
LoadResult load_log(LoadContext& context);

// If the input's messages have a dump among them, reads them as the dumps of a log. A report takes
// their mean, unless --dump says otherwise, and `convert` keeps them as messages. `result` is that
// of loading the messages.
void load_binary_dumps(InputOptions options, Input& input, LoadResult& result);

// Chooses which dumps or reports are shown: each model's last, or with --dump all each that no
// later one includes. It moves all their profiles into the input, where the gates find them, and
// what was said about them into the result. Pre: there is a reading, and each is finished.
void choose_dumps(Readings readings, const InputOptions& options, Input& input, LoadResult& result);

// Puts the dump's `name` before the reading's error, unless that starts with it already.
std::string error_of_dump(const std::string& name, const Reading& reading);

}  // namespace profwire::tool
