// drawq in a Vulkan window: it draws to the images of a swapchain, which is made anew when the window's size
// changes.
//
// With --check it runs under the validation layer, resizes the window itself, checks some pixels and ends.
#include <SDL.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <drawq/sprite/canvas.hpp>
#include <drawq/vulkan.hpp>
#include <string_view>

#include "window.hpp"

namespace {

constexpr drawq::Color orange{255, 128, 0, 255};
constexpr drawq::Color navy{0, 0, 96, 255};

void check(const drawq::Status& status) {
    if (!status.ok()) {
        std::fprintf(stderr, "drawq: %s\n", status.message().c_str());
        std::exit(1);
    }
}

template <class T>
T take(drawq::Result<T> result) {
    check(result.status());
    return *std::move(result);
}

class Presenter {
public:
    explicit Presenter(Window& window)
        : window_(window),
          device_(take(drawq::vulkan::Device::adopt({.instance = window.instance,
                                                     .physical_device = window.physical_device,
                                                     .device = window.device,
                                                     .queue = window.queue,
                                                     .queue_family = window.queue_family,
                                                     .debug_utils = true}))),
          canvas_(take(drawq::sprite::Canvas::create(*device_))),
          frame_(*device_) {
        for (VkSemaphore& semaphore : available_) semaphore = window.make_semaphore();
    }

    /// Gives false if there was no image to draw to. It fills `screenshot` unless that is null.
    bool show_frame(drawq::Image* screenshot) {
        const VkExtent2D extent = window_.current_extent();
        if (extent.width == 0 || extent.height == 0) return false;
        if (is_outdated_ || extent.width != window_.extent.width || extent.height != window_.extent.height)
            resize();
        if (screens_.empty()) return false;  // The window was minimised meanwhile.

        VkSemaphore available = available_[frames_ % available_.size()];
        uint32_t index = 0;
        if (!succeeded(
                vkAcquireNextImageKHR(window_.device, window_.swapchain, UINT64_MAX, available, {}, &index)))
            return false;
        check(device_->acquired(screens_[index].image, available));
        draw(screens_[index].target);
        if (screenshot != nullptr) *screenshot = take(device_->read(screens_[index].image));
        check(device_->ready_to_present(screens_[index].image, drawn_[index]));
        ++frames_;
        return succeeded(window_.present(index, drawn_[index]));
    }

private:
    struct Screen {
        drawq::Texture image;
        drawq::Target target;
    };

    bool succeeded(VkResult result) {
        is_outdated_ = is_outdated_ || result != VK_SUCCESS;
        if (result != VK_ERROR_OUT_OF_DATE_KHR) require(result);
        return result != VK_ERROR_OUT_OF_DATE_KHR;
    }

    void resize() {
        for (const Screen& screen : screens_) {
            check(device_->destroy(screen.target));
            check(device_->destroy(screen.image));
        }
        screens_.clear();
        check(device_->wait());
        require(vkQueueWaitIdle(window_.queue));
        for (VkImage image : window_.remake_swapchain()) {
            const drawq::vulkan::NativeImage native{image, window_.format.format, window_.usage,
                                                    VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
            const drawq::Texture texture = take(device_->import_texture(native, {.size = size()}));
            screens_.push_back({texture, take(device_->create_target({texture}))});
        }
        while (drawn_.size() < screens_.size()) drawn_.push_back(window_.make_semaphore());
        is_outdated_ = false;
    }

    [[nodiscard]] drawq::Size size() const {
        return {static_cast<int>(window_.extent.width), static_cast<int>(window_.extent.height)};
    }

    /// A square stays in the bottom right corner, and a bar runs along the top.
    void draw(drawq::Target target) {
        const auto width = static_cast<float>(size().width);
        const auto height = static_cast<float>(size().height);
        frame_.begin();
        canvas_.begin(frame_, {.target = target, .size = size()});
        canvas_.fill({0, 0, width, height}, {}, {.color = navy});
        canvas_.fill({width - 32, height - 32, 32, 32}, {}, {.color = orange});
        canvas_.fill({static_cast<float>(frames_ % window_.extent.width), 0, 16, 8}, {}, {.color = orange});
        check(frame_.end());
    }

    Window& window_;
    std::unique_ptr<drawq::vulkan::Device> device_;
    drawq::sprite::Canvas canvas_;
    drawq::Frame frame_;
    std::vector<Screen> screens_;
    // One more than `Options::frames_in_flight`, so that the GPU has finished with each before its next turn.
    std::array<VkSemaphore, 3> available_{};
    std::vector<VkSemaphore> drawn_;  // One for each image.
    uint32_t frames_ = 0;
    bool is_outdated_ = true;
};

bool shows_the_square_at(Window& window, Presenter& presenter, drawq::Size size) {
    SDL_SetWindowSize(window.native, size.width, size.height);
    for (int frame = 0; frame < 8; ++frame) {
        SDL_PumpEvents();
        presenter.show_frame(nullptr);
    }
    drawq::Image picture;
    if (!presenter.show_frame(&picture) || picture.size != size) return false;
    std::printf("presented at %d x %d\n", size.width, size.height);
    const std::size_t corner = picture.pixels.size() - 1;
    return picture.pixels[corner - 31] == orange && picture.pixels[corner - 32] == navy;
}

}  // namespace

int main(int count, char** arguments) {
    const bool checks = count > 1 && std::string_view(arguments[1]) == "--check";
    Window window(320, 200, checks);
    Presenter presenter(window);
    if (checks) {
        for (const drawq::Size size : {drawq::Size{320, 200}, {400, 260}, {150, 90}}) {
            if (!shows_the_square_at(window, presenter, size)) return 1;
        }
        return 0;
    }
    while (!SDL_QuitRequested()) {
        SDL_FlushEvents(SDL_WINDOWEVENT, SDL_LASTEVENT);
        if (!presenter.show_frame(nullptr)) SDL_Delay(16);
    }
    return 0;
}
