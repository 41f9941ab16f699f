// Real devices for tests. Link the target drawq_test_devices, which brings every back end that is built.
//
//     using Blending = drawq::test::DeviceTest;
//     DRAWQ_ON_EVERY_DEVICE(Blending);
//     TEST_P(Blending, Adds) { drawq::test::Offscreen target(device(), {8, 8}); ... target.read() ... }
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "drawq/device.hpp"
#include "support/expect.hpp"

#ifdef DRAWQ_TEST_GL
#include "drawq/gl.hpp"
#endif
#ifdef DRAWQ_TEST_VULKAN
#include "drawq/vulkan.hpp"
#endif

namespace drawq::test {

enum class DeviceKind { gl, gles, vulkan };

inline void PrintTo(DeviceKind kind, std::ostream* out) {
    *out << (kind == DeviceKind::gl ? "gl" : kind == DeviceKind::gles ? "gles" : "vulkan");
}

/// The kinds that this build has, or only the one that the variable DRAWQ_TEST_DEVICE names.
inline std::vector<DeviceKind> device_kinds() {
    std::vector<DeviceKind> kinds{
#ifdef DRAWQ_TEST_GL
        DeviceKind::gl,
        DeviceKind::gles,
#endif
#ifdef DRAWQ_TEST_VULKAN
        DeviceKind::vulkan,
#endif
    };
    if (const char* const only = std::getenv("DRAWQ_TEST_DEVICE"))
        std::erase_if(kinds, [&](DeviceKind kind) { return testing::PrintToString(kind) != only; });
    return kinds;
}

/// A new device, which takes tens of milliseconds. Most tests want `shared_device`.
inline std::unique_ptr<Device> open_device([[maybe_unused]] DeviceKind kind) {
#ifdef DRAWQ_TEST_GL
    if (kind == DeviceKind::gl) return must(gl::Device::create(gl::Api::gl));
    if (kind == DeviceKind::gles) return must(gl::Device::create(gl::Api::gles));
#endif
#ifdef DRAWQ_TEST_VULKAN
    const auto fail_test = [](std::string_view message) { ADD_FAILURE() << message; };
    if (kind == DeviceKind::vulkan) return must(vulkan::Device::create({.validation = fail_test}));
#endif
    return must<std::unique_ptr<Device>>(Status(Error::no_device, "this build lacks that back end"));
}

/// Closes the devices before `main` returns, while their drivers are still whole.
struct SharedDevices : testing::Environment {
    void TearDown() override { open.clear(); }
    std::map<DeviceKind, std::unique_ptr<Device>> open;
};

inline SharedDevices* const shared_devices =
    static_cast<SharedDevices*>(testing::AddGlobalTestEnvironment(new SharedDevices));

/// As `open_device`, but with a window where screen.hpp asks for one.
std::unique_ptr<Device> open_shared_device(DeviceKind kind);

/// One device of each kind for the whole program.
inline Device& shared_device(DeviceKind kind) {
    std::unique_ptr<Device>& device = shared_devices->open[kind];
    if (!device) device = open_shared_device(kind);
    return *device;
}

class DeviceTest : public testing::TestWithParam<DeviceKind> {
protected:
    [[nodiscard]] static Device& device() { return shared_device(GetParam()); }
};

/// A colour target with depth and stencil.
class Offscreen {
public:
    Offscreen(Device& device, Size size)
        : device_(device),
          size_(size),
          color_(must(device.create_texture(TextureDesc{.size = size}))),
          depth_(must(device.create_texture(TextureDesc{.size = size, .format = Format::depth_stencil}))),
          target_(must(device.create_target({color_, depth_}))) {}
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;
    ~Offscreen() {
        EXPECT_OK(device_.destroy(target_));
        EXPECT_OK(device_.destroy(depth_));
        EXPECT_OK(device_.destroy(color_));
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Texture color() const { return color_; }
    [[nodiscard]] Target target() const { return target_; }
    [[nodiscard]] View view(std::span<const std::byte> uniforms = {}) const {
        return {.target = target_, .size = size_, .uniforms = uniforms};
    }
    /// As stored: premultiplied, top row first.
    [[nodiscard]] Image read() const { return must(device_.read(color_)); }

private:
    Device& device_;
    Size size_;
    Texture color_;
    Texture depth_;
    Target target_;
};

inline Color pixel(const Image& image, int x, int y) {
    const int index = y * image.size.width + x;
    return image.pixels.at(static_cast<std::size_t>(index));
}

}  // namespace drawq::test

#define DRAWQ_ON_EVERY_DEVICE(suite)                                                    \
    GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(suite);                               \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(::drawq::test::device_kinds()), \
                             testing::PrintToStringParamName())
