#include "drawq/plan.hpp"

#include "c/hooks.hpp"
#include "c/input.hpp"

using namespace drawq;
using namespace drawq::capi;

struct drawq_planner {
    explicit drawq_planner(const drawq_allocator& allocator)
        : memory(allocator), planner(memory.resource()) {}

    Memory memory;
    Planner planner;
};

drawq_status drawq_planner_create(const drawq_allocator* allocator, drawq_planner** planner,
                                  drawq_error* error) {
    return make(planner, error, DRAWQ_GIVEN(planner), [&]() -> Result<drawq_planner*> {
        Input in;
        const drawq_allocator checked = in.allocator(allocator);
        if (in.failed()) return in.status();
        return new drawq_planner(checked);
    });
}

void drawq_planner_destroy(drawq_planner* planner) {
    delete planner;
}

drawq_status drawq_planner_plan(drawq_planner* planner, const drawq_plan_input* input,
                                const drawq_plan_options* options, drawq_plan* plan, drawq_error* error) {
    return make(plan, error, DRAWQ_GIVEN(planner, input, plan), [&]() -> Result<drawq_plan> {
        Input in;
        const PlanInput draws = in.plan_input(*input);
        const PlanOptions converted = in.plan_options(options);
        if (in.failed()) return in.status();
        const Result<Plan> made = planner->planner.plan(draws, converted);
        if (!made.ok()) return made.status();
        return drawq_plan{.batches = pointer_as<drawq_planned_batch>(made->batches.data()),
                          .batch_count = made->batches.size(),
                          .order = made->order.data(),
                          .order_count = made->order.size(),
                          .slots = made->slots.data(),
                          .hidden = made->hidden.data(),
                          .hidden_count = made->hidden.size()};
    });
}

void drawq_planner_trim(drawq_planner* planner) {
    if (planner != nullptr) guard(nullptr, {}, [&] { planner->planner.trim(); });
}
