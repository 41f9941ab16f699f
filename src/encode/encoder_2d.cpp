#include "encode/encoder_2d.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/stopwatch.hpp"
#include "encode/draw_rules.hpp"

namespace drawq::detail {
namespace {

Bounds clipped_bounds(const Bounds& bounds, const Kind& kind) {
    const Bounds& limit = kind.scissor;
    if (!kind.stays_in_bounds) return {};
    // Edges out of order say no more of where the draw is than a NaN does.
    if (!(bounds.left <= bounds.right && bounds.top <= bounds.bottom)) return limit;
    const auto cut = [](float edge, float low, float high) { return std::min(std::max(edge, low), high); };
    return {cut(bounds.left, limit.left, limit.right), cut(bounds.top, limit.top, limit.bottom),
            cut(bounds.right, limit.left, limit.right), cut(bounds.bottom, limit.top, limit.bottom)};
}

struct SlotCounts {
    std::uint32_t per_call;
    std::uint32_t in_shader;
};

// Shaders for different numbers of slots may round differently, so `in_shader` must not follow the batching
// mode, nor a request for fewer slots. It is kept small because each slot costs a software driver time.
SlotCounts choose_slots(const Kinds& kinds, const Capabilities& device, std::uint32_t requested) {
    const std::uint32_t most = std::clamp(device.texture_slots, 1U, kinds.slot_limit());
    const std::uint32_t preferred =
        device.preferred_texture_slots == 0 ? most : device.preferred_texture_slots;
    const auto used = static_cast<std::uint32_t>(std::min<std::size_t>(kinds.texture_count(), most));
    return {std::min(requested == 0 ? preferred : requested, most),
            std::bit_ceil(std::min(std::max(preferred, requested), used))};
}

// Copies draws' data with each draw's slot in its places.
class SlotWriter {
public:
    explicit SlotWriter(const Kind& kind)
        : stride_(kind.slot_stride), offset_(kind.slot_offset), is_byte_(kind.is_records) {
        if (stride_ == sizeof(SpriteVertex) && !is_byte_) slot_mask_[offset_ / 4] = ~0U;
    }

    void copy(std::span<const std::byte> data, std::uint32_t slot, std::byte* out) const {
        if (stride_ == sizeof(SpriteVertex) && !is_byte_) return copy_in_one_pass(data, slot, out);
        copy_draw_data(data, out);
        if (stride_ == 0) return;
        for (std::size_t at = offset_; at < data.size(); at += stride_) {
            if (is_byte_) {
                out[at] = static_cast<std::byte>(slot);
            } else {
                std::memcpy(out + at, &slot, sizeof slot);
            }
        }
    }

private:
    using SpriteVertex = std::array<std::uint32_t, 8>;

    // Mapped memory may be write-combined, where going back to patch a line sends it twice.
    void copy_in_one_pass(std::span<const std::byte> data, std::uint32_t slot, std::byte* out) const {
        for (std::size_t at = 0; at < data.size(); at += sizeof(SpriteVertex)) {
            SpriteVertex words;
            std::memcpy(words.data(), data.data() + at, sizeof words);
            for (std::size_t i = 0; i < words.size(); ++i) words[i] ^= (words[i] ^ slot) & slot_mask_[i];
            std::memcpy(out + at, words.data(), sizeof words);
        }
    }

