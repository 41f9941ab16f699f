// The choice of a batch for each draw. Included once for each instruction set.
//
// The choice knows nothing of bounds. It is told the lowest batch that a draw may join, and takes the first
// batch from there on that has the draw's group and either holds its texture or has a slot free. If there is
// none it opens a new batch at the end, and notes why.
//
// The batch is usually among the next 32, which one scan of `OpenBatches::takes` covers. Failing that, the
// group's last batch tells at once whether there is any to find.

constexpr std::int32_t none = OpenBatches::none;
// Any batch from the lowest legal one on is right; the first is only the best. So searches are bounded.
constexpr std::int32_t max_scan = 256;
constexpr int max_steps = 32;

/// The first batch from `lowest` to `limit` with a free slot for `group`, or `none`.
HWY_INLINE std::int32_t scan_batches(const OpenBatches& batches, std::uint32_t group, std::int32_t lowest,
                                     std::int32_t limit) {
    for (std::int32_t at = lowest; at <= std::min(limit, lowest + max_scan);
         at += int{OpenBatches::scan_width}) {
        if (const std::uint32_t bits = equal_bits(batches.takes.data() + at, group); bits != 0) {
            return at + std::countr_zero(bits);
        }
    }
    return none;
}

/// The same, for a draw whose group's last batch is not below `lowest`.
HWY_INLINE std::int32_t first_open_batch(const OpenBatches& batches, std::uint32_t group, std::int32_t lowest,
                                         std::int32_t last) {
    std::int32_t found = scan_batches(batches, group, lowest, last);
    if (found != none || last <= lowest + max_scan) return found;
    for (int step = 0; step < max_steps && last >= lowest; ++step) {
        const auto index = static_cast<std::size_t>(last);
        if (batches.takes[index] == group) found = last;
        last = batches.links[index].previous_of_group;
    }
    return found;
}

template <bool SlotsCanFill>
class BatchChoice {
public:
    explicit BatchChoice(const Reordering& job)
        : batches_(job.batches),
          groups_(job.classes.groups.of),
          pairs_(job.classes.pairs.of),
          slots_(job.texture_slots) {}

    /// Gives the number that the segment's first batch will have.
    std::int32_t begin_segment(const Segment& segment) {
        first_reason_ = segment.reason;
        return first_batch_ = batch_count();
    }

    [[nodiscard]] std::int32_t batch_count() const { return static_cast<std::int32_t>(batches_.list.size()); }

    HWY_INLINE std::int32_t choose(std::size_t draw, std::int32_t lowest) {
        const std::uint32_t group = groups_[draw];
        if (!shares_calls(group)) return open(group, Reason::unbatched);
        if constexpr (SlotsCanFill) return choose_with_slots(group, pairs_[draw], lowest);
        return choose_near(group, lowest);
    }

private:
    HWY_INLINE std::int32_t choose_near(std::uint32_t group, std::int32_t lowest) {
        const std::uint32_t bits = equal_bits(batches_.takes.data() + lowest, group);
        return bits != 0 ? lowest + std::countr_zero(bits) : choose_far(group, lowest);
    }

    HWY_NOINLINE std::int32_t choose_far(std::uint32_t group, std::int32_t lowest) {
        const std::int32_t last = batches_.last_of_group[group];
        if (last >= lowest) return first_open_batch(batches_, group, lowest, last);
        return open(group, last >= first_batch_ ? Reason::overlap : Reason::state);
    }

    HWY_INLINE std::int32_t choose_with_slots(std::uint32_t group, std::uint32_t pair, std::int32_t lowest) {
        std::int32_t* link = &batches_.holders_of_pair[pair];
        std::int32_t holder = none;
        for (int step = 0; *link != none && holder_at(*link).batch >= lowest; link = &holder_at(*link).next) {
            holder = holder_at(*link).batch;
            if (++step == max_steps || holder == lowest) return holder;
        }
        const std::int32_t last = batches_.last_of_group[group];
        std::int32_t batch = none;
        if (last >= lowest) batch = first_open_batch(batches_, group, lowest, holder != none ? holder : last);
        if (holder != none && (batch == none || batch >= holder)) return holder;
        if (batch == none) batch = open(group, reason_with_slots(group, *link));

        const auto index = static_cast<std::size_t>(batch);
        if (++batches_.links[index].texture_count == slots_) batches_.takes[index] = PlanInput::barrier;
        const std::int32_t next = std::exchange(*link, static_cast<std::int32_t>(batches_.holders.size()));
        batches_.holders.push_back({batch, next});
        return batch;
    }

    HWY_NOINLINE std::int32_t open(std::uint32_t group, Reason reason) {
        return batches_.open(group, batch_count() == first_batch_ ? first_reason_ : reason);
    }

    [[nodiscard]] OpenBatches::Holder& holder_at(std::int32_t index) const {
        return batches_.holders[static_cast<std::size_t>(index)];
    }

    [[nodiscard]] Reason reason_with_slots(std::uint32_t group, std::int32_t top_holder) const {
        const std::int32_t last = batches_.last_of_group[group];
        if (last < first_batch_) return Reason::state;
        const bool held = top_holder != none && holder_at(top_holder).batch >= first_batch_;
        if (held || batches_.takes[static_cast<std::size_t>(last)] == group) return Reason::overlap;
        return batches_.links.back().group == group ? Reason::slots_full : Reason::state;
    }

    OpenBatches& batches_;
    const std::uint32_t* groups_;
    const std::uint32_t* pairs_;
    std::uint32_t slots_;
    std::int32_t first_batch_ = 0;
    Reason first_reason_ = Reason::first;
};
