// The extent of a node's content.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <unordered_map>

#include "drawq/sprite/tree.hpp"
#include "sprite/tree/extent.hpp"

namespace drawq::sprite::tree {

/// Measures content, and watches what the measures rely on.
///
/// An effect or a font may change without an edit of the nodes that point to it. Each distinct one is
/// therefore listed here with what was assumed of it, and is looked at once in every draw. An entry that no
/// node holds is dropped unread, since its effect or font may be gone.
class Contents {
public:
    /// What the extent of one node relies on.
    struct Hold {
        const Effect* effect = nullptr;
        const Font* font = nullptr;
    };

    /// In the space of `Node::content_transform`.
    Bounds extent(const Node& node);

    /// Watches what `node` points to, until `release`.
    Hold hold(const Node& node);
    void release(const Hold& hold);

    /// Looks at all that is held, and gives whether any has changed since the last look.
    bool look();
    [[nodiscard]] bool has_changed(const Hold& hold) const;

private:
    /// All that the extent of a text needs of its font, so that a text is measured without being laid out.
    struct FontReach {
        Bounds ink = nowhere;  // Of all the glyphs, from the pen.
        float least_step = 0;  // Of the pen, from one glyph to the next.
        float most_step = 0;
        float line_height = 0;
        bool operator==(const FontReach&) const = default;
    };

    template <class Assumed>
    struct Watch {
        Assumed assumed{};
        std::uint32_t holds = 0;
        bool has_changed = false;
    };

    static bool assumption_of(const Effect& effect) { return effect.moves_vertices; }
    static FontReach assumption_of(const Font& font);
    template <class Watches>
    static typename Watches::mapped_type& watch(Watches& watches, typename Watches::key_type watched);
    template <class Watches>
    static bool look_at_all(Watches& watches);

    Bounds text_extent(const Text& text, Flip flip);

    std::pmr::unsynchronized_pool_resource memory_;  // Keeps the memory of dropped entries.
    std::pmr::unordered_map<const Effect*, Watch<bool>> effects_{&memory_};
    std::pmr::unordered_map<const Font*, Watch<FontReach>> fonts_{&memory_};
};

}  // namespace drawq::sprite::tree
