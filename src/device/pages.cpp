// Keeps all copies of a picture alike.
#include "device/pages.hpp"

#include <algorithm>

#include "device/device_state.hpp"

namespace drawq {
namespace detail {

void Pages::add_import(Texture texture, Size size) {
    if (slot_of(texture) >= entries_.size()) entries_.resize(slot_of(texture) + std::size_t{1});
    entry_of(texture) = {.picture = {.size = size}};
}

void Pages::add(Texture texture, const TextureDesc& desc, std::span<const std::byte> pixels) {
    add_import(texture, desc.size);
    Entry& entry = entry_of(texture);
    entry.own_bytes = offset_of(desc, {0, desc.level_count()}) * desc.samples;
    bytes_ += entry.own_bytes;
    const bool is_picture = desc.format == Format::rgba8 && desc.kind == TextureKind::plain &&
                            desc.levels == 1 && !desc.mipmaps && !desc.storage;
    if (!is_picture || (pixels.empty() && !desc.paged)) return;

    entry.opacity = std::make_unique<Opacity>(desc.size, ++opacity_version_);
    entry.picture.opacity = entry.opacity.get();
    if (!pixels.empty())
        entry.opacity->update({0, 0, desc.size.width, desc.size.height}, pixels, opacity_version_);
    if (!desc.paged) return;
    set_group(texture, &waiting_);
    // Pictures of ordinary shapes cause a few moves of each texel in all, so they never run out of credit.
    credit_ += 16 * area_of(desc.size);
}

void Pages::destroy(Texture texture) {
    has_new_holes_ |= picture(texture).page != Texture::none;
    set_group(texture, nullptr);
    free_own(texture);
    entry_of(texture) = {};
}

void Pages::set_group(Texture texture, Group* group) {
    Entry& entry = entry_of(texture);
    if (Group* const old = std::exchange(entry.group, group)) {
        entry_of(old->members.back()).position = entry.position;
        old->members[entry.position] = old->members.back();
        old->members.pop_back();
        old->area -= area_of(entry.picture.size);
    }
    if (group == nullptr) return;
    entry.position = group->members.size();
    group->members.push_back(texture);
    group->area += area_of(entry.picture.size);
}

void Pages::set_place(Texture texture, Page* page, const Rect& place) {
    Entry& entry = entry_of(texture);
    Picture& now = entry.picture;
    if (now.page != Texture::none) {
        entry.old_places.push_back({now.page, now.x, now.y, device_.tables.claims.newest_lease()});
        forget_old_places(entry);
    }
    now.page = page != nullptr ? page->texture : Texture::none;
    now.x = place.x;
    now.y = place.y;
    set_group(texture, page != nullptr ? &page->group : &left_out_);
    ++version_;
}

void Pages::forget_old_places(Entry& entry) const {
    const std::uint64_t oldest = device_.tables.claims.oldest_lease();
    std::erase_if(entry.old_places, [&](const Place& place) { return place.last_serial < oldest; });
}

Status Pages::own(Texture texture) {
    Entry& entry = entry_of(texture);
    entry.own_last_used = device_.tables.claims.newest_lease();
    if (entry.has_own) return {};
    const Picture& from = entry.picture;
    Status status = driver_.extract(from.page, {from.x, from.y, from.size.width, from.size.height}, texture);
    if (!status.ok()) return status;
    entry.has_own = true;
    bytes_ += entry.own_bytes;
    doubled_.push_back(texture);
    return {};
}

void Pages::free_own(Texture texture) {
    Entry& entry = entry_of(texture);
    if (!std::exchange(entry.has_own, false)) return;
    driver_.destroy(texture);
    bytes_ -= entry.own_bytes;
}

template <class Work>
Status Pages::with_own(Texture texture, const Work& work) {
    if (entry_of(texture).has_own) return work();
    if (Status status = own(texture); !status.ok()) return status;
    doubled_.pop_back();
    Status status = work();
    free_own(texture);
    return status;
}

template <class Write>
Status Pages::for_each_place(Texture texture, const Write& write) {
    Entry& entry = entry_of(texture);
    forget_old_places(entry);
    for (const Place& place : entry.old_places) {
        if (Status status = write(place.page, place.x, place.y); !status.ok()) return status;
    }
    const Picture& now = entry.picture;
    return now.page != Texture::none ? write(now.page, now.x, now.y) : Status();
}

Status Pages::copy_to_places(Texture from, Texture picture) {
    const Size size = entry_of(picture).picture.size;
    return for_each_place(picture, [&](Texture page, std::int32_t x, std::int32_t y) {
        return driver_.copy_region(from, {0, 0, size.width, size.height}, page, x, y);
    });
}

Status Pages::update(Texture texture, const Rect& area, std::span<const std::byte> pixels,
                     TextureSlice slice) {
    Entry& entry = entry_of(texture);
    Status status = entry.has_own ? driver_.update(texture, area, pixels, slice) : Status();
    if (!status.ok()) return status;
    status = for_each_place(texture, [&](Texture page, std::int32_t x, std::int32_t y) {
        return driver_.update_page(page, {x + area.x, y + area.y, area.width, area.height}, pixels);
    });
    if (status.ok() && entry.opacity) entry.opacity->update(area, pixels, ++opacity_version_);
    return status;
}

Status Pages::copy(Texture from, Texture to) {
    const Opacity* const known = picture(from).opacity;
    Status status = known != nullptr ? Status() : expose(to);
    if (!status.ok()) return status;
    Entry& entry = entry_of(to);
    status = with_own(from, [&] {
        Status own_copy = entry.has_own ? driver_.copy(from, to) : Status();
        return own_copy.ok() ? copy_to_places(from, to) : own_copy;
    });
    if (status.ok() && known != nullptr && entry.opacity) entry.opacity->assign(*known, ++opacity_version_);
    return status;
}

Status Pages::read(Texture texture, Image& image) {
    return with_own(texture, [&] { return driver_.read(texture, image); });
}

Status Pages::expose(Texture texture) {
    if (Status status = check_not_page(texture); !status.ok()) return status;
    if (Status status = own(texture); !status.ok()) return status;
    Entry& entry = entry_of(texture);
    if (entry.picture.page != Texture::none) {
        set_place(texture, nullptr, {});
        has_new_holes_ = true;
    }
    if (entry.group != nullptr && !entry.old_places.empty()) exposed_.push_back(texture);
    set_group(texture, nullptr);
    entry.opacity.reset();
    entry.picture.opacity = nullptr;
    return {};
}

Status Pages::before_list() {
    std::erase_if(exposed_, [&](Texture texture) {
        if (device_.textures.find_for_draw(texture) == nullptr) return true;
        forget_old_places(entry_of(texture));
        return entry_of(texture).old_places.empty();
    });
    for (const Texture texture : exposed_) {
        // What the driver cannot copy now is something that drawq wrote, and that has reached the places.
        if (!driver_.can_copy_to_page(texture)) continue;
        if (Status status = copy_to_places(texture, texture); !status.ok()) return status;
    }
    return {};
}

Status Pages::after_list(Texture drawn) {
    return drawn != Texture::none ? copy_to_places(drawn, drawn) : Status();
}

Status Pages::check_not_page(Texture texture) const {
    return white_of(texture) == Rect{} ? Status() : invalid("a page is the device's, and can only be read");
}

}  // namespace detail

Status expose_texture(Device& device, Texture texture) {
    if (Status status = check_live(device, texture); !status.ok()) return status;
    detail::DeviceState& state = detail::state_of(device);
    Status status = state.pages.expose(texture);
    if (status.ok()) state.textures[texture].is_exposed = true;
    return status;
}

Status Device::settle_pages() {
    return impl_->pages.settle();
}

Status Device::own_texture(Texture texture) {
    if (picture(texture) == nullptr) return detail::stale("texture");
    if (Status status = impl_->check_not_drawing(); !status.ok()) return status;
    return impl_->pages.own(texture);
}

const Picture* Device::picture(Texture texture) const {
    return impl_->textures.find_for_draw(texture) != nullptr ? &impl_->pages.picture(texture) : nullptr;
}

Rect Device::white_of(Texture page) const {
    return picture(page) != nullptr ? impl_->pages.white_of(page) : Rect{};
}

std::uint64_t Device::pages_version() const {
    return impl_->pages.version();
}

std::uint64_t Device::texture_bytes() const {
    return impl_->pages.bytes();
}

}  // namespace drawq
