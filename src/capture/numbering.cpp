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

    TextureData data{std::string(backend_.tables().name(handle)),
                     info->size,
                     info->format,
                     info->mipmaps,
                     source.pixels.value_or(Bytes()),
                     info->kind,
                     info->layers,
                     info->levels,
                     info->samples,
                     info->storage};
    const bool takes_pixels = !info_of(info->format).is_depth && info->samples == 1;
    const std::uint32_t slice_count = info->layer_count() * info->levels;
    if (needs_pixels && can_read_whole(*info)) {
        Image image{info->size, std::vector<Color>(static_cast<std::size_t>(info->size.width) *
                                                   static_cast<std::size_t>(info->size.height))};
        fail(device.pages.before_list());
        fail(device.pages.read(handle, image));
        const std::span<const std::byte> bytes = std::as_bytes(std::span(image.pixels));
        data.pixels.assign(bytes.begin(), bytes.end());
    } else if (takes_pixels && (needs_pixels || slice_count > 1)) {
        if (needs_pixels && !source.pixels) lacks_source("the pixels of a texture, \"" + data.name + "\",");
        // A blank one gets zeros, with which each replay can start anew.
        data.pixels.resize(static_cast<std::size_t>(offset_of(*info, {0, info->levels})));
    }
    known = {add(std::move(data)), edition};
    const bool is_unknown = source.is_computed || !source.pixels;
    if (is_unknown ? !can_read_whole(*info) && info->format != Format::depth_stencil : !takes_pixels) {
        Slices& slices = (is_unknown ? unknown_slices_ : blank_slices_)[known.number];
        for (std::uint32_t i = 0; i < slice_count; ++i) slices.emplace(i / info->levels, i % info->levels);
    }
    return known.number;
}

bool Numbering::take_slice(std::map<Texture, Slices>& slices, Texture number, TextureSlice of_target) {
    if (number == Texture::none) return false;
    const auto [layer, level] = slice_in(entry(capture_.textures, number).desc(), of_target);
    return slices[number].erase({layer, level}) != 0;
}

void Numbering::note_unknown(Texture number) {
    const TextureData& data = entry(capture_.textures, number);
    note("what the " + std::string(info_of(data.format).name) + " texture \"" + data.name +
         "\" held before the frame is left out");
}

Texture Numbering::written(Texture handle, TextureSlice slice, bool replaces, bool whole) {
    const Texture number = texture(handle, !(replaces && whole));
    // What lies beside a part that is replaced stays unknown, and is noted if it is used.
    if ((whole || !replaces) && take_slice(unknown_slices_, number, slice) && !replaces) note_unknown(number);
    return number;
}

// A picture in a page is only a name: the page is what is sampled.
TextureBinding Numbering::binding(const TextureBinding& given) {
    if (given.page != Texture::none)
        return {name_only(given.texture), given.sampler, texture(given.page, true)};
    const Texture number = texture(given.texture, true);
    if (!unknown_slices_[number].empty()) note_unknown(number);
    // A device would refuse to compare with any other stand-in.
    if (sources_ == nullptr && number != Texture::none && given.sampler.compare != Compare::never)
        entry(capture_.textures, number).format = Format::depth;
    return {number, given.sampler};
}

std::vector<TextureBinding> Numbering::bindings(std::span<const TextureBinding> given) {
    std::vector<TextureBinding> numbered(given.begin(), given.end());
    for (TextureBinding& each : numbered) each = binding(each);
    return numbered;
}

std::vector<BufferRange> Numbering::ranges(std::span<const BufferRange> given) {
    std::vector<BufferRange> numbered(given.begin(), given.end());
    for (BufferRange& range : numbered)
        range.buffer = buffer(range.buffer, std::size_t{range.offset} + range.size);
    return numbered;
}

std::vector<Buffer> Numbering::storage(std::span<const Buffer> given) {
    std::vector<Buffer> numbered(given.begin(), given.end());
    for (Buffer& each : numbered) each = buffer(each, 0);
    return numbered;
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
    Clear blanks;  // Each replay must find them as a new texture is, and they take no pixels.
    if (sources_ == nullptr) {
        TargetDesc& stand_in = stand_ins_[view.target];
        if (stand_in.color == Texture::none)
            stand_in = {add({.size = view.size}), add({.size = view.size, .format = Format::depth_stencil})};
        numbers = stand_in;
    } else {
        const TargetDesc handles = backend_.textures_of(view.target).value_or(TargetDesc{});
        if (handles == TargetDesc{}) {
            fail({Error::missing_feature,
                  "a capture cannot hold a target of the program's own, apart from its picture"});
        }
        const bool is_whole = view.viewport == Rect{0, 0, view.size.width, view.size.height};
        numbers.slice = handles.slice;
        const auto attach = [&](Texture handle, bool replaces, const auto& clear_if_blank) {
            const Texture number = written(handle, handles.slice, replaces, is_whole);
            if (take_slice(blank_slices_, number, handles.slice) && !(replaces && is_whole)) clear_if_blank();
            return number;
        };
        for (std::size_t i = 0; i < max_colors; ++i) {
            (i == 0 ? numbers.color : numbers.more_colors[i - 1]) =
                attach(handles.colors()[i], clear.color_of(i) || clear.discard_colors[i],
                       [&] { (i == 0 ? blanks.color : blanks.more_colors[i - 1]).emplace(); });
        }
        numbers.depth = attach(handles.depth, clear.depth || clear.discard_depth, [&] {
            blanks.depth = 1.0F;
            blanks.stencil = 0;
        });
        for (std::size_t i = 0; i < max_colors; ++i)
            numbers.resolves[i] = written(handles.resolves[i], handles.slice, true, is_whole);
    }
    if (blanks.clears_any()) {
        TargetDesc unresolved = numbers;
        unresolved.resolves = {};
        capture_.steps.emplace_back(
            PassData{.name = "blank", .target = number_of(unresolved), .clear = blanks});
    }
    return number_of(numbers);
}

Target Numbering::number_of(const TargetDesc& numbers) {
    Target& number = targets_[{numbers.textures(), numbers.slice.layer, numbers.slice.level}];
    if (number != Target::none) return number;
    capture_.targets.push_back(numbers);
    return number = Target{capture_.targets.size()};
}

}  // namespace drawq::capture
