// The names that debuggers such as RenderDoc show. Without VK_EXT_debug_utils, all of this does nothing.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "vulkan/gpu.hpp"

namespace drawq::vulkan {

void name_handle(const Gpu& gpu, VkObjectType type, std::uint64_t handle, std::string_view name);

/// A handle is a pointer or an integer, depending on the platform, and always has 64 bits.
template <class Handle>
void name_object(const Gpu& gpu, VkObjectType type, Handle handle, std::string_view name) {
    name_handle(gpu, type, std::bit_cast<std::uint64_t>(handle), name);
}

/// Labels the commands that are recorded while it lives. An empty name is no label.
class Label {
public:
    Label(const Gpu& gpu, VkCommandBuffer commands, std::string_view name = {})
        : gpu_(gpu), commands_(commands) {
        change(name);
    }
    Label(const Label&) = delete;
    Label& operator=(const Label&) = delete;
    ~Label() { change({}); }

    /// Ends the label and begins another, unless `name` is the very same text. It must outlive its label.
    void change(std::string_view name);

private:
    const Gpu& gpu_;
    VkCommandBuffer commands_;
    std::string_view name_;
};

}  // namespace drawq::vulkan
