// The adapter's images, and the draws that it makes of quads.
#include "drawq/imgui/painter.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <unordered_map>
#include <vector>

#include "adapters/imgui/quads.hpp"
#include "interface_by_batch_shader.hpp"
#include "interface_shader.hpp"

namespace drawq::imgui::detail {
namespace {

/// A call costs about as much as a software renderer spends on this many pixels, and a GPU on that many.
constexpr float slow_pixels_worth_a_call = 16384;
constexpr float fast_pixels_worth_a_call = 262144;
/// An edge that passes the clip by less than this reaches no pixel's centre outside it.
constexpr float harmless_overhang = 1.0F / 64;

constexpr VertexFormat corner_format{.stride = sizeof(Corner),
                                     .attributes = {{{0, AttributeType::float2, offsetof(Vertex, position)},
                                                     {1, AttributeType::float2, offsetof(Vertex, uv)},
                                                     {2, AttributeType::unorm8x4, offsetof(Vertex, color)},
                                                     {3, AttributeType::float2, offsetof(Corner, in_clip)},
                                                     {4, AttributeType::uint32, offsetof(Corner, slot)}}}};

Color premultiplied(Color color) {
    const auto scaled = [&](unsigned level) {
        return static_cast<std::uint8_t>((level * color.a + 127) / 255);
    };
    return {scaled(color.r), scaled(color.g), scaled(color.b), color.a};
}

Status unknown_image(std::uint64_t image) {
    return {Error::stale_handle, "Dear ImGui's texture " + std::to_string(image) +
                                     " is not from Renderer::add_image, or was removed"};
}

Status lost_device() {
    return {Error::no_device, "the device of the Dear ImGui renderer was destroyed"};
}

}  // namespace

struct Program {
    Shader shader = Shader::none;
    std::array<PipelineId, 2> pipelines{};  // For straight alpha, and for premultiplied colour.
};

struct KnownImage {
    ImageDesc desc;
    Size size;
    MaterialId as_asked;
    MaterialId nearest;
    bool owns_texture = false;
};

/// What sets one draw of a mesh apart from the next.
struct RunState {
    bool is_nearest = false;
    bool has_scissor = false;
    bool operator==(const RunState&) const = default;
};

struct Painter::Impl {
    Impl(Device& owner, const Options& options)
        : device(owner),
          lifetime(owner.lifetime()),
          slow_pixels(options.slow_pixels.value_or(owner.capabilities().slow_pixels)) {}
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;

    // These fail only for what was never made.
    ~Impl() {
        if (lifetime.expired()) return;
        for (const auto& [number, image] : images) release(image);
        for (const Program& each : {plain, by_batch}) {
            for (const PipelineId pipeline : each.pipelines) (void)device.tables().release(pipeline);
            (void)device.destroy(each.shader);
        }
    }
    void release(const KnownImage& image) {
        (void)device.tables().release(image.as_asked);
        (void)device.tables().release(image.nearest);
        if (image.owns_texture) (void)device.destroy(image.desc.texture);
    }

    Status make(Program& made, ShaderSource source);
    template <class Index>
    void draw(const Mesh& mesh, std::span<const Index> indices);
    void add(Quad& quad, bool stands_alone);
    bool chooses_nearest(const Quad& quad, float pixels);
    void submit_run();

    Device& device;
    std::weak_ptr<const void> lifetime;
    bool slow_pixels;
    Program plain;
    Program by_batch;  // Made when a frame first has `color_by_batch`.
    std::unordered_map<std::uint64_t, KnownImage> images;
    std::uint32_t last_number = 0;

    // The pass that is being filled.
    Pass* pass = nullptr;
    Recorder* out = nullptr;
    const Program* program = nullptr;
    bool takes_draws = false;
    Viewport viewport;
    float pixels_without_filter = 0;  // Of the quads since the last that needed the linear filter.

