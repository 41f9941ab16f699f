// Passes, buckets and recorders are made once and handed out again each frame.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/access.hpp"
#include "base/scratch.hpp"

namespace drawq::detail {

template <class Owner>
class Pool {
public:
    explicit Pool(std::pmr::memory_resource* memory) : all_(memory) {}

    /// `arguments` make a new one, if none is spare.
    template <class... Arguments>
    Owner& take(Arguments&&... arguments) {
        if (used_ == all_.size()) all_.push_back(Access::make<Owner>(std::forward<Arguments>(arguments)...));
        return *all_[used_++];
    }

    [[nodiscard]] std::span<const std::unique_ptr<Owner>> used() const { return {all_.data(), used_}; }
    void give_back_all() { used_ = 0; }

    void trim() {
        used_ = 0;
        release(all_);
    }

private:
    std::pmr::vector<std::unique_ptr<Owner>> all_;
    std::size_t used_ = 0;
};

}  // namespace drawq::detail
