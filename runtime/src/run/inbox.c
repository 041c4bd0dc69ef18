#include "run/inbox.h"

#include "run/host/mentions.h"
#include "run/report.h"
#include "state/store.h"
#include "state/texts.h"

static const Node *event_at(const World *world, List inbox, uint32_t at)
{
    return &world->story->nodes.items[(uint32_t)tr_cells(&world->state, inbox)[at + INBOX_EVENT]];
}

static uint32_t row_size(const Node *event)
{
    return INBOX_VALUES + event->parameter_count;
}

typedef struct {
    const Node *cause, *event;
    Who to, from;
    const double *values;
    bool is_personal;
} Parcel;

static void report_forgotten(World *world, Parcel lost, bool is_fault)
{
    tr_describe(world, tr_event(world, TROUPE_EVENT_FORGET, lost.event, lost.to, lost.from),
                lost.event, lost.values, ALL_BOUND);
    TroupeEvent *fault = is_fault && tr_may_report_fault(world)
                             ? tr_event(world, TROUPE_EVENT_FAULT, lost.cause, lost.to, lost.from)
                             : NULL;
    if (fault)
        tr_set_message(
            world, fault,
            N_("%s has 1,024 events waiting, which is the limit, so “%s” is lost. Send fewer, or give its kind an inbox size."),
            tr_name_of(&world->state, lost.to), tr_title_of(world, lost.event));
}

static NEVER_INLINE void tell_modules(World *world, Parcel parcel)
{
    FOR_MODULES (module, world->story)
        if (module->note_event)
            module->note_event(world, parcel.event, parcel.from, parcel.to, parcel.values);
}

static void report_sent(World *world, Parcel parcel)
{
    tr_describe(world, tr_event(world, TROUPE_EVENT_EMIT, parcel.cause, parcel.from, parcel.to),
                parcel.event, parcel.values, ALL_BOUND);
}

static void put_in_inbox(World *world, Parcel parcel)
{
    Character *character = &world->state.cast.items[parcel.to];
    const Node *event = parcel.event;
    if (RARELY(event->event.is_noted))
        tell_modules(world, parcel);
    if (character->kind->prop || event->broken)
        return;
    if (tr_is_only_noted(event)) {
        report_sent(world, parcel);
        return;
    }
    /* The events that are owed a place and those that are not have separate limits. */
    bool is_owed = parcel.is_personal && !character->kind->sets_inbox;
    List *inbox = &character->inbox;
    uint32_t place = 0;
    uint32_t last = 0;
    uint32_t count = 0;
    for (uint32_t at = 0; at < inbox->count;) {
        const Node *waiting = event_at(world, *inbox, at);
        if (character->kind->sets_inbox ||
            (tr_cells(&world->state, *inbox)[at + INBOX_IS_PERSONAL] != 0) == is_owed) {
            last = at;
            count++;
        }
        at += row_size(waiting);
        if (waiting->event.priority >= event->event.priority)
            place = at;
    }
    if (count >= (is_owed ? TROUPE_MAX_INBOX : character->kind->inbox)) {
        if (count == 0 || last < place) {
            report_forgotten(world, parcel, is_owed);
            return;
        }
        const double *row = tr_cells(&world->state, *inbox) + last;
        Parcel lost = {parcel.cause, event_at(world, *inbox, last), parcel.to,
                       (Who)row[INBOX_SOURCE], row + INBOX_VALUES};
        report_forgotten(world, lost, is_owed);
        tr_list_remove(&world->state, inbox, last, row_size(lost.event));
    }
    double *row = tr_list_insert(&world->state, inbox, place, row_size(event));
    if (!row)
        return;
    tr_end_lull(world, parcel.to);
    row[INBOX_EVENT] = event->index;
    row[INBOX_SOURCE] = parcel.from;
    row[INBOX_IS_PERSONAL] = parcel.is_personal;
    for (uint32_t i = 0; i < event->parameter_count; i++)
        row[INBOX_VALUES + i] = parcel.values[i];
    tr_note_holder(world, parcel.to);
    report_sent(world, parcel);
}

void tr_deliver(World *world, const Node *cause, Who who, const Node *event, Who from,
                const double *values)
{
    put_in_inbox(world, (Parcel){cause, event, who, from, values, false});
}

void tr_send_to(World *world, const Node *cause, Who who, const Node *event, Who from,
                const double *values)
{
    put_in_inbox(world, (Parcel){cause, event, who, from, values, true});
}

void tr_announce(World *world, const Node *event, Who from, const double *values)
{
    if (RARELY(event->event.is_noted))
        tell_modules(world, (Parcel){event, event, 0, from, values});
}

void tr_send(World *world, const Node *event, Who from, Who to, const double *values)
{
    world->turn.faults_in_step = 0;
    tr_announce(world, event, from, values);
    if (to)
        tr_send_to(world, event, to, event, from, values);
    for (Who who = 1; !to && who < world->state.cast.count; who++)
        if (who != from)
            tr_deliver(world, event, who, event, from, values);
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
        const double *row = tr_cells(&world->state, inbox) + at;
        world->turn.occasion = (Occasion){OCCASION_REACTION, event, (Who)row[INBOX_SOURCE], at};
        tr_bind_all(&world->eval, event, row + INBOX_VALUES);
        return true;
    }
    return false;
}

void tr_discard_event(World *world)
{
    tr_list_remove(&world->state, &tr_self(world)->inbox, world->turn.occasion.inbox_at,
                   row_size(world->turn.occasion.node));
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
    List inbox = world->state.cast.items[who].inbox;
    return find_event(world, inbox, event) < inbox.count;
}

void tr_withdraw_event(World *world, Who who, const Node *event)
{
    List *inbox = &world->state.cast.items[who].inbox;
    for (uint32_t at; (at = find_event(world, *inbox, event)) < inbox->count;)
        tr_list_remove(&world->state, inbox, at, row_size(event));
}

uint32_t tr_inbox_count(const World *world, Who who)
{
    List inbox = world->state.cast.items[who].inbox;
    uint32_t count = 0;
    for (uint32_t at = 0; at < inbox.count; at += row_size(event_at(world, inbox, at)))
        count++;
    return count;
}

const Node *tr_inbox_event(const World *world, Who who, uint32_t index, Who *source)
{
    List inbox = world->state.cast.items[who].inbox;
    uint32_t at = 0;
    for (; at < inbox.count && index > 0; index--)
        at += row_size(event_at(world, inbox, at));
    if (at == inbox.count)
        return NULL;
    *source = (Who)tr_cells(&world->state, inbox)[at + INBOX_SOURCE];
    return event_at(world, inbox, at);
}

bool tr_peek_event(World *world, const Node *event)
{
    List inbox = tr_self(world)->inbox;
    uint32_t at = find_event(world, inbox, event);
    if (at == inbox.count)
        return false;
    world->eval.target = (Who)tr_cells(&world->state, inbox)[at + INBOX_SOURCE];
    tr_bind_all(&world->eval, event, tr_cells(&world->state, inbox) + at + INBOX_VALUES);
    return true;
}
