// Blocks of draws are gathered in waves, in parallel where there is a hook. After each wave one thread merges
// the runs that it found, so the list does not depend on threads and the runs need little memory.
#include "encode/encoder_3d.hpp"

#include <algorithm>
#include <array>

#include "base/jobs.hpp"
#include "base/stopwatch.hpp"
#include "encode/run_merger.hpp"

namespace drawq::detail {
namespace {

constexpr std::size_t min_parallel_draws = 32768;
constexpr std::size_t max_wave_blocks = 256;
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

}  // namespace

Status Encoder3d::encode(const SortedDraws& draws, Batching batching, ListState& list, FrameStats& stats,
                         std::vector<std::uint32_t>* starts) {
    const bool is_parallel = list.parallel_for && draws.size() >= min_parallel_draws;
    const std::size_t wave_size =
        is_parallel ? std::min(max_wave_blocks, draws.size() / (2 * max_gather)) : 1;
    Run* const runs = runs_.room(wave_size * runs_per_block);
    if (list.capabilities.records) list.align_for_records();
    RunMerger merger(draws, batching, list, starts);
    std::array<Block, max_wave_blocks> wave;
    Stopwatch watch;
    for (std::size_t next = 0; next < draws.size();) {
        std::size_t block_count = 0;
        for (; block_count < wave_size && next < draws.size(); next += wave[block_count++].count) {
            wave[block_count] = {next, std::min(max_gather, draws.size() - next), 0, nullptr, 0};
        }
        std::byte* const data = list.data.data() + list.data_used;
        if (is_parallel) {
            gather_in_parallel(draws, {wave.data(), block_count}, data, runs, list.parallel_for);
        } else {
            wave[0].run_count = gather(draws, wave[0].first, wave[0].count, data, runs);
        }
        stats.encode_ms += watch.lap();
        for (std::size_t i = 0; i < block_count; ++i) {
            const Block& block = wave[i];
            Run* const found = runs + i * runs_per_block;
            found[block.run_count].position = static_cast<std::uint32_t>(block.first + block.count);
            if (Status status = merger.add({found, block.run_count}); !status.ok()) return status;
        }
        stats.batch_ms += watch.lap();
    }
    return {};
}

}  // namespace drawq::detail
