#include "command/actions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "command/outputs.hpp"
#include "command/renderer.hpp"
#include "drawq/capture.hpp"
#include "drawq/explain.hpp"
#include "report/page.hpp"
#include "report/stage.hpp"
#include "report/survey.hpp"

namespace drawq::command {
namespace {

/// A scene after its frames were drawn without a window.
struct Drawn {
    std::unique_ptr<Device> device;
    std::unique_ptr<capture::Sources> sources;
    std::unique_ptr<Renderer> renderer;
    Measurement median;
    Size size;
};

Result<Drawn> draw_frames(const Options& options) {
    Drawn drawn;
    Result<std::unique_ptr<Device>> device = open_device(options.backend);
    if (!device.ok()) return device.status();
    drawn.device = *std::move(device);
    if (!options.capture.empty() && options.backend != BackendKind::null)
        drawn.sources = std::make_unique<capture::Sources>(*drawn.device);
    Result<std::unique_ptr<Renderer>> renderer = Renderer::open(options, *drawn.device);
    if (!renderer.ok()) return renderer.status();
    drawn.renderer = *std::move(renderer);
    drawn.size = options.size.value_or(drawn.renderer->scene().natural_size());

    std::vector<Measurement> frames;
    while (frames.size() < options.frames.value_or(1)) {
        const Result<Measurement> frame = drawn.renderer->draw(drawn.size, options.time);
        if (!frame.ok()) return frame.status();
        frames.push_back(*frame);
    }
    drawn.median = median_of(frames);
    return drawn;
}

Result<std::string> png_of(Result<Image> image) {
    if (!image.ok()) return image.status();
    return encode_png(*std::move(image));
}

std::optional<Stage> stage_of(const Drawn& drawn, const Explanation& each_draw) {
    const Target inner = drawn.renderer->scene().inner_target();
    if (inner == Target::none)
        return find_stage(each_draw, *drawn.device, drawn.renderer->offscreen().target(), drawn.size);
    const auto [width, height] = drawn.size;
    return Stage{inner, drawn.size, {0, 0, static_cast<float>(width), static_cast<float>(height)}, ""};
}

/// `picture` is the PNG of the explained frame, over which this draws others.
Result<std::string> page_of(Explanation explanation, Comparison comparison, std::string picture,
                            const Options& options, const Drawn& drawn) {
    Renderer& renderer = *drawn.renderer;
    const Target target = renderer.offscreen().target();
    if (const std::optional<Stage> stage = stage_of(drawn, comparison.each_draw)) {
        move_to_picture(explanation, *stage, target);
        move_to_picture(comparison.each_draw, *stage, target);
    }
    PageContent content{
        options.input,     drawn.size, target, renderer.scene().is_recorded(), renderer.scene().notes(),
        std::move(picture)};
    if (options.backend == BackendKind::null) return html_page(explanation, comparison, content);

    Survey survey(renderer, drawn.size, options.time);
    Result<std::string> by_batch = png_of(survey.picture_by_batch(explanation, comparison.each_draw));
    if (!by_batch.ok()) return by_batch;
    content.by_batch = *std::move(by_batch);
    Result<Image> painters = survey.painters(comparison.each_draw);
    if (!painters.ok()) return painters.status();
    content.painters = *std::move(painters);
    return html_page(explanation, comparison, content);
}

/// Draws the frame once more.
Result<std::string> capture_of(const Options& options, const Drawn& drawn) {
    Renderer& renderer = *drawn.renderer;
    const Result<capture::Capture> capture =
        capture::take(renderer.frame(), renderer.offscreen().target(),
                      [&] { return renderer.draw(drawn.size, options.time).status(); });
    if (!capture.ok()) return capture.status();
    print_notes(capture->notes);
    return capture::encode(*capture);
}

/// For another program's frame, the comparison comes first.
std::string printed(const Explanation& explanation, const Comparison* comparison, bool as_json) {
    if (comparison == nullptr) return as_json ? to_json(explanation) : to_text(explanation);
    if (as_json)
        return "{\"submitted\": " + script_json(comparison_json(*comparison)) + ",\n " +
               to_json(explanation).substr(1);
    return opening_text(*comparison) + '\n' + to_text(explanation) + shares_text(*comparison);
}

/// -o and --stats, where they were asked for.
Result<std::vector<Output>> common_outputs(const Options& options, const Drawn& drawn) {
    std::vector<Output> outputs;
    if (!options.picture.empty()) {
        Result<std::string> png = png_of(drawn.renderer->read());
        if (!png.ok()) return png.status();
        outputs.push_back({options.picture, *std::move(png)});
    }
    if (!options.stats.empty()) {
        outputs.push_back({options.stats, statistics_json(drawn.median, drawn.device->name())});
    }
    return outputs;
}

/// Prints `text` too, unless one of the outputs has taken standard output.
Status write_and_print(std::vector<Output> outputs, std::string text) {
    if (std::ranges::find(outputs, standard_output, &Output::path) == outputs.end()) {
        outputs.push_back({std::string(standard_output), std::move(text)});
    }
    return write_outputs(outputs);
}

}  // namespace

Status run_render(const Options& options) {
    const Result<Drawn> drawn = draw_frames(options);
    if (!drawn.ok()) return drawn.status();

    const std::uint64_t calls = drawn->median.counts.draw_calls;
    if (options.max_calls && calls > *options.max_calls) {
        // No file is written, but a script that reads the counts from a pipe needs them most now.
        if (options.stats == standard_output) {
            const std::string json = statistics_json(drawn->median, drawn->device->name());
            if (Status status = write_and_print({}, json); !status.ok()) return status;
        }
        return {Error::limit_exceeded,
                fmt::format("{}: the frame needs {} call{}, but --max-calls is {}; drawq explain says why",
                            options.input, calls, calls == 1 ? "" : "s", *options.max_calls)};
    }

    Result<std::vector<Output>> outputs = common_outputs(options, *drawn);
    if (!outputs.ok()) return outputs.status();
    if (!options.capture.empty()) {
        Result<std::string> file = capture_of(options, *drawn);
        if (!file.ok()) return file.status();
        outputs->push_back({options.capture, *std::move(file)});
    }
    return write_and_print(*std::move(outputs), options.stats.empty()
                                                    ? statistics_table(drawn->median, drawn->device->name())
                                                    : "");
}

Status run_explain(const Options& options) {
    const Result<Drawn> drawn = draw_frames(options);
    if (!drawn.ok()) return drawn.status();
    const Result<Explanation> explanation = explain(drawn->renderer->frame());
    if (!explanation.ok()) return explanation.status();

    Result<std::vector<Output>> outputs = common_outputs(options, *drawn);
    if (!outputs.ok()) return outputs.status();
    const bool is_recorded = drawn->renderer->scene().is_recorded();
    if (options.html.empty() && !is_recorded)
        return write_and_print(*std::move(outputs), printed(*explanation, nullptr, options.json));

    const bool needs_picture = !options.html.empty() && options.backend != BackendKind::null;
    Result<std::string> picture = needs_picture ? png_of(drawn->renderer->read()) : std::string();
    if (!picture.ok()) return picture.status();
    Result<Comparison> comparison =
        Survey(*drawn->renderer, drawn->size, options.time).compare(drawn->median.counts);
    if (!comparison.ok()) return comparison.status();
    std::string text = printed(*explanation, is_recorded ? &*comparison : nullptr, options.json);
    if (!options.html.empty()) {
        Result<std::string> page =
            page_of(*explanation, *std::move(comparison), *std::move(picture), options, *drawn);
        if (!page.ok()) return page.status();
        outputs->push_back({options.html, *std::move(page)});
    }
    return write_and_print(*std::move(outputs), std::move(text));
}

}  // namespace drawq::command
