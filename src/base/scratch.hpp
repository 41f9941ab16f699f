// Working memory that grows and is kept, so that a warm call allocates nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <limits>
#include <memory_resource>
#include <type_traits>
#include <utility>

#include "base/huge_pages.hpp"

namespace drawq::detail {

/// An array that is aligned to a cache line and, unlike a vector, never initialised.
template <class T>
class Scratch {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    explicit Scratch(std::pmr::memory_resource* memory) : memory_(memory) {}
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { trim(); }

    [[nodiscard]] T* data() const { return data_; }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    T& operator[](std::size_t index) const { return data_[index]; }

    /// Room for `count` values. If it has to grow, only the first `keep` survive.
    T* room(std::size_t count, std::size_t keep = 0) {
        if (count > capacity_) [[unlikely]] {
            grow(count, keep);
        }
        return data_;
    }

    void trim() {
        if (data_ != nullptr)
            memory_->deallocate(static_cast<void*>(data_), capacity_ * value_size, alignment);
        data_ = nullptr;
        capacity_ = 0;
    }

private:
    static constexpr std::size_t alignment = 64;
    static constexpr std::size_t value_size = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may point

    // By a quarter: these arrays last as long as the program, so slack costs more than a few early copies.
    void grow(std::size_t count, std::size_t keep) {
        const std::size_t capacity = std::max(count, capacity_ + capacity_ / 4 + 256 / value_size);
        // With 32-bit addresses the product could wrap to a size that the allocator has. This one it refuses.
        constexpr std::size_t most_bytes = std::numeric_limits<std::size_t>::max() / alignment * alignment;
        const std::size_t bytes = capacity <= most_bytes / value_size ? capacity * value_size : most_bytes;
        // The old array goes last, so that running out of memory changes nothing.
        void* const grown = memory_->allocate(bytes, alignment);
        // How a user's own memory is paged is the user's affair.
        if (memory_ == std::pmr::new_delete_resource()) prefer_huge_pages(grown, bytes);
        if (keep != 0) std::memcpy(grown, static_cast<const void*>(data_), keep * value_size);
        trim();
        data_ = static_cast<T*>(grown);
        capacity_ = capacity;
    }

    std::pmr::memory_resource* memory_;
    T* data_ = nullptr;
    std::size_t capacity_ = 0;
};

/// Scratch memory that is filled from the front.
template <class T>
class List {
public:
    explicit List(std::pmr::memory_resource* memory) : values_(memory) {}

    [[nodiscard]] T* data() const { return values_.data(); }
    [[nodiscard]] T* begin() const { return data(); }
    [[nodiscard]] T* end() const { return data() + size_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// How many more values fit without growing.
    [[nodiscard]] std::size_t spare() const { return values_.capacity() - size_; }
    [[nodiscard]] T& back() const { return values_[size_ - 1]; }
    T& operator[](std::size_t index) const { return values_[index]; }

    /// New values are not initialised.
    void resize(std::size_t count) {
        values_.room(count, size_);
        size_ = count;
    }
    void reserve(std::size_t count) { values_.room(count, size_); }
    void push_back(T value) {
        values_.room(size_ + 1, size_)[size_] = value;
        ++size_;
    }
    void clear() { size_ = 0; }
    void trim() {
        clear();
        values_.trim();
    }

private:
    Scratch<T> values_;
    std::size_t size_ = 0;
};

/// Empties a vector and frees its memory, which libstdc++'s `shrink_to_fit` does not do without exceptions.
template <class Vector>
void release(Vector& vector) {
    Vector(vector.get_allocator()).swap(vector);
}

}  // namespace drawq::detail
