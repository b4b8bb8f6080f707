// <windows.h>, with as few of its macros as can be.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef NOGDI
#define NOGDI
#endif
#include <windows.h>
