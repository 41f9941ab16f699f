#include "adapters/sdl/execute.hpp"

#include <algorithm>
#include <cmath>

#include "adapters/sdl/loan.hpp"

namespace drawq::sdl {
namespace {

using sprite::detail::Record;

Rect overlap_of(const Rect& rect, Size size) {
    const std::int32_t x = std::min(rect.x, size.width);
    const std::int32_t y = std::min(rect.y, size.height);
    return {x, y, std::min(rect.width, size.width - x), std::min(rect.height, size.height - y)};
}

/// Whether the pixels in records are those of the target. A replayed capture may ask for something else.
bool is_view_of_canvas(const View& view) {
    const std::array<float, 4> pixels_to_clip{2 / static_cast<float>(view.size.width),
                                              -2 / static_cast<float>(view.size.height), -1, 1};
    return view.viewport == Rect{0, 0, view.size.width, view.size.height} &&
           std::ranges::equal(view.uniforms, bytes_of(pixels_to_clip));
}

/// After its first error it draws nothing more.
class Executor final : public CommandVisitor {
public:
    Executor(Workshop& workshop, const CommandList& list)
        : workshop_(workshop), renderer_(workshop.renderer), list_(list), loan_(renderer_) {}

    Result<CallCounts> run(Texture color);

    void bind_pipeline(PipelineId /*id*/, const Pipeline& pipeline, std::uint32_t /*slots*/) override {
        keep(check_pipeline(workshop_, pipeline));
        blend_ = pipeline.blend;
        ++counts_.pipeline_changes;
    }
    void bind_texture(std::uint32_t unit, const TextureBinding& texture) override {
        if (unit != 0) return;
        if (texture.sampler.magnify != texture.sampler.minify ||
            texture.sampler.wrap_u != texture.sampler.wrap_v)
            keep(lacks("sampler with two filters or two ways to wrap"));
        bound_ = texture;
        ++counts_.texture_binds;
    }
    void bind_data(std::size_t offset) override { data_ = list_.data().subspan(offset); }
    void set_scissor(const Rect& scissor) override {
        scissor_ = overlap_of(scissor, size_);
        const SDL_Rect clip = sdl_rect_of(scissor_);
        const bool is_whole = scissor_ == Rect{0, 0, output_.width, output_.height};
        if (!workshop_.draws_itself) SDL_RenderSetClipRect(renderer_, is_whole ? nullptr : &clip);
    }
    void set_batch_color(Color /*color*/) override { keep(lacks("shaders, which color_by_batch needs")); }
    void draw(const Call& /*call*/) override { keep(lacks("way to draw geometry")); }
    void draw_quads(std::uint32_t first, std::uint32_t count) override {
        if (status_.ok()) keep(draw_records(first, count));
        ++counts_.draw_calls;
    }
    void call_back(const Callback& callback) override;

private:
    void keep(Status status) {
        if (status_.ok()) status_ = std::move(status);
    }

    Status enter(bool clears);
    Status clear(Color color);
    Status show_drawing();

    Status draw_records(std::uint32_t first, std::uint32_t count);
    /// Stops at the first error that `visit` gives.
    template <class Visit>
    Status for_each_face(std::uint32_t first, std::uint32_t count, const Sampling& sampling,
                         const Visit& visit);
    Status draw_mesh(SDL_Texture* texture, const Sampling& sampling);

    Workshop& workshop_;
    SDL_Renderer* renderer_;
    const CommandList& list_;
    Loan loan_;
    SDL_Texture* target_ = nullptr;
    Size output_;  // Of the target.
    Size size_;    // Of the part of it that the view has too.

