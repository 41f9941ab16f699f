// A layout is a type that lists a key's fields, most significant first:
//
//     using Decal = Layout<std::uint64_t, field::Signed<"layer", 8>, field::Float<"depth">>;
//     recorder.submit(Decal::pack(-1, 2.5F), draw);
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include "drawq/detail/field_rules.hpp"
#include "drawq/fields.hpp"
#include "drawq/handles.hpp"
#include "drawq/key.hpp"

namespace drawq {
namespace detail {

template <std::integral Integer>
constexpr Integer integer_of(Integer value) {
    return value;
}

template <class Enum>
    requires std::is_enum_v<Enum>
constexpr auto integer_of(Enum value) {
    return static_cast<std::underlying_type_t<Enum>>(value);
}

template <class Entry>
constexpr std::uint32_t integer_of(Id<Entry> id) {
    return id.index();
}

template <class Key, class... Fields>
constexpr bool make_a_layout =
    fault_of_fields(std::array<Field, sizeof...(Fields)>{Fields::field...}, 8 * sizeof(Key)).empty();

template <class... Fields>
constexpr std::size_t selector_count = ((Fields::field.encoding == Encoding::selector ? 1U : 0U) + ... + 0U);

}  // namespace detail

/// Fields fill the key from its top bit down; bits left over are zero. Everything here is static, so any
/// thread may use it.
template <class KeyType, class... Fields>
    requires((std::same_as<KeyType, std::uint64_t> || std::same_as<KeyType, Key128>) &&
             detail::make_a_layout<KeyType, Fields...>)
class Layout {
public:
    using Key = KeyType;

    /// Takes one value for each field but a selector, in order.
    template <class... Values>
        requires(sizeof...(Values) == sizeof...(Fields) - detail::selector_count<Fields...>)
    [[nodiscard]] static constexpr Packed<Key> pack(Values... values) {
        return pack_each(std::index_sequence_for<Values...>{}, values...);
    }

    /// The key with a new value in one field, such as this frame's depth. An earlier overflow stays.
    template <FieldName Name, class Value>
    [[nodiscard]] static constexpr Packed<Key> patch(Packed<Key> packed, Value value) {
        constexpr std::size_t index = index_of<Name>();
        static_assert(index != selector_index, "a selector cannot be patched");
        detail::clear_code(packed.key, fields[index]);
        if (put<index>(packed.key, value) != 0 && packed.overflow == nullptr) {
            packed.overflow = fields[index].name;
        }
        return packed;
    }

    /// A `float`, `std::int64_t` or `std::uint64_t`, as the field's kind has it.
    template <FieldName Name>
    [[nodiscard]] static constexpr auto get(Key key) {
        constexpr Field field = fields[index_of<Name>()];
        const std::uint64_t code = detail::directed(field, detail::extract_code(key, field));
        if constexpr (detail::holds_float(field.encoding)) {
            return detail::float_value(field, code);
        } else if constexpr (field.encoding == Encoding::signed_integer) {
            return static_cast<std::int64_t>(code - detail::bias(field));
        } else {
            return code;
        }
    }

    /// For `BucketDesc::layout`, `decode`, and the mask of `Sorter::sort`.
    [[nodiscard]] static constexpr LayoutView view() {
        return detail::view_of_fields(fields, 8 * sizeof(Key));
    }

private:
    static constexpr std::array<Field, sizeof...(Fields)> fields = [] {
        std::array<Field, sizeof...(Fields)> placed{Fields::field...};
        detail::place_fields(placed, 8 * sizeof(Key));
        return placed;
    }();

    // Past the last field if there is no selector.
    static constexpr std::size_t selector_index = [] {
        std::size_t index = 0;
        while (index < fields.size() && fields[index].encoding != Encoding::selector) ++index;
        return index;
    }();

    template <std::size_t Argument>
    static constexpr std::size_t index_of_argument = Argument < selector_index ? Argument : Argument + 1;

    template <FieldName Name>
    static consteval std::size_t index_of() {
        constexpr std::string_view name = Name.text;
        static_assert(((name == Fields::field.name) || ...), "the layout has no field of that name");
        std::size_t index = 0;
        while (fields[index].name != name) ++index;
        return index;
    }

    // Gives zero if the value fits.
    template <std::size_t Index, class Value>
    static constexpr std::uint64_t put(Key& key, Value value) {
        constexpr Field field = fields[Index];
        if constexpr (detail::holds_float(field.encoding)) {
            static_assert(std::is_arithmetic_v<Value>, "this field takes a number");
            detail::put_float(key, field, static_cast<float>(value));
            return 0;
        } else {
            static_assert(!std::is_floating_point_v<Value>, "this field takes an integer, an enum or an id");
            return detail::put_integer(key, field, +detail::integer_of(value));
        }
    }

    // Out of line, it leaves `pack` small enough to be inlined in a large file.
    template <std::size_t... Arguments, class... Values>
    DRAWQ_NEVER_INLINE static constexpr const char* first_overflow(Values... values) {
        [[maybe_unused]] Key unused{};
        const char* first = nullptr;
        [[maybe_unused]] const auto blame = [&first](std::uint64_t excess, const char* name) {
            if (excess != 0 && first == nullptr) first = name;
        };
        (blame(put<index_of_argument<Arguments>>(unused, values), fields[index_of_argument<Arguments>].name),
         ...);
        return first;
    }

    template <std::size_t... Arguments, class... Values>
    static constexpr Packed<Key> pack_each(std::index_sequence<Arguments...> /*arguments*/,
                                           Values... values) {
        Packed<Key> packed;
        if constexpr (selector_index < fields.size()) {
            put<selector_index>(packed.key, fields[selector_index].selected_by);
        }
        // One test serves all fields. Only a key that fails it is packed again to find the culprit.
        if ((put<index_of_argument<Arguments>>(packed.key, values) | ... | 0U) != 0) [[unlikely]] {
            packed.overflow = first_overflow<Arguments...>(values...);
        }
        return packed;
    }
};

/// Layouts that share a bucket or a `Router`. Each has a `field::Selector` in the same bits, with the values
/// 0, 1, 2 and so on in order, and the same payload bits. Pack keys with the layouts themselves.
template <class First, class... Others>
class OneOf {
public:
    using Key = typename First::Key;
    static constexpr std::size_t count = 1 + sizeof...(Others);

    /// The position of the key's layout; `count` or more for a key that none of them packed.
    [[nodiscard]] static constexpr std::size_t select(Key key) {
        return static_cast<std::size_t>(detail::extract_code(key, selector));
    }

    [[nodiscard]] static constexpr LayoutView view() {
        return {views[0].bits, views[0].sorted_bits, fields, &selector};
    }

private:
    static constexpr std::array<LayoutView, count> views{First::view(), Others::view()...};

    static constexpr Field selector = detail::selector_of(views[0].fields);

    static constexpr auto fields = [] {
        std::array<Field, (First::view().fields.size() + ... + Others::view().fields.size())> joined{};
        std::size_t next = 0;
        for (const LayoutView& layout : views) {
            for (const Field& field : layout.fields) joined[next++] = field;
        }
        return joined;
    }();

    static_assert((std::same_as<Key, typename Others::Key> && ...), "the layouts differ in width");
    static_assert(detail::payloads_agree(views), "the layouts differ in their payload bits");
    static_assert(detail::selectors_count_up(views),
                  "each layout needs a selector in the same bits, numbered from 0 in order");
};

}  // namespace drawq
