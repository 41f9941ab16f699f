#include "drawq/assets/sheet.hpp"

#include "assets/image_set.hpp"
#include "assets/sheet_listing.hpp"

namespace drawq::assets {
namespace {

Sheet open_listing(const SheetListing& listing, const FileReader& reader) {
    const Node& metadata = listing.metadata;
    const std::string picture = listing.picture.empty() ? text_of(metadata.document().path().stem()) + ".png"
                                                        : std::string(listing.picture);
    ImageSet images(reader);
    const Size size = images.use(metadata.value_here(images.add_file(metadata, picture))).size;

    Sheet sheet;
    for (const auto& [node, name, frame] : listing.frames) {
        check_inside(node, "the frame " + in_quotes(name), frame.area, size);
        const auto entry = sheet.frames.emplace(name, frame).first;
        if (entry->second != frame) node.refuse("two different frames are named " + in_quotes(name));
    }
    sheet.picture = std::move(images.decode().front());
    if (listing.premultiplied) unpremultiply(sheet.picture.image);
    sheet.was_premultiplied = listing.premultiplied;
    return sheet;
}

}  // namespace

Result<Sheet> read_sheet(const std::filesystem::path& path, const FileReader& reader) {
    return catch_refusal(path, [&] {
        std::string bytes = value_of(read_with(reader, path));
        if (bytes.starts_with("bplist")) {
            throw Refusal{failure_at(text_of(path), Error::unsupported_file,
                                     "a binary property list; convert it with `plutil -convert xml1`")};
        }
        const Document document(path, std::move(bytes), syntax_of(path));
        const Node root = document.root();
        return open_listing(document.is_json() ? list_texture_packer(root) : list_plist(root), reader);
    });
}

}  // namespace drawq::assets
