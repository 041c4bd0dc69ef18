#include "config.h"

#include "core/document/check/check.h"

#include <glib/gi18n.h>
#include <string.h>
#include <troupe-words.h>

#include "core/document/check/portrait-warnings.h"
#include "core/document/check/warnings.h"
#include "core/document/edit/earlier.h"
#include "core/document/edit/targets.h"
#include "core/document/element-private.h"
#include "core/document/export.h"
#include "core/document/xml/conflicts.h"
#include "core/document/xml/includes.h"

struct DocCheck {
    GPtrArray *elements; /* By the runtime's numbers. */
    GBytes *export;
    TroupeStory *story;
    GPtrArray *problems;
    guint error_count;
    char *file;
    char *portrait_warnings; /* All in one text. */
};

static const char *translate(const char *message, void *user)
{
    return g_dgettext(GETTEXT_PACKAGE, message);
}

TroupeStory *doc_load_export(GBytes *export)
{
    TroupeStoryDef def;
    troupe_story_def_init(&def, sizeof def);
    def.translate = translate;
    gsize size = 0;
    const char *json = g_bytes_get_data(export, &size);
    return troupe_story_load(json ? json : "", size, &def);
}

/* The runtime counts bytes in a line whose white space has been collapsed. */
static guint offset_as_typed(const char *text, guint offset)
{
    const char *c = text + strspn(text, DOC_WHITE_SPACE);
    for (; offset > 0 && *c; offset--) {
        c += MAX(strspn(c, DOC_WHITE_SPACE), 1);
        const char *end = c + strspn(c, DOC_WHITE_SPACE);
        c = troupe_is_seam(text, c, end) ? end : c;
    }
    return (guint)(c - text);
}

/* "ä" can be one character or two. A name that is written both ways looks right, and is not found.
 */
static void explain_accents(const DocCheck *check, DocProblem *problem, const char *value)
{
    g_autofree char *word =
        g_utf8_make_valid(value + problem->start, problem->length ? (gssize)problem->length : -1);
    g_autofree char *joined = g_utf8_normalize(word, -1, G_NORMALIZE_NFC);
    g_autofree char *apart = g_utf8_normalize(word, -1, G_NORMALIZE_NFD);
    const char *other = g_str_equal(word, joined) ? apart : joined;
    if (g_str_equal(word, other) || !troupe_story_title_of(check->story, other))
        return;
    problem->hint = _("A name that looks the same has its accents typed in another way. Copy it "
                      "from there.");
    g_autofree char *message = problem->message;
    problem->message = g_strconcat(message, " ", problem->hint, NULL);
}

static void adopt_problem(DocCheck *check, const TroupeProblem *found)
{
    DocElement *element = doc_check_element(check, troupe_problem_element(found));
    if (!element)
        element = check->elements->pdata[0];
    const DocField *field = doc_shape_field(element->tag, troupe_problem_field(found));
    DocProblem *problem =
        doc_problems_adopt(check->problems, found, element, field ? field->name : NULL);
    const char *value = field ? doc_element_get(element, field->name) : NULL;
    if (!value)
        return;
    problem->start = troupe_problem_start(found);
    problem->length = troupe_problem_length(found);
    if (problem->length > 0 && doc_field_is_text(field)) {
        guint end = offset_as_typed(value, problem->start + problem->length);
        problem->start = offset_as_typed(value, problem->start);
        problem->length = end - problem->start;
    }
    /* A number is exported in its shortest spelling, which may differ from the field's. */
    if (problem->start + problem->length > strlen(value))
        problem->start = problem->length = 0;
    if (problem->is_error)
        explain_accents(check, problem, value);
}

static int compare_places(gconstpointer a, gconstpointer b)
{
    return doc_element_compare((*(DocProblem *const *)a)->element,
                               (*(DocProblem *const *)b)->element);
}

