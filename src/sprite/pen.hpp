// A pen is one thread's drawing on one surface: its camera, its clips and the list that it fills.
//
// The usual sprite has the state of the one before it, and costs a few vector operations and one record. All
// that is inline here. Everything else is out of line: a change of state (pen_runs.cpp), clips
// (pen_clips.cpp), what one record cannot hold (pen_quads.cpp), triangles and crowds.
#pragma once

#include <array>
#include <vector>

#include "base/numbering.hpp"
#include "drawq/config.h"
#include "drawq/sprite/canvas.hpp"
#include "sprite/chunks/chunk_draw.hpp"
#include "sprite/crowd.hpp"
#include "sprite/sprite_list.hpp"

namespace drawq::sprite::detail {

class ChunkStore;
class Bakery;
struct Patch;

/// What a pen needs to know of its canvas. It does not change while the pen draws.
struct PenSetup {
    const Device* device = nullptr;        ///< Null unless the canvas draws records.
    std::weak_ptr<const void> lifetime{};  ///< Of the back end.
    Texture white = Texture::none;
    Shader no_effect = Shader::none;  ///< For an `Effect` that names no shader.
    ChunkStore* chunks = nullptr;     ///< Null if chunks are drawn as sprites.
    bool slow_pixels = false;
    bool explains = false;
    Bakery* bakery = nullptr;      ///< Null on a back end that is no device.
    Texture ramp = Texture::none;  ///< For smooth edges; see shapes/patches.hpp.
    float pixel_ratio = 1;
    bool snaps = false;

    [[nodiscard]] bool has_device() const { return device != nullptr && !lifetime.expired(); }
};

inline constexpr Rect white_texel{0, 0, 1, 1};

/// The texels that a sprite shows.
struct Source {
    Texture texture;
    const Rect& area;
    bool rotated;
};

class Pen {
public:
    explicit Pen(std::pmr::memory_resource* memory)
        : list(memory),
          outer_clips_(memory),
          picture_numbers_(memory),
          chunk_parts_(memory),
          chunk_instances_(memory),
          cut_quads_(memory),
          crowd_frames_(memory) {
        forget_draws();
    }

    /// Starts on a surface, with no camera and no clip.
    void start(const PenSetup& setup, Pass& pass, Size size);
    /// Starts with the camera and clips that `parent` has now. It never touches the pass.
    void start_branch(const Pen& parent);
    /// Puts all that `branch` has drawn at this place in the order. `number` names it to the layer.
    void join(Pen& branch, std::uint32_t number);
    /// For when the core has taken the list.
    void forget_draws();
    void close() { is_open_ = takes_records_ = false; }

    [[nodiscard]] bool is_open() const { return is_open_; }
    [[nodiscard]] bool takes_draws() const { return is_open_ && !is_paused_; }
    [[nodiscard]] bool is_branch() const { return is_open_ && pass_ == nullptr; }
    [[nodiscard]] bool explains() const { return is_open_ && setup_.explains; }
    [[nodiscard]] Bounds visible() const { return is_open_ ? clip_.visible : Bounds{0, 0, 0, 0}; }
    [[nodiscard]] Texture white() const { return setup_.white; }
    [[nodiscard]] const Transform& camera() const { return camera_; }
    void set_camera(const Transform& camera);
    /// The user's camera, which gives units of the surface. The one above gives pixels.
    [[nodiscard]] const Transform& given_camera() const { return given_camera_; }
    void set_given_camera(const Transform& camera);
    [[nodiscard]] float pixel_ratio() const { return setup_.pixel_ratio; }
    [[nodiscard]] bool snaps() const { return setup_.snaps; }
    /// For a draw that looks the same with either filter: the one that needs no new call.
    [[nodiscard]] Filter last_filter() const;
    /// Null, with an error, where nothing can be baked.
    Bakery* bakery();
    /// Keeps the first.
    void fail(Status status);

    [[nodiscard]] DRAWQ_ALWAYS_INLINE Corners on_surface(const Corners& corners,
                                                         const Transform& transform) const {
        const Corners world = WideTransform(transform) * corners;
        return has_camera_ ? wide_camera_ * world : world;
    }

