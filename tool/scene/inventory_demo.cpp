// demo:inventory, a clipped and scrolling grid. It is drawn as anyone would first write it, cell by cell and
// with a texture for each picture, so that batching has work to do and `explain` has advice to give.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <string>

#include "scene/canvas_scene.hpp"
#include "scene/demo_art.hpp"
#include "scene/demo_font.hpp"

namespace drawq::tool {
namespace {

class InventoryDemo final : public CanvasScene {
public:
    using CanvasScene::CanvasScene;

    Status load() {
        Result<sprite::Font> font = create_demo_font(device());
        if (!font.ok()) return font.status();
        font_ = *std::move(font);
        destroy_with_scene(font_.pages[0]);
        stock_items();

        Status status = make_sprite(paint(Art::cell, 64), "cell", cell_);
        if (status.ok()) status = make_sprite(paint(Art::glow, 60), "glow", glow_);
        if (status.ok()) status = make_sprite(paint(Art::badge, 16), "badge", badge_);
        if (status.ok()) status = make_sprite(paint(kinds[0].art, 176), "portrait", portrait_);
        for (std::size_t i = 0; i < kinds.size() && status.ok(); ++i) {
            status = make_sprite(paint(kinds[i].art, 44), kinds[i].name, icons_[i]);
        }
        return status;
    }

    [[nodiscard]] Size natural_size() const override { return {1280, 720}; }

    Status record(Frame& frame, const Shot& shot) override {
        begin(frame, shot, "inventory", {16, 17, 26});
        draw_header();
        draw_grid(shot.time);
        draw_details();
        return {};
    }

private:
    struct Kind {
        Art art;
        const char* name;
    };
    static constexpr std::array<Kind, 8> kinds{{{Art::sword, "sword"},
                                                {Art::shield, "shield"},
                                                {Art::potion, "potion"},
                                                {Art::gem, "gem"},
                                                {Art::coin, "coin"},
                                                {Art::key, "key"},
                                                {Art::scroll, "scroll"},
                                                {Art::ring, "ring"}}};
    static constexpr std::array<Color, 4> rarity_colors{
        {{104, 112, 140}, {84, 160, 240}, {184, 112, 244}, {250, 184, 72}}};
    static constexpr Color panel_color{27, 29, 43};
    static constexpr Color line_color{48, 52, 74};
    static constexpr Color dim_text{140, 148, 176};
    static constexpr Color accent = rarity_colors[3];

    static constexpr std::size_t item_count = 500;
    static constexpr std::size_t columns = 13;
    static constexpr float pitch = 70;
    static constexpr sprite::Box window{40, 104, 910, 576};

    struct Item {
        std::size_t kind = 0;
        std::size_t rarity = 0;
        bool is_new = false;
        std::string count;
        std::string label;
    };

    void stock_items() {
        std::mt19937 random(item_count);
        for (std::size_t slot = 0; slot < item_count; ++slot) {
            Item& item = items_.emplace_back();
            const auto luck = random() % 20;
            item.rarity = luck < 13 ? 0 : luck < 17 ? 1 : luck < 19 ? 2 : 3;
            item.kind = random() % kinds.size();
            item.is_new = random() % 7 == 0;
            item.count = std::to_string(2 + random() % (item.rarity == 0 ? 400 : 12));
            item.label = fmt::format("slot {}", slot + 1);
        }
    }

    void write(std::string_view text, float x, float y, float size, Color color,
               std::string_view label = {}) {
        canvas().draw_text(font_, text, sprite::translate(x, y) * sprite::scale(size, size),
                           {.color = color, .label = label});
    }

    void fill(const sprite::Box& box, Color color, std::string_view label) {
        canvas().fill(box, {}, {.color = color, .label = label});
    }

