#include <drawq/drawq.h>

int main(void) {
    const uint64_t keys[] = {30, 10, 20};
    uint32_t order[3];
    drawq_sorter* sorter = drawq_sorter_create();
    drawq_status status = drawq_sort(sorter, keys, 3, order);  // order is {1, 2, 0}
    drawq_sorter_destroy(sorter);

    return status == DRAWQ_OK && order[0] == 1 && order[1] == 2 && order[2] == 0 ? 0 : 1;
}
