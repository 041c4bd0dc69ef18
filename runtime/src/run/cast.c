#include "run/cast.h"

#include "base/random.h"
#include "run/host/mentions.h"
#include "run/memories.h"
#include "run/modules.h"
#include "run/nearby.h"
#include "state/facts.h"
#include "state/members.h"
#include "state/store.h"
#include "state/texts.h"

static void start_relation(World *world, Who who, const Start *start, double value)
{
    const Kind *kind = world->state.cast.items[who].kind;
    tr_set_relation(world, who, start->property, start->of,
                    tr_slot_clamp(kind->slots[kind->offsets[start->property]], value));
}

/* The nearer setting wins, so one towards anyone also replaces those of `above` towards someone. */
static void start_relations(World *world, Who who, const Start *first, const Kind *above)
{
    if (above)
        start_relations(world, who, above->starts, above->parent);
    for (const Start *start = first; start; start = start->next) {
        if (start->of || !world->story->properties.items[start->property].is_relation)
            continue;
        for (const Kind *kind = above; kind; kind = kind->parent)
            for (const Start *farther = kind->starts; farther; farther = farther->next)
                if (farther->of && farther->property == start->property)
                    start_relation(world, who, farther, start->value);
    }
    for (const Start *start = first; start; start = start->next)
        if (start->of)
            start_relation(world, who, start, start->value);
}

static void start_character(World *world, Who who, const Part *part, double name)
{
    Character *character = &world->state.cast.items[who];
    const Kind *kind = part->kind;
    character->kind = kind;
    character->part = part;
    double *row = world->state.values.items + character->row;
    memcpy(row, kind->row, kind->width * sizeof *row);
    row[PROPERTY_NAME] = name;
    if (part->route)
        memcpy(row + PROPERTY_X, part->route->points, sizeof(Point));
    for (const Start *start = part->starts; start; start = start->next)
        if (!start->of)
            row[kind->offsets[start->property]] = start->value;
    for (uint32_t i = 0; i < kind->width; i++)
        row[i] = tr_slot_clamp(kind->slots[i], row[i]);
    start_relations(world, who, part->starts, kind);
    tr_count_member(&world->state, who, true);
    FOR_MODULES (module, world->story)
        if (module->admit)
            module->admit(world, who);
}

static Character nobody(const World *world, uint32_t row)
{
    return (Character){.kind = &world->story->no_kind, .part = &world->story->no_part, .row = row};
}

/* For one of the story's own cast. */
static const Part *part_at(const TroupeStory *story, Who who)
{
    const Part *part = story->parts.items;
    for (uint32_t count = story->parts.count; count > 1; count -= count / 2)
        part += part[count / 2].first < who ? count / 2 : 0;
    return part;
}

static double given_name(const TroupeStory *story, const Part *part, Who who)
{
    return part->crowd ? story->cast.items[who - 1] : part->name;
}

void tr_populate(World *world, uint32_t at)
{
    const TroupeStory *story = world->story;
    world->state.cast.items[0] = nobody(world, 0);
    for (Who who = 1; who < world->state.cast.count; who++) {
        const Part *part = part_at(story, who);
        world->state.cast.items[who] = (Character){.row = at, .player = part->player};
        start_character(world, who, part, given_name(story, part, who));
        at += part->kind->width;
    }
}

static void seed_character(World *world, Who who)
{
    world->state.cast.items[who].stream =
        tr_random_stream(world->state.seed, tr_hash(tr_character_id(world, who)));
}

void tr_seed(World *world, uint64_t seed)
{
    const TroupeStory *story = world->story;
    world->state.seed = seed;
    for (uint32_t i = 0; i <= story->processes.count; i++)
        world->state.streams.items[i] = tr_random_stream(
            seed, tr_hash(i < story->processes.count ? story->processes.items[i]->id : ""));
    for (Who who = 1; who < world->state.cast.count; who++)
        seed_character(world, who);
}

double tr_starting_name(const TroupeStory *story, Who who)
{
    const Part *part = part_at(story, who);
    double name = given_name(story, part, who);
    for (const Start *start = part->starts; start; start = start->next)
        name = start->property == PROPERTY_NAME ? start->value : name;
    return name;
}

/* ---- Ids ---- */

const Part *tr_model_of(const World *world, Who who)
{
    const TroupeStory *story = world->story;
    return tr_is_spawned(world, who) ? world->state.models.items[who - story->cast.count - 1]
                                     : part_at(story, who);
}

const Part *tr_symbol_part(const TroupeStory *story, const Symbol *symbol)
{
    if (symbol && symbol->tag == TAG_KIND)
        return &story->kind_parts.items[symbol->index];
    return symbol && symbol->tag == TAG_CHARACTER ? &story->parts.items[symbol->index] : NULL;
}

/* A spawned character's id is a text value just before its row, where sweeping finds it. */
static double *id_cell(const World *world, Who who)
{
    return &world->state.values.items[world->state.cast.items[who].row - 1];
}

const char *tr_character_id(const World *world, Who who)
{
    if (tr_is_spawned(world, who))
        return tr_text_of(&world->state, *id_cell(world, who));
    const Part *part = world->state.cast.items[who].part;
    return who ? tr_member_id(part->ids ? part : part_at(world->story, who), who - 1) : "none";
}

