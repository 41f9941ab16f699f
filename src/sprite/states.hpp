// From a style to the ids of its pipeline and material, usually without a look at the tables.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "drawq/sprite/canvas.hpp"

namespace drawq::sprite::detail {

/// Within n nested stencil clips, the pixels that may be drawn hold n.
enum class StencilUse : std::uint8_t { none, test, reset, enter, leave };

/// Holds one use of each entry that a canvas draws with, and remembers recent ones by a short, exact key.
template <class Entry>
class HeldEntries {
public:
    struct Recent {
        std::uint64_t handle = 0;
        std::uint64_t settings = 0;
        Id<Entry> id{};

        [[nodiscard]] bool is(std::uint64_t other_handle, std::uint64_t other_settings) const {
            return handle == other_handle && settings == other_settings && id != Id<Entry>{};
        }
    };

    /// The one place where this key may be remembered.
    Recent& recent(std::uint64_t handle, std::uint64_t settings) {
        constexpr std::uint64_t golden = 0x9E37'79B9'7F4A'7C15;
        return recent_[((handle + settings * golden) * golden) >> (64 - recent_bits)];
    }

    Result<Id<Entry>> hold(Tables& tables, const Entry& entry);
    /// Releases what has not been drawn with since the last sweep.
    void sweep(Tables& tables);
    [[nodiscard]] std::size_t added_since_sweep() const { return added_; }

private:
    static constexpr int recent_bits = 8;

    struct Held {
        Id<Entry> id{};
        bool used = false;
    };

    std::array<Recent, std::size_t{1} << recent_bits> recent_{};
    std::vector<Held> held_;  // By the id's index.
    std::size_t added_ = 0;
};

class States {
public:
    States(Tables& tables, const CanvasHandles& handles) : tables_(tables), handles_(handles) {}
    States(const States&) = delete;
    States& operator=(const States&) = delete;
    ~States();

    /// Sets the pipeline and material of `draw`. On failure it tells `recorder` and gives false.
    bool find(Texture texture, const Style& style, StencilUse stencil, Draw& draw, Recorder& recorder) {
        const Effect& effect = style.effect != nullptr ? *style.effect : no_effect;
        return find_pipeline(effect, style.blend, stencil, draw, recorder) &&
               find_material(effect, binding_of(texture, style), draw, recorder);
    }

    /// Counts one `Canvas::begin`, and now and then releases what has fallen out of use.
    void age();

private:
    static constexpr Effect no_effect{};

    /// A byte for each value.
    template <class... Values>
    static std::uint64_t packed(Values... values) {
        static_assert((sizeof(Values) + ...) <= 8);
        std::uint64_t bits = 0;
        int shift = -8;
        ((bits |= static_cast<std::uint64_t>(values) << (shift += 8)), ...);
        return bits;
    }

    static std::uint8_t packed_flags(const Effect& effect) {
        return static_cast<std::uint8_t>(int{effect.moves_vertices} | int{effect.reads_target} << 1 |
                                         int{effect.textures.empty()} << 2);
    }

    [[nodiscard]] TextureBinding binding_of(Texture texture, const Style& style) const {
        if (texture == Texture::none) return {handles_.white, {}};
        return {texture, {style.filter, style.filter, MipFilter::none, style.wrap, style.wrap}};
    }

    bool find_pipeline(const Effect& effect, const Blend& blend, StencilUse stencil, Draw& draw,
                       Recorder& recorder) {
        const std::uint64_t settings =
            packed(blend.src_color, blend.dst_color, blend.src_alpha, blend.dst_alpha, blend.color_op,
                   blend.alpha_op, stencil, packed_flags(effect));
        const auto shader = static_cast<std::uint64_t>(effect.shader);
        auto& recent = pipelines_.recent(shader, settings);
        if (!recent.is(shader, settings)) [[unlikely]] {
            recent = {shader, settings, hold_pipeline(effect, blend, stencil, recorder)};
        }
        draw.pipeline = recent.id;
        return draw.pipeline != PipelineId{};
    }

    bool find_material(const Effect& effect, const TextureBinding& binding, Draw& draw, Recorder& recorder) {
        if (!effect.uniforms.empty() || !effect.textures.empty()) {
            draw.material = hold_material(effect, binding, recorder);
            return draw.material != MaterialId{};
        }
        const auto texture = static_cast<std::uint64_t>(binding.texture);
        const std::uint64_t settings = packed(binding.sampler.magnify, binding.sampler.wrap_u);
        auto& recent = materials_.recent(texture, settings);
        if (!recent.is(texture, settings)) [[unlikely]] {
            recent = {texture, settings, hold_material(effect, binding, recorder)};
        }
        draw.material = recent.id;
        return draw.material != MaterialId{};
    }

    // Each names nothing after a failure.
    [[gnu::noinline]] PipelineId hold_pipeline(const Effect& effect, const Blend& blend, StencilUse stencil,
                                               Recorder& recorder);
    [[gnu::noinline]] MaterialId hold_material(const Effect& effect, const TextureBinding& binding,
                                               Recorder& recorder);
    void sweep();

    Tables& tables_;
    CanvasHandles handles_;
    HeldEntries<Pipeline> pipelines_;
    HeldEntries<Material> materials_;
    std::uint32_t begins_since_sweep_ = 0;
};

}  // namespace drawq::sprite::detail
