#include "vulkan/call_writer.hpp"

#include <algorithm>
#include <cstddef>

#include "vulkan/fixed_state.hpp"

namespace drawq::vulkan {

static_assert(sizeof(Call) == sizeof(VkDrawIndexedIndirectCommand) &&
              offsetof(Call, first) == offsetof(VkDrawIndexedIndirectCommand, firstIndex) &&
              offsetof(Call, first_instance) == offsetof(VkDrawIndexedIndirectCommand, firstInstance));

VkRect2D to_native(const Rect& rect) {
    return {{rect.x, rect.y},
            {static_cast<std::uint32_t>(rect.width), static_cast<std::uint32_t>(rect.height)}};
}

CallWriter::CallWriter(const PassSetup& setup, Lane& lane, VkCommandBuffer commands)
    : setup_(setup), store_(setup.store), gpu_(setup.store.gpu), lane_(lane), commands_(commands) {
    start();
}

void CallWriter::start() {
    const Rect& area = setup_.list.view().viewport;
    const VkViewport viewport{static_cast<float>(area.x),
                              static_cast<float>(area.y),
                              static_cast<float>(area.width),
                              static_cast<float>(area.height),
                              0,
                              1};
    gpu_.CmdSetViewport(commands_, 0, 1, &viewport);
    set_scissor(area);
    set_stencil_reference(0);
    bind_geometry({});
    bind_data(0);
    bind_vertices(default_binding, store_.buffers[Buffer::none].buffer, max_uniform_bytes);
    units_.fill(describe({}));
    blocks_ = {{{.bytes = setup_.list.view().uniforms}, {}}};
    ranges_ = {};
    units_changed_ = blocks_changed_ = ranges_changed_ = true;
    bound_indices_ = {};
    records_end_ = 0;
    constants_ = {};
    pushed_.reset();
}

void CallWriter::fail(const Status& status) {
    if (status_.ok()) status_ = status;
}

void CallWriter::bind_pipeline(PipelineId id, const Pipeline& pipeline, std::uint32_t slots) {
    if (pipeline.stencil.test != Compare::always && setup_.pass.stencil_format == VK_FORMAT_UNDEFINED) {
        return fail(
            {Error::invalid_argument,
             "a draw tests the stencil, as a turned clip does, but its NativePass has no stencil_format"});
    }
    KnownPipeline& known = known_pipelines_[id.index() % known_pipelines_.size()];
    if (known.id != id || known.slots != slots) {
        Program& program = store_.programs[pipeline.shader];
        const Result<VkPipeline> found =
            program.pipeline({pipeline, slots, setup_.pass, store_.samples_srgb});
        if (!got(found)) return;
        known = {id, slots, *found, {program.uniform_bytes(0), program.uniform_bytes(1)}};
    }
    for (std::size_t binding = 0; binding < blocks_.size(); ++binding) {
        blocks_[binding].needed = known.uniform_bytes[binding];
        blocks_changed_ = blocks_changed_ || blocks_[binding].needed > blocks_[binding].staged;
    }
    record_size_ = pipeline.feed == Feed::records ? pipeline.instance.stride : 0;
    gpu_.CmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, known.pipeline);
    ++counts_.pipeline_changes;
}

VkDescriptorImageInfo CallWriter::describe(const TextureBinding& texture) const {
    const GpuImage& image = store_.images[texture.texture];
    return {store_.bindings.sampler(texture.sampler, image.filters), *image.sampled_view, image.layout};
}

void CallWriter::bind_texture(std::uint32_t unit, const TextureBinding& texture) {
    units_[unit] = describe(texture);
    units_changed_ = true;
    const std::uint32_t bit = 1U << unit;
    constants_.srgb_units =
        (constants_.srgb_units & ~bit) | (store_.images[texture.texture].decodes ? bit : 0);
    ++counts_.texture_binds;
    if (!units_[unit].imageView) {
        fail({Error::invalid_argument, "a draw samples an image whose usage or layout does not allow that"});
    }
}

void CallWriter::bind_uniforms(MaterialId /*id*/, const Material& material) {
    blocks_[1].bytes = material.uniforms;
    blocks_[1].staged = 0;
    blocks_changed_ = true;

    Ranges ranges{};
    std::ranges::copy(material.buffers, ranges.begin());
    ranges_changed_ = ranges_changed_ || ranges != ranges_;
    ranges_ = ranges;
}

