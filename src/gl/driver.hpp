// What a Device needs of GL.
#pragma once

#include <memory>
#include <vector>

#include "drawq/driver.hpp"
#include "gl/compute.hpp"
#include "gl/execute.hpp"

namespace drawq::gl {

class Driver final : public drawq::Driver {
public:
    /// Works in the current context, which is that of `headless` unless that is null.
    static Result<std::unique_ptr<Driver>> open(std::unique_ptr<HeadlessContext> headless,
                                                const Options& options);

    explicit Driver(Context context) : workspace_(std::move(context)) {}
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver() override;

    [[nodiscard]] Context& context() { return workspace_.context; }
    [[nodiscard]] Resources& resources() { return workspace_.resources; }

    [[nodiscard]] std::string name() const override { return features().name; }
    [[nodiscard]] Capabilities capabilities() const override { return features().capabilities; }
    [[nodiscard]] FormatSupport supports(Format format) const override {
        return features().formats[index_of(format)];
    }

    Status create(Texture texture, const TextureDesc& desc, std::span<const std::byte> pixels) override;
    Status create(Buffer buffer, std::span<const std::byte> bytes) override;
    Status create(Shader shader, const ShaderSource& source) override;
    Status create(Target target, const TargetDesc& desc) override;
    void set_name(Buffer buffer, std::string_view name) override;

    [[nodiscard]] ShaderNeeds needs(Shader shader) override { return resources().shaders[shader].needs(); }
    using drawq::Driver::prepare;
    Status prepare(Shader shader, std::uint32_t slots) override;

    void destroy(Texture texture) override { empty(resources().textures, texture); }
    void destroy(Buffer buffer) override { empty(resources().buffers, buffer); }
    void destroy(Shader shader) override { empty(resources().shaders, shader); }
    void destroy(Target target) override { empty(resources().targets, target); }

    Status update(Texture texture, const Rect& area, std::span<const std::byte> pixels,
                  TextureSlice slice) override;
    Status update(Buffer buffer, std::size_t offset, std::span<const std::byte> bytes) override;
    Status copy(Texture from, Texture to) override;
    Status dispatch(const Dispatch& dispatch) override;
    Status read(Texture texture, Image& image) override;
    Status wait() override;
    Status copy_region(Texture from, const Rect& area, Texture to, std::int32_t x, std::int32_t y) override;
    Status extract(Texture page, const Rect& area, Texture texture) override;

    Status begin_frame() override { return {}; }
    Status end_frame() override;
    Result<std::span<std::byte>> map(std::size_t size) override;
    Result<CallCounts> execute(const CommandList& list) override;
    std::optional<double> gpu_ms(std::uint64_t timer) override;

    /// Runs `work` in the context. A failure that GL reports comes before the one that `work` may return,
    /// since it is the likely cause.
    template <class Work>
    Status perform(std::string_view doing, Work work) {
        if (Status status = context().enter(); !status.ok()) return status;
        Status outcome;
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
        } else {
            outcome = work();
        }
        const Status reported = context().check(doing);
        return reported.ok() ? outcome : reported;
    }

private:
    /// What `map` gives where buffers cannot stay mapped.
    struct alignas(16) Staging {
        std::array<std::byte, 16> bytes;
    };

    [[nodiscard]] const Features& features() const { return workspace_.context.features(); }

    /// GL itself keeps a deleted object until the GPU has finished with it. Where the context cannot be
    /// entered, the name could be that of another context's object, so the slot stays as it is.
    template <class Handle, class Value>
    void empty(Slots<Handle, Value>& slots, Handle handle) {
        if (context().enter_pass().ok()) slots.erase(handle);
    }

    /// Keeps the value that `make` fills in, unless that fails.
    template <class Handle, class Value, class Make>
    Status fill(Slots<Handle, Value>& slots, Handle handle, std::string_view doing, Make make) {
        Value value;
        Status status = perform(doing, [&] { return make(value); });
        if (status.ok()) slots.put(handle, std::move(value));
        return status;
    }

    Workspace workspace_;
    Dispatcher dispatcher_;
    Stream::Room data_;  ///< Of the list that was mapped last.
    std::vector<Staging> staging_;
};

}  // namespace drawq::gl
