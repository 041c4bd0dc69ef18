#include "core/document/reading.h"
#include "core/modules/module.h"

#include "core/document/branches.h"
#include "core/document/edit/declarations.h"
#include "core/document/edit/steps.h"

/* What a story holds that has lines, or leads to some. */
#define PARTS DOC_TAGS(DOC_PAGES, DOC_SETUP, DOC_EVENT, DOC_INFO, DOC_PROCESS)

typedef struct {
    DocElement *before, *way_in, *option;
} Context;

struct DocReading {
    GPtrArray *pages, *lines;
    GArray *contexts;  /* By rank. */
    GHashTable *ranks; /* Each is one more than it is. */
};

/* ---- Cards --------------------------------------------------------------------------------- */

typedef struct {
    DocBranches *branches;
    GPtrArray *cards;
} Page;

static void free_page(gpointer data)
{
    Page *page = data;
    doc_branches_free(page->branches);
    g_ptr_array_unref(page->cards);
    g_free(page);
}

static Page *read_page(DocDocument *document, const DocElement *element)
{
    DocBranches *branches = doc_branches_new();
    g_autoptr(GPtrArray) openers = g_ptr_array_new();
    DOC_FOR_CHILDREN (card, element, DOC_TAGS(DOC_NODES))
        doc_branches_add(branches, card);
    DOC_FOR_CHILDREN (card, element, DOC_TAGS(DOC_NODES)) {
        DOC_FOR_CHILDREN (link, card, DOC_TAGS(DOC_LINK))
            doc_branches_join(branches, card, doc_referred(document, link, FIELD_REF), link, FALSE);
        doc_branches_join(branches, card, doc_referred(document, card, FIELD_OTHERWISE), card,
                          FALSE);
        doc_branches_join(branches, card, doc_document_find(document, ed_stand_in_of(card)), card,
                          FALSE);
        if (doc_element_says(card, FIELD_TYPE, "start-interaction"))
            g_ptr_array_add(openers, card);
    }
    DocElement *root = doc_referred(document, element, FIELD_ROOT);
    doc_branches_read(branches, &root, 1);
    doc_branches_read(branches, (DocElement **)openers->pdata, openers->len);
    Page *page = g_new(Page, 1);
    *page = (Page){branches, doc_branches_finish(branches)};
    return page;
}

GPtrArray *doc_reading_cards(DocDocument *document, const DocElement *page)
{
    Page *read = read_page(document, page);
    GPtrArray *cards = g_ptr_array_ref(read->cards);
    free_page(read);
    return cards;
}

/* ---- Pages --------------------------------------------------------------------------------- */

static DocElement *part_of(const DocElement *element)
{
    return doc_element_closest(element, PARTS);
}

static void join_parts(DocDocument *document, DocBranches *parts, DocElement *card)
{
    const DocElement *part = part_of(card);
    doc_branches_join(parts, part, part_of(doc_referred(document, card, FIELD_RUNS)), card, TRUE);
    doc_branches_join(parts, part, part_of(doc_document_find(document, doc_steps_id(card))), card,
                      TRUE);
    DOC_FOR_CHILDREN (link, card, DOC_TAGS(DOC_LINK))
        doc_branches_join(parts, part, part_of(doc_referred(document, link, FIELD_REF)), link,
                          !doc_element_is(part, DOC_TAGS(DOC_FLOWS)));
}

static void read_part(DocBranches *parts, const DocElement *element)
{
    DocElement *part = part_of(element);
    doc_branches_read(parts, &part, 1);
}

static void read_minds(DocDocument *document, DocBranches *parts, gboolean of_players)
{
    DOC_FOR_CHILDREN (character, doc_document_story(document), DOC_TAGS(DOC_CHARACTER)) {
        if (!doc_element_bool(character, FIELD_PLAYER) == !of_players)
            read_part(parts,
                      doc_document_find(document, doc_inherited(document, character, FIELD_TREE)));
    }
}

