// The program's own SDL. The shim does not link it, since it is also loaded into launch scripts.
#pragma once

#include <SDL.h>
#include <dlfcn.h>

namespace drawq::record {

inline void* find_in_sdl(const char* name) {
    if (void* const found = dlsym(RTLD_NEXT, name)) return found;
    // A plug-in's SDL is not in the global scope.
    void* const library = dlopen("libSDL2-2.0.so.0", RTLD_LAZY | RTLD_NOLOAD);
    return library != nullptr ? dlsym(library, name) : nullptr;
}

}  // namespace drawq::record

/// SDL's function of that name, never the shim's.
#define REAL(name)                                                                                        \
    ([] {                                                                                                 \
        static const auto found = reinterpret_cast<decltype(&(name))>(drawq::record::find_in_sdl(#name)); \
        return found;                                                                                     \
    }())
