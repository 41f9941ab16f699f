// What a Device refuses before any driver sees it.
#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <utility>
#include <vector>

#include "drawq/device.hpp"
#include "drawq/frame.hpp"
#include "support/expect.hpp"

namespace drawq::test {
namespace {

class DeviceChecks : public testing::Test {
protected:
    Texture texture(Format format = Format::rgba8, Size size = {4, 4}) {
        return must(device.create_texture({.size = size, .format = format}));
    }

    Draw draw_with(const Material& material, const Geometry& geometry = {.count = 3},
                   std::uint32_t stride = 0) {
        return {must(device.tables().add(Pipeline{.shader = shader, .vertex = {stride}})),
                must(device.tables().add(material)), must(device.tables().add(geometry))};
    }

    Draw sampling(Texture source) {
        const std::array textures{TextureBinding{source}};
        return draw_with({.textures = textures});
    }

    /// `meanwhile` runs while the draw is queued.
    Error run(const Draw& draw, const View& view = {.size = {4, 4}},
              const std::function<void(Recorder&)>& meanwhile = {}) {
        frame.begin();
        Recorder& recorder = frame.add_pass({.view = view}).add_bucket().recorder();
        recorder.submit(0, draw);
        if (meanwhile) meanwhile(recorder);
        return frame.end().error();
    }

    template <class T>
    static Error error_of(const Result<T>& result) {
        return result.status().error();
    }

