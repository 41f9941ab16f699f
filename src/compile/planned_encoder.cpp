#include "compile/planned_encoder.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/jobs.hpp"
#include "base/stopwatch.hpp"

namespace drawq::detail {
namespace {

constexpr std::uint32_t callback_state = 0xFFFF'FFFF;

struct SlotCounts {
    std::uint32_t per_call;
    std::uint32_t in_shader;
};

// Shaders for different numbers of slots may round differently, so `in_shader` must not follow the batching
// mode, nor a request for fewer slots. It is kept small because each slot costs a software driver time.
SlotCounts choose_slots(const States2d& states, const Capabilities& device, std::uint32_t requested) {
    const std::uint32_t most = std::clamp(device.texture_slots, 1U, states.slot_limit());
    const std::uint32_t preferred =
        device.preferred_texture_slots == 0 ? most : device.preferred_texture_slots;
    const auto used = static_cast<std::uint32_t>(std::min<std::size_t>(states.bound_texture_count(), most));
    return {std::min(requested == 0 ? preferred : requested, most),
            std::bit_ceil(std::min(std::max(preferred, requested), used))};
}

/// Copies the data of one batch's draws, with each draw's slot in its places.
class DataCopier {
public:
    DataCopier(const Pipeline& pipeline, std::uint32_t shader_slots, const ParallelFor& parallel_for,
               std::pmr::vector<CopyJob>& jobs)
        : parallel_for_(parallel_for),
          jobs_(jobs),
          stride_(pipeline.feed == Feed::quads ? pipeline.vertex.stride : pipeline.instance.stride),
          offset_(pipeline.slot_offset),
          slot_size_(pipeline.feed == Feed::records ? 1 : 4),
          writes_slots_(pipeline.texture_slots > 1 && !(slot_size_ == 1 && shader_slots == 1)) {
        jobs_.clear();
        if (writes_slots_)
            std::memset(reinterpret_cast<std::byte*>(mask_.data()) + offset_ % 16, 0xFF, slot_size_);
    }

    /// Where there are threads, a large draw waits for `finish`.
    void copy(std::span<const std::byte> data, std::uint32_t slot, std::byte* out) {
        if (data.size() < bytes_per_job / 16 || !parallel_for_) return copy_part(data, slot, out);
        const std::size_t part = bytes_per_job / stride_ * stride_;
        for (std::size_t first = 0; first < data.size(); first += part)
            jobs_.push_back({data.subspan(first, std::min(part, data.size() - first)), slot, out + first});
        waiting_bytes_ += data.size();
    }

    void finish() const {
        const auto run = [&](std::size_t i) { copy_part(jobs_[i].data, jobs_[i].slot, jobs_[i].out); };
        if (waiting_bytes_ >= 2 * bytes_per_job) return run_jobs(parallel_for_, jobs_.size(), run);
        for (std::size_t i = 0; i < jobs_.size(); ++i) run(i);
    }

private:
    static constexpr std::size_t bytes_per_job = 1 << 20;
    using Piece = std::array<std::uint32_t, 4>;

    void copy_part(std::span<const std::byte> data, std::uint32_t slot, std::byte* out) const {
        if (data.empty()) return;
        if (writes_slots_ && stride_ % sizeof(Piece) == 0) return copy_in_pieces(data, slot, out);
        std::memcpy(out, data.data(), data.size());
        if (!writes_slots_) return;
        for (std::size_t at = offset_; at < data.size(); at += stride_)
            std::memcpy(out + at, &slot, sizeof slot);
    }

    // Mapped memory may be write-combined, where going back to patch a line sends it twice. This writes each
    // byte once and in order.
    void copy_in_pieces(std::span<const std::byte> data, std::uint32_t slot, std::byte* out) const {
        const std::uint32_t word = slot_size_ == 1 ? slot * 0x0101'0101 : slot;
        const Piece mask = mask_;
        const std::size_t stride = stride_;
        std::size_t with_slot = offset_ / sizeof(Piece) * sizeof(Piece);
        for (std::size_t at = 0; at < data.size(); at += sizeof(Piece)) {
            Piece piece;
            std::memcpy(piece.data(), data.data() + at, sizeof piece);
            if (at == with_slot) {
                for (std::size_t i = 0; i < piece.size(); ++i) piece[i] ^= (piece[i] ^ word) & mask[i];
                with_slot += stride;
            }
            std::memcpy(out + at, piece.data(), sizeof piece);
        }
    }

