// EXT_meshopt_compression.
#include "gltf/compression.hpp"

#ifdef DRAWQ_MESHOPT
#include <meshoptimizer.h>
#endif

namespace drawq::tool::gltf {

#ifdef DRAWQ_MESHOPT

namespace {

/// The extension's rules, which the library only asserts.
bool is_allowed(const file::Meshopt& form) {
    if (form.mode != "ATTRIBUTES") {
        return (form.stride == 2 || form.stride == 4) && form.filter == "NONE" &&
               (form.mode == "INDICES" || form.count % 3 == 0);
    }
    if (form.filter == "OCTAHEDRAL") return form.stride == 4 || form.stride == 8;
    if (form.filter == "QUATERNION") return form.stride == 8;
    return form.stride > 0 && form.stride <= 256 && form.stride % 4 == 0;
}

}  // namespace

const bool has_meshopt = true;

std::string decode_meshopt(std::string_view place, std::string_view bytes, const file::Meshopt& form,
                           Budget& total) {
    if (!is_allowed(form)) refuse(place, "its byteStride, count, mode and filter do not fit each other");
    total.spend(place, std::uint64_t{form.count} * form.stride);
    std::string plain(form.count * form.stride, '\0');
    using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    Decode decode = meshopt_decodeVertexBuffer;
    if (form.mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (form.mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (decode(plain.data(), form.count, form.stride, reinterpret_cast<const unsigned char*>(bytes.data()),
               bytes.size()) != 0) {
        refuse(place, "its meshopt data is damaged or cut short");
    }
    if (form.filter == "OCTAHEDRAL") meshopt_decodeFilterOct(plain.data(), form.count, form.stride);
    if (form.filter == "QUATERNION") meshopt_decodeFilterQuat(plain.data(), form.count, form.stride);
    if (form.filter == "EXPONENTIAL") meshopt_decodeFilterExp(plain.data(), form.count, form.stride);
    return plain;
}

#else

const bool has_meshopt = false;

std::string decode_meshopt(std::string_view place, std::string_view /*bytes*/, const file::Meshopt& /*form*/,
                           Budget& /*total*/) {
    refuse(place, "EXT_meshopt_compression is not read: drawq was built without meshoptimizer",
           Error::unsupported_file);
}

#endif

}  // namespace drawq::tool::gltf
