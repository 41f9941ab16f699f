// 2D scenes for the planner, and a slow, exact first fit to judge it by.
#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "drawq/plan.hpp"

namespace drawq::test {

struct FlatScene {
    std::vector<Bounds> bounds;
    std::vector<std::uint32_t> states;

    void add(float x, float y, float width, float height, std::size_t state) {
        bounds.push_back({x, y, x + width, y + height});
        states.push_back(static_cast<std::uint32_t>(state));
    }
    [[nodiscard]] PlanInput input() const { return {.states = states, .bounds = bounds}; }
};

inline FlatScene scattered(std::size_t count, float side, std::size_t states, std::uint32_t seed,
                           Size area = {1920, 1080}) {
    std::mt19937 random(seed);
    const auto place = [&](std::int32_t room) {
        return std::uniform_real_distribution(0.0F, static_cast<float>(room) - side)(random);
    };
    FlatScene scene;
    for (std::size_t i = 0; i < count; ++i) {
        const float x = place(area.width);
        const float y = place(area.height);
        scene.add(x, y, side, side, random() % states);
    }
    return scene;
}

/// Cocos2d-x's test: two textures in turn.
inline FlatScene classic(std::uint32_t seed) {
    FlatScene scene = scattered(28'200, 16, 1, seed, {480, 300});
    for (std::uint32_t i = 0; i < scene.states.size(); ++i) scene.states[i] = i % 2;
    return scene;
}

/// 500 cells that touch, each a panel, one of 8 icons, 5 glyphs and a badge.
inline FlatScene inventory(std::uint32_t seed) {
    std::mt19937 random(seed);
    FlatScene scene;
    for (std::size_t cell = 0; cell < 500; ++cell) {
        const std::size_t row = cell / 30;
        const float x = 64 * static_cast<float>(cell % 30);
        const float y = 63 * static_cast<float>(row);
        scene.add(x, y, 64, 63, 0);
        scene.add(x + 8, y + 4, 48, 48, 1 + random() % 8);
        for (std::size_t glyph = 0; glyph < 5; ++glyph)
            scene.add(x + 6 + 10 * static_cast<float>(glyph), y + 46, 10, 14, 9);
        scene.add(x + 46, y + 2, 16, 16, 10);
    }
    return scene;
}

/// Rows that touch, each an icon under a label.
inline FlatScene list_rows(std::size_t rows, float height, float pitch) {
    FlatScene scene;
    for (std::size_t row = 0; row < rows; ++row) {
        const float top = pitch * static_cast<float>(row);
        const float bottom = std::min(top + height, pitch * static_cast<float>(row + 1));
        scene.bounds.insert(scene.bounds.end(), {{0, top, 18, bottom}, {4, top, 300, bottom}});
        scene.states.insert(scene.states.end(), {0, 1});
    }
    return scene;
}

/// Mostly small draws, with a few of every size up to the screen's.
inline FlatScene mixed_sizes(std::size_t count, std::uint32_t seed) {
    FlatScene scene = scattered(count, 8, 6, seed);
    std::mt19937 random(seed);
    for (Bounds& bounds : scene.bounds) {
        const float side = 1000 / static_cast<float>(1 + random() % 200);
        bounds = {bounds.left - side, bounds.top - side / 2, bounds.right + side, bounds.bottom + side / 2};
    }
    return scene;
}

/// Two panels of 2-pixel cells that touch, in two states, in opposite corners of a 4K screen.
inline FlatScene far_panels(std::size_t side = 50) {
    FlatScene scene;
    for (const float corner : {0.0F, 1.0F}) {
        for (std::size_t row = 0; row < side; ++row) {
            for (std::size_t column = 0; column < side; ++column) {
                scene.add(corner * 3740 + 2 * static_cast<float>(column),
                          corner * 2060 + 2 * static_cast<float>(row), 2, 2, (row + column) % 2);
            }
        }
    }
    return scene;
}

/// Crowds that lie far apart, each of draws of another size.
inline FlatScene far_crowds(std::size_t count, std::uint32_t seed) {
    FlatScene scene = scattered(count, 1, 4, seed, {60, 60});
    for (std::size_t i = 0; i < count; ++i) {
        const auto scale = static_cast<float>(1 << (i % 4 * 2));
        const float shift = 20'000 * static_cast<float>(i % 4);
        Bounds& draw = scene.bounds[i];
        draw = {draw.left * scale + shift, draw.top * scale, draw.right * scale + shift, draw.bottom * scale};
    }
    return scene;
}

/// A chart: lines across one half of the screen, lines down the other half, and dots over both.
inline FlatScene thin_lines(std::size_t count, std::uint32_t seed) {
    FlatScene scene = scattered(count, 2, 3, seed);
    for (std::size_t i = 0; i < count; ++i) {
        Bounds& draw = scene.bounds[i];
        if (i % 3 == 0) draw = {0, draw.top, 960, draw.top + 0.25F};
        if (i % 3 == 1) draw = {960 + draw.left / 2, 0, 960.25F + draw.left / 2, 1080};
    }
    return scene;
}

/// Nine draws in ten were clipped to nothing, at a corner or along an edge of the screen.
inline FlatScene mostly_empty(std::size_t count, std::uint32_t seed) {
    FlatScene scene = scattered(count, 32, 4, seed);
    for (std::size_t i = 0; i < count; ++i) {
        Bounds& draw = scene.bounds[i];
        if (i % 10 != 0) draw = i % 2 == 0 ? Bounds{0, 0, 0, 0} : Bounds{draw.left, 1080, draw.right, 1080};
    }
    return scene;
}

/// Each layer fills a screen with 8-pixel tiles of two states.
inline FlatScene tile_layers(std::size_t layers) {
    FlatScene scene;
    for (std::size_t row = 0; row < 135 * layers; ++row) {
        for (std::size_t column = 0; column < 240; ++column)
            scene.add(8 * static_cast<float>(column), 8 * static_cast<float>(row % 135), 8, 8, column % 2);
    }
    return scene;
}

/// Bounds with a NaN, or with edges out of order, overlap everything.
inline bool overlap(const Bounds& a, const Bounds& b) {
    const bool ordered = a.left <= a.right && a.top <= a.bottom && b.left <= b.right && b.top <= b.bottom;
    return !ordered || (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
}

inline std::size_t first_fit_calls(const FlatScene& scene) {
    std::vector<std::uint32_t> batch_states;
    std::vector<std::size_t> batch_of(scene.bounds.size());
    const Bounds* const bounds = scene.bounds.data();
    std::size_t* const batches = batch_of.data();
    for (std::size_t i = 0; i < scene.bounds.size(); ++i) {
        std::size_t batch = 0;
        for (std::size_t before = i; before-- != 0;) {
            if (batches[before] > batch && overlap(bounds[before], bounds[i])) batch = batches[before];
        }
        while (batch < batch_states.size() && batch_states[batch] != scene.states[i]) ++batch;
        if (batch == batch_states.size()) batch_states.push_back(scene.states[i]);
        batches[i] = batch;
    }
    return batch_states.size();
}

}  // namespace drawq::test
