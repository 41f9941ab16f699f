// The keyboard, mouse and screen of a user, on an X server that the test has started.
#pragma once

#include <memory>
#include <string>

#include "drawq/pixels.hpp"

namespace drawq::test {

/// Xlib's macros are kept out of this header, since they collide with GoogleTest's names and drawq's.
class Desktop {
public:
    explicit Desktop(const std::string& display_name);
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// Takes the window that is on the screen, if there is one yet. The other functions act on it.
    bool find_window();
    void resize(Size size);
    void press_key(const char* name);
    void move_pointer(int x, int y);
    /// 1 is the left button, and 4 a notch of the wheel.
    void set_button(unsigned button, bool down);
    [[nodiscard]] Color pixel(int x, int y);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace drawq::test
