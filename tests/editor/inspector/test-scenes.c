/* The sheets of scenes and their cards, in a window. */
#include "bench.h"

static GtkWidget *named(Bench *bench, GType type, const char *name)
{
    return bench_named(bench->inspector, type, name);
}

/* Searches a menu for what is not there, which its row then makes. */
static void make(Bench *bench, const char *name, const char *words, const char *row)
{
    bench_wait_for_frames(bench);
    GtkWidget *menu = named(bench, GTK_TYPE_MENU_BUTTON, name);
    g_ptr_array_unref(bench_open(menu));
    gtk_editable_set_text(GTK_EDITABLE(bench_named(menu, GTK_TYPE_SEARCH_ENTRY, "Search")), words);
    bench_click(bench_named(menu, GTK_TYPE_BUTTON, row));
}

static void test_own_fields(Bench *bench, gconstpointer unused)
{
    static const char *const of_talk[] = {"What it does to the conversation", "The turn goes to",
                                          "Always ask the player"};
    static const char *const of_scenes[] = {"Who chooses next", "Waits until", "While it waits"};
    for (int is_card = 0; is_card < 2; is_card++) {
        bench_select(bench, is_card ? "welcome" : "name_price");
        bench_unfold(bench);
        for (gsize i = 0; i < G_N_ELEMENTS(of_talk); i++) {
            g_assert_cmpint(named(bench, GTK_TYPE_WIDGET, of_talk[i]) != NULL, ==, !is_card);
            g_assert_cmpint(bench_shows(bench->inspector, of_scenes[i]), ==, is_card);
        }
    }
}

static void test_speakers(Bench *bench, gconstpointer unused)
{
    DocElement *card = bench_select(bench, "count_out");
    bench_choose(bench, "Speaker", "Veli");
    make(bench, "Speaker", "Old Tom", "New character: “Old Tom”");
    const DocElement *role =
        doc_element_find(bench_find(bench, "till"), DOC_ROLE, doc_element_get(card, "by"));
    assert_field(doc_referred(bench->document, role, "is"), "name", "Old Tom");
    g_assert_cmpuint(bench_errors(bench), ==, 0);

    doc_document_undo(bench->document);
    role = doc_element_find(bench_find(bench, "till"), DOC_ROLE, doc_element_get(card, "by"));
    assert_field(role, "is", "veli");
}

static void test_lock(Bench *bench, gconstpointer unused)
{
    bench_select(bench, "persuade");
    const DocElement *link = doc_element_child(bench_find(bench, "topics"), 1);
    gtk_switch_set_active(GTK_SWITCH(named(bench, GTK_TYPE_SWITCH, "Show it locked")), TRUE);
    bench_settle();
    assert_field(link, "shown", "always");
    g_assert_cmpstr(bench_focus_name(bench), ==, "Why it is locked");
    bench_type(bench_focus(bench, "Why it is locked"), "Too shy");

    /* The reason may have been translated, so it outlasts the lock. */
    gtk_switch_set_active(GTK_SWITCH(named(bench, GTK_TYPE_SWITCH, "Show it locked")), FALSE);
    assert_field(link, "shown", NULL);
    assert_field(link, "hint", "Too shy");
}

static void test_calls(Bench *bench, gconstpointer unused)
{
    DocElement *card = bench_select(bench, "taste");
    make(bench, "Runs the scene", "Kiosk", "New scene: “Kiosk”");
    assert_field(card, "runs", "kiosk");
    g_assert_null(doc_element_find(card, DOC_WITH, "sum"));
    bench_choose(bench, "Runs the scene", "Till");
    g_assert_nonnull(doc_element_find(card, DOC_WITH, "sum"));
    g_assert_cmpuint(bench_errors(bench), ==, 0);
}

static void test_links_stay_inside(Bench *bench, gconstpointer unused)
{
    static const char *const cases[][4] = {
        {"welcome", "Add what follows", "Till", "Ask the price"},
        {"name_price", "Add a reply", "Ask the price", "Topics"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        bench_select(bench, cases[i][0]);
        bench_wait_for_frames(bench);
        GtkWidget *menu = named(bench, GTK_TYPE_MENU_BUTTON, cases[i][1]);
        g_ptr_array_unref(bench_open(menu));
        g_assert_nonnull(bench_named(menu, GTK_TYPE_BUTTON, cases[i][2]));
        g_assert_null(bench_named(menu, GTK_TYPE_BUTTON, cases[i][3]));
        gtk_menu_button_popdown(GTK_MENU_BUTTON(menu));
    }
}

static void test_new_stage(Bench *bench, gconstpointer unused)
{
    DocElement *card = bench_select(bench, "persuade");
    make(bench, "Move: “done”", "ring found", "New stage: “ring found”");
    assert_field(doc_element_first(card, DOC_TAGS(DOC_SET)), "to", "'ring_found'");
    assert_field(bench_find(bench, "errand"), "values", "not_started started ring_found done");
    g_assert_cmpuint(bench_errors(bench), ==, 0);
}

static void test_rulings(Bench *bench, gconstpointer unused)
{
    DocElement *card = bench_select(bench, "persuade");
    bench_choose(bench, "Motives", "Pride");
    assert_field(card, "motives", "pride");
    bench_choose(bench, "Tries to stop", "Ask the price");
    assert_field(card, "opposes", "ask_price");
    bench_choose(bench, "If it would spoil the plot", "A new card");
    g_assert_true(doc_element_parent(doc_referred(bench->document, card, "instead")) ==
                  doc_element_parent(card));

    DocElement *event = bench_select(bench, "theft");
    bench_choose(bench, "Add an onlooker", "The one who is Victim");
    assert_field(doc_element_find(event, DOC_ONLOOKER, "Victim"), "where", "self == victim");
    DocElement *link = doc_element_first(event, DOC_TAGS(DOC_LINK));
    ed_context_select(bench->context, link);
    bench_settle();
    bench_choose(bench, "Only for the onlooker", "Victim");
    assert_field(link, "as", "Victim");
    g_assert_cmpuint(bench_errors(bench), ==, 0);
}

int main(int argc, char **argv)
{
    g_setenv("GTK_A11Y", "test", TRUE);
    gtk_test_init(&argc, &argv, NULL);
    adw_init();
    bench_add("/scenes/own-fields", test_own_fields);
    bench_add("/scenes/speakers", test_speakers);
    bench_add("/scenes/lock", test_lock);
    bench_add("/scenes/calls", test_calls);
    bench_add("/scenes/links-stay-inside", test_links_stay_inside);
    bench_add("/scenes/new-stage", test_new_stage);
    if (support_has_module("directing"))
        bench_add("/scenes/rulings", test_rulings);
    return g_test_run();
}