static GPtrArray *order_parts(DocDocument *document, DocBranches *parts, GHashTable *pages)
{
    DocElement *story = doc_document_story(document);
    DOC_FOR_CHILDREN (part, story, DOC_TAGS(DOC_PAGES, DOC_SETUP))
        doc_branches_add(parts, part);
    DOC_FOR_CHILDREN (part, story, DOC_TAGS(DOC_EVENT, DOC_INFO, DOC_PROCESS))
        doc_branches_add(parts, part);
    DOC_FOR_CHILDREN (part, story, DOC_TAGS(DOC_PAGES)) {
        Page *page = read_page(document, part);
        g_hash_table_insert(pages, part, page);
        for (guint i = 0; i < page->cards->len; i++)
            join_parts(document, parts, page->cards->pdata[i]);
    }
    DOC_FOR_CHILDREN (event, story, DOC_TAGS(DOC_EVENT))
        join_parts(document, parts, event);
    DOC_FOR_CHILDREN (setup, story, DOC_TAGS(DOC_SETUP))
        read_part(parts, setup);
    read_part(parts, doc_referred(document, story, FIELD_START));
    read_minds(document, parts, TRUE);
    read_minds(document, parts, FALSE);
    return doc_branches_finish(parts);
}

/* ---- Lines --------------------------------------------------------------------------------- */

guint doc_reading_rank(const DocReading *self, const DocElement *element)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->ranks, element)) - 1;
}

static Context context_of(const DocReading *self, const DocElement *element)
{
    guint rank = doc_reading_rank(self, element);
    return rank == G_MAXUINT ? (Context){0} : g_array_index(self->contexts, Context, rank);
}

static void rank(DocReading *self, DocElement *element, Context context)
{
    g_array_append_val(self->contexts, context);
    g_hash_table_insert(self->ranks, element, GUINT_TO_POINTER(self->contexts->len));
}

/* Returns the last line. */
static DocElement *read_inside(DocReading *self, DocElement *root, Context context)
{
    for (DocElement *e = root; e; e = doc_element_next(e, root)) {
        const DocElement *parent = doc_element_parent(e);
        if (doc_element_tag(e) == DOC_ELSE || doc_element_tag(parent) == DOC_VARY)
            context.before = context_of(self, parent).before;
        rank(self, e, context);
        if (doc_element_is(e, DOC_TAGS(DOC_LINES))) {
            g_ptr_array_add(self->lines, e);
            context.before = e;
        }
    }
    return context.before;
}

/* Returns the last line before its waiting. */
static DocElement *read_card(DocReading *self, DocElement *card, Context context)
{
    rank(self, card, context);
    DOC_FOR_CHILDREN (effect, card, DOC_TAGS(DOC_EFFECTS))
        context.before = read_inside(self, effect, context);
    Context done = context;
    Context failed = context;
    DOC_FOR_CHILDREN (leg, card, DOC_TAGS(DOC_DURING))
        read_inside(self, leg, context);
    DOC_FOR_CHILDREN (leg, card, DOC_TAGS(DOC_DONE))
        done.before = read_inside(self, leg, done);
    DOC_FOR_CHILDREN (leg, card, DOC_TAGS(DOC_FAILED))
        failed.before = read_inside(self, leg, failed);
    DOC_FOR_CHILDREN (link, card, DOC_TAGS(DOC_LINK))
        rank(self, link, g_str_equal(doc_element_value(link, FIELD_ON), "done") ? done : failed);
    return context.before;
}

static gboolean is_option(const DocElement *card, const DocElement *link)
{
    if (doc_element_is(part_of(card), DOC_TAGS(DOC_FLOWS)))
        return link && doc_element_get(doc_element_parent(link), FIELD_ASKS) &&
               g_strcmp0(doc_element_value(link, FIELD_ON), "done") == 0;
    return doc_element_get(card, FIELD_LABEL) != NULL;
}

/* `said` has the last line of each card, for what the card runs or falls back on. */
static Context come_by(const DocReading *self, GHashTable *said, const DocElement *way)
{
    Context context = context_of(self, way);
    if (g_hash_table_contains(said, way))
        context.before = g_hash_table_lookup(said, way);
    return context;
}

static void read_cards(DocReading *self, const Page *page, GHashTable *said, DocElement *before)
{
    for (guint i = 0; i < page->cards->len; i++) {
        DocElement *card = page->cards->pdata[i];
        guint count;
        DocElement *way = doc_branches_way_in(page->branches, card, &count);
        DocElement *link = doc_element_is(way, DOC_TAGS(DOC_LINK)) ? way : NULL;
        /* A stand-in is heard in place of its card, not after it. */
        const gboolean stands_in = way && g_strcmp0(ed_stand_in_of(way), doc_element_id(card)) == 0;
        Context context = i == 0      ? (Context){before}
                          : stands_in ? context_of(self, way)
                                      : come_by(self, said, way);
        context.way_in = count == 1 ? link : NULL;
        context.option = is_option(card, link) ? card : count == 1 ? context.option : NULL;
        g_hash_table_insert(said, card, read_card(self, card, context));
    }
}

