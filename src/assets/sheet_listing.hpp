// What a sheet's file says, before its picture is opened.
#pragma once

#include <string_view>
#include <vector>

#include "assets/document.hpp"
#include "drawq/sprite/atlas.hpp"

namespace drawq::assets {

struct ListedFrame {
    Node node;
    std::string_view name;
    sprite::AtlasFrame frame;
};

/// Valid while its document lives.
struct SheetListing {
    Node metadata;
    std::string_view picture{};  ///< Empty if the file names none.
    bool premultiplied = false;
    std::vector<ListedFrame> frames{};
};

SheetListing list_plist(const Node& root);
SheetListing list_texture_packer(const Node& root);

/// Both formats give the upright size of a frame, even where it lies turned.
inline sprite::AtlasFrame frame_at(const Rect& upright, bool rotated) {
    return {.area = rotated ? Rect{upright.x, upright.y, upright.height, upright.width} : upright,
            .rotated = rotated};
}

}  // namespace drawq::assets
