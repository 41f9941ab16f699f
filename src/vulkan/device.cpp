#include "vulkan/driver.hpp"

namespace drawq::vulkan {
namespace {

VulkanDriver& driver(Device& device) {
    return static_cast<VulkanDriver&>(driver_of(device));
}

/// The recording of a list cannot move to another command buffer half-way.
Status check_at_rest(Device& device) {
    return driver(device).is_running() ? Status(Error::misused_frame, "a callback cannot do this") : Status();
}

}  // namespace

Device::Device(std::unique_ptr<drawq::Driver> driver) : drawq::Device(std::move(driver)) {}

Result<std::unique_ptr<Device>> Device::create(const Options& options) {
    auto headless = std::make_unique<Headless>();
    DRAWQ_VK_TRY(headless->open(options));
    const NativeDevice made = headless->native();
    auto opened = VulkanDriver::open(made, options, std::move(headless));
    DRAWQ_VK_TRY(opened.status());
    return std::unique_ptr<Device>(new Device(*std::move(opened)));
}

Result<std::unique_ptr<Device>> Device::adopt(const NativeDevice& native, const Options& options) {
    auto opened = VulkanDriver::open(native, options, nullptr);
    DRAWQ_VK_TRY(opened.status());
    return std::unique_ptr<Device>(new Device(*std::move(opened)));
}

Status Device::record_into(VkCommandBuffer commands) {
    DRAWQ_VK_TRY(check_at_rest(*this));
    return driver(*this).timeline().record_into(commands);
}

Status Device::enter_pass(const NativePass& pass) {
    DRAWQ_VK_TRY(check_at_rest(*this));
    return driver(*this).timeline().enter_pass(pass);
}

Status Device::leave_pass() {
    DRAWQ_VK_TRY(check_at_rest(*this));
    return driver(*this).timeline().leave_pass();
}

Status Device::submitted() {
    DRAWQ_VK_TRY(check_at_rest(*this));
    return driver(*this).timeline().submitted();
}

Status Device::wait_for(VkSemaphore semaphore, std::uint64_t value, VkPipelineStageFlags stages) {
    DRAWQ_VK_TRY(check_at_rest(*this));
    return driver(*this).wait_for({semaphore, value, stages});
}

Status Device::signal(VkSemaphore semaphore, std::uint64_t value) {
    DRAWQ_VK_TRY(check_at_rest(*this));
    return driver(*this).signal({semaphore, value});
}

Status Device::acquired(Texture image, VkSemaphore available) {
    DRAWQ_VK_TRY(check_at_rest(*this));
    DRAWQ_VK_TRY(expose_texture(*this, image));
    return driver(*this).acquired(driver(*this).store().images[image], available);
}

Status Device::ready_to_present(Texture image, VkSemaphore drawn) {
    DRAWQ_VK_TRY(check_at_rest(*this));
    DRAWQ_VK_TRY(expose_texture(*this, image));
    return driver(*this).ready_to_present(driver(*this).store().images[image], drawn);
}

Result<VkCommandBuffer> Device::command_buffer() {
    return driver(*this).command_buffer();
}

Result<Texture> Device::import_texture(const NativeImage& image, const TextureDesc& desc) {
    // The description is checked here, before Vulkan sees any of it.
    Result<Texture> texture = reserve_texture(*this, desc);
    if (!texture.ok()) return texture;
    Store& store = driver(*this).store();
    store.images.put(*texture, std::make_unique<GpuImage>());
    GpuImage& wrapped = store.images[*texture];
    wrapped.is_shared = true;
    if (Status status = wrap_image(wrapped, store.gpu, image, desc); !status.ok()) {
        DRAWQ_VK_TRY(destroy(*texture));
        return status;
    }
    if (wrapped.undoes_srgb && *wrapped.sampled_view) store.samples_srgb = true;
    return texture;
}

Result<Buffer> Device::import_buffer(VkBuffer buffer, std::size_t size, VkBufferUsageFlags usage) {
    if (!buffer || size == 0) return Status(Error::invalid_argument, "an import needs a buffer and its size");
    Result<Buffer> handle = reserve_buffer(*this, size);
    if (!handle.ok()) return handle;
    driver(*this).store().buffers.put(
        *handle, std::make_unique<GpuBuffer>(
                     GpuBuffer{.buffer = buffer, .size = size, .usage = usage, .is_shared = true}));
    return handle;
}

NativeDevice Device::native() {
    return driver(*this).store().gpu;
}

Result<NativeImage> Device::native(Texture texture) {
    DRAWQ_VK_TRY(expose_texture(*this, texture));
    GpuImage& image = driver(*this).store().images[texture];
    DRAWQ_VK_TRY(driver(*this).share(image.is_shared));
    return NativeImage(image);
}

Result<VkBuffer> Device::native(Buffer buffer) {
    DRAWQ_VK_TRY(check_live(*this, buffer));
    GpuBuffer& stored = driver(*this).store().buffers[buffer];
    DRAWQ_VK_TRY(driver(*this).share(stored.is_shared));
    return stored.buffer;
}

}  // namespace drawq::vulkan
