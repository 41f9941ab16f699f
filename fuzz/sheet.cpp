#include "drawq/assets/sheet.hpp"

#include "bundle.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace drawq;
    const fuzz::Bundle bundle(data, size);
    const auto sheet = assets::read_sheet(bundle.first(), bundle);
    if (!sheet.ok()) return 0;
    for (const auto& [name, frame] : sheet->frames) {
        const assets::FrameData& details = sheet->data.frames.at(name);
        fuzz::require(fuzz::is_inside(frame.area, sheet->page(details.page).image));
        for (const std::uint32_t index : details.mesh.indices)
            fuzz::require(index < details.mesh.texels.size());
    }
    for (const auto& [name, animation] : sheet->data.animations) {
        fuzz::require(sheet->frames.contains(
            sheet->data.order.at(animation.frame_at(static_cast<double>(size) / 100))));
    }
    return 0;
}
