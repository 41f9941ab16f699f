// The C interface from C++17, where a function of the user's may throw.
#include <drawq/drawq.h>

#include <array>
#include <cstring>
#include <stdexcept>

#include "tinted_shader.h"

static_assert(__cplusplus == 201703L, "drawq::c must not raise the standard of its users");

namespace {

bool sorts() {
    const std::array<std::uint64_t, 3> keys{30, 10, 20};
    std::array<std::uint32_t, 3> order{};
    drawq_sorter* const sorter = drawq_sorter_create();
    const drawq_status status = drawq_sort(sorter, keys.data(), keys.size(), order.data());
    drawq_sorter_destroy(sorter);
    return status == DRAWQ_OK && order == std::array<std::uint32_t, 3>{1, 2, 0};
}

bool an_exception_becomes_a_status() {
#if defined(__cpp_exceptions)
    drawq_backend* device = nullptr;
    drawq_frame* frame = nullptr;
    drawq_pass* pass = nullptr;
    drawq_pass_desc desc{};
    desc.view.size = {1, 1};
    desc.begin = [](void*, drawq_error*) -> drawq_status { throw std::runtime_error("from the hook"); };
    drawq_error error{};
    drawq_null_create(nullptr, &device, nullptr);
    drawq_frame_create(device, nullptr, nullptr, &frame, nullptr);
    drawq_frame_begin(frame, nullptr);
    drawq_frame_add_pass(frame, &desc, &pass, nullptr);
    const drawq_status status = drawq_frame_end(frame, &error);
    drawq_frame_destroy(frame);
    drawq_backend_destroy(device);
    return status == DRAWQ_ERROR_EXCEPTION && std::strcmp(error.message, "from the hook") == 0;
#else
    return true;
#endif
}

}  // namespace

int main() {
    const bool has_text = std::strstr(tinted_shader.vertex.glsl, "// \"Gr\xC3\xB6\xC3\x9F") != nullptr;
    return sorts() && an_exception_becomes_a_status() && has_text && tinted_shader.compute.glsl == nullptr
               ? 0
               : 1;
}
