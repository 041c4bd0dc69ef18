/* What the host may ask a world between runs. */
#include <stdlib.h>
#include <string.h>

#include "run/cast.h"
#include "run/infos.h"
#include "run/report.h"
#include "run/spots.h"
#include "run/wording.h"
#include "state/clock.h"
#include "state/store.h"
#include "state/texts.h"

uint64_t troupe_world_tick(const TroupeWorld *world)
{
    return world->state.tick;
}

double troupe_world_hour(const TroupeWorld *world)
{
    return tr_hour(&world->state);
}

double troupe_world_day(const TroupeWorld *world)
{
    return tr_day(&world->state);
}

bool troupe_world_is_in_tick(const TroupeWorld *world)
{
    return world->state.phase != PHASE_BETWEEN_TICKS;
}

const char *troupe_world_outcome(const TroupeWorld *world)
{
    return world->state.outcome;
}

static bool may_act(const Character *character)
{
    return character->task.count > 0 ||
           (character->part->priority > 0 &&
            (character->part->root || character->has_routines ||
             character->part->layers.count > 0 || character->request.count > 0 ||
             character->inbox.count > 0));
}

bool troupe_world_is_played_out(const TroupeWorld *world)
{
    const TroupeStory *story = world->story;
    const State *state = &world->state;
    if (!story->has_flows || story->processes.count > 0 || state->phase != PHASE_BETWEEN_TICKS ||
        state->outcome || (story->start && state->tick == 0 && !state->omits_start))
        return false;
    FOR_MODULES (module, story)
        if (!module->is_spent)
            return false;
    for (uint32_t i = 0; i < state->scenes.count; i++)
        if (state->scenes.items[i].calls.inner)
            return false;
    for (Who who = 1; who < state->cast.count; who++)
        if (!tr_is_vacant(state, who) && may_act(&state->cast.items[who]))
            return false;
    FOR_MODULES (module, story)
        if (!module->is_spent(state))
            return false;
    return true;
}

Spot tr_find_spot(World *world, TroupeCharacter who, const char *name, TroupeCharacter other)
{
    const TroupeStory *story = world->story;
    if (who == TROUPE_NOBODY) {
        const Symbol *symbol = other == TROUPE_NOBODY ? tr_symbol_once_named(story, name) : NULL;
        return symbol && symbol->tag == TAG_VARIABLE ? tr_variable_spot(world, symbol->index)
                                                     : (Spot){0};
    }
    Who owner = tr_who(&world->state, who);
    uint32_t property = tr_property_once_named(story, name);
    int32_t offset =
        property == NO_INDEX ? -1 : world->state.cast.items[owner].kind->offsets[property];
    if (offset < 0)
        return (Spot){0};
    if (!story->properties.items[property].is_relation)
        return other ? (Spot){0} : tr_attribute_spot(world, owner, offset);
    return tr_who(&world->state, other)
               ? tr_relation_spot(world, owner, property, tr_who(&world->state, other))
               : (Spot){0};
}

const TroupeValue *troupe_world_get(TroupeWorld *world, TroupeCharacter who, const char *name,
                                    TroupeCharacter other)
{
    Spot spot = tr_find_spot(world, who, name, other);
    if (!spot.slot)
        return NULL;
    world->out.value =
        tr_show(world, spot.slot->type, tr_read_spot(world, &spot), &world->out.numeral);
    world->out.value.name = spot.slot->id;
    return &world->out.value;
}

uint32_t troupe_world_character_count(const TroupeWorld *world)
{
    return world->state.cast.count - 1 - world->story->place_count;
}

TroupeCharacter troupe_world_character(const TroupeWorld *world, uint32_t index)
{
    return index < troupe_world_character_count(world)
               ? tr_handle(&world->state, world->story->place_count + index + 1)
               : TROUPE_NOBODY;
}

uint32_t troupe_character_index(const TroupeWorld *world, TroupeCharacter who)
{
    Who place = tr_who(&world->state, who);
    return place > world->story->place_count ? place - world->story->place_count - 1 : UINT32_MAX;
}

