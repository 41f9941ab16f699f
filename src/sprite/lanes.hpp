// Four floats that are worked on at once: the x of a quad's corners, say, or the edges of a rectangle.
//
// One sprite is too little work to repay choosing an instruction set at run time, so this uses what every
// x86-64 processor has, or WebAssembly's vectors. Elsewhere it is plain loops, which compilers turn into
// NEON. All give the same bits.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "sprite/wasm_lanes.hpp"

#include "drawq/config.h"

#ifdef DRAWQ_SSE2
#include <emmintrin.h>
#endif

namespace drawq::sprite::detail {

/// Four whole numbers from 0 to 65,535.
using Shorts = std::array<std::uint16_t, 4>;

/// A comparison gives a bit for each lane, with lane 0 lowest. Comparing with a NaN gives 0.
inline constexpr int all_lanes = 15;

class PlainLanes {
public:
    PlainLanes() = default;
    PlainLanes(float a, float b, float c, float d) : lanes_{a, b, c, d} {}
    explicit PlainLanes(float all) : lanes_{all, all, all, all} {}

    static PlainLanes twice(float a, float b) { return {a, b, a, b}; }
    static PlainLanes load(const void* floats) { return loaded<float>(floats); }
    static PlainLanes load_ints(const void* ints) { return loaded<std::int32_t>(ints); }
    void store(void* floats) const { std::memcpy(floats, lanes_.data(), sizeof lanes_); }
    float operator[](std::size_t lane) const { return lanes_[lane]; }

    /// Lanes `A` and `B` of this, then lanes `C` and `D` of `other`.
    template <std::size_t A, std::size_t B, std::size_t C, std::size_t D>
    [[nodiscard]] PlainLanes pick(PlainLanes other) const {
        return {lanes_[A], lanes_[B], other[C], other[D]};
    }
    template <std::size_t A, std::size_t B, std::size_t C, std::size_t D>
    [[nodiscard]] PlainLanes pick() const {
        return pick<A, B, C, D>(*this);
    }

    friend PlainLanes operator+(PlainLanes a, PlainLanes b) {
        return each([&](std::size_t i) { return a[i] + b[i]; });
    }
    friend PlainLanes operator-(PlainLanes a, PlainLanes b) {
        return each([&](std::size_t i) { return a[i] - b[i]; });
    }
    friend PlainLanes operator*(PlainLanes a, PlainLanes b) {
        return each([&](std::size_t i) { return a[i] * b[i]; });
    }
    friend PlainLanes operator/(PlainLanes a, PlainLanes b) {
        return each([&](std::size_t i) { return a[i] / b[i]; });
    }
    friend PlainLanes min(PlainLanes a, PlainLanes b) {
        return each([&](std::size_t i) { return a[i] < b[i] ? a[i] : b[i]; });
    }
    friend PlainLanes max(PlainLanes a, PlainLanes b) {
        return each([&](std::size_t i) { return a[i] > b[i] ? a[i] : b[i]; });
    }
    friend PlainLanes abs(PlainLanes a) {
        return each([&](std::size_t i) { return std::abs(a[i]); });
    }
    /// For values that fit 32 bits.
    friend PlainLanes ceil(PlainLanes a) {
        return each([&](std::size_t i) { return std::ceil(a[i]) + 0.0F; });
    }
    friend int less(PlainLanes a, PlainLanes b) {
        return bits([&](std::size_t i) { return a[i] < b[i]; });
    }
    friend int at_most(PlainLanes a, PlainLanes b) {
        return bits([&](std::size_t i) { return a[i] <= b[i]; });
    }
    friend int equal(PlainLanes a, PlainLanes b) {
        return bits([&](std::size_t i) { return a[i] == b[i]; });
    }
    /// Writes a `Shorts`.
    void store_shorts(void* shorts) const {
        const auto whole = [&](std::size_t i) { return static_cast<std::uint16_t>(lanes_[i]); };
        const Shorts values{whole(0), whole(1), whole(2), whole(3)};
        std::memcpy(shorts, &values, sizeof values);
    }

private:
    template <class Lane>
    static PlainLanes each(Lane lane) {
        return {lane(0), lane(1), lane(2), lane(3)};
    }
    template <class Test>
    static int bits(Test test) {
        return int{test(0)} | int{test(1)} << 1 | int{test(2)} << 2 | int{test(3)} << 3;
    }
    template <class Number>
    static PlainLanes loaded(const void* from) {
        std::array<Number, 4> values;
        std::memcpy(values.data(), from, sizeof values);
        return each([&](std::size_t i) { return static_cast<float>(values[i]); });
    }

