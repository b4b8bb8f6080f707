#include "tool/read/model/model.hpp"

namespace profwire::tool {

std::string read_model(Bytes /*file*/, Model& /*model*/) { return "models are not read yet"; }

}  // namespace profwire::tool
