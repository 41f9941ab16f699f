// What only a browser can show. Building GoogleTest for it would take longer than all of these.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <drawq/gl.hpp>
#include <source_location>
#include <string_view>

/// run.js fails at any error that reaches the browser's console.
inline void expect(bool holds, std::string_view what,
                   std::source_location place = std::source_location::current()) {
    if (holds) return;
    std::fprintf(stderr, "%s:%u: %.*s\n", place.file_name(), place.line(), static_cast<int>(what.size()),
                 what.data());
    std::abort();
}

template <class T>
T must(drawq::Result<T> result, std::source_location place = std::source_location::current()) {
    expect(result.ok(), result.status().message(), place);
    return *std::move(result);
}

inline void must(const drawq::Status& status, std::source_location place = std::source_location::current()) {
    expect(status.ok(), status.message(), place);
}

/// Of the canvas in index.html.
inline constexpr drawq::Size canvas_size{128, 128};

void check_sorter();
void check_lanes();
void check_boxes(drawq::gl::Device& device);
void check_formats(drawq::gl::Device& device);
void check_limits(drawq::gl::Device& device);
void print_ponds(drawq::gl::Device& device);
