#include "vulkan/labels.hpp"

#include <algorithm>
#include <array>

namespace drawq::vulkan {
namespace {

/// A copy with a zero after it, made without allocating. A long name is cut between two UTF-8 characters.
std::array<char, 256> terminated(std::string_view name) {
    std::array<char, 256> copy{};
    std::size_t size = std::min(name.size(), copy.size() - 1);
    while (size > 0 && size < name.size() && (static_cast<unsigned char>(name[size]) & 0xC0U) == 0x80) --size;
    name.copy(copy.data(), size);
    return copy;
}

}  // namespace

void name_handle(const Gpu& gpu, VkObjectType type, std::uint64_t handle, std::string_view name) {
    if (!gpu.debug_utils || name.empty()) return;
    const std::array text = terminated(name);
    const VkDebugUtilsObjectNameInfoEXT info{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr,
                                             type, handle, text.data()};
    // It fails only without memory, and the object works as well unnamed.
    static_cast<void>(gpu.SetDebugUtilsObjectNameEXT(gpu.device, &info));
}

void Label::change(std::string_view name) {
    if (!gpu_.debug_utils || (name.data() == name_.data() && name.size() == name_.size())) return;
    if (!name_.empty()) gpu_.CmdEndDebugUtilsLabelEXT(commands_);
    name_ = name;
    if (name.empty()) return;
    const std::array text = terminated(name);
    const VkDebugUtilsLabelEXT label{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, text.data()};
    gpu_.CmdBeginDebugUtilsLabelEXT(commands_, &label);
}

}  // namespace drawq::vulkan
