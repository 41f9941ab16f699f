#include "sort/wide.hpp"

#include "sort/words.hpp"

namespace drawq::detail {

bool narrow_keys(std::span<const Key128> keys, Key128 mask, std::uint64_t* narrowed) {
    if (keys.empty()) return true;
    Key128 varying;
    for (const Key128& key : keys) {
        varying.high |= key.high ^ keys[0].high;
        varying.low |= key.low ^ keys[0].low;
    }
    const Squeeze high(varying.high & mask.high);
    Squeeze low(varying.low & mask.low);
    const int dropped = std::max(high.bits + low.bits - 64, 0);
    low.drop(dropped);
    const int lift = low.bits % 64;  // With 64 low bits there are no high ones to lift.
    for (std::size_t i = 0; i < keys.size(); ++i) narrowed[i] = high(keys[i].high) << lift | low(keys[i].low);
    return dropped == 0;
}

void settle_wide_ties(const SortJob& job, std::span<const Key128> keys, Key128 mask) {
    settle_ties({job.kernels, &keys[0].low, 2, mask.low, index_bits_for(keys.size())},
                {job.words, job.spare, job.order, keys.size()}, [&](std::size_t a, std::size_t b) {
                    return job.keys.data[job.order[a]] == job.keys.data[job.order[b]];
                });
}

}  // namespace drawq::detail
