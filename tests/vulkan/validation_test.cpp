// The other tests lean on the validation layer. These show that it can fail them, and cover its blind spot.
#include <gtest/gtest-spi.h>

#include <cstdlib>

#include "engine.hpp"

namespace drawq::test {
namespace {

/// The messages of the failures that `action` adds.
std::string failures_of(const std::function<void()>& action) {
    testing::TestPartResultArray results;
    {
        const testing::ScopedFakeTestPartResultReporter reporter(&results);
        action();
    }
    std::string messages;
    for (int i = 0; i < results.size(); ++i) messages += results.GetTestPartResult(i).message();
    return messages;
}

struct Validation : AdoptingTest {
    Validation() { adopt(); }

    /// Clears, loads, copies and updates a target in one command buffer, with its passes as VkRenderPasses
    /// unless the layer is one that sees dynamic rendering.
    Pixels use_attachments(bool mipmaps) {
        const TextureDesc desc{.size = {2, 1}, .mipmaps = mipmaps};
        VkCommandBuffer commands = begin_recording();
        const Texture color = must(guest->create_texture(desc));
        const Texture copy = must(guest->create_texture(desc));
        const Texture depth = must(guest->create_texture({.size = {2, 1}, .format = Format::depth_stencil}));
        const Target target = must(guest->create_target({color, depth}));
        if (std::getenv("DRAWQ_TEST_NEWER_LAYER") == nullptr)
            spy.classic_depth_format = must(guest->native(depth)).format;
        const auto nothing = [](Recorder&) {};
        EXPECT_OK(paint(target, {2, 1}, nothing));
        EXPECT_OK(paint(target, {2, 1}, nothing, {.color = {{0, 1, 0, 1}}}));
        EXPECT_OK(guest->copy(color, copy));
        EXPECT_OK(guest->update(color, {0, 0, 1, 1}, bytes_of(red)));
        EXPECT_OK(paint(target, {2, 1}, nothing, {.depth = 0.5F}));
        submit_recording(commands);
        return must(guest->read(color)).pixels;
    }
};

TEST_F(Validation, FailsATestOnAMissingBarrier) {
    VkBuffer buffer = must(guest->native(square.buffers.vertices));
    VkCommandBuffer commands = must(guest->command_buffer());
    vkCmdFillBuffer(commands, buffer, 0, 4, 1);
    EXPECT_NONFATAL_FAILURE(vkCmdFillBuffer(commands, buffer, 0, 4, 2), "SYNC-HAZARD-WRITE-AFTER-WRITE");
}

TEST_F(Validation, FailsATestOnInvalidUse) {
    const VkRect2D negative{{-10, 0}, {30, 1}};
    EXPECT_NONFATAL_FAILURE(vkCmdSetScissor(must(guest->command_buffer()), 0, 1, &negative),
                            "VUID-vkCmdSetScissor");
}

TEST_F(Validation, FindsNoHazardAroundAttachments) {
    EXPECT_EQ(use_attachments(false), (Pixels{red, green}));
    EXPECT_EQ(use_attachments(true), (Pixels{red, green}));
}

TEST_F(Validation, WouldFindAHazardAroundAttachments) {
    spy.drops_source_access = true;
    EXPECT_NE(failures_of([&] { use_attachments(false); }).find("SYNC-HAZARD"), std::string::npos);
}

}  // namespace
}  // namespace drawq::test
