// The door through which the core's files reach each other's private parts.
#pragma once

#include <memory>

#include "drawq/device.hpp"
#include "drawq/frame.hpp"

namespace drawq {

struct Access {
    using BucketState = Bucket::Impl;
    using DeviceState = Device::Impl;
    using FrameState = Frame::Impl;
    using Header = Recorder::Header;
    using ListState = CommandList::Impl;
    using PassState = Pass::Impl;
    using RecorderState = Recorder::Impl;
    using SorterState = Sorter::Impl;
    using TablesState = Tables::Impl;

    template <class Owner>
    static auto& state(const Owner& owner) {
        return *owner.impl_;
    }

    /// A recorder, bucket or pass, whose state is made from the owner itself and `arguments`.
    template <class Owner, class... Arguments>
    static std::unique_ptr<Owner> make(Arguments&&... arguments) {
        std::unique_ptr<Owner> owner(new Owner);
        owner->impl_ = std::make_unique<typename Owner::Impl>(*owner, std::forward<Arguments>(arguments)...);
        return owner;
    }

    static CommandList list(const ListState& state) { return CommandList(state); }
};

namespace detail {

using BucketState = Access::BucketState;
using DeviceState = Access::DeviceState;
using FrameState = Access::FrameState;
using Header = Access::Header;
using ListState = Access::ListState;
using PassState = Access::PassState;
using RecorderState = Access::RecorderState;
using TablesState = Access::TablesState;

}  // namespace detail
}  // namespace drawq
