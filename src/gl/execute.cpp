#include "gl/execute.hpp"

#include <array>
#include <bit>
#include <optional>

#include "device/srgb.hpp"
#include "gl/draw_calls.hpp"
#include "gl/labels.hpp"
#include "gl/load_store.hpp"
#include "gl/state.hpp"
#include "gl/storage_blocks.hpp"
#include "gl/texture_units.hpp"
#include "gl/uniform_blocks.hpp"

namespace drawq::gl {
namespace {

constexpr std::array<GLenum, 5> primitive_modes{GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_LINE_STRIP,
                                                GL_POINTS};

class Executor final : public CommandVisitor {
public:
    Executor(Workspace& workspace, const CommandList& list, const Surface& surface, const Location& data)
        : context_(workspace.context),
          features_(workspace.context.features()),
          resources_(workspace.resources),
          stream_(workspace.stream),
          input_(workspace.input),
          records_(workspace.records),
          timers_(workspace.timers),
          list_(list),
          surface_(surface),
          data_(data),
          blocks_(workspace.resources, workspace.stream, list.view()),
          storage_(features_, resources_),
          units_(features_, resources_),
          groups_(features_, context_.options().restore_state) {}

    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    ~Executor() override {
        if (has_finished_) return;
        // Something threw.
        if (has_state_) release_state();
        if (counts_.timer != 0) timers_.stop(features_);
        groups_.abandon();
    }

    Result<CallCounts> run() {
        records_.make_stale();
        groups_.begin_pass(list_.name());
        if (list_.is_timed()) counts_.timer = timers_.start(features_);
        take_state();
        load_attachments(features_, surface_, list_);
        make_copies(features_, resources_, list_);
        list_.visit(*this);
        groups_.begin_bucket({});
        store_attachments(features_, surface_, resources_.targets[list_.view().target], list_);
        release_state();
        update_mipmaps(resources_, list_);
        if (counts_.timer != 0) timers_.stop(features_);
        groups_.end();
        has_finished_ = true;
        keep(context_.check_pass("drawing a pass"));
        if (!status_.ok()) return status_;
        return counts_;
    }

    void begin_bucket(std::string_view name) override { groups_.begin_bucket(name); }

    void bind_pipeline(PipelineId /*id*/, const Pipeline& pipeline, std::uint32_t slots) override {
        if (!status_.ok()) return;
        if (pipeline.stencil.test != Compare::always && !surface_.framebuffer.has_stencil) {
            return keep(
                {Error::invalid_argument,
                 "a draw tests the stencil, as a turned clip does, but its framebuffer has no stencil bits"});
        }
        if constexpr (is_webgl) keep(check_strides(pipeline));
        ++counts_.pipeline_changes;
        if (surface_.framebuffer.encodes) bound_.uniforms_are_set = false;
        use_program(resources_.shaders[pipeline.shader], slots);
        const Pipeline* before = bound_.pipeline;
        set_fixed_state(before, pipeline, surface_.negates_y(features_));
        if (before == nullptr || before->stencil != pipeline.stencil) {
            set_stencil_test(pipeline.stencil, bound_.stencil_reference);
        }
        input_.set_formats(pipeline.vertex, pipeline.instance);
        bound_.pipeline = &pipeline;
        bound_.mode = primitive_modes[index_of(pipeline.topology)];
    }

    void bind_texture(std::uint32_t unit, const TextureBinding& binding) override {
        ++counts_.texture_binds;
        units_.bind(unit, binding);
        const bool hides_srgb = resources_.textures[binding.texture].hides_srgb;
        if (!hides_srgb && bound_.srgb_units == 0) return;
        bound_.srgb_units = (bound_.srgb_units & ~(1U << unit)) | (hides_srgb ? 1U << unit : 0);
        srgb_bindings_[unit] = binding;
        bound_.uniforms_are_set = false;
    }

    void bind_uniforms(MaterialId /*id*/, const Material& material) override {
        blocks_.set_material(material);
        if (!material.storage.empty()) keep(storage_.bind(0, material.storage));
        bound_.uniforms_are_set = false;
    }

    void bind_geometry(const GeometryBuffers& buffers) override {
        bound_.vertices = resources_.buffers[buffers.vertices].object.name();
        bound_.indices = resources_.buffers[buffers.indices].object.name();
        bound_.index_type = buffers.index_type == IndexType::uint16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
        if constexpr (is_webgl) {
            if (BufferObject& source = resources_.buffers[buffers.indices]; source.object.is_owned())
                bound_.indices = source.indices.find(input_, bound_.indices, source.size, bound_.index_type);
        }
    }

    void bind_data(std::size_t offset) override { bind_kept_data(Buffer::none, offset); }

    void bind_kept_data(Buffer buffer, std::size_t offset) override {
        bound_.kept = buffer;
        bound_.data_offset = offset;
    }

    void set_scissor(const Rect& scissor) override {
        const Rect box = surface_.to_gl(scissor);
        glScissor(box.x, box.y, box.width, box.height);
    }

