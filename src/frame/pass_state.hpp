// What lies behind a `Pass`.
#pragma once

#include "compile/commands.hpp"
#include "frame/bucket_state.hpp"

namespace drawq::detail {

/// A pass collects buckets until it is finished or flushed. That is a *hand-over*, and has these steps:
///
/// 1. Other passes whose draws must come first are flushed, and the buckets' sources submit.
/// 2. The buckets are sorted, and the `begin` hook runs.
/// 3. The buckets are compiled into the back end's mapped memory, and the back end executes the result.
/// 4. After the last hand-over, the `end` hook runs and the sources are told.
///
/// `run` in pass.cpp goes through the first three steps, and `draw` in pass_drawing.cpp is the third.
/// pass_order.cpp has the rules for the order among passes. A *turn* is the time up to a pass's next
/// hand-over. From its start until it is finished, a pass is one of the back end's claimants.
class PassState final : public Pass, public Claimant {
public:
    explicit PassState(FrameState& parent);

    void start(const PassDesc& given, std::size_t index);
    BucketState& new_bucket(const BucketDesc& given);
    void add(const KeptDraws& draws);
    Status declare_draw(Texture sampled);
    Status hand_over(bool is_last);
    Result<KeptDraws> compile_to_keep();
    /// Finishes it for `Frame::end`, after any later pass of the frame that it has to wait for.
    void finish_in_turn();
    /// It takes no more draws, and runs none that it has.
    void close();

    [[nodiscard]] bool is_recording() const { return stage_ == Stage::recording; }
    /// An error that a recorder has kept, such as one from use after the pass finished.
    [[nodiscard]] Status recorder_error() const;

    bool reads(Resource resource) override;
    Status finish_drawing_to(Texture texture, bool is_imported) override;

    FrameState& frame;
    PassDesc desc;
    Pool<BucketState> buckets;
    std::span<const PixelCopy> copies;  ///< For the next list. A canvas sets them as it hands over.

private:
    enum class Stage { recording, handing_over, finished };
    class HandOver;

    /// Another pass's draws, up to its next hand-over, must run before this one's.
    struct Wait {
        std::uint64_t turn;
        bool is_certain;  // If not, the back end could not say what a target holds.
    };

    // pass.cpp
    Status check_can_hand_over() const;
    Status sort_buckets();
    Status run(bool is_last);
    Status call_end_hook();
    void start_turn();
    Status in_context(const Status& status, const BucketState* bucket = nullptr) const;

    // pass_drawing.cpp
    [[nodiscard]] CompileSettings settings(std::optional<Rect> viewport) const;
    Result<std::size_t> room_needed(const Capabilities& capabilities) const;
    Status draw(bool is_last);
    Status add_sections(const BucketState& bucket, PassWriter& writer);
    void add_sections(const Kept& kept, PassWriter& writer);
    Status compile_into(Kept& kept);

    // pass_order.cpp
    void take_place_in_order();
    void declare_all(const DrawPass& draws);
    void wait_for_users_of_target();
    void wait_for_writers_of(Texture texture);
    const PassState* flush_awaited();
    bool flush_early();
    Status check_order();
    [[nodiscard]] Status out_of_turn(const PassState& blocker) const;
    [[nodiscard]] bool has_pending_work() const;
    [[nodiscard]] bool shares_target_with(const PassState& other) const;
    [[nodiscard]] bool holds(Texture texture) const;
    [[nodiscard]] PassState* pass_of(const Wait& wait) const;

    Stage stage_ = Stage::finished;
    std::pmr::string name_;
    std::pmr::vector<std::byte> uniforms_;
    std::pmr::vector<TextureBinding> view_textures_;
    std::pmr::vector<BufferRange> view_buffers_;
    std::pmr::vector<Buffer> view_storage_;
    Status failure_;
    bool has_begun_ = false;  // A hand-over got past the `begin` hook, so `end` is due.
    bool has_drawn_ = false;  // A hand-over reached the back end, and cleared.

    std::size_t index_ = 0;               // Among the frame's passes.
    std::optional<TargetDesc> textures_;  // Of its target, if they are known.
    bool redraws_ = false;                // Its target had been drawn to in this frame when it was added.
    bool is_in_turn_ = false;             // It is making others go first, so they cannot wait for it.
    // These hold until its next hand-over.
    std::uint64_t turn_ = 0;
    bool has_declared_ = false;
    ResourceSet declared_;
    ResourceSet reads_;
    std::uint64_t reads_version_ = 0;  // `TablesState::updates_by_hooks`, as `reads_` knows it.
    ResourceSet expected_;             // Textures that it had queued when another pass drew to them.
    List<Wait> waits_;
};

}  // namespace drawq::detail
