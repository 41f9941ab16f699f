// The user's allocator, job hook and callbacks, as C++ takes them.
#pragma once

#include <memory_resource>

#include "drawq/commands.hpp"
#include "drawq/drawq.h"
#include "drawq/parallel.hpp"

namespace drawq::capi {

/// Where the allocator has no memory it throws `std::bad_alloc` or, in a build with no exceptions, aborts.
class Memory final : private std::pmr::memory_resource {
public:
    explicit Memory(const drawq_allocator& allocator) : allocator_(allocator) {}
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;

    [[nodiscard]] bool is_users() const { return allocator_.allocate != nullptr; }
    [[nodiscard]] std::pmr::memory_resource* resource() {
        return is_users() ? this : std::pmr::get_default_resource();
    }

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const std::pmr::memory_resource& other) const noexcept override {
        return this == &other;
    }

    drawq_allocator allocator_;
};

// A function and its `user` are two pointers, which a `std::function` holds without allocating. A null
// function gives an empty one.
ParallelFor parallel_for_of(drawq_jobs jobs);
Callback callback_of(drawq_callback callback);

}  // namespace drawq::capi
