/* Whatever is renamed, a directed story plays as before, and whatever is deleted leaves no more to
 * mend than expressions. */
#include "seat.h"

#include "core/compare/changes.h"
#include "core/document/edit/declarations.h"
#include "core/document/edit/names.h"
#include "core/document/edit/references.h"
#include "core/modules/directing/edits.h"

/* Nothing is left to chance, since a new id may draw other numbers. */
static const char *const ferry[] = {
    "<story format='2'><variable id='heat'/><variable id='coins' value='1'/>"
    "<kind id='guest'><attribute id='trust'/></kind>"
    "<character id='me' kind='guest' name='Me' player='true'/>"
    "<character id='ada' kind='guest' name='Ada'><start name='trust' value='1'/></character>"
    "<character id='bo' kind='guest' name='Bo'><start name='trust' value='3'/></character>"
    "<motive id='greed' weight='self.trust'/><motive id='duty' norm='true' when='heat > 0'/>"
    "<function id='chum' returns='character' expr=\"cast_as(('pal'))\"/>"
    "<event id='ring'><param name='caller' type='character'/><param name='rings' type='number'/>"
    "<onlooker name='Caller' where='self == caller'/><onlooker name='Other'/>"
    "<link ref='blush' as='Caller'/></event>"
    "<graph id='reacting'><action id='blush' type='simple'><narrate>{caller} blushes.</narrate>"
    "</action></graph>"
    "<graph id='finds'><action id='find_coin'><narrate>A coin.</narrate>"
    "<add name='coins' by='1'/></action></graph>",

    "<scene id='secret' root='tell'><role name='pal'/><role name='foe'/>"
    "<action id='tell' by='pal' peak='true'><add name='heat' by='1'/>"
    "<narrate>{pal}, {foe}, {chum()}, {if(plays(ada, 'foe'), 'Ada', 'nobody')}.</narrate>"
    "<emit event='ring' to='ada'><with name='caller' is='ada'/><with name='rings' is='2'/></emit>"
    "<link ref='spend'/></action>"
    "<action id='spend' instead='keep'><narrate>Spent.</narrate><add name='coins' by='-1'/></action>"
    "<action id='keep'><narrate>Kept.</narrate></action></scene>"
    "<scene id='phone' root='answer'><param name='rings' type='number'/><param name='from' type='character'/>"
    "<role name='foe'/><action id='answer'><narrate>{foe} hears {from} {rings} times.</narrate>"
    "</action></scene>"
    "<scene id='tussle' root='grab'><role name='pal'/><role name='rival'/>"
    "<action id='grab' by='pal' motives='greed'><narrate>{chum()} grabs.</narrate>"
    "<link ref='block'/></action>"
    "<action id='block' by='rival' motives='duty greed' opposes='grab'>"
    "<done><narrate>{rival} wins.</narrate></done><link ref='sulk' on='failed'/></action>"
    "<action id='sulk'><narrate>{rival} loses.</narrate></action></scene>"
    "<scene id='nap' root='snore'><role name='pal' score='-pal.trust'/>"
    "<action id='snore'><narrate>{chum()} naps.</narrate></action></scene>"
    "<scene id='ferry' root='pay'><action id='pay'><narrate>{coins} left.</narrate>"
    "<finish outcome='over'/></action></scene>",

    "<director rest='min(heat, 1)' ending='ferry' when='heat &lt; 9'>"
    "<arc of='heat' pull='coins'><point x='0' y='0'/></arc>"
    "<beat scene='phone' event='ring' when='caller == ada' weight='rings'>"
    "<with name='from' is='caller'/></beat>"
    "<beat scene='nap' when='plot_ended(pact) and not in_plot(pact)' once='true'/>"
    "<beat scene='ferry' when='times(nap) > 0'/>"
    "<plot id='pact' when='heat == 0' once='true'><role name='pal' score='pal.trust'/>"
    "<role name='foe' where='foe != me and foe != pal'/>"
    "<step id='swear'><beat scene='secret' when='pal.trust > 0' cooldown='heat'/></step>"
    "<step id='fall_out'><beat scene='tussle' when=\"plays(pal, 'pal')\">"
    "<with name='rival' is='foe'/></beat></step></plot>"
    "<safeguard holds='coins >= 1' until='ferry'/>",
};

static DocDocument *open_ferry(void)
{
    g_autofree char *xml = g_strconcat(
        ferry[0], ferry[1], ferry[2],
        support_has_module("planning")
            ? "<safeguard holds='coins + heat > 0' until='ferry' using='finds' by='bo'/>"
            : "",
        support_has_module("judging")
            ? "<aspect name='Who' is='chum()'/><example ref='pact'><seen name='Who' value='bo'/>"
              "</example>"
            : "",
        "</director></story>", NULL);
    return support_open(xml);
}