static DocCheck *examine(DocElement *story, gboolean warns)
{
    DocCheck *check = g_atomic_rc_box_new0(DocCheck);
    check->elements = g_ptr_array_new_with_free_func((GDestroyNotify)doc_element_unref);
    check->problems = doc_problems_new();
    check->export = doc_export(story, check->elements);
    check->story = doc_load_export(check->export);
    if (check->story) {
        for (guint32 i = 0; i < troupe_story_problem_count(check->story); i++)
            adopt_problem(check, troupe_story_problem(check->story, i));
        doc_find_unread_parts(story, check->problems);
        doc_hint_at_renames(story, check->problems);
        doc_report_conflicts(story, check->problems);
        if (warns) {
            doc_find_warnings(story, check->problems);
            doc_warn_of_missing_targets(story, check->problems);
        }
    } else {
        doc_problems_add(check->problems, TRUE, story, NULL,
                         N_("There is not enough memory to load the story."));
    }
    g_ptr_array_sort(check->problems, compare_places);
    for (guint i = 0; i < check->problems->len; i++)
        check->error_count += ((DocProblem *)check->problems->pdata[i])->is_error ? 1 : 0;
    return check;
}

DocCheck *doc_check_new(DocElement *story)
{
    return examine(story, TRUE);
}

DocCheck *doc_check_new_for_errors(DocElement *story)
{
    return examine(story, FALSE);
}

static char *warn_of_portraits(const DocCheck *check, GFile *story_file, GPtrArray *problems)
{
    guint first = problems->len;
    doc_warn_of_portraits(check->elements->pdata[0], story_file, problems);
    GString *text = g_string_new(NULL);
    for (guint i = first; i < problems->len; i++)
        g_string_append(text, ((DocProblem *)problems->pdata[i])->message);
    return g_string_free(text, FALSE);
}

void doc_check_set_file(DocCheck *check, GFile *story_file)
{
    check->portrait_warnings = warn_of_portraits(check, story_file, check->problems);
    if (*check->portrait_warnings)
        g_ptr_array_sort(check->problems, compare_places);
    check->file = story_file ? g_file_get_parse_name(story_file) : NULL;
    doc_problems_place(check->problems, check->file, NULL);
}

const char *doc_check_file(DocCheck *check)
{
    return check->file;
}

gboolean doc_check_portraits_are_stale(DocCheck *check, GFile *story_file)
{
    g_autoptr(GPtrArray) problems = doc_problems_new();
    g_autofree char *now = warn_of_portraits(check, story_file, problems);
    return g_strcmp0(now, check->portrait_warnings) != 0;
}

DocCheck *doc_check_ref(DocCheck *check)
{
    return g_atomic_rc_box_acquire(check);
}

static void check_clear(gpointer data)
{
    DocCheck *check = data;
    g_ptr_array_unref(check->problems);
    g_free(check->portrait_warnings);
    g_free(check->file);
    troupe_story_free(check->story);
    g_bytes_unref(check->export);
    g_ptr_array_unref(check->elements);
}

void doc_check_unref(DocCheck *check)
{
    g_atomic_rc_box_release_full(check, check_clear);
}

GPtrArray *doc_check_problems(DocCheck *check)
{
    return check->problems;
}

guint doc_check_error_count(DocCheck *check)
{
    return check->error_count;
}

GBytes *doc_check_export(DocCheck *check)
{
    return check->export;
}

const TroupeStory *doc_check_story(DocCheck *check)
{
    return check->story;
}

DocElement *doc_check_element(DocCheck *check, guint32 number)
{
    return number < check->elements->len ? check->elements->pdata[number] : NULL;
}

/* ---- Checking on another thread ------------------------------------------------------------ */

struct DocMirror {
    DocElement *copy;      /* Of the story. */
    GHashTable *copies;    /* Original → copy, with a reference to each. */
    GHashTable *originals; /* The reverse. */
    GHashTable *edited;    /* A set of originals, with references. */
};

static void copy_fields(const DocElement *original, DocElement *copy)
{
    for (guint i = 0; i < doc_shape(original->tag)->field_count; i++) {
        g_free(copy->values[i]);
        copy->values[i] = g_strdup(original->values[i]);
    }
}

