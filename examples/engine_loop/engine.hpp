// Stands for the engine that you already have: its handles, its job system and its renderer.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <drawq/backend.hpp>
#include <span>
#include <thread>
#include <vector>

namespace engine {

enum Program : std::uint8_t { depth_only = 1, lit, glass };
enum Storage : std::uint8_t { all_vertices = 1, all_indices, shadow_map };

struct Instance {
    float x = 0;
    float z = 0;
    bool operator==(const Instance&) const = default;
};

/// A real one keeps its threads.
struct Jobs {
    int threads = 1;

    void run(std::size_t count, const drawq::Job& job) const {
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            for (std::size_t i = next++; i < count; i = next++) job(i);
        };
        std::vector<std::thread> workers;
        for (int i = 1; i < threads; ++i) workers.emplace_back(work);
        work();
        for (std::thread& worker : workers) worker.join();
    }
};

/// One instance as the GPU would have drawn it.
struct Drawn {
    drawq::Shader shader = drawq::Shader::none;
    drawq::Texture texture = drawq::Texture::none;
    std::uint32_t first_index = 0;
    Instance instance;
    bool operator==(const Drawn&) const = default;
};

/// Where a real one calls its graphics API, this one writes down what it would have drawn.
class Renderer final : public drawq::Backend, private drawq::CommandVisitor {
public:
    [[nodiscard]] drawq::Capabilities capabilities() const override { return {.instancing = true}; }

    drawq::Result<drawq::CallCounts> execute(const drawq::CommandList& list) override {
        data_ = list.data();
        counts_ = {};
        next_ = {};
        list.visit(*this);
        return counts_;
    }

    [[nodiscard]] const std::vector<Drawn>& drawn() const { return drawn_; }

private:
    void bind_pipeline(drawq::PipelineId, const drawq::Pipeline& pipeline, std::uint32_t) override {
        next_.shader = pipeline.shader;
        ++counts_.pipeline_changes;
    }

    void bind_texture(std::uint32_t, const drawq::TextureBinding& binding) override {
        next_.texture = binding.texture;
        ++counts_.texture_binds;
    }

    void bind_data(std::size_t offset) override { offset_ = offset; }
    void set_scissor(const drawq::Rect&) override {}

    void draw(const drawq::Call& call) override {
        next_.first_index = call.first;
        for (std::size_t i = call.first_instance; i < call.first_instance + call.instance_count; ++i) {
            std::memcpy(&next_.instance, &data_[offset_ + i * sizeof(Instance)], sizeof(Instance));
            drawn_.push_back(next_);
        }
        ++counts_.draw_calls;
    }

    // No pipeline of this engine has `Feed::quads`.
    void draw_quads(std::uint32_t, std::uint32_t) override {}

    std::span<const std::byte> data_;
    std::size_t offset_ = 0;
    Drawn next_;
    std::vector<Drawn> drawn_;
    drawq::CallCounts counts_;
};

}  // namespace engine
