// Sprite sheets. docs/formats.md lists what is read.
//
// Every frame is drawn as a plain `sprite::AtlasFrame`. Where the packer's picture does not allow that, the
// reader adds a copy of the frame below the picture and points the frame at the copy: a frame that is packed
// as a polygon is cleared outside its triangles, and one that is turned another way than clockwise is turned
// back. The texels of the file stay where they are.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "drawq/assets/file.hpp"
#include "drawq/config.h"
#include "drawq/sprite/atlas.hpp"

namespace drawq::assets {

/// For the steps of all a sheet's animations together.
inline constexpr std::size_t max_animation_steps = std::size_t{1} << 22;

using Borders = sprite::Borders;

/// The outline of a frame that is packed as a polygon.
struct FrameMesh {
    std::vector<sprite::Vec2> positions;  ///< From the top left corner of the untrimmed picture.
    std::vector<sprite::Vec2> texels;     ///< For each position, its place in the frame's page.
    std::vector<std::uint32_t> indices;   ///< Three for each triangle.
    bool operator==(const FrameMesh&) const = default;
};

struct FrameData {
    std::uint32_t page = 0;          ///< For `Sheet::page`.
    std::uint32_t milliseconds = 0;  ///< 0 if the file gives no duration.
    std::optional<Borders> borders{};
    FrameMesh mesh{};  ///< Empty for a rectangle.
    bool operator==(const FrameData&) const = default;
};

struct AnimationStep {
    std::uint32_t frame = 0;         ///< In `SheetData::order`.
    std::uint32_t milliseconds = 0;  ///< 100 if the file gives no duration.
    bool operator==(const AnimationStep&) const = default;
};

struct Animation {
    std::vector<AnimationStep> steps;  ///< One cycle, with the way back of a ping-pong. It is never empty.
    std::uint64_t length = 0;          ///< It stops on the last of this many steps. With 0 it never stops.
    bool operator==(const Animation&) const = default;

    /// The frame that shows at a time since the animation began, as an index in `SheetData::order`.
    [[nodiscard]] DRAWQ_API std::uint32_t frame_at(double seconds) const;
};

/// A named part of the frames, as Aseprite keeps for hit boxes and nine-slice pictures.
struct Slice {
    std::string name;
    std::uint32_t first_frame = 0;  ///< It holds from this frame until the next slice of its name.
    Rect area;                      ///< In the untrimmed picture.
    std::optional<Borders> borders;
    bool operator==(const Slice&) const = default;
};

/// What a sheet says beyond where its frames lie.
struct SheetData {
    std::vector<std::string> order;  ///< The names of all frames, in the file's order.
    std::map<std::string, FrameData, std::less<>> frames;
    /// Where frames have durations, the animation "" plays them all.
    std::map<std::string, Animation, std::less<>> animations;
    std::vector<Slice> slices;
    float scale = 1;  ///< Texels for each pixel of the artwork. Frames are not resized by it.
    bool operator==(const SheetData&) const = default;
};

/// A plain value. Every frame lies inside its page, and has the pivot that the file gives it, if any.
struct Sheet {
    ImageFile picture;  ///< The first page.
    std::map<std::string, sprite::AtlasFrame, std::less<>> frames;
    bool was_premultiplied = false;  ///< The file says so. The pages have been turned back to straight alpha.
    std::vector<ImageFile> more_pages{};
    SheetData data{};
    std::vector<std::string> warnings{};

    [[nodiscard]] const ImageFile& page(std::uint32_t index) const {
        return index == 0 ? picture : more_pages[index - 1];
    }
};

/// TexturePacker or Aseprite JSON, a Cocos plist, Starling or TexturePacker XML, or a libGDX or Spine atlas.
DRAWQ_API Result<Sheet> read_sheet(const std::filesystem::path& path, const FileReader& reader = {});

}  // namespace drawq::assets
