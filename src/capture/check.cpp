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
            for (const Texture texture : target.textures()) names(capture_.textures, texture, "texture");
        }
        for (const Pipeline& pipeline : capture_.pipelines)
            names(capture_.shaders, pipeline.shader, "shader");
        for (const MaterialData& material : capture_.materials)
            check(material.textures, material.buffers, material.storage);
        for (const Geometry& geometry : capture_.geometries) {
            names(capture_.buffers, geometry.buffers.vertices, "buffer");
            names(capture_.buffers, geometry.buffers.indices, "buffer");
            names(capture_.buffers, geometry.indirect.calls, "buffer");
            names(capture_.buffers, geometry.indirect.instances, "buffer");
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
        if (static_cast<std::size_t>(texture.format) >= format_count) {
            if (fault_.ok()) fault_ = {Error::unsupported_file, "a texture has no known format"};
            return;
        }
        const auto is_within = [](std::uint32_t count, std::uint32_t most) {
            return count >= 1 && count <= most;
        };
        if (!require(is_within(texture.layers, max_side) && is_within(texture.levels, 16) &&
                         is_within(texture.samples, 64),
                     "a texture has an impossible number of layers, levels or samples"))
            return;
        const std::uint64_t bytes = offset_of(texture.desc(), {0, texture.levels});
        require(texture.pixels.empty() || texture.pixels.size() == bytes,
                "a texture's pixels do not fit its size");
        texture_bytes_ += std::min(bytes * texture.samples, max_bytes + 1);
    }

    void check(std::span<const TextureBinding> textures, std::span<const BufferRange> ranges,
               std::span<const Buffer> storage) {
        for (const TextureBinding& binding : textures) {
            names(capture_.textures, binding.texture, "texture");
            names(capture_.textures, binding.page, "texture");
        }
        for (const BufferRange& range : ranges) names(capture_.buffers, range.buffer, "buffer");
        for (const Buffer buffer : storage) names(capture_.buffers, buffer, "buffer");
    }

    bool names_painted(Texture texture) {
        if (!names(capture_.textures, texture, "texture")) return false;
        const TextureData& data = entry(capture_.textures, texture);
        return require(data.format == Format::rgba8 && data.kind == TextureKind::plain && data.layers == 1 &&
                           data.levels == 1 && data.samples == 1,
                       "a painting uses a texture that is not rgba8 and plain");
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
        check(pass.textures, pass.buffers, pass.storage);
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
        check(dispatch.textures, {}, dispatch.storage);
        for (const ImageBinding& image : dispatch.images) names(capture_.textures, image.texture, "texture");
    }

    void check(const CopyData& copy) {
        require(copy.from != Texture::none, "a copy has no source");
        names(capture_.textures, copy.from, "texture");
        names(capture_.textures, copy.to, "texture");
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
