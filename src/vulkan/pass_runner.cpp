#include "vulkan/pass_runner.hpp"

#include <algorithm>

#include "device/srgb.hpp"

namespace drawq::vulkan {
namespace {

/// Hands each texture and buffer that a list reads to a function.
template <class OnRead>
class InputFinder final : public CommandVisitor {
public:
    InputFinder(Store& store, OnRead on_read) : store_(store), on_read_(on_read) {}

    void bind_texture(std::uint32_t /*unit*/, const TextureBinding& texture) override {
        on_read_(store_.images[texture.texture].last_use);
    }
    void bind_uniforms(MaterialId /*id*/, const Material& material) override {
        for (const BufferRange& range : material.buffers) on_read_(store_.buffers[range.buffer].last_use);
    }
    void bind_geometry(const GeometryBuffers& buffers) override {
        on_read_(store_.buffers[buffers.vertices].last_use);
        on_read_(store_.buffers[buffers.indices].last_use);
    }
    void bind_kept_data(Buffer buffer, std::size_t /*offset*/) override {
        on_read_(store_.buffers[buffer].last_use);
    }
    void bind_pipeline(PipelineId /*id*/, const Pipeline& /*pipeline*/, std::uint32_t /*slots*/) override {}
    void bind_data(std::size_t /*offset*/) override {}
    void set_scissor(const Rect& /*scissor*/) override {}
    void draw(const Call& /*call*/) override {}
    void multi_draw(std::span<const Call> /*calls*/) override {}
    void draw_quads(std::uint32_t /*first*/, std::uint32_t /*count*/) override {}
    void call_back(const Callback& /*callback*/) override {}

private:
    Store& store_;
    OnRead on_read_;
};

VkClearValue color_value(const Clear& clear, VkFormat format) {
    std::array<float, 4> color = clear.color.value_or(std::array<float, 4>{});
    if (is_srgb(format)) color = detail::decoded(color);
    return {.color = {.float32 = {color[0], color[1], color[2], color[3]}}};
}

/// GL clamps the depth, and Vulkan forbids one out of range.
VkClearValue depth_stencil_value(const Clear& clear) {
    const float depth = clear.depth.value_or(0);
    return {.depthStencil = {depth > 0 ? std::min(depth, 1.0F) : 0, clear.stencil.value_or(0)}};
}

VkRenderingAttachmentInfo attachment_info(const GpuImage* image, const Role& role, bool clears, bool keeps,
                                          const VkClearValue& value) {
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = image ? *image->target_view : VK_NULL_HANDLE,
            .imageLayout = role.layout,
            .loadOp = clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
            .storeOp = keeps ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .clearValue = value};
}

}  // namespace

NativePass formats_of(const Store& store, const TargetDesc& target) {
    NativePass pass;
    if (target.color != Texture::none) pass.color_format = store.images[target.color].format;
    if (target.depth == Texture::none) return pass;
    const GpuImage& depth = store.images[target.depth];
    pass.depth_format = depth.format;
    if (depth.meaning == Format::depth_stencil) pass.stencil_format = depth.format;
    return pass;
}

PassRunner::PassRunner(Store& store, Timeline& timeline, const CommandList& list, const Slice& data)
    : setup_{store, list, {}, data},
      gpu_(store.gpu),
      timeline_(timeline),
      list_(list),
      in_callers_pass_(list.view().target == Target::none) {
    // Callbacks run in order on the frame's thread.
    if (list.parallel_for() && !list.has_callbacks()) {
        lanes_ = std::clamp<std::size_t>(list.chunk_count(), 1, Timeline::most_lanes);
    }
}

Result<CallCounts> PassRunner::run() {
    const View& view = list_.view();
    if (in_callers_pass_ && !timeline_.callers_pass()) {
        return Status(Error::misused_frame,
                      "on Vulkan, a pass on Target::none must finish between enter_pass "
                      "and leave_pass");
    }
    DRAWQ_VK_TRY(claim_inputs());
    DRAWQ_VK_TRY(in_callers_pass_ ? run_in_callers_pass() : run_on_target(setup_.store.targets[view.target]));

    CallCounts total;
    for (const LaneOutcome& outcome : outcomes_) {
        total.draw_calls += outcome.counts.draw_calls;
        total.pipeline_changes += outcome.counts.pipeline_changes;
        total.texture_binds += outcome.counts.texture_binds;
    }
    return total;
}

Status PassRunner::claim_inputs() {
    if (!timeline_.callers_commands()) return {};
    Status status;
    InputFinder finder(setup_.store, [&](LastUse& last) {
        if (in_callers_pass_) {
            timeline_.note_read_in_callers_pass(last);
        } else if (status.ok()) {
            status = timeline_.claim(last, Timeline::Access::read);
        }
    });
    list_.visit(finder);
    return status;
}

Status PassRunner::run_in_callers_pass() {
    setup_.pass = *timeline_.callers_pass();
    if (!setup_.pass.secondary) lanes_ = 1;
    return record(timeline_.callers_commands());
}

