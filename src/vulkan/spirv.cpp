#include "vulkan/spirv.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <spirv/unified1/spirv.hpp11>
#include <string>

namespace drawq::vulkan {
namespace {

using spv::Op;

constexpr std::uint32_t newest_spirv = 0x0001'0600;
constexpr std::size_t header_words = 5;
constexpr std::uint32_t main_as_word = 'm' | 'a' << 8 | 'i' << 16 | 'n' << 24;
constexpr std::array execution_models{spv::ExecutionModel::Vertex, spv::ExecutionModel::Fragment,
                                      spv::ExecutionModel::GLCompute};

// More than any device has, so that a damaged array length cannot take long.
constexpr std::uint64_t most_locations = 256;
// The most that they take in std140.
constexpr std::uint64_t vector_bytes = 16;
constexpr std::uint64_t matrix_bytes = 64;

template <class Enum>
constexpr bool is(std::uint32_t word, Enum value) {
    return word == static_cast<std::uint32_t>(value);
}

std::optional<Format> format_of_image(std::uint32_t declared) {
    switch (static_cast<spv::ImageFormat>(declared)) {
        case spv::ImageFormat::Rgba8: return Format::rgba8;
        case spv::ImageFormat::Rgba32f: return Format::rgba32f;
        case spv::ImageFormat::R8: return Format::r8;
        case spv::ImageFormat::Rg8: return Format::rg8;
        case spv::ImageFormat::R16f: return Format::r16f;
        case spv::ImageFormat::Rg16f: return Format::rg16f;
        case spv::ImageFormat::Rgba16f: return Format::rgba16f;
        case spv::ImageFormat::R32f: return Format::r32f;
        case spv::ImageFormat::R11fG11fB10f: return Format::rg11b10f;
        case spv::ImageFormat::Rgb10A2: return Format::rgb10a2;
        default: return std::nullopt;
    }
}

/// Takes a module's instructions in order. SPIR-V puts decorations first, and types before their uses.
class Reflection {
public:
    explicit Reflection(Stage stage) : model_(execution_models[static_cast<std::size_t>(stage)]) {}

    void read(Op op, std::span<const std::uint32_t> operands) {
        std::array<std::uint32_t, 5> first{};  // Those that a damaged instruction lacks stay 0.
        std::copy_n(operands.begin(), std::min(operands.size(), first.size()), first.begin());
        const auto [a, b, c, d, e] = first;
        const auto from = [&](std::size_t index) {
            return operands.subspan(std::min(index, operands.size()));
        };
        switch (op) {
            case Op::OpCapability: capabilities_.push_back(a); break;
            case Op::OpEntryPoint:
                if (is(a, model_) && c == main_as_word && (d & 0xFF) == 0) main_ = b;
                break;
            case Op::OpExecutionMode:
                if (a == main_ && is(b, spv::ExecutionMode::LocalSize)) local_size_ = {c, d, e};
                break;
            case Op::OpDecorate: decorate(ids_[a], b, c); break;
            case Op::OpMemberDecorate:
                if (is(c, spv::Decoration::Offset)) ids_[a].offsets[b] = d;
                break;
            case Op::OpTypeInt:
                set_type(a, {c != 0 ? Scalar::signed_integer : Scalar::unsigned_integer});
                break;
            case Op::OpTypeFloat: set_type(a, {Scalar::real}); break;
            case Op::OpTypeVector:
                set_type(a, {ids_[b].type.scalar, 1, vector_bytes, std140_bytes(1, c)});
                break;
            case Op::OpTypeMatrix:
                set_type(a, {Scalar::real, c, matrix_bytes, std140_bytes(c, ids_[b].type.least_bytes / 4)});
                break;
            case Op::OpTypeImage: set_image(a, from(1)); break;
            case Op::OpTypeSampledImage:
                if (const std::optional<SamplerType> sampler = ids_[b].sampled_as)
                    set_type(a, {.resource = Resource::texture, .sampler = *sampler});
                break;
            case Op::OpTypeArray: set_array(a, b, ids_[c].value.value_or(1)); break;
            case Op::OpTypeStruct: set_struct(a, from(1)); break;
            case Op::OpTypePointer: ids_[a].inner = c; break;
            case Op::OpConstant: ids_[b].value = c; break;
            case Op::OpVariable: add_variable(b, ids_[a].inner, c); break;
            case Op::OpFunction: ids_[b].is_function = true; break;
            case Op::OpFunctionCall:
                ids_[c].is_called = true;
                for (const std::uint32_t argument : from(3)) use(argument, {});
                break;
            case Op::OpSelectionMerge: last_merge_ = a; break;
            case Op::OpSwitch: switch_end_ = switch_end_.value_or(last_merge_); break;
            case Op::OpLabel:
                if (switch_end_ == a) switch_end_.reset();
                break;
            case Op::OpStore: use(a, {}); break;
            case Op::OpCopyMemory:
                use(a, {});
                use(b, {});
                break;
            case Op::OpLoad:
            case Op::OpCopyObject:
            case Op::OpImageTexelPointer:
            case Op::OpArrayLength: use(c, {}); break;
            case Op::OpAccessChain:
            case Op::OpInBoundsAccessChain: use(c, from(3)); break;
            default: break;
        }
    }

