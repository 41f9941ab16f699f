// Typed access to the values of a scene file. A wrong one is refused with its path in the document.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "drawq/pipeline.hpp"
#include "drawq/pixels.hpp"
#include "drawq/sprite/transform.hpp"
#include "drawq/status.hpp"

namespace drawq::tool::scene_file {

/// The most steps that a message gives of a path.
inline constexpr std::size_t longest_path = 64;

/// Thrown while reading, and caught before `open_scene_file` returns. The message starts with the path.
struct Refusal {
    Status status;
};

/// Text from the file in quotes, cut short, with control characters escaped.
std::string in_quotes(std::string_view text);

/// Parses a document, and refuses an object that has a key twice. Bad syntax is the parser's exception.
nlohmann::json parse_document(const std::string& text);

/// A value and the way to it. The value that it was reached from must stay where it is.
class Value {
public:
    explicit Value(const nlohmann::json& document) : json_(&document) {}

    /// Such as `nodes[2].children[0].color`, with all but the last `most_steps` steps left out.
    [[nodiscard]] std::string path(std::size_t most_steps = longest_path) const;
    [[noreturn]] void refuse(std::string_view cause, Error error = Error::malformed_file) const;

    /// Refuses anything but an object with no keys beside these.
    void expect_keys(std::initializer_list<std::string_view> known) const;
    [[nodiscard]] std::optional<Value> find(std::string_view key) const;
    /// Of a list.
    [[nodiscard]] std::size_t length() const;
    [[nodiscard]] Value operator[](std::size_t index) const;

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number() const;
    /// A number past the range of a float becomes the end of that range.
    [[nodiscard]] float real() const;
    /// 0 or more.
    [[nodiscard]] float distance() const;
    /// From 0 to 1.
    [[nodiscard]] float fraction() const;
    [[nodiscard]] const std::string& string() const;
    /// The index of the string among `names`.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;

    [[nodiscard]] sprite::Vec2 point() const;
    [[nodiscard]] sprite::Vec2 extent() const;
    /// One number stands for both.
    [[nodiscard]] sprite::Vec2 scale() const;
    [[nodiscard]] sprite::Box box() const;
    [[nodiscard]] std::array<bool, 2> flags() const;
    [[nodiscard]] Size picture_size() const;
    [[nodiscard]] Color color() const;
    [[nodiscard]] Blend blend() const;

private:
    Value(const nlohmann::json& json, const Value& outer, std::string_view key, std::size_t index)
        : json_(&json), outer_(&outer), key_(key), index_(index) {}

    void expect(bool is_right, std::string_view wanted) const;
    void expect_list(std::size_t length, std::string_view wanted) const;
    [[nodiscard]] std::int32_t whole(std::int32_t least, std::int32_t most) const;

    const nlohmann::json* json_;
    const Value* outer_ = nullptr;
    std::string_view key_;  // Empty for an element of a list.
    std::size_t index_ = 0;
};

}  // namespace drawq::tool::scene_file
