#include "drawq/status.hpp"

namespace drawq {

std::string_view name(Error error) {
    switch (error) {
        case Error::none: return "none";
        case Error::invalid_argument: return "invalid_argument";
        case Error::limit_exceeded: return "limit_exceeded";
        case Error::too_many_keys: return "too_many_keys";
        case Error::key_overflow: return "key_overflow";
        case Error::stale_handle: return "stale_handle";
        case Error::misused_recorder: return "misused_recorder";
        case Error::misused_frame: return "misused_frame";
        case Error::resource_queued: return "resource_queued";
        case Error::no_device: return "no_device";
        case Error::missing_feature: return "missing_feature";
        case Error::device_lost: return "device_lost";
        case Error::out_of_device_memory: return "out_of_device_memory";
        case Error::shader_failed: return "shader_failed";
        case Error::unreadable_file: return "unreadable_file";
        case Error::malformed_file: return "malformed_file";
        case Error::unsupported_file: return "unsupported_file";
    }
    return "unknown";
}

}  // namespace drawq
