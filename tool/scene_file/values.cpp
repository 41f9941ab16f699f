#include "scene_file/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>
#include <tuple>

#include "drawq/assets/file.hpp"

namespace drawq::tool::scene_file {
namespace {

/// Never the contents of a list or an object, which may be huge or deep.
std::string description_of(const nlohmann::json& json) {
    if (json.is_object()) return "an object";
    if (json.is_array()) return fmt::format("a list of {}", json.size());
    return json.is_string() ? in_quotes(json.get_ref<const std::string&>()) : json.dump();
}

/// An object's key as a step of a path.
std::string step_name(const std::string& key) {
    const std::string quoted = in_quotes(key);
    return quoted.size() > 2 && quoted == '"' + key + '"' ? key : quoted;
}

/// Follows the parser, which would keep the last of two equal keys and say nothing.
class RepeatedKeyCheck {
public:
    /// Gives false for each finished value, so the parser keeps none.
    bool operator()(int /*depth*/, nlohmann::json::parse_event_t event, const nlohmann::json& parsed) {
        using Event = nlohmann::json::parse_event_t;
        if (event == Event::object_start || event == Event::array_start) {
            open_.emplace_back();
            return true;
        }
        if (event == Event::key) {
            const auto [key, is_new] = open_.back().keys.insert(parsed.get<std::string>());
            open_.back().key = &*key;
            if (!is_new) throw Refusal{{Error::malformed_file, path() + ": this key is given twice"}};
            return true;
        }
        if (event != Event::value) open_.pop_back();
        if (!open_.empty()) ++open_.back().index;
        return false;
    }

    /// Of the value that is being read.
    [[nodiscard]] std::string path() const {
        const std::size_t first = open_.size() - std::min(open_.size(), longest_path);
        std::string text;
        for (std::size_t i = first; i < open_.size(); ++i) {
            const Container& step = open_[i];
            text += step.key == nullptr ? fmt::format("[{}]", step.index) : "." + step_name(*step.key);
        }
        if (text.empty()) return "top level";
        return first > 0 ? ".." + text : text.substr(text.starts_with('.') ? 1 : 0);
    }

private:
    struct Container {
        std::set<std::string> keys;
        const std::string* key = nullptr;  // The latest; null in a list.
        std::size_t index = 0;
    };

    std::deque<Container> open_;
};

}  // namespace

nlohmann::json parse_document(const std::string& text) {
    // Apart, because a parser that has a callback and keeps values takes quadratic time on long lists.
    RepeatedKeyCheck check;
    try {
        std::ignore = nlohmann::json::parse(text, std::ref(check));
    } catch (const nlohmann::json::out_of_range&) {  // The one error for which the parser gives no place.
        throw Refusal{{Error::malformed_file, check.path() + ": the number is too large"}};
    }
    return nlohmann::json::parse(text);
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 120;
    const nlohmann::json start = text.substr(0, longest);
    return start.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) +
           (text.size() > longest ? "..." : "");
}

std::string Value::path(std::size_t most_steps) const {
    std::string text;
    const Value* step = this;
    for (; step->outer_ != nullptr && most_steps > 0; step = step->outer_, --most_steps) {
        text.insert(0,
                    step->key_.empty() ? fmt::format("[{}]", step->index_) : fmt::format(".{}", step->key_));
    }
    if (text.empty()) return "top level";
    return step->outer_ == nullptr ? text.substr(1) : ".." + text;
}

void Value::refuse(std::string_view cause, Error error) const {
    throw Refusal{{error, fmt::format("{}: {}", path(), cause)}};
}

void Value::expect(bool is_right, std::string_view wanted) const {
    if (!is_right) refuse(fmt::format("expected {}, found {}", wanted, description_of(*json_)));
}

void Value::expect_list(std::size_t length, std::string_view wanted) const {
    expect(json_->is_array() && json_->size() == length, wanted);
}

void Value::expect_keys(std::initializer_list<std::string_view> known) const {
    expect(json_->is_object(), "an object");
    for (auto member = json_->begin(); member != json_->end(); ++member) {
        if (std::ranges::find(known, member.key()) != known.end()) continue;
        Value(*member, *this, step_name(member.key()), 0)
            .refuse(fmt::format("unknown key; the keys here are {}", fmt::join(known, ", ")));
    }
}

