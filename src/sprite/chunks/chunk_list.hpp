// The quads of a batch or of a map's layer, in painting order.
//
// A *chunk* is up to 32 quads that follow each other in that order. Chunks are the leaves of a tree in which
// each node knows the bounds and the number of the quads under each child. So the chunks in a view are found
// in painting order, whatever the layout, and an edit anywhere takes a few steps.
//
// A node that has more than one owner never changes: an edit first copies it. A copy of a list therefore
// shares all its nodes, and a canvas that holds a chunk knows by its address that it is still the same.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <memory_resource>
#include <vector>

#include "drawq/config.h"
#include "drawq/pixels.hpp"
#include "sprite/corners.hpp"

namespace drawq::sprite::detail {

inline constexpr std::uint32_t quads_in_chunk = 32;
inline constexpr std::uint32_t no_animation = ~std::uint32_t{0};

struct ChunkQuad {
    Corners corners;  ///< In the list's own space, and in the order of the area's corners.
    Rect area;
    Texture texture = Texture::none;
    Color color{};
    std::uint32_t animation = no_animation;  ///< In a `Flipbook`.
    std::array<std::uint32_t, 4> tag{};      ///< For the list's owner.
};

DRAWQ_API ChunkQuad chunk_quad_of(const Sprite& sprite, const Transform& transform, Color color, Flip flip);

struct ChunkNode;

/// A node, with what its parent knows of it.
struct ChunkLink {
    Bounds bounds = no_bounds;
    std::size_t count = 0;
    std::shared_ptr<ChunkNode> node{};
};

/// It has quads or children, never both.
struct ChunkNode {
    std::vector<ChunkQuad> quads;
    std::vector<ChunkLink> children;
};

/// The quads of a chunk from `first` up to `end`.
struct ChunkPart {
    const ChunkLink* chunk;
    std::uint32_t first;
    std::uint32_t end;
};

/// Makes `shared` the only owner of its value, so that it may change it.
template <class Value>
Value& unshared(std::shared_ptr<Value>& shared) {
    if (shared == nullptr) {
        shared = std::make_shared<Value>();
    } else if (shared.use_count() > 1) {
        shared = std::make_shared<Value>(*shared);
    } else {
        // Another thread may just have let go of the value, and its reads must come before the change.
#ifdef DRAWQ_SANITIZES_THREADS
        std::shared_ptr<Value>(shared).reset();  // The sanitizer knows no fences, and this orders them too.
#else
        std::atomic_thread_fence(std::memory_order_acquire);
#endif
    }
    return *shared;
}

class DRAWQ_API ChunkList {
public:
    [[nodiscard]] std::size_t size() const { return root_.count; }
    [[nodiscard]] const ChunkQuad& operator[](std::size_t index) const;

    void insert(std::size_t index, const ChunkQuad& quad);
    void set(std::size_t index, const ChunkQuad& quad);
    void erase(std::size_t index);

    /// The index of the first quad that is not `is_before`. All that are must come first.
    template <class Test>
    [[nodiscard]] std::size_t partition_point(Test is_before) const {
        std::size_t low = 0;
        for (std::size_t high = size(); low < high;) {
            const std::size_t middle = low + (high - low) / 2;
            if (is_before((*this)[middle])) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /// Appends the chunks that touch `view`, cut to the quads from `first` up to `end`.
    void find(const Bounds& view, std::size_t first, std::size_t end, std::pmr::vector<ChunkPart>& out) const;

private:
    ChunkLink root_;
    int height_ = 0;  ///< How many nodes lie above a chunk.
};

}  // namespace drawq::sprite::detail
