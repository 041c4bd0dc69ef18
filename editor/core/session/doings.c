#include "core/session/doings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/session/run-private.h"
#include "core/wording/explain/causes.h"

typedef struct {
    EdRun *run;
    GArray *doings;
} Reader;

static void clear_doing(gpointer data)
{
    EdDoing *doing = data;
    g_free(doing->flow);
    g_free(doing->title);
    g_free(doing->remark);
}

/* Takes over the item, which may be NULL. */
static void add_remark(GString *remarks, char *item)
{
    if (item)
        ed_append_item(remarks, ", ", item);
    g_free(item);
}

static char *remark_on(const TroupeWorld *world, const TroupeFrame *frame)
{
    GString *remarks = g_string_new(NULL);
    if (frame->is_suspended || frame->is_halted) {
        add_remark(remarks, g_strdup(frame->is_suspended ? _("suspended") : _("paused")));
    } else if (frame->is_waiting) {
        add_remark(remarks, ed_explain_move(world, frame->move, frame->goal));
        if (!isinf(frame->due))
            add_remark(remarks, g_strdup_printf(_("until tick %.0f"), frame->due));
    }
    /* Translators: the number of an attempt. */
    add_remark(remarks, frame->retries ? g_strdup_printf(_("try %u"), frame->retries + 1) : NULL);
    return g_string_free(remarks, remarks->len == 0);
}

static void read_frame(const TroupeFrame *frame, void *user)
{
    const Reader *reader = user;
    const EdTitles titles = ed_run_get_titles(reader->run);
    const EdDoing doing = {
        doc_document_find(titles.document, *frame->card ? frame->card : frame->flow),
        *frame->flow ? ed_explain_title(titles, frame->flow) : NULL,
        *frame->card ? ed_explain_title(titles, frame->card) : g_strdup(_("about to begin")),
        remark_on(ed_run_get_world(reader->run), frame),
        frame->layer,
        frame->is_suspended,
    };
    g_array_append_val(reader->doings, doing);
}

GArray *ed_run_read_doings(EdRun *run, TroupeCharacter who)
{
    Reader reader = {run, ed_array_new(sizeof(EdDoing), clear_doing)};
    if (ed_run_get_member(run, who).who)
        troupe_character_visit_frames(ed_run_get_world(run), who, read_frame, &reader);
    return reader.doings;
}

typedef struct {
    DocDocument *document;
    guint hue;
    EdWaitFunc visit;
    gpointer user;
} WaitSearch;

static void note_wait(const TroupeFrame *frame, void *user)
{
    const WaitSearch *search = user;
    DocElement *card = frame->is_waiting ? doc_document_find(search->document, frame->card) : NULL;
    if (card)
        search->visit(card, search->hue, frame->is_suspended || frame->is_halted, search->user);
}

void ed_run_visit_waits(EdRun *run, TroupeCharacter who, EdWaitFunc visit, gpointer user)
{
    const TroupeWorld *world = run->has_routines ? ed_run_get_world(run) : NULL;
    for (guint i = 0; world && i < run->cast->len; i++) {
        const EdMember *member = ED_MEMBER(run->cast, i);
        WaitSearch search = {run->document, member->hue, visit, user};
        if (!who || member->who == who)
            troupe_character_visit_frames(world, member->who, note_wait, &search);
    }
}

char *ed_run_read_time(EdRun *run)
{
    const TroupeWorld *world = ed_run_get_world(run);
    if (!world || !troupe_story_has_clock(run->replay->story))
        return NULL;
    const int minutes = (int)floor(troupe_world_hour(world) * 60) % (24 * 60);
    /* Translators: the story's day, hour and minute. */
    return g_strdup_printf(_("Day %.0f, %d:%02d"), troupe_world_day(world), minutes / 60,
                           minutes % 60);
}

GPtrArray *ed_run_read_setbacks(EdRun *run, TroupeCharacter who, guint before)
{
    GListModel *trace = ed_run_get_trace(run);
    GPtrArray *setbacks = g_ptr_array_new();
    const EdEntry *latest = NULL;
    for (guint i = MIN(before, g_list_model_get_n_items(trace)); i-- > 0;) {
        EdEntry *entry = ed_entry_at(trace, i);
        if (latest && entry->tick != latest->tick)
            break;
        if (!ed_entry_is_setback(entry) || !ed_entry_is_by(entry, who))
            continue;
        latest = entry;
        g_ptr_array_add(setbacks, entry);
    }
    return setbacks;
}

GPtrArray *ed_run_read_deliberations(EdRun *run, TroupeCharacter who, guint most)
{
    GListModel *trace = ed_run_get_trace(run);
    GPtrArray *entries = g_ptr_array_new();
    for (guint i = run->has_routines ? g_list_model_get_n_items(trace) : 0;
         i-- > 0 && entries->len < most;) {
        EdEntry *entry = ed_entry_at(trace, i);
        if (entry->more && ed_entry_is_by(entry, who)) {
            who = entry->who;
            g_ptr_array_add(entries, entry);
        }
    }
    return entries;
}
