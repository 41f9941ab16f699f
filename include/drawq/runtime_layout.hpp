// A key layout whose fields are known only when the program runs, as in an editor or a binding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "drawq/config.h"
#include "drawq/key.hpp"
#include "drawq/status.hpp"

namespace drawq {

/// The value of one field. The field's encoding says which member counts.
union FieldNumber {
    std::uint64_t u;  ///< Unsigned fields, payloads and selectors.
    std::int64_t i;   ///< Signed fields.
    float f;          ///< The three kinds of float.
};

/// It has the rules of `Layout` and gives the same keys, but packs them in a loop over its fields. A 64-bit
/// key is in `Key128::low`. It never changes, so any thread may use it.
class DRAWQ_API RuntimeLayout {
public:
    /// `bits` is 64 or 128. It copies the fields and their names, and works out each `shift`. A selector's
    /// `selected_by` is the value that it holds.
    static Result<RuntimeLayout> create(int bits, std::span<const Field> fields);
    /// As `OneOf`: a layout for a bucket that takes the keys of several. Pack keys with those.
    static Result<RuntimeLayout> one_of(std::span<const LayoutView> layouts);

    RuntimeLayout(RuntimeLayout&&) noexcept = default;
    RuntimeLayout& operator=(RuntimeLayout&&) noexcept = default;

    /// Takes, for each key in turn, one value for each field but a selector. Many keys at once are several
    /// times as fast as one at a time. After a failure the keys are zero.
    Status pack(std::span<const FieldNumber> values, std::span<std::uint64_t> keys) const;
    /// For a layout of either width.
    Status pack(std::span<const FieldNumber> values, std::span<Key128> keys) const;
    /// The key with a new value in the field at `position`, among all the fields.
    Result<Key128> patch(Key128 key, std::size_t position, FieldNumber value) const;
    Result<FieldNumber> get(Key128 key, std::size_t position) const;

    /// What it points to lasts as long as the layout, also when that is moved.
    [[nodiscard]] const LayoutView& view() const { return view_; }

private:
    explicit RuntimeLayout(std::span<const Field> fields);
    template <class Key>
    Status pack_keys(std::span<const FieldNumber> values, std::span<Key> keys) const;

    std::vector<std::string> names_;
    std::vector<Field> fields_;
    LayoutView view_;
    bool is_one_of_ = false;
};

}  // namespace drawq
