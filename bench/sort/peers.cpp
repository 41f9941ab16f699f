#include "sort/peers.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <array>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <boost/sort/spreadsort/integer_sort.hpp>
#include <ips4o.hpp>
#include <memory>
#include <numeric>

namespace drawq::bench {
namespace {

struct Pair {
    std::uint64_t index;
    std::uint64_t key;
};

struct ByKey {
    bool operator()(const Pair& a, const Pair& b) const { return a.key < b.key; }
};

struct KeyShifted {
    std::uint64_t operator()(const Pair& pair, unsigned bits) const { return pair.key >> bits; }
};

/// `Item` holds the index and then the key, as both of vqsort's pair types do.
template <class Item, class Sort>
Peer make_peer(std::string_view name, const Sort& sort) {
    const auto items = std::make_shared<std::vector<Item>>();
    const auto run = [items, sort = sort](const KeyList& keys) mutable {
        if (items->size() < keys.size()) items->resize(keys.size());
        Item* const first = items->data();
        for (std::size_t i = 0; i < keys.size(); ++i) first[i] = {i, keys[i]};
        sort(first, first + keys.size());
    };
    return {name, run,
            [items](std::size_t position) { return std::bit_cast<Pair>((*items)[position]).index; }};
}

// A byte at a time, with the usual savings: none for sorted input, and no pass for a byte that never varies.
void lsd_radix_sort(Pair* first, Pair* last, std::vector<Pair>& spare) {
    if (std::is_sorted(first, last, ByKey())) return;
    const auto count = static_cast<std::size_t>(last - first);
    if (spare.size() < count) spare.resize(count);
    std::array<std::array<std::uint32_t, 256>, 8> counts{};
    for (const Pair* pair = first; pair != last; ++pair) {
        for (std::size_t byte = 0; byte < 8; ++byte) ++counts[byte][pair->key >> 8 * byte & 255];
    }
    Pair* from = first;
    Pair* to = spare.data();
    for (std::size_t byte = 0; byte < 8; ++byte) {
        if (counts[byte][from->key >> 8 * byte & 255] == count) continue;
        std::exclusive_scan(counts[byte].begin(), counts[byte].end(), counts[byte].begin(), 0U);
        for (const Pair& pair : std::span(from, count)) to[counts[byte][pair.key >> 8 * byte & 255]++] = pair;
        std::swap(from, to);
    }
    if (from != first) std::copy_n(from, count, first);
}

template <class Item>
Peer make_vqsort(std::string_view name) {
    return make_peer<Item>(name, [sorter = std::make_shared<hwy::Sorter>()](Item* first, Item* last) {
        (*sorter)(first, static_cast<std::size_t>(last - first), hwy::SortAscending());
    });
}

}  // namespace

std::vector<Peer> make_peers() {
    return {
        make_peer<Pair>("std::sort", [](Pair* first, Pair* last) { std::sort(first, last, ByKey()); }),
        make_peer<Pair>("std::stable_sort",
                        [](Pair* first, Pair* last) { std::stable_sort(first, last, ByKey()); }),
        make_peer<Pair>("pdqsort", [](Pair* first,
                                      Pair* last) { boost::sort::pdqsort_branchless(first, last, ByKey()); }),
        make_peer<Pair>("spreadsort",
                        [](Pair* first, Pair* last) {
                            boost::sort::spreadsort::integer_sort(first, last, KeyShifted(), ByKey());
                        }),
        make_peer<Pair>("IPS4o", [](Pair* first, Pair* last) { ips4o::sort(first, last, ByKey()); }),
        make_vqsort<hwy::K64V64>("vqsort K64V64"),
        make_vqsort<hwy::uint128_t>("vqsort uint128"),
        make_peer<Pair>("LSD radix",
                        [spare = std::vector<Pair>()](Pair* first, Pair* last) mutable {
                            lsd_radix_sort(first, last, spare);
                        }),
    };
}

}  // namespace drawq::bench
