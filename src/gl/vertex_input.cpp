#include "gl/vertex_input.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

namespace drawq::gl {
namespace {

struct AttributeLayout {
    GLint components;
    GLenum type;
    bool integer;

    [[nodiscard]] GLboolean normalized() const { return type == GL_FLOAT ? GL_FALSE : GL_TRUE; }
};

constexpr std::array<AttributeLayout, 12> attribute_layouts{{
    {0, GL_NONE, false},
    {1, GL_FLOAT, false},
    {2, GL_FLOAT, false},
    {3, GL_FLOAT, false},
    {4, GL_FLOAT, false},
    {4, GL_UNSIGNED_BYTE, false},
    {2, GL_UNSIGNED_SHORT, false},
    {4, GL_UNSIGNED_SHORT, false},
    {4, GL_UNSIGNED_BYTE, true},
    {2, GL_UNSIGNED_SHORT, true},
    {4, GL_UNSIGNED_SHORT, true},
    {1, GL_UNSIGNED_INT, true},
}};

template <class Visit>
void for_each_attribute(const VertexFormat& format, Visit visit) {
    for (const Attribute& attribute : format.attributes) {
        if (attribute.type != AttributeType::none)
            visit(attribute, attribute_layouts[index_of(attribute.type)]);
    }
}

}  // namespace

void VertexInput::bind() {
    glBindVertexArray(array_.name());
    for (Source& source : sources_) source.location = {unknown, 0};
    indices_ = unknown;
}

void VertexInput::set_formats(const VertexFormat& vertex, const VertexFormat& instance) {
    std::uint32_t wanted = 0;
    for (const Rate rate : {Rate::vertex, Rate::instance}) {
        const VertexFormat& format = rate == Rate::vertex ? vertex : instance;
        for_each_attribute(format,
                           [&](const Attribute& each, const auto&) { wanted |= 1U << each.location; });
        Source& source = sources_[index_of(rate)];
        if (source.format == format) continue;
        source = {format, {unknown, 0}};
        describe(rate);
    }
    for (std::uint32_t changed = wanted ^ enabled_; changed != 0; changed &= changed - 1) {
        const auto location = static_cast<GLuint>(std::countr_zero(changed));
        ((wanted >> location) & 1) != 0 ? glEnableVertexAttribArray(location)
                                        : glDisableVertexAttribArray(location);
    }
    enabled_ = wanted;
}

void VertexInput::describe(Rate rate) {
    const auto index = static_cast<GLuint>(rate);
    const VertexFormat& format = sources_[index].format;
    if (!context_.features().vertex_bindings) {
        for_each_attribute(
            format, [&](const Attribute& each, const auto&) { glVertexAttribDivisor(each.location, index); });
        return;
    }
    glVertexBindingDivisor(index, index);
    for_each_attribute(format, [&](const Attribute& each, const AttributeLayout& layout) {
        if (layout.integer) {
            glVertexAttribIFormat(each.location, layout.components, layout.type, each.offset);
        } else {
            glVertexAttribFormat(each.location, layout.components, layout.type, layout.normalized(),
                                 each.offset);
        }
        glVertexAttribBinding(each.location, index);
    });
}

void VertexInput::point_at(Rate rate, const Location& location) {
    Source& source = sources_[index_of(rate)];
    source.location = location;
    const auto stride = static_cast<GLsizei>(source.format.stride);
    if (stride == 0) return;
    if (context_.features().vertex_bindings) {
        glBindVertexBuffer(static_cast<GLuint>(rate), location.buffer, static_cast<GLintptr>(location.offset),
                           stride);
        return;
    }
    glBindBuffer(GL_ARRAY_BUFFER, location.buffer);
    for_each_attribute(source.format, [&](const Attribute& each, const AttributeLayout& layout) {
        const void* start = as_pointer(location.offset + each.offset);
        if (layout.integer) {
            glVertexAttribIPointer(each.location, layout.components, layout.type, stride, start);
        } else {
            glVertexAttribPointer(each.location, layout.components, layout.type, layout.normalized(), stride,
                                  start);
        }
    });
}

Status VertexInput::set_quad_indices(std::uint64_t quads) {
    set_indices(quad_indices_.name());
    if (quads <= quad_capacity_) return {};

    const std::uint64_t most = (context_.features().max_index + 1) / 4;
    if (quads > most) {
        return {Error::limit_exceeded,
                "this device can index at most " + std::to_string(most) + " quads in a pass"};
    }
    if (Status status = context_.before_making(); !status.ok()) return status;
    const std::uint64_t capacity = std::min(most, std::bit_ceil(std::max<std::uint64_t>(quads, 4096)));
    std::vector<std::array<GLuint, 6>> indices(static_cast<std::size_t>(capacity));
    for (GLuint vertex = 0; auto& quad : indices) {
        quad = {vertex, vertex + 1, vertex + 2, vertex + 2, vertex + 1, vertex + 3};
        vertex += 4;
    }
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * sizeof indices[0]),
                 indices.data(), GL_STATIC_DRAW);
    Status status = context_.check("making indices for quads");
    quad_capacity_ = status.ok() ? capacity : 0;
    return status;
}

}  // namespace drawq::gl
