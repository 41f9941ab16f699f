#ifdef DRAWQ_TEST_X11

#include "command/desktop.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <span>
#include <stdexcept>

namespace drawq::test {

struct Desktop::Impl {
    Display* display = nullptr;
    Window window = 0;
    int x = 0;
    int y = 0;

    void send(XEvent event, long mask) const {
        XSendEvent(display, window, False, mask, &event);
        XSync(display, False);
    }
};

Desktop::Desktop(const std::string& display_name) : impl_(std::make_unique<Impl>()) {
    impl_->display = XOpenDisplay(display_name.c_str());
    if (impl_->display == nullptr) throw std::runtime_error("cannot open display " + display_name);
}

Desktop::~Desktop() {
    XCloseDisplay(impl_->display);
}

bool Desktop::find_window() {
    Window root = 0;
    Window parent = 0;
    Window* children = nullptr;
    unsigned count = 0;
    // SDL makes and destroys windows as it starts, and asking about one that is gone is a fatal error.
    XGrabServer(impl_->display);
    XQueryTree(impl_->display, XDefaultRootWindow(impl_->display), &root, &parent, &children, &count);
    for (const Window child : std::span(children, count)) {
        XWindowAttributes attributes;
        XGetWindowAttributes(impl_->display, child, &attributes);
        if (attributes.map_state == IsViewable) impl_->window = child;
    }
    XUngrabServer(impl_->display);
    XSync(impl_->display, False);
    XFree(children);
    return impl_->window != 0;
}

void Desktop::resize(Size size) {
    XResizeWindow(impl_->display, impl_->window, static_cast<unsigned>(size.width),
                  static_cast<unsigned>(size.height));
    XSync(impl_->display, False);
}

void Desktop::press_key(const char* name) {
    XEvent event{};
    event.xkey.window = impl_->window;
    event.xkey.keycode = XKeysymToKeycode(impl_->display, XStringToKeysym(name));
    event.type = KeyPress;
    impl_->send(event, KeyPressMask);
    // A release and a press at nearly the same time would be taken for a key that repeats.
    event.type = KeyRelease;
    event.xkey.time = 100;
    impl_->send(event, KeyReleaseMask);
}

void Desktop::move_pointer(int x, int y) {
    impl_->x = x;
    impl_->y = y;
    XWarpPointer(impl_->display, 0, impl_->window, 0, 0, 0, 0, x, y);
    XSync(impl_->display, False);
}

void Desktop::set_button(unsigned button, bool down) {
    XEvent event{};
    event.type = down ? ButtonPress : ButtonRelease;
    event.xbutton.window = impl_->window;
    event.xbutton.button = button;
    event.xbutton.x = impl_->x;
    event.xbutton.y = impl_->y;
    impl_->send(event, down ? ButtonPressMask : ButtonReleaseMask);
}

Color Desktop::pixel(int x, int y) {
    XImage* const image = XGetImage(impl_->display, impl_->window, x, y, 1, 1, XAllPlanes(), ZPixmap);
    const unsigned long bits = XGetPixel(image, 0, 0);
    XDestroyImage(image);
    return {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
            static_cast<std::uint8_t>(bits)};
}

}  // namespace drawq::test

#endif
