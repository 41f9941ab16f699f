// Assertions on Status and Result.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <ostream>
#include <utility>

#include "drawq/pixels.hpp"
#include "drawq/status.hpp"

namespace drawq {

inline void PrintTo(Error error, std::ostream* out) {
    *out << name(error);
}

inline void PrintTo(const Color& color, std::ostream* out) {
    *out << '(' << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a << ')';
}

namespace test {

inline testing::AssertionResult is_ok(const Status& status) {
    if (status.ok()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << name(status.error()) << ": " << status.message();
}

/// Whether the status is that error, with those words in its message.
inline testing::AssertionResult fails_with(const Status& status, Error error, std::string_view words) {
    if (status.error() == error && status.message().find(words) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << name(status.error()) << ": " << status.message();
}

/// The value of a result that the test cannot go on without.
template <class T>
T must(Result<T> result) {
    if (!result.ok()) {
        ADD_FAILURE() << name(result.status().error()) << ": " << result.status().message();
        std::abort();
    }
    return *std::move(result);
}

}  // namespace test
}  // namespace drawq

#define EXPECT_OK(status) EXPECT_TRUE(::drawq::test::is_ok(status))
#define ASSERT_OK(status) ASSERT_TRUE(::drawq::test::is_ok(status))
