// A layer is what a canvas draws on one surface: a pass, the pens that fill it, and the step that hands their
// lists to the core when the pass finishes or is flushed.
#pragma once

#include <list>
#include <memory>
#include <vector>

#include "sprite/toolkit.hpp"

namespace drawq::sprite::detail {

class Layer final : public DrawSource, public std::enable_shared_from_this<Layer> {
public:
    explicit Layer(std::shared_ptr<Toolkit> toolkit)
        : pen(toolkit->memory), toolkit_(std::move(toolkit)), runs_(toolkit_->memory) {}

    /// Adds the pass. A layer that `is_pushed` must be ended by `pop`.
    Pass& open(Frame& frame, const Surface& surface, bool is_pushed);
    /// Finishes the pass.
    Status pop();

    /// A pen for one job of `Canvas::draw_in_parallel`, started where `pen` stands, and its number.
    std::pair<Pen*, std::uint32_t> add_branch();
    [[nodiscard]] const ParallelFor& parallel_for() const { return frame_->options().parallel_for; }

    SourceCounts submit(Recorder& out) override;
    void closed() override;

    Pen pen;

private:
    void add_runs_of(SpriteList& list);
    /// Gives each run that has no effect the leanest shader that draws all such runs.
    void choose_shading(bool needs_general);
    Sieve& borrowed_sieve();

    std::shared_ptr<Toolkit> toolkit_;
    Frame* frame_ = nullptr;
    Pass* pass_ = nullptr;
    bool awaits_pop_ = false;
    bool ground_is_opaque_ = false;
    std::vector<std::unique_ptr<Pen>> branches_;
    std::size_t used_branches_ = 0;
    std::pmr::vector<ReadyRun> runs_;
    /// At most one. The pass draws from its records, so the layer holds it until the pass closes.
    std::pmr::list<Sieve> sieve_{toolkit_->memory};
};

}  // namespace drawq::sprite::detail
