// Turns a list's commands into Vulkan's, inside a render pass.
#pragma once

#include <optional>

#include "vulkan/labels.hpp"
#include "vulkan/set_binder.hpp"

namespace drawq::vulkan {

/// What the writers of one list share.
struct PassSetup {
    Store& store;
    const CommandList& list;
    NativePass pass;
    Slice data;
};

/// One for each command buffer; several may run at once on different lanes. After its first failure it
/// draws nothing more.
class CallWriter final : public CommandVisitor {
public:
    CallWriter(const PassSetup& setup, Lane& lane, VkCommandBuffer commands);

    void begin_bucket(std::string_view name) override { bucket_.change(name); }
    void bind_pipeline(PipelineId id, const Pipeline& pipeline, std::uint32_t slots) override;
    void bind_texture(std::uint32_t unit, const TextureBinding& texture) override;
    void bind_uniforms(MaterialId /*id*/, const Material& material) override { sets_.set_material(material); }
    void bind_geometry(const GeometryBuffers& buffers) override;
    void bind_data(std::size_t offset) override;
    void bind_kept_data(Buffer buffer, std::size_t offset) override;
    void set_scissor(const Rect& scissor) override;
    void set_stencil_reference(std::uint8_t reference) override;
    void set_batch_color(Color color) override;
    void draw(const Call& call) override;
    void multi_draw(std::span<const Call> calls) override;
    void draw_indirect(Buffer buffer, std::size_t offset, std::uint32_t count) override;
    void draw_quads(std::uint32_t first, std::uint32_t count) override;
    void call_back(const Callback& callback) override;

    [[nodiscard]] const Status& status() const { return status_; }
    [[nodiscard]] const CallCounts& counts() const { return counts_; }

private:
    struct KnownPipeline {
        PipelineId id;
        std::uint32_t slots = 0;
        VkPipeline pipeline = VK_NULL_HANDLE;
        const Layout* layout = nullptr;
        std::array<std::uint32_t, 2> uniform_bytes{};
    };

    /// Gives every piece of state its default, whatever was recorded before.
    void start();
    bool ready_to_draw();
    void draw_from(VkBuffer buffer, VkDeviceSize offset, std::uint32_t count);
    void use_data(const VkDescriptorBufferInfo& data, std::size_t offset);
    void bind_records(std::uint32_t first, std::uint32_t count);
    void bind_vertices(std::uint32_t binding, VkBuffer buffer, VkDeviceSize offset);
    void bind_indices(VkBuffer buffer, VkIndexType type);
    const GpuBuffer& buffer_for(Buffer buffer, VkBufferUsageFlags usage);
    /// Keeps the status if it is the first failure.
    void keep(const Status& status) {
        if (!status.ok() && status_.ok()) status_ = status;
    }

    /// Keeps the failure, if that is what it is.
    template <class T>
    bool got(const Result<T>& result) {
        keep(result.status());
        return result.ok();
    }

    const PassSetup& setup_;
    Store& store_;
    const Gpu& gpu_;
    Lane& lane_;
    VkCommandBuffer commands_;
    Status status_;
    CallCounts counts_;
    std::array<KnownPipeline, 64> known_pipelines_{};  // Spares the program's lock and its hashing.

    Label bucket_;
    SetBinder sets_;
    PushConstants constants_;
    std::optional<PushConstants> pushed_;

    std::uint32_t record_size_ = 0;  // Of the bound pipeline; 0 unless it is fed records.
    VkDescriptorBufferInfo data_{};  // All of the list's data, or of some kept draws'.
    std::size_t data_offset_ = 0;
    // The bytes of that data that the bound storage buffer spans: all, unless the device's limit is
    // less.
    std::size_t records_begin_ = 0;
    std::size_t records_end_ = 0;

    // Indices are bound at the next call, which tells whether it draws geometry or quads.
    VkBuffer geometry_indices_ = VK_NULL_HANDLE;
    VkIndexType geometry_index_type_ = VK_INDEX_TYPE_UINT32;
    QuadIndices::Indices quad_indices_;
    std::pair<VkBuffer, VkIndexType> bound_indices_{};
};

}  // namespace drawq::vulkan