    // The mesh at hand, and those of its quads that have not been submitted.
    const KnownImage* shown = nullptr;
    bool forces_nearest = false;
    Extent clip{};
    std::vector<Quad> run;
    RunState run_state;
    Extent run_extent{};
};

// After a failure, the next call goes on from what was made.
Status Painter::Impl::make(Program& made, ShaderSource source) {
    if (made.shader == Shader::none) {
        source.name = "Dear ImGui";
        const Result<Shader> shader = device.create_shader(source);
        if (!shader.ok()) return shader.status();
        made.shader = *shader;
    }
    for (std::size_t i = 0; i < made.pipelines.size(); ++i) {
        if (made.pipelines[i] != PipelineId{}) continue;
        // On a software renderer each slot would slow every pixel.
        const Result<PipelineId> pipeline = device.tables().add(
            Pipeline{.shader = made.shader,
                     .feed = Feed::quads,
                     .vertex = corner_format,
                     .blend = i == 0 ? blend::alpha : blend::premultiplied,
                     .merges = {.adjacent = true, .reorder = true},
                     .texture_slots = static_cast<std::uint8_t>(slow_pixels ? 1 : max_textures),
                     .slot_offset = offsetof(Corner, slot)});
        if (!pipeline.ok()) return pipeline.status();
        made.pipelines[i] = *pipeline;
    }
    return {};
}

template <class Index>
void Painter::Impl::draw(const Mesh& mesh, std::span<const Index> indices) {
    if (!takes_draws) return;
    const auto found = images.find(mesh.image);
    if (found == images.end()) return out->fail(unknown_image(mesh.image));
    if (indices.size() % 3 != 0 || (!indices.empty() && std::ranges::max(indices) >= mesh.vertices.size()))
        return out->fail(
            {Error::invalid_argument, "a command of Dear ImGui is not whole triangles of its vertices"});
    clip = viewport.pixels_of(mesh.clip);
    if (clip.is_empty()) return out->count_culled(1);
    shown = &found->second;
    forces_nearest = mesh.is_nearest;
    out->fail(pass->declare(shown->desc.texture));

    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const Index a = indices[first];
        const Index b = indices[first + 1];
        const Index c = indices[first + 2];
        Index last = a;
        bool stands_alone = false;
        // ImGui's second triangles all share the edge from the first one's last corner to its first.
        if (const std::span<const Index> next = indices.subspan(first + 3); !next.empty() && a != c) {
            const auto has = [&](Index index) {
                return next[0] == index || next[1] == index || next[2] == index;
            };
            if (has(a) && has(c)) {
                last = static_cast<Index>(next[0] ^ next[1] ^ next[2] ^ a ^ c);
                stands_alone = b == a + 1U && c == a + 2U && last == a + 3U;
                first += 3;
            }
        }
        Quad quad{{{mesh.vertices[b]}, {mesh.vertices[c]}, {mesh.vertices[a]}, {mesh.vertices[last]}}};
        add(quad, stands_alone);
    }
    submit_run();
}

void Painter::Impl::add(Quad& quad, bool stands_alone) {
    if (viewport.extent_of(quad).within(clip).is_empty()) return;
    if (stands_alone) fit_rectangle(quad, viewport, clip);
    const Extent whole = viewport.extent_of(quad).within(viewport.surface());
    const Extent kept = whole.within(clip);
    if (kept.is_empty()) return;

    const float overhang = std::max({kept.low[0] - whole.low[0], kept.low[1] - whole.low[1],
                                     whole.high[0] - kept.high[0], whole.high[1] - kept.high[1]});
    const float waste = whole.area() - kept.area();
    // A mesh keeps a scissor once it has one, since going back would cost another call.
    const RunState state{
        .is_nearest = chooses_nearest(quad, kept.area()),
        .has_scissor = (!run.empty() && run_state.has_scissor) ||
                       waste > (slow_pixels ? slow_pixels_worth_a_call : fast_pixels_worth_a_call)};
    // The core may drop a scissor if the draw's bounds lie within it, so those must hold the whole quad.
    const Extent painted = state.has_scissor ? whole : kept;
    if (overhang > harmless_overhang && !state.has_scissor) have_shader_clip(quad, viewport, clip);
    if (shown->desc.premultiplied) {
        for (Corner& corner : quad) corner.vertex.color = premultiplied(corner.vertex.color);
    }
    if (state != run_state) submit_run();
    run_state = state;
    run_extent = run.empty() ? painted : run_extent.joined(painted);
    run.push_back(quad);
}

// On a software renderer the linear filter is most of a pixel's cost, and nearly all of an interface looks
// the same without it. The choice follows from the quads alone, so it is the same in every batching mode.
bool Painter::Impl::chooses_nearest(const Quad& quad, float pixels) {
    if (forces_nearest) return true;
    if (!slow_pixels || shown->desc.sampler.mip != MipFilter::none) return false;
    if (!hits_texel_centres(quad, viewport, shown->size)) {
        pixels_without_filter = 0;
        return false;
    }
    pixels_without_filter += pixels;
    return pixels_without_filter >= slow_pixels_worth_a_call;
}

void Painter::Impl::submit_run() {
    if (run.empty()) return;
    const auto whole = [](float edge) { return static_cast<std::int32_t>(edge); };
    const Rect scissor{whole(clip.low[0]), whole(clip.low[1]), whole(clip.high[0] - clip.low[0]),
                       whole(clip.high[1] - clip.low[1])};
    const Draw state{.pipeline = program->pipelines[shown->desc.premultiplied ? 1 : 0],
                     .material = run_state.is_nearest ? shown->nearest : shown->as_asked,
                     .scissor = run_state.has_scissor ? scissor : no_scissor};
    out->submit(std::uint64_t{0}, state, std::as_bytes(std::span(run)),
                {std::floor(run_extent.low[0]), std::floor(run_extent.low[1]), std::ceil(run_extent.high[0]),
                 std::ceil(run_extent.high[1])});
    run.clear();
}

