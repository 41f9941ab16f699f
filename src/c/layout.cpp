#include "c/handles.hpp"
#include "drawq/presets.hpp"

using namespace drawq;
using namespace drawq::capi;

namespace {

Result<drawq_layout*> wrap_layout(Result<RuntimeLayout> layout) {
    if (!layout.ok()) return layout.status();
    return new drawq_layout{*std::move(layout)};
}

std::optional<LayoutView> view_of_preset(drawq_preset which) {
    switch (which) {
        case DRAWQ_PRESET_OPAQUE: return preset::Opaque::view();
        case DRAWQ_PRESET_TRANSPARENT: return preset::Transparent::view();
        case DRAWQ_PRESET_SHADOW: return preset::Shadow::view();
        case DRAWQ_PRESET_SPRITE: return preset::Sprite::view();
        case DRAWQ_PRESET_UNREAL_BASE_PASS: return unreal::BasePass::view();
        case DRAWQ_PRESET_UNREAL_TRANSLUCENT: return unreal::Translucent::view();
        case DRAWQ_PRESET_UNREAL_GENERIC: return unreal::Generic::view();
        case DRAWQ_PRESET_COCOS_OPAQUE: return cocos::Opaque::view();
        case DRAWQ_PRESET_COCOS_TRANSPARENT: return cocos::Transparent::view();
        default: return std::nullopt;
    }
}

template <class Key, class Given>
drawq_status pack_for_c(const drawq_layout* layout, const drawq_value* values, size_t value_count,
                        Given* keys, size_t key_count, drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(layout), [&] {
        Input in;
        const std::span<const FieldNumber> numbers = in.array<FieldNumber>(values, value_count);
        const std::span<const Key> room = in.array<Key>(keys, key_count);
        return in.failed() ? in.status()
                           : layout->layout.pack(numbers, {const_cast<Key*>(room.data()), room.size()});
    });
}

}  // namespace

drawq_status drawq_layout_create(int32_t key_bits, const drawq_field* fields, size_t count,
                                 drawq_layout** layout, drawq_error* error) {
    return make(layout, error, DRAWQ_GIVEN(layout), [&]() -> Result<drawq_layout*> {
        Input in;
        std::vector<Field> converted;
        for (const drawq_field& given : in.array<drawq_field>(fields, count)) {
            converted.push_back({.name = given.name,
                                 .bits = given.bits,
                                 .encoding = in.named<Encoding>(given.encoding, "there is no such encoding"),
                                 .direction = given.descending ? Direction::descending : Direction::ascending,
                                 .selected_by = given.selector});
        }
        if (in.failed()) return in.status();
        return wrap_layout(RuntimeLayout::create(key_bits, converted));
    });
}

drawq_status drawq_layout_create_one_of(const drawq_layout* const* layouts, size_t count,
                                        drawq_layout** layout, drawq_error* error) {
    return make(layout, error, DRAWQ_GIVEN(layout), [&]() -> Result<drawq_layout*> {
        Input in;
        const std::span<const drawq_layout* const> given = in.array<const drawq_layout*>(layouts, count);
        if (in.failed()) return in.status();
        std::vector<LayoutView> views;
        for (const drawq_layout* const each : given) {
            if (each == nullptr) return status_of(invalid("one of the layouts is null"));
            views.push_back(each->layout.view());
        }
        return wrap_layout(RuntimeLayout::one_of(views));
    });
}

drawq_status drawq_layout_create_preset(drawq_preset preset, drawq_layout** layout, drawq_error* error) {
    return make(layout, error, DRAWQ_GIVEN(layout), [&]() -> Result<drawq_layout*> {
        const std::optional<LayoutView> view = view_of_preset(preset);
        if (!view) return status_of(invalid("there is no such preset"));
        return wrap_layout(RuntimeLayout::create(view->bits, view->fields));
    });
}

void drawq_layout_destroy(drawq_layout* layout) {
    delete layout;
}

drawq_status drawq_pack(const drawq_layout* layout, const drawq_value* values, size_t value_count,
                        uint64_t* keys, size_t key_count, drawq_error* error) {
    return pack_for_c<uint64_t>(layout, values, value_count, keys, key_count, error);
}

drawq_status drawq_pack128(const drawq_layout* layout, const drawq_value* values, size_t value_count,
                           drawq_key128* keys, size_t key_count, drawq_error* error) {
    return pack_for_c<Key128>(layout, values, value_count, keys, key_count, error);
}

drawq_status drawq_patch(const drawq_layout* layout, drawq_key128 key, size_t position,
                         const drawq_value* value, drawq_key128* patched, drawq_error* error) {
    return make(patched, error, DRAWQ_GIVEN(layout, value, patched), [&] {
        return layout->layout.patch(as<Key128>(key), position, *pointer_as<FieldNumber>(value));
    });
}

drawq_status drawq_unpack(const drawq_layout* layout, drawq_key128 key, size_t position, drawq_value* value,
                          drawq_error* error) {
    return make(value, error, DRAWQ_GIVEN(layout, value),
                [&] { return layout->layout.get(as<Key128>(key), position); });
}

drawq_status drawq_describe(const drawq_layout* layout, drawq_key128 key, char* text, size_t capacity,
                            drawq_error* error) {
    return guard(error, DRAWQ_GIVEN(layout, text), [&] {
        return write_text(describe(layout->layout.view(), as<Key128>(key)), text, capacity);
    });
}

drawq_key128 drawq_sorted_bits(const drawq_layout* layout) {
    return as<drawq_key128>((layout != nullptr ? layout->layout.view() : LayoutView{}).sorted_bits);
}