    /// Culls the sprite, or adds it to the last run, if it is the usual kind. Otherwise it gives false and
    /// does nothing. It calls no function, so all stays in registers from the transform to the record.
    DRAWQ_ALWAYS_INLINE bool try_sprite(const Sprite& sprite, const Transform& transform, const Style& style);
    /// For any style, area and back end. `pixels` are the corners of the picture, as from `outline_of`.
    void draw_sprite(const Source& source, const Corners& pixels, const Style& style);
    void draw_crowd(std::span<const Sprite> sprites, const Crowd& crowd, const Style& style);
    void draw_chunks(const ChunkDraw& draw, const Transform& transform, const Style& style);
    void draw_triangles(const Sprite& sprite, std::span<const Vertex> vertices,
                        std::span<const std::uint32_t> indices, const Transform& transform,
                        const Style& style);
    void draw_patches(std::span<const Patch> patches, Style style);
    void call_back(Callback callback);

    void push_clip(const Box& box, const Transform& transform);
    void pop_clip();
    /// After a flush another canvas may have used the stencil, so the next draw needs the masks again.
    void restore_masks() {
        if (has_lost_masks_) [[unlikely]] {
            draw_all_masks();
        }
    }
    [[nodiscard]] bool has_pushed_clips() const { return !outer_clips_.empty(); }

    SpriteList list;
    Status error;

private:
    /// What all the pushed clips leave.
    struct Clip {
        Rect scissor = no_scissor;
        Bounds visible{0, 0, 0, 0};  ///< The scissor, within the surface.
        std::uint8_t stencil_level = 0;
        Corners outline{Lanes(0), Lanes(0)};  ///< Of the innermost stencil mask.
    };

    /// What lets the next sprite go on with the last run without a look at its state.
    struct OpenRun {
        Texture bound = Texture::none;  ///< `none` where the state has to be compared.
        std::uint64_t settings = 0;     ///< Of the style; see `settings_of`.
        std::uint32_t flags = 0;        ///< For each of its records.
    };

    /// Makes the quads that are drawn while it lives one draw.
    class OneDraw;

    static bool is_plain(const Style& style) {
        return style.effect == nullptr && style.wrap == Wrap::clamp &&
               std::bit_cast<std::uint32_t>(style.added) == 0;
    }
    /// The blend, the filter and the wrap. They are read in halves, as a caller is likely to have written
    /// them.
    static std::uint64_t settings_of(const Style& style) {
        static_assert(offsetof(Style, flip) == offsetof(Style, blend) + 8);
        const auto half = [&](std::size_t offset) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, reinterpret_cast<const std::byte*>(&style) + offsetof(Style, blend) + offset,
                        sizeof bits);
            return std::uint64_t{bits};
        };
        return half(0) << 32 | half(4);
    }

    /// The second half of `try_sprite`.
    DRAWQ_ALWAYS_INLINE bool add_to_run(Fit fit, const Placement& placed, Texture texture, Lanes area,
                                        const Style& style);
    DRAWQ_ALWAYS_INLINE bool add_to_run(const Source& source, const Corners& pixels, const Style& style);

    [[nodiscard]] bool is_white(Texture texture) const {
        return texture == Texture::none || texture == setup_.white;
    }
    /// Solid colour has no texels to filter or wrap.
    [[nodiscard]] Style for_texture(Texture texture, Style style) const;

    [[nodiscard]] const UsedPicture& recent_picture(Texture texture) const {
        return list.pictures[recent_pictures_[recent_place(texture)]];
    }
    const UsedPicture& picture_of(Texture texture) {
        const UsedPicture& recent = recent_picture(texture);
        return recent.handle == texture ? recent : add_picture(texture);
    }
    static std::size_t recent_place(Texture texture) {
        return static_cast<std::size_t>(texture) % std::tuple_size_v<decltype(recent_pictures_)>;
    }
    const UsedPicture& add_picture(Texture texture);
    void declare(Texture texture);

    /// `can_choose` says that either filter gives the same pixels.
    Filter choose_filter(Filter asked, bool can_choose, float pixels);
    [[nodiscard]] bool reads_records(const Style& style) const;
    /// Makes the last run one with the state of this draw, and gives that state.
    const DrawState& open_run(const UsedPicture& picture, const Style& style, Filter filter, bool is_records);
    SpriteList::Run& add_run(const DrawState& state, RunKind kind, std::uint32_t item = 0);
    void copy_values(const Effect& effect, DrawState& state);

    void draw_record(const Source& source, const Placement& placed, Fit fit, const Style& style);
    void draw_reduced(const Source& source, const Corners& pixels, Style style);
    void draw_as_triangles(const Patch& patch, const Style& style);
    void draw_quad(Texture texture, const Quad& quad, const Style& style);
    /// Draws an upright quad of two triangles as a sprite, if that gives the same picture.
    bool draw_as_sprite(Texture texture, Quad quad, const Style& style);
    void add_vertices(Texture texture, Quad quad, const Style& style);
    void add_mapped_record(Texture texture, const Quad& quad, const Style& style);
    void add_extras(const UsedPicture& picture, const Style& style);
    void count_culled_quad() { list.culled += one_draw_ == nullptr ? 1 : 0; }

    /// Fills `crowd_frames_` and opens their run, unless the vector code cannot draw them.
    bool prepare_crowd(std::span<const Sprite> sprites, const Style& style);

    /// Draws `chunk_parts_` from the GPU's copy of them, or gives false and draws nothing.
    bool draw_from_store(const ChunkDraw& draw, const Transform& transform, const Style& style);

    void set_clip(const Clip& clip);
    void draw_mask(const Corners& pixels, StencilUse use);
    /// Draws the mask of `clip`, which lies one stencil level deeper than the clip around it.
    void enter_mask(const Clip& clip);
    void draw_all_masks();

    bool takes_records_ = false;
    bool has_camera_ = false;
    bool camera_keeps_axes_ = true;
    bool is_open_ = false;
    bool is_paused_ = false;
    bool has_lost_masks_ = false;
    OpenRun open_;
    Window window_;
    UprightTransform upright_camera_;
    WideTransform wide_camera_;
    PenSetup setup_;

    Pass* pass_ = nullptr;
    Bounds surface_{0, 0, 0, 0};
    Transform camera_;
    Transform given_camera_;
    Clip clip_;
    std::pmr::vector<Clip> outer_clips_;
    StencilUse mask_ = StencilUse::none;  ///< While a stencil mask is being drawn.
    OneDraw* one_draw_ = nullptr;
    float pixels_without_filter_ = 0;  ///< Of the sprites since the last that needed the linear filter.

    /// By the low bits of a handle, where `list.pictures` may hold it.
    std::array<std::uint32_t, 1024> recent_pictures_{};
    drawq::detail::Numbering<std::uint64_t, drawq::detail::HashNumber> picture_numbers_;
    std::pmr::vector<ChunkPart> chunk_parts_;
    std::pmr::vector<std::uint32_t> chunk_instances_;
    std::pmr::vector<Quad> cut_quads_;
    std::pmr::vector<CrowdFrame> crowd_frames_;
};

