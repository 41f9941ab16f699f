#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "assets/document.hpp"

namespace drawq::assets {
namespace {

/// Takes nlohmann's events. A layer's millions of numbers become one text, not a value each.
class TreeBuilder {
public:
    explicit TreeBuilder(pugi::xml_node document) { open_.push_back({.node = document}); }

    [[nodiscard]] const Status& failure() const { return failure_; }

    bool null() { return scalar(""); }
    bool boolean(bool value) { return scalar(value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return scalar(std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) { return scalar(std::to_string(value)); }
    bool number_float(double value, const std::string& /*in_the_locale*/) {
        if (value == std::floor(value) && std::abs(value) < 1e15) {
            return number_integer(static_cast<std::int64_t>(value));
        }
        std::array<char, 32> digits{};
        return scalar(
            {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr});
    }
    bool string(const std::string& value) {
        if (!scalar(value)) return false;
        const Open& parent = open_.back();
        if (parent.is_array) {
            check_memory(
                append_line(parent.node, std::to_string(parent.count - 1)).text().set(value.c_str()));
        } else if (looks_like_json_literal(value)) {
            mark(parent.node, json_string_key);
        }
        return true;
    }
    static bool binary(const nlohmann::json::binary_t& /*never_in_text*/) { return false; }

    bool key(const std::string& name) {
        key_ = name;
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(false); }
    bool start_array(std::size_t /*size*/) { return open(true); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) {
        const std::string_view text = error.what();  // "[name of the exception] line, column and cause"
        failure_ = {Error::malformed_file,
                    "not JSON, or cut short: " + printable(text.substr(text.find(' ') + 1), 200)};
        return false;
    }

private:
    static constexpr std::size_t max_depth = 1024;

    struct Open {
        pugi::xml_node node;
        bool is_array = false;
        std::size_t count = 0;
        std::string scalars{};
    };

    static void check_memory(bool stored) {
        if (!stored) throw std::bad_alloc();
    }

    static void mark(pugi::xml_node node, const char* key) {
        check_memory(!node.append_attribute(key).empty());
    }

    bool scalar(const std::string& value) {
        Open& parent = open_.back();
        if (parent.is_array) {
            if (parent.count++ != 0) parent.scalars += ',';
            parent.scalars += value;
        } else if (open_.size() > 1) {
            check_memory(parent.node.append_attribute(key_.c_str()).set_value(value.c_str()));
        } else {
            failure_ = {Error::malformed_file, "the file holds a single value, not a JSON object"};
        }
        return failure_.ok();
    }

    bool open(bool is_array) {
        if (open_.size() > max_depth) {
            failure_ = {Error::limit_exceeded, printable(open_.back().node.path()) +
                                                   ": nested past the limit of " + std::to_string(max_depth)};
            return false;
        }
        Open& parent = open_.back();
        if (parent.is_array) key_ = std::to_string(parent.count++);
        const pugi::xml_node node = parent.node.append_child(key_.c_str());
        check_memory(!node.empty());
        if (is_array) mark(node, json_array_key);
        open_.push_back({.node = node, .is_array = is_array});
        return true;
    }

    bool close() {
        const Open& done = open_.back();
        if (!done.scalars.empty()) check_memory(done.node.text().set(done.scalars.c_str()));
        open_.pop_back();
        return true;
    }

    std::vector<Open> open_;
    std::string key_;
    Status failure_;
};

}  // namespace

Status parse_json(std::string_view text, pugi::xml_node document) {
    TreeBuilder builder(document);
    nlohmann::json::sax_parse(text, &builder);
    return builder.failure();
}

}  // namespace drawq::assets
