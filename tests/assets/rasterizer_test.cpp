// Random maps, against the pictures that Tiled 1.8's own tmxrasterizer makes of them.
#include <array>
#include <cstdlib>
#include <sstream>

#include "assets/maps.hpp"

namespace drawq::test {
namespace {

/// It stays clear of the differences that docs/formats.md lists.
class RandomMap {
public:
    explicit RandomMap(unsigned seed) : random_(seed), orientation_(seed % 4) {}

    Image noise(Size size) {
        Image image = numbered_image(size);
        const auto level = [this] { return static_cast<std::uint8_t>(between(0, 3) * 85); };
        for (Color& pixel : image.pixels)
            pixel = {level(), level(), level(), between(0, 4) == 0 ? std::uint8_t{0} : pixel.a};
        return image;
    }

    std::string text() {
        const bool infinite = orientation_ != isometric && between(0, 2) == 0;
        const auto side = [this] {
            return between(3, 8) * 2 + (orientation_ == isometric ? 0 : between(0, 1));
        };
        const Size cells{between(1, 7), between(1, 7)};
        out_ << "<map orientation='"
             << std::array{"orthogonal", "isometric", "staggered", "hexagonal"}[orientation_]
             << "' renderorder='" << one_of({"right-down", "right-up", "left-down", "left-up"}) << "' width='"
             << cells.width << "' height='" << cells.height << "' tilewidth='" << side() << "' tileheight='"
             << side() << "' infinite='" << infinite << "' hexsidelength='" << between(0, 2) * 2
             << "' staggeraxis='" << one_of({"x", "y"}) << "' staggerindex='" << one_of({"odd", "even"})
             << "'>\n";
        write_tilesets();
        open_layer("group") << ">\n";
        open_layer("imagelayer") << " repeatx='" << between(0, 1) << "' repeaty='" << between(0, 1)
                                 << "'><image source='small.bmp'/></imagelayer>\n";
        write_tile_layer(cells, infinite);
        out_ << "</group>\n";
        write_objects();
        out_ << "</map>\n";
        return out_.str();
    }

    int between(int low, int high) {
        return low + static_cast<int>(random_() % static_cast<unsigned>(high - low + 1));
    }

private:
    static constexpr unsigned isometric = 1;
    static constexpr unsigned hexagonal = 3;

    const char* one_of(std::initializer_list<const char*> words) {
        return words.begin()[random_() % words.size()];
    }

    unsigned gid() {
        // A turn of 60 degrees leaves some pixels to rounding.
        const auto flags = static_cast<unsigned>(
            orientation_ == hexagonal ? between(0, 3) * 4 + between(0, 1) * 3 : between(0, 15));
        return flags << 28 | static_cast<unsigned>(between(0, 4) == 0 ? 204 : between(1, 7));
    }

    void write_tilesets() {
        out_ << "<tileset firstgid='1' tilewidth='" << between(3, 9) * 2 << "' tileheight='"
             << between(3, 9) * 2 << "' margin='" << between(0, 2) << "' spacing='" << between(0, 2)
             << "' objectalignment='"
             << one_of({"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft",
                        "bottom", "bottomright"})
             << "'><tileoffset x='" << between(-3, 3) << "' y='" << between(-3, 3)
             << "'/><image source='large.bmp' trans='ff00ff'/><tile id='0'><animation><frame tileid='1' "
                "duration='100'/>"
                "<frame tileid='8' duration='50'/></animation></tile></tileset>\n"
                "<tileset firstgid='200'><tile id='4'><image source='small.bmp'/></tile></tileset>\n";
    }

    std::ostream& open_layer(const char* kind) {
        return out_ << '<' << kind << " offsetx='" << between(-9, 9) << "' offsety='" << between(-9, 9)
                    << "' opacity='" << one_of({"1", "1", "0.5"}) << "' tintcolor='"
                    << one_of({"#ffffff", "#ff8040"}) << "'";
    }

    void write_cells(int count) {
        for (int i = 0; i < count; ++i) out_ << (i > 0 ? "," : "") << (between(0, 3) == 0 ? 0 : gid());
    }

    void write_tile_layer(Size cells, bool infinite) {
        open_layer("layer") << " width='" << cells.width << "' height='" << cells.height
                            << "'><data encoding='csv'>";
        if (infinite) {
            for (const int left : {between(-5, -1) * 4, 0}) {
                out_ << "<chunk x='" << left << "' y='" << between(-2, 4) * 4 << "' width='4' height='4'>";
                write_cells(16);
                out_ << "</chunk>";
            }
        } else {
            write_cells(cells.width * cells.height);
        }
        out_ << "</data></layer>\n";
    }

    void write_objects() {
        open_layer("objectgroup") << " draworder='" << one_of({"index", "topdown"}) << "'>\n";
        for (int i = 0; i < 4; ++i) {
            // The isometric projection would put other positions halfway between pixels.
            const int x = between(0, 30) * 2;
            out_ << "<object x='" << x << "' y='" << (orientation_ == isometric ? x : between(0, 60));
            if (i == 0) {
                out_ << "' gid='204' width='" << between(2, 20) * 2 << "' height='" << between(2, 20) * 2
                     << "'/>\n";
            } else {
                out_ << "' gid='" << gid() << "' rotation='" << between(-1, 2) * 90 << "'/>\n";
            }
        }
        out_ << "</objectgroup>\n";
    }

    std::mt19937 random_;
    unsigned orientation_;
    std::ostringstream out_;
};

TEST(Rasterizer, DrawsRandomMapsAsWeDo) {
    if (std::string_view(DRAWQ_TMXRASTERIZER).ends_with("NOTFOUND"))
        GTEST_SKIP() << "tmxrasterizer is not installed";
    ScratchFolder folder;
    const std::string command = "cd '" + folder.path().string() +
                                "' && QT_QPA_PLATFORM=offscreen '" DRAWQ_TMXRASTERIZER
                                "' 2>log --no-smoothing m.tmx out.png --advance-animations ";
    for (unsigned seed = 0; seed < 48; ++seed) {
        RandomMap random(seed);
        folder.write("large.bmp", bmp_of(random.noise({70, 70})));
        folder.write("small.bmp", bmp_of(random.noise({14, 22})));
        const std::string text = random.text();
        const assets::Map map = must(assets::read_map(folder.write("m.tmx", text)));
        const int milliseconds = random.between(0, 9) * 50;
        ASSERT_EQ(std::system((command + std::to_string(milliseconds)).c_str()), 0);

        const Image expected = must(assets::read_image(folder.path() / "out.png"));
        const Image painted = paint(map, milliseconds / 1000.0);
        ASSERT_EQ(painted.size, expected.size) << text;
        EXPECT_EQ(count_unlike(painted, expected), 0) << "seed " << seed << '\n' << text;
    }
}

}  // namespace
}  // namespace drawq::test
