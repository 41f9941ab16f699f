#include "gltf/schema.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "gltf/refusal.hpp"

namespace drawq::tool::gltf {
namespace {

enum class Kind { container, boolean, text, number, whole, index, choice };

struct Rule {
    /// Keys joined by dots. "[]" is each element of an array, "[3]" each of exactly three, and "*" each
    /// member of an object. A final "!" means that the last key must be there.
    std::string_view path;
    Kind kind;
    /// For an index, the JSON pointer of its array. For a choice, the values as JSON, between spaces.
    std::string_view among{};
};

constexpr std::string_view wrap_modes = " 10497 33071 33648 ";

constexpr Rule model_rules[] = {
    {"buffers.[].byteLength!", Kind::whole},
    {"buffers.[].uri", Kind::text},
    {"buffers.[].extensions.EXT_meshopt_compression.fallback", Kind::boolean},
    {"bufferViews.[].buffer!", Kind::index, "/buffers"},
    {"bufferViews.[].byteLength!", Kind::whole},
    {"bufferViews.[].byteOffset", Kind::whole},
    {"bufferViews.[].byteStride", Kind::whole},
    {"bufferViews.[].extensions.EXT_meshopt_compression.buffer!", Kind::index, "/buffers"},
    {"bufferViews.[].extensions.EXT_meshopt_compression.byteLength!", Kind::whole},
    {"bufferViews.[].extensions.EXT_meshopt_compression.byteOffset", Kind::whole},
    {"bufferViews.[].extensions.EXT_meshopt_compression.byteStride!", Kind::whole},
    {"bufferViews.[].extensions.EXT_meshopt_compression.count!", Kind::whole},
    {"bufferViews.[].extensions.EXT_meshopt_compression.filter", Kind::choice,
     R"( "NONE" "OCTAHEDRAL" "QUATERNION" "EXPONENTIAL" )"},
    {"bufferViews.[].extensions.EXT_meshopt_compression.mode!", Kind::choice,
     R"( "ATTRIBUTES" "TRIANGLES" "INDICES" )"},
    {"accessors.[].bufferView", Kind::index, "/bufferViews"},
    {"accessors.[].byteOffset", Kind::whole},
    {"accessors.[].componentType!", Kind::choice, " 5120 5121 5122 5123 5125 5126 "},
    {"accessors.[].count!", Kind::whole},
    {"accessors.[].normalized", Kind::boolean},
    {"accessors.[].type!", Kind::choice, R"( "SCALAR" "VEC2" "VEC3" "VEC4" "MAT2" "MAT3" "MAT4" )"},
    {"accessors.[].sparse.count!", Kind::whole},
    {"accessors.[].sparse.indices!", Kind::container},
    {"accessors.[].sparse.indices.bufferView!", Kind::index, "/bufferViews"},
    {"accessors.[].sparse.indices.byteOffset", Kind::whole},
    {"accessors.[].sparse.indices.componentType!", Kind::choice, " 5121 5123 5125 "},
    {"accessors.[].sparse.values!", Kind::container},
    {"accessors.[].sparse.values.bufferView!", Kind::index, "/bufferViews"},
    {"accessors.[].sparse.values.byteOffset", Kind::whole},
    {"images.[].bufferView", Kind::index, "/bufferViews"},
    {"images.[].name", Kind::text},
    {"images.[].uri", Kind::text},
    {"samplers.[].magFilter", Kind::choice, " 9728 9729 "},
    {"samplers.[].minFilter", Kind::choice, " 9728 9729 9984 9985 9986 9987 "},
    {"samplers.[].wrapS", Kind::choice, wrap_modes},
    {"samplers.[].wrapT", Kind::choice, wrap_modes},
    {"textures.[].sampler", Kind::index, "/samplers"},
    {"textures.[].source", Kind::index, "/images"},
    {"textures.[].extensions.EXT_texture_webp.source", Kind::index, "/images"},
    {"materials.[].alphaCutoff", Kind::number},
    {"materials.[].alphaMode", Kind::choice, R"( "OPAQUE" "MASK" "BLEND" )"},
    {"materials.[].doubleSided", Kind::boolean},
    {"materials.[].emissiveFactor.[3]", Kind::number},
    {"materials.[].pbrMetallicRoughness.baseColorFactor.[4]", Kind::number},
    {"materials.[].extensions.KHR_materials_emissive_strength.emissiveStrength", Kind::number},
    {"materials.[].extensions.KHR_materials_pbrSpecularGlossiness.diffuseFactor.[4]", Kind::number},
    {"materials.[].extensions.KHR_materials_transmission.transmissionFactor", Kind::number},
    {"materials.[].extensions.KHR_materials_unlit", Kind::container},
    {"meshes.[].primitives!", Kind::container},
    {"meshes.[].primitives.[].attributes!", Kind::container},
    {"meshes.[].primitives.[].attributes.*", Kind::index, "/accessors"},
    {"meshes.[].primitives.[].indices", Kind::index, "/accessors"},
    {"meshes.[].primitives.[].material", Kind::index, "/materials"},
    {"meshes.[].primitives.[].mode", Kind::choice, " 0 1 2 3 4 5 6 "},
    {"meshes.[].primitives.[].targets.[].*", Kind::index, "/accessors"},
    {"meshes.[].primitives.[].extensions.KHR_draco_mesh_compression.attributes.*", Kind::whole},
    {"meshes.[].primitives.[].extensions.KHR_draco_mesh_compression.bufferView!", Kind::index,
     "/bufferViews"},
    {"meshes.[].weights.[]", Kind::number},
    {"cameras.[].type!", Kind::choice, R"( "perspective" "orthographic" )"},
    {"cameras.[].perspective.aspectRatio", Kind::number},
    {"cameras.[].perspective.yfov!", Kind::number},
    {"cameras.[].perspective.zfar", Kind::number},
    {"cameras.[].perspective.znear!", Kind::number},
    {"cameras.[].orthographic.xmag!", Kind::number},
    {"cameras.[].orthographic.ymag!", Kind::number},
    {"cameras.[].orthographic.zfar!", Kind::number},
    {"cameras.[].orthographic.znear!", Kind::number},
    {"extensions.KHR_lights_punctual.lights.[].color.[3]", Kind::number},
    {"extensions.KHR_lights_punctual.lights.[].intensity", Kind::number},
    {"extensions.KHR_lights_punctual.lights.[].type!", Kind::text},
    {"nodes.[].camera", Kind::index, "/cameras"},
    {"nodes.[].children.[]", Kind::index, "/nodes"},
    {"nodes.[].matrix.[16]", Kind::number},
    {"nodes.[].mesh", Kind::index, "/meshes"},
    {"nodes.[].rotation.[4]", Kind::number},
    {"nodes.[].scale.[3]", Kind::number},
    {"nodes.[].skin", Kind::index, "/skins"},
    {"nodes.[].translation.[3]", Kind::number},
    {"nodes.[].weights.[]", Kind::number},
    {"nodes.[].extensions.EXT_mesh_gpu_instancing.attributes.*", Kind::index, "/accessors"},
    {"nodes.[].extensions.KHR_lights_punctual.light!", Kind::index, "/extensions/KHR_lights_punctual/lights"},
    {"skins.[].inverseBindMatrices", Kind::index, "/accessors"},
    {"skins.[].joints!", Kind::container},
    {"skins.[].joints.[]", Kind::index, "/nodes"},
    {"animations.[].channels.[].sampler!", Kind::whole},
    {"animations.[].channels.[].target!", Kind::container},
    {"animations.[].channels.[].target.node", Kind::index, "/nodes"},
    {"animations.[].channels.[].target.path!", Kind::text},
    {"animations.[].samplers.[].input!", Kind::index, "/accessors"},
    {"animations.[].samplers.[].interpolation", Kind::choice, R"( "STEP" "LINEAR" "CUBICSPLINE" )"},
    {"animations.[].samplers.[].output!", Kind::index, "/accessors"},
    {"scenes.[].nodes.[]", Kind::index, "/nodes"},
    {"scene", Kind::index, "/scenes"},
};

constexpr std::string_view texture_slots[] = {
    "emissiveTexture",
    "normalTexture",
    "occlusionTexture",
    "pbrMetallicRoughness.baseColorTexture",
    "pbrMetallicRoughness.metallicRoughnessTexture",
    "extensions.KHR_materials_pbrSpecularGlossiness.diffuseTexture",
};

/// These hold within each texture slot of each material.
constexpr Rule texture_slot_rules[] = {
    {"index!", Kind::index, "/textures"},
    {"texCoord", Kind::whole},
    {"extensions.KHR_texture_transform.offset.[2]", Kind::number},
    {"extensions.KHR_texture_transform.rotation", Kind::number},
    {"extensions.KHR_texture_transform.scale.[2]", Kind::number},
    {"extensions.KHR_texture_transform.texCoord", Kind::whole},
};

constexpr std::string_view accepted_extensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
};

/// Applies one rule to all the values that its path leads to.
class RuleCheck {
public:
    static void run(nlohmann::json& root, const Rule& rule) { RuleCheck(root, rule).follow(root, rule.path); }

private:
    RuleCheck(const nlohmann::json& root, const Rule& rule) : rule_(rule) {
        if (rule.kind != Kind::index) return;
        const nlohmann::json::json_pointer array{std::string(rule.among)};
        if (root.contains(array) && root.at(array).is_array()) array_size_ = root.at(array).size();
    }

