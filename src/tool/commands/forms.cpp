#include "tool/commands/forms.hpp"

#include "tool/common/enum_table.hpp"

namespace profwire::tool {
namespace {

constexpr FormSpec all_forms[] = {
    {Form::binary, "binary", "binary", write_as_binary},
    {Form::text, "text", "text", write_as_text},
    {Form::json, "json", "JSON", write_as_json},
    {Form::log, "log", "console log", nullptr},
};

}  // namespace

const FormSpec& spec_of(Form form) { return row_for<all_forms>(form); }

}  // namespace profwire::tool
