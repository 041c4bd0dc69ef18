#include "run/host/removal.h"

#include "run/cast.h"
#include "run/choices/player.h"
#include "run/conversation.h"
#include "run/flows/routines.h"
#include "run/flows/scenes.h"
#include "run/host/mentions.h"
#include "run/host/outside.h"
#include "run/host/recorder.h"
#include "run/inbox.h"
#include "run/infos.h"
#include "run/lines.h"
#include "run/modules.h"
#include "run/perform.h"
#include "run/records.h"
#include "state/facts.h"
#include "state/store.h"

static const Cause removal = {TROUPE_CAUSE_OUTSIDE};

static bool is_gone(World *world, double who)
{
    return tr_is_gone(world, (Who)who);
}

static void clear_if_gone(World *world, double *who)
{
    if (is_gone(world, *who))
        *who = 0;
}

static bool names_the_gone(World *world, const Node *node, const double *values)
{
    for (uint32_t i = 0; i < node->parameter_count; i++)
        if (node->parameters[i].type == TROUPE_TYPE_CHARACTER && is_gone(world, values[i]))
            return true;
    return false;
}

static bool binds_the_gone(World *world, List record, size_t header_size)
{
    tr_read_bindings(world, record, header_size);
    for (uint32_t i = 0; i < world->eval.bound_count; i++)
        if (tr_label_type(world->eval.bound_labels.items[i]) == TROUPE_TYPE_CHARACTER &&
            is_gone(world, world->eval.bound_values.items[i]))
            return true;
    return false;
}

static bool asks_about_the_gone(World *world, List record)
{
    if (record.count == 0)
        return false;
    Request request;
    tr_read_header(&world->state, record, &request, sizeof request);
    return is_gone(world, request.sender) || is_gone(world, request.target) ||
           binds_the_gone(world, record, sizeof request);
}

/* An open question belongs to the one who is to answer it. */
static void purge_requests(World *world, Who who)
{
    const Character *character = &world->state.cast.items[who];
    Interaction *group = &world->state.interactions.items[character->interaction];
    bool drops_question = group->asked == who && asks_about_the_gone(world, group->question);
    bool drops_request = asks_about_the_gone(world, character->request);
    if (drops_question)
        tr_list_clear(&world->state, &group->question);
    if (drops_request)
        tr_set_request(world, who, (List){0});
    if (drops_question || drops_request)
        tr_settle_broken(world, character->interaction, true);
}

/* Makes none of them, and says whether there were any. */
static bool clear_bindings(World *world, List record, uint32_t first)
{
    bool found = false;
    double *cells = tr_cells(&world->state, record);
    for (uint32_t i = first; i < record.count; i += 2) {
        if (tr_label_type((Label)cells[i]) == TROUPE_TYPE_CHARACTER &&
            is_gone(world, cells[i + 1])) {
            cells[i + 1] = 0;
            found = true;
        }
    }
    return found;
}

static bool clear_who(World *world, Who *who)
{
    bool found = tr_is_gone(world, *who);
    *who = found ? 0 : *who;
    return found;
}

static bool is_about_the_gone(World *world, Pause *pause)
{
    bool found = pause->line && clear_who(world, &pause->speaker);
    const Expr *piece = pause->line && pause->line->what ? tr_first(pause->line->what) : NULL;
    for (uint32_t i = 0; i < pause->kept.count; i++) {
        while (piece && piece->op == OP_WORDS)
            piece = tr_next(piece);
        if (!piece || piece->type == TROUPE_TYPE_CHARACTER)
            found |= is_gone(world, tr_cells(&world->state, pause->kept)[i]);
        piece = piece ? tr_next(piece) : NULL;
    }
    return found;
}

/* Its `failed` effects find none in place of those that are gone. */
static void purge_task(World *world, Who who)
{
    List record = world->state.cast.items[who].task;
    if (record.count == 0)
        return;
    Task task;
    tr_read_header(&world->state, record, &task, sizeof task);
    int found = clear_who(world, &task.target) + clear_who(world, &task.handle_target) +
                clear_bindings(world, record, tr_cells_for(sizeof task)) +
                is_about_the_gone(world, &task.pause);
    if (found) {
        memcpy(tr_cells(&world->state, record), &task, sizeof task);
        tr_become(world, who);
        tr_cut_task_short(world, removal);
    }
}

/* A card that moves toward one who is gone, or is aimed at one by name, fails as the next tick
 * begins. So does one of a routine whose line is about one. */
