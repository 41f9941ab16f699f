#include "capture/sources.hpp"

#include <algorithm>

namespace drawq::capture {
namespace {

StageData copy_of(const ShaderStage& stage) {
    return {std::string(stage.glsl), {stage.spirv.begin(), stage.spirv.end()}};
}

}  // namespace

Sources::Sources(Device& device) : impl_(std::make_unique<Impl>(device)) {}
Sources::~Sources() = default;

Sources::Impl::Impl(Device& watched) : device(watched), lifetime_(watched.lifetime()) {
    detail::state_of(device.tables()).resource_witness = this;
}

Sources::Impl::~Impl() {
    if (lifetime_.expired()) return;
    detail::ResourceWitness*& witness = detail::state_of(device.tables()).resource_witness;
    if (witness == this) witness = nullptr;
}

void Sources::Impl::made(Texture texture, const TextureDesc& desc, std::span<const std::byte> pixels) {
    TextureData& data = textures[texture].data = {{}, desc.size, desc.format, desc.mipmaps};
    if (desc.format != Format::rgba32f) return;
    data.pixels.assign(pixels.begin(), pixels.end());
    data.pixels.resize(pixel_bytes(desc.format) * static_cast<std::size_t>(desc.size.width) *
                       static_cast<std::size_t>(desc.size.height));
}

void Sources::Impl::made(Buffer buffer, std::span<const std::byte> bytes) {
    buffers[buffer].bytes.assign(bytes.begin(), bytes.end());
}

void Sources::Impl::made(Shader shader, const ShaderSource& source) {
    shaders[shader] = {std::string(source.name), copy_of(source.vertex), copy_of(source.fragment),
                       copy_of(source.compute), source.reads_records};
}

void Sources::Impl::changed(Texture texture, const Rect& area, std::span<const std::byte> pixels) {
    if (const Picture* const picture = device.picture(texture);
        picture != nullptr && picture->page != Texture::none)
        ++textures[picture->page].edition;
    auto& [data, edition] = textures[texture];
    ++edition;
    if (data.pixels.empty()) return;
    const auto bytes = [](std::int64_t texels) {
        return static_cast<std::size_t>(texels) * pixel_bytes(Format::rgba32f);
    };
    for (std::int64_t row = 0; row < area.height; ++row) {
        std::ranges::copy(pixels.subspan(bytes(row * area.width), bytes(area.width)),
                          &data.pixels[bytes((area.y + row) * data.size.width + area.x)]);
    }
}

void Sources::Impl::changed(Buffer buffer, std::size_t offset, std::span<const std::byte> bytes) {
    const auto found = buffers.find(buffer);
    if (found == buffers.end()) return;
    BufferCopy& copy = found->second;
    std::ranges::copy(bytes, &copy.bytes[offset]);
    ++copy.edition;
    copy.is_computed &= bytes.size() != copy.bytes.size();
}

void Sources::Impl::dispatched(const Dispatch& dispatch) {
    if (on_dispatch) on_dispatch(dispatch);
    for (const Buffer buffer : dispatch.storage) {
        if (const auto found = buffers.find(buffer); found != buffers.end()) found->second.is_computed = true;
    }
}

// A sweep follows so many destructions that each pays for a few entries only.
void Sources::Impl::destroyed() {
    if (8 * ++destructions_ < textures.size() + buffers.size() + shaders.size()) return;
    destructions_ = 0;
    const auto sweep = [](auto& copies, const auto& registry) {
        std::erase_if(copies,
                      [&](const auto& copy) { return registry.find_for_draw(copy.first) == nullptr; });
    };
    const detail::DeviceState& state = detail::state_of(device);
    sweep(textures, state.textures);
    sweep(buffers, state.buffers);
    sweep(shaders, state.shaders);
}

}  // namespace drawq::capture
