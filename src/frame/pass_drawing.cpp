// Compiles a pass's sorted buckets, either for the back end to execute now or to be kept.
#include "base/stopwatch.hpp"
#include "frame/copies.hpp"
#include "frame/frame_state.hpp"
#include "frame/kept.hpp"

namespace drawq::detail {
namespace {

// Offsets into a list's data have 32 bits, and Vulkan and GL take signed counts of vertices.
constexpr std::size_t max_list_bytes = 0x7FFF'FFFF;

}  // namespace

void copy_before_draws(Pass& pass, std::span<const PixelCopy> copies) {
    static_cast<PassState&>(pass).copies = copies;
}

CompileSettings PassState::settings(std::optional<Rect> viewport) const {
    return {frame.tables, frame.backend.capabilities(), frame.options, frame.next_options.parallel_for,
            viewport};
}

Result<std::size_t> PassState::room_needed(const Capabilities& capabilities) const {
    if (Status status = recorder_error(); !status.ok()) return status;
    std::uint64_t size = 0;
    std::size_t draw_count = 0;
    for (const auto& bucket : buckets.used()) {
        size = Compiler::room_for(bucket->sorted, size, capabilities);
        draw_count += bucket->sorted.size();
        if (bucket->kept != nullptr && !bucket->kept->data.empty())
            size += PassWriter::most_padding + bucket->kept->data.size();
    }
    if (size <= max_list_bytes && draw_count <= max_list_bytes) return static_cast<std::size_t>(size);
    return in_context({Error::limit_exceeded, "one list holds under 2 GiB of data; flush the pass in parts"});
}

Status PassState::draw(bool is_last) {
    const CompileSettings compiling = settings(desc.view.viewport);
    const Result<std::size_t> size = room_needed(compiling.capabilities);
    if (!size.ok()) return size.status();
    if (ListWitness* const witness = frame.tables.list_witness) {
        witness->start_list(name_, desc.view, has_drawn_ ? Clear{} : desc.clear);
        for (const auto& bucket : buckets.used()) {
            if (bucket->kept != nullptr) witness->add(*bucket->kept);
            witness->add(bucket->name, bucket->desc.is_2d, bucket->sorted);
        }
    }
    Stopwatch watch;
    const Result<std::span<std::byte>> mapped = frame.backend.map(*size);
    if (!mapped.ok()) return in_context(mapped.status());
    if (mapped->size() < *size)
        return in_context({Error::invalid_argument, "Backend::map gave too little memory"});
    FrameStats& stats = frame.stats;
    stats.execute_ms += watch.lap();

    Commands& list = frame.work->commands;
    list.remove_sections();
    list.has_instancing = compiling.capabilities.instancing;
    list.pass_name = name_;
    list.pass_view = desc.view;
    list.load = has_drawn_ ? Clear{} : desc.clear;
    if (buckets.size() != 0 && buckets[0].counts && buckets[0].counts->covers_viewport)
        list.load.color.reset();
    list.copies = copies;
    for (std::size_t i = 0; i < max_colors; ++i) list.stores_colors[i] = desc.keep_colors[i] || !is_last;
    list.wants_timer = frame.options.gpu_times;
    list.stores_depth = desc.keep_depth || !is_last;
    list.first_colored_batch = frame.options.color_by_batch ? std::optional(stats.batches) : std::nullopt;
    list.batch_colors = frame.options.batch_colors;
    PassWriter writer(frame.work->pass, mapped->first(*size), compiling);
    if (frame.trace != nullptr) frame.trace->start_list(name_, desc.view);
    bool has_source = false;
    std::uint64_t blank_records = 0;
    for (const auto& bucket : buckets.used()) {
        if (bucket->kept != nullptr) add_sections(*bucket->kept, writer);
        if (const Status status = add_sections(*bucket, writer); !status.ok())
            return in_context(status, bucket.get());
        has_source |= bucket->counts.has_value();
        if (bucket->counts) blank_records += bucket->counts->blank_records;
    }
    list.mapped = mapped->first(writer.data_used);
    stats.batches += list.batch_count - list.callback_count;
    stats.vertices += writer.pass.vertices - 6 * blank_records;
    stats.data_bytes += writer.data_used;
    if (const Rect& port = desc.view.viewport; has_source && !has_drawn_) {
        stats.view_pixels += static_cast<std::uint64_t>(port.width) * static_cast<std::uint64_t>(port.height);
    }
    has_drawn_ = true;

    watch.lap();
    const Result<CallCounts> counts = frame.backend.execute(list);
    stats.execute_ms += watch.lap();
    if (!counts.ok()) return in_context(counts.status());
    for (const auto& bucket : buckets.used()) {
        if (bucket->kept != nullptr) bucket->kept->has_run = true;
    }
    if (counts->timer != 0) frame.gpu_times.add(counts->timer, index_, name_);
    stats.draw_calls += counts->draw_calls;
    stats.copies += copies.size();
    stats.pipeline_changes += counts->pipeline_changes;
    stats.texture_binds += counts->texture_binds;
    return {};
}

// This is where a bucket's draws are encoded. Their batches become one section of the command list.
Status PassState::add_sections(const BucketState& bucket, PassWriter& writer) {
    const std::size_t first = writer.pass.batches.size();
    const std::size_t callbacks_before = writer.pass.callbacks.size();
    EncoderLog log;
    Status status = frame.work->compiler.encode(bucket.sorted, bucket.desc.is_2d, writer, frame.stats,
                                                frame.trace != nullptr ? &log : nullptr);
    if (!status.ok()) return status;
    frame.work->commands.add({bucket.name, &writer.pass, first, writer.pass.batches.size(), &bucket.draws()});
    if (frame.trace != nullptr) {
        frame.trace->add(bucket.name, bucket.desc.layout, bucket.desc.is_2d, bucket.sorted, std::move(log));
        if (bucket.counts && bucket.counts->drops_blending && bucket.sorted.size() != 0)
            frame.trace->buckets.back().drops_blending = true;
    }
    const SourceCounts counts = bucket.counts.value_or(
        SourceCounts{bucket.sorted.size() - (writer.pass.callbacks.size() - callbacks_before)});
    frame.stats.submitted += counts.submitted;
    frame.stats.hidden += counts.hidden;
    frame.stats.shaded_pixels += counts.pixels;
    frame.stats.culled += bucket.culled();
    return {};
}

// Where the back end keeps no data, it gets a copy each time.
void PassState::add_sections(const Kept& kept, PassWriter& writer) {
    const std::size_t data_start = kept.data.empty() ? 0 : writer.append(kept.data);
    for (const Kept::Bucket& bucket : kept.buckets) {
        const Section section{bucket.name, &kept.pass,  bucket.first, bucket.last,
                              nullptr,     kept.buffer, data_start,   kept.has_run};
        frame.work->commands.add(section);
        if (frame.trace != nullptr) frame.trace->add_kept(section);
    }
    frame.stats.submitted += kept.draw_count;
    frame.stats.vertices += kept.vertex_count;
}

Status PassState::compile_into(Kept& kept) {
    const CompileSettings compiling = settings(std::nullopt);
    const Result<std::size_t> size = room_needed(compiling.capabilities);
    if (!size.ok()) return size.status();
    kept.data.resize(*size);
    PassWriter writer(kept.pass, kept.data, compiling);
    for (const auto& bucket : buckets.used()) {
        if (bucket->kept != nullptr)
            return in_context({Error::invalid_argument, "kept draws cannot be kept again"});
        const std::size_t first = kept.pass.batches.size();
        const Status status =
            frame.work->compiler.encode(bucket->sorted, bucket->desc.is_2d, writer, frame.stats, nullptr);
        if (!status.ok()) return in_context(status, bucket.get());
        kept.buckets.push_back({std::string(bucket->name), first, kept.pass.batches.size()});
        kept.draw_count += bucket->sorted.size();
    }
    kept.draw_count -= kept.pass.callbacks.size();
    kept.data.resize(writer.data_used);
    return in_context(kept.take_ownership());
}

}  // namespace drawq::detail
