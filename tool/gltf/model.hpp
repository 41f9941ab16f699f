// A glTF model as plain data. Every index in it is in range and every number that was read is finite.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_precision.hpp>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "drawq/pixels.hpp"
#include "drawq/status.hpp"
#include "drawq/tables.hpp"

namespace drawq::tool::gltf {

/// The default is empty.
struct Box {
    glm::vec3 low{std::numeric_limits<float>::infinity()};
    glm::vec3 high{-std::numeric_limits<float>::infinity()};

    void add(const glm::vec3& point) { add(Box{point, point}); }
    void add(const Box& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] glm::vec3 centre() const { return 0.5F * low + 0.5F * high; }
    [[nodiscard]] glm::vec3 half_size() const { return 0.5F * high - 0.5F * low; }
    /// `index` is from 0 to 7.
    [[nodiscard]] glm::vec3 corner(int index) const {
        return glm::mix(low, high, glm::bvec3(index & 1, index & 2, index & 4));
    }
};

/// One format for all meshes, so that they can share a buffer and a call.
struct Vertex {
    static constexpr std::uint16_t full = 0xFFFF;  ///< 1 as a colour or a weight.

    glm::vec3 position{0};
    glm::vec3 normal{0};  ///< Zero asks for the normal of the face.
    glm::vec4 uv{0};      ///< For the base colour texture, then for the emissive one.
    glm::u16vec4 color{full};
    glm::u16vec4 joints{0};
    glm::u16vec4 weights{full, 0, 0, 0};
    std::uint32_t first_delta = 0;  ///< In `Model::deltas`.
};

struct JointBox {
    std::uint16_t joint = 0;
    Box box;  ///< Of the vertices that the joint moves.
};

/// A range of the model's indices. Strips, fans and loops have become lists.
struct Shape {
    Topology topology = Topology::triangles;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::uint32_t base_vertex = 0;
    bool has_normals = false;
    Box box;
    std::vector<JointBox> joints;  ///< In ascending order. Empty if it cannot be skinned.
    std::uint32_t morph_targets = 0;
    Box morph_reach;  ///< Holds the offset of every vertex in every morph target.
};

struct Primitive {
    std::uint32_t shape = 0;
    std::uint32_t surface = 0;
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
    std::vector<float> weights;  ///< One for each morph target.
};

struct TextureUse {
    std::optional<std::uint32_t> picture;
    Sampler sampler;
    int uv_set = 0;
    glm::mat3 uv_transform{1};
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// What is drawn of a glTF material. Colours are linear.
struct Surface {
    glm::vec4 base_color{1};
    glm::vec3 emissive{0};
    TextureUse base_texture;
    TextureUse emissive_texture;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool unlit = false;
};

struct Picture {
    std::string name;
    Image image;  ///< Empty if no surface shows it.
};

struct Transform {
    glm::vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    [[nodiscard]] glm::mat4 matrix() const;
};

struct Node {
    std::string name;
    std::optional<std::uint32_t> parent;
    Transform transform;
    std::optional<glm::mat4> matrix;    ///< Stands in for `transform`, and is never animated.
    std::optional<std::uint32_t> mesh;  ///< Only for nodes of the scene that is shown.
    std::optional<std::uint32_t> skin;
    std::vector<float> weights;        ///< One for each morph target of the mesh.
    std::vector<glm::mat4> instances;  ///< Copies of the mesh, in the node's space. None means one, in place.
};

struct Skin {
    std::vector<std::uint32_t> joints;  ///< Nodes.
    std::vector<glm::mat4> inverse_binds;
};

struct Camera {
    std::uint32_t node = 0;
    bool orthographic = false;
    /// Of the frame that it shows: at a distance of 1, if in perspective. A width of 0 follows the picture.
    glm::vec2 half_size{0};
    float near_plane = 0;
    float far_plane = 0;  ///< May be infinite.
};

/// A light that shines along its node's -z.
struct Sun {
    std::uint32_t node = 0;
    glm::vec3 color{1};
};

using Numbers = std::shared_ptr<const std::vector<float>>;

enum class Property : std::uint8_t { translation, rotation, scale, weights };
enum class Interpolation : std::uint8_t { step, linear, cubic_spline };

struct Channel {
    std::uint32_t node = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    Numbers times;   ///< Seconds: at least one, and never falling.
    Numbers values;  ///< For a spline, each key is an in-tangent, a value and an out-tangent.
};

struct Animation {
    float duration = 0;  ///< Seconds.
    std::vector<Channel> channels;
};

struct Model {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    /// For each morphed vertex, for each of its targets: the offset of the position, then of the normal.
    std::vector<glm::vec4> deltas;
    std::vector<Shape> shapes;
    std::vector<Mesh> meshes;
    std::vector<Surface> surfaces;  ///< The last is for primitives with no material.
    std::vector<Picture> pictures;
    std::vector<Node> nodes;
    std::vector<std::uint32_t> parents_first;  ///< Every node once.
    std::vector<Skin> skins;
    std::vector<Animation> animations;  ///< Those that play. No two drive the same property of a node.
    std::optional<Camera> camera;
    std::optional<Sun> sun;
};

/// Totals for one model. A few bytes of glTF can describe far more than memory holds.
struct Limits {
    std::uint64_t file_bytes = 1U << 30;  ///< For the model's own file, and again for all its buffers.
    std::uint64_t other_files = 65536;
    std::uint64_t json_depth = 128;
    std::uint64_t accessor_numbers = 1U << 28;
    std::uint64_t primitives = 250'000;  ///< Each may take a number in the 18-bit fields of the opaque key.
    std::uint64_t vertices = 1U << 24;
    std::uint64_t indices = 1U << 27;
    std::uint64_t morph_targets = 1024;     ///< For one mesh.
    std::uint64_t morph_deltas = 1U << 24;  ///< Vertices times targets.
    std::uint64_t draws = 1U << 22;
    std::uint64_t pose_entries = 1U << 22;  ///< Joints and morph weights, counted for each of their users.
    std::uint64_t pixels = 1U << 30;
};

/// The message of a failure names the file, the place in it and the cause.
Result<Model> read_model(const std::filesystem::path& path, const Limits& limits = {});

/// The same from the bytes of a .gltf or .glb file. Its relative paths start at the folder of `path`.
Result<Model> parse_model(std::string_view bytes, const std::filesystem::path& path,
                          const Limits& limits = {});

}  // namespace drawq::tool::gltf
