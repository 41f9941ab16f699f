#pragma once

#include <map>

#include "device/device_state.hpp"
#include "drawq/capture.hpp"
#include "state/witness.hpp"

namespace drawq::capture {

/// Whether reading it from the device gives all that it holds.
inline bool can_read_whole(const detail::TextureInfo& texture) {
    return texture.is_readable() && texture.levels == 1;
}

/// What a device cannot give back: its shaders' code, its buffers' bytes and the pixels that it cannot read.
class Sources::Impl final : public detail::ResourceWitness {
public:
    /// Each change to a resource gives it a new edition, by which a capture knows to copy it again.
    struct TextureCopy {
        std::optional<Bytes> pixels;  // If it is watched and cannot be read. Empty while it is blank.
        std::uint64_t edition = 0;
        bool is_computed = false;  // A pass, a dispatch or a copy may have changed it since.
    };
    struct BufferCopy {
        Bytes bytes;
        std::uint64_t edition = 0;
        bool is_computed = false;  // A dispatch may have changed it since.
    };

    explicit Impl(Device& watched);
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    ~Impl() override;

    void made(Texture texture, const TextureDesc& desc, std::span<const std::byte> pixels) override;
    void made(Buffer buffer, std::span<const std::byte> bytes) override;
    void made(Shader shader, const ShaderSource& source) override;
    void changed(Texture texture, const Rect& area, std::span<const std::byte> pixels,
                 TextureSlice slice) override;
    void copied(Texture from, Texture to) override;
    void changed(Buffer buffer, std::size_t offset, std::span<const std::byte> bytes) override;
    void dispatching(const Dispatch& dispatch) override;
    void drawn(const TargetDesc& target) override;
    void destroyed() override;

    Device& device;
    std::map<Texture, TextureCopy> textures;
    std::map<Buffer, BufferCopy> buffers;
    std::map<Shader, ShaderData> shaders;
    std::function<void(const Dispatch&)> on_dispatch;
    std::function<void(Texture from, Texture to, bool can_read)> on_copy;

private:
    TextureCopy& start_edition(Texture texture);

    std::weak_ptr<const void> lifetime_;
    std::size_t destructions_ = 0;
};

}  // namespace drawq::capture
