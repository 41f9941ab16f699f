// Counts the program's frames, and hands the chosen one over to `drawq record`.
#pragma once

#include "record/shim/notebook.hpp"

namespace drawq::record {

/// Null outside the chosen frame.
Notebook* notebook_of(SDL_Renderer* renderer);
void forget(SDL_Texture* texture);
/// Names, in the chosen frame, something that the capture will not hold.
void note(const char* text);

void renderer_was_made();
void renderer_will_go(SDL_Renderer* renderer);
/// After the chosen frame this ends the process.
void will_present(SDL_Renderer* renderer);
/// The program showed a frame by `call`. If it goes on doing so with no renderer, this ends the process.
void showed_without_renderer(const char* call);

}  // namespace drawq::record
