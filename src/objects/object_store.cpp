#include "objects/object_store.hpp"

#include <algorithm>
#include <cstring>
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
    return {};
}

// `data` may lie in `bytes`, as when one object is made from another's.
void append_bytes(std::pmr::vector<std::byte>& bytes, std::span<const std::byte> data) {
    if (data.empty()) return;
    const std::size_t end = bytes.size();
    const bool is_inside =
        !std::less<>()(data.data(), bytes.data()) && std::less<>()(data.data(), bytes.data() + end);
    const std::ptrdiff_t offset = is_inside ? data.data() - bytes.data() : 0;
    bytes.resize(end + data.size());
    std::memcpy(&bytes[end], is_inside ? bytes.data() + offset : data.data(), data.size());
}

}  // namespace

ObjectStore::ObjectStore(std::pmr::memory_resource* memory)
    : x_(memory),
      y_(memory),
      z_(memory),
      radius_(memory),
      slots_(memory),
      entries_(memory),
      spare_entries_(memory),
      bytes_(memory),
      spare_bytes_(memory) {}

Result<Object> ObjectStore::add(const Sphere& bounds, std::span<const ObjectEntry> entries,
                                std::span<const std::byte> data) {
    if (std::max({std::size_t{slots_.slot_count()}, entries.size(), data.size()}) >= most_in_a_slot) {
        return Status(Error::limit_exceeded,
                      "objects, and the entries and bytes of one, are counted in 32 bits");
    }
    for (const ObjectEntry& entry : entries) {
        if (Status status = check_object_entry(entry, data.size()); !status.ok()) return status;
    }

    const std::uint32_t index = slots_.add().value_or(SlotKey{}).index;  // There is room, as just checked.
    for (auto* array : {&x_, &y_, &z_, &radius_}) array->resize(slots_.slot_count());
    const auto byte_count = static_cast<std::uint32_t>(data.size());
    slots_[index] = {entries_.size(), bytes_.size(), static_cast<std::uint32_t>(entries.size()), byte_count};
    for (const ObjectEntry& entry : entries) {
        entries_.push_back({widened_key(entry).key, entry.draw, entry.data_offset,
                            std::min(entry.data_size, byte_count - entry.data_offset), entry.bucket,
                            std::holds_alternative<Packed<Key128>>(entry.key)});
        ++entries_for_[entry.bucket];
    }
    append_bytes(bytes_, data);
    set_bounds(index, bounds);
    return object(index);
}

void ObjectStore::move(std::uint32_t index, const Sphere& bounds, std::span<const std::byte> data) {
    set_bounds(index, bounds);
    if (!data.empty()) std::memmove(&bytes_[slots_[index].first_byte], data.data(), data.size());
}

void ObjectStore::remove(std::uint32_t index) {
    for (const StoredEntry& entry : entries(index)) --entries_for_[entry.bucket];
    dead_bytes_ += entries(index).size_bytes() + data(index).size();
    slots_[index] = {};
    slots_.remove(index);
    set_bounds(index, {.radius = -std::numeric_limits<float>::infinity()});

    // Compacting reads the slots and what lives, so waiting for as much to die keeps removal O(1) on average.
    const std::size_t live_bytes = entries_.size() * sizeof(StoredEntry) + bytes_.size() - dead_bytes_;
    if (dead_bytes_ > live_bytes + slots_.slot_count() * sizeof(ObjectSlot)) compact();
}

void ObjectStore::set_bounds(std::uint32_t index, const Sphere& bounds) {
    x_[index] = bounds.center.x;
    y_[index] = bounds.center.y;
    z_[index] = bounds.center.z;
    radius_[index] = bounds.radius;
}

void ObjectStore::compact() {
    spare_entries_.clear();
    spare_bytes_.clear();
    for (std::uint32_t index = 0; index < slots_.slot_count(); ++index) {
        const std::span<const StoredEntry> kept_entries = entries(index);
        const std::span<const std::byte> kept_bytes = data(index);
        slots_[index].first_entry = spare_entries_.size();
        slots_[index].first_byte = spare_bytes_.size();
        spare_entries_.insert(spare_entries_.end(), kept_entries.begin(), kept_entries.end());
        append_bytes(spare_bytes_, kept_bytes);
    }
    entries_.swap(spare_entries_);
    bytes_.swap(spare_bytes_);
    dead_bytes_ = 0;
}

}  // namespace drawq::detail
