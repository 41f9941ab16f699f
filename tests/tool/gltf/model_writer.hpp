// Small glTF files, made by the tests.
#pragma once

#include <cstdint>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "gltf/model.hpp"

namespace drawq::tool::gltf {

/// Starts as one white, unlit square from -1 to 1 that faces +z: accessor 0 holds its corners (bottom left,
/// bottom right, top left, top right) and 1 its indices. Node 0 holds it. Node 1, at z = 10, holds an
/// orthographic camera that sees from -4 to 4. There is no scene, so all nodes show.
class ModelWriter {
public:
    ModelWriter();

    /// `pointer` is a JSON pointer; one that ends in "/-" appends. "null" removes a member.
    ModelWriter& set(const std::string& pointer, std::string_view json);
    ModelWriter& set(const std::string& pointer, int number) { return set(pointer, std::to_string(number)); }
    /// Of the square.
    ModelWriter& attribute(const std::string& name, int accessor);

    template <class Number>
    int add_view(const std::vector<Number>& numbers) {
        return add_bytes({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
    }

    template <class Number = float>
    int add_accessor(int width, const std::vector<Number>& numbers, bool normalized = false) {
        constexpr int integer = (sizeof(Number) == 4 ? 5124 : 5118 + 2 * int{sizeof(Number)});
        constexpr int type = std::is_integral_v<Number> ? integer + std::is_unsigned_v<Number> : 5126;
        return describe(add_view(numbers), type, width, numbers.size(), normalized);
    }

    /// With nearest filtering, and the sampler and image of the same number.
    int add_texture(const Image& image);
    /// An animation of one channel.
    void animate(int node, std::string_view path, std::string_view interpolation, int times, int values);

    [[nodiscard]] nlohmann::json& json() { return root_; }
    [[nodiscard]] const std::string& binary() const { return binary_; }
    [[nodiscard]] std::string glb() const;
    [[nodiscard]] std::string gltf(std::string_view buffer_uri) const;
    [[nodiscard]] Result<Model> parse(const Limits& limits = {}) const;

private:
    int add_bytes(std::string_view bytes);
    int describe(int view, int component_type, int width, std::size_t numbers, bool normalized);

    nlohmann::json root_;
    std::string binary_;
};

/// The square with a texture, a skin, a morph target, a sparse accessor, instances, a sun and animations.
ModelWriter model_with_everything();

std::string tga_file_of(const Image& image);

/// A folder that goes when the object does.
class ModelFolder {
public:
    ModelFolder();
    ModelFolder(const ModelFolder&) = delete;
    ModelFolder& operator=(const ModelFolder&) = delete;
    ~ModelFolder();

    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes);

private:
    std::filesystem::path path_;
};

}  // namespace drawq::tool::gltf
