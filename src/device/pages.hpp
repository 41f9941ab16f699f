// Where the pixels of each texture are kept.
#pragma once

#include <list>
#include <memory>
#include <vector>

#include "device/packing.hpp"
#include "drawq/config.h"
#include "drawq/driver.hpp"

namespace drawq::detail {

/// A picture's pixels are in its own texture, which is the driver's object for its handle, or at a place in
/// a page, or in both. A page is an ordinary texture that the device made for itself. Every change to pixels
/// comes through this class, which sends it to each copy and keeps the picture's opacity up to date.
///
/// A paged picture starts with its own texture and waits. `settle` copies it into the spare room of the last
/// page and frees its own texture. Whatever needs the handle as a texture gets one back, copied from the
/// page.
///
/// Places are never used twice. When the last page is full, or a page has become more than half holes, its
/// pictures move to a new page. Frames that are open may have noted the old places, so the old page lives on
/// until they end, and meanwhile it gets the updates too.
///
/// The device checks handles and arguments before it calls. pages.cpp has what concerns one picture, and
/// page_settling.cpp has `settle`.
class Pages {
public:
    Pages(DeviceState& device, Driver& driver) : device_(device), driver_(driver) {}

    /// For a texture that the driver has just made.
    void add(Texture texture, const TextureDesc& desc, std::span<const std::byte> pixels);
    /// For a texture whose memory and pixels are the caller's.
    void add_import(Texture texture, Size size);
    /// Frees a destroyed texture that no open frame can use any more.
    void destroy(Texture texture);

    Status update(Texture texture, const Rect& area, std::span<const std::byte> pixels, TextureSlice slice);
    Status copy(Texture from, Texture to);
    DRAWQ_API Status read(Texture texture, Image& image);
    /// Makes sure that the driver can sample the handle.
    Status own(Texture texture);
    /// For a texture whose pixels may change unseen from now on. It leaves its page and loses its opacity.
    Status expose(Texture texture);
    /// Around each list, these bring unseen changes to the places that open frames may still sample.
    DRAWQ_API Status before_list();
    Status after_list(Texture drawn);

    Status settle();

    [[nodiscard]] const Picture& picture(Texture texture) const { return entries_[slot_of(texture)].picture; }
    /// Empty unless the texture is a page.
    [[nodiscard]] Rect white_of(Texture texture) const { return entries_[slot_of(texture)].white; }
    /// Fails for a page, which only this class may change.
    [[nodiscard]] Status check_not_page(Texture texture) const;
    [[nodiscard]] std::uint64_t version() const { return version_; }
    [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

private:
    /// Pictures in no particular order, from which one can be taken at once.
    struct Group {
        std::vector<Texture> members;
        std::int64_t area = 0;
    };

    struct Page {
        Texture texture;
        Skyline room;
        Group group{};
    };

    struct Place {
        Texture page;
        std::int32_t x;
        std::int32_t y;
        std::uint64_t last_serial;  ///< Of the last frame that may sample it.
    };

    struct Entry {
        Picture picture{};
        std::unique_ptr<Opacity> opacity{};
        std::uint64_t own_bytes = 0;
        bool has_own = true;
        std::uint64_t own_last_used = 0;  ///< The serial of a frame.
        Group* group = nullptr;           ///< Null for a texture that never goes into a page.
        std::size_t position = 0;         ///< In the group.
        std::vector<Place> old_places{};
        Rect white{};
    };

    Entry& entry_of(Texture texture) { return entries_[slot_of(texture)]; }
    void set_group(Texture texture, Group* group);
    /// Gives the picture a place that already holds its pixels, or with `page` null takes its place away.
    void set_place(Texture texture, Page* page, const Rect& place);
    void free_own(Texture texture);
    /// Runs `work` while the texture has its own copy, and keeps no copy that was made for it.
    template <class Work>
    Status with_own(Texture texture, const Work& work);
    /// Calls `write(page, x, y)` for each place that a frame may still sample.
    template <class Write>
    Status for_each_place(Texture texture, const Write& write);
    Status copy_to_places(Texture from, Texture picture);
    void forget_old_places(Entry& entry) const;

    Status copy_to_page(Texture texture, Texture page, const Rect& place);
    Status fill_spare_room(std::vector<Texture>& arrivals);
    [[nodiscard]] bool is_wasteful(const Page& page) const;
    Status repack(const std::vector<Texture>& arrivals);
    Status build_page(const PageLayout& layout, std::span<const Texture> pictures);
    Status evict(Page& page);
    void retire(Texture page);
    void free_idle_copies();

    DeviceState& device_;
    Driver& driver_;
    std::vector<Entry> entries_;    // By slot.
    std::list<Page> pages_;         // Only the last has spare room.
    Group waiting_;                 // For the next `settle`.
    Group left_out_;                // These found no place, and are tried again with the next repacking.
    std::vector<Texture> exposed_;  // Those that have left a page and still have old places.
    std::vector<Texture> doubled_;  // Those that were given an own texture while in a page.
    bool has_new_holes_ = false;
    std::int64_t credit_ = 0;  // The texels that repacking for new pictures may still move.
    std::uint64_t next_idle_check_ = 0;
    std::uint64_t version_ = 0;
    std::uint64_t opacity_version_ = 0;
    std::uint64_t bytes_ = 0;
};

}  // namespace drawq::detail
