#include "ui/outline/outline-model.h"

#include "core/base/fold.h"
#include "core/document/edit/steps.h"
#include "core/wording/sentences/words.h"
#include "ui/widgets/wiring.h"

#define EXCERPT_LEAD 12 /* Characters kept before the words found. */
#define MUCH_KNOWLEDGE 20

G_DEFINE_FINAL_TYPE(EdOutlineItem, ed_outline_item, G_TYPE_OBJECT)

static void ed_outline_item_finalize(GObject *object)
{
    g_clear_pointer(&ED_OUTLINE_ITEM(object)->element, doc_element_unref);
    g_free(ED_OUTLINE_ITEM(object)->role);
    g_free(ED_OUTLINE_ITEM(object)->excerpt);
    G_OBJECT_CLASS(ed_outline_item_parent_class)->finalize(object);
}

static void ed_outline_item_class_init(EdOutlineItemClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ed_outline_item_finalize;
}

static void ed_outline_item_init(EdOutlineItem *self)
{
}

struct _EdOutlineModel {
    GObject parent_instance;
    DocDocument *document;
    GListStore *items;
    GHashTable *positions; /* Element → position + 1. */
    char *query;           /* Case-folded, or NULL. */
    GString *folded;       /* Room for each text that is searched. */
    GHashTable *folded_sections, *open_kinds, *folded_roles;
    GHashTable *step_pages; /* Their ids. */
    gboolean is_stale;
};

G_DEFINE_FINAL_TYPE(EdOutlineModel, ed_outline_model, G_TYPE_OBJECT)

/* Takes over `excerpt`. */
static EdOutlineItem *add_row(GPtrArray *rows, DocElement *element, char *excerpt)
{
    EdOutlineItem *item = g_object_new(ED_TYPE_OUTLINE_ITEM, NULL);
    item->element = element ? doc_element_ref(element) : NULL;
    item->section = ed_section_of(element);
    item->excerpt = excerpt;
    g_ptr_array_add(rows, item);
    return item;
}

/* ---- Searching ----------------------------------------------------------------------------- */

/* The number of characters before the words in `text`, or -1. */
static glong find_words(EdOutlineModel *self, const char *text)
{
    if (!text)
        return -1;
    ed_append_folded(g_string_truncate(self->folded, 0), text);
    const char *found = strstr(self->folded->str, self->query);
    return found ? g_utf8_pointer_to_offset(self->folded->str, found) : -1;
}

static char *excerpt_of(EdOutlineModel *self, const DocElement *element)
{
    static const char *const fields[] = {FIELD_TEXT, FIELD_LABEL, FIELD_TITLE};
    for (gsize i = 0; i < G_N_ELEMENTS(fields) && doc_element_tag(element) != DOC_COMMENT; i++) {
        const char *text = doc_element_get(element, fields[i]);
        const glong before = find_words(self, text);
        if (before < 0)
            continue;
        gboolean is_line =
            doc_shape_field(doc_element_tag(element), fields[i])->type == DOC_FIELD_LINE &&
            strpbrk(text, "{}");
        g_autofree char *words = is_line ? ed_words_line(self->document, text) : g_strdup(text);
        glong skipped = MIN(is_line ? find_words(self, words) : before, g_utf8_strlen(words, -1)) -
                        EXCERPT_LEAD;
        return skipped > 0 ? g_strconcat("…", g_utf8_offset_to_pointer(words, skipped), NULL)
                           : g_steal_pointer(&words);
    }
    return NULL;
}

static gboolean has_own_row(const DocElement *element)
{
    /* Most of a story is these, and finding an element's section takes a while. */
    if (doc_element_is(element, DOC_TAGS(DOC_EFFECTS, DOC_LINK, DOC_AT)))
        return FALSE;
    return doc_element_is(element, DOC_TAGS(DOC_NODES, DOC_STICKY, DOC_FRAME)) ||
           ed_section_of(element);
}

static char *search_within(EdOutlineModel *self, const DocElement *element)
{
    char *excerpt = excerpt_of(self, element);
    for (guint i = 0; !excerpt && i < doc_element_child_count(element); i++) {
        if (!has_own_row(doc_element_child(element, i)))
            excerpt = search_within(self, doc_element_child(element, i));
    }
    return excerpt;
}

