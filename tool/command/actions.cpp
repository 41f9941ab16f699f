#include "command/actions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "command/outputs.hpp"
#include "command/renderer.hpp"
#include "drawq/explain.hpp"
#include "report/page.hpp"

namespace drawq::command {
namespace {

/// A scene after its frames were drawn without a window.
struct Drawn {
    std::unique_ptr<Device> device;
    std::unique_ptr<Renderer> renderer;
    Measurement median;
    Size size;
};

Result<Drawn> draw_frames(const Options& options) {
    Drawn drawn;
    Result<std::unique_ptr<Device>> device = open_device(options.backend);
    if (!device.ok()) return device.status();
    drawn.device = *std::move(device);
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

Result<std::string> png_of(Renderer& renderer) {
    Result<Image> image = renderer.read();
    if (!image.ok()) return image.status();
    return encode_png(*std::move(image));
}

/// Moves what was drawn enlarged to where the picture shows it, so that the page can outline it.
void shrink(Explanation& explanation, const tool::Enlargement& enlargement, Target picture) {
    for (ExplainedDraw& draw : explanation.draws) {
        if (!draw.bounds ||
            explanation.buckets[explanation.batches[draw.batch].bucket].target != enlargement.target)
            continue;
        for (float* edge : {&draw.bounds->left, &draw.bounds->top, &draw.bounds->right, &draw.bounds->bottom})
            *edge /= enlargement.factor;
    }
    for (ExplainedBucket& bucket : explanation.buckets) {
        if (bucket.target == enlargement.target) bucket.target = picture;
    }
}

/// Draws the frame again, coloured by batch.
Result<std::string> page_of(Explanation explanation, const Options& options, const Drawn& drawn) {
    Renderer& renderer = *drawn.renderer;
    if (const auto enlargement = renderer.scene().enlargement()) {
        shrink(explanation, *enlargement, renderer.offscreen().target());
    }
    if (options.backend == BackendKind::null) {
        return html_page(explanation, {options.input, drawn.size, renderer.offscreen().target()});
    }
    const Result<std::string> picture = png_of(renderer);
    if (!picture.ok()) return picture.status();
    renderer.frame().options().color_by_batch = true;
    const Result<Measurement> again = renderer.draw(drawn.size, options.time);
    if (!again.ok()) return again.status();
    const Result<std::string> by_batch = png_of(renderer);
    if (!by_batch.ok()) return by_batch.status();
    return html_page(explanation,
                     {options.input, drawn.size, renderer.offscreen().target(), *picture, *by_batch});
}

/// -o and --stats, where they were asked for.
Result<std::vector<Output>> common_outputs(const Options& options, const Drawn& drawn) {
    std::vector<Output> outputs;
    if (!options.picture.empty()) {
        Result<std::string> png = png_of(*drawn.renderer);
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
    if (!options.html.empty()) {
        Result<std::string> page = page_of(*explanation, options, *drawn);
        if (!page.ok()) return page.status();
        outputs->push_back({options.html, *std::move(page)});
    }
    return write_and_print(*std::move(outputs), options.json ? to_json(*explanation) : to_text(*explanation));
}

}  // namespace drawq::command
