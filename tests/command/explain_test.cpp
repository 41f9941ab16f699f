#include <unistd.h>

#include <nlohmann/json.hpp>

#include "command/process.hpp"
#include "drawq/capture.hpp"

namespace drawq::test {
namespace {

class ExplainCommand : public CommandTest {
protected:
    /// Opens the page in Chromium, runs `script` after the page's own, and gives what that returns.
    nlohmann::json in_browser(const std::string& page, const std::string& script, int width = 1200) {
        std::string html = read(page);
        html.insert(html.rfind("</body>"),
                    "<script>onload = () => { const result = JSON.stringify((() => {" + script +
                        "})()).replace(/[<>&]/g, c => '\\\\u00' + c.charCodeAt(0).toString(16));"
                        "document.documentElement.textContent = result; };</script>");
        write("probe.html", html);
        Words words{"chromium",
                    "--headless",
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-first-run",
                    "--disable-background-networking",
                    "--disable-sync",
                    "--disable-component-update",
                    "--window-size=" + std::to_string(width) + ",800",
                    "--user-data-dir=" + path("profile").string(),
                    "--dump-dom",
                    "file://" + path("probe.html").string()};
        if (geteuid() == 0) words.emplace_back("--no-sandbox");
        const std::string dom = run(words).out;
        const std::size_t first = dom.find('{');
        return nlohmann::json::parse(dom.substr(first, dom.rfind('}') + 1 - first));
    }
};

TEST_F(ExplainCommand, TheFirstTenLinesSayWhatToChangeAndWhatThatSaves) {
    const std::string line = "explain demo:inventory --backend null --texture-slots 1";
    const auto json = nlohmann::json::parse(drawq(line + " --json").out);
    const std::string text = drawq(line).out;
    std::size_t end = 0;
    for (int lines = 0; lines < 10; ++lines) end = text.find('\n', end) + 1;
    const std::string first_lines = text.substr(0, end);
    EXPECT_TRUE(contains(first_lines, "into one atlas"));
    EXPECT_TRUE(contains(first_lines, "Raise the texture slots"));

    for (const auto& advice : json["advice"]) {
        EXPECT_TRUE(contains(first_lines, advice["text"]));
        if (advice["texture_slots"].is_null()) continue;
        const Outcome applied = drawq("explain demo:inventory --backend null --stats - --texture-slots " +
                                      advice["texture_slots"].dump());
        EXPECT_EQ(nlohmann::json::parse(applied.out)["draw_calls"], advice["calls"]);
    }
}

TEST_F(ExplainCommand, AccountsForEveryCallOfA3dFrame) {
    const Outcome outcome = drawq("explain demo:city --backend null --size 64x64 --stats stats.json");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const auto statistics = nlohmann::json::parse(read("stats.json"));
    std::string headline = outcome.out.substr(0, outcome.out.find('\n'));
    std::erase(headline, ',');
    EXPECT_EQ(headline,
              statistics["submitted"].dump() + " draws in " + statistics["draw_calls"].dump() + " calls.");
    EXPECT_TRUE(contains(outcome.out, "pass / bucket"));
}

#ifdef DRAWQ_TOOL_GL

TEST_F(ExplainCommand, ChoosingARowOutlinesItsDrawsAndTheBlocker) {
    if (!is_installed("chromium")) GTEST_SKIP() << "needs chromium";
    const std::string name = "<!--<script><img>&amp;\".json";
    write(name, read("pile.json"));
    ASSERT_EQ(drawq("explain " + name + " --html page.html").status, 0);
    const nlohmann::json seen = in_browser("page.html", R"js(
        const pixel = (canvas, x, y) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];
        const outlineAt = (x, y) => pixel(outlines, x * pictureScale(), y * pictureScale());
        const shownPixel = () => {
            const copy = document.createElement("canvas");
            copy.getContext("2d").drawImage(document.querySelector("img:not([hidden])"), 0, 0);
            return pixel(copy, 44, 44);
        };
        const seen = {title: byId("input").textContent, images: document.images.length,
                      rows: byId("rows").children.length, before: outlineAt(45, 35), picture: shownPixel()};
        byId("rows").children[2].click();
        byId("show-batches").click();
        return {...seen, draw: outlineAt(45, 35), blocker: outlineAt(10, 15), inside: outlineAt(35, 35),
                other: outlineAt(20, 5), by_batch: shownPixel(), color: batches[2].color,
                detail: byId("detail").textContent};)js");