static gboolean add_if_found(EdOutlineModel *self, GPtrArray *rows, DocElement *element)
{
    g_autofree char *title = ed_words_title(self->document, element);
    gboolean in_title = find_words(self, title) >= 0;
    char *excerpt = in_title ? NULL : search_within(self, element);
    if (in_title || excerpt)
        add_row(rows, element, excerpt);
    return in_title || excerpt;
}

static gboolean add_found_inside(EdOutlineModel *self, GPtrArray *rows, const DocElement *outer)
{
    gboolean is_found = FALSE;
    for (guint i = 0; i < doc_element_child_count(outer); i++) {
        DocElement *inner = doc_element_child(outer, i);
        if (has_own_row(inner))
            is_found = add_if_found(self, rows, inner) || is_found;
        is_found = add_found_inside(self, rows, inner) || is_found;
    }
    return is_found;
}

/* An entry is listed for its own sake, or above what was found in it. */
static void add_found(EdOutlineModel *self, GPtrArray *rows, DocElement *entry)
{
    gboolean is_found = add_if_found(self, rows, entry);
    if (!is_found)
        add_row(rows, entry, NULL);
    is_found = add_found_inside(self, rows, entry) || is_found;
    if (!is_found)
        g_ptr_array_remove_index(rows, rows->len - 1);
}

/* ---- Listing ------------------------------------------------------------------------------- */

static void add_entry(EdOutlineModel *self, GPtrArray *rows, DocElement *entry)
{
    EdOutlineItem *item = add_row(rows, entry, NULL);
    if (doc_element_tag(entry) != DOC_KIND)
        return;
    g_autoptr(GPtrArray) attributes = doc_element_children(entry, ed_kind_section()->tags);
    item->inner_count = attributes->len;
    item->is_folded = !g_hash_table_contains(self->open_kinds, entry);
    for (guint i = 0; i < attributes->len && !item->is_folded; i++)
        add_row(rows, attributes->pdata[i], NULL);
}

static int compare_roles(gconstpointer a, gconstpointer b)
{
    const char *first = ed_role_of(*(DocElement *const *)a);
    const char *second = ed_role_of(*(DocElement *const *)b);
    const int order = ed_role_rank(first) - ed_role_rank(second);
    return order ? order : strcmp(first, second);
}

/* The sort is stable, so each role keeps its order. */
static void add_by_role(EdOutlineModel *self, GPtrArray *rows, GPtrArray *infos)
{
    g_ptr_array_sort(infos, compare_roles);
    EdOutlineItem *heading = NULL;
    for (guint i = 0; i < infos->len; i++) {
        const char *role = ed_role_of(infos->pdata[i]);
        if (!heading || !g_str_equal(heading->role, role)) {
            heading = add_row(rows, NULL, NULL);
            heading->section = ed_section_of(infos->pdata[i]);
            heading->role = g_strdup(role);
            heading->is_folded = g_hash_table_contains(self->folded_roles, role);
        }
        heading->inner_count++;
        if (!heading->is_folded)
            add_row(rows, infos->pdata[i], NULL);
    }
}

/* Pages of steps stand with the routines that take them, not among the conversations. */
static GPtrArray *list_entries(EdOutlineModel *self, const EdSection *section)
{
    const DocElement *story = doc_document_story(self->document);
    GPtrArray *entries = doc_element_children(story, section->tags);
    const gboolean takes_steps = doc_tags_have(section->tags, DOC_ROUTINE);
    if (g_hash_table_size(self->step_pages) == 0 ||
        (!takes_steps && !doc_tags_have(section->tags, DOC_GRAPH)))
        return entries;
    DOC_FOR_CHILDREN (page, story, DOC_TAGS(DOC_GRAPH)) {
        if (!doc_element_id(page) || !g_hash_table_contains(self->step_pages, doc_element_id(page)))
            continue;
        if (takes_steps)
            g_ptr_array_add(entries, page);
        else
            g_ptr_array_remove(entries, page);
    }
    return entries;
}

