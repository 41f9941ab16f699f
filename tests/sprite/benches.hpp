// A canvas on a back end that only takes notes, and a canvas on a real device.
#pragma once

#include <cstring>
#include <functional>
#include <random>
#include <vector>

#include "drawq/sprite/tree.hpp"
#include "support/screen.hpp"

namespace drawq::sprite {

using test::must;
using test::pixel;

inline constexpr Color red{255, 0, 0};
inline constexpr Color green{0, 255, 0};
inline constexpr Color blue{0, 0, 255};
inline constexpr Color black{0, 0, 0};
inline constexpr Color white{};

inline const FrameOptions unbatched{.batching = Batching::none};
inline const FrameOptions adjacent_one_slot{.batching = Batching::adjacent, .texture_slots = 1};
inline const FrameOptions reorder_one_slot{.texture_slots = 1};

/// A user's own back end, with handles that mean nothing.
class Notebook final : public Backend, private CommandVisitor {
public:
    struct Quad {
        std::array<QuadVertex, 4> corners;
        Texture texture;
        Target target;
        Rect scissor;
        MaterialId material;
        std::size_t callbacks_before;
    };

    [[nodiscard]] Capabilities capabilities() const override { return {.texture_slots = 8}; }

    /// No test draws with the texture of a target.
    [[nodiscard]] std::optional<TargetDesc> textures_of(Target target) const override {
        return TargetDesc{.color = static_cast<Texture>(static_cast<std::uint64_t>(target) + 8'000'000)};
    }

    Status begin_frame() override {
        quads.clear();
        callbacks_ = 0;
        return {};
    }

    Result<CallCounts> execute(const CommandList& list) override {
        list_ = &list;
        calls_ = 0;
        list.visit(*this);
        return CallCounts{.draw_calls = calls_};
    }

    std::vector<Quad> quads;

private:
    void bind_pipeline(PipelineId, const Pipeline&, std::uint32_t) override {}
    void bind_texture(std::uint32_t unit, const TextureBinding& binding) override {
        units_.at(unit) = binding.texture;
    }
    void bind_uniforms(MaterialId id, const Material&) override { material_ = id; }
    void bind_data(std::size_t offset) override { offset_ = offset; }
    void set_scissor(const Rect& scissor) override { scissor_ = scissor; }
    void draw(const Call&) override { ADD_FAILURE() << "a canvas draws only quads"; }
    void call_back(const Callback& callback) override {
        ++callbacks_;
        callback();
    }
    void draw_quads(std::uint32_t first, std::uint32_t count) override {
        ++calls_;
        for (std::size_t i = first; i < first + count; ++i) {
            std::array<QuadVertex, 4> corners;
            std::memcpy(corners.data(), &list_->data()[offset_ + i * sizeof corners], sizeof corners);
            quads.push_back(
                {corners, units_.at(corners[0].slot), list_->view().target, scissor_, material_, callbacks_});
        }
    }

    const CommandList* list_ = nullptr;
    std::array<Texture, max_textures> units_{};
    std::size_t offset_ = 0;
    Rect scissor_;
    MaterialId material_;
    std::size_t callbacks_ = 0;
    std::uint64_t calls_ = 0;
};

inline Status run_frame(Frame& frame, Canvas& canvas, const Surface& surface, const FrameOptions& options,
                        const std::function<void()>& draw) {
    frame.options() = options;
    frame.begin();
    canvas.begin(frame, surface);
    draw();
    return frame.end();
}

class PaperTest : public testing::Test {
protected:
    Status attempt(const std::function<void()>& draw, const FrameOptions& options = unbatched) {
        return run_frame(frame, canvas, {.size = size}, options, draw);
    }
    FrameStats run(const std::function<void()>& draw, const FrameOptions& options = unbatched) {
        EXPECT_OK(attempt(draw, options));
        return frame.stats();
    }

    /// The numbers of the textures, in the order that they were drawn.
    [[nodiscard]] std::vector<int> drawn() const {
        std::vector<int> numbers;
        numbers.reserve(notebook.quads.size());
        for (const Notebook::Quad& quad : notebook.quads) numbers.push_back(static_cast<int>(quad.texture));
        return numbers;
    }

    static Sprite numbered(int number, int width = 10, int height = 10) {
        return {static_cast<Texture>(number), {.area = {0, 0, width, height}}};
    }

    static constexpr int white_number = 9'999'999;
    Size size{800, 600};
    Notebook notebook;
    Canvas canvas{notebook, {Shader{1}, Shader{2}, Texture{white_number}}};
    Frame frame{notebook};
};

class PixelTest : public test::DeviceTest {
protected:
    void TearDown() override {
        for (const Texture texture : textures_) EXPECT_OK(device().destroy(texture));
    }

    /// One canvas serves all tests of a device, since compiling its shaders takes longer than a test.
    static Canvas& canvas() {
        struct Canvases : testing::Environment {
            void TearDown() override { open.clear(); }
            std::map<test::DeviceKind, Canvas> open;
        };
        // Environments are torn down in reverse, so this goes before the devices.
        static auto* const canvases = static_cast<Canvases*>(testing::AddGlobalTestEnvironment(new Canvases));
        if (!canvases->open.contains(GetParam()))
            canvases->open.emplace(GetParam(), must(Canvas::create(device())));
        return canvases->open.at(GetParam());
    }

    Sprite upload(Size size, std::vector<Color> pixels) {
        const Sprite sprite = must(create_sprite(device(), {size, std::move(pixels)}));
        keep(sprite.texture);
        return sprite;
    }
    /// Until the end of the test.
    Texture keep(Texture texture) { return textures_.emplace_back(texture); }

    /// As stored: premultiplied.
    Image render(Size size, Color ground, const std::function<void()>& draw,
                 const FrameOptions& options = {}) {
        const test::Screen target(device(), size, screen_kind);
        EXPECT_OK(run_frame(frame, canvas(), {.target = target.target(), .size = size, .clear = ground},
                            options, draw));
        return target.read();
    }

    Frame frame{device()};
    test::ScreenKind screen_kind = test::default_screen_kind();  ///< What `render` draws into.

private:
    std::vector<Texture> textures_;
};

inline std::ptrdiff_t count_of(const Image& image, Color color) {
    return std::count(image.pixels.begin(), image.pixels.end(), color);
}

inline testing::AssertionResult is_within_one(Color got, Color wanted) {
    const int most = std::max({std::abs(got.r - wanted.r), std::abs(got.g - wanted.g),
                               std::abs(got.b - wanted.b), std::abs(got.a - wanted.a)});
    if (most <= 1) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << testing::PrintToString(got) << " is not " << testing::PrintToString(wanted);
}

/// The same numbers with every standard library.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    int below(int limit) { return static_cast<int>(engine_() % static_cast<std::uint32_t>(limit)); }
    bool one_in(int chances) { return below(chances) == 0; }
    float between(float least, float most) {
        return least + (most - least) * static_cast<float>(below(1 << 20)) / (1 << 20);
    }
    Color color() { return {level(), level(), level(), level()}; }
    template <class List>
    auto pick(const List& list) {
        return list[static_cast<std::size_t>(below(static_cast<int>(list.size())))];
    }

private:
    std::uint8_t level() { return static_cast<std::uint8_t>(below(256)); }
    std::mt19937 engine_;
};

}  // namespace drawq::sprite
