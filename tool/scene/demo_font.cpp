#include "scene/demo_font.hpp"

#include <array>
#include <string_view>

#include "drawq/sprite/canvas.hpp"

#include <cstddef>
#include <utility>

namespace drawq::tool {
namespace {

constexpr int glyph_width = 5;
constexpr int glyph_height = 9;
constexpr int glyph_pitch = glyph_width + 1;
constexpr int glyphs_in_strip = 16;

// From the space on, in strips of 16 glyphs with a column between them.
constexpr std::array<std::string_view, 6 * glyph_height> glyph_rows{
    "        #    # #   # #    #   ##     ##     #      #   #                                       ",
    "        #    # #   # #   #### ##  # #  #    #     #     #     #     #                         #",
    "        #         ##### # #      #  # #          #       #  # # #   #                        # ",
    "        #          # #   ###    #    #           #       #   ###  #####       #####         #  ",
    "        #         #####   # #  #    # # #        #       #  # # #   #                      #   ",
    "                   # #  ####  #  ## #  #          #     #     #     #    ##          ##   #    ",
    "        #          # #    #      ##  ## #          #   #                 ##          ##        ",
    "                                                                          #                    ",
    "                                                                         #                     ",
    " ###    #    ###  ####     #  #####   ##  #####  ###   ###                 #         #     ### ",
    "#   #  ##   #   #     #   ##  #      #        # #   # #   #  ##    ##     #           #   #   #",
    "#  ##   #       #     #  # #  ####  #        #  #   # #   #  ##    ##    #    #####    #      #",
    "# # #   #      #   ###  #  #      # ####    #    ###   ####             #               #    # ",
    "##  #   #     #       # #####     # #   #   #   #   #     #  ##    ##    #    #####    #    #  ",
    "#   #   #    #        #    #  #   # #   #   #   #   #    #   ##    ##     #           #        ",
    " ###   ###  ##### ####     #   ###   ###    #    ###   ##           #      #         #      #  ",
    "                                                                   #                           ",
    "                                                                                               ",
    " ###   ###  ####   ###  ####  ##### #####  ###  #   #  ###    ### #   # #     #   # #   #  ### ",
    "#   # #   # #   # #   # #   # #     #     #   # #   #   #      #  #  #  #     ## ## ##  # #   #",
    "# ### #   # #   # #     #   # #     #     #     #   #   #      #  # #   #     # # # # # # #   #",
    "# # # ##### ####  #     #   # ####  ####  # ### #####   #      #  ##    #     # # # #  ## #   #",
    "# ### #   # #   # #     #   # #     #     #   # #   #   #      #  # #   #     #   # #   # #   #",
    "#     #   # #   # #   # #   # #     #     #   # #   #   #   #  #  #  #  #     #   # #   # #   #",
    " ###  #   # ####   ###  ####  ##### #      ###  #   #  ###   ##   #   # ##### #   # #   #  ### ",
    "                                                                                               ",
    "                                                                                               ",
    "####   ###  ####   #### ##### #   # #   # #   # #   # #   # #####  ###         ###    #        ",
    "#   # #   # #   # #       #   #   # #   # #   # #   # #   #     #  #    #        #   # #       ",
    "#   # #   # #   # #       #   #   # #   # #   #  # #   # #     #   #     #       #  #   #      ",
    "####  #   # ####   ###    #   #   # #   # # # #   #     #     #    #      #      #             ",
    "#     # # # # #       #   #   #   # #   # # # #  # #    #    #     #       #     #             ",
    "#     #  #  #  #      #   #   #   #  # #  ## ## #   #   #   #      #        #    #             ",
    "#      ## # #   # ####    #    ###    #   #   # #   #   #   #####  ###         ###             ",
    "                                                                                          #####",
    "                                                                                               ",
    " #          #               #         ##        #       #      #  #      ##                    ",
    "  #         #               #        #          #                 #       #                    ",
    "       ###  ####   ###   ####  ###  ####   #### ####   ##     ##  #  #    #   ## #  ####   ### ",
    "          # #   # #     #   # #   #  #    #   # #   #   #      #  # #     #   # # # #   # #   #",
    "       #### #   # #     #   # #####  #    #   # #   #   #      #  ##      #   # # # #   # #   #",
    "      #   # #   # #     #   # #      #    #   # #   #   #      #  # #     #   # # # #   # #   #",
    "       #### ####   ###   ####  ###   #     #### #   #  ###     #  #  #   ###  # # # #   #  ### ",
    "                                              #             #  #                               ",
    "                                           ###               ##                                ",
    "                         #                                           ##   #   ##               ",
    "                         #                                          #     #     #              ",
    "####   #### # ##   #### ####  #   # #   # #   # #   # #   # #####   #     #     #    #         ",
    "#   # #   # ##  # #      #    #   # #   # #   #  # #  #   #    #   #      #      #  # # #      ",
    "#   # #   # #      ###   #    #   # #   # # # #   #   #   #   #     #     #     #      #       ",
    "#   # #   # #         #  #    #   #  # #  # # #  # #  #   #  #      #     #     #              ",
    "####   #### #     ####    ##   ####   #    # #  #   #  #### #####    ##   #   ##               ",
    "#         #                                               #                                    ",
    "#         #                                            ###                                     ",
};

}  // namespace

Result<sprite::Font> create_demo_font(Device& device) {
    Image page{{static_cast<int>(glyph_rows[0].size()), static_cast<int>(glyph_rows.size())}, {}};
    for (const std::string_view row : glyph_rows) {
        for (const char dot : row) page.pixels.push_back(dot == '#' ? Color{} : Color{0, 0, 0, 0});
    }
    const Result<sprite::Sprite> texture = sprite::create_sprite(device, std::move(page), "font");
    if (!texture.ok()) return texture.status();

    sprite::Font font{.line_height = glyph_height + 1, .base = 7, .pages = {texture->texture}};
    font.glyphs.push_back({.code = U' ', .advance = glyph_pitch});
    for (char32_t code = U'!'; code <= U'~'; ++code) {
        const auto index = static_cast<int>(code - U' ');
        const Rect area{index % glyphs_in_strip * glyph_pitch, index / glyphs_in_strip * glyph_height,
                        glyph_width, glyph_height};
        font.glyphs.push_back({.code = code, .area = area, .advance = glyph_pitch});
    }
    return font;
}

}  // namespace drawq::tool
