#define DEFORMED  // Skinned or morphed.
