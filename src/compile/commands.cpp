// Turns batch records into commands, leaving out every bind that changes nothing.
#include "compile/commands.hpp"

#include <algorithm>
#include <optional>

#include "base/jobs.hpp"
#include "drawq/config.h"

namespace drawq {
namespace detail {
namespace {

// Enough calls to pay for a secondary command buffer and its full set of binds.
constexpr std::size_t batches_per_chunk = 512;

/// Walks a list's batches and calls the visitor for each bind and draw. It remembers what is bound.
class Player {
public:
    Player(const Commands& list, CommandVisitor& visitor) : list_(list), visitor_(visitor) {}

    /// The batches are counted through all sections.
    void play(std::size_t first, std::size_t last) {
        const Section* section =
            std::ranges::upper_bound(list_.sections, first, {}, &Section::batches_before);
        for (; first < last; ++section) {
            const Section& current = section[-1];
            const std::size_t start = current.first + (first - current.batches_before);
            const std::size_t count = std::min(current.last - start, last - first);
            play(current, start, start + count);
            first += count;
        }
    }

private:
    struct Bound {
        PipelineId pipeline{};
        std::uint32_t shader_slots = 0;
        std::array<std::optional<TextureBinding>, max_textures> textures{};
        MaterialId uniforms{};
        std::optional<GeometryBuffers> buffers;
        std::optional<std::pair<Buffer, std::size_t>> data;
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

    DRAWQ_INLINE_CALLS void play(const Section& section, std::size_t first, std::size_t last) {
        const DrawPass& pass = *section.pass;
        visitor_.begin_bucket(section.name);
        bound_.clip.reset();  // Each pass numbers its own.
        const PlacedCallback* callback = pass.callback_from(first);
        const auto callbacks_skipped = static_cast<std::size_t>(callback - pass.callback_from(section.first));
        std::size_t number =
            section.batches_before + (first - section.first) - section.callbacks_before - callbacks_skipped;
        const TablesState& tables = list_.tables;
        const bool has_colors = list_.first_colored_batch.has_value();
        const Call* const calls = pass.calls.data();
        const Batch* const end = pass.batches.data() + last;
        const std::size_t calls_end = pass.batches[first].first_call + pass.calls_of(first, last).size();
        // A batch whose pipeline, data and clip are bound. Most often the next one has the same.
        const Batch* model = nullptr;
        for (const Batch* batch = pass.batches.data() + first; batch != end; ++batch) {
            const Geometry& geometry = tables.geometries[batch->geometry];
            if (model != nullptr && binds_like(*model, *batch) && !geometry.is_indirect()) [[likely]] {
                bind_material_and_geometry(tables, pass, *batch, geometry);
            } else if (batch->is_callback()) {
                visitor_.call_back(*callback++->callback);
                bound_ = {};
                model = nullptr;
                continue;
            } else {
                bind(section, *batch, geometry);
                model = geometry.is_indirect() ? nullptr : batch;
            }
            if (has_colors) [[unlikely]]
                visitor_.set_batch_color(
                    batch_color(*list_.first_colored_batch + number++, list_.batch_colors));
            const std::size_t last_call = batch + 1 != end ? batch[1].first_call : calls_end;
            draw(*batch, geometry, {calls + batch->first_call, last_call - batch->first_call});
        }
    }

    static bool binds_like(const Batch& a, const Batch& b) {
        return a.pipeline == b.pipeline && a.shader_slots == b.shader_slots &&
               a.data_offset == b.data_offset && a.clip == b.clip;
    }

    DRAWQ_NEVER_INLINE void bind(const Section& section, const Batch& batch, const Geometry& geometry) {
        const TablesState& tables = list_.tables;
        if (batch.pipeline != bound_.pipeline || batch.shader_slots != bound_.shader_slots) {
            bound_.pipeline = batch.pipeline;
            bound_.shader_slots = batch.shader_slots;
            visitor_.bind_pipeline(batch.pipeline, tables.pipelines[batch.pipeline], batch.shader_slots);
        }
        bind_material_and_geometry(tables, *section.pass, batch, geometry);
        const auto [buffer, offset] = geometry.indirect.instances != Buffer::none
                                          ? std::pair(geometry.indirect.instances, std::size_t{0})
                                          : std::pair(section.buffer, section.data_start + batch.data_offset);
        if (changes(bound_.data, {buffer, offset}))
            buffer == Buffer::none ? visitor_.bind_data(offset) : visitor_.bind_kept_data(buffer, offset);
        if (!changes(bound_.clip, batch.clip)) return;
        const Clip clip = cut_to(list_.pass_view.viewport, section.pass->clips[batch.clip]);
        if (changes(bound_.scissor, clip.scissor)) visitor_.set_scissor(clip.scissor);
        if (changes(bound_.stencil_reference, clip.stencil_reference)) {
            visitor_.set_stencil_reference(static_cast<std::uint8_t>(clip.stencil_reference));
        }
    }

