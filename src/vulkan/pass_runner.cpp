#include "vulkan/pass_runner.hpp"

#include <algorithm>

#include "vulkan/attachments.hpp"
#include "vulkan/fixed_state.hpp"

namespace drawq::vulkan {
namespace {

/// Hands each texture and buffer that a list reads to a function.
template <class OnRead>
class InputFinder final : public CommandVisitor {
public:
    InputFinder(Store& store, OnRead on_read) : store_(store), on_read_(on_read) {}

    void find(const CommandList& list) {
        for (const TextureBinding& texture : list.view().textures) bind_texture(0, texture);
        bind_uniforms({}, {.buffers = list.view().buffers, .storage = list.view().storage});
        list.visit(*this);
    }

    void bind_texture(std::uint32_t /*unit*/, const TextureBinding& texture) override {
        on_read_(store_.images[texture.texture].last_use);
    }
    void bind_uniforms(MaterialId /*id*/, const Material& material) override {
        for (const BufferRange& range : material.buffers) on_read_(store_.buffers[range.buffer].last_use);
        for (const Buffer buffer : material.storage) on_read_(store_.buffers[buffer].last_use);
    }
    void bind_geometry(const GeometryBuffers& buffers) override {
        on_read_(store_.buffers[buffers.vertices].last_use);
        on_read_(store_.buffers[buffers.indices].last_use);
    }
    void bind_kept_data(Buffer buffer, std::size_t /*offset*/) override {
        on_read_(store_.buffers[buffer].last_use);
    }
    void draw_indirect(Buffer buffer, std::size_t /*offset*/, std::uint32_t /*count*/) override {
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

}  // namespace

PassRunner::PassRunner(Store& store, Timeline& timeline, Timers& timers, const CommandList& list,
                       const Slice& data)
    : setup_{store, list, {}, data},
      gpu_(store.gpu),
      timeline_(timeline),
      timers_(timers),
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
    if (list_.is_timed()) {
        const Result<std::uint64_t> timer = timers_.add();
        DRAWQ_VK_TRY(timer.status());
        timer_ = *timer;
    }
    DRAWQ_VK_TRY(in_callers_pass_ ? run_in_callers_pass() : run_on_target(setup_.store.targets[view.target]));

    CallCounts total{.timer = timer_};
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
    finder.find(list_);
    return status;
}

Status PassRunner::run_in_callers_pass() {
    setup_.pass = *timeline_.callers_pass();
    if (!setup_.pass.secondary) lanes_ = 1;
    return record(timeline_.callers_commands());
}

Status PassRunner::run_on_target(const TargetDesc& target) {
    Attachments attachments;
    DRAWQ_VK_TRY(attachments.claim(setup_.store, timeline_, list_.view()));
    setup_.pass = formats_of(setup_.store, target);
    setup_.pass.secondary = lanes_ > 1;

    const Result<VkCommandBuffer> commands = timeline_.commands();
    DRAWQ_VK_TRY(commands.status());
    const Transfer transfer = timeline_.transfer(*commands);
    Status recorded;
    {
        const Label label(gpu_, *commands, list_.name());
        timers_.start(*commands, timer_);
        attachments.begin(gpu_, transfer, setup_.pass, list_);
        // Whatever fails or throws, the rendering must end and the images must return to their layouts.
        const OnExit end([&] {
            attachments.end(gpu_, transfer);
            timers_.stop(*commands, timer_);
        });
        recorded = record(*commands);
    }
    DRAWQ_VK_TRY(timeline_.flush());
    return recorded;
}

Status PassRunner::record(VkCommandBuffer primary) {
    if (!setup_.pass.secondary) return write_lane(0, primary);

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
    const ColorFormats colors(pass);
    const VkCommandBufferInheritanceRenderingInfo formats{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO,
        .colorAttachmentCount = colors.count,
        .pColorAttachmentFormats = colors.formats.data(),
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
    Status written = write_lane(index, *commands);
    DRAWQ_VK_TRY(check(gpu_.EndCommandBuffer(*commands), "record commands"));
    return written;
}

/// If the caller's render pass takes secondary command buffers, nothing else may go into it. So there the
/// lanes themselves hold the label, the timestamps and the clear.
Status PassRunner::write_lane(std::size_t index, VkCommandBuffer commands) {
    if (!in_callers_pass_) return write_calls(index, commands);
    const Label label(gpu_, commands, list_.name());
    if (index == 0) {
        timers_.start(commands, timer_);
        clear_in_pass(gpu_, commands, setup_.pass, list_);
    }
    Status written = write_calls(index, commands);
    if (index + 1 == lanes_) timers_.stop(commands, timer_);
    return written;
}

/// Each lane takes an equal run of the chunks, so the cuts do not depend on threads.
Status PassRunner::write_calls(std::size_t index, VkCommandBuffer commands) {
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