    void set_stencil_reference(std::uint8_t reference) override {
        bound_.stencil_reference = reference;
        if (bound_.pipeline != nullptr) set_stencil_test(bound_.pipeline->stencil, reference);
    }

    void set_batch_color(Color color) override {
        bound_.batch_color = color;
        bound_.uniforms_are_set = false;
    }

    void draw(const Call& call) override {
        if (!is_ready()) return;
        // Without base vertex or base instance, the attributes themselves move to the first element.
        const bool indexed = bound_.indices != 0;
        point_at_geometry(indexed && !features_.base_vertex ? static_cast<std::size_t>(call.base_vertex) : 0,
                          features_.base_instance ? 0 : call.first_instance);
        indexed ? draw_indexed(features_, bound_.mode, bound_.index_type, call)
                : draw_in_order(features_, bound_.mode, call);
        ++counts_.draw_calls;
    }

    void multi_draw(std::span<const Call> calls) override {
        if (!is_ready()) return;
        const Result<Location> commands = stream_.write(std::as_bytes(calls), calls.size_bytes());
        if (!commands.ok()) return keep(commands.status());
        draw_calls_at(*commands, calls.size());
    }

    void draw_indirect(Buffer buffer, std::size_t offset, std::uint32_t count) override {
        if (is_ready()) draw_calls_at({resources_.buffers[buffer].object.name(), offset}, count);
    }

    void draw_quads(std::uint32_t first, std::uint32_t count) override {
        keep(input_.set_quad_indices(std::uint64_t{first} + count));
        if (!is_ready()) return;
        const bool are_records = bound_.pipeline->feed == Feed::records;
        if (are_records) {
            if (!point_at_records()) return;
        } else {
            input_.set_source(VertexInput::Rate::vertex, data_at(bound_.data_offset));
        }
        // Mesa's softpipe counts gl_VertexID from the start of the range, and records have no attributes to
        // bound.
        glDrawRangeElements(GL_TRIANGLES, are_records ? 0 : 4 * first, 4 * (first + count) - 1,
                            static_cast<GLsizei>(6 * count), GL_UNSIGNED_INT,
                            as_pointer(std::size_t{first} * 6 * sizeof(GLuint)));
        ++counts_.draw_calls;
    }

    void call_back(const Callback& callback) override {
        keep(context_.check_pass("drawing a pass"));
        if (!status_.ok()) return;
        release_state();
        callback();
        keep(context_.enter_pass());
        take_state();
    }

private:
    /// What the list has bound since its start or its last callback.
    struct Bound {
        const Pipeline* pipeline = nullptr;
        Program* program = nullptr;
        bool uniforms_are_set = false;
        GLenum mode = GL_TRIANGLES;
        GLuint vertices = 0;
        GLuint indices = 0;
        GLenum index_type = GL_UNSIGNED_INT;
        GLuint commands = 0;
        Buffer kept = Buffer::none;  ///< Where the data lies, unless that is the list's.
        std::size_t data_offset = 0;
        std::optional<Buffer> records_of;  ///< The value of `kept` whose record texture is bound.
        std::size_t first_word = 0;        ///< Of that data in the texture.
        std::uint32_t srgb_units = 0;      ///< A bit for each unit whose texture `hides_srgb`.
        std::uint8_t stencil_reference = 0;
        Color batch_color{0, 0, 0, 0};
    };

    /// After the first failure nothing more is drawn.
    void keep(const Status& status) {
        if (!status.ok() && status_.ok()) status_ = status;
    }

