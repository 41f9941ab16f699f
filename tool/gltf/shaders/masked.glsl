#define MASKED  // A variant of its own, because any `discard` turns early depth tests off.
