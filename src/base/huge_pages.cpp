#include "base/huge_pages.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace drawq::detail {

void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    if (std::align(huge_page, huge_page, block, size) != nullptr)
        madvise(block, size / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

}  // namespace drawq::detail
