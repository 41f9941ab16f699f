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

    Program(const Gpu& gpu, const Bindings& bindings, VkPipelineCache cache)
        : gpu_(gpu), bindings_(bindings), cache_(cache) {}

    Status create(const ShaderSource& source);

    /// Made on first use, and kept as long as the program. Any thread may ask.
    Result<VkPipeline> pipeline(Variant variant);

    /// Null unless it is a compute shader.
    [[nodiscard]] VkPipeline compute_pipeline() const { return *compute_pipeline_; }
    [[nodiscard]] ShaderNeeds needs() const;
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
    Status create_compute();
    Status create_variant(Owned<VkPipeline>& made, const Variant& variant) const;
    Status check_compiled(VkResult result) const;
    Status refuse(const std::string& cause) const;

    const Gpu& gpu_;
    const Bindings& bindings_;
    VkPipelineCache cache_;
    std::string name_;
    Module vertex_;
    Module fragment_;
    Module compute_;
    Owned<VkPipeline> compute_pipeline_;
    std::mutex mutex_;
    std::unordered_map<Variant, Owned<VkPipeline>, HashVariant> variants_;
};

}  // namespace drawq::vulkan
