#pragma once

#include "capture/numbering.hpp"

namespace drawq::capture {

/// Decides how the picture's target stands in a capture.
///
/// Usually it is `Target::none`, and a replay draws those passes straight into its own picture. That will not
/// do if the picture is more than an `rgba8` texture with depth, or if other work writes to its textures, as
/// a resolve does. It is then *held*: numbered like any other target, and copied to the picture by a last
/// step.
class PictureTracker {
public:
    PictureTracker(Capture& capture, Numbering& numbers, const Backend& backend, Sources::Impl* sources,
                   Target picture);

    /// For a list that is about to draw, to the picture or elsewhere.
    Target number_for(const View& view, const Clear& clear);
    /// For any other work that writes to these textures.
    void note_writes_to(std::span<const Texture> written);
    void finish();

private:
    void hold();

    Capture& capture_;
    Numbering& numbers_;
    const Backend& backend_;
    Target picture_;
    TargetDesc textures_;            // Empty where they are not known.
    Texture shown_ = Texture::none;  // Where the colour ends up, if a replay can show that texture.
    Size size_;
    bool is_simple_ = true;
    bool is_held_ = false;
};

}  // namespace drawq::capture
