#include "sprite/layer.hpp"

#include "base/on_unwind.hpp"
#include "device/device_state.hpp"
#include "frame/copies.hpp"
#include "sprite/submitter.hpp"

namespace drawq::sprite::detail {
namespace {

std::array<float, 4> premultiplied_floats(Color color) {
    const auto unit = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
    const float alpha = unit(color.a);
    return {unit(color.r) * alpha, unit(color.g) * alpha, unit(color.b) * alpha, alpha};
}

Shading leanest_shading(std::span<const Record> records) {
    Shading shading = Shading::copy;
    for (const Record& record : records) {
        if (!record.has(flag::aligned) || record.has(flag::wraps)) return Shading::plain;
        if (record.color != Color{} || record.has(flag::additive)) shading = Shading::aligned;
    }
    return shading;
}

/// An infinity or a NaN shows even through an opaque sprite that is blended. A window is taken to hold none.
bool holds_only_fractions(Device& device, Target target) {
    if (target == Target::none) return true;
    const auto* const color = drawq::detail::state_of(device).textures.find_for_draw(
        device.textures_of(target).value_or(TargetDesc{}).color);
    return color != nullptr && (color->format == Format::rgba8 || color->format == Format::rgba8_srgb);
}

/// Null unless pixels may be copied straight into the target. A capture holds only draws, so there none are.
const drawq::detail::DeviceState* copier_for(Device* device, Target target) {
    if (device == nullptr) return nullptr;
    const drawq::detail::DeviceState& state = drawq::detail::state_of(*device);
    if (!state.takes_copies || state.tables.list_witness != nullptr) return nullptr;
    const TargetDesc textures = device->textures_of(target).value_or(TargetDesc{});
    const auto* const color = state.textures.find_for_draw(textures.color);
    const bool is_simple = textures == TargetDesc{textures.color, textures.depth};
    return color != nullptr && color->can_copy() && is_simple ? &state : nullptr;
}

bool has_own_shader(const ReadyRun& run) {
    return run.state->is_records && run.state->effect == Shader::none && !is_mask(run.state->stencil);
}

}  // namespace

Pass& Layer::open(Frame& frame, const Surface& surface, bool is_pushed) {
    const std::array<float, 4> pixels_to_clip{2 / static_cast<float>(std::max(surface.size.width, 1)),
                                              -2 / static_cast<float>(std::max(surface.size.height, 1)), -1,
                                              1};
    PassDesc desc{
        .name = surface.name,
        .view = {.target = surface.target, .size = surface.size, .uniforms = bytes_of(pixels_to_clip)}};
    desc.in_call_order = true;
    desc.end = [this]() -> Status {
        if (!awaits_pop_) return std::exchange(pen.error, {});  // A callback may have used the canvas.
        return {Error::misused_frame, "Canvas::push_surface has no pop_surface"};
    };
    if (surface.clear) desc.clear.color = premultiplied_floats(*surface.clear);
    pen.forget_draws();  // It may run out of memory, which must not happen once the pass has the hook.
    frame_ = &frame;
    pass_ = &frame.add_pass(desc);
    awaits_pop_ = is_pushed;
    ground_is_opaque_ = surface.clear && surface.clear->a == 255;
    used_branches_ = 0;

    PenSetup setup = toolkit_->setup;
    setup.explains = pass_->options().explain;
    const bool has_ratio = surface.pixel_ratio > 0 && std::isfinite(surface.pixel_ratio);
    setup.pixel_ratio = has_ratio ? surface.pixel_ratio : 1;
    setup.snaps = surface.snap;
    pen.start(setup, *pass_, surface.size);
    ++toolkit_->open_layers;
    drawq::detail::OnUnwind undo([this] {
        --toolkit_->open_layers;
        pen.close();
    });
    Bucket& bucket = pass_->add_bucket(
        {.name = "sprites", .order = Order::as_submitted, .is_2d = true, .source = shared_from_this()});
    undo.dismiss();
    if (&frame.backend() != &toolkit_->backend || !toolkit_->has_backend()) {
        bucket.recorder().fail(
            {Error::invalid_argument, "the canvas and the frame have different back ends"});
        pen.close();
    } else if (!has_ratio) {
        pen.fail({Error::invalid_argument, "a surface's pixel ratio must be finite and above 0"});
    }
    return *pass_;
}

Status Layer::pop() {
    awaits_pop_ = false;
    return pen.is_open() ? pass_->finish() : Status();
}

std::pair<Pen*, std::uint32_t> Layer::add_branch() {
    if (used_branches_ == branches_.size()) branches_.push_back(std::make_unique<Pen>(toolkit_->memory));
    Pen& branch = *branches_[used_branches_];
    branch.start_branch(pen);
    return {&branch, static_cast<std::uint32_t>(used_branches_++)};
}

void Layer::add_runs_of(SpriteList& list) {
    for (std::size_t i = 0; i < list.runs.size(); ++i) {
        const SpriteList::Run& run = list.runs[i];
        if (run.kind == RunKind::branch) {
            add_runs_of(branches_[run.item]->list);
            continue;
        }
        const std::size_t end = i + 1 < list.runs.size() ? list.runs[i + 1].start : list.bytes().size();
        const std::size_t quads =
            (end - run.start) / (run.state.is_records ? sizeof(Record) : sizeof(Quad)) - run.extensions;
        if (quads == 0 && run.kind != RunKind::callback && !run.state.is_chunks()) continue;
        runs_.push_back({.list = &list,
                         .state = &run.state,
                         .bytes = list.bytes().subspan(run.start, end - run.start),
                         .draws = run.kind == RunKind::sprites                    ? quads
                                  : run.kind == RunKind::one_draw && !run.goes_on ? 1
                                                                                  : 0,
                         .kind = run.kind,
                         .label = std::string_view(list.labels).substr(run.label.first, run.label.count),
                         .callback = run.kind == RunKind::callback ? &list.callbacks[run.item] : nullptr});
        runs_.back().has_extensions = run.extensions != 0;
    }
}

// One shader for all, since a change of shader costs a call. The choice is made before anything is left out,
// so every batching mode runs the same program.
void Layer::choose_shading(bool needs_general) {
    Shading shading = needs_general                 ? Shading::general
                      : toolkit_->setup.slow_pixels ? Shading::copy
                                                    : Shading::plain;
    for (const ReadyRun& run : runs_) {
        if (shading >= Shading::plain) break;
        if (has_own_shader(run)) shading = std::max(shading, leanest_shading(run.records()));
    }
    for (ReadyRun& run : runs_) {
        if (has_own_shader(run)) run.shading = shading;
    }
}

Sieve& Layer::borrowed_sieve() {
    if (sieve_.empty()) {
        std::pmr::list<Sieve>& spare = toolkit_->spare_sieves;
        if (spare.empty()) spare.emplace_back(toolkit_->memory);
        sieve_.splice(sieve_.end(), spare, spare.begin());
    }
    return sieve_.front();
}

SourceCounts Layer::submit(Recorder& out) {
    if (!pen.is_open() || !toolkit_->has_backend()) return {};
    const FrameOptions& options = pass_->options();
    out.fail(std::exchange(pen.error, {}));
    runs_.clear();
    add_runs_of(pen.list);

    SourceCounts counts;
    for (const ReadyRun& run : runs_) counts.submitted += run.draws;
    double pixels = 0;
    bool needs_general = false;
    for (std::size_t i = 0; i <= used_branches_; ++i) {
        const SpriteList& list = i < used_branches_ ? branches_[i]->list : pen.list;
        out.count_culled(list.culled);
        pixels += list.pixels;
        needs_general |= list.needs_general_shader;
    }
    if (!options.color_by_batch) choose_shading(needs_general);

    std::span<const ReadyRun> runs = runs_;
    const PenSetup& setup = toolkit_->setup;
    const Sieve::Job job{
        .device = setup.device,
        .runs = runs,
        .size = pass_->view().size,
        .draws = counts.submitted,
        .pixels = pixels,
        .slow_pixels = setup.slow_pixels,
        .may_add_calls = options.texture_slots != 1 && options.max_quads == 0 && !options.color_by_batch,
        .has_shaders = toolkit_->backend.capabilities().shaders,
        .copier = copier_for(toolkit_->device, pass_->view().target),
        .white = setup.white};
    if (options.batching == Batching::reorder && Sieve::can_pay(job)) {
        const Sieve::Outcome outcome = borrowed_sieve().sift(job);
        runs = outcome.runs;
        drawq::detail::copy_before_draws(*pass_, outcome.copies);
        counts.hidden = outcome.hidden;
        counts.drops_blending = std::ranges::any_of(runs, &ReadyRun::is_opaque);
        pixels -= outcome.saved_pixels;
        // A tile-based GPU would rather clear than load what was there.
        counts.covers_viewport = outcome.covers_surface && toolkit_->backend.capabilities().slow_pixels &&
                                 holds_only_fractions(*toolkit_->device, pass_->view().target);
    }
    counts.pixels = static_cast<std::uint64_t>(std::clamp(pixels, 0.0, 1e18));

    counts.blank_records = Submitter(*toolkit_, options, out, ground_is_opaque_).submit(runs);
    // If this is a flush, another pass may draw on the target before the rest of this one.
    ground_is_opaque_ = false;
    pen.forget_draws();
    used_branches_ = 0;
    return counts;
}

void Layer::closed() {
    toolkit_->spare_sieves.splice(toolkit_->spare_sieves.begin(), sieve_);
    if (--toolkit_->open_layers == 0 && toolkit_->chunks != nullptr) toolkit_->chunks->end_round();
    pen.close();
    pen.forget_draws();
}

}  // namespace drawq::sprite::detail
