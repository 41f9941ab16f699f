#include "view/viewer.hpp"

#include <imgui.h>

#include <algorithm>
#include <vector>

#include "command/outputs.hpp"
#include "command/renderer.hpp"
#include "drawq/imgui.hpp"
#include "scene/input.hpp"
#include "view/controls.hpp"
#include "view/window.hpp"

namespace drawq::command {
namespace {

constexpr Size least_window{960, 600};
constexpr std::size_t frames_in_median = 31;

/// The window is always GL's. A Vulkan device draws the scene without one, and each picture is copied over.
class Viewer {
public:
    Viewer(const Options& options, Window& window, gl::Device& window_device, Device& scene_device,
           Renderer& renderer, imgui::Renderer& overlay)
        : options_(options),
          window_(window),
          window_device_(window_device),
          scene_device_(scene_device),
          renderer_(renderer),
          overlay_(overlay),
          copy_(window_device),
          window_frame_(window_device) {}

    Status run() {
        show_window();
        for (std::uint32_t frames = 1;; ++frames) {
            if (Status status = draw_frame(); !status.ok()) return status;
            if (controls_.close || frames == options_.frames) return write_last_frame();
            window_.swap();
        }
    }

private:
    void show_window() {
        const Size natural = renderer_.scene().natural_size();
        window_.show(options_.size.value_or(Size{std::max(natural.width, least_window.width),
                                                 std::max(natural.height, least_window.height)}));
        controls_.is_3d = renderer_.scene().is_3d();
        controls_.time = options_.time;
        if (controls_.is_3d || options_.size) return;
        const auto share = [](std::int32_t room, std::int32_t side) {
            return side > room ? static_cast<float>(room) / static_cast<float>(side) : 1.0F;
        };
        controls_.home.zoom = std::min(share(window_.size().width, natural.width),
                                       share(window_.size().height, natural.height));
        controls_.navigation = controls_.home;
    }

    Status draw_frame() {
        FrameOptions& frame_options = renderer_.frame().options();
        const Input input = window_.poll();
        controls_.close = input.close;
        for (const std::int32_t key : input.keys) press_key(key, controls_, frame_options);
        follow_mouse(controls_);
        if (controls_.playing && !recent_.empty()) controls_.time += ImGui::GetIO().DeltaTime;

        const Result<Measurement> drawn =
            renderer_.draw(window_.size(), controls_.time, controls_.navigation);
        if (!drawn.ok()) return drawn.status();
        if (recent_.size() == frames_in_median) recent_.erase(recent_.begin());
        recent_.push_back(*drawn);

        if (controls_.shows_overlay)
            show_overlay(median_of(recent_), scene_device_, controls_, frame_options);
        ImGui::Render();
        return present();
    }

    Result<gl::Name> picture_framebuffer() {
        if (&scene_device_ == &window_device_) return window_device_.native(renderer_.offscreen().target());
        const Result<Image> image = renderer_.read();
        if (!image.ok()) return image.status();
        Status status = copy_.resize(image->size);
        if (status.ok()) {
            status = window_device_.update(copy_.color(), {0, 0, image->size.width, image->size.height},
                                           std::as_bytes(std::span(image->pixels)));
        }
        if (!status.ok()) return status;
        return window_device_.native(copy_.target());
    }

    /// In a frame of its own, so that the overlay is not among the figures that it shows.
    Status present() {
        const Result<gl::Name> picture = picture_framebuffer();
        if (!picture.ok()) return picture.status();
        window_frame_.begin();
        Pass& pass = window_frame_.add_pass({.name = "window", .view = {.size = window_.size()}});
        pass.add_bucket({.name = "picture"}).recorder().submit(std::uint64_t{0}, [this, name = *picture] {
            window_.paint(name);
        });
        if (Status status = pass.finish(); !status.ok()) return status;
        overlay_.draw(window_frame_, *ImGui::GetDrawData());
        return window_frame_.end();
    }

    Status write_last_frame() {
        std::vector<Output> outputs;
        if (!options_.picture.empty()) {
            Result<std::string> png = encode_png(window_.screenshot());
            if (!png.ok()) return png.status();
            outputs.push_back({options_.picture, *std::move(png)});
        }
        if (!options_.stats.empty()) {
            outputs.push_back({options_.stats, statistics_json(median_of(recent_), scene_device_.name())});
        }
        return write_outputs(outputs);
    }

    const Options& options_;
    Window& window_;
    gl::Device& window_device_;
    Device& scene_device_;
    Renderer& renderer_;
    imgui::Renderer& overlay_;
    Offscreen copy_;
    Frame window_frame_;
    Controls controls_;
    std::vector<Measurement> recent_;
};

}  // namespace

Status run_view(const Options& options) {
    if (const Result<tool::InputKind> kind = tool::input_kind(options.input); !kind.ok())
        return kind.status();
    const Result<std::unique_ptr<Window>> window = Window::open(
        options.input + " - drawq", options.backend == BackendKind::gles ? gl::Api::gles : gl::Api::gl);
    if (!window.ok()) return window.status();
    const Result<std::unique_ptr<gl::Device>> window_device = gl::Device::adopt();
    if (!window_device.ok()) return window_device.status();
    const Result<std::unique_ptr<imgui::Renderer>> overlay = imgui::Renderer::create(**window_device);
    if (!overlay.ok()) return overlay.status();

    const Result<std::unique_ptr<Device>> other_device =
        options.backend == BackendKind::vulkan ? open_device(options.backend) : std::unique_ptr<Device>();
    if (!other_device.ok()) return other_device.status();
    Device& scene_device = *other_device ? **other_device : **window_device;
    const Result<std::unique_ptr<Renderer>> renderer = Renderer::open(options, scene_device);
    if (!renderer.ok()) return renderer.status();
    return Viewer(options, **window, **window_device, scene_device, **renderer, **overlay).run();
}

}  // namespace drawq::command
