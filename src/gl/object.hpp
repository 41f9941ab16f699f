// Ownership of GL's objects.
#pragma once

#include <cstddef>
#include <utility>

#include "gl/api.hpp"

namespace drawq::gl {

/// A GL name, deleted with the object unless it is borrowed. Its context must be current then.
class Object {
public:
    using Deleter = void (*)(GLuint);

    Object() = default;
    Object(GLuint name, Deleter deleter) : name_(name), deleter_(deleter) {}
    Object(Object&& other) noexcept { swap(other); }
    Object& operator=(Object&& other) noexcept {
        Object(std::move(other)).swap(*this);
        return *this;
    }
    ~Object() {
        if (deleter_ != nullptr) deleter_(name_);
    }

    static Object borrow(GLuint name) { return {name, nullptr}; }
    static Object buffer() {
        return {generate(glGenBuffers), [](GLuint name) { glDeleteBuffers(1, &name); }};
    }
    static Object texture() {
        return {generate(glGenTextures), [](GLuint name) { glDeleteTextures(1, &name); }};
    }
    static Object sampler() {
        return {generate(glGenSamplers), [](GLuint name) { glDeleteSamplers(1, &name); }};
    }
    static Object framebuffer() {
        return {generate(glGenFramebuffers), [](GLuint name) { glDeleteFramebuffers(1, &name); }};
    }
    static Object renderbuffer() {
        return {generate(glGenRenderbuffers), [](GLuint name) { glDeleteRenderbuffers(1, &name); }};
    }
    static Object query() {
        return {generate(glGenQueries), [](GLuint name) { glDeleteQueries(1, &name); }};
    }
    static Object vertex_array() {
        return {generate(glGenVertexArrays), [](GLuint name) { glDeleteVertexArrays(1, &name); }};
    }

    [[nodiscard]] GLuint name() const { return name_; }
    [[nodiscard]] bool is_owned() const { return deleter_ != nullptr; }

private:
    static GLuint generate(PFNGLGENBUFFERSPROC generator) {
        GLuint name = 0;
        generator(1, &name);
        return name;
    }
    void swap(Object& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(deleter_, other.deleter_);
    }

    GLuint name_ = 0;
    Deleter deleter_ = nullptr;
};

/// A place in a buffer.
struct Location {
    GLuint buffer = 0;
    std::size_t offset = 0;
    bool operator==(const Location&) const = default;
};

/// GL takes offsets into a bound buffer as pointers.
inline const void* as_pointer(std::size_t offset) {
    return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

/// For tables that list GL's values in the order of one of drawq's enumerations.
template <class Enum>
constexpr std::size_t index_of(Enum value) {
    return static_cast<std::size_t>(value);
}

inline GLint integer(GLenum parameter) {
    GLint value = 0;
    glGetIntegerv(parameter, &value);
    return value;
}

}  // namespace drawq::gl