    [[nodiscard]] bool has_main() const {
        return main_ && ids_.contains(*main_) && ids_.at(*main_).is_function;
    }
    [[nodiscard]] bool lacks_a_function() const {
        return std::ranges::any_of(
            ids_, [](const auto& id) { return id.second.is_called && !id.second.is_function; });
    }

    [[nodiscard]] StageInterface found() {
        StageInterface all{.local_size = local_size_, .capabilities = capabilities_};
        for (const auto& [id, variable] : variables_) {
            const Facts& facts = ids_[id];
            const Type& type = ids_[variable.type].type;
            if (facts.binding) {
                const bool is_storage = type.resource == Resource::uniform_block &&
                                        is(variable.storage_class, spv::StorageClass::StorageBuffer);
                all.bindings.push_back(
                    {facts.set, *facts.binding, is_storage ? Resource::storage_block : type.resource,
                     static_cast<std::uint32_t>(type.bytes), variable.used, type.sampler, type.format});
            }
            const bool is_input = is(variable.storage_class, spv::StorageClass::Input);
            if (!facts.location || (!is_input && !is(variable.storage_class, spv::StorageClass::Output)))
                continue;
            for (std::uint32_t step = 0; step < type.locations; ++step)
                (is_input ? all.inputs : all.outputs)
                    .push_back({*facts.location + step, type.scalar, variable.used != 0});
        }
        return all;
    }

private:
    struct Type {
        Scalar scalar = Scalar::real;
        std::uint64_t locations = 1;
        std::uint64_t bytes = vector_bytes;  // No less than its size.
        std::uint32_t least_bytes = 4;       // With each array as one element.
        Resource resource = Resource::other;
        SamplerType sampler{};
        std::optional<Format> format{};
    };
    struct Facts {
        Type type;
        std::uint32_t inner = 0;  // The type that a pointer points to, or of an array's elements.
        std::vector<std::uint32_t> members;
        std::map<std::uint32_t, std::uint32_t> offsets;  // Of the members.
        std::optional<std::uint32_t> value;
        std::uint32_t stride = 0;
        std::uint32_t set = 0;
        std::optional<std::uint32_t> binding;
        std::optional<std::uint32_t> location;
        Resource block = Resource::other;
        std::optional<SamplerType> sampled_as;  // Of an image type that drawq has textures for.
        bool is_function = false;
        bool is_called = false;
    };
    struct Variable {
        std::uint32_t type = 0;
        std::uint32_t storage_class = 0;
        std::uint32_t used = 0;
    };

    static void decorate(Facts& facts, std::uint32_t decoration, std::uint32_t value) {
        if (is(decoration, spv::Decoration::ArrayStride)) facts.stride = value;
        if (is(decoration, spv::Decoration::Location)) facts.location = value;
        if (is(decoration, spv::Decoration::Binding)) facts.binding = value;
        if (is(decoration, spv::Decoration::DescriptorSet)) facts.set = value;
        if (is(decoration, spv::Decoration::Block)) facts.block = Resource::uniform_block;
        if (is(decoration, spv::Decoration::BufferBlock)) facts.block = Resource::storage_block;
    }

    void set_type(std::uint32_t id, Type type) {
        type.locations = std::min(type.locations, most_locations);
        type.bytes = std::min<std::uint64_t>(type.bytes, max_uniform_bytes);
        ids_[id].type = type;
    }

    void set_image(std::uint32_t id, std::span<const std::uint32_t> operands) {
        std::array<std::uint32_t, 7> all{};
        if (operands.size() < all.size()) return;
        std::copy_n(operands.begin(), all.size(), all.begin());
        const auto [texel, dimensions, depth, layered, multisampled, sampled, format] = all;
        const bool is_cube = is(dimensions, spv::Dim::Cube) && layered == 0;
        if (ids_[texel].type.scalar != Scalar::real || multisampled != 0) return;
        if (!is_cube && !is(dimensions, spv::Dim::Dim2D)) return;
        const TextureKind kind = is_cube        ? TextureKind::cube
                                 : layered != 0 ? TextureKind::array
                                                : TextureKind::plain;
        constexpr std::uint32_t for_storage = 2;
        if (sampled != for_storage) {
            ids_[id].sampled_as = SamplerType{kind, depth == 1};
        } else if (kind == TextureKind::plain && format_of_image(format)) {
            set_type(id, {.resource = Resource::image, .format = format_of_image(format)});
        }
    }

