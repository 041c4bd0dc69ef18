/* Editing a director, with no window. */
#include "support.h"

#include "core/compare/changes.h"
#include "core/document/edit/children.h"
#include "core/document/edit/copies.h"
#include "core/document/edit/extraction.h"
#include "core/document/edit/flow.h"
#include "core/document/edit/references.h"
#include "core/document/edit/speakers.h"
#include "core/document/edit/uses.h"
#include "core/document/reading.h"
#include "core/merge/merge.h"
#include "core/modules/directing/edits.h"
#include "core/modules/directing/words.h"
#include "core/wording/sentences/routine-words.h"
#include "core/wording/sentences/sentence.h"

#define CAST                                                                               \
    "<story format='2' start='hello'><variable id='heat' title='Heat' max='5'/>"           \
    "<kind id='guest'><attribute id='trust'/></kind>"                                      \
    "<character id='ada' kind='guest'/><character id='bo' kind='guest'/>"                  \
    "<scene id='hello' root='h'><action id='h' runs='aside'/></scene>"                     \
    "<scene id='aside' root='a'><action id='a'><add name='heat' by='1'/></action></scene>" \
    "<scene id='toast' title='Toast' root='t'><role name='pal'/>"                          \
    "<action id='t' by='pal'><say id='cheers'>Cheers.</say></action></scene>"

static const char plotted[] =
    CAST "<director><beat scene='aside'/><plot id='pact' title='Pact'>"
         "<role name='pal' is='bo' where='pal.trust >= 0'/>"
         "<step id='swear' title='Swear'><beat scene='toast' when='pal.trust == 0'/></step>"
         "</plot></director></story>";

/* It lives until the test ends. */
static const char *problems_of(DocDocument *document)
{
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < doc_check_problems(check)->len; i++)
        ed_append_item(all, "\n", ((DocProblem *)doc_check_problems(check)->pdata[i])->message);
    g_test_queue_free(all->str);
    return g_string_free(all, FALSE);
}

static DocElement *add_director(DocDocument *document)
{
    DocElement *director = doc_document_insert(document, doc_document_story(document), -1,
                                               doc_element_new(DOC_DIRECTOR, NULL));
    ed_furnish_director(document, director, NULL);
    return director;
}

static void test_new_director(void)
{
    g_autoptr(DocDocument) document = support_open(CAST "</story>");
    g_autofree char *before = g_strdup(problems_of(document));
    DocElement *director = add_director(document);
    g_assert_cmpuint(doc_element_child_count(director), ==, 1);
    assert_contains(support_xml(document), "<beat scene=\"toast\" once=\"true\"/>");
    g_assert_cmpstr(problems_of(document), ==, before);

    DocElement *beat = ed_offer_new_scene(document, director, "A row");
    g_assert_nonnull(doc_element_find(doc_referred(document, beat, FIELD_SCENE), DOC_ROLE, "pal"));
    doc_document_undo(document);
    g_assert_null(doc_document_find(document, "a_row"));
    g_assert_cmpuint(doc_element_child_count(director), ==, 1);
}

static void test_arc(void)
{
    g_autoptr(DocDocument) document = support_open(CAST "</story>");
    DocElement *director = add_director(document);
    DocElement *arc = ed_add_arc(document, director, doc_document_find(document, "heat"));
    assert_contains(support_xml(document), "<point x=\"7\" y=\"4\"/>");
    assert_contains(problems_of(document), "No scene on offer changes this");
    ed_offer_scene(document, director, doc_document_find(document, "hello"));
    g_assert_cmpstr(problems_of(document), ==, "");

    g_autoptr(GArray) points = ed_arc_points(arc);
    g_array_index(points, EdPoint, 0).x = -3;
    g_array_index(points, EdPoint, 1).x = 400.4;
    ed_arc_draw(document, arc, g_array_set_size(points, 2), NULL);
    g_assert_cmpuint(doc_element_child_count(arc), ==, 2);
    g_assert_cmpstr(doc_element_get(doc_element_child(arc, 0), FIELD_X), ==, "0");
    g_assert_cmpstr(doc_element_get(doc_element_child(arc, 1), FIELD_X), ==, "400");

    /* Its points are not on the stage. */
    g_assert_cmpfloat(doc_element_number(doc_add_unplaced(document, DOC_PLACE, "Door"), FIELD_X), <,
                      100);
}

