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

TEST(SlotMap, FreeSlotsAreUsedAgainTheLatestFirst) {
    SlotMap<int> map(std::pmr::get_default_resource());
    for (int i = 0; i < 4; ++i) map.add();
    for (const std::uint32_t index : {2U, 0U, 3U}) {
        map.remove(index);
        EXPECT_FALSE(map.is_live(index));
        EXPECT_FALSE(map.holds({index, 2}));
    }
    for (const SlotKey key : {SlotKey{3, 2}, {0, 2}, {2, 2}, {4, 1}}) EXPECT_EQ(map.add(), key);
}

}  // namespace
}  // namespace drawq::detail
