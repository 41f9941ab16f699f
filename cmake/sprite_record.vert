// The vertex stage of the sprite shaders. It makes a corner of a quad from a record, whose layout and flags
// src/sprite/record.hpp describes. sprite_varyings.glsl comes first, and says how much this shader has to do.

DRAWQ_VIEW { vec4 pixels_to_clip; } view;  // Scale, then offset.

const uint turned_form = 0x100u;
const uint mapped_form = 0x200u;
const uint extension_form = 0x300u;
const uint on_its_side_flag = 0x400u;
const uint additive_flag = 0x1000u;
const uint nearest_flag = 0x2000u;
const uint wraps_flag = 0x4000u;
const uint extras_flag = 0x8000u;
const uint hull_flag = 0x10000u;
const uint no_texels = 0xFFFFFFFFu;
const vec4 everywhere = vec4(-1e9, -1e9, 1e9, 1e9);

vec4 shorts_of(uvec2 words) {
    return vec4(ivec4(uvec4(words.x, words.x >> 16, words.y, words.y >> 16) & 0xFFFFu));
}

vec4 color_of(uint word) {
    return vec4(ivec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 0xFFu)) / 255.0;
}

vec4 premultiplied(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}

void main() {
    int first = 3 * (drawq_vertex() >> 2);
    bvec2 is_far = bvec2((drawq_vertex() & 1) != 0, (drawq_vertex() & 2) != 0);
    vec4 place = uintBitsToFloat(drawq_data(first));
    uvec4 second = drawq_data(first + 1);
    uvec4 third = drawq_data(first + 2);
    uint flags = third.w;
    uint form = flags & extension_form;
    vec4 edges = shorts_of(third.xy);
    vec4 color = color_of(third.z);
    sprite_slot = flags & 0xFFu;
    vec2 size = vec2(drawq_texture_size(sprite_slot));

    vec4 cut = shorts_of(second.xy);
    vec2 position = mix(cut.xy, cut.zw, is_far);
    if (third.x == no_texels) position = vec2(0.0);
    vec4 kept = everywhere;
    // The texels at three corners: the first, and from there along each side.
    vec2 texel = edges.xy;
    vec2 texels_across = vec2(edges.z - edges.x, 0.0);
    vec2 texels_down = vec2(0.0, edges.w - edges.y);

#if SPRITE_SHADING >= SPRITE_ALIGNED
    bool has_hull = (flags & hull_flag) != 0u;
    if (has_hull) {
        vec4 hull = shorts_of(second.zw) / 8192.0 - 2.0;
        vec2 slant = mix(hull.xz, hull.yw, is_far);
        position = place.xy + (place.zw - place.xy) * 0.5 * vec2(slant.x + slant.y, slant.x - slant.y);
        kept = cut;
    }
#endif
#if SPRITE_SHADING >= SPRITE_PLAIN
    vec2 slants = vec2(0.0);  // How far right and down each side leads.
    if (form != 0u) {
        vec4 y = uintBitsToFloat(second);
        vec4 row = is_far.y ? vec4(place.zw, y.zw) : vec4(place.xy, y.xy);
        position = is_far.x ? row.yw : row.xz;
        slants = vec2(place.y + y.y, place.z + y.z) - (place.x + y.x);
    }
#endif
    // From the picture's own texture coordinates to those of the texture that is bound: an offset and a scale.
    vec4 picture = vec4(0.0, 0.0, 1.0, 1.0);
#if SPRITE_SHADING >= SPRITE_GENERAL
    uint added = form == 0u && !has_hull ? second.z : 0u;
    bool has_extras = (flags & extras_flag) != 0u;
    sprite_values = vec4(0.0);
    sprite_first_color = premultiplied(color);
    sprite_color_change = vec4(0.0);
    if (form == mapped_form || has_extras) {
        uvec4 more = drawq_data(first + 4);
        kept = shorts_of(more.xy);
        added = more.z;
        if (form == mapped_form) {
            vec4 others = uintBitsToFloat(drawq_data(first + 3));
            uvec4 last = drawq_data(first + 5);
            texel = uintBitsToFloat(last.xy);
            texels_across = others.xy - texel;
            texels_down = others.zw - texel;
            uint own = is_far.y ? last.z : is_far.x ? more.w : third.z;
            if (own != third.z) sprite_color_change = premultiplied(color_of(own)) - premultiplied(color);
        }
        if (has_extras) {
            int extras = first + (form == mapped_form ? 6 : 3);
            sprite_values = uintBitsToFloat(drawq_data(extras));
            vec4 in_page = shorts_of(drawq_data(extras + 2).xy);
            if (in_page.z != 0.0) picture = vec4(in_page.xy, in_page.zw - in_page.xy) / size.xyxy;
        }
    }
    if (form == extension_form) position = vec2(0.0);
    sprite_picture = picture;
    sprite_finish = vec4(premultiplied(color_of(added)).rgb, (flags & additive_flag) != 0u ? 0.0 : 1.0);
#elif SPRITE_SHADING >= SPRITE_ALIGNED
    sprite_color = vec4(premultiplied(color).rgb, (flags & additive_flag) != 0u ? 0.0 : color.a);
#endif

    // An upright sprite's place and this corner, along the texels' own axes.
    bool is_on_its_side = (flags & on_its_side_flag) != 0u;
    vec4 ends = is_on_its_side ? place.yxwz : place;
    vec2 along = is_on_its_side ? position.yx : position;
    vec2 texels_a_pixel = (edges.zw - edges.xy) / (ends.zw - ends.xy);
    // Between the centres of the outermost texels, no filter reaches a neighbour in the atlas or the page.
    // The limits lie a hair further in, so that rounding cannot either.
    vec2 middle = 0.5 * (edges.xy + edges.zw);
    vec4 centres = vec4(min(edges.xy + 0.501, middle), max(edges.zw - 0.501, middle));
    bool wraps = (flags & wraps_flag) != 0u;

#if SPRITE_SHADING >= SPRITE_PLAIN
    vec2 step_size = texels_a_pixel;
    vec2 rising = step_size;  // Whether the texels' x and y grow to the right and down.
    sprite_steps = along - floor(ends.xy);
    if (form == 0u) {
        texel += (floor(ends.xy) + 0.5 - ends.xy) * step_size;
    } else {
        // A triangle's last two corners are one.
        bool is_across = is_far.x && !(is_far.y && place.z == place.w && second.z == second.w);
        step_size = vec2(1.0 / 8192.0);
        rising = texels_across * slants.x + texels_down * slants.y;
        sprite_steps = ((is_across ? texels_across : vec2(0.0)) + (is_far.y ? texels_down : vec2(0.0))) * 8192.0 + 0.5;
    }
    // A pixel's centre that falls exactly between two texels gets the one to the right or below.
    if ((flags & nearest_flag) != 0u) {
        texel += (2.0 * step(0.0, rising) - 1.0) * (1.0 / 1024.0 + abs(texel) / 2097152.0);
    }
    sprite_stepping = vec4(step_size, texel - picture.xy * size) / (size * picture.zw).xyxy;
    sprite_limits = wraps ? everywhere : centres / size.xyxy;
#else
    // A side of one texel may be stretched so far that only its centre is safe from rounding.
    bvec2 is_one_texel = equal(edges.zw - edges.xy, vec2(1.0));
    sprite_uv = mix(texel + (along - ends.xy) * texels_a_pixel, middle, is_one_texel) / size;
#endif
#if SPRITE_SHADING >= SPRITE_ALIGNED
    sprite_in_cut = (2.0 * position - kept.xy - kept.zw) / max(kept.zw - kept.xy, 0.001);
#endif
    drawq_position(vec4(position * view.pixels_to_clip.xy + view.pixels_to_clip.zw, 0.0, 1.0));
}
