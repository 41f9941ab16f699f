// A back end of your own: SDL2's renderer draws, and drawq's texture handles are SDL_Texture pointers.
// It does alpha blending and scissors, which is all that this scene asks of it.
#include <SDL.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <cstring>
#include <drawq/sprite/canvas.hpp>
#include <vector>

namespace sprite = drawq::sprite;

namespace {

class SdlBackend final : public drawq::Backend, private drawq::CommandVisitor {
public:
    explicit SdlBackend(SDL_Renderer* renderer) : renderer_(renderer) {}

    drawq::Result<drawq::CallCounts> execute(const drawq::CommandList& list) override {
        data_ = list.data();
        counts_ = {};
        status_ = {};
        if (const auto& color = list.clear().color) {
            const auto level = [&](std::size_t i) {
                return static_cast<Uint8>(SDL_lroundf((*color)[i] * 255));
            };
            check(SDL_SetRenderDrawColor(renderer_, level(0), level(1), level(2), level(3)));
            check(SDL_RenderClear(renderer_));
        }
        list.visit(*this);
        if (!status_.ok()) return status_;
        return counts_;
    }

private:
    void bind_pipeline(drawq::PipelineId, const drawq::Pipeline& pipeline, std::uint32_t) override {
        if (pipeline.blend != drawq::blend::premultiplied || pipeline.stencil != drawq::Stencil{}) {
            status_ = {drawq::Error::missing_feature,
                       "this back end has only alpha blending, and no stencil"};
        }
        ++counts_.pipeline_changes;
    }

    void bind_texture(std::uint32_t, const drawq::TextureBinding& binding) override {
        texture_ = std::bit_cast<SDL_Texture*>(static_cast<std::uintptr_t>(binding.texture));
        int width = 1;
        int height = 1;
        if (texture_ != nullptr) check(SDL_QueryTexture(texture_, nullptr, nullptr, &width, &height));
        texture_size_ = {static_cast<float>(width), static_cast<float>(height)};
        ++counts_.texture_binds;
    }

    void bind_data(std::size_t offset) override { offset_ = offset; }

    void set_scissor(const drawq::Rect& scissor) override {
        const SDL_Rect rect{scissor.x, scissor.y, scissor.width, scissor.height};
        check(SDL_RenderSetClipRect(renderer_, &rect));
    }

    void draw(const drawq::Call&) override {
        status_ = {drawq::Error::missing_feature, "this back end has no meshes"};
    }

    void draw_quads(std::uint32_t first, std::uint32_t count) override {
        vertices_.clear();
        for (std::size_t i = first; i < first + count; ++i) {
            std::array<sprite::QuadVertex, 4> quad;
            std::memcpy(quad.data(), &data_[offset_ + i * sizeof quad], sizeof quad);
            for (const std::size_t corner : {0U, 1U, 2U, 2U, 1U, 3U}) {
                const sprite::QuadVertex& vertex = quad[corner];
                vertices_.push_back({{vertex.position.x, vertex.position.y},
                                     {vertex.color.r, vertex.color.g, vertex.color.b, vertex.color.a},
                                     {std::clamp(vertex.texel.x / texture_size_.x, 0.0F, 1.0F),
                                      std::clamp(vertex.texel.y / texture_size_.y, 0.0F, 1.0F)}});
            }
        }
        check(SDL_RenderGeometry(renderer_, texture_, vertices_.data(), static_cast<int>(vertices_.size()),
                                 nullptr, 0));
        ++counts_.draw_calls;
    }

    void check(int result) {
        if (result != 0) status_ = {drawq::Error::invalid_argument, SDL_GetError()};
    }

    SDL_Renderer* renderer_;
    SDL_Texture* texture_ = nullptr;
    sprite::Vec2 texture_size_;
    std::span<const std::byte> data_;
    std::size_t offset_ = 0;
    std::vector<SDL_Vertex> vertices_;
    drawq::CallCounts counts_;
    drawq::Status status_;
};

/// A list of 20 rows, each a bar under an icon, takes 2 calls instead of 40.
bool draw_list(SDL_Renderer* renderer, SDL_Texture* texture) {
    SdlBackend backend(renderer);
    sprite::Canvas canvas(backend, {.plain = drawq::Shader{1}});
    const sprite::Sprite icon{drawq::Texture{std::bit_cast<std::uintptr_t>(texture)}, {.area = {0, 0, 1, 1}}};

    drawq::Frame frame(backend);
    frame.begin();
    canvas.begin(frame, {.size = {64, 200}, .clear = drawq::Color{0, 0, 0}});
    for (int row = 0; row < 20; ++row) {
        const sprite::Transform place = sprite::translate(0, static_cast<float>(10 * row));
        canvas.fill({0, 0, 60, 10}, place, {.color = {0, 0, 255}});
        canvas.draw(icon, place * sprite::scale(8, 8));
    }
    const drawq::Status status = frame.end();
    std::printf("%d calls %s\n", static_cast<int>(frame.stats().draw_calls), status.message().c_str());
    return status.ok() && frame.stats().draw_calls == 2;
}

bool shows(SDL_Renderer* renderer, int x, int y, drawq::Color wanted) {
    const SDL_Rect pixel{x, y, 1, 1};
    drawq::Color color;
    return SDL_RenderReadPixels(renderer, &pixel, SDL_PIXELFORMAT_RGBA32, &color, 4) == 0 && color == wanted;
}

}  // namespace

int main(int, char**) {
    SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormat(0, 64, 200, 32, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(surface);
    SDL_Texture* texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, 1, 1);
    const drawq::Color red{255, 0, 0};
    // SDL blends straight alpha, so these textures are not premultiplied.
    const bool right = SDL_UpdateTexture(texture, nullptr, &red, 4) == 0 &&
                       SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND) == 0 &&
                       SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND) == 0 &&
                       draw_list(renderer, texture) && shows(renderer, 4, 194, red) &&
                       shows(renderer, 30, 194, {0, 0, 255});
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    SDL_Quit();
    return right ? 0 : 1;
}
