// Reads a scene file and takes it through a whole frame, with no GPU.
#include <filesystem>
#include <fstream>
#include <random>

#include "bundle.hpp"
#include "scene/scene.hpp"

namespace {

/// The reader opens real files, so it gets a folder with a picture, a sheet and a font.
class SceneFolder {
public:
    SceneFolder() {
        std::filesystem::create_directory(path_);
        write("a.png", drawq::fuzz::grey_picture());
        write("a.json", R"({"frames": {"f": {"frame": {"x": 1, "y": 2, "w": 9, "h": 5}, "rotated": true}}})");
        write("a.fnt",
              "common lineHeight=9\npage id=0 file=a.png\n"
              "char id=63 x=0 y=0 width=5 height=8 xoffset=0 yoffset=1 xadvance=6\n");
    }
    SceneFolder(const SceneFolder&) = delete;
    SceneFolder& operator=(const SceneFolder&) = delete;
    ~SceneFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::filesystem::path write(const char* name, std::string_view bytes) {
        std::ofstream(path_ / name, std::ios::binary) << bytes;
        return path_ / name;
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("drawq-fuzz-" + std::to_string(std::random_device()()));
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace drawq;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    if (text.find_first_of("/\\") != std::string_view::npos) return -1;  // A path could leave the folder.

    static SceneFolder folder;
    NullDevice device;
    const tool::OpenedScene scene = tool::open_scene_file(folder.write("scene.json", text), device);
    if (!scene.ok()) return 0;
    Frame frame(device);
    frame.begin();
    tool::Shot shot;
    shot.size = {64, 64};
    // A scene may be refused here too, as when clips nest too deep.
    (void)(*scene)->record(frame, shot);
    (void)frame.end();
    return 0;
}