Status PassRunner::run_on_target(const TargetDesc& target) {
    GpuImage* const color = target.color != Texture::none ? &setup_.store.images[target.color] : nullptr;
    GpuImage* const depth = target.depth != Texture::none ? &setup_.store.images[target.depth] : nullptr;
    for (GpuImage* image : {color, depth}) {
        if (image) DRAWQ_VK_TRY(timeline_.claim(image->last_use, Timeline::Access::write));
    }
    setup_.pass = formats_of(setup_.store, target);
    setup_.pass.secondary = lanes_ > 1;

    const Result<VkCommandBuffer> commands = timeline_.commands();
    DRAWQ_VK_TRY(commands.status());
    const Transfer barriers(gpu_, *commands);
    if (color) barriers.begin_use(*color, color_attachment);
    if (depth) barriers.begin_use(*depth, depth_attachment);
    begin_rendering(*commands, color, depth);
    Status recorded;
    {
        // Whatever fails or throws, the rendering must end and the images must return to their layouts.
        const OnExit end([&] {
            gpu_.CmdEndRendering(*commands);
            if (color) barriers.end_drawing(*color);
            if (depth) barriers.end_use(*depth, depth_attachment);
        });
        recorded = record(*commands);
    }
    DRAWQ_VK_TRY(timeline_.flush());
    return recorded;
}

/// The render area is the viewport, so the load action clears just that.
void PassRunner::begin_rendering(VkCommandBuffer commands, const GpuImage* color,
                                 const GpuImage* depth) const {
    const Clear& clear = list_.clear();
    const bool keeps = list_.keeps_depth();
    const VkClearValue farthest = depth_stencil_value(clear);
    const auto color_info = attachment_info(color, color_attachment, clear.color.has_value(), true,
                                            color_value(clear, setup_.pass.color_format));
    const auto depth_info =
        attachment_info(depth, depth_attachment, clear.depth.has_value(), keeps, farthest);
    const auto stencil_info =
        attachment_info(depth, depth_attachment, clear.stencil.has_value(), keeps, farthest);
    VkRenderingInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = to_native(list_.view().viewport),
        .layerCount = 1,
        .colorAttachmentCount = color ? 1U : 0U,
        .pColorAttachments = &color_info,
        .pDepthAttachment = depth ? &depth_info : nullptr,
        .pStencilAttachment = setup_.pass.stencil_format != VK_FORMAT_UNDEFINED ? &stencil_info : nullptr};
    if (setup_.pass.secondary) info.flags = VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT;
    gpu_.CmdBeginRendering(commands, &info);
}

void PassRunner::clear_in_pass(VkCommandBuffer commands) const {
    const Clear& clear = list_.clear();
    const VkClearRect area{to_native(list_.view().viewport), 0, 1};
    const auto clear_aspect = [&](VkFormat format, VkImageAspectFlags aspect, const VkClearValue& value) {
        const VkClearAttachment attachment{aspect, 0, value};
        if (format != VK_FORMAT_UNDEFINED) gpu_.CmdClearAttachments(commands, 1, &attachment, 1, &area);
    };
    const NativePass& pass = setup_.pass;
    if (clear.color)
        clear_aspect(pass.color_format, VK_IMAGE_ASPECT_COLOR_BIT, color_value(clear, pass.color_format));
    if (clear.depth) clear_aspect(pass.depth_format, VK_IMAGE_ASPECT_DEPTH_BIT, depth_stencil_value(clear));
    if (clear.stencil)
        clear_aspect(pass.stencil_format, VK_IMAGE_ASPECT_STENCIL_BIT, depth_stencil_value(clear));
}

Status PassRunner::record(VkCommandBuffer primary) {
    if (!setup_.pass.secondary) return write_calls(0, primary);

    timeline_.lane(lanes_ - 1);  // Lanes are made here, so that the jobs only look them up.
    const auto job = [this](std::size_t index) { outcomes_[index].status = record_secondary(index); };
    if (lanes_ > 1) {
        list_.parallel_for()(lanes_, job);
    } else {
        job(0);
    }
    for (const LaneOutcome& outcome : outcomes_) DRAWQ_VK_TRY(outcome.status);
    gpu_.CmdExecuteCommands(primary, static_cast<std::uint32_t>(lanes_), secondaries_.data());
    return {};
}

Status PassRunner::record_secondary(std::size_t index) {
    const NativePass& pass = setup_.pass;
    const VkCommandBufferInheritanceRenderingInfo formats{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO,
        .colorAttachmentCount = pass.color_format != VK_FORMAT_UNDEFINED ? 1U : 0U,
        .pColorAttachmentFormats = &pass.color_format,
        .depthAttachmentFormat = pass.depth_format,
        .stencilAttachmentFormat = pass.stencil_format,
        .rasterizationSamples = pass.samples};
    const VkCommandBufferInheritanceInfo inheritance{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO,
        .pNext = pass.render_pass ? nullptr : &formats,
        .renderPass = pass.render_pass,
        .subpass = pass.subpass};
    const Result<VkCommandBuffer> commands = timeline_.lane(index).begin_commands(&inheritance);
    DRAWQ_VK_TRY(commands.status());
    secondaries_[index] = *commands;
    Status written = write_calls(index, *commands);
    DRAWQ_VK_TRY(check(gpu_.EndCommandBuffer(*commands), "record commands"));
    return written;
}

/// Each lane takes an equal run of the chunks, so the cuts do not depend on threads.
Status PassRunner::write_calls(std::size_t index, VkCommandBuffer commands) {
    if (index == 0 && in_callers_pass_) clear_in_pass(commands);
    CallWriter writer(setup_, timeline_.lane(index), commands);
    if (lanes_ == 1) {
        serial_commands_ = commands;
        list_.visit(writer);
    } else {
        const std::size_t chunks = list_.chunk_count();
        const std::size_t end = chunks * (index + 1) / lanes_;
        for (std::size_t chunk = chunks * index / lanes_; chunk < end; ++chunk)
            list_.visit_chunk(chunk, writer);
    }
    outcomes_[index].counts = writer.counts();
    return writer.status();
}

}  // namespace drawq::vulkan