static void purge_run(World *world, uint32_t stack, uint32_t index)
{
    FlowRun *run = tr_run_at(world, index);
    Pause *pause = tr_pause_of(&world->state, index);
    bool fails = clear_who(world, &run->goal);
    fails |= clear_who(world, &run->aim) && run->card->action.target && tr_is_of_routine(run->card);
    clear_bindings(world, tr_run_scope(&world->state, run), 0);
    clear_who(world, &run->self);
    clear_who(world, &run->target);
    bool is_setting_out = fails && run->progress.leg == LEG_ACTION;
    if (stack & OF_ROUTINES && pause && (is_about_the_gone(world, pause) || is_setting_out)) {
        Pause cut = tr_take_pause(world, stack, index);
        tr_cut_line_short(world, run->card, &cut, removal.kind);
        run->progress.leg = run->progress.leg <= LEG_DURING ? LEG_WAITING : LEG_OVER;
        tr_note_busy(world, stack);
        fails = true;
    }
    if (fails && tr_is_waiting(run)) {
        run->progress.has_failed = true;
        run->progress.due = 0;
        tr_note_due(world, stack, 0);
    }
}

/* A scene goes on without one whose role was optional, unless the line being said is about it. One
 * that is held outlives the scene that has broken in. */
static void purge_scene(World *world, uint32_t stack)
{
    uint32_t held = tr_held_run(&world->state, stack);
    uint32_t below = 0;
    uint32_t kept = NO_INDEX;
    FOR_RUNS(at, &world->state, stack)
    {
        const FlowRun *run = tr_run_at(world, at);
        const Node *flow = tr_flow_of(run);
        Pause *pause = tr_pause_of(&world->state, at);
        bool fails = pause && is_about_the_gone(world, pause);
        for (uint32_t i = 0; i < flow->parameter_count; i++)
            fails |= flow->parameters[i].ranges && !flow->extras->castings[i].optional &&
                     is_gone(world, *tr_run_input(world, run, i));
        purge_run(world, stack, at);
        kept = fails && kept == NO_INDEX ? below : kept;
        below = at == held ? held : below;
    }
    if (kept != NO_INDEX)
        tr_stop_inside(world, stack, kept, ENDING_FAILED, removal);
}

static void purge_scenes(World *world)
{
    for (uint32_t stack = 1; stack <= world->state.scenes.count; stack++)
        purge_scene(world, stack);
}

/* Each row has `values_at` cells of its own, one of them a character at `who_at`, and then the
 * parameters of `node`, or where that is NULL of the node whose index the row starts with. `owner`
 * is set for a shelf. */
static void purge_rows(World *world, List *list, const Node *node, uint32_t who_at,
                       uint32_t values_at, Who owner)
{
    for (uint32_t at = 0; at < list->count;) {
        double *row = tr_cells(&world->state, *list) + at;
        const Node *own = node ? node : &world->story->nodes.items[(uint32_t)row[0]];
        clear_if_gone(world, &row[who_at]);
        if (!names_the_gone(world, own, row + values_at)) {
            at += values_at + own->parameter_count;
            continue;
        }
        tr_list_remove(&world->state, list, at, values_at + own->parameter_count);
        if (owner)
            tr_note_copy_gone(world, owner, own);
    }
}

static bool offers_the_gone(World *world, const Offer *offer)
{
    for (uint32_t i = 0; i < offer->options.count; i++) {
        const TroupeOption *option = &offer->options.items[i];
        for (uint32_t j = 0; j < option->parameter_count; j++) {
            TroupeCharacter handle = troupe_value_character(&option->parameters[j]);
            if (handle &&
                (!tr_who(&world->state, handle) || is_gone(world, tr_who(&world->state, handle))))
                return true;
        }
    }
    return false;
}

static void purge_offer(World *world, Who who)
{
    const Offer *offer = tr_offer_of(world, who);
    if (offer && offer->state != OFFER_CLOSED &&
        (is_gone(world, offer->occasion.target) ||
         (offer->state == OFFER_OPEN && offers_the_gone(world, offer))))
        tr_offer_again(world, who);
}

static void purge_character(World *world, Who who)
{
    Character *character = &world->state.cast.items[who];
    for (uint32_t i = BUILT_IN_PROPERTIES; i < character->kind->width; i++)
        if (character->kind->slots[i]->type == TROUPE_TYPE_CHARACTER)
            clear_if_gone(world, &world->state.values.items[character->row + i]);
    if (is_gone(world, character->partner))
        character->partner = 0;
    purge_rows(world, &character->inbox, NULL, INBOX_SOURCE, INBOX_VALUES, 0);
    purge_requests(world, who);
    purge_task(world, who);
    FOR_ROUTINES(stack, &world->state, who)
    FOR_RUNS(at, &world->state, stack)
    purge_run(world, stack, at);
    purge_offer(world, who);
    FOR_MODULES (module, world->story)
        if (module->purge)
            module->purge(world, who);
}

