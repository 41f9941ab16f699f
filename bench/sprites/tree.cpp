// The CPU cost of the node tree, from the first edit to the end of the frame, with no rasterising.
#include "drawq/sprite/tree.hpp"

#include <cmath>
#include <random>

#include "sprites/sections.hpp"
#include "support/race.hpp"

namespace drawq::bench {
namespace {

using sprite::NodeId;
using sprite::Tree;
using sprite::Vec2;

class Stage {
public:
    static constexpr Size screen{1920, 1080};

    template <class Draw>
    Status attempt(const Draw& draw) {
        frame_.begin();
        canvas.begin(frame_, {.size = screen});
        draw();
        return frame_.end();
    }

    /// `seen` is the number of sprites that must reach the frame.
    void draw(Tree& tree, std::size_t seen, const sprite::Transform& camera = {}) {
        require(attempt([&] {
            canvas.set_camera(camera);
            tree.draw(canvas);
        }));
        require(frame_.stats().submitted == seen, "the tree drew another number of sprites");
    }

    /// At least 100 pixels within the screen.
    Vec2 place_in_view() { return {between(100, 1800), between(100, 960)}; }
    Vec2 place_out_of_view() { return {between(-30'000, 30'000), between(3000, 30'000)}; }
    float between(float least, float most) { return std::uniform_real_distribution(least, most)(random_); }

    NodeId add(Tree& tree, sprite::Node node, NodeId parent = {}) const {
        node.content = picture;
        return value_of(tree.add(std::move(node), parent));
    }

    NullDevice device;
    sprite::Canvas canvas = value_of(sprite::Canvas::create(device));
    sprite::Sprite picture = value_of(sprite::create_sprite(device, {{16, 16}, std::vector<Color>(256)}));

private:
    Frame frame_{device};
    std::mt19937 random_{1};
};

/// Sprites in view that sway about their homes.
class Movers {
public:
    Movers(Stage& stage, Tree& tree, std::size_t count, NodeId parent = {}) : tree_(tree) {
        for (std::size_t i = 0; i < count; ++i) {
            homes_.push_back(stage.place_in_view());
            ids_.push_back(stage.add(tree, {}, parent));
        }
    }

    template <class Place>
    void step(const Place& place) {
        const float sway = 40 * std::sin(time_ += 0.05F);
        for (std::size_t i = 0; i < homes_.size(); ++i) {
            place(i, Vec2{homes_[i].x + sway, homes_[i].y + (i % 2 == 0 ? sway : -sway)});
        }
    }
    void edit() {
        step([&](std::size_t i, Vec2 position) { tree_.edit(ids_[i])->position = position; });
    }

private:
    Tree& tree_;
    std::vector<Vec2> homes_;
    std::vector<NodeId> ids_;
    float time_ = 0;
};

void race_moving_sprites(Stage& stage) {
    fmt::print(
        "\n## A sprite in a tree, in ns\n\n| Sprites | Canvas::draw | Tree, still | Tree, edited | Edited "
        "against "
        "Canvas::draw (at most 2x) |\n|--:|--:|--:|--:|--:|\n");
    for (const std::size_t count : {1000U, 100'000U, 1'000'000U}) {
        Tree tree;
        Movers movers(stage, tree, count);
        Tree still;
        for (std::size_t i = 0; i < count; ++i) stage.add(still, {.position = stage.place_in_view()});
        const auto immediate = [&] {
            require(stage.attempt([&] {
                movers.step([&](std::size_t, Vec2 position) {
                    stage.canvas.draw(stage.picture, sprite::translate(position.x, position.y));
                });
            }));
        };
        const auto edited = [&] {
            movers.edit();
            stage.draw(tree, count);
        };
        const std::vector<double> times = race({immediate, [&] { stage.draw(still, count); }, edited}, count,
                                               static_cast<int>(3 + 1'000'000 / count));
        fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} | {:.2f}x |\n", count, times[0], times[1], times[2],
                   times[2] / times[0]);
    }
}

void race_still_nodes(Stage& stage) {
    fmt::print(
        "\n## 2,000 y-sorted movers among still siblings out of view, in microseconds a frame\n\n"
        "| Still siblings | What else moves | Without | With | Ratio (at most 1.5x) "
        "|\n|--:|---|--:|--:|--:|\n");
    constexpr std::size_t count = 2000;
    for (const int siblings : {100'000, 1'000'000}) {
        std::array<Tree, 2> trees;
        std::vector<Movers> movers;
        for (Tree& tree : trees) {
            tree.edit({})->y_sort = true;
            movers.emplace_back(stage, tree, count);
        }
        for (int i = 0; i < siblings; ++i) stage.add(trees[1], {.position = stage.place_out_of_view()});
        for (const std::string_view moving :
             {"nothing", "the camera, which turns and zooms", "their parent"}) {
            const auto frame = [&](std::size_t which) {
                const float sway = stage.between(0, 1);
                sprite::Transform camera;
                if (moving == "their parent") {
                    trees.at(which).edit({})->position.x = sway;
                } else if (moving != "nothing") {
                    camera = sprite::look_at({960 + sway, 540}, Stage::screen, 1 - sway / 100, sway);
                }
                movers[which].edit();
                stage.draw(trees.at(which), count, camera);
            };
            const std::vector<double> times = race({[&] { frame(0); }, [&] { frame(1); }}, 1000, 101);
            fmt::print("| {} | {} | {:.1f} | {:.1f} | {:.2f}x |\n", siblings, moving, times[0], times[1],
                       times[1] / times[0]);
        }
    }
}

void print_cliff(std::string_view what, std::string_view beside, const std::vector<double>& times) {
    fmt::print("| {} | {:.3f} | {} | {:.3f} | {:.2f}x |\n", what, times[0], beside, times[1],
               times[0] / times[1]);
}

void race_one_add(Stage& stage, std::size_t in_view) {
    Tree tree;
    const auto add = [&](Vec2 position) {
        stage.add(tree, {.position = position, .global_z = std::floor(stage.between(-500, 500))});
    };
    for (std::size_t i = 0; i < 500'000; ++i)
        add(i < in_view ? stage.place_in_view() : stage.place_out_of_view());
    const std::string what = fmt::format("One add to 500,000 nodes of mixed global Z, {} in view", in_view);
    const auto add_and_draw = [&] {
        add(stage.place_in_view());
        stage.draw(tree, ++in_view);
    };
    print_cliff(
        what, "no add",
        race({add_and_draw, [&] { stage.draw(tree, in_view); }}, 1'000'000, in_view > 10'000 ? 3 : 31));
}

void build_by_set_parent(bool as_chain) {
    constexpr std::size_t length = 200'000;
    Tree tree;
    std::vector<NodeId> ids(length);
    for (NodeId& id : ids) id = value_of(tree.add({}));
    for (std::size_t i = 1; i < length; ++i) require(tree.set_parent(ids[i], ids[as_chain ? i - 1 : 0]));
}

void race_turned_clips(Stage& stage) {
    std::array<Tree, 2> trees;
    for (Tree& tree : trees) {
        NodeId inside;
        for (int i = 0; i < 250; ++i) {
            inside = value_of(tree.add(
                {.rotation = 0.001F, .clip = sprite::Box{0, 0, 1900, 1000}, .group = &tree == &trees[1]},
                inside));
        }
        for (int i = 0; i < 20'000; ++i) {
            stage.add(tree, {.position = stage.place_in_view(), .global_z = static_cast<double>(i)},
                      i % 2 == 0 ? inside : NodeId{});
        }
    }
    const auto draw = [&](Tree& tree) { return stage.attempt([&] { tree.draw(stage.canvas); }); };
    print_cliff("Refusing 20,000 leaves whose global Z goes in and out of 250 turned clips",
                "drawn as groups",
                race({[&] { require(draw(trees[0]).error() == Error::limit_exceeded, "it was not refused"); },
                      [&] { require(draw(trees[1])); }},
                     1'000'000, 3));
}

}  // namespace

void race_tree() {
    Stage stage;
    race_moving_sprites(stage);
    race_still_nodes(stage);
    fmt::print("\n## Hard cases for a tree\n\n| Case | ms | Beside | ms | Ratio |\n|---|--:|---|--:|--:|\n");
    race_one_add(stage, 5000);
    race_one_add(stage, 500'000);
    print_cliff("Adding 200,000 nodes and chaining them by set_parent", "all under one node",
                race({[] { build_by_set_parent(true); }, [] { build_by_set_parent(false); }}, 1'000'000, 3));
    race_turned_clips(stage);
}

}  // namespace drawq::bench
