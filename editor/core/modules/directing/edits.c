#include "core/modules/directing/edits.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/document/edit/declarations.h"
#include "core/document/edit/references.h"
#include "core/document/edit/scenes.h"
#include "core/document/syntax.h"

#define SHORTEST_ARC 10 /* Ticks. */
#define USUAL_TOP 10

DocElement *ed_director_of(DocDocument *document)
{
    return doc_element_first(doc_document_story(document), DOC_TAGS(DOC_DIRECTOR));
}

/* ---- Scenes on offer ----------------------------------------------------------------------- */

DocElement *ed_lone_offer(DocDocument *document, const DocElement *scene)
{
    DOC_FOR_CHILDREN (beat, ed_director_of(document), DOC_TAGS(DOC_BEAT)) {
        if (doc_element_says(beat, FIELD_SCENE, doc_element_id(scene)) &&
            !doc_element_get(beat, FIELD_EVENT))
            return beat;
    }
    return NULL;
}

/* A step passes once one of its scenes has played, and a plot may come again. */
DocElement *ed_offer_scene(DocDocument *document, DocElement *holder, const DocElement *scene)
{
    const gboolean is_step = doc_element_tag(holder) == DOC_STEP;
    DocElement *beat = is_step ? ed_lone_offer(document, scene) : NULL;
    doc_document_begin(document, NULL);
    if (beat)
        doc_document_move(document, beat, holder, -1);
    else
        beat = doc_document_insert(
            document, holder, -1,
            doc_element_new(DOC_BEAT, FIELD_SCENE, doc_element_id(scene), NULL));
    doc_document_set(document, beat, FIELD_ONCE, is_step ? NULL : "true");
    doc_document_end(document);
    return beat;
}

void ed_furnish_director(DocDocument *document, DocElement *director, DocElement *page)
{
    DocElement *story = doc_document_story(document);
    g_autoptr(GHashTable) started = g_hash_table_new(NULL, NULL);
    g_hash_table_add(started, doc_referred(document, story, FIELD_START));
    DOC_FOR_ALL (caller, story, DOC_TAGS(DOC_ACTION, DOC_LINK)) {
        const char *field = doc_element_tag(caller) == DOC_LINK ? FIELD_REF : FIELD_RUNS;
        g_hash_table_add(started, doc_referred(document, caller, field));
    }
    DOC_FOR_CHILDREN (scene, story, DOC_TAGS(DOC_SCENE)) {
        /* One with details is for the game to start. */
        if (doc_element_id(scene) && !g_hash_table_contains(started, scene) &&
            !doc_element_first(scene, DOC_TAGS(DOC_PARAM)))
            ed_offer_scene(document, director, scene);
    }
}

static const DocElement *model_scene(DocDocument *document, const DocElement *holder)
{
    const DocElement *beat = doc_element_first(holder, DOC_TAGS(DOC_BEAT));
    const DocElement *scene = doc_referred(document, beat, FIELD_SCENE);
    return doc_element_is(scene, DOC_TAGS(DOC_SCENE))
               ? scene
               : doc_element_first(doc_document_story(document), DOC_TAGS(DOC_SCENE));
}

/* Someone else of the model's cast might be the very one whom the plot casts. */
static void cast_from_plot(DocDocument *document, DocElement *scene, const DocElement *plot)
{
    DOC_FOR_CHILDREN (role, plot, DOC_TAGS(DOC_ROLE))
        doc_document_insert(
            document, scene, -1,
            doc_element_new(DOC_ROLE, FIELD_NAME, doc_element_get(role, FIELD_NAME), NULL));
}

DocElement *ed_offer_new_scene(DocDocument *document, DocElement *holder, const char *title)
{
    const DocElement *plot = doc_element_closest(holder, DOC_TAGS(DOC_PLOT));
    const gboolean has_roles = doc_element_first(plot, DOC_TAGS(DOC_ROLE)) != NULL;
    doc_document_begin(document, NULL);
    DocElement *scene =
        doc_scene_add(document, title, has_roles ? NULL : model_scene(document, holder));
    cast_from_plot(document, scene, plot);
    DocElement *beat = ed_offer_scene(document, holder, scene);
    doc_document_end(document);
    return beat;
}

GPtrArray *ed_offers_of(DocDocument *document, const DocElement *scene)
{
    GPtrArray *beats = g_ptr_array_new();
    DocElement *director = ed_director_of(document);
    if (!director)
        return beats;
    DOC_FOR_ALL (beat, director, DOC_TAGS(DOC_BEAT)) {
        if (doc_element_says(beat, FIELD_SCENE, doc_element_id(scene)))
            g_ptr_array_add(beats, beat);
    }
    return beats;
}

/* ---- The arc ------------------------------------------------------------------------------- */