uint32_t troupe_world_place_count(const TroupeWorld *world)
{
    return world->story->place_count;
}

TroupeCharacter troupe_world_place(const TroupeWorld *world, uint32_t index)
{
    return index < world->story->place_count ? tr_handle(&world->state, index + 1) : TROUPE_NOBODY;
}

TroupeCharacter troupe_world_find_character(const TroupeWorld *world, const char *id)
{
    Who who = tr_story_place(world->story, id, tr_story_symbol);
    who = who ? who : tr_spawned_place(world, id);
    return tr_handle(&world->state,
                     who ? who : tr_story_place(world->story, id, tr_symbol_once_named));
}

static double coordinate_of(const World *world, TroupeCharacter who, uint32_t axis)
{
    Who place = tr_who(&world->state, who);
    return place ? world->state.values.items[world->state.cast.items[place].row + axis] : 0;
}

double troupe_character_x(const TroupeWorld *world, TroupeCharacter who)
{
    return coordinate_of(world, who, PROPERTY_X);
}

double troupe_character_y(const TroupeWorld *world, TroupeCharacter who)
{
    return coordinate_of(world, who, PROPERTY_Y);
}

double troupe_character_z(const TroupeWorld *world, TroupeCharacter who)
{
    return coordinate_of(world, who, PROPERTY_Z);
}

const char *troupe_character_id(const TroupeWorld *world, TroupeCharacter who)
{
    Who place = tr_who(&world->state, who);
    return place ? tr_character_id(world, place) : NULL;
}

const char *troupe_character_name(const TroupeWorld *world, TroupeCharacter who)
{
    Who place = tr_who(&world->state, who);
    return place ? tr_translate_name(world, place, tr_name_of(&world->state, place)) : NULL;
}

const char *troupe_character_portrait(TroupeWorld *world, TroupeCharacter who)
{
    Who self = world->eval.self;
    Who target = world->eval.target;
    tr_become(world, tr_who(&world->state, who));
    world->eval.target = 0;
    Aside aside = tr_step_aside(world);
    world->host.asides++;
    const Portrait *portrait = tr_self(world)->part->portraits;
    for (; portrait && (!tr_holds(&world->eval, portrait->when) || world->eval.faulted);
         portrait = portrait->next)
        world->eval.faulted = false;
    world->host.asides--;
    tr_step_back(world, aside);
    tr_become(world, self);
    world->eval.target = target;
    return portrait ? portrait->file : NULL;
}

/* ---- Knowledge ---- */

typedef struct {
    World *world;
    Who who;
    void (*visit)(const TroupeKnowledge *knowledge, void *user);
    void *user;
} Listing;

static void list_one(const Listing *listing, TroupeKnowing how, const Copy *copy, double other,
                     double tick)
{
    const World *world = listing->world;
    const Node *info = copy->info;
    TroupeKnowledge knowledge = {.how = how,
                                 .who = tr_handle(&world->state, listing->who),
                                 .info = info->id,
                                 .from = tr_handle(&world->state, (Who)other),
                                 .tick = (uint64_t)tick,
                                 .parameter_count = info->parameter_count};
    TroupeValue values[TROUPE_MAX_PARAMETERS];
    Numeral numerals[TROUPE_MAX_PARAMETERS];
    for (uint32_t i = 0; i < info->parameter_count; i++) {
        TroupeType type = copy->bound >> i & 1 ? info->parameters[i].type : TROUPE_TYPE_NOTHING;
        values[i] = tr_show(world, type, copy->values[i], &numerals[i]);
        values[i].name = world->story->parameter_names.list.items[info->parameters[i].name];
        knowledge.parameters[i] = &values[i];
    }
    listing->visit(&knowledge, listing->user);
}

/* Where a copy is in the store, below its info's index. */
typedef VEC(uint64_t) Finds;

static int ascending(const void *a, const void *b)
{
    return *(const uint64_t *)a < *(const uint64_t *)b ? -1 : 1;
}

