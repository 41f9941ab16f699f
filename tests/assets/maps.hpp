// Small maps whose pictures can be written as numbers.
#pragma once

#include <string>

#include "assets/files.hpp"
#include "assets/paint.hpp"

namespace drawq::test {

/// Its tiles, with ids from 1, are [1 2 / 7 8], [3 4 / 9 10] and [5 6 / 11 12].
inline constexpr const char* three_tiles =
    R"(<tileset firstgid="1" name="three" tilewidth="2" tileheight="2"><image source="three.png"/></tileset>)";

/// Cells of 2x2. The tileset is on line 2, and `body` begins on line 3.
inline std::string tmx_of(Size cells, const std::string& body, const std::string& tilesets = three_tiles) {
    return "<map width=\"" + std::to_string(cells.width) + "\" height=\"" + std::to_string(cells.height) +
           "\" tilewidth=\"2\" tileheight=\"2\">\n" + tilesets + "\n" + body + "</map>";
}

inline std::string layer_of(Size cells, const std::string& data,
                            const std::string& format = "encoding=\"csv\"") {
    return "<layer width=\"" + std::to_string(cells.width) + "\" height=\"" + std::to_string(cells.height) +
           "\"><data " + format + ">" + data + "</data></layer>";
}

/// Beside it lie three.png, square.png, which is [1 2 / 3 4], and `others`.
inline Result<assets::Map> map_of(const std::string& text, MemoryFiles others = {}) {
    const std::string name = text.find("<map") == std::string::npos ? "m.tmj" : "m.tmx";
    others.bytes.insert({{name, text},
                         {"three.png", bmp_of(numbered_image({6, 2}))},
                         {"square.png", bmp_of(numbered_image({2, 2}))}});
    return assets::read_map(name, others);
}

/// The red of each pixel, as "1 2 / 3 4", with a dot where nothing is drawn.
inline std::string reds_of(const Image& image) {
    std::string text;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const Color pixel = image.pixels[index_in(image, x, y)];
            text.append(x > 0   ? " "
                        : y > 0 ? " / "
                                : "")
                .append(pixel.a == 0 ? "." : std::to_string(pixel.r));
        }
    }
    return text;
}

inline std::string drawn(const Result<assets::Map>& map, double seconds = 0) {
    return map.ok() ? reds_of(paint(*map, seconds)) : map.status().message();
}

}  // namespace drawq::test