    std::uint32_t stride_;
    std::uint32_t offset_;
    bool is_byte_;
    SpriteVertex slot_mask_{};
};

}  // namespace

Encoder2d::Encoder2d(std::pmr::memory_resource* memory)
    : kinds_(memory),
      planner_(memory),
      entries_(memory),
      kind_numbers_(memory),
      states_(memory),
      textures_(memory),
      units_(memory),
      bounds_(memory) {}

void Encoder2d::trim() {
    kinds_.trim();
    planner_.trim();
    entries_.trim();
    bounds_.trim();
    for (Scratch<std::uint32_t>* numbers : {&kind_numbers_, &states_, &textures_, &units_}) numbers->trim();
}

Status Encoder2d::look_up(Entry entry, const ListState& list, Recent& recent) {
    if (Status status = kinds_.find(entry, list, recent.kind); !status.ok()) return status;
    const auto size = static_cast<std::uint32_t>(entry.data().size());
    const std::uint32_t unit = kinds_[recent.kind].unit_size;
    if (size != unit && (unit == 0 || size % unit != 0)) return check_draw(entry.header(), list);
    recent.entry = entry;
    recent.units = unit_count(size, unit);
    return {};
}

Status Encoder2d::describe(const SortedDraws& draws, const ListState& list) {
    kinds_.clear();
    draws.locate(0, {entries_.room(draws.size()), draws.size()});
    bounds_.room(draws.size());
    for (Scratch<std::uint32_t>* numbers : {&kind_numbers_, &states_, &textures_, &units_}) {
        numbers->room(draws.size());
    }
    std::array<Recent, 64> recents{};
    count_ = 0;
    for (std::size_t position = 0; position < draws.size(); ++position) {
        const Entry entry = entries_[position];
        const std::size_t i = count_;
        entries_[i] = entry;
        if (entry.is_callback()) [[unlikely]] {
            states_[i] = PlanInput::barrier;
            textures_[i] = units_[i] = 0;
            bounds_[i] = {};
            ++count_;
            continue;
        }
        const Header header = entry.header();
        Recent& recent =
            recents[mix(0, std::uint64_t{header.material.bits} << 32 | header.pipeline.bits) >> 58];
        if (recent.entry.start() == nullptr || !entry.starts_like(recent.entry)) {
            if (Status status = look_up(entry, list, recent); !status.ok()) return status;
        }
        const Kind& kind = kinds_[kind_numbers_[i] = recent.kind];
        states_[i] = kind.state;
        textures_[i] = kind.texture;
        units_[i] = recent.units;
        bounds_[i] = clipped_bounds(draws.bounds(draws.index_at(position)), kind);
        count_ += units_[i] != 0 ? 1U : 0U;
    }
    return {};
}

Status Encoder2d::encode(const SortedDraws& draws, const FrameOptions& options, ListState& list,
                         FrameStats& stats, TracedBucket* traced) {
    Stopwatch watch;
    if (Status status = describe(draws, list); !status.ok()) return status;
    const SlotCounts slots = choose_slots(kinds_, list.capabilities, options.texture_slots);
    const PlanOptions plan_options{options.batching, slots.per_call, options.max_quads};
    const Result<Plan> plan = planner_.plan({.states = {states_.data(), count_},
                                             .bounds = {bounds_.data(), count_},
                                             .textures = {textures_.data(), count_},
                                             .quads = {units_.data(), count_}},
                                            plan_options);
    if (!plan.ok()) return plan.status();
    stats.batch_ms += watch.lap();

    for (const PlannedBatch& planned : plan->batches) {
        const Entry first = entries_[plan->order[planned.first]];
        if (first.is_callback()) {
            list.add_callback(draws.callback(first.header()));
        } else {
            write_batch(*plan, planned, slots.in_shader, list);
        }
    }
    stats.encode_ms += watch.lap();
    if (traced != nullptr) keep_in(*traced, *plan, plan_options);
    return {};
}

void Encoder2d::write_batch(const Plan& plan, const PlannedBatch& planned, std::uint32_t shader_slots,
                            ListState& list) {
    const std::span<const std::uint32_t> members = plan.order.subspan(planned.first, planned.count);
    const Kind kind = kinds_[kind_numbers_[members[0]]];
    if (kind.is_records) list.align_for_records();
    list.count_data_in(kind.unit_size);
    Batch batch{kind.header.pipeline,
                kind.header.material,
                kind.header.geometry,
                static_cast<std::uint32_t>(list.calls.size()),
                list.data_offset,
                list.add_clip(kind.clip),
                static_cast<std::uint32_t>(list.slot_textures.size())};
    if (kind.slot_stride != 0) batch.shader_slots = static_cast<std::uint8_t>(shader_slots);

    std::byte* out = list.data.data() + list.data_used;
    const SlotWriter writer(kind);
    std::uint32_t units = 0;
    for (const std::uint32_t member : members) {
        const std::uint32_t slot = plan.slots[member];
        if (kind.uses_slots && slot == batch.slot_count) {
            list.slot_textures.push_back(kinds_.texture(textures_[member]));
            ++batch.slot_count;
        }
        const std::span<const std::byte> data = entries_[member].data();
        writer.copy(data, slot, out);
        out += data.size();
        units += units_[member];
    }
    list.batches.push_back(batch);
    list.calls.push_back(make_call(list.tables.geometries[batch.geometry], kind.is_quads,
                                   kind.unit_size == 0 ? 0 : list.next_unit, units));
    list.advance(units, kind.unit_size);
}

void Encoder2d::keep_in(TracedBucket& traced, const Plan& plan, const PlanOptions& options) const {
    traced.draws.resize(count_);
    for (std::size_t i = 0; i < count_; ++i) traced.draws[i].bounds = bounds_[i];
    traced.batches.assign(plan.batches.begin(), plan.batches.end());
    traced.order.assign(plan.order.begin(), plan.order.end());
    traced.options = options;
    traced.states.assign(states_.data(), states_.data() + count_);
    traced.textures.assign(textures_.data(), textures_.data() + count_);
    traced.quads.assign(units_.data(), units_.data() + count_);
}

}  // namespace drawq::detail
