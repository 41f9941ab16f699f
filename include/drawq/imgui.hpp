// Draws Dear ImGui on any device that runs shaders. Link drawq::imgui, and an ImGui of your own.
//
// All that touches ImGui is inline here, so it is compiled with your version and your imconfig.h.
#pragma once

#include <imgui.h>

#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "drawq/imgui/painter.hpp"

namespace drawq::imgui {

/// Takes the place of a renderer back end of ImGui's, such as imgui_impl_opengl3. Input still comes from a
/// platform back end.
///
/// It belongs to the ImGui context that is current when it is made, and must be destroyed before that
/// context. Use it from the thread of the device's frames.
///
/// Its ids mean nothing to another renderer, so each context needs a font atlas of its own. A shared one is
/// `Error::invalid_argument`: from `create`, or from ImGui 1.92 on from the pass of `draw`.
class Renderer {
public:
    /// Before ImGui 1.92 this also builds the font atlas, so add your fonts first.
    static Result<std::unique_ptr<Renderer>> create(Device& device, const Options& options = {}) {
        if (ImGui::GetCurrentContext() == nullptr)
            return Status(Error::invalid_argument, "no Dear ImGui context is current");
        if (ImGui::GetIO().BackendRendererUserData != nullptr)
            return Status(Error::invalid_argument, "this Dear ImGui context has a renderer already");
#ifndef IMGUI_HAS_TEXTURES
        if (number_of(ImGui::GetIO().Fonts->TexID) != 0) return shared_atlas();
#endif
        Result<detail::Painter> painter = detail::Painter::create(device, options);
        if (!painter.ok()) return painter.status();
        std::unique_ptr<Renderer> renderer(new Renderer(*std::move(painter)));
        if (Status status = renderer->update_fonts(); !status.ok()) return status;
        return renderer;
    }

    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer() {
#ifdef IMGUI_HAS_TEXTURES
        for (ImTextureData* const texture : platform_.Textures) {
            if (texture->BackendUserData == this) forget(*texture);
        }
#else
        io_.Fonts->SetTexID(ImTextureID{});
#endif
#if IMGUI_VERSION_NUM >= 19280
        platform_.DrawCallback_ResetRenderState = nullptr;
        platform_.DrawCallback_SetSamplerLinear = nullptr;
        platform_.DrawCallback_SetSamplerNearest = nullptr;
#endif
        io_.BackendRendererName = nullptr;
        io_.BackendRendererUserData = nullptr;
        io_.BackendFlags &= ~backend_flags;
    }

    /// Call it between frames after changing the fonts. From ImGui 1.92 on there is no need: `draw` sees to
    /// it.
    Status update_fonts() {
#ifndef IMGUI_HAS_TEXTURES
        unsigned char* pixels = nullptr;
        Size size;
        io_.Fonts->GetTexDataAsRGBA32(&pixels, &size.width, &size.height);
        if (pixels == nullptr) return {Error::invalid_argument, "Dear ImGui could not build its font atlas"};
        const Result<std::uint32_t> image =
            painter_.add_atlas(size, rgba_of(pixels, 4, size.width, {0, 0, size.width, size.height}));
        if (!image.ok()) return image.status();
        io_.Fonts->SetTexID(id_of<ImTextureID>(*image));
        if (const std::uint32_t old = std::exchange(fonts_, *image); old != 0)
            return painter_.remove_image(old);
#endif
        return {};
    }

    /// Gives the id for `ImGui::Image`. Drawing one that did not come from here is `Error::stale_handle`.
    Result<ImTextureID> add_image(const ImageDesc& desc) {
        const Result<std::uint32_t> image = painter_.add_image(desc);
        if (!image.ok()) return image.status();
        return id_of<ImTextureID>(*image);
    }
    /// It may come at once after the last `draw` that shows the image.
    Status remove_image(ImTextureID id) { return painter_.remove_image(number_of(id)); }

