/* To watch the endings is slow, so only a run that has lost one is played again, and watched. */
#include "core/rehearsal/lost-endings.h"

#include <glib/gi18n.h>
#include <troupe-debug.h>

#include "core/document/check/problem.h"

enum {
    STEPS_AT_ONCE = 1024
};

typedef struct {
    guint node;
    guint64 tick;
    char *who;
} Loss;

static void free_loss(gpointer loss)
{
    g_free(((Loss *)loss)->who);
    g_free(loss);
}

gboolean rh_is_loss(const TroupeEvent *event)
{
    return troupe_event_kind(event) == TROUPE_EVENT_RULING &&
           g_str_equal(troupe_event_text(event), "unreachable");
}

const char *rh_place_of_loss(const TroupeEvent *event)
{
    return *troupe_event_node(event) ? troupe_event_node(event) : troupe_event_id(event);
}

static void note_losses(const RhReport *report, TroupeWorld *world, GHashTable *losses)
{
    for (const TroupeEvent *event; (event = troupe_world_next_event(world));) {
        if (troupe_event_kind(event) != TROUPE_EVENT_RULING)
            continue;
        gpointer ending =
            RH_NODE(report, troupe_story_node_index(report->story, troupe_event_id(event)));
        if (g_str_equal(troupe_event_text(event), "reachable"))
            g_hash_table_remove(losses, ending);
        if (!rh_is_loss(event))
            continue;
        const Loss loss = {troupe_story_node_index(report->story, rh_place_of_loss(event)),
                           troupe_event_tick(event),
                           g_strdup(troupe_character_id(world, troupe_event_who(event)))};
        g_hash_table_insert(losses, ending, g_memdup2(&loss, sizeof loss));
    }
}

static void add_loss(RhReport *report, guint64 seed, const RhNode *ending, const Loss *loss)
{
    const RhNode *cause = RH_NODE(report, loss->node);
    TroupeMessage parts = {
        cause == ending
            ? N_("“%s” is out of reach: nothing that can still happen leads to it. Add another way there.")
            : N_("“%s” can no longer be reached after “%s”. Protect what it needs, or add another way there."),
        {ending->outline.id, cause == ending ? NULL : cause->outline.id}};
    TroupeMessage titled = parts;
    for (guint i = 0; titled.arguments[i]; i++)
        titled.arguments[i] = troupe_story_title_of(report->story, parts.arguments[i]);
    g_autofree char *message = doc_message_text(&titled);
    rh_report_add_problem(report, &(RhProblem){RH_LOST_ENDING,
                                               loss->node,
                                               {1, 1, seed},
                                               cause->outline.element,
                                               loss->tick,
                                               message,
                                               &parts,
                                               loss->who,
                                               ending->outline.id});
}

void rh_find_lost_endings(RhReport *report, TroupeWorld *over, guint64 seed,
                          GCancellable *cancellable)
{
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.seed = seed;
    TroupeWorld *world =
        troupe_world_has_lost_ending(over) ? troupe_world_new_draft(report->story, &def) : NULL;
    if (!world)
        return;
    troupe_world_listen(world, TROUPE_EVENT_RULING, true);
    for (guint32 i = 0; i < troupe_world_character_count(world); i++)
        troupe_character_set_player(world, troupe_world_character(world, i), false);
    g_autoptr(GHashTable) losses = g_hash_table_new_full(NULL, NULL, NULL, free_loss);
    /* What the last tick has lost without any effect is told as the next begins. */
    const guint64 last_tick = troupe_world_tick(over);
    TroupeStatus status = TROUPE_STATUS_PAUSED;
    while (!g_cancellable_is_cancelled(cancellable) &&
           (status == TROUPE_STATUS_PAUSED ||
            (status == TROUPE_STATUS_TICK_DONE &&
             troupe_world_tick(world) < last_tick + (g_hash_table_size(losses) == 0)))) {
        status = troupe_world_run(world, STEPS_AT_ONCE);
        note_losses(report, world, losses);
    }
    troupe_world_free(world);

    GHashTableIter iter;
    g_hash_table_iter_init(&iter, losses);
    for (gpointer ending, loss; g_hash_table_iter_next(&iter, &ending, &loss);)
        add_loss(report, seed, ending, loss);
}
