#include "objects/object_store.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <string>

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

// A list by itself grows by a quarter, which would copy a large world five times over as it is loaded.
template <class T>
void lengthen(List<T>& list, std::size_t more) {
    if (list.spare() < more) list.reserve(2 * list.size() + more);
    list.resize(list.size() + more);
}

// Gives where the copy starts. `values` may lie in `list`, as when one object is made from another's data.
template <class T>
std::size_t append_copy(List<T>& list, std::span<const T> values) {
    const std::size_t end = list.size();
    if (values.empty()) return end;
    const bool is_inside =
        !std::less<>()(values.data(), list.begin()) && std::less<>()(values.data(), list.end());
    const std::ptrdiff_t offset = is_inside ? values.data() - list.data() : 0;
    lengthen(list, values.size());
    std::copy_n(is_inside ? list.data() + offset : values.data(), values.size(), &list[end]);
    return end;
}

}  // namespace

ObjectStore::ObjectStore(std::pmr::memory_resource* memory)
    : handles_(memory),
      slots_(memory),
      half_sizes_(memory),
      bounds_(memory),
      entry_lists_{List<StoredEntry>(memory), List<StoredEntry>(memory)},
      byte_lists_{List<std::byte>(memory), List<std::byte>(memory)} {}

Status ObjectStore::check_entries(std::span<const ObjectEntry> entries, std::size_t data_size) const {
    if (entries.size() > ObjectSlot::most_entries || entries.size() > most_in_a_slot - entries_->size()) {
        return {Error::limit_exceeded, "entries are counted in 32 bits, and those of one object in 29"};
    }
    for (const ObjectEntry& entry : entries) {
        if (Status status = check_object_entry(entry, data_size); !status.ok()) return status;
    }
    return {};
}

Result<Object> ObjectStore::take_slot(std::span<const ObjectEntry> entries, std::span<const std::byte> data) {
    if (std::max(slot_count(), data.size()) >= most_in_a_slot) {
        return Status(Error::limit_exceeded, "objects, and the bytes of one, are counted in 32 bits");
    }
    if (Status status = check_entries(entries, data.size()); !status.ok()) return status;

    const std::uint32_t index = handles_.add().value_or(SlotKey{}).index;  // There is room, as just checked.
    while (slots_.size() <= index) {
        bounds_.reserve_slot(static_cast<std::uint32_t>(slots_.size()));
        half_sizes_.resize(slots_.size() + 1);
        lengthen(slots_, 1);
        slots_.back() = {};
    }
    ObjectSlot& slot = slots_[index];
    slot.first_byte = append_copy(*bytes_, data);
    slot.byte_count = static_cast<std::uint32_t>(data.size());
    replace_entries(slot, entries);
    return object(index);
}

Status ObjectStore::set_entries(std::uint32_t index, std::span<const ObjectEntry> entries) {
    if (Status status = check_entries(entries, slots_[index].byte_count); !status.ok()) return status;
    replace_entries(slots_[index], entries);
    compact_if_sparse();
    return {};
}

void ObjectStore::remove(std::uint32_t index) {
    replace_entries(slots_[index], {});
    dead_bytes_ += slots_[index].byte_count;
    slots_[index] = {};
    handles_.remove(index);
    bounds_.remove(index);
    compact_if_sparse();
}

void ObjectStore::replace_entries(ObjectSlot& slot, std::span<const ObjectEntry> entries) {
    const std::size_t old_count = slot.entry_count;
    const std::size_t end = entries_->size();
    const bool fits = entries.size() <= old_count;
    if (!fits) lengthen(*entries_, entries.size());
    for (const StoredEntry& entry : this->entries(slot)) --entries_for_[entry.bucket];
    dead_bytes_ += (fits ? old_count - entries.size() : old_count) * sizeof(StoredEntry);

    if (!fits) slot.first_entry = static_cast<std::uint32_t>(end);
    slot.entry_count = entries.size() & ObjectSlot::most_entries;
    slot.has_levels = std::ranges::any_of(entries, [](const ObjectEntry& entry) {
        return entry.min_size > 0 || std::isfinite(size_limit(entry));
    });
    StoredEntry* next = entries_->data() + slot.first_entry;
    for (const ObjectEntry& entry : entries) {
        *next++ = stored_entry(entry, slot.byte_count);
        ++entries_for_[entry.bucket];
    }
}

void ObjectStore::compact_if_sparse() {
    // Compacting reads the slots and what lives, so waiting for as much to die keeps removal O(1) on average.
    const std::size_t live_bytes = entries_->size() * sizeof(StoredEntry) + bytes_->size() - dead_bytes_;
    if (dead_bytes_ <= live_bytes + slots_.size() * sizeof(ObjectSlot)) return;

    const std::size_t other = entries_ == entry_lists_.data() ? 1 : 0;
    entry_lists_[other].clear();
    byte_lists_[other].clear();
    for (ObjectSlot& slot : slots_) {
        slot.first_entry = static_cast<std::uint32_t>(append_copy(entry_lists_[other], entries(slot)));
        slot.first_byte = append_copy(byte_lists_[other], data(slot));
    }
    entries_ = &entry_lists_[other];
    bytes_ = &byte_lists_[other];
    dead_bytes_ = 0;
}

}  // namespace drawq::detail