static DocElement *add_tension(DocDocument *document)
{
    g_autofree char *id = doc_id_from_words(document, DOC_VARIABLE, _("Tension"));
    return doc_document_insert(document, doc_document_story(document), -1,
                               doc_element_new(DOC_VARIABLE, FIELD_ID, id, FIELD_TITLE,
                                               _("Tension"), FIELD_MIN, "0", FIELD_MAX,
                                               G_STRINGIFY(USUAL_TOP), NULL));
}

/* For playing all that is on offer once, if each scene takes a tick. */
static double count_ticks(DocElement *director)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(doc_element_get(director, FIELD_REST), &parse);
    double rest = 0;
    if (root)
        ed_syntax_number(root, &rest);
    guint count = 0;
    DOC_FOR_ALL (e, director, DOC_TAGS(DOC_BEAT, DOC_STEP))
        count += doc_element_tag(e) == DOC_STEP || doc_element_parent(e) == director;
    return count * (1 + MAX(ceil(rest), 0));
}

DocElement *ed_add_arc(DocDocument *document, DocElement *director, const DocElement *variable)
{
    doc_document_begin(document, NULL);
    if (!variable)
        variable = add_tension(document);
    const double length = MAX(SHORTEST_ARC, count_ticks(director));
    const double start = doc_element_number(variable, FIELD_VALUE);
    const double top = doc_element_get(variable, FIELD_MAX)
                           ? doc_element_number(variable, FIELD_MAX)
                           : start + USUAL_TOP;
    const EdPoint shape[] = {{0, start},
                             {length * 0.7, start + (top - start) * 4 / 5},
                             {length, start + (top - start) / 5}};
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(EdPoint));
    DocElement *arc = doc_document_insert(
        document, director, -1, doc_element_new(DOC_ARC, FIELD_OF, doc_element_id(variable), NULL));
    ed_arc_draw(document, arc, g_array_append_vals(points, shape, G_N_ELEMENTS(shape)), NULL);
    doc_document_end(document);
    return arc;
}

GArray *ed_arc_points(const DocElement *arc)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(EdPoint));
    EdPoint point = {-SHORTEST_ARC, 0};
    DOC_FOR_CHILDREN (child, arc, DOC_TAGS(DOC_POINT)) {
        point = (EdPoint){doc_element_number(child, FIELD_X), doc_element_number(child, FIELD_Y)};
        g_array_append_val(points, point);
    }
    while (points->len < 2) {
        point.x += SHORTEST_ARC;
        g_array_append_val(points, point);
    }
    return points;
}

static void set_number(DocDocument *document, DocElement *point, const char *field, double number)
{
    g_autofree char *digits = ed_syntax_write_number(number);
    if (!doc_element_get(point, field) || doc_element_number(point, field) != number)
        doc_document_set(document, point, field, digits);
}

void ed_arc_draw(DocDocument *document, DocElement *arc, const GArray *points,
                 const char *merge_key)
{
    g_autoptr(GPtrArray) old = doc_element_children(arc, DOC_TAGS(DOC_POINT));
    doc_document_begin(document, merge_key);
    for (guint i = 0; i < points->len; i++) {
        const EdPoint *at = &g_array_index(points, EdPoint, i);
        DocElement *point =
            i < old->len ? old->pdata[i]
                         : doc_document_insert(document, arc, -1, doc_element_new(DOC_POINT, NULL));
        set_number(document, point, FIELD_X, at->x > 0 ? round(at->x) : 0);
        set_number(document, point, FIELD_Y, at->y);
    }
    for (guint i = points->len; i < old->len; i++)
        doc_document_remove(document, old->pdata[i]);
    doc_document_end(document);
}

/* ---- Plots --------------------------------------------------------------------------------- */

DocElement *ed_add_step(DocDocument *document, DocElement *plot, const char *title)
{
    g_autofree char *id = doc_fresh_id(document, DOC_STEP);
    return doc_document_insert(document, plot, -1,
                               doc_element_new(DOC_STEP, FIELD_ID, id, FIELD_TITLE, title, NULL));
}

DocElement *ed_add_plot(DocDocument *document, DocElement *director, const char *title)
{
    g_autofree char *id = doc_id_from_words(document, DOC_PLOT, title);
    doc_document_begin(document, NULL);
    DocElement *plot = doc_document_insert(
        document, director, -1,
        doc_element_new(DOC_PLOT, FIELD_ID, id, FIELD_TITLE, title, FIELD_ONCE, "true", NULL));
    ed_add_step(document, plot, _("How it begins"));
    doc_document_end(document);
    return plot;
}

GPtrArray *ed_plot_role_names(DocDocument *document)
{
    GPtrArray *names = g_ptr_array_new();
    DOC_FOR_CHILDREN (plot, ed_director_of(document), DOC_TAGS(DOC_PLOT))
        doc_add_distinct(names, plot, DOC_TAGS(DOC_ROLE), FIELD_NAME);
    for (guint i = 0; i < names->len; i++)
        names->pdata[i] = (gpointer)doc_element_get(names->pdata[i], FIELD_NAME);
    return names;
}
