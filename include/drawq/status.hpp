// The one way that drawq reports errors. Nothing throws.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "drawq/config.h"

namespace drawq {

/// What went wrong. Later releases may add names at the end.
enum class Error {
    none,
    invalid_argument,
    limit_exceeded,    ///< Input is past a limit that the message states.
    too_many_keys,     ///< More keys or draws than a 32-bit index can hold.
    key_overflow,      ///< A value does not fit its key field.
    stale_handle,      ///< A handle or id that was released, or never made.
    misused_recorder,  ///< Out of range, used after its pass finished, or given the wrong kind of draw.
    misused_frame,     ///< A frame or pass was used out of turn.
    resource_queued,   ///< A texture, buffer or material that an open pass has queued was changed.
    no_device,
    missing_feature,
    device_lost,
    out_of_device_memory,
    shader_failed,  ///< The message holds the driver's log.
    unreadable_file,
    malformed_file,
    unsupported_file,
};

/// The enumerator's own spelling, such as "stale_handle".
[[nodiscard]] DRAWQ_API std::string_view name(Error error);

/// Success, or a named error with a message for people.
class [[nodiscard]] Status {
public:
    Status() = default;
    Status(Error error, std::string message) : error_(error), message_(std::move(message)) {}

    [[nodiscard]] bool ok() const { return error_ == Error::none; }
    [[nodiscard]] Error error() const { return error_; }
    [[nodiscard]] const std::string& message() const { return message_; }

private:
    Error error_ = Error::none;
    std::string message_;
};

/// A value, or the status that says why there is none. Reach the value only when `ok()`, and make one from
/// a status only if that is a failure.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Status failure) : status_(std::move(failure)) {}

    [[nodiscard]] bool ok() const { return value_.has_value(); }
    [[nodiscard]] const Status& status() const { return status_; }

    T& operator*() & { return *value_; }
    const T& operator*() const& { return *value_; }
    T operator*() && { return *std::move(value_); }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }

private:
    std::optional<T> value_;
    Status status_;
};

}  // namespace drawq
