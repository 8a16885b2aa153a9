/* Everything in a replay is a table: an array of structs whose fields become whole numbers. Each
 * time a table is written, only its difference from the time before goes into the stream. */
#ifndef SWARF_SIM_REPLAY_TABLE_H
#define SWARF_SIM_REPLAY_TABLE_H

#include <swarf/names.h>

enum {
    SW_REPLAY_MOST_TEXTS = 65536,
    SW_REPLAY_TEXT_BYTES = 4 << 20
};

/* Whole numbers in as few bytes as their size needs, and runs of zeros in two. It is for writing or
 * for reading. Passing its end sets `failed`; reads then give zero. */
typedef struct sw_stream {
    uint8_t *data;
    size_t size, at;
    uint64_t zeros; /* of a run: not yet written, or not yet handed out */
    bool failed;
} sw_stream;

/* Writes a number. Small ones of either sign are the shortest. */
void sw_stream_put(sw_stream *stream, uint64_t number);

/* Writes out a run of zeros that is still open. Call it before using what was written. */
void sw_stream_flush(sw_stream *stream);

/* Reads a number from 0 to `most`. A larger one fails the stream. */
int sw_stream_get_count(sw_stream *stream, int most);

typedef enum sw_column_kind {
    SW_COLUMN_FLOAT,    /* in steps of 1 / `steps` */
    SW_COLUMN_SETTING,  /* likewise, but zero means a default, so nothing else is rounded to it */
    SW_COLUMN_DOUBLE,   /* likewise */
    SW_COLUMN_UNSIGNED, /* any integer, or the bits of a float, in steps of `steps` */
    SW_COLUMN_SIGNED,
    SW_COLUMN_BOOL,
    SW_COLUMN_TEXT, /* the number of a text in the file */
} sw_column_kind;

typedef struct sw_column {
    size_t offset, size;
    sw_column_kind kind;
    double steps;
    bool moves; /* it is expected to change as it did last time, not to stay */
} sw_column;

typedef struct sw_table_layout {
    const sw_column *columns;
    int column_count;
    size_t item_size;
    int capacity;
    bool keyed;  /* the first column says which row of last time a row follows on from */
    bool sorted; /* by that column */
} sw_table_layout;

/* The texts of a file, numbered from 1. Zero is NULL. */
typedef struct sw_text_table {
    sw_arena *arena;
    sw_names *numbers;  /* when writing ... */
    uint8_t *written;   /* ... with the texts end to end */
    const char **texts; /* when reading */
    int count;
    size_t bytes; /* of all, with their ends */
} sw_text_table;

typedef struct sw_table {
    sw_table_layout layout;
    sw_text_table *texts;
    /* Row by row; [0] is the newest and [1] the time before. */
    uint64_t *values[2], *changes[2];
    int counts[2]; /* zero them to forget the past, so that what comes next can be read without it
                    */
    int *follows;  /* for each row, the row of the time before, or -1 */
} sw_table;

/* Makes an empty table. */
void sw_table_init(sw_table *table, sw_arena *arena, const sw_table_layout *layout,
                   sw_text_table *texts);

/* Writes `count` items, or as many as the layout holds. */
void sw_table_write(sw_table *table, sw_stream *stream, const void *items, int count);

/* Reads the next state of the table, and returns its count of rows. */
int sw_table_read(sw_table *table, sw_stream *stream);

/* Sets the fields of an item that are columns, from a row: of the newest state if `age` is 0, or of
 * the one before if it is 1. */
void sw_table_get(const sw_table *table, int age, int row, void *item);

/* Reads the next state into an array that has room for the layout's capacity. Returns the count. */
int sw_table_read_items(sw_table *table, sw_stream *stream, void *items);

#endif
