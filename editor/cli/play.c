#include <glib/gi18n.h>
#include <stdio.h>

#include "cli/interrupt.h"
#include "cli/menu.h"
#include "cli/opening.h"
#include "cli/output.h"
#include "cli/saves.h"
#include "cli/source.h"
#include "cli/switches.h"
#include "cli/trace.h"
#include "core/modules/module.h"
#include "core/session/entry.h"
#include "core/session/screenplay.h"
#include "core/wording/explain/causes.h"

/* With nobody to ask and no --ticks, a story might never stop. */
#define IDLE_TICKS 1000

typedef struct {
    char *seed, *ticks, *run, *record, *load, *save, *language, *start;
    GStrv keys, settings, values;
    gboolean automatic, tracing, explaining, screenplay;
} Options;

static void clear_options(Options *options)
{
    g_free(options->seed);
    g_free(options->ticks);
    g_free(options->run);
    g_free(options->record);
    g_free(options->load);
    g_free(options->save);
    g_free(options->language);
    g_free(options->start);
    g_strfreev(options->keys);
    g_strfreev(options->settings);
    g_strfreev(options->values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

typedef struct {
    const Options *options;
    CliSource *source;
    EdTitles titles;
    Replay *replay;
    TroupeWorld *world;

    FILE *out;           /* For the transcript. */
    char **keys;         /* The --choose keys that are left. */
    guint64 ticks;       /* The last tick to play, if there is --ticks. */
    guint64 last_choice; /* Its tick. */
    TroupeToken flow;    /* That of --start. */
    gboolean flow_is_over;
} Play;

static void warn(const Play *play, const TroupeEvent *event)
{
    g_autofree char *tick = g_strdup_printf("%" G_GUINT64_FORMAT, troupe_event_tick(event));
    g_autofree char *message = g_strdup_printf(troupe_event_kind(event) == TROUPE_EVENT_FAULT
                                                   ? _("A fault at tick %s: %s")
                                                   : _("A stall at tick %s: %s"),
                                               tick, troupe_event_text(event));
    cli_source_warn(play->source, event, message);
}

/* Whether a card of a routine has ended for some cause, or its routine at a dead end. */
static gboolean has_routine_cause(const Play *play, const TroupeEvent *event)
{
    const TroupeEventKind kind = troupe_event_kind(event);
    const TroupeCause cause = troupe_event_cause(event);
    return cause != TROUPE_CAUSE_NONE && kind != TROUPE_EVENT_ACTION &&
           (kind != TROUPE_EVENT_FLOW_END || cause == TROUPE_CAUSE_DEAD_END) &&
           ed_outline_of(play->titles.story, troupe_event_id(event)).is_in_routine;
}

static void print_cause(const Play *play, const TroupeEvent *event)
{
    g_autofree char *title = ed_explain_title(play->titles, troupe_event_id(event));
    g_autofree char *what = g_strdup_printf(_("“%s”"), title);
    g_autofree char *ending = ed_explain_ending(event, what);
    g_autofree char *cause = ed_explain_cause(play->titles, play->world, event);
    g_autofree char *words =
        cause ? g_strdup_printf(C_("reasons", "%s: %s"), ending, cause) : g_strdup(ending);
    fprintf(play->out, "# %s\n", g_strdelimit(words, "\r\n", ' '));
}

static void print_module_event(const Play *play, const EdModuleEvent *sort,
                               const TroupeEvent *event)
{
    int picked = -1;
    g_autofree char *words = sort->explain(play->titles, play->world, event);
    g_autoptr(GArray) branches =
        sort->list_branches ? sort->list_branches(play->titles, play->world, event, &picked) : NULL;
    g_autofree char *more = sort->explain_more ? sort->explain_more(play->titles, event) : NULL;
    g_auto(GStrv) lines = g_strsplit(more ? more : "", "\n", -1);
    fprintf(play->out, "# %s\n", words);
    for (char **line = lines; *line; line++)
        fprintf(play->out, "#   %s\n", *line);
    for (guint i = 0; branches && i < branches->len; i++) {
        const EdBranch *branch = &g_array_index(branches, EdBranch, i);
        g_autofree char *chance = ed_chance_text(branch->chance);
        fprintf(play->out, "#   %4s %s (%s)\n", chance, branch->title, branch->words);
    }
}

static void print_plainly(const Play *play, const TroupeEvent *event)
{
    TroupeEventKind kind = troupe_event_kind(event);
    if (kind == TROUPE_EVENT_SAY) {
        fprintf(play->out, "%s: %s\n", troupe_event_who_name(event), troupe_event_text(event));
    } else if (kind == TROUPE_EVENT_NARRATE) {
        fprintf(play->out, "[%s]\n", troupe_event_text(event));
    } else if (kind == TROUPE_EVENT_CUE) {
        fprintf(play->out, "<<%s>>\n", troupe_event_text(event));
    } else if (kind == TROUPE_EVENT_FINISH) {
        fprintf(play->out, "== %s ==\n",
                troupe_world_translate(play->world, troupe_event_text(event)));
    } else if (ed_module_event(kind)) {
        print_module_event(play, ed_module_event(kind), event);
    } else if (play->options->explaining && has_routine_cause(play, event)) {
        print_cause(play, event);
    } else if (kind == TROUPE_EVENT_FAIL && play->options->explaining) {
        g_autofree char *title = ed_explain_title(play->titles, troupe_event_id(event));
        g_autofree char *words = g_strdup_printf(_("“%s” failed"), title);
        fprintf(play->out, "# %s\n", words);
    } else if (kind == TROUPE_EVENT_PICK) {
        g_autofree char *reasons = ed_explain_pick(play->titles, play->world, event);
        g_auto(GStrv) lines = g_strsplit(reasons, "\n", -1);
        for (char **line = lines; *line; line++)
            fprintf(play->out, "# %s\n", *line);
    }
}

static void show(Play *play, const TroupeEvent *event)
{
    if (play->options->tracing) {
        g_autofree char *line = cli_trace_event(play->world, event);
        if (line)
            fprintf(play->out, "%s\n", line);
    } else if (play->options->screenplay) {
        g_autoptr(GString) text = g_string_new(NULL);
        replay_screenplay_add(text, play->titles.story, play->world, event);
        fputs(text->str, play->out);
    } else {
        print_plainly(play, event);
    }

    TroupeEventKind kind = troupe_event_kind(event);
    if (kind == TROUPE_EVENT_FAULT || kind == TROUPE_EVENT_STALL)
        warn(play, event);
    if (kind == TROUPE_EVENT_CHOICE)
        play->last_choice = troupe_event_tick(event);
    if (kind == TROUPE_EVENT_FLOW_END && play->flow && troupe_event_token(event) == play->flow)
        play->flow_is_over = TRUE;
}

static ReplayStatus advance(Play *play)
{
    ReplayStatus status = replay_advance(play->replay);
    for (const TroupeEvent *event; (event = troupe_world_next_event(play->world));)
        show(play, event);
    if (status == REPLAY_OUT_OF_MEMORY)
        cli_report(play->source->path, 1, TRUE, _("There is not enough memory to go on."));
    return status;
}

static gboolean is_told_to_stop(const Play *play)
{
    return cli_is_interrupted() || ferror(play->out);
}

static CliStatus replay_file(Play *play)
{
    ReplayPoint end = play->replay->script->end;
    ReplayStatus status = REPLAY_WENT_ON;
    while (status == REPLAY_WENT_ON && !replay_has_reached(play->replay, end) &&
           !is_told_to_stop(play))
        status = advance(play);
    if (status == REPLAY_OUT_OF_MEMORY)
        return CLI_BAD_STORY;
    if (status == REPLAY_WENT_ON ||
        (status != REPLAY_DIFFERS && play->replay->now.tick >= end.tick))
        return CLI_OK;

    const char *title = play->replay->script->title;
    g_autofree char *tick = g_strdup_printf("%" G_GUINT64_FORMAT, troupe_world_tick(play->world));
    g_autofree char *cause = replay_describe_difference(play->replay);
    g_autofree char *message =
        g_strdup_printf(_("At tick %s the story goes differently from this run. %s"), tick, cause);
    cli_remark("%s: %s", play->options->run, message);
    if (title && !g_str_equal(title, troupe_story_title(play->titles.story)))
        cli_remark(_("The run was made with another story, “%s”."), title);
    return CLI_BAD_STORY;
}

/* Makes the players improvise, once that is what the options ask for. */
static gboolean hand_over(Play *play)
{
    return play->options->automatic && !*play->keys &&
           replay_add(play->replay, &(ReplayInput){REPLAY_IMPROVISE});
}

/* Returns whether the run goes on. */
static gboolean choose(Play *play, CliStatus *status)
{
    if (hand_over(play))
        return TRUE;
    TroupeToken choice = replay_choice(play->replay);
    TroupeCharacter chooser = replay_chooser(play->replay);
    int index;
    if (*play->keys) {
        index = cli_menu_find(play->world, choice, *play->keys++);
        *status = index < 0 ? CLI_BAD_STORY : CLI_OK;
    } else {
        index = cli_menu_ask(play->world, choice, troupe_character_name(play->world, chooser));
    }
    if (index < 0)
        return FALSE;
    const char *key = troupe_option_key(troupe_choice_option(play->world, choice, (guint32)index));
    const char *who = troupe_character_id(play->world, chooser);
    return replay_add(play->replay,
                      &(ReplayInput){REPLAY_CHOOSE, .who = (char *)who, .value = (char *)key});
}

static gboolean has_time(const Play *play)
{
    ReplayPoint now = play->replay->now;
    if (now.tick == 0 || now.step > 0)
        return TRUE;
    guint64 tick = troupe_world_tick(play->world);
    if (replay_is_played_out(play->replay)) {
        if (tick == 0 && (!play->options->ticks || play->ticks > 0))
            cli_remark(
                _("The story does not start with a scene or a routine. Name one with --start."));
        return FALSE;
    }
    if (play->options->ticks)
        return tick < play->ticks;
    if (tick - play->last_choice < IDLE_TICKS)
        return TRUE;
    cli_remark(_("Stopped after %d ticks with no choice for a player. Use --ticks to play longer."),
               IDLE_TICKS);
    return FALSE;
}

static void note_start(Play *play, const TroupeEvent *event)
{
    play->flow = troupe_event_token(event);
    const TroupeStory *story = play->titles.story;
    const guint32 flow = troupe_story_node_index(story, troupe_event_id(event));
    const char *start = play->options->start;
    if (troupe_story_node(story, flow).is_in_routine && !strchr(start, '.') &&
        troupe_world_character_count(play->world) > 1)
        cli_remark(_("Playing with --start %s.%s"),
                   troupe_character_id(play->world, troupe_event_who(event)), start);
}

/* --set and --start come after the setup, and between turns. */
static CliStatus open_run(Play *play)
{
    const Options *options = play->options;
    Replay *replay = play->replay;
    ReplayStatus state = REPLAY_WENT_ON;
    while (state == REPLAY_WENT_ON &&
           (replay->now.tick == 0 || troupe_world_is_in_turn(play->world)))
        state = advance(play);
    if (state == REPLAY_OUT_OF_MEMORY)
        return CLI_BAD_STORY;
    if (troupe_world_outcome(play->world)) {
        cli_remark(_("The story has ended, so nothing can be set or started."));
        return CLI_BAD_STORY;
    }
    for (char **setting = options->settings; setting && *setting; setting++) {
        if (!cli_apply_setting(replay, *setting))
            return CLI_BAD_STORY;
    }
    if (options->start && !cli_start_flow(replay, options->start, options->values))
        return CLI_BAD_STORY;
    for (const TroupeEvent *event; (event = troupe_world_next_event(play->world));) {
        const TroupeEventKind kind = troupe_event_kind(event);
        if (kind == TROUPE_EVENT_FLOW_BEGIN && options->start)
            note_start(play, event);
        /* A loaded choice has been withdrawn, and comes again. */
        if (kind != TROUPE_EVENT_CHOICE)
            show(play, event);
    }
    return CLI_OK;
}

static CliStatus play_on(Play *play)
{
    CliStatus status = play->options->settings || play->options->start ? open_run(play) : CLI_OK;
    if (status != CLI_OK)
        return status;
    play->last_choice = troupe_world_tick(play->world);
    play->ticks += MIN(play->last_choice, G_MAXUINT64 - play->ticks);
    hand_over(play);
    for (gboolean going = TRUE;
         going && !play->flow_is_over && !is_told_to_stop(play) && has_time(play);) {
        ReplayStatus state = advance(play);
        if (state == REPLAY_OUT_OF_MEMORY)
            return CLI_BAD_STORY;
        going = state == REPLAY_WAITING ? choose(play, &status) : state == REPLAY_WENT_ON;
    }
    if (status == CLI_OK && *play->keys && !cli_is_interrupted())
        cli_remark(_("The run was over before “%s” could be chosen."), *play->keys);
    return status;
}

static CliStatus record(Play *play)
{
    g_autoptr(ReplayScript) script = replay_script_up_to(play->replay, play->replay->now);
    g_autoptr(GBytes) json = replay_script_to_bytes(script);
    return cli_write_output(play->options->record, json, DOC_FILE_RUN);
}

static CliStatus run(Play *play)
{
    const Options *options = play->options;
    replay_set_tracing(play->replay, options->tracing || options->explaining, options->explaining);
    if (options->screenplay) {
        g_autoptr(GString) text = g_string_new(NULL);
        replay_screenplay_begin(text, play->titles.story, play->world, play->replay->script->seed);
        fputs(text->str, play->out);
    }
    CliStatus status = options->run    ? replay_file(play)
                       : options->load ? cli_load_save(play->replay, options->load)
                                       : CLI_OK;
    /* A replay that stopped short is not to replace the whole of itself. */
    gboolean would_shorten = options->run && options->record && is_told_to_stop(play) &&
                             cli_is_same_file(options->run, options->record);
    if (status == CLI_OK && (!options->run || options->ticks || options->keys ||
                             options->automatic || options->start || options->settings))
        status = play_on(play);
    gboolean records = options->record && !would_shorten && (status == CLI_OK || !options->run);
    if (status == CLI_OK && options->save)
        status = cli_write_save(play->replay, options->save);
    return records && record(play) != CLI_OK ? CLI_BAD_STORY : status;
}

static ReplayScript *make_script(const Options *options, guint64 seed)
{
    if (!options->run) {
        if (options->seed && options->load)
            cli_remark(_("A save goes on with its own chances, so --seed has no effect."));
        if (!options->seed && !options->load)
            cli_remark(_("Playing with --seed %u"), (guint)seed);
        return replay_script_new(seed);
    }
    g_autoptr(GFile) file = g_file_new_for_path(options->run);
    g_autoptr(GError) error = NULL;
    ReplayScript *script = replay_script_read(file, &error);
    if (!script)
        cli_remark("%s: %s", options->run, error->message);
    return script;
}

static gboolean are_assignments(char **texts)
{
    for (char **text = texts; text && *text; text++)
        if (**text == '=' || !strchr(*text, '=') || !g_utf8_validate(*text, -1, NULL))
            return FALSE;
    return TRUE;
}

static char *parse(const CliCall *call, Options *options, CliSwitches *switches)
{
    /* As file names, arguments are taken byte for byte, so a key in UTF-8 works in any locale. */
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_FILENAME, &options->seed, N_("Play the run that has this seed"),
         "N"},
        {"ticks", 0, 0, G_OPTION_ARG_FILENAME, &options->ticks, N_("Stop after N ticks"), "N"},
        {"choose", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->keys,
         N_("Take this option at a player's next choice; may be repeated"), N_("KEY")},
        {"auto", 0, 0, G_OPTION_ARG_NONE, &options->automatic,
         N_("Let players choose as any character would"), NULL},
        {"start", 0, 0, G_OPTION_ARG_FILENAME, &options->start,
         N_("Play this scene or routine until it ends, or from this card of one; WHO.ID says for whom"),
         N_("ID")},
        {"with", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->values,
         N_("Give what --start names a parameter, a role or its target; may be repeated"),
         N_("NAME=VALUE")},
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->settings,
         N_("First set a variable, or an attribute as WHO.NAME; may be repeated"),
         N_("NAME=VALUE")},
        {"load", 0, 0, G_OPTION_ARG_FILENAME, &options->load, N_("Go on from a saved world"),
         N_("FILE")},
        {"save", 0, 0, G_OPTION_ARG_FILENAME, &options->save,
         N_("Save the world where the run stops"), N_("FILE")},
        {"run", 0, 0, G_OPTION_ARG_FILENAME, &options->run, N_("Replay a saved run"), N_("FILE")},
        {"record", 0, 0, G_OPTION_ARG_FILENAME, &options->record, N_("Save the run"), N_("FILE")},
        {"language", 0, 0, G_OPTION_ARG_FILENAME, &options->language,
         N_("Play in this language, which the story is translated into"), N_("CODE")},
        {"explain", 0, 0, G_OPTION_ARG_NONE, &options->explaining,
         N_("Also print the options of each choice, and the reasons for them"), NULL},
        {"screenplay", 0, 0, G_OPTION_ARG_NONE, &options->screenplay,
         N_("Print the transcript as a Fountain screenplay"), NULL},
        {"trace", 0, 0, G_OPTION_ARG_NONE, &options->tracing,
         N_("Print all that happens as JSON Lines"), NULL},
        {NULL},
    };
    g_autofree char *path = cli_parse(call, cli_switches_after(switches, entries));
    if (!path)
        return NULL;
    if (!are_assignments(options->settings))
        cli_wrong_call(call,
                       _("--set takes NAME=VALUE or WHO.NAME=VALUE, as in --set hero.gold=10."));
    else if (!are_assignments(options->values) || (options->values && !options->start))
        cli_wrong_call(
            call,
            _("--with takes NAME=VALUE and goes with --start, as in --start chase --with target=thief."));
    else if (options->explaining + options->screenplay + options->tracing > 1)
        cli_wrong_call(call, _("Give only one of --explain, --screenplay and --trace."));
    else if (options->run && options->seed)
        cli_wrong_call(call, _("A saved run has its own seed, so leave out --seed."));
    else if (options->load && (options->run || options->record))
        cli_wrong_call(
            call, _("A run starts from its seed, so --load goes with neither --run nor --record."));
    else if (options->save && options->record &&
             (cli_is_same_file(options->save, options->record) ||
              (cli_is_standard_output(options->save) && cli_is_standard_output(options->record))))
        cli_wrong_call(call, _("--save and --record name the same file. Give each its own."));
    else
        return g_steal_pointer(&path);
    return NULL;
}

