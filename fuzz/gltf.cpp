// Reads a .gltf or .glb file, checks what the shaders rely on, and poses and frames what loads.
#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <random>

#include "gltf/viewpoint.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

using namespace drawq::tool::gltf;

// Small enough that a valid input is never slow. No other file is ever opened.
constexpr Limits fuzz_limits{.file_bytes = 1U << 22,
                             .other_files = 0,
                             .accessor_numbers = 1U << 16,
                             .vertices = 1U << 12,
                             .indices = 1U << 14,
                             .morph_deltas = 1U << 14,
                             .draws = 1U << 10,
                             .pixels = 1U << 20};

bool shader_reads_stay_inside(const Model& model, const Stage& stage, const Object& object) {
    const Part& part = stage.parts()[object.part];
    const Shape& shape = model.shapes.at(part.primitive.shape);
    const Instance& instance = object.instance;
    const auto is_inside = [&](std::uint32_t index) {
        const Vertex& vertex = model.vertices.at(shape.base_vertex + index);
        const std::uint32_t joint =
            std::max({vertex.joints.x, vertex.joints.y, vertex.joints.z, vertex.joints.w});
        return vertex.first_delta + 2 * instance.morph_targets <= model.deltas.size() &&
               (!part.skinned || instance.first_joint + 3 * joint + 3 <= stage.pose().size());
    };
    return instance.first_weight + instance.morph_targets <= stage.pose().size() &&
           std::ranges::all_of(std::span(model.indices).subspan(shape.first_index, shape.index_count),
                               is_inside);
}

nlohmann::json& any_value_in(nlohmann::json& root, std::minstd_rand& random) {
    nlohmann::json* value = &root;
    while (value->is_structured() && !value->empty() && (value == &root || random() % 8 != 0)) {
        value = &*std::next(value->begin(), static_cast<std::ptrdiff_t>(random() % value->size()));
    }
    return *value;
}

void change_a_value(nlohmann::json& root, std::minstd_rand& random) {
    nlohmann::json& value = any_value_in(root, random);
    if (value.is_array() && !value.empty() && random() % 2 == 0) {
        value.push_back(nlohmann::json(value.front()));
    } else if (value.is_structured() && !value.empty()) {
        value.erase(std::next(value.begin(), static_cast<std::ptrdiff_t>(random() % value.size())));
    } else if (value.is_number() && random() % 2 == 0) {
        constexpr double odd[] = {-1,   1e-44, 0.5,   255,        5120, 5122,
                                  5125, 5126,  65536, 2147483647, 3e38, -3e38};
        value = random() % 2 == 0 ? odd[random() % std::size(odd)] : static_cast<double>(random() % 12);
    } else {
        value = nlohmann::json(any_value_in(root, random));
    }
}

}  // namespace

// Changed bytes seldom leave JSON whole, so most mutations change a value instead.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    std::minstd_rand random(seed);
    nlohmann::json root = nlohmann::json::parse(data, data + size, nullptr, false);
    if (!root.is_object() || random() % 4 == 0) return LLVMFuzzerMutate(data, size, room);
    change_a_value(root, random);
    const std::string text = root.dump();
    if (text.size() > room) return LLVMFuzzerMutate(data, size, room);
    std::ranges::copy(text, data);
    return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto model = parse_model({reinterpret_cast<const char*>(data), size}, "fuzz.gltf", fuzz_limits);
    if (!model.ok()) return 0;
    Stage stage(*model);
    const Box framed = framing_box(*model, stage);
    stage.set_time(7.25);
    const drawq::tool::Shot shot{drawq::Target::none, {64, 48}, 0, {}};
    std::ignore = viewpoint_of(*model, stage, framed, shot).outline(framed, shot.size);
    for (const Object& object : stage.objects()) {
        if (object.copy == 0 && !shader_reads_stay_inside(*model, stage, object)) std::abort();
    }
    return 0;
}
