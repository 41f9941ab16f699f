// Drawing inside a render pass that the engine began.
#include "engine.hpp"
#include "inputs_shader.hpp"
#include "support/workers.hpp"

namespace drawq::test {
namespace {

/// Whether the pass is a VkRenderPass, and whether it takes secondary command buffers.
class CallersPass : public AdoptingTest, public testing::WithParamInterface<std::tuple<bool, bool>> {
protected:
    static constexpr Size size{4, 1};

    CallersPass() { adopt(); }

    /// Begins a pass that clears the engine's picture to blue.
    void enter(const std::function<void()>& while_recording = [] {}) {
        const vulkan::NativeImage image = must(host().native(picture.color()));
        ASSERT_OK(host().wait());
        commands = begin_recording();
        while_recording();
        change_layout(image.layout, VK_IMAGE_LAYOUT_GENERAL);
        vulkan::NativePass pass{.color_format = image.format, .secondary = is_secondary};
        pass.render_pass = begin_pass(view_of(image), image.format);
        ASSERT_OK(guest->enter_pass(pass));
    }

    Pixels leave_and_read() {
        EXPECT_OK(guest->leave_pass());
        (is_classic ? vkCmdEndRenderPass : vkCmdEndRendering)(commands);
        change_layout(VK_IMAGE_LAYOUT_GENERAL, must(host().native(picture.color())).layout);
        submit_recording(commands);
        return picture.read().pixels;
    }

    Status draw_dot(const Draw& draw, int x, Target target = Target::none) {
        return paint(target, size, [&](Recorder& out) { out.submit(0U, draw, bytes_of(dot(x))); }, {});
    }

    Texture paged(Color color) {
        return must(guest->create_texture({.size = {1, 1}, .paged = true}, bytes_of(color)));
    }

    /// Fills one pixel from the picture's place in its page.
    Status draw_from_page(Texture texture, int x, std::function<Status()> begin_hook = {}) {
        const Picture place = *guest->picture(texture);
        const Size page = guest->picture(place.page)->size;
        const Box box{{static_cast<float>(-place.x), static_cast<float>(-place.y),
                       static_cast<float>(page.width), static_cast<float>(page.height)},
                      {}};
        const std::array extent{1.0F, 1.0F};
        Frame frame(*guest);
        frame.begin();
        frame
            .add_pass({.view = {.size = size, .viewport = {x, 0, 1, 1}, .uniforms = bytes_of(extent)},
                       .begin = std::move(begin_hook)})
            .add_bucket({})
            .recorder()
            .submit(0U, textured(place.page), bytes_of(box));
        return frame.end();
    }

    const bool is_classic = std::get<0>(GetParam());
    const bool is_secondary = std::get<1>(GetParam());

private:
    VkImageView view_of(const vulkan::NativeImage& image) {
        const VkImageViewCreateInfo info{VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                         nullptr,
                                         0,
                                         image.image,
                                         VK_IMAGE_VIEW_TYPE_2D,
                                         image.format,
                                         {},
                                         whole};
        VkImageView view = VK_NULL_HANDLE;
        EXPECT_EQ(vkCreateImageView(spy.device, &info, nullptr, &view), VK_SUCCESS);
        spy.clean_up.emplace_back([view, device = spy.device] { vkDestroyImageView(device, view, nullptr); });
        return view;
    }

