// From the listings of a sheet and of the sheets that it names to frames and pages.
#include "drawq/assets/sheet.hpp"

#include <deque>
#include <set>

#include "assets/image_set.hpp"
#include "assets/sheet/listing.hpp"
#include "assets/warnings.hpp"

namespace drawq::assets {
namespace {

/// An atlas is lines of text, of which the first names a picture and the second has a colon.
Syntax sheet_syntax_of(const std::filesystem::path& path, std::string_view bytes) {
    const Syntax usual = syntax_of(path, bytes);
    if (usual == Syntax::json || syntax_by_content(bytes)) return usual;
    const std::string extension = extension_of(path);
    const bool is_atlas = extension == ".atlas" || extension == ".pack" ||
                          bytes.substr(0, 1024).find(':') != std::string_view::npos;
    return is_atlas ? Syntax::atlas_text : usual;
}

SheetListing list_sheet(const Document& document) {
    const Node root = document.root();
    if (document.is_json()) return list_texture_packer(root);
    if (!document.is_xml()) return list_gdx_atlas(root);
    if (root.name() == "plist") return list_plist(root);
    if (root.name() == "TextureAtlas") return list_xml_atlas(root);
    if (root.name() == "skeleton")
        root.refuse("a DragonBones skeleton is not read; its sheet is", Error::unsupported_file);
    root.refuse("expected <plist> or <TextureAtlas>, not " + in_quotes(root.name()), Error::unsupported_file);
}

class SheetReader {
public:
    explicit SheetReader(const FileReader& reader) : reader_(reader), images_(reader) {}

    Sheet read(const std::filesystem::path& path) && {
        SheetListing first = list(path, value_of(read_with(reader_, path)));
        add(first);
        // Each sheet of a multipack names all the others, so their own lists add nothing.
        std::set<std::filesystem::path> seen{path.lexically_normal()};
        for (const Node& link : first.related) {
            const std::filesystem::path other = link.resolve(link.content());
            if (!seen.insert(other.lexically_normal()).second) continue;
            if (Result<std::string> bytes = read_with(reader_, other); bytes.ok()) {
                SheetListing listing = list(other, *std::move(bytes));
                add(listing);
            } else {
                warn_of_unreadable(sheet_.warnings, link, bytes.status());
            }
        }
        decode_pages();
        for (ListedFrame& frame : frames_) name_frame(frame);
        add_animations(animations_, sheet_.data, sheet_.warnings);
        sheet_.data.slices = std::move(first.slices);
        sheet_.data.scale = first.scale;
        return std::move(sheet_);
    }

private:
    SheetListing list(const std::filesystem::path& path, std::string bytes) {
        const Syntax syntax = sheet_syntax_of(path, bytes);
        return list_sheet(documents_.emplace_back(path, std::move(bytes), syntax));
    }

    void add(SheetListing& listing) {
        if (listing.pages.empty()) documents_.back().root().refuse("the sheet has no page");
        std::vector<ImageSet::Used> pages;
        for (const ListedPage& page : listing.pages) {
            pages.push_back(
                images_.use_page(page.node, page.picture, listing.pages.size() == 1, sheet_.warnings));
            if (page.premultiplied) premultiplied_.insert(pages.back().index);
        }
        for (ListedAnimation& animation : listing.animations) {
            animation.first += static_cast<std::uint32_t>(frames_.size());
            animation.last += static_cast<std::uint32_t>(frames_.size());
            animations_.push_back(std::move(animation));
        }
        for (ListedFrame& frame : listing.frames) {
            const ImageSet::Used page = pages[frame.data.page];
            check_inside(frame.node, "the frame " + in_quotes(frame.name), frame.frame.area, page.size);
            frame.data.page = page.index;
            frames_.push_back(std::move(frame));
        }
    }

    void decode_pages() {
        std::vector<ImageFile> pages = images_.decode();
        std::vector<std::vector<ListedFrame*>> frames_by_page(pages.size());
        for (ListedFrame& frame : frames_) frames_by_page[frame.data.page].push_back(&frame);
        std::uint64_t spare_pixels = max_total_pixels;
        for (const ImageFile& page : pages) spare_pixels -= page.image.pixels.size();
        for (const std::uint32_t page : premultiplied_) unpremultiply(pages[page].image);
        for (std::size_t i = 0; i < pages.size(); ++i)
            add_frame_copies(pages[i].image, frames_by_page[i], spare_pixels);

        sheet_.was_premultiplied = !premultiplied_.empty();
        sheet_.picture = std::move(pages.front());
        pages.erase(pages.begin());
        sheet_.more_pages = std::move(pages);
    }

    /// A frame whose name another one has gets its number too, so that neither is lost.
    void name_frame(ListedFrame& listed) {
        std::string name = listed.name;
        while (sheet_.frames.contains(name) &&
               (sheet_.frames[name] != listed.frame || sheet_.data.frames[name] != listed.data)) {
            name += "#" + std::to_string(sheet_.data.order.size());
        }
        if (name != listed.name) {
            warn(sheet_.warnings, listed.node,
                 "two different frames are named " + in_quotes(listed.name) + ", so this one is " +
                     in_quotes(name));
        }
        sheet_.frames[name] = listed.frame;
        sheet_.data.frames[name] = std::move(listed.data);
        sheet_.data.order.push_back(std::move(name));
    }

    const FileReader& reader_;
    std::deque<Document> documents_;
    ImageSet images_;
    std::set<std::uint32_t> premultiplied_;
    std::vector<ListedFrame> frames_;
    std::vector<ListedAnimation> animations_;
    Sheet sheet_;
};

}  // namespace

Result<Sheet> read_sheet(const std::filesystem::path& path, const FileReader& reader) {
    return catch_refusal(path, [&] { return SheetReader(reader).read(path); });
}

}  // namespace drawq::assets
