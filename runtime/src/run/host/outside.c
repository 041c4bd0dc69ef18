/* Changes from the game: values, events and new characters. */
#include "run/host/outside.h"

#include <float.h>
#include <math.h>

#include "run/cast.h"
#include "run/choices/player.h"
#include "run/flows/routines.h"
#include "run/flows/scenes.h"
#include "run/host/mentions.h"
#include "run/host/recorder.h"
#include "run/inbox.h"
#include "run/report.h"
#include "run/run.h"
#include "run/spots.h"
#include "state/store.h"
#include "state/texts.h"

bool tr_fail(World *world, const char *message, ...)
{
    /* Having no room for the message must not stop the world. */
    Memory memory = tr_memory(world->memory.allocator, world->memory.user);
    va_list arguments;
    va_start(arguments, message);
    world->out.error.count = 0;
    tr_text_format(&memory, &world->out.error, message, tr_story_translate(world->story, message),
                   arguments);
    va_end(arguments);
    world->out.error.count = memory.failed ? 0 : world->out.error.count;
    world->out.has_error = true;
    tr_text_string(&world->out.error);
    return false;
}

bool tr_fail_for_memory(World *world)
{
    world->out.error.count = 0;
    world->out.has_error = true;
    return false;
}

const char *troupe_world_error(const TroupeWorld *world)
{
    if (world->out.error.count > 0)
        return world->out.error.items;
    return world->out.has_error
               ? tr_story_translate(world->story, N_("There is not enough memory to go on."))
               : "";
}

bool tr_end_change(World *world)
{
    return !world->memory.failed || tr_fail_for_memory(world);
}

static bool come_between_turns(World *world)
{
    if (world->host.is_calling_game)
        return tr_fail(world, N_("A game function may not change the world. Do it after the run."));
    if (world->turn.stage != STAGE_BETWEEN_TURNS)
        tr_finish_turn(world);
    return tr_end_change(world);
}

bool tr_begin_noted_change(World *world)
{
    if (RARELY(world->recorder) && !world->host.is_calling_game)
        tr_record_moves(world);
    return come_between_turns(world);
}

bool tr_begin_change(World *world)
{
    tr_drop_mentions(world);
    return tr_begin_noted_change(world);
}

Who tr_someone(World *world, TroupeCharacter who)
{
    Who place = tr_who(&world->state, who);
    if (!place)
        tr_fail(world, N_("That character is not in the world; it may have been removed."));
    return place;
}

double tr_take_text(World *world, const char *text)
{
    double value = tr_is_utf8(text) ? tr_text_value(&world->state, text) : -2;
    if (value == -2)
        tr_fail(world, N_("The text is not in UTF-8."));
    else if (value < 0 && tr_end_change(world))
        tr_fail(world, N_("The text is past the limit of 64 KiB in a text, or 64 MiB in all."));
    return tr_with_origin(value, ORIGIN_OUTSIDE);
}

/* ---- Values ---- */

/* Checks a value as the game gave it, and makes it the world's own. */
static bool take_value(World *world, const char *name, TroupeType wanted, TroupeType type,
                       double *value)
{
    if (type != wanted)
        return tr_fail(world, N_("“%s” is %s, and cannot be given %s."), name,
                       tr_type_words(world->story, wanted), tr_type_words(world->story, type));
    if (!isfinite(*value))
        return tr_fail(world, N_("“%s” must be a finite number."), name);
    if (type == TROUPE_TYPE_CHARACTER && *value != 0)
        return (*value = tr_someone(world, (TroupeCharacter)*value)) != 0;
    return true;
}

static bool fail_for_spot(World *world, TroupeCharacter who, const char *name, bool is_relation)
{
    if (is_relation)
        return tr_fail(world, N_("There is no relation “%s” from that character."), name);
    if (!who)
        return tr_fail(world, N_("There is no variable “%s”."), name);
    return tr_fail(world, N_("%s has no attribute “%s”."), troupe_character_name(world, who), name);
}

static bool set(World *world, TroupeCharacter who, const char *name, TroupeCharacter other,
                TroupeType type, double value)
{
    if ((who && !tr_someone(world, who)) || (other && !tr_someone(world, other)))
        return false;
    Spot spot = tr_find_spot(world, who, name, other);
    if (!spot.slot)
        return fail_for_spot(world, who, name, other != 0);
    if (!take_value(world, name, spot.slot->type, type, &value))
        return false;
    if (!tr_slot_allows(spot.slot, value))
        return tr_fail(world, N_("“%s” cannot be “%s”: that is not among its allowed values."),
                       name, tr_text_of(&world->state, value));
    tr_write_spot(world, &spot,
                  tr_from_outside(world->story, tr_slot_clamp(spot.slot, value), spot.slot));
    if (type == TROUPE_TYPE_CHARACTER)
        tr_note_holder(world, spot.who);
    RECORD(world, "game", "set", DETAIL_OF_WHO("who", tr_who(&world->state, who)),
           DETAIL_OF_NAME("name", spot.slot->id),
           DETAIL_OF_WHO("toward", tr_who(&world->state, other)),
           tr_detail_of_value(world, "value", type, value));
    return tr_end_change(world);
}

