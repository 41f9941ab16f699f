// KHR_draco_mesh_compression.
#include "gltf/compression.hpp"

#ifdef DRAWQ_DRACO
#include <draco/compression/decode.h>
#endif

#include <exception>
#include <memory>
#include <optional>

namespace drawq::tool::gltf {

#ifdef DRAWQ_DRACO

namespace {

std::optional<file::Component> component_of(draco::DataType type) {
    switch (type) {
        case draco::DT_INT8: return file::Component::int8;
        case draco::DT_UINT8: return file::Component::uint8;
        case draco::DT_INT16: return file::Component::int16;
        case draco::DT_UINT16: return file::Component::uint16;
        case draco::DT_UINT32: return file::Component::uint32;
        case draco::DT_FLOAT32: return file::Component::float32;
        default: return std::nullopt;
    }
}

std::unique_ptr<draco::Mesh> run_draco(std::string_view place, std::string_view bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    std::string cause;
    try {
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (decoded.ok()) return std::move(decoded).value();
        cause = decoded.status().error_msg_string();
    } catch (const std::exception& error) {  // It asks for as much memory as the data says.
        cause = error.what();
    }
    refuse(place, "its Draco data is damaged or cut short: " + printable(cause));
}

}  // namespace

const bool has_draco = true;

DracoMesh decode_draco(std::string_view place, std::string_view bytes, Budget& total) {
    const std::unique_ptr<draco::Mesh> mesh = run_draco(place, bytes);
    DracoMesh plain;
    plain.indices.count = std::size_t{3} * mesh->num_faces();
    total.spend(place, plain.indices.count * sizeof(std::uint32_t));
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh->face(face)) {
            const std::uint32_t index = corner.value();
            plain.indices.bytes.append(reinterpret_cast<const char*>(&index), sizeof index);
        }
    }
    for (std::int32_t number = 0; number < mesh->num_attributes(); ++number) {
        const draco::PointAttribute& attribute = *mesh->attribute(number);
        const std::optional<file::Component> component = component_of(attribute.data_type());
        if (!component) continue;
        DracoArray array{
            {}, *component, static_cast<std::size_t>(attribute.num_components()), mesh->num_points()};
        const std::size_t each =
            array.width * static_cast<std::size_t>(draco::DataTypeLength(attribute.data_type()));
        total.spend(place, std::uint64_t{each} * array.count);
        const bool maps_all = attribute.is_mapping_identity() || attribute.indices_map_size() >= array.count;
        for (draco::PointIndex point(0); point < mesh->num_points(); ++point) {
            if (!maps_all || attribute.mapped_index(point).value() >= attribute.size()) {
                refuse(place, "its Draco data lacks a vertex");
            }
            array.bytes.append(reinterpret_cast<const char*>(attribute.GetAddressOfMappedIndex(point)), each);
        }
        plain.attributes[attribute.unique_id()] = std::move(array);
    }
    return plain;
}

#else

const bool has_draco = false;

DracoMesh decode_draco(std::string_view place, std::string_view /*bytes*/, Budget& /*total*/) {
    refuse(place, "KHR_draco_mesh_compression is not read: drawq was built without Draco",
           Error::unsupported_file);
}

#endif

}  // namespace drawq::tool::gltf
