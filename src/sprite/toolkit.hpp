// What all the passes of one canvas share. An open pass keeps it alive, so the canvas may go first.
#pragma once

#include <array>
#include <list>
#include <memory>

#include "sprite/baking/bakery.hpp"
#include "sprite/chunks/chunk_store.hpp"
#include "sprite/hidden/sieve.hpp"
#include "sprite/pen.hpp"
#include "sprite/states.hpp"

namespace drawq::sprite::detail {

struct Toolkit {
    Toolkit(Backend& owner, const CanvasHandles& handles, const CanvasOptions& options);
    Toolkit(const Toolkit&) = delete;
    Toolkit& operator=(const Toolkit&) = delete;
    ~Toolkit();

    /// Makes the shaders and the white texture, and destroys them with the toolkit.
    Status make_handles(Device& owner, const CanvasOptions& options);

    Status prepare(Target target);

    [[nodiscard]] bool has_backend() const { return !setup.lifetime.expired(); }
    [[nodiscard]] Shader shader(Shading shading) const { return shaders[static_cast<std::size_t>(shading)]; }

    Backend& backend;
    Device* device = nullptr;  ///< Set if the handles are the toolkit's own.
    std::pmr::memory_resource* memory;
    PenSetup setup;
    std::array<Shader, 5> shaders{};  ///< By `Shading`. Those that the device would not use are `none`.
    Effect grayscale;
    States states;
    std::pmr::list<Sieve> spare_sieves{memory};
    std::unique_ptr<ChunkStore> chunks;  ///< Null if chunks are drawn as sprites.
    std::size_t open_layers = 0;
    std::unique_ptr<Bakery> bakery;  ///< Null unless there is a `device`.
};

}  // namespace drawq::sprite::detail