static void list_inside(GPtrArray *lines, DocElement *root)
{
    DOC_FOR_ALL (line, root, DOC_TAGS(DOC_LINES))
        g_ptr_array_add(lines, line);
}

/* In the order of read_card. */
static void list_card(GPtrArray *lines, const DocElement *card)
{
    static const int legs[] = {DOC_EFFECTS, DOC_DURING, DOC_DONE, DOC_FAILED};
    const gboolean has_legs =
        doc_element_first(card, DOC_TAGS(DOC_DURING, DOC_DONE, DOC_FAILED)) != NULL;
    for (gsize i = 0; i < (has_legs ? G_N_ELEMENTS(legs) : 1); i++) {
        DOC_FOR_CHILDREN (child, card, DOC_TAGS(legs[i]))
            list_inside(lines, child);
    }
}

GPtrArray *doc_reading_list_lines(DocDocument *document)
{
    GPtrArray *lines = g_ptr_array_new();
    g_autoptr(GHashTable) pages = g_hash_table_new_full(NULL, NULL, NULL, free_page);
    g_autoptr(DocBranches) branches = doc_branches_new();
    g_autoptr(GPtrArray) parts = order_parts(document, branches, pages);
    for (guint i = 0; i < parts->len; i++) {
        const Page *page = g_hash_table_lookup(pages, parts->pdata[i]);
        for (guint k = 0; page && k < page->cards->len; k++)
            list_card(lines, page->cards->pdata[k]);
        if (!page && !doc_element_is(parts->pdata[i], DOC_TAGS(DOC_INFO, DOC_PROCESS)))
            list_card(lines, parts->pdata[i]);
    }
    DOC_FOR_CHILDREN (part, doc_document_story(document), DOC_TAGS(DOC_INFO, DOC_PROCESS))
        list_card(lines, part);
    return lines;
}

DocReading *doc_reading_new(DocDocument *document)
{
    DocReading *self = g_new(DocReading, 1);
    *self = (DocReading){g_ptr_array_new(), g_ptr_array_new(), ed_array_new(sizeof(Context), NULL),
                         g_hash_table_new(NULL, NULL)};
    g_autoptr(GHashTable) pages = g_hash_table_new_full(NULL, NULL, NULL, free_page);
    g_autoptr(GHashTable) said = g_hash_table_new(NULL, NULL);
    g_autoptr(DocBranches) branches = doc_branches_new();
    g_autoptr(GPtrArray) parts = order_parts(document, branches, pages);
    for (guint i = 0; i < parts->len; i++) {
        DocElement *part = parts->pdata[i];
        const Page *page = g_hash_table_lookup(pages, part);
        guint count;
        Context context = {come_by(self, said, doc_branches_way_in(branches, part, &count)).before};
        if (page) {
            g_ptr_array_add(self->pages, part);
            rank(self, part, context);
            read_cards(self, page, said, context.before);
        } else if (!doc_element_is(part, DOC_TAGS(DOC_INFO, DOC_PROCESS))) {
            read_card(self, part, context);
        }
    }
    DOC_FOR_CHILDREN (part, doc_document_story(document), DOC_TAGS(DOC_INFO, DOC_PROCESS))
        read_card(self, part, (Context){0});
    return self;
}

void doc_reading_free(DocReading *self)
{
    g_ptr_array_unref(self->pages);
    g_ptr_array_unref(self->lines);
    g_array_unref(self->contexts);
    g_hash_table_unref(self->ranks);
    g_free(self);
}

const GPtrArray *doc_reading_pages(const DocReading *self)
{
    return self->pages;
}

const GPtrArray *doc_reading_lines(const DocReading *self)
{
    return self->lines;
}

DocElement *doc_reading_line_before(const DocReading *self, const DocElement *element)
{
    return context_of(self, element).before;
}

DocElement *doc_reading_way_in(const DocReading *self, const DocElement *element)
{
    return context_of(self, element).way_in;
}

DocElement *doc_reading_option(const DocReading *self, const DocElement *element)
{
    return context_of(self, element).option;
}
