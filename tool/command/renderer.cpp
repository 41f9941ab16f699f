#include "command/renderer.hpp"

#include <fmt/core.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <chrono>

#include "command/outputs.hpp"
#include "scene/input.hpp"

#ifdef DRAWQ_TOOL_GL
#include "drawq/gl.hpp"
#endif
#ifdef DRAWQ_TOOL_VULKAN
#include "drawq/vulkan.hpp"
#endif

namespace drawq::command {
namespace {

template <class Kind>
Result<std::unique_ptr<Device>> as_device(Result<std::unique_ptr<Kind>> made) {
    if (!made.ok()) return made.status();
    return std::unique_ptr<Device>(*std::move(made));
}

struct Workers {
    explicit Workers(int threads)
        : limit(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads)),
          arena(threads) {}

    tbb::global_control limit;  // Without it oneTBB starts no more threads than there are cores.
    tbb::task_arena arena;
};

FrameOptions with_workers(FrameOptions options, std::optional<std::uint32_t> threads) {
    const int count = threads ? static_cast<int>(*threads) : tbb::info::default_concurrency();
    if (count == 1) return options;
    options.parallel_for = [workers = std::make_shared<Workers>(count)](std::size_t jobs, const Job& job) {
        workers->arena.execute([&] { tbb::parallel_for(std::size_t{0}, jobs, job); });
    };
    return options;
}

Result<std::unique_ptr<Device>> create_device(BackendKind kind) {
    if (kind == BackendKind::null) {
        Capabilities capabilities = NullDevice::default_capabilities;
        capabilities.max_texture_size = max_counted_side;
        return std::unique_ptr<Device>(std::make_unique<NullDevice>(capabilities));
    }
    if (kind == BackendKind::vulkan) {
#ifdef DRAWQ_TOOL_VULKAN
        return as_device(vulkan::Device::create());
#else
        return Status(Error::no_device, "this drawq was built without Vulkan");
#endif
    }
#ifdef DRAWQ_TOOL_GL
    return as_device(gl::Device::create(kind == BackendKind::gles ? gl::Api::gles : gl::Api::gl));
#else
    return Status(Error::no_device, "this drawq was built without OpenGL");
#endif
}

}  // namespace

Result<std::unique_ptr<Device>> open_device(BackendKind kind) {
    Result<std::unique_ptr<Device>> device = create_device(kind);
    if (device.ok()) return device;
    return Status(device.status().error(),
                  fmt::format("--backend {} is not usable here: {}; --backend null counts calls with no GPU",
                              backend_names.at(static_cast<std::size_t>(kind)), device.status().message()));
}

Result<std::unique_ptr<Renderer>> Renderer::open(const Options& options, Device& device) {
    tool::OpenedScene scene = tool::open_scene(options.input, device);
    if (!scene.ok()) return scene.status();
    print_notes((*scene)->notes());
    return std::make_unique<Renderer>(options, device, *std::move(scene));
}

Renderer::Renderer(const Options& options, Device& device, std::unique_ptr<tool::Scene> scene)
    : input_(options.input),
      device_(device),
      scene_(std::move(scene)),
      offscreen_(device, options.backend == BackendKind::null),
      frame_(device, with_workers(options.frame, options.threads)) {}

Result<Measurement> Renderer::draw(Size size, double time, const tool::Navigation& navigation) {
    using Clock = std::chrono::steady_clock;
    using Milliseconds = std::chrono::duration<double, std::milli>;
    if (const Status status = offscreen_.resize(size); !status.ok()) return about_input(status);

    const Clock::time_point start = Clock::now();
    frame_.begin();
    const Status recorded = scene_->record(frame_, {offscreen_.target(), size, time, navigation});
    const Status ended = frame_.end();
    const Clock::time_point handed_over = Clock::now();
    const Status waited = device_.wait();
    const Clock::time_point done = Clock::now();

    for (const Status* status : {&recorded, &ended, &waited}) {
        if (!status->ok()) return about_input(*status);
    }
    return measurement_of(frame_.stats(), Milliseconds(handed_over - start).count(),
                          Milliseconds(done - handed_over).count());
}

Result<Image> Renderer::read() {
    Result<Image> image = device_.read(offscreen_.color());
    if (!image.ok()) return about_input(image.status());
    return image;
}

Status Renderer::about_input(const Status& failure) const {
    if (failure.message().starts_with(input_)) return failure;
    return {failure.error(), input_ + ": " + failure.message()};
}

}  // namespace drawq::command
