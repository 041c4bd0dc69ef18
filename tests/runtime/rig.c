#include "rig.h"

#include "expr/evaluate.h"
#include "run/world.h"

#include "troupe-debug.h"

Rig *rig_open(DocDocument *document, const TroupeWorldDef *def)
{
    Rig *rig = g_new0(Rig, 1);
    rig->check = doc_check_new(doc_document_story(document));
    rig->story = doc_check_story(rig->check);
    rig->world = troupe_world_new_draft(rig->story, def);
    rig->lines = g_string_new(NULL);
    rig->log = g_string_new(NULL);
    rig->faults = g_string_new(NULL);
    g_object_unref(document);
    return rig;
}

Rig *rig_new(const char *contents, const TroupeWorldDef *def)
{
    Rig *rig = rig_open(support_story(contents), def);
    for (guint32 i = 0; i < troupe_story_problem_count(rig->story); i++)
        if (troupe_problem_is_error(troupe_story_problem(rig->story, i)))
            g_error("%s", troupe_problem_message(troupe_story_problem(rig->story, i)));
    return rig;
}

void rig_free(Rig *rig)
{
    troupe_world_free(rig->world);
    doc_check_unref(rig->check);
    g_string_free(rig->lines, TRUE);
    g_string_free(rig->log, TRUE);
    g_string_free(rig->faults, TRUE);
    g_free(rig);
}

TroupeWorldDef rig_seeded(guint64 seed)
{
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.seed = seed;
    return def;
}

void rig_trace(Rig *rig)
{
    for (TroupeEventKind kind = TROUPE_EVENT_PICK; kind <= TROUPE_EVENT_FORGET; kind++)
        troupe_world_listen(rig->world, kind, true);
    troupe_world_listen(rig->world, TROUPE_EVENT_DIRECTION, true);
}

static void log_event(Rig *rig, const TroupeEvent *event)
{
    TroupeEventKind kind = troupe_event_kind(event);
    g_string_append_printf(rig->log, "%u t%u %s>%x %s@%s %s", kind, (guint)troupe_event_tick(event),
                           troupe_event_who_name(event), troupe_event_target(event),
                           troupe_event_id(event), troupe_event_node(event),
                           troupe_event_text(event));
    if (troupe_event_cause(event))
        g_string_append_printf(rig->log, " cause %u %s", troupe_event_cause(event),
                               troupe_event_key(event));
    if (troupe_event_move(event))
        g_string_append_printf(rig->log, " to %g,%g", troupe_event_x(event), troupe_event_y(event));
    for (guint32 i = 0; i < troupe_event_value_count(event); i++)
        g_string_append_printf(rig->log, " %s=%s", troupe_value_name(troupe_event_value(event, i)),
                               troupe_value_text(troupe_event_value(event, i)));
    for (guint32 i = 0; i < troupe_event_branch_count(event); i++)
        g_string_append_printf(
            rig->log, " %s%s:%g:%.2f", (int)i == troupe_event_picked(event) ? "*" : "",
            troupe_event_branch_ref(event, i), troupe_event_branch_weight(event, i),
            troupe_event_branch_chance(event, i));
    g_string_append_c(rig->log, '\n');

    if (kind == TROUPE_EVENT_SAY || kind == TROUPE_EVENT_NARRATE)
        g_string_append_printf(rig->lines, "%s|", troupe_event_text(event));
    if (kind == TROUPE_EVENT_FAULT)
        g_string_append_printf(rig->faults, "%s: %s\n", troupe_event_node(event),
                               troupe_event_text(event));
    rig->stalls += kind == TROUPE_EVENT_STALL;
    if (troupe_event_token(event))
        rig->token = troupe_event_token(event);
}

void rig_fetch(Rig *rig)
{
    for (const TroupeEvent *event; (event = troupe_world_next_event(rig->world));)
        log_event(rig, event);
}

TroupeStatus rig_run(Rig *rig, guint32 budget)
{
    troupe_world_assert_invariants(rig->world);
    TroupeStatus status = troupe_world_run(rig->world, budget);
    troupe_world_assert_invariants(rig->world);
    rig_fetch(rig);
    return status;
}

TroupeStatus rig_run_to(Rig *rig, guint64 tick)
{
    TroupeStatus status;
    do
        status = rig_run(rig, TROUPE_NO_BUDGET);
    while (status == TROUPE_STATUS_TICK_DONE && troupe_world_tick(rig->world) < tick);
    return status;
}

TroupeCharacter rig_who(Rig *rig, const char *id)
{
    TroupeCharacter who = troupe_world_find_character(rig->world, id);
    g_assert_cmpuint(who, !=, TROUPE_NOBODY);
    return who;
}

