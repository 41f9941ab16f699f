#include "sprite/submitter.hpp"

namespace drawq::sprite::detail {
namespace {

/// Finding what so many neighbours overlap would take longer than the call or two that it could save.
constexpr std::size_t most_draws_to_reorder = 1024;

// Multiplying over a ground that may be transparent takes two draws, since no blend function does both.
// `blend::multiply` darkens what is there and keeps its alpha. This adds the source where the ground lets it
// show, and changes nothing where the ground is opaque.
constexpr Blend under_ground{Factor::one_minus_dst_alpha, Factor::one, Factor::one_minus_dst_alpha,
                             Factor::one};

bool keeps_ground_opaque(const Blend& blend) {
    const bool is_over = blend.src_alpha == Factor::one && blend.dst_alpha == Factor::one_minus_src_alpha;
    return blend.alpha_op == BlendOp::add && (is_over || blend.dst_alpha == Factor::one);
}

const Record& record_at(std::span<const std::byte> bytes) {
    return *reinterpret_cast<const Record*>(bytes.data());
}

/// Of the first quad, with its extensions.
std::size_t size_of_first(std::span<const std::byte> bytes, bool is_records) {
    return is_records ? record_at(bytes).length() * sizeof(Record) : sizeof(Quad);
}

Bounds bounds_of_all(std::span<const std::byte> bytes, bool is_records) {
    Bounds bounds = no_bounds;
    for (; !bytes.empty(); bytes = bytes.subspan(size_of_first(bytes, is_records))) {
        const auto* const quad = reinterpret_cast<const Quad*>(bytes.data());
        bounds = joined(bounds, is_records ? bounds_of(&record_at(bytes))
                                           : bounds_of(gathered(*quad, &QuadVertex::position)));
    }
    return bounds;
}

}  // namespace

std::uint64_t Submitter::submit(std::span<const ReadyRun> runs) {
    for (std::size_t first = 0, last = 0; first < runs.size(); first = last) {
        if (runs[last++].kind == RunKind::callback) {
            out_.submit(std::uint64_t{0}, std::move(*runs[first].callback));
            ground_is_opaque_ = false;
            continue;
        }
        while (last < runs.size() && runs[last].has_state_of(runs[first])) ++last;
        submit_alike(runs.subspan(first, last - first), last - first == runs.size());
    }
    return extensions_;
}

void Submitter::submit_alike(std::span<const ReadyRun> runs, bool is_alone) {
    const ReadyRun& leader = runs.front();
    const DrawState& state = *leader.state;
    States& states = toolkit_.states;
    const Shader shader = state.effect != Shader::none ? state.effect : toolkit_.shader(leader.shading);
    // A call with one texture slot takes one picture, even where several share a page.
    names_pictures_ = state.is_paged && options_.texture_slots == 1;
    draw_ = {.pipeline = states.pipeline(state, shader, leader.is_opaque ? blend::none : state.blend, out_),
             .material = states.material(state, *leader.list, Texture::none, out_),
             .geometry = state.chunks,
             .scissor = state.scissor,
             .stencil_reference = state.stencil_level};
    if (draw_.pipeline == PipelineId{} || draw_.material == MaterialId{}) return;
    const bool draws_twice = state.blend == blend::multiply && !ground_is_opaque_;
    second_pipeline_ = draws_twice ? states.pipeline(state, shader, under_ground, out_) : PipelineId{};
    ground_is_opaque_ &= is_mask(state.stencil) || keeps_ground_opaque(state.blend);

    std::size_t draws = 0;
    for (const ReadyRun& run : runs) {
        draws += run.draws;
        if (!run.has_extensions) continue;
        for (const Record& record : run.records()) {
            if (record.form() == flag::extension) extensions_ += draws_twice ? 2 : 1;
        }
    }
    const bool needs_each = options_.max_quads != 0 || names_pictures_ || draws_twice;
    gives_bounds_ = options_.batching == Batching::reorder &&
                    (needs_each || (!is_alone && draws <= most_draws_to_reorder));
    const bool splits =
        needs_each || gives_bounds_ || options_.batching == Batching::none || state.reads_target;
    for (const ReadyRun& run : runs) {
        if (!draws_twice && (!splits || run.kind == RunKind::one_draw)) {
            submit_piece(run, run.bytes);
            continue;
        }
        for (std::span<const std::byte> rest = run.bytes; !rest.empty();) {
            const std::size_t size = size_of_first(rest, state.is_records);
            submit_piece(run, rest.first(size));
            rest = rest.subspan(size);
        }
    }
}

void Submitter::submit_piece(const ReadyRun& run, std::span<const std::byte> bytes) {
    Draw draw = draw_;
    const UsedPicture* const picture = names_pictures_ ? run.picture_of(record_at(bytes)) : nullptr;
    if (picture != nullptr && picture->handle != Texture::none)
        draw.material = toolkit_.states.material(*run.state, *run.list, picture->handle, out_);
    // The core drops a scissor that cuts nothing, if it knows the bounds.
    const bool is_bounded = gives_bounds_ || run.state->scissor != no_scissor;
    const Bounds bounds = (is_bounded || out_.explains()) && !run.state->is_chunks()
                              ? bounds_of_all(bytes, run.state->is_records)
                              : Bounds{};
    for (const PipelineId pipeline : {draw_.pipeline, second_pipeline_}) {
        if (pipeline == PipelineId{}) break;
        draw.pipeline = pipeline;
        if (out_.explains() || !run.label.empty()) out_.label(run.label, bounds);
        out_.submit_borrowed(std::uint64_t{0}, draw, bytes, is_bounded ? bounds : Bounds{});
    }
}

}  // namespace drawq::sprite::detail
