#include "base/scratch.hpp"
#include "drawq/driver.hpp"

namespace drawq {
namespace {

class CallCounter final : public CommandVisitor {
public:
    void bind_pipeline(PipelineId /*id*/, const Pipeline& /*pipeline*/, std::uint32_t /*slots*/) override {
        ++counts.pipeline_changes;
    }
    void bind_texture(std::uint32_t /*unit*/, const TextureBinding& /*texture*/) override {
        ++counts.texture_binds;
    }
    void bind_data(std::size_t /*offset*/) override {}
    void set_scissor(const Rect& /*scissor*/) override {}
    void draw(const Call& /*call*/) override { ++counts.draw_calls; }
    void multi_draw(std::span<const Call> /*calls*/) override { ++counts.draw_calls; }
    void draw_indirect(Buffer /*buffer*/, std::size_t /*offset*/, std::uint32_t /*count*/) override {
        ++counts.draw_calls;
    }
    void draw_quads(std::uint32_t /*first*/, std::uint32_t /*count*/) override { ++counts.draw_calls; }

    CallCounts counts;
};

class NullDriver final : public Driver {
public:
    explicit NullDriver(const Capabilities& capabilities) : capabilities_(capabilities) {}

    [[nodiscard]] std::string name() const override { return "null"; }
    [[nodiscard]] Capabilities capabilities() const override { return capabilities_; }
    [[nodiscard]] FormatSupport supports(Format format) const override {
        const FormatInfo& info = info_of(format);
        const bool is_data = format == Format::rgba32f || format == Format::r32f;
        const bool is_target = !info.is_compressed() && format != Format::rgba32f;
        const bool is_color = !info.is_depth && !is_data;
        return {format != Format::depth_stencil,
                is_color,
                is_target,
                is_target && is_color,
                is_data || format == Format::rgba8 || format == Format::rgba16f,
                is_target ? 1U + 2 + 4 + 8 : 0U};
    }

    Status create(Texture, const TextureDesc&, std::span<const std::byte>) override { return {}; }
    Status create(Buffer, std::span<const std::byte>) override { return {}; }
    Status create(Shader, const ShaderSource&) override { return {}; }
    Status create(Target, const TargetDesc&) override { return {}; }
    void destroy(Texture) override {}
    void destroy(Buffer) override {}
    void destroy(Shader) override {}
    void destroy(Target) override {}

    Status update(Texture, const Rect&, std::span<const std::byte>, TextureSlice) override { return {}; }
    Status update(Buffer, std::size_t, std::span<const std::byte>) override { return {}; }
    Status copy(Texture, Texture) override { return {}; }
    Status copy_region(Texture, const Rect&, Texture, std::int32_t, std::int32_t) override { return {}; }
    Status dispatch(const Dispatch&) override { return {}; }
    Status read(Texture, Image&) override {
        return {Error::missing_feature, "the null device has no picture"};
    }
    Status wait() override { return {}; }

    Status begin_frame() override { return {}; }
    Status end_frame() override { return {}; }
    Result<std::span<std::byte>> map(std::size_t size) override { return std::span(data_.room(size), size); }

    Result<CallCounts> execute(const CommandList& list) override {
        CallCounter counter;
        list.visit(counter);
        return counter.counts;
    }

private:
    Capabilities capabilities_;
    detail::Scratch<std::byte> data_{std::pmr::get_default_resource()};
};

}  // namespace

NullDevice::NullDevice(const Capabilities& capabilities)
    : Device(std::make_unique<NullDriver>(capabilities)) {}

}  // namespace drawq
