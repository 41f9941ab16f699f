// Captures a frame from the lists that its passes hand to the back end.
#include <cstring>
#include <fstream>

#include "capture/picture_tracker.hpp"
#include "compile/pass_writer.hpp"
#include "compile/sorted_draws.hpp"
#include "frame/kept.hpp"

namespace drawq::capture {
namespace {

class Taker final : public detail::ListWitness {
public:
    Taker(Frame& frame, Target picture)
        : frame_(frame),
          tables_(frame.backend().tables()),
          // Only a `Sources` sets that pointer.
          sources_(static_cast<Sources::Impl*>(detail::state_of(tables_).resource_witness)),
          picture_target_(picture),
          explained_(std::exchange(frame.options().explain, true)) {
        capture_.has_resources = sources_ != nullptr;
        detail::state_of(tables_).list_witness = this;
        if (sources_ == nullptr) return;
        sources_->on_dispatch = [this](const Dispatch& dispatch) { add(dispatch); };
        sources_->on_copy = [this](Texture from, Texture to, bool can_read) {
            picture_.note_writes_to({&to, 1});
            if (can_read) return;  // It is read again when it is next used.
            capture_.steps.emplace_back(
                CopyData{numbers_.binding({from}).texture, numbers_.written(to, {}, true)});
        };
    }
    Taker(const Taker&) = delete;
    Taker& operator=(const Taker&) = delete;
    ~Taker() override {
        frame_.options().explain = explained_;
        detail::state_of(tables_).list_witness = nullptr;
        if (sources_ == nullptr) return;
        sources_->on_dispatch = nullptr;
        sources_->on_copy = nullptr;
    }

    Result<Capture> finish() {
        picture_.finish();
        if (!numbers_.failure().ok()) return numbers_.failure();
        if (capture_.size == Size{})
            return Status(Error::invalid_argument, "no pass drew to the picture's target");
        return std::move(capture_);
    }

    void start_list(std::string_view name, const View& view, const Clear& clear) override {
        // Between two lists any resource or mutable material may have changed.
        materials_.clear();
        geometries_.clear();
        if (view.target == picture_target_) is_over_unknown_ = capture_.size == Size{} && !clear.color;
        const Target target = picture_.number_for(view, clear);
        is_over_unknown_ &= target == Target::none;
        capture_.steps.emplace_back(PassData{std::string(name),
                                             target,
                                             view.viewport,
                                             {view.uniforms.begin(), view.uniforms.end()},
                                             clear,
                                             {},
                                             numbers_.bindings(view.textures),
                                             numbers_.ranges(view.buffers),
                                             numbers_.storage(view.storage)});
    }

    void add(std::string_view name, bool is_2d, const detail::SortedDraws& draws) override {
        BucketData bucket{std::string(name), is_2d};
        for (std::size_t position = 0; position < draws.size(); ++position) {
            const std::size_t index = draws.index_at(position);
            const detail::Entry entry = draws.entry(index);
            if (entry.is_callback()) {
                note_callback();
                continue;
            }
            Draw draw = entry.draw();
            draw.geometry = geometry(draw.geometry, draw.pipeline);
            draw.material = material(draw.material);
            draw.pipeline = pipeline(draw.pipeline);
            const auto [label, label_bounds] = draws.label(index);
            bucket.draws.push_back({draw,
                                    is_2d ? draws.bounds(index) : Bounds{},
                                    std::string(label),
                                    label_bounds,
                                    {entry.data().begin(), entry.data().end()}});
        }
        add(std::move(bucket));
    }

