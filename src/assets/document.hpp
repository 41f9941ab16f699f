// XML, JSON and the forms of fonts and atlases as one kind of tree, so that each reader has one logic and one
// way to name a place.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "assets/foreign.hpp"
#include "assets/refusal.hpp"

namespace drawq::assets {

/// Lengths and positions are within this of zero. A float still holds each whole number up to here.
inline constexpr std::int32_t max_coordinate = 1 << 24;

std::string_view trimmed(std::string_view text);

/// The number that is the whole of `text`, blanks aside. The locale plays no part.
template <class T>
std::optional<T> to_number(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

/// "true" or "1", "false" or "0".
std::optional<bool> to_flag(std::string_view text);

/// JSON's types live on in the tree as attributes of these names. The first marks an array. The second
/// follows a value that is a string although it looks like a number or a truth value.
inline constexpr const char* json_array_key = " array";
inline constexpr const char* json_string_key = " string";

inline bool looks_like_json_literal(std::string_view text) {
    return text == "true" || text == "false" || to_number<double>(text);
}

class Document;

/// An XML element, a JSON object or array, or a line of a font. It is valid while its document lives.
/// One that is absent is false and has no values and no children.
///
/// A function that reads a value throws `Refusal` if it is malformed, or absent and has no default.
class Node {
public:
    Node(const Document& document, pugi::xml_node node) : document_(&document), node_(node) {}

    explicit operator bool() const { return !node_.empty(); }
    [[nodiscard]] const Document& document() const { return *document_; }
    /// In a JSON array, the index.
    [[nodiscard]] std::string_view name() const { return node_.name(); }
    /// Of a JSON array, its numbers with commas between them. Each of its strings is also a child.
    [[nodiscard]] std::string_view content() const { return node_.text().get(); }

    [[nodiscard]] Node child(const char* name) const { return {*document_, node_.child(name)}; }
    [[nodiscard]] Node required_child(const char* name) const;
    /// All of them, or those of one name.
    [[nodiscard]] std::vector<Node> children(std::string_view name = {}) const;

    [[nodiscard]] bool is_array() const { return !node_.attribute(json_array_key).empty(); }

    struct Value {
        std::string_view key;
        std::string_view text;
        bool is_string = true;
    };
    /// All the members of a JSON object that are neither objects nor arrays.
    [[nodiscard]] std::vector<Value> values() const;

    [[nodiscard]] bool has(const char* key) const { return !text(key).empty(); }
    [[nodiscard]] std::string_view text(const char* key) const { return node_.attribute(key).value(); }
    [[nodiscard]] double real(const char* key, std::optional<double> absent = {}) const;
    /// At least `least`.
    [[nodiscard]] std::int32_t whole(const char* key, std::int32_t least,
                                     std::optional<std::int32_t> absent = {}) const;
    [[nodiscard]] std::uint32_t unsigned32(const char* key, std::optional<std::uint32_t> absent = {}) const;
    [[nodiscard]] bool flag(const char* key, bool absent = false) const;

    /// The numbers of a list that is written here, each within `max_coordinate`. Empty fields are skipped.
    [[nodiscard]] std::vector<float> coordinates(std::string_view list, char separator) const;

    /// What the value stands for. The first choice is the default.
    template <class T>
    [[nodiscard]] T choice(const char* key,
                           std::initializer_list<std::pair<std::string_view, T>> choices) const {
        if (!has(key)) return choices.begin()->second;
        std::string known;
        for (const auto& [word, meaning] : choices) {
            if (word == text(key)) return meaning;
            known.append(known.empty() ? "" : ", ").append(word);
        }
        refuse_value(key, "one of " + known, Error::unsupported_file);
    }

    /// Where a path that is written here leads.
    [[nodiscard]] std::filesystem::path resolve(std::string_view written) const;

    /// The file, and the line or the JSON pointer.
    [[nodiscard]] std::string place() const;
    [[noreturn]] void refuse(std::string_view cause, Error error = Error::malformed_file) const;
    [[noreturn]] void refuse_value(const char* key, std::string_view expected,
                                   Error error = Error::malformed_file) const;

    /// The value, or a refusal that adds this place to the message.
    template <class T>
    [[nodiscard]] T value_here(Result<T> result) const {
        if (!result.ok()) refuse(result.status().message(), result.status().error());
        return *std::move(result);
    }

private:
    const Document* document_;
    pugi::xml_node node_;
};

enum class Syntax { xml, json, font_text, font_binary, atlas_text };

/// XML or JSON, if the first character says so.
std::optional<Syntax> syntax_by_content(std::string_view bytes);
/// Where the content does not say, JSON for .json, .tmj, .tsj and .tj in any case, and else XML.
Syntax syntax_of(const std::filesystem::path& path, std::string_view bytes);

class Document {
public:
    /// Throws `Refusal`.
    Document(std::filesystem::path path, std::string bytes, Syntax syntax);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] bool is_json() const { return syntax_ == Syntax::json; }
    [[nodiscard]] bool is_xml() const { return syntax_ == Syntax::xml; }
    [[nodiscard]] Node root() const { return {*this, tree_.document_element()}; }
    [[nodiscard]] std::string place(pugi::xml_node node) const;

private:
    void parse_xml();
    [[nodiscard]] std::string place_of_byte(std::ptrdiff_t offset) const;

    std::filesystem::path path_;
    std::string bytes_;
    Syntax syntax_;
    pugi::xml_document tree_;
    bool offsets_are_bytes_ = false;  // Not after pugixml has converted the encoding.
};

/// An object or array becomes an element, and a member that is neither becomes an attribute.
Status parse_json(std::string_view text, pugi::xml_node document);

/// Each line `tag key=value ...` becomes an element.
void parse_font_text(std::string_view text, pugi::xml_node document);
/// Gives the elements that the text form would.
Status parse_font_binary(std::string_view bytes, pugi::xml_node document);
/// Each page becomes an element, with one inside it for each of its regions.
void parse_atlas_text(std::string_view text, pugi::xml_node document);

/// Gives each line, trimmed, and its number. A byte-order mark is skipped, and any line ending counts.
void for_each_line(std::string_view text, const std::function<void(std::string_view, std::size_t)>& visit);
/// Adds an element that knows its line, unless that is 0.
pugi::xml_node append_line(pugi::xml_node parent, std::string_view name, std::size_t line = 0);
void append_value(pugi::xml_node element, std::string_view key, std::string_view value);

}  // namespace drawq::assets
