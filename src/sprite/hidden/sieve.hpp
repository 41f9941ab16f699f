// Leaves out of a layer what would not change its picture, and turns blending off where it changes nothing.
//
// A sweep from the last draw to the first keeps a mask of the pixels that lie under something opaque. A draw
// wholly under it is dropped. Of any other, the texels tell which part is not clear and which is opaque; the
// opaque part joins the mask.
//
// A second sweep, from the first draw on, writes the records that are left. Where pixels are slow it also
// cuts sprites into pieces. An opaque piece goes to the front of the order, to be drawn without blending,
// unless something blended that came before lies under it. So a frame takes one call for what is opaque and
// one for the rest.
//
// An opaque piece that is a fill, or shows its texels one for one, need not be shaded at all, where the
// device can copy it into the target. Copies are made before any draw, so no shaded piece may lie under one.
// Its record stays in its call and draws nothing, so calls, checks and explanations are the same on every
// device.
//
// None of this changes a pixel: a piece has its sprite's record with another `cut`, and the shaders give a
// pixel the same value whichever piece it is in. Nothing moves or is hidden across a callback.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compile/commands.hpp"
#include "drawq/device.hpp"
#include "sprite/hidden/cells.hpp"
#include "sprite/hidden/shapes.hpp"
#include "sprite/sprite_list.hpp"

namespace drawq::sprite::detail {

using drawq::detail::PixelCopy;

class Sieve {
public:
    struct Job {
        const Device* device;  ///< Null unless it draws records.
        std::span<const ReadyRun> runs;
        Size size;
        std::uint64_t draws;
        double pixels;  ///< That the draws cover, in all.
        bool slow_pixels;
        bool may_add_calls;
        /// Without the sprite shaders a device interpolates texture coordinates, which rounds differently
        /// when a quad is cut. Only aligned sprites may then be cut, and none is given a hull.
        bool has_shaders;
        const drawq::detail::DeviceState* copier;  ///< Null unless pieces may be copied into the target.
        Texture white;                             ///< Of fills.
    };

    /// Valid until the next `sift`.
    struct Outcome {
        std::span<const ReadyRun> runs;
        std::span<const PixelCopy> copies;
        std::uint64_t hidden = 0;  ///< Draws of which nothing is left.
        double saved_pixels = 0;
        bool covers_surface = false;  ///< Nothing of what the surface held before would show or be read.
    };

    explicit Sieve(std::pmr::memory_resource* memory)
        : shapes_(memory),
          cells_(memory),
          covered_(memory),
          blended_(memory),
          shaded_(memory),
          copies_(memory),
          kept_(memory),
          front_(memory),
          rest_(memory),
          runs_(memory) {}

    /// Whether the pixels that it might save are worth the time to look for them.
    static bool can_pay(const Job& job);
    Outcome sift(const Job& job);

private:
    static constexpr std::size_t no_cells = ~std::size_t{0};

    /// What the first sweep keeps: one quad that it has looked at, or else a stretch that it has not.
    struct Kept {
        const ReadyRun* run;
        std::span<const Record> records{};  ///< None for a run that is not looked into.
        bool is_examined = false;
        bool is_solid = false;  ///< All of `pixels` is.
        Edges pixels{};         ///< Holds all of it that shows.
        std::size_t cells = no_cells;
        Shorts hull{};
        float hull_pixels = 0;  ///< 0 if a hull is no use.
    };

    /// The records for the front of the order, or for the rest of it.
    struct Output {
        struct Stretch {
            ReadyRun run;
            const ReadyRun* source;
            std::size_t first;
            std::size_t count;  ///< 0 if the run keeps its own bytes.
        };
        explicit Output(std::pmr::memory_resource* memory) : records(memory), stretches(memory) {}

        /// Gives the first of the copies.
        Record& add(const ReadyRun& source, std::span<const Record> added, std::size_t draws, Shading shading,
                    bool is_opaque);

        drawq::detail::List<Record> records;
        std::pmr::vector<Stretch> stretches;
    };

    // The first sweep, in examining.cpp.
    void examine_runs(std::span<const ReadyRun> runs);
    void examine_run(const ReadyRun& run, bool keeps_state);
    /// False if nothing of the quad shows.
    bool examine(Kept& quad);
    bool examine_upright(Kept& quad, const Opacity* opacity, const Edges& frame);

    // The second, in sieve.cpp.
    void write_kept();
    void write(const Kept& quad, bool may_move);
    void write_piece(const Kept& quad, const Piece& piece);
    /// For a piece in front, if a copy gives its pixels.
    [[nodiscard]] std::optional<PixelCopy> copy_of(const Kept& quad, const Edges& pixels) const;
    [[nodiscard]] Shading shading_in_front(const Kept& quad, const Edges& pixels) const;

    Job job_{};
    Outcome outcome_;
    Edges surface_;
    float credit_ = 0;        ///< Small quads are looked at only while it lasts.
    float solid_pixels_ = 0;  ///< Of what is kept.
    bool has_hulls_ = false;

    Shapes shapes_;
    Cells cells_;
    drawq::detail::Cover covered_;
    drawq::detail::Cover blended_;
    drawq::detail::Cover shaded_;  ///< By the pieces in front that are not copied.
    std::pmr::vector<PixelCopy> copies_;
    std::pmr::vector<Kept> kept_;  ///< Last first.
    Output front_;
    Output rest_;
    std::pmr::vector<ReadyRun> runs_;
};

/// The pixels that a record covers, as its pen counted them.
float pixels_of(const Record& record);

}  // namespace drawq::sprite::detail
