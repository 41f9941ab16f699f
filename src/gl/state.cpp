#include "gl/state.hpp"

#include "gl/object.hpp"

namespace drawq::gl {
namespace {

constexpr std::array<GLenum, 11> blend_factors{GL_ZERO,
                                               GL_ONE,
                                               GL_SRC_COLOR,
                                               GL_ONE_MINUS_SRC_COLOR,
                                               GL_DST_COLOR,
                                               GL_ONE_MINUS_DST_COLOR,
                                               GL_SRC_ALPHA,
                                               GL_ONE_MINUS_SRC_ALPHA,
                                               GL_DST_ALPHA,
                                               GL_ONE_MINUS_DST_ALPHA,
                                               GL_SRC_ALPHA_SATURATE};
constexpr std::array<GLenum, 5> blend_ops{GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN,
                                          GL_MAX};
constexpr std::array<GLenum, 8> comparisons{GL_NEVER,   GL_LESS,     GL_EQUAL,  GL_LEQUAL,
                                            GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS};
constexpr std::array<GLenum, 6> stencil_ops{GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT};

void set_switch(GLenum name, bool on) {
    on ? glEnable(name) : glDisable(name);
}

void set_blend(const Blend& blend) {
    set_switch(GL_BLEND, blend != blend::none);
    glBlendFuncSeparate(blend_factors[index_of(blend.src_color)], blend_factors[index_of(blend.dst_color)],
                        blend_factors[index_of(blend.src_alpha)], blend_factors[index_of(blend.dst_alpha)]);
    glBlendEquationSeparate(blend_ops[index_of(blend.color_op)], blend_ops[index_of(blend.alpha_op)]);
}

void set_depth(const Depth& depth) {
    // GL writes depth only while the test is on.
    set_switch(GL_DEPTH_TEST, depth.test != Compare::always || depth.write);
    glDepthFunc(comparisons[index_of(depth.test)]);
    glDepthMask(depth.write ? GL_TRUE : GL_FALSE);
    set_switch(GL_POLYGON_OFFSET_FILL, depth.bias != 0 || depth.slope_bias != 0);
    glPolygonOffset(depth.slope_bias, depth.bias);
}

void set_stencil_writes(const Stencil& stencil) {
    set_switch(GL_STENCIL_TEST, stencil != Stencil{});
    glStencilOp(stencil_ops[index_of(stencil.fail)], stencil_ops[index_of(stencil.depth_fail)],
                stencil_ops[index_of(stencil.pass)]);
    glStencilMask(stencil.write_mask);
}

void set_cull(Cull cull) {
    set_switch(GL_CULL_FACE, cull != Cull::none);
    glCullFace(cull == Cull::front ? GL_FRONT : GL_BACK);
}

void set_color_mask(std::uint8_t mask) {
    const auto bit = [mask](int index) { return static_cast<GLboolean>((mask >> index) & 1); };
    glColorMask(bit(0), bit(1), bit(2), bit(3));
}

}  // namespace

SavedFramebuffers::SavedFramebuffers()
    : draw_(static_cast<GLuint>(integer(GL_DRAW_FRAMEBUFFER_BINDING))),
      read_(static_cast<GLuint>(integer(GL_READ_FRAMEBUFFER_BINDING))) {}

SavedFramebuffers::~SavedFramebuffers() {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read_);
}

SavedSettings::SavedSettings(const Features& features) : features_(features) {
    for (std::size_t index = 0; index < features.switches.size(); ++index) {
        if (glIsEnabled(features.switches[index].name) == GL_TRUE) switches_ |= std::uint64_t{1} << index;
    }
    glGetIntegerv(GL_VIEWPORT, viewport_.data());
    glGetIntegerv(GL_SCISSOR_BOX, scissor_.data());
    if (features.clip_control) {
        clip_origin_ = static_cast<GLenum>(integer(GL_CLIP_ORIGIN));
        clip_depth_ = static_cast<GLenum>(integer(GL_CLIP_DEPTH_MODE));
    }
}

SavedSettings::~SavedSettings() {
    for (std::size_t index = 0; index < features_.switches.size(); ++index) {
        set_switch(features_.switches[index].name, ((switches_ >> index) & 1) != 0);
    }
    glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
    glScissor(scissor_[0], scissor_[1], scissor_[2], scissor_[3]);
    if (features_.clip_control) glClipControl(clip_origin_, clip_depth_);
}

ScopedSwitch::ScopedSwitch(GLenum name, bool on, bool applies)
    : name_(name), on_(on), has_changed_(applies && (glIsEnabled(name) == GL_TRUE) != on) {
    if (has_changed_) set_switch(name_, on_);
}

ScopedSwitch::~ScopedSwitch() {
    if (has_changed_) set_switch(name_, !on_);
}

GLenum comparison_of(Compare compare) {
    return comparisons[index_of(compare)];
}

void reset_pipeline_state() {
    set_blend(blend::none);
    set_depth({.test = Compare::less, .write = true});
    set_stencil_writes({});
    set_stencil_test({}, 0);
    set_cull(Cull::none);
    set_color_mask(0xF);
    glFrontFace(GL_CCW);
    glDisable(GL_DEPTH_TEST);
}

void reset_pass_state(const Features& features) {
    glLineWidth(1);
    if (features.desktop) {
        glDepthRange(0, 1);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    } else {
        glDepthRangef(0, 1);
    }
    for (const Switch& each : features.switches) {
        if (each.on) set_switch(each.name, *each.on);
    }
}

void set_fixed_state(const Pipeline* before, const Pipeline& pipeline, bool flipped) {
    const auto differs = [&](auto member) {
        return before == nullptr || before->*member != pipeline.*member;
    };
    if (differs(&Pipeline::blend)) set_blend(pipeline.blend);
    if (differs(&Pipeline::depth)) set_depth(pipeline.depth);
    if (differs(&Pipeline::stencil)) set_stencil_writes(pipeline.stencil);
    if (differs(&Pipeline::cull)) set_cull(pipeline.cull);
    if (differs(&Pipeline::color_mask)) set_color_mask(pipeline.color_mask);
    if (differs(&Pipeline::front))
        glFrontFace((pipeline.front == Winding::clockwise) != flipped ? GL_CW : GL_CCW);
}

void set_stencil_test(const Stencil& stencil, std::uint8_t reference) {
    glStencilFunc(comparisons[index_of(stencil.test)], reference, stencil.read_mask);
}

}  // namespace drawq::gl
