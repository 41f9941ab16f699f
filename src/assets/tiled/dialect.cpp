#include "assets/tiled/dialect.hpp"

#include "assets/tiled/encoding.hpp"
#include "assets/warnings.hpp"

namespace drawq::assets {

std::vector<Node> listed(const Node& parent, const char* singular, const char* plural) {
    return parent.document().is_json() ? parent.child(plural).children() : parent.children(singular);
}

void check_kind(const Node& root, std::string_view kind) {
    const std::string_view found = root.document().is_json() ? root.text("type") : root.name();
    if (!found.empty() && found != kind) {
        root.refuse("expected a Tiled " + std::string(kind) + ", not " + in_quotes(found),
                    Error::unsupported_file);
    }
}

std::vector<std::pair<Node, LayerKind>> layers_in(const Node& parent) {
    const bool json = parent.document().is_json();
    std::vector<std::pair<Node, LayerKind>> layers;
    for (const Node& node : (json ? parent.child("layers") : parent).children()) {
        const std::string_view kind = json ? node.text("type") : node.name();
        if (kind == (json ? "tilelayer" : "layer")) {
            layers.emplace_back(node, LayerKind::tiles);
        } else if (kind == "objectgroup") {
            layers.emplace_back(node, LayerKind::objects);
        } else if (kind == "imagelayer") {
            layers.emplace_back(node, LayerKind::image);
        } else if (kind == "group") {
            layers.emplace_back(node, LayerKind::group);
        } else if (json) {
            node.refuse_value("type", "one of tilelayer, objectgroup, imagelayer, group");
        }
    }
    return layers;
}

bool names_image(const Node& owner) {
    return owner.has("image") || owner.child("image").has("source");
}

std::optional<ImageSet::Source> image_in(const Node& owner, ImageSet& images,
                                         std::vector<std::string>& warnings) {
    const bool json = owner.document().is_json();
    const Node image = json ? owner : owner.child("image");
    const std::optional<Color> key = color_in(image, json ? "transparentcolor" : "trans");
    if (const std::string_view source = image.text(json ? "image" : "source"); !source.empty()) {
        const Result<ImageSet::Source> file = images.add_file(image, source, key);
        if (file.ok()) return *file;
        warn_of_unreadable(warnings, image, file.status());
    }
    if (const Node data = image.child("data"); data && !json) {
        return images.add_embedded(data, data.value_here(from_base64(data.content())), key);
    }
    return std::nullopt;
}

std::optional<Color> to_color(std::string_view text) {
    std::string_view digits = trimmed(text);
    if (digits.starts_with('#')) digits.remove_prefix(1);
    std::uint32_t argb = 0;
    const char* begin = digits.data();
    const char* end = begin + digits.size();
    if ((digits.size() != 6 && digits.size() != 8) || std::from_chars(begin, end, argb, 16).ptr != end) {
        return std::nullopt;
    }
    if (digits.size() == 6) argb |= 0xFF000000U;
    const auto byte = [argb](unsigned shift) { return static_cast<std::uint8_t>(argb >> shift); };
    return Color{byte(16), byte(8), byte(0), byte(24)};
}

std::optional<Color> color_in(const Node& node, const char* key) {
    const std::optional<Color> color = to_color(node.text(key));
    if (!color && node.has(key)) node.refuse_value(key, "a colour, as #RRGGBB or #AARRGGBB");
    return color;
}

sprite::Vec2 vec2_in(const Node& node, const char* x, const char* y, double absent) {
    return {static_cast<float>(node.real(x, absent)), static_cast<float>(node.real(y, absent))};
}

}  // namespace drawq::assets