    NullDevice device{{.texture_slots = 2, .instancing = true, .compute = true, .max_texture_size = 64}};
    Frame frame{device};
    const Shader shader = must(device.create_shader({.vertex = {"-"}, .fragment = {"-"}}));
    const Shader compute = must(device.create_shader({.compute = {"-"}}));
    const Buffer buffer = must(device.create_buffer(bytes_of(std::array<char, 272>{})));
};

TEST_F(DeviceChecks, BracesWithASizeAloneDescribeAnEmptyTexture) {
    EXPECT_EQ(must(device.size(must(device.create_texture({.size = {4, 2}})))), (Size{4, 2}));
    EXPECT_OK(device.create_texture({.size = {1, 1}, .pixels = {Color{}}}).status());
    EXPECT_EQ(error_of(device.create_texture(Image{{1, 1}, {}})), Error::invalid_argument);
}

TEST_F(DeviceChecks, ATextureNeedsASizeAndPixelsThatFitItsFormat) {
    EXPECT_EQ(error_of(device.create_texture({.size = {0, 4}})), Error::invalid_argument);
    EXPECT_EQ(error_of(device.create_texture({.size = {4, 65}})), Error::limit_exceeded);
    EXPECT_EQ(error_of(device.create_texture({{1, 1}, Format::rgba32f, true})), Error::invalid_argument);
    for (const Format format : {Format::rgba32f, Format::depth, Format::depth_stencil}) {
        EXPECT_EQ(error_of(device.create_texture({{1, 1}, format}, bytes_of(Color{}))),
                  Error::invalid_argument);
    }
}

TEST_F(DeviceChecks, AShaderHasTwoStagesOrCompute) {
    for (const ShaderSource& source :
         {ShaderSource{}, {.vertex = {"-"}}, {.vertex = {"-"}, .fragment = {"-"}, .compute = {"-"}}}) {
        EXPECT_EQ(error_of(device.create_shader(source)), Error::invalid_argument);
    }
    EXPECT_EQ(error_of(NullDevice().create_shader({.compute = {"-"}})), Error::missing_feature);
}

TEST_F(DeviceChecks, ATargetsTexturesMustFitTogether) {
    for (const TargetDesc& desc : {TargetDesc{},
                                   {texture(Format::rgba32f)},
                                   {texture(), texture()},
                                   {texture(), texture(Format::depth, {4, 5})}}) {
        EXPECT_EQ(error_of(device.create_target(desc)), Error::invalid_argument);
    }
    EXPECT_OK(device.create_target({.depth = texture(Format::depth)}).status());
}

TEST_F(DeviceChecks, UpdatesAndCopiesStayWithinTheirResources) {
    const Texture color = texture();
    EXPECT_OK(device.update(color, {3, 3, 1, 1}, bytes_of(Color{})));
    for (const Rect& area : {Rect{4, 3, 1, 1}, {0, -1, 1, 1}, {0x7FFF'FFFF, 0, 1, 1}, {0, 0, 2, 1}}) {
        EXPECT_EQ(device.update(color, area, bytes_of(Color{})).error(), Error::invalid_argument);
    }
    EXPECT_OK(device.update(buffer, 268, bytes_of(1)));
    for (const std::size_t offset : {std::size_t{269}, ~std::size_t{0}}) {
        EXPECT_EQ(device.update(buffer, offset, bytes_of(1)).error(), Error::invalid_argument);
    }
    EXPECT_OK(device.copy(color, texture()));
    for (const Texture to : {color, texture(Format::rgba32f), texture(Format::rgba8, {4, 5})}) {
        EXPECT_EQ(device.copy(color, to).error(), Error::invalid_argument);
    }
}

TEST_F(DeviceChecks, ADispatchNeedsAComputeShaderAndKeepsToTheLimits) {
    const std::array<Buffer, 5> five{buffer, buffer, buffer, buffer, buffer};
    EXPECT_OK(device.dispatch({compute, {65535, 1, 1}, std::span(five).first(4)}));
    EXPECT_EQ(device.dispatch({compute, {1, 65536, 1}}).error(), Error::limit_exceeded);
    EXPECT_EQ(device.dispatch({.shader = compute, .storage = five}).error(), Error::limit_exceeded);
    EXPECT_EQ(device.dispatch({shader}).error(), Error::invalid_argument);
}

TEST_F(DeviceChecks, AHandleStaysStaleWhenItsSlotIsTakenAgain) {
    const Texture old = texture();
    const Draw draw = sampling(old);
    const Target target = must(device.create_target({old}));
    ASSERT_OK(device.destroy(old));
    const Texture fresh = texture();
    EXPECT_EQ(device.destroy(old).error(), Error::stale_handle);
    EXPECT_EQ(device.copy(old, fresh).error(), Error::stale_handle);
    EXPECT_EQ(error_of(device.create_target({old})), Error::stale_handle);
    EXPECT_EQ(run(draw), Error::stale_handle);
    EXPECT_EQ(run(sampling(fresh), {target, {4, 4}}), Error::stale_handle);
    EXPECT_EQ(run(sampling(fresh)), Error::none);
}

TEST_F(DeviceChecks, AHandleOfAnotherDeviceIsStale) {
    NullDevice other;
    const Texture own = texture();
    const Texture foreign = must(other.create_texture({.size = {4, 4}}));
    ASSERT_OK(device.create_target({own}).status());
    EXPECT_EQ(run(sampling(foreign)), Error::stale_handle);
    EXPECT_EQ(run(draw_with({}), {must(other.create_target({foreign})), {4, 4}}), Error::stale_handle);
    EXPECT_EQ(device.destroy(must(other.create_buffer(bytes_of(1)))).error(), Error::stale_handle);
    EXPECT_EQ(device.destroy(must(other.create_shader({.vertex = {"-"}, .fragment = {"-"}}))).error(),
              Error::stale_handle);
}

TEST_F(DeviceChecks, TheErrorForAStaleTextureNamesItAndItsDraw) {
    const Texture hero = must(device.create_texture({.size = {4, 4}, .name = "hero.png"}));
    ASSERT_OK(device.destroy(hero));
    frame.begin();
    Recorder& recorder =
        frame.add_pass({.name = "world", .view = {.size = {4, 4}}}).add_bucket({.name = "actors"}).recorder();
    recorder.label("tree");
    recorder.submit(0, sampling(texture()));
    recorder.label("player");
    recorder.submit(0, sampling(hero));
    EXPECT_EQ(
        frame.end().message(),
        R"(pass "world": bucket "actors": the texture "hero.png" of the draw "player" was destroyed, or never made by this device)");
}

TEST_F(DeviceChecks, ADestroyedResourceServesOnlyTheFramesThatWereOpen) {
    const Draw draw = draw_with({});
    EXPECT_EQ(run(draw, {.size = {4, 4}}, [&](Recorder&) { EXPECT_OK(device.destroy(shader)); }),
              Error::none);
    EXPECT_EQ(run(draw), Error::stale_handle);
}

TEST_F(DeviceChecks, APassMustMatchItsTargetAndNotSampleIt) {
    const Texture color = texture();
    const Target target = must(device.create_target({color}));
    EXPECT_EQ(run(sampling(texture()), {target, {4, 4}}), Error::none);
    EXPECT_EQ(run(sampling(texture()), {target, {4, 5}}), Error::invalid_argument);
    EXPECT_EQ(run(sampling(color), {target, {4, 4}}), Error::invalid_argument);
    EXPECT_EQ(run(sampling(texture(Format::depth_stencil))), Error::invalid_argument);
}

TEST_F(DeviceChecks, RangesStayWithinTheirBuffers) {
    for (const std::uint32_t past : {0U, 1U}) {
        const Error error = past == 0 ? Error::none : Error::invalid_argument;
        const std::array ranges{BufferRange{buffer, 256, 16 + past}};
        EXPECT_EQ(run(draw_with({.buffers = ranges})), error);
        EXPECT_EQ(run(draw_with({}, {{buffer}, 14 + past, 3}, 16)), error);
        EXPECT_EQ(run(draw_with({}, {{buffer, buffer, IndexType::uint16}, 133 + past, 3}, 16)), error);
        EXPECT_EQ(run(draw_with({}, {{buffer, buffer, IndexType::uint32}, 65 + past, 3}, 16)), error);
    }
    EXPECT_EQ(run(draw_with({}, {.count = 3}, 16)), Error::stale_handle);
}

TEST_F(DeviceChecks, AFaultIsFoundInAnyBatchOfALongList) {
    const Texture lost = texture();
    const Shader lost_shader = must(device.create_shader({.vertex = {"-"}, .fragment = {"-"}}));
    const Buffer small = must(device.create_buffer(bytes_of(1)));
    const Geometry mesh{{buffer}, 0, 3};
    // More materials than the check remembers at a time.
    std::vector<Draw> sound(600);
    for (std::size_t i = 0; i < sound.size(); ++i) sound[i] = draw_with({.uniforms = bytes_of(i)}, mesh, 16);
    const std::array textures{TextureBinding{lost}};
    const PipelineId broken = must(device.tables().add(Pipeline{.shader = lost_shader, .vertex = {16}}));
    const std::array cases{std::pair(sound[0], Error::none),
                           std::pair(draw_with({.textures = textures}, mesh, 16), Error::stale_handle),
                           std::pair(Draw{broken, {}, sound[0].geometry}, Error::stale_handle),
                           std::pair(draw_with({}, {{buffer}, 15, 3}, 16), Error::invalid_argument),
                           std::pair(draw_with({}, {{small}, 0, 3}, 16), Error::invalid_argument),
                           std::pair(draw_with({}, mesh, 128), Error::invalid_argument)};
    ASSERT_OK(device.destroy(lost));
    ASSERT_OK(device.destroy(lost_shader));
    for (const auto& [odd, error] : cases) {
        for (const std::uint64_t place : {300U, 600U}) {
            const auto surround = [&, &late = odd](Recorder& recorder) {
                recorder.submit(place, late);
                for (std::size_t i = 0; i < sound.size(); ++i) recorder.submit(i, sound[i]);
            };
            EXPECT_EQ(run(sound[0], {.size = {4, 4}}, surround), error) << place;
        }
    }
}

TEST_F(DeviceChecks, EverySlotOfEveryBatchIsChecked) {
    const PipelineId pipeline = must(device.tables().add(
        Pipeline{.shader = shader, .instance = {4}, .merges = Merges::all, .texture_slots = 2}));
    const std::array sources{texture(), texture(), texture()};
    const std::array draws{sampling(sources[0]), sampling(sources[1]), sampling(sources[2])};
    ASSERT_OK(device.destroy(sources[2]));
    frame.begin();
    Pass& pass = frame.add_pass({.view = {.size = {4, 4}}});
    // Both batches begin with the same material.
    for (const Draw& second : {draws[1], draws[2]}) {
        Recorder& recorder = pass.add_bucket({.is_2d = true}).recorder();
        for (const Draw& draw : {draws[0], second})
            recorder.submit(0, {pipeline, draw.material, draw.geometry}, bytes_of(0));
    }
    EXPECT_EQ(frame.end().error(), Error::stale_handle);
    EXPECT_EQ(frame.stats().batches, 2U);
}

TEST_F(DeviceChecks, AQueuedBufferCannotChangeAndACallbackCannotTouchResources) {
    const Texture color = texture();
    std::vector<Error> errors;
    const auto meddle = [&](Recorder& recorder) {
        EXPECT_EQ(device.update(buffer, 0, bytes_of(1)).error(), Error::resource_queued);
        recorder.submit(1, [&] {
            errors = {device.update(buffer, 0, bytes_of(1)).error(),
                      device.update(color, {0, 0, 1, 1}, bytes_of(1)).error(), error_of(device.read(color)),
                      error_of(device.create_buffer(bytes_of(1))), device.wait().error()};
        });
    };
    EXPECT_EQ(run(draw_with({}, {{buffer}, 0, 3}, 16), {.size = {4, 4}}, meddle), Error::none);
    EXPECT_EQ(errors, std::vector(5, Error::misused_frame));
}

}  // namespace
}  // namespace drawq::test
