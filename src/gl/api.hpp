// GL's functions and constants. The other files of this folder take them from here.
#pragma once

#include <epoxy/gl.h>
