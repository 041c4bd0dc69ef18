#include "world/removal.h"

#include "world/add-ons.h"
#include "world/cast.h"
#include "world/conversation.h"
#include "world/facts.h"
#include "world/inbox.h"
#include "world/infos.h"
#include "world/outside.h"
#include "world/perform.h"
#include "world/player.h"
#include "world/store.h"

static bool is_gone(const World *world, double who)
{
    return who != 0 && tr_is_vacant(world, (Who)who);
}

static void clear_if_gone(const World *world, double *who)
{
    if (is_gone(world, *who))
        *who = 0;
}

static bool names_the_gone(const World *world, const Node *node, const double *values)
{
    for (uint32_t i = 0; i < node->parameter_count; i++)
        if (node->parameters[i].type == TROUPE_TYPE_CHARACTER && is_gone(world, values[i]))
            return true;
    return false;
}

static bool binds_the_gone(World *world, List record, size_t header_size)
{
    tr_read_bindings(world, record, header_size);
    for (uint32_t i = 0; i < world->bound_count; i++)
        if (tr_label_type(world->bound_labels.items[i]) == TROUPE_TYPE_CHARACTER &&
            is_gone(world, world->bound_values.items[i]))
            return true;
    return false;
}

static void purge_request(World *world, List *record)
{
    if (record->count == 0)
        return;
    Request request;
    tr_read_header(world, *record, &request, sizeof request);
    if (is_gone(world, request.sender) || is_gone(world, request.target) ||
        binds_the_gone(world, *record, sizeof request))
        tr_list_clear(world, record);
}

static void purge_task(World *world, Who who)
{
    List record = world->cast.items[who].task;
    if (record.count == 0)
        return;
    Task task;
    tr_read_header(world, record, &task, sizeof task);
    if (is_gone(world, task.target) || is_gone(world, task.handle_target) ||
        binds_the_gone(world, record, sizeof task)) {
        tr_become(world, who);
        tr_cut_task_short(world);
    }
}

/* Each row has `values_at` cells of its own, one of them a character at `who_at`, and then the
 * parameters of `node`, or where that is NULL of the node whose index the row starts with. */
static void purge_rows(World *world, List *list, const Node *node, uint32_t who_at,
                       uint32_t values_at)
{
    for (uint32_t at = 0; at < list->count;) {
        double *row = tr_cells(world, *list) + at;
        const Node *own = node ? node : &world->story->nodes.items[(uint32_t)row[0]];
        clear_if_gone(world, &row[who_at]);
        if (names_the_gone(world, own, row + values_at))
            tr_list_remove(world, list, at, values_at + own->parameter_count);
        else
            at += values_at + own->parameter_count;
    }
}

static bool offers_the_gone(const World *world, const Offer *offer)
{
    for (uint32_t i = 0; i < offer->options.count; i++) {
        const TroupeOption *option = &offer->options.items[i];
        for (uint32_t j = 0; j < option->parameter_count; j++) {
            TroupeCharacter handle = troupe_value_character(&option->parameters[j]);
            if (handle && !tr_who(world, handle))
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
    Character *character = &world->cast.items[who];
    for (uint32_t i = BUILT_IN_PROPERTIES; i < character->kind->width; i++)
        if (character->kind->slots[i]->type == TROUPE_TYPE_CHARACTER)
            clear_if_gone(world, &world->values.items[character->row + i]);
    if (is_gone(world, character->partner))
        character->partner = 0;
    purge_rows(world, &character->inbox, NULL, INBOX_SOURCE, INBOX_VALUES);
    purge_request(world, &character->request);
    purge_task(world, who);
    purge_offer(world, who);
}

/* False if the entry is to go. */
static bool purge_fact(World *world, Entry *entry)
{
    FactKey key = tr_split_fact_key(entry->key);
    bool stays = !is_gone(world, key.who) && !is_gone(world, key.other);
    if (key.fact == FACT_RELATION)
        return stays;
    if (!stays)
        tr_list_clear(world, &entry->list);
    else if (key.fact == FACT_OWNS)
        purge_rows(world, &entry->list, NULL, COPY_FROM, COPY_VALUES);
    else
        purge_rows(world, &entry->list, &world->story->nodes.items[key.thing], MEMORY_OTHER,
                   MEMORY_VALUES);
    return stays;
}

void tr_purge(World *world)
{
    const TroupeStory *story = world->story;
    for (uint32_t i = 0; i < story->variables.count; i++)
        if (story->variables.items[i].type == TROUPE_TYPE_CHARACTER)
            clear_if_gone(world, &world->values.items[i]);
    for (Who who = 1; who < world->cast.count; who++)
        purge_character(world, who);
    for (uint32_t i = 1; i < world->interactions.count; i++)
        purge_request(world, &world->interactions.items[i].question);
    /* In cast order, since a save does not keep the interactions' numbers. */
    for (Who who = 1; who < world->cast.count; who++)
        tr_settle(world, world->cast.items[who].interaction);
    tr_purge_senses(world);
    tr_purge_minds(world);
    /* Last, since an action that is cut short gives its plan back. */
    for (uint32_t i = 0; i < world->facts.entries.count; i++) {
        Entry *entry = &world->facts.entries.items[i];
        while (entry->key && !purge_fact(world, entry))
            tr_table_remove(&world->facts, entry);
    }
    world->bound_count = 0;
    tr_become(world, 0);
}

bool troupe_world_remove(TroupeWorld *world, TroupeCharacter who)
{
    Who place = tr_begin_change(world) ? tr_someone(world, who) : 0;
    if (!place || !tr_keep_handles(world))
        return place && tr_end_change(world);
    tr_become(world, place);
    if (tr_self(world)->task.count > 0)
        tr_cut_task_short(world);
    tr_withdraw_offer(world, place);
    tr_slip_away(world);
    if (world->phase == PHASE_TURNS && world->cursor == place)
        world->turns_left = 0;
    if (world->cued == place)
        world->cued = 0;
    tr_vacate(world, place);
    tr_purge(world);
    return tr_end_change(world);
}