    // The depth of the recursion is that of the rule's path.
    void follow(nlohmann::json& value, std::string_view path) {
        if (path.empty()) {
            check(value);
            return;
        }
        const std::string_view step = path.substr(0, path.find('.'));
        const std::string_view rest = path.substr(std::min(path.size(), step.size() + 1));
        if (step.starts_with('[')) {
            follow_elements(value, step, rest);
            return;
        }
        expect(value.is_object(), value, "an object");
        if (step == "*") {
            for (auto member = value.begin(); member != value.end(); ++member) {
                enter({member.key()}, *member, rest);
            }
            return;
        }
        const std::string_view key = step.substr(0, step.find('!'));
        if (const auto member = value.find(key); member != value.end()) {
            enter({key}, *member, rest);
        } else if (step.ends_with('!')) {
            refuse(place(), fmt::format("\"{}\" is missing", key));
        }
    }

    void follow_elements(nlohmann::json& value, std::string_view step, std::string_view rest) {
        expect(value.is_array(), value, "an array");
        const std::string_view count = step.substr(1, step.size() - 2);
        if (!count.empty() && count != std::to_string(value.size())) {
            refuse(place(), fmt::format("has {} numbers where {} are due", value.size(), count));
        }
        for (std::size_t index = 0; index < value.size(); ++index) enter({{}, index}, value[index], rest);
    }

