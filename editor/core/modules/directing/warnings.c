#include "core/modules/directing/warnings.h"

#include <glib/gi18n.h>

#include "core/document/check/warnings.h"
#include "core/document/edit/fits.h"
#include "core/document/syntax.h"

/* Gathers the variables and attributes that an expression reads, through formulas too. FALSE if it
 * also rests on something else, so that there is no telling what moves it. */
static gboolean gather_reads(DocNames *names, const TroupeSyntax *node, GHashTable *reads)
{
    gboolean is_plain = TRUE;
    if (node->kind == TROUPE_SYNTAX_CALL) {
        const DocElement *function = doc_names_find(names, DOC_NAMES_IDS, node->text);
        g_autoptr(TroupeParse) parse = NULL;
        const TroupeSyntax *body = ed_syntax_parse(doc_element_get(function, FIELD_EXPR), &parse);
        if (g_hash_table_add(reads, g_strdup(node->text)))
            is_plain = body ? gather_reads(names, body, reads)
                            : doc_is_one_of(node->text, "min max abs floor round clamp if curve");
    } else if (node->kind == TROUPE_SYNTAX_NAME || ed_syntax_is_owned(node)) {
        g_hash_table_add(reads, g_strdup(node->text));
        is_plain = ed_syntax_is_owned(node)
                       ? !doc_is_one_of(node->text, "x y z")
                       : doc_names_find(names, DOC_NAMES_IDS, node->text) != NULL;
    }
    for (const TroupeSyntax *child = node->first; child; child = child->next)
        is_plain &= gather_reads(names, child, reads);
    return is_plain;
}

static gboolean writes_any(const DocElement *effect, GHashTable *reads)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *place = ed_syntax_parse(doc_element_get(effect, FIELD_NAME), &parse);
    return place && place->text && g_hash_table_contains(reads, place->text);
}

/* The scenes on offer count, and the flows that they run or lead to. */
static gboolean moves_any(DocNames *names, DocElement *director, GHashTable *reads)
{
    g_autoptr(GPtrArray) holders = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(holders, director);
    for (guint i = 0; i < holders->len; i++) {
        DocElement *holder = holders->pdata[i];
        DOC_FOR_ALL (e, holder, DOC_TAGS(DOC_BEAT, DOC_ACTION, DOC_LINK, DOC_SET, DOC_ADD)) {
            const DocTag tag = doc_element_tag(e);
            if (doc_element_is(e, DOC_TAGS(DOC_EFFECTS))
                    ? writes_any(e, reads)
                    : doc_element_get(e, FIELD_CHANGES) != NULL)
                return TRUE;
            DocElement *flow = doc_names_referred(names, e,
                                                  tag == DOC_BEAT   ? FIELD_SCENE
                                                  : tag == DOC_LINK ? FIELD_REF
                                                                    : FIELD_RUNS);
            if (doc_element_is(flow, DOC_TAGS(DOC_FLOWS)) && g_hash_table_add(seen, flow))
                g_ptr_array_add(holders, flow);
        }
    }
    return FALSE;
}

static void warn_of_arc(DocNames *names, DocElement *arc, GPtrArray *problems)
{
    DocElement *director = doc_element_parent(arc);
    g_autoptr(TroupeParse) parse = NULL;
    g_autoptr(GHashTable) reads = ed_table_new(NULL);
    const TroupeSyntax *value = ed_syntax_parse(doc_element_get(arc, FIELD_OF), &parse);
    if (value && doc_element_seek(director, director, DOC_TAGS(DOC_BEAT)) &&
        gather_reads(names, value, reads) && !moves_any(names, director, reads))
        doc_problems_warn(problems, arc, FIELD_OF,
                          N_("No scene on offer changes this, so the arc cannot steer. Raise it in "
                             "some scenes, and lower it in others."));
}

void ed_warn_of_director(DocElement *story, DocNames *names, GPtrArray *problems)
{
    DocElement *director = doc_element_first(story, DOC_TAGS(DOC_DIRECTOR));
    DOC_FOR_CHILDREN (arc, director, DOC_TAGS(DOC_ARC))
        warn_of_arc(names, arc, problems);
}
