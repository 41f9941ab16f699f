// A back end that works out, from the commands alone, what each instance was drawn with.
#pragma once

#include <cstring>
#include <map>
#include <optional>
#include <vector>

#include "drawq/frame.hpp"
#include "support/expect.hpp"

namespace drawq::test {

/// The data of an instance, or of each vertex of a quad.
struct Tag {
    std::uint32_t id = 0;
    std::uint32_t slot = 0;
};

struct Drawn {
    std::uint32_t id = 0;  // 0 for a callback, and for an instance with no data.
    PipelineId pipeline{};
    std::uint32_t shader_slots = 0;
    std::optional<TextureBinding> texture{};
    std::vector<std::byte> uniforms{};
    std::optional<GeometryBuffers> buffers{};
    std::uint32_t first = 0;
    Rect scissor{};
    std::uint8_t stencil_reference = 0;
    bool operator==(const Drawn&) const = default;
};

/// Fails the test on a bind that changes nothing. Every test material has a texture and uniforms.
class Replay final : public CommandVisitor {
public:
    Replay(const CommandList& list, const Capabilities& capabilities, std::vector<Drawn>& drawn)
        : list_(list), capabilities_(capabilities), drawn_(drawn) {}

    void bind_pipeline(PipelineId id, const Pipeline& pipeline, std::uint32_t slots) override {
        rebind(bound_.program, {id.bits, slots});
        pipeline_ = pipeline;
    }
    void bind_texture(std::uint32_t unit, const TextureBinding& texture) override {
        rebind(bound_.textures.at(unit), texture);
    }
    void bind_uniforms(MaterialId /*id*/, const Material& material) override {
        rebind(bound_.uniforms, {material.uniforms.begin(), material.uniforms.end()});
    }
    void bind_geometry(const GeometryBuffers& buffers) override { rebind(bound_.buffers, buffers); }
    void bind_data(std::size_t offset) override { rebind(bound_.data, offset); }
    void set_scissor(const Rect& scissor) override { rebind(bound_.scissor, scissor); }
    void set_stencil_reference(std::uint8_t reference) override {
        rebind(bound_.stencil_reference, reference);
    }

    void draw(const Call& call) override { draw_calls({&call, 1}); }
    void multi_draw(std::span<const Call> calls) override {
        EXPECT_TRUE(capabilities_.multi_draw && calls.size() > 1 &&
                    bound_.buffers.value().indices != Buffer::none);
        draw_calls(calls);
    }
    void draw_quads(std::uint32_t first, std::uint32_t count) override {
        ++counts.draw_calls;
        for (std::uint32_t i = 0; i < count; ++i)
            add(first + i, 4 * pipeline_.vertex.stride, std::nullopt, 0);
    }
    void call_back(const Callback& callback) override {
        callback();
        drawn_.emplace_back();
        bound_ = {};
    }

    CallCounts counts;

private:
    template <class T>
    static void rebind(std::optional<T>& bound, const T& value) {
        EXPECT_FALSE(bound == value) << "a redundant bind";
        bound = value;
    }

    void draw_calls(std::span<const Call> calls) {
        ++counts.draw_calls;
        for (const Call& call : calls) {
            EXPECT_TRUE(call.instance_count == 1 || (call.instance_count > 1 && capabilities_.instancing));
            for (std::uint32_t i = 0; i < call.instance_count; ++i) {
                add(call.first_instance + i, pipeline_.instance.stride, bound_.buffers, call.first);
            }
        }
    }

    void add(std::size_t unit, std::size_t size, std::optional<GeometryBuffers> buffers,
             std::uint32_t first) {
        Tag tag;
        const std::size_t end = bound_.data.value() + (unit + 1) * size;
        ASSERT_LE(end, list_.data().size());
        // From a quad's last vertex, so that a slot written only to its first would show.
        if (size != 0) std::memcpy(&tag, &list_.data()[end - (buffers ? size : size / 4)], sizeof tag);
        const auto [pipeline, slots] = bound_.program.value();
        EXPECT_LT(tag.slot, slots);
        drawn_.push_back({tag.id,
                          {pipeline},
                          slots,
                          bound_.textures.at(tag.slot),
                          bound_.uniforms.value(),
                          buffers,
                          first,
                          bound_.scissor.value(),
                          bound_.stencil_reference.value()});
    }

    struct Bound {
        std::optional<std::pair<std::uint32_t, std::uint32_t>> program;
        std::array<std::optional<TextureBinding>, max_textures> textures;
        std::optional<std::vector<std::byte>> uniforms;
        std::optional<GeometryBuffers> buffers;
        std::optional<std::size_t> data;
        std::optional<Rect> scissor;
        std::optional<std::uint8_t> stencil_reference;
    };

    const CommandList& list_;
    const Capabilities& capabilities_;
    std::vector<Drawn>& drawn_;
    Pipeline pipeline_;
    Bound bound_;
};

class ReplayBackend final : public Backend {
public:
    [[nodiscard]] Capabilities capabilities() const override { return abilities; }

    Result<CallCounts> execute(const CommandList& list) override {
        clears.push_back(list.clear().color.has_value());
        CallCounts counts;
        for (std::size_t chunk = 0; chunk < (by_chunks ? list.chunk_count() : 1); ++chunk) {
            Replay replay(list, abilities, drawn);
            by_chunks ? list.visit_chunk(chunk, replay) : list.visit(replay);
            counts.draw_calls += replay.counts.draw_calls;
        }
        return counts;
    }

    Status begin_frame() override {
        drawn.clear();
        return {};
    }

    [[nodiscard]] std::vector<std::uint32_t> ids() const {
        std::vector<std::uint32_t> each(drawn.size());
        std::ranges::transform(drawn, each.begin(), &Drawn::id);
        return each;
    }

    PipelineId add_pipeline(std::uint64_t shader, std::uint32_t stride = sizeof(Tag),
                            Merges merges = Merges::all) {
        return must(tables().add(Pipeline{.shader = Shader{shader}, .instance = {stride}, .merges = merges}));
    }
    MaterialId add_material(std::uint64_t texture, std::uint32_t uniform = 0) {
        const TextureBinding binding{Texture{texture}};
        return must(tables().add(Material{{&binding, 1}, bytes_of(uniform)}));
    }
    GeometryId add_geometry(std::uint32_t first, std::uint64_t indices = 2) {
        return must(tables().add(Geometry{{Buffer{1}, Buffer{indices}}, first, 3}));
    }
    Draw plain_draw(std::uint64_t texture = 1) {
        return {add_pipeline(1), add_material(texture), add_geometry(0)};
    }

    Capabilities abilities{.texture_slots = 16, .instancing = true, .multi_draw = true};
    bool by_chunks = false;
    std::vector<Drawn> drawn;
    std::vector<bool> clears;
};

inline const PassDesc plain_pass{.view = {.size = {100, 100}}};

inline void submit_tag(Recorder& recorder, Packed<std::uint64_t> key, const Draw& draw, std::uint32_t id) {
    recorder.submit(key, draw, bytes_of(Tag{id}));
}

}  // namespace drawq::test
