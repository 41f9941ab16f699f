// Buffer memory for what changes with every list: instances, quads, uniforms and indirect commands.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "gl/context.hpp"
#include "gl/object.hpp"

namespace drawq::gl {

/// A ring of buffers. A full one gets a fence, and is written again only when the GPU has passed that, so
/// no write waits in the driver. They are mapped for good where the context allows it.
///
/// WebGL can neither map a buffer nor wait for a fence. There the browser copies each write and keeps it in
/// order with the draws, so a buffer is free as soon as it is retired.
class Stream {
public:
    struct Room {
        Location location;
        std::byte* memory = nullptr;  ///< Null unless the buffer is mapped for good.
    };

    explicit Stream(Context& context);

    /// Aligned for any use. It is the caller's until the next `retire`.
    Result<Room> reserve(std::size_t size);
    /// Fills the first `size` bytes of `room` with `bytes` and then zeros.
    Status fill(const Room& room, std::span<const std::byte> bytes, std::size_t size);
    /// Reserves and fills.
    Result<Location> write(std::span<const std::byte> bytes, std::size_t size);
    /// Call it when every command that reads what was reserved has been issued.
    void retire();
    /// Says that the GPU has done all that it was given, which zink's fences may not show at once.
    void mark_finished();

private:
    struct DeleteFence {
        void operator()(GLsync fence) const { glDeleteSync(fence); }
    };
    struct Block {
        Object buffer;
        std::size_t size = 0;
        std::byte* memory = nullptr;
        std::unique_ptr<std::remove_pointer_t<GLsync>, DeleteFence> fence;
        bool is_retired = false;
        bool is_finished = false;  ///< It is known to be free without its fence.
    };

    /// `fill` for the buffer that is bound, without mapping it.
    void upload(std::size_t offset, std::span<const std::byte> bytes, std::size_t size);
    Status open_block(std::size_t size);
    Result<Block> create_block(std::size_t size);
    [[nodiscard]] bool oldest_is_free() const;

    Context& context_;
    std::size_t alignment_;
    std::size_t block_size_;
    std::vector<Block> blocks_;      ///< Oldest first. The last one is being written.
    std::size_t used_ = 0;           ///< Of the last block.
    std::vector<std::byte> padded_;  ///< For `upload`.
};

}  // namespace drawq::gl
