#include <swarf/hash.h>

#include <string.h>

/* Each step can be undone, so a change to any one word always changes the result. Replays store
 * these hashes: the function must never change. */
static uint64_t absorb(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0x9e3779b97f4a7c15u;
    return state ^ (state >> 29);
}

void sw_hash_bytes(sw_hash *hash, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    uint64_t state = absorb(hash->value + 0x632be59bd9b4e019u, size);
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), bytes += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, bytes, sizeof word);
        state = absorb(state, word);
    }
    uint64_t tail = 0;
    for (size_t i = 0; i < size; i++) {
        tail |= (uint64_t)bytes[i] << (8 * i);
    }
    hash->value = absorb(absorb(state, tail), 0);
}

void sw_hash_text(sw_hash *hash, const char *text)
{
    sw_hash_bytes(hash, text, text ? strlen(text) + 1 : 0);
}

uint64_t sw_hash_of(const void *data, size_t size)
{
    sw_hash hash = {0};
    sw_hash_bytes(&hash, data, size);
    return hash.value;
}
