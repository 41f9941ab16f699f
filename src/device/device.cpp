// A device as a back end.
#include <chrono>

#include "device/device_state.hpp"

namespace drawq {

using detail::stale;

namespace detail {
namespace {

// With no global counter to number devices by, the mark comes from where and when the device was made. Two
// devices have the same mark with a chance of 1 in 16 million.
TablesState& with_handle_mark(TablesState& tables) {
    const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
    tables.handle_mark =
        mix(0, reinterpret_cast<std::uintptr_t>(&tables), now, 0) >> handle_mark_shift << handle_mark_shift;
    return tables;
}

}  // namespace

DeviceState::DeviceState(std::unique_ptr<Driver> made, TablesState& state)
    : driver(std::move(made)), capabilities(driver->capabilities()), tables(with_handle_mark(state)) {
    for (std::size_t i = 0; i < format_count; ++i) formats[i] = driver->supports(static_cast<Format>(i));
}

DeviceState& state_of(Device& device) {
    return *device.impl_;
}

}  // namespace detail

Driver& driver_of(Device& device) {
    return *detail::state_of(device).driver;
}

Status check_live(Device& device, Texture texture) {
    return detail::state_of(device).textures.find(texture) != nullptr ? Status() : stale("texture");
}

Status check_live(Device& device, Target target) {
    return detail::state_of(device).targets.find(target) != nullptr ? Status() : stale("target");
}

Status check_live(Device& device, Buffer buffer) {
    return detail::state_of(device).buffers.find(buffer) != nullptr ? Status() : stale("buffer");
}

Status detail::DeviceState::open_driver() {
    if (driver_is_open) return {};
    Status status = driver->begin_frame();
    driver_is_open = status.ok();
    return status;
}

Device::Device(std::unique_ptr<Driver> driver)
    : impl_(std::make_unique<detail::DeviceState>(std::move(driver), detail::state_of(tables()))) {}

Device::~Device() {
    end_lifetime();
}

std::string Device::name() const {
    return impl_->driver->name();
}

Capabilities Device::capabilities() const {
    return impl_->capabilities;
}

FormatSupport Device::supports(Format format) const {
    return static_cast<std::size_t>(format) < format_count ? impl_->support(format) : FormatSupport{};
}

std::optional<double> Device::gpu_ms(std::uint64_t timer) {
    return impl_->check_not_drawing().ok() ? impl_->driver->gpu_ms(timer) : std::nullopt;
}

std::optional<TargetDesc> Device::textures_of(Target target) const {
    const detail::TargetInfo* const info = impl_->targets.find_for_draw(target);
    if (info == nullptr) return TargetDesc{};
    return info->textures == TargetDesc{} ? std::nullopt : std::optional(info->textures);
}

Result<Buffer> Device::keep_data(std::span<const std::byte> bytes) {
    return create_buffer(bytes, "kept draws");
}

void Device::drop_data(Buffer buffer) {
    static_cast<void>(destroy(buffer));
}

Status Device::begin_frame() {
    return impl_->open_driver();
}

Result<std::span<std::byte>> Device::map(std::size_t size) {
    if (Status status = impl_->open_driver(); !status.ok()) return status;
    return impl_->driver->map(size);
}

Result<CallCounts> Device::execute(const CommandList& list) {
    if (Status status = impl_->check_list(detail::commands_of(list)); !status.ok()) return status;
    if (Status status = impl_->pages.before_list(); !status.ok()) return status;
    Result<CallCounts> counts = impl_->driver->execute(list);
    const detail::TargetInfo* const target = impl_->targets.find_for_draw(list.view().target);
    if (!counts.ok() || target == nullptr) return counts;
    for (const Texture texture : target->textures.textures()) {
        if (Status status = impl_->pages.after_list(texture); !status.ok()) return status;
    }
    if (impl_->tables.resource_witness != nullptr) impl_->tables.resource_witness->drawn(target->textures);
    return counts;
}

// The driver's frame ends with each of ours, even if another is open: where frames always overlap, it would
// otherwise never submit or free anything. The other frame's next pass opens it again.
Status Device::end_frame() {
    Status status = std::exchange(impl_->driver_is_open, false) ? impl_->driver->end_frame() : Status();
    impl_->collect();
    return status;
}

}  // namespace drawq