    using Pixel = std::vector<int>;
    EXPECT_EQ(seen["title"], name);
    EXPECT_EQ(seen["images"], 4);
    EXPECT_EQ(seen["rows"], 3);
    EXPECT_EQ(seen["before"], (Pixel{0, 0, 0, 0}));
    EXPECT_EQ(seen["draw"], (Pixel{0x4b, 0xe3, 0xff, 255}));
    EXPECT_EQ(seen["blocker"], (Pixel{0xff, 0x54, 0x70, 255}));
    EXPECT_EQ(seen["inside"], (Pixel{0, 0, 0, 0}));
    EXPECT_EQ(seen["other"], (Pixel{0, 0, 0, 153}));
    EXPECT_TRUE(contains(seen["detail"], "Begun by blend: none"));
    EXPECT_EQ(seen["picture"], (Pixel{0, 0, 255, 255}));
    for (std::size_t i = 0; i < 3; ++i) {
        EXPECT_NEAR(seen["by_batch"][i], 0.75 * seen["color"][i].get<int>() + (i == 2 ? 0.25 * 255 : 0), 1);
    }
}

// The turned bar's bounds hold the whole picture, and it comes last.
TEST_F(ExplainCommand, AClickFindsThePainterAndTheControlsWorkAtBothWidths) {
    if (!is_installed("chromium")) GTEST_SKIP() << "needs chromium";
    capture::Capture frame{.size = {64, 64}};
    const capture::Shape square{.place = {{20, 0}, {0, 20}, {40, 4}}, .color = {255, 0, 0, 255}};
    const capture::Shape bar{
        .blend = blend::screen, .place = {{64, 64}, {-4, 4}, {2, -2}}, .color = {0, 90, 0, 255}};
    frame.steps.emplace_back(capture::Painting{.clear = Color{0, 0, 0, 255}, .shapes = {square, bar}});
    // As many games do, it draws to a texture and then shows that.
    frame.textures.push_back({.name = "screen", .size = {64, 64}});
    std::get<capture::Painting>(frame.steps[0]).target = Texture{1};
    const capture::Shape shown{.texture = Texture{1}, .area = {0, 0, 64, 64}, .place = {{64, 0}, {0, 64}}};
    frame.steps.emplace_back(capture::Painting{.shapes = {shown}});
    write("bar.dqc", *capture::encode(frame));
    ASSERT_EQ(drawq("explain bar.dqc --html page.html").status, 0);
    for (const int width : {1366, 683}) {
        const nlohmann::json seen = in_browser("page.html", R"js(
            const click = (x, y) => {
                const box = outlines.getBoundingClientRect();
                outlines.dispatchEvent(new MouseEvent("click", {clientX: box.left + (x + 0.5) * pictureScale(),
                                                                clientY: box.top + (y + 0.5) * pictureScale()}));
                return chosen;
            };
            const press = key => (document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})), chosen);
            const seen = {clicks: [click(50, 10), click(10, 50), click(30, 30)], address: location.hash};
            filterBy("no such thing");
            seen.says_none = !byId("no-match").hidden;
            click(50, 10);
            seen.rows = byId("rows").children.length;
            seen.keys = ["End", "Home", "Escape"].map(press);
            const fitted = pictureScale();
            byId("zoom-in").click();
            return {...seen, zoom: Math.round(pictureScale() / fitted), zoomed_click: click(30, 30),
                    narrowest: Math.min(...[...byId("rows").firstChild.children].map(cell => cell.offsetWidth)),
                    spills: document.documentElement.scrollWidth > innerWidth};)js",
                                               width);
        EXPECT_EQ(seen["clicks"], (std::vector{0, -1, 1}));
        EXPECT_EQ(seen["address"], "#1");
        EXPECT_EQ(seen["says_none"], true);
        EXPECT_EQ(seen["rows"], 3);
        EXPECT_EQ(seen["keys"], (std::vector{2, 0, -1}));
        EXPECT_EQ(seen["zoom"], 2);
        EXPECT_EQ(seen["zoomed_click"], 1);
        EXPECT_GE(seen["narrowest"], 40);
        EXPECT_EQ(seen["spills"], false);
    }
}

#endif

TEST_F(ExplainCommand, APageOf28200BatchesHoldsOnlyTheRowsInSight) {
    if (!is_installed("chromium")) GTEST_SKIP() << "needs chromium";
    ASSERT_EQ(drawq("explain demo:sprites --backend null --batching none --html page.html").status, 0);
    const nlohmann::json seen = in_browser("page.html", R"js(
        batches[28000].differences[0].after = draws[28000].label = "<img>needle";
        byId("list").scrollTop = 1e9;
        byId("list").onscroll();
        const seen = {rows: byId("rows").children.length, last: byId("rows").lastChild.firstChild.textContent};
        byId("filter").value = "NEEDLE";
        byId("filter").dispatchEvent(new Event("input"));
        byId("rows").firstChild.click();
        return {...seen, found: byId("rows").textContent, images: document.images.length};)js");
    EXPECT_LT(seen["rows"], 50);
    EXPECT_EQ(seen["last"], "28199");
    EXPECT_TRUE(contains(seen["found"], "<img>needleunbatched<img>needle"));
    EXPECT_TRUE(seen["found"].get<std::string>().starts_with("280001"));
    EXPECT_EQ(seen["images"], 4);
}

}  // namespace
}  // namespace drawq::test
