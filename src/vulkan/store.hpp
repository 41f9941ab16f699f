// All that a device keeps from frame to frame, and that passes read.
#pragma once

#include "drawq/driver.hpp"
#include "vulkan/program.hpp"
#include "vulkan/quad_indices.hpp"
#include "vulkan/samplers.hpp"

namespace drawq::vulkan {

/// The objects that one kind of handle names.
template <class Handle, class Object>
class Slots {
public:
    Object& operator[](Handle handle) const { return *objects_[slot_of(handle)]; }

    void put(Handle handle, std::unique_ptr<Object> object) {
        const std::size_t slot = slot_of(handle);
        if (slot >= objects_.size()) objects_.resize(slot + 1);
        objects_[slot] = std::move(object);
    }

    std::unique_ptr<Object> take(Handle handle) { return std::move(objects_[slot_of(handle)]); }

private:
    std::vector<std::unique_ptr<Object>> objects_;
};

/// The slots for `Texture::none` and `Buffer::none` hold what a shader reads where nothing is bound: one
/// opaque black texel, and `max_uniform_bytes` of zeros followed by `DefaultAttributes`.
struct Store {
    Gpu gpu;
    Allocator allocator{gpu};
    Formats formats;
    Samplers samplers{gpu};
    Layouts layouts{gpu};
    Owned<VkPipelineCache> own_pipeline_cache;
    QuadIndices quad_indices{gpu, allocator};
    Slots<Texture, GpuImage> images;
    Slots<Buffer, GpuBuffer> buffers;
    Slots<Shader, Program> programs;
    Slots<Target, TargetDesc> targets;
    /// Whether an image that `undoes_srgb` was ever imported to be sampled. Only then do shaders pay to look
    /// for one. It does not follow what a call binds, because every batching mode must run the same
    /// pipelines.
    bool samples_srgb = false;
};

}  // namespace drawq::vulkan
