#include "c/handles.hpp"
#include "drawq/vulkan.hpp"

using namespace drawq;
using namespace drawq::capi;

namespace {

Fault unless_vulkan(const drawq_backend* device, Fault earlier) {
    return earlier || device->kind == drawq_backend::Kind::vulkan
               ? earlier
               : invalid("the back end is no Vulkan device");
}

vulkan::Device& vulkan_of(const drawq_backend* device) {
    return device->device<vulkan::Device>();
}

/// Each of Vulkan's enumerations holds any number of 31 bits.
template <class Enum>
Enum vulkan_enum(uint32_t number, Input& in) {
    in.require(number >> 31 == 0, "a number is out of the range of Vulkan's enumerations");
    return static_cast<Enum>(in.failed() ? 0 : number);
}

vulkan::Options vulkan_options_of(const drawq_vulkan_options& given) {
    vulkan::Options options;
    options.frames_in_flight = or_default(given.frames_in_flight, options.frames_in_flight);
    if (given.validation != nullptr) {
        options.validation = [given](std::string_view message) {
            given.validation(given.user, message.data(), message.size());
        };
    }
    return options;
}

}  // namespace

drawq_status drawq_vulkan_create(const drawq_vulkan_options* options, drawq_backend** device,
                                 drawq_error* error) {
    return make(device, error, DRAWQ_GIVEN(device), [&] {
        return wrap_device(drawq_backend::Kind::vulkan,
                           vulkan::Device::create(vulkan_options_of(or_zeros(options))));
    });
}

drawq_status drawq_vulkan_adopt(const drawq_vulkan_device* native, const drawq_vulkan_options* options,
                                drawq_backend** device, drawq_error* error) {
    return make(device, error, DRAWQ_GIVEN(native, device), [&] {
        const vulkan::NativeDevice converted{
            .instance = static_cast<VkInstance>(native->instance),
            .physical_device = static_cast<VkPhysicalDevice>(native->physical_device),
            .device = static_cast<VkDevice>(native->device),
            .queue = static_cast<VkQueue>(native->queue),
            .queue_family = native->queue_family,
            .multi_draw = native->multi_draw,
            .pipeline_cache = std::bit_cast<VkPipelineCache>(native->pipeline_cache),
            .get_instance_proc_addr =
                reinterpret_cast<PFN_vkGetInstanceProcAddr>(native->get_instance_proc_addr),
            .anisotropy = native->anisotropy,
            .debug_utils = native->debug_utils};
        return wrap_device(drawq_backend::Kind::vulkan,
                           vulkan::Device::adopt(converted, vulkan_options_of(or_zeros(options))));
    });
}

drawq_status drawq_vulkan_native_device(drawq_backend* device, drawq_vulkan_device* native,
                                        drawq_error* error) {
    return make(native, error, unless_vulkan(device, DRAWQ_GIVEN(device, native)), [&] {
        const vulkan::NativeDevice own = vulkan_of(device).native();
        return drawq_vulkan_device{
            .instance = own.instance,
            .physical_device = own.physical_device,
            .device = own.device,
            .queue = own.queue,
            .queue_family = own.queue_family,
            .multi_draw = own.multi_draw,
            .pipeline_cache = std::bit_cast<uint64_t>(own.pipeline_cache),
            .get_instance_proc_addr = reinterpret_cast<void (*)()>(own.get_instance_proc_addr),
            .anisotropy = own.anisotropy,
            .debug_utils = own.debug_utils};
    });
}

drawq_status drawq_vulkan_record_into(drawq_backend* device, void* command_buffer, drawq_error* error) {
    return guard(error, unless_vulkan(device, DRAWQ_GIVEN(device, command_buffer)),
                 [&] { return vulkan_of(device).record_into(static_cast<VkCommandBuffer>(command_buffer)); });
}

drawq_status drawq_vulkan_enter_pass(drawq_backend* device, const drawq_vulkan_pass* pass,
                                     drawq_error* error) {
    return guard(error, unless_vulkan(device, DRAWQ_GIVEN(device, pass)), [&] {
        Input in;
        const auto format = [&](uint32_t number) { return vulkan_enum<VkFormat>(number, in); };
        const uint32_t* const more = pass->more_color_formats;
        const vulkan::NativePass converted{
            .render_pass = std::bit_cast<VkRenderPass>(pass->render_pass),
            .subpass = pass->subpass,
            .color_format = format(pass->color_format),
            .depth_format = format(pass->depth_format),
            .stencil_format = format(pass->stencil_format),
            .samples = vulkan_enum<VkSampleCountFlagBits>(or_default(pass->samples, 1), in),
            .secondary = pass->secondary,
            .more_color_formats = {format(more[0]), format(more[1]), format(more[2])},
            .linear_light = pass->linear_light};
        return in.failed() ? in.status() : vulkan_of(device).enter_pass(converted);
    });
}

