#pragma once

#include <set>

#include "capture/holdings.hpp"
#include "drawq/capture.hpp"

namespace drawq::capture {

/// Runs a capture's passes, dispatches and copies, with a device's handles in place of the capture's numbers.
class Stage {
public:
    /// Both must outlive it. A failure goes to `holdings`.
    Stage(const Capture& capture, Holdings& holdings);

    /// Gives what the steps write to the contents that it had when the frame began.
    Status rewind();
    Status run(Frame& frame, const PassData& pass, Target picture);
    Status run(const DispatchData& dispatch);
    Status run(const CopyData& copy);
    /// The device's texture for a number.
    Texture texture(Texture number);

private:
    Shader make(const ShaderData& shader);
    MaterialId make(const MaterialData& material);
    void make_textures_of(const Step& step);
    std::vector<TextureBinding> bindings(std::vector<TextureBinding> numbered);
    [[nodiscard]] std::vector<BufferRange> ranges(std::vector<BufferRange> numbered) const;
    [[nodiscard]] std::vector<Buffer> storage(std::vector<Buffer> numbered) const;

    const Capture& capture_;
    Holdings& holdings_;
    std::set<Texture> written_;  // The numbers of the textures that steps change.
    // Each of these begins with an entry that names nothing, so that a capture's numbers index it.
    std::vector<Texture> textures_;
    std::vector<Buffer> buffers_{Buffer::none};
    std::vector<Shader> shaders_{Shader::none};
    std::vector<Target> targets_{Target::none};
    std::vector<PipelineId> pipelines_{PipelineId{}};
    std::vector<MaterialId> materials_{MaterialId{}};
    std::vector<GeometryId> geometries_{GeometryId{}};
};

}  // namespace drawq::capture
