// A pen's life, the pictures that it uses, and the state of its runs.
#include <algorithm>

#include "sprite/pen.hpp"

namespace drawq::sprite::detail {
namespace {

/// A software renderer spends about as long on a change of filter as it saves on this many pixels.
constexpr float pixels_worth_a_call = 16384;

/// Sprite shaders have multiplied colour by alpha already.
Blend for_premultiplied_source(Blend blend) {
    if (blend.src_color == Factor::src_alpha) blend.src_color = Factor::one;
    return blend;
}

template <class Values, class Value>
bool holds(const Values& kept, Slice slice, std::span<const Value> values) {
    return std::ranges::equal(std::span(kept).subspan(slice.first, slice.count), values);
}

template <class Values, class Given>
Slice append_to(Values& kept, const Given& values) {
    const Slice slice{static_cast<std::uint32_t>(kept.size()), static_cast<std::uint32_t>(values.size())};
    kept.insert(kept.end(), values.begin(), values.end());
    return slice;
}

}  // namespace

void Pen::start(const PenSetup& setup, Pass& pass, Size size) {
    setup_ = setup;
    pass_ = &pass;
    surface_ = {0, 0, static_cast<float>(size.width), static_cast<float>(size.height)};
    is_open_ = true;
    takes_records_ = setup.device != nullptr;
    error = {};
    one_draw_ = nullptr;
    mask_ = StencilUse::none;
    outer_clips_.clear();
    set_clip({.visible = is_empty(surface_) ? Bounds{0, 0, 0, 0} : surface_});
    set_given_camera({});
    forget_draws();
}

void Pen::start_branch(const Pen& parent) {
    start(parent.setup_, *parent.pass_, {});
    pass_ = nullptr;
    surface_ = parent.surface_;
    set_clip(parent.clip_);
    set_given_camera(parent.given_camera_);
}

void Pen::join(Pen& branch, std::uint32_t number) {
    branch.close();
    fail(std::move(branch.error));
    if (branch.has_pushed_clips()) fail({Error::misused_frame, "a job's push_clip has no pop_clip"});
    for (const UsedPicture& picture : branch.list.pictures) declare(picture.handle);
    for (const TextureBinding& binding : branch.list.textures) declare(binding.texture);
    add_run({}, RunKind::branch, number);
}

void Pen::forget_draws() {
    for (const UsedPicture& picture : list.pictures) recent_pictures_[recent_place(picture.handle)] = 0;
    list.clear();
    // Number 0 stands for `Texture::none`. It holds no area, so no sprite is added to a run with it.
    picture_numbers_.clear();
    picture_numbers_.number(0);
    list.pictures.push_back({.size = Lanes(-1)});
    open_ = {};
    pixels_without_filter_ = pixels_worth_a_call;
    has_lost_masks_ = clip_.stencil_level != 0;
}

void Pen::set_camera(const Transform& camera) {
    camera_ = camera;
    wide_camera_ = WideTransform(camera);
    upright_camera_ = UprightTransform(camera);
    camera_keeps_axes_ = keeps_axes(camera);
    has_camera_ = camera != Transform{};
}

void Pen::set_given_camera(const Transform& camera) {
    given_camera_ = camera;
    const float ratio = setup_.pixel_ratio;
    set_camera({camera.x_axis * ratio, camera.y_axis * ratio, camera.origin * ratio});
}

void Pen::fail(Status status) {
    if (error.ok()) error = std::move(status);
}

// This can flush another pass, whose callbacks and hooks must not draw into the middle of the draw at hand.
void Pen::declare(Texture texture) {
    if (pass_ == nullptr) return;
    struct Pause {
        Pen& pen;

        ~Pause() {
            pen.is_paused_ = false;
            pen.takes_records_ = pen.is_open_ && pen.setup_.device != nullptr;
        }
    };
    const Pause pause{*this};
    is_paused_ = true;
    takes_records_ = false;
    fail(pass_->declare(texture));
}

const UsedPicture& Pen::add_picture(Texture texture) {
    const std::uint32_t number = picture_numbers_.number(static_cast<std::uint64_t>(texture));
    if (number == list.pictures.size()) {
        declare(texture);
        // The device reports a stale handle when it is bound.
        UsedPicture used{Lanes(0xFFFF), Lanes(0), texture, texture,
                         std::min(number, flag::unnumbered_picture) << flag::picture_shift};
        if (const Picture* picture = setup_.has_device() ? setup_.device->picture(texture) : nullptr) {
            const Rect place{picture->x, picture->y, picture->size.width, picture->size.height};
            used.size = Lanes::load_ints(&place).pick<2, 3, 2, 3>();
            if (picture->page != Texture::none) {
                used.corner = Lanes::load_ints(&place).pick<0, 1, 0, 1>();
                used.bound = picture->page;
            }
        }
        list.pictures.push_back(used);
    }
    recent_pictures_[recent_place(texture)] = number;
    return list.pictures[number];
}

// The choice follows from the draws alone, so it is the same in every batching mode.
Filter Pen::choose_filter(Filter asked, bool can_choose, float pixels) {
    if (!can_choose) {
        if (asked == Filter::linear) pixels_without_filter_ = 0;
        return asked;
    }
    const Filter last = list.runs.empty() ? asked : list.runs.back().state.filter;
    if (!setup_.slow_pixels) return last;
    pixels_without_filter_ += pixels;
    return pixels_without_filter_ >= pixels_worth_a_call ? Filter::nearest : last;
}

bool Pen::reads_records(const Style& style) const {
    return takes_records_ && (style.effect == nullptr || style.effect->shader == Shader::none ||
                              (setup_.has_device() && setup_.device->reads_records(style.effect->shader)));
}

// Equal values keep the place that the last run gave them, so that the two states compare equal.
void Pen::copy_values(const Effect& effect, DrawState& state) {
    const DrawState last = list.runs.empty() ? DrawState{} : list.runs.back().state;
    const bool same_uniforms = holds(list.uniforms, last.uniforms, effect.uniforms);
    state.uniforms = same_uniforms ? last.uniforms : append_to(list.uniforms, effect.uniforms);
    if (holds(list.textures, last.textures, effect.textures)) {
        state.textures = last.textures;
        return;
    }
    state.textures = append_to(list.textures, effect.textures);
    for (const TextureBinding& binding : effect.textures) declare(binding.texture);
}

const DrawState& Pen::open_run(const UsedPicture& picture, const Style& style, Filter filter,
                               bool is_records) {
    DrawState state{.blend = for_premultiplied_source(style.blend),
                    .filter = filter,
                    .wrap = style.wrap,
                    .stencil = is_mask(mask_) || clip_.stencil_level == 0 ? mask_ : StencilUse::test,
                    .stencil_level = clip_.stencil_level,
                    .is_records = is_records,
                    .is_paged = is_records && picture.is_paged() && style.wrap == Wrap::clamp,
                    .scissor = is_records ? no_scissor : clip_.scissor};
    if (const Effect* effect = style.effect) {
        state.effect = effect->shader == Shader::none ? setup_.no_effect : effect->shader;
        state.moves_vertices = effect->moves_vertices;
        state.reads_target = effect->reads_target;
        state.is_paged = state.is_paged && setup_.has_device() && setup_.device->reads_pages(state.effect);
        copy_values(*effect, state);
    }
    // Solid colour has the white texture both ways, and takes the one that lets it share the last call.
    if (picture.handle == setup_.white && !list.runs.empty() && list.runs.back().state.is_records) {
        state.is_paged = state.is_paged && list.runs.back().state.is_paged;
    }
    state.texture = state.is_paged ? picture.bound : picture.handle;

    open_ = {.settings = settings_of(style)};
    if (filter == Filter::nearest) open_.flags |= flag::nearest;
    if (style.wrap != Wrap::clamp) open_.flags |= flag::wraps;
    if (is_records && state.blend == for_premultiplied_source(blend::additive)) {
        state.blend = blend::premultiplied;
        open_.flags |= flag::additive;
    }

    const RunKind kind = one_draw_ != nullptr ? RunKind::one_draw : RunKind::sprites;
    // A frame that is explained keeps a label for each draw, and so a run for each.
    const bool may_go_on = one_draw_ != nullptr ? one_draw_->has_run : !setup_.explains && !list.runs.empty();
    if (!may_go_on || list.runs.back().kind != kind || list.runs.back().state != state) {
        const OpenRun open = open_;
        SpriteList::Run& run = add_run(state, kind);
        run.label = append_to(list.labels, style.label);
        if (one_draw_ != nullptr) run.goes_on = std::exchange(one_draw_->has_run, true);
        open_ = open;
    }
    if (is_records && style.effect == nullptr && style.wrap == Wrap::clamp && !is_mask(mask_) &&
        !setup_.snaps && filter == style.filter && (filter == Filter::nearest || !setup_.slow_pixels) &&
        (one_draw_ != nullptr || !setup_.explains)) {
        open_.bound = state.texture;
    }
    return list.runs.back().state;
}

SpriteList::Run& Pen::add_run(const DrawState& state, RunKind kind, std::uint32_t item) {
    if (list.runs.empty()) declare(Texture::none);
    open_ = {};
    return list.runs.emplace_back(SpriteList::Run{state, list.bytes().size(), kind, item});
}

void Pen::call_back(Callback callback) {
    add_run({}, RunKind::callback, static_cast<std::uint32_t>(list.callbacks.size()));
    list.callbacks.push_back(std::move(callback));
}

Pen::OneDraw::OneDraw(Pen& pen) : pen_(pen), is_outermost_(pen.one_draw_ == nullptr) {
    if (!is_outermost_) return;
    pen.one_draw_ = this;
    pen.open_ = {};
}

Pen::OneDraw::~OneDraw() {
    if (!is_outermost_) return;
    pen_.one_draw_ = nullptr;
    pen_.open_ = {};
    if (!has_run) pen_.count_culled_quad();
}

}  // namespace drawq::sprite::detail
