/* The views of troupe-director.h. */
#include "modules/directing/directing.h"
#include "run/choices/reasons.h"
#include "run/records.h"

bool troupe_story_has_director(const TroupeStory *story)
{
    return !story->refused && tr_director(story)->exists;
}

bool troupe_story_has_arc(const TroupeStory *story)
{
    return troupe_story_has_director(story) && tr_director(story)->arc.of;
}

double troupe_story_arc_at(const TroupeStory *story, double tick)
{
    return troupe_story_has_arc(story) ? tr_wanted_at(&tr_director(story)->arc, tick) : 0;
}

double troupe_story_arc_end(const TroupeStory *story)
{
    const Arc *arc = troupe_story_has_arc(story) ? &tr_director(story)->arc : NULL;
    return arc ? arc->points[arc->point_count - 1].x : 0;
}

void troupe_story_switch_arc_off(TroupeStory *story)
{
    if (troupe_story_has_arc(story))
        tr_director(story)->arc.is_off = true;
}

bool troupe_story_arc_is_off(const TroupeStory *story)
{
    return troupe_story_has_arc(story) && tr_director(story)->arc.is_off;
}

double troupe_world_arc_value(TroupeWorld *world)
{
    Peek peek = tr_begin_peek(world);
    world->host.asides++;
    double value = tr_arc_value(world);
    world->host.asides--;
    tr_end_peek(world, peek);
    return value;
}

/* ---- Casts ---- */

typedef struct {
    World *world;
    Arena *arena;
    Moment moment;
} Viewer;

#define TAKE(viewer, type, count) \
    ((type *)tr_arena_take(&(viewer)->world->memory, (viewer)->arena, count, sizeof(type)))

static void list_contenders(World *world, const Node *owner, uint32_t role, TroupeCasting *view)
{
    Members members = tr_members_of(world, owner->parameters[role].kind);
    for (uint32_t i = 0; i < members.count && tr_spend(&world->eval, 1); i++) {
        Contender one = {tr_member(members, i)};
        if (world->state.cast.items[one.who].kind->prop ||
            !tr_try_for_role(world, owner, role, &one))
            continue;
        uint32_t at = view->contender_count;
        view->contender_count += at < TROUPE_MAX_CONTENDERS;
        for (; at > 0 && view->contenders[at - 1].score < one.score; at--)
            if (at < TROUPE_MAX_CONTENDERS)
                view->contenders[at] = view->contenders[at - 1];
        if (at < TROUPE_MAX_CONTENDERS)
            view->contenders[at] = (TroupeContender){tr_handle(&world->state, one.who), one.score};
    }
}

/* In the scope in which it was cast. */
static TroupeCasting *view_cast(Viewer *viewer, const Node *owner, const Cast *cast,
                                uint32_t *count)
{
    World *world = viewer->world;
    TroupeCasting *views = TAKE(viewer, TroupeCasting, owner->parameter_count);
    world->eval.bound_count = 0;
    for (uint32_t i = 0; views && i < owner->parameter_count; i++) {
        const Parameter *parameter = &owner->parameters[i];
        const Casting *casting = &owner->extras->castings[i];
        Contender one = {parameter->ranges ? (Who)cast->values[i] : 0};
        if (casting->score && one.who)
            tr_try_for_role(world, owner, i, &one);
        if (parameter->ranges)
            views[(*count)++] = (TroupeCasting){
                world->story->parameter_names.list.items[parameter->name], casting->element,
                tr_handle(&world->state, one.who), casting->score != NULL, one.score};
        if (casting->score)
            list_contenders(world, owner, i, &views[*count - 1]);
        tr_bind(&world->eval, tr_label_of(parameter), cast->values[i]);
    }
    return views;
}

/* ---- Scenes and plots ---- */

static void block_for_cast(World *world, const Node *owner, const Cast *cast, const char **unfilled)
{
    *unfilled = tr_unfilled_role(world, owner, cast);
    tr_blocked(world, TROUPE_REASON_NO_CAST,
               (Site){owner, cast->unfilled < owner->parameter_count
                                 ? owner->extras->castings[cast->unfilled].element
                                 : owner->element},
               *unfilled);
}

