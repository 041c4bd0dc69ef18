/* Telling the host what happened. */
#pragma once

#include "expr/evaluate.h"
#include "run/host/queue.h"
#include "run/wording.h"
#include "state/texts.h"

static inline bool tr_listens(const World *world, TroupeEventKind kind)
{
    return world->host.listening >> kind & 1;
}

/* Adds an event about `node`, which may be NULL. It is valid until the next is added. */
TroupeEvent *tr_add_event(World *world, TroupeEventKind kind, const Node *node, Who who,
                          Who target);

static ALWAYS_INLINE TroupeEvent *tr_add_event_inline(World *world, TroupeEventKind kind,
                                                      const Node *node, Who who, Who target)
{
    if (RARELY(world->out.events.count == world->out.events.capacity) && !tr_grow_events(world))
        return NULL;
    const char *name = who || kind == TROUPE_EVENT_SAY ? tr_name_of(&world->state, who) : "";
    if (RARELY(world->host.language) && *name)
        name = tr_translate_name(world, who, name);
    TroupeEvent *event = &world->out.events.items[world->out.events.count++];
    /* Each member is set, since compilers clear a struct of this size slowly. */
    event->kind = (uint8_t)kind;
    event->who = tr_handle(&world->state, who);
    event->target = target ? tr_handle(&world->state, target) : TROUPE_NOBODY;
    event->tick = world->state.tick;
    event->who_name = name;
    event->id = event->key = event->text = "";
    event->node = node ? node->id : "";
    event->element = node ? node->element : 0;
    event->line = node ? node->line : 0;
    event->token = 0;
    event->waits_for_game = event->by_player = false;
    event->cause = event->layer = 0;
    event->value_count = 0;
    event->values = NULL;
    event->detail = NULL;
    return event;
}

/* The same, or NULL where the host does not listen: then tracing costs only this branch. */
static inline TroupeEvent *tr_event(World *world, TroupeEventKind kind, const Node *node, Who who,
                                    Who target)
{
    return tr_listens(world, kind) ? tr_add_event(world, kind, node, who, target) : NULL;
}

/* Makes the event be about `node`, with those of its parameters whose bits are in `bound`. */
void tr_describe(World *world, TroupeEvent *event, const Node *node, const double *values,
                 unsigned bound);
#define ALL_BOUND (~0U)

/* A value as a line prints it. A number's digits are put in `numeral`. */
const char *tr_print(const World *world, TroupeType type, double value, Numeral *numeral);
/* The same as a value for the host; its text may point into `numeral`. */
TroupeValue tr_show(const World *world, TroupeType type, double value, Numeral *numeral);
/* The same, with a number's digits in the arena. */
TroupeValue tr_show_in(World *world, Arena *arena, TroupeType type, double value, const char *name);
/* The same in place and with no name. Returns the length of the text. */
size_t tr_show_at(World *world, Arena *arena, TroupeType type, double value, TroupeValue *shown);
/* A copy in the arena; "" on failure. */
const char *tr_copy(World *world, Arena *arena, const char *text);

/* Makes a translated message the event's text. */
void tr_set_message(World *world, TroupeEvent *event, const char *message, ...) MESSAGE_AT(3);
const char *tr_title_of(const World *world, const Node *node);

/* A loop can fault millions of times in one step, so only the first are reported. */
bool tr_may_report_fault(World *world);
void tr_report_fault(World *world, const Node *node, uint32_t element);

/* Reports and clears a fault, if there was one. */
static inline bool tr_faulted(World *world, const Node *node, uint32_t element)
{
    if (!world->eval.faulted)
        return false;
    tr_report_fault(world, node, element);
    return true;
}

/* What is evaluated between these two reports no fault and counts as no work. It must not draw. */
typedef struct {
    uint64_t work;
    bool quiet, halted;
} Peek;
Peek tr_begin_peek(World *world);
void tr_end_peek(World *world, Peek peek);

/* The same within a turn, for what may draw too. */
typedef struct {
    Peek peek;
    uint64_t stream;
} Aside;
Aside tr_step_aside(World *world);
void tr_step_back(World *world, Aside aside);
