/* A cursor that reads, writes or only measures, so that one description of a file's layout does
 * all three. Everything is little-endian and lies on a boundary of four bytes. After a failure
 * every call does nothing, and what is read is zero. */
#ifndef SWARF_ASSET_ARCHIVE_H
#define SWARF_ASSET_ARCHIVE_H

#include <swarf/arena.h>

typedef struct sw_archive {
    uint8_t *data; /* NULL while measuring */
    size_t size;
    size_t at;
    sw_arena *arena; /* set only while reading */
    bool failed;
    uint32_t format; /* of the file, once its header has passed */
} sw_archive;

/* Transfers bytes that are copied. */
void sw_archive_bytes(sw_archive *archive, void *value, size_t size);

#define SW_ARCHIVE(archive, value) sw_archive_bytes((archive), &(value), sizeof(value))

void sw_archive_flag(sw_archive *archive, bool *flag);

/* Transfers a string. One that is read points into the archive's data. */
void sw_archive_text(sw_archive *archive, const char **text);

/* Transfers `count` plain items and returns them; when reading, from inside the archive's data. */
void *sw_archive_block(sw_archive *archive, void *items, int64_t count, size_t size);

/* Transfers a count, and then the block. */
void *sw_archive_array(sw_archive *archive, void *items, int *count, size_t size);

/* Transfers a count, and then each item through `transfer`. Returns the items. */
void *sw_archive_list(sw_archive *archive, void *items, int *count, size_t size,
                      void (*transfer)(sw_archive *archive, void *item));

#endif
