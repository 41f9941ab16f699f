// The pictures that one map, sheet or font names. They are decoded last, so any other fault is found quickly.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assets/document.hpp"

namespace drawq::assets {

/// Every function may throw `Refusal`. The documents of the nodes must outlive the set.
class ImageSet {
public:
    /// A picture that exists and may never be needed.
    enum class Source : std::uint32_t {};

    explicit ImageSet(const FileReader& reader) : reader_(reader) {}

    /// The picture whose path is `written` at that place. If an absolute path leads nowhere, the picture is
    /// looked for beside the document. Pixels of the colour `key` become transparent. A failure's message
    /// lacks the place.
    Result<Source> add_file(const Node& named_at, std::string_view written, std::optional<Color> key = {});
    Source add_embedded(const Node& named_at, std::string bytes, std::optional<Color> key);

    struct Used {
        std::uint32_t index = 0;  ///< In what `decode` gives.
        Size size;
    };
    Used use(Source source);

    /// A page of a sheet or font. Many engines ignore the name that is written for an only page, so it is
    /// often stale. If it is missing or empty, the picture of the document's own name is taken.
    Used use_page(const Node& named_at, std::string_view written, bool is_only,
                  std::vector<std::string>& warnings);

    /// The pictures that were used.
    [[nodiscard]] std::vector<ImageFile> decode() const;

private:
    struct Entry {
        Node named_at;
        std::filesystem::path path;  // Empty if embedded.
        std::size_t file = 0;
        std::optional<Color> key;
        std::optional<Used> used{};

        [[nodiscard]] std::string name() const { return path.empty() ? "embedded picture" : text_of(path); }
    };

    Result<Source> add_path(const Node& named_at, const std::filesystem::path& path,
                            std::optional<Color> key);
    Source add(Entry entry);

    const FileReader& reader_;
    std::vector<std::string> files_;
    std::map<std::filesystem::path, std::size_t> file_by_path_;
    std::vector<Entry> entries_;
    std::map<std::pair<std::size_t, int>, Source> source_by_file_and_key_;
    std::vector<std::size_t> used_entries_;
    std::uint64_t pixels_ = 0;
};

bool is_inside(const Rect& area, Size picture);
/// Says where an area lies that is not inside its picture. `what` begins the message.
std::string explain_outside(std::string_view what, const Rect& area, Size picture);
/// Refuses an area that is not wholly in the picture.
void check_inside(const Node& node, std::string_view what, const Rect& area, Size picture);

}  // namespace drawq::assets
