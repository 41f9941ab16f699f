// From a run's state to the ids of its pipeline and material, usually without a look at the tables.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sprite/sprite_list.hpp"

namespace drawq::sprite::detail {

Pipeline pipeline_of(const DrawState& state, Shader shader, const Blend& blend, bool has_slots);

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
    /// With `pages_alone`, a page never shares a call with another texture, since each slot would slow every
    /// pixel.
    States(Tables& tables, bool pages_alone) : tables_(tables), pages_alone_(pages_alone) {}

    // On failure these tell `recorder` and name nothing.
    PipelineId pipeline(const DrawState& state, Shader shader, const Blend& blend, Recorder& recorder);
    /// `picture`, unless it is `none`, makes the material one of that picture within the page.
    MaterialId material(const DrawState& state, const SpriteList& list, Texture picture, Recorder& recorder);

    /// Counts one `Canvas::begin`, and now and then releases what has fallen out of use.
    void age();
    void release_all();

private:
    void sweep();

    Tables& tables_;
    bool pages_alone_;
    HeldEntries<Pipeline> pipelines_;
    HeldEntries<Material> materials_;
    std::uint32_t begins_since_sweep_ = 0;
};

}  // namespace drawq::sprite::detail
