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

/// Writes into a field whose bits are zero, and says whether the value fits.
bool put_number(Key128& key, const Field& field, const FieldNumber& value) {
    if (detail::holds_float(field.encoding)) {
        detail::put_float(key, field, value.f);
        return true;
    }
    if (field.encoding == Encoding::signed_integer) return detail::put_integer(key, field, value.i) == 0;
    return detail::put_integer(key, field, value.u) == 0;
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

Result<Key128> RuntimeLayout::pack(std::span<const FieldNumber> values) const {
    if (is_one_of_) return refuse_layout("a choice among layouts packs no keys; use the layouts themselves");
    const std::size_t wanted = fields_.size() - (view_.selector != nullptr ? 1 : 0);
    if (values.size() != wanted)
        return refuse_layout("the layout takes " + std::to_string(wanted) + " values");
    Key128 key;
    const FieldNumber* value = values.data();
    for (const Field& field : fields_) {
        if (field.encoding == Encoding::selector) {
            detail::put_integer(key, field, field.selected_by);
        } else if (!put_number(key, field, *value++)) {
            return overflow_in(field);
        }
    }
    return key;
}

Result<Key128> RuntimeLayout::patch(Key128 key, std::size_t position, FieldNumber value) const {
    if (position >= fields_.size()) return no_field_at(position);
    const Field& field = fields_[position];
    if (field.encoding == Encoding::selector) return refuse_layout("a selector cannot be patched");
    detail::clear_code(key, field);
    if (!put_number(key, field, value)) return overflow_in(field);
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