drawq_status drawq_vulkan_leave_pass(drawq_backend* device, drawq_error* error) {
    return guard(error, unless_vulkan(device, DRAWQ_GIVEN(device)),
                 [&] { return vulkan_of(device).leave_pass(); });
}

drawq_status drawq_vulkan_submitted(drawq_backend* device, drawq_error* error) {
    return guard(error, unless_vulkan(device, DRAWQ_GIVEN(device)),
                 [&] { return vulkan_of(device).submitted(); });
}

drawq_status drawq_vulkan_wait_for(drawq_backend* device, uint64_t semaphore, uint64_t value, uint32_t stages,
                                   drawq_error* error) {
    return guard(error, unless_vulkan(device, DRAWQ_GIVEN(device)), [&] {
        return vulkan_of(device).wait_for(std::bit_cast<VkSemaphore>(semaphore), value,
                                          or_default(stages, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT));
    });
}

drawq_status drawq_vulkan_signal(drawq_backend* device, uint64_t semaphore, uint64_t value,
                                 drawq_error* error) {
    return guard(error, unless_vulkan(device, DRAWQ_GIVEN(device)),
                 [&] { return vulkan_of(device).signal(std::bit_cast<VkSemaphore>(semaphore), value); });
}

drawq_status drawq_vulkan_acquired(drawq_backend* device, drawq_texture image, uint64_t semaphore,
                                   drawq_error* error) {
    return guard(error, unless_vulkan(device, DRAWQ_GIVEN(device)), [&] {
        return vulkan_of(device).acquired(as<Texture>(image), std::bit_cast<VkSemaphore>(semaphore));
    });
}

drawq_status drawq_vulkan_ready_to_present(drawq_backend* device, drawq_texture image, uint64_t semaphore,
                                           drawq_error* error) {
    return guard(error, unless_vulkan(device, DRAWQ_GIVEN(device)), [&] {
        return vulkan_of(device).ready_to_present(as<Texture>(image), std::bit_cast<VkSemaphore>(semaphore));
    });
}

drawq_status drawq_vulkan_command_buffer(drawq_backend* device, void** command_buffer, drawq_error* error) {
    return make(command_buffer, error, unless_vulkan(device, DRAWQ_GIVEN(device, command_buffer)),
                [&]() -> Result<void*> {
                    const Result<VkCommandBuffer> commands = vulkan_of(device).command_buffer();
                    if (!commands.ok()) return commands.status();
                    return static_cast<void*>(*commands);
                });
}

drawq_status drawq_vulkan_import_texture(drawq_backend* device, const drawq_vulkan_image* image,
                                         const drawq_texture_desc* desc, drawq_texture* texture,
                                         drawq_error* error) {
    return make(texture, error, unless_vulkan(device, DRAWQ_GIVEN(device, image, desc, texture)),
                [&]() -> Result<Texture> {
                    Input in;
                    const TextureDesc converted = in.texture_desc(*desc);
                    const vulkan::NativeImage native{.image = std::bit_cast<VkImage>(image->image),
                                                     .format = vulkan_enum<VkFormat>(image->format, in),
                                                     .usage = image->usage,
                                                     .layout = vulkan_enum<VkImageLayout>(image->layout, in)};
                    if (in.failed()) return in.status();
                    return vulkan_of(device).import_texture(native, converted);
                });
}

drawq_status drawq_vulkan_import_buffer(drawq_backend* device, uint64_t native, size_t size, uint32_t usage,
                                        drawq_buffer* buffer, drawq_error* error) {
    return make(buffer, error, unless_vulkan(device, DRAWQ_GIVEN(device, buffer)), [&] {
        return vulkan_of(device).import_buffer(std::bit_cast<VkBuffer>(native), size, usage);
    });
}

drawq_status drawq_vulkan_native_image(drawq_backend* device, drawq_texture texture,
                                       drawq_vulkan_image* image, drawq_error* error) {
    return make(
        image, error, unless_vulkan(device, DRAWQ_GIVEN(device, image)), [&]() -> Result<drawq_vulkan_image> {
            const Result<vulkan::NativeImage> own = vulkan_of(device).native(as<Texture>(texture));
            if (!own.ok()) return own.status();
            return drawq_vulkan_image{std::bit_cast<uint64_t>(own->image), static_cast<uint32_t>(own->format),
                                      own->usage, static_cast<uint32_t>(own->layout)};
        });
}

drawq_status drawq_vulkan_native_buffer(drawq_backend* device, drawq_buffer buffer, uint64_t* native,
                                        drawq_error* error) {
    return make(native, error, unless_vulkan(device, DRAWQ_GIVEN(device, native)), [&]() -> Result<uint64_t> {
        const Result<VkBuffer> own = vulkan_of(device).native(as<Buffer>(buffer));
        if (!own.ok()) return own.status();
        return std::bit_cast<uint64_t>(*own);
    });
}
