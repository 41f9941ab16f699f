// From faces to triangles that SDL draws as the sprite shaders would.
#pragma once

#include <SDL.h>

#include <vector>

#include "adapters/sdl/polygon.hpp"

namespace drawq::sdl {

/// A sprite shader keeps each sample within its frame, or lets the texture repeat. SDL does neither: it takes
/// coordinates from 0 to 1 and interpolates them. But both rules are made of *stretches*, in each of which
/// the coordinate that is sampled is a linear function of the one that was asked for. So a face is cut where
/// the stretch changes, and the corners of each piece get the coordinates to sample. Most faces lie in one
/// stretch and stay whole.
class Mesh {
public:
    /// `border` is the number of texels that SDL's texture has on each side of the picture.
    void start(const Sampling& sampling, int border, Size surface, bool is_window);
    /// Gives false if the texture repeats too often within the face.
    [[nodiscard]] bool add(const Face& face);

    std::vector<SDL_Vertex> vertices;
    std::vector<int> indices;

private:
    struct Stretch {
        float low;
        float high;  ///< It belongs to the next stretch.
        float scale;
        float offset;

        [[nodiscard]] double sampled(double texel) const { return texel * scale + offset; }
    };

    /// Whole pixels along one axis, and the texel coordinates to sample at their outer edges.
    struct Span {
        Pair pixels;
        Pair texels;
    };

    [[nodiscard]] Stretch stretch_at(double texel, std::size_t axis) const;
    void set_limits(const Face& face, std::size_t axis, float inset);
    void add_vertex(const Pair& position, const Pair& texel, Color color);
    void add_corner(const Corner& corner, const Pair& texel);
    void join_last_four();

    void find_spans(const Ruler& ruler, std::size_t axis);
    void add_upright(const Face& face);

    /// Sets the limits along an axis, and says whether the face now lies within them.
    bool pull_within_limits(Face& face, std::size_t axis);
    void add_slanted(Face face);
    /// Calls `visit` with each part of the polygon that lies in one stretch, and that stretch.
    template <class Visit>
    void for_each_piece(Polygon rest, std::size_t axis, const Visit& visit);

    Sampling sampling_;
    float border_ = 0;
    Pair sides_{};  // Of SDL's texture.
    Bounds surface_{};
    bool is_window_ = false;
    std::array<Pair, 2> limits_{};  // The least and greatest coordinate to sample along each axis.
    std::array<std::vector<Span>, 2> spans_;
    std::ptrdiff_t pieces_left_ = 0;
};

}  // namespace drawq::sdl
