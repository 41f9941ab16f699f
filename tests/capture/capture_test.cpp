#include "drawq/capture.hpp"

#include <gtest/gtest.h>
#include <unistd.h>
#include <zstd.h>

#include <fstream>

namespace drawq::capture {
namespace {

Capture small_painting() {
    Capture capture{.size = {8, 8}, .notes = {"a note"}};
    capture.textures.push_back({.name = "dot", .size = {1, 1}, .pixels = Bytes(4, std::byte{200})});
    capture.steps.emplace_back(
        Painting{.clear = Color{}, .shapes = {{.texture = Texture{1}, .area = {0, 0, 1, 1}}}});
    return capture;
}

std::string body_of(const std::string& file) {
    std::string body(ZSTD_getFrameContentSize(&file[12], file.size() - 12), '\0');
    ZSTD_decompress(body.data(), body.size(), &file[12], file.size() - 12);
    return body;
}

/// A file with a good checksum around any bytes.
std::string file_of(const std::string& body) {
    std::string packed(ZSTD_compressBound(body.size()), '\0');
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> packer(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_checksumFlag, 1);
    packed.resize(ZSTD_compress2(packer.get(), packed.data(), packed.size(), body.data(), body.size()));
    return std::string("drawqcap\2\0\0\0", 12) + packed;
}

TEST(CaptureFile, ReadsBackWhatWasWritten) {
    const std::string file = *encode(small_painting());
    const Result<Capture> read = decode(file);
    ASSERT_TRUE(read.ok()) << read.status().message();
    EXPECT_EQ(read->notes, small_painting().notes);
    EXPECT_EQ(read->textures[0].pixels, small_painting().textures[0].pixels);
    EXPECT_EQ(*encode(*read), file);
}

TEST(CaptureFile, RefusesEveryCutAndNoAlteredFileReadsAsAnother) {
    const std::string file = *encode(small_painting());
    for (std::size_t at = 0; at < file.size(); ++at) {
        EXPECT_FALSE(decode(file.substr(0, at)).ok()) << at;
        for (int bit = 0; bit < 8; ++bit) {
            std::string altered = file;
            altered[at] = static_cast<char>(altered[at] ^ 1 << bit);
            const Result<Capture> read = decode(altered);
            EXPECT_TRUE(!read.ok() || *encode(*read) == file) << at;  // zstd has a few unused bits.
        }
    }
    EXPECT_FALSE(decode(file + 'x').ok());
    EXPECT_FALSE(decode(file_of(body_of(file) + 'x')).ok());
}

TEST(CaptureFile, NamesWhatItDoesNotKnow) {
    std::string later = *encode(small_painting());
    later[8] = 3;
    EXPECT_EQ(decode(later).status().message(),
              "this is version 3 of the capture format, but this drawq reads versions 1 and 2");

    std::string body = body_of(*encode(Capture{.size = {1, 1}}));
    body.replace(body.size() - 4, 4, std::string("\1\0\0\0\11", 5));
    EXPECT_EQ(decode(file_of(body)).status().message(), "the capture format has no kind of step 9");

    Capture capture = small_painting();
    capture.textures.push_back({.size = {1, 1}, .format = static_cast<Format>(200)});
    EXPECT_EQ(encode(capture).status().error(), Error::unsupported_file);
}

TEST(CaptureFile, RefusesSizesAndNumbersThatLie) {
    std::string body = body_of(*encode(Capture{.size = {1, 1}}));
    body.replace(8, 4, "\xFF\xFF\xFF\xFF");
    EXPECT_EQ(decode(file_of(body)).status().error(), Error::limit_exceeded);

    NullDevice device;
    Capture huge = small_painting();
    huge.textures.push_back({.size = {32768, 32768}});
    EXPECT_EQ(Player::create(device, huge).status().error(), Error::limit_exceeded);
    Capture dangling = small_painting();
    dangling.textures.clear();
    EXPECT_EQ(Player::create(device, dangling).status().message(), "texture 1 is used, but there are 0");
}

class Taking : public testing::Test {
protected:
    void make_resources() {
        const Shader shader = *device.create_shader({.name = "quads", .vertex = {"v"}, .fragment = {"f"}});
        pipeline = *device.tables().add(Pipeline{.shader = shader,
                                                 .feed = Feed::quads,
                                                 .vertex = {.stride = 4},
                                                 .merges = Merges::all,
                                                 .texture_slots = 4});
        for (std::size_t i = 0; i < 2; ++i) {
            textures[i] = *device.create_texture(
                TextureDesc{.size = {1, 1}, .format = Format::rgba32f, .name = i == 0 ? "a" : "b"});
            materials[i] = *device.tables().add(Material{std::array{TextureBinding{textures[i]}}});
        }
    }

