#include "gltf/model.hpp"

#include "drawq/assets/file.hpp"
#include "gltf/reader.hpp"
#include "gltf/refusal.hpp"

namespace drawq::tool::gltf {

glm::mat4 Transform::matrix() const {
    const glm::mat3 axes = glm::mat3_cast(glm::normalize(rotation));
    return {glm::vec4(axes[0] * scale.x, 0), glm::vec4(axes[1] * scale.y, 0), glm::vec4(axes[2] * scale.z, 0),
            glm::vec4(translation, 1)};
}

Result<Model> parse_model(std::string_view bytes, const std::filesystem::path& path, const Limits& limits) {
    try {
        const Document document(bytes, path, limits);
        Accessors accessors(document);
        Model model;
        read_surfaces(document, model);
        read_meshes(document, accessors, model);
        read_nodes(document, accessors, model);
        read_animations(document, accessors, model);
        read_pictures(document, model);
        return model;
    } catch (const Refusal& refusal) {
        return Status(refusal.error, path.string() + ": " + refusal.what());
    }
}

Result<Model> read_model(const std::filesystem::path& path, const Limits& limits) {
    const Result<std::string> bytes = assets::read_file(path, limits.file_bytes);
    if (!bytes.ok()) return bytes.status();
    return parse_model(*bytes, path, limits);
}

}  // namespace drawq::tool::gltf
