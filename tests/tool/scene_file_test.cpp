// Scene files and the 2D demos, from opening them to their pixels.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "scene/scene.hpp"
#include "support/devices.hpp"

namespace drawq::tool::scene_file_test {
namespace {

using test::must;

/// Holds strip.tga: red, green, blue and white in a row; sheet.json and font.fnt cut that up.
class SceneFolder {
public:
    SceneFolder() {
        std::filesystem::create_directories(folder_);
        write_row("strip.tga", {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {}});
        write("sheet.json", R"({"meta": {"image": "strip.tga"}, "frames": {"gb": {
            "frame": {"x": 1, "y": 0, "w": 2, "h": 1}, "trimmed": true, "pivot": {"x": 0.5, "y": 0.5},
            "spriteSourceSize": {"x": 1, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 3, "h": 1}}}})");
        write("font.fnt",
              "info face=\"strip\" size=1\ncommon lineHeight=1 base=1 scaleW=4 scaleH=1 pages=1\n"
              "page id=0 file=\"strip.tga\"\nchars count=2\n"
              "char id=114 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0\n"
              "char id=233 x=2 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0\n");
    }
    SceneFolder(const SceneFolder&) = delete;
    SceneFolder& operator=(const SceneFolder&) = delete;
    ~SceneFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    void write(const std::string& name, const std::string& bytes) const {
        std::ofstream(folder_ / name, std::ios::binary) << bytes;
    }

    void write_row(const std::string& name, const std::vector<Color>& row) const {
        std::string tga{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, static_cast<char>(row.size()), 0, 1, 0, 32, 8};
        for (const Color& color : row) {
            for (const std::uint8_t level : {color.b, color.g, color.r, color.a})
                tga += static_cast<char>(level);
        }
        write(name, tga);
    }

    [[nodiscard]] OpenedScene open(const std::string& document, Device& device) const {
        write("scene.json", document);
        return open_scene_file(folder_ / "scene.json", device);
    }

private:
    std::filesystem::path folder_ =
        std::filesystem::temp_directory_path() / fmt::format("drawq scene {}", getpid());
};

struct Taken {
    Image image;
    FrameStats stats;
};

FrameStats count(Scene& scene, Device& device, Target target, const FrameOptions& options, double time = 0) {
    Frame frame(device, options);
    frame.begin();
    EXPECT_OK(scene.record(frame, {target, scene.natural_size(), time, {}}));
    EXPECT_OK(frame.end());
    return frame.stats();
}

Taken take(Scene& scene, Device& device, const FrameOptions& options = {}, double time = 0) {
    const test::Offscreen target(device, scene.natural_size());
    const FrameStats stats = count(scene, device, target.target(), options, time);
    return {target.read(), stats};
}

/// Every back end draws what the canvas gives it alike, which the canvas's own tests show, so one is enough
/// here.
class SceneFile : public testing::Test {
protected:
    void SetUp() override {
        if (test::device_kinds().empty()) GTEST_SKIP() << "this build has no back end";
    }
    static Device& device() { return test::shared_device(test::device_kinds().front()); }

    /// Draws each case in a band of 6 by 2 pixels of its own, all in one scene, and compares it with its
    /// letters.
    void expect_bands(const std::vector<std::pair<std::string, std::string>>& cases) {
        std::string nodes;
        for (std::size_t i = 0; i < cases.size(); ++i) {
            nodes += fmt::format(R"({}{{"position": [0, {}], "children": [{}]}})", i == 0 ? "" : ",", 2 * i,
                                 cases[i].first);
        }
        const auto scene = must(folder.open(
            fmt::format(R"({{"size": [6, {}], "clear": [0, 0, 0], "sheets": ["sheet.json"], "nodes": [{}]}})",
                        2 * cases.size(), nodes),
            device()));
        const Image image = take(*scene, device()).image;
        const std::vector<Color> palette{{0, 0, 0}, {255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {}};
        for (std::size_t i = 0; i < cases.size(); ++i) {
            std::string letters;
            for (std::size_t j = 0; j < 12; ++j) {
                if (j == 6) letters += '/';
                letters += ".rgbw?"[std::ranges::find(palette, image.pixels[12 * i + j]) - palette.begin()];
            }
            EXPECT_EQ(letters, cases[i].second) << cases[i].first;
        }
    }

    SceneFolder folder;
};

TEST_F(SceneFile, WrapsAlignsFadesAndSortsAcrossParents) {
    expect_bands({
        {R"({"opacity": 0, "children": [{"size": [6, 2]}]})", "....../......"},
        {R"({"y_sort": true, "children": [
            {"joins_y_sort": true, "children": [{"position": [0, 1], "size": [2, 1], "color": [0, 0, 255]},
                                                {"position": [0, -1], "size": [3, 2], "anchor": [0, -0.5]}]},
            {"size": [1, 2], "color": [255, 0, 0]}]})",
         "rww.../bbw..."},
        {R"({"image": "strip.tga", "filter": "mipmap", "size": [1, 1]})", "?...../......"},
    });
    const auto error = [&](const char* node) {
        return folder.open(fmt::format(R"({{"nodes": [{}]}})", node), device()).status().error();
    };
    EXPECT_EQ(error(R"({"opacity": 1.5})"), Error::malformed_file);
    EXPECT_EQ(error(R"({"align": "left"})"), Error::malformed_file);
    EXPECT_EQ(error(R"({"text": "r", "font": "font.fnt", "font_size": 1e6})"), Error::limit_exceeded);
    folder.write("broken.ttf", "no font");
    const Error broken = error(R"({"text": "r", "font": "broken.ttf"})");
    if (broken == Error::missing_feature) GTEST_SKIP() << "this build has no drawq::text";
    EXPECT_EQ(broken, Error::malformed_file);
    expect_bands({{R"({"text": "r\u00e9 r", "font": "font.fnt", "wrap_width": 3, "align": "right"})",
                   ".rb.../..r..."}});
}