bool troupe_world_set_number(TroupeWorld *world, TroupeCharacter who, const char *name,
                             TroupeCharacter other, double number)
{
    return tr_begin_noted_change(world) && set(world, who, name, other, TROUPE_TYPE_NUMBER, number);
}

bool troupe_world_set_bool(TroupeWorld *world, TroupeCharacter who, const char *name, bool truth)
{
    return tr_begin_noted_change(world) && set(world, who, name, 0, TROUPE_TYPE_BOOL, truth);
}

bool troupe_world_set_text(TroupeWorld *world, TroupeCharacter who, const char *name,
                           const char *text)
{
    double value = tr_begin_noted_change(world) ? tr_take_text(world, text) : -1;
    return value >= 0 && set(world, who, name, 0, TROUPE_TYPE_TEXT, value);
}

bool troupe_world_set_character(TroupeWorld *world, TroupeCharacter who, const char *name,
                                TroupeCharacter value)
{
    return tr_begin_noted_change(world) && set(world, who, name, 0, TROUPE_TYPE_CHARACTER, value);
}

bool troupe_character_set_position(TroupeWorld *world, TroupeCharacter who, double x, double y,
                                   double z)
{
    Who place = come_between_turns(world) ? tr_someone(world, who) : 0;
    if (!place)
        return false;
    if (!isfinite(x) || !isfinite(y) || !isfinite(z))
        return tr_fail(world, N_("“%s” must be a finite number."),
                       isfinite(x) ? (isfinite(y) ? "z" : "y") : "x");
    /* A replay would not make a move that is not noted, so neither does the game. */
    if (world->state.cast.items[place].is_tracked && !tr_note_mover(world, place, (Point){x, y, z}))
        return true;
    const double position[] = {[PROPERTY_X] = x, [PROPERTY_Y] = y, [PROPERTY_Z] = z};
    for (int32_t axis = PROPERTY_X; axis <= PROPERTY_Z; axis++) {
        Spot spot = tr_attribute_spot(world, place, axis);
        *spot.cell = tr_slot_clamp(spot.slot, position[axis]);
    }
    tr_note_move(world, place);
    return true;
}

/* ---- Events and flows ---- */

/* A row of the world's `withs`. The name is a text value, so that a wrong one can be quoted. */
enum {
    WITH_NAME,
    WITH_TYPE,
    WITH_VALUE,
    WITH_CELLS
};

static void add_with(World *world, const char *name, TroupeType type, double value)
{
    double text = tr_take_text(world, name);
    const double row[] = {
        [WITH_NAME] = text < 0 ? 0 : text, [WITH_TYPE] = type, [WITH_VALUE] = value};
    tr_list_add(&world->state, &world->host.withs, row, sizeof row);
}

void troupe_world_with_number(TroupeWorld *world, const char *name, double number)
{
    add_with(world, name, TROUPE_TYPE_NUMBER, number);
}

void troupe_world_with_bool(TroupeWorld *world, const char *name, bool truth)
{
    add_with(world, name, TROUPE_TYPE_BOOL, truth);
}

void troupe_world_with_text(TroupeWorld *world, const char *name, const char *text)
{
    add_with(world, name, TROUPE_TYPE_TEXT, tr_take_text(world, text));
}

void troupe_world_with_character(TroupeWorld *world, const char *name, TroupeCharacter who)
{
    add_with(world, name, TROUPE_TYPE_CHARACTER, who);
}

/* The values that the game has given for an event or a flow. */
typedef struct {
    const Node *node;
    Cast cast;
} Parcel;

static bool take_with(World *world, const double *row, Parcel *parcel)
{
    const Node *node = parcel->node;
    const char *name = tr_text_of(&world->state, row[WITH_NAME]);
    uint32_t i = tr_parameter_index(world->story, node, name);
    if (i == NO_INDEX)
        return tr_fail(world,
                       node->tag == TAG_EVENT ? N_("The event “%s” has no parameter “%s”.")
                                              : N_("“%s” has no parameter “%s”."),
                       node->id, name);
    TroupeType type = (TroupeType)row[WITH_TYPE];
    if (type == TROUPE_TYPE_TEXT && row[WITH_VALUE] < 0)
        return tr_fail(world, N_("The text for “%s” is not in UTF-8, or is past 64 KiB."), name);
    parcel->cast.values[i] = row[WITH_VALUE];
    parcel->cast.given |= 1U << i;
    return take_value(world, name, node->parameters[i].type, type, &parcel->cast.values[i]);
}

