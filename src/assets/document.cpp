#include "assets/document.hpp"

#include <algorithm>
#include <cmath>

namespace drawq::assets {

std::string_view trimmed(std::string_view text) {
    const auto is_blank = [](char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; };
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::optional<bool> to_flag(std::string_view text) {
    text = trimmed(text);
    if (text == "1" || text == "true") return true;
    if (text == "0" || text == "false") return false;
    return std::nullopt;
}

std::optional<std::vector<float>> to_coordinates(std::string_view text, char separator) {
    std::vector<float> numbers;
    while (!text.empty()) {
        const std::string_view field = text.substr(0, text.find(separator));
        text.remove_prefix(std::min(field.size() + 1, text.size()));
        if (trimmed(field).empty()) continue;
        const std::optional<double> number = to_number<double>(field);
        if (!number || !(std::abs(*number) <= max_coordinate)) return std::nullopt;
        numbers.push_back(static_cast<float>(*number));
    }
    return numbers;
}

std::vector<Node::Value> Node::values() const {
    std::vector<Value> found;
    for (const pugi::xml_attribute& attribute : node_.attributes()) {
        const std::string_view key = attribute.name();
        if (key == json_string_key && !found.empty()) {
            found.back().is_string = true;
        } else if (key != json_array_key) {
            found.push_back({key, attribute.value(), !looks_like_json_literal(attribute.value())});
        }
    }
    return found;
}

Node Node::required_child(const char* name) const {
    const Node found = child(name);
    if (!found) refuse(in_quotes(name) + " is missing");
    return found;
}

std::vector<Node> Node::children(std::string_view name) const {
    std::vector<Node> found;
    for (const pugi::xml_node& node : node_.children()) {
        if (node.type() == pugi::node_element && (name.empty() || name == node.name())) {
            found.emplace_back(*document_, node);
        }
    }
    return found;
}

double Node::real(const char* key, std::optional<double> absent) const {
    const std::optional<double> value = has(key) ? to_number<double>(text(key)) : absent;
    if (!value || std::isnan(*value)) refuse_value(key, "a number");
    if (std::abs(*value) > max_coordinate) {
        refuse_value(key, "within the limit of " + std::to_string(max_coordinate), Error::limit_exceeded);
    }
    return *value;
}

std::int32_t Node::whole(const char* key, std::int32_t least, std::optional<std::int32_t> absent) const {
    if (absent && !has(key)) return *absent;
    const double value = real(key);
    if (value != std::floor(value)) refuse_value(key, "a whole number");
    if (value < least) refuse_value(key, "at least " + std::to_string(least));
    return static_cast<std::int32_t>(value);
}

std::uint32_t Node::unsigned32(const char* key, std::optional<std::uint32_t> absent) const {
    const std::optional<std::uint32_t> value = has(key) ? to_number<std::uint32_t>(text(key)) : absent;
    if (!value) refuse_value(key, "a whole number from 0 to 4294967295");
    return *value;
}

bool Node::flag(const char* key, bool absent) const {
    if (!has(key)) return absent;
    if (const std::optional<bool> value = to_flag(text(key))) return *value;
    refuse_value(key, "true, false, 1 or 0");
}

std::filesystem::path Node::resolve(std::string_view written) const {
    return value_here(resolve_path(document_->path(), written));
}

std::string Node::place() const {
    return document_->place(node_);
}

void Node::refuse(std::string_view cause, Error error) const {
    throw Refusal{failure_at(place(), error, cause)};
}

void Node::refuse_value(const char* key, std::string_view expected, Error error) const {
    const std::string found = has(key) ? in_quotes(text(key)) : "missing";
    refuse(std::string(key).append(" is ").append(found).append("; it must be ").append(expected), error);
}

Syntax syntax_of(const std::filesystem::path& path) {
    std::string extension = text_of(path.extension());
    for (char& letter : extension) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    const bool json =
        extension == ".json" || extension == ".tmj" || extension == ".tsj" || extension == ".tj";
    return json ? Syntax::json : Syntax::xml;
}

Document::Document(std::filesystem::path path, std::string bytes, Syntax syntax)
    : path_(std::move(path)), bytes_(std::move(bytes)), syntax_(syntax) {
    if (syntax == Syntax::xml) {
        parse_xml();
    } else if (syntax == Syntax::font_text) {
        parse_font_text(bytes_, tree_);
    } else if (const Status parsed = parse_json(bytes_, tree_); !parsed.ok()) {
        throw Refusal{failure_at(text_of(path_), parsed.error(), parsed.message())};
    }
}

void Document::parse_xml() {
    const pugi::xml_parse_result parsed = tree_.load_buffer(bytes_.data(), bytes_.size());
    offsets_are_bytes_ = parsed.encoding == pugi::encoding_utf8;
    if (parsed) return;
    const std::string place = offsets_are_bytes_ ? place_of_byte(parsed.offset) : text_of(path_);
    throw Refusal{failure_at(place, Error::malformed_file,
                             std::string("not XML, or cut short: ") + parsed.description())};
}

std::string Document::place_of_byte(std::ptrdiff_t offset) const {
    const std::string_view before = std::string_view(bytes_).substr(0, static_cast<std::size_t>(offset));
    return text_of(path_) + ": line " + std::to_string(1 + std::ranges::count(before, '\n'));
}

std::string Document::place(pugi::xml_node node) const {
    if (offsets_are_bytes_ && node.offset_debug() >= 0) return place_of_byte(node.offset_debug());
    if (const pugi::xml_attribute line = node.attribute(font_line_key);
        line && syntax_ == Syntax::font_text) {
        return text_of(path_) + ": line " + line.value();
    }
    std::string pointer;
    for (; node && node != tree_.document_element(); node = node.parent()) {
        pointer.insert(0, printable(node.name())).insert(0, 1, '/');
    }
    return pointer.empty() ? text_of(path_) : text_of(path_) + ": " + pointer;
}

}  // namespace drawq::assets
