// What lies behind a `Frame`.
#pragma once

#include <memory>

#include "explain/trace.hpp"
#include "frame/gpu_times.hpp"
#include "frame/pass_state.hpp"

namespace drawq::detail {

/// A frame does no work on draws itself. It owns the passes and the compiler's memory, holds a lease on the
/// back end's entries and resources while it is open, and keeps the first error.
struct FrameState {
    FrameState(Backend& target, FrameOptions given, std::pmr::memory_resource* resource);

    /// Once this is false, neither `backend` nor `tables` may be touched.
    [[nodiscard]] bool has_backend() const { return !backend_lifetime.expired(); }
    /// Whether the caller is a hook of this frame, or a callback.
    [[nodiscard]] bool is_busy() const {
        return hand_overs != 0 || (has_backend() && tables.claims.is_drawing);
    }
    /// Keeps the frame's first error.
    Status note(Status status);
    /// Leaves what is not finished undrawn.
    Status close();

    /// All the memory that a hand-over works in. Hooks may start other hand-overs, so no part of it holds
    /// anything while a hook runs.
    struct Workspace {
        Workspace(const TablesState& state, const ParallelFor& hook, std::pmr::memory_resource* resource)
            : compiler(resource), pass(resource), commands(state, hook, resource) {}

        Compiler compiler;
        DrawPass pass;
        Commands commands;
    };

    Backend& backend;
    std::weak_ptr<const void> backend_lifetime;
    TablesState& tables;
    std::pmr::memory_resource* memory;
    FrameOptions next_options;
    FrameOptions options;  // As at `begin`, but for the hook: copying that could allocate.

    bool is_open = false;
    bool backend_is_open = false;
    std::uint64_t lease = 0;
    int hand_overs = 0;  // Those under way.
    Status begin_failure;
    Status first_error;
    FrameStats stats;
    std::unique_ptr<Trace> trace;
    ResourceSet drawn;  // The textures that its passes have drawn to so far.
    GpuTimes gpu_times{memory};

    Pool<PassState> passes;
    std::size_t first_open = 0;       // All the passes before this one have finished.
    std::unique_ptr<Workspace> work;  // Always set; `trim` makes it anew.
};

inline Status lost_backend() {
    return {Error::misused_frame, "the frame's back end was destroyed"};
}

}  // namespace drawq::detail
