/* The outline's rows and edits, with no display. */
#include "support.h"

#include "core/document/edit/references.h"
#include "core/wording/sentences/words.h"
#include "ui/app/new-story.h"
#include "ui/outline/outline-edits.h"
#include "ui/outline/outline-model.h"

typedef struct {
    DocDocument *document;
    DocElement *story;
    EdContext *context;
    EdOutlineModel *model;
} Fixture;

static void set_up(Fixture *f, gconstpointer file)
{
    f->document = file ? support_open(support_read(support_source(file))) : ed_new_village();
    f->story = doc_document_story(f->document);
    f->context = ed_context_new(f->document);
    f->model = ed_outline_model_new(f->document);
}

static void tear_down(Fixture *f, gconstpointer unused)
{
    g_assert_finalize_object(f->model);
    g_assert_finalize_object(f->context);
    g_assert_finalize_object(f->document);
}

static DocElement *find(Fixture *f, const char *id)
{
    DocElement *element = doc_document_find(f->document, id);
    g_assert_nonnull(element);
    return element;
}

/* Such as "Cast: Anna, Ben, ". */
static const char *rows(Fixture *f)
{
    GString *text = g_string_new(NULL);
    const EdOutlineItem *item = NULL;
    for (guint i = 0; (item = ed_outline_model_get(f->model, i)); i++) {
        g_autofree char *title = item->element ? ed_words_title(f->document, item->element)
                                 : item->role  ? ed_role_title(item->role)
                                               : g_strdup(item->section->title);
        g_string_append_printf(text, item->element ? "%s, " : "%s: ", title);
    }
    g_test_queue_free(text->str);
    return g_string_free(text, FALSE);
}

static guint errors(Fixture *f)
{
    return doc_check_error_count(ed_context_check_now(f->context));
}

static const EdSort *sort_of(DocTag tag)
{
    g_autoptr(DocElement) sample = doc_element_new(tag, NULL);
    return ed_section_of(sample)->sorts;
}

static void test_new_story(Fixture *f, gconstpointer unused)
{
    g_assert_cmpuint(doc_check_problems(ed_context_get_check(f->context))->len, ==, 0);
    g_assert_false(doc_document_get_modified(f->document));
    g_autofree char *expected = g_strconcat(
        "Untitled story, Cast: Anna, Ben, Kinds: Person, Decision trees: Daily life, "
        "Routines: Conversations: Small talk, Scenes: Knowledge: Variables: Events: ",
        support_has_module("learning") ? "Desires: " : "",
        "Processes: Functions: ", support_has_module("senses") ? "Scenery: " : "", NULL);
    g_assert_cmpstr(rows(f), ==, expected);
}

static void test_new_conversation(void)
{
    Fixture f = {ed_new_conversation()};
    f.context = ed_context_new(f.document);
    f.model = ed_outline_model_new(f.document);
    g_assert_cmpuint(doc_check_problems(ed_context_get_check(f.context))->len, ==, 0);
    DocElement *shop = ed_outline_add(f.context, NULL, sort_of(DOC_SCENE), "Shop");
    assert_contains(rows(&f), "Untitled story, Scenes: A chat, Shop, Cast: Anna, Ben, ");
    g_assert_nonnull(doc_element_find(shop, DOC_ROLE, "player"));
    g_assert_cmpuint(errors(&f), ==, 0);
    tear_down(&f, NULL);
}

static void test_new_guard(void)
{
    Fixture f = {ed_new_guard()};
    g_assert_cmpint(f.document != NULL, ==, support_has_module("senses"));
    if (!f.document)
        return;
    f.context = ed_context_new(f.document);
    f.model = ed_outline_model_new(f.document);
    g_assert_cmpuint(doc_check_problems(ed_context_get_check(f.context))->len, ==, 0);
    g_assert_null(doc_document_get_file(f.document));
    assert_contains(rows(&f), "Ida, Places and routes: the bushes, ");
    assert_contains(rows(&f), "Routines: On guard, ");
    g_autoptr(DocDocument) other = ed_new_guard();
    g_assert_cmpstr(doc_element_get(doc_document_story(f.document), "identity"), !=,
                    doc_element_get(doc_document_story(other), "identity"));
    tear_down(&f, NULL);
}

static void add_each_sort(Fixture *f, const EdSection *section, DocElement *parent)
{
    for (const EdSort *sort = section->sorts; sort->label; sort++) {
        const char *before = support_xml(f->document);
        DocElement *made = ed_outline_add(f->context, parent, sort, "2 {odd} <names> & “self”");
        g_assert_cmpuint(ed_outline_model_find(f->model, made), !=, G_MAXUINT);
        /* A plan has yet to be told what to do. */
        g_assert_cmpuint(errors(f), ==, doc_element_says(made, "role", "action"));
        doc_document_undo(f->document);
        g_assert_cmpstr(support_xml(f->document), ==, before);
    }
}

