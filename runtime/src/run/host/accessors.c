/* The accessors of events, values and options, which keep their layouts out of the API. */
#include "base/getters.h"
#include "run/host/recorder.h"
#include "run/world.h"

void troupe_world_listen(TroupeWorld *world, TroupeEventKind kind, bool on)
{
    uint32_t bit = (unsigned)kind < 32 ? 1U << kind : 0;
    world->host.listening = on ? world->host.listening | bit : world->host.listening & ~bit;
    if (world->recorder)
        tr_record_listening(world);
}

const TroupeEvent *troupe_world_peek_event(const TroupeWorld *world, uint32_t index)
{
    const Output *out = &world->out;
    return index < out->events.count - out->events_read
               ? &out->events.items[out->events_read + index]
               : NULL;
}

const TroupeEvent *troupe_world_next_event(TroupeWorld *world)
{
    return world->out.events_read < world->out.events.count
               ? &world->out.events.items[world->out.events_read++]
               : NULL;
}

GETTER(TroupeEvent, event, troupe_event_kind, TroupeEventKind, kind)
GETTER(TroupeEvent, event, troupe_event_tick, uint64_t, tick)
GETTER(TroupeEvent, event, troupe_event_who, TroupeCharacter, who)
GETTER(TroupeEvent, event, troupe_event_who_name, const char *, who_name)
GETTER(TroupeEvent, event, troupe_event_target, TroupeCharacter, target)
GETTER(TroupeEvent, event, troupe_event_id, const char *, id)
GETTER(TroupeEvent, event, troupe_event_key, const char *, key)
GETTER(TroupeEvent, event, troupe_event_node, const char *, node)
GETTER(TroupeEvent, event, troupe_event_text, const char *, text)
GETTER(TroupeEvent, event, troupe_event_line, uint32_t, line)
GETTER(TroupeEvent, event, troupe_event_element, uint32_t, element)
GETTER(TroupeEvent, event, troupe_event_token, TroupeToken, token)
GETTER(TroupeEvent, event, troupe_event_waits_for_game, bool, waits_for_game)
GETTER(TroupeEvent, event, troupe_event_value_count, uint32_t, value_count)
GETTER(TroupeEvent, event, troupe_event_by_player, bool, by_player)
GETTER(TroupeEvent, event, troupe_event_cause, TroupeCause, cause)
GETTER(TroupeEvent, event, troupe_event_layer, uint32_t, layer)

TroupeCharacter troupe_event_subject(const TroupeEvent *event)
{
    return event->kind == TROUPE_EVENT_SET ? event->subject : TROUPE_NOBODY;
}

uint32_t troupe_event_branch_count(const TroupeEvent *event)
{
    return tr_branch_count(event);
}

int32_t troupe_event_picked(const TroupeEvent *event)
{
    return event->kind == TROUPE_EVENT_PICK ? event->picked : -1;
}

const TroupeReason *troupe_event_reasons(const TroupeEvent *event)
{
    bool is_end = event->kind == TROUPE_EVENT_DONE || event->kind == TROUPE_EVENT_FAIL ||
                  event->kind == TROUPE_EVENT_CUT;
    return is_end || event->kind == TROUPE_EVENT_RULING ? event->reasons : NULL;
}

static Course course_of(const TroupeEvent *event)
{
    return event->kind == TROUPE_EVENT_ACTION && event->course ? *event->course : (Course){0};
}

TroupeMove troupe_event_move(const TroupeEvent *event)
{
    return course_of(event).how;
}

double troupe_event_x(const TroupeEvent *event)
{
    return course_of(event).to.x;
}

double troupe_event_y(const TroupeEvent *event)
{
    return course_of(event).to.y;
}

double troupe_event_z(const TroupeEvent *event)
{
    return course_of(event).to.z;
}

double troupe_event_speed(const TroupeEvent *event)
{
    return course_of(event).speed;
}

double troupe_event_within(const TroupeEvent *event)
{
    return course_of(event).within;
}

uint32_t troupe_event_point(const TroupeEvent *event)
{
    return course_of(event).point;
}

const TroupeMessage *troupe_event_parts(const TroupeEvent *event)
{
    bool is_trouble = event->kind == TROUPE_EVENT_FAULT || event->kind == TROUPE_EVENT_STALL;
    return is_trouble ? event->parts : NULL;
}