    void add(const detail::Kept& kept) override {
        std::span<const std::byte> data = kept.data;
        if (kept.buffer != Buffer::none && sources_ != nullptr) {
            const auto found = sources_->buffers.find(kept.buffer);
            if (found == sources_->buffers.end())
                return numbers_.fail(
                    {Error::missing_feature,
                     "a capture cannot hold draws that were kept before the capture::Sources was made"});
            data = found->second.bytes;
        }
        for (const detail::Kept::Bucket& each : kept.buckets) {
            BucketData bucket{each.name};
            for (std::size_t index = each.first; index < each.last; ++index) {
                if (kept.pass.batches[index].is_callback()) {
                    note_callback();
                    continue;
                }
                for (const Call& call : kept.pass.calls_of(index, index + 1))
                    add_kept_call(kept.pass, kept.pass.batches[index], call, data, bucket);
            }
            add(std::move(bucket));
        }
    }

private:
    void note_callback() { numbers_.note("what a callback draws is left out"); }

    void add(BucketData bucket) {
        if (bucket.draws.empty()) return;
        const std::uint32_t first = bucket.draws.front().draw.pipeline.bits;
        if (std::exchange(is_over_unknown_, false) && first != 0 &&
            capture_.pipelines[first - 1].blend != blend::none)
            numbers_.note("what the picture held before the frame is left out");
        std::get<PassData>(capture_.steps.back()).buckets.push_back(std::move(bucket));
    }

    void add(const Dispatch& dispatch) {
        DispatchData data{numbers_.shader(dispatch.shader),
                          dispatch.groups,
                          numbers_.storage(dispatch.storage),
                          {dispatch.uniforms.begin(), dispatch.uniforms.end()},
                          numbers_.bindings(dispatch.textures)};
        for (const auto& [texture, slice] : dispatch.images) {
            picture_.note_writes_to({&texture, 1});
            data.images.push_back({numbers_.written(texture, slice, false), slice});
        }
        capture_.steps.emplace_back(std::move(data));
    }

    /// Kept draws are already merged. Each run of units that chose the same texture slot becomes a draw
    /// again.
    void add_kept_call(const detail::DrawPass& pass, const detail::Batch& batch, const Call& call,
                       std::span<const std::byte> data, BucketData& bucket) {
        const Pipeline& state = *tables_.find(batch.pipeline);
        const detail::Clip& clip = pass.clips[batch.clip];
        Draw draw{pipeline(batch.pipeline),
                  material(batch.material),
                  {},
                  clip.scissor,
                  static_cast<std::uint8_t>(clip.stencil_reference)};
        if (const Geometry* const first = tables_.find(batch.geometry))
            draw.geometry =
                add({first->buffers, call.first, call.count, call.base_vertex, first->indirect}, state);
        const std::size_t unit =
            detail::unit_size(state, detail::state_of(tables_).geometries[batch.geometry]);
        Bytes bytes(unit * call.instance_count);
        if (!data.empty() && !bytes.empty())
            std::memcpy(bytes.data(), &data[batch.data_offset + unit * call.first_instance], bytes.size());
        if (batch.slot_count == 0 || unit == 0) {
            const std::size_t copies = unit == 0 ? call.instance_count : 1;
            bucket.draws.insert(bucket.draws.end(), copies, {.draw = draw, .data = std::move(bytes)});
            return;
        }
        std::vector<MaterialId> of_slot;
        for (const TextureBinding& binding : pass.textures_of(batch, detail::state_of(tables_))) {
            Material with_texture = *tables_.find(batch.material);
            with_texture.textures = {&binding, 1};
            of_slot.push_back(add(with_texture));
        }
        draw.material = {};
        for (std::size_t at = 0; at < bytes.size(); at += unit) {
            const auto slot = static_cast<std::size_t>(std::exchange(bytes[at + state.slot_offset], {}));
            if (state.feed == Feed::quads) {
                for (std::size_t corner = 1; corner < 4; ++corner)
                    bytes[at + corner * state.vertex.stride + state.slot_offset] = {};
            }
            if (std::exchange(draw.material, of_slot[slot]) != of_slot[slot])
                bucket.draws.push_back({.draw = draw});
            Bytes& out = bucket.draws.back().data;
            out.insert(out.end(), &bytes[at], &bytes[at] + unit);
        }
    }

    template <class Id, class Data>
    static Id append(std::vector<Data>& list, Data data) {
        list.push_back(std::move(data));
        return {static_cast<std::uint32_t>(list.size())};
    }

