// Turns the arguments of one call into C++ values, and checks what C's types cannot.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "c/enums.hpp"
#include "c/guard.hpp"

namespace drawq::capi {

inline std::string_view text_of(const char* text) {
    return text != nullptr ? text : "";
}

/// A null pointer to a struct means one of zeros.
template <class T>
T or_zeros(const T* given) {
    return given != nullptr ? *given : T{};
}

/// A count of 0 means the default.
template <class T>
constexpr T or_default(T given, std::type_identity_t<T> usual) {
    return given != 0 ? given : usual;
}

/// An array that may be left out, though the others beside it have `count` values.
template <class Cpp, class C>
std::span<const Cpp> optional_array(const C* first, std::size_t count) {
    return {pointer_as<Cpp>(first), first != nullptr ? count : 0};
}

/// Room for texture bindings. They are copied, since their zeros stand for defaults that are not zero.
using Bindings = std::array<TextureBinding, max_textures>;

/// It keeps the first fault that it finds, so a function converts all its arguments and then asks once. What
/// it gave must not be used if it has failed.
class Input {
public:
    [[nodiscard]] bool failed() const { return static_cast<bool>(fault_); }
    [[nodiscard]] const Fault& fault() const { return fault_; }
    [[nodiscard]] Status status() const { return status_of(fault_); }

    void require(bool holds, const char* message) {
        if (!holds && !failed()) fault_ = invalid(message);
    }

    template <class Cpp, class C>
    std::span<const Cpp> array(const C* first, std::size_t count) {
        require(first != nullptr || count == 0, "an array is null, but its count is not 0");
        return optional_array<Cpp>(first, count);
    }
    std::span<const std::byte> bytes(const void* first, std::size_t size) {
        return array<std::byte>(first, size);
    }

    /// `message` is for a number that names no enumerator.
    template <class Enum>
    Enum named(std::uint8_t number, const char* message) {
        require(is_named(static_cast<Enum>(number)), message);
        return static_cast<Enum>(number);
    }

    Batching batching(drawq_batching given);
    SortMethod sort_method(drawq_sort_method given);
    Format format(drawq_format given);
    drawq_allocator allocator(const drawq_allocator* given);
    PlanInput plan_input(const drawq_plan_input& given);
    PlanOptions plan_options(const drawq_plan_options* given);
    Pipeline pipeline(const drawq_pipeline& given);
    std::span<const TextureBinding> textures(const drawq_texture_binding* first, std::size_t count,
                                             Bindings& room);
    Material material(const drawq_material& given, Bindings& room);
    TextureDesc texture_desc(const drawq_texture_desc& given);

private:
    Fault fault_;
};

}  // namespace drawq::capi