static const Manner *manner_of(const TroupeEvent *event)
{
    static const Manner plain = {"", ""};
    bool is_line = event->kind == TROUPE_EVENT_SAY || event->kind == TROUPE_EVENT_NARRATE;
    return is_line && event->manner ? event->manner : &plain;
}

static const TroupeMarkup *markup_at(Markups markups, uint32_t index)
{
    return index < markups.count ? &markups.items[index] : NULL;
}

const char *troupe_event_mood(const TroupeEvent *event)
{
    return manner_of(event)->mood;
}

const char *troupe_event_tags(const TroupeEvent *event)
{
    return manner_of(event)->tags;
}

uint32_t troupe_event_markup_count(const TroupeEvent *event)
{
    return manner_of(event)->markups.count;
}

const TroupeMarkup *troupe_event_markup(const TroupeEvent *event, uint32_t index)
{
    return markup_at(manner_of(event)->markups, index);
}

GETTER(TroupeMarkup, markup, troupe_markup_name, const char *, name)
GETTER(TroupeMarkup, markup, troupe_markup_value, const char *, value)
GETTER(TroupeMarkup, markup, troupe_markup_start, uint32_t, start)
GETTER(TroupeMarkup, markup, troupe_markup_length, uint32_t, length)

const TroupeValue *troupe_event_value(const TroupeEvent *event, uint32_t index)
{
    return index < event->value_count ? &event->values[index] : NULL;
}

const char *troupe_event_branch_ref(const TroupeEvent *event, uint32_t index)
{
    return index < tr_branch_count(event) ? event->branches[index].ref : NULL;
}

double troupe_event_branch_weight(const TroupeEvent *event, uint32_t index)
{
    return index < tr_branch_count(event) ? event->branches[index].weight : 0;
}

double troupe_event_branch_chance(const TroupeEvent *event, uint32_t index)
{
    return index < tr_branch_count(event) ? event->branches[index].chance : 0;
}

TroupeType troupe_value_type(const TroupeValue *value)
{
    return value ? value->type : TROUPE_TYPE_NOTHING;
}

double troupe_value_number(const TroupeValue *value)
{
    return value && value->type == TROUPE_TYPE_NUMBER ? value->number : 0;
}

bool troupe_value_bool(const TroupeValue *value)
{
    return value && value->type == TROUPE_TYPE_BOOL && value->number != 0;
}

TroupeCharacter troupe_value_character(const TroupeValue *value)
{
    return value && value->type == TROUPE_TYPE_CHARACTER ? (TroupeCharacter)value->number
                                                         : TROUPE_NOBODY;
}

const char *troupe_value_text(const TroupeValue *value)
{
    return value ? value->text : "";
}

const char *troupe_value_name(const TroupeValue *value)
{
    return value ? value->name : "";
}

GETTER(TroupeOption, option, troupe_option_key, const char *, key)
GETTER(TroupeOption, option, troupe_option_stem, const char *, stem)
GETTER(TroupeOption, option, troupe_option_parameter_count, uint32_t, parameter_count)

GETTER(TroupeOption, option, troupe_option_odds, double, odds)
GETTER(TroupeOption, option, troupe_option_markup_count, uint32_t, label_markups.count)
GETTER(TroupeOption, option, troupe_option_hint_markup_count, uint32_t, hint_markups.count)

const TroupeMarkup *troupe_option_markup(const TroupeOption *option, uint32_t index)
{
    return markup_at(option->label_markups, index);
}

const TroupeMarkup *troupe_option_hint_markup(const TroupeOption *option, uint32_t index)
{
    return markup_at(option->hint_markups, index);
}

bool troupe_option_is_available(const TroupeOption *option)
{
    return !option->hint;
}

const char *troupe_option_hint(const TroupeOption *option)
{
    return option->hint ? option->hint : "";
}

const char *troupe_option_label(const TroupeOption *option)
{
    return option->labels[option->parameter_count];
}

const TroupeValue *troupe_option_parameter(const TroupeOption *option, uint32_t index)
{
    return index < option->parameter_count ? &option->parameters[index] : NULL;
}

const char *troupe_option_stage_label(const TroupeOption *option, uint32_t known)
{
    return known <= option->parameter_count ? option->labels[known] : NULL;
}