    MaterialId add(const Material& material) {
        return append<MaterialId>(capture_.materials,
                                  MaterialData{numbers_.bindings(material.textures),
                                               {material.uniforms.begin(), material.uniforms.end()},
                                               numbers_.ranges(material.buffers),
                                               {},
                                               numbers_.storage(material.storage)});
    }

    GeometryId add(Geometry geometry, const Pipeline& pipeline) {
        const std::size_t end = std::size_t{geometry.first} + geometry.count;
        auto& [vertices, indices, index_type] = geometry.buffers;
        const std::size_t vertex_count =
            indices == Buffer::none ? end : static_cast<std::size_t>(geometry.base_vertex) + 1;
        vertices = numbers_.buffer(vertices, vertex_count * pipeline.vertex.stride);
        indices = numbers_.buffer(indices, end * sizeof(std::uint32_t));
        Indirect& indirect = geometry.indirect;
        indirect.calls = numbers_.buffer(indirect.calls, indirect.offset + indirect.count * sizeof(Call));
        indirect.instances = numbers_.buffer(indirect.instances, 0);
        return append<GeometryId>(capture_.geometries, geometry);
    }

    // A stale id names nothing in the capture. The pass is about to fail on it.
    PipelineId pipeline(PipelineId id) {
        PipelineId& number = pipelines_[id.bits];
        if (number.bits != 0 || tables_.find(id) == nullptr) return number;
        Pipeline copy = *tables_.find(id);
        copy.shader = numbers_.shader(copy.shader);
        if (sources_ == nullptr)
            capture_.shaders[static_cast<std::size_t>(copy.shader) - 1].reads_records =
                copy.feed == Feed::records;
        return number = append<PipelineId>(capture_.pipelines, copy);
    }

    MaterialId material(MaterialId id) {
        MaterialId& number = materials_[id.bits];
        if (number.bits != 0 || id.bits == 0 || tables_.find(id) == nullptr) return number;
        number = add(*tables_.find(id));
        capture_.materials.back().name = tables_.name(id);
        return number;
    }

    GeometryId geometry(GeometryId id, PipelineId with) {
        GeometryId& number = geometries_[{id.bits, sources_ == nullptr ? with.bits : 0}];
        if (number.bits != 0 || id.bits == 0 || tables_.find(id) == nullptr || tables_.find(with) == nullptr)
            return number;
        return number = add(*tables_.find(id), *tables_.find(with));
    }

    Frame& frame_;
    Tables& tables_;
    Sources::Impl* sources_;
    Target picture_target_;
    bool explained_;
    bool is_over_unknown_ = false;  // The next draw is the first on a picture that was not cleared.
    Capture capture_;
    Numbering numbers_{capture_, frame_.backend(), sources_};
    PictureTracker picture_{capture_, numbers_, frame_.backend(), sources_, picture_target_};
    std::map<std::uint32_t, PipelineId> pipelines_;
    std::map<std::uint32_t, MaterialId> materials_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, GeometryId> geometries_;
};

}  // namespace

Result<Capture> take(Frame& frame, Target picture, const std::function<Status()>& draw_frame) {
    if (detail::state_of(frame.backend().tables()).list_witness != nullptr)
        return Status(Error::misused_frame, "a capture is already being taken on this back end");
    Taker taker(frame, picture);
    if (Status status = draw_frame(); !status.ok()) return status;
    return taker.finish();
}

Status save(const std::filesystem::path& path, Frame& frame, Target picture,
            const std::function<Status()>& draw_frame) {
    const Result<Capture> capture = take(frame, picture, draw_frame);
    if (!capture.ok()) return capture.status();
    const Result<std::string> bytes = encode(*capture);
    if (!bytes.ok()) return bytes.status();
    std::ofstream file(path, std::ios::binary);
    file << *bytes;
    file.close();
    return file.good() ? Status()
                       : Status(Error::invalid_argument, path.string() + ": cannot write the file");
}

}  // namespace drawq::capture
