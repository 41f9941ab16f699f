#include "assets/document.hpp"

#include <algorithm>
#include <cmath>

namespace drawq::assets {
namespace {

constexpr const char* line_key = " line";

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

}  // namespace

void for_each_line(std::string_view text, const std::function<void(std::string_view, std::size_t)>& visit) {
    text = without_byte_order_mark(text);
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        visit(trimmed(line), number);
        text.remove_prefix(line.size());
        if (text.starts_with('\r')) text.remove_prefix(1);
        if (text.starts_with('\n')) text.remove_prefix(1);
    }
}

pugi::xml_node append_line(pugi::xml_node parent, std::string_view name, std::size_t line) {
    const pugi::xml_node element = parent.append_child(std::string(name).c_str());
    if (!element) throw std::bad_alloc();
    if (line != 0) append_value(element, line_key, std::to_string(line));
    return element;
}

void append_value(pugi::xml_node element, std::string_view key, std::string_view value) {
    if (!element.append_attribute(std::string(key).c_str()).set_value(std::string(value).c_str()))
        throw std::bad_alloc();
}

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

std::vector<float> Node::coordinates(std::string_view list, char separator) const {
    std::vector<float> numbers;
    while (!list.empty()) {
        const std::string_view field = list.substr(0, list.find(separator));
        list.remove_prefix(std::min(field.size() + 1, list.size()));
        if (trimmed(field).empty()) continue;
        const std::optional<double> number = to_number<double>(field);
        if (!number || !(std::abs(*number) <= max_coordinate)) {
            refuse(in_quotes(trimmed(field)) + " is not a number within " + std::to_string(max_coordinate) +
                   " of zero");
        }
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

std::optional<Syntax> syntax_by_content(std::string_view bytes) {
    const bool is_wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");  // Only XML may be.
    const std::string_view text = trimmed(without_byte_order_mark(bytes));
    if (is_wide || text.starts_with('<')) return Syntax::xml;
    if (text.starts_with('{')) return Syntax::json;
    return std::nullopt;
}

Syntax syntax_of(const std::filesystem::path& path, std::string_view bytes) {
    const std::string extension = extension_of(path);
    const bool json =
        extension == ".json" || extension == ".tmj" || extension == ".tsj" || extension == ".tj";
    return syntax_by_content(bytes).value_or(json ? Syntax::json : Syntax::xml);
}

Document::Document(std::filesystem::path path, std::string bytes, Syntax syntax)
    : path_(std::move(path)), bytes_(std::move(bytes)), syntax_(syntax) {
    const auto check = [this](const Status& status) {
        if (!status.ok()) throw Refusal{failure_at(text_of(path_), status.error(), status.message())};
    };
    check(check_not_foreign(bytes_, extension_of(path_)));
    switch (syntax) {
        case Syntax::xml: parse_xml(); break;
        case Syntax::json: check(parse_json(bytes_, tree_)); break;
        case Syntax::font_text: parse_font_text(bytes_, tree_); break;
        case Syntax::font_binary: check(parse_font_binary(bytes_, tree_)); break;
        case Syntax::atlas_text: parse_atlas_text(bytes_, tree_); break;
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
    if (const pugi::xml_attribute line = node.attribute(line_key); line && !is_json()) {
        return text_of(path_) + ": line " + line.value();
    }
    std::string pointer;
    for (; node && node != tree_.document_element(); node = node.parent()) {
        pointer.insert(0, printable(node.name())).insert(0, 1, '/');
    }
    return pointer.empty() ? text_of(path_) : text_of(path_) + ": " + pointer;
}

}  // namespace drawq::assets
