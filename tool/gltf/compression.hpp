// Compressed geometry, through the Draco and meshoptimizer libraries where the command was built with them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "gltf/parts.hpp"
#include "gltf/refusal.hpp"

namespace drawq::tool::gltf {

/// Without its library, a function below refuses everything.
extern const bool has_meshopt;
extern const bool has_draco;

/// `total` counts the bytes before they are decoded.
std::string decode_meshopt(std::string_view place, std::string_view bytes, const file::Meshopt& form,
                           Budget& total);

struct DracoArray {
    std::string bytes;  ///< Elements with no gap between them.
    file::Component component = file::Component::uint32;
    std::size_t width = 1;
    std::size_t count = 0;
};

struct DracoMesh {
    DracoArray indices;                              ///< Three for each triangle.
    std::map<std::uint32_t, DracoArray> attributes;  ///< By their ids. Types that glTF lacks are left out.
};

/// The library does not tell sizes in advance, so `total` counts them when it has decoded the mesh.
DracoMesh decode_draco(std::string_view place, std::string_view bytes, Budget& total);

}  // namespace drawq::tool::gltf
