#include "capture/picture_tracker.hpp"

#include <algorithm>

namespace drawq::capture {

PictureTracker::PictureTracker(Capture& capture, Numbering& numbers, const Backend& backend,
                               Sources::Impl* sources, Target picture)
    : capture_(capture),
      numbers_(numbers),
      backend_(backend),
      picture_(picture),
      textures_(sources != nullptr ? backend.textures_of(picture).value_or(TargetDesc{}) : TargetDesc{}) {
    if (textures_.color == Texture::none) return;
    const Texture last = textures_.resolves[0] != Texture::none ? textures_.resolves[0] : textures_.color;
    const detail::TextureInfo* const info = detail::state_of(sources->device).textures.find_for_draw(last);
    if (info == nullptr) return;
    is_simple_ = info->format == Format::rgba8 && info->samples == 1 &&
                 textures_ == TargetDesc{textures_.color, textures_.depth};
    if (info->kind != TextureKind::plain || info->samples != 1 || textures_.slice.level != 0) return;
    shown_ = last;
    size_ = info->size;
}

Target PictureTracker::number_for(const View& view, const Clear& clear) {
    if (view.target != picture_) {
        note_writes_to(backend_.textures_of(view.target).value_or(TargetDesc{}).textures());
    } else {
        capture_.size = view.size;
        if (!is_simple_) hold();
    }
    if (is_held_) return numbers_.target(view, clear);
    // A draw that samples the picture gets it as it is then.
    numbers_.forget(textures_);
    return view.target == picture_ ? Target::none : numbers_.target(view, clear);
}

void PictureTracker::note_writes_to(std::span<const Texture> written) {
    for (const Texture texture : textures_.textures()) {
        if (texture != Texture::none && std::ranges::find(written, texture) != written.end()) hold();
    }
}

void PictureTracker::hold() {
    if (is_held_) return;
    if (shown_ == Texture::none)
        return numbers_.note("the picture is replayed as one rgba8 texture that only its own passes draw to");
    is_held_ = true;
    capture_.size = size_;
    numbers_.forget(textures_);
    // The passes that have drawn to it so far move over. What it held before them can no longer be read, so
    // it starts clear.
    Target number = Target::none;
    for (Step& step : capture_.steps) {
        auto* const pass = std::get_if<PassData>(&step);
        if (pass == nullptr || pass->target != Target::none) continue;
        if (number == Target::none) {
            number = numbers_.target({picture_, size_, {0, 0, size_.width, size_.height}},
                                     {.discard_colors = {true}, .discard_depth = true});
        }
        pass->target = number;
    }
    if (number == Target::none) return;
    capture_.steps.emplace(
        capture_.steps.begin(),
        PassData{.name = "blank", .target = number, .clear = {std::array<float, 4>{}, 1.0F, 0}});
}

void PictureTracker::finish() {
    if (is_held_) capture_.steps.emplace_back(CopyData{numbers_.binding({shown_}).texture});
}

}  // namespace drawq::capture