    std::array<float, 4> lanes_;
};

#ifdef DRAWQ_SSE2

class SseLanes {
public:
    SseLanes() = default;
    SseLanes(float a, float b, float c, float d) : lanes_(_mm_setr_ps(a, b, c, d)) {}
    explicit SseLanes(float all) : lanes_(_mm_set1_ps(all)) {}

    static SseLanes twice(float a, float b) { return _mm_unpacklo_ps(_mm_set1_ps(a), _mm_set1_ps(b)); }
    static SseLanes load(const void* floats) { return _mm_loadu_ps(static_cast<const float*>(floats)); }
    static SseLanes load_ints(const void* ints) {
        return _mm_cvtepi32_ps(_mm_loadu_si128(static_cast<const __m128i*>(ints)));
    }
    void store(void* floats) const { _mm_storeu_ps(static_cast<float*>(floats), lanes_); }
    float operator[](std::size_t lane) const {
        std::array<float, 4> values;
        store(values.data());
        return values[lane];
    }

    template <int A, int B, int C, int D>
    [[nodiscard]] SseLanes pick(SseLanes other) const {
        return _mm_shuffle_ps(lanes_, other.lanes_, _MM_SHUFFLE(D, C, B, A));
    }
    template <int A, int B, int C, int D>
    [[nodiscard]] SseLanes pick() const {
        return _mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(lanes_), _MM_SHUFFLE(D, C, B, A)));
    }

    friend SseLanes operator+(SseLanes a, SseLanes b) { return _mm_add_ps(a.lanes_, b.lanes_); }
    friend SseLanes operator-(SseLanes a, SseLanes b) { return _mm_sub_ps(a.lanes_, b.lanes_); }
    friend SseLanes operator*(SseLanes a, SseLanes b) { return _mm_mul_ps(a.lanes_, b.lanes_); }
    friend SseLanes operator/(SseLanes a, SseLanes b) { return _mm_div_ps(a.lanes_, b.lanes_); }
    friend SseLanes min(SseLanes a, SseLanes b) { return _mm_min_ps(a.lanes_, b.lanes_); }
    friend SseLanes max(SseLanes a, SseLanes b) { return _mm_max_ps(a.lanes_, b.lanes_); }
    friend SseLanes abs(SseLanes a) {
        return _mm_and_ps(a.lanes_, _mm_castsi128_ps(_mm_set1_epi32(0x7FFF'FFFF)));
    }
    friend SseLanes ceil(SseLanes a) {
        const __m128 whole = _mm_cvtepi32_ps(_mm_cvttps_epi32(a.lanes_));
        return _mm_add_ps(whole, _mm_and_ps(_mm_cmplt_ps(whole, a.lanes_), _mm_set1_ps(1)));
    }
    friend int less(SseLanes a, SseLanes b) { return _mm_movemask_ps(_mm_cmplt_ps(a.lanes_, b.lanes_)); }
    friend int at_most(SseLanes a, SseLanes b) { return _mm_movemask_ps(_mm_cmple_ps(a.lanes_, b.lanes_)); }
    friend int equal(SseLanes a, SseLanes b) { return _mm_movemask_ps(_mm_cmpeq_ps(a.lanes_, b.lanes_)); }
    void store_shorts(void* shorts) const {
        // SSE2 packs only signed numbers, so each is first given the sign of its low half.
        const __m128i ints = _mm_srai_epi32(_mm_slli_epi32(_mm_cvttps_epi32(lanes_), 16), 16);
        _mm_storel_epi64(static_cast<__m128i*>(shorts), _mm_packs_epi32(ints, ints));
    }

private:
    SseLanes(__m128 lanes) : lanes_(lanes) {}

    __m128 lanes_;
};

using Lanes = SseLanes;

#elif defined(DRAWQ_WASM_SIMD)

using Lanes = WasmLanes;

#else

using Lanes = PlainLanes;

#endif

template <class AnyLanes>
Shorts to_shorts(AnyLanes lanes) {
    Shorts shorts;
    lanes.store_shorts(&shorts);
    return shorts;
}

}  // namespace drawq::sprite::detail
