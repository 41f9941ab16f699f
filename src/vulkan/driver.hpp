// The Device's operations, on Vulkan.
#pragma once

#include "vulkan/headless.hpp"
#include "vulkan/pass_runner.hpp"

namespace drawq::vulkan {

class VulkanDriver final : public drawq::Driver {
public:
    /// `headless` is null for an adopted device.
    static Result<std::unique_ptr<VulkanDriver>> open(const NativeDevice& native, const Options& options,
                                                      std::unique_ptr<Headless> headless);

    VulkanDriver(std::unique_ptr<Headless> headless, std::uint32_t frames_in_flight);
    ~VulkanDriver() override { timeline_.finish(); }

    [[nodiscard]] std::string name() const override { return store_.gpu.name; }
    [[nodiscard]] Capabilities capabilities() const override;
    [[nodiscard]] FormatSupport supports(Format format) const override {
        return store_.formats[format].support;
    }

    Status create(Texture texture, const TextureDesc& desc, std::span<const std::byte> pixels) override;
    Status create(Buffer buffer, std::span<const std::byte> bytes) override;
    Status create(Shader shader, const ShaderSource& source) override;
    Status create(Target target, const TargetDesc& desc) override;

    void set_name(Buffer buffer, std::string_view name) override;
    [[nodiscard]] ShaderNeeds needs(Shader shader) override { return store_.programs[shader].needs(); }
    using drawq::Driver::prepare;
    Status prepare(const Pipeline& pipeline, std::uint32_t slots, Target target) override;

    void destroy(Texture texture) override { timeline_.retire(store_.images.take(texture)); }
    void destroy(Buffer buffer) override { timeline_.retire(store_.buffers.take(buffer)); }
    void destroy(Shader shader) override { timeline_.retire(store_.programs.take(shader)); }
    void destroy(Target target) override { store_.targets.take(target); }

    Status update(Texture texture, const Rect& area, std::span<const std::byte> pixels,
                  TextureSlice slice) override;
    Status update(Buffer buffer, std::size_t offset, std::span<const std::byte> bytes) override;
    Status copy(Texture from, Texture to) override;
    Status dispatch(const Dispatch& dispatch) override;
    Status read(Texture texture, Image& image) override;
    Status wait() override { return timeline_.wait(); }

    Status copy_region(Texture from, const Rect& area, Texture to, std::int32_t x, std::int32_t y) override;
    Status create_page(Texture page, Size size) override;
    Status update_page(Texture page, const Rect& area, std::span<const std::byte> pixels) override;
    [[nodiscard]] bool can_copy_to_page(Texture texture) const override;

    Status begin_frame() override { return timeline_.prepare(); }
    Status end_frame() override { return timeline_.end_flight(); }
    Result<std::span<std::byte>> map(std::size_t size) override;
    Result<CallCounts> execute(const CommandList& list) override;
    std::optional<double> gpu_ms(std::uint64_t timer) override { return timers_.milliseconds(timer); }

    Status wait_for(const Semaphore& semaphore);
    Status signal(const Semaphore& semaphore);
    Status acquired(GpuImage& image, VkSemaphore available);
    Status ready_to_present(GpuImage& image, VkSemaphore drawn);
    /// Sets a resource's `is_shared`, before its native object is handed out.
    Status share(bool& is_shared);

    Result<VkCommandBuffer> command_buffer();
    [[nodiscard]] bool is_running() const { return running_ != nullptr; }
    Store& store() { return store_; }
    Timeline& timeline() { return timeline_; }

private:
    /// A command buffer outside any render pass, and a copy of some bytes, or zeros, that it can read.
    struct Work {
        Transfer transfer;
        Slice staged;
    };

    Status start(const NativeDevice& native);
    Status create_defaults();
    Status write_page(Texture page, bool can_run_ahead, const std::function<Status()>& write);
    Status replace_image(Texture page);
    Result<Work> begin_work(std::span<const std::byte> bytes = {}, std::size_t least_size = 0);
    Status write(GpuBuffer& buffer, std::size_t offset, std::span<const std::byte> bytes);
    Status claim_for_transfer(GpuImage& image, VkImageUsageFlags usage);

    std::unique_ptr<Headless> headless_;
    Store store_;
    Timeline timeline_;
    Timers timers_{store_.gpu, timeline_};
    bool has_page_work_ = false;  // Since the last list.
    Slice mapped_;
    const PassRunner* running_ = nullptr;
};

}  // namespace drawq::vulkan
