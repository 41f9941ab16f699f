// How the parts of the reader give up. `parse_model` catches a refusal and adds the file's name.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "drawq/status.hpp"

namespace drawq::tool::gltf {

struct Refusal : std::runtime_error {
    Refusal(Error kind, const std::string& message) : std::runtime_error(message), error(kind) {}
    Error error;
};

/// `place` is a path into the JSON, such as "meshes[2].primitives[0]".
[[noreturn]] void refuse(std::string_view place, std::string_view cause, Error error = Error::malformed_file);

/// Such as "nodes[3]".
[[nodiscard]] std::string element(std::string_view array, std::size_t index);

/// Text from the file, cut short and free of control characters.
[[nodiscard]] std::string printable(std::string_view text);

template <class T>
T value_or_refuse(std::string_view place, Result<T> result) {
    if (!result.ok()) refuse(place, result.status().message(), result.status().error());
    return *std::move(result);
}

/// A running total that refuses the model as soon as it passes its limit.
class Budget {
public:
    /// `unit` is a plural, such as "vertices", and must outlive the budget.
    Budget(std::uint64_t limit, std::string_view unit) : limit_(limit), unit_(unit) {}

    void spend(std::string_view place, std::uint64_t amount);
    [[nodiscard]] std::size_t spent() const { return static_cast<std::size_t>(spent_); }

private:
    std::uint64_t limit_;
    std::string_view unit_;
    std::uint64_t spent_ = 0;
};

}  // namespace drawq::tool::gltf
