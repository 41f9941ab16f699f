#include "core/allocations.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <memory_resource>
#include <new>

#include "drawq/config.h"

namespace {

std::atomic<std::size_t> allocations_so_far;

#ifdef _WIN32

// A program's operator new does not replace that of its DLLs, so only the default memory resource is counted.
class CountedResource final : public std::pmr::memory_resource {
public:
    CountedResource() { std::pmr::set_default_resource(this); }

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        allocations_so_far.fetch_add(1, std::memory_order_relaxed);
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(memory, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }
};

// It is never destroyed, since static objects may still hold memory of its.
const CountedResource* const counted_resource = new CountedResource;

#else

void* counted_allocation(std::size_t size, std::size_t alignment) {
    allocations_so_far.fetch_add(1, std::memory_order_relaxed);
    void* memory = nullptr;
    if (posix_memalign(&memory, std::max(alignment, sizeof(void*)), std::max<std::size_t>(size, 1)) != 0)
        std::abort();
    return memory;
}

#endif

}  // namespace

#ifndef _WIN32
void* operator new(std::size_t size) {
    return counted_allocation(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return counted_allocation(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return counted_allocation(size, static_cast<std::size_t>(alignment));
}
DRAWQ_NEVER_INLINE void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    operator delete(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    operator delete(memory);
}
#endif

namespace drawq::test {

std::size_t allocation_count() {
    return allocations_so_far.load(std::memory_order_relaxed);
}

TEST(AllocationCount, SeesTheDefaultMemoryResource) {
    EXPECT_EQ(allocations_in([] { const std::pmr::vector<int> numbers(10); }), 1U);
}

}  // namespace drawq::test
