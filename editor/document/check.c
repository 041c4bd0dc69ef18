#include "config.h"

#include "document/check.h"

#include <glib/gi18n.h>
#include <string.h>

#include "document/element-private.h"
#include "document/export.h"
#include "document/warnings.h"

struct DocCheck {
    GPtrArray *elements; /* By the runtime's numbers. */
    GBytes *export;
    TroupeStory *story;
    GPtrArray *problems;
    guint error_count;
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
    for (; offset > 0 && *c; offset--)
        c += MAX(strspn(c, DOC_WHITE_SPACE), 1);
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
    g_autofree char *message = problem->message;
    problem->message =
        g_strconcat(message, " ",
                    _("A name that looks the same has its accents typed in another way. Copy it "
                      "from there."),
                    NULL);
}

static void adopt_problem(DocCheck *check, const TroupeProblem *found)
{
    DocElement *element = doc_check_element(check, troupe_problem_element(found));
    if (!element)
        element = check->elements->pdata[0];
    const DocField *field = doc_shape_field(element->tag, troupe_problem_field(found));
    DocProblem *problem =
        doc_problems_add(check->problems, troupe_problem_is_error(found), element,
                         field ? field->name : NULL, g_strdup(troupe_problem_message(found)));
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

DocCheck *doc_check_new(DocElement *story)
{
    DocCheck *check = g_atomic_rc_box_new0(DocCheck);
    check->elements = g_ptr_array_new_with_free_func((GDestroyNotify)doc_element_unref);
    check->problems = doc_problems_new();
    check->export = doc_export(story, check->elements);
    check->story = doc_load_export(check->export);
    if (check->story) {
        for (guint32 i = 0; i < troupe_story_problem_count(check->story); i++)
            adopt_problem(check, troupe_story_problem(check->story, i));
        doc_find_warnings(story, check->problems);
    } else {
        doc_problems_add(check->problems, TRUE, story, NULL,
                         g_strdup(_("There is not enough memory to load the story.")));
    }
    g_ptr_array_sort(check->problems, compare_places);
    for (guint i = 0; i < check->problems->len; i++)
        check->error_count += ((DocProblem *)check->problems->pdata[i])->is_error ? 1 : 0;
    return check;
}

DocCheck *doc_check_ref(DocCheck *check)
{
    return g_atomic_rc_box_acquire(check);
}

static void check_clear(gpointer data)
{
    DocCheck *check = data;
    g_ptr_array_unref(check->problems);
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
