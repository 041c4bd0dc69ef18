#include "config.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "cli/menu.h"
#include "cli/source.h"
#include "cli/trace.h"

/* With nobody to ask and no --ticks, a story might never stop. */
#define IDLE_TICKS 1000
/* Events are kept until they are fetched, so a crowd's tick is run in parts. */
#define STEPS_AT_ONCE 1024

typedef struct {
    CliSource *source;
    TroupeWorld *world;
    char **keys; /* The --choose keys that are left. */
    gboolean automatic, tracing, has_limit;
    guint64 ticks;
    guint64 last_choice; /* Its tick. */
    TroupeCharacter chooser;
} Play;

static void warn(const Play *play, const TroupeEvent *event)
{
    g_autofree char *tick = g_strdup_printf("%" G_GUINT64_FORMAT, troupe_event_tick(event));
    g_autofree char *message = g_strdup_printf(troupe_event_kind(event) == TROUPE_EVENT_FAULT
                                                   ? _("A fault at tick %s: %s")
                                                   : _("A stall at tick %s: %s"),
                                               tick, troupe_event_text(event));
    cli_report(play->source->path, cli_source_line(play->source, event), FALSE, message);
}

static void show(Play *play, const TroupeEvent *event)
{
    TroupeEventKind kind = troupe_event_kind(event);
    if (play->tracing) {
        g_autofree char *line = cli_trace_event(play->world, event);
        if (line)
            puts(line);
    } else if (kind == TROUPE_EVENT_SAY) {
        printf("%s: %s\n", troupe_event_who_name(event), troupe_event_text(event));
    } else if (kind == TROUPE_EVENT_NARRATE) {
        printf("[%s]\n", troupe_event_text(event));
    } else if (kind == TROUPE_EVENT_FINISH) {
        printf("== %s ==\n", troupe_event_text(event));
    }

    if (kind == TROUPE_EVENT_FAULT || kind == TROUPE_EVENT_STALL)
        warn(play, event);
    if (kind == TROUPE_EVENT_CHOICE) {
        play->chooser = troupe_event_who(event);
        play->last_choice = troupe_event_tick(event);
    }
}

/* Makes the players improvise, once that is what the options ask for. */
static gboolean hand_over(Play *play)
{
    if (!play->automatic || *play->keys)
        return FALSE;
    for (guint32 i = 0; i < troupe_world_character_count(play->world); i++)
        troupe_character_set_player(play->world, troupe_world_character(play->world, i), false);
    return TRUE;
}

/* Returns whether the run goes on. */
static gboolean choose(Play *play, CliStatus *status)
{
    if (hand_over(play))
        return TRUE;
    TroupeToken choice = troupe_character_choice(play->world, play->chooser);
    int index;
    if (*play->keys) {
        index = cli_menu_find(play->world, choice, *play->keys++);
        *status = index < 0 ? CLI_BAD_STORY : CLI_OK;
    } else {
        index =
            cli_menu_ask(play->world, choice, troupe_character_name(play->world, play->chooser));
    }
    return index >= 0 && troupe_world_choose(play->world, choice, (guint32)index);
}

static gboolean has_time(const Play *play)
{
    guint64 tick = troupe_world_tick(play->world);
    if (play->has_limit)
        return tick < play->ticks;
    if (tick - play->last_choice < IDLE_TICKS)
        return TRUE;
    cli_remark(_("Stopped after %d ticks with no choice for a player. Use --ticks to play longer."),
               IDLE_TICKS);
    return FALSE;
}

static CliStatus run(Play *play)
{
    CliStatus status = CLI_OK;
    if (play->tracing)
        cli_trace_listen(play->world);
    hand_over(play);
    for (gboolean going = TRUE; going && !ferror(stdout);) {
        TroupeStatus state = troupe_world_run(play->world, STEPS_AT_ONCE);
        for (const TroupeEvent *event; (event = troupe_world_next_event(play->world));)
            show(play, event);
        if (state == TROUPE_STATUS_OUT_OF_MEMORY) {
            cli_report(play->source->path, 1, TRUE, _("There is not enough memory to go on."));
            return CLI_BAD_STORY;
        }
        if (state == TROUPE_STATUS_WAITING)
            going = choose(play, &status);
        else
            going =
                state == TROUPE_STATUS_TICK_DONE ? has_time(play) : state == TROUPE_STATUS_PAUSED;
    }
    if (status == CLI_OK && *play->keys)
        cli_remark(_("The run was over before “%s” could be chosen."), *play->keys);
    return status;
}

CliStatus cli_play(const CliCall *call)
{
    Play play = {0};
    g_autofree char *seed = NULL;
    g_autofree char *ticks = NULL;
    g_auto(GStrv) keys = NULL;
    /* As file names, arguments are taken byte for byte, so a key in UTF-8 works in any locale. */
    const GOptionEntry options[] = {
        {"seed", 0, 0, G_OPTION_ARG_FILENAME, &seed, N_("Play the run that has this seed"), "N"},
        {"ticks", 0, 0, G_OPTION_ARG_FILENAME, &ticks, N_("Stop after N ticks"), "N"},
        {"choose", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &keys,
         N_("Take this option at a player's next choice; may be repeated"), N_("KEY")},
        {"auto", 0, 0, G_OPTION_ARG_NONE, &play.automatic,
         N_("Let players choose as any character would"), NULL},
        {"trace", 0, 0, G_OPTION_ARG_NONE, &play.tracing,
         N_("Print all that happens as JSON Lines"), NULL},
        {NULL},
    };
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    guint64 number = g_random_int();
    g_autofree char *path = cli_parse(call, options);
    if (!path || !cli_parse_count(call, "--seed", seed, &number) ||
        !cli_parse_count(call, "--ticks", ticks, &play.ticks))
        return CLI_WRONG_CALL;
    def.seed = number;

    g_autoptr(CliSource) source = cli_source_read(path);
    const TroupeStory *story = cli_source_check(source);
    if (!story) {
        cli_source_report(source);
        return CLI_BAD_STORY;
    }
    play.world = troupe_world_new(story, &def);
    if (!play.world) {
        cli_report(path, 1, TRUE, _("There is not enough memory to go on."));
        return CLI_BAD_STORY;
    }
    if (!seed)
        cli_remark(_("Playing with --seed %u"), (guint)number);
    char *no_keys[] = {NULL};
    play.source = source;
    play.keys = keys ? keys : no_keys;
    play.has_limit = ticks != NULL;
    CliStatus status = run(&play);
    troupe_world_free(play.world);
    return status;
}
