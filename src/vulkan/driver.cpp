#include "vulkan/driver.hpp"

#include <algorithm>
#include <cstring>

#include "vulkan/attachments.hpp"
#include "vulkan/fixed_state.hpp"

namespace drawq::vulkan {

Result<std::unique_ptr<VulkanDriver>> VulkanDriver::open(const NativeDevice& native, const Options& options,
                                                         std::unique_ptr<Headless> headless) {
    if (options.frames_in_flight == 0) return Status(Error::invalid_argument, "frames_in_flight is 0");
    auto driver = std::make_unique<VulkanDriver>(std::move(headless), options.frames_in_flight);
    DRAWQ_VK_TRY(driver->start(native));
    return driver;
}

VulkanDriver::VulkanDriver(std::unique_ptr<Headless> headless, std::uint32_t frames_in_flight)
    : headless_(std::move(headless)), timeline_(store_.gpu, store_.allocator, frames_in_flight) {}

Status VulkanDriver::start(const NativeDevice& native) {
    Gpu& gpu = store_.gpu;
    DRAWQ_VK_TRY(gpu.load(native));
    if (headless_) gpu.enabled = &headless_->features();
    if (!gpu.pipeline_cache) {
        const VkPipelineCacheCreateInfo info{VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
        DRAWQ_VK_TRY(gpu.make(store_.own_pipeline_cache, gpu.CreatePipelineCache, gpu.DestroyPipelineCache,
                              info, "make a pipeline cache"));
        gpu.pipeline_cache = *store_.own_pipeline_cache;
    }
    store_.formats.load(gpu);
    return create_defaults();
}

Status VulkanDriver::create_defaults() {
    DRAWQ_VK_TRY(create(Texture::none, {.size = {1, 1}}, bytes_of(Color{0, 0, 0, 255})));
    const DefaultAttributes attributes;
    std::vector<std::byte> bytes(max_uniform_bytes + sizeof attributes);
    std::memcpy(&bytes[max_uniform_bytes], &attributes, sizeof attributes);
    return create(Buffer::none, bytes);
}

Capabilities VulkanDriver::capabilities() const {
    const Gpu& gpu = store_.gpu;
    const VkPhysicalDeviceLimits& limits = gpu.limits;
    // Any texture may become a target.
    const std::uint32_t largest =
        std::min({limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight,
                  limits.maxViewportDimensions[0], limits.maxViewportDimensions[1]});
    const std::uint32_t storage =
        std::min<std::uint32_t>(limits.maxPerStageDescriptorStorageBuffers, 2 * max_storage_buffers);
    const auto anisotropy = static_cast<std::uint32_t>(gpu.anisotropy ? limits.maxSamplerAnisotropy : 1);
    // A software rasteriser runs every case of the shader's switch. On lavapipe, more than four slots cost
    // more than the calls that they save.
    return {.texture_slots = max_textures,
            .preferred_texture_slots = gpu.is_cpu ? 4 : max_textures,
            .instancing = true,
            .multi_draw = gpu.multi_draw,
            .compute = gpu.computes,
            .max_texture_size = static_cast<std::int32_t>(largest),
            .records = true,
            .slow_pixels = gpu.is_cpu,
            .kept_data = true,
            .color_attachments = max_colors,  // Every device has four.
            .max_texture_layers = limits.maxImageArrayLayers,
            .max_cube_size = static_cast<std::int32_t>(std::min(limits.maxImageDimensionCube, largest)),
            .max_anisotropy = std::clamp(anisotropy, 1U, Samplers::most_anisotropy),
            .vertex_storage_buffers = storage,
            // They share a limit with the colour outputs, of which there is at least one.
            .fragment_storage_buffers = std::min(storage, limits.maxFragmentCombinedOutputResources - 1),
            .indirect = true,
            .gpu_times = gpu.timestamp_bits != 0};
}

Result<VulkanDriver::Work> VulkanDriver::begin_work(std::span<const std::byte> bytes,
                                                    std::size_t least_size) {
    DRAWQ_VK_TRY(timeline_.prepare());
    const Result<Slice> staged =
        bytes.empty() && least_size == 0 ? Slice{} : timeline_.lane().stage(bytes, least_size);
    DRAWQ_VK_TRY(staged.status());
    const Result<VkCommandBuffer> commands = timeline_.commands();
    DRAWQ_VK_TRY(commands.status());
    return Work{timeline_.transfer(*commands), *staged};
}

Status VulkanDriver::create(Texture texture, const TextureDesc& desc, std::span<const std::byte> pixels) {
    auto image = std::make_unique<GpuImage>();
    DRAWQ_VK_TRY(make_image(*image, store_.gpu, store_.allocator, store_.formats[desc.format], desc));
    DRAWQ_VK_TRY(timeline_.claim(image->last_use, Timeline::Access::write));
    const bool needs_zeros = pixels.empty() && info_of(desc.format).is_compressed();
    const Result<Work> work =
        begin_work(pixels, needs_zeros ? static_cast<std::size_t>(bytes_in(desc.format, desc.size)) : 0);
    DRAWQ_VK_TRY(work.status());
    needs_zeros ? work->transfer.initialize_blank(*image, work->staged)
                : work->transfer.initialize(*image, work->staged);
    store_.images.put(texture, std::move(image));
    return {};
}

Status VulkanDriver::create(Buffer buffer, std::span<const std::byte> bytes) {
    const VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                     VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                     VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                     VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    auto made = std::make_unique<GpuBuffer>();
    DRAWQ_VK_TRY(make_buffer(*made, store_.gpu, store_.allocator, bytes.size(), usage, MemoryKind::buffer));
    DRAWQ_VK_TRY(write(*made, 0, bytes));
    store_.buffers.put(buffer, std::move(made));
    return {};
}

void VulkanDriver::set_name(Buffer buffer, std::string_view name) {
    name_object(store_.gpu, VK_OBJECT_TYPE_BUFFER, store_.buffers[buffer].buffer, name);
}

Status VulkanDriver::create(Shader shader, const ShaderSource& source) {
    auto program = std::make_unique<Program>(store_.gpu);
    DRAWQ_VK_TRY(program->create(source, store_.layouts));
    DRAWQ_VK_TRY(timeline_.add_sampling_stages(program->sampling_stages()));
    store_.programs.put(shader, std::move(program));
    return {};
}

Status VulkanDriver::create(Target target, const TargetDesc& desc) {
    DRAWQ_VK_TRY(check_attachments(store_, desc));
    store_.targets.put(target, std::make_unique<TargetDesc>(desc));
    return {};
}

Status VulkanDriver::prepare(const Pipeline& pipeline, std::uint32_t slots, Target target) {
    if (target == Target::none && !timeline_.callers_pass())
        return {Error::misused_frame,
                "on Vulkan, prepare for Target::none between enter_pass and leave_pass"};
    const NativePass pass =
        target == Target::none ? *timeline_.callers_pass() : formats_of(store_, store_.targets[target]);
    return store_.programs[pipeline.shader].pipeline({pipeline, slots, pass, store_.samples_srgb}).status();
}

Status VulkanDriver::claim_for_transfer(GpuImage& image, VkImageUsageFlags usage) {
    DRAWQ_VK_TRY(check_transfers(image, usage));
    const bool writes = (usage & VK_IMAGE_USAGE_TRANSFER_DST_BIT) != 0;
    return timeline_.claim(image.last_use, writes ? Timeline::Access::write : Timeline::Access::read);
}

Status VulkanDriver::update(Texture texture, const Rect& area, std::span<const std::byte> pixels,
                            TextureSlice slice) {
    GpuImage& image = store_.images[texture];
    DRAWQ_VK_TRY(claim_for_transfer(image, VK_IMAGE_USAGE_TRANSFER_DST_BIT));
    const Result<Work> work = begin_work(pixels);
    if (work.ok()) work->transfer.upload(image, area, slice, work->staged);
    return work.status();
}

Status VulkanDriver::update(Buffer buffer, std::size_t offset, std::span<const std::byte> bytes) {
    return write(store_.buffers[buffer], offset, bytes);
}

Status VulkanDriver::write(GpuBuffer& buffer, std::size_t offset, std::span<const std::byte> bytes) {
    if (bytes.empty()) return {};
    if ((buffer.usage & VK_BUFFER_USAGE_TRANSFER_DST_BIT) == 0) {
        return {Error::invalid_argument, "the imported buffer lacks the transfer usage that this needs"};
    }
    DRAWQ_VK_TRY(timeline_.claim(buffer.last_use, Timeline::Access::write));
    const Result<Work> work = begin_work(bytes);
    if (work.ok()) work->transfer.upload(buffer, offset, bytes.size(), work->staged);
    return work.status();
}

Status VulkanDriver::copy(Texture from, Texture to) {
    if (store_.images[from].image == store_.images[to].image) return {};
    DRAWQ_VK_TRY(claim_for_transfer(store_.images[from], VK_IMAGE_USAGE_TRANSFER_SRC_BIT));
    DRAWQ_VK_TRY(claim_for_transfer(store_.images[to], VK_IMAGE_USAGE_TRANSFER_DST_BIT));
    const Result<Work> work = begin_work();
    if (work.ok()) work->transfer.copy(store_.images[from], store_.images[to]);
    return work.status();
}

Status VulkanDriver::read(Texture texture, Image& image) {
    if (timeline_.callers_commands()) return timeline_.wait();  // Which refuses.
    const GpuImage& source = store_.images[texture];
    DRAWQ_VK_TRY(check_transfers(source, VK_IMAGE_USAGE_TRANSFER_SRC_BIT, true));
    const std::span<std::byte> pixels = std::as_writable_bytes(std::span(image.pixels));
    const auto landing = std::make_shared<GpuBuffer>();
    DRAWQ_VK_TRY(make_buffer(*landing, store_.gpu, store_.allocator, pixels.size(),
                             VK_BUFFER_USAGE_TRANSFER_DST_BIT, MemoryKind::readback));
    const Result<Work> work = begin_work();
    DRAWQ_VK_TRY(work.status());
    work->transfer.download(source, *landing);
    timeline_.retire(landing);  // The wait may fail with the copy still running.
    DRAWQ_VK_TRY(timeline_.wait());
    std::memcpy(pixels.data(), landing->memory->mapped, pixels.size());
    if (source.is_bgra()) {
        for (Color& pixel : image.pixels) std::swap(pixel.r, pixel.b);
    }
    return {};
}

Status VulkanDriver::share(bool& is_shared) {
    if (!is_shared) DRAWQ_VK_TRY(timeline_.order_with_everything(is_running()));
    is_shared = true;
    return {};
}

Result<std::span<std::byte>> VulkanDriver::map(std::size_t size) {
    timeline_.set_list_mapped(false);  // The list before may have failed before it ran.
    DRAWQ_VK_TRY(timeline_.prepare());
    const Result<Slice> slice = timeline_.lane().take(size);
    DRAWQ_VK_TRY(slice.status());
    mapped_ = *slice;
    timeline_.set_list_mapped(true);
    return std::span(mapped_.mapped, size);
}

Result<CallCounts> VulkanDriver::execute(const CommandList& list) {
    // A callback may take a picture out of its page, which runs ahead of this list but must follow the page.
    if (std::exchange(has_page_work_, false)) DRAWQ_VK_TRY(timeline_.flush());
    PassRunner runner(store_, timeline_, timers_, list, mapped_);
    running_ = &runner;
    const OnExit stop([this] {
        running_ = nullptr;
        timeline_.set_list_mapped(false);
    });
    return runner.run();
}

Result<VkCommandBuffer> VulkanDriver::command_buffer() {
    if (running_) return running_->commands();
    DRAWQ_VK_TRY(timeline_.prepare());
    return timeline_.commands();
}

}  // namespace drawq::vulkan
