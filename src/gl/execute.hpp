// Turns a command list into GL calls.
#pragma once

#include "drawq/backend.hpp"
#include "gl/context.hpp"
#include "gl/record_texture.hpp"
#include "gl/resources.hpp"
#include "gl/stream.hpp"
#include "gl/vertex_input.hpp"

namespace drawq::gl {

/// What a device keeps from one list to the next.
struct Workspace {
    explicit Workspace(Context&& opened) : context(std::move(opened)) {}

    Context context;  ///< First, so that it outlives its objects.
    Resources resources;
    Stream stream{context};
    VertexInput input{context};
    RecordTexture records{context.features()};
};

/// `data` is where the list's instances and quads lie.
Result<CallCounts> execute_list(Workspace& workspace, const CommandList& list, const Location& data);

}  // namespace drawq::gl
