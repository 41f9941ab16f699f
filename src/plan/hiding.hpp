// Finds the draws that later, opaque draws paint over.
#pragma once

#include "drawq/plan.hpp"
#include "plan/cover.hpp"

namespace drawq::detail {

/// It goes from the last draw to the first with a mask of covered pixels. A pixel counts as covered only if
/// one opaque rectangle holds all of it, and a draw counts as hidden only if every pixel that its bounds
/// touch is covered. The result therefore holds for any rule of rasterisation and any number of samples.
///
/// The mask has a fixed largest size, and draws that reach outside it are kept. In a scene with too few
/// layers to hide much, a long series of misses makes it skip most small draws, until it finds a hidden one
/// again.
class Hiding {
public:
    explicit Hiding(std::pmr::memory_resource* memory)
        : hidden_(memory),
          shown_(memory),
          cover_(memory),
          states_(memory),
          bounds_(memory),
          textures_(memory),
          quads_(memory) {}

    /// Gives the input without its hidden draws.
    PlanInput leave_out_hidden(const PlanInput& input);
    void trim();

    /// The indices of the hidden draws, ascending.
    [[nodiscard]] std::span<const std::uint32_t> hidden() const { return {hidden_.data(), hidden_.size()}; }
    /// The indices of the others, ascending. It is set only if some draw is hidden.
    [[nodiscard]] std::span<const std::uint32_t> shown() const { return {shown_.data(), shown_.size()}; }

private:
    void sweep(const PlanInput& input, const Rect& area);
    template <class Value>
    std::span<const Value> keep_shown(std::span<const Value> values, Scratch<Value>& kept) const;

    List<std::uint32_t> hidden_;
    List<std::uint32_t> shown_;
    Cover cover_;
    Scratch<std::uint32_t> states_;
    Scratch<Bounds> bounds_;
    Scratch<std::uint32_t> textures_;
    Scratch<std::uint32_t> quads_;
};

}  // namespace drawq::detail
