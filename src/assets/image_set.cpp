#include "assets/image_set.hpp"

namespace drawq::assets {

ImageSet::Source ImageSet::add_file(const Node& named_at, const std::filesystem::path& path,
                                    std::optional<Color> key) {
    const auto [known, is_new] = file_by_path_.try_emplace(path.lexically_normal(), files_.size());
    if (is_new) files_.push_back(named_at.value_here(read_with(reader_, path)));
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

void check_inside(const Node& node, std::string_view what, const Rect& area, Size picture) {
    if (area.x >= 0 && area.y >= 0 && area.width >= 0 && area.height >= 0 &&
        area.width <= picture.width - area.x && area.height <= picture.height - area.y) {
        return;
    }
    using std::to_string;
    node.refuse(std::string(what) + " takes " + to_string(area.width) + "x" + to_string(area.height) +
                " at " + to_string(area.x) + "," + to_string(area.y) +
                ", which is not inside its picture of " + to_string(picture.width) + "x" +
                to_string(picture.height));
}

}  // namespace drawq::assets
