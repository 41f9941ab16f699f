// Reads a scene file into a node tree. docs/scene-file.md describes the format.
#include <fmt/core.h>

#include <deque>
#include <nlohmann/json.hpp>

#include "drawq/assets/file.hpp"
#include "drawq/sprite/tree.hpp"
#include "scene/canvas_scene.hpp"
#include "scene_file/library.hpp"
#include "scene_file/values.hpp"

namespace drawq::tool {
namespace scene_file {
namespace {

constexpr std::size_t max_scene_bytes = std::size_t{128} << 20;
constexpr std::size_t max_nodes = 1'000'000;
constexpr std::size_t max_text_bytes = 4'000'000;
// A change of global Z may leave and enter every clip above a node.
constexpr std::size_t max_nested_clips = 1024;

/// Sets `result` from the key, if the object has it.
template <class T, class Reader>
void read_key(const Value& object, std::string_view key, Reader reader, T& result) {
    if (const std::optional<Value> value = object.find(key)) result = ((*value).*reader)();
}

bool has_choice(const Value& object, std::string_view key, std::string_view usual, std::string_view other) {
    const std::optional<Value> value = object.find(key);
    return value && value->choice(std::array{usual, other}) == 1;
}

void check_content_keys(const Value& object) {
    std::string_view shown;
    for (const std::string_view key : {"image", "frame", "text"}) {
        const std::optional<Value> value = object.find(key);
        if (!value) continue;
        if (!shown.empty())
            value->refuse(fmt::format("a node shows one thing, and this one has \"{}\" too", shown));
        shown = key;
    }
    if (shown == "text" && !object.find("font")) object.find("text")->refuse("text needs a \"font\"");
    if (shown == "text") return;
    if (const std::optional<Value> font = object.find("font")) font->refuse("a font needs \"text\"");
    for (const std::string_view key : {"font_size", "wrap_width", "align"}) {
        if (const std::optional<Value> value = object.find(key)) value->refuse("this key needs \"text\"");
    }
}

text::Format read_format(const Value& object) {
    text::Format format;
    read_key(object, "wrap_width", &Value::distance, format.wrap_width);
    if (const std::optional<Value> size = object.find("font_size")) {
        format.size = size->real();
        if (!(format.size > 0)) size->refuse("a font's size must be above 0");
        if (format.size > text::max_font_size)
            size->refuse(fmt::format("past the limit of {} pixels", text::max_font_size),
                         Error::limit_exceeded);
    }
    if (const std::optional<Value> align = object.find("align"))
        format.align = static_cast<text::Align>(
            align->choice(std::array<std::string_view, 3>{"left", "center", "right"}));
    return format;
}

/// Puts the anchor of content of `natural` size at the origin, and stretches it to `size`.
sprite::Transform fitted(sprite::Vec2 natural, std::optional<sprite::Vec2> size, sprite::Vec2 anchor) {
    const sprite::Vec2 wanted = size.value_or(natural);
    const auto stretch = [](float to, float from) { return from > 0 ? to / from : 1; };
    return sprite::translate(-anchor.x * wanted.x, -anchor.y * wanted.y) *
           sprite::scale(stretch(wanted.x, natural.x), stretch(wanted.y, natural.y));
}

class FileScene final : public CanvasScene {
public:
    using CanvasScene::CanvasScene;

    Status load(const std::filesystem::path& path) {
        const Result<std::string> text = assets::read_file(path, max_scene_bytes);
        if (!text.ok()) return text.status();
        library_.emplace(path, device(), [this](Texture texture) { destroy_with_scene(texture); });
        try {
            const nlohmann::json document = parse_document(*text);
            read_document(Value(document));
        } catch (const Refusal& refusal) {
            return {refusal.status.error(), fmt::format("{}: {}", path.string(), refusal.status.message())};
        } catch (const nlohmann::json::exception& error) {
            const std::string_view cause = error.what();  // It starts with the library's own error number.
            return {Error::malformed_file,
                    fmt::format("{}: {:.300}", path.string(), cause.substr(cause.find(' ') + 1))};
        }
        library_->finish();
        return {};
    }

    [[nodiscard]] Size natural_size() const override { return size_; }

    Status record(Frame& frame, const Shot& shot) override {
        begin(frame, shot, "scene", ground_);
        tree_.draw(canvas());
        return {};
    }

private:
    /// A list of nodes that is being read.
    struct Level {
        Value list;
        sprite::NodeId parent;
        std::size_t clips = 0;
        std::size_t next = 0;
        std::optional<Value> current{};
    };

    void read_document(const Value& document) {
        document.expect_keys({"size", "clear", "sheets", "nodes"});
        read_key(document, "size", &Value::picture_size, size_);
        read_key(document, "clear", &Value::color, ground_);
        if (const std::optional<Value> sheets = document.find("sheets")) {
            for (std::size_t i = 0; i < sheets->length(); ++i) library_->add_sheet((*sheets)[i]);
        }
        const std::optional<Value> nodes = document.find("nodes");
        if (!nodes) document.refuse("a scene file needs \"nodes\"");
        read_nodes(*nodes);
    }

