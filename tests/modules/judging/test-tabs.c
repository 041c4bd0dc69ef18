/* Examples and soft ranges in the editor: edits, warnings, menus, merging and the Why tab. */
#include "bench.h"

#include "core/document/edit/copies.h"
#include "core/document/edit/fields.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/references.h"
#include "core/merge/merge.h"
#include "core/modules/judging/shape.h"
#include "core/modules/judging/table.h"
#include "core/wording/sentences/sentence.h"
#include "core/wording/sentences/words.h"

#define EXAMPLE(ref, bullets)                                           \
    "<example ref='" ref "'><seen name='bullets' value='" bullets "'/>" \
    "<seen name='foe' value='bo'/></example>"
#define DUEL(examples)                                                                                      \
    "<story format='2'><variable id='foe' type='character' value='bo'/><kind id='k'>"                       \
    "<attribute id='bullets' value='4'/></kind><character id='al' kind='k' tree='t'/>"                      \
    "<character id='bo' kind='k'/><tree id='t' root='d'><decision id='d'>"                                  \
    "<aspect name='bullets' is='self.bullets'/><aspect name='foe' is='foe'/>"                               \
    "<link ref='shoot'/><link ref='flee'/>" EXAMPLE("shoot", "5") EXAMPLE("flee", "1") examples             \
        "</decision><action id='shoot'><say>Bang.</say></action><action id='flee'><say>Bye.</say></action>" \
        "<action id='hide'/></tree></story>"
#define RANGES(weight)                                                                                             \
    "<story format='2'><kind id='k'><attribute id='health' value='40'/><attribute id='armed' type='bool'/></kind>" \
    "<character id='al' kind='k' tree='t'/>"                                                                       \
    "<range id='hurt' title='I am hurt' of='self.health' to='30' soft='40'/>"                                      \
    "<range id='home' title='I am home' of='self.x' to='1'/><tree id='t' root='d'><decision id='d'>"               \
    "<link ref='rest' weight='" weight                                                                             \
    "'/></decision><action id='rest'><say>Ah.</say></action></tree></story>"

static char *problems_of(DocDocument *document)
{
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
    GPtrArray *problems = doc_check_problems(check);
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < problems->len; i++)
        ed_append_item(all, "\n", ((DocProblem *)problems->pdata[i])->message);
    return g_string_free(all, FALSE);
}

static guint count(DocElement *story, DocTag tag)
{
    guint found = 0;
    DOC_FOR_ALL (element, story, DOC_TAGS(tag))
        found++;
    return found;
}

static void test_warnings(void)
{
    g_autoptr(DocDocument) document =
        support_open(DUEL(EXAMPLE("flee", "5.0") EXAMPLE("hide", "3") EXAMPLE("flee", "1")));
    g_autofree char *problems = problems_of(document);
    assert_contains(problems, "Examples 1 and 3 contradict");
    assert_contains(problems, "Example 4 leads nowhere");
    g_assert_null(strstr(problems, " 5 "));

    DocElement *foe = doc_document_find(document, "foe");
    doc_document_set(document, foe, FIELD_TYPE, "text");
    doc_document_set(document, foe, FIELD_VALUES, "rat bat");
    g_autofree char *more = problems_of(document);
    assert_contains(more, "“foe” is never “bo”");
}

static void test_edits(void)
{
    g_autoptr(DocDocument) document = support_open(DUEL(""));
    DocElement *story = doc_document_story(document);
    DocElement *decision = doc_document_find(document, "d");
    g_autoptr(GPtrArray) uses = doc_find_uses(document, doc_document_find(document, "bo"));
    g_assert_cmpuint(uses->len, ==, 3);
    g_assert_true(doc_rename(document, doc_document_find(document, "bo"), "bob", NULL));
    g_assert_true(doc_rename(document, doc_document_find(document, "flee"), "run", NULL));
    g_assert_true(
        doc_rename(document, doc_element_find(decision, DOC_ASPECT, "foe"), "enemy", NULL));
    assert_contains(support_xml(document), "<seen name=\"enemy\" value=\"bob\"/>");
    assert_contains(support_xml(document), "<example ref=\"run\">");

    DocElement *link = doc_element_first(decision, DOC_TAGS(DOC_LINK));
    g_assert_false(doc_field_fits(document, link, FIELD_WEIGHT));
    doc_set_field(document, link, FIELD_REF, "hide");
    assert_contains(support_xml(document), "<example ref=\"hide\">");
    doc_document_undo(document);

    g_autoptr(DocElement) copy = doc_copy(document, doc_element_parent(decision), NULL);
    const DocElement *twin = doc_element_first(copy, DOC_TAGS(DOC_DECISION));
    g_assert_cmpstr(doc_element_get(doc_element_first(twin, DOC_TAGS(DOC_EXAMPLE)), FIELD_REF), ==,
                    doc_element_get(doc_element_first(twin, DOC_TAGS(DOC_LINK)), FIELD_REF));

    doc_delete(document, doc_element_find(decision, DOC_ASPECT, "bullets"));
    g_assert_cmpuint(count(story, DOC_SEEN), ==, 2);
    doc_delete(document, doc_document_find(document, "shoot"));
    g_assert_cmpuint(count(story, DOC_EXAMPLE), ==, 1);
}

static void test_merging(void)
{
    g_autoptr(DocDocument) base = support_open(DUEL(""));
    g_autoptr(DocDocument) ours = support_open(DUEL(EXAMPLE("flee", "2")));
    g_autoptr(DocDocument) theirs = support_open(DUEL(EXAMPLE("flee", "0")));
    g_autoptr(DocElement) merged = merge_stories(doc_document_story(base), doc_document_story(ours),
                                                 doc_document_story(theirs), NULL);
    g_assert_cmpuint(count(merged, DOC_CONFLICT), ==, 0);
    g_assert_cmpuint(count(merged, DOC_EXAMPLE), ==, 4);
}

