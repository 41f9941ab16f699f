#include "vulkan/call_writer.hpp"

#include <algorithm>
#include <cstddef>

#include "vulkan/fixed_state.hpp"

namespace drawq::vulkan {

static_assert(sizeof(Call) == sizeof(VkDrawIndexedIndirectCommand) &&
              offsetof(Call, first) == offsetof(VkDrawIndexedIndirectCommand, firstIndex) &&
              offsetof(Call, first_instance) == offsetof(VkDrawIndexedIndirectCommand, firstInstance));

CallWriter::CallWriter(const PassSetup& setup, Lane& lane, VkCommandBuffer commands)
    : setup_(setup),
      store_(setup.store),
      gpu_(setup.store.gpu),
      lane_(lane),
      commands_(commands),
      bucket_(gpu_, commands),
      sets_(store_, setup.list.view(), lane, commands) {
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
    keep(sets_.start());
    bound_indices_ = {};
    records_end_ = 0;
    constants_ = {};
    pushed_.reset();
}

void CallWriter::bind_pipeline(PipelineId id, const Pipeline& pipeline, std::uint32_t slots) {
    if (pipeline.stencil.test != Compare::always && setup_.pass.stencil_format == VK_FORMAT_UNDEFINED) {
        return keep(
            {Error::invalid_argument,
             "a draw tests the stencil, as a turned clip does, but its NativePass has no stencil_format"});
    }
    KnownPipeline& known = known_pipelines_[id.index() % known_pipelines_.size()];
    if (known.id != id || known.slots != slots) {
        Program& program = store_.programs[pipeline.shader];
        const Result<VkPipeline> found =
            program.pipeline({pipeline, slots, setup_.pass, store_.samples_srgb});
        if (!got(found)) return;
        known = {id, slots, *found, &program.layout(), {program.uniform_bytes(0), program.uniform_bytes(1)}};
    }
    sets_.set_layout(*known.layout, known.uniform_bytes);
    record_size_ = pipeline.feed == Feed::records ? pipeline.instance.stride : 0;
    gpu_.CmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, known.pipeline);
    ++counts_.pipeline_changes;
}

void CallWriter::bind_texture(std::uint32_t unit, const TextureBinding& texture) {
    keep(sets_.set_texture(unit, texture));
    const std::uint32_t bit = 1U << unit;
    constants_.srgb_units =
        (constants_.srgb_units & ~bit) | (store_.images[texture.texture].undoes_srgb ? bit : 0);
    ++counts_.texture_binds;
}

const GpuBuffer& CallWriter::buffer_for(Buffer buffer, VkBufferUsageFlags usage) {
    if ((store_.buffers[buffer].usage & usage) != 0) return store_.buffers[buffer];
    keep(check_usage(store_.buffers[buffer], usage));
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
    const GpuBuffer& data = buffer_for(buffer, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    use_data({data.buffer, 0, data.size}, offset);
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
    if (sets_.has_changes()) keep(sets_.bind_changes());
    if (pushed_ != constants_) {
        pushed_ = constants_;
        gpu_.CmdPushConstants(commands_, sets_.layout(), drawing_stages, 0, sizeof constants_, &constants_);
    }
    return status_.ok();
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
            return keep({Error::limit_exceeded, "on this device a call has at most " + std::to_string(most) +
                                                    " bytes of records; set FrameOptions::max_quads"});
        }
        sets_.set_records({data_.buffer, data_.offset + records_begin_, records_end_ - records_begin_});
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
    if (got(staged)) draw_from(staged->buffer, staged->offset, count_of(calls));
}

void CallWriter::draw_indirect(Buffer buffer, std::size_t offset, std::uint32_t count) {
    const GpuBuffer& calls = buffer_for(buffer, VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT);
    if (ready_to_draw()) draw_from(calls.buffer, offset, count);
}

void CallWriter::draw_from(VkBuffer buffer, VkDeviceSize offset, std::uint32_t count) {
    bind_indices(geometry_indices_, geometry_index_type_);
    const std::uint32_t most_in_one = gpu_.multi_draw ? gpu_.limits.maxDrawIndirectCount : 1;
    for (std::uint32_t done = 0; done < count; ++counts_.draw_calls) {
        const std::uint32_t calls = std::min(count - done, most_in_one);
        gpu_.CmdDrawIndexedIndirect(commands_, buffer, offset + done * sizeof(Call), calls, sizeof(Call));
        done += calls;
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
