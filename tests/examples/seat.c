#include "seat.h"

#define MOST_TICKS 20000

const char *example_path(const char *name)
{
    g_autofree char *relative = g_build_filename("..", "data", "examples", name, NULL);
    return support_source(relative);
}

DocCheck *example_load(const char *name)
{
    g_autoptr(DocDocument) document = support_open(support_read(example_path(name)));
    DocCheck *check = doc_check_new(doc_document_story(document));
    g_test_queue_destroy((GDestroyNotify)doc_check_unref, check);
    g_assert_cmpuint(doc_check_error_count(check), ==, 0);
    return check;
}

static void take_in(Seat *seat, const TroupeEvent *event)
{
    const char *text = troupe_event_text(event);
    switch (troupe_event_kind(event)) {
    case TROUPE_EVENT_SAY:
        g_string_append_printf(seat->transcript, "%s: %s\n", troupe_event_who_name(event), text);
        if (troupe_event_who(event) != seat->player)
            seat->speaker = troupe_event_who(event);
        break;
    case TROUPE_EVENT_NARRATE:
        g_string_append_printf(seat->transcript, "[%s]\n", text);
        break;
    case TROUPE_EVENT_FAULT:
    case TROUPE_EVENT_STALL:
        g_error("%s: %s, after:\n%s", troupe_event_node(event), text, seat->transcript->str);
    default:
        break;
    }
    if (seat->watcher)
        seat->watcher(seat->world, event, seat->data);
}

static const char *play_on(Seat *seat)
{
    seat->news = seat->transcript->len;
    TroupeStatus status = TROUPE_STATUS_TICK_DONE;
    while (status == TROUPE_STATUS_TICK_DONE) {
        status = troupe_world_run(seat->world, TROUPE_NO_BUDGET);
        for (const TroupeEvent *event; (event = troupe_world_next_event(seat->world));)
            take_in(seat, event);
        g_assert_cmpuint(troupe_world_tick(seat->world), <=, MOST_TICKS);
    }
    g_assert_true(status == TROUPE_STATUS_WAITING || status == TROUPE_STATUS_FINISHED);
    seat->face = troupe_character_portrait(seat->world, seat->speaker);
    return seat->transcript->str + seat->news;
}

static Seat *sit_down(DocCheck *example, guint seed)
{
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.seed = seed;
    Seat *seat = g_new0(Seat, 1);
    seat->world = troupe_world_new(doc_check_story(example), &def);
    seat->transcript = g_string_new(NULL);
    for (guint i = 0; i < troupe_world_character_count(seat->world); i++) {
        const TroupeCharacter who = troupe_world_character(seat->world, i);
        if (troupe_character_is_player(seat->world, who))
            seat->player = who;
    }
    return seat;
}

Seat *seat_new(DocCheck *example, guint seed)
{
    Seat *seat = sit_down(example, seed);
    play_on(seat);
    return seat;
}

Seat *seat_watch(DocCheck *example, guint seed, SeatWatcher watcher, gpointer data)
{
    Seat *seat = sit_down(example, seed);
    seat->watcher = watcher;
    seat->data = data;
    troupe_character_set_player(seat->world, seat->player, false);
    troupe_world_listen(seat->world, TROUPE_EVENT_USE, true);
    troupe_world_listen(seat->world, TROUPE_EVENT_GIVE, true);
    play_on(seat);
    return seat;
}

void seat_free(Seat *seat)
{
    troupe_world_free(seat->world);
    g_string_free(seat->transcript, TRUE);
    g_free(seat);
}

const char *seat_outcome(const Seat *seat)
{
    return troupe_world_outcome(seat->world);
}

static TroupeToken choice(const Seat *seat)
{
    return troupe_character_choice(seat->world, seat->player);
}

guint seat_option_count(const Seat *seat)
{
    return troupe_choice_option_count(seat->world, choice(seat));
}

const char *seat_label(const Seat *seat, guint index)
{
    return troupe_option_label(troupe_choice_option(seat->world, choice(seat), index));
}

static guint find(const Seat *seat, const char *words)
{
    guint index = 0;
    while (index < seat_option_count(seat) && !g_str_has_prefix(seat_label(seat, index), words))
        index++;
    return index;
}

gboolean seat_offers(const Seat *seat, const char *words)
{
    return find(seat, words) < seat_option_count(seat);
}

const char *seat_pick(Seat *seat, guint index)
{
    g_assert_true(troupe_world_choose(seat->world, choice(seat), index));
    return play_on(seat);
}

const char *seat_choose(Seat *seat, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!seat_offers(seat, words))
        g_error("“%s” is not on offer after:\n%s", words, seat->transcript->str);
    return seat_pick(seat, find(seat, words));
}
