// Compute work.
#include <algorithm>

#include "vulkan/descriptors.hpp"
#include "vulkan/driver.hpp"

namespace drawq::vulkan {
namespace {

Status claim_resources(Store& store, const Timeline& timeline, const Dispatch& dispatch) {
    for (const Buffer buffer : dispatch.storage)
        DRAWQ_VK_TRY(timeline.claim(store.buffers[buffer].last_use, Timeline::Access::write));
    for (const TextureBinding& binding : dispatch.textures)
        DRAWQ_VK_TRY(timeline.claim(store.images[binding.texture].last_use, Timeline::Access::read));
    for (const ImageBinding& image : dispatch.images) {
        DRAWQ_VK_TRY(check_acquired(store.images[image.texture]));
        DRAWQ_VK_TRY(timeline.claim(store.images[image.texture].last_use, Timeline::Access::write));
    }
    return {};
}

/// The layout has every storage buffer, but only the textures and images that the shader uses.
Status write_input(Store& store, const SetWriter& writer, const Place& place, const Dispatch& dispatch,
                   const Slice& uniforms) {
    if (place.input == Input::texture) return writer.write_texture(place, dispatch.textures[place.index]);
    if (place.input == Input::dispatch_uniforms) {
        writer.write(place, {uniforms.buffer, uniforms.offset, max_uniform_bytes});
    } else if (place.input == Input::image) {
        const auto& [texture, slice] = dispatch.images[place.index];
        const Result<VkImageView> view = slice_view(store.images[texture], store.gpu, slice);
        DRAWQ_VK_TRY(view.status());
        writer.write(place,
                     std::array{VkDescriptorImageInfo{VK_NULL_HANDLE, *view, dispatch_storage.layout}});
    } else if (place.index < dispatch.storage.size()) {
        return writer.write_storage(place, dispatch.storage[place.index]);
    }
    return {};
}

/// Takes what the dispatch may write from its resting role, or with `is_end` brings it back.
void order_writes(const Store& store, const Barriers& barriers, const Dispatch& dispatch, bool is_end) {
    if (!dispatch.storage.empty()) {
        const bool is_shared = std::ranges::any_of(
            dispatch.storage, [&](Buffer buffer) { return store.buffers[buffer].is_shared; });
        is_end ? barriers.end_buffer_use(dispatch_storage, is_shared)
               : barriers.begin_buffer_use(dispatch_storage, is_shared);
    }
    for (std::size_t index = 0; index < dispatch.images.size(); ++index) {
        const ImageBinding& binding = dispatch.images[index];
        // A slice that is bound twice changes its layout once.
        if (std::ranges::any_of(dispatch.images.first(index), [&](const ImageBinding& earlier) {
                return earlier.texture == binding.texture && earlier.slice == binding.slice;
            })) {
            continue;
        }
        const GpuImage& image = store.images[binding.texture];
        is_end ? barriers.end_use(image, dispatch_storage, image.range_of(binding.slice))
               : barriers.begin_use(image, dispatch_storage, image.range_of(binding.slice));
    }
}

}  // namespace

Status VulkanDriver::dispatch(const Dispatch& dispatch) {
    DRAWQ_VK_TRY(claim_resources(store_, timeline_, dispatch));
    const Result<Work> work = begin_work();
    DRAWQ_VK_TRY(work.status());
    const Program& program = store_.programs[dispatch.shader];
    const SetLayout& layout = *program.layout().sets[0];
    const Result<VkDescriptorSet> set = timeline_.lane().new_set(layout);
    DRAWQ_VK_TRY(set.status());
    const Result<Slice> uniforms =
        timeline_.lane().stage(dispatch.uniforms, program.uniform_bytes(dispatch_binding));
    DRAWQ_VK_TRY(uniforms.status());
    for (const SetLayout::Entry& entry : layout.entries)
        DRAWQ_VK_TRY(write_input(store_, {store_, *set}, entry.place, dispatch, *uniforms));

    constexpr VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_COMPUTE;
    const Gpu& gpu = store_.gpu;
    VkCommandBuffer commands = work->transfer.commands();
    const Label label(gpu, commands, program.name());
    order_writes(store_, work->transfer, dispatch, false);
    gpu.CmdBindPipeline(commands, point, program.compute_pipeline());
    gpu.CmdBindDescriptorSets(commands, point, *program.layout().handle, 0, 1, &*set, 0, nullptr);
    gpu.CmdDispatch(commands, dispatch.groups[0], dispatch.groups[1], dispatch.groups[2]);
    order_writes(store_, work->transfer, dispatch, true);
    return {};
}

}  // namespace drawq::vulkan
