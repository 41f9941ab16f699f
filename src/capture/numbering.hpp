#pragma once

#include <set>

#include "capture/sources.hpp"

namespace drawq::capture {

/// Turns a back end's handles into a capture's numbers, and copies each resource into the capture when it is
/// first used and after each change. With no sources, the entries are only names and sizes.
class Numbering {
public:
    Numbering(Capture& capture, Backend& backend, Sources::Impl* sources)
        : capture_(capture), backend_(backend), sources_(sources) {}

    TextureBinding binding(const TextureBinding& given);
    /// A buffer with no source gets `least_bytes` of zeros, which is what the device will check.
    Buffer buffer(Buffer handle, std::size_t least_bytes);
    std::vector<TextureBinding> bindings(std::span<const TextureBinding> given);
    std::vector<BufferRange> ranges(std::span<const BufferRange> given);
    std::vector<Buffer> storage(std::span<const Buffer> given);
    /// For a step that is about to change one slice. If it `replaces` what it touches, the old pixels there
    /// do not matter, but those beside them do unless it touches the `whole`.
    Texture written(Texture handle, TextureSlice slice, bool replaces, bool whole = true);
    Shader shader(Shader handle);
    /// For a list that is about to draw to it. It may first add a pass that clears what starts blank.
    Target target(const View& view, const Clear& clear);
    /// Each of the target's textures is copied again if it is used again.
    void forget(const TargetDesc& target) {
        for (const Texture handle : target.textures()) textures_.erase(handle);
    }

    void note(const std::string& text);
    void fail(Status status);
    [[nodiscard]] const Status& failure() const { return failure_; }

private:
    template <class Handle>
    struct Numbered {
        Handle number = Handle::none;
        std::uint64_t edition = 0;
    };

    using Slices = std::set<std::pair<std::uint32_t, std::uint32_t>>;

    /// Takes the slice out of those of a texture, and gives whether it was there.
    bool take_slice(std::map<Texture, Slices>& slices, Texture number, TextureSlice of_target);
    Target number_of(const TargetDesc& numbers);
    Texture add(TextureData data);
    Texture name_only(Texture handle);
    Texture texture(Texture handle, bool needs_pixels);
    void note_unknown(Texture number);
    void lacks_source(const std::string& what);

    Capture& capture_;
    Backend& backend_;
    Sources::Impl* sources_;
    std::map<Texture, Numbered<Texture>> textures_;
    std::map<Texture, Texture> names_;
    std::map<Buffer, Numbered<Buffer>> buffers_;
    std::map<Shader, Shader> shaders_;
    // By number: the layers and levels that cannot be read and that the GPU wrote before the frame, and those
    // that are still blank and take no pixels.
    std::map<Texture, Slices> unknown_slices_;
    std::map<Texture, Slices> blank_slices_;
    std::map<std::tuple<decltype(TargetDesc().textures()), std::uint32_t, std::uint32_t>, Target> targets_;
    std::map<Target, TargetDesc> stand_ins_;
    Status failure_;
};

}  // namespace drawq::capture
