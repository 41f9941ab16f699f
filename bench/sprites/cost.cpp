// What a sprite costs the CPU, from the user's call to the end of the frame, on a GL driver that draws
// nothing.
#include <atomic>
#include <bit>
#include <random>

#include "drawq/gl.hpp"
#include "sprites/sections.hpp"
#include "support/picture_scene.hpp"

namespace drawq::bench {
namespace {

constexpr Size screen_size{1280, 720};
constexpr int side = 16;
constexpr int frames_in_atlas = 16;

struct Members {
    explicit Members(std::size_t count) {
        std::minstd_rand random(1);
        const auto below = [&](int limit) {
            return static_cast<float>(random() % 65536) / 65536 * static_cast<float>(limit);
        };
        for (std::size_t i = 0; i < count; ++i) {
            positions.push_back({below(screen_size.width), below(screen_size.height)});
            rotations.push_back(below(360));
            const auto level = [&] { return static_cast<std::uint8_t>(random()); };
            colors.push_back({level(), level(), level(), 200});
            frames.push_back(static_cast<std::uint32_t>(random() % frames_in_atlas));
        }
    }

    std::vector<sprite::Vec2> positions;
    std::vector<float> rotations;
    std::vector<Color> colors;
    std::vector<std::uint32_t> frames;
};

/// The least that any library could do: it writes one 40-byte record a sprite.
class BareLoop {
public:
    void run(const Members& members) {
        records_.resize(members.positions.size());
        // Field by field: a whole record would be put together on the stack, and stall on the way out.
        Record* record = records_.data();
        const Color* color = members.colors.data();
        for (const auto [x, y] : members.positions) {
            record->axes = {side, 0, 0, side};
            record->origin = {x, y};
            record->texels = 0x0010'0010'0000'0000;
            record->color_and_slot = std::bit_cast<std::uint32_t>(*color++);
            ++record;
        }
        // The compiler must keep the writes, since a signal handler could now read them.
        published = records_.data();
        std::atomic_signal_fence(std::memory_order_seq_cst);
    }

private:
    static inline const void* volatile published = nullptr;

    struct Record {
        std::array<float, 4> axes;
        sprite::Vec2 origin;
        std::uint64_t texels;
        std::uint64_t color_and_slot;
    };
    static_assert(sizeof(Record) == 40);
    std::vector<Record> records_;
};

Image atlas_picture() {
    Image atlas{{side, side * frames_in_atlas}, {}};
    for (std::size_t i = 0; i < frames_in_atlas; ++i) {
        const Image frame = disc(i);
        atlas.pixels.insert(atlas.pixels.end(), frame.pixels.begin(), frame.pixels.end());
    }
    return atlas;
}

class CostStage {
public:
    CostStage()
        : device_(open_device_that_draws_nothing()),
          canvas(value_of(sprite::Canvas::create(*device_))),
          frame(*device_),
          screen_(*device_, screen_size) {
        const Texture atlas = value_of(sprite::create_sprite(*device_, atlas_picture())).texture;
        for (int i = 0; i < frames_in_atlas; ++i) {
            sprites.push_back({atlas, {.area = {0, side * i, side, side}, .pivot = {0.5F, 0.5F}}});
        }
    }

