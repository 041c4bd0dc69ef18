/* The events that wait for a character. */
#pragma once

#include "run/world.h"

/* An inbox is a list of rows: these, and the event's parameters. */
enum {
    INBOX_EVENT,
    INBOX_SOURCE,
    INBOX_IS_PERSONAL, /* The story or the game sent it to this character alone. */
    INBOX_VALUES
};

/* An event that a module waits for, and that has no reactions, takes no room in an inbox. */
static inline bool tr_is_only_noted(const Node *event)
{
    return RARELY(event->event.is_noted) && event->link_count == 0;
}

/* An event that comes to all around, or from the character's own mind. It counts toward the kind's
 * `inbox`. */
void tr_deliver(World *world, const Node *cause, Who who, const Node *event, Who from,
                const double *values);
/* A personal one, which counts only if the kind sets its `inbox`. */
void tr_send_to(World *world, const Node *cause, Who who, const Node *event, Who from,
                const double *values);
/* Tells the modules that note the event of it, since it may reach nobody. */
void tr_announce(World *world, const Node *event, Who from, const double *values);
/* From outside the story: to one character or, if `to` is none, to all but `from`. */
void tr_send(World *world, const Node *event, Who from, Who to, const double *values);

typedef enum {
    EVENTS_THAT_INTERRUPT,
    EVENTS_BEFORE_REQUESTS,
    ANY_EVENT
} EventFilter;

/* Makes the first such event of the character whose turn it is the occasion, with its parameters
 * in scope. False if there is none. */
bool tr_notice_event(World *world, EventFilter filter);
/* Takes that event out of the inbox. */
void tr_discard_event(World *world);

bool tr_has_event(const World *world, Who who, const Node *event);
/* Takes every such event out of the inbox. */
void tr_withdraw_event(World *world, Who who, const Node *event);

uint32_t tr_inbox_count(const World *world, Who who);
/* NULL past the last. */
const Node *tr_inbox_event(const World *world, Who who, uint32_t index, Who *source);
/* If such an event waits for the character whose turn it is, puts its source and parameters in
 * scope. */
bool tr_peek_event(World *world, const Node *event);