    /// A key, or else an index.
    struct Step {
        std::string_view key;
        std::size_t index = 0;
    };

    void enter(Step step, nlohmann::json& value, std::string_view rest) {
        steps_.push_back(step);
        follow(value, rest);
        steps_.pop_back();
    }

    void check(nlohmann::json& value) const {
        switch (rule_.kind) {
            case Kind::container: expect(value.is_structured(), value, "an object or array"); break;
            case Kind::boolean: expect(value.is_boolean(), value, "true or false"); break;
            case Kind::text: expect(value.is_string(), value, "a string"); break;
            case Kind::number: check_number(value); break;
            case Kind::whole: check_whole(value); break;
            case Kind::index: check_index(value); break;
            case Kind::choice: check_choice(value); break;
        }
    }

    void check_number(nlohmann::json& value) const {
        expect(value.is_number() && std::abs(value.get<double>()) <= std::numeric_limits<float>::max(), value,
               "a number that a float can hold");
        value = value.get<double>();
    }

    void check_whole(nlohmann::json& value) const {
        const double number = value.is_number() ? value.get<double>() : -1;
        expect(number >= 0 && number <= std::numeric_limits<int>::max() && number == std::floor(number),
               value, "a whole number from 0 to 2147483647");
        value = static_cast<unsigned>(number);
    }

    void check_index(nlohmann::json& value) const {
        check_whole(value);
        if (value.get<std::size_t>() < array_size_) return;
        refuse(place(), fmt::format("index {} is out of range: \"{}\" has {}", value.dump(),
                                    rule_.among.substr(rule_.among.rfind('/') + 1), array_size_));
    }

    void check_choice(nlohmann::json& value) const {
        if (value.is_number()) check_whole(value);
        if (rule_.among.find(' ' + value.dump() + ' ') != std::string_view::npos) return;
        expect(false, value, fmt::format("one of{}", rule_.among.substr(0, rule_.among.size() - 1)));
    }

    void expect(bool holds, const nlohmann::json& value, std::string_view due) const {
        if (!holds) refuse(place(), fmt::format("{} is not {}", printable(value.dump()), due));
    }

    [[nodiscard]] std::string place() const {
        std::string text;
        for (const Step& step : steps_) {
            text += step.key.empty() ? element("", step.index) : '.' + printable(step.key);
        }
        return text.empty() ? "top level" : text.substr(1);
    }

    Rule rule_;
    std::size_t array_size_ = 0;
    std::vector<Step> steps_;
};

void check_version(nlohmann::json& root) {
    RuleCheck::run(root, {"asset!", Kind::container});
    RuleCheck::run(root, {"asset.version!", Kind::text});
    RuleCheck::run(root, {"asset.minVersion", Kind::text});
    const nlohmann::json& asset = root["asset"];
    const auto version = asset["version"].get<std::string>();
    const std::string needed = asset.value("minVersion", version.starts_with("2.") ? "2.0" : version);
    if (needed == "2.0") return;
    refuse("asset", fmt::format("needs glTF {}; only 2.0 is read", printable(needed)),
           Error::unsupported_file);
}

void check_required_extensions(nlohmann::json& root) {
    RuleCheck::run(root, {"extensionsRequired.[]", Kind::text});
    std::string unknown;
    for (const std::string& name : root.value("extensionsRequired", std::vector<std::string>{})) {
        if (std::ranges::count(accepted_extensions, name) == 0) unknown += ", " + name;
    }
    if (unknown.empty()) return;
    refuse("extensionsRequired", printable(unknown.substr(2)) + " is not supported", Error::unsupported_file);
}

}  // namespace

void check_schema(nlohmann::json& root) {
    // These come first because they explain whatever else looks wrong.
    check_version(root);
    check_required_extensions(root);

    for (const Rule& rule : model_rules) RuleCheck::run(root, rule);
    for (const std::string_view slot : texture_slots) {
        for (const Rule& rule : texture_slot_rules) {
            RuleCheck::run(root, {fmt::format("materials.[].{}.{}", slot, rule.path), rule.kind, rule.among});
        }
    }
}

}  // namespace drawq::tool::gltf
