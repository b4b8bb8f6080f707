#include "tool/cli/forms.hpp"

#include "tool/cli/load/binary.hpp"
#include "tool/cli/load/log.hpp"
#include "tool/cli/load/textual.hpp"
#include "tool/common/enum_table.hpp"

namespace profwire::tool {
namespace {

constexpr FormSpec all_forms[] = {
    {Form::binary, "binary", "binary", write_as_binary, load_binary},
    {Form::text, "text", "text", write_as_text, load_text},
    {Form::json, "json", "JSON", write_as_json, load_json},
    {Form::log, "log", "console log", nullptr, load_log},
};

}  // namespace

const FormSpec& spec_of(Form form) { return row_for<all_forms>(form); }

}  // namespace profwire::tool
