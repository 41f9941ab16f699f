#pragma once

#include <functional>
#include <vector>

#include "drawq/device.hpp"

namespace drawq::tool::city {

/// Makes resources and table entries, and gives them back when it goes. After a failure it keeps the first
/// error and gives handles that name nothing, so that a long run of calls needs one check.
class Owner {
public:
    explicit Owner(Device& device) : device_(device) {}
    Owner(const Owner&) = delete;
    Owner& operator=(const Owner&) = delete;
    ~Owner() {
        // Nobody is left to tell if this fails.
        for (; !undos_.empty(); undos_.pop_back()) static_cast<void>(undos_.back()());
    }

    template <class Handle>
    Handle keep(const Result<Handle>& made) {
        if (!made.ok()) {
            if (status_.ok()) status_ = made.status();
            return {};
        }
        undos_.emplace_back([this, handle = *made] {
            if constexpr (std::is_enum_v<Handle>) {
                return device_.destroy(handle);
            } else {
                return device_.tables().release(handle);
            }
        });
        return *made;
    }

    template <class Entry>
    auto add(const Entry& entry) {
        return keep(device_.tables().add(entry));
    }

    [[nodiscard]] Device& device() const { return device_; }
    [[nodiscard]] const Status& status() const { return status_; }

private:
    Device& device_;
    Status status_;
    std::vector<std::function<Status()>> undos_;
};

}  // namespace drawq::tool::city
