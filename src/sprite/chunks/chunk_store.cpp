#include "sprite/chunks/chunk_store.hpp"

#include <bit>
#include <numeric>

#include "chunk_shader.hpp"

namespace drawq::sprite::detail {
namespace {

constexpr std::size_t least_slot_rows = 32;
/// 65,536 slots, which take 96 MiB.
constexpr std::size_t most_slot_rows = 4096;
constexpr std::int32_t texels_in_slot = 3 * quads_in_chunk;
/// A frame may have many rounds, and what each of its frames shows should stay.
constexpr std::uint64_t rounds_until_spare = 64;

template <class Handle>
bool keep_made(Handle& handle, const Result<Handle>& made) {
    if (made.ok()) handle = *made;
    return made.ok();
}

bool shows_same_poses(const ChunkStore::Slot& slot, const Flipbook* flipbook) {
    return flipbook == nullptr ||
           std::ranges::all_of(
               std::span(slot.looks).first(slot.look_count), [&](const ChunkStore::Look& look) {
                   return look.animation == no_animation || flipbook->pose_of(look.animation) == look.pose;
               });
}

}  // namespace

void feed_with_chunks(Pipeline& pipeline) {
    pipeline.feed = Feed::instances;
    pipeline.vertex = {.stride = 4, .attributes = {{{0, AttributeType::uint32, 0}}}};
    pipeline.instance = {.stride = 4, .attributes = {{{1, AttributeType::uint32, 0}}}};
    pipeline.slot_offset = 0;
}

bool ChunkStore::place(std::span<const ChunkPart> parts, const Flipbook* flipbook,
                       std::span<std::uint32_t> numbers) {
    if (has_failed_ || parts.size() > most_slots()) return false;
    has_failed_ = !make_program() || (parts.size() > slots_.size() && !grow(parts.size()));
    pages_version_ = device_.pages_version();
    std::size_t placed = 0;
    while (placed < parts.size() && !has_failed_) {
        numbers[placed] = slot_for(*parts[placed].chunk, flipbook);
        if (numbers[placed++] != no_slot) continue;
        placed = 0;
        if (slots_.size() == most_slots()) break;
        has_failed_ = !grow(2 * slots_.size());
    }
    upload();
    if (has_failed_) trim();
    return !has_failed_ && placed == parts.size();
}

void ChunkStore::end_round() {
    ++round_;
    looked_at_ = 0;
    has_failed_ = false;
}

// Destroying fails only for a handle that was never made.

void ChunkStore::trim() {
    (void)device_.destroy(std::exchange(texture_, Texture::none));
    slots_.clear();
    slots_.shrink_to_fit();
    buckets_.clear();
    buckets_.shrink_to_fit();
    hand_ = staged_slots_ = 0;
    looked_at_ = 0;
}

void ChunkStore::release() {
    trim();
    (void)device_.tables().release(geometry_);
    (void)device_.destroy(buffers_.vertices);
    (void)device_.destroy(buffers_.indices);
    (void)device_.destroy(shader_);
}

bool ChunkStore::make_program() {
    if (geometry_ != GeometryId{}) return true;
    // A vertex is only its own number: four times its quad's, plus its corner.
    std::array<std::uint32_t, std::size_t{4} * quads_in_chunk> vertices{};
    std::iota(vertices.begin(), vertices.end(), 0U);
    constexpr std::array<std::size_t, 6> corners{0, 1, 2, 2, 1, 3};
    std::array<std::uint16_t, corners.size() * quads_in_chunk> indices{};
    for (std::size_t i = 0; i < indices.size(); ++i)
        indices[i] = static_cast<std::uint16_t>(i / corners.size() * 4 + corners[i % corners.size()]);

    ShaderSource source = chunk_shader;
    source.name = "default, for chunks";
    const auto has_buffer = [&](Buffer& buffer, std::span<const std::byte> bytes) {
        return buffer != Buffer::none || keep_made(buffer, device_.create_buffer(bytes));
    };
    buffers_.index_type = IndexType::uint16;
    return (shader_ != Shader::none || keep_made(shader_, device_.create_shader(source))) &&
           has_buffer(buffers_.vertices, bytes_of(vertices)) &&
           has_buffer(buffers_.indices, bytes_of(indices)) &&
           keep_made(geometry_, device_.tables().add(Geometry{.buffers = buffers_, .count = indices.size()}));
}

std::size_t ChunkStore::most_slots() const {
    const auto side = static_cast<std::size_t>(device_.capabilities().max_texture_size);
    if (side < std::size_t{slots_in_row} * texels_in_slot) return 0;
    return std::min(std::bit_floor(side), most_slot_rows) * slots_in_row;
}

bool ChunkStore::grow(std::size_t count) {
    trim();
    const std::size_t slots = std::max(std::bit_ceil(count), least_slot_rows * slots_in_row);
    slots_.resize(slots);
    buckets_.assign(4 * slots, no_slot);
    const Size size{slots_in_row * texels_in_slot, static_cast<std::int32_t>(slots / slots_in_row)};
    return keep_made(texture_,
                     device_.create_texture({.size = size, .format = Format::rgba32f, .name = "chunks"}));
}

std::uint32_t& ChunkStore::bucket_of(const ChunkNode* chunk) {
    const std::uint64_t mixed =
        std::uint64_t{reinterpret_cast<std::uintptr_t>(chunk)} * 0x9E37'79B9'7F4A'7C15;
    return buckets_[(mixed >> 40) & (buckets_.size() - 1)];
}

std::uint32_t ChunkStore::slot_for(const ChunkLink& chunk, const Flipbook* flipbook) {
    std::uint32_t& bucket = bucket_of(chunk.node.get());
    std::uint32_t outdated = no_slot;
    // Copies of a map may show one chunk at two times, so it may have several slots.
    for (std::uint32_t number = bucket; number != no_slot; number = slots_[number].next) {
        Slot& slot = slots_[number];
        if (slot.chunk != chunk.node) continue;
        if (slot.pages_version == pages_version_ && shows_same_poses(slot, flipbook)) {
            slot.round = round_;
            return number;
        }
        if (slot.round != round_) outdated = number;
    }
    const std::uint32_t number = outdated != no_slot ? outdated : spare_slot();
    if (number == no_slot) return no_slot;
    vacate(number);
    slots_[number].chunk = chunk.node;
    slots_[number].next = std::exchange(bucket, number);
    fill(number, flipbook);
    return number;
}

std::uint32_t ChunkStore::spare_slot() {
    const std::uint64_t least_age = slots_.size() == most_slots() ? 1 : rounds_until_spare;
    while (looked_at_ < slots_.size()) {
        ++looked_at_;
        const std::uint32_t number = hand_;
        hand_ = hand_ + 1 == slots_.size() ? 0 : hand_ + 1;
        const Slot& slot = slots_[number];
        // A chunk that only the store holds will never be drawn again.
        if (round_ - slot.round >= (slot.chunk.use_count() > 1 ? least_age : 1)) return number;
    }
    return no_slot;
}

void ChunkStore::vacate(std::uint32_t number) {
    Slot& slot = slots_[number];
    if (slot.chunk == nullptr) return;
    std::uint32_t* link = &bucket_of(slot.chunk.get());
    while (*link != number) link = &slots_[*link].next;
    *link = slot.next;
}

void ChunkStore::fill(std::uint32_t number, const Flipbook* flipbook) {
    if (number != first_staged_ + staged_slots_ || number % slots_in_row == 0) upload();
    if (staged_slots_ == 0) first_staged_ = number;
    QuadTexels* out = &staged_[std::size_t{staged_slots_++} * quads_in_chunk];

    Slot& slot = slots_[number];
    slot.round = round_;
    slot.pages_version = pages_version_;
    slot.look_count = 0;
    slot.longest_side = 0;
    for (const ChunkQuad& given : slot.chunk->quads) {
        const bool is_animated = given.animation != no_animation && flipbook != nullptr;
        const ChunkQuad quad = is_animated ? flipbook->posed(given) : given;
        const bool is_solid = quad.texture == Texture::none || quad.texture == white_;
        const Look look{is_solid ? white_ : quad.texture, quad.animation,
                        is_animated ? flipbook->pose_of(quad.animation) : 0};
        const std::span known = std::span(slot.looks).first(slot.look_count);
        if (std::ranges::find(known, look) == known.end()) slot.looks[slot.look_count++] = look;

        const Picture* const found = device_.picture(look.texture);
        const Picture picture = found != nullptr ? *found : Picture{};
        const bool is_paged = picture.page != Texture::none;
        const Texture bound = is_paged ? picture.page : look.texture;
        const Lanes edges = edges_of(is_solid ? Rect{0, 0, 1, 1} : quad.area);
        const Lanes size = edges_of(Rect{0, 0, picture.size.width, picture.size.height}).pick<2, 3, 2, 3>();
        const bool is_usual =
            found != nullptr && is_finite(quad.corners) &&
            (at_most(Lanes(0), edges) & at_most(edges, min(size, Lanes(0xFFFF)))) == all_lanes;
        if (&given == slot.chunk->quads.data()) slot.bound = bound;
        if (!is_usual || bound != slot.bound) slot.bound = Texture::none;

        const Bounds extent = bounds_of(quad.corners);
        slot.longest_side =
            std::max({slot.longest_side, extent.right - extent.left, extent.bottom - extent.top});
        // A float holds 24 bits exactly: here an edge of the area, and above it a channel of the colour.
        const Lanes corner = edges_of(is_paged ? Rect{picture.x, picture.y, 0, 0} : Rect{});
        const Lanes color(quad.color.r, quad.color.g, quad.color.b, quad.color.a);
        *out++ = {quad.corners.x, quad.corners.y, edges + corner + color * Lanes(65536)};
    }
}

void ChunkStore::upload() {
    const std::uint32_t count = std::exchange(staged_slots_, 0);
    if (count == 0) return;
    const auto whole = [](std::uint32_t value) { return static_cast<std::int32_t>(value); };
    const Rect area{whole(first_staged_ % slots_in_row) * texels_in_slot, whole(first_staged_ / slots_in_row),
                    whole(count) * texels_in_slot, 1};
    const std::span texels = std::span(staged_).first(std::size_t{count} * quads_in_chunk);
    if (!device_.update(texture_, area, std::as_bytes(texels)).ok()) has_failed_ = true;
}

}  // namespace drawq::sprite::detail