    void set_array(std::uint32_t id, std::uint32_t element_id, std::uint64_t count) {
        const Type element = ids_[element_id].type;
        const bool are_textures = element.resource == Resource::texture && element.sampler == SamplerType{} &&
                                  count <= max_textures;
        ids_[id].inner = element_id;
        set_type(id, {element.scalar, element.locations * count, ids_[id].stride * count, element.least_bytes,
                      are_textures ? Resource::textures : Resource::other});
    }

    void set_struct(std::uint32_t id, std::span<const std::uint32_t> members) {
        if (members.empty()) return;
        Facts& facts = ids_[id];
        facts.members.assign(members.begin(), members.end());
        const Type last = ids_[members.back()].type;
        const std::uint32_t offset = facts.offsets[static_cast<std::uint32_t>(members.size() - 1)];
        set_type(id, {last.scalar, 1, offset + last.bytes, offset + last.least_bytes, facts.block});
    }

    void add_variable(std::uint32_t id, std::uint32_t type, std::uint32_t storage_class) {
        if (ids_[id].binding || ids_[id].location) variables_[id] = {type, storage_class};
    }

    void use(std::uint32_t id, std::span<const std::uint32_t> indices) {
        const auto found = variables_.find(id);
        if (found == variables_.end()) return;
        Variable& variable = found->second;
        const Resource resource = ids_[variable.type].type.resource;
        const bool is_texture = resource == Resource::texture || resource == Resource::textures;
        variable.used =
            std::max(variable.used, is_texture ? textures_used(indices) : bytes_used(variable.type, indices));
    }

    /// A switch is how the prelude chooses among slots, and a draw takes only the case of its own texture.
    std::uint32_t textures_used(std::span<const std::uint32_t> indices) {
        return indices.empty() || switch_end_ ? 1 : ids_[indices[0]].value.value_or(0) + 1;
    }

    std::uint32_t bytes_used(std::uint32_t type, std::span<const std::uint32_t> indices) {
        std::uint32_t offset = 0;
        for (const std::uint32_t index : indices) {
            Facts& facts = ids_[type];
            if (const std::uint32_t member = ids_[index].value.value_or(0); member < facts.members.size()) {
                offset += facts.offsets[member];
                type = facts.members[member];
            } else if (facts.inner != 0) {
                type = facts.inner;
            }
        }
        return offset + ids_[type].type.least_bytes;
    }

    spv::ExecutionModel model_;
    std::optional<std::uint32_t> main_;
    std::array<std::uint32_t, 3> local_size_{1, 1, 1};
    std::vector<std::uint32_t> capabilities_;
    std::map<std::uint32_t, Facts> ids_;
    std::map<std::uint32_t, Variable> variables_;  // Those with a binding or a location.
    std::uint32_t last_merge_ = 0;
    std::optional<std::uint32_t> switch_end_;  // The label after the outermost switch, while inside it.
};

}  // namespace

const StageInterface::Binding* StageInterface::find(std::uint32_t set, std::uint32_t binding) const {
    const auto found = std::ranges::find_if(bindings, [&](const Binding& declared) {
        return declared.set == set && declared.binding == binding;
    });
    return found != bindings.end() ? &*found : nullptr;
}

Result<StageInterface> reflect(std::span<const std::uint32_t> words, Stage stage) {
    const auto refuse = [](std::string cause) { return Status(Error::shader_failed, std::move(cause)); };
    if (words.empty())
        return refuse("there is no SPIR-V; drawq_add_shader needs glslangValidator to make it");
    if (words.size() < header_words || words[0] != spv::MagicNumber) return refuse("this is not SPIR-V");
    if (words[1] > newest_spirv)
        return refuse("the SPIR-V is newer than 1.6, the last that Vulkan 1.3 reads");

    Reflection reflection(stage);
    Op op{};
    for (std::size_t at = header_words; at < words.size();) {
        const std::size_t length = words[at] >> spv::WordCountShift;
        if (length == 0 || length > words.size() - at) {
            return refuse("the SPIR-V has a broken instruction at word " + std::to_string(at));
        }
        op = static_cast<Op>(words[at] & spv::OpCodeMask);
        reflection.read(op, words.subspan(at + 1, length - 1));
        at += length;
    }
    if (op != Op::OpFunctionEnd || reflection.lacks_a_function()) return refuse("the SPIR-V is cut short");
    if (!reflection.has_main()) return refuse("the SPIR-V has no entry point \"main\" for this stage");
    return reflection.found();
}

}  // namespace drawq::vulkan
