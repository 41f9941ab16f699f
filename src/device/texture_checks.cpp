// Which textures and targets a device can make.
#include <algorithm>
#include <bit>

#include "device/device_state.hpp"

namespace drawq {

FormatSupport Driver::supports(Format format) const {
    if (format > Format::depth_stencil) return {};
    const bool is_color = format == Format::rgba8;
    const bool is_target = format != Format::rgba32f;
    return {format != Format::depth_stencil, is_color, is_target, is_color, false, is_target ? 1U : 0U};
}

namespace detail {
namespace {

// Each of these ends a sentence that starts with the texture.

Status check_shape(const TextureDesc& desc, const Capabilities& device) {
    const std::string size = "is " + to_text(desc.size);
    if (desc.size.width <= 0 || desc.size.height <= 0) return invalid(size + ", which is empty");
    if (desc.kind > TextureKind::cube) return invalid("has no known kind");
    const bool is_cube = desc.kind == TextureKind::cube;
    if (is_cube && device.max_cube_size == 0) return lacking("is a cube, but this device has none");
    if (desc.kind == TextureKind::array && device.max_texture_layers == 0)
        return lacking("is an array, but this device has none");
    if (is_cube && desc.size.width != desc.size.height) return invalid(size + ", but a cube is square");
    const std::int32_t most = is_cube ? device.max_cube_size : device.max_texture_size;
    if (std::max(desc.size.width, desc.size.height) > most)
        return {Error::limit_exceeded, size + ", past this device's limit of " + std::to_string(most)};
    if (desc.layers == 0) return invalid("has no layers");
    if (desc.kind != TextureKind::array && desc.layers != 1 && !(is_cube && desc.layers == 6))
        return invalid("has " + std::to_string(desc.layers) + " layers, but is no array");
    if (desc.kind == TextureKind::array && desc.layers > device.max_texture_layers) {
        return {Error::limit_exceeded, "has " + std::to_string(desc.layers) +
                                           " layers, past this device's limit of " +
                                           std::to_string(device.max_texture_layers)};
    }
    const std::uint32_t most_levels = TextureDesc{.size = desc.size, .mipmaps = true}.level_count();
    if (desc.levels == 0 || desc.levels > most_levels)
        return invalid(size + ", so it has 1 to " + std::to_string(most_levels) + " levels");
    return {};
}

Status check_uses(const TextureDesc& desc, const FormatSupport& support) {
    const FormatInfo& format = info_of(desc.format);
    const auto cannot = [&](const std::string& what) {
        return lacking("is " + std::string(format.name) + ", which this device cannot " + what);
    };
    if (!support.sampled && !support.target) return cannot("make");
    if (desc.mipmaps && (desc.levels != 1 || desc.storage))
        return invalid("has mipmaps that the device makes, so neither `levels` nor `storage`");
    if (desc.mipmaps && (format.is_depth || format.is_compressed() || desc.format == Format::rgba32f))
        return invalid("is " + std::string(format.name) + ", for which no device makes mipmaps");
    if (desc.mipmaps && !(support.filtered && support.target)) return cannot("make mipmaps for");
    if (desc.storage && !support.storage) return cannot("use as an image of a dispatch");
    const bool is_simple =
        desc.kind == TextureKind::plain && !desc.mipmaps && desc.levels == 1 && !desc.storage;
    if (!std::has_single_bit(desc.samples)) return invalid("has a number of samples that is no power of two");
    if (desc.samples != 1 && !is_simple)
        return invalid("has several samples, so it must be plain, of one level, and not for storage");
    if (desc.samples != 1 && (support.sample_counts & desc.samples) == 0)
        return cannot("draw to with " + std::to_string(desc.samples) + " samples");
    if (desc.paged && !(is_simple && desc.samples == 1 && desc.format == Format::rgba8))
        return invalid("is paged, but only a plain rgba8 texture without mipmaps can be");
    return {};
}

/// Compares the textures of one target with one another.
class TargetChecker {
public:
    TargetChecker(const DeviceState& device, TextureSlice slice) : device_(device), slice_(slice) {}

