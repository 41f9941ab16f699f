#include "drawq/explain.hpp"

#include "c/handles.hpp"

using namespace drawq;
using namespace drawq::capi;

struct drawq_explanation {
    Explanation explanation;
    // Each is made when it is first asked for.
    std::string text{};
    std::string json{};
};

namespace {

Result<drawq_explanation*> wrap_explanation(Result<Explanation> explanation) {
    if (!explanation.ok()) return explanation.status();
    return new drawq_explanation{*std::move(explanation)};
}

std::vector<std::string_view> plan_names_of(const drawq_names& given, Input& in) {
    std::vector<std::string_view> names;
    for (const char* const each : in.array<const char*>(given.names, given.count))
        names.push_back(text_of(each));
    return names;
}

}  // namespace

drawq_status drawq_explain(const drawq_frame* frame, drawq_explanation** explanation, drawq_error* error) {
    return make(explanation, error, DRAWQ_GIVEN(frame, explanation),
                [&] { return wrap_explanation(explain(frame->frame)); });
}

drawq_status drawq_explain_plan(const drawq_plan_input* input, const drawq_plan_options* options,
                                const drawq_plan_names* names, drawq_explanation** explanation,
                                drawq_error* error) {
    return make(explanation, error, DRAWQ_GIVEN(input, explanation), [&]() -> Result<drawq_explanation*> {
        Input in;
        const PlanInput converted = in.plan_input(*input);
        const PlanOptions how = in.plan_options(options);
        const drawq_plan_names given = or_zeros(names);
        const std::vector<std::string_view> states = plan_names_of(given.states, in);
        const std::vector<std::string_view> textures = plan_names_of(given.textures, in);
        const std::vector<std::string_view> draws = plan_names_of(given.draws, in);
        if (in.failed()) return in.status();
        return wrap_explanation(explain(converted, how, {states, textures, draws}));
    });
}

void drawq_explanation_destroy(drawq_explanation* explanation) {
    delete explanation;
}

drawq_status drawq_explanation_text(drawq_explanation* explanation, const char** text, drawq_error* error) {
    return make(text, error, DRAWQ_GIVEN(explanation, text), [&] {
        if (explanation->text.empty()) explanation->text = to_text(explanation->explanation);
        return explanation->text.c_str();
    });
}

drawq_status drawq_explanation_json(drawq_explanation* explanation, const char** json, drawq_error* error) {
    return make(json, error, DRAWQ_GIVEN(explanation, json), [&] {
        if (explanation->json.empty()) explanation->json = to_json(explanation->explanation);
        return explanation->json.c_str();
    });
}
