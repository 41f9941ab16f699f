#include "drawq/assets/sheet.hpp"

#include "bundle.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace drawq;
    const fuzz::Bundle bundle(data, size);
    const auto sheet = assets::read_sheet(bundle.first(), bundle);
    if (!sheet.ok()) return 0;
    for (const auto& [name, frame] : sheet->frames)
        fuzz::require(fuzz::is_inside(frame.area, sheet->picture.image));
    return 0;
}
