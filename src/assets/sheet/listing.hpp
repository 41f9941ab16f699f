// What a sheet's file says, before its pictures are opened. Each format has one function that gives this.
#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "assets/document.hpp"
#include "drawq/assets/sheet.hpp"

namespace drawq::assets {

struct ListedPage {
    Node node;
    std::string_view picture{};  ///< Empty if the file names none.
    bool premultiplied = false;
};

struct ListedFrame {
    Node node;
    std::string name;
    sprite::AtlasFrame frame;
    FrameData data{};
    bool upside_down = false;  ///< Its area must be turned by half before `frame` describes it.
};

struct ListedAnimation {
    Node node;
    std::string name;
    std::vector<std::string> frame_names{};  ///< If it is empty, the frames are those from `first` to `last`.
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    bool reversed = false;
    bool ping_pong = false;
    std::uint32_t passes = 0;  ///< Each way of a ping-pong is one. With 0 it never stops.
};

/// Valid while its document lives.
struct SheetListing {
    std::vector<ListedPage> pages{};
    std::vector<ListedFrame> frames{};
    std::vector<ListedAnimation> animations{};
    std::vector<Slice> slices{};
    std::vector<Node> related{};  ///< The content of each is the path of a sheet that holds further pages.
    float scale = 1;
};

SheetListing list_plist(const Node& root);
SheetListing list_texture_packer(const Node& root);
SheetListing list_xml_atlas(const Node& root);
SheetListing list_gdx_atlas(const Node& root);

/// From lists of x and y in turn. It refuses lists that do not fit each other.
FrameMesh mesh_of(const Node& place, const std::vector<float>& positions, const std::vector<float>& texels,
                  const std::vector<float>& indices);

/// Gives each frame of `page` that cannot be drawn from it as a rectangle a copy below it that can.
/// `spare_pixels` is what the sheet's pages may still grow by.
void add_frame_copies(Image& page, const std::vector<ListedFrame*>& frames, std::uint64_t& spare_pixels);

/// Call it once `data` has its frames.
void add_animations(const std::vector<ListedAnimation>& listed, SheetData& data,
                    std::vector<std::string>& warnings);

inline std::int32_t nearest_texel(double value) {
    return static_cast<std::int32_t>(std::lround(value));
}

/// Most formats give the upright size of a frame, even where it lies turned.
inline sprite::AtlasFrame frame_at(const Rect& upright, bool rotated) {
    return {.area = rotated ? Rect{upright.x, upright.y, upright.height, upright.width} : upright,
            .rotated = rotated};
}

}  // namespace drawq::assets
