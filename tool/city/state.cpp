#include "city/state.hpp"

#include "city/animation.hpp"
#include "city/textures.hpp"
#include "city_depth_shader.hpp"
#include "city_facade_shader.hpp"
#include "city_glass_shader.hpp"
#include "city_lattice_shader.hpp"
#include "city_painted_shader.hpp"
#include "city_rigged_depth_shader.hpp"
#include "city_rigged_shader.hpp"
#include "city_rooms_shader.hpp"
#include "city_sky_shader.hpp"
#include "city_street_shader.hpp"
#include "city_tone_shader.hpp"
#include "city_water_shader.hpp"

namespace drawq::tool::city {
namespace {

constexpr Sampler smooth_repeat{Filter::linear, Filter::linear, MipFilter::linear, Wrap::repeat,
                                Wrap::repeat};

// As facade.frag declares it.
struct Facade {
    glm::vec3 glass;
    float gloss;
    glm::vec2 bay;
    glm::vec2 pane;
};

// In the order of `Surface`.
const std::array<Facade, static_cast<std::size_t>(Surface::last_facade) + 1> facades{{
    {{0.16F, 0.19F, 0.25F}, 1.0F, {3, 3.6F}, {0.5F, 0.52F}},
    {{0.14F, 0.17F, 0.22F}, 1.0F, {3, 3.6F}, {0.4F, 0.44F}},
    {{0.16F, 0.24F, 0.32F}, 1.3F, {6, 3.6F}, {0.95F, 0.5F}},
    {{0.15F, 0.19F, 0.27F}, 1.2F, {3, 3.6F}, {0.54F, 0.84F}},
    {{0.13F, 0.30F, 0.52F}, 1.3F, {3, 3.6F}, {0.93F, 0.92F}},
    {{0.12F, 0.34F, 0.38F}, 1.2F, {3, 3.6F}, {0.94F, 0.84F}},
    {{0.42F, 0.27F, 0.15F}, 1.1F, {3, 3.6F}, {0.86F, 0.92F}},
}};

Pipeline placing_pipeline(Owner& owner, const ShaderSource& source) {
    return {.shader = owner.keep(owner.device().create_shader(source)),
            .vertex = {sizeof(Vertex),
                       {{{0, AttributeType::float3, offsetof(Vertex, position)},
                         {1, AttributeType::float2, offsetof(Vertex, joint)}}}},
            .instance = {placement_bytes,
                         {{{4, AttributeType::float3, offsetof(Instance, origin)},
                           {5, AttributeType::float3, offsetof(Instance, scale)},
                           {6, AttributeType::float2, offsetof(Instance, heading)}}}},
            .depth = {Compare::less_equal, true},
            .cull = Cull::back,
            .merges = Merges::all};
}

Pipeline depth_pipeline(Owner& owner, const ShaderSource& source) {
    Pipeline pipeline = placing_pipeline(owner, source);
    pipeline.color_mask = 0;
    return pipeline;
}

Pipeline lit_pipeline(Owner& owner, const ShaderSource& source) {
    Pipeline pipeline = placing_pipeline(owner, source);
    pipeline.vertex.attributes[2] = {2, AttributeType::float3, offsetof(Vertex, normal)};
    pipeline.vertex.attributes[3] = {3, AttributeType::unorm8x4, offsetof(Vertex, color)};
    pipeline.instance.stride = sizeof(Instance);
    pipeline.instance.attributes[3] = {7, AttributeType::unorm8x4, offsetof(Instance, tint)};
    return pipeline;
}

Pipeline screen_pipeline(Owner& owner, const ShaderSource& source, Compare test) {
    return {.shader = owner.keep(owner.device().create_shader(source)),
            .vertex = {sizeof(Vertex), {{{0, AttributeType::float3, offsetof(Vertex, position)}}}},
            .depth = {test}};
}

void upload_meshes(State& state, const Meshes& meshes) {
    Owner& owner = state.owner;
    const GeometryBuffers buffers{
        owner.keep(owner.device().create_buffer(std::as_bytes(std::span(meshes.vertices)))),
        owner.keep(owner.device().create_buffer(std::as_bytes(std::span(meshes.indices)))),
        IndexType::uint16};
    for (std::size_t mesh = 0; mesh < mesh_count; ++mesh) {
        const std::vector<MeshLevel>& levels = meshes.ranges[mesh].levels;
        for (std::size_t level = 0; level < levels.size(); ++level) {
            state.geometry[mesh][level] =
                owner.add(Geometry{buffers, levels[level].first, levels[level].count});
        }
    }
}

void create_shared_resources(State& state) {
    Owner& owner = state.owner;
    Device& device = owner.device();
    const Image noise = noise_image();
    const TextureDesc noise_desc{.size = noise.size, .mipmaps = true, .name = "noise"};
    state.noise = {owner.keep(device.create_texture(noise_desc, std::as_bytes(std::span(noise.pixels)))),
                   smooth_repeat};

    state.poses = owner.keep(device.create_buffer(bytes_of(Poses{})));
    state.rooms = owner.keep(device.create_buffer(bytes_of(Rooms{})));
    if (device.capabilities().compute)
        state.light_rooms = owner.keep(device.create_shader(city_rooms_shader));
}

void set_surface(State& state, Surface surface, const Pipeline& pipeline, const Material& material) {
    // In the order of `Surface`. The last shares its material with plain paint.
    constexpr std::array<std::string_view, surface_count> names{
        "brick", "stucco", "ribbon windows", "piers", "blue glass", "green glass", "bronze glass",
        "plain", "rigged", "street",         "deck",  "truss",      "mast",        "plain"};
    const MaterialId id = state.owner.add(material);
    state.owner.device().tables().set_name(id, names[static_cast<std::size_t>(surface)]);
    state.surfaces[static_cast<std::size_t>(surface)] = {state.owner.add(pipeline), id};
}

void create_opaque_surfaces(State& state) {
    Owner& owner = state.owner;
    const std::array rooms{BufferRange{state.rooms, 0, sizeof(Rooms)}};
    const Pipeline facade = lit_pipeline(owner, city_facade_shader);
    for (std::size_t i = 0; i < facades.size(); ++i) {
        set_surface(state, static_cast<Surface>(i), facade, {{}, bytes_of(facades[i]), rooms});
    }

    const Pipeline street = lit_pipeline(owner, city_street_shader);
    set_surface(state, Surface::street, street, {{}, bytes_of(glm::vec4(block_size, 1, 0, 0))});
    set_surface(state, Surface::deck, street, {{}, bytes_of(glm::vec4(block_size, 0, 0, 0))});
    set_surface(state, Surface::painted, lit_pipeline(owner, city_painted_shader), {});

    const std::array poses{BufferRange{state.poses, 0, sizeof(Poses)}};
    set_surface(state, Surface::rigged, lit_pipeline(owner, city_rigged_shader), {{}, {}, poses});
    state.pose_material = owner.add(Material{.buffers = poses});
}

void create_see_through_surfaces(State& state) {
    Owner& owner = state.owner;
    Pipeline lattice = lit_pipeline(owner, city_lattice_shader);
    lattice.cull = Cull::none;
    const TextureBinding girder{
        owner.keep(owner.device().create_texture(lattice_image(), "lattice")),
        {Filter::linear, Filter::linear, MipFilter::none, Wrap::repeat, Wrap::repeat}};
    const std::array textures{girder};
    set_surface(state, Surface::truss, lattice, {textures, bytes_of(glm::vec4(14, 14, 0, 0))});
    set_surface(state, Surface::mast, lattice, {textures, bytes_of(glm::vec4(3, 3, 0, 0))});

    Pipeline glass = lit_pipeline(owner, city_glass_shader);
    glass.blend = blend::premultiplied;
    glass.depth.write = false;
    set_surface(state, Surface::glass, glass, {});
}

}  // namespace

State::State(Device& device, const Meshes& meshes) : owner(device) {
    upload_meshes(*this, meshes);
    create_shared_resources(*this);
    create_opaque_surfaces(*this);
    create_see_through_surfaces(*this);
    depth = owner.add(depth_pipeline(owner, city_depth_shader));
    rigged_depth = owner.add(depth_pipeline(owner, city_rigged_depth_shader));
    water = owner.add(lit_pipeline(owner, city_water_shader));
    sky = owner.add(screen_pipeline(owner, city_sky_shader, Compare::less_equal));
    tone = owner.add(screen_pipeline(owner, city_tone_shader, Compare::always));
}

}  // namespace drawq::tool::city
