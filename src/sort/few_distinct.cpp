// Few distinct keys: count each in a hash table, sort those, and place every index with one counting pass.
#include <algorithm>
#include <array>

#include "sort/job.hpp"
#include "sort/words.hpp"

namespace drawq::detail {
namespace {

constexpr std::uint64_t multiplier = 0x9E37'79B9'7F4A'7C15ULL;
constexpr std::size_t max_slots = 16384;

struct Slot {
    std::uint64_t key;
    std::uint32_t count;  // Later, where the key's next index goes.
};

// Folded first, since keys often differ only in their high bits, which a product alone mixes poorly.
std::uint64_t hash_key(std::uint64_t key) {
    return (key ^ key >> 32) * multiplier;
}

// From how many sampled keys came once and how many twice (Chao, "Nonparametric estimation of the number of
// classes in a population", 1984).
std::size_t estimate_distinct(const SortJob& job) {
    const std::size_t samples = job.keys.count < 32768 ? 96 : 256;
    std::array<std::uint8_t, 4096> seen{};
    std::array<std::size_t, 4> at_least{};
    for (std::size_t i = 0; i < samples; ++i) {
        std::uint8_t& times = seen[hash_key(job.keys[sample_at(i, samples, job.keys.count)]) >> 52];
        ++at_least[times];
        times = static_cast<std::uint8_t>(std::min(times + 1, 3));
    }
    const std::size_t once = at_least[0] - at_least[1];
    const std::size_t twice = at_least[1] - at_least[2];
    return at_least[0] + once * once / (2 * (twice + 1));
}

class KeyCounter {
public:
    KeyCounter(Slot* slots, std::size_t slot_count, std::uint32_t* used, std::size_t key_count)
        : slots_(slots),
          slot_count_(slot_count),
          shift_(64 - std::countr_zero(slot_count)),
          used_(used),
          probes_left_(key_count / 2) {
        // No empty slot holds a key that hashes to it, so one comparison tells a hit.
        std::fill_n(slots, slot_count, Slot{0, 0});
        slots[0].key = 1;
    }

    /// False if the keys are too many, or collide too often.
    bool count(Keys keys, std::uint16_t* slot_of_key) {
        Slot* const slots = slots_;
        const int shift = shift_;
        for (std::size_t i = 0; i < keys.count; ++i) {
            const std::uint64_t key = keys[i];
            auto slot = static_cast<std::size_t>(hash_key(key) >> shift);
            if (slots[slot].key != key) [[unlikely]] {
                if (!probe(key, slot)) return false;
            }
            ++slots[slot].count;
            slot_of_key[i] = static_cast<std::uint16_t>(slot);
        }
        return true;
    }

    [[nodiscard]] std::size_t distinct() const { return distinct_; }

private:
    bool probe(std::uint64_t key, std::size_t& slot) {
        for (; slots_[slot].count != 0; slot = (slot + 1) & (slot_count_ - 1)) {
            if (slots_[slot].key == key) return true;
            if (probes_left_-- == 0) return false;
        }
        if (distinct_ == slot_count_ / 4) return false;
        slots_[slot].key = key;
        used_[distinct_++] = static_cast<std::uint32_t>(slot);
        return true;
    }

    Slot* slots_;
    std::size_t slot_count_;
    int shift_;
    std::uint32_t* used_;
    std::size_t distinct_ = 0;
    std::size_t probes_left_;
};

}  // namespace

bool sort_if_few_distinct(const SortJob& job) {
    const std::size_t count = job.keys.count;
    const std::size_t most_slots = std::min(max_slots, std::bit_floor(count / 2));
    const std::size_t estimate = estimate_distinct(job);
    if (estimate * 7 > std::min(most_slots, max_slots / 2)) return false;
    const std::size_t slot_count = std::min(std::bit_ceil(std::max(estimate * 32, count / 64)), most_slots);

    Slot* const slots = Room(job.words).take<Slot>(slot_count);
    Room room(job.spare);
    std::uint16_t* const slot_of_key = room.take<std::uint16_t>(count);
    std::uint32_t* const used = room.take<std::uint32_t>(slot_count / 4);
    KeyCounter counter(slots, slot_count, used, count);
    if (!counter.count(job.keys, slot_of_key)) return false;

    const std::size_t distinct = counter.distinct();
    std::uint64_t* const words = room.take<std::uint64_t>(distinct);
    sort_indices({job.kernels, &slots->key, 2, ~0ULL, index_bits_for(slot_count)},
                 {words, room.take<std::uint64_t>(distinct), used, distinct});
    std::uint32_t place = 0;
    for (std::size_t i = 0; i < distinct; ++i) place += std::exchange(slots[used[i]].count, place);
    std::uint32_t* const order = job.order;
    for (std::uint32_t i = 0; i < count; ++i) order[slots[slot_of_key[i]].count++] = i;
    return true;
}

}  // namespace drawq::detail