const GpuBuffer& CallWriter::buffer_for(Buffer buffer, VkBufferUsageFlags usage) {
    if ((store_.buffers[buffer].usage & usage) != 0) return store_.buffers[buffer];
    fail({Error::invalid_argument, "a draw uses an imported buffer in a way that its usage does not allow"});
    return store_.buffers[Buffer::none];
}

void CallWriter::bind_geometry(const GeometryBuffers& buffers) {
    bind_vertices(geometry_binding, buffer_for(buffers.vertices, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT).buffer,
                  0);
    geometry_indices_ = buffers.indices == Buffer::none
                            ? VK_NULL_HANDLE
                            : buffer_for(buffers.indices, VK_BUFFER_USAGE_INDEX_BUFFER_BIT).buffer;
    geometry_index_type_ =
        buffers.index_type == IndexType::uint16 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32;
}

void CallWriter::bind_data(std::size_t offset) {
    use_data({setup_.data.buffer, setup_.data.offset, setup_.list.data().size()}, offset);
}

void CallWriter::bind_kept_data(Buffer buffer, std::size_t offset) {
    use_data({store_.buffers[buffer].buffer, 0, store_.buffers[buffer].size}, offset);
}

void CallWriter::use_data(const VkDescriptorBufferInfo& data, std::size_t offset) {
    if (data.buffer != data_.buffer) records_end_ = 0;
    data_ = data;
    data_offset_ = offset;
    // Draws that take no data may be given the very end of it, which Vulkan does not allow.
    if (offset < data.range) bind_vertices(data_binding, data.buffer, data.offset + offset);
}

void CallWriter::bind_vertices(std::uint32_t binding, VkBuffer buffer, VkDeviceSize offset) {
    gpu_.CmdBindVertexBuffers(commands_, binding, 1, &buffer, &offset);
}

void CallWriter::bind_indices(VkBuffer buffer, VkIndexType type) {
    if (bound_indices_ == std::pair(buffer, type)) return;
    bound_indices_ = {buffer, type};
    gpu_.CmdBindIndexBuffer(commands_, buffer, 0, type);
}

void CallWriter::set_scissor(const Rect& scissor) {
    const VkRect2D native = to_native(scissor);
    gpu_.CmdSetScissor(commands_, 0, 1, &native);
}

void CallWriter::set_stencil_reference(std::uint8_t reference) {
    gpu_.CmdSetStencilReference(commands_, VK_STENCIL_FACE_FRONT_AND_BACK, reference);
}

void CallWriter::set_batch_color(Color color) {
    const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    constants_.batch_color = {unit(color.r), unit(color.g), unit(color.b), unit(color.a)};
}

bool CallWriter::ready_to_draw() {
    if (!status_.ok()) return false;
    if (std::exchange(blocks_changed_, false)) bind_uniform_set();
    if (std::exchange(units_changed_, false)) bind_texture_set();
    if (std::exchange(ranges_changed_, false)) bind_range_set();
    if (pushed_ != constants_) {
        pushed_ = constants_;
        gpu_.CmdPushConstants(commands_, store_.bindings.draw_layout(), drawing_stages, 0, sizeof constants_,
                              &constants_);
    }
    return status_.ok();
}

void CallWriter::bind_set(std::uint32_t index, VkDescriptorSet set, std::span<const std::uint32_t> offsets) {
    gpu_.CmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, store_.bindings.draw_layout(),
                               index, 1, &set, count_of(offsets), offsets.data());
}

void CallWriter::bind_uniform_set() {
    for (UniformBlock& block : blocks_) {
        if (block.staged == 0) block.slice = {store_.buffers[Buffer::none].buffer};
        if (!block.bytes.empty() && block.needed > block.staged) {
            const Result<Slice> staged = lane_.stage(block.bytes, block.needed);
            if (!got(staged)) return;
            block.slice = *staged;
            block.staged = std::max(block.bytes.size(), block.needed);
        }
    }
    auto& [view, material] = blocks_;
    if (view.slice.buffer != view.described || material.slice.buffer != material.described) {
        const Result<VkDescriptorSet> set = lane_.new_set(store_.bindings.draw_set(uniform_set));
        if (!got(set)) return;
        uniform_set_ = *set;
        for (std::uint32_t binding = 0; binding < blocks_.size(); ++binding) {
            blocks_[binding].described = blocks_[binding].slice.buffer;
            describe_buffer(gpu_, *set, binding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                            {blocks_[binding].described, 0, max_uniform_bytes});
        }
    }
    bind_set(uniform_set, uniform_set_,
             std::array{static_cast<std::uint32_t>(view.slice.offset),
                        static_cast<std::uint32_t>(material.slice.offset)});
}

