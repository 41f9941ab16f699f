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
    if (!can_read_whole({desc, false})) textures[texture].pixels.emplace(pixels.begin(), pixels.end());
}

void Sources::Impl::made(Buffer buffer, std::span<const std::byte> bytes) {
    buffers[buffer].bytes.assign(bytes.begin(), bytes.end());
}

void Sources::Impl::made(Shader shader, const ShaderSource& source) {
    shaders[shader] = {std::string(source.name), copy_of(source.vertex), copy_of(source.fragment),
                       copy_of(source.compute), source.reads_records};
}

Sources::Impl::TextureCopy& Sources::Impl::start_edition(Texture texture) {
    if (const Picture* const picture = device.picture(texture);
        picture != nullptr && picture->page != Texture::none)
        ++textures[picture->page].edition;
    ++textures[texture].edition;
    return textures[texture];
}

void Sources::Impl::changed(Texture texture, const Rect& area, std::span<const std::byte> pixels,
                            TextureSlice slice) {
    TextureCopy& copy = start_edition(texture);
    if (!copy.pixels) return;
    const TextureDesc& desc = *detail::state_of(device).textures.find(texture);
    copy.pixels->resize(static_cast<std::size_t>(offset_of(desc, {0, desc.levels})));
    copy.is_computed &= pixels.size() != copy.pixels->size();
    const auto bytes = [&](Size size) { return static_cast<std::size_t>(bytes_in(desc.format, size)); };
    const std::int32_t width = level_size(desc.size, slice.level).width;
    std::size_t place =
        static_cast<std::size_t>(offset_of(desc, slice)) + bytes({width, area.y}) + bytes({area.x, 1});
    for (const std::size_t row = bytes({area.width, 1}); !pixels.empty(); pixels = pixels.subspan(row)) {
        std::ranges::copy(pixels.first(row), &(*copy.pixels)[place]);
        place += bytes({width, 1});
    }
}

void Sources::Impl::copied(Texture from, Texture to) {
    const bool can_read = can_read_whole(*detail::state_of(device).textures.find(to));
    if (on_copy) on_copy(from, to, can_read);
    if (can_read) start_edition(to);
    textures[to].is_computed = true;
}

void Sources::Impl::drawn(const TargetDesc& target) {
    for (const Texture texture : target.textures()) {
        if (texture != Texture::none) textures[texture].is_computed = true;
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

void Sources::Impl::dispatching(const Dispatch& dispatch) {
    if (on_dispatch) on_dispatch(dispatch);
    for (const ImageBinding& image : dispatch.images) textures[image.texture].is_computed = true;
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
