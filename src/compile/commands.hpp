// What lies behind a `CommandList`.
#pragma once

#include "compile/draw_pass.hpp"
#include "list/draw_list.hpp"

namespace drawq::detail {

/// The batches of one bucket.
struct Section {
    std::string_view name;
    const DrawPass* pass = nullptr;
    std::size_t first = 0;  // In `pass->batches`.
    std::size_t last = 0;
    const DrawList* draws = nullptr;  // What they were compiled from, unless they are kept.
    Buffer buffer = Buffer::none;     // Where the pass's data is, if not in the list's own.
    std::size_t data_start = 0;       // Where it starts there.
    bool has_run = false;  // The back end has executed these batches before, and so has checked their ranges.
    // Set by `Commands::add`: how many of each come before it in the list.
    std::size_t batches_before = 0;
    std::size_t callbacks_before = 0;
};

/// Texels that go to a list's target as they are, which a software renderer does many times as fast as it
/// shades them. Some draw of the list binds `from`, so that has been checked.
struct PixelCopy {
    Texture from;  // With `none`, every pixel gets `color`.
    Color color;
    Rect area;
    std::int32_t x;  // Of its corner in the target.
    std::int32_t y;
};

/// Compiled draws, put before a target and a camera for one `Backend::execute`.
///
/// It owns no batches. Each of its sections points into a `DrawPass`, either the one that was just compiled
/// or one that is kept, so kept draws cost nothing until the back end visits them.
class Commands final : public CommandList {
public:
    Commands(const TablesState& state, const ParallelFor& hook, std::pmr::memory_resource* memory)
        : tables(state), jobs(hook), sections(memory) {}

    void remove_sections() {
        sections.clear();
        batch_count = callback_count = 0;
    }
    void add(Section section);

    const TablesState& tables;
    const ParallelFor& jobs;
    bool has_instancing = false;
    std::string_view pass_name;
    View pass_view;
    Clear load;
    std::span<const PixelCopy>
        copies;  // After the load, before any batch. Only if `DeviceState::takes_copies`.
    bool stores_depth = true;
    std::array<bool, max_colors> stores_colors{};
    bool wants_timer = false;
    std::optional<std::uint64_t> first_colored_batch;  // Its number in the frame, with `color_by_batch`.
    std::span<const Color> batch_colors;
    std::span<const std::byte> mapped;

    List<Section> sections;       // None is empty.
    std::size_t batch_count = 0;  // With the callbacks.
    std::size_t callback_count = 0;
};

inline const Commands& commands_of(const CommandList& list) {
    return static_cast<const Commands&>(list);
}

/// What `color_by_batch` paints the frame's batch number `batch`, counted from 0 without callbacks.
Color batch_color(std::uint64_t batch, std::span<const Color> given);

}  // namespace drawq::detail