static char *play(DocDocument *document)
{
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
    for (guint i = 0; i < doc_check_problems(check)->len; i++) {
        const DocProblem *problem = doc_check_problems(check)->pdata[i];
        if (problem->is_error)
            g_error("%s in:\n%s", problem->message, support_xml(document));
    }
    g_autoptr(Seat) seat = seat_watch(check, 1, NULL, NULL);
    return g_strdup(seat->transcript->str);
}

static GPtrArray *list_named(DocDocument *document)
{
    GPtrArray *named = g_ptr_array_new();
    DocElement *story = doc_document_story(document);
    for (DocElement *e = story; e; e = doc_element_next(e, story)) {
        const char *field = doc_name_field(doc_element_tag(e));
        if ((field && doc_element_get(e, field)) ||
            doc_element_is(e, DOC_TAGS(DOC_ONLOOKER, DOC_ASPECT)))
            g_ptr_array_add(named, e);
    }
    return named;
}

static void test_renaming(void)
{
    g_autoptr(DocDocument) document = open_ferry();
    g_autofree char *expected = play(document);
    g_assert_cmpstr(expected, ==,
                    "[Bo, Ada, Bo, Ada.]\n[Ada hears Ada 2 times.]\n[Kept.]\n[Ada blushes.]\n"
                    "[Bo grabs.]\n[Ada wins.]\n[Me naps.]\n[1 left.]\n");
    g_autoptr(GPtrArray) named = list_named(document);
    g_autoptr(GRand) rand = g_rand_new_with_seed(18);
    for (guint i = 0; i < 3 * named->len; i++) {
        /* Each by itself, and then one after another. */
        const guint index = i < named->len ? i : (guint)g_rand_int_range(rand, 0, (int)named->len);
        g_autofree char *name = g_strdup_printf("name%u", i);
        g_assert_true(doc_rename(document, named->pdata[index], name, NULL));
        g_autofree char *transcript = play(document);
        if (!g_str_equal(transcript, expected))
            g_error("“%s” plays\n%s%s", name, transcript, support_xml(document));
        if (i < named->len)
            doc_document_undo(document);
    }
}

static DocElement *role_of(DocDocument *document, const char *holder, const char *name)
{
    return doc_element_find(doc_document_find(document, holder), DOC_ROLE, name);
}

static void test_asking_who_plays(void)
{
    g_autoptr(DocDocument) before = open_ferry();
    g_autoptr(DocDocument) document = open_ferry();
    g_assert_false(doc_rename(document, role_of(document, "nap", "pal"), "rival", NULL));
    g_assert_true(doc_rename(document, role_of(document, "nap", "pal"), "ally", NULL));
    g_assert_null(strstr(support_xml(document), "pal"));
    g_autoptr(CmpChanges) changes = cmp_changes_new(before, document);
    g_autofree char *list = cmp_changes_text(changes);
    g_assert_null(strstr(list, "lays"));
}

static void test_details_of_the_event(void)
{
    g_autoptr(DocDocument) document = open_ferry();
    const DocElement *beat = doc_element_first(ed_director_of(document), DOC_TAGS(DOC_BEAT));
    g_autoptr(GPtrArray) details = doc_scope_parameters(document, beat);
    g_assert_cmpuint(details->len, ==, 2);
    /* It would otherwise come in its turn, with nothing having happened. */
    doc_delete(document, doc_document_find(document, "ring"));
    g_assert_false(doc_document_contains(document, beat));
}

static gboolean is_the_designers(const DocProblem *problem)
{
    const DocTag tag = doc_element_tag(problem->element);
    const DocField *field = problem->field ? doc_shape_field(tag, problem->field) : NULL;
    if (field && doc_element_get(problem->element, field->name))
        return field->type == DOC_FIELD_EXPRESSION || field->type == DOC_FIELD_LINE ||
               field->type == DOC_FIELD_LITERAL;
    /* Something is empty that must not be. */
    return TRUE;
}

static void test_deleting(void)
{
    g_autoptr(DocDocument) document = open_ferry();
    const char *whole = support_xml(document);
    g_autoptr(GPtrArray) named = list_named(document);
    for (guint i = 0; i < named->len; i++) {
        doc_delete(document, named->pdata[i]);
        g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
        for (guint j = 0; j < doc_check_problems(check)->len; j++) {
            const DocProblem *problem = doc_check_problems(check)->pdata[j];
            if (problem->is_error && !is_the_designers(problem))
                g_error("%s in:\n%s", problem->message, support_xml(document));
        }
        doc_document_undo(document);
        g_assert_cmpstr(support_xml(document), ==, whole);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/names/renaming", test_renaming);
    g_test_add_func("/names/asking-who-plays", test_asking_who_plays);
    g_test_add_func("/names/details-of-the-event", test_details_of_the_event);
    g_test_add_func("/names/deleting", test_deleting);
    return g_test_run();
}
