// Objects in flat arrays. Each owns prebuilt draws, which culling appends to buckets with depth patched in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <variant>

#include "drawq/config.h"
#include "drawq/cull.hpp"
#include "drawq/frame.hpp"

namespace drawq {

/// The default names nothing.
struct Object {
    std::uint32_t index = 0;  ///< Dense and from 0 up, for arrays of your own. A later object may reuse it.
    std::uint32_t generation = 0;
    bool operator==(const Object&) const = default;
};

/// One draw of an object.
struct ObjectEntry {
    static constexpr std::uint32_t max_buckets = 256;
    static constexpr std::uint32_t all_data = 0xFFFF'FFFF;

    std::uint32_t bucket = 0;  ///< A position in `ObjectView::buckets`, below `max_buckets`.
    std::variant<Packed<std::uint64_t>, Packed<Key128>> key{};  ///< With any depth.
    Draw draw{};                                                ///< A bucket of keys alone ignores it.
    // The part of the object's data that is submitted with the draw.
    std::uint32_t data_offset = 0;
    std::uint32_t data_size = all_data;
};

struct ObjectBucket {
    Bucket* bucket = nullptr;  ///< Null leaves its entries out of this view.
    /// The field of the bucket's layout that takes depth. Empty leaves keys as they are.
    std::string_view depth_field = "depth";
};

struct ObjectView {
    Frustum frustum{};
    DepthRule depth{};                        ///< Applied to the centre of the object's bounds.
    std::span<const ObjectBucket> buckets{};  ///< Entries for positions past its end are left out.
    /// Called before each draw of a frame that will be explained, on the thread that records it.
    std::function<void(Object object, Recorder& recorder)> label{};
};

/// Use it from one thread at a time, except that threads may `move` different objects at once, or read
/// `data` at once. Equal keys are drawn in the order of the objects' indices.
class DRAWQ_API Objects {
public:
    /// `memory` must outlive the objects.
    explicit Objects(std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Objects(Objects&&) noexcept;
    Objects& operator=(Objects&&) noexcept;
    ~Objects();

    /// Copies the entries, and the instance bytes that they share.
    Result<Object> add(const Sphere& bounds, std::span<const ObjectEntry> entries,
                       std::span<const std::byte> data = {});
    /// `data` overwrites the start of the object's own, so put its transform first.
    Status move(Object object, const Sphere& bounds, std::span<const std::byte> data = {});
    Status remove(Object object);

    [[nodiscard]] std::size_t size() const;
    /// Valid until the next `add` or `remove`.
    [[nodiscard]] Result<std::span<const std::byte>> data(Object object) const;

    /// Culls for all views in one sweep, submits the entries of what they see, and counts the rest as culled.
    ///
    /// It runs as many jobs as the bucket with the fewest recorders has, and job `i` uses recorder `i` of
    /// each bucket. The frame is the same for any number of recorders and threads. It allocates only for more
    /// views, buckets or jobs than before. If it fails, it has submitted nothing.
    Status record(std::span<const ObjectView> views, const ParallelFor& parallel_for = {});

private:
    struct DRAWQ_HIDDEN Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace drawq
