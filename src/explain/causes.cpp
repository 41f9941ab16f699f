#include "explain/causes.hpp"

#include "explain/describe.hpp"
#include "explain/words.hpp"

namespace drawq::explaining {
namespace {

/// The last draw of one batch and the first of the next.
class Boundary {
public:
    Boundary(const Trace& trace, const TracedBucket& bucket, std::size_t batch, const Tables& tables)
        : trace_(trace),
          bucket_(bucket),
          tables_(tables),
          earlier_(members(bucket, batch - 1)),
          before_(side_of(earlier_.back())),
          after_(side_of(members(bucket, batch).front())) {}

    void add_differences(std::vector<Difference>& list) const {
        const auto add = [&](Cause cause, const auto& words) {
            Difference difference{cause, words(before_, after_), words(after_, before_)};
            if (!difference.before.empty() || !difference.after.empty())
                list.push_back(std::move(difference));
        };
        add(Cause::pipeline,
            [this](auto& one, auto& other) { return contrast(one.pipeline, other.pipeline, tables_); });
        add(Cause::blend, [](auto& one, auto& other) {
            return one.pipeline.blend == other.pipeline.blend ? "" : describe(one.pipeline.blend);
        });
        if (!textures_have_slots()) {
            add(Cause::texture, [this](auto& one, auto& other) {
                return contrast(one.material.textures, other.material.textures, tables_);
            });
        }
        add(Cause::uniforms, [](auto& one, auto& other) {
            std::string words = contrast_uniforms(one.material, other.material);
            const bool by_identity = one.material.is_mutable || other.material.is_mutable;
            if (!words.empty() || !by_identity || one.draw.material == other.draw.material) return words;
            return (one.material.is_mutable ? "mutable material " : "material ") +
                   std::to_string(one.draw.material.index());
        });
        add(Cause::clip, [](auto& one, auto& other) { return contrast(one.clip, other.clip); });
        if (before_.draw.geometry != after_.draw.geometry && !geometries_could_share()) {
            add(Cause::geometry, [this](auto& one, auto& /*other*/) {
                return one.pipeline.feed == Feed::instances ? describe(geometry_of(trace_, one.draw))
                       : one.pipeline.feed == Feed::quads   ? "quads"
                                                            : "records";
            });
        }
    }

    /// Why neighbours would not merge even with equal state, or nothing if they would.
    [[nodiscard]] std::string refusal() const {
        const Pipeline& pipeline = after_.pipeline;
        if (pipeline.reads_target) return "its shader reads the target";
        if (!pipeline.merges.adjacent) return "its pipeline does not allow merges.adjacent";
        return pipeline.feed == Feed::instances && !trace_.capabilities.instancing
                   ? "the back end has no instancing"
                   : "";
    }

    [[nodiscard]] Difference full_slots() const {
        std::vector<std::uint32_t> seen;
        std::vector<std::string> names;
        for (const std::uint32_t draw : earlier_) {
            if (std::ranges::find(seen, bucket_.textures[draw]) != seen.end()) continue;
            seen.push_back(bucket_.textures[draw]);
            names.push_back(texture_name(material_of(trace_, bucket_.draws[draw].draw)));
        }
        return {Cause::slots_full, listed(names, max_textures), texture_name(after_.material)};
    }

    [[nodiscard]] bool textures_have_slots() const {
        const auto has_slot = [](const Side& side) {
            return side.pipeline.texture_slots > 1 && has_plain_texture(side.material);
        };
        return bucket_.is_2d && bucket_.options.texture_slots > 1 && has_slot(before_) && has_slot(after_);
    }

private:
    struct Side {
        const Draw& draw;
        const Pipeline& pipeline;
        const TracedMaterial& material;
        ClipState clip;
    };

    [[nodiscard]] Side side_of(std::uint32_t index) const {
        const Draw& draw = bucket_.draws[index].draw;
        const Pipeline& pipeline = pipeline_of(trace_, draw);
        return {draw,
                pipeline,
                material_of(trace_, draw),
                {draw.scissor, bucket_.view.viewport, pipeline.stencil, draw.stencil_reference}};
    }

    [[nodiscard]] std::string texture_name(const TracedMaterial& material) const {
        return describe(material.textures.front().texture, tables_);
    }

    [[nodiscard]] bool geometries_could_share() const {
        return !bucket_.is_2d && share_multi_draw(trace_, before_.draw, after_.draw);
    }

    const Trace& trace_;
    const TracedBucket& bucket_;
    const Tables& tables_;
    std::span<const std::uint32_t> earlier_;
    Side before_;
    Side after_;
};

}  // namespace

std::vector<Difference> causes_within(const Trace& trace, const TracedBucket& bucket, std::size_t batch,
                                      const Tables& tables) {
    if (is_callback(bucket, batch - 1)) {
        const std::string& label = bucket.draws[members(bucket, batch - 1).front()].label;
        return {{Cause::callback, "", label.empty() ? "after a callback" : "after the callback " + label}};
    }
    std::vector<Difference> list;
    if (trace.batching == Batching::none) {
        list.push_back({Cause::unbatched, "", "batching is off"});
    } else if (bucket.batches[batch].reason == Reason::cap) {
        list.push_back({Cause::cap, "", "the cap is " + counted(bucket.options.max_quads, "quad")});
    }
    const Boundary boundary(trace, bucket, batch, tables);
    boundary.add_differences(list);
    if (std::string refusal = boundary.refusal(); !refusal.empty()) {
        list.push_back({Cause::unbatched, "", std::move(refusal)});
    }
    if (!list.empty()) return list;
    if (boundary.textures_have_slots()) return {boundary.full_slots()};
    return {{Cause::unbatched, "", "the plan left it apart"}};
}

}  // namespace drawq::explaining
