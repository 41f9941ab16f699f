#include "capture/check.hpp"

#include <algorithm>

namespace drawq::capture {
namespace {

constexpr std::int32_t max_side = 32768;

/// Keeps the first fault that it finds.
class Checker {
public:
    explicit Checker(const Capture& capture) : capture_(capture) {}

    Status run() {
        require(is_size(capture_.size), "the picture is empty or has a side of over 32,768 pixels");
        for (const TextureData& texture : capture_.textures) check(texture);
        if (texture_bytes_ > max_bytes) return {Error::limit_exceeded, "the textures would take over 1 GiB"};
        for (const TargetDesc& target : capture_.targets) {
            require(target.color != Texture::none || target.depth != Texture::none,
                    "a target has no texture");
            names(capture_.textures, target.color, "texture");
            names(capture_.textures, target.depth, "texture");
        }
        for (const Pipeline& pipeline : capture_.pipelines)
            names(capture_.shaders, pipeline.shader, "shader");
        for (const MaterialData& material : capture_.materials) check(material);
        for (const Geometry& geometry : capture_.geometries) {
            names(capture_.buffers, geometry.buffers.vertices, "buffer");
            names(capture_.buffers, geometry.buffers.indices, "buffer");
        }
        for (const Step& step : capture_.steps) std::visit([this](const auto& each) { check(each); }, step);
        return fault_;
    }

private:
    static bool is_size(Size size) {
        return std::min(size.width, size.height) > 0 && std::max(size.width, size.height) <= max_side;
    }

    bool require(bool holds, std::string_view fault) {
        if (!holds && fault_.ok()) fault_ = {Error::malformed_file, std::string(fault)};
        return holds;
    }

    /// Whether it names an entry. Naming nothing is no fault.
    bool names(const auto& list, auto handle, const char* what) {
        const auto number = static_cast<std::uint64_t>(handle);
        if (number <= list.size()) return number != 0;
        return require(false, std::string(what) + ' ' + std::to_string(number) + " is used, but there are " +
                                  std::to_string(list.size()));
    }

    void check(const TextureData& texture) {
        if (!require(is_size(texture.size), "a texture is empty or has a side of over 32,768 pixels")) return;
        const std::uint64_t bytes = static_cast<std::uint64_t>(texture.size.width) *
                                    static_cast<std::uint64_t>(texture.size.height) *
                                    (texture.format == Format::rgba32f ? 16 : 4);
        require(texture.pixels.empty() || texture.pixels.size() == bytes,
                "a texture's pixels do not fit its size");
        texture_bytes_ += bytes;
    }

    void check(const MaterialData& material) {
        for (const TextureBinding& binding : material.textures) {
            names(capture_.textures, binding.texture, "texture");
            names(capture_.textures, binding.page, "texture");
        }
        for (const BufferRange& range : material.buffers) names(capture_.buffers, range.buffer, "buffer");
    }

    bool names_painted(Texture texture) {
        return names(capture_.textures, texture, "texture") &&
               require(entry(capture_.textures, texture).format == Format::rgba8,
                       "a painting uses a texture that is not rgba8");
    }

    void check(const Painting& painting) {
        names_painted(painting.target);
        for (const Shape& shape : painting.shapes) {
            require(shape.triangles.size() % 3 == 0, "a shape's corners are not whole triangles");
            if (!names_painted(shape.texture)) continue;
            require(shape.texture != painting.target, "a painting samples its own target");
            const Size size = entry(capture_.textures, shape.texture).size;
            const auto [x, y, width, height] = shape.area;
            require(std::min({x, y, width, height}) >= 0 && std::int64_t{x} + width <= size.width &&
                        std::int64_t{y} + height <= size.height,
                    "a shape's area lies outside its texture");
        }
    }

    void check(const PassData& pass) {
        names(capture_.targets, pass.target, "target");
        for (const BucketData& bucket : pass.buckets) {
            for (const DrawData& each : bucket.draws) {
                names(capture_.pipelines, each.draw.pipeline.bits, "pipeline");
                names(capture_.materials, each.draw.material.bits, "material");
                names(capture_.geometries, each.draw.geometry.bits, "geometry");
            }
        }
    }

    void check(const DispatchData& dispatch) {
        names(capture_.shaders, dispatch.shader, "shader");
        for (const Buffer buffer : dispatch.storage) names(capture_.buffers, buffer, "buffer");
    }

    const Capture& capture_;
    std::uint64_t texture_bytes_ = 0;
    Status fault_;
};

}  // namespace

Status check(const Capture& capture) {
    return Checker(capture).run();
}

}  // namespace drawq::capture
