// A stand-in for an engine that has its own Vulkan device, and a drawq device that adopts it and draws boxes.
#pragma once

#include <array>
#include <optional>

#include "drawq/frame.hpp"
#include "spy.hpp"
#include "support/devices.hpp"

namespace drawq::test {

inline constexpr Color red{255, 0, 0, 255};
inline constexpr Color green{0, 255, 0, 255};
inline constexpr Color blue{0, 0, 255, 255};
inline constexpr Color blank{0, 0, 0, 0};
inline constexpr Clear to_blank{.color = std::array<float, 4>{}, .depth = 1.0F, .stencil = std::uint8_t{0}};

using Pixels = std::vector<Color>;

void submit(VkQueue queue, std::span<const VkCommandBuffer> commands, VkFence fence = VK_NULL_HANDLE);

/// The first attachment is colour and a second is depth. It has no dependency and changes no layout.
VkRenderPass begin_classic_pass(VkDevice device, VkCommandBuffer commands,
                                std::span<const VkAttachmentDescription> attachments,
                                std::span<const VkImageView> views, std::span<const VkClearValue> clears,
                                const VkRect2D& area, VkSubpassContents contents,
                                std::vector<std::function<void()>>& clean_up);

/// One instance for `box_shader`.
struct Box {
    std::array<float, 4> area;
    Color tint;
    std::uint32_t slot = 0;
};

/// Covers one pixel.
Box dot(int x, int y = 0, Color tint = {});

class AdoptingTest : public testing::Test {
protected:
    ~AdoptingTest() override;

    /// The engine. It makes the test's native images and reads them back.
    static vulkan::Device& host();
    static vulkan::NativeDevice spied_on();
    /// Opens `guest`, and makes `plain` on it.
    void adopt(const vulkan::Options& options = {}, const vulkan::NativeDevice& native = spied_on());

    Texture texture_of(Color color);
    /// `plain`, with another texture.
    Draw textured(Texture texture, std::span<const std::byte> uniforms = {});
    /// `plain`, with another shader and material.
    Draw shaded(const ShaderSource& shader, const Material& material);
    Buffer buffer_of(Color color);
    /// Fills `shared` with what `inputs_shader` needs of a view. Its three parts add up to a blue of 7.
    void share_inputs();
    Recorder& open_pass(Frame& frame, Target target, Size size, const Clear& clear = to_blank,
                        bool is_2d = false);
    /// A frame of one pass.
    Status paint(Target target, Size size, const std::function<void(Recorder&)>& painting,
                 const Clear& clear = to_blank);

    /// Begins a command buffer of the engine's, and hands it to the guest.
    VkCommandBuffer begin_recording();
    void submit_recording(VkCommandBuffer commands);

    Spy spy;
    std::unique_ptr<vulkan::Device> guest;
    Pipeline box_pipeline;
    Geometry square;
    Draw plain;  ///< An opaque square in the instance's tint.
    /// What every pass's view has.
    struct {
        std::vector<TextureBinding> textures;
        std::vector<BufferRange> buffers;
        std::vector<Buffer> storage;
    } shared;
    FrameOptions frame_options;
    FrameStats stats;  ///< Of the last `paint`.
};

}  // namespace drawq::test
