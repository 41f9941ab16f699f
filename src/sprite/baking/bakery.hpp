// The pictures that a canvas makes for itself while it draws: glyphs at the size that they are shown, and
// reduced copies of sprites. Making such a picture is called *baking* it.
//
// They are packed into *sheets*, which are ordinary paged textures, so a baked picture is an ordinary sprite:
// it shares calls with all others, and the sieve knows its opacity. A sheet's texels are written once, before
// anything samples them, so a picture can arrive while a pass that uses its sheet is open. Room is only ever
// given back a sheet at a time, the longest unused first.
#pragma once

#include <array>
#include <list>
#include <memory>
#include <unordered_map>
#include <vector>

#include "device/packing.hpp"
#include "drawq/device.hpp"
#include "drawq/sprite/atlas.hpp"

namespace drawq::sprite::detail {

/// Premultiplied pixels, and where their top left corner lies from some point of the baker's choice.
struct Bitmap {
    Image image;
    Vec2 offset;
};

class Bakery {
public:
    enum class Kind : std::uint8_t { outline_glyph, field_glyph, reduced_copy };

    struct Key {
        Kind kind;
        std::uint64_t source;  ///< What it is made from: an address, or a `version_of`.
        Rect part;
        std::array<float, 5> settings;
        bool operator==(const Key&) const = default;
    };

    struct Sheet {
        Texture texture;
        drawq::detail::Skyline room;
        std::uint64_t last_used;
        std::vector<Key> keys{};
        std::vector<std::shared_ptr<const void>> sources{};  ///< So that no other takes their addresses.
    };

    /// One clear texel lies around the sprite's area. A picture with no pixels has an empty area.
    struct Baked {
        Sprite sprite;
        Sheet* sheet;
    };

    Bakery(Device& device, std::size_t most_bytes) : device_(device), most_bytes_(most_bytes) {}

    /// Calls `bake`, which gives a `Result<Bitmap>`, unless the picture is there.
    template <class Bake>
    Result<Baked> get(const Key& key, const std::shared_ptr<const void>& source, const Bake& bake) {
        if (const auto found = pictures_.find(key); found != pictures_.end()) [[likely]] {
            use(*found->second.sheet);
            return found->second;
        }
        const Result<Bitmap> bitmap = bake();
        return bitmap.ok() ? add(key, source, *bitmap) : bitmap.status();
    }
    void use(Sheet& sheet) const { sheet.last_used = now_; }
    /// What `get` gave is good for as long as this stays the same object.
    [[nodiscard]] const std::shared_ptr<const void>& era() const { return era_; }

    /// Names the pixels that a texture has now. It is 0 if they may change unseen, or the handle is stale.
    [[nodiscard]] std::uint64_t version_of(Texture texture) const;
    /// Whether the texture has a version, and `area` lies within it.
    [[nodiscard]] bool can_read(Texture texture, const Rect& area) const;
    /// Reads a texture that has a version from the device, unless that was done lately.
    Result<const Image*> pixels_of(Texture texture);

    /// Counts one `Canvas::begin`, and frees sheets until the rest are within the bound.
    void age();
    void clear();

private:
    struct HashKey {
        std::size_t operator()(const Key& key) const;
    };
    struct ReadTexture {
        std::uint64_t version = 0;
        std::uint64_t last_used = 0;
        Image image;
    };

    Result<Baked> add(const Key& key, const std::shared_ptr<const void>& source, const Bitmap& bitmap);
    Status add_sheet(Size size);
    void drop(const Sheet& sheet);

    Device& device_;
    std::size_t most_bytes_;
    std::size_t bytes_ = 0;
    std::uint64_t now_ = 0;
    std::shared_ptr<const void> era_ = std::make_shared<char>();
    std::list<Sheet> sheets_;
    Sheet* open_ = nullptr;  // The one that small pictures go into.
    std::unordered_map<Key, Baked, HashKey> pictures_;
    std::unordered_map<Texture, ReadTexture> read_textures_;
};

}  // namespace drawq::sprite::detail
