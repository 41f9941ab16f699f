// Every demo and every sample gives one picture, whatever the back end and the batching mode.
#include <algorithm>
#include <cstring>
#include <filesystem>

#include "scene/input.hpp"
#include "scene/scene.hpp"
#include "support/screen.hpp"
#include "support/workers.hpp"

namespace drawq::tool {
namespace {

/// The demos, and the maps and models of the sample data where that is installed.
std::vector<std::string> all_inputs() {
    std::vector<std::string> inputs{"demo:sprites", "demo:inventory", "demo:city"};
    for (const char* folder : {DRAWQ_SAMPLE_DATA "/tiled", DRAWQ_SAMPLE_DATA "/gltf"}) {
        if (!std::filesystem::exists(folder)) continue;
        for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(folder)) {
            std::filesystem::path reference = file;
            const bool is_map = std::filesystem::exists(reference.replace_extension(".reference.png")) &&
                                file.extension() != ".png";
            if (is_map || file.extension() == ".glb") inputs.push_back(file.string());
        }
    }
    return inputs;
}

std::string name_of_input(const testing::TestParamInfo<std::string>& input) {
    std::string stem = std::filesystem::path(input.param).stem().string();
    std::ranges::replace_if(stem, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    return stem;
}

std::size_t pixels_off(const Image& a, const Image& b, int tolerance) {
    if (std::memcmp(a.pixels.data(), b.pixels.data(), a.pixels.size() * sizeof(Color)) == 0) return 0;
    std::size_t count = 0;
    const Color* other = b.pixels.data();
    for (const Color& one : a.pixels) {
        count += std::abs(one.r - other->r) > tolerance || std::abs(one.g - other->g) > tolerance ||
                 std::abs(one.b - other->b) > tolerance || std::abs(one.a - other->a) > tolerance;
        ++other;
    }
    return count;
}

/// The picture with default batching, after checking that the other modes give exactly the same.
Image picture_in_every_mode(Device& device, const std::string& input) {
    const std::unique_ptr<Scene> scene = test::must(open_scene(input, device));
    const test::Screen target(device, scene->is_3d() ? Size{256, 144} : scene->natural_size());
    Frame frame(device, {.parallel_for = test::workers(2)});
    const auto picture = [&](Batching batching) {
        frame.options().batching = batching;
        frame.begin();
        EXPECT_OK(scene->record(frame, {target.target(), target.size(), 0.4, {}}));
        EXPECT_OK(frame.end());
        return target.read();
    };
    Image reordered = picture(Batching::reorder);
    EXPECT_EQ(pixels_off(reordered, picture(Batching::none), 0), 0) << "with no batching";
    // In 3D, `adjacent` is `reorder`.
    if (!scene->is_3d()) {
        EXPECT_EQ(pixels_off(reordered, picture(Batching::adjacent), 0), 0) << "with adjacent batching";
    }
    return reordered;
}

using SamePicture = testing::TestWithParam<std::string>;
INSTANTIATE_TEST_SUITE_P(, SamePicture, testing::ValuesIn(all_inputs()), name_of_input);

TEST_P(SamePicture, OnEveryBackEndAndInEveryMode) {
    std::vector<Image> pictures;
    for (const test::DeviceKind kind : test::device_kinds()) {
        SCOPED_TRACE(testing::PrintToString(kind));
        const Image picture = picture_in_every_mode(test::shared_device(kind), GetParam());
        const std::size_t allowed = picture.pixels.size() / 200;
        if (pictures.empty()) {
            const Image flat{picture.size, std::vector(picture.pixels.size(), picture.pixels.front())};
            EXPECT_GT(pixels_off(picture, flat, 4), allowed) << "an empty picture would pass";
        }
        for (const Image& earlier : pictures) {
            EXPECT_LE(pixels_off(picture, earlier, 4), allowed);
        }
        pictures.push_back(picture);
    }
}

}  // namespace
}  // namespace drawq::tool
