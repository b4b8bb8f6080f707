// Messages in a user's namespace that, between them, use every feature of a declaration.
#pragma once

#include "support/every_feature2.hpp"
#include "support/every_feature3.hpp"
