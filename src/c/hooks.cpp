#include "c/hooks.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <new>

#include "c/guard.hpp"

namespace drawq::capi {
namespace {

/// An exception must not pass through the user's job system, so the first is carried around it.
struct JobRun {
    const Job& job;
    std::atomic<bool> has_thrown = false;
    std::exception_ptr thrown{};

    static void run_one(void* context, std::size_t index) {
        JobRun& run = *static_cast<JobRun*>(context);
        DRAWQ_TRY {
            run.job(index);
        }
        DRAWQ_CATCH_ALL {
            if (!run.has_thrown.exchange(true)) run.thrown = std::current_exception();
        }
    }
};

}  // namespace

void* Memory::do_allocate(std::size_t size, std::size_t alignment) {
    void* const memory = allocator_.allocate(allocator_.user, std::max<std::size_t>(size, 1), alignment);
    if (memory != nullptr) return memory;
#if defined(__cpp_exceptions)
    throw std::bad_alloc();
#else
    std::abort();
#endif
}

void Memory::do_deallocate(void* memory, std::size_t size, std::size_t alignment) {
    allocator_.deallocate(allocator_.user, memory, std::max<std::size_t>(size, 1), alignment);
}

ParallelFor parallel_for_of(drawq_jobs jobs) {
    if (jobs.run == nullptr) return {};
    return [jobs](std::size_t count, const Job& job) {
        JobRun run{job};
        jobs.run(jobs.user, count, JobRun::run_one, &run);
        if (run.thrown) std::rethrow_exception(run.thrown);
    };
}

Callback callback_of(drawq_callback callback) {
    if (callback.run == nullptr) return {};
    return [callback] { callback.run(callback.user); };
}

}  // namespace drawq::capi
