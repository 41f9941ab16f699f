// State tables, frames, back ends of the user's own, objects and explanations.
#include "drawq/frame.hpp"

#include <array>

#include "compatibility/released.hpp"
#include "drawq/backend.hpp"
#include "drawq/commands.hpp"
#include "drawq/explain.hpp"
#include "drawq/objects.hpp"
#include "drawq/pipeline.hpp"
#include "drawq/presets.hpp"
#include "drawq/recorder.hpp"
#include "drawq/router.hpp"
#include "drawq/tables.hpp"

namespace drawq::test {
namespace {

/// Overrides only what a back end must, so that a new pure virtual function fails here.
class LeastBackend : public Backend, public CommandVisitor {
public:
    using Backend::Backend;

    Result<CallCounts> execute(const CommandList& list) override {
        data_ = list.data();
        calls_ = 0;
        list.visit(*this);
        return CallCounts{.draw_calls = calls_, .pipeline_changes = 2, .texture_binds = 3};
    }
    void bind_pipeline(PipelineId, const Pipeline&, std::uint32_t) override {}
    void bind_texture(std::uint32_t, const TextureBinding&) override {}
    void bind_data(std::size_t offset) override { offset_ = offset; }
    void set_scissor(const Rect&) override {}
    void draw(const Call& call) override { draw_quads(call.first_instance, call.instance_count); }
    void draw_quads(std::uint32_t first, std::uint32_t count) override {
        ++calls_;
        for (std::size_t i = first; i < first + count; ++i)
            drawn += static_cast<char>(data_[offset_ + 4 * i]);
    }

    /// A draw whose data is one `letter`.
    Draw lettered(std::uint32_t first = 0, Shader shader = Shader{1}) {
        return {must(tables().add(Pipeline{.shader = shader, .instance = {4}, .merges = Merges::all})),
                {},
                must(tables().add(Geometry{{Buffer{1}, Buffer{2}}, first, 3}))};
    }

    std::string drawn;  ///< The letter of each instance, in order.

private:
    std::span<const std::byte> data_;
    std::size_t offset_ = 0;
    std::uint64_t calls_ = 0;
};

/// The bytes of one instance, valid until the next call.
std::span<const std::byte> letter(const char (&text)[2]) {
    static std::array<char, 4> instance;
    instance[0] = text[0];
    return bytes_of(instance);
}

/// Overrides all that it may, and notes what was called.
class WholeBackend final : public LeastBackend {
public:
    [[nodiscard]] Capabilities capabilities() const override {
        return {.texture_slots = 2,
                .preferred_texture_slots = 1,
                .instancing = true,
                .multi_draw = true,
                .compute = false,
                .max_texture_size = 64};
    }
    Status begin_frame() override { return note("begin"); }
    Status end_frame() override { return note("end"); }
    Result<std::span<std::byte>> map(std::size_t size) override {
        mapped = size;
        return Backend::map(size);
    }
    Result<CallCounts> execute(const CommandList& list) override {
        EXPECT_TRUE(list.view().viewport == (Rect{0, 0, 4, 4}) && list.clear().stencil == 7);
        EXPECT_TRUE(!list.keeps_depth() && list.has_callbacks() && !list.parallel_for());
        Result<CallCounts> counts = LeastBackend::execute(list);
        const std::string whole = std::exchange(drawn, "");
        for (std::size_t chunk = 0; chunk < list.chunk_count(); ++chunk) list.visit_chunk(chunk, *this);
        EXPECT_EQ(drawn, whole);
        return counts;
    }
    void bind_uniforms(MaterialId, const Material& material) override { uniforms = material.uniforms.size(); }
    void bind_geometry(const GeometryBuffers& buffers) override { indices = buffers.indices; }
    void set_stencil_reference(std::uint8_t value) override { reference = std::max(reference, value); }
    void set_batch_color(Color) override { colored = true; }
    void multi_draw(std::span<const Call> calls) override {
        last_range = calls.back();
        CommandVisitor::multi_draw(calls);
    }
    void call_back(const Callback& callback) override { CommandVisitor::call_back(callback); }

    Status note(const char* event) {
        events.append(event).append(";");
        return {};
    }