static void test_plot(void)
{
    g_autoptr(DocDocument) document = support_open(plotted);
    DocElement *plot = ed_add_plot(document, ed_director_of(document), "Feud");
    assert_contains(problems_of(document), "This step has no scene");
    doc_delete(document, doc_element_first(plot, DOC_TAGS(DOC_STEP)));
    assert_contains(problems_of(document), "This plot has no steps");

    DocElement *beat = ed_offer_new_scene(document, doc_document_find(document, "swear"), "Oath");
    DocElement *role = doc_element_find(doc_referred(document, beat, FIELD_SCENE), DOC_ROLE, "pal");
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(document);
    g_assert_true(doc_played_by(speakers, role) == doc_document_find(document, "bo"));
    g_autofree char *detail = ed_directing_detail(document, doc_document_find(document, "swear"));
    g_assert_cmpstr(detail, ==, "Toast, or Oath");
}

/* It would otherwise also come out of its plot's order. */
static void test_step_takes_over(void)
{
    g_autoptr(DocDocument) document = support_open(CAST "</story>");
    DocElement *director = add_director(document);
    DocElement *toast = doc_document_find(document, "toast");
    doc_document_set(document, ed_lone_offer(document, toast), FIELD_WHEN, "heat > 1");
    DocElement *step =
        doc_element_first(ed_add_plot(document, director, "Feud"), DOC_TAGS(DOC_STEP));
    const char *before = support_xml(document);
    ed_offer_scene(document, step, toast);
    g_assert_null(ed_lone_offer(document, toast));
    assert_contains(support_xml(document), "<beat scene=\"toast\" when=\"heat > 1\"/>");
    doc_document_undo(document);
    g_assert_cmpstr(support_xml(document), ==, before);
}

/* A plot's role and those that it fills are one, from whichever end it is renamed. */
static void test_renaming(gconstpointer holder)
{
    g_autoptr(DocDocument) document = support_open(plotted);
    DocElement *role = doc_element_find(doc_document_find(document, holder), DOC_ROLE, "pal");
    g_assert_true(doc_rename(document, role, "ally", NULL));
    g_assert_null(strstr(support_xml(document), "pal"));
    g_assert_true(doc_rename(document, doc_document_find(document, "toast"), "cheer", NULL));
    assert_contains(support_xml(document), "<beat scene=\"cheer\"");
    g_assert_null(strstr(problems_of(document), "ally"));
}

static void test_deleting(void)
{
    g_autoptr(DocDocument) document = support_open(plotted);
    DocElement *toast = doc_document_find(document, "toast");
    g_autoptr(GArray) uses = doc_list_uses(document, toast);
    g_assert_cmpuint(uses->len, ==, 1);
    g_assert_cmpint(g_array_index(uses, DocUse, 0).sort, ==, DOC_USE_STARTS);
    doc_delete(document, toast);
    g_assert_cmpuint(doc_element_child_count(doc_document_find(document, "swear")), ==, 0);
    assert_contains(problems_of(document), "This step has no scene");
}

static const char guarded[] =
    "<story format='2'><variable id='coins' value='1'/><graph id='talk'/>"
    "<scene id='shop' root='ask'><action id='ask'><narrate id='asked'>Buy?</narrate>"
    "<link ref='buy'/></action><action id='buy' peak='true' instead='keep'>"
    "<narrate id='bought'>Bought.</narrate><add name='coins' by='-1'/></action>"
    "<action id='keep'><narrate id='kept'>Kept.</narrate></action></scene>"
    "<routine id='day' root='nap'><action id='nap' takes='1' instead='doze'/><action id='doze'/>"
    "</routine><director><safeguard holds='coins > 0' until='shop'/></director></story>";

static DocElement *paste(DocDocument *document, const char *id, const char *page)
{
    g_autoptr(GPtrArray) cards = g_ptr_array_new();
    g_ptr_array_add(cards,
                    doc_document_insert(document, doc_document_find(document, page), -1,
                                        doc_copy(document, doc_document_find(document, id), NULL)));
    doc_settle_nodes(document, cards);
    return cards->pdata[0];
}

static void test_stand_ins(void)
{
    g_autoptr(DocDocument) document = support_open(guarded);
    const DocElement *beside = paste(document, "buy", "shop");
    g_assert_cmpstr(doc_element_get(beside, FIELD_INSTEAD), ==, "keep");
    g_assert_true(doc_element_bool(beside, FIELD_PEAK));
    const DocElement *away = paste(document, "buy", "talk");
    g_assert_null(doc_element_get(away, FIELD_INSTEAD));
    g_assert_null(doc_element_get(away, FIELD_PEAK));

    g_autoptr(DocReading) reading = doc_reading_new(document);
    const DocElement *before =
        doc_reading_line_before(reading, doc_document_find_line(document, "kept"));
    g_assert_cmpstr(doc_element_id(before), ==, "asked");

    g_autoptr(GPtrArray) half = g_ptr_array_new();
    g_ptr_array_add(half, doc_document_find(document, "nap"));
    const DocElement *culprit = NULL;
    assert_contains(
        doc_extraction_refusal(document, doc_document_find(document, "day"), half, &culprit),
        "Select both");
}