    void take_state() {
        glBindFramebuffer(GL_FRAMEBUFFER, surface_.framebuffer.name);
        has_state_ = true;
        reset_pass_state(features_);
        reset_pipeline_state();
        if (surface_.framebuffer.needs_encoding) glEnable(GL_FRAMEBUFFER_SRGB);
        if (surface_.framebuffer.needs_multisampling) glEnable(GL_MULTISAMPLE);
        // Depth from 0 to 1 keeps the precision of a float near 0, on which reversed depth relies.
        if (features_.clip_control)
            glClipControl(surface_.is_window ? GL_UPPER_LEFT : GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        const Rect viewport = surface_.to_gl(list_.view().viewport);
        glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
        set_scissor(list_.view().viewport);
        input_.bind();
        units_.bind(first_pass_unit, list_.view().textures);
        keep(storage_.bind(first_pass_storage, list_.view().storage));
    }

    /// Leaves none of the device's objects bound, where the caller's code could trip over or change them.
    void release_state() {
        if (bound_.records_of) RecordTexture::unbind(features_);
        units_.unbind();
        glUseProgram(0);
        glBindVertexArray(0);
        glBindBuffer(GL_ARRAY_BUFFER, 0);
        glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
        if (bound_.commands != 0) glBindBuffer(GL_DRAW_INDIRECT_BUFFER, 0);
        blocks_.unbind();
        storage_.unbind();
        if (bound_.pipeline != nullptr) reset_pipeline_state();
        if (features_.clip_control) glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        glDisable(GL_SCISSOR_TEST);
        if (surface_.framebuffer.needs_encoding) glDisable(GL_FRAMEBUFFER_SRGB);
        bound_ = {};
        has_state_ = false;
    }

    void use_program(ShaderVariants& shader, std::uint32_t slots) {
        const Result<Program*> program = shader.program(features_, slots);
        if (!program.ok()) return keep(program.status());
        if (bound_.program == *program) return;
        bound_.program = *program;
        bound_.uniforms_are_set = false;
        glUseProgram(bound_.program->object.name());
    }

    bool is_ready() {
        if (!bound_.uniforms_are_set && status_.ok()) set_uniforms(*bound_.program);
        return status_.ok();
    }

    void set_uniforms(Program& program) {
        const auto unit = [](std::uint8_t value) { return static_cast<float>(value) / 255; };
        const Color color = bound_.batch_color;
        const bool is_window = surface_.is_window;
        const detail::Decoding decoding = surface_.framebuffer.encodes
                                              ? detail::decoding_for(bound_.pipeline->blend)
                                              : detail::Decoding::none;
        program.y_sign.set({surface_.negates_y(features_) ? -1.0F : 1.0F});
        program.tie.set(
            {static_cast<float>(list_.view().viewport.height) / 2, is_window ? features_.subpixel_step : 0});
        program.rows.set({is_window ? -1.0F : 1.0F, is_window ? static_cast<float>(surface_.height) : 0});
        program.batch_color.set({unit(color.r), unit(color.g), unit(color.b), unit(color.a)});
        program.srgb.set(
            {static_cast<GLint>(decoding), program.gets_decoded ? static_cast<GLint>(bound_.srgb_units) : 0});
        for (std::uint32_t units = bound_.srgb_units; units != 0; units &= units - 1) {
            const auto index = static_cast<GLuint>(std::countr_zero(units));
            units_.bind(index, srgb_bindings_[index], program.gets_decoded);
        }
        keep(blocks_.bind_for(program));
        bound_.uniforms_are_set = true;
    }

    Location data_at(std::size_t offset) {
        // WebGL's records do not come through the stream, so it gets the data only if something else reads
        // it.
        if (is_webgl && bound_.kept == Buffer::none && !std::exchange(has_sent_data_, true))
            keep(stream_.fill({data_}, list_.data(), list_.data().size()));
        const Location start =
            bound_.kept == Buffer::none ? data_ : Location{resources_.buffers[bound_.kept].object.name()};
        return {start.buffer, start.offset + offset};
    }

    bool point_at_records() {
        if (bound_.records_of != bound_.kept) {
            BufferObject& kept = resources_.buffers[bound_.kept];
            const Result<std::size_t> word =
                bound_.kept == Buffer::none
                    ? records_.bind(features_, data_, list_.data().size(), list_.data().data())
                    : kept.records.bind(features_, data_at(0), kept.size);
            bound_.records_of = bound_.kept;
            bound_.first_word = word.ok() ? *word : 0;
            units_.forget_active_unit();
            keep(word.status());
        }
        bound_.program->first_word.set({static_cast<GLint>(bound_.first_word + bound_.data_offset / 16)});
        return status_.ok();
    }

    void point_at_geometry(std::size_t first_vertex, std::size_t first_instance) {
        const Pipeline& pipeline = *bound_.pipeline;
        const Location instances = data_at(bound_.data_offset + first_instance * pipeline.instance.stride);
        input_.set_source(VertexInput::Rate::vertex,
                          {bound_.vertices, first_vertex * pipeline.vertex.stride});
        input_.set_source(VertexInput::Rate::instance, instances);
        input_.set_indices(bound_.indices);
    }

    void draw_calls_at(const Location& calls, std::size_t count) {
        if (bound_.commands != calls.buffer) glBindBuffer(GL_DRAW_INDIRECT_BUFFER, calls.buffer);
        bound_.commands = calls.buffer;
        point_at_geometry(0, 0);
        counts_.draw_calls +=
            draw_from_buffer(features_, bound_.mode, bound_.index_type, calls.offset, count);
    }

    Context& context_;
    const Features& features_;
    Resources& resources_;
    Stream& stream_;
    VertexInput& input_;
    RecordTexture& records_;
    Timers& timers_;
    const CommandList& list_;
    Surface surface_;
    Location data_;
    UniformBlocks blocks_;
    StorageBlocks storage_;
    TextureUnits units_;
    DebugGroups groups_;
    Bound bound_;
    std::array<TextureBinding, max_textures> srgb_bindings_;  // Of `Bound::srgb_units`.
    bool has_state_ = false;
    bool has_finished_ = false;
    bool has_sent_data_ = false;
    CallCounts counts_;
    Status status_;
};

}  // namespace

Result<CallCounts> draw_list(Workspace& workspace, const CommandList& list, const Surface& surface,
                             const Location& data) {
    return Executor(workspace, list, surface, data).run();
}

}  // namespace drawq::gl
