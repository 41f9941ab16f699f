#include "vulkan/spirv.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "drawq/tables.hpp"

namespace drawq::vulkan {
namespace {

// The numbers are those of the SPIR-V 1.6 specification, sections 2.3 and 3.
constexpr std::uint32_t spirv_magic = 0x0723'0203;
constexpr std::uint32_t newest_spirv = 0x0001'0600;
constexpr std::size_t header_words = 5;
constexpr std::uint32_t main_as_word = 'm' | 'a' << 8 | 'i' << 16 | 'n' << 24;
constexpr std::uint32_t local_size_mode = 17;
constexpr std::uint32_t input_class = 1;
constexpr std::uint32_t output_class = 3;
constexpr std::uint32_t stride_decoration = 6;
constexpr std::uint32_t location_decoration = 30;
constexpr std::uint32_t binding_decoration = 33;
constexpr std::uint32_t set_decoration = 34;
constexpr std::uint32_t offset_decoration = 35;

enum class Op : std::uint32_t {
    entry_point = 15,
    execution_mode = 16,
    type_int = 21,
    type_float = 22,
    type_vector = 23,
    type_matrix = 24,
    type_array = 28,
    type_struct = 30,
    type_pointer = 32,
    constant = 43,
    function = 54,
    function_end = 56,
    function_call = 57,
    variable = 59,
    decorate = 71,
    member_decorate = 72,
};

// More than any device has, so that a damaged array length cannot take long.
constexpr std::uint64_t most_locations = 256;
// The most that they take in std140.
constexpr std::uint64_t vector_bytes = 16;
constexpr std::uint64_t matrix_bytes = 64;

class Reflection {
public:
    explicit Reflection(Stage stage) : stage_(stage) {}

    void read(Op op, std::span<const std::uint32_t> operands) {
        std::array<std::uint32_t, 5> first{};  // Those that a damaged instruction lacks stay 0.
        std::copy_n(operands.begin(), std::min(operands.size(), first.size()), first.begin());
        const auto [a, b, c, d, e] = first;
        switch (op) {
            case Op::entry_point:
                if (Stage{a} == stage_ && c == main_as_word && (d & 0xFF) == 0) main_ = b;
                break;
            case Op::execution_mode:
                if (a == main_ && b == local_size_mode) found_.local_size = {c, d, e};
                break;
            case Op::decorate: decorate(ids_[a], b, c); break;
            case Op::type_int:
                set_type(a, {c != 0 ? Scalar::signed_integer : Scalar::unsigned_integer});
                break;
            case Op::type_float: set_type(a, {Scalar::real}); break;
            case Op::type_vector: set_type(a, ids_[b].type); break;
            case Op::type_matrix: set_type(a, {Scalar::real, c, matrix_bytes}); break;
            case Op::type_array: set_array(a, ids_[b].type, ids_[c].value); break;
            case Op::type_struct:
                if (operands.size() > 1) set_struct(a, ids_[operands.back()].type);
                break;
            case Op::member_decorate:
                if (c == offset_decoration) ids_[a].last_offset = std::max(ids_[a].last_offset, d);
                break;
            case Op::type_pointer: set_type(a, ids_[c].type); break;
            case Op::constant: ids_[b].value = c; break;
            case Op::variable: add_variable(ids_[b], ids_[a].type, c); break;
            case Op::function: ids_[b].is_function = true; break;
            case Op::function_call: ids_[c].is_called = true; break;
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
    [[nodiscard]] const StageInterface& found() const { return found_; }

private:
    struct Type {
        Scalar scalar = Scalar::real;
        std::uint64_t locations = 1;
        std::uint64_t bytes = vector_bytes;
    };
    struct Facts {
        Type type;
        std::uint32_t value = 1;
        std::uint32_t stride = 0;
        std::uint32_t last_offset = 0;
        std::uint32_t set = 0;
        std::optional<std::uint32_t> binding;
        std::optional<std::uint32_t> location;
        bool is_function = false;
        bool is_called = false;
    };

    static void decorate(Facts& facts, std::uint32_t decoration, std::uint32_t value) {
        if (decoration == stride_decoration) facts.stride = value;
        if (decoration == location_decoration) facts.location = value;
        if (decoration == binding_decoration) facts.binding = value;
        if (decoration == set_decoration) facts.set = value;
    }

    void set_type(std::uint32_t id, Type type) {
        ids_[id].type = {type.scalar, std::min(type.locations, most_locations),
                         std::min<std::uint64_t>(type.bytes, max_uniform_bytes)};
    }

    void set_array(std::uint32_t id, Type element, std::uint64_t count) {
        set_type(id, {element.scalar, element.locations * count, ids_[id].stride * count});
    }

    void set_struct(std::uint32_t id, Type last_member) {
        set_type(id, {last_member.scalar, 1, ids_[id].last_offset + last_member.bytes});
    }

    void add_variable(const Facts& facts, Type type, std::uint32_t storage_class) {
        if (facts.binding) {
            found_.bindings.push_back({facts.set, *facts.binding, static_cast<std::uint32_t>(type.bytes)});
        }
        if (!facts.location || (storage_class != input_class && storage_class != output_class)) return;
        for (std::uint32_t step = 0; step < type.locations; ++step) {
            (storage_class == input_class ? found_.inputs : found_.outputs)
                .push_back({*facts.location + step, type.scalar});
        }
    }

    Stage stage_;
    std::optional<std::uint32_t> main_;
    std::map<std::uint32_t, Facts> ids_;
    StageInterface found_;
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
    if (words.size() < header_words || words[0] != spirv_magic) return refuse("this is not SPIR-V");
    if (words[1] > newest_spirv)
        return refuse("the SPIR-V is newer than 1.6, the last that Vulkan 1.3 reads");

    Reflection reflection(stage);
    Op op{};
    for (std::size_t at = header_words; at < words.size();) {
        const std::size_t length = words[at] >> 16;
        if (length == 0 || length > words.size() - at) {
            return refuse("the SPIR-V has a broken instruction at word " + std::to_string(at));
        }
        op = Op{words[at] & 0xFFFF};
        reflection.read(op, words.subspan(at + 1, length - 1));
        at += length;
    }
    if (op != Op::function_end || reflection.lacks_a_function()) return refuse("the SPIR-V is cut short");
    if (!reflection.has_main()) return refuse("the SPIR-V has no entry point \"main\" for this stage");
    return reflection.found();
}

}  // namespace drawq::vulkan
