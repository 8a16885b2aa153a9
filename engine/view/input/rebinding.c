/* Changing bindings so that no two rivals ever share a control. */
#include "view/input/input.h"

#include "view/devices.h"

#define LISTEN_SECONDS 5.0f

void sw_input_set_rivals(sw_input *input, const char *const *actions, int count)
{
    for (int i = 0; i < count; i++) {
        action_state *action = sw_names_get(input->state_of, actions[i]);
        for (int k = 0; action && k < count; k++) {
            const action_state *rival = sw_names_get(input->state_of, actions[k]);
            if (rival && rival != action) {
                action->rivals[rival - input->states] = true;
            }
        }
    }
}

void sw_input_listen(sw_input *input, const char *action, sw_device device)
{
    sw_input_flush(input);
    input->listener = (input_listener){.action = sw_names_get(input->state_of, action),
                                       .device = device,
                                       .seconds_left = LISTEN_SECONDS};
}

bool sw_input_listening(const sw_input *input)
{
    return input->listener.action != NULL;
}

static bool has_control(const action_state *action, int control)
{
    for (int i = 0; i < SW_MAX_BINDINGS && action->controls[i]; i++) {
        if (action->controls[i] == control) {
            return true;
        }
    }
    return false;
}

static bool share_a_control(const action_state *a, const action_state *b)
{
    for (int i = 0; i < SW_MAX_BINDINGS; i++) {
        if (has_control(b, a->controls[i])) {
            return true;
        }
    }
    return false;
}

/* Puts `after` in the place of `before`, which is zero for a free place. */
static void replace_control(action_state *action, int before, int after)
{
    action_state kept = {0};
    int count = 0;
    bool replaced = false;
    for (int i = 0; i < SW_MAX_BINDINGS; i++) {
        int control = action->controls[i];
        if (control == before && !replaced) {
            control = after;
            replaced = true;
        }
        if (control && !has_control(&kept, control)) {
            kept.controls[count++] = control;
        }
    }
    SDL_memcpy(action->controls, kept.controls, sizeof kept.controls);
}

/* A rival that has `wanted` gets `spare` for it, which one of its own rivals may have in turn. The
 * exchange ripples on until nobody shares either. */
static void exchange(sw_input *input, action_state *action, int spare, int wanted, bool *done)
{
    done[action - input->states] = true;
    replace_control(action, spare, wanted);
    for (int i = 0; i < input->action_count; i++) {
        if (action->rivals[i] && !done[i] && has_control(&input->states[i], wanted)) {
            exchange(input, &input->states[i], wanted, spare, done);
        }
    }
}

static bool is_taken(const sw_input *input, const action_state *action, int control)
{
    for (int i = 0; i < input->action_count; i++) {
        if (action->rivals[i] && has_control(&input->states[i], control)) {
            return true;
        }
    }
    return false;
}

void sw_input_hear(sw_input *input, int control)
{
    input_listener *listener = &input->listener;
    int old = first_control(listener->action, listener->device);
    if (control == SDL_SCANCODE_ESCAPE) {
        *listener = (input_listener){0};
    } else if (control_device(control) == listener->device &&
               (old || !is_taken(input, listener->action, control))) {
        bool done[SW_MAX_ACTIONS] = {0};
        exchange(input, listener->action, old, control, done);
        *listener = (input_listener){0};
    }
}

static void restore(sw_input *input, int index, bool *done)
{
    const action_state *action = &input->states[index];
    done[index] = true;
    sw_input_bind(input, input->actions[index].name, NULL, NULL);
    for (int i = 0; i < input->action_count; i++) {
        if (action->rivals[i] && !done[i] && share_a_control(action, &input->states[i])) {
            restore(input, i, done);
        }
    }
}

void sw_input_restore(sw_input *input, const char *action)
{
    const action_state *state = sw_names_get(input->state_of, action);
    if (state) {
        bool done[SW_MAX_ACTIONS] = {0};
        restore(input, (int)(state - input->states), done);
    }
}
