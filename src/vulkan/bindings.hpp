// Where shaders find their inputs, as cmake/shader_prelude.glsl declares them, and the layouts that follow.
//
// A device's limits count every descriptor in a pipeline's layout, used or not, and may be as low as 16
// samplers and 4 storage buffers a stage. So the layout that most shaders share, the plain one, holds only
// uniforms, material ranges, `drawq_textures` and records, and fits every device. A shader that uses anything
// else gets a layout with what each of its stages uses. Shaders with equal layouts share them, and so keep
// each other's sets bound.
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "vulkan/gpu.hpp"
#include "vulkan/spirv.hpp"

namespace drawq::vulkan {

// The sets of a draw. A dispatch has only set 0.
inline constexpr std::uint32_t pass_set = 0;  ///< All of the view, and the material's uniforms.
inline constexpr std::uint32_t texture_set = 1;
inline constexpr std::uint32_t buffer_set = 2;  ///< The material's ranges and storage buffers.
inline constexpr std::uint32_t record_set = 3;
inline constexpr std::uint32_t draw_set_count = 4;
inline constexpr std::uint32_t dispatch_binding = max_storage_buffers;  ///< Of a dispatch's uniforms.

inline constexpr VkShaderStageFlags drawing_stages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

/// As the prelude declares them.
struct PushConstants {
    std::array<float, 4> batch_color{};
    std::int32_t first_word = 0;
    std::uint32_t srgb_units = 0;
    bool operator==(const PushConstants&) const = default;
};

/// `storage` and `texture` are those of a material or a dispatch.
enum class Input {
    uniforms,  ///< The view's, then the material's.
    dispatch_uniforms,
    range,
    pass_range,
    storage,
    pass_storage,
    records,
    texture_array,
    texture,
    pass_texture,
    image,
};

/// One binding, and the `index`-th input of its kind that drawq puts there.
struct Place {
    Input input;
    std::uint32_t index;
    std::uint32_t set;
    std::uint32_t binding;
    bool operator==(const Place&) const = default;
};

std::optional<Place> place_at(std::uint32_t set, std::uint32_t binding, Stage stage);
/// What a shader must declare it as.
Resource resource_of(Input input);
VkDescriptorType descriptor_type_of(Input input);

/// A binding that the code of a stage uses.
struct Use {
    Place place;
    Stage stage;
    StageInterface::Binding declared;
};

struct SetLayout {
    struct Entry {
        Place place;
        VkShaderStageFlags stages;
        bool operator==(const Entry&) const = default;
    };

    std::vector<Entry> entries;  ///< By binding. A set with none is never bound.
    std::uint32_t samplers = 0;
    Owned<VkDescriptorSetLayout> handle;
};

struct Layout {
    std::vector<const SetLayout*> sets;
    Owned<VkPipelineLayout> handle;
};

/// Keeps every layout for as long as the device, so equal layouts have one address.
class Layouts {
public:
    explicit Layouts(const Gpu& gpu) : gpu_(gpu) {}

    // `Error::limit_exceeded` if a stage uses more than the device has.
    Result<const Layout*> for_draw(std::span<const Use> uses, std::uint32_t color_outputs);
    Result<const Layout*> for_dispatch(std::span<const Use> uses);

private:
    using Entries = std::vector<SetLayout::Entry>;

    Result<const Layout*> find_layout(Entries entries, std::uint32_t set_count);
    Result<const SetLayout*> find_set(Entries entries);

    const Gpu& gpu_;
    std::deque<SetLayout> sets_;
    std::deque<Layout> layouts_;
};

}  // namespace drawq::vulkan
