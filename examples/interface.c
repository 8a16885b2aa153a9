/* UI and audio, with no drawing or mixing code. content/ui/shop.json shows the gauges and posts a
 * choice; content/cues/shop.json gives the events their sounds; the music follows the intensity. */
#include <swarf/app.h>

/* The buttons post choose:1 and choose:2. */
enum {
    BUY = 1,
    SELL
};

enum {
    PRICE = 3,
    MOST_POWER = 5
};

typedef struct shop {
    sw_sim *sim;
    int coins, power;
} shop;

static void *create(sw_sim *sim, sw_error *error)
{
    (void)error;
    shop *self = SW_NEW(sw_sim_arena(sim), shop);
    *self = (shop){sim, .coins = PRICE, .power = 1};
    return self;
}

static void tick(void *state, const sw_command *command)
{
    shop *self = state;
    if (sw_sim_ticks(self->sim) % SW_TICK_RATE == 0) {
        self->coins++;
        sw_sim_emit(self->sim, &(sw_event){.name = "coin"});
    }
    bool buying = command->choice == BUY && self->coins >= PRICE && self->power < MOST_POWER;
    bool selling = command->choice == SELL && self->power > 0;
    self->power += buying - selling;
    self->coins -= (buying - selling) * PRICE;
    if (buying || selling) {
        sw_sim_emit(self->sim, &(sw_event){.name = "trade", .text = buying ? "Bought" : "Sold"});
    } else if (command->choice) {
        sw_sim_emit(self->sim, &(sw_event){.name = "refuse"});
    }
}

static void snapshot(const void *state, sw_snapshot *out)
{
    const shop *self = state;
    out->level = "levels/yard";
    out->music = "arena";
    out->intensity = (float)self->power / MOST_POWER;
    out->focus.choosing = true; /* frees the mouse for the buttons */
    sw_snapshot_add_gauge(out, "coins", self->coins, 0);
    sw_snapshot_add_gauge(out, "price", PRICE, 0);
    sw_snapshot_add_gauge(out, "power", self->power, MOST_POWER);
}

static const sw_mode rules = {
    .name = "interface", .create = create, .tick = tick, .snapshot = snapshot};

static const sw_play_mode mode = {
    .rules = &rules,
    .stage = {.hud = "ui/shop.json",
              .cues = {"cues/game.json", "cues/shop.json"},
              .camera = {SW_RIG_FOLLOW, .height = 2, .distance = 8, .yaw = SW_PI}},
};

int main(int argc, char **argv)
{
    const sw_play_mode *modes[] = {&mode};
    return sw_app_main(&(sw_game){.name = "examples", .modes = modes, .mode_count = 1}, argc, argv);
}
