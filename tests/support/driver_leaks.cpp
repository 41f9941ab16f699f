// Keeps the sanitizers to drawq's own code in programs that load a graphics driver.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

// Unloading a driver would turn all that its globals point to into leaks.
int dlclose(void* /*library*/) noexcept {
    return 0;
}

const char* __lsan_default_suppressions() {
    return "leak:libVkLayer_khronos_validation.so\n";
}

const char* __tsan_default_suppressions() {
    return "race:libvulkan_lvp.so\n";
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