TEST_F(SceneFile, PlacesEachKindOfContent) {
    expect_bands({
        {R"({"image": "strip.tga", "position": [1, 1]})", "....../.rgbw."},
        {R"({"image": "strip.tga", "flip": [true, false], "size": [4, 2]})", "wbgr../wbgr.."},
        {R"({"image": "strip.tga", "anchor": [0.5, 1], "position": [3, 1], "scale": [-1, 1]})",
         ".wbgr./......"},
        {R"({"image": "strip.tga", "color": [255, 0, 0, 255], "children": [{"size": [1, 2]}]})",
         "w..r../w....."},
        {R"({"frame": "gb"})", ".gb.../......"},
        {R"({"frame": "gb", "flip": [true, false], "size": [6, 1]})", "bbgg../......"},
        {R"({"text": "r\u00e9\nr", "font": "font.fnt", "anchor": [1, 0], "position": [6, 0]})",
         "....rb/....r."},
        {R"({"size": [2, 1], "rotation": 90, "position": [3, 0]})", "..w.../..w..."},
        {R"({"scale": 2, "children": [{"size": [1, 1], "position": [1, 0]}]})", "..ww../..ww.."},
        {R"({"size": [4, 1], "anchor": [1, 0], "position": [4, 0], "children": [{"size": [1, 2]}]})",
         "wwwww./....w."},
        {R"({"size": [4, 1], "position": [1e300, 0]}, {"size": [0, 0]})", "....../......"},
    });
}

TEST_F(SceneFile, OrdersAndClipsNodes) {
    expect_bands({
        {R"({"size": [2, 1], "z": 1}, {"image": "strip.tga"})", "wwbw../......"},
        {R"({"size": [2, 1], "children": [{"image": "strip.tga", "z": -1}]})", "wwbw../......"},
        {R"({"children": [{"size": [2, 1], "global_z": 0.5}]}, {"image": "strip.tga", "z": 9})",
         "wwbw../......"},
        {R"({"y_sort": true, "children": [{"frame": "gb", "position": [0, 1]}, {"size": [4, 2]}]})",
         "wwww../wgbw.."},
        {R"({"visible": false, "children": [{"size": [2, 1]}]})", "....../......"},
        {R"({"image": "strip.tga", "clip": [1, 0, 2, 2], "children": [
            {"size": [6, 1], "position": [0, 1], "global_z": 5}]})",
         ".gb.../.ww..."},
    });
}

TEST_F(SceneFile, BlendsFiltersAndShades) {
    folder.write_row("straight.tga", {{255, 0, 0, 128}});
    folder.write_row("premultiplied.tga", {{128, 0, 0, 128}});
    const auto scene = must(folder.open(R"({"size": [7, 1], "clear": [0, 0, 255, 255], "nodes": [
        {"image": "strip.tga", "position": [3.5, 0], "size": [8, 1], "filter": "linear", "clip": [1.5, 0, 1, 1]},
        {"image": "straight.tga"},
        {"image": "premultiplied.tga", "position": [1, 0], "blend": "premultiplied"},
        {"size": [1, 1], "color": [255, 0, 0, 128], "position": [2, 0], "blend": "premultiplied"},
        {"image": "straight.tga", "position": [3, 0], "blend": ["src_alpha", "one_minus_src_alpha"]},
        {"image": "straight.tga", "position": [4, 0], "blend": "additive"},
        {"image": "strip.tga", "position": [6, 0], "shader": "grayscale"}]})",
                                        device()));
    constexpr Color mixed{128, 0, 127};
    const std::vector<Color> wanted{mixed, mixed, mixed, mixed, {128, 0, 255}, {128, 128, 0}, {54, 54, 54}};
    const Image image = take(*scene, device()).image;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        for (const auto level : {&Color::r, &Color::g, &Color::b, &Color::a}) {
            EXPECT_NEAR(image.pixels[i].*level, wanted[i].*level, 1) << "pixel " << i;
        }
    }
}

