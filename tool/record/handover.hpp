// What `drawq record` and the library that it preloads agree on.
#pragma once

namespace drawq::record {

// Variables in the program's environment.
inline constexpr const char* frame_variable = "DRAWQ_RECORD_FRAME";
inline constexpr const char* folder_variable = "DRAWQ_RECORD_FOLDER";

// Files that the library writes in that folder. Each appears whole.
inline constexpr const char* capture_file = "frame.dqc";  // The last to appear.
inline constexpr const char* picture_file = "frame.rgba";
inline constexpr const char* refusal_file = "refusal";  // Why there will be no capture.
/// This one grows by a byte for each frame that is shown, and exists once there is a renderer.
inline constexpr const char* progress_file = "progress";

}  // namespace drawq::record