    Pass& add_pass(std::initializer_list<std::size_t> order) {
        Pass& pass = frame.add_pass({.view = {.size = {8, 8}}, .clear = {std::array<float, 4>{}}});
        recorder = &pass.add_bucket({.order = Order::as_submitted, .is_2d = true}).recorder();
        for (const std::size_t i : order) recorder->submit(0, {pipeline, materials[i]}, Bytes(16));
        return pass;
    }

    Result<Capture> take_with(const std::function<void()>& record) {
        return take(frame, Target::none, [&] {
            frame.begin();
            record();
            return frame.end();
        });
    }

    static std::string textures_drawn(const Capture& capture) {
        std::string list;
        for (const Step& step : capture.steps) {
            for (const DrawData& each : std::get<PassData>(step).buckets.at(0).draws) {
                const Texture texture =
                    capture.materials.at(each.draw.material.bits - 1).textures.at(0).texture;
                const TextureData& data = capture.textures.at(static_cast<std::size_t>(texture) - 1);
                list += data.name + std::to_string(std::to_integer<int>(data.pixels.at(0))) + 'x' +
                        std::to_string(each.data.size() / 16) + ' ';
            }
        }
        return list;
    }

    NullDevice device;
    Frame frame{device};
    PipelineId pipeline;
    std::array<Texture, 2> textures{};
    std::array<MaterialId, 2> materials;
    Recorder* recorder = nullptr;
};

TEST_F(Taking, OneCallSavesAFrameThatAPlayerDrawsAgain) {
    const std::filesystem::path path = testing::TempDir() + "drawq-" + std::to_string(getpid()) + ".dqc";
    const Target picture = Target::none;
    const auto draw_frame = [&] {
        frame.begin();
        add_pass({0, 1, 0});
        return frame.end();
    };

    const capture::Sources sources(device);  // Before the resources are made.
    make_resources();
    const Status saved = capture::save(path, frame, picture, draw_frame);
    ASSERT_TRUE(saved.ok()) << saved.message();
    EXPECT_FALSE(frame.options().explain);

    std::ifstream file(path, std::ios::binary);
    Result<Player> player =
        Player::create(device, *decode(std::string(std::istreambuf_iterator<char>(file), {})));
    remove(path);
    ASSERT_TRUE(player.ok()) << player.status().message();
    for (const auto& [batching, calls] : {std::pair(Batching::none, 3U), {Batching::reorder, 1U}}) {
        frame.options().batching = batching;
        frame.begin();
        ASSERT_TRUE(player->play(frame, picture, {8, 8}).ok());
        ASSERT_TRUE(frame.end().ok());
        EXPECT_EQ(frame.stats().draw_calls, calls);
    }
}

TEST_F(Taking, EachPassGetsTheContentsThatItSaw) {
    const Sources sources(device);
    make_resources();
    const Result<Capture> capture = take_with([&] {
        ASSERT_TRUE(add_pass({0}).finish().ok());
        ASSERT_TRUE(device.update(textures[0], {0, 0, 1, 1}, Bytes(16, std::byte{7})).ok());
        add_pass({0});
        recorder->submit(0, [] {});
    });
    ASSERT_TRUE(capture.ok()) << capture.status().message();
    EXPECT_EQ(textures_drawn(*capture), "a0x1 a7x1 ");
    EXPECT_EQ(capture->notes, std::vector<std::string>{"what a callback draws is left out"});
}

TEST_F(Taking, KeptDrawsGetTheirOwnTexturesBack) {
    const Sources sources(device);
    make_resources();
    frame.begin();
    const KeptDraws kept = *add_pass({0, 0, 1, 0}).keep();
    ASSERT_TRUE(frame.end().ok());
    const Result<Capture> capture = take_with([&] { add_pass({}).add_kept(kept); });
    ASSERT_TRUE(capture.ok()) << capture.status().message();
    EXPECT_EQ(textures_drawn(*capture), "a0x2 b0x1 a0x1 ");
}

TEST_F(Taking, AResourceWithNoSourceIsAnError) {
    make_resources();
    const Sources sources(device);
    const Status failure = take_with([&] { add_pass({0}); }).status();
    EXPECT_EQ(failure.error(), Error::missing_feature);
    EXPECT_NE(failure.message().find("made before the capture::Sources"), std::string::npos);
}

}  // namespace
}  // namespace drawq::capture
