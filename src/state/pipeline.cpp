#include "drawq/pipeline.hpp"

namespace drawq {

std::string_view name(Factor factor) {
    switch (factor) {
        case Factor::zero: return "zero";
        case Factor::one: return "one";
        case Factor::src_color: return "src_color";
        case Factor::one_minus_src_color: return "one_minus_src_color";
        case Factor::dst_color: return "dst_color";
        case Factor::one_minus_dst_color: return "one_minus_dst_color";
        case Factor::src_alpha: return "src_alpha";
        case Factor::one_minus_src_alpha: return "one_minus_src_alpha";
        case Factor::dst_alpha: return "dst_alpha";
        case Factor::one_minus_dst_alpha: return "one_minus_dst_alpha";
        case Factor::src_alpha_saturate: return "src_alpha_saturate";
    }
    return "unknown";
}

}  // namespace drawq
