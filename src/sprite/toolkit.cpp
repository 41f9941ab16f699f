#include "sprite/toolkit.hpp"

#include "aligned_shader.hpp"
#include "copy_shader.hpp"
#include "general_shader.hpp"
#include "grayscale_for_vertices_shader.hpp"
#include "grayscale_shader.hpp"
#include "no_effect_for_vertices_shader.hpp"
#include "no_effect_shader.hpp"
#include "plain_shader.hpp"
#include "sprite/shapes/patches.hpp"
#include "sprite/stock_shaders.hpp"

namespace drawq::sprite::detail {

StockShader stock_shader_of(const ShaderSource& source) {
    const auto is = [&](const ShaderSource& own) {
        return source.vertex.glsl == own.vertex.glsl && source.fragment.glsl == own.fragment.glsl;
    };
    if (is(copy_shader) || is(aligned_shader) || is(plain_shader) || is(general_shader) ||
        is(no_effect_shader))
        return StockShader::plain;
    return is(grayscale_shader) ? StockShader::grayscale : StockShader::none;
}

Toolkit::Toolkit(Backend& owner, const CanvasHandles& handles, const CanvasOptions& options)
    : backend(owner),
      memory(options.memory),
      setup{.lifetime = owner.lifetime(),
            .white = handles.white,
            .no_effect = handles.plain,
            .slow_pixels = options.slow_pixels.value_or(owner.capabilities().slow_pixels)},
      shaders{Shader::none, Shader::none, Shader::none, Shader::none, handles.plain},
      grayscale{.shader = handles.grayscale},
      states(owner.tables(), setup.slow_pixels) {}

Toolkit::~Toolkit() {
    if (!has_backend()) return;
    states.release_all();
    if (device == nullptr) return;
    if (chunks != nullptr) chunks->release();
    // These fail only for a handle that was never made.
    for (const Shader each : shaders) (void)device->destroy(each);
    (void)device->destroy(grayscale.shader);
    (void)device->destroy(setup.white);
    (void)device->destroy(setup.ramp);
    bakery->clear();
}

Status Toolkit::prepare(Target target) {
    if (!has_backend()) return {Error::misused_frame, "the canvas's back end was destroyed"};
    if (device == nullptr) return {};
    const DrawState state{.is_records = setup.device != nullptr};
    Status status = state.is_records ? device->settle_pages() : Status();
    for (const Shader each : shaders) {
        for (const Blend& blend : {blend::premultiplied, blend::none}) {
            if (each != Shader::none && status.ok())
                status = device->prepare(pipeline_of(state, each, blend, true), target);
        }
    }
    // If the device cannot make that program, maps are drawn as sprites.
    if (!status.ok() || chunks == nullptr || !chunks->make_program()) return status;
    DrawState of_chunks;
    of_chunks.chunks = chunks->geometry();
    return device->prepare(pipeline_of(of_chunks, chunks->shader(), blend::premultiplied, false), target);
}

Status Toolkit::make_handles(Device& owner, const CanvasOptions& options) {
    device = &owner;
    bakery = std::make_unique<Bakery>(owner, options.baked_bytes);
    setup.bakery = bakery.get();
    Status failure;
    const auto made = [&]<class Handle>(const Result<Handle>& result) {
        if (failure.ok()) failure = result.status();
        return result.ok() ? *result : Handle::none;
    };
    const auto shader_of = [&](ShaderSource source, std::string_view name) {
        source.name = name;
        return made(owner.create_shader(source));
    };
    const bool records = owner.capabilities().records;
    const bool is_lean = records && setup.slow_pixels;
    shaders = {is_lean ? shader_of(copy_shader, "default, for copies") : Shader::none,
               is_lean ? shader_of(aligned_shader, "default, for aligned sprites") : Shader::none,
               records ? shader_of(plain_shader, "default") : Shader::none,
               records ? shader_of(general_shader, "default, for any shape") : Shader::none,
               shader_of(records ? no_effect_shader : no_effect_for_vertices_shader, "default")};
    grayscale.shader = shader_of(records ? grayscale_shader : grayscale_for_vertices_shader, "grayscale");
    setup.device = records ? &owner : nullptr;
    setup.no_effect = shader(Shading::no_effect);
    setup.white = made(
        owner.create_texture({.size = {1, 1}, .name = "solid colour", .paged = records}, bytes_of(Color{})));
    // Where pixels are slow, sprites are faster: the canvas can then hide them, and draw them without
    // blending.
    if (records && owner.capabilities().instancing && !setup.slow_pixels)
        chunks = std::make_unique<ChunkStore>(owner, setup.white, memory);
    setup.chunks = chunks.get();
    if (records) {
        const Image ramp = ramp_picture();
        setup.ramp = made(owner.create_texture({.size = ramp.size, .name = "smooth edges", .paged = true},
                                               std::as_bytes(std::span(ramp.pixels))));
    }
    return failure;
}

}  // namespace drawq::sprite::detail