CliStatus cli_play(const CliCall *call)
{
    g_auto(Options) options = {0};
    char *no_keys[] = {NULL};
    g_autoptr(CliSwitches) switches = cli_switches_new();
    g_autofree char *path = parse(call, &options, switches);
    Play play = {.options = &options, .keys = options.keys ? options.keys : no_keys};
    guint64 seed = g_random_int();
    if (!path || !cli_parse_count(call, "--seed", options.seed, &seed) ||
        !cli_parse_count(call, "--ticks", options.ticks, &play.ticks))
        return CLI_WRONG_CALL;

    g_autoptr(CliSource) source = cli_source_read(path);
    CliStatus status = cli_check_output(source, options.save, DOC_FILE_SAVE);
    if (status == CLI_OK)
        status = cli_check_output(source, options.record, DOC_FILE_RUN);
    if (status != CLI_OK)
        return status;
    const TroupeStory *story = cli_source_check(source);
    if (!story)
        return cli_source_report(source);
    if (!cli_check_language(story, path, options.language))
        return CLI_BAD_STORY;
    cli_switches_apply(switches, story);
    ReplayScript *script = make_script(&options, seed);
    if (!script)
        return CLI_BAD_STORY;
    g_autoptr(Replay) replay = replay_new(story, script, FALSE);
    replay_set_language(replay, options.language);
    if (!replay->world)
        return cli_fail(path, _("There is not enough memory to go on."));
    DocDocument *document =
        options.explaining && source->story ? cli_source_document(source) : NULL;
    play.source = source;
    play.titles = (EdTitles){document, story};
    play.replay = replay;
    play.world = replay->world;
    play.out = cli_is_standard_output(options.save) || cli_is_standard_output(options.record)
                   ? stderr
                   : stdout;
    if (options.save || options.record)
        cli_catch_interrupts();
    return run(&play);
}
