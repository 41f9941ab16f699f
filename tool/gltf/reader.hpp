// The steps from a document to a model, in the order that they run. Each may throw a `Refusal`.
#pragma once

#include "gltf/accessors.hpp"
#include "gltf/document.hpp"
#include "gltf/model.hpp"

namespace drawq::tool::gltf {

void read_surfaces(const Document& document, Model& model);
void read_meshes(const Document& document, Accessors& accessors, Model& model);
/// With their skins, the camera and the sun.
void read_nodes(const Document& document, Accessors& accessors, Model& model);
void read_animations(const Document& document, Accessors& accessors, Model& model);
/// Last, because it is slow and every other fault should be reported quickly.
void read_pictures(const Document& document, Model& model);

}  // namespace drawq::tool::gltf
