/* The Director tab, and what Why and Why Not say of the director. */
#include "bench.h"

#include "core/modules/directing/views.h"
#include "ui/modules/directing/director-tab.h"

static const char party[] =
    "<story format='2'><variable id='heat' title='Heat'/><event id='ring' title='Ring'/>"
    "<kind id='guest'><attribute id='trust' title='trust'/></kind>"
    "<character id='ada' kind='guest' name='Ada'><start name='trust' value='1'/></character>"
    "<character id='bo' kind='guest' name='Bo'><start name='trust' value='3'/></character>"
    "<scene id='row' title='Row' root='r'><action id='r'><narrate>Row.</narrate>"
    "<add name='heat' by='2'/></action></scene>"
    "<scene id='secret' title='Secret' root='s'><role name='pal'/>"
    "<action id='s'><say>Psst.</say><emit event='ring' to='ada'/><link ref='shy'/></action>"
    "<action id='shy'><if when='true' once='true'><fail/></if><link ref='tell'/></action>"
    "<action id='tell' peak='true'><say>So.</say></action></scene>"
    "<scene id='phone' title='Phone' root='p'><action id='p'><narrate>Brr.</narrate></action></scene>"
    "<director><arc of='heat'><point x='0' y='0'/><point x='10' y='10'/></arc>"
    "<beat scene='row' once='true'/><beat scene='phone' event='ring' once='true'/>"
    "<plot id='pact' title='Pact' when='heat > 1' once='true'><role name='pal' score='pal.trust'/>"
    "<step id='swear' title='Swear'><beat scene='secret'/></step></plot></director></story>";

/* Whether the words are a part of some label. */
static gboolean tells(GtkWidget *widget, const char *words)
{
    gboolean is_found =
        GTK_IS_LABEL(widget) && strstr(gtk_label_get_text(GTK_LABEL(widget)), words);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !is_found;
         child = gtk_widget_get_next_sibling(child))
        is_found = tells(child, words);
    return is_found;
}

static void test_director(void)
{
    g_auto(Bench) bench = open_tab(party, ed_director_tab_new);
    g_assert_true(ed_run_has_director(bench.run));
    g_assert_true(tells(bench.tab, "Heat is 0, and the arc wants 0."));
    g_assert_true(tells(bench.tab, "raises Heat by 2, to end 1 from the arc"));
    g_assert_true(tells(bench.tab, "it only breaks in, on the event “Ring”"));
    g_assert_true(tells(bench.tab, "its plot, “Pact”, cannot begin now"));

    play_lines(&bench, 2);
    g_assert_true(tells(bench.tab, "“Secret” is playing."));
    g_assert_true(tells(bench.tab, "it has been played, and comes only once"));
    g_assert_true(tells(bench.tab, "at step 1 of 1, “Swear”"));
    g_assert_true(
        tells(bench.tab, "Pal: Bo, who scored best when cast, with 3 (the others now have Ada 1)"));
    g_autoptr(EdDirectorView) view = ed_director_view_new(bench.run);
    g_assert_cmpuint(view->run->len, ==, 3);
    g_assert_cmpfloat(g_array_index(view->run, EdPoint, 0).y, ==, 0);
    g_assert_cmpfloat(g_array_index(view->run, EdPoint, 1).y, ==, 2);
}

static void test_step_being_served(void)
{
    g_auto(Bench) bench = open_tab(
        "<story format='2'><scene id='a' root='x'><action id='x'><narrate>One.</narrate>"
        "<narrate>Two.</narrate></action></scene><director><plot id='pact'><step id='swear'>"
        "<beat scene='a'/><beat scene='b'/></step></plot></director>"
        "<scene id='b' root='y'><action id='y'><narrate>One.</narrate><narrate>Two.</narrate>"
        "</action></scene></story>",
        ed_director_tab_new);
    g_assert_true(tells(bench.tab, "50%"));
    play_lines(&bench, 1);
    g_assert_true(tells(bench.tab, "it is under way now"));
    g_assert_true(tells(bench.tab, "another scene is serving its step"));
    g_assert_false(tells(bench.tab, "100%") || tells(bench.tab, "it waits"));
}