    std::string events;
    std::size_t mapped = 0;
    std::size_t uniforms = 0;
    Buffer indices = Buffer::none;
    std::uint8_t reference = 0;
    bool colored = false;
    Call last_range;
};

TEST(Released, Pipelines) {
    using enum Factor;
    static_assert(blend::none == Blend{} &&
                  blend::alpha == Blend{src_alpha, one_minus_src_alpha, one, one_minus_src_alpha});
    static_assert(blend::premultiplied == blend::factors(one, one_minus_src_alpha));
    static_assert(blend::screen == blend::factors(one, one_minus_src_color));
    static_assert(Merges::all == Merges{true, true, true} && max_textures >= 16);

    // These are the defaults, which every program that leaves a field out relies on.
    static_assert(
        Pipeline{} ==
        Pipeline{.shader = Shader::none,
                 .feed = Feed::instances,
                 .topology = Topology::triangles,
                 .vertex = {.stride = 0, .attributes = {}},
                 .instance = VertexFormat{},
                 .blend = {.src_color = one,
                           .dst_color = zero,
                           .src_alpha = one,
                           .dst_alpha = zero,
                           .color_op = BlendOp::add,
                           .alpha_op = BlendOp::add},
                 .depth = Depth{.test = Compare::always, .write = false, .bias = 0, .slope_bias = 0},
                 .stencil = Stencil{.test = Compare::always,
                                    .pass = StencilOp::keep,
                                    .fail = StencilOp::keep,
                                    .depth_fail = StencilOp::keep,
                                    .read_mask = 0xFF,
                                    .write_mask = 0xFF},
                 .cull = Cull::none,
                 .front = Winding::counter_clockwise,
                 .color_mask = 0xF,
                 .merges = {.adjacent = false, .multi_draw = false, .reorder = false},
                 .texture_slots = 1,
                 .slot_offset = 0,
                 .reads_target = false});
}

TEST(Released, Tables) {
    static_assert(max_uniform_bytes >= 16384 && max_buffer_ranges >= 2);
    static_assert(Sampler{} == Sampler{.magnify = Filter::nearest,
                                       .minify = Filter::nearest,
                                       .mip = MipFilter::none,
                                       .wrap_u = Wrap::clamp,
                                       .wrap_v = Wrap::clamp});

    Tables tables(std::pmr::new_delete_resource());
    const TextureBinding binding{.texture = Texture{1}, .sampler = {}};
    const BufferRange range{.buffer = Buffer{2}, .offset = 256, .size = 16};
    const Material material{.textures = {&binding, 1}, .uniforms = letter("u"), .buffers = {&range, 1}};
    const Geometry geometry{
        .buffers = {.vertices = Buffer{3}, .indices = Buffer{4}, .index_type = IndexType::uint16},
        .first = 1,
        .count = 3,
        .base_vertex = 2};
    const PipelineId pipeline_id = must(tables.add(Pipeline{}));
    const MaterialId material_id = must(tables.add(material));
    const GeometryId geometry_id = must(tables.add(geometry));
    EXPECT_TRUE(*tables.find(pipeline_id) == Pipeline{} && *tables.find(geometry_id) == geometry);
    EXPECT_TRUE(tables.find(material_id)->textures[0] == binding &&
                tables.find(material_id)->buffers[0] == range);

    const MaterialId changing = must(tables.add_mutable(material));
    EXPECT_OK(tables.update(changing, {}));
    EXPECT_TRUE(tables.find(changing)->textures.empty());
    EXPECT_TRUE(tables.release(pipeline_id).ok() && tables.release(material_id).ok() &&
                tables.release(geometry_id).ok());
    EXPECT_EQ(tables.release(pipeline_id).error(), Error::stale_handle);

    tables.set_name(Texture{1}, "grass");
    tables.set_name(Shader{1}, "wind");
    EXPECT_TRUE(tables.name(Texture{1}) == "grass" && tables.name(Shader{1}) == "wind");
}

TEST(Released, Frames) {
    LeastBackend backend(std::pmr::new_delete_resource());
    const Draw draw = backend.lettered();
    const Callback mark = [&] { backend.drawn += '|'; };
    Frame frame(backend, {}, std::pmr::new_delete_resource());
    EXPECT_TRUE(&frame.backend() == &backend && std::as_const(backend).tables().find(draw.pipeline));
    frame.options().batching = Batching::none;
    frame.begin();
    Pass& pass = frame.add_pass({.view = {.size = {8, 4}}});
    EXPECT_EQ(pass.view().size.width, 8);

    Recorder& plain = pass.add_bucket().recorder();
    plain.submit(2U, draw, letter("b"), Bounds{});
    plain.submit(3U, mark);
    plain.submit(1U, draw, letter("a"));
    plain.count_culled(5);
    EXPECT_OK(pass.flush());

    const auto greater_key = [](const RecordedDraw& a, const RecordedDraw& b) {
        return RecordedDraw{.key = a.key, .draw = a.draw, .data = a.data}.key > b.key;
    };
    Bucket& wide = pass.add_bucket({.name = "wide",
                                    .layout = cocos::Opaque::view(),
                                    .order = Order::by_comparator,
                                    .less = greater_key,
                                    .recorders = 2,
                                    .is_2d = false,
                                    .decode = {}});
    EXPECT_TRUE(wide.recorder_count() == 2 && wide.layout().bits == 128 && !wide.is_key_only());
    wide.recorder(0).submit(Key128{2, 0}, draw, letter("d"));
    wide.recorder(1).submit(Key128{3, 0}, draw, letter("c"), Bounds{});
    wide.recorder(1).submit(Key128{1, 0}, mark);

    const auto decode = [&](std::span<const std::uint64_t> keys, Recorder& out) {
        for (const std::uint64_t key : keys) out.submit(key, draw, letter("e"));
    };
    pass.add_bucket({.decode = decode}).recorder().submit(0U);

    using First = Layout<std::uint64_t, field::Selector<"kind", 1, 0>>;
    using Second = Layout<std::uint64_t, field::Selector<"kind", 1, 1>>;
    Recorder& early = pass.add_bucket().recorder();
    const Router<OneOf<First, Second>> router(early, pass.add_bucket().recorder());
    router.submit(Second::pack(), draw, letter("g"));
    router.recorder(First::pack()).submit(0U, draw, letter("f"));
    EXPECT_OK(pass.finish());
    EXPECT_OK(frame.end());
    EXPECT_EQ(backend.drawn, "ab|cd|efg");

    const FrameStats& stats = frame.stats();
    EXPECT_TRUE(stats.submitted == 7 && stats.culled == 5 && stats.batches == 7 && stats.draw_calls == 7);
    EXPECT_TRUE(stats.vertices == 21 && stats.pipeline_changes == 4 && stats.texture_binds == 6);

    frame.reserve(4, 16);
    frame.trim();
    frame.begin();
    frame.add_pass({.view = {.size = {8, 4}}}).add_bucket().recorder().fail({Error::device_lost, "mine"});
    EXPECT_EQ(frame.end().error(), Error::device_lost);
}

TEST(Released, CommandLists) {
    WholeBackend backend;
    const Draw base = backend.lettered();
    Draw draw{.pipeline = base.pipeline,
              .material = must(backend.tables().add(Material{.uniforms = letter("u")})),
              .geometry = base.geometry,
              .scissor = no_scissor,
              .stencil_reference = 9};
    EXPECT_FALSE(draw == base);
    Frame frame(backend, FrameOptions{.batching = Batching::adjacent,
                                      .texture_slots = 1,
                                      .max_quads = 0,
                                      .sort_method = SortMethod::radix,
                                      .reuse_order = true,
                                      .explain = false,
                                      .color_by_batch = true,
                                      .parallel_for = {}});
    frame.begin();
    Pass& pass = frame.add_pass(PassDesc{
        .name = "main",
        .view =
            View{.target = Target::none, .size = {8, 8}, .viewport = {0, 0, 4, 4}, .uniforms = letter("v")},
        .clear = Clear{.color = std::array<float, 4>{}, .depth = 1.0F, .stencil = std::uint8_t{7}},
        .keep_depth = false,
        .begin = [&] { return backend.note("bind"); },
        .end = [&] { return backend.note("unbind"); }});
    Recorder& recorder = pass.add_bucket(BucketDesc{.order = Order::as_submitted}).recorder();
    recorder.submit(2U, draw, letter("a"));
    draw.geometry = backend.lettered(6).geometry;
    recorder.submit(1U, draw, letter("b"));
    recorder.submit(0U, [&] { backend.drawn += '|'; });
    EXPECT_OK(frame.end());

    EXPECT_EQ(backend.drawn, "ab|");
    EXPECT_EQ(backend.events, "begin;bind;unbind;end;");
    EXPECT_TRUE(backend.mapped >= 8 && backend.uniforms >= 4 && backend.indices == Buffer{2});
    EXPECT_TRUE(backend.reference == 9 && backend.colored);
    EXPECT_TRUE(backend.last_range ==
                (Call{.count = 3, .instance_count = 1, .first = 6, .base_vertex = 0, .first_instance = 1}));
}

TEST(Released, Objects) {
    static_assert(ObjectEntry::max_buckets >= 256);
    LeastBackend backend;
    const ObjectEntry entry{.bucket = 0,
                            .key = preset::Transparent::pack(0, 0),
                            .draw = backend.lettered(),
                            .data_offset = 0,
                            .data_size = ObjectEntry::all_data};
    Objects first(std::pmr::new_delete_resource());
    Objects objects;
    objects = Objects(std::move(first));
    const Object near = must(objects.add({{0, 0, 9}, 1}, {&entry, 1}, letter("x")));
    must(objects.add({{0, 0, 5}, 1}, {&entry, 1}, letter("f")));
    EXPECT_OK(objects.remove(must(objects.add({}, {}))));
    EXPECT_OK(objects.move(near, {{0, 0, 2}, 1}, letter("n")));
    EXPECT_OK(objects.move(near, {{0, 0, 1}, 1}));
    EXPECT_TRUE(objects.size() == 2 && must(objects.data(near))[0] == std::byte{'n'});

    Frame frame(backend, {.explain = true});
    frame.begin();
    Pass& pass = frame.add_pass({.view = {.size = {8, 8}}});
    const ObjectBucket bucket{.bucket = &pass.add_bucket({.layout = preset::Transparent::view()}),
                              .depth_field = "depth"};
    const ObjectView view{
        .frustum = {},
        .depth = {.axis = {0, 0, 1}},
        .buckets = {&bucket, 1},
        .label = [near](Object object, Recorder& out) { out.label(object == near ? "near" : "far"); }};
    EXPECT_OK(objects.record({&view, 1}));
    EXPECT_OK(objects.record({}, ParallelFor{}));
    EXPECT_OK(frame.end());
    EXPECT_EQ(backend.drawn, "fn");
    EXPECT_EQ(must(explain(frame)).draws.at(0).label, "far");
}

TEST(Released, Explanations) {
    EXPECT_EQ(names_up_to(Cause::slots_full),
              "pass bucket callback cap unbatched pipeline blend texture uniforms clip geometry slots_full");

    LeastBackend backend;
    Frame frame(backend, {.explain = true});
    frame.begin();
    Recorder& recorder = frame.add_pass({.view = {.size = {8, 8}}}).add_bucket().recorder();
    EXPECT_TRUE(recorder.explains());
    recorder.submit(0U, backend.lettered(), letter("a"));
    recorder.label("second", {0, 0, 2, 2});
    recorder.submit(1U, backend.lettered(0, Shader{2}), letter("b"));
    EXPECT_OK(frame.end());
    const Explanation found = must(explain(frame));
    EXPECT_TRUE(found.batches.at(1).differences.at(0).cause == Cause::pipeline);
    EXPECT_TRUE(found.draws.at(1).bounds == (Bounds{0, 0, 2, 2}));
    EXPECT_FALSE(to_text(found).empty());

    const Advice advice{.text = "t",
                        .calls = 0,
                        .reorder = true,
                        .lift_cap = false,
                        .texture_slots = 2,
                        .atlas = {},
                        .blend = {}};
    std::string json = to_json(Explanation{
        .buckets = {ExplainedBucket{
            .pass = "p", .name = "n", .target = Target::none, .is_2d = true, .calls = 1}},
        .batches = {ExplainedBatch{
            .bucket = 0,
            .first = 0,
            .count = 1,
            .key = "k",
            .differences = {Difference{.cause = Cause::clip, .before = "b", .after = "a"}},
            .blocker = Blocker{.draw = 0, .would_join = 0},
            .color = {1, 2, 3}}},
        .draws = {ExplainedDraw{.label = "l", .bounds = Bounds{0, 1, 2, 3}, .count = 4, .batch = 0}},
        .advice = {advice},
        .together = {},
        .lower_bound = 1});
    std::erase_if(json, [](char each) { return each == ' ' || each == '\n' || each == '"'; });
    // One member at a time, so that a release may add others.
    for (const char* member :
         {"calls:1",    "lower_bound:1", "advice:[{",        "text:t",          "saves:1",
          "calls:0",    "reorder:true",  "lift_cap:false",   "texture_slots:2", "atlas:[]",
          "blend:null", "together:null", "buckets:[{",       "pass:p",          "name:n",
          "target:0x0", "is_2d:true",    "batches:[{",       "bucket:0",        "first:0",
          "count:1",    "key:k",         "differences:[{",   "cause:clip",      "before:b",
          "after:a",    "blocker:{",     "draw:0",           "would_join:0",    "color:[1,2,3]",
          "draws:[{",   "label:l",       "bounds:[0,1,2,3]", "count:4",         "batch:0"}) {
        EXPECT_TRUE(json.find(member) != std::string::npos) << member << " is not in " << json;
    }
}

}  // namespace
}  // namespace drawq::test
