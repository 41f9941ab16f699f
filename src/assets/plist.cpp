// Cocos sprite sheets, in Apple's XML property lists.
#include <algorithm>
#include <array>
#include <cmath>

#include "assets/sheet_listing.hpp"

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
    const auto texels = [](float value) { return static_cast<std::int32_t>(std::lround(value)); };
    const Rect kept{texels(cocos.area[0]), texels(cocos.area[1]), texels(cocos.area[2]),
                    texels(cocos.area[3])};
    sprite::AtlasFrame frame = frame_at(kept, cocos.rotated);
    // Old versions of Zwoptex wrote negative sizes.
    frame.untrimmed = {texels(std::abs(cocos.untrimmed.x)), texels(std::abs(cocos.untrimmed.y))};
    frame.offset = {static_cast<float>(frame.size().width - kept.width) / 2 + cocos.offset.x,
                    static_cast<float>(frame.size().height - kept.height) / 2 - cocos.offset.y};
    return frame;
}

}  // namespace

SheetListing list_plist(const Node& root) {
    if (root.name() != "plist")
        root.refuse("expected <plist>, not " + in_quotes(root.name()), Error::unsupported_file);
    const Dict top(root.required_child("dict"));
    SheetListing listing{.metadata = root};
    int format = 0;
    if (const Node node = top.find("metadata")) {
        const Dict metadata(node);
        format = static_cast<int>(number_in(metadata.find("format")));
        if (format < 0 || format > 3) {
            node.refuse("format " + std::to_string(format) + " is not one of 0 to 3",
                        Error::unsupported_file);
        }
        listing = {node, metadata.find("textureFileName").content(), metadata.flag("premultiplyAlpha")};
    }

    const Dict frames(top.at("frames"));
    for (const auto& [name, node] : frames.entries()) {
        const Dict entry(node);
        sprite::AtlasFrame frame = to_atlas_frame(read_cocos_frame(entry, format));
        if (const Node anchor = entry.find("anchor"))
            frame.pivot = {pair_in(anchor).x, 1 - pair_in(anchor).y};
        listing.frames.push_back({node, name, frame});
        for (const Node& alias : entry.find("aliases").children("string")) {
            listing.frames.push_back({alias, alias.content(), frame});
        }
    }
    return listing;
}

}  // namespace drawq::assets