    Blend blend_;
    TextureBinding bound_;
    std::span<const std::byte> data_;
    Rect scissor_;
    Status status_;
    CallCounts counts_;
};

Result<CallCounts> Executor::run(Texture color) {
    const Result<SDL_Texture*> target =
        color == Texture::none ? loan_.callers_target() : workshop_.textures.native(color);
    if (!target.ok()) return target.status();
    target_ = *target;
    if (!list_.data().empty() && !is_view_of_canvas(list_.view()))
        return lacks("views but those of a canvas");
    if (Status status = enter(list_.clear().color.has_value()); !status.ok()) return status;
    list_.visit(*this);
    keep(show_drawing());
    if (color != Texture::none) workshop_.textures.note_drawn(color);
    if (!status_.ok()) return status_;
    return counts_;
}

Status Executor::enter(bool clears) {
    workshop_.textures.distrust_imports();
    bound_ = {};
    if (Status status = loan_.enter(target_); !status.ok()) return status;
    SDL_GetRendererOutputSize(renderer_, &output_.width, &output_.height);
    const View& view = list_.view();
    size_ = {std::min(view.size.width, output_.width), std::min(view.size.height, output_.height)};
    if (workshop_.draws_itself) {
        workshop_.drawing.size = size_;
        const bool clears_all =
            clears && overlap_of(view.viewport, size_) == Rect{0, 0, size_.width, size_.height};
        workshop_.drawing.pixels.resize(static_cast<std::size_t>(size_.width) *
                                        static_cast<std::size_t>(size_.height));
        if (Status status = clears_all ? Status() : read_target(renderer_, workshop_.drawing); !status.ok())
            return status;
    }
    set_scissor(view.viewport);
    if (!clears) return {};
    std::array<float, 4> levels = list_.clear().color.value_or(std::array<float, 4>{});
    for (float& level : levels) level *= 255;
    return clear(color_of(levels));
}

Status Executor::clear(Color color) {
    if (workshop_.draws_itself) {
        for (std::ptrdiff_t y = scissor_.y; y < scissor_.y + scissor_.height; ++y)
            std::fill_n(workshop_.drawing.pixels.begin() + y * size_.width + scissor_.x, scissor_.width,
                        color);
        return {};
    }
    SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_NONE);
    const bool is_whole = scissor_ == Rect{0, 0, output_.width, output_.height};
    return checked(is_whole ? SDL_RenderClear(renderer_) : SDL_RenderFillRect(renderer_, nullptr),
                   "clear the target");
}

Status Executor::show_drawing() {
    if (!workshop_.draws_itself || workshop_.drawing.pixels.empty()) return {};
    OwnedTexture& carrier = workshop_.carrier;
    Size room;
    if (carrier != nullptr) SDL_QueryTexture(carrier.get(), nullptr, nullptr, &room.width, &room.height);
    if (room.width < size_.width || room.height < size_.height) {
        room = {std::max(room.width, size_.width), std::max(room.height, size_.height)};
        Result<OwnedTexture> made = make_texture(renderer_, room, SDL_TEXTUREACCESS_STREAMING, nullptr);
        if (!made.ok()) return made.status();
        carrier = *std::move(made);
    }
    const SDL_Rect area{0, 0, size_.width, size_.height};
    const int code = SDL_UpdateTexture(carrier.get(), &area, workshop_.drawing.pixels.data(), 4 * area.w);
    return checked(code != 0 ? code : SDL_RenderCopy(renderer_, carrier.get(), &area, &area),
                   "show the picture");
}

void Executor::call_back(const Callback& callback) {
    keep(show_drawing());
    if (!status_.ok()) return;
    SDL_RenderSetClipRect(renderer_, nullptr);
    callback();
    keep(enter(false));
}

template <class Visit>
Status Executor::for_each_face(std::uint32_t first, std::uint32_t count, const Sampling& sampling,
                               const Visit& visit) {
    const std::span records(reinterpret_cast<const Record*>(data_.data()), data_.size() / sizeof(Record));
    for (std::size_t i = first; i < std::size_t{first} + count; ++i) {
        if (records[i].form() == sprite::detail::flag::extension) continue;
        if (records[i].length() > records.size() - i)
            return {Error::invalid_argument, "a sprite's record is cut short"};
        if (adds_color(&records[i])) return lacks("shaders, which Style::added needs");
        const Face face = face_of(&records[i], sampling);
        if (!is_in_range(face))
            return {Error::invalid_argument, "a sprite's coordinates are not finite, or are huge"};
        if (Status status = visit(face); !status.ok()) return status;
    }
    return {};
}

Status Executor::draw_records(std::uint32_t first, std::uint32_t count) {
    if (bound_.texture == Texture::none) return {Error::invalid_argument, "a sprite's draw has no texture"};
    // Some of SDL's renderers take an empty clip for none.
    if (scissor_.width <= 0 || scissor_.height <= 0) return {};
    Textures& textures = workshop_.textures;
    const Sampling sampling{textures.size(bound_.texture), bound_.sampler.magnify != Filter::nearest,
                            bound_.sampler.wrap_u};
    if (workshop_.draws_itself) {
        const Result<const Image*> texels = textures.pixels(bound_.texture);
        if (!texels.ok()) return texels.status();
        return for_each_face(first, count, sampling, [&](const Face& face) {
            workshop_.raster.draw(face, {*texels, sampling, blend_, scissor_}, workshop_.drawing);
            return Status();
        });
    }
    const bool has_border = sampling.is_linear && sampling.wrap == Wrap::repeat;
    workshop_.mesh.start(sampling, has_border ? 1 : 0, size_, target_ == nullptr);
    Status status = for_each_face(first, count, sampling, [&](const Face& face) {
        if (workshop_.mesh.add(face)) return Status();
        return Status(
            Error::limit_exceeded,
            "on SDL's renderer a texture repeats at most a million times in one turned sprite or triangle");
    });
    if (!status.ok() || workshop_.mesh.indices.empty()) return status;
    const Result<SDL_Texture*> texture =
        has_border ? textures.bordered(bound_.texture) : textures.native(bound_.texture);
    return texture.ok() ? draw_mesh(*texture, sampling) : texture.status();
}

Status Executor::draw_mesh(SDL_Texture* texture, const Sampling& sampling) {
    // SDL queues draws, but changes a filter at once. Its OpenGL renderers also bind the texture for that,
    // and forget that they did. So a change follows a flush, and comes only next to a draw with that texture.
    const auto set_filter = [&](SDL_ScaleMode from, SDL_ScaleMode to) {
        if (from == to) return;
        SDL_RenderFlush(renderer_);
        SDL_SetTextureScaleMode(texture, to);
        // Its Direct3D 9 renderer reads a texture's filter only when the draw before had another texture, or
        // none.
        const std::array<SDL_Vertex, 3> no_area{};
        SDL_RenderGeometry(renderer_, nullptr, no_area.data(), 3, nullptr, 0);
    };
    SDL_BlendMode old_blend = SDL_BLENDMODE_NONE;
    SDL_ScaleMode old_filter = SDL_ScaleModeNearest;
    SDL_GetTextureBlendMode(texture, &old_blend);
    SDL_GetTextureScaleMode(texture, &old_filter);
    const std::optional<SDL_BlendMode> blend = blend_mode_of(blend_);
    if (!blend || SDL_SetTextureBlendMode(texture, *blend) != 0) {
        SDL_SetTextureBlendMode(texture, old_blend);
        return lacks("blend mode for the factors " + std::string(name(blend_.src_color)) + " and " +
                     std::string(name(blend_.dst_color)) + " with these operations");
    }
    const SDL_ScaleMode filter = sampling.is_linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest;
    set_filter(old_filter, filter);
    const Mesh& mesh = workshop_.mesh;
    Status status = checked(
        SDL_RenderGeometry(renderer_, texture, mesh.vertices.data(), static_cast<int>(mesh.vertices.size()),
                           mesh.indices.data(), static_cast<int>(mesh.indices.size())),
        "draw");
    if (workshop_.textures.is_imported(bound_.texture)) {
        SDL_SetTextureBlendMode(texture, old_blend);
        set_filter(filter, old_filter);
    }
    return status;
}

}  // namespace

