// An engine with a back end and handles of its own, as a library user has.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "drawq/explain.hpp"
#include "support/expect.hpp"

namespace drawq::test {

inline Pipeline quad_pipeline() {
    Pipeline pipeline{.shader = Shader{1}, .feed = Feed::quads, .blend = blend::alpha, .merges = Merges::all};
    pipeline.vertex = {4, {{{0, AttributeType::uint32, 0}}}};
    pipeline.texture_slots = max_textures;
    return pipeline;
}

struct Item {
    std::string label{};
    std::uint64_t texture = 1;
    Bounds bounds{0, 0, 10, 10};
    Pipeline pipeline = quad_pipeline();
    Sampler sampler{};
    float uniform = 0;
    Rect scissor = no_scissor;
    Geometry geometry{};  // Where the pipeline is fed with instances.
    bool is_callback = false;
};

inline Item mesh(std::uint64_t buffer, std::uint32_t first) {
    Item item{.geometry = {{Buffer{buffer}, Buffer{buffer + 100}}, first, 3}};
    item.pipeline.feed = Feed::instances;
    item.pipeline.instance = {16, {{{1, AttributeType::float4, 0}}}};
    item.pipeline.texture_slots = 1;
    return item;
}

inline constexpr Size engine_screen{256, 256};

/// Counts the calls that it is asked to make.
class Engine final : public Backend, CommandVisitor {
public:
    Capabilities limits{.texture_slots = 16, .instancing = true, .multi_draw = true};
    std::uint64_t calls = 0;

    void submit(Recorder& recorder, const Item& item, Packed<std::uint64_t> key = 0) {
        if (!item.label.empty()) recorder.label(item.label);
        if (item.is_callback) return recorder.submit(key, [] {});
        const TextureBinding binding{Texture{item.texture}, item.sampler};
        const std::array<float, 4> uniforms{item.uniform};
        Draw draw{.pipeline = must(tables().add(item.pipeline)),
                  .material = must(tables().add(Material{{&binding, 1}, bytes_of(uniforms)})),
                  .scissor = item.scissor};
        if (item.pipeline.feed == Feed::instances) draw.geometry = must(tables().add(item.geometry));
        recorder.submit(key, draw, bytes_of(std::array<float, 4>{}), item.bounds);
    }

    void draw_in(Frame& frame, const std::vector<Item>& items, bool is_2d) {
        calls = 0;
        frame.begin();
        Pass& pass = frame.add_pass({.name = "screen", .view = {.size = engine_screen}});
        Recorder& recorder = pass.add_bucket({.name = "items", .is_2d = is_2d}).recorder();
        for (const Item& item : items) submit(recorder, item);
        EXPECT_OK(frame.end());
    }

    Explanation explain_items(const std::vector<Item>& items, FrameOptions options = {.texture_slots = 1},
                              bool is_2d = true) {
        options.explain = true;
        Frame frame(*this, std::move(options));
        draw_in(frame, items, is_2d);
        return must(explain(frame));
    }

    [[nodiscard]] Capabilities capabilities() const override { return limits; }
    Result<CallCounts> execute(const CommandList& list) override {
        const std::uint64_t before = calls;
        list.visit(*this);
        return CallCounts{.draw_calls = calls - before};
    }

private:
    void bind_pipeline(PipelineId, const Pipeline&, std::uint32_t) override {}
    void bind_texture(std::uint32_t, const TextureBinding&) override {}
    void bind_data(std::size_t) override {}
    void set_scissor(const Rect&) override {}
    void draw(const Call&) override { ++calls; }
    void multi_draw(std::span<const Call>) override { ++calls; }
    void draw_quads(std::uint32_t, std::uint32_t) override { ++calls; }
};

}  // namespace drawq::test
