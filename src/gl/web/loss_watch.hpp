// Notices that a browser has taken a context away, without waiting for the GPU's process as `glGetError`
// does.
#pragma once

#include <cstdint>

#include "gl/object.hpp"

namespace drawq::gl {

class LossWatch {
public:
    /// Watches the context that is current now.
    static LossWatch start();

    /// It stays true after the browser has restored the context, since the old objects do not come back.
    [[nodiscard]] bool is_lost() const;

private:
    std::uintptr_t context_ = 0;
    Object witness_;  ///< A shader, whose source the browser knows only until the context is lost.
};

}  // namespace drawq::gl
