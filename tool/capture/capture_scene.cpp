// A .dqc file as a scene.
#include <fmt/core.h>

#include "drawq/assets/file.hpp"
#include "drawq/capture.hpp"
#include "scene/scene.hpp"

namespace drawq::tool {
namespace {

class CaptureScene final : public Scene {
public:
    explicit CaptureScene(capture::Player player) : player_(std::move(player)) {}

    [[nodiscard]] Size natural_size() const override { return player_.capture().size; }
    [[nodiscard]] bool is_3d() const override { return false; }
    [[nodiscard]] bool is_recorded() const override { return true; }
    [[nodiscard]] std::vector<std::string> notes() const override { return player_.capture().notes; }

    Status record(Frame& frame, const Shot& shot) override {
        const Navigation& moved = shot.navigation;
        return player_.play(
            frame, shot.target, shot.size,
            sprite::translate(moved.pan_x, moved.pan_y) * sprite::scale(moved.zoom, moved.zoom));
    }

private:
    capture::Player player_;
};

}  // namespace

OpenedScene open_capture(const std::filesystem::path& path, Device& device) {
    const auto about_file = [&](const Status& failure) {
        return Status(failure.error(), fmt::format("{}: {}", path.string(), failure.message()));
    };
    const Result<std::string> file = assets::read_file(path, capture::max_bytes);
    if (!file.ok()) return file.status();
    Result<capture::Capture> capture = capture::decode(*file);
    if (!capture.ok()) return about_file(capture.status());
    Result<capture::Player> player = capture::Player::create(device, *std::move(capture));
    if (!player.ok()) return about_file(player.status());
    return std::unique_ptr<Scene>(std::make_unique<CaptureScene>(*std::move(player)));
}

}  // namespace drawq::tool
