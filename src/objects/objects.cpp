#include "drawq/objects.hpp"

#include <string>

#include "objects/object_recording.hpp"
#include "objects/object_store.hpp"

namespace drawq {
namespace {

Status stale_object(Object object) {
    return {Error::stale_handle, "object " + std::to_string(object.index) + " was removed, or never added"};
}

}  // namespace

struct Objects::Impl {
    explicit Impl(std::pmr::memory_resource* memory) : store(memory), recording(store, memory) {}

    detail::ObjectStore store;
    detail::ObjectRecording recording;
};

Objects::Objects(std::pmr::memory_resource* memory) : impl_(std::make_unique<Impl>(memory)) {}
Objects::Objects(Objects&&) noexcept = default;
Objects& Objects::operator=(Objects&&) noexcept = default;
Objects::~Objects() = default;

Result<Object> Objects::add(const Sphere& bounds, std::span<const ObjectEntry> entries,
                            std::span<const std::byte> data) {
    return impl_->store.add(bounds, entries, data);
}

Status Objects::move(Object object, const Sphere& bounds, std::span<const std::byte> data) {
    if (!impl_->store.holds(object)) return stale_object(object);
    if (const std::size_t room = impl_->store.data(object.index).size(); data.size() > room) {
        return {Error::invalid_argument, "the object has " + std::to_string(room) + " bytes of data, not " +
                                             std::to_string(data.size())};
    }
    impl_->store.move(object.index, bounds, data);
    return {};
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
    return impl_->store.data(object.index);
}

Status Objects::record(std::span<const ObjectView> views, const ParallelFor& parallel_for) {
    return impl_->recording.run(views, parallel_for);
}

}  // namespace drawq
