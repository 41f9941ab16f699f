#include "city/meshes.hpp"

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

namespace drawq::tool::city {
namespace {

using Corners3 = std::array<glm::vec3, 3>;
using Corners4 = std::array<glm::vec3, 4>;

constexpr Paint tinted{};
constexpr Paint bark{{84, 62, 48, 0}};
constexpr Paint dark_glass{{38, 46, 60, 0}};
constexpr Paint white_paint{{238, 236, 230, 0}};
constexpr Paint warm_lamp{{255, 214, 150, 0}, 5};

enum class Detail { fine, plain, coarse };

int by_detail(Detail detail, int fine, int plain, int coarse) {
    return std::array{fine, plain, coarse}[static_cast<std::size_t>(detail)];
}

void build_gable(MeshBuilder& mesh) {
    mesh.face(Corners4{{{-0.5F, 0, 0.5F}, {0.5F, 0, 0.5F}, {0.4F, 1, 0}, {-0.4F, 1, 0}}});
    mesh.face(Corners4{{{0.5F, 0, -0.5F}, {-0.5F, 0, -0.5F}, {-0.4F, 1, 0}, {0.4F, 1, 0}}});
    mesh.face(Corners3{{{0.5F, 0, 0.5F}, {0.5F, 0, -0.5F}, {0.4F, 1, 0}}});
    mesh.face(Corners3{{{-0.5F, 0, -0.5F}, {-0.5F, 0, 0.5F}, {-0.4F, 1, 0}}});
}

void build_walls(MeshBuilder& mesh) {
    mesh.box({-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F});
    mesh.indices.resize(mesh.indices.size() - 6);
}

// The coarsest trees have no trunks.
void build_tree(MeshBuilder& mesh, Detail detail, std::initializer_list<glm::vec2> crown) {
    mesh.turn(by_detail(detail, 8, 5, 4), crown);
    if (detail == Detail::coarse) return;
    mesh.paint = bark;
    mesh.turn(by_detail(detail, 5, 3, 3), {{0.04F, 0}, {0, 0.6F}});
}

void build_oak(MeshBuilder& mesh, Detail detail) {
    if (detail == Detail::fine) {
        build_tree(mesh, detail,
                   {{0, 0.18F}, {0.36F, 0.28F}, {0.48F, 0.5F}, {0.42F, 0.74F}, {0.24F, 0.93F}, {0, 1}});
    } else if (detail == Detail::plain) {
        build_tree(mesh, detail, {{0, 0.18F}, {0.45F, 0.42F}, {0.36F, 0.8F}, {0, 1}});
    } else {
        build_tree(mesh, detail, {{0.43F, 0.25F}, {0.26F, 0.92F}});
    }
}

void build_pine(MeshBuilder& mesh, Detail detail) {
    if (detail != Detail::fine) return build_tree(mesh, detail, {{0.36F, 0.16F}, {0, 1.25F}});
    build_tree(mesh, detail,
               {{0.39F, 0.16F}, {0.19F, 0.52F}, {0.3F, 0.5F}, {0.1F, 0.85F}, {0.19F, 0.83F}, {0, 1.25F}});
}

void build_poplar(MeshBuilder& mesh, Detail detail) {
    if (detail == Detail::fine) {
        build_tree(mesh, detail, {{0, 0.12F}, {0.27F, 0.28F}, {0.33F, 0.52F}, {0.2F, 0.92F}, {0, 1.2F}});
    } else if (detail == Detail::plain) {
        build_tree(mesh, detail, {{0, 0.12F}, {0.34F, 0.48F}, {0, 1.2F}});
    } else {
        build_tree(mesh, detail, {{0.34F, 0.25F}, {0, 1.2F}});
    }
}

void build_balloon(MeshBuilder& mesh) {
    constexpr int gores = 14;
    const std::size_t first = mesh.vertices.size();
    mesh.turn(gores, {{0.07F, 0},
                      {0.3F, 0.26F},
                      {0.46F, 0.5F},
                      {0.48F, 0.68F},
                      {0.39F, 0.86F},
                      {0.2F, 0.97F},
                      {0.05F, 1}});
    // Every band has an even number of quads, so every second quad makes stripes from top to bottom.
    for (std::size_t i = first; i + gores < mesh.vertices.size(); ++i) {
        if ((i - first) / 4 % 2 == 0) mesh.vertices[i].color = {250, 236, 208, 0};
        mesh.vertices[i].glow = 0.25F;
    }
}

void build_tank(MeshBuilder& mesh, Detail detail) {
    if (detail == Detail::coarse) return mesh.turn(4, {{1.6F, 0}, {1.6F, 5}});
    mesh.turn(by_detail(detail, 10, 6, 4), {{1.2F, 0}, {1.8F, 1.5F}, {1.8F, 4.5F}, {0, 5.8F}});
}

void build_lamp(MeshBuilder& mesh) {
    mesh.turn(3, {{0.14F, 0}, {0, 9}});
    mesh.paint = warm_lamp;
    mesh.turn(3, {{0, 6.8F}, {0.4F, 7.4F}, {0, 8}});
}

// Vehicles face +z.
void add_vehicle_lamps(MeshBuilder& mesh, float x, float z) {
    mesh.paint = {{255, 240, 200, 0}, 6};
    mesh.face(Corners4{{{-x, 0.5F, z}, {x, 0.5F, z}, {x, 0.95F, z}, {-x, 0.95F, z}}});
    mesh.paint = {{255, 40, 24, 0}, 4};
    mesh.face(Corners4{{{x, 0.5F, -z}, {-x, 0.5F, -z}, {-x, 0.95F, -z}, {x, 0.95F, -z}}});
}

void build_car(MeshBuilder& mesh, Detail detail) {
    if (detail == Detail::coarse) return mesh.box({-1.1F, 0.15F, -2.5F}, {1.1F, 1.4F, 2.5F});
    if (detail == Detail::fine) {
        mesh.paint = {{24, 24, 28, 0}};
        for (const float z : {-1.5F, 1.5F}) mesh.box({-1.18F, 0, z - 0.4F}, {1.18F, 0.65F, z + 0.4F});
        mesh.paint = tinted;
    }
    mesh.box({-1.1F, 0.15F, -2.5F}, {1.1F, 1.1F, 2.5F});
    mesh.paint = dark_glass;
    mesh.box({-0.95F, 1.1F, -1.6F}, {0.95F, 1.8F, 0.9F});
    // The roof is the last face.
    for (Vertex& vertex : std::span(mesh.vertices).last(4)) vertex.color = tinted.color;
    add_vehicle_lamps(mesh, 0.95F, 2.56F);
}

void build_bus(MeshBuilder& mesh) {
    mesh.box({-1.3F, 0.2F, -5.5F}, {1.3F, 3.3F, 5.5F});
    mesh.paint = dark_glass;
    mesh.box({-1.38F, 1.7F, -5.2F}, {1.38F, 2.7F, 5.58F});
    add_vehicle_lamps(mesh, 1.1F, 5.58F);
}

void add_hull(MeshBuilder& mesh, glm::vec3 size) {
    const std::size_t first = mesh.vertices.size();
    mesh.turn(6, {{0.42F, 0}, {0.5F, 1}});
    // The hexagon's points lie along x; a quarter turn makes them bow and stern.
    for (Vertex& vertex : std::span(mesh.vertices).subspan(first)) {
        vertex.position = glm::vec3(vertex.position.z, vertex.position.y, -vertex.position.x) * size;
        vertex.normal = glm::vec3(vertex.normal.z, vertex.normal.y, -vertex.normal.x) / size;
    }
}

void build_ferry(MeshBuilder& mesh) {
    add_hull(mesh, {10, 2.4F, 34});
    mesh.box({-0.9F, 6.8F, -4}, {0.9F, 9.6F, -1.5F});
    mesh.paint = white_paint;
    mesh.box({-3.6F, 2.4F, -10}, {3.6F, 5, 9});
    mesh.box({-2.6F, 5, -6}, {2.6F, 7.2F, 6});
    mesh.paint = {warm_lamp.color, 0.9F};
    mesh.box({-3.7F, 3.3F, -9}, {3.7F, 4.3F, 8});
}

void build_yacht(MeshBuilder& mesh) {
    add_hull(mesh, {3.6F, 1.2F, 11});
    mesh.paint = {white_paint.color, 0.25F};
    for (Corners3 sail : {Corners3{{{0, 2, 0.8F}, {1.4F, 2, -5}, {0, 15, 0.6F}}},
                          Corners3{{{0, 1.6F, 5.8F}, {1, 2, 1.2F}, {0, 13, 1}}}}) {
        mesh.face(sail);
        std::swap(sail[0], sail[1]);
        mesh.face(sail);
    }
}

// The deck is not part of it, but lies at y = 7.
void build_suspension(MeshBuilder& mesh) {
    constexpr float pylon = 96;
    constexpr float top = 62;
    const auto cable_height = [](float z) {
        const float past = (std::abs(z) - pylon) / (bridge_length / 2 - pylon);
        const float rise =
            past > 0 ? (1 - past) * (1 - 0.45F * past) : 0.08F + 0.92F * z * z / (pylon * pylon);
        return 7 + (top - 7) * rise;
    };
    for (const float z : {-pylon, pylon}) {
        for (const float x : {-10.0F, 10.0F})
            mesh.turn(4, {{2.2F, 0}, {1.3F, top + 3}, {0, top + 6}}, {x, 0, z});
        for (const float y : {24.0F, 42.0F, 57.0F}) mesh.beam({-10, y, z}, {10, y, z}, 2.4F);
    }
    for (const float x : {-10.0F, 10.0F}) {
        for (int step = -21; step < 21; ++step) {
            const float z = 8 * static_cast<float>(step);
            const glm::vec3 knot{x, cable_height(z), z};
            mesh.paint = tinted;
            mesh.beam(knot, {x, cable_height(z + 8), z + 8}, 0.9F);
            mesh.beam({x, 6, z}, knot, 0.3F);
            mesh.paint = warm_lamp;
            mesh.turn(4, {{0, 0.3F}, {0.4F, 0.8F}, {0, 1.3F}}, knot);
        }
    }
}

// The rim and each cabin are built about the origin, and their joints carry them into place.
void build_wheel(MeshBuilder& mesh) {
    mesh.paint = white_paint;
    for (const float z : {-1.0F, 1.0F}) {
        for (const float x : {-20.0F, 20.0F}) mesh.beam({x, 0, 9 * z}, {0, wheel_hub_height, 3 * z}, 1.6F);
    }
    const auto rim = [](int i, float reach, float z) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / wheel_cabins;
        return glm::vec3(reach * wheel_radius * std::cos(angle), reach * wheel_radius * std::sin(angle), z);
    };
    for (int i = 0; i < wheel_cabins; ++i) {
        mesh.joint = 1;
        for (const float z : {-2.4F, 2.4F}) {
            mesh.paint = {white_paint.color, 0.3F};
            mesh.beam({0, 0, z}, rim(i, 1, z), 0.4F);
            mesh.beam(rim(i, 0.8F, z), rim(i + 1, 0.8F, z), 0.5F);
            mesh.paint = {{255, 170, 120, 0}, 2};
            mesh.beam(rim(i, 1, z), rim(i + 1, 1, z), 0.8F);
        }
        mesh.joint = 2 + i;
        mesh.paint = {i % 2 == 0 ? Color{230, 60, 50, 0} : Color{50, 170, 190, 0}, 0.5F};
        mesh.turn(6, {{0, -4.8F}, {1.9F, -4.4F}, {2, -1.6F}, {0, 0}});
    }
}

struct MeshRecipe {
    std::string_view name;
    void (*build)(MeshBuilder&) = nullptr;
    // In place of `build`, for a mesh with a level for each `Detail`.
    void (*build_level)(MeshBuilder&, Detail) = nullptr;
    std::array<float, max_levels> min_sizes{1.5F};
};

constexpr std::array tree_sizes{24.0F, 11.0F, 3.0F};

constexpr std::array<MeshRecipe, mesh_count> mesh_recipes{{
    {"box", [](MeshBuilder& m) { m.box({-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}); }},
    {"octagon", [](MeshBuilder& m) { m.turn(8, {{0.5F, 0}, {0.5F, 1}}); }},
    {"drum", [](MeshBuilder& m) { m.turn(20, {{0.5F, 0}, {0.5F, 1}}); }},
    {"taper", [](MeshBuilder& m) { m.turn(4, {{0.5F, 0}, {0.32F, 1}}); }},
    {"spire", [](MeshBuilder& m) { m.turn(4, {{0.5F, 0}, {0, 1}}); }},
    {"roof", build_gable},
    {"dome",
     [](MeshBuilder& m) { m.turn(14, {{0.5F, 0}, {0.46F, 0.4F}, {0.35F, 0.72F}, {0.19F, 0.93F}, {0, 1}}); }},
    {"walls", build_walls},
    {"oak", nullptr, build_oak, tree_sizes},
    {"pine", nullptr, build_pine, tree_sizes},
    {"poplar", nullptr, build_poplar, tree_sizes},
    {"balloon", build_balloon},
    {"screen", [](MeshBuilder& m) { m.face(Corners3{{{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}}); }},
    {"tank", nullptr, build_tank, {24, 8, 3}},
    {"lamp", build_lamp, nullptr, {4}},
    {"car", nullptr, build_car, {30, 6, 3}},
    {"bus", build_bus},
    {"ferry", build_ferry},
    {"yacht", build_yacht},
    {"bridge", build_suspension},
    {"wheel", build_wheel},
}};

}  // namespace

Meshes build_meshes() {
    MeshBuilder builder;
    std::vector<MeshRange> ranges;
    for (const MeshRecipe& recipe : mesh_recipes) {
        const std::size_t first = builder.indices.size();
        MeshRange range{recipe.name};
        for (std::size_t level = 0; level < (recipe.build != nullptr ? 1 : max_levels); ++level) {
            const auto start = static_cast<std::uint32_t>(builder.indices.size());
            builder.paint = tinted;
            builder.joint = 0;
            if (recipe.build != nullptr) {
                recipe.build(builder);
            } else {
                recipe.build_level(builder, static_cast<Detail>(level));
            }
            const auto end = static_cast<std::uint32_t>(builder.indices.size());
            range.levels.push_back({start, end - start, recipe.min_sizes[level]});
        }
        for (const std::uint16_t index : std::span(builder.indices).subspan(first)) {
            range.low = glm::min(range.low, builder.vertices[index].position);
            range.high = glm::max(range.high, builder.vertices[index].position);
        }
        ranges.push_back(range);
    }
    // Its joints carry the wheel beyond its vertices.
    ranges[static_cast<std::size_t>(Mesh::wheel)].high.y = wheel_hub_height + wheel_radius + 1;
    return {std::move(builder.vertices), std::move(builder.indices), std::move(ranges)};
}

}  // namespace drawq::tool::city
