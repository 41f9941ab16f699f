#include "objects/object_store.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <string>
#include <utility>

namespace drawq::detail {
namespace {

constexpr std::size_t most_in_a_slot = std::numeric_limits<std::uint32_t>::max();

Packed<Key128> widened_key(const ObjectEntry& entry) {
    const auto* narrow = std::get_if<Packed<std::uint64_t>>(&entry.key);
    if (narrow == nullptr) return *std::get_if<Packed<Key128>>(&entry.key);
    Packed<Key128> wide(Key128{0, narrow->key});
    wide.overflow = narrow->overflow;
    return wide;
}

Status check_object_entry(const ObjectEntry& entry, std::size_t data_size) {
    if (const char* field = widened_key(entry).overflow) {
        return {Error::key_overflow, std::string("a value does not fit the key field '") + field + "'"};
    }
    if (entry.bucket >= ObjectEntry::max_buckets) {
        return {Error::limit_exceeded, "an entry names bucket " + std::to_string(entry.bucket) +
                                           "; the last is " + std::to_string(ObjectEntry::max_buckets - 1)};
    }
    if (entry.data_offset > data_size ||
        (entry.data_size != ObjectEntry::all_data && entry.data_size > data_size - entry.data_offset)) {
        return {Error::invalid_argument,
                "an entry reaches past the object's " + std::to_string(data_size) + " bytes of data"};
    }
    if (!(entry.min_size <= entry.max_size)) {
        return {Error::invalid_argument, "an entry's min_size is above its max_size, or one of them is NaN"};
    }
    return {};
}

/// No size is above the greatest float, so as a limit that means none.
float size_limit(const ObjectEntry& entry) {
    using Limits = std::numeric_limits<float>;
    return entry.max_size < Limits::max() ? entry.max_size : Limits::infinity();
}

StoredEntry stored_entry(const ObjectEntry& entry, std::uint32_t byte_count) {
    return {widened_key(entry).key,
            entry.draw.pipeline,
            entry.draw.material,
            entry.draw.geometry,
            entry.draw.scissor,
            entry.data_offset,
            std::min(entry.data_size, byte_count - entry.data_offset),
            entry.min_size,
            size_limit(entry),
            entry.draw.stencil_reference,
            static_cast<std::uint8_t>(entry.bucket),
            std::holds_alternative<Packed<Key128>>(entry.key),
            entry.draw.scissor != no_scissor || entry.draw.stencil_reference != 0};
}

Status check_entries(std::span<const ObjectEntry> entries, std::size_t data_size) {
    if (entries.size() > ObjectHead::most_entries)
        return {Error::limit_exceeded, "an object's entries are counted in 29 bits"};
    for (const ObjectEntry& entry : entries) {
        if (Status status = check_object_entry(entry, data_size); !status.ok()) return status;
    }
    return {};
}

}  // namespace

ObjectStore::ObjectStore(std::pmr::memory_resource* memory)
    : handles_(memory),
      places_(memory),
      bounds_(memory),
      block_lists_{List<std::byte>(memory), List<std::byte>(memory)} {}

// A list by itself grows by a quarter, which would copy a large world five times over as it is loaded.
std::size_t ObjectStore::lengthen(std::size_t size) {
    const std::size_t start = std::max(blocks_->size(), sizeof(ObjectHead));
    if (const std::size_t needed = start + size + most_fetched; needed > blocks_->size() + blocks_->spare())
        blocks_->reserve(start + needed);
    if (blocks_->empty()) std::memset(blocks_->data(), 0, sizeof(ObjectHead));
    blocks_->resize(start + size);
    return start;
}

void ObjectStore::reserve_slot() {
    if (places_.size() > slot_count()) return;
    places_.reserve(places_.size() + 1);
    bounds_.reserve_slot(handles_.slot_count());
    places_.push_back(0);
}

Result<Object> ObjectStore::take_slot(std::span<const ObjectEntry> entries, std::span<const std::byte> data) {
    if (std::max(slot_count(), data.size()) >= most_in_a_slot) {
        return Status(Error::limit_exceeded, "objects, and the bytes of one, are counted in 32 bits");
    }
    if (Status status = check_entries(entries, data.size()); !status.ok()) return status;

    // `data` may be another object's, which moves as the list grows.
    const bool is_inside =
        !std::less<>()(data.data(), blocks_->begin()) && std::less<>()(data.data(), blocks_->end());
    const std::ptrdiff_t offset = is_inside ? data.data() - blocks_->data() : 0;
    const std::size_t size = ObjectHead::block_size(data.size(), entries.size());
    const std::size_t place = lengthen(size);
    dead_bytes_ += size;  // Until nothing more can run out of memory.
    const std::uint32_t index = handles_.add().value_or(SlotKey{}).index;  // There is room, as just checked.
    dead_bytes_ -= size;
    places_[index] = place;
    own_head(index) = {};
    own_head(index).byte_count = static_cast<std::uint32_t>(data.size());
    std::copy_n(is_inside ? blocks_->data() + offset : data.data(), data.size(),
                block(index) + sizeof(ObjectHead));
    replace_entries(index, entries);
    return object(index);
}

Status ObjectStore::set_entries(std::uint32_t index, std::span<const ObjectEntry> entries) {
    if (Status status = check_entries(entries, head(index).byte_count); !status.ok()) return status;
    const std::size_t old_size = head(index).block_size();
    const std::size_t size = ObjectHead::block_size(head(index).byte_count, entries.size());
    if (size > old_size) {
        const std::size_t place = lengthen(size);
        std::copy_n(block(index), old_size, blocks_->data() + place);
        places_[index] = place;
    }
    dead_bytes_ += size > old_size ? old_size : old_size - size;
    replace_entries(index, entries);
    compact_if_sparse();
    return {};
}

void ObjectStore::remove(std::uint32_t index) {
    dead_bytes_ += head(index).block_size();
    replace_entries(index, {});
    places_[index] = 0;
    handles_.remove(index);
    bounds_.remove(index);
    compact_if_sparse();
}

void ObjectStore::replace_entries(std::uint32_t index, std::span<const ObjectEntry> entries) {
    ObjectHead& head = own_head(index);
    for (const StoredEntry& entry : head.entries()) --entries_for_[entry.bucket];
    head.entry_count = entries.size() & ObjectHead::most_entries;
    head.has_levels = std::ranges::any_of(entries, [](const ObjectEntry& entry) {
        return entry.min_size > 0 || std::isfinite(size_limit(entry));
    });
    auto* next = reinterpret_cast<StoredEntry*>(block(index) + ObjectHead::block_size(head.byte_count, 0));
    for (const ObjectEntry& entry : entries) {
        *next++ = stored_entry(entry, head.byte_count);
        ++entries_for_[entry.bucket];
    }
}

void ObjectStore::compact_if_sparse() {
    // Compacting reads the places and what lives, so waiting for as much to die keeps removal O(1) on
    // average.
    const std::size_t live_bytes = blocks_->size() - dead_bytes_;
    if (dead_bytes_ <= live_bytes + places_.size() * sizeof(std::size_t)) return;

    List<std::byte>& other = block_lists_[blocks_ == block_lists_.data() ? 1 : 0];
    other.clear();
    other.reserve(live_bytes + most_fetched);
    const std::byte* const old = std::exchange(blocks_, &other)->data();
    lengthen(0);
    for (std::size_t& place : places_) {
        if (place == 0) continue;
        const std::byte* const from = old + place;
        const std::size_t size = reinterpret_cast<const ObjectHead*>(from)->block_size();
        place = lengthen(size);
        std::copy_n(from, size, blocks_->data() + place);
    }
    dead_bytes_ = 0;
}

}  // namespace drawq::detail