static Odds view_beat(Viewer *viewer, const Beat *beat, TroupeBeat *view)
{
    World *world = viewer->world;
    BeatHistory history = tr_history_of(&world->state, beat);
    *view = (TroupeBeat){beat->node.element,
                         beat->node.id,
                         beat->step ? beat->step->plot->node.id : "",
                         beat->step ? beat->step->id : "",
                         beat->event ? beat->event->id : "",
                         history.times,
                         tr_is_showing(&world->state, beat),
                         history.was_broken_off,
                         .unfilled = ""};
    Billing billing = {beat};
    tr_gather_reasons(world, viewer->arena);
    Odds odds = tr_weigh_beat(world, &billing, viewer->moment);
    if (odds.prospects == TROUPE_DIRECTOR_NO_CAST)
        block_for_cast(world, beat->scene, &billing.scene, &view->unfilled);
    view->reasons = tr_take_reasons(world, odds.prospects == TROUPE_DIRECTOR_POSSIBLE);
    if (odds.prospects == TROUPE_DIRECTOR_COOLING)
        view->wait = tr_cooldown_left(world, beat, viewer->moment.tick);
    if (odds.prospects != TROUPE_DIRECTOR_POSSIBLE)
        return odds;
    view->roles = view_cast(viewer, beat->scene, &billing.scene, &view->role_count);
    if (tr_director(world->story)->arc.of)
        tr_foresee(world, &billing, viewer->moment.tick, &odds);
    return odds;
}

/* What the odds of its scenes say of a plot that could begin or go on. */
static void sum_up_plot(const Director *director, const Plot *plot, const Odds *odds,
                        TroupePlot *view)
{
    bool is_outranked = false;
    for (uint32_t i = 0; i < director->beat_count; i++) {
        if (director->beats[i].step && director->beats[i].step->plot == plot) {
            view->odds += odds[i].odds;
            is_outranked |= odds[i].prospects == TROUPE_DIRECTOR_OUTRANKED;
        }
    }
    if (view->odds == 0 && view->prospects == TROUPE_DIRECTOR_POSSIBLE)
        view->prospects = is_outranked ? TROUPE_DIRECTOR_OUTRANKED : TROUPE_DIRECTOR_NO_SCENE;
}

static void view_plot(Viewer *viewer, const Plot *plot, const Odds *odds, TroupePlot *view)
{
    World *world = viewer->world;
    const Director *director = tr_director(world->story);
    const Direction *direction = tr_direction(&world->state);
    const char **steps = TAKE(viewer, const char *, plot->step_count);
    *view = (TroupePlot){plot->node.element, plot->node.id, tr_times_of_plot(&world->state, plot),
                         .steps = steps, .unfilled = ""};
    for (; steps && view->step_count < plot->step_count; view->step_count++)
        steps[view->step_count] = director->steps[plot->first_step + view->step_count].id;

    Cast cast = {0};
    tr_gather_reasons(world, viewer->arena);
    view->prospects = tr_weigh_plot(world, plot, &cast, &view->weight);
    bool is_cast = view->prospects == TROUPE_DIRECTOR_POSSIBLE;
    if (view->prospects == TROUPE_DIRECTOR_NO_CAST)
        block_for_cast(world, &plot->node, &cast, &view->unfilled);
    if (is_cast && !direction->step)
        tr_liken_plot(world, plot); /* For its reasons. */
    view->reasons = tr_take_reasons(world, is_cast);

    bool is_under_way = plot == tr_plot_under_way(&world->state);
    for (uint32_t i = 0; is_under_way && i < plot->node.parameter_count; i++)
        cast.values[i] = tr_players_of(&world->state, plot)[i].who;
    TroupeCasting *roles =
        is_cast || is_under_way ? view_cast(viewer, &plot->node, &cast, &view->role_count) : NULL;
    for (uint32_t i = 0; is_under_way && i < view->role_count; i++)
        roles[i].score = tr_players_of(&world->state, plot)[i].score;
    view->roles = roles;
    if (is_under_way) {
        view->prospects = TROUPE_DIRECTOR_UNDER_WAY;
        view->step = (uint32_t)(direction->step - director->steps) - plot->first_step;
    }
    sum_up_plot(director, plot, odds, view);
}

static void view_state(Viewer *viewer, TroupeDirection *view)
{
    World *world = viewer->world;
    const Director *director = tr_director(world->story);
    const Direction *direction = tr_direction(&world->state);
    uint32_t stack = tr_scene_on_stage(&world->state);
    const Scene *scene = stack ? tr_scene_at(world, stack) : NULL;
    *view = (TroupeDirection){director->node.element, .scene = "", .mixed = "",
                              .has_peaked =
                                  direction->main.has_peaked && direction->main.beat->has_peak};
    if (scene)
        view->scene = direction->main.beat && direction->main.token == scene->token
                          ? direction->main.beat->node.id
                          : tr_flow_of(tr_run_at(world, scene->calls.outer))->id;
    if (direction->mixed.beat)
        view->mixed = direction->mixed.beat->node.id;
    view->wait = scene ? 0 : tr_rest_left(world, viewer->moment.tick);
    tr_clear_scope(world);
    tr_gather_reasons(world, viewer->arena);
    bool is_allowed = tr_allows(world, &director->node);
    view->reasons = tr_take_reasons(world, is_allowed);
    view->state = scene            ? TROUPE_DIRECTOR_BUSY
                  : view->wait > 0 ? TROUPE_DIRECTOR_RESTING
                  : is_allowed     ? TROUPE_DIRECTOR_IDLE
                                   : TROUPE_DIRECTOR_HELD_BACK;
    view->has_arc = director->arc.of != NULL;
    view->value = tr_arc_value(world);
    view->wanted = tr_wanted_at(&director->arc, (double)world->state.tick);
    view->pull = tr_arc_pull(world);
}

