#include "gltf/parts.hpp"

#include <nlohmann/json.hpp>

namespace drawq::tool::gltf::file {
namespace {

/// A JSON value that may be absent. The schema check has seen to the type of each that is there.
class Value {
public:
    explicit Value(const nlohmann::json* json) : json_(json) {}

    explicit operator bool() const { return json_ != nullptr; }
    const nlohmann::json* operator->() const { return json_; }
    Value operator[](const char* key) const {
        return Value(json_ != nullptr && json_->contains(key) ? &json_->at(key) : nullptr);
    }
    [[nodiscard]] Value extension(const char* name) const { return (*this)["extensions"][name]; }

    // Each leaves `out` as it is if the value is absent.
    template <class T>
    void copy_to(T& out) const {
        if (json_ != nullptr) json_->get_to(out);
    }
    template <glm::length_t Length>
    void copy_to(glm::vec<Length, float>& out) const {
        for (int i = 0; json_ != nullptr && i < Length; ++i)
            json_->at(static_cast<std::size_t>(i)).get_to(out[i]);
    }
    template <class T>
    void read_each(std::vector<T>& out, void (*read)(Value, T&)) const {
        if (json_ == nullptr) return;
        for (const nlohmann::json& item : *json_) read(Value(&item), out.emplace_back());
    }

private:
    const nlohmann::json* json_;
};

/// A name changes no picture, so one of the wrong type is no reason to refuse a file.
void read_name(Value part, std::string& name) {
    if (const Value written = part["name"]; written && written->is_string()) written.copy_to(name);
}

void read(Value json, Buffer& buffer) {
    json["uri"].copy_to(buffer.uri);
    json["byteLength"].copy_to(buffer.length);
    json.extension("EXT_meshopt_compression")["fallback"].copy_to(buffer.is_fallback);
}

void read_range(Value json, BufferRange& range) {
    json["buffer"].copy_to(range.buffer);
    json["byteOffset"].copy_to(range.offset);
    json["byteLength"].copy_to(range.length);
}

void read(Value json, BufferView& view) {
    read_range(json, view);
    json["byteStride"].copy_to(view.stride);
    if (const Value written = json.extension("EXT_meshopt_compression")) {
        Meshopt& meshopt = view.meshopt.emplace(Meshopt{});
        read_range(written, meshopt);
        written["byteStride"].copy_to(meshopt.stride);
        written["count"].copy_to(meshopt.count);
        written["mode"].copy_to(meshopt.mode);
        written["filter"].copy_to(meshopt.filter);
    }
}

void read_place(Value json, Source& source) {
    json["bufferView"].copy_to(source.view);
    json["byteOffset"].copy_to(source.offset);
}

void read(Value json, Accessor& accessor) {
    read_place(json, accessor);
    json["componentType"].copy_to(accessor.component);
    json["count"].copy_to(accessor.count);
    json["normalized"].copy_to(accessor.normalized);
    const auto type = json["type"]->get<std::string>();
    const std::size_t side = type == "SCALAR" ? 1 : static_cast<std::size_t>(type.back() - '0');
    accessor.width = type.starts_with("MAT") ? side * side : side;
    if (const Value written = json["sparse"]) {
        Sparse& sparse = accessor.sparse.emplace();
        written["count"].copy_to(sparse.count);
        read_place(written["indices"], sparse.indices);
        written["indices"]["componentType"].copy_to(sparse.indices.component);
        read_place(written["values"], sparse.values);
    }
}

void read(Value json, Image& image) {
    read_name(json, image.name);
    json["uri"].copy_to(image.uri);
    json["bufferView"].copy_to(image.view);
}

void read(Value json, Sampler& sampler) {
    json["magFilter"].copy_to(sampler.magnify);
    json["minFilter"].copy_to(sampler.minify);
    json["wrapS"].copy_to(sampler.wrap_s);
    json["wrapT"].copy_to(sampler.wrap_t);
}

void read(Value json, Texture& texture) {
    json["sampler"].copy_to(texture.sampler);
    // Where there are both, the plain source is taken, which needs no further library.
    json.extension("EXT_texture_webp")["source"].copy_to(texture.source);
    json["source"].copy_to(texture.source);
}

void read(Value json, TextureInfo& info) {
    json["index"].copy_to(info.index);
    json["texCoord"].copy_to(info.uv_set);
    const Value transform = json.extension("KHR_texture_transform");
    transform["texCoord"].copy_to(info.uv_set);
    transform["offset"].copy_to(info.offset);
    transform["rotation"].copy_to(info.rotation);
    transform["scale"].copy_to(info.scale);
}

void read(Value json, Material& material) {
    const Value glossiness = json.extension("KHR_materials_pbrSpecularGlossiness");
    const Value roughness = json["pbrMetallicRoughness"];
    (glossiness ? glossiness["diffuseFactor"] : roughness["baseColorFactor"]).copy_to(material.base_color);
    read(glossiness ? glossiness["diffuseTexture"] : roughness["baseColorTexture"], material.base_texture);
    json["emissiveFactor"].copy_to(material.emissive);
    json.extension("KHR_materials_emissive_strength")["emissiveStrength"].copy_to(material.emissive_strength);
    read(json["emissiveTexture"], material.emissive_texture);
    json["alphaMode"].copy_to(material.alpha_mode);
    json["alphaCutoff"].copy_to(material.alpha_cutoff);
    json.extension("KHR_materials_transmission")["transmissionFactor"].copy_to(material.transmission);
    json["doubleSided"].copy_to(material.double_sided);
    material.unlit = static_cast<bool>(json.extension("KHR_materials_unlit"));
}

void read(Value json, Primitive& primitive) {
    json["attributes"].copy_to(primitive.attributes);
    json["targets"].copy_to(primitive.targets);
    json["indices"].copy_to(primitive.indices);
    json["material"].copy_to(primitive.material);
    json["mode"].copy_to(primitive.mode);
    const Value draco = json.extension("KHR_draco_mesh_compression");
    draco["bufferView"].copy_to(primitive.draco_view);
    draco["attributes"].copy_to(primitive.draco_attributes);
}

void read(Value json, Mesh& mesh) {
    read_name(json, mesh.name);
    json["primitives"].read_each(mesh.primitives, read);
    json["weights"].copy_to(mesh.weights);
}

void read(Value json, Camera& camera) {
    camera.is_orthographic = json["type"]->get<std::string>() == "orthographic";
    const Value lens = json[camera.is_orthographic ? "orthographic" : "perspective"];
    lens["znear"].copy_to(camera.znear);
    lens["zfar"].copy_to(camera.zfar);
    json["orthographic"]["xmag"].copy_to(camera.xmag);
    json["orthographic"]["ymag"].copy_to(camera.ymag);
    json["perspective"]["yfov"].copy_to(camera.yfov);
    json["perspective"]["aspectRatio"].copy_to(camera.aspect_ratio);
}

void read(Value json, Light& light) {
    json["type"].copy_to(light.type);
    json["color"].copy_to(light.color);
    json["intensity"].copy_to(light.intensity);
}

void read(Value json, Node& node) {
    read_name(json, node.name);
    json["children"].copy_to(node.children);
    json["matrix"].copy_to(node.matrix);
    json["translation"].copy_to(node.translation);
    json["rotation"].copy_to(node.rotation);
    json["scale"].copy_to(node.scale);
    json["weights"].copy_to(node.weights);
    json["mesh"].copy_to(node.mesh);
    json["skin"].copy_to(node.skin);
    json["camera"].copy_to(node.camera);
    json.extension("KHR_lights_punctual")["light"].copy_to(node.light);
    json.extension("EXT_mesh_gpu_instancing")["attributes"].copy_to(node.instances);
}

void read(Value json, Skin& skin) {
    json["joints"].copy_to(skin.joints);
    json["inverseBindMatrices"].copy_to(skin.inverse_binds);
}

void read(Value json, AnimationChannel& channel) {
    json["sampler"].copy_to(channel.sampler);
    json["target"]["node"].copy_to(channel.target_node);
    json["target"]["path"].copy_to(channel.target_path);
}

void read(Value json, AnimationSampler& sampler) {
    json["input"].copy_to(sampler.input);
    json["output"].copy_to(sampler.output);
    json["interpolation"].copy_to(sampler.interpolation);
}

void read(Value json, Animation& animation) {
    json["channels"].read_each(animation.channels, read);
    json["samplers"].read_each(animation.samplers, read);
}

void read(Value json, Scene& scene) {
    json["nodes"].copy_to(scene.nodes);
}

}  // namespace

Parts parts_of(const nlohmann::json& root) {
    const Value json(&root);
    Parts parts;
    json["buffers"].read_each(parts.buffers, read);
    json["bufferViews"].read_each(parts.views, read);
    json["accessors"].read_each(parts.accessors, read);
    json["images"].read_each(parts.images, read);
    json["samplers"].read_each(parts.samplers, read);
    json["textures"].read_each(parts.textures, read);
    json["materials"].read_each(parts.materials, read);
    json["meshes"].read_each(parts.meshes, read);
    json["cameras"].read_each(parts.cameras, read);
    json.extension("KHR_lights_punctual")["lights"].read_each(parts.lights, read);
    json["nodes"].read_each(parts.nodes, read);
    json["skins"].read_each(parts.skins, read);
    json["animations"].read_each(parts.animations, read);
    json["scenes"].read_each(parts.scenes, read);
    json["scene"].copy_to(parts.scene);
    json["extensionsRequired"].copy_to(parts.required_extensions);
    return parts;
}

}  // namespace drawq::tool::gltf::file
