#include "capture/numbering.hpp"

#include <algorithm>

#include "capture/check.hpp"

namespace drawq::capture {

void Numbering::note(const std::string& text) {
    if (std::ranges::find(capture_.notes, text) == capture_.notes.end()) capture_.notes.push_back(text);
}

void Numbering::fail(Status status) {
    if (failure_.ok()) failure_ = std::move(status);
}

void Numbering::lacks_source(const std::string& what) {
    fail({Error::missing_feature,
          "a capture cannot hold " + what + " that was imported, or made before the capture::Sources"});
}

Texture Numbering::add(TextureData data) {
    capture_.textures.push_back(std::move(data));
    return Texture{capture_.textures.size()};
}

Texture Numbering::name_only(Texture handle) {
    if (handle == Texture::none) return handle;
    Texture& number = names_[handle];
    if (number == Texture::none) number = add({std::string(backend_.tables().name(handle)), {1, 1}});
    return number;
}

Texture Numbering::texture(Texture handle, bool needs_pixels) {
    if (sources_ == nullptr || handle == Texture::none) return name_only(handle);
    detail::DeviceState& device = detail::state_of(sources_->device);
    const detail::TextureInfo* const info = device.textures.find_for_draw(handle);
    if (info == nullptr) return Texture::none;  // The device is about to refuse the list.
    const Sources::Impl::TextureCopy& source = sources_->textures[handle];
    const bool is_page = device.pages.white_of(handle) != Rect{};
    const std::uint64_t edition = source.edition + (is_page ? device.pages.version() : 0);
    Numbered<Texture>& known = textures_[handle];
    if (known.number != Texture::none && known.edition == edition) return known.number;

    TextureData data{std::string(backend_.tables().name(handle)), info->size, info->format,
                     source.data.mipmaps, source.data.pixels};
    if (needs_pixels && info->format == Format::rgba8) {
        Image image{info->size, std::vector<Color>(static_cast<std::size_t>(info->size.width) *
                                                   static_cast<std::size_t>(info->size.height))};
        fail(device.pages.before_list());
        fail(device.pages.read(handle, image));
        const std::span<const std::byte> bytes = std::as_bytes(std::span(image.pixels));
        data.pixels.assign(bytes.begin(), bytes.end());
    } else if (needs_pixels && info->format == Format::depth) {
        note("what the depth texture \"" + data.name + "\" held before the frame is left out");
    } else if (needs_pixels && info->format != Format::depth_stencil && data.pixels.empty()) {
        lacks_source("the pixels of a texture, \"" + data.name + "\",");
    }
    known = {add(std::move(data)), edition};
    return known.number;
}

// A picture in a page is only a name: the page is what is sampled.
TextureBinding Numbering::binding(const TextureBinding& given) {
    if (given.page == Texture::none) return {texture(given.texture, true), given.sampler};
    return {name_only(given.texture), given.sampler, texture(given.page, true)};
}

Buffer Numbering::buffer(Buffer handle, std::size_t least_bytes) {
    if (handle == Buffer::none) return handle;
    const Sources::Impl::BufferCopy none{Bytes(4)};
    const Sources::Impl::BufferCopy* source = &none;
    if (sources_ != nullptr) {
        const auto found = sources_->buffers.find(handle);
        found != sources_->buffers.end() ? void(source = &found->second) : lacks_source("a buffer");
    }
    Numbered<Buffer>& known = buffers_[handle];
    if (known.number == Buffer::none || known.edition != source->edition) {
        if (source->is_computed) note("what an earlier dispatch wrote to a buffer is left out");
        capture_.buffers.push_back(source->bytes);
        known = {Buffer{capture_.buffers.size()}, source->edition};
    }
    Bytes& bytes = entry(capture_.buffers, known.number);
    if (sources_ == nullptr && bytes.size() < least_bytes)
        bytes.resize(std::min<std::size_t>(least_bytes, max_bytes));
    return known.number;
}

Shader Numbering::shader(Shader handle) {
    Shader& number = shaders_[handle];
    if (number != Shader::none) return number;
    ShaderData data{std::string(backend_.tables().name(handle))};
    if (sources_ != nullptr) {
        const auto found = sources_->shaders.find(handle);
        found != sources_->shaders.end() ? void(data = found->second)
                                         : lacks_source("a shader, \"" + data.name + "\",");
    }
    capture_.shaders.push_back(std::move(data));
    return number = Shader{capture_.shaders.size()};
}

Target Numbering::target(const View& view, const Clear& clear) {
    TargetDesc numbers;
    if (sources_ == nullptr) {
        TargetDesc& stand_in = stand_ins_[view.target];
        if (stand_in.color == Texture::none)
            stand_in = {add({.size = view.size}), add({.size = view.size, .format = Format::depth_stencil})};
        numbers = stand_in;
    } else {
        const TargetDesc handles = backend_.textures_of(view.target).value_or(TargetDesc{});
        if (handles.color == Texture::none && handles.depth == Texture::none) {
            fail({Error::missing_feature,
                  "a capture cannot hold a target of the program's own, apart from its picture"});
        }
        const bool is_whole = view.viewport == Rect{0, 0, view.size.width, view.size.height};
        numbers = {texture(handles.color, !(is_whole && clear.color)), texture(handles.depth, !clear.depth)};
    }
    Target& number = targets_[{numbers.color, numbers.depth}];
    if (number != Target::none) return number;
    capture_.targets.push_back(numbers);
    return number = Target{capture_.targets.size()};
}

}  // namespace drawq::capture
