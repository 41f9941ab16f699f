// A crowd goes through vector code where it can, and member by member where it cannot.
#include <algorithm>
#include <string>

#include "sprite/pen.hpp"

namespace drawq::sprite::detail {
namespace {

/// The vector code gets this many at a time, so that room is made only for those that may show.
constexpr std::size_t members_a_round = 4096;

Status check_crowd(std::size_t sprite_count, const Crowd& crowd) {
    const std::size_t count = crowd.positions.size();
    for (const std::size_t size :
         {crowd.rotations.size(), crowd.scales.size(), crowd.colors.size(), crowd.frames.size()}) {
        if (size != 0 && size != count) {
            return {Error::invalid_argument, "a crowd has " + std::to_string(count) +
                                                 " positions, but another of its spans has " +
                                                 std::to_string(size)};
        }
    }
    std::uint32_t last_frame = 0;
    for (const std::uint32_t frame : crowd.frames) last_frame = std::max(last_frame, frame);
    if (count == 0 || last_frame < sprite_count) return {};
    return {Error::invalid_argument,
            "a crowd shows sprite " + std::to_string(last_frame) + " of " + std::to_string(sprite_count)};
}

}  // namespace

bool Pen::prepare_crowd(std::span<const Sprite> sprites, const Style& style) {
    if (!takes_records_ || !is_plain(style) || setup_.explains || is_empty(clip_.visible)) return false;
    if (style.filter == Filter::linear && setup_.slow_pixels) return false;  // Each chooses its own filter.
    if (style.filter == Filter::mipmap || setup_.snaps) return false;
    crowd_frames_.clear();
    UsedPicture first;
    for (const Sprite& sprite : sprites) {
        const bool is_solid = is_white(sprite.texture);
        const UsedPicture& picture = picture_of(is_solid ? setup_.white : sprite.texture);
        if (crowd_frames_.empty()) first = picture;
        const Lanes edges = edges_of(is_solid ? white_texel : sprite.frame.area);
        const bool has_texels = less(edges, edges.pick<2, 3, 0, 0>()) == 3;
        if (picture.bound != first.bound || !has_texels || !picture.holds(edges)) return false;
        const Corners corners = in_texel_order(outline_of(sprite.frame, style.flip), sprite.frame.rotated);
        crowd_frames_.push_back({{corners.x[0], corners.y[0], corners.x[3], corners.y[3]},
                                 to_shorts(edges + picture.corner),
                                 style.color,
                                 picture.number_flags | (is_upright(corners) ? 0 : flag::on_its_side)});
    }
    if (open_run(first, style, style.filter, true).texture != first.bound) return false;
    for (CrowdFrame& frame : crowd_frames_) frame.flags |= open_.flags;
    return true;
}

void Pen::draw_crowd(std::span<const Sprite> sprites, const Crowd& crowd, const Style& style) {
    if (Status status = check_crowd(sprites.size(), crowd); !status.ok()) return fail(std::move(status));
    const std::size_t count = crowd.positions.size();
    if (crowd.frames.empty() && count != 0) sprites = sprites.first(1);
    const bool has_vectors =
        count >= std::max<std::size_t>(16, sprites.size()) && prepare_crowd(sprites, style);
    const OpenRun prepared = open_;
    const CrowdJob job{crowd,
                       crowd_frames_,
                       camera_,
                       clip_.visible,
                       window_.is_clipped,
                       style.filter == Filter::nearest,
                       style.color != Color{}};
    Style own = style;
    // Where the vector code keeps stopping, it is tried less and less often.
    std::size_t pause = 1;
    for (std::size_t next = 0, resume = 0; next < count; ++next) {
        if (has_vectors && next >= resume && open_.bound == prepared.bound &&
            open_.settings == prepared.settings) {
            const std::size_t end = std::min(count, next + members_a_round);
            const CrowdProgress progress = write_crowd(job, next, end, list.room<Record>(end - next + 1));
            list.take<Record>(progress.written);
            list.culled += progress.done - progress.written;
            list.pixels += progress.pixels;
            next += progress.done;
            if (next == count) break;
            pause = progress.done < 4 ? std::min(2 * pause, members_a_round / 16) : 1;
            resume = next + pause;
        }
        const Sprite& sprite = sprites[crowd.frames.empty() ? 0 : crowd.frames[next]];
        Transform place = crowd.rotations.empty() ? Transform{} : rotate(crowd.rotations[next]);
        if (!crowd.scales.empty()) place = place * scale(crowd.scales[next], crowd.scales[next]);
        place.origin = crowd.positions[next];
        if (!crowd.colors.empty()) own.color = modulated(crowd.colors[next], style.color);
        if (try_sprite(sprite, place, own)) continue;
        draw_sprite({sprite.texture, sprite.frame.area, sprite.frame.rotated},
                    on_surface(outline_of(sprite.frame, style.flip), place), own);
    }
}

}  // namespace drawq::sprite::detail
