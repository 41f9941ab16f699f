// A user's own driver, whose "pixels" are text that tells what was drawn to them and in what order.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "drawq/driver.hpp"
#include "drawq/frame.hpp"
#include "support/expect.hpp"

namespace drawq::test {

/// A clear empties the target's text. An instance adds the letter that is its first byte, and then the text
/// of its texture in brackets, if it has one. A quad adds a `#`.
class StoryDriver final : public Driver, CommandVisitor {
public:
    std::map<Texture, std::string> texts;  ///< `Texture::none` has the window's.
    std::map<Buffer, std::vector<std::byte>> buffers;
    std::vector<std::string> names;  ///< Of the passes and buckets that ran.
    std::vector<Rect> scissors;      ///< Of each call.
    std::vector<Pipeline> prepared;
    Capabilities abilities{.instancing = true, .kept_data = true};

    explicit StoryDriver(bool keeps_data = true) { abilities.kept_data = keeps_data; }

private:
    [[nodiscard]] std::string name() const override { return "story"; }
    [[nodiscard]] Capabilities capabilities() const override { return abilities; }
    Status create(Texture, const TextureDesc&, std::span<const std::byte>) override { return {}; }
    Status create(Buffer buffer, std::span<const std::byte> bytes) override {
        buffers[buffer].assign(bytes.begin(), bytes.end());
        return {};
    }
    Status create(Shader, const ShaderSource&) override { return {}; }
    using Driver::prepare;
    Status prepare(const Pipeline& pipeline, std::uint32_t, Target) override {
        prepared.push_back(pipeline);
        return {};
    }
    Status create(Target target, const TargetDesc& desc) override {
        colors_[target] = desc.color;
        return {};
    }
    void destroy(Texture) override {}
    void destroy(Buffer buffer) override { buffers.erase(buffer); }
    void destroy(Shader) override {}
    void destroy(Target) override {}
    Status update(Texture texture, const Rect&, std::span<const std::byte> pixels, TextureSlice) override {
        texts[texture] += static_cast<char>(pixels[0]);
        return {};
    }
    Status update(Buffer, std::size_t, std::span<const std::byte>) override { return {}; }
    Status copy(Texture from, Texture to) override {
        texts[to] = texts[from];
        return {};
    }
    Status dispatch(const Dispatch&) override { return {}; }
    Status read(Texture, Image&) override { return {}; }
    Status wait() override { return {}; }
    Status begin_frame() override { return {}; }
    Status end_frame() override { return {}; }
    Result<std::span<std::byte>> map(std::size_t size) override {
        mapped_.resize(size);
        return std::span(mapped_);
    }
    Result<CallCounts> execute(const CommandList& list) override {
        names.emplace_back(list.name());
        text_ = &texts[colors_[list.view().target]];
        if (list.clear().color) text_->clear();
        const std::size_t calls_before = scissors.size();
        list.visit(*this);
        return CallCounts{.draw_calls = scissors.size() - calls_before};
    }

    void begin_bucket(std::string_view bucket) override { names.emplace_back(bucket); }
    void bind_pipeline(PipelineId, const Pipeline& pipeline, std::uint32_t) override {
        samples_ = pipeline.cull == Cull::back;
    }
    void bind_texture(std::uint32_t, const TextureBinding& binding) override { texture_ = binding.texture; }
    void bind_data(std::size_t offset) override { data_ = std::span(mapped_).subspan(offset); }
    void bind_kept_data(Buffer buffer, std::size_t offset) override {
        data_ = std::span(buffers.at(buffer)).subspan(offset);
    }
    void set_scissor(const Rect& scissor) override { scissor_ = scissor; }
    void draw(const Call& call) override {
        scissors.push_back(scissor_);
        for (std::size_t i = 0; i < call.instance_count; ++i) {
            *text_ += static_cast<char>(data_[4 * (call.first_instance + i)]);
            if (samples_) text_->append("(").append(texts[texture_].substr(0, 200)).append(")");
        }
    }
    void draw_quads(std::uint32_t, std::uint32_t count) override {
        scissors.push_back(scissor_);
        text_->append(count, '#');
    }

    std::map<Target, Texture> colors_;
    std::vector<std::byte> mapped_;
    std::span<const std::byte> data_;
    std::string* text_ = nullptr;
    Texture texture_ = Texture::none;
    bool samples_ = false;
    Rect scissor_;
};

class StoryDevice final : public Device {
public:
    struct Surface {
        Texture texture = Texture::none;
        Target target = Target::none;
    };

    explicit StoryDevice(bool keeps_data = true) : Device(std::make_unique<StoryDriver>(keeps_data)) {}

    StoryDriver& story() { return static_cast<StoryDriver&>(driver_of(*this)); }
    std::string& text(Texture texture = Texture::none) { return story().texts[texture]; }

    Surface add_surface() {
        const Texture texture = must(create_texture({.size = size_of_all}));
        return {texture, must(create_target({texture}))};
    }
    /// The driver knows a pipeline that samples by its culling.
    Draw draw_of(Texture sampled = Texture::none) {
        const TextureBinding binding{sampled};
        const bool samples = sampled != Texture::none;
        const Pipeline pipeline{.shader = shader_,
                                .instance = {4},
                                .cull = samples ? Cull::back : Cull::none,
                                .merges = Merges::all};
        return {must(tables().add(pipeline)),
                samples ? must(tables().add(Material{{&binding, 1}})) : MaterialId{},
                must(tables().add(Geometry{.count = 3}))};
    }
    void submit(Recorder& recorder, char letter, Texture sampled = Texture::none) {
        recorder.submit(0, draw_of(sampled), bytes_of(std::array<char, 4>{letter}));
    }

    static constexpr Size size_of_all{16, 16};

private:
    Shader shader_ = must(create_shader({.vertex = {"-"}, .fragment = {"-"}}));
};

inline PassDesc pass_on(Target target, bool clears = true, std::string_view name = {}) {
    PassDesc desc{.name = name, .view = {target, StoryDevice::size_of_all}};
    if (clears) desc.clear.color.emplace();
    return desc;
}

}  // namespace drawq::test