TEST_F(SceneFile, ASheetThatSaysItIsPremultipliedSuitsEitherBlend) {
    folder.write_row("half.tga", {{128, 0, 0, 128}});
    folder.write("half.plist", R"(<plist><dict><key>frames</key><dict><key>half</key><dict>
        <key>frame</key><string>{{0,0},{1,1}}</string><key>offset</key><string>{0,0}</string>
        <key>sourceSize</key><string>{1,1}</string></dict></dict>
        <key>metadata</key><dict><key>format</key><integer>2</integer><key>premultiplyAlpha</key><true/>
        <key>textureFileName</key><string>half.tga</string></dict></dict></plist>)");
    const auto scene = must(folder.open(R"({"size": [2, 1], "sheets": ["half.plist"], "nodes": [
        {"frame": "half"}, {"frame": "half", "position": [1, 0], "blend": "premultiplied"}]})",
                                        device()));
    EXPECT_EQ(take(*scene, device()).image.pixels, std::vector(2, Color{128, 0, 0, 128}));
}

TEST_F(SceneFile, MayListEverySheetOfAMultipack) {
    folder.write("more.json", R"({"meta": {"image": "strip.tga", "related_multi_packs": ["sheet.json"]},
        "frames": {"r": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}})");
    const auto scene = must(folder.open(R"({"size": [2, 1], "sheets": ["more.json", "sheet.json"],
        "nodes": [{"frame": "r"}, {"frame": "gb"}]})",
                                        device()));
    EXPECT_EQ(take(*scene, device()).image.pixels, (std::vector<Color>{{255, 0, 0}, {0, 255, 0}}));
}

TEST_F(SceneFile, AnEightBitFontPageStaysOpaqueAsAnImage) {
    folder.write_row("grey.tga", {{64, 64, 64}});
    folder.write("grey.fnt",
                 "common lineHeight=1 alphaChnl=0\npage id=0 file=grey.tga\n"
                 "char id=97 x=0 y=0 width=1 height=1 xoffset=1 yoffset=0 xadvance=1\n");
    const auto scene = must(folder.open(
        R"({"size": [2, 1], "nodes": [{"image": "grey.tga"}, {"text": "a", "font": "grey.fnt"}]})",
        device()));
    EXPECT_EQ(take(*scene, device()).image.pixels, (std::vector<Color>{{64, 64, 64, 255}, {64, 64, 64, 64}}));
}