static void test_add(Fixture *f, gconstpointer unused)
{
    for (guint i = 0; ed_section_at(i); i++)
        add_each_sort(f, ed_section_at(i), f->story);
    ed_outline_model_fold_kind(f->model, find(f, "person"), FALSE);
    add_each_sort(f, ed_kind_section(), find(f, "person"));

    ed_outline_add(f->context, f->story, sort_of(DOC_VARIABLE), "Price of cheese");
    find(f, "price_of_cheese");
    DocElement *tree = ed_outline_add(f->context, f->story, sort_of(DOC_TREE), "Night");
    g_assert_true(g_str_has_prefix(doc_element_id(tree), "tree_"));
    g_assert_true(doc_element_parent(find(f, doc_element_get(tree, "root"))) == tree);
}

static void test_events_get_a_place(Fixture *f, gconstpointer unused)
{
    DocElement *bang = ed_outline_add(f->context, f->story, sort_of(DOC_EVENT), "Bang");
    g_assert_true(ed_page_of(f->document, bang) == find(f, "small_talk"));

    ed_context_set_page(f->context, find(f, "daily_life"));
    ed_outline_add(f->context, f->story, sort_of(DOC_EVENT), "Crash");
    DocElement *thud = ed_outline_add(f->context, f->story, sort_of(DOC_EVENT), "Thud");
    assert_contains(rows(f), "Conversations: Small talk, Reactions, Scenes");
    g_assert_cmpstr(doc_element_get(ed_page_of(f->document, thud), "title"), ==, "Reactions");

    DocElement *copy = ed_outline_duplicate(f->context, find(f, "small_talk"));
    g_assert_cmpuint(doc_element_child_count(doc_element_first(copy, DOC_TAGS(DOC_LAYOUT))), ==, 2);
}

static void test_rename(Fixture *f, gconstpointer unused)
{
    ed_outline_rename(f->document, find(f, "price"), "PRICE", TRUE);
    g_assert_null(doc_element_get(find(f, "price"), "was"));
    ed_outline_rename(f->document, find(f, "price"), "Going rate", TRUE);
    assert_contains(support_xml(f->document), "{going_rate} coins.");
    ed_outline_rename(f->document, find(f, "veli"), "Vilho", FALSE);
    g_assert_cmpstr(doc_element_get(find(f, "veli"), "name"), ==, "Vilho");
    g_assert_cmpuint(errors(f), ==, 0);
}

static void test_duplicate_anything(Fixture *f, gconstpointer unused)
{
    const char *before = support_xml(f->document);
    ed_outline_model_fold_kind(f->model, doc_element_first(f->story, DOC_TAGS(DOC_KIND)), FALSE);
    const EdOutlineItem *item = NULL;
    for (guint i = 0; (item = ed_outline_model_get(f->model, i)); i++) {
        if (!item->section || !item->element || !doc_element_id(item->element))
            continue;
        DocElement *copy = ed_outline_duplicate(f->context, item->element);
        g_assert_cmpuint(errors(f), ==, 0);
        g_autoptr(GPtrArray) uses = ed_outline_find_uses(f->document, copy);
        g_assert_true(uses->len == 0 || doc_element_tag(copy) == DOC_KIND);
        doc_document_undo(f->document);
    }
    g_assert_cmpstr(support_xml(f->document), ==, before);
}

static void test_duplicate_page(Fixture *f, gconstpointer unused)
{
    DocElement *copy = ed_outline_duplicate(f->context, find(f, "menu"));
    DocElement *root = find(f, doc_element_get(copy, "root"));
    DocElement *wake = find(f, doc_element_get(doc_element_child(root, 0), "ref"));
    g_assert_true(doc_element_parent(root) == copy && doc_element_parent(wake) == copy);
    assert_contains(doc_element_get(doc_element_child(root, 1), "when"), doc_element_id(wake));
    g_assert_cmpstr(doc_element_get(root, "title"), ==, "Main");
    assert_contains(rows(f), "Decision trees: Menu, Menu (copy), ");
}

static void test_reorder(Fixture *f, gconstpointer unused)
{
    g_assert_null(ed_outline_neighbour(find(f, "you"), -1));
    ed_outline_move(f->document, find(f, "you"), ed_outline_neighbour(find(f, "you"), 1));
    assert_contains(rows(f), "Cast: Anna, You, Bo, an apple, a pear, ");
    ed_outline_move(f->document, find(f, "pear"), find(f, "anna"));
    assert_contains(rows(f), "Cast: a pear, Anna, You, Bo, an apple, ");
}

static void test_uses(Fixture *f, gconstpointer unused)
{
    g_autoptr(GPtrArray) of_page = ed_outline_find_uses(f->document, find(f, "market"));
    g_assert_cmpuint(of_page->len, ==, 2);
    g_assert_true(doc_element_parent(of_page->pdata[0]) == find(f, "errand"));
    g_autoptr(GPtrArray) of_veli = ed_outline_find_uses(f->document, find(f, "veli"));
    g_assert_cmpuint(of_veli->len, ==, 1);
    g_assert_true(of_veli->pdata[0] == find(f, "ask_price"));
}

