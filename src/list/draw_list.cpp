#include "list/draw_list.hpp"

namespace drawq::detail {

Status DrawList::error() const {
    for (const auto& recorder : recorders()) {
        if (!recorder->error.ok()) return recorder->error;
    }
    return {};
}

std::uint64_t DrawList::culled() const {
    std::uint64_t total = 0;
    for (const auto& recorder : recorders()) total += recorder->culled;
    return total;
}

std::string_view DrawList::label_of_draw_with(Texture texture, const TablesState& tables) const {
    const auto uses = [&](const TextureBinding& binding) {
        return binding.texture == texture || binding.page == texture;
    };
    for (const auto& recorder : recorders()) {
        Entry entry(recorder->arena.data());
        for (std::size_t draw = 0; draw < recorder->count(); ++draw, entry = entry.next()) {
            const StoredMaterial* const material = tables.materials.find(entry.header().material);
            if (material == nullptr || std::ranges::none_of(material->view().textures, uses)) continue;
            if (const Label label = recorder->label_of(draw); !label.text.empty()) return label.text;
        }
    }
    return {};
}

}  // namespace drawq::detail
