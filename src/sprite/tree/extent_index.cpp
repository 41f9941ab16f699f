#include "sprite/tree/extent_index.hpp"

#include <bit>
#include <utility>

#include "sprite/tree/sortable.hpp"

namespace drawq::sprite::tree {
namespace {

/// Puts a zero before each bit.
std::uint64_t spread_bits(std::uint64_t bits) {
    bits = (bits | bits << 16) & 0x0000'FFFF'0000'FFFF;
    bits = (bits | bits << 8) & 0x00FF'00FF'00FF'00FF;
    bits = (bits | bits << 4) & 0x0F0F'0F0F'0F0F'0F0F;
    bits = (bits | bits << 2) & 0x3333'3333'3333'3333;
    return (bits | bits << 1) & 0x5555'5555'5555'5555;
}

}  // namespace

std::uint64_t ExtentIndex::code_of(Vec2 center) {
    return spread_bits(key_of(center.y)) << 1 | spread_bits(key_of(center.x));
}

std::uint32_t ExtentIndex::Code::bit(std::uint32_t from_top) const {
    return (from_top < 64 ? static_cast<std::uint32_t>(center >> (63 - from_top))
                          : item >> (code_bits - 1 - from_top)) &
           1;
}

std::uint32_t ExtentIndex::Code::bits_shared_with(const Code& other) const {
    return static_cast<std::uint32_t>(center != other.center ? std::countl_zero(center ^ other.center)
                                                             : 64 + std::countl_zero(item ^ other.item));
}

void ExtentIndex::grow(std::size_t count) {
    if (centers_.size() < count) centers_.resize(count);
    while (forks_.size() < count) {
        forks_.emplace_back();
        free_fork(static_cast<std::uint32_t>(forks_.size() - 1));
    }
}

void ExtentIndex::free_fork(std::uint32_t fork) {
    forks_[fork].sides[0].to = std::exchange(first_free_fork_, fork);
}

void ExtentIndex::insert(Link& set, std::uint32_t item, const Bounds& extent) {
    // The extents that are everywhere get a code of their own, so that they widen no other's path.
    const Vec2 center{extent.left / 2 + extent.right / 2, extent.top / 2 + extent.bottom / 2};
    const Code code{is_everywhere(extent) ? 0 : code_of(center), item};
    centers_[item] = code.center;
    const Link added{extent, item | item_flag};
    if (set.to == none) {
        set = added;
        return;
    }

    // Go down as far as the code agrees with the forks, and make a fork where it first differs.
    Link* link = &set;
    while ((link->to & item_flag) == 0) {
        Fork& fork = forks_[link->to];
        if (code.bits_shared_with(fork.code) < fork.shared_bits) break;
        link->extent = either(link->extent, extent);
        link = &fork.sides[code.bit(fork.shared_bits)];
    }
    const std::uint32_t other = link->to & ~item_flag;
    const std::uint32_t shared_bits =
        code.bits_shared_with(other == link->to ? forks_[other].code : Code{centers_[other], other});
    const std::uint32_t fork = std::exchange(first_free_fork_, forks_[first_free_fork_].sides[0].to);
    forks_[fork] = {{*link, *link}, code, shared_bits};
    forks_[fork].sides[code.bit(shared_bits)] = added;
    *link = {either(link->extent, extent), fork};
}

void ExtentIndex::erase(Link& set, std::uint32_t item) {
    const Code code{centers_[item], item};
    std::array<Link*, code_bits> path;  // NOLINT(*-member-init): only what was pushed is read.
    std::size_t depth = 0;
    for (Link* link = &set; (link->to & item_flag) == 0;) {
        path[depth++] = link;
        link = &forks_[link->to].sides[code.bit(forks_[link->to].shared_bits)];
    }
    if (depth == 0) {
        set = {};
        return;
    }

    // The other side of the last fork takes the fork's place, and the extents above shrink.
    Link& last = *path[--depth];
    const std::uint32_t fork = last.to;
    last = forks_[fork].sides[1 - code.bit(forks_[fork].shared_bits)];
    free_fork(fork);
    while (depth != 0) {
        Link& link = *path[--depth];
        const Bounds extent = either(forks_[link.to].sides[0].extent, forks_[link.to].sides[1].extent);
        if (std::exchange(link.extent, extent) == extent) break;
    }
}

}  // namespace drawq::sprite::tree