TEST_F(SceneFile, TheDemosLookTheSameUnbatched) {
    const auto sprites = must(open_sprites_demo(device()));
    const Taken plain = take(*sprites, device(), {.batching = Batching::adjacent, .texture_slots = 1});
    const Taken batched = take(*sprites, device());
    EXPECT_EQ(plain.stats.draw_calls, 28'200U);
    EXPECT_EQ(batched.stats.draw_calls, 1U);
    EXPECT_TRUE(plain.image == batched.image);

    const auto inventory = must(open_inventory_demo(device()));
    const Taken unbatched = take(*inventory, device(), {.batching = Batching::none}, 3);
    const Taken reordered = take(*inventory, device(), {.texture_slots = 1}, 3);
    EXPECT_GT(reordered.stats.culled, 0U);
    EXPECT_LT(reordered.stats.draw_calls * 20, unbatched.stats.draw_calls);
    EXPECT_TRUE(unbatched.image == reordered.image);
}

class SceneFileReading : public testing::Test {
protected:
    void expect_refusal(const std::string& document, const std::string& wanted,
                        Error error = Error::malformed_file) {
        const Status status = folder.open(document, device).status();
        EXPECT_EQ(status.error(), error) << wanted;
        EXPECT_NE(status.message().find("scene.json: "), std::string::npos) << status.message();
        EXPECT_NE(status.message().find(wanted), std::string::npos) << status.message();
        EXPECT_LT(status.message().size(), 1000U);
    }

    FrameStats counted(const std::string& document) {
        const auto scene = must(folder.open(document, device));
        const test::Offscreen target(device, scene->natural_size());
        return count(*scene, device, target.target(), {.batching = Batching::adjacent, .texture_slots = 1});
    }

    static std::string nested(int depth, const std::string& keys, const std::string& innermost) {
        std::string document = R"({"nodes": [)";
        for (int i = 0; i < depth; ++i) document.append("{").append(keys).append(R"("children": [)");
        document += innermost;
        for (int i = 0; i <= depth; ++i) document += "]}";
        return document;
    }

    SceneFolder folder;
    NullDevice device;
};

TEST_F(SceneFileReading, NamesThePathOfAWrongKeyOrValue) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"postion": [0, 0]})", ".postion: unknown key"},
        {R"({"\u001b[2J": 0})", R"(."\u001b[2J": unknown key)"},
        {R"({"z": 1, "size": [1, 1], "children": [{"z": 2}], "z": 1})", ".z: this key is given twice"},
        {R"({"children": [[], 3, {"a": {}}, {"\u007a": 1, "z": 2}]})",
         ".children[3].z: this key is given twice"},
        {R"({"position": [0, 1e999]})", ".position[1]: the number is too large"},
        {"7", ": expected an object, found 7"},
        {R"({"position": [1]})", ".position: expected [x, y], found a list of 1"},
        {R"({"position": [1, "2"]})", R"(.position[1]: expected a number, found "2")"},
        {R"({"size": [-1, 2]})", ".size[0]: expected a number that is not negative"},
        {R"({"clip": [0, 0, 1, -1]})", ".clip[3]: expected a number that is not negative"},
        {R"({"color": [0, 0, 0, 0.5]})", ".color[3]: expected a whole number from 0 to 255, found 0.5"},
        {R"({"color": [256, 0, 0, 0], "visible": false})", ".color[0]: expected a whole number"},
        {R"({"color": "red"})", ".color: expected [red, green, blue, alpha]"},
        {R"({"flip": [1, 0]})", ".flip[0]: expected true or false"},
        {R"({"blend": "add"})", ".blend: expected one of alpha, premultiplied"},
        {R"({"blend": ["one", "src_alpha_saturate"]})", ".blend[1]: expected one of zero, one"},
        {R"({"filter": null})", ".filter: expected one of nearest, linear, mipmap, found null"},
        {R"({"children": {}})", ".children: expected a list, found an object"},
        {R"({"text": "a"})", R"(.text: text needs a "font")"},
        {R"({"font": "font.fnt"})", R"(.font: a font needs "text")"},
        {R"({"image": "strip.tga", "frame": "gb"})", ".frame: a node shows one thing"},
        {R"({"frame": "gb"})", R"(.frame: no sheet listed under "sheets" has a frame "gb")"},
    };
    for (const auto& [node, wanted] : cases) {
        expect_refusal(R"({"nodes": [{}, {"children": [)" + node + "]}]}", ": nodes[1].children[0]" + wanted);
    }
    expect_refusal(R"({"nodes": [], "size": [0, 4]})", ": size[0]: expected a whole number from 1 to 16384");
    expect_refusal(R"({"nodes": [], "ground": 1})", ": ground: unknown key");
    expect_refusal(R"({"nodes": [{}], "nodes": []})", "json: nodes: this key is given twice");
    expect_refusal("{}", R"(top level: a scene file needs "nodes")");
    expect_refusal("{\"nodes\": [\n{", "line 2");
}

TEST_F(SceneFileReading, NamesTheNodeOfAFileThatCannotBeUsed) {
    expect_refusal(R"({"nodes": [{"image": "lost.png"}]})", "nodes[0].image: ", Error::unreadable_file);
    expect_refusal(R"({"nodes": [], "sheets": ["lost.plist"]})", "sheets[0]: ", Error::unreadable_file);
    folder.write("again.json", R"({"meta": {"image": "strip.tga"},
                                   "frames": {"gb": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}})");
    expect_refusal(R"({"nodes": [{"frame": "gb"}], "sheets": ["sheet.json", "again.json"]})",
                   "nodes[0].frame: both ");
}

TEST_F(SceneFileReading, OnePictureIsOneTextureHoweverItIsNamed) {
    const FrameStats stats =
        counted("\xEF\xBB\xBF{\r\n" + std::string(R"("sheets": ["sheet.json", "sheet.json"], "nodes": [
        {"image": "strip.tga"}, {"image": ".\\strip.tga", "blend": "premultiplied"}, {"frame": "gb"},
        {"text": "rr", "font": "font.fnt"}]})"));
    EXPECT_EQ(stats.submitted, 5U);
    EXPECT_EQ(stats.draw_calls, 1U);
}

TEST_F(SceneFileReading, TakesAnyDepthButLimitsNestedClips) {
    EXPECT_EQ(counted(nested(50'000, "", R"({"size": [1, 1]})")).submitted, 1U);
    expect_refusal(nested(500, "", R"({"z": []})"), "children[0].z: expected a number");
    const std::string clip = R"("clip": [0, 0, 9, 9], )";
    EXPECT_EQ(counted(nested(1024, clip, R"({"size": [1, 1]})")).submitted, 1U);
    expect_refusal(nested(1025, clip, ""), "past the limit of 1024 nested clips", Error::limit_exceeded);
}

}  // namespace
}  // namespace drawq::tool::scene_file_test
