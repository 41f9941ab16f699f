#include <array>
#include <charconv>

#include "drawq/detail/field_codes.hpp"
#include "drawq/key.hpp"

namespace drawq {
namespace {

FieldValue read_field(const Field& field, Key128 key) {
    const std::uint64_t code = detail::directed(field, detail::extract_code(key, field));
    if (detail::holds_float(field.encoding)) return {field.name, detail::float_value(field, code)};
    if (field.encoding == Encoding::signed_integer) {
        return {field.name, static_cast<std::int64_t>(code - detail::bias(field))};
    }
    return {field.name, code};
}

}  // namespace

std::vector<FieldValue> decode(const LayoutView& layout, Key128 key) {
    if (layout.fields.empty()) {
        if (layout.bits == 64) return {{"key", key.low}};
        return {{"high", key.high}, {"low", key.low}};
    }
    const std::uint64_t selected = layout.selector ? detail::extract_code(key, *layout.selector) : 0;
    std::vector<FieldValue> values;
    for (const Field& field : layout.fields) {
        if (field.selected_by == selected) values.push_back(read_field(field, key));
    }
    if (values.empty() && layout.selector) values.push_back(read_field(*layout.selector, key));
    return values;
}

std::string describe(const LayoutView& layout, Key128 key) {
    std::string text;
    for (const FieldValue& field : decode(layout, key)) {
        std::array<char, 32> digits{};
        const auto write = [&digits](auto value) {
            return std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
        };
        if (!text.empty()) text += ' ';
        text.append(field.name).append("=").append(digits.data(), std::visit(write, field.value));
    }
    return text;
}

}  // namespace drawq
