// A table of draws as a scene. Each texture becomes a see-through colour, and each state a shader of its
// name.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "capture/draw_table.hpp"
#include "drawq/assets/file.hpp"
#include "scene/canvas_scene.hpp"
#include "table_state_shader.hpp"

namespace drawq::tool {
namespace {

constexpr std::size_t most_table_states = 1024;

Color color_of_texture(std::size_t number) {
    const auto wave = [number](double phase) {
        return static_cast<std::uint8_t>(150 + 100 * std::cos(2.4 * static_cast<double>(number) + phase));
    };
    return {wave(0), wave(2.1), wave(4.2), 200};
}

class TableScene final : public CanvasScene {
public:
    using CanvasScene::CanvasScene;
    ~TableScene() override {
        for (const auto& [name, effect] : effects_) (void)device().destroy(effect.shader);
    }

    Status load(const std::filesystem::path& path) {
        const Result<std::string> text = assets::read_file(path);
        if (!text.ok()) return text.status();
        Result<std::vector<TableDraw>> draws = read_draw_table(*text);
        Status status = draws.status();
        if (draws.ok()) draws_ = *std::move(draws);
        for (const TableDraw& draw : draws_) {
            if (status.ok()) status = add(draw);
        }
        return status.ok() ? status : Status(status.error(), path.string() + ": " + status.message());
    }

    [[nodiscard]] Size natural_size() const override { return size_; }
    [[nodiscard]] bool is_recorded() const override { return true; }
    [[nodiscard]] std::vector<std::string> notes() const override {
        return {
            "a table gives no texture sizes or pixels, so drawq's count assumes that its textures fit in one "
            "page and that no draw is opaque"};
    }

    Status record(Frame& frame, const Shot& shot) override {
        begin(frame, shot, "table", {22, 25, 31, 255});
        for (const TableDraw& draw : draws_) {
            const auto [left, top, right, bottom] = draw.bounds;
            canvas().draw(
                sprites_[draw.texture],
                sprite::translate(left, top) * sprite::scale(right - left, bottom - top),
                {.effect = &effects_[draw.state], .label = draw.label.empty() ? draw.texture : draw.label});
        }
        return {};
    }

private:
    Status add(const TableDraw& draw) {
        const auto side = [](float edge) {
            return static_cast<std::int32_t>(std::ceil(std::clamp(edge, 1.0F, 1e9F)));
        };
        size_ = {std::max(size_.width, side(draw.bounds.right)),
                 std::max(size_.height, side(draw.bounds.bottom))};
        if (!effects_.contains(draw.state)) {
            if (effects_.size() == most_table_states)
                return {Error::limit_exceeded,
                        fmt::format("there are over {} different states", most_table_states)};
            ShaderSource source = table_state_shader;
            source.name = draw.state.empty() ? std::string_view("no state") : draw.state;
            const Result<Shader> shader = device().create_shader(source);
            if (!shader.ok()) return shader.status();
            effects_[draw.state].shader = *shader;
        }
        if (sprites_.contains(draw.texture)) return {};
        const Image image{{1, 1}, {color_of_texture(sprites_.size())}};
        return make_sprite(image, draw.texture.empty() ? "no texture" : draw.texture, sprites_[draw.texture]);
    }

    std::vector<TableDraw> draws_;
    std::map<std::string, sprite::Sprite> sprites_;
    std::map<std::string, sprite::Effect> effects_;
    Size size_;
};

}  // namespace

OpenedScene open_draw_table(const std::filesystem::path& path, Device& device) {
    return CanvasScene::open<TableScene>(device, path);
}

}  // namespace drawq::tool