std::optional<SDL_BlendMode> blend_mode_of(const Blend& blend) {
    // Both are in the order of drawq's enumerators.
    constexpr std::array factors{SDL_BLENDFACTOR_ZERO,      SDL_BLENDFACTOR_ONE,
                                 SDL_BLENDFACTOR_SRC_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
                                 SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR,
                                 SDL_BLENDFACTOR_SRC_ALPHA, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                 SDL_BLENDFACTOR_DST_ALPHA, SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA};
    constexpr std::array operations{SDL_BLENDOPERATION_ADD, SDL_BLENDOPERATION_SUBTRACT,
                                    SDL_BLENDOPERATION_REV_SUBTRACT, SDL_BLENDOPERATION_MINIMUM,
                                    SDL_BLENDOPERATION_MAXIMUM};
    if (std::max({blend.src_color, blend.dst_color, blend.src_alpha, blend.dst_alpha}) >=
        Factor::src_alpha_saturate)
        return std::nullopt;
    const auto factor = [&](Factor value) { return factors[static_cast<std::size_t>(value)]; };
    const auto operation = [&](BlendOp value) { return operations[static_cast<std::size_t>(value)]; };
    return SDL_ComposeCustomBlendMode(factor(blend.src_color), factor(blend.dst_color),
                                      operation(blend.color_op), factor(blend.src_alpha),
                                      factor(blend.dst_alpha), operation(blend.alpha_op));
}

Status check_pipeline(const Workshop& workshop, const Pipeline& pipeline) {
    if (workshop.shaders[slot_of(pipeline.shader)] != sprite::detail::StockShader::plain)
        return lacks("shaders, which an effect needs");
    if (pipeline.stencil != Stencil{}) return lacks("stencil, which a clip needs unless it is upright");
    if (pipeline.feed != Feed::records || pipeline.instance.stride != sizeof(Record) ||
        pipeline.topology != Topology::triangles || pipeline.depth != Depth{} ||
        pipeline.cull != Cull::none || pipeline.color_mask != Pipeline{}.color_mask) {
        return lacks("pipelines but those of a canvas");
    }
    return {};
}

Result<CallCounts> execute_list(Workshop& workshop, const CommandList& list, Texture color) {
    return Executor(workshop, list).run(color);
}

}  // namespace drawq::sdl
