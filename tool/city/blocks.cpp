// What stands within a block: towers downtown, then tenements, then houses, with parks among them.
#include <array>
#include <cmath>
#include <glm/geometric.hpp>

#include "city/site.hpp"

namespace drawq::tool::city {
namespace {

constexpr std::array<Color, 8> leaf_colors{{{88, 128, 58},
                                            {66, 112, 62},
                                            {112, 140, 56},
                                            {58, 100, 66},
                                            {136, 146, 58},
                                            {76, 120, 54},
                                            {204, 140, 52},
                                            {186, 96, 48}}};
constexpr std::array<Color, 8> wall_colors{{{226, 208, 180},
                                            {176, 106, 82},
                                            {214, 180, 140},
                                            {232, 226, 214},
                                            {156, 96, 80},
                                            {190, 186, 184},
                                            {212, 152, 116},
                                            {170, 182, 188}}};
constexpr std::array<Color, 5> stone_colors{
    {{222, 210, 190}, {196, 196, 200}, {234, 230, 222}, {190, 160, 132}, {110, 116, 128}}};
constexpr std::array<Color, 5> roof_colors{
    {{178, 88, 62}, {156, 74, 58}, {92, 96, 110}, {194, 112, 72}, {112, 84, 76}}};
constexpr Color lawn_color{98, 134, 66};
constexpr Color plant_color{170, 172, 176};
constexpr Color glass_color{190, 232, 236};

// The height that buildings tend to here.
float skyline(glm::vec3 at) {
    const auto hill = [at](float x, float z, float reach, float height) {
        const glm::vec2 offset = glm::vec2(at.x - x, at.z - z) / reach;
        return height * std::exp(-glm::dot(offset, offset));
    };
    // The south bank stays low, to keep the view open.
    if (at.z > river_middle) return 8 + hill(-700, 300, 700, 9);
    return 8 + hill(190, -500, 310, 185) + hill(200, -600, 1050, 34) + hill(1500, -1150, 300, 120) +
           hill(-250, -1750, 280, 95);
}

// To whole storeys and pairs of bays, so that no edge cuts a window.
glm::vec3 snapped(glm::vec3 size) {
    const glm::vec3 step{6, 3.6F, 6};
    return step * glm::max(glm::floor(size / step), 1.0F);
}

glm::vec3 above(glm::vec3 at, float height) {
    return {at.x, at.y + height, at.z};
}

// Calls `fill` with the middle of each lot of a square grid.
template <class Fill>
void for_each_lot(glm::vec3 center, int across, float pitch, Fill fill) {
    const auto offset = [&](int i) { return pitch * static_cast<float>(2 * i + 1 - across) / 2; };
    for (int lot = 0; lot < across * across; ++lot) {
        fill(center + glm::vec3(offset(lot % across), 0, offset(lot / across)));
    }
}

void furnish_roof(Site& site, glm::vec3 roof, glm::vec3 size) {
    const glm::vec3 spot{site.between(0.1F, 0.24F) * size.x, 0, site.between(-0.24F, 0.24F) * size.z};
    const glm::vec3 plant{site.between(3, 0.35F * size.x), site.between(1.8F, 4),
                          site.between(3, 0.4F * size.z)};
    site.add(Mesh::box, Surface::painted, roof + spot, plant, plant_color);
    if (site.chance(0.3F)) site.add(Mesh::tank, Surface::painted, roof - spot, glm::vec3(1), {150, 108, 78});
}

void raise_crane(Site& site, glm::vec3 foot) {
    constexpr Color yellow{244, 186, 40};
    site.add(Mesh::walls, Surface::mast, foot, {3, 39, 3}, yellow);
    site.add(Mesh::walls, Surface::mast, foot + glm::vec3(14, 33, 0), {54, 3, 2.4F}, yellow);
    site.add(Mesh::box, Surface::painted, foot + glm::vec3(-10, 30, 0), {5, 3.5F, 3}, plant_color);
}

void crown_tower(Site& site, glm::vec3 roof, glm::vec3 size) {
    const float kind = site.between(0, 1);
    if (kind < 0.18F) {
        site.add(Mesh::spire, Surface::painted, roof, {size.x, size.x, size.z}, {104, 170, 152});
    } else if (kind < 0.4F) {
        site.add(Mesh::oak, Surface::painted, roof, glm::vec3(7), leaf_colors[0]);
        site.add(Mesh::box, Surface::glass, roof, {size.x - 1, 9, size.z - 1}, glass_color);
    } else if (kind < 0.46F) {
        raise_crane(site, roof);
    } else {
        furnish_roof(site, roof, size);
        if (roof.y > 130)
            site.add(Mesh::spire, Surface::painted, roof, {2, 0.2F * roof.y, 2}, stone_colors[2]);
    }
}

void raise_tower(Site& site, glm::vec3 foot, float width, float height) {
    const Surface surface =
        site.one_of(std::array{Surface::ribbon, Surface::piers, Surface::piers, Surface::blue_glass,
                               Surface::blue_glass, Surface::green_glass, Surface::bronze_glass});
    const Color tint = site.one_of(stone_colors);
    const Mesh mesh = site.one_of(
        std::array{Mesh::box, Mesh::box, Mesh::box, Mesh::box, Mesh::octagon, Mesh::drum, Mesh::taper});
    const bool stepped = mesh != Mesh::taper && site.chance(0.6F);
    glm::vec3 size{width, 0, mesh == Mesh::box ? width * site.between(0.75F, 1.1F) : width};
    for (const float share : stepped ? std::vector{0.64F, 0.24F, 0.12F} : std::vector{1.0F}) {
        size = snapped({size.x, share * height, size.z});
        site.add(mesh, surface, foot, size, tint);
        foot.y += size.y;
        size = glm::max(size - 5.9F, 12.0F);
    }
    crown_tower(site, foot, mesh == Mesh::box ? size : glm::max(0.65F * size, 9.0F));
}

void build_towers(Site& site, glm::vec3 center, float height) {
    if (site.chance(0.62F)) {
        const glm::vec3 podium = snapped({54, site.between(8, 22), 54});
        site.add(Mesh::box, Surface::ribbon, center, podium, site.one_of(stone_colors));
        const float width = site.between(31, 46);
        raise_tower(site, above(center, podium.y), width, height * site.between(0.6F, 1.3F));
        return;
    }
    for_each_lot(center, 2, 30,
                 [&](glm::vec3 lot) { raise_tower(site, lot, 25, height * site.between(0.25F, 0.8F)); });
}

void build_tenements(Site& site, glm::vec3 center, float height) {
    const int across = site.chance(height / 60) ? 2 : 3;
    const float pitch = 58.5F / static_cast<float>(across);
    for_each_lot(center, across, pitch, [&](glm::vec3 lot) {
        if (site.chance(0.1F)) return plant_tree(site, lot);
        const float stretch = site.chance(0.06F) ? 2.1F : 1;
        const glm::vec3 size = snapped({pitch, 4 + stretch * height * site.between(0.4F, 1.15F), pitch});
        const Surface surface =
            site.one_of(std::array{Surface::brick, Surface::brick, Surface::stucco, Surface::ribbon});
        site.add(Mesh::box, surface, lot, size, site.one_of(wall_colors));
        if (size.y < 20 && site.chance(0.45F)) {
            site.add(Mesh::gable, Surface::painted, above(lot, size.y), {size.x + 1, 5, size.z + 1},
                     site.one_of(roof_colors));
        } else {
            furnish_roof(site, above(lot, size.y), size);
        }
    });
}

void lay_lawn(Site& site, glm::vec3 center) {
    site.add(Mesh::box, Surface::painted, center, {58, 0.5F, 58}, lawn_color);
}

void build_houses(Site& site, glm::vec3 center) {
    lay_lawn(site, center);
    for_each_lot(center, 3, 20, [&](glm::vec3 lot) {
        if (site.chance(0.25F)) return plant_tree(site, lot);
        const glm::vec3 size = snapped({12, site.between(7.3F, 12), 12});
        site.add(Mesh::box, Surface::stucco, lot, size, site.one_of(wall_colors));
        Part& roof = site.add(Mesh::gable, Surface::painted, above(lot, size.y), {13.6F, 4.6F, 13.6F},
                              site.one_of(roof_colors));
        if (site.chance(0.5F)) roof.instance.heading = {0, 1};
    });
}

void build_park(Site& site, glm::vec3 center) {
    lay_lawn(site, center);
    for_each_lot(center, 5, 11, [&](glm::vec3 lot) {
        const glm::vec3 stray{site.between(-4, 4), 0, site.between(-4, 4)};
        if (site.chance(0.8F)) plant_tree(site, lot + stray);
    });
    if (site.chance(0.2F)) site.add(Mesh::dome, Surface::glass, center, {46, 21, 46}, glass_color);
}

}  // namespace

void plant_tree(Site& site, glm::vec3 at) {
    const Mesh mesh = site.one_of(std::array{Mesh::oak, Mesh::oak, Mesh::oak, Mesh::pine, Mesh::poplar});
    const glm::vec3 size(site.between(7, 12));
    const Color tint = mesh == Mesh::pine ? leaf_colors[3] : site.one_of(leaf_colors);
    Part& tree = site.add(mesh, Surface::painted, at, size, tint);
    tree.instance.heading = glm::normalize(glm::vec2{site.between(-1, 1), site.between(0.1F, 1)});
}

void build_block(Site& site, glm::vec3 center) {
    const float height = skyline(center);
    if (site.chance(height > 70 ? 0.03F : 0.09F)) {
        build_park(site, center);
    } else if (height > site.between(48, 80)) {
        build_towers(site, center, height);
    } else if (height > site.between(9, 24)) {
        build_tenements(site, center, height);
    } else {
        build_houses(site, center);
    }
    for (const float along : {-20.0F, 0.0F, 20.0F}) {
        for (const float edge : {-31.0F, 31.0F}) {
            if (site.chance(0.4F)) plant_tree(site, center + glm::vec3(along, 0, edge));
            if (site.chance(0.4F)) plant_tree(site, center + glm::vec3(edge, 0, along));
        }
    }
}

}  // namespace drawq::tool::city
