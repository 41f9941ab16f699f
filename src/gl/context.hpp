// The context that a device works in, and the errors that it reports.
#pragma once

#include <memory>
#include <string_view>

#include "gl/features.hpp"
#include "gl/headless.hpp"
#include "gl/web/loss_watch.hpp"

namespace drawq::gl {

class Context {
public:
    /// `headless` is null for the caller's context.
    Context(std::unique_ptr<HeadlessContext> headless, Features features, const Options& options)
        : headless_(std::move(headless)), features_(std::move(features)), options_(options) {
        if constexpr (is_webgl) watch_ = LossWatch::start();
    }

    [[nodiscard]] const Features& features() const { return features_; }
    [[nodiscard]] const Options& options() const { return options_; }
    /// Says that the user makes GL calls too. Passes in a context that drawq made then start to ask.
    void share() {
        if (headless_) options_ = {};
    }

    /// Comes before any GL call. Makes the context current and drops the errors that others left in it.
    Status enter();
    /// The worst error since `enter` or the last check. `doing` completes "while ...".
    Status check(std::string_view doing);
    // `enter` and `check` for the work of a pass, which asks for errors only with `Options::check_errors`.
    Status enter_pass();
    Status check_pass(std::string_view doing) { return options_.check_errors ? check(doing) : Status(); }
    /// Makes the context current, unless it is known to be lost, and asks it nothing.
    Status make_usable();
    /// Comes before a pass makes a buffer, which it always checks, so that older errors are not blamed on
    /// that.
    Status before_making() { return options_.check_errors ? Status() : enter(); }

private:
    Status make_current();
    GLenum take_errors();

    std::unique_ptr<HeadlessContext> headless_;
    Features features_;
    Options options_;
    LossWatch watch_;    ///< Only for WebGL.
    bool lost_ = false;  ///< GL reports a reset only for a while, but the context never recovers.
};

}  // namespace drawq::gl
