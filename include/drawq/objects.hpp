// A world of objects. Each owns prebuilt draws, which culling appends to buckets with depth patched in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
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
    // A level of detail: it is drawn where `min_size <= size < max_size`, for the object's size by the view's
    // `DetailRule`. The defaults draw it at every size.
    float min_size = 0;
    float max_size = std::numeric_limits<float>::infinity();
};

/// Measures how large an object is on screen, which chooses its level of detail. Give a shadow view the rule
/// of the camera, and both draw the same level. By the default every object is as large as can be.
struct DetailRule {
    Vec3 eye{};
    /// The size of one unit of the world, at a distance of one unit. In pixels, that is half of the
    /// viewport's height times element 5 of the projection matrix. Its sign is ignored, since some
    /// projections flip y. Less makes all objects coarser.
    float scale = std::numeric_limits<float>::infinity();
    bool orthographic = false;  ///< Distance changes nothing.

    /// The diameter times `scale`, over the distance from `eye` to the centre. It is never negative. Infinity
    /// and NaN become the greatest float.
    [[nodiscard]] DRAWQ_API float size(const Sphere& bounds) const;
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
    DetailRule detail{};
    /// The result of your own occlusion culling. The object with index `i` is left out if bit `i % 32` of
    /// word `i / 32` is 0. Objects past the end of the mask are not left out. If you add objects after making
    /// it, set its spare bits.
    std::span<const std::uint32_t> mask{};
};

/// A world of objects, each with bounds, instance bytes and the draws that it makes, called entries. `record`
/// turns the objects that some views see into draws in their buckets.
///
/// Objects that stand still are filed by their place, so those out of view cost next to nothing. That needs
/// no flag and never changes the result: equal keys are drawn in the order of the objects' indices.
///
/// Use it from one thread at a time, except that threads may move or hide different objects at once, or read
/// `data` at once.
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
    // The same with a box, which fits long or flat things better. An object may change between the two.
    Result<Object> add_box(const AlignedBox& bounds, std::span<const ObjectEntry> entries,
                           std::span<const std::byte> data = {});
    Status move_box(Object object, const AlignedBox& bounds, std::span<const std::byte> data = {});

    /// No view sees a hidden object. It keeps its index, entries and data, and may still be changed.
    Status set_hidden(Object object, bool hidden);
    /// Replaces all of the object's entries. If it fails, the object keeps those that it had.
    Status set_entries(Object object, std::span<const ObjectEntry> entries);
    Status remove(Object object);

    [[nodiscard]] std::size_t size() const;
    /// Valid until the next `add`, `add_box`, `set_entries` or `remove`.
    [[nodiscard]] Result<std::span<const std::byte>> data(Object object) const;

    /// Culls for all views, submits the entries of what they see, and counts the rest as culled.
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
