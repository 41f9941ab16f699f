// Routing by key: code that submits need not know which buckets there are.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "drawq/layout.hpp"
#include "drawq/recorder.hpp"

namespace drawq {

/// Sends each draw to the recorder that its key's selector names. `Layouts` is a `OneOf`. It is as
/// long-lived as its recorders, and for one thread at a time like them.
template <class Layouts>
class Router {
public:
    /// One recorder for each layout, in order. Layouts may share one.
    template <std::same_as<Recorder>... Recorders>
        requires(sizeof...(Recorders) == Layouts::count)
    explicit Router(Recorders&... recorders) : recorders_{&recorders...} {}

    /// The recorder for this key. For a key that none of the layouts packed it is the first, which keeps
    /// an error.
    [[nodiscard]] Recorder& recorder(Packed<typename Layouts::Key> key) const {
        const std::size_t index = Layouts::select(key.key);
        if (index < Layouts::count) [[likely]] {
            return *recorders_[index];
        }
        if (key.overflow == nullptr) {
            recorders_[0]->fail(
                {Error::invalid_argument, "a key's selector names none of the router's layouts"});
        }
        return *recorders_[0];
    }

    void submit(Packed<typename Layouts::Key> key, const Draw& draw,
                std::span<const std::byte> data = {}) const {
        recorder(key).submit(key, draw, data);
    }

private:
    std::array<Recorder*, Layouts::count> recorders_;
};

}  // namespace drawq