    void draw_header() {
        fill({0, 0, 1280, 72}, panel_color, "header");
        fill({0, 72, 1280, 2}, line_color, "header");
        write("Inventory", 40, 22, 4, {});
        write("500 of 520 slots", 288, 36, 2, dim_text);
        canvas().draw(icons_[4], sprite::translate(1092, 14), {.label = "purse"});
        write("12,480", 1144, 26, 3, accent);
    }

    void draw_grid(double time) {
        constexpr std::size_t rows = (item_count + columns - 1) / columns;
        constexpr float height = rows * pitch;
        const auto progress = static_cast<float>(0.5 - 0.5 * std::cos(time / 4 + 0.55));
        const float scrolled = std::round(progress * (height - window.height));
        constexpr float thumb = window.height * window.height / height;

        fill({24, 92, 952, 600}, panel_color, "grid panel");
        fill({958, window.y, 8, window.height}, line_color, "scroll bar");
        fill({958, window.y + progress * (window.height - thumb), 8, thumb}, dim_text, "scroll bar");
        canvas().push_clip(window);
        for (std::size_t slot = 0; slot < items_.size(); ++slot) {
            const std::size_t row = slot / columns;
            draw_item(items_[slot], window.x + static_cast<float>(slot % columns) * pitch,
                      window.y + static_cast<float>(row) * pitch - scrolled);
        }
        canvas().pop_clip();
    }

    void draw_item(const Item& item, float x, float y) {
        const auto label = [&](std::string_view part) -> std::string_view {
            return label_.assign(part).append(" of ").append(item.label);
        };
        const Color color = rarity_colors[item.rarity];
        canvas().draw(cell_, sprite::translate(x, y), {.color = color, .label = label("cell")});
        if (item.rarity >= 2) {
            canvas().draw(glow_, sprite::translate(x + 2, y + 2),
                          {.color = color, .blend = blend::additive, .label = label("glow")});
        }
        canvas().draw(icons_[item.kind], sprite::translate(x + 10, y + 5), {.label = label("icon")});
        const float left = x + 60 - 2 * sprite::measure(font_, item.count).x;
        write(item.count, left + 1, y + 46, 2, {10, 10, 16}, label("count's shadow"));
        write(item.count, left, y + 45, 2, {}, label("count"));
        if (item.is_new) canvas().draw(badge_, sprite::translate(x + 51, y - 3), {.label = label("badge")});
    }

    void draw_details() {
        fill({992, 92, 264, 600}, panel_color, "details panel");
        canvas().draw(glow_, sprite::translate(1004, 96) * sprite::scale(4, 4),
                      {.color = {250, 184, 72, 150},
                       .blend = blend::additive,
                       .filter = Filter::linear,
                       .label = "portrait's glow"});
        canvas().draw(portrait_, sprite::translate(1036, 128), {.label = "portrait"});
        write("Dawnbringer", 1012, 336, 3, accent);
        write("Legendary sword", 1012, 368, 2, dim_text);

        float y = 412;
        for (const auto& [name, share] : {std::pair{"Damage", 0.9F}, {"Speed", 0.6F}, {"Reach", 0.45F}}) {
            write(name, 1012, y, 2, {});
            fill({1100, y + 3, 136, 8}, line_color, name);
            fill({1100, y + 3, 136 * share, 8}, rarity_colors[1], name);
            y += 28;
        }
        write("Forged in a single\nnight, and quick to\njudge whoever grips\nit by day.", 1012, 512, 2,
              dim_text, "description");
        fill({1012, 628, 224, 44}, accent, "button");
        write("Equip", 1080, 639, 3, panel_color);
    }

    sprite::Font font_;
    sprite::Sprite cell_;
    sprite::Sprite glow_;
    sprite::Sprite badge_;
    sprite::Sprite portrait_;
    std::array<sprite::Sprite, kinds.size()> icons_;
    std::vector<Item> items_;
    std::string label_;  // Scratch, so that a warm frame allocates nothing.
};

}  // namespace

OpenedScene open_inventory_demo(Device& device) {
    return CanvasScene::open<InventoryDemo>(device);
}

}  // namespace drawq::tool
