// Turns a command list into GL calls.
#pragma once

#include <optional>

#include "drawq/backend.hpp"
#include "gl/context.hpp"
#include "gl/resources.hpp"
#include "gl/stream.hpp"
#include "gl/timers.hpp"
#include "gl/vertex_input.hpp"

namespace drawq::gl {

/// What a device keeps from one list to the next.
struct Workspace {
    explicit Workspace(Context&& opened) : context(std::move(opened)) {}

    Context context;  ///< First, so that it outlives its objects.
    Resources resources;
    Stream stream{context};
    VertexInput input{context};
    RecordTexture records;
    Timers timers;
    /// What was bound for drawing when the device was made. Without `Options::restore_state` it is
    /// `Target::none`.
    std::optional<Framebuffer> home;
};

/// What is bound for drawing, unless that is incomplete, as it is in a context with no window.
std::optional<Framebuffer> find_bound_framebuffer(const Features& features);

/// `data` is where the list's instances and quads lie.
Result<CallCounts> execute_list(Workspace& workspace, const CommandList& list, const Location& data);
/// The part of `execute_list` that draws. It leaves the surface bound, and the switches as a callback gets
/// them.
Result<CallCounts> draw_list(Workspace& workspace, const CommandList& list, const Surface& surface,
                             const Location& data);

}  // namespace drawq::gl