static void test_correcting(void)
{
    g_auto(Bench) bench = open_tab(DUEL(""), ed_why_new);
    DocElement *story = doc_document_story(bench.document);
    play_lines(&bench, 1);
    g_assert_true(says(&bench, "88% like example 1; my bullets: 4 here, 5 there"));
    g_assert_true(says(
        &bench, "another is taken ahead of it; 63% like example 2; my bullets: 4 here, 1 there"));

    gtk_widget_activate_action(bench.tab, "why.correct", "u", 1);
    reload(&bench);
    g_assert_true(says(&bench, "al chose “Bye.” at “D”") && says(&bench, "100% like example 3"));
    gtk_widget_activate_action(bench.tab, "why.correct", "u", 0);
    reload(&bench);
    g_assert_true(says(&bench, "al chose “Bang.” at “D”"));
    g_assert_cmpuint(count(story, DOC_EXAMPLE), ==, 3);
    doc_document_undo(bench.document);
    doc_document_undo(bench.document);
    g_assert_cmpuint(count(story, DOC_EXAMPLE), ==, 2);
    g_assert_false(doc_document_get_can_undo(bench.document));
}

static void test_blank_examples(void)
{
    g_auto(Bench) bench = open_tab(DUEL("<example ref='flee'/>"), ed_why_new);
    g_autofree char *problems = problems_of(bench.document);
    assert_contains(problems, "Example 3 is blank");
    play_lines(&bench, 1);
    gtk_widget_activate_action(bench.tab, "why.correct", "u", 0);
    g_assert_null(strstr(support_xml(bench.document), "<example ref=\"flee\"/>"));
    g_assert_cmpuint(count(doc_document_story(bench.document), DOC_EXAMPLE), ==, 3);
}

static void test_degrees(void)
{
    g_auto(Bench) bench = open_tab(RANGES("hurt and home"), ed_why_new);
    g_autofree char *words = ed_words_weight(bench.document, "hurt and not home");
    g_assert_cmpstr(words, ==, "as far as I am hurt and I am not home");
    play_lines(&bench, 1);
    g_assert_true(says(&bench, "weight 0.75: “I am hurt” is 75% so, “I am home” is 100% so"));
    g_assert_true(
        doc_rename(bench.document, doc_document_find(bench.document, "hurt"), "sore", NULL));
    assert_contains(support_xml(bench.document), "weight=\"sore and home\"");
}

/* Whatever is taken from the menus, starting from a range, is a weight. */
static void test_menus(void)
{
    g_autoptr(DocDocument) document = support_open(RANGES("hurt"));
    DocElement *link = doc_element_first(doc_document_find(document, "d"), DOC_TAGS(DOC_LINK));
    const EdSpot spot = ed_spot(document, link, FIELD_WEIGHT);
    g_autoptr(GHashTable) offered = ed_table_new(NULL);
    static const char *const weights[] = {"1", "hurt", "hurt and home",
                                          "2 * (not hurt or self.armed)"};
    for (gsize i = 0; i < G_N_ELEMENTS(weights); i++) {
        g_autoptr(EdSentence) sentence = ed_sentence_new(&spot, weights[i]);
        g_assert_true(ed_sentence_is_whole(sentence));
        for (guint j = 0; j < sentence->pieces->len; j++) {
            g_autoptr(GPtrArray) options = ed_options_new();
            if (ed_piece_has_menu(sentence->pieces->pdata[j]))
                ed_piece_options(sentence->pieces->pdata[j], options, "");
            for (guint k = 0; k < options->len; k++) {
                const EdOption *option = options->pdata[k];
                if (option->prompt || !*option->value ||
                    !g_hash_table_add(offered, g_strdup(option->value)))
                    continue;
                doc_document_set(document, link, FIELD_WEIGHT, option->value);
                g_autofree char *problems = problems_of(document);
                if (strstr(problems, "is needed"))
                    g_error("%s: %s", option->value, problems);
            }
        }
    }
    static const char *const wanted[] = {"home", "not hurt", "hurt and home", "hurt or home",
                                         "hurt * home"};
    for (gsize i = 0; i < G_N_ELEMENTS(wanted); i++)
        g_assert_true(g_hash_table_contains(offered, wanted[i]));
}

static void test_shape(void)
{
    g_autoptr(DocDocument) document = support_open(RANGES("hurt"));
    DocElement *range = doc_document_find(document, "hurt");
    g_autoptr(GArray) points = ed_range_points(range);
    g_assert_cmpuint(points->len, ==, 2);
    g_array_prepend_vals(points, (EdPoint[]){{5, 0}, {10, 1}}, 2);
    ed_range_draw(document, range, points, NULL);
    assert_contains(support_xml(document), "from=\"10\" to=\"30\" soft=\"5\" above=\"40\"");
    ed_range_reshape(document, range, ED_RANGE_HIGH);
    assert_contains(support_xml(document), "from=\"52.5\" soft=\"30\"/>");
    ed_range_reshape(document, range, ED_RANGE_LOW);
    assert_contains(support_xml(document), "of=\"self.health\" to=\"22.5\" soft=\"30\"/>");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    adw_init();
    g_test_add_func("/examples/warnings", test_warnings);
    g_test_add_func("/examples/edits", test_edits);
    g_test_add_func("/examples/merging", test_merging);
    g_test_add_func("/examples/correcting", test_correcting);
    g_test_add_func("/examples/blank", test_blank_examples);
    g_test_add_func("/ranges/degrees", test_degrees);
    g_test_add_func("/ranges/menus", test_menus);
    g_test_add_func("/ranges/shape", test_shape);
    return g_test_run();
}
