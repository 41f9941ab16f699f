#include "vulkan/free_list.hpp"

#include <iterator>

#include "vulkan/gpu.hpp"

namespace drawq::vulkan {

FreeList::FreeList(std::uint64_t size) : size_(size) {
    add_gap(0, size);
}

std::optional<std::uint64_t> FreeList::take(std::uint64_t size, std::uint64_t alignment) {
    // The tightest gap may be spoilt by its alignment. The second try is sure to fit.
    for (const std::uint64_t least : {size, size + alignment - 1}) {
        const auto gap = by_size_.lower_bound({least, 0});
        if (gap == by_size_.end()) break;
        const std::uint64_t begin = gap->second;
        const std::uint64_t end = begin + gap->first;
        const std::uint64_t offset = align_up(begin, alignment);
        if (offset + size > end) continue;
        remove_gap(begin, end);
        add_gap(begin, offset);
        add_gap(offset + size, end);
        return offset;
    }
    return std::nullopt;
}

void FreeList::give_back(std::uint64_t offset, std::uint64_t size) {
    std::uint64_t begin = offset;
    std::uint64_t end = offset + size;
    if (const auto after = ends_.find(end); after != ends_.end()) {
        end = after->second;
        remove_gap(after->first, end);
    }
    if (const auto after = ends_.lower_bound(offset);
        after != ends_.begin() && std::prev(after)->second == offset) {
        begin = std::prev(after)->first;
        remove_gap(begin, offset);
    }
    add_gap(begin, end);
}

void FreeList::add_gap(std::uint64_t begin, std::uint64_t end) {
    if (begin == end) return;
    ends_.emplace(begin, end);
    by_size_.emplace(end - begin, begin);
}

void FreeList::remove_gap(std::uint64_t begin, std::uint64_t end) {
    ends_.erase(begin);
    by_size_.erase({end - begin, begin});
}

}  // namespace drawq::vulkan
