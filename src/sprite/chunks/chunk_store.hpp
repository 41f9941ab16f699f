// The chunks that a canvas keeps on the GPU.
//
// They lie in the *slots* of one data texture, three texels a quad. A draw names slots, and chunk.vert makes
// the quads. A chunk is uploaded when it is first seen, and again only if a picture has moved in the pages or
// one of its animations has moved on. The store holds each chunk, so no edit can change it.
//
// Time is counted in *rounds*, and one ends whenever the canvas has no open pass. A slot that was drawn in
// this round is never overwritten, since its draw may not have run. One that has long been out of view is
// used again. If there is none, the texture is replaced by a larger one, up to a limit.
#pragma once

#include <span>

#include "drawq/device.hpp"
#include "sprite/chunks/chunk_draw.hpp"

namespace drawq::sprite::detail {

/// Completes a sprite pipeline for drawing chunks.
void feed_with_chunks(Pipeline& pipeline);

class ChunkStore {
public:
    /// A texture that quads of a chunk show, and why.
    struct Look {
        Texture texture;
        std::uint32_t animation;
        std::uint32_t pose;
        bool operator==(const Look&) const = default;
    };

    struct Slot {
        std::shared_ptr<const ChunkNode> chunk{};
        std::uint64_t round = 0;  ///< In which it was last drawn.
        std::uint64_t pages_version = 0;
        Texture bound = Texture::none;  ///< What all its quads sample. `none` if the GPU cannot draw them.
        std::uint32_t next = 0;         ///< With the same hash.
        std::uint32_t look_count = 0;
        float longest_side = 0;  ///< Of the bounds of any quad.
        std::array<Look, quads_in_chunk> looks{};
    };

    ChunkStore(Device& device, Texture white, std::pmr::memory_resource* memory)
        : device_(device), white_(white), slots_(memory), buckets_(memory) {}

    /// Makes the shader and the geometry, unless it has them. False if the device failed.
    bool make_program();
    /// Gives each part a slot, whose number it writes. False if there is no room, or the device failed.
    bool place(std::span<const ChunkPart> parts, const Flipbook* flipbook, std::span<std::uint32_t> numbers);
    [[nodiscard]] const Slot& slot(std::uint32_t number) const { return slots_[number]; }

    [[nodiscard]] Texture texture() const { return texture_; }
    [[nodiscard]] Shader shader() const { return shader_; }
    [[nodiscard]] GeometryId geometry() const { return geometry_; }

    void end_round();
    /// Frees the slots. Draws that were made with them stay good.
    void trim();
    /// Frees all that it has made on the device.
    void release();

private:
    static constexpr std::uint32_t no_slot = ~std::uint32_t{0};
    static constexpr std::uint32_t slots_in_row = 16;
    using QuadTexels = std::array<Lanes, 3>;

    [[nodiscard]] std::size_t most_slots() const;
    /// Starts anew, with room for at least `count` chunks.
    bool grow(std::size_t count);

    std::uint32_t& bucket_of(const ChunkNode* chunk);
    /// `no_slot` if there is no room.
    std::uint32_t slot_for(const ChunkLink& chunk, const Flipbook* flipbook);
    std::uint32_t spare_slot();
    void vacate(std::uint32_t number);
    void fill(std::uint32_t number, const Flipbook* flipbook);
    void upload();

    Device& device_;
    Texture white_;
    Shader shader_ = Shader::none;
    GeometryBuffers buffers_;
    GeometryId geometry_;
    Texture texture_ = Texture::none;

    std::pmr::vector<Slot> slots_;
    std::pmr::vector<std::uint32_t> buckets_;
    std::uint64_t round_ = 1;
    std::uint64_t pages_version_ = 0;
    std::uint32_t hand_ = 0;     ///< Where the search for a spare slot goes on.
    std::size_t looked_at_ = 0;  ///< Slots that it has passed in this round.
    bool has_failed_ = false;    ///< In this round.

    // Neighbours in a row are uploaded together.
    std::array<QuadTexels, std::size_t{slots_in_row} * quads_in_chunk> staged_{};
    std::uint32_t first_staged_ = 0;
    std::uint32_t staged_slots_ = 0;
};

}  // namespace drawq::sprite::detail
