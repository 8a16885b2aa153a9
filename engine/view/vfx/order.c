#include "view/vfx/order.h"

#include <math.h>

enum {
    DIGITS = 256
};

sw_vfx_order sw_vfx_order_create(sw_arena *arena, int capacity)
{
    sw_vfx_order order = {.keys = SW_ARRAY(arena, uint16_t, capacity)};
    order.indices = SW_ARRAY(arena, int, capacity);
    order.spare = SW_ARRAY(arena, int, capacity);
    return order;
}

const int *sw_vfx_order_sort(sw_vfx_order *order, int count)
{
    const uint16_t *keys = order->keys;
    int low[DIGITS + 1] = {0};
    int high[DIGITS + 1] = {0};
    for (int i = 0; i < count; i++) {
        low[keys[i] % DIGITS + 1]++;
        high[keys[i] / DIGITS + 1]++;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
        low[digit] += low[digit - 1];
        high[digit] += high[digit - 1];
    }
    for (int i = 0; i < count; i++) {
        order->spare[low[keys[i] % DIGITS]++] = i;
    }
    for (int i = 0; i < count; i++) {
        int index = order->spare[i];
        order->indices[high[keys[index] / DIGITS]++] = index;
    }
    return order->indices;
}

uint16_t sw_vfx_distance_key(float distance)
{
    const float steps = 2048; /* the keys run out at about a kilometre */
    float key = distance > 0 ? sqrtf(distance) * steps : 0;
    return key < UINT16_MAX ? (uint16_t)key : UINT16_MAX;
}
