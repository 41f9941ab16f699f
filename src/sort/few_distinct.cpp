// Few distinct keys: count each in a hash table, sort those, and place every index with one counting pass.
#include <algorithm>
#include <array>

#include "base/deal.hpp"
#include "base/prefetch.hpp"
#include "sort/chunks.hpp"
#include "sort/words.hpp"

namespace drawq::detail {
namespace {

constexpr std::uint64_t multiplier = 0x9E37'79B9'7F4A'7C15ULL;
constexpr std::size_t max_slots = 65536;

struct Slot {
    std::uint64_t key;
    std::uint32_t count;  // At first 1 for a slot in use, and at last where the key's next index goes.
};

// Folded first, since keys often differ only in their high bits, which a product alone mixes poorly.
std::uint64_t hash_key(std::uint64_t key) {
    return (key ^ key >> 32) * multiplier;
}

// From how many sampled keys came once and how many twice (Chao, "Nonparametric estimation of the number of
// classes in a population", 1984).
std::size_t estimate_distinct(const SortJob& job) {
    const std::size_t samples = std::clamp<std::size_t>(job.keys.count / 256, 96, 1024);
    const int bits = static_cast<int>(std::bit_width(samples)) + 5;
    std::uint8_t* const seen = Room(job.words).take<std::uint8_t>(std::size_t{1} << bits);
    std::fill_n(seen, std::size_t{1} << bits, 0);
    std::array<std::size_t, 4> at_least{};
    for (std::size_t i = 0; i < samples; ++i) {
        std::uint8_t& times = seen[hash_key(job.keys[sample_at(i, samples, job.keys.count)]) >> (64 - bits)];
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
            slot_of_key[i] = static_cast<std::uint16_t>(slot);
        }
        for (const std::uint32_t slot : std::span(used_, distinct_)) slots[slot].count = 0;
        count_items(keys.count, [=](std::size_t i) -> std::uint32_t& { return slots[slot_of_key[i]].count; });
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
        slots_[slot] = {key, 1};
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
    const Chunks chunks(job);
    const std::size_t most_slots = std::min(max_slots, std::bit_floor(count / (2 * chunks.count())));
    const std::size_t estimate = estimate_distinct(job);
    // A key that misses its first slot costs a wrong branch, so the table is kept nearly empty.
    if (estimate * 7 > most_slots) return false;
    const std::size_t slot_count = std::min(
        std::bit_ceil(std::max(estimate * 32, std::min<std::size_t>(count / (64 * chunks.count()), 16384))),
        most_slots);

    // Each chunk has a table of its own. They lie in a row, so a stable sort of all their keys keeps the
    // chunks in order.
    Slot* const slots = Room(job.words).take<Slot>(chunks.count() * slot_count);
    Room room(job.spare);
    std::uint16_t* const slot_of_key = room.take<std::uint16_t>(count);
    const std::size_t most_used = slot_count / 4;
    std::uint32_t* const used = room.take<std::uint32_t>(chunks.count() * most_used);
    std::array<std::size_t, Chunks::most> distinct_in{};
    chunks.for_each([&](std::size_t chunk, std::size_t first, Keys keys) {
        KeyCounter counter(slots + chunk * slot_count, slot_count, used + chunk * most_used, keys.count);
        if (counter.count(keys, slot_of_key + first)) distinct_in[chunk] = counter.distinct();
    });
    std::size_t distinct = 0;
    for (std::size_t chunk = 0; chunk < chunks.count(); ++chunk) {
        if (distinct_in[chunk] == 0) return false;
        for (const std::uint32_t slot : std::span(used + chunk * most_used, distinct_in[chunk]))
            used[distinct++] = static_cast<std::uint32_t>(chunk * slot_count + slot);
    }

    std::uint64_t* const words = room.take<std::uint64_t>(distinct);
    sort_indices({job.kernels, &slots->key, 2, ~0ULL, index_bits_for(chunks.count() * slot_count)},
                 {words, room.take<std::uint64_t>(distinct), used, distinct});
    std::uint32_t place = 0;
    for (std::size_t i = 0; i < distinct; ++i) place += std::exchange(slots[used[i]].count, place);
    chunks.for_each([&](std::size_t chunk, std::size_t first, Keys keys) {
        Slot* const own = slots + chunk * slot_count;
        std::uint32_t* const order = job.order;
        const bool prefetches = count >= min_uncached;
        deal_items(
            keys.count, [=](std::size_t i) -> std::uint32_t& { return own[slot_of_key[first + i]].count; },
            [=](std::size_t i, std::uint32_t to) {
                order[to] = static_cast<std::uint32_t>(first + i);
                if (prefetches) prefetch_next_line(order + to);
            });
    });
    return true;
}

}  // namespace drawq::detail