static Finds find_copies(World *world, Who who)
{
    Finds finds = {0};
    for (uint32_t i = 0; i < tr_answer_shelf(world->story, world->story->words.list.count); i++) {
        List shelf = tr_fact_list(&world->state, FACT_OWNS, who, i);
        Copy copy;
        for (uint32_t at = 0, next; at < shelf.count; at = next) {
            next = tr_read_copy(&world->state, shelf, at, &copy);
            (void)VEC_PUSH(&world->memory, finds,
                           (uint64_t)copy.info->index << 32 | (shelf.at + at));
        }
    }
    if (finds.count > 1)
        qsort(finds.items, finds.count, sizeof *finds.items, ascending);
    return finds;
}

static void list_copy(const Listing *listing, List place)
{
    Copy copy;
    tr_read_copy(&listing->world->state, place, 0, &copy);
    const double *row = tr_cells(&listing->world->state, place);
    list_one(listing, TROUPE_OWNS, &copy, row[COPY_FROM], row[COPY_TICK]);
}

static void list_memories(const Listing *listing, const Node *info, Fact fact, TroupeKnowing how)
{
    List list = tr_fact_list(&listing->world->state, fact, listing->who, info->index);
    for (uint32_t at = 0; at < list.count; at += MEMORY_VALUES + info->parameter_count) {
        const double *row = tr_cells(&listing->world->state, list) + at;
        Copy copy = {.info = info, .bound = ALL_BOUND};
        memcpy(copy.values, row + MEMORY_VALUES, info->parameter_count * sizeof *row);
        list_one(listing, how, &copy, row[MEMORY_OTHER], row[MEMORY_TICK]);
    }
}

void troupe_character_visit_knowledge(TroupeWorld *world, TroupeCharacter who,
                                      void (*visit)(const TroupeKnowledge *knowledge, void *user),
                                      void *user)
{
    Listing listing = {world, tr_who(&world->state, who), visit, user};
    Finds finds = find_copies(world, listing.who);
    for (uint32_t i = 0, found = 0; listing.who && i < world->story->nodes.count; i++) {
        const Node *info = &world->story->nodes.items[i];
        if (info->tag != TAG_INFO)
            continue;
        while (found < finds.count && finds.items[found] >> 32 == i)
            list_copy(&listing, (List){(uint32_t)finds.items[found++]});
        list_memories(&listing, info, FACT_USED, TROUPE_HAS_USED);
        list_memories(&listing, info, FACT_HEARD, TROUPE_HAS_HEARD);
    }
    tr_free(&world->memory, finds.items);
}

/* `latest` has, by node, the last who was counted for it. */
static void count_owner(const World *world, Who who, List shelf, uint32_t *counts, Who *latest)
{
    Copy copy;
    for (uint32_t at = 0; at < shelf.count;) {
        at = tr_read_copy(&world->state, shelf, at, &copy);
        uint32_t info = copy.info->index;
        counts[info] += latest[info] != who &&
                        tr_fact_list(&world->state, FACT_HEARD, who, info).count == 0 &&
                        tr_fact_list(&world->state, FACT_USED, who, info).count == 0;
        latest[info] = who;
    }
}

void troupe_world_count_knowers(const TroupeWorld *world, uint32_t *counts)
{
    Memory memory = world->memory;
    Who *latest = tr_allocate(&memory, world->story->nodes.count, sizeof *latest);
    for (uint32_t i = 0; latest && i < world->state.facts.entries.count; i++) {
        const Entry *entry = &world->state.facts.entries.items[i];
        FactKey key = tr_split_fact_key(entry->key);
        if (key.fact == FACT_OWNS)
            count_owner(world, key.who, entry->list, counts, latest);
        else if (key.fact == FACT_HEARD ||
                 (key.fact == FACT_USED &&
                  tr_fact_list(&world->state, FACT_HEARD, key.who, key.thing).count == 0))
            counts[key.thing] += entry->list.count > 0;
    }
    tr_free(&memory, latest);
}