    DRAWQ_ALWAYS_INLINE void bind_material_and_geometry(const TablesState& tables, const DrawPass& pass,
                                                        const Batch& batch, const Geometry& geometry) {
        const Material& material = tables.materials[batch.material].view();
        std::uint32_t unit = 0;
        for (const TextureBinding& texture : pass.textures_of(batch, tables)) {
            std::optional<TextureBinding>& bound = bound_.textures[unit];
            if (changes(bound, as_bound(texture))) visitor_.bind_texture(unit, *bound);
            ++unit;
        }
        if ((material.uniforms.size() | material.buffers.size() | material.storage.size()) != 0 &&
            batch.material != bound_.uniforms) {
            const MaterialId before = std::exchange(bound_.uniforms, batch.material);
            if (!same_uniforms(material, tables.materials[before].view()))
                visitor_.bind_uniforms(batch.material, material);
        }
        if (batch.geometry != GeometryId{} && changes(bound_.buffers, geometry.buffers))
            visitor_.bind_geometry(geometry.buffers);
    }

    void draw(const Batch& batch, const Geometry& geometry, std::span<const Call> calls) {
        const Call& call = calls.front();
        if (batch.geometry == GeometryId{}) {
            visitor_.draw_quads(call.first_instance, call.instance_count);
        } else if (calls.size() > 1) {
            visitor_.multi_draw(calls);
        } else if (geometry.is_indirect()) {
            visitor_.draw_indirect(geometry.indirect.calls, geometry.indirect.offset,
                                   geometry.indirect.count);
        } else if (list_.has_instancing) {
            visitor_.draw(call);
        } else {
            for (std::uint32_t i = 0; i < call.instance_count; ++i) {
                visitor_.draw({call.count, 1, call.first, call.base_vertex, call.first_instance + i});
            }
        }
    }

    const Commands& list_;
    CommandVisitor& visitor_;
    Bound bound_;
};

}  // namespace

void Commands::add(Section section) {
    if (section.first == section.last) return;
    section.batches_before = batch_count;
    section.callbacks_before = callback_count;
    sections.push_back(section);
    batch_count += section.last - section.first;
    callback_count += static_cast<std::size_t>(section.pass->callback_from(section.last) -
                                               section.pass->callback_from(section.first));
}

// Hues a golden angle apart, in three shades, so that neighbouring batches never look alike.
Color batch_color(std::uint64_t batch, std::span<const Color> given) {
    if (!given.empty()) return given[batch % given.size()];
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

using detail::commands_of;

std::string_view CommandList::name() const {
    return commands_of(*this).pass_name;
}

const View& CommandList::view() const {
    return commands_of(*this).pass_view;
}

const Clear& CommandList::clear() const {
    return commands_of(*this).load;
}

bool CommandList::keeps_depth() const {
    return commands_of(*this).stores_depth;
}

bool CommandList::keeps_color(std::size_t attachment) const {
    return attachment < max_colors && commands_of(*this).stores_colors[attachment];
}

bool CommandList::is_timed() const {
    return commands_of(*this).wants_timer;
}

std::span<const std::byte> CommandList::data() const {
    return commands_of(*this).mapped;
}

const ParallelFor& CommandList::parallel_for() const {
    return commands_of(*this).jobs;
}

bool CommandList::has_callbacks() const {
    return commands_of(*this).callback_count != 0;
}

void CommandList::visit(CommandVisitor& visitor) const {
    detail::Player(commands_of(*this), visitor).play(0, commands_of(*this).batch_count);
}

std::size_t CommandList::chunk_count() const {
    return detail::divide_up(commands_of(*this).batch_count, detail::batches_per_chunk);
}

void CommandList::visit_chunk(std::size_t chunk, CommandVisitor& visitor) const {
    if (chunk >= chunk_count()) return;
    const std::size_t first = chunk * detail::batches_per_chunk;
    detail::Player(commands_of(*this), visitor)
        .play(first, std::min(first + detail::batches_per_chunk, commands_of(*this).batch_count));
}

}  // namespace drawq
