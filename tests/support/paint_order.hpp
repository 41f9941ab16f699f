// A back end for tests of order: each draw's instance is one number, and it lists them as they are drawn.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "drawq/frame.hpp"
#include "support/expect.hpp"

namespace drawq::test {

class PaintOrder final : public Backend, private CommandVisitor {
public:
    using Numbers = std::vector<std::uint32_t>;

    /// A draw that takes a `std::uint32_t` for its instance, and may be instanced.
    Draw numbered_draw(const Blend& blend = blend::none, std::uint32_t mesh = 0) {
        const Pipeline pipeline{.shader = Shader{1},
                                .instance = {4, {{{0, AttributeType::uint32, 0}}}},
                                .blend = blend,
                                .merges = {.adjacent = true}};
        return {.pipeline = must(tables().add(pipeline)),
                .geometry = must(tables().add(Geometry{.first = 3 * mesh, .count = 3}))};
    }

    static Pass& add_pass(Frame& frame) { return frame.add_pass({.view = {.size = {16, 16}}}); }

    [[nodiscard]] Capabilities capabilities() const override { return {.instancing = true}; }
    Status begin_frame() override {
        numbers.clear();
        return {};
    }
    Result<CallCounts> execute(const CommandList& list) override {
        data_ = list.data();
        counts_ = {};
        list.visit(*this);
        return counts_;
    }

    Numbers numbers;  ///< Of the last frame.

private:
    void bind_pipeline(PipelineId, const Pipeline&, std::uint32_t) override {}
    void bind_texture(std::uint32_t, const TextureBinding&) override {}
    void bind_data(std::size_t offset) override { offset_ = offset; }
    void set_scissor(const Rect&) override {}
    void draw_quads(std::uint32_t, std::uint32_t) override { ADD_FAILURE() << "these tests draw no quads"; }
    void draw(const Call& call) override {
        ++counts_.draw_calls;
        for (std::size_t i = 0; i < call.instance_count; ++i) {
            std::memcpy(&numbers.emplace_back(), &data_[offset_ + 4 * (call.first_instance + i)], 4);
        }
    }

    std::span<const std::byte> data_;
    std::size_t offset_ = 0;
    CallCounts counts_;
};

}  // namespace drawq::test
