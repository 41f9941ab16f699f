// Runs a test on every instruction set that this machine has, not only on the best.
#pragma once

#include <gtest/gtest.h>

#ifdef DRAWQ_HIGHWAY
#include <hwy/targets.h>
#endif

namespace drawq::test {

template <class Body>
void for_each_vector_target(const Body& body) {
#ifdef DRAWQ_HIGHWAY
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        hwy::GetChosenTarget().Update(target);
        body();
    }
    hwy::SetSupportedTargetsForTest(0);
    hwy::GetChosenTarget().DeInit();
#else
    body();
#endif
}

}  // namespace drawq::test
