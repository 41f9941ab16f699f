// An instance and a device of drawq's own, with no window.
#pragma once

#include "drawq/vulkan.hpp"
#include "vulkan/features.hpp"

namespace drawq::vulkan {

class Headless {
public:
    Headless() = default;
    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;
    ~Headless();

    Status open(const Options& options);
    [[nodiscard]] const NativeDevice& native() const { return native_; }
    /// Those that are enabled.
    [[nodiscard]] const Features& features() const { return features_; }

private:
    Status open_instance();
    Status choose_device();
    Status open_device();

    /// By way of the loader's one entry point, like every other function that drawq calls.
    template <class Pointer>
    Pointer find(const char* name) const {
        return reinterpret_cast<Pointer>(vkGetInstanceProcAddr(native_.instance, name));
    }

    NativeDevice native_;
    Features features_{};
    std::function<void(std::string_view)> validation_;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

}  // namespace drawq::vulkan
