// A back end of the user's own, the null device, and the capabilities of any back end.
#include "c/commands.hpp"
#include "c/handles.hpp"

using namespace drawq;
using namespace drawq::capi;

namespace {

/// Either way between `Capabilities` and `drawq_capabilities`.
template <class To, class From>
To convert_capabilities(const From& from) {
    constexpr Capabilities usual;
    To to{};
    to.texture_slots = or_default(from.texture_slots, usual.texture_slots);
    to.max_texture_size = or_default(from.max_texture_size, usual.max_texture_size);
    to.color_attachments = or_default(from.color_attachments, usual.color_attachments);
    to.max_anisotropy = or_default(from.max_anisotropy, usual.max_anisotropy);
    to.preferred_texture_slots = from.preferred_texture_slots;
    to.instancing = from.instancing;
    to.multi_draw = from.multi_draw;
    to.compute = from.compute;
    to.records = from.records;
    to.slow_pixels = from.slow_pixels;
    to.kept_data = from.kept_data;
    to.max_texture_layers = from.max_texture_layers;
    to.max_cube_size = from.max_cube_size;
    to.vertex_storage_buffers = from.vertex_storage_buffers;
    to.fragment_storage_buffers = from.fragment_storage_buffers;
    to.indirect = from.indirect;
    to.gpu_times = from.gpu_times;
    if constexpr (std::is_same_v<To, Capabilities>) {
        to.shaders = !from.lacks_shaders;
    } else {
        to.lacks_shaders = !from.shaders;
    }
    return to;
}

class UsersBackend final : public Backend {
public:
    UsersBackend(const drawq_backend_desc& desc, std::pmr::memory_resource* memory)
        : Backend(memory), to_(desc) {}

    [[nodiscard]] Capabilities capabilities() const override {
        return convert_capabilities<Capabilities>(to_.capabilities);
    }

    Result<std::span<std::byte>> map(size_t size) override {
        if (to_.map == nullptr) return Backend::map(size);
        void* memory = nullptr;
        if (Status status = call_hook(to_.map, to_.user, size, &memory); !status.ok()) return status;
        if ((memory == nullptr && size != 0) || reinterpret_cast<uintptr_t>(memory) % 16 != 0) {
            return status_of(invalid("map must give memory that is aligned to 16 bytes"));
        }
        return std::span(static_cast<std::byte*>(memory), size);
    }

    Result<CallCounts> execute(const CommandList& list) override {
        const drawq_commands commands = commands_for_c(list);
        drawq_call_counts counts{};
        if (Status status = call_hook(to_.execute, to_.user, &commands, &counts); !status.ok()) return status;
        return as<CallCounts>(counts);
    }

    Status begin_frame() override {
        return to_.begin_frame != nullptr ? call_hook(to_.begin_frame, to_.user) : Status();
    }
    Status end_frame() override {
        return to_.end_frame != nullptr ? call_hook(to_.end_frame, to_.user) : Status();
    }

    [[nodiscard]] std::optional<TargetDesc> textures_of(Target target) const override {
        drawq_target_desc textures{};
        if (to_.textures_of == nullptr || !to_.textures_of(to_.user, as<drawq_target>(target), &textures))
            return {};
        return as<TargetDesc>(textures);
    }

    Result<Buffer> keep_data(std::span<const std::byte> bytes) override {
        if (to_.keep_data == nullptr) return Backend::keep_data(bytes);
        drawq_buffer buffer = 0;
        if (Status status = call_hook(to_.keep_data, to_.user, bytes.data(), bytes.size(), &buffer);
            !status.ok())
            return status;
        return as<Buffer>(buffer);
    }
    void drop_data(Buffer buffer) override {
        if (to_.drop_data != nullptr) to_.drop_data(to_.user, as<drawq_buffer>(buffer));
    }

    std::optional<double> gpu_ms(uint64_t timer) override {
        double time = 0;
        if (to_.gpu_ms == nullptr || !to_.gpu_ms(to_.user, timer, &time)) return {};
        return time;
    }

private:
    drawq_backend_desc to_;
};

}  // namespace

drawq_status drawq_backend_create(const drawq_backend_desc* desc, drawq_backend** backend,
                                  drawq_error* error) {
    return make(backend, error, DRAWQ_GIVEN(desc, backend), [&]() -> Result<drawq_backend*> {
        Input in;
        in.require(desc->execute != nullptr, "a back end needs an execute function");
        auto memory = std::make_unique<Memory>(in.allocator(&desc->allocator));
        if (in.failed()) return in.status();
        auto own = std::make_unique<UsersBackend>(*desc, memory->resource());
        return new drawq_backend{drawq_backend::Kind::own, std::move(memory), std::move(own)};
    });
}

drawq_status drawq_null_create(const drawq_capabilities* capabilities, drawq_backend** device,
                               drawq_error* error) {
    return make(device, error, DRAWQ_GIVEN(device), [&] {
        return wrap_device<NullDevice>(
            drawq_backend::Kind::null,
            std::make_unique<NullDevice>(capabilities != nullptr
                                             ? convert_capabilities<Capabilities>(*capabilities)
                                             : NullDevice::default_capabilities));
    });
}

void drawq_backend_destroy(drawq_backend* backend) {
    delete backend;
}

drawq_status drawq_backend_capabilities(const drawq_backend* backend, drawq_capabilities* capabilities,
                                        drawq_error* error) {
    return make(capabilities, error, DRAWQ_GIVEN(backend, capabilities),
                [&] { return convert_capabilities<drawq_capabilities>(backend->backend->capabilities()); });
}
