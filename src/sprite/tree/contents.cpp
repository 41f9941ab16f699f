#include "sprite/tree/contents.hpp"

#include <cmath>
#include <utility>

#include "sprite/text/characters.hpp"
#include "sprite/text/paragraph.hpp"

namespace drawq::sprite::tree {
namespace {

Bounds sprite_extent(const AtlasFrame& frame, Flip flip) {
    Box kept{frame.offset.x, frame.offset.y, static_cast<float>(frame.trimmed().width),
             static_cast<float>(frame.trimmed().height)};
    Vec2 size{static_cast<float>(frame.size().width), static_cast<float>(frame.size().height)};
    if (flip.diagonal) {
        kept = {kept.y, kept.x, kept.height, kept.width};
        std::swap(size.x, size.y);
    }
    const Transform mirror{
        {flip.x ? -1.0F : 1.0F, 0}, {0, flip.y ? -1.0F : 1.0F}, {flip.x ? size.x : 0, flip.y ? size.y : 0}};
    return placed(placed(extent_of(kept), mirror),
                  translate(-frame.pivot.x * size.x, -frame.pivot.y * size.y));
}

/// Broken triangles are everywhere, so that the canvas gets to report them.
Bounds triangles_extent(const Triangles& mesh) {
    const std::size_t corners = mesh.indices.empty() ? mesh.vertices.size() : mesh.indices.size();
    const auto is_missing = [&](std::uint32_t index) { return index >= mesh.vertices.size(); };
    if (corners % 3 != 0 || std::ranges::any_of(mesh.indices, is_missing)) return everywhere;
    Bounds extent = nowhere;
    for (const Vertex& vertex : mesh.vertices) extent = either(extent, extent_of(vertex.position));
    return extent;
}

}  // namespace

Contents::FontReach Contents::assumption_of(const Font& font) {
    // These comparisons pass over a NaN, which is right: no glyph is drawn at one.
    FontReach reach{.line_height = std::isnan(font.line_height) ? 0 : font.line_height};
    for (const Glyph& glyph : font.glyphs) {
        reach.ink = either(
            reach.ink, {glyph.offset.x, glyph.offset.y, glyph.offset.x + static_cast<float>(glyph.area.width),
                        glyph.offset.y + static_cast<float>(glyph.area.height)});
        reach.least_step = std::min(reach.least_step, glyph.advance);
        reach.most_step = std::max(reach.most_step, glyph.advance);
    }
    reach.most_step = std::max(reach.most_step, detail::space_of(font));
    reach.least_step = std::min(reach.least_step, detail::space_of(font));
    float least_kerning = 0;
    float most_kerning = 0;
    for (const Kerning& kerning : font.kerning) {
        least_kerning = std::min(least_kerning, kerning.amount);
        most_kerning = std::max(most_kerning, kerning.amount);
    }
    reach.least_step += least_kerning;
    reach.most_step += most_kerning;
    return reach;
}

template <class Watches>
typename Watches::mapped_type& Contents::watch(Watches& watches, typename Watches::key_type watched) {
    const auto [entry, is_new] = watches.try_emplace(watched);
    if (is_new) entry->second.assumed = assumption_of(*watched);
    return entry->second;
}

template <class Watches>
bool Contents::look_at_all(Watches& watches) {
    std::erase_if(watches, [](const auto& entry) { return entry.second.holds == 0; });
    bool any_has_changed = false;
    for (auto& [watched, entry] : watches) {
        const auto now = assumption_of(*watched);
        entry.has_changed = std::exchange(entry.assumed, now) != now;
        any_has_changed = any_has_changed || entry.has_changed;
    }
    return any_has_changed;
}

Bounds Contents::text_extent(const Text& text, Flip flip) {
    if (text.font == nullptr) return everywhere;  // So that it is reported.
    const FontReach& reach = watch(fonts_, text.font).assumed;
    if (is_nowhere(reach.ink)) return nowhere;

    // No byte moves the pen by more than one step, but a tab and the first byte of a wide blank, which may
    // take four spaces. The line separators of Unicode start with that byte too.
    std::size_t lines = 1;
    std::size_t longest = 0;
    std::size_t length = 0;
    for (const char byte : text.text) {
        length = byte == '\n' ? 0 : length + (byte == '\t' || byte == '\xE2' || byte == '\xE3' ? 4 : 1);
        lines += byte == '\n' || byte == '\r' || byte == '\xE2' ? 1 : 0;
        longest = std::max(longest, length);
    }
    // The pen is a sum of floats, and each step may round it up.
    const auto times = [](std::size_t count) {
        return static_cast<float>(count) * (1 + static_cast<float>(count) * 0x1p-22F);
    };
    const float width = times(longest) * reach.most_step;
    const float height = times(lines) * reach.line_height;
    const Bounds extent{reach.ink.left + times(longest) * reach.least_step,
                        reach.ink.top + std::min(height, 0.0F), reach.ink.right + width,
                        reach.ink.bottom + std::max(height, 0.0F)};
    // A flip mirrors the text within a box of at most `width` by `height`.
    const float farthest = std::abs(extent.left) + std::abs(extent.top) + std::abs(extent.right) +
                           std::abs(extent.bottom) + width + std::abs(height);
    if (!std::isfinite(farthest)) return everywhere;
    return flip == Flip{} ? extent : Bounds{-farthest, -farthest, farthest, farthest};
}

Bounds Contents::extent(const Node& node) {
    const Content& content = node.content;
    if (std::holds_alternative<std::monostate>(content)) return nowhere;
    if (node.style.effect != nullptr && node.style.effect->moves_vertices) return everywhere;
    if (const auto* sprite = std::get_if<Sprite>(&content))
        return sprite_extent(sprite->frame, node.style.flip);
    if (const auto* box = std::get_if<Box>(&content)) return extent_of(*box);
    if (const auto* text = std::get_if<Text>(&content)) return text_extent(*text, node.style.flip);
    if (const auto* mesh = std::get_if<Triangles>(&content)) return triangles_extent(*mesh);
    if (const auto* paragraph = std::get_if<Paragraph>(&content)) {
        const detail::ParagraphData* const data = detail::data_of(*paragraph);
        return data == nullptr || data->glyphs.empty() ? nowhere
                                                       : detail::extent_of_paragraph(*data, node.style.flip);
    }
    if (const auto* drawing = std::get_if<Drawing>(&content); drawing != nullptr && drawing->extent)
        return extent_of(*drawing->extent);
    // A callback always runs. A batch may change without an edit, and the canvas culls it in one test.
    return everywhere;
}

Contents::Hold Contents::hold(const Node& node) {
    if (std::holds_alternative<std::monostate>(node.content)) return {};
    const Text* text = std::get_if<Text>(&node.content);
    const Hold held{node.style.effect, text != nullptr ? text->font : nullptr};
    // Both entries are made before either is counted, since making one may throw.
    auto* effect = held.effect != nullptr ? &watch(effects_, held.effect) : nullptr;
    if (held.font != nullptr) ++watch(fonts_, held.font).holds;
    if (effect != nullptr) ++effect->holds;
    return held;
}

void Contents::release(const Hold& hold) {
    if (hold.effect != nullptr) --effects_.find(hold.effect)->second.holds;
    if (hold.font != nullptr) --fonts_.find(hold.font)->second.holds;
}

bool Contents::look() {
    const bool an_effect_has_changed = look_at_all(effects_);
    return look_at_all(fonts_) || an_effect_has_changed;
}

bool Contents::has_changed(const Hold& hold) const {
    return (hold.effect != nullptr && effects_.find(hold.effect)->second.has_changed) ||
           (hold.font != nullptr && fonts_.find(hold.font)->second.has_changed);
}

}  // namespace drawq::sprite::tree
