// What the reader uses of a glTF file, as the file writes it. An index that the file leaves out is -1.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/glm.hpp>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

namespace drawq::tool::gltf::file {

// The numbers are the specification's.
enum class Component { int8 = 5120, uint8, int16, uint16, uint32 = 5125, float32 };
enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };
enum class FilterCode {
    nearest = 9728,
    linear,
    nearest_mipmap_nearest = 9984,
    linear_mipmap_nearest,
    nearest_mipmap_linear,
    linear_mipmap_linear
};
enum class WrapCode { repeat = 10497, clamp = 33071, mirror = 33648 };

/// Accessors by the name of their attribute.
using Attributes = std::map<std::string, int>;

struct Buffer {
    std::string uri;
    std::size_t length = 0;
    bool is_fallback = false;  ///< It holds nothing that EXT_meshopt_compression does not give too.
};

struct BufferRange {
    int buffer = -1;
    std::size_t offset = 0;
    std::size_t length = 0;
};

/// EXT_meshopt_compression: where a view's compressed bytes are, and what they stand for.
struct Meshopt : BufferRange {
    std::size_t stride = 0;
    std::size_t count = 0;
    std::string mode;
    std::string filter = "NONE";
};

struct BufferView : BufferRange {
    std::size_t stride = 0;
    std::optional<Meshopt> meshopt;
};

/// Where an accessor's elements, or the indices or values of its sparse part, begin.
struct Source {
    int view = -1;
    std::size_t offset = 0;
    Component component = Component::float32;  ///< Sparse values have their accessor's instead.
};

struct Sparse {
    std::size_t count = 0;
    Source indices;
    Source values;
};

struct Accessor : Source {
    std::size_t count = 0;
    std::size_t width = 1;  ///< The numbers in one element.
    bool normalized = false;
    std::optional<Sparse> sparse;
};

struct Image {
    std::string name;
    std::string uri;
    int view = -1;
};

struct Sampler {
    FilterCode magnify = FilterCode::linear;
    FilterCode minify = FilterCode::linear_mipmap_linear;
    WrapCode wrap_s = WrapCode::repeat;
    WrapCode wrap_t = WrapCode::repeat;
};

struct Texture {
    int sampler = -1;
    int source = -1;
};

/// With KHR_texture_transform.
struct TextureInfo {
    int index = -1;
    int uv_set = 0;
    glm::vec2 offset{0};
    float rotation = 0;
    glm::vec2 scale{1};
};

struct Material {
    /// These two are the diffuse ones where KHR_materials_pbrSpecularGlossiness is there.
    glm::vec4 base_color{1};
    TextureInfo base_texture;
    glm::vec3 emissive{0};
    float emissive_strength = 1;
    TextureInfo emissive_texture;
    std::string alpha_mode;
    float alpha_cutoff = 0.5F;
    float transmission = 0;
    bool double_sided = false;
    bool unlit = false;
};

struct Primitive {
    Attributes attributes;
    std::vector<Attributes> targets;
    int indices = -1;
    int material = -1;
    Mode mode = Mode::triangles;
    int draco_view = -1;  ///< KHR_draco_mesh_compression, with the id of each attribute in its data.
    std::map<std::string, std::uint32_t> draco_attributes;
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
    std::vector<float> weights;
};

struct Camera {
    bool is_orthographic = false;
    double xmag = 0;
    double ymag = 0;
    double yfov = 0;
    double aspect_ratio = 0;
    double znear = 0;
    double zfar = 0;  ///< 0 for no far plane.
};

struct Light {
    std::string type;
    glm::vec3 color{1};
    double intensity = 1;
};

struct Node {
    std::string name;
    std::vector<int> children;
    // Each is empty or whole.
    std::vector<float> matrix;
    std::vector<float> translation;
    std::vector<float> rotation;
    std::vector<float> scale;
    std::vector<float> weights;
    int mesh = -1;
    int skin = -1;
    int camera = -1;
    int light = -1;
    Attributes instances;
};

struct Skin {
    std::vector<int> joints;
    int inverse_binds = -1;
};

struct AnimationChannel {
    std::size_t sampler = 0;
    int target_node = -1;
    std::string target_path;
};

struct AnimationSampler {
    int input = -1;
    int output = -1;
    std::string interpolation;
};

struct Animation {
    std::vector<AnimationChannel> channels;
    std::vector<AnimationSampler> samplers;
};

struct Scene {
    std::vector<int> nodes;
};

struct Parts {
    std::vector<Buffer> buffers;
    std::vector<BufferView> views;
    std::vector<Accessor> accessors;
    std::vector<Image> images;
    std::vector<Sampler> samplers;
    std::vector<Texture> textures;
    std::vector<Material> materials;
    std::vector<Mesh> meshes;
    std::vector<Camera> cameras;
    std::vector<Light> lights;
    std::vector<Node> nodes;
    std::vector<Skin> skins;
    std::vector<Animation> animations;
    std::vector<Scene> scenes;
    int scene = 0;
    std::vector<std::string> required_extensions;
};

/// `root` has passed `check_schema`.
Parts parts_of(const nlohmann::json& root);

}  // namespace drawq::tool::gltf::file
