#include "drawq/backend.hpp"

#include <memory>

#include "base/scratch.hpp"

namespace drawq {

Backend::Backend(std::pmr::memory_resource* memory)
    : lifetime_(std::make_shared<char>()), tables_(memory), heap_data_(memory) {}

Backend::~Backend() {
    end_lifetime();
}

void Backend::report(Status status) {
    if (reported_.ok()) reported_ = std::move(status);
}

Result<Buffer> Backend::keep_data(std::span<const std::byte> /*bytes*/) {
    return Status(Error::missing_feature, "this back end has Capabilities::kept_data, but no keep_data");
}

Result<std::span<std::byte>> Backend::map(std::size_t size) {
    constexpr std::size_t alignment = 64;
    if (heap_data_.size() < size + alignment) {
        detail::release(heap_data_);
        heap_data_.resize(size + size / 4 + alignment);
    }
    void* start = heap_data_.data();
    std::size_t room = heap_data_.size();
    return std::span(static_cast<std::byte*>(std::align(alignment, size, start, room)), size);
}

}  // namespace drawq
