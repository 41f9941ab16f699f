// A shader's modules, and the Vulkan pipelines made from them.
#pragma once

#include <mutex>
#include <unordered_map>

#include "drawq/driver.hpp"
#include "vulkan/bindings.hpp"

namespace drawq::vulkan {

class Program {
public:
    /// All that a Vulkan pipeline depends on. It holds contents, since an id may name other state once it is
    /// released.
    struct Variant {
        Pipeline state;
        std::uint32_t slots;
        NativePass pass;
        bool samples_srgb;
        bool operator==(const Variant&) const = default;
    };

    explicit Program(const Gpu& gpu) : gpu_(gpu) {}

    Status create(const ShaderSource& source, Layouts& layouts);

    /// Made on first use, and kept as long as the program. Any thread may ask.
    Result<VkPipeline> pipeline(Variant variant);

    /// Null unless it is a compute shader.
    [[nodiscard]] VkPipeline compute_pipeline() const { return *compute_pipeline_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Layout& layout() const { return *layout_; }
    [[nodiscard]] ShaderNeeds needs() const;
    /// The stages in which it samples textures.
    [[nodiscard]] VkPipelineStageFlags sampling_stages() const;
    /// How much any stage may read of a block in set 0.
    [[nodiscard]] std::uint32_t uniform_bytes(std::uint32_t binding) const;

private:
    struct Module {
        Owned<VkShaderModule> handle;
        StageInterface declared;
    };
    struct HashVariant {
        std::size_t operator()(const Variant& variant) const;
    };

    Status load(Module& loaded, std::span<const std::uint32_t> words, Stage stage);
    Status check_locations() const;
    Status check_outputs(const Variant& variant) const;
    /// A bit for each location.
    [[nodiscard]] std::uint32_t outputs() const;
    Status create_compute();
    Status create_variant(Owned<VkPipeline>& made, const Variant& variant) const;
    Status check_compiled(VkResult result) const;
    Status refuse(const std::string& cause) const;

    const Gpu& gpu_;
    const Layout* layout_ = nullptr;
    std::string name_;
    Module vertex_;
    Module fragment_;
    Module compute_;
    std::vector<Use> uses_;
    Owned<VkPipeline> compute_pipeline_;
    std::mutex mutex_;
    std::unordered_map<Variant, Owned<VkPipeline>, HashVariant> variants_;
};

}  // namespace drawq::vulkan
