// The C interface beside C++, on the null device, so that no driver's time hides the difference.
#include <random>

#include "drawq/drawq.h"
#include "drawq/presets.hpp"
#include "drawq/sprite/canvas.hpp"
#include "support/race.hpp"

namespace drawq::bench {
namespace {

constexpr std::size_t many = 100'000;

void require_ok(drawq_status status) {
    if (status != DRAWQ_OK) require(false, drawq_status_name(status));
}

void print_row(std::string_view work, const Contender& from_cpp, const Contender& from_c,
               std::size_t items = many) {
    const std::vector<double> ns = race({from_cpp, from_c}, items, 21);
    fmt::print("| {} | {:.2f} | {:.2f} | {:.2f}x |\n", work, ns[0], ns[1], ns[1] / ns[0]);
}

std::vector<std::uint64_t> random_keys(std::size_t count) {
    std::vector<std::uint64_t> keys(count);
    std::ranges::generate(keys, std::mt19937_64(1));
    return keys;
}

void race_sort() {
    const std::vector<std::uint64_t> keys = random_keys(many);
    std::vector<std::uint32_t> expected(many);
    std::vector<std::uint32_t> order(many);
    Sorter sorter;
    drawq_sorter* const handle = drawq_sorter_create();
    for (const std::size_t count : {std::size_t{16}, std::size_t{1000}, many}) {
        print_row(
            fmt::format("sort {} keys", count),
            [&] {
                for (std::size_t i = 0; i < many; i += count)
                    require(sorter.sort_into({&expected[i], count}, {&keys[i], count}));
            },
            [&] {
                for (std::size_t i = 0; i < many; i += count)
                    require_ok(drawq_sort(handle, &keys[i], count, &order[i]));
            });
        require(order == expected, "the orders differ");
    }
    drawq_sorter_destroy(handle);
}

void race_pack() {
    const std::vector<std::uint64_t> numbers = random_keys(many);
    std::vector<std::uint64_t> expected(many);
    std::vector<std::uint64_t> keys(many);
    drawq_layout* layout = nullptr;
    require_ok(drawq_layout_create_preset(DRAWQ_PRESET_OPAQUE, &layout, nullptr));
    std::vector<std::array<drawq_value, 5>> values;
    values.reserve(many);
    for (const std::uint64_t n : numbers)
        values.push_back({{{n % 4}, {n % 99}, {n % 999}, {n % 9999}, {.f = static_cast<float>(n % 777)}}});
    const Contender from_cpp = [&] {
        for (std::size_t i = 0; i < many; ++i) {
            const auto& [layer, pipeline, material, geometry, depth] = values[i];
            const Packed<std::uint64_t> key =
                preset::Opaque::pack(layer.u, pipeline.u, material.u, geometry.u, depth.f);
            require(key.overflow == nullptr, "a key overflowed");
            expected[i] = key.key;
        }
    };
    print_row("pack 5 fields, a call a key", from_cpp, [&] {
        for (std::size_t i = 0; i < many; ++i)
            require_ok(drawq_pack(layout, values[i].data(), 5, &keys[i], 1, nullptr));
    });
    require(keys == expected, "the keys differ");
    keys.assign(many, 0);
    print_row("pack 5 fields, one call", from_cpp, [&] {
        require_ok(drawq_pack(layout, values[0].data(), 5 * many, keys.data(), many, nullptr));
    });
    require(keys == expected, "the keys differ");
    drawq_layout_destroy(layout);
}

/// A null device and a frame on each side. Its contenders are whole frames.
struct Sides {
    Sides() {
        require_ok(drawq_null_create(nullptr, &c_device, nullptr));
        require_ok(drawq_frame_create(c_device, nullptr, nullptr, &c_frame, nullptr));
    }
    ~Sides() {
        drawq_frame_destroy(c_frame);
        drawq_backend_destroy(c_device);
    }

    void print(std::string_view work, const Contender& from_cpp, const Contender& from_c) {
        print_row(
            work,
            [&] {
                frame.begin();
                from_cpp();
                require(frame.end());
            },
            [&] {
                require_ok(drawq_frame_begin(c_frame, nullptr));
                from_c();
                require_ok(drawq_frame_end(c_frame, nullptr));
            });
        const drawq_stats stats = drawq_frame_stats(c_frame);
        require(stats.submitted == many && stats.draw_calls == frame.stats().draw_calls &&
                    stats.data_bytes == frame.stats().data_bytes,
                "the frames differ");
    }