    /// `resolved` is the attachment that the texture gets the average of, if any.
    Status add(Texture texture, const char* what, bool is_depth, Texture resolved = Texture::none) {
        if (texture == Texture::none) return {};
        const TextureInfo* const found = device_.textures.find(texture);
        if (found == nullptr) return stale((std::string(what) + " texture").c_str());
        const FormatInfo& format = info_of(found->format);
        const std::string subject = std::string("a target's ") + what;
        if (format.is_depth != is_depth || format.is_compressed() || found->format == Format::rgba32f)
            return invalid(subject + " cannot be " + std::string(format.name));
        if (!device_.support(found->format).target)
            return lacking("this device cannot draw to " + std::string(format.name));

        const TextureSlice slice = slice_in(*found, slice_);
        if (slice.layer >= found->layer_count() || slice.level >= found->levels)
            return invalid(subject + " texture has no such layer or level");
        used_ = {std::max(used_.layer, slice.layer), std::max(used_.level, slice.level)};
        const Size own_size = level_size(found->size, slice.level);
        if (size == Size{}) size = own_size;
        if (size != own_size)
            return invalid("a target's textures must have the same size, but " + device_.mention(texture) +
                           " is " + to_text(own_size) + " and not " + to_text(size));

        if (resolved != Texture::none) {
            const TextureInfo& source = *device_.textures.find(resolved);
            if (source.samples == 1 || found->samples != 1 || source.format != found->format) {
                return invalid("a resolve goes from several samples to one, within one format, but " +
                               samples_of(resolved) + " and " + samples_of(texture));
            }
        } else if (const std::uint32_t before = std::exchange(samples_, found->samples);
                   before != 0 && before != samples_) {
            return invalid("a target's attachments must have the same number of samples, but " +
                           samples_of(texture) + " and another " + std::to_string(before));
        }
        return {};
    }

    [[nodiscard]] bool uses_whole_slice() const { return used_ == slice_; }

    Size size;

private:
    [[nodiscard]] std::string samples_of(Texture texture) const {
        const TextureInfo& info = *device_.textures.find(texture);
        return device_.mention(texture) + " has " + std::to_string(info.samples) + " of " +
               std::string(info_of(info.format).name);
    }

    const DeviceState& device_;
    TextureSlice slice_;
    TextureSlice used_;
    std::uint32_t samples_ = 0;
};

}  // namespace

std::string DeviceState::mention(Texture texture) const {
    std::string_view name;
    if (const auto live = tables.texture_names.find(texture); live != tables.texture_names.end())
        name = live->second;
    for (const auto& [destroyed, old_name] : destroyed_names) {
        if (destroyed == texture) name = old_name;
    }
    return name.empty() ? "the texture in slot " + std::to_string(slot_of(texture))
                        : "the texture \"" + std::string(name) + '"';
}

Status DeviceState::check_texture(const TextureDesc& desc) const {
    Status status = static_cast<std::size_t>(desc.format) < format_count ? check_shape(desc, capabilities)
                                                                         : invalid("has no known format");
    if (status.ok()) status = check_uses(desc, support(desc.format));
    if (status.ok()) return status;
    return {status.error(),
            (desc.name.empty() ? "a texture " : "the texture \"" + std::string(desc.name) + "\" ") +
                status.message()};
}

Result<Size> DeviceState::check_target(const TargetDesc& desc) const {
    if (desc.color == Texture::none && desc.depth == Texture::none)
        return invalid("a target needs a texture");
    const std::array colors = desc.colors();
    TargetChecker checker(*this, desc.slice);
    for (std::size_t i = 0; i < max_colors; ++i) {
        if (colors[i] == Texture::none) {
            if (desc.resolves[i] != Texture::none) return invalid("a target resolves a colour that it lacks");
            continue;
        }
        if (i != 0 && colors[i - 1] == Texture::none) return invalid("a target's colours must have no gaps");
        if (i >= capabilities.color_attachments) {
            return lacking("this device has at most " + std::to_string(capabilities.color_attachments) +
                           " colour attachments");
        }
        Status status = checker.add(colors[i], "colour", false);
        if (status.ok()) status = checker.add(desc.resolves[i], "resolve", false, colors[i]);
        if (!status.ok()) return status;
    }
    if (Status status = checker.add(desc.depth, "depth", true); !status.ok()) return status;
    if (!checker.uses_whole_slice()) return invalid("none of a target's textures has its layer or level");
    const std::array all = desc.textures();
    for (const Texture texture : all) {
        if (texture != Texture::none && std::ranges::count(all, texture) > 1)
            return invalid("a texture can be in a target only once");
    }
    return checker.size;
}

}  // namespace detail
}  // namespace drawq
