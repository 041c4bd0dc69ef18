#include "config.h"

#include "core/document/edit/routines.h"

#include <glib/gi18n.h>
#include <troupe-tools.h>

#include "core/document/edit/references.h"
#include "core/document/edit/steps.h"
#include "core/modules/module.h"

/* Decisions may form a loop in a story that has errors. */
#define MOST_DECISIONS 6

gboolean doc_link_is_on(const DocElement *link, const char *way)
{
    return g_str_equal(doc_element_value(link, FIELD_ON), way);
}

guint doc_count_exits(const DocElement *card, const char *way)
{
    guint count = 0;
    DOC_FOR_CHILDREN (link, card, DOC_TAGS(DOC_LINK))
        count += doc_link_is_on(link, way) ? 1 : 0;
    return count;
}

gboolean doc_card_waits(const DocElement *card)
{
    return (doc_element_get(card, FIELD_TAKES) && !doc_element_says(card, FIELD_TAKES, "0")) ||
           doc_element_get(card, FIELD_UNTIL) || doc_element_get(card, FIELD_RUNS) ||
           doc_element_get(card, FIELD_MOVES) || ed_is_module_card(card);
}

gboolean doc_card_can_fail(const DocElement *card)
{
    return doc_element_get(card, FIELD_SUCCEEDS) || doc_element_get(card, FIELD_WHILE) ||
           doc_element_get(card, FIELD_RUNS) || doc_element_get(card, FIELD_MOVES) ||
           doc_element_says(card, FIELD_TAKES, "game") || ed_is_module_card(card) ||
           doc_element_seek(card, card, DOC_TAGS(DOC_FAIL)) || ed_modules_fail_card(card);
}

gboolean doc_card_is_endless(DocDocument *document, const DocElement *card)
{
    const DocElement *route = doc_referred(document, card, FIELD_TOWARD);
    return doc_element_says(card, FIELD_MOVES, "along") && !doc_element_get(card, FIELD_UNTIL) &&
           doc_element_is(route, DOC_TAGS(DOC_ROUTE)) &&
           !doc_element_says(route, FIELD_ENDS, "stop");
}

static gboolean is_unconditional(const DocElement *element)
{
    const char *weight = doc_element_get(element, FIELD_WEIGHT);
    double number = 0;
    return !doc_element_get(element, FIELD_WHEN) &&
           (!weight || (troupe_parse_number(weight, &number) && number > 0));
}

static gboolean has_certain_exit(DocDocument *document, const DocElement *card, const char *way,
                                 guint depth);

static gboolean is_certain(DocDocument *document, const DocElement *card, guint depth)
{
    if (doc_element_is(card, DOC_TAGS(DOC_DECISION)))
        return depth < MOST_DECISIONS && has_certain_exit(document, card, "done", depth + 1);
    return card && is_unconditional(card) && !doc_element_get(card, FIELD_COOLDOWN) &&
           !doc_element_says(card, FIELD_ONCE, "true") &&
           !doc_element_first(card, DOC_TAGS(DOC_EACH));
}

static gboolean has_certain_exit(DocDocument *document, const DocElement *card, const char *way,
                                 guint depth)
{
    DOC_FOR_CHILDREN (link, card, DOC_TAGS(DOC_LINK)) {
        if (doc_link_is_on(link, way) && is_unconditional(link) &&
            is_certain(document, doc_referred(document, link, FIELD_REF), depth))
            return TRUE;
    }
    return FALSE;
}

gboolean doc_card_is_certain(DocDocument *document, const DocElement *card)
{
    return is_certain(document, card, 0);
}

gboolean doc_has_certain_exit(DocDocument *document, const DocElement *card, const char *way)
{
    return has_certain_exit(document, card, way, 0);
}

DocElement *doc_routine_add_card(DocDocument *document, DocElement *routine, const char *title)
{
    g_autofree char *id = doc_fresh_id(document, DOC_ACTION);
    doc_document_begin(document, NULL);
    DocElement *card = doc_document_insert(
        document, routine, -1, doc_element_new(DOC_ACTION, FIELD_ID, id, FIELD_TITLE, title, NULL));
    if (!doc_referred(document, routine, FIELD_ROOT))
        doc_document_set(document, routine, FIELD_ROOT, id);
    doc_document_end(document);
    return card;
}

