// Includes <windows.h> without its min and max macros and without those of GDI.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef NOGDI
#define NOGDI
#endif
#include <windows.h>
