/* Choices that a character remembers: noted as they are made, and kept if they end well. */
#include "modules/judging/judging.h"
#include "run/host/mentions.h"
#include "state/stacks.h"

Precedent *tr_add_precedent(State *state, Who who, const Casebook *book)
{
    Precedents *precedents = tr_precedents(state);
    while (precedents->all.count <= who)
        if (!VEC_PUSH(state->memory, precedents->all, (List){0}))
            return NULL;
    List *list = &precedents->all.items[who];
    Precedent *added =
        (Precedent *)tr_list_insert(state, list, list->count, tr_precedent_cells(book));
    if (!added)
        return NULL;
    *added = (Precedent){(double)(book - tr_library(state->story)->books)};
    for (uint32_t i = 0; i < book->aspect_count; i++)
        added->values[i] = UNSAID;
    return added;
}

static void forget(State *state, Who who, uint32_t at)
{
    tr_list_remove(state, &tr_precedents(state)->all.items[who], at,
                   tr_precedent_cells(tr_book_of(state, tr_precedent_at(state, who, at))));
}

void tr_fit_precedents(State *state, Who who, const Casebook *book)
{
    uint32_t count = 0;
    uint32_t oldest = 0;
    FOR_PRECEDENTS(at, state, who)
    {
        const Precedent *precedent = tr_precedent_at(state, who, at);
        if (tr_book_of(state, precedent) == book && precedent->action == 0 && count++ == 0)
            oldest = at;
    }
    if (count > book->keeps)
        forget(state, who, oldest);
}

static bool is_same_situation(const Casebook *book, const Precedent *a, const Precedent *b)
{
    for (uint32_t i = 0; i < book->aspect_count; i++)
        if (tr_unlikeness(&book->aspects[i], a->values[i], b->values[i]) > 0)
            return false;
    return true;
}

static const Node *action_of(const State *state, const Precedent *precedent)
{
    return precedent->action == 0 ? NULL
                                  : &state->story->nodes.items[(size_t)precedent->action - 1];
}

/* One that is kept takes the place of an earlier one in the same situation. */
static void settle(World *world, Who who, uint32_t at)
{
    State *state = &world->state;
    const Precedent *before = tr_precedent_at(state, who, at);
    const Casebook *book = tr_book_of(state, before);
    const Node *node = book->node;
    if (tr_is_running(state, who, action_of(state, before)) ||
        tr_evaluate_as(world, book->well, who, (Who)before->target,
                       (Origin){node->id, node->element, node->line}, 1) == 0) {
        forget(state, who, at);
        return;
    }
    Precedent *kept = tr_precedent_at(state, who, at);
    kept->action = kept->target = 0;
    FOR_PRECEDENTS(earlier, state, who)
    {
        const Precedent *other = tr_precedent_at(state, who, earlier);
        if (earlier != at && other->book == kept->book && is_same_situation(book, kept, other)) {
            forget(state, who, earlier);
            return;
        }
    }
    tr_fit_precedents(state, who, book);
}

void tr_note_choice(World *world, const Adviser *adviser, const Node *node, const Link *link)
{
    State *state = &world->state;
    const Casebook *book = (const Casebook *)adviser;
    const Candidate *candidate = &world->turn.candidate;
    const Node *action = candidate->handle ? candidate->handle : candidate->action;
    Who who = world->eval.self;
    if (!who || !action)
        return;
    FOR_PRECEDENTS(at, state, who)
    {
        const Precedent *earlier = tr_precedent_at(state, who, at);
        if (tr_book_of(state, earlier) == book && earlier->action != 0) {
            settle(world, who, at);
            break;
        }
    }

    double now[MOST_ASPECTS];
    Who target = world->eval.target;
    Peek peek = tr_begin_peek(world);
    world->eval.target = world->turn.occasion.target;
    tr_read_situation(world, book, now);
    world->eval.target = target;
    tr_end_peek(world, peek);

    Precedent *precedent = tr_add_precedent(state, who, book);
    if (!precedent)
        return;
    precedent->ref = tr_names_find(&world->story->ids, link->ref);
    precedent->action = action->index + 1;
    precedent->target = world->turn.occasion.target;
    memcpy(precedent->values, now, book->aspect_count * sizeof *now);
}

static void forget_choice_of(State *state, Who who, const Node *action)
{
    for (uint32_t at = 0; at < tr_precedents_of(state, who).count;) {
        const Precedent *precedent = tr_precedent_at(state, who, at);
        if (action_of(state, precedent) == action)
            forget(state, who, at);
        else
            at += tr_precedent_cells(tr_book_of(state, precedent));
    }
}

/* In a scene, another than the one who chose may have performed the card. */
void tr_note_bad_end(World *world, Who who, const Node *action)
{
    State *state = &world->state;
    forget_choice_of(state, who, action);
    uint32_t scene = action->extras->by ? tr_scene_of(state, who) : 0;
    for (Who other = 1; scene && other < tr_precedents(state)->all.count; other++)
        if (tr_scene_of(state, other) == scene)
            forget_choice_of(state, other, action);
}

static bool settle_one(World *world, Who who)
{
    const State *state = &world->state;
    FOR_PRECEDENTS(at, state, who)
    {
        const Node *action = action_of(state, tr_precedent_at(state, who, at));
        if (action && !tr_is_running(state, who, action)) {
            settle(world, who, at);
            return true;
        }
    }
    return false;
}

bool tr_settle_next(World *world)
{
    for (Who who; world->state.cursor < tr_precedents(&world->state)->all.count &&
                  (who = tr_next_in_cast(world));) {
        bool has_settled = false;
        world->eval.work = 0;
        while (settle_one(world, who))
            has_settled = true;
        if (has_settled)
            return true;
    }
    return false;
}

void tr_purge_precedents(World *world, Who who)
{
    State *state = &world->state;
    for (uint32_t at = 0; at < tr_precedents_of(state, who).count;) {
        const Precedent *precedent = tr_precedent_at(state, who, at);
        const Casebook *book = tr_book_of(state, precedent);
        bool goes = tr_is_vacant(state, who) || tr_is_gone(world, (Who)precedent->target);
        for (uint32_t i = 0; i < book->aspect_count; i++)
            goes |= precedent->values[i] != UNSAID &&
                    book->aspects[i].value->type == TROUPE_TYPE_CHARACTER &&
                    tr_is_gone(world, (Who)precedent->values[i]);
        if (goes)
            forget(state, who, at);
        else
            at += tr_precedent_cells(book);
    }
}
