#include "drawq/objects.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "objects/object_recording.hpp"
#include "objects/object_store.hpp"

namespace drawq {
namespace {

Status stale_object(Object object) {
    return {Error::stale_handle, "object " + std::to_string(object.index) + " was removed, or never added"};
}

Status too_much_data(std::size_t room, std::size_t size) {
    return {Error::invalid_argument,
            "the object has " + std::to_string(room) + " bytes of data, not " + std::to_string(size)};
}

template <class Shape>
Status move_object(detail::ObjectStore& store, Object object, const Shape& bounds,
                   std::span<const std::byte> data) {
    if (!store.holds(object)) return stale_object(object);
    if (const std::size_t room = store.head(object.index).byte_count; data.size() > room) {
        return too_much_data(room, data.size());
    }
    store.move(object.index, bounds, data);
    return {};
}

}  // namespace

float DetailRule::size(const Sphere& bounds) const {
    const float distance = orthographic ? 1 : DepthRule{.origin = eye, .radial = true}.depth(bounds.center);
    const float exact = 2 * std::max(bounds.radius, 0.0F) * std::abs(scale) / distance;
    constexpr float greatest = std::numeric_limits<float>::max();
    return exact < greatest ? std::max(exact, 0.0F) : greatest;
}

struct Objects::Impl {
    explicit Impl(std::pmr::memory_resource* memory) : store(memory), recording(store, memory) {}

    template <class Shape>
    Result<Object> add(const Shape& bounds, std::span<const ObjectEntry> entries,
                       std::span<const std::byte> data) {
        store.reserve_slot();
        recording.make_room();
        return store.add(bounds, entries, data);
    }

    detail::ObjectStore store;
    detail::ObjectRecording recording;
};

Objects::Objects(std::pmr::memory_resource* memory) : impl_(std::make_unique<Impl>(memory)) {}
Objects::Objects(Objects&&) noexcept = default;
Objects& Objects::operator=(Objects&&) noexcept = default;
Objects::~Objects() = default;

Result<Object> Objects::add(const Sphere& bounds, std::span<const ObjectEntry> entries,
                            std::span<const std::byte> data) {
    return impl_->add(bounds, entries, data);
}

Result<Object> Objects::add_box(const AlignedBox& bounds, std::span<const ObjectEntry> entries,
                                std::span<const std::byte> data) {
    return impl_->add(bounds, entries, data);
}

Status Objects::move(Object object, const Sphere& bounds, std::span<const std::byte> data) {
    return move_object(impl_->store, object, bounds, data);
}

Status Objects::move_box(Object object, const AlignedBox& bounds, std::span<const std::byte> data) {
    return move_object(impl_->store, object, bounds, data);
}

Status Objects::set_hidden(Object object, bool hidden) {
    if (!impl_->store.holds(object)) return stale_object(object);
    impl_->store.set_hidden(object.index, hidden);
    return {};
}

Status Objects::set_entries(Object object, std::span<const ObjectEntry> entries) {
    if (!impl_->store.holds(object)) return stale_object(object);
    return impl_->store.set_entries(object.index, entries);
}

Status Objects::remove(Object object) {
    if (!impl_->store.holds(object)) return stale_object(object);
    impl_->store.remove(object.index);
    return {};
}

std::size_t Objects::size() const {
    return impl_->store.size();
}

Result<std::span<const std::byte>> Objects::data(Object object) const {
    if (!impl_->store.holds(object)) return stale_object(object);
    return impl_->store.head(object.index).data();
}

Status Objects::record(std::span<const ObjectView> views, const ParallelFor& parallel_for) {
    return impl_->recording.run(views, parallel_for);
}

}  // namespace drawq
