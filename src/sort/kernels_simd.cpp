#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/deal.hpp"
#include "base/prefetch.hpp"
#include "sort/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sort/kernels_simd.cpp"
#include "base/each_target.hpp"

HWY_BEFORE_NAMESPACE();
namespace drawq::detail::HWY_NAMESPACE {
namespace {

// Each uses those before it.
#include "sort/lanes_inl.hpp"

#include "sort/network_inl.hpp"
#include "sort/scans_inl.hpp"

#include "sort/descending_inl.hpp"
#include "sort/strays_inl.hpp"
#include "sort/words_inl.hpp"

}  // namespace

const Kernels* target_kernels() {
    static constexpr Kernels table{max_leaf,      block_rows * lanes, std::min(2 * lanes, max_lanes),
                                   find_break,    count_breaks,       match,
                                   count_up,      order_descending,   summarise,
                                   clamp_keys,    find_equal,         find_others,
                                   pack,          count_bins,         scatter<false>,
                                   scatter<true>, sort_leaf,          lift_strays,
                                   merge_strays,  apply_edits};
    return &table;
}

}  // namespace drawq::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drawq::detail {

HWY_EXPORT(target_kernels);

const Kernels& kernels() {
    return *HWY_DYNAMIC_DISPATCH(target_kernels)();
}

}  // namespace drawq::detail
#endif
