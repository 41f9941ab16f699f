// Sheets through `load::Loader`, from their files to pixels.
#include "assets/files.hpp"
#include "drawq/load.hpp"
#include "support/devices.hpp"

namespace drawq::test {
namespace {

class LoadedSheet : public DeviceTest {
protected:
    /// The reds of a target of 3x3, row by row.
    std::vector<int> reds_of_sprite(const sprite::Sprite& picture) {
        const Offscreen target(device(), {3, 3});
        sprite::Canvas canvas = must(sprite::Canvas::create(device()));
        Frame frame(device());
        frame.begin();
        canvas.begin(frame, {.target = target.target(), .size = target.size(), .clear = Color{0, 0, 0, 255}});
        canvas.draw(picture, sprite::Transform{});
        EXPECT_OK(frame.end());
        std::vector<int> reds;
        for (const Color color : target.read().pixels) reds.push_back(color.r);
        return reds;
    }

    MemoryFiles files{{{"a.png", bmp_of(numbered_image({3, 3}))}, {"b.png", bmp_of(numbered_image({2, 2}))}}};
};
DRAWQ_ON_EVERY_DEVICE(LoadedSheet);

TEST_P(LoadedSheet, DrawsAPolygonWithoutItsNeighbours) {
    files.bytes["a.json"] = R"({"frames": {"p": {"frame": {"x": 0, "y": 0, "w": 3, "h": 3},
        "vertices": [[0, 0], [3, 0], [0, 3]], "verticesUV": [[0, 0], [3, 0], [0, 3]], "triangles": [[0, 1, 2]]}}})";
    load::Loader loader(device(), files);
    EXPECT_EQ(reds_of_sprite(must(loader.sheet("a.json")).at("p")), (std::vector{1, 2, 3, 4, 5, 0, 7, 0, 0}));
}

TEST_P(LoadedSheet, PlaysAnAnimationAcrossPagesAndTurns) {
    files.bytes["s.atlas"] =
        "a.png\nsize:3,3\nrun\nbounds:0,0,3,1\nrotate:true\nindex:0\n\nb.png\nsize:2,2\nrun\nbounds:0,0,2,"
        "2\nindex:1";
    load::Loader loader(device(), files);
    const load::Sprites hero = must(loader.sheet("s.atlas"));
    const double seconds = 0.15;
    const sprite::Sprite& pose = hero.at_time("run", seconds);
    EXPECT_EQ(reds_of_sprite(pose), (std::vector{1, 2, 0, 3, 4, 0, 0, 0, 0}));
    EXPECT_EQ(reds_of_sprite(hero.at_time("run", 0.2)), (std::vector{7, 4, 1, 0, 0, 0, 0, 0, 0}));
    EXPECT_THROW(std::ignore = hero.at_time("walk", 0), std::out_of_range);
}

TEST_P(LoadedSheet, LeavesItsWarningsWithTheLoader) {
    files.bytes["b.xml"] = "<TextureAtlas imagePath='sheet.png'/>";
    load::Loader loader(device(), files);
    EXPECT_OK(loader.sheet("b.xml").status());
    ASSERT_EQ(loader.warnings().size(), 1U);
    EXPECT_NE(loader.warnings()[0].find("sheet.png"), std::string::npos);
}

}  // namespace
}  // namespace drawq::test
