// The custom properties that Tiled keeps on maps, layers, tilesets, tiles and objects. They are plain values.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "drawq/config.h"
#include "drawq/pixels.hpp"

namespace drawq::assets {

/// An object's id, as Tiled shows it. `find_object` takes one.
enum class ObjectId : std::uint32_t { none = 0 };

struct Property;
/// In ascending order of name, with no name twice.
using Properties = std::vector<Property>;

/// The items of a list property, in order. They have no names.
struct PropertyList {
    std::vector<Property> items;
};

struct Property {
    std::string name;
    /// By Tiled's type: string, int, float, bool, color, file, object, class and list. A file's path starts
    /// at the folder of the file that holds the property. A value that does not fit its type is kept as a
    /// string.
    std::variant<std::string, std::int64_t, double, bool, Color, std::filesystem::path, ObjectId, Properties,
                 PropertyList>
        value;
    std::string custom_type;  ///< The name of its enumeration or class, if it has one.
};

/// Null if there is none of that name.
[[nodiscard]] DRAWQ_API const Property* find_property(const Properties& properties, std::string_view name);

/// The value of a property, or `absent` if there is none of that name and type. `T` is one of the types of
/// `Property::value`. An int is also given as a `double`.
template <class T>
[[nodiscard]] T property_or(const Properties& properties, std::string_view name,
                            std::type_identity_t<T> absent) {
    const Property* property = find_property(properties, name);
    if (property == nullptr) return absent;
    if constexpr (std::is_same_v<T, double>) {
        if (const auto* whole = std::get_if<std::int64_t>(&property->value))
            return static_cast<double>(*whole);
    }
    const T* value = std::get_if<T>(&property->value);
    return value != nullptr ? *value : absent;
}

}  // namespace drawq::assets
