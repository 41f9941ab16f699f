#include "capture/stage.hpp"

#include "capture/check.hpp"

namespace drawq::capture {
namespace {

template <class Handle>
Handle at(const std::vector<Handle>& handles, Handle number) {
    return handles[static_cast<std::size_t>(number)];
}

ShaderStage view_of(const StageData& stage) {
    return {stage.glsl, stage.spirv};
}

}  // namespace

Stage::Stage(const Capture& capture, Holdings& holdings)
    : capture_(capture), holdings_(holdings), textures_(capture.textures.size() + 1) {
    Device& device = holdings.device;
    for (const Bytes& bytes : capture.buffers) buffers_.push_back(holdings.hold(device.create_buffer(bytes)));
    for (const ShaderData& shader : capture.shaders) shaders_.push_back(make(shader));
    for (const TargetDesc& target : capture.targets)
        targets_.push_back(
            holdings.hold(device.create_target({texture(target.color), texture(target.depth)})));
    for (Pipeline pipeline : capture.pipelines) {
        pipeline.shader = at(shaders_, pipeline.shader);
        pipelines_.push_back(holdings.hold(device.tables().add(pipeline)));
    }
    for (const MaterialData& material : capture.materials) materials_.push_back(make(material));
    for (Geometry geometry : capture.geometries) {
        geometry.buffers.vertices = at(buffers_, geometry.buffers.vertices);
        geometry.buffers.indices = at(buffers_, geometry.buffers.indices);
        geometries_.push_back(holdings.hold(device.tables().add(geometry)));
    }
}

// Only the textures that passes use are made, since paintings have their own.
Texture Stage::texture(Texture number) {
    Texture& made = textures_[static_cast<std::size_t>(number)];
    if (number == Texture::none || made != Texture::none || !holdings_.failure.ok()) return made;
    const TextureData& data = entry(capture_.textures, number);
    return made = holdings_.hold(holdings_.device.create_texture(
               {data.size, data.format, data.mipmaps, data.name}, data.pixels));
}

Shader Stage::make(const ShaderData& shader) {
    ShaderSource source{shader.name, view_of(shader.vertex), view_of(shader.fragment),
                        view_of(shader.compute), shader.reads_records};
    // A device takes no shader without code, and one that only counts never reads it.
    if (!capture_.has_resources) source.vertex = source.fragment = {.glsl = "left out of the capture"};
    if (!source.compute.glsl.empty() && !holdings_.device.capabilities().compute) {
        if (dynamic_cast<NullDevice*>(&holdings_.device) != nullptr) return Shader::none;
    }
    return holdings_.hold(holdings_.device.create_shader(source));
}

MaterialId Stage::make(MaterialData material) {
    for (TextureBinding& binding : material.textures)
        binding = {texture(binding.texture), binding.sampler, texture(binding.page)};
    for (BufferRange& range : material.buffers) range.buffer = at(buffers_, range.buffer);
    Tables& tables = holdings_.device.tables();
    const MaterialId id =
        holdings_.hold(tables.add(Material{material.textures, material.uniforms, material.buffers}));
    if (!material.name.empty()) tables.set_name(id, material.name);
    return id;
}

Status Stage::rewind() {
    Status status;
    for (const TargetDesc& target : capture_.targets) {
        if (target.color == Texture::none) continue;
        const TextureData& data = entry(capture_.textures, target.color);
        if (data.pixels.empty() || !status.ok()) continue;
        status = holdings_.device.update(at(textures_, target.color),
                                         {0, 0, data.size.width, data.size.height}, data.pixels);
    }
    for (const Step& step : capture_.steps) {
        const auto* const dispatch = std::get_if<DispatchData>(&step);
        if (dispatch == nullptr) continue;
        for (const Buffer buffer : dispatch->storage) {
            if (buffer != Buffer::none && status.ok())
                status = holdings_.device.update(at(buffers_, buffer), 0, entry(capture_.buffers, buffer));
        }
    }
    return status;
}

Status Stage::run(Frame& frame, const PassData& pass, Target picture) {
    View view{picture, capture_.size, pass.viewport, pass.uniforms};
    if (pass.target != Target::none) {
        const auto [color, depth] = entry(capture_.targets, pass.target);
        view.target = at(targets_, pass.target);
        view.size = entry(capture_.textures, color != Texture::none ? color : depth).size;
    }
    Pass& open = frame.add_pass({.name = pass.name, .view = view, .clear = pass.clear});
    for (const BucketData& bucket : pass.buckets) {
        Recorder& out =
            open.add_bucket({.name = bucket.name, .order = Order::as_submitted, .is_2d = bucket.is_2d})
                .recorder();
        for (const DrawData& each : bucket.draws) {
            Draw draw = each.draw;
            draw.pipeline = pipelines_[draw.pipeline.bits];
            draw.material = materials_[draw.material.bits];
            draw.geometry = geometries_[draw.geometry.bits];
            if (out.explains()) out.label(each.label, each.label_bounds);
            out.submit_borrowed(std::uint64_t{0}, draw, each.data, each.bounds);
        }
    }
    return open.finish();
}

Status Stage::run(const DispatchData& dispatch) {
    if (at(shaders_, dispatch.shader) == Shader::none) return {};
    std::vector<Buffer> storage;
    storage.reserve(dispatch.storage.size());
    for (const Buffer buffer : dispatch.storage) storage.push_back(at(buffers_, buffer));
    return holdings_.device.dispatch(
        {at(shaders_, dispatch.shader), dispatch.groups, storage, dispatch.uniforms});
}

}  // namespace drawq::capture
