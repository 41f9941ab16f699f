#include "drawq/runtime_layout.hpp"

#include "drawq/detail/field_rules.hpp"

namespace drawq {
namespace {

Status refuse_layout(std::string message) {
    return {Error::invalid_argument, std::move(message)};
}

Status check_field(const Field& field) {
    if (field.name == nullptr) return refuse_layout("a field has no name");
    const auto fault = [&](const std::string& cause) {
        return refuse_layout(std::string("the field \"") + field.name + "\" " + cause);
    };
    if (!detail::takes_width(field.encoding, field.bits)) {
        return fault("cannot have " + std::to_string(field.bits) + " bits with its encoding");
    }
    const bool is_selector = field.encoding == Encoding::selector;
    if ((is_selector || field.encoding == Encoding::payload) && field.direction != Direction::ascending) {
        return fault("is a selector or a payload, and so cannot descend");
    }
    if (is_selector && field.selected_by >> field.bits != 0) return fault("is too narrow for its value");
    return {};
}

Status overflow_in(const Field& field) {
    return {Error::key_overflow, std::string("a value does not fit the key field \"") + field.name + '"'};
}

Status no_field_at(std::size_t position) {
    return refuse_layout("the layout has no field at position " + std::to_string(position));
}

/// Writes one field, whose bits are zero, of all the keys, and says whether all values fit. The values are
/// `stride` apart. The field is a copy, so that the loops can keep it in registers.
template <class Key>
DRAWQ_ALWAYS_INLINE inline bool put_column(std::span<Key> keys, const Field field, const FieldNumber* values,
                                           std::size_t stride) {
    std::uint64_t excess = 0;
    if (detail::holds_float(field.encoding)) {
        for (std::size_t i = 0; i < keys.size(); ++i) detail::put_float(keys[i], field, values[i * stride].f);
    } else if (field.encoding == Encoding::signed_integer) {
        for (std::size_t i = 0; i < keys.size(); ++i)
            excess |= detail::put_integer(keys[i], field, values[i * stride].i);
    } else {
        for (std::size_t i = 0; i < keys.size(); ++i)
            excess |= detail::put_integer(keys[i], field, values[i * stride].u);
    }
    return excess == 0;
}

/// Gives the first field that overflowed, or null.
template <class Key>
DRAWQ_ALWAYS_INLINE inline const Field* put_fields(std::span<Key> keys, std::span<const Field> fields,
                                                   const FieldNumber* values, std::size_t stride) {
    for (const Field& field : fields) {
        if (field.encoding == Encoding::selector) {
            for (Key& key : keys) detail::put_integer(key, field, field.selected_by);
        } else if (!put_column(keys, field, values++, stride)) {
            return &field;
        }
    }
    return nullptr;
}

}  // namespace

RuntimeLayout::RuntimeLayout(std::span<const Field> fields) : fields_(fields.begin(), fields.end()) {
    names_.reserve(fields.size());
    for (Field& field : fields_) field.name = names_.emplace_back(field.name).c_str();
}

Result<RuntimeLayout> RuntimeLayout::create(int bits, std::span<const Field> fields) {
    if (bits != 64 && bits != 128) return refuse_layout("a layout has 64 or 128 bits");
    for (const Field& field : fields) {
        if (Status status = check_field(field); !status.ok()) return status;
    }
    const std::string_view fault = detail::fault_of_fields(fields, bits);
    if (!fault.empty()) return refuse_layout(std::string(fault));
    RuntimeLayout layout(fields);
    detail::place_fields(layout.fields_, bits);
    layout.view_ = detail::view_of_fields(layout.fields_, bits);
    return layout;
}

Result<RuntimeLayout> RuntimeLayout::one_of(std::span<const LayoutView> layouts) {
    if (layouts.empty()) return refuse_layout("there are no layouts to choose among");
    std::vector<Field> joined;
    for (const LayoutView& each : layouts) {
        if (each.bits != layouts[0].bits) return refuse_layout("the layouts differ in width");
        joined.insert(joined.end(), each.fields.begin(), each.fields.end());
        if (std::ranges::count(each.fields, Encoding::selector, &Field::encoding) > 1) {
            return refuse_layout("one of the layouts is itself a choice among layouts");
        }
    }
    if (!detail::payloads_agree(layouts)) return refuse_layout("the layouts differ in their payload bits");
    if (!detail::selectors_count_up(layouts)) {
        return refuse_layout("each layout needs a selector in the same bits, numbered from 0 in order");
    }
    RuntimeLayout layout(joined);
    layout.view_ = detail::view_of_fields(layout.fields_, layouts[0].bits);
    layout.is_one_of_ = true;
    return layout;
}

template <class Key>
Status RuntimeLayout::pack_keys(std::span<const FieldNumber> values, std::span<Key> keys) const {
    const auto fail = [&](Status status) {
        std::ranges::fill(keys, Key{});
        return status;
    };
    if (is_one_of_)
        return fail(refuse_layout("a choice among layouts packs no keys; use the layouts themselves"));
    if (view_.bits == 128 && sizeof(Key) == 8)
        return fail(refuse_layout("the layout needs keys of 128 bits"));
    const std::size_t stride = fields_.size() - (view_.selector != nullptr ? 1 : 0);
    if (values.size() != stride * keys.size()) {
        return fail(refuse_layout("the layout takes " + std::to_string(stride) + " values a key"));
    }
    if (keys.size() == 1) {
        // With the count known, the loops over keys vanish and the key stays in a register.
        Key key{};
        const Field* const culprit = put_fields(std::span(&key, 1), fields_, values.data(), stride);
        keys[0] = key;
        return culprit == nullptr ? Status() : fail(overflow_in(*culprit));
    }
    // A block's values stay in the first-level cache from one field to the next.
    constexpr std::size_t block = 256;
    for (std::size_t first = 0; first < keys.size(); first += block) {
        const std::span<Key> some = keys.subspan(first, std::min(block, keys.size() - first));
        std::ranges::fill(some, Key{});
        if (const Field* const culprit = put_fields(some, fields_, values.data() + first * stride, stride))
            return fail(overflow_in(*culprit));
    }
    return {};
}

Status RuntimeLayout::pack(std::span<const FieldNumber> values, std::span<std::uint64_t> keys) const {
    return pack_keys(values, keys);
}

Status RuntimeLayout::pack(std::span<const FieldNumber> values, std::span<Key128> keys) const {
    return pack_keys(values, keys);
}

Result<Key128> RuntimeLayout::patch(Key128 key, std::size_t position, FieldNumber value) const {
    if (position >= fields_.size()) return no_field_at(position);
    const Field& field = fields_[position];
    if (field.encoding == Encoding::selector) return refuse_layout("a selector cannot be patched");
    detail::clear_code(key, field);
    if (!put_column(std::span(&key, 1), field, &value, 0)) return overflow_in(field);
    return key;
}

Result<FieldNumber> RuntimeLayout::get(Key128 key, std::size_t position) const {
    if (position >= fields_.size()) return no_field_at(position);
    const Field& field = fields_[position];
    const std::uint64_t code = detail::directed(field, detail::extract_code(key, field));
    if (detail::holds_float(field.encoding)) return FieldNumber{.f = detail::float_value(field, code)};
    if (field.encoding == Encoding::signed_integer) {
        return FieldNumber{.i = static_cast<std::int64_t>(code - detail::bias(field))};
    }
    return FieldNumber{.u = code};
}

}  // namespace drawq
