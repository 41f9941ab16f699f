// Undoes half-done work when an exception passes, in code that also builds with no exceptions.
#pragma once

#include <utility>

namespace drawq::detail {

/// Runs `undo`, which must not throw, unless it was dismissed before the end of its scope.
template <class Undo>
class OnUnwind {
public:
    explicit OnUnwind(Undo undo) : undo_(std::move(undo)) {}
    OnUnwind(const OnUnwind&) = delete;
    OnUnwind& operator=(const OnUnwind&) = delete;
    ~OnUnwind() {
        if (is_due_) undo_();
    }

    void dismiss() { is_due_ = false; }

private:
    Undo undo_;
    bool is_due_ = true;
};

}  // namespace drawq::detail