DocElement *doc_card_link(DocDocument *document, DocElement *from, const char *way,
                          const DocElement *to, const char *when)
{
    doc_document_begin(document, NULL);
    /* Of two reasons to break off, the earlier should win rather than a toss of a coin. */
    if (g_str_equal(way, "meanwhile") && doc_count_exits(from, way) == 1 &&
        !doc_element_get(from, FIELD_PICK) && doc_count_exits(from, "done") < 2 &&
        doc_count_exits(from, "failed") < 2)
        doc_document_set(document, from, FIELD_PICK, "first");
    DocElement *link = doc_document_insert(
        document, from, -1,
        doc_element_new(DOC_LINK, FIELD_REF, doc_element_id(to), FIELD_ON,
                        g_str_equal(way, "done") ? NULL : way, FIELD_WHEN, when, NULL));
    doc_document_end(document);
    return link;
}

static gboolean goes_on_to(const DocElement *from, const DocElement *card)
{
    DOC_FOR_CHILDREN (link, from, DOC_TAGS(DOC_LINK)) {
        if (doc_link_is_on(link, "done") && doc_element_says(link, FIELD_REF, doc_element_id(card)))
            return TRUE;
    }
    return FALSE;
}

static void add_last_resort(DocDocument *document, DocElement *from, const DocElement *to)
{
    doc_document_set(document, doc_card_link(document, from, "done", to, NULL), FIELD_FALLBACK,
                     "true");
}

/* A move is made again after the wait, since its goal may have walked off. */
static void add_wait(DocDocument *document, DocElement *from)
{
    DocElement *wait = doc_routine_add_card(document, doc_element_parent(from), _("Bide my time"));
    doc_document_set(document, wait, FIELD_UNTIL, "elapsed() >= 1");
    if (doc_element_tag(from) == DOC_DECISION ||
        (doc_element_get(from, FIELD_MOVES) && doc_card_is_certain(document, from) &&
         !doc_element_seek(from, from, DOC_TAGS(DOC_EFFECTS)))) {
        doc_card_link(document, wait, "done", from, NULL);
    } else {
        doc_document_set(document, wait, FIELD_PICK, doc_element_get(from, FIELD_PICK));
        DOC_FOR_CHILDREN (link, from, DOC_TAGS(DOC_LINK)) {
            if (doc_link_is_on(link, "done"))
                doc_document_insert(document, wait, -1, doc_element_copy(link));
        }
        add_last_resort(document, wait, wait);
    }
    add_last_resort(document, from, wait);
}

gboolean doc_card_cover_cooldown(DocDocument *document, const DocElement *card)
{
    if (!doc_element_get(card, FIELD_COOLDOWN) ||
        !doc_element_is(doc_element_parent(card), DOC_TAGS(DOC_ROUTINE)))
        return FALSE;
    g_autoptr(GPtrArray) nodes =
        doc_element_children(doc_element_parent(card), DOC_TAGS(DOC_NODES));
    gboolean any = FALSE;
    doc_document_begin(document, NULL);
    for (guint i = 0; i < nodes->len; i++) {
        if (goes_on_to(nodes->pdata[i], card) &&
            !doc_has_certain_exit(document, nodes->pdata[i], "done")) {
            add_wait(document, nodes->pdata[i]);
            any = TRUE;
        }
    }
    doc_document_end(document);
    return any;
}

static void add_once(GPtrArray *list, DocElement *element)
{
    if (element && !g_ptr_array_find(list, element, NULL))
        g_ptr_array_add(list, element);
}

GPtrArray *doc_routine_kinds(DocDocument *document, const DocElement *routine)
{
    GPtrArray *kinds = g_ptr_array_new();
    g_autoptr(GPtrArray) pages = g_ptr_array_new();
    g_ptr_array_add(pages, (gpointer)routine);
    for (guint i = 0; i < pages->len; i++) {
        g_autoptr(GPtrArray) uses = doc_find_uses(document, pages->pdata[i]);
        for (guint u = 0; u < uses->len; u++) {
            DocElement *use = uses->pdata[u];
            if (doc_element_tag(use) == DOC_KIND)
                add_once(kinds, use);
            else if (doc_element_tag(use) == DOC_CHARACTER)
                add_once(kinds, doc_referred(document, use, FIELD_KIND));
            else if (doc_referred(document, use, FIELD_RUNS) == pages->pdata[i] ||
                     doc_referred(document, use, FIELD_REF) == pages->pdata[i] ||
                     doc_document_find(document, doc_steps_id(use)) == pages->pdata[i])
                add_once(pages, doc_element_closest(use, DOC_TAGS(DOC_PAGES)));
        }
    }
    for (guint i = kinds->len; i-- > 0;) {
        if (doc_element_tag(kinds->pdata[i]) != DOC_KIND)
            g_ptr_array_remove_index(kinds, i);
    }
    return kinds;
}
