#include "gltf/accessors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "gltf/refusal.hpp"

namespace drawq::tool::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they are");

using file::Component;

/// Elements in a buffer view.
struct Elements {
    int view = 0;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    Component component = Component::float32;
    bool normalized = false;
    std::size_t view_stride = 0;

    [[nodiscard]] std::size_t element_bytes() const {
        return width * (component < Component::int16 ? 1 : component < Component::uint32 ? 2 : 4);
    }
    [[nodiscard]] std::size_t stride() const { return view_stride == 0 ? element_bytes() : view_stride; }
};

Elements dense_elements(const file::Parts& parts, const file::Accessor& accessor) {
    return {accessor.view,
            accessor.offset,
            accessor.count,
            accessor.width,
            accessor.component,
            accessor.normalized,
            at(parts.views, accessor.view).stride};
}

Elements sparse_indices(const file::Sparse& sparse) {
    return {sparse.indices.view, sparse.indices.offset, sparse.count, 1, sparse.indices.component};
}

Elements sparse_values(const file::Accessor& accessor, const file::Sparse& sparse) {
    return {sparse.values.view, sparse.values.offset, sparse.count,
            accessor.width,     accessor.component,   accessor.normalized};
}

void check_fit(std::string_view place, const Document& document, const Elements& elements) {
    if (elements.count == 0) return;
    const std::size_t end =
        elements.offset + (elements.count - 1) * elements.stride() + elements.element_bytes();
    const std::size_t size = document.view_bytes(elements.view).size();
    if (end > size) {
        refuse(place,
               fmt::format("ends at byte {} of bufferViews[{}], which has {}", end, elements.view, size));
    }
    if (elements.stride() < elements.element_bytes()) refuse(place, "its elements are wider than byteStride");
}

template <class Stored, class Number>
std::vector<Number> convert_elements(std::string_view bytes, const Elements& elements) {
    std::vector<Number> numbers(elements.count * elements.width);
    const std::size_t stride = elements.stride();
    for (std::size_t index = 0; index < elements.count; ++index) {
        for (std::size_t part = 0; part < elements.width; ++part) {
            Stored stored{};
            std::memcpy(&stored, &bytes[elements.offset + index * stride + part * sizeof stored],
                        sizeof stored);
            numbers[index * elements.width + part] = static_cast<Number>(+stored);
        }
    }
    if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Number>) {
        constexpr auto largest = static_cast<Number>(std::numeric_limits<Stored>::max());
        if (elements.normalized) {
            for (Number& number : numbers) number = std::max(number / largest, Number{-1});
        }
    }
    return numbers;
}

template <class Number>
std::vector<Number> read_elements(const Document& document, const Elements& elements) {
    const std::string_view bytes = document.view_bytes(elements.view);
    switch (elements.component) {
        case Component::int8: return convert_elements<std::int8_t, Number>(bytes, elements);
        case Component::uint8: return convert_elements<std::uint8_t, Number>(bytes, elements);
        case Component::int16: return convert_elements<std::int16_t, Number>(bytes, elements);
        case Component::uint16: return convert_elements<std::uint16_t, Number>(bytes, elements);
        case Component::uint32: return convert_elements<std::uint32_t, Number>(bytes, elements);
        default: return convert_elements<float, Number>(bytes, elements);
    }
}

}  // namespace

Accessors::Accessors(const Document& document)
    : document_(document), parts_(document.parts()), decoded_(parts_.accessors.size()) {
    Budget numbers(document.limits().accessor_numbers, "numbers in accessors");
    for (std::size_t index = 0; index < parts_.accessors.size(); ++index) {
        const file::Accessor& accessor = parts_.accessors[index];
        const std::string place = element("accessors", index);
        if (accessor.view >= 0) check_fit(place, document, dense_elements(parts_, accessor));
        numbers.spend(place, accessor.count * accessor.width);
        if (!accessor.sparse) continue;
        if (accessor.sparse->count > accessor.count) {
            refuse(place + ".sparse", "replaces more elements than the accessor has");
        }
        check_fit(place + ".sparse.indices", document, sparse_indices(*accessor.sparse));
        check_fit(place + ".sparse.values", document, sparse_values(accessor, *accessor.sparse));
    }
}

std::size_t Accessors::width(int accessor) const {
    return at(parts_.accessors, accessor).width;
}

template <class Number>
std::vector<Number> Accessors::decode(int index) const {
    const file::Accessor& accessor = at(parts_.accessors, index);
    const std::size_t each = accessor.width;
    std::vector<Number> numbers = accessor.view < 0
                                      ? std::vector<Number>(accessor.count * each)
                                      : read_elements<Number>(document_, dense_elements(parts_, accessor));
    if (!accessor.sparse) return numbers;

    const std::vector<Number> values =
        read_elements<Number>(document_, sparse_values(accessor, *accessor.sparse));
    const Number* next = values.data();
    for (const std::uint32_t target :
         read_elements<std::uint32_t>(document_, sparse_indices(*accessor.sparse))) {
        if (target >= accessor.count) {
            refuse(fmt::format("accessors[{}].sparse.indices", index),
                   fmt::format("index {} is out of range: the accessor has {} elements", target,
                               accessor.count));
        }
        std::copy_n(next, each, &numbers[target * each]);
        next += each;
    }
    return numbers;
}

Numbers Accessors::floats(std::string_view place, int accessor, std::size_t due_width,
                          std::size_t due_count) {
    if (width(accessor) != due_width || count(accessor) != due_count) {
        refuse(place, fmt::format("accessors[{}] has {} elements of {} numbers where {} of {} are due",
                                  accessor, count(accessor), width(accessor), due_count, due_width));
    }
    Numbers& decoded = decoded_[static_cast<std::size_t>(accessor)];
    if (decoded) return decoded;
    std::vector<float> numbers = decode<float>(accessor);
    const auto odd = std::ranges::find_if(numbers, [](float number) { return !std::isfinite(number); });
    if (odd != numbers.end()) {
        refuse(place, fmt::format("element {} of accessors[{}] is not a finite number",
                                  static_cast<std::size_t>(odd - numbers.begin()) / due_width, accessor));
    }
    return decoded = std::make_shared<const std::vector<float>>(std::move(numbers));
}

std::vector<std::uint32_t> Accessors::indices(std::string_view place, int accessor) const {
    if (width(accessor) != 1 || at(parts_.accessors, accessor).component == Component::float32) {
        refuse(place, fmt::format("accessors[{}] does not hold single integers", accessor));
    }
    return decode<std::uint32_t>(accessor);
}

}  // namespace drawq::tool::gltf
