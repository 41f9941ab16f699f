#include "gl/stream.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <numeric>

namespace drawq::gl {
namespace {

constexpr std::size_t least_block_size = std::size_t{1} << 20;
/// Past either of these, the CPU waits for the GPU rather than run further ahead of it.
constexpr std::size_t most_blocks_in_flight = 8;
constexpr std::size_t most_bytes_in_flight = std::size_t{128} << 20;
/// What `Backend::map` promises.
constexpr std::size_t memory_alignment = 16;

void copy_and_pad(std::byte* to, std::span<const std::byte> bytes, std::size_t size) {
    const std::size_t given = std::min(bytes.size(), size);
    if (given > 0) std::memcpy(to, bytes.data(), given);
    std::memset(to + given, 0, size - given);
}

}  // namespace

Stream::Stream(Context& context)
    : context_(context),
      alignment_(std::lcm(context.features().uniform_alignment, memory_alignment)),
      block_size_(least_block_size) {
    blocks_.reserve(2 * most_blocks_in_flight);
}

Result<Stream::Room> Stream::reserve(std::size_t size) {
    std::size_t offset = (used_ + alignment_ - 1) / alignment_ * alignment_;
    if (blocks_.empty() || size > largest_block_size || offset + size > blocks_.back().size) {
        if (Status status = open_block(size); !status.ok()) return status;
        offset = 0;
    }
    used_ = offset + size;
    const Block& block = blocks_.back();
    return Room{{block.buffer.name(), offset}, block.memory == nullptr ? nullptr : block.memory + offset};
}

Status Stream::fill(const Room& room, std::span<const std::byte> bytes, std::size_t size) {
    if (size == 0) return {};
    if (room.memory != nullptr) {
        copy_and_pad(room.memory, bytes, size);
        return {};
    }
    glBindBuffer(GL_COPY_WRITE_BUFFER, room.location.buffer);
    if constexpr (is_webgl) {
        upload(room.location.offset, bytes, size);
        return {};
    }
    void* memory = glMapBufferRange(
        GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(room.location.offset), static_cast<GLsizeiptr>(size),
        GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (memory != nullptr) copy_and_pad(static_cast<std::byte*>(memory), bytes, size);
    if (memory != nullptr && glUnmapBuffer(GL_COPY_WRITE_BUFFER) == GL_TRUE) return {};
    const Status status = context_.check("writing the data of a pass");
    return status.ok() ? Status(Error::device_lost, "GL lost the data of a pass") : status;
}

void Stream::upload(std::size_t offset, std::span<const std::byte> bytes, std::size_t size) {
    if (bytes.size() < size) {
        padded_.resize(size);
        copy_and_pad(padded_.data(), bytes, size);
        bytes = padded_;
    }
    glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(size),
                    bytes.data());
}

Result<Location> Stream::write(std::span<const std::byte> bytes, std::size_t size) {
    const Result<Room> room = reserve(size);
    if (!room.ok()) return room.status();
    if (Status status = fill(*room, bytes, size); !status.ok()) return status;
    return room->location;
}

void Stream::retire() {
    // GL keeps a deleted buffer for as long as commands read it.
    std::erase_if(blocks_, [&](const Block& block) { return block.size < block_size_; });
    for (std::size_t index = 0; index + 1 < blocks_.size(); ++index) {
        if (std::exchange(blocks_[index].is_retired, true) || is_webgl) continue;
        blocks_[index].fence.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    }
}

void Stream::mark_finished() {
    for (Block& block : blocks_) block.is_finished = block.is_retired;
}

Status Stream::open_block(std::size_t size) {
    if (size > largest_block_size) {
        return {Error::limit_exceeded,
                "a pass has more than 1 GiB of instances and quads; flush it in parts"};
    }
    if (!blocks_.empty() && blocks_.front().size >= std::max(size, block_size_) && oldest_is_free()) {
        std::rotate(blocks_.begin(), blocks_.begin() + 1, blocks_.end());
        blocks_.back().fence.reset();
        blocks_.back().is_retired = false;
        blocks_.back().is_finished = false;
        return {};
    }
    Result<Block> block = create_block(std::max(block_size_, std::bit_ceil(size)));
    if (!block.ok()) return block.status();
    block_size_ = block->size;
    blocks_.push_back(*std::move(block));
    return {};
}

Result<Stream::Block> Stream::create_block(std::size_t size) {
    if (Status status = context_.before_making(); !status.ok()) return status;
    Block block{Object::buffer(), size, nullptr, nullptr};
    const auto length = static_cast<GLsizeiptr>(size);
    glBindBuffer(GL_COPY_WRITE_BUFFER, block.buffer.name());
    if (context_.features().persistent_mapping) {
        constexpr GLbitfield flags = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        glBufferStorage(GL_COPY_WRITE_BUFFER, length, nullptr, flags);
        block.memory = static_cast<std::byte*>(glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, length, flags));
        // Only desktop GL promises an aligned mapping.
        if (reinterpret_cast<std::uintptr_t>(block.memory) % memory_alignment != 0) {
            glUnmapBuffer(GL_COPY_WRITE_BUFFER);
            block.memory = nullptr;
        }
    } else {
        glBufferData(GL_COPY_WRITE_BUFFER, length, nullptr, GL_STREAM_DRAW);
    }
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
    if (Status status = context_.check("making room for the data of a pass"); !status.ok()) return status;
    return block;
}

bool Stream::oldest_is_free() const {
    if constexpr (is_webgl) return blocks_.front().is_retired;
    if (blocks_.front().is_finished) return true;
    GLsync fence = blocks_.front().fence.get();
    if (fence == nullptr) return false;
    constexpr GLuint64 second = 1'000'000'000;
    const bool far_ahead =
        blocks_.size() >= most_blocks_in_flight || blocks_.size() > most_bytes_in_flight / block_size_;
    const GLuint64 timeout = far_ahead ? 10 * second : 0;
    const GLenum outcome = glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, timeout);
    return outcome == GL_ALREADY_SIGNALED || outcome == GL_CONDITION_SATISFIED;
}

}  // namespace drawq::gl
