// The tilesets and templates that a map refers to.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <string_view>

#include "assets/tiled/dialect.hpp"
#include "drawq/assets/map.hpp"

namespace drawq::assets {

/// Reads each file of one kind once, into a `Value`. Nodes of those files are valid while this lives.
template <class Value>
class LinkedFiles {
public:
    LinkedFiles(const FileReader& reader, std::string_view kind) : reader_(reader), kind_(kind) {}

    /// What `read` makes of the root of the file that `from` names under `key`. It may follow further links.
    template <class Read>
    const Value& follow(const Node& from, const char* key, Read read) {
        const std::filesystem::path path = from.resolve(from.text(key));
        const auto [entry, is_new] = values_.try_emplace(path.lexically_normal());
        if (entry->second) return *entry->second;
        if (!is_new) from.refuse("a reference cycle: " + text_of(path) + " leads back to itself");
        if (++depth_ > max_map_nesting) {
            from.refuse(
                "files refer to each other past the limit of " + std::to_string(max_map_nesting) + " deep",
                Error::limit_exceeded);
        }
        const Node root =
            documents_.emplace_back(path, from.value_here(read_with(reader_, path)), syntax_of(path)).root();
        check_kind(root, kind_);
        entry->second = read(root);
        --depth_;
        return *entry->second;
    }

private:
    const FileReader& reader_;
    std::string_view kind_;
    std::deque<Document> documents_;
    std::map<std::filesystem::path, std::optional<Value>> values_;  // Empty while the file is being read.
    std::uint32_t depth_ = 0;
};

}  // namespace drawq::assets
