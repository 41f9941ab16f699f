// The pictures that the surfaces show. Others, such as normal maps, are not decoded.
#include <set>

#include "drawq/assets/file.hpp"
#include "gltf/reader.hpp"
#include "gltf/refusal.hpp"

namespace drawq::tool::gltf {

void read_pictures(const Document& document, Model& model) {
    std::set<std::uint32_t> shown;
    for (const Surface& surface : model.surfaces) {
        if (surface.base_texture.picture) shown.insert(*surface.base_texture.picture);
        if (surface.emissive_texture.picture) shown.insert(*surface.emissive_texture.picture);
    }
    Budget pixels(document.limits().pixels, "pixels");
    for (const std::uint32_t index : shown) {
        const std::string place = element("images", index);
        const Size size = value_or_refuse(
            place, assets::stated_size(document.image_bytes(index), document.image_name(index)));
        pixels.spend(place, static_cast<std::uint64_t>(size.width) * static_cast<std::uint64_t>(size.height));
    }
    model.pictures.resize(document.image_count());
    for (const std::uint32_t index : shown) {
        const std::string& name = document.image_name(index);
        model.pictures[index] = {name,
                                 value_or_refuse(element("images", index),
                                                 assets::decode_image(document.image_bytes(index), name))};
    }
}

}  // namespace drawq::tool::gltf
