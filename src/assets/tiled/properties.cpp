#include "assets/tiled/properties.hpp"

#include <algorithm>
#include <map>

#include "assets/tiled/dialect.hpp"
#include "drawq/assets/map.hpp"

namespace drawq::assets {
namespace {

using PropertyValue = decltype(Property::value);

/// Of two with one name, the later counts.
Properties in_name_order(Properties properties) {
    std::ranges::reverse(properties);
    std::ranges::stable_sort(properties, {}, &Property::name);
    properties.erase(std::ranges::unique(properties, {}, &Property::name).begin(), properties.end());
    return properties;
}

template <class T>
PropertyValue or_text(const std::optional<T>& value, std::string_view text) {
    return value ? PropertyValue(*value) : PropertyValue(std::string(text));
}

PropertyValue typed_value(const Node& place, std::string_view type, std::string_view text) {
    const std::string_view number = text.empty() ? "0" : text;
    if (type == "int") return or_text(to_number<std::int64_t>(number), text);
    if (type == "float") return or_text(to_number<double>(number), text);
    if (type == "bool") return or_text(to_flag(number), text);
    if (type == "color") return or_text(text.empty() ? Color{0, 0, 0, 0} : to_color(text), text);
    if (type == "object") {
        if (const auto id = to_number<std::uint32_t>(number)) return ObjectId{*id};
    } else if (type == "file") {
        if (text.empty()) return std::filesystem::path();
        if (auto path = resolve_path(place.document().path(), text); path.ok()) return *std::move(path);
    }
    return std::string(text);
}

/// JSON does not state the types of a class's members, so JSON's own types stand for them.
std::string_view type_by_look(const Node::Value& value) {
    if (value.is_string || value.text.empty()) return "string";
    if (value.text == "true" || value.text == "false") return "bool";
    return to_number<std::int64_t>(value.text) ? "int" : "float";
}

void check_property_depth(const Node& node, std::uint32_t depth) {
    if (depth <= max_map_nesting) return;
    node.refuse("properties are nested past the limit of " + std::to_string(max_map_nesting),
                Error::limit_exceeded);
}

std::vector<Property> read_entries(const std::vector<Node>& entries, std::uint32_t depth);

Properties read_members(const Node& values, const Node& types, std::uint32_t depth) {
    check_property_depth(values, depth);
    std::map<std::string_view, std::string_view> stated;
    for (const Node::Value& type : types.values()) stated[type.key] = type.text;
    Properties members;
    for (const Node::Value& value : values.values()) {
        const auto type = stated.find(value.key);
        members.push_back(
            {std::string(value.key),
             typed_value(values, type != stated.end() ? type->second : type_by_look(value), value.text),
             {}});
    }
    for (const Node& inner : values.children()) {
        members.push_back({std::string(inner.name()),
                           inner.is_array()
                               ? PropertyValue(PropertyList{read_entries(inner.children(), depth + 1)})
                               : PropertyValue(read_members(inner, {values.document(), {}}, depth + 1)),
                           {}});
    }
    return in_name_order(std::move(members));
}

Properties read_properties(const Node& owner, std::uint32_t depth) {
    const Node list = owner.child("properties");
    if (owner.document().is_json() && !list.is_array())
        return read_members(list, owner.child("propertytypes"), depth);
    return in_name_order(read_entries(list.children(), depth));
}

PropertyValue read_entry_value(const Node& entry, std::uint32_t depth) {
    const bool json = entry.document().is_json();
    const std::string_view type = entry.text("type");
    if (type == "list") return PropertyList{read_entries(listed(entry, "item", "value"), depth + 1)};
    if (type == "class") {
        return json ? read_members(entry.child("value"), {entry.document(), {}}, depth + 1)
                    : read_properties(entry, depth + 1);
    }
    // XML holds a string of several lines as the element's content.
    return typed_value(entry, type, entry.has("value") ? entry.text("value") : entry.content());
}

std::vector<Property> read_entries(const std::vector<Node>& entries, std::uint32_t depth) {
    std::vector<Property> properties;
    for (const Node& entry : entries) {
        check_property_depth(entry, depth);
        properties.push_back({std::string(entry.text("name")), read_entry_value(entry, depth),
                              std::string(entry.text("propertytype"))});
    }
    return properties;
}

}  // namespace

Properties properties_of(const Node& owner) {
    return read_properties(owner, 0);
}

Properties properties_from_members(const Node& values, const Node& types) {
    return read_members(values, types, 0);
}

std::string class_of(const Node& owner) {
    return std::string(owner.text(owner.has("class") ? "class" : "type"));
}

Properties overriding(Properties own, const Properties& inherited) {
    own.insert(own.begin(), inherited.begin(), inherited.end());
    return in_name_order(std::move(own));
}

std::size_t bytes_in(const Properties& properties) {
    std::size_t bytes = 0;
    for (const auto& [name, value, custom_type] : properties) {
        bytes += sizeof(Property) + name.size() + custom_type.size();
        if (const auto* text = std::get_if<std::string>(&value)) bytes += text->size();
        if (const auto* path = std::get_if<std::filesystem::path>(&value)) {
            // A path may keep each of its parts as a path too.
            bytes += path->native().size() +
                     sizeof(*path) * static_cast<std::size_t>(std::distance(path->begin(), path->end()));
        }
        if (const auto* members = std::get_if<Properties>(&value)) bytes += bytes_in(*members);
        if (const auto* list = std::get_if<PropertyList>(&value)) bytes += bytes_in(list->items);
    }
    return bytes;
}

const Property* find_property(const Properties& properties, std::string_view name) {
    const auto found = std::ranges::lower_bound(properties, name, {},
                                                [](const Property& p) { return std::string_view(p.name); });
    return found != properties.end() && found->name == name ? &*found : nullptr;
}

}  // namespace drawq::assets
