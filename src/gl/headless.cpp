#include "gl/headless.hpp"

#include <epoxy/gl.h>

#ifdef DRAWQ_HAS_EGL

#include <dlfcn.h>
#include <epoxy/egl.h>

#include <array>
#include <vector>

namespace drawq::gl {
namespace {

// libepoxy aborts when it cannot load a library or find a function, so each is checked before its first use.
// The library stays loaded, since libepoxy is about to want it.
bool can_load(const char* library) {
    return dlopen(library, RTLD_LAZY | RTLD_LOCAL) != nullptr;
}

bool can_load_desktop_gl() {
    return can_load("libOpenGL.so.0") || can_load("libGL.so.1");
}

EGLenum egl_api(Api api) {
    return api == Api::gl ? EGL_OPENGL_API : EGL_OPENGL_ES_API;
}

// The display is never terminated: EGL gives the same one to all its users in the process.
class EglContext final : public HeadlessContext {
public:
    EglContext(Api api, EGLDisplay display, EGLContext context)
        : api_(api), display_(display), context_(context) {}
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    ~EglContext() override {
        if (eglGetCurrentContext() == context_) {
            eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        eglDestroyContext(display_, context_);
    }

    Status make_current() override {
        if (eglGetCurrentContext() == context_) return {};
        eglBindAPI(egl_api(api_));
        if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE) return {};
        if (eglGetError() == EGL_CONTEXT_LOST) return {Error::device_lost, "the GL context was lost"};
        return {Error::no_device,
                "the device's GL context cannot be made current: another thread has it, or this thread has "
                "a context that is not EGL's"};
    }

private:
    Api api_;
    EGLDisplay display_;
    EGLContext context_;
};

std::vector<EGLDeviceEXT> devices_with_gpus_first() {
    for (const char* extension :
         {"EGL_EXT_device_base", "EGL_EXT_platform_base", "EGL_EXT_platform_device"}) {
        if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, extension)) return {};
    }
    EGLint count = 0;
    if (eglQueryDevicesEXT(0, nullptr, &count) != EGL_TRUE) return {};
    std::vector<EGLDeviceEXT> devices(static_cast<std::size_t>(count));
    if (eglQueryDevicesEXT(count, devices.data(), &count) != EGL_TRUE) return {};
    devices.resize(static_cast<std::size_t>(count));
    std::vector<EGLDeviceEXT> ordered;
    for (const bool software : {false, true}) {
        for (EGLDeviceEXT device : devices) {
            const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
            if (epoxy_extension_in_string(extensions, "EGL_MESA_device_software") == software)
                ordered.push_back(device);
        }
    }
    return ordered;
}

EGLContext create_egl_context(EGLDisplay display, Api api) {
    const bool desktop = api == Api::gl;
    const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                       desktop ? EGL_OPENGL_BIT : EGL_OPENGL_ES3_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint found = 0;
    if (eglChooseConfig(display, wanted.data(), &config, 1, &found) != EGL_TRUE || found == 0 ||
        eglBindAPI(egl_api(api)) != EGL_TRUE) {
        return EGL_NO_CONTEXT;
    }
    const auto create = [&](EGLint major, EGLint minor, bool reports_loss) {
        std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor};
        const auto add = [&](EGLint key, EGLint value) {
            attributes.push_back(key);
            attributes.push_back(value);
        };
        if (desktop) add(EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
        if (reports_loss) add(EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET);
        attributes.push_back(EGL_NONE);
        return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
    };
    // Some drivers give exactly the version that is asked for, so the best comes first.
    for (const EGLint version : desktop ? std::array{45, 43, 33} : std::array{32, 31, 30}) {
        for (const bool reports_loss : {true, false}) {
            EGLContext context = create(version / 10, version % 10, reports_loss);
            if (context != EGL_NO_CONTEXT) return context;
        }
    }
    return EGL_NO_CONTEXT;
}

}  // namespace

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create(Api api) {
    const std::string wanted = api == Api::gl ? "OpenGL 3.3" : "OpenGL ES 3.0";
    const auto no_driver = [&](const char* cause) {
        return Status(Error::no_device, "no usable driver for " + wanted + ": " + cause);
    };
    if (!epoxy_has_egl()) return no_driver("libEGL.so.1 is not installed");
    if (api == Api::gl && !can_load_desktop_gl()) return no_driver("libOpenGL.so.0 is not installed");
    if (api == Api::gles && !can_load("libGLESv2.so.2")) return no_driver("libGLESv2.so.2 is not installed");

    const std::vector<EGLDeviceEXT> devices = devices_with_gpus_first();
    if (devices.empty()) return no_driver("EGL lists no device; install your GPU's driver, or Mesa");
    Status failure = no_driver("no EGL device offers that version");
    for (EGLDeviceEXT device : devices) {
        EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) != EGL_TRUE) continue;
        EGLContext handle = create_egl_context(display, api);
        if (handle == EGL_NO_CONTEXT) continue;
        std::unique_ptr<HeadlessContext> context = std::make_unique<EglContext>(api, display, handle);
        failure = context->make_current();
        if (failure.ok()) return context;
    }
    return failure;
}

bool has_current_context() {
    if (epoxy_has_egl() && eglGetCurrentContext() != EGL_NO_CONTEXT) return true;
    return can_load_desktop_gl() && glGetString(GL_VERSION) != nullptr;
}

}  // namespace drawq::gl

#else

namespace drawq::gl {

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create(Api /*api*/) {
    return Status(Error::no_device, "this build has no EGL: make a context yourself and adopt it");
}

bool has_current_context() {
    return glGetString(GL_VERSION) != nullptr;
}

}  // namespace drawq::gl

#endif
