// The border of the C interface. Every function that can fail runs its body through `guard`, `make` or
// `guard_draw`, which refuse null arguments and turn statuses and exceptions into a `drawq_status`.
//
// A function of the user's is only ever left by returning, since whatever it calls of drawq is guarded too.
#pragma once

#include <span>
#include <string_view>
#include <type_traits>

#include "c/mirrors.hpp"
#include "drawq/status.hpp"

#if defined(__cpp_exceptions)
#define DRAWQ_TRY try
#define DRAWQ_CATCH_ALL catch (...)
#else
#define DRAWQ_TRY if (true)
#define DRAWQ_CATCH_ALL else
#endif

/// Names the pointers that a function requires.
#define DRAWQ_GIVEN(...) ::drawq::capi::fault_if_null("none of these may be null: " #__VA_ARGS__, __VA_ARGS__)

namespace drawq::capi {

/// A status that takes no memory. The default is success.
struct Fault {
    drawq_status status = DRAWQ_OK;
    const char* message = "";

    explicit operator bool() const { return status != DRAWQ_OK; }
};

constexpr Fault invalid(const char* message) {
    return {DRAWQ_ERROR_INVALID_ARGUMENT, message};
}

template <class... Pointers>
constexpr Fault fault_if_null(const char* message, Pointers... pointers) {
    return ((pointers != nullptr) && ...) ? Fault{} : invalid(message);
}

/// For a catch block. The message lasts until that ends.
Fault fault_of_exception();
Status status_of(const Fault& fault);
/// Fills `error`, unless it is null, and gives `status`.
drawq_status report(drawq_error* error, drawq_status status, std::string_view message);
/// Copies text into the user's memory, with a zero after it.
Status write_text(std::string_view text, char* to, std::size_t capacity);

/// Calls a function of the user's that takes a `drawq_error*` last.
template <class Function, class... Arguments>
Status call_hook(Function function, Arguments... arguments) {
    drawq_error error;
    error.status = DRAWQ_OK;
    error.message[0] = '\0';
    const drawq_status status = function(arguments..., &error);
    if (status == DRAWQ_OK) return {};
    error.message[sizeof error.message - 1] = '\0';
    return status_of(
        {status, error.message[0] != '\0' ? error.message : "a hook failed, and gave no message"});
}

/// `body` gives a `Status` or nothing. It runs unless `refusal` is a failure.
template <class Body>
drawq_status guard(drawq_error* error, const Fault& refusal, const Body& body) {
    if (refusal) return report(error, refusal.status, refusal.message);
    DRAWQ_TRY {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return DRAWQ_OK;
        } else {
            const Status status = body();
            return status.ok() ? DRAWQ_OK
                               : report(error, static_cast<drawq_status>(status.error()), status.message());
        }
    }
    DRAWQ_CATCH_ALL {
        const Fault fault = fault_of_exception();
        return report(error, fault.status, fault.message);
    }
}

/// `body` gives the value for `out`, or a `Result` of it or of its mirror.
template <class Out, class Body>
drawq_status make(Out* out, drawq_error* error, const Fault& refusal, const Body& body) {
    const drawq_status status = guard(error, refusal, [&] {
        const auto made = body();
        if constexpr (requires { made.status(); }) {
            if (!made.ok()) return made.status();
            *out = as<Out>(*made);
        } else {
            *out = as<Out>(made);
        }
        return Status();
    });
    if (status != DRAWQ_OK && out != nullptr) *out = {};
    return status;
}

/// Has a recorder or a canvas keep the fault, so that its pass does not run without the draw.
template <class Sink>
DRAWQ_NEVER_INLINE drawq_status keep_fault(Sink* sink, Fault fault) {
    if (sink != nullptr) guard(nullptr, {}, [&] { sink->fail(status_of(fault)); });
    return fault.status;
}

/// For draws, whose errors `sink` keeps. `body` gives a `Fault` or nothing.
template <class Sink, class Body>
DRAWQ_ALWAYS_INLINE inline drawq_status guard_draw(Sink* sink, Fault refusal, const Body& body) {
    if (refusal) [[unlikely]] {
        return keep_fault(sink, refusal);
    }
    DRAWQ_TRY {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return DRAWQ_OK;
        } else {
            const Fault fault = body();
            return fault ? keep_fault(sink, fault) : DRAWQ_OK;
        }
    }
    DRAWQ_CATCH_ALL {
        return keep_fault(sink, fault_of_exception());
    }
}

}  // namespace drawq::capi
