#include "checks.hpp"
#include "pond.hpp"

// run.js compares what this prints with the native picture.
void print_ponds(drawq::gl::Device& device) {
    const std::unique_ptr<Pond> pond = must(Pond::create(device));
    const drawq::Texture texture = must(device.create_texture({.size = Pond::size}));
    const drawq::Target target = must(device.create_target({.color = texture}));
    for (const std::uint32_t fish : {60U, 1160U}) {
        must(pond->draw(target, fish, drawq::Batching::reorder, 0));
        std::uint32_t hash = 0;
        for (const drawq::Color pixel : must(device.read(texture)).pixels) {
            for (const std::uint8_t value : {pixel.r, pixel.g, pixel.b}) hash = 31 * hash + value;
        }
        std::printf("%u fish in a texture hash to %u\n", fish, hash);
    }
}
