// Draws a map's chunks with the states of their layers.
#include <algorithm>
#include <cmath>

#include "assets/tiled/lay_out.hpp"
#include "drawq/load.hpp"
#include "load/map_chunks.hpp"
#include "sprite/quad.hpp"

namespace drawq::load {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

Blend blend_of(assets::BlendMode mode) {
    switch (mode) {
        // Tiled adds alpha too, so such a layer looks the same alone as an ordinary one.
        case assets::BlendMode::add: return {Factor::src_alpha, Factor::one, Factor::one, Factor::one};
        case assets::BlendMode::multiply: return blend::multiply;
        case assets::BlendMode::screen: return blend::screen;
        default: return blend::alpha;
    }
}

/// The point that the camera puts in the middle of the view.
sprite::Vec2 center_of_view(const sprite::Canvas& canvas) {
    const sprite::Transform& camera = canvas.camera();
    const Bounds pixels = canvas.visible();
    const double x = (double{pixels.left} + pixels.right) / 2 - camera.origin.x;
    const double y = (double{pixels.top} + pixels.bottom) / 2 - camera.origin.y;
    const double area = double{camera.x_axis.x} * camera.y_axis.y - double{camera.x_axis.y} * camera.y_axis.x;
    if (area == 0) return {};
    return {static_cast<float>((camera.y_axis.y * x - camera.y_axis.x * y) / area),
            static_cast<float>((camera.x_axis.x * y - camera.x_axis.y * x) / area)};
}

/// Makes one copy of a picture the whole copies that reach from `low` to `high`.
void repeat_over(float low, float high, float& start, std::int32_t& length) {
    if (length <= 0) return;
    const double copy = length;
    const double first = start + std::floor((double{low} - start) / copy) * copy;
    const double whole = std::ceil((high - first) / copy) * copy;
    start = static_cast<float>(first);
    length = static_cast<std::int32_t>(std::min(whole, double{std::numeric_limits<std::int32_t>::max()}));
}

/// One call of `draw_layer`.
class LayerDrawing {
public:
    LayerDrawing(sprite::Canvas& canvas, const assets::Map& map, const detail::MapChunks& chunks,
                 std::size_t layer, const MapStyle& style)
        : canvas_(canvas),
          map_(map),
          chunks_(chunks),
          number_(layer),
          layer_(map.layers[layer]),
          style_{.color = style.color, .blend = blend_of(layer_.blend), .filter = style.filter} {
        if (!style.parallax.value_or(false) || layer_.parallax == sprite::Vec2{1, 1}) return;
        shift_.origin =
            assets::parallax_shift(map, layer_, style.view_center.value_or(center_of_view(canvas)));
    }

    void draw(float from_y, float to_y) {
        from_y_ = from_y;
        to_y_ = to_y;
        const bool is_whole = draws_all();
        const auto& [cells, objects, objects_go_down, rows] = chunks_.layers[number_];
        draw_quads(cells,
                   is_whole ? Range{0, cells.size()} : chunks_.cells_between(map_, number_, from_y, to_y));

        picks_objects_ = !is_whole && !objects_go_down;
        draw_quads(objects, is_whole || picks_objects_ ? Range{0, objects.size()}
                                                       : Range{objects_above(from_y), objects_above(to_y)});
        if (layer_.image) draw_image(assets::image_quad(map_, layer_, *layer_.image));
    }

private:
    using Range = std::pair<std::size_t, std::size_t>;

    [[nodiscard]] bool draws_all() const { return from_y_ == -endless && to_y_ == endless; }
    [[nodiscard]] bool is_asked_for(float y) const { return y >= from_y_ && y < to_y_; }

    [[nodiscard]] std::size_t objects_above(float y) const {
        return chunks_.layers[number_].objects.partition_point(
            [&](const detail::ChunkQuad& quad) { return detail::object_y(quad) < y; });
    }

    void name(sprite::Style& style, sprite::Vec2 place) {
        if (!canvas_.explains()) return;
        label_ = "layer " + layer_.name + " (" + std::to_string(std::llround(place.x)) + ", " +
                 std::to_string(std::llround(place.y)) + ")";
        style.label = label_;
    }