static bool fill_parcel(World *world, const char *id, int tag, Parcel *parcel)
{
    const TroupeStory *story = world->story;
    const Symbol *symbol = tr_symbol_once_named(story, id);
    if (!symbol || !tr_tags_have(TAGS(tag), symbol->tag))
        return tr_fail(world,
                       tag == TAG_EVENT ? tr_shapes[tag].missing
                                        : N_("There is no scene or routine “%s”."),
                       id);
    const Node *node = parcel->node = &story->nodes.items[symbol->index];
    for (uint32_t at = 0; at < world->host.withs.count; at += WITH_CELLS)
        if (!take_with(world, tr_cells(&world->state, world->host.withs) + at, parcel))
            return false;
    for (uint32_t i = 0; i < node->parameter_count; i++)
        if (!(parcel->cast.given >> i & 1) && !node->parameters[i].ranges)
            return tr_fail(world,
                           tag == TAG_EVENT ? N_("The event “%s” needs a value for “%s”.")
                                            : N_("“%s” needs a value for “%s”. Give it one."),
                           id, story->parameter_names.list.items[node->parameters[i].name]);
    return true;
}

static bool pack(World *world, const char *id, int tag, Parcel *parcel)
{
    bool packed = tr_begin_noted_change(world) && fill_parcel(world, id, tag, parcel);
    tr_list_clear(&world->state, &world->host.withs);
    return packed;
}

/* `details` ends with one that has no key. */
static void record_parcel(World *world, const Parcel *parcel, const Detail *details)
{
    Detail all[TROUPE_MAX_ROLES + 8];
    size_t count = 0;
    for (; details[count].key; count++)
        all[count] = details[count];
    if (parcel->cast.given)
        all[count++] = (Detail){JOT_OPEN, "with"};
    for (uint32_t i = 0; i < parcel->node->parameter_count; i++) {
        const Parameter *parameter = &parcel->node->parameters[i];
        if (parcel->cast.given >> i & 1)
            all[count++] =
                tr_detail_of_value(world, world->story->parameter_names.list.items[parameter->name],
                                   parameter->type, parcel->cast.values[i]);
    }
    tr_record(world, all, count);
}

static void record_sending(World *world, const Parcel *parcel, Who from, Detail reach)
{
    if (world->recorder)
        record_parcel(world, parcel,
                      (const Detail[]){DETAIL_OF_NAME("game", "send"),
                                       DETAIL_OF_NAME("event", parcel->node->id),
                                       DETAIL_OF_WHO("from", from),
                                       reach,
                                       {0}});
}

bool tr_cast_from_outside(World *world, const Node *scene, Cast *cast)
{
    if (world->state.outcome)
        return tr_fail(world, N_("The story has ended."));
    bool is_cast = tr_cast(world, scene, NULL, cast);
    tr_end_work(world, scene);
    return is_cast ||
           tr_fail(world, N_("“%s” cannot begin, since nobody is free and fit to be “%s”."),
                   tr_title_of(world, scene), tr_unfilled_role(world, scene, cast));
}

uint32_t tr_start_from_outside(World *world, const Node *scene, Cast *cast)
{
    if (!tr_cast_from_outside(world, scene, cast))
        return 0;
    tr_drop_mentions(world);
    uint32_t stack = tr_begin_scene(world, scene, cast, 0, 0);
    return tr_end_change(world) ? stack : 0;
}

TroupeToken tr_summon_from_outside(World *world, const Node *routine, const Cast *cast)
{
    if (world->state.outcome)
        return tr_fail(world, N_("The story has ended."));
    if (tr_self(world)->kind->prop)
        return tr_fail(world, N_("“%s” is a routine, and needs a character who is not a prop."),
                       tr_title_of(world, routine));
    tr_drop_mentions(world);
    const Offer *offer = tr_offer_of(world, world->eval.self);
    if (offer && offer->occasion.kind != OCCASION_SCENE)
        tr_withdraw_offer(world, world->eval.self);
    TroupeToken token = tr_summon_routine(world, routine, cast);
    if (tr_end_change(world) && !token)
        tr_fail(world, N_("That character has as many routines under way as the limit of 64."));
    return world->memory.failed ? 0 : token;
}

static TroupeToken start(World *world, Parcel parcel)
{
    if (parcel.node->tag == TAG_ROUTINE)
        return tr_summon_from_outside(world, parcel.node, &parcel.cast);
    uint32_t stack = tr_start_from_outside(world, parcel.node, &parcel.cast);
    return stack ? tr_scene_at(world, stack)->token : 0;
}

