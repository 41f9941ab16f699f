#include "capture/stage.hpp"

#include "capture/check.hpp"
#include "drawq/driver.hpp"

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
    for (TargetDesc target : capture.targets) {
        target.color = texture(target.color);
        target.depth = texture(target.depth);
        for (Texture& each : target.more_colors) each = texture(each);
        for (Texture& each : target.resolves) each = texture(each);
        targets_.push_back(holdings.hold(device.create_target(target)));
    }
    for (Pipeline pipeline : capture.pipelines) {
        pipeline.shader = at(shaders_, pipeline.shader);
        pipelines_.push_back(holdings.hold(device.tables().add(pipeline)));
    }
    for (const MaterialData& material : capture.materials) materials_.push_back(make(material));
    for (Geometry geometry : capture.geometries) {
        geometry.buffers.vertices = at(buffers_, geometry.buffers.vertices);
        geometry.buffers.indices = at(buffers_, geometry.buffers.indices);
        geometry.indirect.calls = at(buffers_, geometry.indirect.calls);
        geometry.indirect.instances = at(buffers_, geometry.indirect.instances);
        geometries_.push_back(holdings.hold(device.tables().add(geometry)));
    }
    for (const Step& step : capture.steps) make_textures_of(step);
}

void Stage::make_textures_of(const Step& step) {
    if (const auto* const pass = std::get_if<PassData>(&step)) {
        bindings(pass->textures);
        if (pass->target == Target::none) return;
        for (const Texture number : entry(capture_.targets, pass->target).textures()) written_.insert(number);
    } else if (const auto* const dispatch = std::get_if<DispatchData>(&step)) {
        bindings(dispatch->textures);
        for (const ImageBinding& image : dispatch->images) texture(*written_.insert(image.texture).first);
    } else if (const auto* const copy = std::get_if<CopyData>(&step)) {
        texture(copy->from);
        texture(*written_.insert(copy->to).first);
    }
}

std::vector<TextureBinding> Stage::bindings(std::vector<TextureBinding> numbered) {
    for (TextureBinding& binding : numbered)
        binding = {texture(binding.texture), binding.sampler, texture(binding.page)};
    return numbered;
}

std::vector<BufferRange> Stage::ranges(std::vector<BufferRange> numbered) const {
    for (BufferRange& range : numbered) range.buffer = at(buffers_, range.buffer);
    return numbered;
}

std::vector<Buffer> Stage::storage(std::vector<Buffer> numbered) const {
    for (Buffer& buffer : numbered) buffer = at(buffers_, buffer);
    return numbered;
}

// Only the textures that passes use are made, since paintings have their own.
Texture Stage::texture(Texture number) {
    Texture& made = textures_[static_cast<std::size_t>(number)];
    if (number == Texture::none || made != Texture::none || !holdings_.failure.ok()) return made;
    const TextureData& data = entry(capture_.textures, number);
    return made = holdings_.hold(holdings_.device.create_texture(data.desc(), data.pixels));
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

MaterialId Stage::make(const MaterialData& material) {
    Tables& tables = holdings_.device.tables();
    const MaterialId id =
        holdings_.hold(tables.add(Material{bindings(material.textures), material.uniforms,
                                           ranges(material.buffers), storage(material.storage)}));
    if (!material.name.empty()) tables.set_name(id, material.name);
    return id;
}

Status Stage::rewind() {
    Status status;
    for (const Texture number : written_) {
        if (number == Texture::none || entry(capture_.textures, number).pixels.empty()) continue;
        const TextureData& data = entry(capture_.textures, number);
        const TextureDesc desc = data.desc();
        for (std::uint32_t i = 0; i < desc.layer_count() * desc.levels && status.ok(); ++i) {
            const TextureSlice slice{i % desc.layer_count(), i / desc.layer_count()};
            const Size size = level_size(data.size, slice.level);
            const auto pixels = std::span(data.pixels)
                                    .subspan(static_cast<std::size_t>(offset_of(desc, slice)),
                                             static_cast<std::size_t>(bytes_in(data.format, size)));
            status = holdings_.device.update(at(textures_, number), {0, 0, size.width, size.height}, pixels,
                                             slice);
        }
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
    const std::vector textures = bindings(pass.textures);
    const std::vector uniform_ranges = ranges(pass.buffers);
    const std::vector storage_buffers = storage(pass.storage);
    View view{picture,  capture_.size,  pass.viewport,  pass.uniforms,
              textures, uniform_ranges, storage_buffers};
    if (pass.target != Target::none) {
        const TargetDesc& target = entry(capture_.targets, pass.target);
        const TextureDesc first =
            entry(capture_.textures, target.color != Texture::none ? target.color : target.depth).desc();
        view.target = at(targets_, pass.target);
        view.size = level_size(first.size, slice_in(first, target.slice).level);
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
    std::vector<ImageBinding> images = dispatch.images;
    for (ImageBinding& image : images) image.texture = texture(image.texture);
    return holdings_.device.dispatch({at(shaders_, dispatch.shader), dispatch.groups,
                                      storage(dispatch.storage), dispatch.uniforms,
                                      bindings(dispatch.textures), images});
}

Status Stage::run(const CopyData& copy) {
    return holdings_.device.copy(texture(copy.from), texture(copy.to));
}

}  // namespace drawq::capture
