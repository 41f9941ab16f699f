// Hands a layer's runs to the core, in as few pieces as the frame's options allow.
#pragma once

#include "sprite/toolkit.hpp"

namespace drawq::sprite::detail {

/// The core merges and reorders whole draws, and each costs it some time. So a run goes as one draw unless
/// the core has a use for its sprites one by one: to give each a call, to cap or explain them, or to reorder
/// them among other states.
class Submitter {
public:
    /// `ground_is_opaque` says that every pixel of the surface is known to have an alpha of 1. It is kept
    /// true or false as draws are submitted.
    Submitter(Toolkit& toolkit, const FrameOptions& options, Recorder& out, bool& ground_is_opaque)
        : toolkit_(toolkit), options_(options), out_(out), ground_is_opaque_(ground_is_opaque) {}

    /// Gives the number of extension records that it handed over.
    std::uint64_t submit(std::span<const ReadyRun> runs);

private:
    /// Runs with one state. `is_alone` says that there are no others.
    void submit_alike(std::span<const ReadyRun> runs, bool is_alone);
    void submit_piece(const ReadyRun& run, std::span<const std::byte> bytes);

    Toolkit& toolkit_;
    const FrameOptions& options_;
    Recorder& out_;
    bool& ground_is_opaque_;
    std::uint64_t extensions_ = 0;

    // Of the runs that are being submitted.
    Draw draw_;
    PipelineId second_pipeline_;  ///< If set, each quad is drawn again with it.
    bool names_pictures_ = false;
    bool gives_bounds_ = false;
};

}  // namespace drawq::sprite::detail
