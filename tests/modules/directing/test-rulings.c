/* Editing and checking onlookers, safeguards and contests. */
#include "core/document/edit/references.h"
#include "core/modules/directing/rulings.h"
#include "pieces.h"

static void test_editing_onlookers(void)
{
    g_autoptr(DocDocument) document = support_story(SLAP);
    DocElement *event = doc_document_find(document, "e");
    DocElement *hurt = doc_element_find(event, DOC_ONLOOKER, "Hurt");
    g_assert_false(doc_rename(document, hurt, "Rest", NULL));
    g_assert_true(doc_rename(document, hurt, "The one hit", NULL));
    g_assert_true(
        doc_element_says(doc_element_first(event, DOC_TAGS(DOC_LINK)), FIELD_AS, "The one hit"));
    doc_delete(document, hurt);
    g_assert_true(doc_element_says(doc_element_first(event, DOC_TAGS(DOC_LINK)), FIELD_AS, "Rest"));
    DocElement *victim = ed_add_onlooker(document, event, "Victim");
    g_assert_true(victim == doc_element_first(event, DOC_TAGS(DOC_ONLOOKER)));
    g_assert_cmpstr(doc_element_get(victim, FIELD_WHERE), ==, "self == victim");
}

static void test_editing_references(void)
{
    g_autoptr(DocDocument) document = support_story(MOTIVES COIN KEPT("") TREE(
        "<action id='a' instead='jam' opposes='jam a' motives='need law'/>" JAM));
    DocElement *action = doc_document_find(document, "a");
    g_assert_true(doc_rename(document, doc_document_find(document, "jam"), "snag", NULL));
    g_assert_true(doc_rename(document, doc_document_find(document, "coins"), "gold", NULL));
    g_assert_cmpstr(doc_element_get(action, FIELD_INSTEAD), ==, "snag");
    const DocElement *director =
        doc_element_first(doc_document_story(document), DOC_TAGS(DOC_DIRECTOR));
    g_assert_true(doc_element_says(doc_element_first(director, DOC_TAGS(DOC_SAFEGUARD)),
                                   FIELD_HOLDS, "gold > 0"));
    for (const char *const *id = (const char *[]){"snag", "need", "end", NULL}; *id; id++)
        doc_delete(document, doc_document_find(document, *id));
    g_assert_null(doc_element_get(action, FIELD_INSTEAD));
    g_assert_cmpstr(doc_element_get(action, FIELD_OPPOSES), ==, "a");
    g_assert_cmpstr(doc_element_get(action, FIELD_MOTIVES), ==, "law");
    g_assert_false(ed_story_has_safeguards(document));
}

static char *problems_of(DocDocument *document)
{
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
    GPtrArray *problems = doc_check_problems(check);
    GString *messages = g_string_new(NULL);
    for (guint i = 0; i < problems->len; i++)
        ed_append_item(messages, "\n", ((DocProblem *)problems->pdata[i])->message);
    return g_string_free(messages, FALSE);
}

static void test_problems(void)
{
    static const char *const cases[][2] = {
        {MOTIVES, "Nothing is done for the motive"},
        {COIN TREE("<action id='a' instead='jam'/>" JAM), "there is no safeguard"},
        {COIN TREE("<action id='a' instead='a'/>"), "has a stand-in of its own"},
        {COIN TREE("<action id='a' instead='pay'/>"), "is on another page"},
        {MOTIVES COIN TREE("<action id='a' motives='law'/>"), "count for nothing"},
        {"<kind id='k'/>" RIVAL("al", "1", "") RIVAL("bo", "1", "opposes='al_a'"), "never clash"},
        {SCENE("<action id='a'>" OUTCOME "<link ref='b'/></action><action id='b' opposes='a'/>"),
         "happen whoever wins"},
        {SCENE("<action id='a'><link ref='b'/></action><action id='b' opposes='a'/>"),
         "the scene breaks off"},
        {SCENE("<action id='a' opposes='b'><link ref='b'/></action><action id='b' by='bo'/>"),
         "If “b” loses"},
        {SCENE("<action id='a'><link ref='b'/></action><action id='b' opposes='a'/>"),
         "the same character does both"},
        {SCENE(
             "<decision id='a'><link ref='b'/><link ref='c'/></decision><action id='b' opposes='c'/><action id='c'/>"),
         "neither leads to the other"},
        {"<event id='e'><onlooker name='A'/><onlooker name='B'/></event>", "Nobody is ever"},
        {"<event id='e'><onlooker name='A'/><onlooker name='A'/></event>", "already"},
        {COIN TREE("<action id='a'/>") "<event id='e'><link ref='a' as='A'/></event>",
         "has no onlooker"},
        {COIN KEPT("") TREE("<action id='a' instead='jam'/>" JAM), NULL},
        {"<kind id='k'/>" RIVAL("al", "1", "takes='2'") RIVAL("bo", "1", "opposes='al_a'"), NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DocDocument) document = support_story(cases[i][0]);
        g_autofree char *problems = problems_of(document);
        if (cases[i][1] ? !strstr(problems, cases[i][1])
                        : strstr(problems, "unreachable") || strstr(problems, "cannot fail"))
            g_test_fail_printf("Case %zu has: %s", i, problems);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/editing/onlookers", test_editing_onlookers);
    g_test_add_func("/editing/references", test_editing_references);
    g_test_add_func("/editing/problems", test_problems);
    return g_test_run();
}