Who tr_story_place(const TroupeStory *story, const char *id,
                   const Symbol *(*symbol_of)(const TroupeStory *, const char *))
{
    const char *mark = strchr(id, '#');
    Memory memory = story->memory;
    Text stem = {0};
    if (mark)
        tr_text_add(&memory, &stem, id, (size_t)(mark - id));
    const Symbol *symbol = symbol_of(story, mark ? tr_text_string(&stem) : id);
    tr_free(&memory, stem.items);
    const Part *part = tr_symbol_part(story, symbol);
    double number = 1;
    if (!part || part->crowd != (mark != NULL) ||
        (mark && (mark[1] == '0' || mark[1 + strspn(mark + 1, "0123456789")] ||
                  !troupe_parse_number(mark + 1, &number))))
        return 0;
    return number <= part->count ? part->first + (Who)number : 0;
}

Who tr_spawned_place(const World *world, const char *id)
{
    double text = tr_find_text(&world->state, id);
    const Entry *entry = text > 0 ? tr_table_find(&world->state.spawned, (uint64_t)text) : NULL;
    return entry ? entry->bits : 0;
}

/* ---- Coming and going ---- */

bool tr_keep_handles(World *world)
{
    uint32_t places = world->state.cast.count;
    if (world->state.handles.count > 0)
        return true;
    if (!VEC_RESERVE(&world->memory, world->state.handles, places) ||
        !VEC_RESERVE(&world->memory, world->state.seats, places))
        return false;
    for (Who who = 0; who < places; who++) {
        world->state.handles.items[who] = tr_handle(&world->state, who);
        world->state.seats.items[who] = who;
    }
    world->state.handles.count = world->state.seats.count = places;
    return true;
}

TroupeCharacter tr_new_handle(World *world, Who who)
{
    uint32_t seat = world->state.seats.count;
    return seat <= SEAT_MASK && VEC_PUSH(&world->memory, world->state.seats, who)
               ? seat | GENERATION
               : 0;
}

Who tr_find_vacancy(World *world, const Part *model)
{
    Entry *hint =
        world->state.vacancies
            ? tr_table_put(&world->memory, &world->scratch.vacancy_hints, (uintptr_t)model)
            : NULL;
    if (!hint)
        return world->state.cast.count;
    Who who = hint->bits ? hint->bits : world->story->cast.count + 1;
    while (who < world->state.cast.count &&
           !(tr_is_vacant(&world->state, who) && tr_model_of(world, who) == model))
        who++;
    return hint->bits = who;
}

Who tr_add_place(World *world, const Part *model)
{
    Memory *memory = &world->memory;
    size_t cells = (size_t)model->kind->width + 1;
    if (!tr_keep_handles(world) ||
        !VEC_RESERVE(memory, world->state.values, world->state.values.count + cells) ||
        !VEC_PUSH(memory, world->state.handles, 0) ||
        !VEC_PUSH(memory, world->state.models, model) ||
        !VEC_PUSH(memory, world->state.cast, nobody(world, world->state.values.count + 1)))
        return 0;
    memset(world->state.values.items + world->state.values.count, 0, cells * sizeof(double));
    world->state.values.count += (uint32_t)cells;
    world->state.vacancies++;
    tr_become(world, 0);
    tr_note_place(world);
    return world->state.cast.count - 1;
}

void tr_drop_last_place(World *world)
{
    world->state.values.count = world->state.cast.items[--world->state.cast.count].row - 1;
    world->state.handles.count--;
    FOR_MODULES (module, world->story)
        if (module->shrink)
            module->shrink(world);
    world->state.models.count--;
    world->state.vacancies--;
    world->scratch.grid.side = 0;
    tr_become(world, 0);
}

void tr_occupy(World *world, Who who, double id, double name)
{
    const Part *model = tr_model_of(world, who);
    Entry *entry = tr_table_put(&world->memory, &world->state.spawned, (uint64_t)id);
    if (entry)
        entry->bits = who;
    *id_cell(world, who) = id;
    start_character(world, who, model, name);
    seed_character(world, who);
    double *row = world->state.values.items + world->state.cast.items[who].row;
    for (uint32_t i = 0; i < model->kind->width; i++)
        if (model->kind->slots[i]->type == TROUPE_TYPE_CHARACTER &&
            tr_is_vacant(&world->state, (Who)row[i]))
            row[i] = 0;
    world->state.vacancies--;
    tr_note_move(world, who);
    tr_note_holder(world, who);
}

void tr_vacate(World *world, Who who)
{
    Character *character = &world->state.cast.items[who];
    tr_count_member(&world->state, who, false);
    tr_list_clear(&world->state, &character->inbox);
    tr_list_clear(&world->state, &character->request);
    /* The offer is only room for the next occupant's options. */
    uint32_t offer = character->offer;
    *character = nobody(world, character->row);
    character->offer = offer & MOST_OFFERS;
    tr_set_credit(&world->state, who, 0);
    if (!tr_is_spawned(world, who))
        return;
    Entry *entry = tr_table_find(&world->state.spawned, (uint64_t)*id_cell(world, who));
    if (entry)
        tr_table_remove(&world->state.spawned, entry);
    *id_cell(world, who) = 0;
    world->state.vacancies++;
    Entry *hint = tr_table_find(&world->scratch.vacancy_hints, (uintptr_t)tr_model_of(world, who));
    if (hint && who < hint->bits)
        hint->bits = who;
    /* After its last generation a seat is retired, so that no handle ever comes back. */
    TroupeCharacter *handle = &world->state.handles.items[who];
    *handle = *handle && *handle <= UINT32_MAX - GENERATION ? *handle + GENERATION : 0;
}
