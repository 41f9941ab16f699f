// Sprite sheets. docs/formats.md lists what is read.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "drawq/assets/file.hpp"
#include "drawq/sprite/atlas.hpp"

namespace drawq::assets {

/// A plain value. Every frame lies inside the picture, and has the pivot that the file gives it, if any.
struct Sheet {
    ImageFile picture;
    std::map<std::string, sprite::AtlasFrame, std::less<>> frames;
    bool was_premultiplied = false;  ///< The file says so. `picture` has been turned back to straight alpha.
};

/// A TexturePacker hash or array if the name ends in .json, and else a Cocos plist of format 0 to 3.
Result<Sheet> read_sheet(const std::filesystem::path& path, const FileReader& reader = {});

}  // namespace drawq::assets
