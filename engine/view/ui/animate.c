/* Works out how each node looks now: whether it shows, its looks, reactions and meter. */
#include "view/ui/canvas.h"

#include <string.h>

#include <swarf/hash.h>

#include "core/words.h"

/* Seconds. */
#define ENTER_TIME 0.25f
#define LEAVE_TIME 0.18f
#define LOOK_TIME 0.1f
#define STAGGER_TIME 0.06f
#define TRAIL_WAIT 0.4f

#define TRAIL_SPEED 0.7f
#define POP_GROWTH 0.3f
#define SHAKE_DISTANCE 7.0f
#define PULSE_DEPTH 0.55f

static bool has_effect(const sw_reaction *reaction, sw_response effect)
{
    for (int i = 0; i < reaction->effect.count; i++) {
        if (reaction->effect.items[i] == (int)effect) {
            return true;
        }
    }
    return false;
}

static bool gauge_changed(const sw_reaction *reaction, sw_reaction_state *state,
                          const sw_scope *scope)
{
    sw_gauge gauge = sw_scope_gauge(scope, reaction->gauge);
    sw_hash text = {0};
    sw_hash_text(&text, gauge.text);
    bool changed = reaction->change == SW_CHANGE_RISE ? gauge.value > state->value
                   : reaction->change == SW_CHANGE_FALL
                       ? gauge.value < state->value
                       : gauge.value != state->value || text.value != state->text;
    changed = changed && state->watching;
    *state = (sw_reaction_state){state->left, true, gauge.value, text.value};
    return changed;
}

/* Returns false if the node shows only during a reaction, and none is running. */
static bool watch_reactions(sw_node *node, const sw_animation *animation)
{
    bool needs_one = false;
    bool has_one = false;
    for (int i = 0; i < node->element.react.count; i++) {
        const sw_reaction *reaction = &node->element.react.items[i];
        sw_reaction_state *state = &node->reactions[i];
        if (reaction->gauge && gauge_changed(reaction, state, animation->scope) &&
            !animation->snap) {
            state->left = reaction->seconds;
        }
        if (has_effect(reaction, SW_REACT_SHOW)) {
            needs_one = true;
            has_one = has_one || state->left > 0;
        }
    }
    return has_one || !needs_one;
}

static void shake(sw_appearance *now, const sw_canvas *canvas, float distance)
{
    distance *= 1 - canvas->ui->calm;
    now->offset.x += distance * sinf(canvas->clock * 71);
    now->offset.y += distance * sinf(canvas->clock * 53) * 0.6f;
}

static void apply_reactions(sw_node *node, const sw_animation *animation)
{
    for (int i = 0; i < node->element.react.count; i++) {
        const sw_reaction *reaction = &node->element.react.items[i];
        float left = node->reactions[i].left / reaction->seconds;
        float amount = left * left * reaction->strength;
        if (has_effect(reaction, SW_REACT_POP)) {
            node->now.scale *= 1 + POP_GROWTH * amount;
        }
        if (has_effect(reaction, SW_REACT_FLASH)) {
            node->now.flash += amount * (1 - animation->canvas->ui->calm);
        }
        if (has_effect(reaction, SW_REACT_SHAKE)) {
            shake(&node->now, animation->canvas, SHAKE_DISTANCE * amount);
        }
    }
}

static void apply_look(sw_node *node, const sw_element_look *look, float *weight, bool active,
                       const sw_animation *animation)
{
    if (!look) {
        return;
    }
    *weight =
        sw_float_approach(*weight, active, animation->snap ? 1 : animation->seconds / LOOK_TIME);
    if (*weight == 0) {
        return;
    }
    const sw_canvas *canvas = animation->canvas;
    sw_appearance *now = &node->now;
    float share = glm_smooth(*weight);
    const char *ink = look->ink || node->element.sprite || !node->text ? look->ink : look->color;
    now->color =
        sw_color_mix(now->color, sw_scope_color(animation->scope, look->color, now->color), share);
    now->ink = sw_color_mix(now->ink, sw_scope_color(animation->scope, ink, now->ink), share);
    now->opacity =
        isnan(look->opacity) ? now->opacity : glm_lerp(now->opacity, look->opacity, share);
    now->scale *= glm_lerp(1, look->scale, share);
    now->offset = glms_vec2_add(now->offset, glms_vec2_scale(look->offset, share));
    now->rotation += look->spin * canvas->clock;
    float pulse = 0.5f - 0.5f * cosf(canvas->clock * look->pulse * SW_TAU);
    now->opacity *= 1 - PULSE_DEPTH * pulse * share * (1 - canvas->ui->calm);
    shake(now, canvas, look->shake * share);
    if (active && look->sprite) {
        sw_scope_expand(animation->scope, look->sprite, node->sprite, sizeof node->sprite);
    }
}

static void apply_looks(sw_node *node, const sw_animation *animation)
{
    const sw_element *element = &node->element;
    int count = element->looks.count;
    for (int i = 0; i < count; i++) {
        const sw_element_look *look = &element->looks.items[i];
        apply_look(node, look, &node->weights[i],
                   sw_scope_holds(animation->scope, look->conditions), animation);
    }
    apply_look(node, element->hover, &node->weights[count], animation->hover, animation);
    apply_look(node, element->pressed, &node->weights[count + 1], animation->pressed, animation);
}