static void test_only_with_a_director(void)
{
    g_auto(Bench) bench =
        open_tab("<kind id='k'/><character id='a' kind='k'/>", ed_director_tab_new);
    g_assert_false(ed_run_has_director(bench.run));
}

static void look_back_for(Bench *bench, const char *words)
{
    for (int i = 0; i < 20 && !tells(bench->tab, words); i++)
        click(bench, "Earlier choice");
    g_assert_true(tells(bench->tab, words));
}

static void test_why(void)
{
    g_auto(Bench) bench = open_tab(party, ed_why_new);
    play_lines(&bench, 5);
    look_back_for(&bench, "The director chose “Secret” again, as it had been broken off");
    g_assert_false(gtk_widget_get_sensitive(look(bench.tab, GTK_TYPE_MENU_BUTTON, NULL)));
    look_back_for(&bench, "The director mixed in “Phone”, on the event “Ring”");
    g_assert_false(tells(bench.tab, "Something missing"));
    look_back_for(&bench, "The director chose “Secret” (Heat is 2, and the arc wants 2)");
    g_assert_true(tells(bench.tab, "Pal: Bo, who scored best"));
}

static void test_why_not(void)
{
    g_auto(Bench) bench = open_tab(party, ed_why_not_new);
    ed_context_select(bench.context, doc_document_find(bench.document, "tell"));
    settle(&bench);
    g_assert_true(tells(bench.tab, "Heat (0) is not above 1"));
    play_lines(&bench, 2);
    ed_context_select(bench.context, doc_document_find(bench.document, "r"));
    settle(&bench);
    g_assert_true(tells(bench.tab, "“Row” has been played, and comes only once"));
}

static const char tussle[] =
    "<story format='2'><variable id='coins' title='Coins' value='1'/><kind id='k'/>"
    "<character id='ada' kind='k' name='Ada'/><character id='bo' kind='k' name='Bo'/>"
    "<motive id='duty' title='Duty' norm='true'/>"
    "<scene id='shop' root='spend'><role name='one' is='ada'/><role name='two' is='bo'/>"
    "<action id='spend' title='Spend' instead='grab'><add name='coins' by='-1'/></action>"
    "<action id='grab' title='Grab' by='one'><say>Mine.</say><link ref='block'/></action>"
    "<action id='block' title='Block' by='two' motives='duty' opposes='grab'><say>No.</say>"
    "<done><say>So.</say></done></action></scene>"
    "<scene id='ferry' title='Ferry' root='pay'><action id='pay'/></scene>"
    "<director><beat scene='shop' once='true'/><safeguard holds='coins > 0' until='ferry'/>"
    "</director></story>";

static void test_why_of_rulings(void)
{
    g_auto(Bench) bench = open_tab(tussle, ed_why_new);
    play_lines(&bench, 3);
    g_assert_true(tells(bench.tab, "“Block” (Bo) wins against “Grab” (Ada)"));
    look_back_for(&bench, "“Spend” gives way to “Grab”");
}

static void test_why_not_of_rulings(void)
{
    g_auto(Bench) bench = open_tab(tussle, ed_why_not_new);
    ed_context_select(bench.context, doc_document_find(bench.document, "spend"));
    settle(&bench);
    g_assert_true(tells(bench.tab, "The way to “Spend” is blocked in 1 place"));
    g_assert_true(tells(bench.tab, "it would spoil “Ferry”"));
    ed_context_select(bench.context, doc_document_find(bench.document, "block"));
    settle(&bench);
    g_assert_true(tells(bench.tab, "Tries to stop “Grab”"));
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    adw_init();
    g_test_add_func("/director", test_director);
    g_test_add_func("/step-being-served", test_step_being_served);
    g_test_add_func("/only-with-a-director", test_only_with_a_director);
    g_test_add_func("/why", test_why);
    g_test_add_func("/why-not", test_why_not);
    g_test_add_func("/why-of-rulings", test_why_of_rulings);
    g_test_add_func("/why-not-of-rulings", test_why_not_of_rulings);
    return g_test_run();
}
