#include "run/host/queue.h"

#include "run/report.h"

bool tr_grow_events(World *world)
{
    TroupeEvent *old = world->out.events.items;
    if (world->out.events_read == 0)
        return VEC_RESERVE(&world->memory, world->out.events, (size_t)world->out.events.count + 1);
    TroupeEvent *larger =
        tr_allocate(&world->memory, 2, world->out.events.capacity * sizeof *larger);
    if (!larger || !VEC_PUSH(&world->memory, world->out.old_events, old)) {
        tr_free(&world->memory, larger);
        return false;
    }
    memcpy(larger, old, world->out.events.count * sizeof *larger);
    world->out.events.items = larger;
    world->out.events.capacity *= 2;
    return true;
}

static void *copy_array(World *world, const void *items, uint32_t *count, size_t size)
{
    void *copy = *count ? tr_arena_take(&world->memory, &world->out.arena, *count, size) : NULL;
    if (copy)
        memcpy(copy, items, *count * size);
    else
        *count = 0;
    return copy;
}

static void own_text(World *world, const char **text)
{
    *text = tr_copy(world, &world->out.arena, *text);
}

static const TroupeMessage *copy_parts(World *world, const TroupeMessage *parts)
{
    TroupeMessage *copy = copy_array(world, parts, &(uint32_t){1}, sizeof *parts);
    if (copy)
        own_text(world, &copy->code);
    for (int i = 0; copy && copy->arguments[i]; i++)
        own_text(world, &copy->arguments[i]);
    return copy;
}

static const Manner *copy_manner(World *world, const Manner *manner)
{
    Manner *copy = copy_array(world, manner, &(uint32_t){manner != NULL}, sizeof *manner);
    if (!copy)
        return NULL;
    own_text(world, &copy->mood);
    own_text(world, &copy->tags);
    Markups *markups = &copy->markups;
    markups->items = copy_array(world, markups->items, &markups->count, sizeof *markups->items);
    for (uint32_t i = 0; i < markups->count; i++) {
        own_text(world, &markups->items[i].name);
        own_text(world, &markups->items[i].value);
    }
    return copy;
}

static Branch *copy_branches(World *world, const Branch *branches, uint32_t *count)
{
    Branch *copy = copy_array(world, branches, count, sizeof *branches);
    for (uint32_t i = 0; i < *count; i++) {
        own_text(world, &copy[i].ref);
        copy[i].reasons = NULL;
    }
    return copy;
}

/* Reasons are left behind: only the preview asks for them, and it changes nothing in mid-turn. */
static TroupeEvent copy_event(World *world, TroupeEvent event)
{
    own_text(world, &event.who_name);
    own_text(world, &event.id);
    own_text(world, &event.key);
    own_text(world, &event.node);
    own_text(world, &event.text);
    if (event.kind == TROUPE_EVENT_PICK) {
        event.branches = copy_branches(world, event.branches, &event.branch_count);
        return event;
    }
    event.values = copy_array(world, event.values, &event.value_count, sizeof *event.values);
    for (uint32_t i = 0; i < event.value_count; i++) {
        own_text(world, &event.values[i].text);
        own_text(world, &event.values[i].name);
    }
    if (troupe_event_parts(&event))
        event.parts = copy_parts(world, event.parts);
    else if (event.kind == TROUPE_EVENT_SAY || event.kind == TROUPE_EVENT_NARRATE)
        event.manner = copy_manner(world, event.manner);
    else if (event.kind == TROUPE_EVENT_ACTION)
        event.course =
            copy_array(world, event.course, &(uint32_t){event.course != NULL}, sizeof(Course));
    else if (event.kind != TROUPE_EVENT_SET)
        event.detail = NULL;
    return event;
}

void tr_copy_events(World *to, const World *from, uint32_t first)
{
    for (uint32_t i = first; i < from->out.events.count; i++)
        (void)VEC_PUSH(&to->memory, to->out.events, copy_event(to, from->out.events.items[i]));
}

static void free_old_events(World *world)
{
    while (world->out.old_events.count > 0)
        tr_free(&world->memory, world->out.old_events.items[--world->out.old_events.count]);
}

static bool is_outdated(const World *world, const TroupeEvent *event)
{
    return event->kind == TROUPE_EVENT_CHOICE &&
           troupe_character_choice(world, event->who) != event->token;
}

void tr_renew_events(World *world)
{
    Arena earlier = world->out.arena;
    world->out.arena = world->out.spare_arena;
    world->out.spare_arena = earlier;
    uint32_t kept = 0;
    for (uint32_t i = world->out.events_of_run; i < world->out.events.count; i++)
        if (i >= world->out.events_read && !is_outdated(world, &world->out.events.items[i]))
            world->out.events.items[kept++] = copy_event(world, world->out.events.items[i]);
    world->out.events.count = kept;
    world->out.events_read = 0;
    tr_arena_reset(&world->out.spare_arena);
    free_old_events(world);
}

void tr_shrink_output(World *world)
{
    Output *out = &world->out;
    if (out->events.count > 0)
        return;
    tr_free(&world->memory, out->events.items);
    out->events.items = NULL;
    out->events.capacity = 0;
    tr_arena_free(&world->memory, &out->arena);
    out->arena = (Arena){0};
}

void tr_free_output(World *world)
{
    tr_names_free(&world->memory, &world->out.changes);
    tr_arena_free(&world->memory, &world->out.change_texts);
    free_old_events(world);
    FREE_ALL(&world->memory, world->out.error.items, world->out.save.items,
             world->out.question.items, world->out.old_events.items, world->out.events.items);
    tr_arena_free(&world->memory, &world->out.arena);
    tr_arena_free(&world->memory, &world->out.spare_arena);
}
