// The copies that move pictures into and out of pages.
#include "gl/driver.hpp"
#include "gl/framebuffers.hpp"
#include "gl/state.hpp"
#include "gl/textures.hpp"

namespace drawq::gl {
namespace {

/// Puts back the bindings that making and copying a texture change. A caller may ask for a picture's native
/// name in the middle of their own GL calls, as in `glBindTexture(GL_TEXTURE_2D, *device.native(texture))`.
class SavedTextureBindings {
public:
    SavedTextureBindings() {
        glGetIntegerv(GL_ACTIVE_TEXTURE, &unit_);
        glActiveTexture(GL_TEXTURE0);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture_);
        glGetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &buffer_);
    }
    SavedTextureBindings(const SavedTextureBindings&) = delete;
    SavedTextureBindings& operator=(const SavedTextureBindings&) = delete;
    ~SavedTextureBindings() {
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, static_cast<GLuint>(buffer_));
        glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(texture_));
        glActiveTexture(static_cast<GLenum>(unit_));
    }

private:
    GLint unit_ = 0;
    GLint texture_ = 0;
    GLint buffer_ = 0;
};

}  // namespace

Status Driver::copy_region(Texture from, const Rect& area, Texture to, std::int32_t x, std::int32_t y) {
    return perform("copying a picture", [&] {
        copy_texels(features(), resources().textures[from], area, resources().textures[to], x, y);
    });
}

Status Driver::extract(Texture page, const Rect& area, Texture texture) {
    constexpr std::string_view doing = "copying a picture out of its page";
    return fill(resources().textures, texture, doing, [&](TextureObject& made) {
        const SavedTextureBindings saved;
        made = allocate_texture(features(), {.size = {area.width, area.height}});
        copy_texels(features(), resources().textures[page], area, made, 0, 0);
    });
}

}  // namespace drawq::gl
