#include "support.h"

static void packs_as_the_fields_say(void) {
    const drawq_field fields[] = {
        {"layer", 8, DRAWQ_ENCODING_SIGNED},
        {"material", 16, DRAWQ_ENCODING_UNSIGNED},
        {"depth", 24, DRAWQ_ENCODING_FLOAT, .descending = true},
        {"decal", 16, DRAWQ_ENCODING_PAYLOAD},
    };
    drawq_layout* layout;
    OK(drawq_layout_create(64, fields, 4, &layout, &last_error));
    drawq_value values[] = {{.i = -1}, {.u = 7}, {.f = 2.5F}, {.u = 300}};
    uint64_t key;
    OK(drawq_pack(layout, values, 4, &key, 1, &last_error));

    // 2.5 is 0x40200000, which ranks as 0xC0200000, and descends.
    CHECK(key == 0x7F00073FDFFF012CU);
    CHECK(drawq_sorted_bits(layout).low == 0xFFFFFFFFFFFF0000U);
    drawq_key128 patched;
    OK(drawq_patch(layout, (drawq_key128){0, key}, 2, &(drawq_value){.f = -4}, &patched, &last_error));
    char text[64];
    OK(drawq_describe(layout, patched, text, sizeof text, &last_error));
    CHECK(strcmp(text, "layer=-1 material=7 depth=-4 decal=300") == 0);
    OK(drawq_unpack(layout, patched, 0, &values[1], &last_error));
    CHECK(values[1].i == -1);

    FAILS(drawq_pack(layout, values, 4, &key, 1, &last_error), KEY_OVERFLOW, "material");
    FAILS(drawq_pack(layout, values, 3, &key, 1, &last_error), INVALID_ARGUMENT, "4 values");
    FAILS(drawq_unpack(layout, patched, 4, values, &last_error), INVALID_ARGUMENT, "position 4");
    FAILS(drawq_describe(layout, patched, text, 38, &last_error), LIMIT_EXCEEDED, "39 bytes");
    drawq_layout_destroy(layout);
}

static void refuses(drawq_field first, drawq_field second, const char* words) {
    const drawq_field fields[] = {first, second};
    drawq_layout* layout;
    FAILS(drawq_layout_create(64, fields, 2, &layout, &last_error), INVALID_ARGUMENT, words);
    CHECK(layout == NULL);
}

static void refuses_what_would_not_compile_in_cpp(void) {
    const drawq_field usual = {"a", 8};
    refuses(usual, (drawq_field){"b", 57}, "do not fit");
    refuses(usual, usual, "same name");
    refuses(usual, (drawq_field){NULL, 1}, "no name");
    refuses(usual, (drawq_field){"b", -1}, "-1 bits");
    refuses(usual, (drawq_field){"b", 9, DRAWQ_ENCODING_FLOAT}, "9 bits");
    refuses(usual, (drawq_field){"b", 8, 7}, "no such encoding");
    refuses(usual, (drawq_field){"b", 8, DRAWQ_ENCODING_PAYLOAD, true}, "descend");
    refuses(usual, (drawq_field){"b", 2, DRAWQ_ENCODING_SELECTOR, false, 4}, "too narrow");
    refuses((drawq_field){"a", 1, DRAWQ_ENCODING_SELECTOR}, (drawq_field){"b", 1, DRAWQ_ENCODING_SELECTOR},
            "one selector");
}

static void a_selector_chooses_among_layouts(void) {
    drawq_layout* each[2];
    for (uint32_t i = 0; i < 2; ++i) {
        const drawq_field fields[] = {{"kind", 2, DRAWQ_ENCODING_SELECTOR, false, i},
                                      {i == 0 ? "solid" : "blended", 10}};
        OK(drawq_layout_create(64, fields, 2, &each[i], &last_error));
    }
    drawq_layout* either;
    FAILS(drawq_layout_create_one_of(NULL, 0, &either, &last_error), INVALID_ARGUMENT, "no layouts");
    FAILS(drawq_layout_create_one_of(NULL, 2, &either, &last_error), INVALID_ARGUMENT, "null");
    FAILS(drawq_layout_create_one_of((const drawq_layout*[]){each[1], each[0]}, 2, &either, &last_error),
          INVALID_ARGUMENT, "from 0");
    OK(drawq_layout_create_one_of((const drawq_layout*[]){each[0], each[1]}, 2, &either, &last_error));
    drawq_key128 key;
    OK(drawq_pack128(each[1], &(drawq_value){.u = 9}, 1, &key, 1, &last_error));
    for (size_t i = 0; i < 2; ++i) drawq_layout_destroy(each[i]);
    char text[32];
    OK(drawq_describe(either, key, text, sizeof text, &last_error));
    CHECK(strcmp(text, "kind=1 blended=9") == 0);
    drawq_layout_destroy(either);
}

static void presets_have_their_fields(void) {
    const char* const first_fields[] = {
        "layer=0 pipeline", "priority=-32768 depth",    "pipeline=0 geometry", "layer=-32768 z",
        "masked",           "priority=-32768 distance", "pixel_shader",        "hash",
        "priority=0 hash"};
    drawq_layout* layout;
    for (size_t preset = 0; preset < COUNT(first_fields); ++preset) {
        char text[128];
        OK(drawq_layout_create_preset((drawq_preset)preset, &layout, &last_error));
        OK(drawq_describe(layout, (drawq_key128){0}, text, sizeof text, &last_error));
        CHECK(strstr(text, first_fields[preset]) == text);
        drawq_layout_destroy(layout);
    }
    FAILS(drawq_layout_create_preset(COUNT(first_fields), &layout, &last_error), INVALID_ARGUMENT, "preset");

    OK(drawq_layout_create_preset(DRAWQ_PRESET_COCOS_OPAQUE, &layout, &last_error));
    const drawq_value values[] = {{.u = 1}, {.f = 0}, {.u = 0x12345678}};
    drawq_key128 key;
    OK(drawq_pack128(layout, values, 3, &key, 1, &last_error));
    CHECK(key.high == 0x0000018000000012U && key.low == 0x3456780000000000U);
    FAILS(drawq_pack(layout, values, 3, &key.low, 1, &last_error), INVALID_ARGUMENT, "128 bits");
    drawq_layout_destroy(layout);
}

void test_layout(void) {
    packs_as_the_fields_say();
    refuses_what_would_not_compile_in_cpp();
    a_selector_chooses_among_layouts();
    presets_have_their_fields();
}
