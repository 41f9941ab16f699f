// What lies behind the opaque handles that several files share.
//
// A pass, a bucket and a recorder belong to their frame, so the handle of one is just its address.
#pragma once

#include <memory>
#include <vector>

#include "c/hooks.hpp"
#include "c/input.hpp"
#include "drawq/frame.hpp"
#include "drawq/runtime_layout.hpp"

struct drawq_layout {
    drawq::RuntimeLayout layout;
};

struct drawq_backend {
    enum class Kind { own, null, gl, vulkan };

    Kind kind;
    std::unique_ptr<drawq::capi::Memory> memory;  ///< Only for `Kind::own`.
    std::unique_ptr<drawq::Backend> backend;

    /// For any kind but `own`.
    template <class Type = drawq::Device>
    [[nodiscard]] Type& device() const {
        return static_cast<Type&>(*backend);
    }
};

struct drawq_frame {
    drawq_frame(drawq::Backend& backend, drawq::FrameOptions options, const drawq_allocator& allocator)
        : memory(allocator), frame(backend, std::move(options), memory.resource()) {}

    drawq::capi::Memory memory;
    /// Of the canvases that draw in this frame, which may be destroyed before their passes finish.
    std::vector<std::shared_ptr<drawq::capi::Memory>> canvas_memories;
    drawq::Frame frame;
};

/// As `DRAWQ_GIVEN`, where the first must also be a device.
#define DRAWQ_DEVICE_GIVEN(...) ::drawq::capi::fault_unless_device(DRAWQ_GIVEN(__VA_ARGS__), __VA_ARGS__)

namespace drawq::capi {

template <class... Others>
Fault fault_unless_device(Fault earlier, const drawq_backend* backend, Others... /*others*/) {
    if (earlier || backend->kind != drawq_backend::Kind::own) return earlier;
    return {DRAWQ_ERROR_MISSING_FEATURE, "a back end of your own has no resources of drawq's"};
}

template <class Type>
Result<drawq_backend*> wrap_device(drawq_backend::Kind kind, Result<std::unique_ptr<Type>> device) {
    if (!device.ok()) return device.status();
    return new drawq_backend{kind, nullptr, *std::move(device)};
}

inline Pass* unwrap(drawq_pass* pass) {
    return reinterpret_cast<Pass*>(pass);
}
inline Bucket* unwrap(drawq_bucket* bucket) {
    return reinterpret_cast<Bucket*>(bucket);
}
inline Recorder* unwrap(drawq_recorder* recorder) {
    return reinterpret_cast<Recorder*>(recorder);
}
inline drawq_pass* wrap(Pass& pass) {
    return reinterpret_cast<drawq_pass*>(&pass);
}
inline drawq_bucket* wrap(Bucket& bucket) {
    return reinterpret_cast<drawq_bucket*>(&bucket);
}
inline drawq_recorder* wrap(Recorder& recorder) {
    return reinterpret_cast<drawq_recorder*>(&recorder);
}

}  // namespace drawq::capi
