#include "assets/foreign.hpp"

#include <algorithm>
#include <array>

#include "assets/message.hpp"

namespace drawq::assets {
namespace {

struct ForeignFormat {
    std::string_view name;
    std::string_view extension;
    std::string_view signature{};
    std::size_t signature_at = 0;
};

using std::string_view_literals::operator""sv;

constexpr auto foreign_formats = std::to_array<ForeignFormat>({
    {"a binary property list (convert it with `plutil -convert xml1`)", "", "bplist"},
    {"an Aseprite document (export a sheet with JSON data)", ".aseprite", "\xE0\xA5", 4},
    {"a TexturePacker project (publish its sheet)", ".tps"},
    {"a TexturePacker sheet for Unity or Godot", ".tpsheet"},
    {"a CSS sprite sheet", ".css"},
    {"a binary Spine skeleton", ".skel"},
    {"an LDtk project", ".ldtk"},
    {"an LDtk level", ".ldtkl"},
    {"an Ogmo project", ".ogmo"},
    {"an Ogmo level", ".oel"},
    {"a tIDE map", ".tbin", "tBIN"},
    {"a Tiled world (read each of its maps)", ".world"},
    {"a Tiled project", ".tiled-project"},
    {"a Lua export", ".lua"},
    {"a Godot resource", ".tres", "[gd_resource"},
    {"a Godot scene", ".tscn", "[gd_scene"},
    {"an XNA content file", ".xnb"},
    {"a TrueType font", ".ttf", "\0\1\0\0\0"sv},
    {"an OpenType font", ".otf", "OTTO"},
    {"a WOFF font", "", "wOF"},
    {"a BDF font", ".bdf", "STARTFONT"},
    {"a Photoshop document", ".psd", "8BPS"},
    {"a GIMP document", ".xcf", "gimp xcf"},
    {"an SVG picture", ".svg", "<svg"},
    {"an AVIF picture", ".avif", "ftypavi", 4},
    {"a TIFF picture", "", "II*\0"sv},
    {"a TIFF picture", "", "MM\0*"sv},
    {"a QOI picture", ".qoi", "qoif"},
    {"a DDS texture", ".dds", "DDS |"},
    {"a KTX texture", "", "\xABKTX"},
    {"a Basis Universal texture", ".basis"},
    {"an ASTC texture", ".astc", "\x13\xAB\xA1\x5C"},
    {"an ETC texture", ".pkm", "PKM 10"},
    {"an Adobe texture (ATF)", ".atf"},
    {"a PVR texture", ".pvr", "PVR\3"},
    {"a compressed PVR texture (CCZ)", ".ccz", "CCZ!"},
    {"a gzip archive", "", "\x1F\x8B"},
    {"a zip archive", "", "PK\3\4"},
    {"a Git LFS pointer (run `git lfs pull`)", "", "version https://git-lfs"},
});

}  // namespace

std::string extension_of(const std::filesystem::path& path) {
    std::string extension = text_of(path.extension());
    for (char& letter : extension) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return extension;
}

Status check_not_foreign(std::string_view bytes, std::string_view extension) {
    const auto* found = std::ranges::find_if(foreign_formats, [&](const ForeignFormat& format) {
        return !format.signature.empty() &&
               bytes.substr(std::min(format.signature_at, bytes.size())).starts_with(format.signature);
    });
    if (found == foreign_formats.end() && !extension.empty()) {
        found = std::ranges::find(foreign_formats, extension, &ForeignFormat::extension);
    }
    if (found == foreign_formats.end()) return {};
    return {Error::unsupported_file, std::string(found->name) + " is not read"};
}

}  // namespace drawq::assets
