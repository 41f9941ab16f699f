// Contexts with no window, through EGL.
#pragma once

#include <memory>

#include "drawq/gl.hpp"

namespace drawq::gl {

class HeadlessContext {
public:
    /// Tries each GPU and then each software renderer. The new context is current.
    static Result<std::unique_ptr<HeadlessContext>> create(Api api);

    virtual ~HeadlessContext() = default;
    virtual Status make_current() = 0;
};

/// Whether this thread has a context of any origin. Safe to ask where no GL library is installed.
bool has_current_context();

}  // namespace drawq::gl
