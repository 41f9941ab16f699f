// The tests of the C interface that need no GPU.
#include <stdio.h>

#include "support.h"

int main(void) {
    CHECK(drawq_version() == DRAWQ_VERSION);
    CHECK(strcmp(drawq_status_name(DRAWQ_ERROR_STALE_HANDLE), "stale_handle") == 0);
    CHECK(strcmp(drawq_status_name(DRAWQ_ERROR_OUT_OF_MEMORY), "out_of_memory") == 0);
    CHECK(strcmp(drawq_status_name(-7), "unknown") == 0);
    test_sort();
    test_layout();
    test_plan();
    test_frame();
    test_backend();
    test_device();
    test_memory();
#ifdef DRAWQ_TEST_SPRITE
    CHECK((drawq_parts() & DRAWQ_PART_SPRITE) != 0);
    test_canvas();
#endif
    puts("The C tests passed");
    return 0;
}