static bool fill_view(Viewer *viewer, TroupeDirection *view)
{
    World *world = viewer->world;
    const Director *director = tr_director(world->story);
    Odds *odds = TAKE(viewer, Odds, director->beat_count);
    TroupeBeat *beats = TAKE(viewer, TroupeBeat, director->beat_count);
    TroupePlot *plots = TAKE(viewer, TroupePlot, director->plot_count);
    if (world->memory.failed)
        return false;
    view_state(viewer, view);
    for (; view->beat_count < director->beat_count; view->beat_count++) {
        world->eval.work = 0;
        world->eval.halted = false;
        odds[view->beat_count] =
            view_beat(viewer, &director->beats[view->beat_count], &beats[view->beat_count]);
    }
    tr_settle_odds(world, odds, view->pull);
    for (uint32_t i = 0; i < director->beat_count; i++) {
        beats[i].prospects = odds[i].prospects;
        beats[i].odds = odds[i].odds;
        beats[i].weight = odds[i].weight;
        beats[i].plot_factor = odds[i].plot_factor;
        beats[i].arc_factor = odds[i].arc_factor;
        beats[i].change = odds[i].change;
        beats[i].miss = odds[i].miss;
    }
    for (; view->plot_count < director->plot_count; view->plot_count++)
        view_plot(viewer, &director->plots[view->plot_count], odds, &plots[view->plot_count]);
    const Plot *plot = tr_plot_under_way(&world->state);
    const Plot *favoured = tr_favoured_plot(world);
    view->favoured = favoured ? &plots[favoured - director->plots] : NULL;
    view->beats = beats;
    view->plots = plots;
    view->plot = plot ? &plots[plot - director->plots] : NULL;
    return !world->memory.failed;
}

static bool look(Viewer viewer, TroupeDirection *view)
{
    World *world = viewer.world;
    Surroundings surroundings = tr_put_surroundings_by(world);
    Peek peek = tr_begin_peek(world);
    bool unsure = world->eval.unsure;
    world->host.asides++;
    bool is_filled = fill_view(&viewer, view);
    world->host.asides--;
    world->eval.unsure = unsure;
    tr_end_peek(world, peek);
    tr_take_surroundings_back(world, surroundings);
    return is_filled;
}

TroupeDirection *tr_view_direction(World *world, Arena *arena, Moment moment)
{
    Viewer viewer = {world, arena, moment};
    TroupeDirection *view = TAKE(&viewer, TroupeDirection, 1);
    return view && look(viewer, view) ? view : NULL;
}

Moment tr_next_moment(const State *state)
{
    bool is_this_tick = state->phase == PHASE_COMPLETIONS || state->phase == PHASE_PROCESSES ||
                        state->phase == PHASE_MODULES;
    return (Moment){(double)state->tick + !is_this_tick, tr_scene_on_stage(state)};
}

typedef struct {
    TroupeDirection view;
    Memory memory;
    Arena arena;
} OwnedView;

TroupeDirection *troupe_direction_new(TroupeWorld *world)
{
    OwnedView *owned =
        tr_director(world->story)->exists ? tr_allocate(&world->memory, 1, sizeof *owned) : NULL;
    if (!owned)
        return NULL;
    owned->memory = world->memory;
    if (look((Viewer){world, &owned->arena, tr_next_moment(&world->state)}, &owned->view))
        return &owned->view;
    troupe_direction_free(&owned->view);
    return NULL;
}

void troupe_direction_free(TroupeDirection *direction)
{
    OwnedView *owned = (OwnedView *)direction;
    if (!owned)
        return;
    Memory memory = owned->memory;
    tr_arena_free(&memory, &owned->arena);
    tr_free(&memory, owned);
}

const TroupeDirection *troupe_event_direction(const TroupeEvent *event)
{
    return event->kind == TROUPE_EVENT_DIRECTION ? event->detail : NULL;
}
