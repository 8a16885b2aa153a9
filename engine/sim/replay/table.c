#include "sim/replay/table.h"

#include <swarf/math.h>

#include "sim/world/entry.h"

/* What a stranger's file can make of a number: large, but safe to square and to round. */
#define LARGEST_FLOAT 1e5
#define LARGEST_DOUBLE 1e15

enum {
    MORE = 0x80,
    DIGIT_BITS = 7
};

static void put_digits(sw_stream *stream, uint64_t number)
{
    do {
        if (stream->at == stream->size) {
            stream->failed = true;
            return;
        }
        stream->data[stream->at++] = (uint8_t)((number & (MORE - 1)) | (number >= MORE ? MORE : 0));
        number >>= DIGIT_BITS;
    } while (number);
}

static uint64_t get_digits(sw_stream *stream)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && stream->at < stream->size; shift += DIGIT_BITS) {
        uint8_t digit = stream->data[stream->at++];
        number |= (uint64_t)(digit & (MORE - 1)) << shift;
        if (!(digit & MORE)) {
            return number;
        }
    }
    stream->failed = true;
    return 0;
}

void sw_stream_flush(sw_stream *stream)
{
    if (stream->zeros > 0) {
        put_digits(stream, 0);
        put_digits(stream, stream->zeros - 1);
        stream->zeros = 0;
    }
}

void sw_stream_put(sw_stream *stream, uint64_t number)
{
    if (number == 0) {
        stream->zeros++;
        return;
    }
    sw_stream_flush(stream);
    put_digits(stream, (number << 1) ^ -(number >> 63));
}

static uint64_t get_number(sw_stream *stream)
{
    if (stream->zeros > 0) {
        stream->zeros--;
        return 0;
    }
    uint64_t folded = get_digits(stream);
    if (folded == 0) {
        stream->zeros = get_digits(stream);
    }
    return (folded >> 1) ^ -(folded & 1);
}

int sw_stream_get_count(sw_stream *stream, int most)
{
    uint64_t number = get_number(stream);
    stream->failed |= number > (uint64_t)most;
    return stream->failed ? 0 : (int)number;
}

void sw_table_init(sw_table *table, sw_arena *arena, const sw_table_layout *layout,
                   sw_text_table *texts)
{
    *table = (sw_table){
        .layout = *layout, .texts = texts, .follows = SW_ARRAY(arena, int, layout->capacity)};
    for (int age = 0; age < 2; age++) {
        table->values[age] = SW_ARRAY(arena, uint64_t, layout->capacity * layout->column_count);
        table->changes[age] = SW_ARRAY(arena, uint64_t, layout->capacity * layout->column_count);
    }
}

static void begin_state(sw_table *table, int count)
{
    uint64_t *values = table->values[1];
    uint64_t *changes = table->changes[1];
    table->values[1] = table->values[0];
    table->changes[1] = table->changes[0];
    table->counts[1] = table->counts[0];
    table->values[0] = values;
    table->changes[0] = changes;
    table->counts[0] = count;
}

static uint64_t number_of_text(sw_text_table *texts, const char *text)
{
    if (!text) {
        return 0;
    }
    const int *known = sw_names_get(texts->numbers, text);
    if (known) {
        return (uint64_t)*known;
    }
    if (texts->count + 1 == SW_REPLAY_MOST_TEXTS ||
        texts->bytes + strlen(text) >= SW_REPLAY_TEXT_BYTES) {
        return 0;
    }
    memcpy(texts->written + texts->bytes, text, strlen(text) + 1);
    texts->bytes += strlen(text) + 1;
    sw_names_set(texts->numbers, text,
                 sw_arena_copy(texts->arena, &(int){++texts->count}, sizeof(int)));
    return (uint64_t)texts->count;
}

static uint64_t round_to_steps(double value, double largest, double steps)
{
    double held = fabs(value) < largest ? value : copysign(largest, value);
    return isnan(value) ? 0 : (uint64_t)llrint(held * steps);
}

static uint64_t quantise(const sw_table *table, const sw_column *column, const void *field)
{
    switch (column->kind) {
    case SW_COLUMN_FLOAT:
        return round_to_steps(*(const float *)field, LARGEST_FLOAT, column->steps);
    case SW_COLUMN_SETTING: {
        uint64_t steps = round_to_steps(*(const float *)field, LARGEST_FLOAT, column->steps);
        return steps == 0 && *(const float *)field != 0 ? 1 : steps;
    }
    case SW_COLUMN_DOUBLE:
        return round_to_steps(*(const double *)field, LARGEST_DOUBLE, column->steps);
    case SW_COLUMN_SIGNED:
        return sw_entry_integer(SW_ENTRY_SIGNED, field, column->size);
    case SW_COLUMN_TEXT:
        return number_of_text(table->texts, *(const char *const *)field);
    default:
        return sw_entry_integer(SW_ENTRY_UNSIGNED, field, column->size) / (uint64_t)column->steps;
    }
}

