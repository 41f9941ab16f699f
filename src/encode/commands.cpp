// Turns batch records into commands, leaving out every bind that changes nothing.
#include <algorithm>
#include <optional>

#include "base/jobs.hpp"
#include "encode/list_state.hpp"
#include "queue/trace.hpp"

namespace drawq {
namespace detail {
namespace {

// Enough calls to pay for a secondary command buffer and its full set of binds.
constexpr std::size_t batches_per_chunk = 512;

class Player {
public:
    Player(const ListState& list, CommandVisitor& visitor) : list_(list), visitor_(visitor) {}

    void play(std::size_t first, std::size_t last) {
        const ListedCallback* callback =
            std::ranges::lower_bound(list_.callbacks, first, {}, &ListedCallback::batch);
        for (std::size_t index = first; index < last; ++index) {
            const Batch& batch = list_.batches[index];
            if (batch.is_callback()) {
                visitor_.call_back(*callback++->callback);
                bound_ = {};
                continue;
            }
            bind(batch);
            if (list_.first_colored_batch) {
                const auto callbacks_before = static_cast<std::size_t>(callback - list_.callbacks.begin());
                visitor_.set_batch_color(batch_color(*list_.first_colored_batch + index - callbacks_before));
            }
            draw(batch, list_.calls_of(index, index + 1));
        }
    }

private:
    struct Bound {
        PipelineId pipeline{};
        std::uint32_t shader_slots = 0;
        std::array<std::optional<TextureBinding>, max_textures> textures{};
        MaterialId uniforms{};
        std::optional<GeometryBuffers> buffers;
        std::optional<std::uint32_t> data_offset;
        std::optional<std::uint32_t> clip;
        std::optional<Rect> scissor;
        std::optional<std::uint32_t> stencil_reference;
    };

    template <class T>
    static bool changes(std::optional<T>& bound, const T& value) {
        if (bound == value) return false;
        bound = value;
        return true;
    }

    void bind(const Batch& batch) {
        const TablesState& tables = list_.tables;
        if (batch.pipeline != bound_.pipeline || batch.shader_slots != bound_.shader_slots) {
            bound_.pipeline = batch.pipeline;
            bound_.shader_slots = batch.shader_slots;
            visitor_.bind_pipeline(batch.pipeline, tables.pipelines[batch.pipeline], batch.shader_slots);
        }
        bind_material(batch);
        if (batch.geometry != GeometryId{}) {
            const GeometryBuffers& buffers = tables.geometries[batch.geometry].buffers;
            if (changes(bound_.buffers, buffers)) visitor_.bind_geometry(buffers);
        }
        if (changes(bound_.data_offset, batch.data_offset)) visitor_.bind_data(batch.data_offset);
        if (!changes(bound_.clip, batch.clip)) return;
        const Clip& clip = list_.clips[batch.clip];
        if (changes(bound_.scissor, clip.scissor)) visitor_.set_scissor(clip.scissor);
        if (changes(bound_.stencil_reference, clip.stencil_reference)) {
            visitor_.set_stencil_reference(static_cast<std::uint8_t>(clip.stencil_reference));
        }
    }

    void bind_material(const Batch& batch) {
        const std::span<const TextureBinding> textures = list_.textures_of(batch);
        for (std::uint32_t unit = 0; unit < textures.size(); ++unit) {
            if (changes(bound_.textures[unit], textures[unit])) visitor_.bind_texture(unit, textures[unit]);
        }
        if (batch.material == bound_.uniforms) return;
        const Material& material = list_.tables.materials[batch.material].view();
        if (material.uniforms.empty() && material.buffers.empty()) return;
        const MaterialId before = std::exchange(bound_.uniforms, batch.material);
        if (!same_uniforms(material, list_.tables.materials[before].view())) {
            visitor_.bind_uniforms(batch.material, material);
        }
    }

    void draw(const Batch& batch, std::span<const Call> calls) {
        const Call& call = calls.front();
        if (batch.geometry == GeometryId{}) {
            visitor_.draw_quads(call.first_instance, call.instance_count);
        } else if (calls.size() > 1) {
            visitor_.multi_draw(calls);
        } else if (list_.capabilities.instancing) {
            visitor_.draw(call);
        } else {
            for (std::uint32_t i = 0; i < call.instance_count; ++i) {
                visitor_.draw({call.count, 1, call.first, call.base_vertex, call.first_instance + i});
            }
        }
    }

    const ListState& list_;
    CommandVisitor& visitor_;
    Bound bound_;
};

}  // namespace

// Hues a golden angle apart, in three shades, so that neighbouring batches never look alike.
Color batch_color(std::uint64_t batch) {
    const auto hue = static_cast<int>(batch * 587 % 1536);
    const auto shade = static_cast<int>(batch % 3);
    const auto channel = [&](int peak) {
        const int distance = std::abs((hue - peak + 2304) % 1536 - 768);
        const int strength = std::clamp(512 - distance, 0, 255);
        const int low = shade == 1 ? 110 : 30;
        const int high = shade == 2 ? 185 : 255;
        return static_cast<std::uint8_t>(low + strength * (high - low) / 255);
    };
    return {channel(0), channel(512), channel(1024), 255};
}

}  // namespace detail

const View& CommandList::view() const {
    return impl_->view;
}

const Clear& CommandList::clear() const {
    return impl_->clear;
}

bool CommandList::keeps_depth() const {
    return impl_->keeps_depth;
}

std::span<const std::byte> CommandList::data() const {
    return impl_->data;
}

const ParallelFor& CommandList::parallel_for() const {
    return impl_->parallel_for;
}

bool CommandList::has_callbacks() const {
    return !impl_->callbacks.empty();
}

void CommandList::visit(CommandVisitor& visitor) const {
    detail::Player(*impl_, visitor).play(0, impl_->batches.size());
}

std::size_t CommandList::chunk_count() const {
    return detail::divide_up(impl_->batches.size(), detail::batches_per_chunk);
}

void CommandList::visit_chunk(std::size_t chunk, CommandVisitor& visitor) const {
    if (chunk >= chunk_count()) return;
    const std::size_t first = chunk * detail::batches_per_chunk;
    detail::Player(*impl_, visitor)
        .play(first, std::min(first + detail::batches_per_chunk, impl_->batches.size()));
}

}  // namespace drawq