    /// Adds a pass that draws `data` to an open frame. An error is reported when that pass finishes.
    ///
    /// The vertices are copied now. Callbacks run when the pass finishes, and get pointers into `data`.
    Pass& draw(Frame& frame, const ImDrawData& data, const Surface& surface = {}) {
        Status updated = update_textures(data);
        Pass& pass = painter_.begin(frame,
                                    {{data.DisplayPos.x, data.DisplayPos.y},
                                     {data.DisplaySize.x, data.DisplaySize.y},
                                     {data.FramebufferScale.x, data.FramebufferScale.y}},
                                    surface);
        painter_.fail(std::move(updated));
        is_nearest_ = false;
#if IMGUI_VERSION_NUM >= 18980
        for (const ImDrawList* const list : data.CmdLists) draw(*list);
#else
        for (int i = 0; i < data.CmdListsCount; ++i) draw(*data.CmdLists[i]);
#endif
        return pass;
    }

private:
#ifdef IMGUI_HAS_TEXTURES
    static constexpr int backend_flags =
        ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_RendererHasTextures;
#else
    static constexpr int backend_flags = ImGuiBackendFlags_RendererHasVtxOffset;
#endif

    explicit Renderer(detail::Painter painter) : painter_(std::move(painter)) {
        io_.BackendRendererName = "drawq";
        io_.BackendRendererUserData = this;
        io_.BackendFlags |= backend_flags;
#if IMGUI_VERSION_NUM >= 19280
        // They are told apart by address, and never called. Their bodies keep a linker from merging them.
        platform_.DrawCallback_ResetRenderState = [](const ImDrawList*, const ImDrawCmd*) { ImGui::GetIO(); };
        platform_.DrawCallback_SetSamplerLinear = [](const ImDrawList*, const ImDrawCmd*) {
            ImGui::GetTime();
        };
        platform_.DrawCallback_SetSamplerNearest = [](const ImDrawList*, const ImDrawCmd*) {
            ImGui::GetStyle();
        };
#endif
    }

    // An ImTextureID is a pointer or an integer, as the version and imconfig.h say.
    template <class TextureId>
    static TextureId id_of(std::uint32_t image) {
        if constexpr (std::is_pointer_v<TextureId>) {
            return reinterpret_cast<TextureId>(std::uintptr_t{image});  // NOLINT(performance-no-int-to-ptr)
        } else {
            return static_cast<TextureId>(image);
        }
    }
    template <class TextureId>
    static std::uint64_t number_of(TextureId id) {
        if constexpr (std::is_pointer_v<TextureId>) {
            return reinterpret_cast<std::uintptr_t>(id);
        } else {
            return static_cast<std::uint64_t>(id);
        }
    }

    static Status shared_atlas() {
        return {Error::invalid_argument,
                "a texture of Dear ImGui belongs to another renderer; give each context its own font atlas"};
    }

    static Color color_of(ImU32 packed) {
        const auto at = [&](int shift) { return static_cast<std::uint8_t>(packed >> shift); };
        return {at(IM_COL32_R_SHIFT), at(IM_COL32_G_SHIFT), at(IM_COL32_B_SHIFT), at(IM_COL32_A_SHIFT)};
    }

    /// An area of an atlas that is `width` texels wide. A texel of one byte is white with that alpha.
    std::span<const std::byte> rgba_of(const unsigned char* atlas, int texel_bytes, int width,
                                       const Rect& area) {
        texels_.clear();
        for (std::ptrdiff_t y = area.y; y < area.y + area.height; ++y) {
            const unsigned char* texel = atlas + (y * width + area.x) * texel_bytes;
            for (int x = 0; x < area.width; ++x, texel += texel_bytes) {
                texels_.push_back(texel_bytes == 1 ? Color{.a = *texel}
                                                   : Color{texel[0], texel[1], texel[2], texel[3]});
            }
        }
        return std::as_bytes(std::span(texels_));
    }

#ifdef IMGUI_HAS_TEXTURES
    static void forget(ImTextureData& texture) {
        texture.BackendUserData = nullptr;
        texture.SetTexID(ImTextureID_Invalid);
        texture.SetStatus(ImTextureStatus_Destroyed);
    }

    // Some of ImGui's own back ends set only the id.
    [[nodiscard]] bool is_foreign(const ImTextureData& texture) const {
        return texture.BackendUserData != this &&
               (texture.BackendUserData != nullptr || texture.TexID != ImTextureID_Invalid);
    }