    VkRenderPass begin_pass(VkImageView view, VkFormat format) {
        const VkClearValue ground{.color = {{0, 0, 1, 1}}};
        const VkRect2D area{{}, {size.width, size.height}};
        if (is_classic) {
            const VkAttachmentDescription attachment{.format = format,
                                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                                     .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                                     .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                                     .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
            return begin_classic_pass(
                spy.device, commands, std::array{attachment}, std::array{view}, std::array{ground}, area,
                is_secondary ? VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS : VK_SUBPASS_CONTENTS_INLINE,
                spy.clean_up);
        }
        const VkRenderingAttachmentInfo attachment{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                                   .imageView = view,
                                                   .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                                   .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                                   .clearValue = ground};
        VkRenderingInfo info{VK_STRUCTURE_TYPE_RENDERING_INFO, nullptr, 0, area, 1, 0, 1, &attachment};
        if (is_secondary) info.flags = VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT;
        vkCmdBeginRendering(commands, &info);
        return VK_NULL_HANDLE;
    }

    void change_layout(VkImageLayout from, VkImageLayout to) {
        const VkImageMemoryBarrier barrier{
            .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
            .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
            .oldLayout = from,
            .newLayout = to,
            .image = must(host().native(picture.color())).image,
            .subresourceRange = whole};
        constexpr VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
        vkCmdPipelineBarrier(commands, all, all, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    }

    static constexpr VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    Offscreen picture{host(), size};
    VkCommandBuffer commands = VK_NULL_HANDLE;

    void TearDown() override { vkQueueWaitIdle(host().native().queue); }
};

INSTANTIATE_TEST_SUITE_P(, CallersPass, testing::Combine(testing::Bool(), testing::Bool()));

TEST_P(CallersPass, DrawsOverWhatIsThereAndClearsOnlyItsViewport) {
    enter();
    Frame frame(*guest);
    frame.begin();
    frame.add_pass({.view = {.size = size, .viewport = {2, 0, 1, 1}}, .clear = to_blank});
    open_pass(frame, Target::none, size, {}).submit(0U, plain, bytes_of(dot(1, 0, red)));
    ASSERT_OK(frame.end());
    EXPECT_EQ(leave_and_read(), (Pixels{blue, red, blank, blue}));
}

TEST_P(CallersPass, NoUpdateRunsAheadOfADrawThatReadsItAsAViewsInputStorageOrIndirectCalls) {
    share_inputs();
    const std::array units{
        TextureBinding{must(guest->create_texture({.size = {1, 1}, .kind = TextureKind::array}))}};
    const std::array storage{buffer_of(red)};
    const Indirect indirect{.calls = must(guest->create_buffer(bytes_of(Call{6, 1}))),
                            .instances = must(guest->create_buffer(bytes_of(dot(2))))};
    Draw draw = shaded(inputs_shader, {.textures = units, .storage = storage});
    draw.geometry = must(guest->tables().add(Geometry{.buffers = square.buffers, .indirect = indirect}));
    enter();
    EXPECT_OK(guest->update(storage[0], 0, bytes_of(green)));
    ASSERT_OK(paint(Target::none, size, [&](Recorder& out) { out.submit(0U, draw); }, {}));
    for (const Buffer read :
         {shared.buffers[0].buffer, shared.storage[0], storage[0], indirect.calls, indirect.instances})
        EXPECT_EQ(guest->update(read, 0, bytes_of(blank)).error(), Error::resource_queued);
    EXPECT_EQ(guest->update(shared.textures[0].texture, {0, 0, 1, 1}, bytes_of(red)).error(),
              Error::resource_queued);
    EXPECT_EQ(leave_and_read(), (Pixels{blue, blue, {0, 255, 7, 255}, blue}));
}

TEST_P(CallersPass, IsLabelledAndTimed) {
    frame_options.gpu_times = true;
    enter();
    ASSERT_OK(draw_dot(plain, 0));
    EXPECT_EQ(guest->gpu_ms(1), std::nullopt);
    EXPECT_EQ(leave_and_read(), (Pixels{Color{}, blue, blue, blue}));
    ASSERT_OK(guest->wait());
    EXPECT_GE(guest->gpu_ms(1).value_or(-1), 0);
    ASSERT_EQ(spy.labels.size(), 1);
    EXPECT_EQ(spy.labels.begin()->second, "pass(boxes())");
}

TEST_P(CallersPass, RefusesAStencilTestWithNoStencil) {
    box_pipeline.stencil.test = Compare::equal;
    plain.pipeline = must(guest->tables().add(box_pipeline));
    enter();
    EXPECT_TRUE(fails_with(draw_dot(plain, 0), Error::invalid_argument, "stencil"));
    EXPECT_EQ(leave_and_read(), Pixels(4, blue));
}

TEST_P(CallersPass, GoesOnAfterACallbackThrows) {
    enter();
    EXPECT_THROW(static_cast<void>(
                     paint(Target::none, size, [](Recorder& out) { out.submit(0U, [] { throw 7; }); }, {})),
                 int);
    ASSERT_OK(draw_dot(textured(texture_of(red)), 1));
    EXPECT_EQ(leave_and_read(), (Pixels{blue, red, blue, blue}));
}

TEST_P(CallersPass, RunsUploadsAndOtherTargetsAheadOfIt) {
    enter();
    const Offscreen layer(*guest, size);
    ASSERT_OK(draw_dot(textured(texture_of(green)), 0, layer.target()));
    const Draw layer_draw = textured(layer.color());
    ASSERT_OK(paint(Target::none, size,
                    [&](Recorder& out) { out.submit(0U, layer_draw, bytes_of(Box{{1, 0, 4, 1}, {}})); }, {}));
    EXPECT_EQ(leave_and_read(), (Pixels{blue, green, blank, blank}));
}

TEST_P(CallersPass, RefusesToRunAheadOfAUseThatItMustFollow) {
    const Texture drawn = texture_of(red);
    const Texture not_yet_drawn = texture_of(red);
    const Offscreen layer(*guest, size);
    enter();
    ASSERT_OK(draw_dot(textured(drawn), 0));
    ASSERT_OK(draw_dot(textured(layer.color()), 3));
    EXPECT_EQ(guest->update(drawn, {0, 0, 1, 1}, bytes_of(green)).error(), Error::resource_queued);
    EXPECT_EQ(guest->copy(not_yet_drawn, drawn).error(), Error::resource_queued);
    EXPECT_EQ(guest->update(square.buffers.indices, 0, bytes_of(0)).error(), Error::resource_queued);
    EXPECT_EQ(draw_dot(plain, 0, layer.target()).error(), Error::resource_queued);
    ASSERT_OK(guest->update(not_yet_drawn, {0, 0, 1, 1}, bytes_of(green)));
    ASSERT_OK(draw_dot(textured(not_yet_drawn), 1));
    EXPECT_EQ(leave_and_read(), (Pixels{red, green, blue, blank}));

    enter();
    EXPECT_OK(guest->update(drawn, {0, 0, 1, 1}, bytes_of(green)));
    ASSERT_OK(draw_dot(textured(drawn), 0));
    EXPECT_EQ(leave_and_read(), (Pixels{green, blue, blue, blue}));
}

TEST_P(CallersPass, NoUseOfAPageBlocksAnotherPictureInIt) {
    const Texture first = paged(red);
    const Texture second = paged(red);
    const Texture third = paged(red);
    Texture late = Texture::none;
    enter([&] {
        late = paged(green);
        EXPECT_OK(guest->settle_pages());
        EXPECT_OK(guest->update(third, {0, 0, 1, 1}, bytes_of(blank)));
    });
    ASSERT_OK(draw_from_page(first, 0));
    ASSERT_OK(
        draw_from_page(second, 1, [&] { return guest->update(second, {0, 0, 1, 1}, bytes_of(green)); }));
    ASSERT_OK(guest->update(first, {0, 0, 1, 1}, bytes_of(green)));  // Too late for the first draw.
    ASSERT_OK(draw_dot(textured(third), 2));
    const Texture inside = paged(red);
    ASSERT_OK(guest->settle_pages());
    ASSERT_OK(draw_from_page(inside, 3));
    EXPECT_EQ(guest->picture(late)->page, Texture::none);
    EXPECT_EQ(leave_and_read(), (Pixels{red, green, blank, red}));

    ASSERT_OK(guest->settle_pages());
    EXPECT_EQ(guest->picture(late)->page, guest->picture(first)->page);
    EXPECT_EQ(must(guest->read(late)).pixels, Pixels{green});
}

TEST_P(CallersPass, GivesACallbackItsCommandBufferAndBindsAllAgainAfterIt) {
    const auto scribble = [&] {
        VkCommandBuffer inside = must(guest->command_buffer());
        const VkClearAttachment to_green{VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {{0, 1, 0, 1}}}};
        const VkClearRect middle{{{1, 0}, {2, 1}}, 0, 1};
        vkCmdClearAttachments(inside, 1, &to_green, 1, &middle);
        const VkViewport corner{0, 0, 1, 1, 0, 1};
        vkCmdSetViewport(inside, 0, 1, &corner);
        vkCmdSetScissor(inside, 0, 1, &middle.rect);
    };
    enter();
    ASSERT_OK(paint(Target::none, size, [&](Recorder& out) {
        out.submit(0U, plain, bytes_of(Box{{0, 0, 2, 1}, red}));
        out.submit(0U, scribble);
        out.submit(0U, plain, bytes_of(Box{{2, 0, 2, 1}, red}));
    }));
    EXPECT_EQ(leave_and_read(), (Pixels{red, green, red, red}));
}

TEST_P(CallersPass, RecordsInParallelOnlyWhereItTakesSecondaryCommandBuffers) {
    frame_options = {.batching = Batching::none, .parallel_for = workers(2)};
    enter();
    ASSERT_OK(paint(Target::none, size, [&](Recorder& out) {
        for (int i = 0; i < 600; ++i) out.submit(0U, plain, bytes_of(dot(i / 300, 0, i % 2 ? green : red)));
    }));
    EXPECT_EQ(leave_and_read(), (Pixels{green, green, blank, blank}));
    EXPECT_EQ(spy.secondaries_run > 1, is_secondary);
}

}  // namespace
}  // namespace drawq::test
