/* Proves that a scene can no longer be played. It supposes that all which may yet happen does, in
 * any order and as often as need be, and sees whether even that leads there. */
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

/* ---- The director's choices ---- */

/* Whether a scene counts as played once it has come to this node. */
static bool is_milestone(const Director *director, const Node *node, bool has_peak)
{
    if (!has_peak)
        return node->tag == TAG_ACTION || node->extras->asks;
    return director->peaks[node->index] ||
           (node->tag == TAG_ACTION && !(node->extras->ways >> WAY_DONE & 1));
}

static bool may_be_played(Outlook *outlook, const Node *scene, bool has_peak, bool is_showing)
{
    const uint8_t *may = outlook->nodes.items;
    if (!is_showing && !(may[scene->index] & MAY_DO_ALL))
        return false;
    tr_begin_trail(&outlook->trail);
    tr_add_to_trail(&outlook->trail, scene);
    for (const Node *node;
         !(may[scene->index] & MAY_BE_PLAYED) && (node = tr_follow_trail(&outlook->trail));)
        if (may[node->index] & MAY_DO_ALL &&
            is_milestone(tr_director(outlook->world->story), node, has_peak))
            tr_expect_of(outlook, scene, MAY_BE_PLAYED);
    return may[scene->index] & MAY_BE_PLAYED;
}

static void expect_of_plot(Outlook *outlook, const Plot *plot, unsigned what)
{
    uint8_t *may = &outlook->plots.items[plot - tr_director(outlook->world->story)->plots];
    outlook->has_grown |= (what & ~(unsigned)*may) != 0;
    *may |= (uint8_t)what;
}

/* The one after its last stands for its end. */
static void expect_step(Outlook *outlook, const Plot *plot, uint32_t step)
{
    if (step == plot->first_step + plot->step_count) {
        expect_of_plot(outlook, plot, MAY_END);
        return;
    }
    outlook->has_grown |= !outlook->steps.items[step];
    outlook->steps.items[step] = true;
}

static bool may_allow(Outlook *outlook, const Node *node)
{
    return !node->broken && tr_may_hold(outlook, node->when) && tr_may_hold(outlook, node->weight);
}

static void expect_plots(Outlook *outlook)
{
    const State *state = &outlook->world->state;
    const Director *director = tr_director(state->story);
    const Plot *present = tr_plot_under_way(state);
    unsigned may = MAY_END;
    if (present) {
        expect_step(outlook, present, (uint32_t)(tr_direction(state)->step - director->steps));
        expect_of_plot(outlook, present, tr_may_drop_plot(state) ? MAY_BE_DROPPED : 0);
        may = outlook->plots.items[present - director->plots];
    }
    for (uint32_t i = 0; may & (MAY_END | MAY_BE_DROPPED) && i < director->plot_count; i++) {
        const Plot *plot = &director->plots[i];
        if (tr_is_plot_used_up(state, plot) || !may_allow(outlook, &plot->node) ||
            (plot == present && plot->once && !(may & MAY_BE_DROPPED)))
            continue;
        expect_of_plot(outlook, plot, MAY_BEGIN);
        expect_step(outlook, plot, plot->first_step);
    }
}

/* NULL unless it is playing. */
static const Showing *showing_of(const State *state, const Beat *beat)
{
    const Direction *direction = tr_direction(state);
    return direction->main.beat == beat    ? &direction->main
           : direction->mixed.beat == beat ? &direction->mixed
                                           : NULL;
}

static void expect_beat(Outlook *outlook, const Beat *beat, bool may_start)
{
    const State *state = &outlook->world->state;
    const Showing *showing = showing_of(state, beat);
    bool has_peaked = showing && showing->has_peaked;
    uint32_t step = beat->step ? (uint32_t)(beat->step - tr_director(state->story)->steps) : 0;
    if (beat->step && !outlook->steps.items[step])
        return;
    /* With no high point it could come again only before its first card, which leads no further. */
    bool is_last_time = beat->once && showing && (has_peaked || !beat->has_peak);
    may_start = may_start && !tr_is_beat_used_up(state, beat) && !is_last_time &&
                may_allow(outlook, &beat->node);
    if (may_start)
        arrive_at(outlook, beat->scene);
    if (beat->step &&
        (has_peaked ||
         ((may_start || showing) && may_be_played(outlook, beat->scene, beat->has_peak, showing))))
        expect_step(outlook, beat->step->plot, step + 1);
}

static void expect_choices(Outlook *outlook)
{
    const Director *director = tr_director(outlook->world->story);
    bool may_start = tr_may_hold(outlook, director->node.when);
    expect_plots(outlook);
    for (uint32_t i = 0; i < director->beat_count; i++)
        expect_beat(outlook, &director->beats[i], may_start);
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
        if (may_be_played(outlook, scene, has_peak(tr_director(state->story), scene),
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
            expect_choices(&outlook);
            for (uint32_t i = 0; i < world->story->nodes.count; i++)
                follow(&outlook, &world->story->nodes.items[i]);
            endings = not_expected(&outlook, endings);
        } while (endings && outlook.has_grown);
    }
    tr_free_outlook(&outlook);
    return world->memory.failed ? 0 : endings;
}
