// The node hierarchy and what hangs on it: instances, skins, the camera and the sun.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <numbers>

#include "gltf/reader.hpp"
#include "gltf/refusal.hpp"

namespace drawq::tool::gltf {
namespace {

glm::quat quaternion_at(const float* xyzw) {
    return {xyzw[3], xyzw[0], xyzw[1], xyzw[2]};
}

Node placed_node(const file::Node& written) {
    Node node;
    node.name = printable(written.name);
    if (!written.matrix.empty()) node.matrix = glm::make_mat4(written.matrix.data());
    if (!written.translation.empty()) node.transform.translation = glm::make_vec3(written.translation.data());
    if (!written.rotation.empty()) node.transform.rotation = quaternion_at(written.rotation.data());
    if (!written.scale.empty()) node.transform.scale = glm::make_vec3(written.scale.data());
    return node;
}

void link_parents(const file::Parts& parts, std::vector<Node>& nodes) {
    for (std::uint32_t parent = 0; parent < nodes.size(); ++parent) {
        for (const int child : parts.nodes[parent].children) {
            std::optional<std::uint32_t>& known = nodes[static_cast<std::size_t>(child)].parent;
            if (known) {
                refuse(element("nodes", parent),
                       fmt::format(
                           "its child nodes[{}] is already a child of nodes[{}]: the nodes form a cycle or "
                           "share a child",
                           child, *known));
            }
            known = parent;
        }
    }
}

/// Goes down from the roots. As no node has two parents, any that this misses is in a cycle or below one.
std::vector<std::uint32_t> order_nodes(const file::Parts& parts, const std::vector<Node>& nodes) {
    std::vector<std::uint32_t> order;
    std::vector<bool> reached(nodes.size());
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
        if (!nodes[index].parent) order.push_back(index);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        reached[order[next]] = true;
        for (const int child : parts.nodes[order[next]].children)
            order.push_back(static_cast<std::uint32_t>(child));
    }
    if (order.size() == nodes.size()) return order;

