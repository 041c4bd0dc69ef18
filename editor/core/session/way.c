#include <glib/gi18n.h>

#include "core/modules/module.h"
#include "core/session/run-private.h"
#include "core/session/views.h"

#define MOST_HOPS 60

static void clear_hop(gpointer data)
{
    g_free(((EdHop *)data)->title);
    g_free(((EdHop *)data)->words);
}

static gboolean is_under_way(EdRun *run, TroupeCharacter who, const char *id)
{
    return ed_outline_of(ed_run_get_titles(run).story, id).is_in_routine &&
           troupe_character_is_running(ed_run_get_world(run), who, id);
}

/* A module may yet have a say, as in a contest. */
static char *describe_open(DocDocument *document, const DocElement *node)
{
    GString *words = g_string_new(_("open"));
    g_autoptr(GPtrArray) remarks =
        doc_element_is(node, DOC_TAGS(DOC_ACTION)) ? ed_modules_remarks(document, node) : NULL;
    for (guint i = 0; remarks && i < remarks->len; i++)
        ed_append_item(words, "\n", remarks->pdata[i]);
    return g_string_free(words, FALSE);
}

static EdHop read_hop(EdRun *run, const TroupeHop *hop, TroupeCharacter asked_about)
{
    const TroupeWorld *world = ed_run_get_world(run);
    EdTitles titles = ed_run_get_titles(run);
    DocCheck *check = ed_run_get_check(run);
    EdHop result = {ed_explain_title(titles, hop->node), NULL,
                    doc_document_find(run->document, hop->node), hop->obstacles != NULL};
    /* A click leads to where the obstacle is written, which may be the link. */
    DocElement *place = hop->obstacles ? doc_check_element(check, hop->obstacles->element) : NULL;
    if (doc_element_is(place, DOC_TAGS(DOC_LINK)))
        result.element = place;

    g_autoptr(GBytes) kept = ed_reasons_keep(world, hop->obstacles);
    g_auto(GStrv) reasons = ed_explain_reasons(titles, kept);
    g_autofree char *words = hop->obstacles ? g_strjoinv("\n", reasons)
                             : is_under_way(run, hop->who, hop->node)
                                 ? g_strdup(_("under way now"))
                                 : describe_open(run->document, result.element);
    /* Translators: who takes this step of the way, then "open" or what stands in the way. */
    result.words =
        hop->who && hop->who != asked_about
            ? g_strdup_printf(_("%s’s turn: %s"), troupe_character_name(world, hop->who), words)
            : g_steal_pointer(&words);
    return result;
}

GArray *ed_run_read_linked_way(EdRun *run, TroupeCharacter who, const char *goal)
{
    GArray *way = ed_array_new(sizeof(EdHop), clear_hop);
    if (goal && is_under_way(run, who, goal)) {
        EdHop read = read_hop(run, &(TroupeHop){goal, .who = who}, who);
        return g_array_append_val(way, read);
    }
    g_autoptr(TroupeWorld) copy = NULL;
    TroupeInquiry *inquiry = goal ? troupe_inquiry_new(ed_world_to_ask(run, &copy), who) : NULL;
    const TroupeHop *hop = inquiry ? troupe_inquiry_why_not(inquiry, goal) : NULL;
    for (; hop; hop = hop->next) {
        if (way->len < MOST_HOPS || hop->obstacles || !hop->next) {
            EdHop read = read_hop(run, hop, who);
            g_array_append_val(way, read);
        }
    }
    troupe_inquiry_free(inquiry);
    return way;
}

GArray *ed_run_read_way(EdRun *run, TroupeCharacter who, const char *goal)
{
    ED_FOR_MODULES (module, read_way) {
        GArray *way = goal && who ? module->read_way(run, who, goal) : NULL;
        if (way)
            return way;
    }
    return ed_run_read_linked_way(run, who, goal);
}
