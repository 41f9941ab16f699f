// Passes, buckets and recorders are made once and handed out again each frame.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/scratch.hpp"

namespace drawq::detail {

template <class Item>
class Pool {
public:
    explicit Pool(std::pmr::memory_resource* memory) : all_(memory) {}

    /// `arguments` make a new item, if none is spare.
    template <class... Arguments>
    Item& take(Arguments&&... arguments) {
        if (used_ == all_.size())
            all_.push_back(std::make_unique<Item>(std::forward<Arguments>(arguments)...));
        return *all_[used_++];
    }

    [[nodiscard]] std::span<const std::unique_ptr<Item>> used() const { return {all_.data(), used_}; }
    [[nodiscard]] std::size_t size() const { return used_; }
    Item& operator[](std::size_t index) const { return *all_[index]; }
    void give_back_last() { --used_; }
    void give_back_all() { used_ = 0; }

    void trim() {
        used_ = 0;
        release(all_);
    }

private:
    std::pmr::vector<std::unique_ptr<Item>> all_;
    std::size_t used_ = 0;
};

}  // namespace drawq::detail
