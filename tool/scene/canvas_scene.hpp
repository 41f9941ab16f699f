// What the 2D scenes share: a canvas that follows the viewer, and textures that go with the scene.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "drawq/sprite/canvas.hpp"
#include "scene/scene.hpp"

namespace drawq::tool {

class CanvasScene : public Scene {
public:
    CanvasScene(Device& device, sprite::Canvas canvas) : device_(device), canvas_(std::move(canvas)) {}
    CanvasScene(const CanvasScene&) = delete;
    CanvasScene& operator=(const CanvasScene&) = delete;
    ~CanvasScene() override {
        for (const Texture texture : textures_) (void)device_.destroy(texture);  // They are all live.
    }

    /// Makes a `Kind` and calls its `load` with `arguments`.
    template <class Kind, class... Arguments>
    static OpenedScene open(Device& device, const Arguments&... arguments) {
        Result<sprite::Canvas> canvas = sprite::Canvas::create(device);
        if (!canvas.ok()) return canvas.status();
        auto scene = std::make_unique<Kind>(device, *std::move(canvas));
        if (Status status = scene->load(arguments...); !status.ok()) return status;
        return std::unique_ptr<Scene>(std::move(scene));
    }

    [[nodiscard]] bool is_3d() const final { return false; }

protected:
    [[nodiscard]] Device& device() const { return device_; }
    [[nodiscard]] sprite::Canvas& canvas() { return canvas_; }

    void begin(Frame& frame, const Shot& shot, std::string_view name, Color ground) {
        const Navigation& moved = shot.navigation;
        canvas_.begin(frame, {name, shot.target, shot.size, ground});
        canvas_.set_camera(sprite::translate(moved.pan_x, moved.pan_y) *
                           sprite::scale(moved.zoom, moved.zoom));
    }

    void destroy_with_scene(Texture texture) { textures_.push_back(texture); }

    /// `image` has straight alpha.
    Status make_sprite(Image image, std::string_view name, sprite::Sprite& sprite) {
        const Result<sprite::Sprite> made = sprite::create_sprite(device_, std::move(image), name);
        if (!made.ok()) return made.status();
        sprite = *made;
        destroy_with_scene(sprite.texture);
        return {};
    }

private:
    Device& device_;
    sprite::Canvas canvas_;
    std::vector<Texture> textures_;
};

}  // namespace drawq::tool
