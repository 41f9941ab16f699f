#include "drawq/backend.hpp"

#include <memory>

#include "base/scratch.hpp"

namespace drawq {

Backend::Backend(std::pmr::memory_resource* memory) : tables_(memory), heap_data_(memory) {}
Backend::~Backend() = default;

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