    template <class Draw>
    Contender frame_of(std::size_t count, Draw draw) {
        return [this, count, draw] {
            frame.begin();
            canvas.begin(frame, {.target = screen_.target(), .size = screen_size, .clear = Color{}});
            draw();
            require(frame.end());
            require(frame.stats().submitted == count && frame.stats().draw_calls == 1,
                    "not all was drawn in one call");
        };
    }

private:
    std::unique_ptr<gl::Device> device_;

public:
    sprite::Canvas canvas;
    Frame frame;
    std::vector<sprite::Sprite> sprites;

private:
    Screen screen_;
};

Contender through_sdl(SdlScreen& sdl, SDL_Texture* atlas, const Members& members, bool is_turned) {
    return [&sdl, atlas, &members, is_turned] {
        SDL_Renderer* const renderer = sdl.enter();
        SDL_SetTextureColorMod(atlas, 255, 255, 255);
        SDL_RenderClear(renderer);
        for (std::size_t i = 0; i < members.positions.size(); ++i) {
            const SDL_FRect place{members.positions[i].x - side / 2.0F, members.positions[i].y - side / 2.0F,
                                  side, side};
            const SDL_Rect area{0, is_turned ? side * static_cast<int>(members.frames[i]) : 0, side, side};
            if (is_turned) {
                SDL_SetTextureColorMod(atlas, members.colors[i].r, members.colors[i].g, members.colors[i].b);
                SDL_SetTextureAlphaMod(atlas, members.colors[i].a);
                SDL_RenderCopyExF(renderer, atlas, &area, &place, members.rotations[i], nullptr,
                                  SDL_FLIP_NONE);
            } else {
                SDL_RenderCopyF(renderer, atlas, &area, &place);
            }
        }
        SDL_RenderFlush(renderer);
    };
}

/// Small frames are run many times over, so that switching GL contexts is no part of their time.
Contender repeated(std::size_t times, Contender once) {
    return [times, once = std::move(once)] {
        for (std::size_t i = 0; i < times; ++i) once();
    };
}

}  // namespace

std::unique_ptr<gl::Device> open_device_that_draws_nothing() {
    std::unique_ptr<gl::Device> device = value_of(gl::Device::create());
    require(device->name().starts_with("NOOP"), "this section needs Mesa, which can be told to draw nothing");
    return device;
}

void measure_sprite_cost() {
    SdlScreen sdl(screen_size);
    SDL_Texture* const sdl_atlas = sdl.upload(atlas_picture());
    CostStage stage;
    sprite::Canvas& canvas = stage.canvas;
    BareLoop bare;
    fmt::print(
        "\n## Nanoseconds a sprite, with no rasterising\n\n| Sprites | Scene | Bare loop | SDL2 | "
        "`Canvas::draw` | "
        "Bulk call | `draw` over the loop | Bulk over the loop | SDL2 over `draw` | Bytes |\n"
        "|--:|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    for (const std::size_t count : {1'000U, 100'000U, 1'000'000U}) {
        const Members members(count);
        const std::size_t times = std::max<std::size_t>(1, 100'000 / count);
        const auto plain = [&] {
            for (const auto [x, y] : members.positions)
                canvas.draw(stage.sprites[0], sprite::translate(x, y));
        };
        const auto turned = [&] {
            for (std::size_t i = 0; i < count; ++i) {
                const auto [x, y] = members.positions[i];
                canvas.draw(stage.sprites[members.frames[i]],
                            sprite::translate(x, y) * sprite::rotate(members.rotations[i]),
                            {.color = members.colors[i]});
            }
        };
        for (const bool is_turned : {false, true}) {
            const sprite::Crowd crowd =
                is_turned
                    ? sprite::Crowd{members.positions, members.rotations, {}, members.colors, members.frames}
                    : sprite::Crowd{members.positions};
            const std::vector<double> ns = race(
                {repeated(times, [&] { bare.run(members); }),
                 repeated(times, through_sdl(sdl, sdl_atlas, members, is_turned)),
                 repeated(times, is_turned ? stage.frame_of(count, turned) : stage.frame_of(count, plain)),
                 repeated(times, stage.frame_of(count, [&] { canvas.draw(stage.sprites, crowd); }))},
                count * times, count > 100'000 ? 5 : 15);
            fmt::print("| {} | {} | {:.1f} | {:.0f} | {:.1f} | {:.1f} | {:.1f} | {:.1f} | {:.1f} | {} |\n",
                       count, is_turned ? "turned and tinted, 16 frames" : "one picture", ns[0], ns[1], ns[2],
                       ns[3], ns[2] / ns[0], ns[3] / ns[0], ns[1] / ns[2],
                       stage.frame.stats().data_bytes / count);
        }
    }
}

void measure_sprite_threads() {
    constexpr std::size_t count = 500'000;
    constexpr std::size_t jobs = 16;
    const Members members(count);
    CostStage stage;
    const Contender draw = stage.frame_of(count, [&] {
        stage.canvas.draw_in_parallel(jobs, [&](sprite::Canvas& part, std::size_t job) {
            for (std::size_t i = job * count / jobs; i < (job + 1) * count / jobs; ++i) {
                const auto [x, y] = members.positions[i];
                part.draw(stage.sprites[members.frames[i]],
                          sprite::translate(x, y) * sprite::rotate(members.rotations[i]));
            }
        });
    });
    const auto with = [&](const ParallelFor& threads) {
        return [&, threads] {
            stage.frame.options().parallel_for = threads;
            draw();
        };
    };
    const std::vector<double> ns = race({with({}), with(on_threads(2))}, count, 15);
    fmt::print(
        "\n## 500,000 turned sprites in 16 jobs, in nanoseconds a sprite\n\n| One thread | Two | Ratio |\n"
        "|--:|--:|--:|\n| {:.1f} | {:.1f} | {:.2f}x |\n",
        ns[0], ns[1], ns[0] / ns[1]);
}

}  // namespace drawq::bench
