/* Proves that a scene can no longer begin. It supposes that all which may yet happen does, in any
 * order and as often as need be, and sees whether even that leads there. */
#include "modules/directing/directing.h"
#include "modules/directing/outlook.h"
#include "modules/directing/rulings.h"
#include "state/stacks.h"
#include "state/store.h"

enum {
    MAY_DO_ALL = MAY_BEGIN | MAY_END | MAY_GO_ON
};

static void arrive_at(Outlook *outlook, const Node *node)
{
    if (node && !(outlook->nodes.items[node->index] & MAY_BEGIN) &&
        tr_may_hold(outlook, node->when))
        tr_expect_of(outlook, node, MAY_DO_ALL);
}

static void follow(Outlook *outlook, const Node *node)
{
    const Stake *stake = tr_stake(outlook->world, node);
    if (!stake->is_led_to && node->tag != TAG_SETUP)
        arrive_at(outlook, node);
    unsigned may = outlook->nodes.items[node->index];
    if (may & MAY_BEGIN)
        tr_expect_effects(outlook, node->effects);
    if (may & MAY_END && node->tag == TAG_ACTION) {
        tr_expect_effects(outlook, node->action.done);
        tr_expect_effects(outlook, node->extras->during);
        tr_expect_effects(outlook, node->extras->failed);
        arrive_at(outlook, stake->instead);
    }
    if (may & MAY_BEGIN)
        arrive_at(outlook, node->extras->runs);
    for (uint32_t i = 0; may & MAY_GO_ON && i < node->link_count; i++) {
        const Link *link = &node->links[i];
        if (link->to && !(outlook->nodes.items[link->to->index] & MAY_BEGIN) &&
            tr_may_hold(outlook, link->when))
            arrive_at(outlook, link->to);
    }
}

/* The order of a plot's steps is passed over. */
static void expect_beats(Outlook *outlook)
{
    const State *state = &outlook->world->state;
    const Director *director = tr_director(state->story);
    bool may_start = tr_may_hold(outlook, director->node.when);
    for (const Beat *beat = director->beats; beat < director->beats + director->beat_count;
         beat++) {
        const Plot *plot = beat->step ? beat->step->plot : NULL;
        bool is_showing =
            beat == tr_direction(state)->main.beat || beat == tr_direction(state)->mixed.beat;
        if (!beat->scene || outlook->nodes.items[beat->scene->index] & MAY_BEGIN ||
            tr_is_beat_used_up(state, beat) || (beat->once && is_showing && !beat->has_peak))
            continue;
        if ((may_start || beat->event) && tr_may_hold(outlook, beat->node.when) &&
            (!plot || plot == tr_plot_under_way(state) || tr_may_hold(outlook, plot->node.when)))
            arrive_at(outlook, beat->scene);
    }
}

/* ---- What is under way ---- */

/* One that has begun may still call what it runs, but its first effects are over. */
static void expect_rest(Outlook *outlook, const Node *node, Leg leg, bool is_paused)
{
    if (!node)
        return;
    bool repeats = is_paused || leg == LEG_CUED || node->extras->retries > 0;
    tr_expect_of(outlook, node,
                 repeats          ? MAY_DO_ALL
                 : leg < LEG_OVER ? MAY_END | MAY_GO_ON
                                  : MAY_GO_ON);
    if (leg <= LEG_HANDLE)
        arrive_at(outlook, node->extras->runs);
}

static void expect_character(Outlook *outlook, const Character *character)
{
    const State *state = &outlook->world->state;
    if (character->request.count > 0) {
        Request request;
        tr_read_header(state, character->request, &request, sizeof request);
        tr_expect_of(outlook, request.node, request.is_cue ? MAY_DO_ALL : MAY_GO_ON);
    }
    if (character->task.count > 0) {
        Task task;
        tr_read_header(state, character->task, &task, sizeof task);
        expect_rest(outlook, task.action, (Leg)task.progress.leg, task.pause.line);
        expect_rest(outlook, task.handle, (Leg)task.progress.leg, task.pause.line);
    }
}

static void expect_what_is_under_way(Outlook *outlook)
{
    const State *state = &outlook->world->state;
    for (Who who = 1; who < state->cast.count; who++)
        expect_character(outlook, &state->cast.items[who]);
    for (uint32_t i = 1; i < state->runs.count; i++) {
        const FlowRun *run = &state->runs.items[i];
        expect_rest(outlook, run->card, run->progress.is_halted ? LEG_ACTION : run->progress.leg,
                    tr_pause_of(state, i));
    }
    if (state->tick == 0)
        arrive_at(outlook, state->story->start);
}

/* ---- The whole ---- */

static Bits not_expected(const Outlook *outlook, Bits endings)
{
    for (Bits left = endings; left; left &= left - 1)
        if (outlook->nodes.items[tr_rulings(outlook->world)->endings[LOWEST_BIT(left)]->index] &
            MAY_BEGIN)
            endings &= ~((Bits)1 << LOWEST_BIT(left));
    return endings;
}

Bits tr_endings_out_of_reach(World *world, const Node *latest, const Effect *effects)
{
    const Rulings *rulings = tr_rulings(world);
    Bits endings = 0;
    for (uint32_t i = 0; i < rulings->ending_count; i++)
        endings |= (Bits)(world->state.times.items[rulings->endings[i]->index] == 0) << i;
    if (!endings)
        return 0;
    Outlook outlook;
    if (tr_init_outlook(&outlook, world)) {
        expect_what_is_under_way(&outlook);
        expect_rest(&outlook, latest, latest && effects == latest->effects ? LEG_ACTION : LEG_OVER,
                    false);
        do {
            outlook.has_grown = false;
            expect_beats(&outlook);
            for (uint32_t i = 0; i < world->story->nodes.count; i++)
                follow(&outlook, &world->story->nodes.items[i]);
            endings = not_expected(&outlook, endings);
        } while (endings && outlook.has_grown);
    }
    tr_free_outlook(&outlook);
    return world->memory.failed ? 0 : endings;
}
