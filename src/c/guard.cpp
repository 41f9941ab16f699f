#include "c/guard.hpp"

#include <algorithm>
#include <exception>
#include <new>
#include <stdexcept>

#include "c/enums.hpp"

namespace drawq::capi {

Fault fault_of_exception() {
#if defined(__cpp_exceptions)
    // Short enough for a string to hold it without allocating.
    constexpr Fault no_memory{DRAWQ_ERROR_OUT_OF_MEMORY, "no memory"};
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return no_memory;
    } catch (const std::length_error&) {
        return no_memory;
    } catch (const std::exception& thrown) {
        return {DRAWQ_ERROR_EXCEPTION, thrown.what()};
    } catch (...) {
        return {DRAWQ_ERROR_EXCEPTION, "an exception of unknown type"};
    }
#else
    return {DRAWQ_ERROR_EXCEPTION, "an exception"};
#endif
}

// An `Error` holds any number, so the statuses that C++ has no name for pass through the core unchanged.
Status status_of(const Fault& fault) {
    return {static_cast<Error>(fault.status), fault.message};
}

drawq_status report(drawq_error* error, drawq_status status, std::string_view message) {
    if (error == nullptr) return status;
    error->status = status;
    std::string_view ending;
    if (message.size() >= sizeof error->message) {
        ending = "...";
        std::size_t size = sizeof error->message - 1 - ending.size();
        // The cut must not fall within a UTF-8 character.
        while (size > 0 && (static_cast<unsigned char>(message[size]) & 0xC0) == 0x80) --size;
        message = message.substr(0, size);
    }
    *std::ranges::copy(ending, std::ranges::copy(message, error->message).out).out = '\0';
    return status;
}

Status write_text(std::string_view text, char* to, std::size_t capacity) {
    if (text.size() >= capacity) {
        if (capacity != 0) *to = '\0';
        return {Error::limit_exceeded, "the text needs " + std::to_string(text.size() + 1) + " bytes"};
    }
    *std::ranges::copy(text, to).out = '\0';
    return {};
}

}  // namespace drawq::capi

const char* drawq_status_name(drawq_status status) {
    if (status == DRAWQ_ERROR_OUT_OF_MEMORY) return "out_of_memory";
    if (status == DRAWQ_ERROR_EXCEPTION) return "exception";
    return drawq::name(static_cast<drawq::Error>(status))
        .data();  // NOLINT(bugprone-suspicious-stringview-data-usage): a literal
}
