// Gives equal values the same small number.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/hash.hpp"
#include "base/scratch.hpp"

namespace drawq::detail {

/// Numbers values from 0 in order of first sight. `Value` has `==`, and `Hash` mixes it into its high bits.
template <class Value, class Hash>
class Numbering {
public:
    explicit Numbering(std::pmr::memory_resource* memory) : values_(memory), cells_(memory) {}

    /// Call this before first use, and after `trim`.
    void clear() {
        values_.clear();
        rebuild(4);
    }

    std::uint32_t number(const Value& value) {
        std::uint32_t& cell = find(value);
        if (cell != empty) [[likely]] {
            return cell;
        }
        const auto added = static_cast<std::uint32_t>(values_.size());
        values_.push_back(value);
        cell = added;
        if (values_.size() * 4 > (std::size_t{1} << bits_)) rebuild(bits_ + 1);
        return added;
    }

    [[nodiscard]] bool contains(const Value& value) const { return find(value) != empty; }
    [[nodiscard]] std::size_t size() const { return values_.size(); }
    const Value& operator[](std::size_t number) const { return values_[number]; }

    void trim() {
        values_.trim();
        cells_.trim();
    }

private:
    static constexpr std::uint32_t empty = 0xFFFF'FFFF;

    std::uint32_t& find(const Value& value) const {
        const std::size_t mask = (std::size_t{1} << bits_) - 1;
        auto at = static_cast<std::size_t>(Hash{}(value) >> (64 - bits_));
        while (cells_[at] != empty && !(values_[cells_[at]] == value)) at = (at + 1) & mask;
        return cells_[at];
    }

    void rebuild(int bits) {
        std::fill_n(cells_.room(std::size_t{1} << bits), std::size_t{1} << bits, empty);
        bits_ = bits;
        for (std::uint32_t i = 0; i < values_.size(); ++i) find(values_[i]) = i;
    }

    List<Value> values_;
    Scratch<std::uint32_t> cells_;
    int bits_ = 0;
};

struct HashNumber {
    constexpr std::uint64_t operator()(std::uint64_t value) const { return mix(0, value, 0); }
};

}  // namespace drawq::detail
