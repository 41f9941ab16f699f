// What surrounds a list's calls: finding its framebuffer, and giving the caller's state back afterwards.
#include <string>

#include "gl/execute.hpp"
#include "gl/state.hpp"

namespace drawq::gl {
namespace {

Status check_view(const Features& features, const View& view) {
    // GL would cut a larger viewport down without a word.
    const Size most = features.max_viewport;
    if (view.viewport.width > most.width || view.viewport.height > most.height) {
        return {Error::limit_exceeded, "a viewport on this device is at most " + std::to_string(most.width) +
                                           "x" + std::to_string(most.height)};
    }
    return {};
}

/// `restores` says that the framebuffer bindings will be put back, and that attachments may have changed.
Result<Surface> find_surface(Workspace& workspace, const View& view, bool restores) {
    const Features& features = workspace.context.features();
    if (view.target != Target::none) {
        TargetObject& target = workspace.resources.targets[view.target];
        if (restores && target.is_imported) {
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.object.name());
            target.framebuffer = Framebuffer::query(features, target.object.name());
        }
        return Surface{target.framebuffer, false, view.size.height};
    }
    const std::optional<Framebuffer> window = restores ? find_bound_framebuffer(features) : workspace.home;
    if (window) return Surface{*window, true, view.size.height};
    return Status(Error::invalid_argument,
                  "the pass has no target, and no window or complete framebuffer is bound");
}

/// Stands in for `SavedFramebuffers` where GL is not to be asked.
class ReturnHome {
public:
    explicit ReturnHome(const Workspace& workspace) : name_(workspace.home ? workspace.home->name : 0) {}
    ReturnHome(const ReturnHome&) = delete;
    ReturnHome& operator=(const ReturnHome&) = delete;
    ~ReturnHome() { glBindFramebuffer(GL_FRAMEBUFFER, name_); }

private:
    GLuint name_;
};

}  // namespace

std::optional<Framebuffer> find_bound_framebuffer(const Features& features) {
    if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) return std::nullopt;
    return Framebuffer::query(features, static_cast<GLuint>(integer(GL_DRAW_FRAMEBUFFER_BINDING)));
}

Result<CallCounts> execute_list(Workspace& workspace, const CommandList& list, const Location& data) {
    Context& context = workspace.context;
    if (Status status = check_view(context.features(), list.view()); !status.ok()) return status;
    if (list.view().target == Target::none) context.share();

    const auto run = [&](bool restores) -> Result<CallCounts> {
        const Result<Surface> surface = find_surface(workspace, list.view(), restores);
        if (!surface.ok()) return surface.status();
        return draw_list(workspace, list, *surface, data);
    };
    if (!context.options().restore_state) {
        const ReturnHome home(workspace);
        return run(false);
    }
    const SavedFramebuffers framebuffers;
    const SavedSettings settings(context.features());
    return run(true);
}

}  // namespace drawq::gl
