// The work on pages.
//
// Inside the caller's render pass a transfer can only run ahead of their command buffer, and may not if that
// buffer already uses the image. With pictures that share an image, a use of one would block all the others.
// So pages are written ahead of the caller's command buffer even outside a render pass, and a page that the
// buffer has sampled first gets a new image, which leaves the old one to the draws already recorded.
#include "vulkan/driver.hpp"

namespace drawq::vulkan {

bool VulkanDriver::can_copy_to_page(Texture texture) const {
    return timeline_.can_run_ahead(store_.images[texture].last_use, Timeline::Access::read);
}

Status VulkanDriver::create_page(Texture page, Size size) {
    return timeline_.run_ahead(is_running(), [&] { return create(page, {.size = size}, {}); });
}

Status VulkanDriver::update_page(Texture page, const Rect& area, std::span<const std::byte> pixels) {
    return write_page(page, true, [&] { return update(page, area, pixels, {}); });
}

Status VulkanDriver::copy_region(Texture from, const Rect& area, Texture to, std::int32_t x, std::int32_t y) {
    return write_page(to, can_copy_to_page(from), [&] {
        DRAWQ_VK_TRY(claim_for_transfer(store_.images[from], VK_IMAGE_USAGE_TRANSFER_SRC_BIT));
        DRAWQ_VK_TRY(claim_for_transfer(store_.images[to], VK_IMAGE_USAGE_TRANSFER_DST_BIT));
        const Result<Work> work = begin_work();
        if (work.ok()) work->transfer.copy(store_.images[from], area, store_.images[to], {x, y});
        return work.status();
    });
}

Status VulkanDriver::write_page(Texture page, bool can_run_ahead, const std::function<Status()>& write) {
    has_page_work_ = true;
    // What depends on a write in the caller's command buffer has to follow it there.
    if (!can_run_ahead || !can_copy_to_page(page)) return write();
    return timeline_.run_ahead(is_running(), [&] {
        if (!timeline_.can_run_ahead(store_.images[page].last_use, Timeline::Access::write)) {
            DRAWQ_VK_TRY(replace_image(page));
        }
        return write();
    });
}

Status VulkanDriver::replace_image(Texture page) {
    const Result<Work> work = begin_work();
    DRAWQ_VK_TRY(work.status());
    const Size size = store_.images[page].desc.size;
    auto image = std::make_unique<GpuImage>();
    DRAWQ_VK_TRY(
        make_image(*image, store_.gpu, store_.allocator, store_.formats[Format::rgba8], {.size = size}));
    work->transfer.initialize(*image, {});
    work->transfer.copy(store_.images[page], *image);
    destroy(page);
    store_.images.put(page, std::move(image));
    return {};
}

}  // namespace drawq::vulkan
