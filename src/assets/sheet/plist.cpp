// Cocos sprite sheets, in Apple's XML property lists.
#include <algorithm>
#include <array>
#include <cmath>

#include "assets/sheet/listing.hpp"

namespace drawq::assets {
namespace {

/// A <dict>, whose children are keys and values in turn.
class Dict {
public:
    explicit Dict(const Node& node) : node_(node) {
        if (node.name() != "dict") node.refuse("expected <dict>, not " + in_quotes(node.name()));
        const std::vector<Node> children = node.children();
        for (std::size_t i = 0; i < children.size(); i += 2) {
            if (children[i].name() != "key" || i + 1 == children.size()) {
                children[i].refuse("expected a <key> and then its value");
            }
            entries_.emplace_back(children[i].content(), children[i + 1]);
        }
    }

    [[nodiscard]] const auto& entries() const { return entries_; }

    [[nodiscard]] Node find(std::string_view key) const {
        const auto found = std::ranges::find(entries_, key, [](const auto& entry) { return entry.first; });
        return found == entries_.end() ? Node(node_.document(), {}) : found->second;
    }

    [[nodiscard]] Node at(std::string_view key) const {
        const Node value = find(key);
        if (!value) node_.refuse("the key " + in_quotes(key) + " is missing");
        return value;
    }

    [[nodiscard]] bool flag(std::string_view key) const {
        const Node value = find(key);
        return value.name() == "true" || value.content() == "true" || value.content() == "1";
    }

private:
    Node node_;
    std::vector<std::pair<std::string_view, Node>> entries_;
};

/// The numbers of "7", "{1,2}" or "{{1,2},{3,4}}".
template <std::size_t Count>
std::array<float, Count> numbers_in(const Node& value) {
    std::string text(value.content());
    std::erase_if(text, [](char c) { return c == '{' || c == '}'; });
    std::string_view rest = text;
    std::array<float, Count> numbers{};
    for (std::size_t i = 0; i < Count; ++i) {
        const std::string_view field = i + 1 < Count ? rest.substr(0, rest.find(',')) : rest;
        const std::optional<double> number = to_number<double>(field);
        if (!number || !(std::abs(*number) <= max_coordinate)) {
            value.refuse(in_quotes(value.content()) + " is not " + std::to_string(Count) +
                         " number(s) within " + std::to_string(max_coordinate) + " of zero");
        }
        numbers[i] = static_cast<float>(*number);
        rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    }
    return numbers;
}

float number_in(const Node& value) {
    return value ? numbers_in<1>(value)[0] : 0;
}

sprite::Vec2 pair_in(const Node& value) {
    if (!value) return {};
    const auto [x, y] = numbers_in<2>(value);
    return {x, y};
}

/// A frame in Cocos's terms, in which y points up.
struct CocosFrame {
    std::array<float, 4> area{};
    bool rotated = false;
    sprite::Vec2 untrimmed{};
    sprite::Vec2 offset{};  // From the centre of the untrimmed picture to that of what was kept.
};

CocosFrame read_cocos_frame(const Dict& frame, int format) {
    if (format == 0) {
        return {
            .area = {number_in(frame.at("x")), number_in(frame.at("y")), number_in(frame.at("width")),
                     number_in(frame.at("height"))},
            .untrimmed = {number_in(frame.find("originalWidth")), number_in(frame.find("originalHeight"))},
            .offset = {number_in(frame.find("offsetX")), number_in(frame.find("offsetY"))}};
    }
    if (format < 3) {
        return {.area = numbers_in<4>(frame.at("frame")),
                .rotated = format == 2 && frame.flag("rotated"),
                .untrimmed = pair_in(frame.find("sourceSize")),
                .offset = pair_in(frame.find("offset"))};
    }
    std::array<float, 4> area = numbers_in<4>(frame.at("textureRect"));
    if (const Node size = frame.find("spriteSize")) std::ranges::copy(numbers_in<2>(size), area.begin() + 2);
    return {.area = area,
            .rotated = frame.flag("textureRotated"),
            .untrimmed = pair_in(frame.find("spriteSourceSize")),
            .offset = pair_in(frame.find("spriteOffset"))};
}

sprite::AtlasFrame to_atlas_frame(const CocosFrame& cocos) {
    const Rect kept{nearest_texel(cocos.area[0]), nearest_texel(cocos.area[1]), nearest_texel(cocos.area[2]),
                    nearest_texel(cocos.area[3])};
    sprite::AtlasFrame frame = frame_at(kept, cocos.rotated);
    // Old versions of Zwoptex wrote negative sizes.
    frame.untrimmed = {nearest_texel(std::abs(cocos.untrimmed.x)),
                       nearest_texel(std::abs(cocos.untrimmed.y))};
    frame.offset = {static_cast<float>(frame.size().width - kept.width) / 2 + cocos.offset.x,
                    static_cast<float>(frame.size().height - kept.height) / 2 - cocos.offset.y};
    return frame;
}

}  // namespace

SheetListing list_plist(const Node& root) {
    const Dict top(root.required_child("dict"));
    SheetListing listing{.pages = {{root}}};
    int format = 0;
    if (const Node node = top.find("metadata")) {
        const Dict metadata(node);
        format = static_cast<int>(number_in(metadata.find("format")));
        if (format < 0 || format > 3) {
            node.refuse("format " + std::to_string(format) + " is not one of 0 to 3",
                        Error::unsupported_file);
        }
        listing.pages = {
            {node, metadata.find("textureFileName").content(), metadata.flag("premultiplyAlpha")}};
    }

    constexpr std::size_t max_aliased_corners = 1 << 22;  // Each alias has a copy of its frame's mesh.
    std::size_t aliased_corners = 0;
    const Dict frames(top.at("frames"));
    for (const auto& [name, node] : frames.entries()) {
        const Dict entry(node);
        sprite::AtlasFrame frame = to_atlas_frame(read_cocos_frame(entry, format));
        if (const Node anchor = entry.find("anchor"))
            frame.pivot = {pair_in(anchor).x, 1 - pair_in(anchor).y};
        const auto numbers = [&](std::string_view key) {
            return entry.find(key).coordinates(entry.find(key).content(), ' ');
        };
        const FrameData data{
            .mesh = mesh_of(node, numbers("vertices"), numbers("verticesUV"), numbers("triangles"))};
        listing.frames.push_back({node, std::string(name), frame, data});
        for (const Node& alias : entry.find("aliases").children("string")) {
            aliased_corners += data.mesh.positions.size() + data.mesh.indices.size();
            if (aliased_corners > max_aliased_corners) {
                alias.refuse("the meshes of aliases are past the limit of " +
                                 std::to_string(max_aliased_corners) + " corners",
                             Error::limit_exceeded);
            }
            listing.frames.push_back({alias, std::string(alias.content()), frame, data});
        }
    }
    return listing;
}

}  // namespace drawq::assets
