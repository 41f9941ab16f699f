// Key layouts that are declared at run time. See fields.hpp and runtime_layout.hpp.
#ifndef DRAWQ_C_LAYOUT_H
#define DRAWQ_C_LAYOUT_H

#include "drawq/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t drawq_encoding;
enum {
    DRAWQ_ENCODING_UNSIGNED,    ///< 1 to 64 bits.
    DRAWQ_ENCODING_SIGNED,      ///< 1 to 64 bits.
    DRAWQ_ENCODING_FLOAT,       ///< 10 to 32 bits, for any float.
    DRAWQ_ENCODING_FLOAT_BITS,  ///< 32 bits, in IEEE 754's total order.
    DRAWQ_ENCODING_QUANTISED,   ///< 1 to 24 bits, for a float from 0 to 1.
    DRAWQ_ENCODING_SELECTOR,    ///< 1 to 16 bits, which always hold `selector`.
    DRAWQ_ENCODING_PAYLOAD,     ///< 1 to 64 bits, which are not sorted.
};

typedef struct drawq_field {
    const char* name;
    int32_t bits;
    drawq_encoding encoding;
    bool descending;
    uint32_t selector;
} drawq_field;

/// The field's encoding says which member counts.
typedef union drawq_value {
    uint64_t u;  ///< Unsigned fields, payloads and selectors.
    int64_t i;   ///< Signed fields.
    float f;     ///< The three kinds of float.
} drawq_value;

/// It never changes, so any thread may use it.
typedef struct drawq_layout drawq_layout;

/// `key_bits` is 64 or 128. The fields fill the key from its top bit down.
DRAWQ_API drawq_status drawq_layout_create(int32_t key_bits, const drawq_field* fields, size_t count,
                                           drawq_layout** layout, drawq_error* error);
/// For a bucket that takes the keys of several layouts, whose selectors count up from 0. Pack keys with
/// those.
DRAWQ_API drawq_status drawq_layout_create_one_of(const drawq_layout* const* layouts, size_t count,
                                                  drawq_layout** layout, drawq_error* error);

/// The layouts of presets.hpp.
typedef uint8_t drawq_preset;
enum {
    DRAWQ_PRESET_OPAQUE,
    DRAWQ_PRESET_TRANSPARENT,
    DRAWQ_PRESET_SHADOW,
    DRAWQ_PRESET_SPRITE,
    DRAWQ_PRESET_UNREAL_BASE_PASS,
    DRAWQ_PRESET_UNREAL_TRANSLUCENT,
    DRAWQ_PRESET_UNREAL_GENERIC,
    DRAWQ_PRESET_COCOS_OPAQUE,
    DRAWQ_PRESET_COCOS_TRANSPARENT,
};
DRAWQ_API drawq_status drawq_layout_create_preset(drawq_preset preset, drawq_layout** layout,
                                                  drawq_error* error);
DRAWQ_API void drawq_layout_destroy(drawq_layout* layout);

/// Takes, for each key in turn, one value for each field but a selector. One that does not fit is
/// `DRAWQ_ERROR_KEY_OVERFLOW`. Many keys at once are several times as fast as one at a time.
DRAWQ_API drawq_status drawq_pack(const drawq_layout* layout, const drawq_value* values, size_t value_count,
                                  uint64_t* keys, size_t key_count, drawq_error* error);
/// For a layout of either width. Here and below, a 64-bit key is in `low`.
DRAWQ_API drawq_status drawq_pack128(const drawq_layout* layout, const drawq_value* values,
                                     size_t value_count, drawq_key128* keys, size_t key_count,
                                     drawq_error* error);
/// Gives the key with a new value in the field at `position`, among all the fields.
DRAWQ_API drawq_status drawq_patch(const drawq_layout* layout, drawq_key128 key, size_t position,
                                   const drawq_value* value, drawq_key128* patched, drawq_error* error);
DRAWQ_API drawq_status drawq_unpack(const drawq_layout* layout, drawq_key128 key, size_t position,
                                    drawq_value* value, drawq_error* error);
/// Writes text such as "layer=-1 depth=2.5". Too little room is `DRAWQ_ERROR_LIMIT_EXCEEDED`.
DRAWQ_API drawq_status drawq_describe(const drawq_layout* layout, drawq_key128 key, char* text,
                                      size_t capacity, drawq_error* error);
/// The mask for a sorter: all bits but the payload. With a null layout, all bits.
DRAWQ_API drawq_key128 drawq_sorted_bits(const drawq_layout* layout);

#ifdef __cplusplus
}
#endif

#endif
