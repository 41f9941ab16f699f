// The page's pond without a browser: `example_web FISH` writes its first frame to pond.ppm, and prints how
// many calls each kind of batching took. It fails if their pictures differ.
//
// It uses Vulkan because Chromium's own software renderer is a Vulkan driver, so the two can be compared.
#include <cstdio>
#include <cstdlib>
#include <drawq/vulkan.hpp>
#include <fstream>

#include "pond.hpp"

namespace {

bool failed(const drawq::Status& status) {
    if (!status.ok()) std::fprintf(stderr, "%s\n", status.message().c_str());
    return !status.ok();
}

}  // namespace

int main(int argc, char** argv) {
    const auto fish = static_cast<std::uint32_t>(argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 60);
    auto device = drawq::vulkan::Device::create();
    if (failed(device.status())) return 1;
    auto pond = Pond::create(**device);
    const auto texture = (*device)->create_texture({.size = Pond::size});
    if (failed(pond.status()) || failed(texture.status())) return 1;
    const auto target = (*device)->create_target({.color = *texture});
    if (failed(target.status())) return 1;

    drawq::Image first;
    for (const auto batching : {drawq::Batching::none, drawq::Batching::adjacent, drawq::Batching::reorder}) {
        if (failed((*pond)->draw(*target, fish, batching, 0))) return 1;
        std::printf("%d\n", static_cast<int>((*pond)->stats().draw_calls));
        const auto image = (*device)->read(*texture);
        if (failed(image.status())) return 1;
        if (first.pixels.empty()) first = *image;
        if (*image != first) return 1;
    }

    std::ofstream file("pond.ppm", std::ios::binary);
    file << "P6 " << first.size.width << ' ' << first.size.height << " 255\n";
    for (const drawq::Color pixel : first.pixels) file.write(reinterpret_cast<const char*>(&pixel), 3);
    return file.flush() ? 0 : 1;
}