static void restore(const sw_table *table, const sw_column *column, uint64_t value, void *field)
{
    double number = (double)(int64_t)value / column->steps;
    switch (column->kind) {
    case SW_COLUMN_SETTING:
    case SW_COLUMN_FLOAT:
        *(float *)field = (float)fmin(fmax(number, -LARGEST_FLOAT), LARGEST_FLOAT);
        break;
    case SW_COLUMN_DOUBLE:
        *(double *)field = fmin(fmax(number, -LARGEST_DOUBLE), LARGEST_DOUBLE);
        break;
    case SW_COLUMN_BOOL:
        *(bool *)field = value != 0;
        break;
    case SW_COLUMN_TEXT:
        *(const char **)field =
            value <= (uint64_t)table->texts->count ? table->texts->texts[value] : NULL;
        break;
    default:
        memcpy(field, &(uint64_t){value * (uint64_t)column->steps}, column->size);
    }
}

/* Returns the row of the time before with this key, looking first where it is expected. */
static int find_earlier(const sw_table *table, uint64_t key, int expected)
{
    int count = table->counts[1];
    int width = table->layout.column_count;
    if (!table->layout.keyed) {
        return expected < count ? expected : -1;
    }
    for (int step = 0; step < count; step++) {
        int row = (expected + step) % count;
        uint64_t found = table->values[1][row * width];
        if (found == key) {
            return row;
        }
        if (table->layout.sorted && (found > key || row < expected)) {
            break;
        }
    }
    return -1;
}

/* A row that follows on from none is most like the row above it. */
static uint64_t predict(const sw_table *table, int row, int column)
{
    int width = table->layout.column_count;
    if (table->follows[row] < 0) {
        return row > 0 ? table->values[0][(row - 1) * width + column] : 0;
    }
    int cell = table->follows[row] * width + column;
    return table->values[1][cell] +
           (table->layout.columns[column].moves ? table->changes[1][cell] : 0);
}

static void note_change(sw_table *table, int row, int column)
{
    int width = table->layout.column_count;
    int cell = row * width + column;
    table->changes[0][cell] =
        table->follows[row] < 0
            ? 0
            : table->values[0][cell] - table->values[1][table->follows[row] * width + column];
}

/* In the stream a row is 1 if it is new, and otherwise twice its distance from the expected one. */
static void write_followings(sw_table *table, sw_stream *stream)
{
    const sw_table_layout *layout = &table->layout;
    int expected = 0;
    int passed = 0; /* in a sorted table, the earlier rows whose keys are behind us */
    for (int row = 0; row < table->counts[0]; row++) {
        uint64_t key = table->values[0][row * layout->column_count];
        while (layout->sorted && passed < table->counts[1] &&
               table->values[1][passed * layout->column_count] < key) {
            passed++;
        }
        int earlier = table->follows[row] =
            find_earlier(table, key, layout->sorted ? passed : expected);
        sw_stream_put(stream, earlier < 0 ? 1 : 2 * (uint64_t)(int64_t)(earlier - expected));
        expected = earlier < 0 ? expected : earlier + 1;
    }
}

static void read_followings(sw_table *table, sw_stream *stream)
{
    int expected = 0;
    for (int row = 0; row < table->counts[0]; row++) {
        uint64_t code = get_number(stream);
        int64_t earlier = expected + (int64_t)code / 2;
        bool follows = code != 1 && earlier >= 0 && earlier < table->counts[1];
        stream->failed |= code != 1 && !follows;
        table->follows[row] = follows ? (int)earlier : -1;
        expected = follows ? (int)earlier + 1 : expected;
    }
}

void sw_table_write(sw_table *table, sw_stream *stream, const void *items, int count)
{
    const sw_table_layout *layout = &table->layout;
    int width = layout->column_count;
    count = sw_int_min(count, layout->capacity);
    begin_state(table, count);
    for (int row = 0; row < count; row++) {
        const char *item = (const char *)items + (size_t)row * layout->item_size;
        for (int column = 0; column < width; column++) {
            table->values[0][row * width + column] =
                quantise(table, &layout->columns[column], item + layout->columns[column].offset);
        }
    }
    sw_stream_put(stream, (uint64_t)count);
    write_followings(table, stream);
    /* Column by column, so that what does not change makes long runs of zeros. */
    for (int column = 0; column < width; column++) {
        for (int row = 0; row < count; row++) {
            sw_stream_put(stream,
                          table->values[0][row * width + column] - predict(table, row, column));
            note_change(table, row, column);
        }
    }
}

int sw_table_read(sw_table *table, sw_stream *stream)
{
    int width = table->layout.column_count;
    int count = sw_stream_get_count(stream, table->layout.capacity);
    begin_state(table, count);
    read_followings(table, stream);
    for (int column = 0; column < width; column++) {
        for (int row = 0; row < count; row++) {
            table->values[0][row * width + column] =
                get_number(stream) + predict(table, row, column);
            note_change(table, row, column);
        }
    }
    return count;
}

void sw_table_get(const sw_table *table, int age, int row, void *item)
{
    const sw_table_layout *layout = &table->layout;
    for (int i = 0; i < layout->column_count; i++) {
        const sw_column *column = &layout->columns[i];
        restore(table, column, table->values[age][row * layout->column_count + i],
                (char *)item + column->offset);
    }
}

int sw_table_read_items(sw_table *table, sw_stream *stream, void *items)
{
    int count = sw_table_read(table, stream);
    for (int row = 0; row < count; row++) {
        sw_table_get(table, 0, row, (char *)items + (size_t)row * table->layout.item_size);
    }
    return count;
}