    Status update_texture(ImTextureData& texture) {
        if (is_foreign(texture)) return shared_atlas();
        const auto texels = [&](const Rect& area) {
            return rgba_of(texture.Pixels, texture.BytesPerPixel, texture.Width, area);
        };
        if (texture.Status == ImTextureStatus_WantCreate) {
            const Result<std::uint32_t> image = painter_.add_atlas(
                {texture.Width, texture.Height}, texels({0, 0, texture.Width, texture.Height}));
            if (!image.ok()) return image.status();
            texture.BackendUserData = this;
            texture.SetTexID(id_of<ImTextureID>(*image));
            texture.SetStatus(ImTextureStatus_OK);
        } else if (texture.Status == ImTextureStatus_WantUpdates) {
            for (const ImTextureRect& changed : texture.Updates) {
                const Rect area{changed.x, changed.y, changed.w, changed.h};
                Status status = painter_.update_atlas(number_of(texture.TexID), area, texels(area));
                if (!status.ok()) return status;
            }
            texture.SetStatus(ImTextureStatus_OK);
        } else if (texture.Status == ImTextureStatus_WantDestroy && texture.UnusedFrames > 0) {
            Status status = texture.BackendUserData == this ? remove_image(texture.TexID) : Status();
            forget(texture);
            return status;
        }
        return {};
    }

    Status update_textures(const ImDrawData& data) {
        if (data.Textures == nullptr) return {};
        for (ImTextureData* const texture : *data.Textures) {
            if (Status status = update_texture(*texture); !status.ok()) return status;
        }
        return {};
    }
#else
    static Status update_textures(const ImDrawData& /*data*/) { return {}; }
#endif

    void draw(const ImDrawList& list) {
        vertices_.resize(static_cast<std::size_t>(list.VtxBuffer.Size));
        detail::Vertex* next = vertices_.data();
        for (const ImDrawVert& vertex : list.VtxBuffer)
            *next++ = {{vertex.pos.x, vertex.pos.y}, {vertex.uv.x, vertex.uv.y}, color_of(vertex.col)};
        const std::span<const ImDrawIdx> indices(list.IdxBuffer.Data,
                                                 static_cast<std::size_t>(list.IdxBuffer.Size));
        for (const ImDrawCmd& command : list.CmdBuffer) {
            if (command.UserCallback != nullptr) {
                take_callback(list, command);
            } else if (command.VtxOffset > vertices_.size() ||
                       std::uint64_t{command.IdxOffset} + command.ElemCount > indices.size()) {
                painter_.fail(
                    {Error::invalid_argument, "a command of Dear ImGui reaches past its draw list"});
            } else if (command.ElemCount != 0) {
#ifdef IMGUI_HAS_TEXTURES
                const ImTextureRef& texture = command.TexRef;
                if (texture._TexData != nullptr && is_foreign(*texture._TexData))
                    return painter_.fail(shared_atlas());
                // GetTexID would assert for a texture that could not be made.
                const ImTextureID id = texture._TexData != nullptr ? texture._TexData->TexID : texture._TexID;
#else
                const ImTextureID id = command.TextureId;
#endif
                const ImVec4& clip = command.ClipRect;
                painter_.draw({std::span(vertices_).subspan(command.VtxOffset),
                               {clip.x, clip.y, clip.z, clip.w},
                               number_of(id),
                               is_nearest_},
                              indices.subspan(command.IdxOffset, command.ElemCount));
            }
        }
    }

    // A device binds all its state anew after each callback, so a request to reset it needs no call.
    void take_callback(const ImDrawList& list, const ImDrawCmd& command) {
        const ImDrawCallback callback = command.UserCallback;
        bool is_request = false;
#ifdef ImDrawCallback_ResetRenderState
        is_request = callback == ImDrawCallback_ResetRenderState;  // NOLINT(performance-no-int-to-ptr)
#endif
#if IMGUI_VERSION_NUM >= 19280
        const bool wants_nearest = callback == platform_.DrawCallback_SetSamplerNearest;
        is_request = is_request || wants_nearest || callback == platform_.DrawCallback_SetSamplerLinear ||
                     callback == platform_.DrawCallback_ResetRenderState;
        if (is_request) is_nearest_ = wants_nearest;
#endif
        if (!is_request) painter_.call_back([&list, &command] { command.UserCallback(&list, &command); });
    }

    ImGuiIO& io_ = ImGui::GetIO();
#ifdef IMGUI_HAS_TEXTURES
    ImGuiPlatformIO& platform_ = ImGui::GetPlatformIO();
#else
    std::uint32_t fonts_ = 0;  // The atlas's number as an image.
#endif
    detail::Painter painter_;
    bool is_nearest_ = false;
    std::vector<detail::Vertex> vertices_;
    std::vector<Color> texels_;
};

}  // namespace drawq::imgui
