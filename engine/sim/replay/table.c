#include "sim/replay/table.h"

#include <string.h>

#include <swarf/math.h>

/* What a stranger's file can make of a number: large, but safe to square and to round. */
#define LARGEST_FLOAT 1e5
#define LARGEST_DOUBLE 1e15

void sw_table_init(sw_table *table, sw_arena *arena, const sw_table_layout *layout,
                   sw_text_table *texts)
{
    *table = (sw_table){
        .layout = layout, .texts = texts, .follows = SW_ARRAY(arena, int, layout->capacity)};
    for (int age = 0; age < 2; age++) {
        table->values[age] = SW_ARRAY(arena, uint64_t, layout->capacity * layout->column_count);
        table->changes[age] = SW_ARRAY(arena, uint64_t, layout->capacity * layout->column_count);
    }
}

void sw_table_restart(sw_table *table)
{
    table->counts[0] = 0;
    table->counts[1] = 0;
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
    texts->bytes += strlen(text) + 1;
    sw_names_set(texts->numbers, text,
                 sw_arena_copy(texts->arena, &(int){++texts->count}, sizeof(int)));
    return (uint64_t)texts->count;
}

static uint64_t round_to_steps(double value, double largest, double steps)
{
    return isnan(value) ? 0 : (uint64_t)llrint(fmin(fmax(value, -largest), largest) * steps);
}

static uint64_t load_bits(const void *field, size_t size)
{
    switch (size) {
    case 1:
        return *(const uint8_t *)field;
    case 2:
        return *(const uint16_t *)field;
    case 4: {
        uint32_t bits;
        memcpy(&bits, field, size);
        return bits;
    }
    default: {
        uint64_t bits;
        memcpy(&bits, field, size);
        return bits;
    }
    }
}

static void store_bits(void *field, size_t size, uint64_t bits)
{
    switch (size) {
    case 1:
        *(uint8_t *)field = (uint8_t)bits;
        break;
    case 2:
        *(uint16_t *)field = (uint16_t)bits;
        break;
    case 4:
        memcpy(field, &(uint32_t){(uint32_t)bits}, size);
        break;
    default:
        memcpy(field, &bits, size);
    }
}

static uint64_t quantise(const sw_table *table, const sw_column *column, const void *field)
{
    uint64_t sign = (uint64_t)1 << (8 * column->size - 1);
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
        return (load_bits(field, column->size) ^ sign) - sign;
    case SW_COLUMN_TEXT:
        return number_of_text(table->texts, *(const char *const *)field);
    default:
        return load_bits(field, column->size) / (uint64_t)column->steps;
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
        store_bits(field, column->size, value * (uint64_t)column->steps);
    }
}

/* Returns the row of the time before with this key, looking first where it is expected. */
static int find_earlier(const sw_table *table, uint64_t key, int expected)
{
    int count = table->counts[1];
    int width = table->layout->column_count;
    if (!table->layout->keyed) {
        return expected < count ? expected : -1;
    }
    for (int step = 0; step < count; step++) {
        int row = (expected + step) % count;
        uint64_t found = table->values[1][row * width];
        if (found == key) {
            return row;
        }
        if (table->layout->sorted && (found > key || row < expected)) {
            break;
        }
    }
    return -1;
}

/* A row that follows on from none is most like the row above it. */
static uint64_t predict(const sw_table *table, int row, int column)
{
    int width = table->layout->column_count;
    if (table->follows[row] < 0) {
        return row > 0 ? table->values[0][(row - 1) * width + column] : 0;
    }
    int cell = table->follows[row] * width + column;
    return table->values[1][cell] +
           (table->layout->columns[column].moves ? table->changes[1][cell] : 0);
}

static void note_change(sw_table *table, int row, int column)
{
    int width = table->layout->column_count;
    int cell = row * width + column;
    table->changes[0][cell] =
        table->follows[row] < 0
            ? 0
            : table->values[0][cell] - table->values[1][table->follows[row] * width + column];
}

/* In the stream a row is 1 if it is new, and otherwise twice its distance from the expected one. */
static void write_followings(sw_table *table, sw_stream *stream)
{
    const sw_table_layout *layout = table->layout;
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
        uint64_t code = sw_stream_get(stream);
        int64_t earlier = expected + (int64_t)code / 2;
        bool follows = code != 1 && earlier >= 0 && earlier < table->counts[1];
        stream->failed |= code != 1 && !follows;
        table->follows[row] = follows ? (int)earlier : -1;
        expected = follows ? (int)earlier + 1 : expected;
    }
}

void sw_table_write(sw_table *table, sw_stream *stream, const void *items, int count)
{
    const sw_table_layout *layout = table->layout;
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
    int width = table->layout->column_count;
    int count = sw_stream_get_count(stream, table->layout->capacity);
    begin_state(table, count);
    read_followings(table, stream);
    for (int column = 0; column < width; column++) {
        for (int row = 0; row < count; row++) {
            table->values[0][row * width + column] =
                sw_stream_get(stream) + predict(table, row, column);
            note_change(table, row, column);
        }
    }
    return count;
}

void sw_table_get(const sw_table *table, int age, int row, void *item)
{
    const sw_table_layout *layout = table->layout;
    memset(item, 0, layout->item_size);
    for (int i = 0; i < layout->column_count && row < table->counts[age]; i++) {
        const sw_column *column = &layout->columns[i];
        restore(table, column, table->values[age][row * layout->column_count + i],
                (char *)item + column->offset);
    }
}

int sw_table_read_items(sw_table *table, sw_stream *stream, void *items)
{
    int count = sw_table_read(table, stream);
    for (int row = 0; row < count; row++) {
        sw_table_get(table, 0, row, (char *)items + (size_t)row * table->layout->item_size);
    }
    return count;
}