    NullDevice device;
    Frame frame{device};
    drawq_backend* c_device = nullptr;
    drawq_frame* c_frame = nullptr;
};

void race_submit() {
    Sides sides;
    Pipeline pipeline{.shader = value_of(sides.device.create_shader({.vertex = {"v"}, .fragment = {"f"}})),
                      .instance = {48},
                      .merges = Merges::all};
    auto c_pipeline = std::bit_cast<drawq_pipeline>(pipeline);
    const drawq_shader_source source{nullptr, {"v", nullptr, 0}, {"f", nullptr, 0}, {}, false, false};
    require_ok(drawq_create_shader(sides.c_device, &source, &c_pipeline.shader, nullptr));
    const Draw draw{.pipeline = value_of(sides.device.tables().add(pipeline)),
                    .geometry = value_of(sides.device.tables().add(Geometry{.count = 3}))};
    drawq_draw c_draw{};
    drawq_geometry triangle{};
    triangle.count = 3;
    require_ok(drawq_add_pipeline(sides.c_device, &c_pipeline, &c_draw.pipeline, nullptr));
    require_ok(drawq_add_geometry(sides.c_device, &triangle, &c_draw.geometry, nullptr));

    const std::vector<std::uint64_t> keys = random_keys(many);
    const std::vector<std::array<float, 12>> places(many);
    const Contender from_cpp = [&] {
        Recorder& recorder = sides.frame.add_pass({.view = {.size = {64, 64}}}).add_bucket().recorder();
        for (std::size_t i = 0; i < many; ++i) recorder.submit(keys[i], draw, bytes_of(places[i]));
    };
    const auto c_recorder = [&] {
        drawq_pass_desc desc{};
        desc.view.size = {64, 64};
        drawq_pass* pass = nullptr;
        drawq_bucket* bucket = nullptr;
        require_ok(drawq_frame_add_pass(sides.c_frame, &desc, &pass, nullptr));
        require_ok(drawq_pass_add_bucket(pass, nullptr, &bucket, nullptr));
        return drawq_bucket_recorder(bucket, 0);
    };
    sides.print("a frame of draws, `drawq_submit`", from_cpp, [&] {
        drawq_recorder* const recorder = c_recorder();
        for (std::size_t i = 0; i < many; ++i) drawq_submit(recorder, keys[i], &c_draw, &places[i], 48);
    });
    const drawq_submissions all{many,          keys.data(), nullptr, &c_draw, true,
                                places.data(), 48,          0,       nullptr, false};
    sides.print("a frame of draws, `drawq_submit_many`", from_cpp,
                [&] { drawq_submit_many(c_recorder(), &all); });
}

void race_sprites() {
    Sides sides;
    const Image image{{16, 16}, std::vector<Color>(256, {9, 9, 9, 200})};
    const sprite::Sprite art = value_of(sprite::create_sprite(sides.device, image));
    sprite::Canvas canvas = value_of(sprite::Canvas::create(sides.device));
    const std::vector<drawq_color> pixels(256, {9, 9, 9, 200});
    drawq_sprite c_art{};
    drawq_canvas* c_canvas = nullptr;
    require_ok(drawq_create_sprite(sides.c_device, {16, 16}, pixels.data(), nullptr, &c_art, nullptr));
    require_ok(drawq_canvas_create(sides.c_device, nullptr, &c_canvas, nullptr));

    std::vector<sprite::Vec2> places;
    std::vector<drawq_vec2> c_places;
    for (const std::uint64_t n : random_keys(many)) {
        places.push_back({static_cast<float>(n % 9973) / 8 + 16, static_cast<float>(n % 5501) / 8 + 16});
        c_places.push_back({places.back().x, places.back().y});
    }
    const drawq_surface surface{nullptr, 0, {1280, 720}, false, {}, 0, false};
    const auto print = [&](std::string_view work, const Contender& from_cpp, const Contender& from_c) {
        sides.print(
            work,
            [&] {
                canvas.begin(sides.frame, {.size = {1280, 720}});
                from_cpp();
            },
            [&] {
                require_ok(drawq_canvas_begin(c_canvas, sides.c_frame, &surface, nullptr, nullptr));
                from_c();
            });
    };
    print(
        "a frame of sprites, a call each",
        [&] {
            for (const auto [x, y] : places) canvas.draw(art, sprite::translate(x, y));
        },
        [&] {
            for (const drawq_vec2 at : c_places) {
                const drawq_transform place{{1, 0}, {0, 1}, at};
                drawq_canvas_draw(c_canvas, &c_art, &place, nullptr);
            }
        });
    print(
        "the same, turned and tinted",
        [&] {
            for (const auto [x, y] : places)
                canvas.draw(art, sprite::translate(x, y) * sprite::rotate(x),
                            {.color = {static_cast<std::uint8_t>(y / 4), 9, 9}});
        },
        [&] {
            drawq_style style{};
            for (const auto [x, y] : c_places) {
                const drawq_transform place = drawq_place(x, y, x, 1, 1);
                style.color = {static_cast<std::uint8_t>(y / 4), 9, 9, 255};
                drawq_canvas_draw(c_canvas, &c_art, &place, &style);
            }
        });
    const drawq_crowd crowd{many, c_places.data(), nullptr, nullptr, nullptr, nullptr};
    print(
        "a frame of sprites, the bulk call", [&] { canvas.draw({&art, 1}, sprite::Crowd{places}); },
        [&] { drawq_canvas_draw_crowd(c_canvas, &c_art, 1, &crowd, nullptr); });
    drawq_canvas_destroy(c_canvas);
}

}  // namespace
}  // namespace drawq::bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a benchmark may end by one
    using namespace drawq::bench;
    fmt::print(
        "\n## Nanoseconds a key, draw or sprite\n\n| Work | C++ | C | C over C++ |\n|---|--:|--:|--:|\n");
    return run_sections(
        argc, argv,
        {{"sort", race_sort}, {"pack", race_pack}, {"submit", race_submit}, {"sprites", race_sprites}});
}
