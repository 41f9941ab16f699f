// The draws that one thread has made on one surface and that the core has not been given yet.
//
// A sprite is only its bytes here: one record, or four vertices. Neighbours with equal state form a *run*,
// which names that state once. State is kept as plain values, so recording touches no table and any thread
// can do it. The values become ids when the pass finishes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <vector>

#include "base/scratch.hpp"
#include "drawq/config.h"
#include "drawq/recorder.hpp"
#include "drawq/sprite/style.hpp"
#include "sprite/quad.hpp"
#include "sprite/record.hpp"

namespace drawq::sprite::detail {

/// Within n nested stencil clips, the pixels that may be drawn hold n.
enum class StencilUse : std::uint8_t { none, test, reset, enter, leave };

/// Whether such a draw only changes the stencil.
constexpr bool is_mask(StencilUse use) {
    return use != StencilUse::none && use != StencilUse::test;
}

/// A range of one of a list's arrays.
struct Slice {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    bool operator==(const Slice&) const = default;
};

/// All that draws must have in common to share a call.
struct DrawState {
    Texture texture = Texture::none;  ///< What is bound: a page, or a texture of its own.
    Shader effect = Shader::none;     ///< `none` lets the canvas choose the leanest of its own shaders.
    Blend blend{};                    ///< As the device gets it.
    Filter filter = Filter::nearest;
    Wrap wrap = Wrap::clamp;
    StencilUse stencil = StencilUse::none;
    std::uint8_t stencil_level = 0;
    bool is_records = false;
    bool is_paged = false;
    bool moves_vertices = false;
    bool reads_target = false;
    Rect scissor = no_scissor;  ///< Records carry their clip, so only vertices need this.
    Slice uniforms{};
    Slice textures{};
    GeometryId chunks{};  ///< If set, the run's bytes are instances of it, each of which names a chunk.
    bool operator==(const DrawState&) const = default;

    [[nodiscard]] bool is_chunks() const { return chunks != GeometryId{}; }
};

enum class RunKind : std::uint8_t {
    sprites,   ///< Each quad is a draw.
    one_draw,  ///< Its quads count as one draw.
    callback,
    branch,  ///< Stands for all the runs of another list.
};

/// A texture that a list draws with.
struct UsedPicture {
    Lanes size{0};    ///< Width, height, width, height.
    Lanes corner{0};  ///< In its page: x, y, x, y.
    Texture handle = Texture::none;
    Texture bound = Texture::none;  ///< Its page, or else its handle.
    std::uint32_t number_flags = 0;

    [[nodiscard]] bool is_paged() const { return bound != handle; }
    [[nodiscard]] bool holds(Lanes edges) const {
        return (at_most(Lanes(0), edges) & at_most(edges, size)) == all_lanes;
    }
};

class SpriteList {
public:
    struct Run {
        DrawState state;
        std::size_t start = 0;  ///< In `bytes`. It ends where the next begins.
        RunKind kind = RunKind::sprites;
        std::uint32_t item = 0;        ///< The number of its callback or branch.
        std::uint32_t extensions = 0;  ///< How many of its records are no quads.
        Slice label{};
        bool goes_on = false;  ///< With the one draw of the run before, in another state.
    };

    explicit SpriteList(std::pmr::memory_resource* memory)
        : runs(memory),
          pictures(memory),
          uniforms(memory),
          textures(memory),
          labels(memory),
          callbacks(memory),
          bytes_(memory) {}

    // A `Unit` is a record or a quad.
    template <class Unit>
    [[nodiscard]] bool has_room(std::size_t count) const {
        return static_cast<std::size_t>(limit_ - next_) >= count * sizeof(Unit);
    }
    /// Makes room, which is no part of the list until it is taken.
    template <class Unit>
    Unit* room(std::size_t count) {
        if (!has_room<Unit>(count)) grow(count * sizeof(Unit));
        return reinterpret_cast<Unit*>(next_);
    }
    template <class Unit>
    Unit* take(std::size_t count) {
        return reinterpret_cast<Unit*>(std::exchange(next_, next_ + count * sizeof(Unit)));
    }
    template <class Unit>
    void append(const Unit& unit) {
        std::memcpy(static_cast<void*>(room<Unit>(1)), &unit, sizeof unit);
        take<Unit>(1);
    }

    [[nodiscard]] std::span<const std::byte> bytes() const { return {bytes_.data(), next_}; }

    /// The bytes stay readable until more are written.
    void clear() {
        next_ = bytes_.data();
        runs.clear();
        pictures.clear();
        uniforms.clear();
        textures.clear();
        labels.clear();
        callbacks.clear();
        pixels = 0;
        culled = 0;
        needs_general_shader = false;
    }

    std::pmr::vector<Run> runs;
    std::pmr::vector<UsedPicture> pictures;
    std::pmr::vector<std::byte> uniforms;
    std::pmr::vector<TextureBinding> textures;
    std::pmr::string labels;
    std::pmr::vector<Callback> callbacks;
    double pixels = 0;
    std::uint64_t culled = 0;
    bool needs_general_shader = false;  ///< A draw with no effect has an extension or an added colour.

private:
    DRAWQ_NEVER_INLINE void grow(std::size_t more) {
        const std::size_t used = bytes().size();
        next_ = bytes_.room(used + more, used) + used;
        limit_ = bytes_.data() + bytes_.capacity();
    }

    drawq::detail::Scratch<std::byte> bytes_;
    std::byte* next_ = nullptr;
    std::byte* limit_ = nullptr;
};

/// The canvas's own shaders, from the one that does least to the one that does everything.
enum class Shading : std::uint8_t {
    copy,     ///< Aligned and white.
    aligned,  ///< Aligned, with any colour and with hulls.
    plain,    ///< Upright or turned, with no extension and no added colour.
    general,
    no_effect,  ///< It also colours by batch, and is the only one for vertices.
};

/// A run once its list is complete, with all that is needed to draw it.
struct ReadyRun {
    const SpriteList* list;
    const DrawState* state;
    std::span<const std::byte> bytes;
    std::size_t draws;
    RunKind kind;
    std::string_view label{};
    Callback* callback = nullptr;
    Shading shading = Shading::no_effect;
    bool is_opaque = false;  ///< Every pixel of it has an alpha of 1, so it needs no blending.
    bool has_extensions = false;

    [[nodiscard]] std::span<const Record> records() const {
        return {reinterpret_cast<const Record*>(bytes.data()), bytes.size() / sizeof(Record)};
    }
    /// Null if the record does not say.
    [[nodiscard]] const UsedPicture* picture_of(const Record& record) const {
        const std::uint32_t number = record.flags >> flag::picture_shift;
        return number != flag::unnumbered_picture ? &list->pictures[number] : nullptr;
    }
    [[nodiscard]] bool has_state_of(const ReadyRun& other) const {
        const bool has_values = state->uniforms.count + state->textures.count != 0;
        return (state == other.state || (*state == *other.state && (list == other.list || !has_values))) &&
               shading == other.shading && is_opaque == other.is_opaque && kind != RunKind::callback &&
               other.kind != RunKind::callback;
    }
};

}  // namespace drawq::sprite::detail