    const ParallelFor& parallel_for_;
    std::pmr::vector<CopyJob>& jobs_;
    std::size_t waiting_bytes_ = 0;
    std::uint32_t stride_;  // From one place for a slot to the next.
    std::uint32_t offset_;
    std::uint32_t slot_size_;
    bool writes_slots_;
    Piece mask_{};  // The slot's bytes in the piece that holds them.
};

}  // namespace

PlannedEncoder::PlannedEncoder(std::pmr::memory_resource* memory)
    : states_(memory),
      planner_(memory),
      entries_(memory),
      state_numbers_(memory),
      groups_(memory),
      textures_(memory),
      units_(memory),
      bounds_(memory),
      copy_jobs_(memory) {}

Status PlannedEncoder::describe(const SortedDraws& draws, const CompileSettings& settings) {
    states_.clear();
    draws.locate(0, {entries_.room(draws.size()), draws.size()});
    bounds_.room(draws.size());
    for (Scratch<std::uint32_t>* numbers : {&state_numbers_, &groups_, &textures_, &units_}) {
        numbers->room(draws.size());
    }
    // Most draws start like one of a few recent ones, and then need no check and no search.
    struct Recent {
        Entry entry{nullptr};
        std::uint32_t state = 0;
        std::uint32_t units = 0;
    };
    std::array<Recent, 64> recents{};
    const Bounds viewport = edges_of(settings.cut({}).scissor);
    std::size_t count = 0;
    for (std::size_t position = 0; position < draws.size(); ++position) {
        const Entry entry = entries_[count] = entries_[position];
        if (entry.is_callback()) [[unlikely]] {
            state_numbers_[count] = callback_state;
            units_[count] = 0;
            bounds_[count++] = {};
            continue;
        }
        const Header header = entry.header();
        Recent& recent = recents[(header.material.bits + 23 * header.pipeline.bits) % recents.size()];
        if (recent.entry.start() == nullptr || !entry.starts_like(recent.entry)) {
            if (Status status = settings.check(header, true); !status.ok()) return status;
            const std::uint32_t state = states_.find(entry, settings);
            recent = {entry, state, unit_count(entry.data_size(), states_[state].unit_size)};
        }
        if (recent.units == 0) continue;
        state_numbers_[count] = recent.state;
        units_[count] = recent.units;
        bounds_[count++] = states_.place(recent.state, draws.bounds(draws.index_at(position)), viewport);
    }
    count_ = count;
    states_.group(settings);
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t state = state_numbers_[i];
        groups_[i] = state == callback_state ? PlanInput::barrier : states_[state].group;
        textures_[i] = state == callback_state ? 0 : states_[state].texture;
    }
    return {};
}

Status PlannedEncoder::encode(const SortedDraws& draws, PassWriter& out, FrameStats& stats, EncoderLog* log) {
    const CompileSettings& settings = out.settings;
    Stopwatch watch;
    if (Status status = describe(draws, settings); !status.ok()) return status;
    const SlotCounts slots = choose_slots(states_, settings.capabilities, settings.options.texture_slots);
    const PlanOptions options{settings.options.batching, slots.per_call, settings.options.max_quads};
    // This is all that the planner learns of the draws, and `describe` is where each array is filled.
    const PlanInput input{.states = {groups_.data(), count_},
                          .bounds = {bounds_.data(), settings.viewport ? count_ : 0},
                          .textures = {textures_.data(), count_},
                          .quads = {units_.data(), count_}};
    const Result<Plan> plan = planner_.plan(input, options);
    if (!plan.ok()) return plan.status();
    stats.batch_ms += watch.lap();

    for (const PlannedBatch& planned : plan->batches) {
        const Entry first = entries_[plan->order[planned.first]];
        if (first.is_callback()) {
            out.add_callback(first.callback());
        } else {
            write_batch(*plan, planned, slots.in_shader, out);
        }
    }
    stats.encode_ms += watch.lap();
    if (log != nullptr) keep_in(*log, *plan, options);
    return {};
}

void PlannedEncoder::write_batch(const Plan& plan, const PlannedBatch& planned, std::uint32_t shader_slots,
                                 PassWriter& out) {
    const std::span<const std::uint32_t> members = plan.order.subspan(planned.first, planned.count);
    const State2d state = states_[state_numbers_[members[0]]];
    const Pipeline& pipeline = out.settings.tables.pipelines[state.ids.pipeline];
    if (pipeline.feed == Feed::records) out.align_for_records();
    out.count_data_in(state.unit_size);
    Batch& batch = out.add_batch(state.ids, out.add_clip(state.clip));
    if (pipeline.texture_slots > 1) batch.shader_slots = static_cast<std::uint16_t>(shader_slots);

    std::byte* to = out.data.data() + out.data_used;
    DataCopier copier(pipeline, shader_slots, out.settings.parallel_for, copy_jobs_);
    std::uint32_t units = 0;
    for (const std::uint32_t member : members) {
        const std::uint32_t slot = plan.slots[member];
        if (state.takes_slot && slot == batch.slot_count) {
            out.pass.slot_textures.push_back(states_.texture(textures_[member]));
            ++batch.slot_count;
        }
        const std::span<const std::byte> data = entries_[member].data();
        copier.copy(data, slot, to);
        to += data.size();
        units += units_[member];
    }
    copier.finish();
    out.add_call(state.ids.geometry, units, state.unit_size);
}

void PlannedEncoder::keep_in(EncoderLog& log, const Plan& plan, const PlanOptions& options) const {
    log.batches.assign(plan.batches.begin(), plan.batches.end());
    log.order.assign(plan.order.begin(), plan.order.end());
    for (const std::uint32_t state : std::span(state_numbers_.data(), count_)) {
        log.clips.push_back(state == callback_state ? Clip{} : states_[state].clip);
    }
    log.options = options;
    log.groups.assign(groups_.data(), groups_.data() + count_);
    log.textures.assign(textures_.data(), textures_.data() + count_);
    log.bounds.assign(bounds_.data(), bounds_.data() + count_);
}

}  // namespace drawq::detail