static void test_search(Fixture *f, gconstpointer unused)
{
    doc_document_insert(f->document, find(f, "ben"), -1,
                        doc_element_new(DOC_NOTE, "text", "He really likes ÄIDIN clouds", NULL));
    ed_outline_model_fold(f->model, ed_section_of(find(f, "ben")), TRUE);
    assert_contains(rows(f), "Cast: Kinds: ");
    ed_outline_model_search(f->model, " CLOUDS");
    g_assert_cmpstr(rows(f), ==, "Cast: Ben, Decision trees: Daily life, Daydream, ");
    ed_outline_model_search(f->model, "äidin");
    g_assert_cmpstr(ed_outline_model_get(f->model, 1)->excerpt, ==, "…eally likes ÄIDIN clouds");
    ed_outline_model_search(f->model, "greet b");
    g_assert_cmpstr(rows(f), ==, "Conversations: Small talk, Greet back, ");
    doc_delete(f->document, find(f, "greet_back"));
    g_assert_cmpstr(rows(f), ==, "");
}

static void count_rows(GListModel *items, guint position, guint removed, guint added, guint *count)
{
    *count += removed + added;
}

static void test_big_story(Fixture *f, gconstpointer unused)
{
    doc_document_begin(f->document, NULL);
    for (int i = 0; i < 5000; i++) {
        g_autofree char *id = g_strdup_printf("v%d", i);
        doc_document_insert(f->document, f->story, -1,
                            doc_element_new(DOC_VARIABLE, "id", id, NULL));
    }
    doc_document_end(f->document);

    guint touched = 0;
    g_signal_connect(ed_outline_model_get_items(f->model), "items-changed", G_CALLBACK(count_rows),
                     &touched);
    doc_document_set(f->document, find(f, "v7"), "title", "Typed");
    g_assert_cmpuint(touched, ==, 0);
    ed_outline_duplicate(f->context, find(f, "v2500"));
    g_assert_cmpuint(touched, ==, 1);
}

static void test_roles(Fixture *f, gconstpointer unused)
{
    const EdSort *remark = sort_of(DOC_INFO);
    DocElement *why = ed_outline_add(f->context, f->story, remark + 1, "Why?");
    DocElement *mud = ed_outline_add(f->context, f->story, remark, "Mud");
    DocElement *who = ed_outline_add(f->context, f->story, remark + 1, "Who?");
    assert_contains(rows(f), "Knowledge: Remark: Mud, Question: Why?, Who?, Variables");
    g_assert_true(ed_outline_neighbour(why, 1) == who);
    g_assert_null(ed_outline_neighbour(mud, 1));

    doc_document_set(f->document, mud, "role", "clue");
    assert_contains(rows(f), "Knowledge: Question: Why?, Who?, Clue: Mud, Variables");
    ed_outline_model_fold_role(f->model, "question", TRUE);
    assert_contains(rows(f), "Knowledge: Question: Clue: Mud, Variables");
    doc_document_set(f->document, who, "role", "clue");
    assert_contains(rows(f), "Knowledge: Question: Clue: Mud, Who?, Variables");
    ed_outline_model_search(f->model, "why");
    g_assert_cmpstr(rows(f), ==, "Knowledge: Why?, ");
}

static void test_much_knowledge(Fixture *f, gconstpointer unused)
{
    assert_contains(rows(f), "Knowledge: Remark: Question: Answer: Clue: ");
}

int main(int argc, char **argv)
{
    static const struct {
        const char *path, *story;
        void (*func)(Fixture *f, gconstpointer story);
    } tests[] = {
        {"/outline/new-story", NULL, test_new_story},
        {"/outline/add", NULL, test_add},
        {"/outline/events-get-a-place", NULL, test_events_get_a_place},
        {"/outline/rename", "stories/haggling.troupe", test_rename},
        {"/outline/duplicate/mixed", "stories/mixed-2.troupe", test_duplicate_anything},
        {"/outline/duplicate/infos", "stories/infos-questions.troupe", test_duplicate_anything},
        {"/outline/duplicate/minds", "samples/minds-1.troupe", test_duplicate_anything},
        {"/outline/duplicate/routines", "../data/templates/guard.troupe", test_duplicate_anything},
        {"/outline/duplicate/page", "stories/player.troupe", test_duplicate_page},
        {"/outline/reorder", "stories/player.troupe", test_reorder},
        {"/outline/uses", "stories/haggling.troupe", test_uses},
        {"/outline/roles", NULL, test_roles},
        {"/outline/much-knowledge", "../data/examples/boscombe-valley.troupe", test_much_knowledge},
        {"/outline/search", NULL, test_search},
        {"/outline/big-story", NULL, test_big_story},
    };
    support_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(tests); i++) {
        g_autofree char *path = g_build_filename(TESTS_DIR, tests[i].story, NULL);
        if (!tests[i].story || support_can_play(path))
            g_test_add(tests[i].path, Fixture, tests[i].story, set_up, tests[i].func, tear_down);
    }
    g_test_add_func("/outline/new-conversation", test_new_conversation);
    g_test_add_func("/outline/new-guard", test_new_guard);
    return g_test_run();
}