    void draw_quads(const detail::ChunkList& list, Range range) {
        if (range.first >= range.second) return;
        sprite::detail::ChunkDraw draw{.list = list,
                                       .first = range.first,
                                       .end = range.second,
                                       .flipbook = &chunks_.flipbook,
                                       .is_one_draw = false,
                                       .as_sprites = !draws_all(),
                                       .counts_culled = !picks_objects_};
        if (picks_objects_ || canvas_.explains()) {
            draw.choose = [this](const detail::ChunkQuad& quad, sprite::Style& style) {
                name(style, {quad.corners.x[0], quad.corners.y[0]});
                return !picks_objects_ || is_asked_for(detail::object_y(quad));
            };
        }
        sprite::detail::draw_chunks(canvas_, draw, shift_, style_);
    }

    void draw_image(assets::MapQuad quad) {
        sprite::Vec2& origin = quad.transform.origin;
        if (!is_asked_for(origin.y)) return;
        sprite::Style style = style_;
        style.color = sprite::detail::modulated(quad.color, style.color);
        name(style, origin);
        origin = shift_ * origin;
        if (const auto view = sprite::detail::view_through({}, canvas_.camera(), canvas_.visible())) {
            if (layer_.repeat_x) repeat_over(view->left, view->right, origin.x, quad.area.width);
            if (layer_.repeat_y) repeat_over(view->top, view->bottom, origin.y, quad.area.height);
        }
        if (layer_.repeat_x || layer_.repeat_y) style.wrap = Wrap::repeat;
        canvas_.draw({chunks_.textures[quad.image], {quad.area}}, quad.transform, style);
    }

    sprite::Canvas& canvas_;
    const assets::Map& map_;
    const detail::MapChunks& chunks_;
    std::size_t number_;
    const assets::Layer& layer_;
    sprite::Style style_;
    sprite::Transform shift_;
    float from_y_ = 0;
    float to_y_ = 0;
    bool picks_objects_ = false;  ///< They are not in the order of their y, so each has to be asked.
    std::string label_;
};

}  // namespace

TileMap::TileMap(assets::Map map, std::vector<Texture> textures)
    : map_(std::move(map)), chunks_(std::make_shared<detail::MapChunks>(map_, std::move(textures))) {}

void TileMap::set_time(double seconds) {
    sprite::detail::unshared(chunks_).set_time(map_, seconds);
}

std::optional<assets::PlacedTile> TileMap::cell(std::size_t layer, assets::CellIndex index) const {
    if (layer >= map_.layers.size()) return std::nullopt;
    const auto [at, is_filled] = chunks_->find_cell(map_, layer, index);
    if (!is_filled) return std::nullopt;
    return detail::cell_of(chunks_->layers[layer].cells[at]).content;
}

Status TileMap::set_cell(std::size_t layer, assets::CellIndex index,
                         std::optional<assets::PlacedTile> content) {
    if (layer >= map_.layers.size()) return {Error::invalid_argument, "the map has no layer of that index"};
    if (!map_.layers[layer].objects.empty() || map_.layers[layer].image)
        return {Error::invalid_argument, "layer \"" + map_.layers[layer].name + "\" is not a tile layer"};
    if (content && content->tile >= map_.tiles.size())
        return {Error::invalid_argument, "the map has no tile of that index"};
    sprite::detail::unshared(chunks_).set_cell(map_, layer, index, content);
    return {};
}

void TileMap::draw(sprite::Canvas& canvas, const MapStyle& style) const {
    MapStyle each = style;
    each.parallax = style.parallax.value_or(true);
    for (std::size_t layer = 0; layer < map_.layers.size(); ++layer) draw_layer(canvas, layer, each);
}

void TileMap::draw_layer(sprite::Canvas& canvas, std::size_t layer, const MapStyle& style) const {
    draw_layer(canvas, layer, -endless, endless, style);
}

void TileMap::draw_layer(sprite::Canvas& canvas, std::size_t layer, float from_y, float to_y,
                         const MapStyle& style) const {
    if (layer >= map_.layers.size() || !map_.layers[layer].visible || !(from_y < to_y)) return;
    LayerDrawing(canvas, map_, *chunks_, layer, style).draw(from_y, to_y);
}

std::span<const float> TileMap::rows(std::size_t layer) const {
    if (layer >= map_.layers.size()) return {};
    return chunks_->layers[layer].rows;
}

}  // namespace drawq::load
