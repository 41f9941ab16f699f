// Barriers, and load and store actions. A software driver draws the same picture whatever they are, and the
// validation layer does not see the attachments of dynamic rendering, so these compare them with the
// specification.
#include "engine.hpp"
#include "fetching_shader.hpp"
#include "shift_shader.hpp"

namespace drawq::test {
namespace {

/// One side of a barrier.
struct Side {
    VkPipelineStageFlags stages;
    VkAccessFlags reads;
    VkAccessFlags writes;
    VkImageLayout layout;
};

constexpr Side as_sampled{VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT, 0,
                          VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
constexpr Side as_color{VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, VK_ACCESS_COLOR_ATTACHMENT_READ_BIT,
                        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
constexpr Side as_depth{
    VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT, VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
    VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
constexpr Side as_written{VK_PIPELINE_STAGE_TRANSFER_BIT, 0, VK_ACCESS_TRANSFER_WRITE_BIT,
                          VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};

constexpr Side as_anything(VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED) {
    return {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_READ_BIT, VK_ACCESS_MEMORY_WRITE_BIT,
            layout};
}

constexpr Spy::Barrier between(const Side& from, const Side& to) {
    return {from.stages, from.writes, from.layout, to.stages, to.reads | to.writes, to.layout};
}

struct Barriers : AdoptingTest {
    using List = std::vector<Spy::Barrier>;

    Barriers() { adopt(); }

    Texture make(Format format, std::uint32_t samples = 1) {
        return must(guest->create_texture({.size = {1, 1}, .format = format, .samples = samples}));
    }

    List barriers_of(const std::function<Status()>& work) {
        spy.barriers.clear();
        EXPECT_OK(work());
        return spy.barriers;
    }

    List barriers_of(PassDesc pass, const TargetDesc& target) {
        pass.view = {must(guest->create_target(target)), {1, 1}};
        return barriers_of([&] {
            Frame frame(*guest);
            frame.begin();
            frame.add_pass(pass);
            return frame.end();
        });
    }

    List barriers_of_update(Texture texture) {
        return barriers_of([&] { return guest->update(texture, {0, 0, 1, 1}, bytes_of(red)); });
    }
};

TEST_F(Barriers, AShadowMapGoesBetweenTheDepthTestsAndTheShadersThatSampleIt) {
    EXPECT_EQ(barriers_of({.clear = {.depth = 1.0F}}, {.depth = make(Format::depth)}),
              (List{between(as_sampled, as_depth), between(as_depth, as_sampled)}));
}

TEST_F(Barriers, SamplesStayAttachmentsAndEachHasItsOwnActions) {
    const TargetDesc target{.color = make(Format::rgba16f, 4),
                            .depth = make(Format::depth_stencil, 4),
                            .more_colors = {make(Format::rgba8, 4), make(Format::rgba8, 4)},
                            .resolves = {make(Format::rgba16f)}};
    const PassDesc pass{
        .clear = {.color = {{0, 0, 0, 1}}, .discard_colors = {true, true}, .discard_depth = true},
        .keep_depth = false,
        .keep_colors = {false, true, true}};
    const Spy::Barrier color_again = between(as_color, as_color);
    EXPECT_EQ(barriers_of(pass, target),
              (List{between(as_sampled, as_color), color_again, color_again, color_again,
                    between(as_depth, as_depth), between(as_color, as_sampled)}));
    std::vector<std::tuple<VkAttachmentLoadOp, VkAttachmentStoreOp, bool>> actions;
    actions.reserve(spy.attachments.size());
    for (const VkRenderingAttachmentInfo& each : spy.attachments)
        actions.emplace_back(each.loadOp, each.storeOp, each.resolveMode == VK_RESOLVE_MODE_AVERAGE_BIT);
    EXPECT_EQ(actions, (decltype(actions){
                           {VK_ATTACHMENT_LOAD_OP_CLEAR, VK_ATTACHMENT_STORE_OP_DONT_CARE, true},
                           {VK_ATTACHMENT_LOAD_OP_DONT_CARE, VK_ATTACHMENT_STORE_OP_STORE, false},
                           {VK_ATTACHMENT_LOAD_OP_LOAD, VK_ATTACHMENT_STORE_OP_STORE, false},
                           {VK_ATTACHMENT_LOAD_OP_DONT_CARE, VK_ATTACHMENT_STORE_OP_DONT_CARE, false}}));
}

TEST_F(Barriers, WhatADispatchWritesIsReadyForEveryReadOfADraw) {
    const Shader shift = must(guest->create_shader(shift_shader));
    const std::array storage{square.buffers.vertices};
    const Side as_read{VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT |
                           VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |
                           VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_INDEX_READ_BIT |
                           VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT |
                           VK_ACCESS_SHADER_READ_BIT};
    const Side as_storage{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT,
                          VK_ACCESS_SHADER_WRITE_BIT};
    EXPECT_EQ(barriers_of([&] {
                  return guest->dispatch({.shader = shift, .storage = storage, .uniforms = bytes_of(0.0)});
              }),
              (List{between(as_read, as_storage), between(as_storage, as_read)}));
}

TEST_F(Barriers, VertexShadersWaitOnlyOnceOneOfThemSamples) {
    const Offscreen target(*guest, {1, 1});
    const Texture texture = make(Format::rgba8);
    EXPECT_EQ(barriers_of_update(texture),
              (List{between(as_sampled, as_written), between(as_written, as_sampled)}));

    spy.barriers.clear();
    const std::array units{TextureBinding{texture}};
    const Draw draw = shaded(fetching_shader, {units, bytes_of(std::array<float, 4>{})});
    EXPECT_EQ(spy.barriers, List{between(as_anything(), as_anything())});
    ASSERT_OK(paint(target.target(), {1, 1}, [&](Recorder& out) { out.submit(0U, draw, bytes_of(dot(0))); }));
    Side in_both = as_sampled;
    in_both.stages |= VK_PIPELINE_STAGE_VERTEX_SHADER_BIT;
    EXPECT_EQ(barriers_of_update(texture),
              (List{between(in_both, as_written), between(as_written, in_both)}));
    EXPECT_EQ(target.read().pixels, Pixels{red});
}

TEST_F(Barriers, ThoseInTheCallersCommandBufferAllowForAShaderThatIsMadeLater) {
    const Texture texture = make(Format::rgba8);
    VkCommandBuffer commands = begin_recording();
    EXPECT_EQ(
        barriers_of_update(texture).at(1).after,
        VkPipelineStageFlags{VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |
                             VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT});
    submit_recording(commands);
}

TEST_F(Barriers, WhatTheCallerHoldsIsOrderedWithEverything) {
    const Texture texture = make(Format::rgba8);
    const auto share = [&] { return guest->native(texture).status(); };
    EXPECT_EQ(barriers_of(share), List{between(as_anything(), as_anything())});
    EXPECT_EQ(barriers_of(share), List{});
    const Side theirs = as_anything(as_sampled.layout);
    const List expected{between(theirs, as_written), between(as_written, theirs)};
    EXPECT_EQ(barriers_of_update(texture), expected);
    EXPECT_EQ(barriers_of_update(must(guest->import_texture(must(guest->native(texture)), {.size = {1, 1}}))),
              expected);
}

}  // namespace
}  // namespace drawq::test
