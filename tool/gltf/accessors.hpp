// The numbers that a document's accessors stand for, whatever their type, stride and sparseness.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "gltf/document.hpp"

namespace drawq::tool::gltf {

/// `place` is the part of the file that uses the accessor, for messages.
class Accessors {
public:
    /// Refuses any accessor that leaves its buffer view. `document` must outlive this.
    explicit Accessors(const Document& document);

    [[nodiscard]] std::size_t count(int accessor) const { return at(parts_.accessors, accessor).count; }
    /// The numbers in one element.
    [[nodiscard]] std::size_t width(int accessor) const;

    /// Refuses an accessor of another size. Each is decoded once, however many parts use it.
    Numbers floats(std::string_view place, int accessor, std::size_t due_width, std::size_t due_count);
    [[nodiscard]] std::vector<std::uint32_t> indices(std::string_view place, int accessor) const;

private:
    template <class Number>
    std::vector<Number> decode(int index) const;

    const Document& document_;
    const file::Parts& parts_;
    std::vector<Numbers> decoded_;
};

}  // namespace drawq::tool::gltf
