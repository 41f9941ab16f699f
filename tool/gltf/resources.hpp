// What a model keeps on a device, and the state of each part's draws.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "drawq/device.hpp"
#include "drawq/recorder.hpp"
#include "gltf/stage.hpp"

namespace drawq::tool::gltf {

/// The shaders' view block.
struct ViewUniforms {
    glm::mat4 view_from_world;
    glm::mat4 clip_from_view;
    glm::vec4 to_light;  ///< In view space.
    glm::vec4 light_color;
};

struct PartState {
    std::array<PipelineId, 2> pipelines;  ///< As it is, and mirrored.
    /// The same for the back faces of a blended surface with two sides, which are drawn first.
    std::optional<std::array<PipelineId, 2>> far_side;
    MaterialId material;
    GeometryId geometry;
    AlphaMode alpha_mode = AlphaMode::opaque;
    std::size_t instance_bytes = 0;
};

/// Gives everything back when it is destroyed. The device must outlive it.
class Resources {
public:
    explicit Resources(Device& device) : device_(device) {}
    Resources(const Resources&) = delete;
    Resources& operator=(const Resources&) = delete;
    ~Resources();

    /// Call it once.
    Status create(const Model& model, const Stage& stage);
    /// Call it from a pass hook, or between frames.
    Status upload_pose(std::span<const glm::vec4> pose);

    [[nodiscard]] const PartState& state(std::uint32_t part) const { return states_[part]; }

private:
    /// Gives the value, or else nothing, and keeps the first failure. `owned` is what the destructor frees.
    template <class Handle>
    Handle keep(Result<Handle> result, std::vector<Handle>& owned);

    Texture create_data_texture(std::span<const glm::vec4> texels, std::string_view name);
    Texture picture_texture(const Model& model, std::uint32_t picture, bool premultiplied);
    Shader shader_for(bool deformed, bool masked);
    MaterialId add_material(const Model& model, const Surface& surface, bool lit, bool deformed);
    PartState add_state(const Model& model, const Surface& surface, const Shape& shape, bool deformed);

    Device& device_;
    Status failure_;
    GeometryBuffers geometry_buffers_;
    Texture white_ = Texture::none;
    Texture pose_ = Texture::none;
    Texture deltas_ = Texture::none;
    std::vector<std::array<Texture, 2>> pictures_;  // Straight and premultiplied, each made on first use.
    std::array<Shader, 4> variants_{};
    std::vector<PartState> states_;

    std::vector<Texture> textures_;
    std::vector<Buffer> buffers_;
    std::vector<Shader> shaders_;
    std::vector<PipelineId> pipelines_;
    std::vector<MaterialId> materials_;
    std::vector<GeometryId> geometries_;
};

}  // namespace drawq::tool::gltf
