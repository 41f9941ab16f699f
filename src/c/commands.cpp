#include "c/commands.hpp"

#include <algorithm>

#include "c/guard.hpp"

namespace drawq::capi {
namespace {

/// For a `Material` or a `View`.
template <class Reads>
drawq_material material_for_c(const Reads& reads) {
    return {pointer_as<drawq_texture_binding>(reads.textures.data()),
            reads.textures.size(),
            reads.uniforms.data(),
            reads.uniforms.size(),
            pointer_as<drawq_buffer_range>(reads.buffers.data()),
            reads.buffers.size(),
            pointer_as<drawq_buffer>(reads.storage.data()),
            reads.storage.size()};
}

drawq_actions actions_for_c(const CommandList& list) {
    const Clear& clear = list.clear();
    drawq_actions actions{};
    for (std::size_t i = 0; i < max_colors; ++i) {
        drawq_color_actions& color = actions.colors[i];
        color.clears = clear.color_of(i).has_value();
        if (color.clears) std::ranges::copy(*clear.color_of(i), color.value);
        color.discards_before = clear.discard_colors[i];
        color.discards_after = !list.keeps_color(i);
    }
    actions.depth = {.clears_depth = clear.depth.has_value(),
                     .depth = clear.depth.value_or(0),
                     .clears_stencil = clear.stencil.has_value(),
                     .stencil = clear.stencil.value_or(0),
                     .discards_before = clear.discard_depth,
                     .discards_after = !list.keeps_depth()};
    return actions;
}

class UsersVisitor final : public CommandVisitor {
public:
    explicit UsersVisitor(const drawq_visitor& given) : to_(given) {}

    void begin_bucket(std::string_view name) override { tell(to_.begin_bucket, name.data(), name.size()); }
    void bind_pipeline(PipelineId id, const Pipeline& pipeline, std::uint32_t slots) override {
        tell(to_.bind_pipeline, id.bits, pointer_as<drawq_pipeline>(&pipeline), slots);
    }
    void bind_texture(std::uint32_t unit, const TextureBinding& binding) override {
        tell(to_.bind_texture, unit, pointer_as<drawq_texture_binding>(&binding));
    }
    void bind_uniforms(MaterialId id, const Material& material) override {
        material_ = material_for_c(material);
        tell(to_.bind_uniforms, id.bits, &material_);
    }
    void bind_geometry(const GeometryBuffers& buffers) override {
        buffers_ = {as<drawq_buffer>(buffers.vertices), as<drawq_buffer>(buffers.indices),
                    buffers.index_type == IndexType::uint16};
        tell(to_.bind_geometry, &buffers_);
    }
    void bind_data(std::size_t offset) override { tell(to_.bind_data, offset); }
    void bind_kept_data(Buffer buffer, std::size_t offset) override {
        tell(to_.bind_kept_data, as<drawq_buffer>(buffer), offset);
    }
    void set_scissor(const Rect& scissor) override {
        tell(to_.set_scissor, pointer_as<drawq_rect>(&scissor));
    }
    void set_stencil_reference(std::uint8_t reference) override {
        tell(to_.set_stencil_reference, reference);
    }
    void set_batch_color(Color color) override { tell(to_.set_batch_color, pointer_as<drawq_color>(&color)); }
    void draw(const Call& call) override { tell(to_.draw, pointer_as<drawq_call>(&call)); }
    void multi_draw(std::span<const Call> calls) override {
        if (to_.multi_draw == nullptr) return CommandVisitor::multi_draw(calls);
        tell(to_.multi_draw, pointer_as<drawq_call>(calls.data()), calls.size());
    }
    void draw_indirect(Buffer buffer, std::size_t offset, std::uint32_t count) override {
        tell(to_.draw_indirect, as<drawq_buffer>(buffer), offset, count);
    }
    void draw_quads(std::uint32_t first, std::uint32_t count) override { tell(to_.draw_quads, first, count); }
    void call_back(const Callback& callback) override {
        if (to_.call_back == nullptr) return callback();
        const drawq_callback run{[](void* user) { (*static_cast<const Callback*>(user))(); },
                                 const_cast<Callback*>(&callback)};
        tell(to_.call_back, &run);
    }

private:
    template <class Function, class... Arguments>
    void tell(Function function, Arguments... arguments) const {
        if (function != nullptr) function(to_.user, arguments...);
    }

    const drawq_visitor& to_;
    // A visitor may keep pointers to what is bound.
    drawq_material material_{};
    drawq_geometry_buffers buffers_{};
};

const CommandList& list_of(const drawq_commands& commands) {
    return *static_cast<const CommandList*>(commands.list);
}

}  // namespace

drawq_commands commands_for_c(const CommandList& list) {
    const View& view = list.view();
    return {.name = list.name().data(),
            .name_size = list.name().size(),
            .view = {as<drawq_target>(view.target), as<drawq_size>(view.size), as<drawq_rect>(view.viewport),
                     material_for_c(view)},
            .actions = actions_for_c(list),
            .data = list.data().data(),
            .data_size = list.data().size(),
            .chunk_count = list.chunk_count(),
            .has_callbacks = list.has_callbacks(),
            .is_timed = list.is_timed(),
            .list = &list};
}

}  // namespace drawq::capi

using namespace drawq;
using namespace drawq::capi;

drawq_status drawq_visit(const drawq_commands* commands, const drawq_visitor* visitor, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(commands, visitor), [&] {
        if (const Fault fault = DRAWQ_GIVEN(commands->list)) return status_of(fault);
        UsersVisitor converted(*visitor);
        list_of(*commands).visit(converted);
        return Status();
    });
}

drawq_status drawq_visit_chunk(const drawq_commands* commands, size_t chunk, const drawq_visitor* visitor,
                               drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(commands, visitor), [&] {
        if (commands->list == nullptr || chunk >= list_of(*commands).chunk_count())
            return status_of(invalid("there is no such chunk"));
        UsersVisitor converted(*visitor);
        list_of(*commands).visit_chunk(chunk, converted);
        return Status();
    });
}
