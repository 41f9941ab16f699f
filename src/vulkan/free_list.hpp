// The unused parts of a range of bytes.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace drawq::vulkan {

/// Best fit, in logarithmic time. Neighbouring gaps are joined.
class FreeList {
public:
    explicit FreeList(std::uint64_t size);

    /// The offset. `size` is not 0, and `alignment` is a power of two.
    std::optional<std::uint64_t> take(std::uint64_t size, std::uint64_t alignment);
    void give_back(std::uint64_t offset, std::uint64_t size);

    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] bool is_unused() const { return by_size_.contains({size_, 0}); }

private:
    void add_gap(std::uint64_t begin, std::uint64_t end);
    void remove_gap(std::uint64_t begin, std::uint64_t end);

    std::uint64_t size_;
    std::map<std::uint64_t, std::uint64_t> ends_;                // Each gap's end, by its beginning.
    std::set<std::pair<std::uint64_t, std::uint64_t>> by_size_;  // Each gap's size and beginning.
};

}  // namespace drawq::vulkan
