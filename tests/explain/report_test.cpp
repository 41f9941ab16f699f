#include <cmath>
#include <nlohmann/json.hpp>

#include "drawq/device.hpp"
#include "explain/engine.hpp"

namespace drawq::test {
namespace {

const std::vector<Item> shop{
    {"panel", 1, {0, 0, 50, 50}}, {"coin", 2, {0.5F, 0, 20, 20}}, {"frame", 1, {10, 10, 300, 30}}};

/// The example of docs/explain.md.
Result<std::string> report_on(Backend& backend, const std::function<void(Recorder&, std::size_t)>& submit) {
    const Texture ui_texture{1};
    const Texture icon_texture{2};
    backend.tables().set_name(ui_texture, "ui.png");
    backend.tables().set_name(icon_texture, "icons.png");
    Frame frame(backend, {.texture_slots = 1, .explain = true});
    frame.begin();
    Pass& pass = frame.add_pass({.name = "shop", .view = {.size = {256, 256}}});
    Recorder& recorder = pass.add_bucket({.name = "ui", .is_2d = true}).recorder();
    for (std::size_t i = 0; i < shop.size(); ++i) {
        if (recorder.explains()) recorder.label(shop[i].label);
        submit(recorder, i);
    }
    if (Status status = frame.end(); !status.ok()) return status;

    const Result<Explanation> explanation = explain(frame);
    if (!explanation.ok()) return explanation.status();
    return to_text(*explanation);
}

TEST(Text, LeadsWithWhatToChange) {
    Engine engine;
    const auto submit = [&engine](Recorder& recorder, std::size_t i) {
        engine.submit(recorder, {.texture = shop[i].texture, .bounds = shop[i].bounds});
    };
    EXPECT_EQ(must(report_on(engine, submit)),
              R"(3 draws in 3 calls. With these textures and states, no order can take fewer.

  saves   leaves  what to change
      2        1  Raise the texture slots (the textures that one call can use) from 1 to 2.
      2        1  Pack these 2 textures into one atlas: ui.png and icons.png.

  calls  begun by    for example
      2  texture     call 2, at "frame": icons.png -> ui.png
                     it would join call 0, but overlaps "coin" of call 1
      1  pass        call 0, at "panel": shop
)");
}

TEST(Text, AnEmptyFrameIsOneLine) {
    const Explanation explanation = Engine().explain_items({});
    EXPECT_EQ(to_text(explanation), "0 draws in 0 calls.\n");
    EXPECT_EQ(nlohmann::json::parse(to_json(explanation))["batches"], nlohmann::json::array());
}

TEST(Json, HoldsEverything) {
    const auto json = nlohmann::json::parse(to_json(Engine().explain_items(shop)));
    const auto parsed = [](const char* text) { return nlohmann::json::parse(text); };
    EXPECT_EQ(json["calls"], 3);
    EXPECT_EQ(json["lower_bound"], 3);
    EXPECT_EQ(json["together"], nullptr);
    EXPECT_EQ(json["advice"][0]["texture_slots"], 2);
    EXPECT_EQ(json["advice"][1]["atlas"], parsed(R"(["0x1", "0x2"])"));
    EXPECT_EQ(json["advice"][1]["saves"], 2);
    EXPECT_EQ(json["buckets"],
              parsed(R"([{"pass": "screen", "name": "items", "target": "0x0", "is_2d": true, "calls": 3}])"));
    EXPECT_EQ(json["batches"][2]["differences"],
              parsed(R"([{"cause": "texture", "before": "0x2", "after": "0x1"}])"));
    EXPECT_EQ(json["batches"][2]["blocker"], parsed(R"({"draw": 1, "would_join": 0})"));
    EXPECT_EQ(json["draws"][1],
              parsed(R"({"label": "coin", "bounds": [0.5, 0, 20, 20], "count": 1, "batch": 1})"));
    EXPECT_EQ(json["draws"][2]["bounds"], parsed("[10, 10, 256, 30]"));
}

TEST(Json, IsTheSameOnEveryDevice) {
    const auto report = [] {
        NullDevice device;
        const Texture color = must(device.create_texture({.size = {4, 4}}));
        const Shader shader = must(device.create_shader({.vertex = {"-"}, .fragment = {"-"}}));
        Frame frame(device, {.explain = true});
        frame.begin();
        Pass& pass = frame.add_pass({.view = {must(device.create_target({color})), {4, 4}}});
        Recorder& recorder = pass.add_bucket({.is_2d = true}).recorder();
        for (int i = 0; i < 2; ++i) {
            const TextureBinding unnamed{must(device.create_texture({.size = {4, 4}}))};
            Tables& tables = device.tables();
            recorder.label("box", {1, 1, 2, 2});
            recorder.submit(0, {must(tables.add(Pipeline{.shader = shader, .merges = Merges::all})),
                                must(tables.add(Material{{&unnamed, 1}})), must(tables.add(Geometry{}))});
        }
        EXPECT_OK(frame.end());
        return to_json(must(explain(frame)));
    };
    EXPECT_EQ(report(), report());
    EXPECT_EQ(nlohmann::json::parse(report())["draws"][0]["bounds"], nlohmann::json::parse("[1, 1, 2, 2]"));
}

TEST(Json, BoundsAreAlwaysNumbers) {
    Engine engine;
    Frame frame(engine, {.explain = true});
    frame.begin();
    Recorder& recorder = frame.add_pass({.view = {.size = engine_screen}}).add_bucket().recorder();
    recorder.label("lost", {NAN, -INFINITY, 5, NAN});
    engine.submit(recorder, {});
    ASSERT_OK(frame.end());
    EXPECT_EQ(nlohmann::json::parse(to_json(must(explain(frame))))["draws"][0]["bounds"],
              nlohmann::json::parse("[0, 0, 256, 256]"));
}

TEST(Names, StayText) {
    using namespace std::string_literals;
    const std::string replacement = "\uFFFD";
    const struct {
        std::string given, in_json, on_terminal;
    } names[] = {
        {"</script>\"\\", "</script>\"\\", "</script>\"\\"},
        {"é金🙂", "é金🙂", "é金🙂"},
        {"a\x1b[2J\n\0\x7f"s, "a\x1b[2J\n\0\x7f"s, R"(a\u001b[2J\u000a\u0000\u007f)"},
        {"\u009b\u2028", "\u009b\u2028", R"(\u009b\u2028)"},
        {"caf\xe9", "caf" + replacement, "caf" + replacement},
        {"\xc0\xbc", replacement + replacement, replacement + replacement},  // An overlong `<`.
        {"\xed\xa0\x80", replacement + replacement + replacement, replacement + replacement + replacement},
    };
    for (const auto& [given, in_json, on_terminal] : names) {
        Engine engine;
        engine.tables().set_name(Texture{2}, given);
        const Explanation explanation = engine.explain_items({{}, {given, 2}});
        const std::string json = to_json(explanation);
        EXPECT_EQ(json.find('<'), std::string::npos);
        EXPECT_EQ(nlohmann::json::parse(json)["draws"][1]["label"], in_json);
        const std::string text = to_text(explanation);
        EXPECT_NE(text.find("at \"" + on_terminal + "\": "), std::string::npos) << text;
        EXPECT_NE(text.find("0x1 -> " + on_terminal + "\n"), std::string::npos) << text;
        EXPECT_NE(text.find("0x1 and " + on_terminal + ".\n"), std::string::npos) << text;
    }
}

}  // namespace
}  // namespace drawq::test