static void test_two_versions(void)
{
    g_autoptr(DocDocument) base = support_open(plotted);
    g_autoptr(DocDocument) ours = support_open(plotted);
    g_autoptr(DocDocument) theirs = support_open(plotted);
    ed_offer_scene(ours, ed_director_of(ours), doc_document_find(ours, "toast"));
    ed_add_arc(theirs, ed_director_of(theirs), NULL);
    doc_document_set(theirs, doc_element_first(ed_director_of(theirs), DOC_TAGS(DOC_BEAT)),
                     FIELD_WEIGHT, "3");
    g_autoptr(CmpChanges) changes = cmp_changes_new(base, ours);
    g_autofree char *list = cmp_changes_text(changes);
    assert_contains(list, "Scene on offer “Toast”");
    g_autoptr(CmpChanges) arc = cmp_changes_new(base, theirs);
    g_autofree char *points = cmp_changes_text(arc);
    assert_contains(points, "At tick: 0");
    g_assert_null(strstr(points, "Position"));

    g_autoptr(GPtrArray) conflicts = g_ptr_array_new();
    g_autoptr(DocElement) old = doc_element_copy(doc_document_story(base));
    g_autoptr(DocElement) one = doc_element_copy(doc_document_story(ours));
    g_autoptr(DocElement) other = doc_element_copy(doc_document_story(theirs));
    g_autoptr(DocDocument) merged = doc_document_new(merge_stories(old, one, other, conflicts));
    g_assert_cmpuint(conflicts->len, ==, 0);
    assert_contains(support_xml(merged), "<beat scene=\"aside\" weight=\"3\"/>");
    assert_contains(support_xml(merged), "<beat scene=\"toast\" once=\"true\"/>");
    assert_contains(support_xml(merged), "<arc of=\"tension\">");
}

static void test_scored_role(void)
{
    g_autoptr(DocDocument) document = support_open(plotted);
    DocElement *role = doc_element_first(doc_document_find(document, "toast"), DOC_TAGS(DOC_ROLE));
    const EdSpot spot = {.document = document, .owner = role, .tag = DOC_ROLE, .field = FIELD_IS};
    g_assert_cmpstr(ed_spot_unset(&spot), ==, "the first who fits");
    doc_document_set(document, role, FIELD_SCORE, "pal.trust");
    g_assert_cmpstr(ed_spot_unset(&spot), ==, "whoever scores best");
}

static void test_menus(void)
{
    g_autoptr(DocDocument) document = support_open(plotted);
    const EdSpot spot = ed_spot(document, doc_document_find(document, "t"), FIELD_WHEN);
    g_autoptr(EdSentence) sentence = ed_sentence_new(&spot, NULL);
    g_autoptr(GPtrArray) options = ed_options_new();
    g_autoptr(GString) values = g_string_new(NULL);
    ed_piece_options(sentence->pieces->pdata[sentence->pieces->len - 1], options, "");
    for (guint i = 0; i < options->len; i++)
        ed_append_item(values, "\n", ((EdOption *)options->pdata[i])->value);
    assert_contains(values->str, "in_plot(pact)");
    assert_contains(values->str, "plays(pal, 'pal')");
    assert_contains(values->str, "arc_wants()");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/a-new-director-offers-idle-scenes", test_new_director);
    g_test_add_func("/scored-role", test_scored_role);
    g_test_add_func("/arc", test_arc);
    g_test_add_func("/plot", test_plot);
    g_test_add_func("/a-step-takes-over-a-lone-offer", test_step_takes_over);
    g_test_add_data_func("/renaming/from-the-plot", "pact", test_renaming);
    g_test_add_data_func("/renaming/from-the-scene", "toast", test_renaming);
    g_test_add_func("/uses-and-deleting", test_deleting);
    g_test_add_func("/stand-ins", test_stand_ins);
    g_test_add_func("/compare-and-merge", test_two_versions);
    g_test_add_func("/menus", test_menus);
    return g_test_run();
}
