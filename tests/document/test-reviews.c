#include "support.h"

#include "core/document/edit/clipboard.h"
#include "core/document/edit/copies.h"
#include "core/document/export.h"
#include "core/review/reviews.h"
#include "core/script/desk.h"
#include "core/words/difference.h"

static DocDocument *small_story(void)
{
    return support_story("<kind id='folk'/><character id='ida' kind='folk'/>"
                         "<scene id='gate' root='halt'><action id='halt' by='ida'>"
                         "<say id='who'>Who goes there?</say><say id='speak'>Speak up.</say>"
                         "<say id='now'>Now.</say></action></scene>");
}

static GBytes *export_of(DocDocument *document)
{
    g_autoptr(GPtrArray) elements =
        g_ptr_array_new_with_free_func((GDestroyNotify)doc_element_unref);
    return doc_export(doc_document_story(document), elements);
}

static void test_add_and_resolve(void)
{
    g_autoptr(DocDocument) document = small_story();
    g_autoptr(GBytes) plain = export_of(document);
    DocElement *card = doc_document_find(document, "halt");
    DocElement *line = doc_document_find_line(document, "who");
    g_assert_null(review_add(document, card, "Aino", " \n"));
    g_assert_false(doc_document_get_can_undo(document));
    DocElement *first = review_add(document, card, "Aino", "Too <short> & {curt}?\n\nSay more.");
    DocElement *second = review_add(document, line, "", "Louder");
    g_assert_cmpstr(doc_element_get(first, FIELD_KEY), !=, doc_element_get(second, FIELD_KEY));
    g_assert_true(review_holder(second) == line);
    g_assert_null(review_holder(doc_element_parent(card)));

    g_autoptr(DocDocument) again = support_open(support_xml(document));
    g_autofree char *words = review_open_words(doc_document_story(again));
    g_assert_cmpstr(words, ==, "Aino: Too <short> & {curt}?\n\nSay more.\n\nLouder");
    g_assert_cmpstr(doc_element_get(doc_document_find_line(again, "who"), FIELD_TEXT), ==,
                    "Who goes there?");
    g_autoptr(GBytes) noted = export_of(document);
    g_assert_true(g_bytes_equal(plain, noted));

    review_set_resolved(document, first, TRUE);
    g_autoptr(GPtrArray) notes = review_list(card);
    g_assert_cmpuint(notes->len, ==, 2);
    g_assert_true(notes->pdata[0] == second && notes->pdata[1] == first);
    g_assert_cmpuint(review_count_open(card), ==, 1);
    review_set_resolved(document, first, FALSE);
    g_assert_cmpuint(review_count_open(card), ==, 2);
}

static void test_moved_but_not_copied(void)
{
    g_autoptr(DocDocument) document = small_story();
    DocElement *card = doc_document_find(document, "halt");
    review_add(document, card, "Aino", "On the card");
    review_add(document, doc_document_find_line(document, "who"), "Aino", "On the line");
    g_autoptr(DocElement) copy = doc_copy(document, card, NULL);
    g_assert_cmpuint(review_count_open(copy), ==, 0);

    g_autoptr(GPtrArray) cards = g_ptr_array_new();
    g_ptr_array_add(cards, card);
    g_autoptr(GBytes) clip = doc_clipboard_write(cards, "cut");
    g_autofree char *name = NULL;
    g_autoptr(GPtrArray) carried = doc_clipboard_read(clip, &name, NULL);
    g_assert_cmpuint(review_count_open(carried->pdata[0]), ==, 2);
}

static void paste_at_end(ScriptDesk *desk, const char *text)
{
    const GArray *rows = script_desk_rows(desk);
    const ScriptPlace end = {rows->len - 1, (guint)strlen(script_row(rows, rows->len - 1)->words)};
    script_desk_move(desk, end);
    script_desk_press(desk, SCRIPT_KEY_ENTER);
    script_desk_paste(desk, script_desk_cursor(desk), script_desk_cursor(desk), text);
}

static void test_cut_in_a_script(void)
{
    g_autoptr(DocDocument) document = small_story();
    DocElement *page = doc_document_find(document, "gate");
    DocElement *line = doc_document_find_line(document, "speak");
    review_add(document, line, "Aino", "Move this down");
    g_autoptr(ScriptDesk) desk = script_desk_new(document, page);
    const ScriptPlace from = {(guint)script_desk_find(desk, line)}, to = {from.row + 1};
    g_autofree char *text = script_desk_copy(desk, from, to);
    script_desk_replace(desk, from, to, "");
    g_assert_cmpuint(review_count_open(page), ==, 0);

    paste_at_end(desk, text);
    doc_document_undo(document);
    g_assert_null(strstr(support_xml(document), "Speak up."));
    for (int i = 0; i < 2; i++) {
        paste_at_end(desk, text);
        g_assert_cmpuint(review_count_open(page), ==, 1);
        assert_contains(support_xml(document), "Speak up.<review");
    }
}