class Pen::OneDraw {
public:
    explicit OneDraw(Pen& pen);
    OneDraw(const OneDraw&) = delete;
    OneDraw& operator=(const OneDraw&) = delete;
    ~OneDraw();

    bool has_run = false;

private:
    Pen& pen_;
    bool is_outermost_;
};

inline bool Pen::add_to_run(Fit fit, const Placement& placed, Texture texture, Lanes area,
                            const Style& style) {
    if (fit == Fit::outside) {
        count_culled_quad();
        return true;
    }
    const UsedPicture& picture = recent_picture(texture);
    const Lanes edges = edges_of(area);
    if (fit != Fit::inside || picture.handle != texture || picture.bound != open_.bound ||
        settings_of(style) != open_.settings || !picture.holds(edges) || !list.has_room<Record>(1))
        [[unlikely]] {
        return false;
    }
    list.pixels += placed.pixels;
    placed.store(*list.take<Record>(1), edges + picture.corner, style.color,
                 open_.flags | picture.number_flags);
    return true;
}

inline bool Pen::add_to_run(const Source& source, const Corners& pixels, const Style& style) {
    if (!takes_records_ || !is_plain(style)) return false;
    Placement placed{};
    const Lanes area = Lanes::load_ints(&source.area);
    const Fit fit = place_sprite(in_texel_order(pixels, source.rotated), area,
                                 style.filter == Filter::nearest, window_, placed);
    return add_to_run(fit, placed, source.texture, area, style);
}

inline bool Pen::try_sprite(const Sprite& sprite, const Transform& transform, const Style& style) {
    const AtlasFrame& frame = sprite.frame;
    if (!keeps_axes(transform) || !camera_keeps_axes_ || frame.rotated || style.flip.diagonal) {
        return add_to_run({sprite.texture, frame.area, frame.rotated},
                          on_surface(outline_of(frame, style.flip), transform), style);
    }
    if (!takes_records_ || !is_plain(style)) return false;
    Placement placed{};
    const Lanes area = Lanes::load_ints(&frame.area);
    const Lanes place = upright_camera_ * (UprightTransform(transform) * diagonal_of(frame, style.flip));
    const Fit fit =
        place_upright(place, area.pick<2, 3, 2, 3>(), style.filter == Filter::nearest, window_, placed);
    return add_to_run(fit, placed, sprite.texture, area, style);
}

}  // namespace drawq::sprite::detail
