// The context that a device works in, and the errors that it reports.
#pragma once

#include <memory>
#include <string_view>

#include "gl/features.hpp"
#include "gl/headless.hpp"

namespace drawq::gl {

class Context {
public:
    /// `headless` is null for the caller's context.
    Context(std::unique_ptr<HeadlessContext> headless, Features features)
        : headless_(std::move(headless)), features_(std::move(features)) {}

    [[nodiscard]] const Features& features() const { return features_; }

    /// Comes before any GL call. Makes the context current and drops the errors that others left in it.
    Status enter();
    /// The worst error since `enter` or the last check. `doing` completes "while ...".
    Status check(std::string_view doing);

private:
    GLenum take_errors();

    std::unique_ptr<HeadlessContext> headless_;
    Features features_;
    bool lost_ = false;  ///< GL reports a reset only for a while, but the context never recovers.
};

}  // namespace drawq::gl