double rig_number(Rig *rig, const char *who, const char *name)
{
    const TroupeValue *value =
        troupe_world_get(rig->world, who ? rig_who(rig, who) : TROUPE_NOBODY, name, TROUPE_NOBODY);
    g_assert_cmpint(troupe_value_type(value), ==, TROUPE_TYPE_NUMBER);
    return troupe_value_number(value);
}

bool rig_holds_apart(Rig *rig, const char *process)
{
    const Node *node = &rig->story->nodes.items[tr_story_symbol(rig->story, process)->index];
    Memory memory = tr_memory(NULL, NULL);
    Evaluator eval;
    g_assert_true(tr_init_evaluator(&eval, &rig->world->state, &memory));
    bool holds = tr_holds(&eval, node->when);
    g_assert_false(eval.faulted);
    tr_free_evaluator(&eval);
    return holds;
}

char *rig_keys(Rig *rig, const char *who)
{
    TroupeToken choice = troupe_character_choice(rig->world, rig_who(rig, who));
    GString *keys = g_string_new(NULL);
    for (guint32 i = 0; i < troupe_choice_option_count(rig->world, choice); i++)
        g_string_append_printf(keys, "%s%s", i ? " " : "",
                               troupe_option_key(troupe_choice_option(rig->world, choice, i)));
    return g_string_free(keys, FALSE);
}

void rig_choose(Rig *rig, const char *who, const char *key)
{
    TroupeToken choice = troupe_character_choice(rig->world, rig_who(rig, who));
    for (guint32 i = 0; i < troupe_choice_option_count(rig->world, choice); i++) {
        if (g_str_equal(troupe_option_key(troupe_choice_option(rig->world, choice, i)), key)) {
            g_assert_true(troupe_world_choose(rig->world, choice, i));
            return;
        }
    }
    g_error("%s is not among: %s", key, rig_keys(rig, who));
}

void rig_choose_any(Rig *rig, TroupeToken choice, GRand *dice)
{
    guint32 count = troupe_choice_option_count(rig->world, choice);
    guint32 index = (guint32)g_rand_int_range(dice, 0, (gint32)count);
    while (!troupe_option_is_available(troupe_choice_option(rig->world, choice, index)))
        index = (index + 1) % count;
    g_assert_true(troupe_world_choose(rig->world, choice, index));
}

TroupeToken rig_start(Rig *rig)
{
    TroupeToken token = troupe_world_start(rig->world, "s", TROUPE_NOBODY);
    g_assert_cmpstr(troupe_world_error(rig->world), ==, "");
    rig_run_to(rig, troupe_world_tick(rig->world) + 1);
    return token;
}

void rig_finish_lines(Rig *rig)
{
    for (guint32 i = troupe_world_open_token_count(rig->world); i-- > 0;) {
        TroupeToken token = troupe_world_open_token(rig->world, i);
        if (troupe_world_token_kind(rig->world, token) == TROUPE_TOKEN_LINE)
            g_assert_true(troupe_world_finish_action(rig->world, token));
    }
}

void rig_assert_story(const char *contents, guint64 ticks, const char *lines)
{
    Rig *rig = rig_new(contents, NULL);
    rig_run_to(rig, ticks);
    g_assert_cmpstr(rig->faults->str, ==, "");
    g_assert_cmpstr(rig->lines->str, ==, lines);
    rig_free(rig);
}

gboolean rig_has_cause(Rig *rig, const char *id, TroupeCause cause)
{
    g_autofree char *pattern = g_strdup_printf(" %s@[^\n]* cause %u ", id, cause);
    return g_regex_match_simple(pattern, rig->log->str, 0, 0);
}

static const char *const samples[] = {
    "stories/mixed-1.troupe",      "stories/mixed-2.troupe",
    "stories/mixed-3.troupe",      "stories/texts.troupe",
    "stories/scene-street.troupe", "stories/scene-ferry.troupe",
    "samples/routines-2.troupe",   "../data/examples/market-day.troupe",
#if !defined TROUPE_WITHOUT_SENSES && !defined TROUPE_WITHOUT_LEARNING
    "samples/minds-1.troupe",
#endif
#ifndef TROUPE_WITHOUT_PLANNING
    "samples/plans-2.troupe",
#endif
#ifndef TROUPE_WITHOUT_DIRECTING
    "samples/director-2.troupe",   "samples/rulings-2.troupe",
    "samples/contests-2.troupe",
#endif
};

guint rig_sample_count(void)
{
    return G_N_ELEMENTS(samples);
}

DocDocument *rig_sample(guint index)
{
    g_autoptr(GString) xml = g_string_new(support_read(support_source(samples[index])));
    if (strstr(samples[index], "mixed")) {
        g_string_replace(xml, "pick=\"best\"", "pick=\"weighted\"", 0);
        g_string_replace(xml, "<character id=\"c2\"", "<character player=\"true\" id=\"c2\"", 0);
    }
    return support_open(xml->str);
}
