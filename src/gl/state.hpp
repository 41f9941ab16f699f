// GL's fixed-function state: taking it from the caller, setting it for pipelines, and giving it back.
#pragma once

#include <array>
#include <cstdint>

#include "drawq/pipeline.hpp"
#include "gl/features.hpp"

namespace drawq::gl {

/// Restores the framebuffer bindings when it goes, so that `Target::none` stays the caller's.
class SavedFramebuffers {
public:
    SavedFramebuffers();
    SavedFramebuffers(const SavedFramebuffers&) = delete;
    SavedFramebuffers& operator=(const SavedFramebuffers&) = delete;
    ~SavedFramebuffers();

private:
    GLuint draw_;
    GLuint read_;
};

/// Restores, when it goes, what programs tend to set once and rely on: switches, viewport, scissor box and
/// clip control.
class SavedSettings {
public:
    explicit SavedSettings(const Features& features);
    SavedSettings(const SavedSettings&) = delete;
    SavedSettings& operator=(const SavedSettings&) = delete;
    ~SavedSettings();

private:
    const Features& features_;
    std::uint64_t switches_ = 0;  ///< A bit for each of `Features::switches`.
    std::array<GLint, 4> viewport_{};
    std::array<GLint, 4> scissor_{};
    GLenum clip_origin_ = GL_LOWER_LEFT;
    GLenum clip_depth_ = GL_NEGATIVE_ONE_TO_ONE;
};

/// Holds one switch at a value until it goes. It asks GL, so it is not for a pass.
class ScopedSwitch {
public:
    /// It does nothing unless `applies`.
    ScopedSwitch(GLenum name, bool on, bool applies = true);
    ScopedSwitch(const ScopedSwitch&) = delete;
    ScopedSwitch& operator=(const ScopedSwitch&) = delete;
    ~ScopedSwitch();

private:
    GLenum name_;
    bool on_;
    bool has_changed_;
};

GLenum comparison_of(Compare compare);

/// Sets the switches as a pass starts with them, and the state that no pipeline changes to GL's initial
/// values.
void reset_pass_state(const Features& features);
/// Sets all that a pipeline can change to GL's initial values, which also let a clear write everything.
void reset_pipeline_state();

/// Sets what differs between two pipelines; all of it if `before` is null. `flipped` says that the shader
/// negates y, which turns the winding over.
void set_fixed_state(const Pipeline* before, const Pipeline& pipeline, bool flipped);

/// The part of the stencil state that GL sets together with the reference.
void set_stencil_test(const Stencil& stencil, std::uint8_t reference);

}  // namespace drawq::gl
