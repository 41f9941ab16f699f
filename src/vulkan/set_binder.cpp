#include "vulkan/set_binder.hpp"

#include <algorithm>
#include <bit>

namespace drawq::vulkan {

Status SetBinder::start() {
    layout_ = nullptr;
    sets_ = {};
    blocks_ = {{{.bytes = view_.uniforms}, {}}};
    buffers_ = {};
    records_ = {};
    unplain_units_ = 0;
    DRAWQ_VK_TRY(describe_texture(default_unit_, store_, {}));
    units_.fill(default_unit_);
    return {};
}

void SetBinder::set_layout(const Layout& layout, const std::array<std::uint32_t, 2>& uniform_bytes) {
    for (std::size_t index = 0; index < blocks_.size(); ++index) {
        blocks_[index].needed = uniform_bytes[index];
        if (blocks_[index].needed > blocks_[index].staged) rebind(pass_set);
    }
    if (&layout == layout_) return;
    // Vulkan keeps only the sets before the first whose layout differs.
    bool is_disturbed = false;
    for (std::uint32_t set = 0; set < draw_set_count; ++set) {
        if (layout_ == nullptr || layout_->sets[set] != layout.sets[set]) {
            sets_[set] = VK_NULL_HANDLE;
            is_disturbed = true;
        }
        if (is_disturbed) rebind(set);
    }
    layout_ = &layout;
}

Status SetBinder::set_texture(std::uint32_t unit, const TextureBinding& texture) {
    const bool is_plain = store_.images[texture.texture].desc.kind == TextureKind::plain &&
                          texture.sampler.compare == Compare::never;
    unplain_units_ = (unplain_units_ & ~(1U << unit)) | (is_plain ? 0 : 1U << unit);
    rewrite(texture_set);
    return describe_texture(units_[unit], store_, texture);
}

void SetBinder::set_material(const Material& material) {
    blocks_[1].bytes = material.uniforms;
    blocks_[1].staged = 0;
    rebind(pass_set);

    MaterialBuffers buffers;
    std::ranges::copy(material.buffers, buffers.ranges.begin());
    std::ranges::copy(material.storage, buffers.storage.begin());
    if (std::exchange(buffers_, buffers) != buffers) rewrite(buffer_set);
}

void SetBinder::set_records(const VkDescriptorBufferInfo& records) {
    records_ = records;
    rewrite(record_set);
}

Status SetBinder::bind_changes() {
    for (std::uint32_t sets = std::exchange(unbound_, 0); sets != 0; sets &= sets - 1) {
        const auto set = static_cast<std::uint32_t>(std::countr_zero(sets));
        if (layout_->sets[set]->entries.empty() || (set == record_set && !records_.buffer)) continue;
        if (set == pass_set) DRAWQ_VK_TRY(stage_uniforms());
        if (!sets_[set]) DRAWQ_VK_TRY(make_set(set));
        const std::array offsets{static_cast<std::uint32_t>(blocks_[0].slice.offset),
                                 static_cast<std::uint32_t>(blocks_[1].slice.offset)};
        store_.gpu.CmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, layout(), set, 1,
                                         &sets_[set], set == pass_set ? count_of(offsets) : 0,
                                         offsets.data());
    }
    return {};
}

/// The set names whole stream buffers, so it stays valid while only the blocks' offsets change.
Status SetBinder::stage_uniforms() {
    for (UniformBlock& block : blocks_) {
        VkBuffer before = block.slice.buffer;
        if (block.staged == 0) block.slice = {store_.buffers[Buffer::none].buffer};
        if (!block.bytes.empty() && block.needed > block.staged) {
            const Result<Slice> staged = lane_.stage(block.bytes, block.needed);
            if (!staged.ok()) return staged.status();
            block.slice = *staged;
            block.staged = std::max(block.bytes.size(), block.needed);
        }
        if (block.slice.buffer != before) sets_[pass_set] = VK_NULL_HANDLE;
    }
    return {};
}

Status SetBinder::make_set(std::uint32_t set) {
    const SetLayout& layout = *layout_->sets[set];
    if (set == texture_set) {
        const Result<Lane::FoundSet> found = lane_.texture_set(layout, units_);
        if (!found.ok()) return found.status();
        sets_[set] = found->set;
        if (!found->is_new) return {};
    } else {
        const Result<VkDescriptorSet> made = lane_.new_set(layout);
        if (!made.ok()) return made.status();
        sets_[set] = *made;
    }
    const SetWriter writer(store_, sets_[set]);
    for (const SetLayout::Entry& entry : layout.entries) DRAWQ_VK_TRY(write(writer, entry.place));
    return {};
}

/// Beyond the plain layout's inputs, a layout has only what its shader uses, and the device has checked that
/// all of that is given.
Status SetBinder::write(const SetWriter& writer, const Place& place) const {
    const std::uint32_t index = place.index;
    switch (place.input) {
        case Input::uniforms: writer.write(place, {blocks_[index].slice.buffer, 0, max_uniform_bytes}); break;
        case Input::range: return writer.write_range(place, buffers_.ranges[index]);
        case Input::pass_range: return writer.write_range(place, view_.buffers[index]);
        case Input::storage: return writer.write_storage(place, buffers_.storage[index]);
        case Input::pass_storage: return writer.write_storage(place, view_.storage[index]);
        case Input::records: writer.write(place, records_); break;
        case Input::texture_array: write_texture_array(writer, place); break;
        case Input::texture: writer.write(place, std::span(&units_[index], 1)); break;
        case Input::pass_texture: return writer.write_texture(place, view_.textures[index]);
        case Input::dispatch_uniforms:
        case Input::image: break;
    }
    return {};
}

/// Every element must suit a `sampler2D`, also one that the shader never reaches.
void SetBinder::write_texture_array(const SetWriter& writer, const Place& place) const {
    if (unplain_units_ == 0) return writer.write(place, units_);
    TextureUnits plain = units_;
    for (std::uint32_t unit = 0; unit < max_textures; ++unit) {
        if ((unplain_units_ >> unit & 1) != 0) plain[unit] = default_unit_;
    }
    writer.write(place, plain);
}

}  // namespace drawq::vulkan