    auto looped =
        static_cast<std::uint32_t>(std::find(reached.begin(), reached.end(), false) - reached.begin());
    for (; !reached[looped]; looped = *nodes[looped].parent) reached[looped] = true;
    refuse(element("nodes", looped), "is its own ancestor: the nodes form a cycle");
}

/// The nodes of the default scene, or else of the first. A file with no scene shows every node.
std::vector<bool> shown_nodes(const file::Parts& parts, const Model& model) {
    std::vector<bool> shown(model.nodes.size(), parts.scenes.empty());
    if (parts.scenes.empty()) return shown;
    for (const int root : at(parts.scenes, parts.scene).nodes) {
        shown[static_cast<std::size_t>(root)] = true;
    }
    for (const std::uint32_t index : model.parents_first) {
        const std::optional<std::uint32_t> parent = model.nodes[index].parent;
        if (parent && shown[*parent]) shown[index] = true;
    }
    return shown;
}

Skin skin_of(const std::string& place, const file::Skin& written, Accessors& accessors) {
    const std::size_t count = written.joints.size();
    Skin skin{{written.joints.begin(), written.joints.end()}, std::vector(count, glm::mat4(1))};
    if (written.inverse_binds < 0) return skin;
    // There may be more matrices than joints.
    const Numbers numbers = accessors.floats(place + ".inverseBindMatrices", written.inverse_binds, 16,
                                             std::max(count, accessors.count(written.inverse_binds)));
    for (std::size_t joint = 0; joint < count; ++joint) {
        skin.inverse_binds[joint] = glm::make_mat4(&(*numbers)[16 * joint]);
    }
    return skin;
}

/// 0 for a node that is not instanced.
std::size_t instance_count(std::string_view place, const file::Node& node, const Accessors& accessors) {
    if (node.instances.empty()) return 0;
    const std::size_t count = accessors.count(node.instances.begin()->second);
    if (count == 0) refuse(place, "the accessors of its instances are empty");
    return count;
}

std::vector<glm::mat4> instances_of(const std::string& place, const file::Node& node, Accessors& accessors) {
    std::vector<glm::mat4> instances(instance_count(place, node, accessors));
    const auto read = [&](const std::string& name, std::size_t width) {
        if (!node.instances.contains(name)) return Numbers();
        return accessors.floats(place + ".extensions.EXT_mesh_gpu_instancing.attributes." + name,
                                node.instances.at(name), width, instances.size());
    };
    const Numbers translations = read("TRANSLATION", 3);
    const Numbers rotations = read("ROTATION", 4);
    const Numbers scales = read("SCALE", 3);
    for (std::size_t index = 0; index < instances.size(); ++index) {
        Transform transform;
        if (translations) transform.translation = glm::make_vec3(&(*translations)[3 * index]);
        if (rotations) transform.rotation = quaternion_at(&(*rotations)[4 * index]);
        if (scales) transform.scale = glm::make_vec3(&(*scales)[3 * index]);
        instances[index] = transform.matrix();
    }
    return instances;
}

/// Checks the joints of a node's mesh against its skin. Gives the work of posing one copy of the mesh.
std::size_t pose_entries_of(std::string_view place, const Model& model, const Node& node) {
    std::size_t entries = 0;
    for (const Primitive& primitive : model.meshes[*node.mesh].primitives) {
        const Shape& shape = model.shapes[primitive.shape];
        entries += shape.morph_targets;
        if (!node.skin || shape.joints.empty()) continue;
        entries += shape.joints.size();
        const std::size_t joints = model.skins[*node.skin].joints.size();
        if (shape.joints.back().joint < joints) continue;
        refuse(place, fmt::format("joint {} of meshes[{}] is out of range: skins[{}] has {}",
                                  shape.joints.back().joint, *node.mesh, *node.skin, joints));
    }
    return entries;
}

void attach_meshes(const Document& document, const std::vector<bool>& shown, Accessors& accessors,
                   Model& model) {
    const file::Parts& parts = document.parts();
    Budget draws(document.limits().draws, "draws");
    Budget pose_entries(document.limits().pose_entries, "joints and morph weights in use");
    for (std::size_t index = 0; index < parts.skins.size(); ++index) {
        pose_entries.spend(element("skins", index), parts.skins[index].joints.size());
        model.skins.push_back(skin_of(element("skins", index), parts.skins[index], accessors));
    }
    for (std::size_t index = 0; index < parts.nodes.size(); ++index) {
        const file::Node& written = parts.nodes[index];
        if (!shown[index] || written.mesh < 0) continue;
        const Mesh& mesh = at(model.meshes, written.mesh);
        if (mesh.primitives.empty()) continue;
        const std::string place = element("nodes", index);
        Node& node = model.nodes[index];
        node.mesh = optional_index(written.mesh);
        node.skin = optional_index(written.skin);
        const std::size_t copies = std::max<std::size_t>(instance_count(place, written, accessors), 1);
        draws.spend(place, copies * mesh.primitives.size());
        pose_entries.spend(place, mesh.weights.size() + copies * pose_entries_of(place, model, node));
        node.weights = mesh.weights;
        std::copy_n(written.weights.begin(), std::min(written.weights.size(), node.weights.size()),
                    node.weights.begin());
        node.instances = instances_of(place, written, accessors);
    }
}

Camera camera_of(const std::string& place, const file::Camera& lens, std::uint32_t node) {
    if (lens.is_orthographic) {
        const Camera camera{node, true, glm::abs(glm::vec2(lens.xmag, lens.ymag)),
                            static_cast<float>(lens.znear), static_cast<float>(lens.zfar)};
        if (camera.half_size.x == 0 || camera.half_size.y == 0) refuse(place, "xmag or ymag is 0");
        return camera;
    }
    if (lens.yfov <= 0 || lens.yfov >= std::numbers::pi)
        refuse(place, "yfov is not between 0 and pi radians");
    if (lens.znear <= 0) refuse(place, "znear is not above 0");
    const double half_height = std::tan(lens.yfov / 2);
    return {node, false, glm::vec2(half_height * std::max(lens.aspect_ratio, 0.0), half_height),
            static_cast<float>(lens.znear),
            lens.zfar == 0 ? std::numeric_limits<float>::infinity() : static_cast<float>(lens.zfar)};
}

/// The first of the file's cameras that the scene holds.
std::optional<Camera> first_camera(const file::Parts& parts, const std::vector<bool>& shown) {
    std::optional<std::uint32_t> holder;
    for (std::uint32_t index = 0; index < parts.nodes.size(); ++index) {
        const int camera = parts.nodes[index].camera;
        if (shown[index] && camera >= 0 && (!holder || camera < parts.nodes[*holder].camera)) holder = index;
    }
    if (!holder) return {};
    const auto index = static_cast<std::size_t>(parts.nodes[*holder].camera);
    const Camera camera = camera_of(element("cameras", index), parts.cameras[index], *holder);
    if (camera.far_plane <= camera.near_plane) refuse(element("cameras", index), "zfar is not beyond znear");
    return camera;
}

std::optional<Sun> first_sun(const file::Parts& parts, const std::vector<bool>& shown) {
    for (std::uint32_t index = 0; index < parts.nodes.size(); ++index) {
        if (!shown[index] || parts.nodes[index].light < 0) continue;
        const file::Light& light = at(parts.lights, parts.nodes[index].light);
        if (light.type == "directional" && light.intensity > 0) return Sun{index, light.color};
    }
    return {};
}

}  // namespace

void read_nodes(const Document& document, Accessors& accessors, Model& model) {
    const file::Parts& parts = document.parts();
    model.nodes.reserve(parts.nodes.size());
    for (const file::Node& node : parts.nodes) model.nodes.push_back(placed_node(node));
    link_parents(parts, model.nodes);
    model.parents_first = order_nodes(parts, model.nodes);
    const std::vector<bool> shown = shown_nodes(parts, model);
    attach_meshes(document, shown, accessors, model);
    model.camera = first_camera(parts, shown);
    model.sun = first_sun(parts, shown);
}

}  // namespace drawq::tool::gltf
