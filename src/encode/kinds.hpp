// Turns the state of 2D draws into the plain numbers that the planner compares.
#pragma once

#include "base/numbering.hpp"
#include "encode/list_state.hpp"

namespace drawq::detail {

/// All that draws with the same ids and clip have in common.
struct Kind {
    Header header;
    Clip clip;              // Cut to the viewport.
    Bounds scissor;         // The clip's.
    std::uint32_t state;    // For the planner.
    std::uint32_t texture;  // For the planner; 0 unless `uses_slots`.
    std::uint32_t unit_size;
    std::uint32_t slot_stride;  // Bytes from one place for the slot to the next; 0 if the pipeline has none.
    std::uint32_t slot_offset;
    bool is_quads;
    bool is_records;
    bool uses_slots;  // Its one texture is no part of its state.
    bool stays_in_bounds;
};

/// Holds for one bucket of one list.
class Kinds {
public:
    explicit Kinds(std::pmr::memory_resource* memory)
        : kinds_(memory), identities_(memory), states_(memory), textures_(memory) {}

    void clear();
    void trim();

    /// The number of a draw's kind. A new kind is checked first.
    Status find(const Entry& entry, const ListState& list, std::uint32_t& number) {
        const Header header = entry.header();
        number = identities_.number({header.pipeline, header.material, header.geometry, entry.clip()});
        return number < kinds_.size() ? Status() : add(entry, list);
    }

    const Kind& operator[](std::uint32_t number) const { return kinds_[number]; }
    [[nodiscard]] const TextureBinding& texture(std::uint32_t number) const { return textures_[number]; }
    [[nodiscard]] std::size_t texture_count() const { return textures_.size(); }
    /// The most slots that every kind that uses slots can take.
    [[nodiscard]] std::uint32_t slot_limit() const { return slot_limit_; }

private:
    struct Identity {
        PipelineId pipeline;
        MaterialId material;
        GeometryId geometry;
        Clip clip;
        bool operator==(const Identity&) const = default;
    };

    /// With `uniforms`, the material counts by those instead of by its id.
    struct State {
        Identity identity;
        const Material* uniforms;
        bool operator==(const State& other) const;
    };

    struct Hash {
        std::uint64_t operator()(const Identity& identity) const {
            const Rect& scissor = identity.clip.scissor;
            const std::uint64_t ids = std::uint64_t{identity.pipeline.bits} << 32 | identity.material.bits;
            const std::uint64_t corner = mix(0, scissor.x, scissor.y);
            const std::uint64_t rest = mix(identity.geometry.bits, identity.clip.stencil_reference);
            return mix(corner ^ rest, ids, mix(ids, scissor.width, scissor.height));
        }
        std::uint64_t operator()(const State& state) const;
        std::uint64_t operator()(const TextureBinding& texture) const { return hash_of(texture); }
    };

    Status add(const Entry& entry, const ListState& list);

    List<Kind> kinds_;
    Numbering<Identity, Hash> identities_;
    Numbering<State, Hash> states_;
    Numbering<TextureBinding, Hash> textures_;
    std::uint32_t slot_limit_ = max_textures;
};

}  // namespace drawq::detail
