// What lies behind `KeptDraws`.
#pragma once

#include <string>
#include <vector>

#include "compile/commands.hpp"
#include "drawq/backend.hpp"

namespace drawq::detail {

/// A `DrawPass` that owns all that one drawn at once only borrows: its data, its callbacks, the names of its
/// buckets, and a hold on each table entry that it uses. It may outlive its frame and its back end, so it
/// takes memory from neither.
struct Kept {
    struct Bucket {
        std::string name;
        std::size_t first;  // In `pass.batches`.
        std::size_t last;
    };

    explicit Kept(Backend& owner) : backend(owner), backend_lifetime(owner.lifetime()) {}
    Kept(const Kept&) = delete;
    Kept& operator=(const Kept&) = delete;
    ~Kept();

    /// Once the pass is compiled into `data`: takes what it borrows, and moves the data to the GPU if it can.
    Status take_ownership();
    [[nodiscard]] bool belongs_to(const Backend& other) const {
        return &backend == &other && !backend_lifetime.expired();
    }

    Backend& backend;
    std::weak_ptr<const void> backend_lifetime;
    DrawPass pass{std::pmr::get_default_resource()};
    std::vector<Bucket> buckets;
    std::vector<std::byte> data;  // Empty once it is in `buffer`.
    Buffer buffer = Buffer::none;
    std::uint64_t draw_count = 0;
    std::uint64_t vertex_count = 0;
    mutable bool has_run = false;  // See `Section::has_run`.

private:
    std::vector<Callback> callbacks_;
    bool holds_entries_ = false;
};

}  // namespace drawq::detail