TroupeToken troupe_world_start(TroupeWorld *world, const char *flow, TroupeCharacter who)
{
    Parcel parcel = {0};
    if (!pack(world, flow, TAG_FLOWS, &parcel) || (who && !tr_someone(world, who)))
        return 0;
    tr_begin_work(world, tr_who(&world->state, who));
    TroupeToken token = start(world, parcel);
    /* Casting may draw lots even if it fails. */
    if (world->recorder)
        record_parcel(world, &parcel,
                      (const Detail[]){DETAIL_OF_NAME("game", token ? "start" : "try"),
                                       DETAIL_OF_NAME("node", parcel.node->id),
                                       DETAIL_OF_WHO("who", tr_who(&world->state, who)),
                                       {0}});
    return token;
}

bool troupe_world_send(TroupeWorld *world, const char *event, TroupeCharacter from,
                       TroupeCharacter to)
{
    Parcel parcel = {0};
    if (!pack(world, event, TAG_EVENT, &parcel) || (from && !tr_someone(world, from)) ||
        (to && !tr_someone(world, to)))
        return false;
    tr_send(world, parcel.node, tr_who(&world->state, from), tr_who(&world->state, to),
            parcel.cast.values);
    record_sending(world, &parcel, tr_who(&world->state, from),
                   DETAIL_OF_WHO("to", tr_who(&world->state, to)));
    return tr_end_change(world);
}

bool troupe_world_send_within(TroupeWorld *world, const char *event, TroupeCharacter from,
                              double range)
{
    Parcel parcel = {0};
    Who source = pack(world, event, TAG_EVENT, &parcel) ? tr_someone(world, from) : 0;
    if (!source)
        return false;
    if (isnan(range))
        return tr_fail(world, N_("“%s” must be a finite number."), "range");
    tr_announce(world, parcel.node, source, parcel.cast.values);
    Nearby nearby = tr_find_nearby(world, source, range);
    for (uint32_t i = nearby.first; i < nearby.end; i++) {
        Who who = world->scratch.nearby.items[i];
        if (who != source && tr_at_most(tr_span(&world->state, source, who), range))
            tr_deliver(world, parcel.node, who, parcel.node, source, parcel.cast.values);
    }
    world->scratch.nearby.count = nearby.first;
    record_sending(world, &parcel, source,
                   DETAIL_OF_NUMBER("range", fmax(-DBL_MAX, fmin(range, DBL_MAX))));
    return tr_end_change(world);
}

/* ---- Spawning ---- */

static Who place_for(World *world, const Part *model)
{
    Who who = tr_find_vacancy(world, model);
    if (who <= TROUPE_MAX_CHARACTERS && who == world->state.cast.count &&
        !tr_add_place(world, model))
        return tr_fail_for_memory(world);
    if (who <= TROUPE_MAX_CHARACTERS && !world->state.handles.items[who])
        world->state.handles.items[who] = tr_new_handle(world, who);
    if (who <= TROUPE_MAX_CHARACTERS && world->state.handles.items[who])
        return who;
    return tr_end_change(world) &&
           tr_fail(world, N_("The cast is at its limit of 200,000 characters."));
}

TroupeCharacter troupe_world_spawn(TroupeWorld *world, const char *model, const char *id,
                                   const char *name)
{
    const TroupeStory *story = world->story;
    const Part *part = tr_symbol_part(story, tr_symbol_once_named(story, model));
    if (!tr_begin_noted_change(world))
        return TROUPE_NOBODY;
    if (!part || part->route)
        return tr_fail(world, N_("There is no kind or character “%s”."), model);
    if (!*id || strcmp(id, "none") == 0 || tr_story_place(story, id, tr_story_symbol) ||
        tr_spawned_place(world, id))
        return tr_fail(world, N_("The id “%s” is already in use. Give this one another."), id);
    double id_text = tr_take_text(world, id);
    double name_text = id_text < 0 ? -1 : tr_take_text(world, name ? name : id);
    Who who = name_text < 0 ? 0 : place_for(world, part);
    if (!who)
        return TROUPE_NOBODY;
    tr_occupy(world, who, tr_text_index(id_text), name_text);
    if (world->recorder)
        tr_record_newcomer(world, who);
    if (world->state.phase != PHASE_SETUP)
        tr_give_holdings(world, who, NULL, NULL);
    RECORD(world, "game", "spawn", DETAIL_OF_TEXT("model", model), DETAIL_OF_WHO("id", who),
           DETAIL_OF_TEXT("name", name));
    return tr_end_change(world) ? tr_handle(&world->state, who) : TROUPE_NOBODY;
}
