#pragma once

#include <filesystem>
#include <vector>

#include "support/picture_scene.hpp"

namespace drawq::bench {

/// Each folder within `folder` that holds a draws.csv and its pictures. None if there is no such folder.
std::vector<PictureScene> recorded_frames(const std::filesystem::path& folder);
/// Frames in the manner of other kinds of game.
std::vector<PictureScene> made_up_frames();
/// The classic scene, and 100,000 turned sprites.
std::vector<PictureScene> crowded_frames();

/// Races each .dqc file of paintings in `folder`.
void race_captures(const std::filesystem::path& folder);
void race_imgui();
void race_text();
void race_batching_modes();

}  // namespace drawq::bench
