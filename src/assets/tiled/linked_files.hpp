// The tilesets and templates that a map refers to.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <string_view>

#include "assets/tiled/dialect.hpp"
#include "assets/warnings.hpp"
#include "drawq/assets/map.hpp"

namespace drawq::assets {

/// Reads each file of one kind once, into a `Value`. Nodes of those files are valid while this lives.
template <class Value>
class LinkedFiles {
public:
    LinkedFiles(const FileReader& reader, std::string_view kind, std::vector<std::string>& warnings)
        : reader_(reader), kind_(kind), warnings_(warnings) {}

    /// What `read` makes of the root of the file that `from` names under `key`. It may follow further links.
    /// A file that cannot be read gives null, and one warning.
    template <class Read>
    const Value* follow(const Node& from, const char* key, Read read) {
        const std::filesystem::path path = from.resolve(from.text(key));
        const auto [found, is_new] = entries_.try_emplace(path.lexically_normal());
        Entry& entry = found->second;
        if (entry.is_open) from.refuse("a reference cycle: " + text_of(path) + " leads back to itself");
        if (!is_new) return entry.value ? &*entry.value : nullptr;
        if (depth_ == max_map_nesting) {
            from.refuse(
                "files refer to each other past the limit of " + std::to_string(max_map_nesting) + " deep",
                Error::limit_exceeded);
        }
        Result<std::string> bytes = read_with(reader_, path);
        if (!bytes.ok()) {
            warn_of_unreadable(warnings_, from, bytes.status());
            return nullptr;
        }
        const Syntax syntax = syntax_of(path, *bytes);
        const Node root = documents_.emplace_back(path, *std::move(bytes), syntax).root();
        check_kind(root, kind_);
        entry.is_open = true;
        ++depth_;
        entry.value = read(root);
        --depth_;
        entry.is_open = false;
        return &*entry.value;
    }

private:
    struct Entry {
        std::optional<Value> value;
        bool is_open = false;
    };

    const FileReader& reader_;
    std::string_view kind_;
    std::vector<std::string>& warnings_;
    std::deque<Document> documents_;
    std::map<std::filesystem::path, Entry> entries_;
    std::uint32_t depth_ = 0;
};

}  // namespace drawq::assets