static DocElement *reflect(DocMirror *mirror, DocElement *original);

static void reflect_children(DocMirror *mirror, const DocElement *original, DocElement *copy)
{
    for (guint i = 0; i < doc_element_child_count(original); i++)
        doc_element_append(copy, doc_element_ref(reflect(mirror, doc_element_child(original, i))));
}

static DocElement *reflect(DocMirror *mirror, DocElement *original)
{
    DocElement *copy = g_hash_table_lookup(mirror->copies, original);
    if (copy)
        return copy;
    copy = doc_element_copy_alone(original);
    g_hash_table_insert(mirror->copies, doc_element_ref(original), copy);
    g_hash_table_insert(mirror->originals, copy, original);
    reflect_children(mirror, original, copy);
    return copy;
}

DocMirror *doc_mirror_new(DocElement *story)
{
    const GDestroyNotify release = (GDestroyNotify)doc_element_unref;
    DocMirror *mirror = g_new(DocMirror, 1);
    mirror->copies = g_hash_table_new_full(NULL, NULL, release, release);
    mirror->originals = g_hash_table_new(NULL, NULL);
    mirror->edited = g_hash_table_new_full(NULL, NULL, release, NULL);
    mirror->copy = reflect(mirror, story);
    return mirror;
}

void doc_mirror_free(DocMirror *mirror)
{
    g_hash_table_unref(mirror->edited);
    g_hash_table_unref(mirror->originals);
    g_hash_table_unref(mirror->copies);
    g_free(mirror);
}

void doc_mirror_note(DocMirror *mirror, DocElement *element)
{
    if (!g_hash_table_contains(mirror->edited, element))
        g_hash_table_add(mirror->edited, doc_element_ref(element));
}

static void forget(DocMirror *mirror, DocElement *copy)
{
    for (DocElement *at = copy; at; at = doc_element_next(at, copy)) {
        g_hash_table_remove(mirror->copies, g_hash_table_lookup(mirror->originals, at));
        g_hash_table_remove(mirror->originals, at);
    }
}

/* All the edited let go of their children before any takes new ones, since a child may have moved
 * from one to another. */
void doc_mirror_catch_up(DocMirror *mirror)
{
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    g_autoptr(GPtrArray) loose = g_ptr_array_new_with_free_func((GDestroyNotify)doc_element_unref);
    GHashTableIter edited;
    g_hash_table_iter_init(&edited, mirror->edited);
    for (gpointer original; g_hash_table_iter_next(&edited, &original, NULL);) {
        DocElement *copy = g_hash_table_lookup(mirror->copies, original);
        if (!copy)
            continue;
        g_ptr_array_add(changed, original);
        copy_fields(original, copy);
        for (guint i = doc_element_child_count(copy); i-- > 0;) {
            g_ptr_array_add(loose, doc_element_child(copy, i));
            doc_element_detach(doc_element_child(copy, i));
        }
    }
    for (guint i = 0; i < changed->len; i++)
        reflect_children(mirror, changed->pdata[i], reflect(mirror, changed->pdata[i]));
    for (guint i = 0; i < loose->len; i++) {
        if (!doc_element_parent(loose->pdata[i]))
            forget(mirror, loose->pdata[i]);
    }
    g_hash_table_remove_all(mirror->edited);
}

/* It touches nothing of the original but its count of references, which is atomic. */
static DocElement *trade_for_original(DocMirror *mirror, DocElement *copy)
{
    DocElement *original = doc_element_ref(g_hash_table_lookup(mirror->originals, copy));
    doc_element_unref(copy);
    return original;
}

DocCheck *doc_mirror_check(DocMirror *mirror)
{
    DocCheck *check = doc_check_new(mirror->copy);
    for (guint i = 0; i < check->elements->len; i++)
        check->elements->pdata[i] = trade_for_original(mirror, check->elements->pdata[i]);
    for (guint i = 0; i < check->problems->len; i++) {
        DocProblem *problem = check->problems->pdata[i];
        problem->element = trade_for_original(mirror, problem->element);
    }
    return check;
}
