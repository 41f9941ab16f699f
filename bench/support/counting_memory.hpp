#pragma once

#include <atomic>
#include <memory_resource>

namespace drawq::bench {

/// Knows how much is held, spare capacity included.
class CountingMemory final : public std::pmr::memory_resource {
public:
    [[nodiscard]] double bytes_for_each(std::size_t items) const {
        return static_cast<double>(held_) / static_cast<double>(items);
    }
    [[nodiscard]] std::size_t allocations() const { return allocations_; }

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        held_ += size;
        ++allocations_;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
        held_ -= size;
        std::pmr::new_delete_resource()->deallocate(memory, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    std::atomic<std::size_t> held_ = 0;
    std::atomic<std::size_t> allocations_ = 0;
};

}  // namespace drawq::bench
