// The four floats of lanes.hpp in a WebAssembly vector. Each operation gives the bits that `PlainLanes` does.
#pragma once

#include "drawq/config.h"

#ifdef DRAWQ_WASM_SIMD

#include <wasm_simd128.h>

#include <array>
#include <bit>
#include <cstddef>

namespace drawq::sprite::detail {

class WasmLanes {
public:
    WasmLanes() = default;
    WasmLanes(float a, float b, float c, float d) : lanes_(wasm_f32x4_make(a, b, c, d)) {}
    explicit WasmLanes(float all) : lanes_(wasm_f32x4_splat(all)) {}

    static WasmLanes twice(float a, float b) { return {a, b, a, b}; }
    static WasmLanes load(const void* floats) { return wasm_v128_load(floats); }
    static WasmLanes load_ints(const void* ints) { return wasm_f32x4_convert_i32x4(wasm_v128_load(ints)); }
    void store(void* floats) const { wasm_v128_store(floats, lanes_); }
    float operator[](std::size_t lane) const { return std::bit_cast<std::array<float, 4>>(lanes_)[lane]; }

    template <int A, int B, int C, int D>
    [[nodiscard]] WasmLanes pick(WasmLanes other) const {
        return wasm_i32x4_shuffle(lanes_, other.lanes_, A, B, C + 4, D + 4);
    }
    template <int A, int B, int C, int D>
    [[nodiscard]] WasmLanes pick() const {
        return pick<A, B, C, D>(*this);
    }

    friend WasmLanes operator+(WasmLanes a, WasmLanes b) { return wasm_f32x4_add(a.lanes_, b.lanes_); }
    friend WasmLanes operator-(WasmLanes a, WasmLanes b) { return wasm_f32x4_sub(a.lanes_, b.lanes_); }
    friend WasmLanes operator*(WasmLanes a, WasmLanes b) { return wasm_f32x4_mul(a.lanes_, b.lanes_); }
    friend WasmLanes operator/(WasmLanes a, WasmLanes b) { return wasm_f32x4_div(a.lanes_, b.lanes_); }
    // With a NaN or two zeros, `pmin` and `pmax` give their first argument, and the other lanes their second.
    friend WasmLanes min(WasmLanes a, WasmLanes b) { return wasm_f32x4_pmin(b.lanes_, a.lanes_); }
    friend WasmLanes max(WasmLanes a, WasmLanes b) { return wasm_f32x4_pmax(b.lanes_, a.lanes_); }
    friend WasmLanes abs(WasmLanes a) { return wasm_f32x4_abs(a.lanes_); }
    friend WasmLanes ceil(WasmLanes a) { return WasmLanes(wasm_f32x4_ceil(a.lanes_)) + WasmLanes(0.0F); }
    friend int less(WasmLanes a, WasmLanes b) { return bits(wasm_f32x4_lt(a.lanes_, b.lanes_)); }
    friend int at_most(WasmLanes a, WasmLanes b) { return bits(wasm_f32x4_le(a.lanes_, b.lanes_)); }
    friend int equal(WasmLanes a, WasmLanes b) { return bits(wasm_f32x4_eq(a.lanes_, b.lanes_)); }
    void store_shorts(void* shorts) const {
        const v128_t ints = wasm_i32x4_trunc_sat_f32x4(lanes_);
        wasm_v128_store64_lane(shorts, wasm_i16x8_shuffle(ints, ints, 0, 2, 4, 6, 0, 2, 4, 6), 0);
    }

private:
    WasmLanes(v128_t lanes) : lanes_(lanes) {}
    static int bits(v128_t mask) { return static_cast<int>(wasm_i32x4_bitmask(mask)); }

    v128_t lanes_;
};

}  // namespace drawq::sprite::detail

#endif
