#include "assets/image_set.hpp"

#include "assets/warnings.hpp"

namespace drawq::assets {

Result<ImageSet::Source> ImageSet::add_file(const Node& named_at, std::string_view written,
                                            std::optional<Color> key) {
    Result<Source> stated = add_path(named_at, named_at.resolve(written), key);
    const bool has_drive = written.size() > 2 && written[1] == ':';
    const bool is_absolute = has_drive || written.starts_with('/') || written.starts_with('\\');
    const std::string_view name = written.substr(written.find_last_of("/\\") + 1);
    if (stated.ok() || !is_absolute || name.empty()) return stated;
    Result<Source> beside = add_path(named_at, named_at.resolve(name), key);
    return beside.ok() ? beside : stated;
}

Result<ImageSet::Source> ImageSet::add_path(const Node& named_at, const std::filesystem::path& path,
                                            std::optional<Color> key) {
    auto known = file_by_path_.find(path.lexically_normal());
    if (known == file_by_path_.end()) {
        Result<std::string> bytes = read_with(reader_, path);
        if (!bytes.ok()) return bytes.status();
        known = file_by_path_.emplace(path.lexically_normal(), files_.size()).first;
        files_.push_back(*std::move(bytes));
    }
    return add({named_at, path, known->second, key});
}

ImageSet::Source ImageSet::add_embedded(const Node& named_at, std::string bytes, std::optional<Color> key) {
    files_.push_back(std::move(bytes));
    return add({named_at, {}, files_.size() - 1, key});
}

ImageSet::Source ImageSet::add(Entry entry) {
    const int key = entry.key ? entry.key->r << 16 | entry.key->g << 8 | entry.key->b : -1;
    const auto [known, is_new] =
        source_by_file_and_key_.try_emplace({entry.file, key}, static_cast<Source>(entries_.size()));
    if (is_new) entries_.push_back(std::move(entry));
    return known->second;
}

ImageSet::Used ImageSet::use(Source source) {
    const auto index = static_cast<std::size_t>(source);
    Entry& entry = entries_[index];
    if (entry.used) return *entry.used;

    const Size size = entry.named_at.value_here(stated_size(files_[entry.file], entry.name()));
    pixels_ += static_cast<std::uint64_t>(size.width) * static_cast<std::uint64_t>(size.height);
    if (pixels_ > max_total_pixels) {
        entry.named_at.refuse("with " + entry.name() + " the pictures are past the limit of " +
                                  std::to_string(max_total_pixels) + " pixels in all",
                              Error::limit_exceeded);
    }
    entry.used = Used{static_cast<std::uint32_t>(used_entries_.size()), size};
    used_entries_.push_back(index);
    return *entry.used;
}

ImageSet::Used ImageSet::use_page(const Node& named_at, std::string_view written, bool is_only,
                                  std::vector<std::string>& warnings) {
    const std::filesystem::path namesake =
        std::filesystem::path(named_at.document().path()).replace_extension(".png");
    const Result<Source> stated =
        written.empty() && is_only ? add_path(named_at, namesake, {}) : add_file(named_at, written);
    if (!stated.ok() && is_only && stated.status().error() == Error::unreadable_file) {
        if (const Result<Source> other = add_path(named_at, namesake, {}); other.ok()) {
            warn(warnings, named_at,
                 stated.status().message() + "; " + text_of(namesake.filename()) + " is taken for it");
            return use(*other);
        }
    }
    return use(named_at.value_here(stated));
}

std::vector<ImageFile> ImageSet::decode() const {
    std::vector<ImageFile> images;
    for (const std::size_t index : used_entries_) {
        const Entry& entry = entries_[index];
        Image image = entry.named_at.value_here(decode_image(files_[entry.file], entry.name()));
        if (entry.key) {
            for (Color& pixel : image.pixels) {
                if (pixel == *entry.key) pixel = {0, 0, 0, 0};
            }
        }
        images.push_back({entry.path, std::move(image)});
    }
    return images;
}

bool is_inside(const Rect& area, Size picture) {
    return area.x >= 0 && area.y >= 0 && area.width >= 0 && area.height >= 0 &&
           area.width <= picture.width - area.x && area.height <= picture.height - area.y;
}

std::string explain_outside(std::string_view what, const Rect& area, Size picture) {
    using std::to_string;
    return std::string(what) + " takes " + to_string(area.width) + "x" + to_string(area.height) + " at " +
           to_string(area.x) + "," + to_string(area.y) + ", which is not inside its picture of " +
           to_string(picture.width) + "x" + to_string(picture.height);
}

void check_inside(const Node& node, std::string_view what, const Rect& area, Size picture) {
    if (!is_inside(area, picture)) node.refuse(explain_outside(what, area, picture));
}

}  // namespace drawq::assets