static void add_section(EdOutlineModel *self, GPtrArray *rows, const EdSection *section)
{
    if (section->shown_with &&
        !doc_element_first(doc_document_story(self->document), section->shown_with))
        return;
    g_autoptr(GPtrArray) entries = list_entries(self, section);
    EdOutlineItem *heading = add_row(rows, NULL, NULL);
    heading->section = section;
    heading->is_folded = g_hash_table_contains(self->folded_sections, section) && !self->query;
    if (heading->is_folded) {
        heading->inner_count = entries->len;
        return;
    }
    if (!self->query && doc_tags_equal(section->tags, DOC_TAGS(DOC_INFO))) {
        add_by_role(self, rows, entries);
        return;
    }
    for (guint i = 0; i < entries->len; i++) {
        if (self->query)
            add_found(self, rows, entries->pdata[i]);
        else
            add_entry(self, rows, entries->pdata[i]);
    }
    if (self->query && rows->pdata[rows->len - 1] == heading)
        g_ptr_array_remove_index(rows, rows->len - 1);
}

static gboolean are_alike(const EdOutlineItem *a, const EdOutlineItem *b)
{
    return a->element == b->element && a->section == b->section && a->is_folded == b->is_folded &&
           a->inner_count == b->inner_count && g_strcmp0(a->excerpt, b->excerpt) == 0 &&
           g_strcmp0(a->role, b->role) == 0;
}

/* Only the rows that differ are replaced, so the list keeps its place and its focus. */
static void replace_rows(EdOutlineModel *self, GPtrArray *rows)
{
    guint first = 0;
    guint old_end = g_list_model_get_n_items(G_LIST_MODEL(self->items));
    guint new_end = rows->len;
    while (first < MIN(old_end, new_end) &&
           are_alike(ed_outline_model_get(self, first), rows->pdata[first]))
        first++;
    while (first < MIN(old_end, new_end) &&
           are_alike(ed_outline_model_get(self, old_end - 1), rows->pdata[new_end - 1])) {
        old_end--;
        new_end--;
    }
    if (first < MAX(old_end, new_end))
        g_list_store_splice(self->items, first, old_end - first,
                            first < new_end ? rows->pdata + first : NULL, new_end - first);
}

static void rebuild(EdOutlineModel *self)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_object_unref);
    g_clear_pointer(&self->step_pages, g_hash_table_unref);
    self->step_pages = doc_step_pages(doc_document_story(self->document));
    if (self->query)
        add_if_found(self, rows, doc_document_story(self->document));
    else
        add_row(rows, doc_document_story(self->document), NULL);
    /* Scenes come first in a story that has some, and otherwise wait below the conversations. */
    const EdSection *scenes = ed_section_at(0);
    const gboolean has_scenes =
        doc_element_first(doc_document_story(self->document), scenes->tags) != NULL;
    for (guint i = has_scenes ? 0 : 1; ed_section_at(i); i++) {
        add_section(self, rows, ed_section_at(i));
        if (!has_scenes && doc_tags_have(ed_section_at(i)->tags, DOC_GRAPH))
            add_section(self, rows, scenes);
    }

    g_hash_table_remove_all(self->positions);
    for (guint i = 0; i < rows->len; i++) {
        const EdOutlineItem *item = rows->pdata[i];
        if (item->element)
            g_hash_table_insert(self->positions, item->element, GUINT_TO_POINTER(i + 1));
    }
    self->is_stale = FALSE;
    replace_rows(self, rows);
}

static gboolean has_changed_role(EdOutlineModel *self, const DocElement *info)
{
    const EdOutlineItem *item = NULL;
    for (guint at = ed_outline_model_find(self, info); (item = ed_outline_model_get(self, at));
         at--) {
        if (item->role)
            return !g_str_equal(item->role, ed_role_of(info));
    }
    return TRUE; /* It is folded away, where only a count can change. */
}

static void on_edited(EdOutlineModel *self, DocElement *element, DocEdit edit)
{
    /* Typing does not rerun a search, which would be slow and would move the marked row.
     */
    self->is_stale |= edit == DOC_EDIT_CHILDREN &&
                      (self->query || doc_element_is(element, DOC_TAGS(DOC_STORY, DOC_KIND)));
    self->is_stale |=
        !self->query && doc_element_tag(element) == DOC_INFO && has_changed_role(self, element);
}

