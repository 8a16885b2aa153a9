/* A picture or a meter that first shows in mid-fight must not be loaded or compiled then. */
#include "view/ui/canvas.h"

#include <string.h>

#include "view/draw/draw.h"

/* A name that gauges fill in may come to be that of any picture that starts as it does. */
static void preload_family(sw_draw *draw, sw_content *content, const char *pattern)
{
    sw_arena *scratch = sw_arena_create(NULL);
    char *start = sw_arena_text(scratch, pattern);
    *strchr(start, '{') = '\0';
    sw_texts files = {0};
    if (strchr(start, '/')) {
        char *folder = sw_arena_text(scratch, start);
        *strrchr(folder, '/') = '\0';
        files = sw_content_list(content, scratch, folder, ".png");
    }
    for (int i = 0; i < files.count; i++) {
        if (strncmp(files.items[i], start, strlen(start)) == 0) {
            char *name = sw_arena_text(scratch, files.items[i]);
            *strrchr(name, '.') = '\0';
            sw_draw_preload(draw, name);
        }
    }
    sw_arena_destroy(scratch);
}

static void preload_picture(const sw_ui *ui, sw_names *done, const char *name)
{
    if (!name || !name[0] || sw_names_get(done, name)) {
        return;
    }
    sw_names_set(done, name, done);
    if (strchr(name, '{')) {
        preload_family(ui->draw, ui->content, name);
    } else {
        sw_draw_preload(ui->draw, name);
    }
}

static void preload_element(const sw_ui *ui, sw_names *done, const sw_element *element)
{
    preload_picture(ui, done, element->sprite);
    for (int i = 0; i < element->looks.count; i++) {
        preload_picture(ui, done, element->looks.items[i].sprite);
    }
    if (!element->meter) {
        return;
    }
    preload_picture(ui, done, element->meter->overlay);
    const char *sprite = element->sprite && !strchr(element->sprite, '{') ? element->sprite : NULL;
    for (int lively = 0; lively < 2; lively++) {
        sw_meter meter;
        if (sw_node_describe_meter(element->meter, sprite, lively, &meter)) {
            sw_draw_preload_meter(ui->draw, &meter);
        }
    }
}

void sw_canvas_preload(const sw_canvas *canvas)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_names *done = sw_names_create(scratch);
    sw_draw_preload(canvas->ui->draw, NULL);
    sw_texts named = canvas->tree->library->file->preload;
    for (int i = 0; i < named.count; i++) {
        preload_picture(canvas->ui, done, named.items[i]);
    }
    for (const sw_node *node = canvas->tree->first; node; node = node->next) {
        preload_element(canvas->ui, done, &node->element);
    }
    sw_arena_destroy(scratch);
}
