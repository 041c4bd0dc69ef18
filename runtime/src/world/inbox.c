#include "world/inbox.h"

#include "world/report.h"
#include "world/store.h"

static const Node *event_at(const World *world, List inbox, uint32_t at)
{
    return &world->story->nodes.items[(uint32_t)tr_cells(world, inbox)[at + INBOX_EVENT]];
}

static uint32_t row_size(const Node *event)
{
    return INBOX_VALUES + event->parameter_count;
}

void tr_deliver(World *world, const Node *cause, Who who, const Node *event, Who from,
                const double *values)
{
    Character *character = &world->cast.items[who];
    if (character->kind->prop || event->broken)
        return;
    List *inbox = &character->inbox;
    uint32_t place = 0;
    uint32_t last = 0;
    uint32_t count = 0;
    for (uint32_t at = 0; at < inbox->count; count++) {
        const Node *waiting = event_at(world, *inbox, at);
        last = at;
        at += row_size(waiting);
        if (waiting->event.priority >= event->event.priority)
            place = at;
    }
    if (count >= character->kind->inbox) {
        if (place == inbox->count)
            return;
        tr_list_remove(world, inbox, last, inbox->count - last);
    }
    double *row = tr_list_insert(world, inbox, place, row_size(event));
    if (!row)
        return;
    row[INBOX_EVENT] = event->index;
    row[INBOX_SOURCE] = from;
    for (uint32_t i = 0; i < event->parameter_count; i++)
        row[INBOX_VALUES + i] = values[i];
    tr_describe(world, tr_event(world, TROUPE_EVENT_EMIT, cause, from, who), event, values,
                ALL_BOUND);
}

bool tr_notice_event(World *world, EventFilter filter)
{
    List inbox = tr_self(world)->inbox;
    for (uint32_t at = 0; at < inbox.count; at += row_size(event_at(world, inbox, at))) {
        const Node *event = event_at(world, inbox, at);
        if (filter == EVENTS_BEFORE_REQUESTS && event->event.priority < 0)
            return false;
        if (filter == EVENTS_THAT_INTERRUPT && !event->event.interrupts)
            continue;
        const double *row = tr_cells(world, inbox) + at;
        world->occasion = (Occasion){OCCASION_REACTION, event, (Who)row[INBOX_SOURCE], at};
        tr_bind_all(world, event, row + INBOX_VALUES);
        return true;
    }
    return false;
}

void tr_discard_event(World *world)
{
    tr_list_remove(world, &tr_self(world)->inbox, world->occasion.inbox_at,
                   row_size(world->occasion.node));
}

/* Where the first such event is, or the end. */
static uint32_t find_event(const World *world, List inbox, const Node *event)
{
    uint32_t at = 0;
    while (at < inbox.count && event_at(world, inbox, at) != event)
        at += row_size(event_at(world, inbox, at));
    return at;
}

bool tr_has_event(const World *world, Who who, const Node *event)
{
    List inbox = world->cast.items[who].inbox;
    return find_event(world, inbox, event) < inbox.count;
}

void tr_withdraw_event(World *world, Who who, const Node *event)
{
    List *inbox = &world->cast.items[who].inbox;
    for (uint32_t at; (at = find_event(world, *inbox, event)) < inbox->count;)
        tr_list_remove(world, inbox, at, row_size(event));
}

const Node *tr_inbox_event(const World *world, Who who, uint32_t index, Who *source)
{
    List inbox = world->cast.items[who].inbox;
    uint32_t at = 0;
    for (; at < inbox.count && index > 0; index--)
        at += row_size(event_at(world, inbox, at));
    if (at == inbox.count)
        return NULL;
    *source = (Who)tr_cells(world, inbox)[at + INBOX_SOURCE];
    return event_at(world, inbox, at);
}

bool tr_peek_event(World *world, const Node *event)
{
    List inbox = tr_self(world)->inbox;
    uint32_t at = find_event(world, inbox, event);
    if (at == inbox.count)
        return false;
    world->target = (Who)tr_cells(world, inbox)[at + INBOX_SOURCE];
    tr_bind_all(world, event, tr_cells(world, inbox) + at + INBOX_VALUES);
    return true;
}
