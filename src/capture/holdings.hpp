#pragma once

#include <functional>
#include <vector>

#include "drawq/device.hpp"

namespace drawq::capture {

/// Gives back what was made on a device, the newest first, and keeps the first failure to make something.
class Holdings {
public:
    explicit Holdings(Device& owner) : device(owner) {}
    Holdings(const Holdings&) = delete;
    Holdings& operator=(const Holdings&) = delete;
    ~Holdings() {
        for (; !undo_.empty(); undo_.pop_back()) (void)undo_.back()();  // Each of them is live.
    }

    /// Names nothing after a failure.
    template <class Handle>
    Handle hold(const Result<Handle>& made) {
        if (failure.ok()) failure = made.status();
        if (!made.ok()) return {};
        undo_.emplace_back([this, handle = *made] {
            if constexpr (std::is_enum_v<Handle>) {
                return device.destroy(handle);
            } else {
                return device.tables().release(handle);
            }
        });
        return *made;
    }

    Device& device;
    Status failure;

private:
    std::vector<std::function<Status()>> undo_;
};

}  // namespace drawq::capture
