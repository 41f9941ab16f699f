// Lets the command link while a reader is still being written.
#include "scene/scene.hpp"

namespace drawq::tool {
static Status pending() { return {Error::unsupported_file, "this kind of input is not built yet"}; }
[[gnu::weak]] OpenedScene open_map(const std::filesystem::path&, Device&) { return pending(); }
[[gnu::weak]] OpenedScene open_city_demo(Device&) { return pending(); }
}  // namespace drawq::tool
