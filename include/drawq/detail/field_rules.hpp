// What makes a list of fields a layout. Not for users: `Layout` applies these rules when it is compiled, and
// `RuntimeLayout` when it is made.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "drawq/detail/field_codes.hpp"
#include "drawq/key.hpp"

namespace drawq::detail {

constexpr bool takes_width(Encoding encoding, int bits) {
    switch (encoding) {
        case Encoding::unsigned_integer:
        case Encoding::signed_integer:
        case Encoding::payload: return bits >= 1 && bits <= 64;
        case Encoding::floating: return bits >= 10 && bits <= 32;
        case Encoding::float_bits: return bits == 32;
        case Encoding::quantised: return bits >= 1 && bits <= 24;
        case Encoding::selector: return bits >= 1 && bits <= 16;
    }
    return false;
}

/// Empty for fields that make a layout of `bits` bits. Each must have a width that it takes.
constexpr std::string_view fault_of_fields(std::span<const Field> fields, int bits) {
    if (fields.empty()) return "a layout needs a field";
    int selectors = 0;
    for (const Field& field : fields) {
        bits -= field.bits;
        if (bits < 0) return "the fields do not fit the key";
        if (field.encoding == Encoding::selector && ++selectors > 1)
            return "a layout has one selector at most";
        for (const Field* earlier = fields.data(); earlier != &field; ++earlier) {
            if (std::string_view(earlier->name) == field.name) return "two fields have the same name";
        }
    }
    return {};
}

/// A field of no bits if there is no selector.
constexpr Field selector_of(std::span<const Field> fields) {
    for (const Field& field : fields) {
        if (field.encoding == Encoding::selector) return field;
    }
    return {};
}

/// Fills the key from its top bit down.
constexpr void place_fields(std::span<Field> fields, int bits) {
    const std::uint64_t selected_by = selector_of(fields).selected_by;
    for (Field& field : fields) {
        bits -= field.bits;
        field.shift = bits;
        field.selected_by = selected_by;
    }
}

constexpr LayoutView view_of_fields(std::span<const Field> placed, int bits) {
    LayoutView layout{.bits = bits, .fields = placed};
    for (const Field& field : placed) {
        if (field.encoding == Encoding::payload) clear_code(layout.sorted_bits, field);
        if (field.encoding == Encoding::selector) layout.selector = &field;
    }
    return layout;
}

/// Writes into a field whose bits are zero, and gives zero if the value fits.
template <class Key, class Integer>
constexpr std::uint64_t put_integer(Key& key, const Field& field, Integer value) {
    const auto wide = static_cast<std::uint64_t>(value);
    const std::uint64_t code = wide + bias(field);
    std::uint64_t excess = code & ~low_bits(field.bits);
    // At 64 bits a value of the other signedness would wrap into range.
    if (std::is_signed_v<Integer> != (field.encoding == Encoding::signed_integer)) excess |= wide >> 63;
    insert_code(key, field, directed(field, code));
    return excess;
}

template <class Key>
constexpr void put_float(Key& key, const Field& field, float value) {
    insert_code(key, field, directed(field, float_code(field, value)));
}

// Layouts may share a bucket if they have one width and pass both of these.

constexpr bool payloads_agree(std::span<const LayoutView> layouts) {
    return std::all_of(layouts.begin(), layouts.end(),
                       [&](const LayoutView& each) { return each.sorted_bits == layouts[0].sorted_bits; });
}

constexpr bool selectors_count_up(std::span<const LayoutView> layouts) {
    const Field first = selector_of(layouts[0].fields);
    std::uint64_t value = 0;
    return std::all_of(layouts.begin(), layouts.end(), [&](const LayoutView& each) {
        const Field own = selector_of(each.fields);
        return own.bits != 0 && own.bits == first.bits && own.shift == first.shift &&
               own.selected_by == value++;
    });
}

}  // namespace drawq::detail