    void read_nodes(const Value& list) {
        std::deque<Level> levels{{list, {}}};  // A deque, because each value points to the one above it.
        std::size_t count = 0;
        while (!levels.empty()) {
            Level& level = levels.back();
            if (level.next == level.list.length()) {
                levels.pop_back();
                continue;
            }
            const Value& object = level.current.emplace(level.list[level.next++]);
            expect_within(object, ++count, max_nodes, "nodes");
            sprite::Node node = read_node(object);
            const std::size_t clips = level.clips + (node.clip ? 1 : 0);
            expect_within(object, clips, max_nested_clips, "nested clips");
            const sprite::NodeId id = *tree_.add(std::move(node), level.parent);
            if (const std::optional<Value> children = object.find("children"))
                levels.push_back({*children, id, clips});
        }
    }

    static void expect_within(const Value& value, std::size_t count, std::size_t limit,
                              std::string_view what) {
        if (count > limit)
            value.refuse(fmt::format("past the limit of {} {}", limit, what), Error::limit_exceeded);
    }

    sprite::Node read_node(const Value& object) {
        object.expect_keys({"image",    "frame",        "text",      "font",       "position",
                            "size",     "anchor",       "scale",     "rotation",   "flip",
                            "color",    "blend",        "shader",    "filter",     "z",
                            "global_z", "y_sort",       "clip",      "visible",    "children",
                            "opacity",  "joins_y_sort", "font_size", "wrap_width", "align"});
        sprite::Node node{.style = read_style(object)};
        read_key(object, "position", &Value::point, node.position);
        read_key(object, "scale", &Value::scale, node.scale);
        read_key(object, "rotation", &Value::real, node.rotation);
        read_key(object, "z", &Value::number, node.z);
        read_key(object, "global_z", &Value::number, node.global_z);
        read_key(object, "y_sort", &Value::boolean, node.y_sort);
        read_key(object, "joins_y_sort", &Value::boolean, node.joins_y_sort);
        read_key(object, "opacity", &Value::fraction, node.opacity);
        read_key(object, "clip", &Value::box, node.clip);
        read_key(object, "visible", &Value::boolean, node.visible);
        read_content(object, node);
        return node;
    }

    sprite::Style read_style(const Value& object) {
        sprite::Style style;
        std::array<bool, 2> flip{};
        read_key(object, "flip", &Value::flags, flip);
        style.flip = {.x = flip[0], .y = flip[1]};
        read_key(object, "color", &Value::color, style.color);
        read_key(object, "blend", &Value::blend, style.blend);
        if (const std::optional<Value> filter = object.find("filter"))
            style.filter = static_cast<Filter>(
                filter->choice(std::array<std::string_view, 3>{"nearest", "linear", "mipmap"}));
        if (has_choice(object, "shader", "default", "grayscale")) style.effect = &canvas().grayscale();
        return style;
    }

    void read_content(const Value& object, sprite::Node& node) {
        check_content_keys(object);
        std::optional<sprite::Vec2> size;
        sprite::Vec2 anchor;
        read_key(object, "size", &Value::extent, size);
        read_key(object, "anchor", &Value::point, anchor);
        const Alpha alpha = node.style.blend == blend::premultiplied ? Alpha::premultiplied : Alpha::straight;

        if (const std::optional<Value> text = object.find("text")) {
            const std::string& words = text->string();
            expect_within(*text, text_bytes_ += words.size(), max_text_bytes, "bytes of text");
            const text::Format format = read_format(object);
            const Value font = *object.find("font");
            sprite::Vec2 natural;
            if (library_->is_outline_font(font) || format.wrap_width || format.align != text::Align::left) {
                const sprite::Paragraph paragraph = library_->lay_out(font, alpha, words, format);
                natural = {format.wrap_width.value_or(paragraph.size().x), paragraph.size().y};
                node.content = paragraph;
            } else {
                const sprite::Font* const bitmap = library_->font(font, alpha).font;
                natural = sprite::measure(*bitmap, words);
                node.content = sprite::Text{bitmap, words};
            }
            node.content_transform = fitted(natural, size, anchor);
            node.style.label = label_of(object, in_quotes(words));
        } else if (const auto image = object.find("image"), name = image ? image : object.find("frame");
                   name) {
            sprite::Sprite content = image ? library_->image(*name, alpha) : library_->frame(*name, alpha);
            content.frame.pivot = {};
            const Size natural = content.frame.size();
            node.content_transform =
                fitted({static_cast<float>(natural.width), static_cast<float>(natural.height)}, size, anchor);
            node.style.label = label_of(object, name->string());
            node.content = content;
        } else if (size) {
            node.content = sprite::Box{-anchor.x * size->x, -anchor.y * size->y, size->x, size->y};
            node.style.label = label_of(object, "rectangle");
        }
    }

    std::string_view label_of(const Value& object, std::string_view shown) {
        return labels_.emplace_back(fmt::format("{} at {}", shown, object.path(8)));
    }

    Size size_{1280, 720};
    Color ground_{0, 0, 0, 0};
    std::optional<Library> library_;
    std::deque<std::string> labels_;
    std::size_t text_bytes_ = 0;
    sprite::Tree tree_;
};

}  // namespace
}  // namespace scene_file

OpenedScene open_scene_file(const std::filesystem::path& path, Device& device) {
    return CanvasScene::open<scene_file::FileScene>(device, path);
}

}  // namespace drawq::tool