/* A loss leaves a trail, which waits a moment and then catches up. */
static void follow_gauge(sw_node *node, const sw_appearance *before, const sw_animation *animation)
{
    const sw_element_meter *meter = node->element.meter;
    float level = meter->gauge ? sw_scope_share(animation->scope, meter->gauge) : 1;
    level = meter->invert ? 1 - level : level;
    node->trail_wait =
        before->trail <= before->level ? TRAIL_WAIT : node->trail_wait - animation->seconds;
    float trail = before->trail - (node->trail_wait < 0 ? TRAIL_SPEED * animation->seconds : 0);
    node->now.level = level;
    node->now.trail = animation->snap ? level : fmaxf(level, trail);
}

static void write_text(sw_node *node, const sw_scope *scope)
{
    node->foreign = sw_scope_translate(scope, node->element.text, node->text, SW_UI_TEXT_SIZE);
    bool in_cap = false;
    for (char *at = node->text; node->element.upper && *at;) {
        in_cap = *at == SW_KEY_CAP[0] || *at == SW_PAD_CAP[0] || (in_cap && *at != SW_CAP_END[0]);
        at = in_cap ? at + 1 : sw_letter_capitalise(at);
    }
}

static void evaluate(sw_node *node, const sw_animation *animation)
{
    const sw_element *element = &node->element;
    const sw_scope *scope = animation->scope;
    sw_appearance before = node->now;
    sw_color plain = element->icon ? animation->ink : (sw_color){1, 1, 1, 1};
    const char *ink =
        element->ink || element->sprite || !node->text ? element->ink : element->color;
    node->now = (sw_appearance){
        .color = sw_scope_color(scope, element->color, plain),
        .ink = sw_scope_color(scope, ink, animation->ink),
        .opacity = element->opacity,
        .scale = 1,
        .rotation = glm_rad(element->rotation) + (element->points ? animation->pointing : 0),
        .hidden = element->reveal ? 1 - sw_scope_share(scope, element->reveal) : 0,
        .crawl = sw_scope_share(scope, element->crawl),
    };
    sw_scope_expand(scope, element->sprite ? element->sprite : "", node->sprite,
                    sizeof node->sprite);
    if (node->entered && (node->entered[0] || !element->text)) {
        memcpy(node->text, node->entered, strlen(node->entered) + 1);
    } else if (node->text) {
        write_text(node, scope);
    }
    if (element->meter) {
        follow_gauge(node, &before, animation);
    }
    apply_looks(node, animation);
    apply_reactions(node, animation);
}

static void enter_or_leave(sw_node *node, const sw_animation *animation)
{
    const sw_element *element = &node->element;
    bool staggered = element->repeat > 0 && element->enter != SW_ENTER_NONE && element->delay > 0;
    float delay = element->delay + (staggered ? STAGGER_TIME * (float)(node->index - 1) : 0);
    node->waited = node->wanted ? node->waited + animation->seconds : 0;
    node->waited = node->wanted && animation->snap ? delay : node->waited;
    bool due = node->wanted && node->waited >= delay;
    node->ready = due && animation->ready;
    /* What a reaction shows is there at once. */
    bool sudden =
        due && element->react.count > 0 && element->enter == SW_ENTER_FADE && !element->show.count;
    bool instant = animation->snap || element->enter == SW_ENTER_NONE || sudden;
    node->presence = sw_float_approach(
        node->presence, due, instant ? 1 : animation->seconds / (due ? ENTER_TIME : LEAVE_TIME));
}

/* So that what is inside enters anew when it comes back, and does not react to old changes. */
static void forget_children(sw_node *node)
{
    for (int i = 0; i < node->child_count; i++) {
        sw_node *child = &node->children[i];
        child->wanted = false;
        child->presence = 0;
        child->waited = 0;
        for (int r = 0; r < child->element.react.count; r++) {
            child->reactions[r].watching = false;
        }
        forget_children(child);
    }
}

bool sw_node_is_control(const sw_node *node)
{
    const sw_element *element = &node->element;
    return element->post.count > 0 || element->adjust || element->slide || element->step != 0 ||
           element->field;
}

void sw_node_animate(sw_node *node, sw_animation animation)
{
    const sw_element *element = &node->element;
    bool was_there = node->wanted || node->presence > 0;
    bool reacting = watch_reactions(node, &animation);
    node->wanted =
        reacting && sw_scope_holds(animation.scope, element->show) &&
        (!element->count || node->index <= sw_scope_gauge(animation.scope, element->count).value);
    enter_or_leave(node, &animation);
    if (!node->wanted) {
        /* While it leaves it keeps its last look, for its gauges may be gone. */
        if (was_there && node->presence == 0) {
            forget_children(node);
        }
        return;
    }
    if (sw_node_is_control(node)) {
        const sw_controls *controls = &animation.canvas->controls;
        bool pointed = node == controls->pointed && controls->pointer_awake;
        animation.hover = node == controls->focus ||
                          (pointed && (element->pointer_only || element->step)) ||
                          (element->slide && animation.hover);
        animation.pressed = node == controls->pressed;
    }
    sw_animation own = animation;
    own.snap = animation.snap || !was_there;
    evaluate(node, &own);
    animation.ink = node->now.ink;
    animation.ready = node->ready;
    for (int i = 0; i < node->child_count; i++) {
        sw_node_animate(&node->children[i], animation);
    }
}
