#include "assets/tiled/cell_data.hpp"

#include <algorithm>

#include "assets/tiled/dialect.hpp"
#include "assets/tiled/encoding.hpp"

namespace drawq::assets {
namespace {

constexpr std::size_t gid_bytes = 4;

std::vector<std::uint32_t> gids_of_csv(const Node& data) {
    std::vector<std::uint32_t> gids;
    for (std::string_view rest = trimmed(data.content()); !rest.empty();) {
        const std::string_view field = rest.substr(0, rest.find(','));
        const std::optional<std::uint32_t> gid = to_number<std::uint32_t>(field);
        if (!gid) {
            data.refuse("cell " + std::to_string(gids.size()) + " is " + in_quotes(trimmed(field)) +
                        "; it must be a whole number from 0 to 4294967295");
        }
        gids.push_back(*gid);
        rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    }
    return gids;
}

std::vector<std::uint32_t> gids_of_elements(const Node& data) {
    std::vector<std::uint32_t> gids;
    for (const Node& tile : data.children("tile")) gids.push_back(tile.unsigned32("gid", 0));
    return gids;
}

std::vector<std::uint32_t> gids_of_base64(const CellBlock& block) {
    const Node& data = block.data;
    std::string bytes =
        data.value_here(from_base64(data.document().is_json() ? data.text("data") : data.content()));
    if (block.format.has("compression")) {
        const auto decompress = block.format.choice<Result<std::string> (*)(std::string_view, std::size_t)>(
            "compression", {{"zlib", from_zlib_or_gzip}, {"gzip", from_zlib_or_gzip}, {"zstd", from_zstd}});
        bytes = data.value_here(decompress(bytes, block.count() * gid_bytes));
    }
    if (bytes.size() % gid_bytes != 0) data.refuse("the data ends in the middle of a cell");

    std::vector<std::uint32_t> gids(bytes.size() / gid_bytes);
    for (std::size_t i = 0; i < gids.size(); ++i) {
        const auto byte = [&](std::size_t k) {
            return std::uint32_t{static_cast<unsigned char>(bytes[gid_bytes * i + k])};
        };
        gids[i] = byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24;
    }
    return gids;
}

Rect cell_area(const Node& node, std::int32_t left, std::int32_t top) {
    return {left + node.whole("x", -max_coordinate, 0), top + node.whole("y", -max_coordinate, 0),
            node.whole("width", 0), node.whole("height", 0)};
}

}  // namespace

std::vector<CellBlock> blocks_in(const Node& layer, bool infinite) {
    const bool json = layer.document().is_json();
    const Node format = json ? layer : layer.required_child("data");
    std::vector<CellBlock> blocks;
    for (const Node& chunk : listed(format, "chunk", "chunks")) {
        blocks.push_back(
            {format, chunk,
             cell_area(chunk, layer.whole("x", -max_coordinate, 0), layer.whole("y", -max_coordinate, 0))});
    }
    const bool has_data = json ? layer.has("data") || layer.child("data")
                               : !trimmed(format.content()).empty() || format.child("tile");
    if (blocks.empty() && (has_data || !infinite)) {
        blocks.push_back({format, format,
                          cell_area(layer, layer.whole("startx", -max_coordinate, 0),
                                    layer.whole("starty", -max_coordinate, 0))});
    }
    return blocks;
}

std::vector<std::uint32_t> read_gids(const CellBlock& block) {
    const Node& data = block.data;
    std::vector<std::uint32_t> gids;
    if (block.format.choice<bool>("encoding", {{"csv", false}, {"base64", true}})) {
        gids = gids_of_base64(block);
    } else if (data.document().is_json()) {
        gids = gids_of_csv(data.required_child("data"));
    } else {
        gids = block.format.has("encoding") ? gids_of_csv(data) : gids_of_elements(data);
    }
    if (gids.size() != block.count()) {
        const std::string found = gids.size() > block.count() ? "more" : std::to_string(gids.size());
        data.refuse("a size of " + std::to_string(block.area.width) + "x" +
                    std::to_string(block.area.height) + " takes " + std::to_string(block.count()) +
                    " cells, but the data holds " + found);
    }
    return gids;
}

}  // namespace drawq::assets