Painter::Painter(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Painter::Painter(Painter&&) noexcept = default;
Painter& Painter::operator=(Painter&&) noexcept = default;
Painter::~Painter() = default;

Result<Painter> Painter::create(Device& device, const Options& options) {
    auto self = std::make_unique<Impl>(device, options);
    if (Status status = self->make(self->plain, interface_shader); !status.ok()) return status;
    return Painter(std::move(self));
}

Result<std::uint32_t> Painter::add_image(const ImageDesc& desc) {
    Impl& self = *impl_;
    if (self.lifetime.expired()) return lost_device();
    const Result<Size> size = self.device.size(desc.texture);
    if (!size.ok()) return size.status();
    if (self.last_number == UINT32_MAX)
        return Status(Error::limit_exceeded, "a Dear ImGui renderer gives at most 4,294,967,295 ids");
    const auto material_with = [&](const Sampler& sampler) {
        const TextureBinding binding{desc.texture, sampler};
        return self.device.tables().add(Material{.textures = {&binding, 1}});
    };
    const Result<MaterialId> as_asked = material_with(desc.sampler);
    if (!as_asked.ok()) return as_asked.status();
    const Result<MaterialId> nearest =
        material_with({.wrap_u = desc.sampler.wrap_u, .wrap_v = desc.sampler.wrap_v});
    if (!nearest.ok()) {
        (void)self.device.tables().release(*as_asked);
        return nearest.status();
    }
    self.images[++self.last_number] = {desc, *size, *as_asked, *nearest};
    return self.last_number;
}

Result<std::uint32_t> Painter::add_atlas(Size size, std::span<const std::byte> pixels) {
    Impl& self = *impl_;
    if (self.lifetime.expired()) return lost_device();
    const Result<Texture> texture =
        self.device.create_texture({.size = size, .name = "Dear ImGui's fonts"}, pixels);
    if (!texture.ok()) return texture.status();
    Result<std::uint32_t> image = add_image({.texture = *texture, .premultiplied = false});
    if (image.ok()) {
        self.images[*image].owns_texture = true;
    } else {
        (void)self.device.destroy(*texture);
    }
    return image;
}

Status Painter::update_atlas(std::uint64_t image, const Rect& area, std::span<const std::byte> pixels) {
    if (impl_->lifetime.expired()) return lost_device();
    const auto found = impl_->images.find(image);
    if (found == impl_->images.end()) return unknown_image(image);
    return pixels.empty() ? Status() : impl_->device.update_unused(found->second.desc.texture, area, pixels);
}

Status Painter::remove_image(std::uint64_t image) {
    const auto found = impl_->images.find(image);
    if (found == impl_->images.end()) return unknown_image(image);
    if (!impl_->lifetime.expired()) impl_->release(found->second);
    impl_->images.erase(found);
    return {};
}

Pass& Painter::begin(Frame& frame, const Display& display, const Surface& surface) {
    Impl& self = *impl_;
    self.viewport = Viewport(display);
    self.pixels_without_filter = slow_pixels_worth_a_call;
    const std::array<float, 4> units_to_clip = self.viewport.units_to_clip();
    PassDesc desc{
        .name = surface.name,
        .view = {.target = surface.target, .size = self.viewport.size(), .uniforms = bytes_of(units_to_clip)},
        .in_call_order = true};
    if (surface.clear) {
        const Color color = premultiplied(*surface.clear);
        const auto unit = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
        desc.clear.color = {unit(color.r), unit(color.g), unit(color.b), unit(color.a)};
    }
    self.pass = &frame.add_pass(desc);
    self.out =
        &self.pass->add_bucket({.name = "windows", .order = Order::as_submitted, .is_2d = true}).recorder();
    self.program = self.pass->options().color_by_batch ? &self.by_batch : &self.plain;
    Status status = self.pass->declare();
    if (self.lifetime.expired() || &frame.backend() != &self.device)
        status = {Error::invalid_argument, "the renderer and the frame have different devices"};
    if (status.ok() && self.program == &self.by_batch)
        status = self.make(self.by_batch, interface_by_batch_shader);
    self.takes_draws = status.ok() && self.viewport.size() != Size{};
    fail(std::move(status));
    return *self.pass;
}

void Painter::draw(const Mesh& mesh, std::span<const std::uint16_t> indices) {
    impl_->draw(mesh, indices);
}

void Painter::draw(const Mesh& mesh, std::span<const std::uint32_t> indices) {
    impl_->draw(mesh, indices);
}

void Painter::call_back(Callback callback) {
    if (impl_->takes_draws) impl_->out->submit(std::uint64_t{0}, std::move(callback));
}

void Painter::fail(Status status) {
    impl_->out->fail(std::move(status));
}

}  // namespace drawq::imgui::detail