static void test_copy_without_an_id(void)
{
    g_autoptr(DocDocument) document = small_story();
    DocElement *page = doc_document_find(document, "gate");
    DocElement *line = doc_document_find_line(document, "speak");
    doc_document_set(document, line, FIELD_ID, NULL);
    review_add(document, line, "Aino", "Only here");
    g_autoptr(ScriptDesk) desk = script_desk_new(document, page);
    const ScriptPlace from = {(guint)script_desk_find(desk, line)}, to = {from.row + 1};
    g_autofree char *text = script_desk_copy(desk, from, to);
    paste_at_end(desk, text);
    g_assert_cmpuint(review_count_open(page), ==, 1);
    g_assert_cmpuint(review_count_open(line), ==, 1);

    script_desk_replace(desk, from, to, "");
    for (int i = 0; i < 2; i++) {
        paste_at_end(desk, text);
        g_assert_cmpuint(review_count_open(page), ==, 1);
    }
}

static void test_cut_a_whole_card(void)
{
    g_autoptr(DocDocument) document = support_story(
        "<kind id='folk'/><character id='ida' kind='folk'/><scene id='gate' root='a'>"
        "<action id='a' by='ida'><say>One.</say><link ref='b'/></action>"
        "<action id='b' by='ida'><note>Softly</note><say id='two'>Two.</say><link ref='c'/></action>"
        "<action id='c' by='ida'><say id='three'>Three.</say></action></scene>");
    DocElement *page = doc_document_find(document, "gate");
    review_add(document, doc_document_find(document, "b"), "Aino", "Too early");
    g_autoptr(ScriptDesk) desk = script_desk_new(document, page);
    const ScriptPlace from = {(guint)script_desk_find(desk, doc_document_find(document, "b"))};
    const ScriptPlace to = {(guint)script_desk_find(desk, doc_document_find(document, "c"))};
    g_autofree char *text = script_desk_copy(desk, from, to);
    script_desk_replace(desk, from, to, "");
    g_assert_cmpuint(review_count_open(page), ==, 1);
    paste_at_end(desk, text);
    const DocElement *card = doc_element_parent(doc_document_find_line(document, "two"));
    g_assert_cmpuint(review_count_open(card), ==, 1);
    g_assert_cmpuint(review_count_open(page), ==, 1);
    g_assert_cmpstr(doc_element_get(doc_element_first(card, DOC_TAGS(DOC_NOTE)), FIELD_TEXT), ==,
                    "Softly");
    g_assert_true(doc_document_find(document, "b") == card);
    g_assert_true(doc_element_says(card, FIELD_BY, "ida"));
}

static void test_difference(void)
{
    static const char *const cases[][3] = {
        {"Two gold coins to cross.", "Two coins to pass.", "gold|cross"},
        {"Hyvää yötä, rakas ystävä", "Hyvää päivää, ystävä", "yötä|rakas"},
        {"One two three four", "One four", "two three"},
        {"你好吗", "你好", "吗"},
        {"Yes.", "No.", ""},
        {"Same", "Same", ""},
        {"", "Some", ""},
        {"Some", "", ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GArray) found = ed_words_not_in(cases[i][0], cases[i][1]);
        g_autoptr(GString) all = g_string_new(NULL);
        for (guint j = 0; j < found->len; j++) {
            const EdStretch at = g_array_index(found, EdStretch, j);
            g_autofree char *words = g_strndup(cases[i][0] + at.start, at.length);
            ed_append_item(all, "|", words);
        }
        g_assert_cmpstr(all->str, ==, cases[i][2]);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/reviews/add-and-resolve", test_add_and_resolve);
    g_test_add_func("/reviews/moved-but-not-copied", test_moved_but_not_copied);
    g_test_add_func("/reviews/cut-in-a-script", test_cut_in_a_script);
    g_test_add_func("/reviews/copy-without-an-id", test_copy_without_an_id);
    g_test_add_func("/reviews/cut-a-whole-card", test_cut_a_whole_card);
    g_test_add_func("/reviews/difference", test_difference);
    return g_test_run();
}
