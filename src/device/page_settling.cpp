// Moves pictures into pages, and from pages that are too small or too empty into new ones.
#include <algorithm>

#include "device/device_state.hpp"

namespace drawq::detail {
namespace {

constexpr std::int32_t longest_page_side = 16384;
/// A picture in a page keeps its own texture until no list has bound that for this many frames.
constexpr std::uint64_t idle_frames = 256;

/// Pages only save time, so a device that cannot have them draws from own textures and reports nothing.
Status unless_avoidable(Status status) {
    const bool is_avoidable =
        status.error() == Error::out_of_device_memory || status.error() == Error::missing_feature;
    return is_avoidable ? Status() : std::move(status);
}

}  // namespace

Status Pages::settle() {
    const bool checks_idle = !doubled_.empty() && device_.tables.claims.newest_lease() >= next_idle_check_;
    if (waiting_.members.empty() && !has_new_holes_ && !checks_idle) return {};
    if (Status status = device_.check_not_drawing(); !status.ok()) return status;
    if (checks_idle) free_idle_copies();

    std::vector<Texture> arrivals = waiting_.members;
    std::erase_if(arrivals, [&](Texture texture) { return !driver_.can_copy_to_page(texture); });
    const auto is_too_empty = [&](const Page& page) { return is_wasteful(page); };
    const bool compacts = std::exchange(has_new_holes_, false) && std::ranges::any_of(pages_, is_too_empty);
    Status status = compacts ? Status() : fill_spare_room(arrivals);

    // Shapes can be chosen so that none fits the spare room. They then wait until repacking is paid for.
    if (!arrivals.empty()) credit_ += small_page_area / 4;
    const std::int64_t cost = left_out_.area + (pages_.empty() ? 0 : pages_.back().group.area);
    if (status.ok() && (compacts || (!arrivals.empty() && credit_ >= cost))) {
        if (!compacts) credit_ -= cost;
        status = repack(arrivals);
    }
    device_.collect();
    return unless_avoidable(std::move(status));
}

bool Pages::is_wasteful(const Page& page) const {
    const std::int64_t allowed = 2 * page.group.area + (&page == &pages_.back() ? small_page_area : 0);
    return page.group.members.empty() || area_of(page.room.size()) > allowed;
}

Status Pages::copy_to_page(Texture texture, Texture page, const Rect& place) {
    const Picture& from = picture(texture);
    return driver_.copy_region(from.page != Texture::none ? from.page : texture,
                               {from.x, from.y, place.width, place.height}, page, place.x, place.y);
}

/// Places all the arrivals and clears the list, or places none.
Status Pages::fill_spare_room(std::vector<Texture>& arrivals) {
    if (pages_.empty() || arrivals.empty()) return {};
    Page& page = pages_.back();
    std::ranges::sort(arrivals, {},
                      [&](Texture texture) { return std::pair(-picture(texture).size.height, texture); });
    Skyline room = page.room;
    std::vector<Rect> places;
    for (const Texture texture : arrivals) {
        const std::optional<Rect> place = room.take(picture(texture).size);
        if (!place) return {};
        places.push_back(*place);
    }
    page.room = std::move(room);
    for (std::size_t i = 0; i < arrivals.size(); ++i) {
        if (Status status = copy_to_page(arrivals[i], page.texture, places[i]); !status.ok()) return status;
        set_place(arrivals[i], &page, places[i]);
        free_own(arrivals[i]);
    }
    arrivals.clear();
    return {};
}

/// Lays out anew the last page, the wasteful ones and all that has no page. Other pages are full and stay as
/// they are, unless everything would now fit one page.
Status Pages::repack(const std::vector<Texture>& arrivals) {
    const std::int32_t max_side = std::min(device_.capabilities.max_texture_size, longest_page_side);
    for (const Texture texture : arrivals) set_group(texture, &left_out_);
    std::vector<Texture> pictures = left_out_.members;
    std::erase_if(pictures, [&](Texture texture) { return !driver_.can_copy_to_page(texture); });

    std::int64_t total_area = left_out_.area;
    for (const Page& page : pages_) total_area += page.group.area;
    const bool takes_all = total_area <= area_of({max_side, max_side}) / 2;
    std::vector<Page*> old_pages;
    for (Page& page : pages_) {
        if (!takes_all && &page != &pages_.back() && !is_wasteful(page)) continue;
        if (!driver_.can_copy_to_page(page.texture)) {
            has_new_holes_ = true;
            for (const Texture texture : arrivals) set_group(texture, &waiting_);
            return {};
        }
        old_pages.push_back(&page);
        pictures.insert(pictures.end(), page.group.members.begin(), page.group.members.end());
    }

    std::vector<Size> sizes(pictures.size());
    std::ranges::transform(pictures, sizes.begin(), [&](Texture texture) { return picture(texture).size; });
    Status status;
    for (const PageLayout& layout : lay_out_pages(sizes, max_side)) {
        if (status.ok()) status = build_page(layout, pictures);
    }
    for (Page* const page : old_pages) {
        if (status.ok()) status = evict(*page);
        if (!page->group.members.empty()) continue;
        retire(page->texture);
        pages_.remove_if([&](const Page& other) { return &other == page; });
    }
    return status;
}

/// Nothing moves unless the whole page could be made.
Status Pages::build_page(const PageLayout& layout, std::span<const Texture> pictures) {
    const TextureDesc desc{.size = layout.room.size()};
    const Texture texture = device_.textures.add({desc, false});
    Status status = driver_.create_page(texture, desc.size);
    if (!status.ok()) {
        device_.textures.remove(texture);
        return status;
    }
    add(texture, desc, {});
    device_.tables.texture_names[texture] = "a page of pictures";
    entry_of(texture).white = layout.white;
    status = driver_.update_page(texture, layout.white, bytes_of(Color{}));
    for (const PageLayout::Item& item : layout.items) {
        if (status.ok()) status = copy_to_page(pictures[item.index], texture, item.place);
    }
    if (!status.ok()) {
        retire(texture);
        return status;
    }
    Page& page = pages_.emplace_back(Page{texture, layout.room});
    for (const auto& [index, place] : layout.items) {
        const bool is_new = picture(pictures[index]).page == Texture::none;
        set_place(pictures[index], &page, place);
        if (is_new) free_own(pictures[index]);
    }
    return {};
}

/// The pictures that no new page took go back to their own textures.
Status Pages::evict(Page& page) {
    while (!page.group.members.empty()) {
        const Texture texture = page.group.members.back();
        if (Status status = own(texture); !status.ok()) return status;
        set_place(texture, nullptr, {});
    }
    return {};
}

void Pages::retire(Texture page) {
    device_.tables.texture_names.erase(page);
    device_.textures.destroy(page, device_.tables.claims.newest_lease());
    ++version_;
}

void Pages::free_idle_copies() {
    const std::uint64_t now = device_.tables.claims.newest_lease();
    next_idle_check_ = now + idle_frames;
    std::erase_if(doubled_, [&](Texture texture) {
        if (device_.textures.find_for_draw(texture) == nullptr || picture(texture).page == Texture::none)
            return true;
        if (entry_of(texture).own_last_used + idle_frames > now) return false;
        free_own(texture);
        return true;
    });
}

}  // namespace drawq::detail
