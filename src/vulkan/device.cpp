#include "vulkan/driver.hpp"

namespace drawq::vulkan {
namespace {

VulkanDriver& driver(Device& device) {
    return static_cast<VulkanDriver&>(driver_of(device));
}

/// The recording of a list cannot move to another command buffer half-way.
Result<Timeline*> timeline_at_rest(Device& device) {
    if (driver(device).is_running()) return Status(Error::misused_frame, "a callback cannot do this");
    return &driver(device).timeline();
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
    const Result<Timeline*> timeline = timeline_at_rest(*this);
    return timeline.ok() ? (*timeline)->record_into(commands) : timeline.status();
}

Status Device::enter_pass(const NativePass& pass) {
    const Result<Timeline*> timeline = timeline_at_rest(*this);
    return timeline.ok() ? (*timeline)->enter_pass(pass) : timeline.status();
}

Status Device::leave_pass() {
    const Result<Timeline*> timeline = timeline_at_rest(*this);
    return timeline.ok() ? (*timeline)->leave_pass() : timeline.status();
}

Status Device::submitted() {
    const Result<Timeline*> timeline = timeline_at_rest(*this);
    return timeline.ok() ? (*timeline)->submitted() : timeline.status();
}

Result<VkCommandBuffer> Device::command_buffer() {
    return driver(*this).command_buffer();
}

Result<Texture> Device::import_texture(const NativeImage& image, const TextureDesc& desc) {
    Store& store = driver(*this).store();
    auto wrapped = std::make_unique<GpuImage>();
    DRAWQ_VK_TRY(wrap_image(*wrapped, store.gpu, image, desc));
    if (is_srgb(image.format) && *wrapped->sampled_view) store.samples_srgb = true;
    Result<Texture> texture = reserve_texture(*this, desc);
    if (texture.ok()) store.images.put(*texture, std::move(wrapped));
    return texture;
}

Result<Buffer> Device::import_buffer(VkBuffer buffer, std::size_t size, VkBufferUsageFlags usage) {
    if (!buffer || size == 0) return Status(Error::invalid_argument, "an import needs a buffer and its size");
    Result<Buffer> handle = reserve_buffer(*this, size);
    if (!handle.ok()) return handle;
    driver(*this).store().buffers.put(
        *handle, std::make_unique<GpuBuffer>(GpuBuffer{.buffer = buffer, .size = size, .usage = usage}));
    return handle;
}

NativeDevice Device::native() {
    return driver(*this).store().gpu;
}

Result<NativeImage> Device::native(Texture texture) {
    DRAWQ_VK_TRY(expose_texture(*this, texture));
    return NativeImage(driver(*this).store().images[texture]);
}

Result<VkBuffer> Device::native(Buffer buffer) {
    DRAWQ_VK_TRY(check_live(*this, buffer));
    return driver(*this).store().buffers[buffer].buffer;
}

}  // namespace drawq::vulkan
