/* Proves that a scene can no longer be played. It supposes that all which may yet happen does, in
 * any order and as often as need be, and sees whether even that leads there. */
#include "modules/directing/directing.h"
#include "modules/directing/outlook.h"
#include "modules/directing/rulings.h"
#include "state/stacks.h"
#include "state/store.h"

static void follow(Outlook *outlook, const Node *node)
{
    const Stake *stake = tr_stake(outlook->world, node);
    if (!stake->is_led_to && node->tag != TAG_SETUP)
        tr_arrive_at(outlook, node);
    unsigned may = outlook->nodes.items[node->index];
    if (may & MAY_BEGIN)
        tr_expect_effects(outlook, node->effects);
    if (may & MAY_END && node->tag == TAG_ACTION) {
        tr_expect_effects(outlook, node->action.done);
        tr_expect_effects(outlook, node->extras->during);
        tr_expect_effects(outlook, node->extras->failed);
        tr_arrive_at(outlook, stake->instead);
    }
    if (may & MAY_BEGIN)
        tr_arrive_at(outlook, node->extras->runs);
    for (uint32_t i = 0; may & MAY_GO_ON && i < node->link_count; i++) {
        const Link *link = &node->links[i];
        if (link->to && !(outlook->nodes.items[link->to->index] & MAY_BEGIN) &&
            tr_may_hold(outlook, link->when))
            tr_arrive_at(outlook, link->to);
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
        tr_arrive_at(outlook, node->extras->runs);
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
        tr_arrive_at(outlook, state->story->start);
}

/* ---- The whole ---- */

static bool has_peak(const Director *director, const Node *scene)
{
    for (uint32_t i = 0; i < director->beat_count; i++)
        if (director->beats[i].scene == scene)
            return director->beats[i].has_peak;
    return false;
}

static bool is_short_of_peak(const State *state, const Node *scene)
{
    const Showing both[] = {tr_direction(state)->main, tr_direction(state)->mixed};
    for (uint32_t i = 0; i < 2 && !state->outcome; i++)
        if (both[i].beat && both[i].beat->scene == scene && both[i].beat->has_peak &&
            !both[i].has_peaked)
            return !tr_has_been_played(state, scene);
    return false;
}

static Bits not_expected(Outlook *outlook, Bits endings)
{
    const State *state = &outlook->world->state;
    for (Bits left = endings; left; left &= left - 1) {
        const Node *scene = tr_rulings(outlook->world)->endings[LOWEST_BIT(left)];
        if (tr_may_be_played(outlook, scene, has_peak(tr_director(state->story), scene),
                             is_short_of_peak(state, scene)))
            endings &= ~((Bits)1 << LOWEST_BIT(left));
    }
    return endings;
}

Bits tr_endings_out_of_reach(World *world, const Node *latest, const Effect *effects)
{
    const Rulings *rulings = tr_rulings(world);
    Bits endings = 0;
    for (uint32_t i = 0; i < rulings->ending_count; i++)
        endings |= (Bits)(tr_is_to_come(&world->state, rulings->endings[i]) ||
                          is_short_of_peak(&world->state, rulings->endings[i]))
                   << i;
    if (!endings)
        return 0;
    Outlook outlook;
    if (tr_init_outlook(&outlook, world)) {
        expect_what_is_under_way(&outlook);
        expect_rest(&outlook, latest, latest && effects == latest->effects ? LEG_ACTION : LEG_OVER,
                    false);
        do {
            outlook.has_grown = false;
            tr_expect_choices(&outlook);
            for (uint32_t i = 0; i < world->story->nodes.count; i++)
                follow(&outlook, &world->story->nodes.items[i]);
            endings = not_expected(&outlook, endings);
        } while (endings && outlook.has_grown);
    }
    tr_free_outlook(&outlook);
    return world->memory.failed ? 0 : endings;
}