std::optional<Value> Value::find(std::string_view key) const {
    const auto member = json_->find(key);
    if (member == json_->end()) return std::nullopt;
    return Value(*member, *this, member.key(), 0);
}

std::size_t Value::length() const {
    expect(json_->is_array(), "a list");
    return json_->size();
}

Value Value::operator[](std::size_t index) const {
    return {(*json_)[index], *this, {}, index};
}

bool Value::boolean() const {
    expect(json_->is_boolean(), "true or false");
    return json_->get<bool>();
}

double Value::number() const {
    expect(json_->is_number(), "a number");
    return json_->get<double>();
}

float Value::real() const {
    constexpr double most = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(number(), -most, most));
}

float Value::fraction() const {
    expect(json_->is_number() && number() >= 0 && number() <= 1, "a number from 0 to 1");
    return real();
}

float Value::distance() const {
    expect(number() >= 0, "a number that is not negative");
    return real();
}

std::int32_t Value::whole(std::int32_t least, std::int32_t most) const {
    const double value = number();
    if (value < least || value > most || value != std::floor(value)) {
        expect(false, fmt::format("a whole number from {} to {}", least, most));
    }
    return static_cast<std::int32_t>(value);
}

const std::string& Value::string() const {
    expect(json_->is_string(), "a string");
    return json_->get_ref<const std::string&>();
}

std::size_t Value::choice(std::span<const std::string_view> names) const {
    const auto found = json_->is_string() ? std::ranges::find(names, string()) : names.end();
    if (found == names.end()) expect(false, fmt::format("one of {}", fmt::join(names, ", ")));
    return static_cast<std::size_t>(found - names.begin());
}

sprite::Vec2 Value::point() const {
    expect_list(2, "[x, y]");
    return {(*this)[0].real(), (*this)[1].real()};
}

sprite::Vec2 Value::extent() const {
    expect_list(2, "[width, height]");
    return {(*this)[0].distance(), (*this)[1].distance()};
}

sprite::Vec2 Value::scale() const {
    return json_->is_number() ? sprite::Vec2{real(), real()} : point();
}

sprite::Box Value::box() const {
    expect_list(4, "[x, y, width, height]");
    return {(*this)[0].real(), (*this)[1].real(), (*this)[2].distance(), (*this)[3].distance()};
}

std::array<bool, 2> Value::flags() const {
    expect_list(2, "[x, y], each true or false");
    return {(*this)[0].boolean(), (*this)[1].boolean()};
}

Size Value::picture_size() const {
    expect_list(2, "[width, height]");
    return {(*this)[0].whole(1, assets::max_image_side), (*this)[1].whole(1, assets::max_image_side)};
}

Color Value::color() const {
    const bool has_alpha = json_->size() == 4;
    expect_list(has_alpha ? 4 : 3, "[red, green, blue, alpha]");
    const auto level = [this](std::size_t i) { return static_cast<std::uint8_t>((*this)[i].whole(0, 255)); };
    return {level(0), level(1), level(2), has_alpha ? level(3) : std::uint8_t{255}};
}

Blend Value::blend() const {
    if (!json_->is_array()) {
        constexpr std::array<std::string_view, 6> names{"alpha",    "premultiplied", "additive",
                                                        "multiply", "screen",        "none"};
        constexpr std::array presets{blend::alpha,    blend::premultiplied, blend::additive,
                                     blend::multiply, blend::screen,        blend::none};
        return presets[choice(names)];
    }
    // The last is for the source only.
    std::array<std::string_view, static_cast<std::size_t>(Factor::src_alpha_saturate) + 1> factors;
    for (std::size_t i = 0; i < factors.size(); ++i) factors[i] = drawq::name(static_cast<Factor>(i));
    expect_list(2, "[source factor, target factor]");
    const auto source = static_cast<Factor>((*this)[0].choice(factors));
    const auto target = static_cast<Factor>((*this)[1].choice(std::span(factors).first(factors.size() - 1)));
    return blend::factors(source, target);
}

}  // namespace drawq::tool::scene_file
