#include "capture/draw_table.hpp"

#include "bundle.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace drawq;
    const auto draws = tool::read_draw_table({reinterpret_cast<const char*>(data), size});
    if (!draws.ok()) return 0;
    for (const tool::TableDraw& draw : *draws)
        fuzz::require(draw.bounds.left <= draw.bounds.right && draw.bounds.top <= draw.bounds.bottom);
    return 0;
}
