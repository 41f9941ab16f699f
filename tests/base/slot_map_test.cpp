#include "base/slot_map.hpp"

#include <gtest/gtest.h>

namespace drawq::detail {
namespace {

TEST(SlotMap, NoKeyIsGivenTwice) {
    SlotMap<int> map(std::pmr::get_default_resource(),
                     {.first_index = 1, .last_index = 2, .last_generation = 3});
    std::vector<SlotKey> old{{}};
    while (const std::optional<SlotKey> key = map.add()) {
        for (const SlotKey stale : old) EXPECT_EQ(map.find(stale), nullptr);
        EXPECT_EQ(map.key_of(key->index), *key);
        map.remove(key->index);
        old.push_back(*key);
    }
    EXPECT_EQ(old, (std::vector<SlotKey>{{}, {1, 1}, {1, 2}, {1, 3}, {2, 1}, {2, 2}, {2, 3}}));
    EXPECT_EQ(map.size(), 0U);
}

}  // namespace
}  // namespace drawq::detail
