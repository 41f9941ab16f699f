// What happens to a list's attachments before its first call and after its last.
#pragma once

#include "gl/resources.hpp"

namespace drawq::gl {

/// Discards and clears. The surface must be bound, with the scissor box on the viewport and no write masked.
void load_attachments(const Features& features, const Surface& surface, const CommandList& list);
/// The list's `PixelCopy`s, which come next.
void make_copies(const Features& features, Resources& resources, const CommandList& list);
/// Resolves and discards. The surface must be bound, and stays so. It may change the scissor box.
void store_attachments(const Features& features, const Surface& surface, const TargetObject& target,
                       const CommandList& list);
/// Of the textures that the list has drawn or resolved to.
void update_mipmaps(Resources& resources, const CommandList& list);

}  // namespace drawq::gl
