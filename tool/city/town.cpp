// The grid of streets, the river with its bridges, and the traffic on both.
#include "city/town.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "city/site.hpp"

namespace drawq::tool::city {
namespace {

// In blocks. The river takes the place of the rows between its banks.
constexpr int town_reach = 42;
constexpr int traffic_reach = 14;
constexpr int north_bank = -2;
constexpr int south_bank = 3;
constexpr std::array bridge_columns{-9, 1, 8, 14};

static_assert(river_middle == block_size * (north_bank + south_bank) / 2);
constexpr float north_quay = river_middle - bridge_length / 2;
constexpr float south_quay = river_middle + bridge_length / 2;
constexpr Color quay_color{188, 170, 150};
constexpr Color bridge_color{214, 74, 48};

float metres(int blocks) {
    return block_size * static_cast<float>(blocks);
}

void lay_ground(Site& site) {
    constexpr float horizon = 16'000;
    for (const float z : {north_quay - horizon / 2, south_quay + horizon / 2}) {
        site.add(Mesh::box, Surface::street, {0, 0, z}, {2 * horizon, street_level, horizon}, quay_color);
    }
    for (int row = -town_reach; row < town_reach; ++row) {
        if (row >= north_bank && row < south_bank) continue;
        for (int column = -town_reach; column < town_reach; ++column) {
            if (row * row + column * column > town_reach * town_reach) continue;
            build_block(site, {metres(column) + block_size / 2, street_level, metres(row) + block_size / 2});
        }
    }
}

void line_quays(Site& site) {
    for (const float z : {north_quay - 9, south_quay + 9}) {
        for (int column = -town_reach / 2; column < town_reach; ++column) {
            const glm::vec3 middle{metres(column) + block_size / 2, street_level, z};
            site.add(Mesh::box, Surface::painted, middle, {58, 0.5F, 12}, {98, 134, 66});
            for (const float along : {-24.0F, -12.0F, 0.0F, 12.0F, 24.0F}) {
                plant_tree(site, middle + glm::vec3(along, 0, 0));
                const glm::vec3 edge{1.3F * along, 0, z < river_middle ? 8 : -8};
                site.add(Mesh::lamp, Surface::painted, middle + edge, glm::vec3(1), {60, 60, 66});
            }
        }
    }
}

void build_bridge(Site& site, int column) {
    const glm::vec3 middle{metres(column), 0, river_middle};
    site.add(Mesh::box, Surface::deck, middle + glm::vec3(0, street_level - 2, 0), {21, 2, bridge_length},
             quay_color);
    if (column == 1) {
        site.add(Mesh::suspension, Surface::painted, middle, glm::vec3(1), bridge_color);
        return;
    }
    for (const float z : {-114.0F, 0.0F, 114.0F}) {
        site.add(Mesh::walls, Surface::truss, middle + glm::vec3(0, street_level, z), {18, 14, 112},
                 {84, 140, 150});
        site.add(Mesh::box, Surface::painted, middle + glm::vec3(0, 0, z + 57), {26, 6, 7}, quay_color);
    }
}

void build_pier(Site& site) {
    const glm::vec3 middle{-120, 0, north_quay + 26};
    site.add(Mesh::box, Surface::painted, middle, {170, street_level - 1, 52}, quay_color);
    const glm::vec3 top = middle + glm::vec3(0, street_level - 1, 4);
    site.add(Mesh::wheel, Surface::rigged, top + glm::vec3(-32, 0, 6), glm::vec3(1), {});
    site.add(Mesh::dome, Surface::glass, top + glm::vec3(48, 0, 0), {42, 24, 42}, {190, 232, 236});
    for (const float x : {38.0F, 48.0F, 58.0F, 14.0F, -74.0F}) plant_tree(site, top + glm::vec3(x, 0, 0));
}

struct Lane {
    glm::vec3 middle;
    glm::vec2 heading;
    float length;
    float speed;
};

// Everything in a lane keeps one speed, so nothing overtakes.
template <class Choose>
void fill_lane(Site& site, const Lane& lane, float least_gap, float most_gap, Choose choose) {
    const glm::vec3 origin = lane.middle - glm::vec3(lane.heading.y, 0, lane.heading.x) * (lane.length / 2);
    float start = site.between(least_gap, most_gap);
    while (start < lane.length) {
        site.town.routes.push_back(
            {static_cast<std::uint32_t>(site.town.parts.size()), lane.length, start, lane.speed});
        const auto [mesh, tint] = choose();
        site.add(mesh, Surface::painted, origin, glm::vec3(1), tint).instance.heading = lane.heading;
        start += site.between(least_gap, most_gap);
    }
}

void fill_road(Site& site, glm::vec3 middle, glm::vec2 heading, float length, float most_gap) {
    constexpr std::array<Color, 7> colors{{{240, 240, 236},
                                           {250, 196, 40},
                                           {206, 48, 40},
                                           {52, 98, 180},
                                           {190, 194, 200},
                                           {250, 196, 40},
                                           {54, 56, 62}}};
    for (const float offset : {-5.1F, -1.8F, 1.8F, 5.1F}) {
        const Lane lane{middle + offset * glm::vec3(-heading.x, 0, heading.y),
                        offset > 0 ? heading : -heading, length, site.between(8, 14)};
        fill_lane(site, lane, 13, most_gap,
                  [&] { return std::pair{site.chance(0.07F) ? Mesh::bus : Mesh::car, site.one_of(colors)}; });
    }
}

void start_traffic(Site& site) {
    const float reach = metres(traffic_reach);
    for (int line = -traffic_reach; line <= traffic_reach; ++line) {
        const float at = metres(line);
        if (line <= north_bank || line >= south_bank) {
            const bool on_quay = line == north_bank || line == south_bank;
            fill_road(site, {0, street_level, at}, {0, 1}, 2 * reach, on_quay ? 45 : 120);
        }
        if (std::count(bridge_columns.begin(), bridge_columns.end(), line) > 0) {
            fill_road(site, {at, street_level, 0}, {1, 0}, 2 * reach, 36);
            continue;
        }
        fill_road(site, {at, street_level, metres(north_bank) - reach / 2}, {1, 0}, reach, 120);
        fill_road(site, {at, street_level, metres(south_bank) + reach / 2}, {1, 0}, reach, 120);
    }
}

// Boats keep to the reaches between bridges, which are too low for them.
void launch_boats(Site& site) {
    constexpr std::array<Color, 3> colors{{{236, 236, 232}, {40, 78, 130}, {200, 66, 48}}};
    for (std::size_t i = 0; i + 1 < bridge_columns.size(); ++i) {
        const float west = metres(bridge_columns[i]);
        const float east = metres(bridge_columns[i + 1]);
        for (const float offset : {-85.0F, -30.0F, 30.0F, 90.0F}) {
            const Lane lane{{(west + east) / 2, 0, river_middle + offset},
                            {0, offset > 0 ? 1 : -1},
                            east - west - 70,
                            site.between(2, 5)};
            fill_lane(site, lane, 70, 330, [&] {
                return std::pair{site.chance(0.3F) ? Mesh::ferry : Mesh::yacht, site.one_of(colors)};
            });
        }
    }
}

}  // namespace

Town build_town() {
    Site site;
    lay_ground(site);
    line_quays(site);
    for (const int column : bridge_columns) build_bridge(site, column);
    build_pier(site);
    start_traffic(site);
    launch_boats(site);
    return std::move(site.town);
}

}  // namespace drawq::tool::city
