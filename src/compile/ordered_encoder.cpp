// The draws are taken a few blocks at a time. First the blocks are gathered, in parallel where there is a
// hook, and then one thread merges the runs that they found. So the pass does not depend on threads, and the
// runs need little memory.
#include "compile/ordered_encoder.hpp"

#include <algorithm>
#include <array>

#include "base/jobs.hpp"
#include "base/stopwatch.hpp"
#include "compile/run_merger.hpp"

namespace drawq::detail {
namespace {

constexpr std::size_t min_parallel_draws = 32768;
constexpr std::size_t max_blocks_at_once = 256;
constexpr std::size_t blocks_per_job = 8;
constexpr std::size_t runs_per_block = max_gather + 1;

struct Block {
    std::size_t first;
    std::size_t count;
    std::size_t size;
    std::byte* data;
    std::size_t run_count;
};

void gather_in_parallel(const SortedDraws& draws, std::span<Block> blocks, std::byte* data, Run* runs,
                        const ParallelFor& parallel_for) {
    const auto for_each_block = [&](const auto& body) {
        run_jobs(parallel_for, divide_up(blocks.size(), blocks_per_job), [&](std::size_t job) {
            const std::size_t last = std::min(blocks.size(), (job + 1) * blocks_per_job);
            for (std::size_t i = job * blocks_per_job; i < last; ++i) body(blocks[i], i);
        });
    };
    const auto measure = [&](Block& block, std::size_t) {
        block.size = gathered_size(draws, block.first, block.count);
    };
    if (draws.uniform_size()) {
        for (Block& block : blocks) measure(block, 0);
    } else {
        for_each_block(measure);
    }
    for (Block& block : blocks) block.data = std::exchange(data, data + block.size);
    for_each_block([&](Block& block, std::size_t i) {
        block.run_count = gather(draws, block.first, block.count, block.data, runs + i * runs_per_block);
    });
}

bool is_records(Entry entry, const TablesState& tables) {
    const Pipeline* const pipeline = tables.pipelines.find(entry.header().pipeline);
    return pipeline != nullptr && pipeline->feed == Feed::records;
}

bool needs_padding(const SortedDraws& draws, const CompileSettings& settings) {
    if (!settings.capabilities.records || !draws.may_misalign()) return false;
    for (std::size_t index = 0; index < draws.size(); ++index) {
        if (is_records(draws.entry(index), settings.tables)) return true;
    }
    return false;
}

// A block's data has no gaps, so where records may need padding before them, each draw is a block.
Status encode_one_by_one(const SortedDraws& draws, PassWriter& out, RunMerger& merger) {
    for (std::uint32_t position = 0; position < draws.size(); ++position) {
        if (is_records(draws.entry(draws.index_at(position)), out.settings.tables)) out.align_for_records();
        std::array<Run, 2> runs{};
        gather(draws, position, 1, out.data.data() + out.data_used, runs.data());
        runs[1].position = position + 1;
        if (Status status = merger.add({runs.data(), 1}); !status.ok()) return status;
    }
    return {};
}

}  // namespace

Status OrderedEncoder::encode(const SortedDraws& draws, PassWriter& out, FrameStats& stats, EncoderLog* log) {
    const ParallelFor& parallel_for = out.settings.parallel_for;
    if (out.settings.capabilities.records) out.align_for_records();
    RunMerger merger(draws, out, log);
    if (needs_padding(draws, out.settings)) return encode_one_by_one(draws, out, merger);

    const bool is_parallel = parallel_for && draws.size() >= min_parallel_draws;
    const std::size_t blocks_at_once =
        is_parallel ? std::min(max_blocks_at_once, draws.size() / (2 * max_gather)) : 1;
    Run* const runs = runs_.room(blocks_at_once * runs_per_block);
    std::array<Block, max_blocks_at_once> blocks;
    Stopwatch watch;
    for (std::size_t next = 0; next < draws.size();) {
        std::size_t block_count = 0;
        for (; block_count < blocks_at_once && next < draws.size(); next += blocks[block_count++].count) {
            blocks[block_count] = {next, std::min(max_gather, draws.size() - next), 0, nullptr, 0};
        }
        std::byte* const data = out.data.data() + out.data_used;
        if (is_parallel) {
            gather_in_parallel(draws, {blocks.data(), block_count}, data, runs, parallel_for);
        } else {
            blocks[0].run_count = gather(draws, blocks[0].first, blocks[0].count, data, runs);
        }
        stats.encode_ms += watch.lap();
        for (std::size_t i = 0; i < block_count; ++i) {
            const Block& block = blocks[i];
            Run* const found = runs + i * runs_per_block;
            found[block.run_count].position = static_cast<std::uint32_t>(block.first + block.count);
            if (Status status = merger.add({found, block.run_count}); !status.ok()) return status;
        }
        stats.batch_ms += watch.lap();
    }
    return {};
}

}  // namespace drawq::detail