static gboolean have_step_pages_changed(EdOutlineModel *self)
{
    g_autoptr(GHashTable) now = doc_step_pages(doc_document_story(self->document));
    gboolean differ = g_hash_table_size(now) != g_hash_table_size(self->step_pages);
    GHashTableIter pages;
    g_hash_table_iter_init(&pages, now);
    for (gpointer id; g_hash_table_iter_next(&pages, &id, NULL);)
        differ |= !g_hash_table_contains(self->step_pages, id);
    return differ;
}

static void on_changed(EdOutlineModel *self)
{
    if (self->is_stale || have_step_pages_changed(self))
        rebuild(self);
}

static void ed_outline_model_finalize(GObject *object)
{
    EdOutlineModel *self = ED_OUTLINE_MODEL(object);
    g_object_unref(self->items);
    g_hash_table_unref(self->positions);
    g_hash_table_unref(self->step_pages);
    g_hash_table_unref(self->open_kinds);
    g_hash_table_unref(self->folded_roles);
    g_hash_table_unref(self->folded_sections);
    g_object_unref(self->document);
    g_free(self->query);
    g_string_free(self->folded, TRUE);
    G_OBJECT_CLASS(ed_outline_model_parent_class)->finalize(object);
}

static void ed_outline_model_class_init(EdOutlineModelClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ed_outline_model_finalize;
}

static void ed_outline_model_init(EdOutlineModel *self)
{
    self->folded = g_string_new(NULL);
    self->items = g_list_store_new(ED_TYPE_OUTLINE_ITEM);
    self->open_kinds = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)doc_element_unref, NULL);
    self->folded_roles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->folded_sections = g_hash_table_new(NULL, NULL);
    self->positions = g_hash_table_new(NULL, NULL);
}

EdOutlineModel *ed_outline_model_new(DocDocument *document)
{
    EdOutlineModel *self = g_object_new(ED_TYPE_OUTLINE_MODEL, NULL);
    self->document = g_object_ref(document);
    ED_LISTEN(document, "edited", on_edited, self);
    ED_LISTEN(document, "changed", on_changed, self);
    g_autoptr(GPtrArray) infos =
        doc_element_children(doc_document_story(document), DOC_TAGS(DOC_INFO));
    for (guint i = 0; infos->len > MUCH_KNOWLEDGE && i < infos->len; i++)
        g_hash_table_add(self->folded_roles, g_strdup(ed_role_of(infos->pdata[i])));
    rebuild(self);
    return self;
}

GListModel *ed_outline_model_get_items(EdOutlineModel *self)
{
    return G_LIST_MODEL(self->items);
}

EdOutlineItem *ed_outline_model_get(EdOutlineModel *self, guint position)
{
    g_autoptr(EdOutlineItem) item = g_list_model_get_item(G_LIST_MODEL(self->items), position);
    return item;
}

guint ed_outline_model_find(EdOutlineModel *self, const DocElement *element)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->positions, element)) - 1;
}

void ed_outline_model_search(EdOutlineModel *self, const char *words)
{
    g_autofree char *query = g_strstrip(g_utf8_casefold(words, -1));
    g_free(self->query);
    self->query = *query ? g_steal_pointer(&query) : NULL;
    rebuild(self);
}

void ed_outline_model_fold(EdOutlineModel *self, const EdSection *section, gboolean folded)
{
    if (folded ? g_hash_table_add(self->folded_sections, (gpointer)section)
               : g_hash_table_remove(self->folded_sections, section))
        rebuild(self);
}

void ed_outline_model_fold_role(EdOutlineModel *self, const char *role, gboolean folded)
{
    if (folded ? g_hash_table_add(self->folded_roles, g_strdup(role))
               : g_hash_table_remove(self->folded_roles, role))
        rebuild(self);
}

void ed_outline_model_fold_kind(EdOutlineModel *self, DocElement *kind, gboolean folded)
{
    if (folded ? g_hash_table_remove(self->open_kinds, kind)
               : g_hash_table_add(self->open_kinds, doc_element_ref(kind)))
        rebuild(self);
}