/* False if the entry is to go. */
static bool purge_fact(World *world, Entry *entry)
{
    FactKey key = tr_split_fact_key(entry->key);
    bool stays = !is_gone(world, key.who) && !is_gone(world, key.other);
    if (!tr_fact_is_list(key.fact))
        return stays;
    if (!stays)
        tr_list_clear(&world->state, &entry->list);
    else if (key.fact == FACT_OWNS)
        purge_rows(world, &entry->list, NULL, COPY_FROM, COPY_VALUES, key.who);
    else
        purge_rows(world, &entry->list, &world->story->nodes.items[key.thing], MEMORY_OTHER,
                   MEMORY_VALUES, 0);
    return stays;
}

static void purge_variables(World *world)
{
    const TroupeStory *story = world->story;
    for (uint32_t i = 0; i < story->variables.count; i++)
        if (story->variables.items[i].type == TROUPE_TYPE_CHARACTER)
            clear_if_gone(world, &world->state.values.items[i]);
    FOR_MODULES (module, story)
        if (module->purge_world)
            module->purge_world(world);
}

/* Returns whether it was a fact, and has been removed. */
static bool purge_holder(World *world, Holder holder)
{
    world->scratch.mentions.holder = holder;
    if (holder > UINT32_MAX) {
        Entry *entry = tr_table_find(&world->state.facts, holder);
        bool goes = entry && !purge_fact(world, entry);
        if (goes)
            tr_table_remove(&world->state.facts, entry);
        return goes;
    }
    if (holder)
        purge_character(world, (Who)holder);
    else
        purge_variables(world);
    return false;
}

static void purge_everything(World *world)
{
    for (Who who = 0; who < world->state.cast.count; who++)
        purge_holder(world, who);
    /* Last, since an action that is cut short gives its plan back. */
    for (uint32_t i = 0; i < world->state.facts.entries.count; i++)
        while (world->state.facts.entries.items[i].key &&
               purge_holder(world, world->state.facts.entries.items[i].key))
            continue;
}

void tr_purge(World *world)
{
    purge_scenes(world);
    purge_everything(world);
    /* What has been cut short may have copied a name before that was purged. */
    if (world->story->has_failed_effects)
        purge_everything(world);
    /* In cast order, since a save does not keep the interactions' numbers. */
    for (Who who = 1; who < world->state.cast.count; who++)
        tr_settle(world, world->state.cast.items[who].interaction);
    world->eval.bound_count = 0;
    tr_become(world, 0);
}

static void update_mentions(World *world)
{
    Mentions *mentions = &world->scratch.mentions;
    mentions->are_being_noted = true;
    if (!tr_has_mentions(world)) {
        tr_restart_mentions(world);
        purge_everything(world);
    }
    while (mentions->changed.count > 0)
        purge_holder(world, mentions->changed.items[--mentions->changed.count]);
    mentions->are_being_noted = false;
}

bool troupe_world_remove(TroupeWorld *world, TroupeCharacter who)
{
    Who place = tr_begin_noted_change(world) ? tr_someone(world, who) : 0;
    if (tr_is_place(&world->state, place))
        return tr_fail(world, N_("A place or a route cannot be removed."));
    if (!place || !tr_keep_handles(world))
        return place && tr_end_change(world);
    if (world->recorder)
        tr_record_deeds(world);
    const char *id = world->recorder ? tr_recorded_id(world, place) : NULL;
    tr_become(world, place);
    if (tr_self(world)->task.count > 0)
        tr_cut_task_short(world, removal);
    FOR_ROUTINES(stack, &world->state, place)
    tr_stop_routines(world, stack, 0);
    update_mentions(world);
    tr_become(world, place);
    uint32_t interaction = tr_self(world)->interaction;
    bool was_asked = tr_self(world)->request.count > 0;
    tr_withdraw_offer(world, place);
    tr_leave_scene(world, place);
    tr_slip_away(world);
    if (world->state.phase == PHASE_TURNS && world->state.cursor == place) {
        world->state.turns_left = world->state.next_layer = 0;
        world->state.has_looked = false;
    }
    if (world->turn.cued == place)
        world->turn.cued = 0;
    tr_vacate(world, place);
    purge_scenes(world);
    if (!tr_has_mentions(world))
        purge_everything(world);
    tr_find_mentions(world, place);
    for (uint32_t i = 0; i < world->scratch.mentions.concerned.count; i++)
        purge_holder(world, world->scratch.mentions.concerned.items[i]);
    /* A plan that has just been given back may name it too. */
    update_mentions(world);
    if (was_asked)
        tr_settle_broken(world, interaction, true);
    tr_settle(world, interaction);
    world->eval.bound_count = 0;
    tr_become(world, 0);
    RECORD(world, "game", "remove", DETAIL_OF_NAME("who", id));
    return tr_end_change(world);
}
