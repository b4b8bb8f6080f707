// The release that these headers belong to.
#pragma once

#define PROFWIRE_VERSION_MAJOR 1
#define PROFWIRE_VERSION_MINOR 2
#define PROFWIRE_VERSION_PATCH 0
#define PROFWIRE_VERSION_STRING "1.2.0"
