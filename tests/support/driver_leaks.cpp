// Keeps the sanitizers to drawq's own code in programs that load a graphics driver.

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

// Unloading a driver would turn all that its globals point to into leaks.
int dlclose(void* /*library*/) noexcept {
    return 0;
}

const char* __lsan_default_suppressions() {
    return "leak:libVkLayer_khronos_validation.so\nleak:libdbus-1.so\n";
}

const char* __tsan_default_suppressions() {
    // The layer takes locks of its own in both orders, on one thread.
    return "race:libvulkan_lvp.so\ndeadlock:libVkLayer_khronos_validation.so\n";
}
}
// NOLINTEND(readability-identifier-naming)