void CallWriter::bind_texture_set() {
    const Result<VkDescriptorSet> set = lane_.texture_set(store_.bindings.draw_set(texture_set), units_);
    if (got(set)) bind_set(texture_set, *set);
}

void CallWriter::bind_range_set() {
    const Result<VkDescriptorSet> set = lane_.new_set(store_.bindings.draw_set(range_set));
    if (!got(set)) return;
    for (std::uint32_t binding = 0; binding < ranges_.size(); ++binding) {
        BufferRange range = ranges_[binding];
        if (range.buffer == Buffer::none || range.size == 0) range = {Buffer::none, 0, max_uniform_bytes};
        const GpuBuffer& buffer = buffer_for(range.buffer, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
        if (!status_.ok()) return;
        // The offset is a multiple of 256, the most that a device may ask.
        describe_buffer(
            gpu_, *set, binding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
            {buffer.buffer, range.offset, std::min(range.size, gpu_.limits.maxUniformBufferRange)});
    }
    bind_set(range_set, *set);
}

void CallWriter::bind_records(std::uint32_t first, std::uint32_t count) {
    const std::size_t begin = data_offset_ + std::size_t{first} * record_size_;
    const std::size_t end = begin + std::size_t{count} * record_size_;
    if (begin < records_begin_ || end > records_end_) {
        const std::size_t most = gpu_.limits.maxStorageBufferRange;
        records_begin_ =
            begin - static_cast<std::size_t>(begin % gpu_.limits.minStorageBufferOffsetAlignment);
        records_end_ =
            records_begin_ + std::min(static_cast<std::size_t>(data_.range) - records_begin_, most);
        if (end > records_end_) {
            return fail({Error::limit_exceeded, "on this device a call has at most " + std::to_string(most) +
                                                    " bytes of records; set FrameOptions::max_quads"});
        }
        const Result<VkDescriptorSet> set = lane_.new_set(store_.bindings.draw_set(record_set));
        if (!got(set)) return;
        describe_buffer(gpu_, *set, 0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                        {data_.buffer, data_.offset + records_begin_, records_end_ - records_begin_});
        bind_set(record_set, *set);
    }
    constants_.first_word =
        static_cast<std::int32_t>(data_offset_ / 16) - static_cast<std::int32_t>(records_begin_ / 16);
}

void CallWriter::draw(const Call& call) {
    if (!ready_to_draw()) return;
    if (geometry_indices_) {
        bind_indices(geometry_indices_, geometry_index_type_);
        gpu_.CmdDrawIndexed(commands_, call.count, call.instance_count, call.first, call.base_vertex,
                            call.first_instance);
    } else {
        gpu_.CmdDraw(commands_, call.count, call.instance_count, call.first, call.first_instance);
    }
    ++counts_.draw_calls;
}

void CallWriter::multi_draw(std::span<const Call> calls) {
    if (!ready_to_draw()) return;
    const Result<Slice> staged = lane_.stage(std::as_bytes(calls));
    if (!got(staged)) return;
    bind_indices(geometry_indices_, geometry_index_type_);
    for (std::uint32_t done = 0; done < calls.size(); ++counts_.draw_calls) {
        const std::uint32_t count = std::min(count_of(calls) - done, gpu_.limits.maxDrawIndirectCount);
        gpu_.CmdDrawIndexedIndirect(commands_, staged->buffer, staged->offset + done * sizeof(Call), count,
                                    sizeof(Call));
        done += count;
    }
}

void CallWriter::draw_quads(std::uint32_t first, std::uint32_t count) {
    if (record_size_ != 0) bind_records(first, count);
    if (!ready_to_draw()) return;
    for (std::uint32_t done = 0; done < count; ++counts_.draw_calls) {
        const std::uint32_t quads = std::min(count - done, QuadIndices::most_quads);
        if (quads > quad_indices_.quads) {
            const Result<QuadIndices::Indices> grown = store_.quad_indices.at_least(quads);
            if (!got(grown)) return;
            quad_indices_ = *grown;
        }
        bind_indices(quad_indices_.buffer, VK_INDEX_TYPE_UINT32);
        gpu_.CmdDrawIndexed(commands_, 6 * quads, 1, 0, static_cast<std::int32_t>(4 * (first + done)), 0);
        done += quads;
    }
}

void CallWriter::call_back(const Callback& callback) {
    callback();
    start();
}

}  // namespace drawq::vulkan
