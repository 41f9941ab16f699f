#include "gl/timers.hpp"

#include <limits>

namespace drawq::gl {
namespace {

std::uint64_t nanoseconds_of(const Object& query) {
    GLuint64 value = 0;
    glGetQueryObjectui64v(query.name(), GL_QUERY_RESULT, &value);
    return value;
}

}  // namespace

std::uint64_t Timers::start(const Features& features) {
    ring_.resize(ring_size);
    Queries& queries = queries_of(++newest_);
    if (queries.last.name() == 0) queries = {Object::query(), Object::query()};
    if (features.timestamp_bits > 0) {
        glQueryCounter(queries.first.name(), GL_TIMESTAMP);
    } else {
        glBeginQuery(GL_TIME_ELAPSED, queries.last.name());
    }
    return newest_;
}

void Timers::stop(const Features& features) {
    if (features.timestamp_bits > 0) {
        glQueryCounter(queries_of(newest_).last.name(), GL_TIMESTAMP);
    } else {
        glEndQuery(GL_TIME_ELAPSED);
    }
}

std::optional<double> Timers::ms(const Features& features, std::uint64_t timer) {
    constexpr double lost = std::numeric_limits<double>::quiet_NaN();
    if (timer <= newest_disjoint_ || timer > newest_ || newest_ - timer >= ring_size) return lost;
    // With a buffer bound there, GL would take each pointer below for an offset into it.
    if (features.query_buffers) glBindBuffer(GL_QUERY_BUFFER, 0);
    const Queries& queries = queries_of(timer);
    // A driver may answer no at first even after `glFinish`, as zink does.
    GLuint is_available = GL_TRUE;
    if (timer > newest_finished_)
        glGetQueryObjectuiv(queries.last.name(), GL_QUERY_RESULT_AVAILABLE, &is_available);
    if (is_available == GL_FALSE) return std::nullopt;
    if (!features.desktop && integer(GL_GPU_DISJOINT_EXT) != 0) {
        newest_disjoint_ = newest_;
        return lost;
    }
    std::uint64_t nanoseconds = nanoseconds_of(queries.last);
    if (features.timestamp_bits > 0) {
        // A counter of 30 bits starts again every second.
        nanoseconds -= nanoseconds_of(queries.first);
        nanoseconds &= ~std::uint64_t{0} >> (64 - features.timestamp_bits);
    }
    return static_cast<double>(nanoseconds) / 1e6;
}

}  // namespace drawq::gl
