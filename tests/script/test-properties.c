/* Whatever is typed, the script says what the cards do, and undo brings back the story. */
#include "hand.h"

#define STEPS_OF_A_WALK 30

static gboolean is_on_card(const DocElement *effect)
{
    return doc_element_is(effect, DOC_TAGS(DOC_EFFECTS)) &&
           doc_element_is(doc_element_parent(effect), DOC_TAGS(DOC_NODES));
}

static void assert_all_shown_once(const GArray *rows, const DocElement *page)
{
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < rows->len; i++) {
        const ScriptRow *row = script_row(rows, i);
        g_assert_cmpuint(row->depth, <=, i ? row[-1].depth + 1 : 0);
        const DocElement *effect = row->inner && row->holder ? row->holder : row->element;
        if (doc_element_is(effect, DOC_TAGS(DOC_EFFECTS)))
            g_assert_true(g_hash_table_add(shown, (gpointer)effect));
    }
    DOC_FOR_ALL (effect, page, DOC_TAGS(DOC_EFFECTS))
        g_assert_true(g_hash_table_contains(shown, effect));
}

/* The reader's finger, which knows nothing but the rows' order, indents and jumps. */
typedef struct {
    const GArray *rows;
    guint at;
} Finger;

static void pass_over(Finger *finger)
{
    const guint depth = script_row(finger->rows, finger->at)->depth;
    do
        finger->at++;
    while (finger->at < finger->rows->len && script_row(finger->rows, finger->at)->depth > depth);
}

/* On to the next row, passing the other branches of any fork that it comes out of. */
static void go_on(Finger *finger)
{
    guint from = finger->at;
    pass_over(finger);
    const ScriptRow *row = script_row(finger->rows, finger->at);
    while (script_row_is_branch(row)) {
        while (from > 0 && script_row(finger->rows, from)->depth > row->depth)
            from--;
        if (!script_row_is_branch(script_row(finger->rows, from)) ||
            script_row(finger->rows, from)->card != row->card)
            break;
        pass_over(finger);
        row = script_row(finger->rows, finger->at);
    }
    if (row && row->is_part)
        finger->at = finger->rows->len;
}

/* The next row that says, does or asks something; NULL at the end. */
static const ScriptRow *read_on(Finger *finger, DocDocument *document)
{
    for (guint jumps = 0; jumps < STEPS_OF_A_WALK;) {
        const ScriptRow *row = script_row(finger->rows, finger->at);
        if (!row || script_row_is_branch(row) || is_on_card(row->element))
            return row;
        if (row->sort != SCRIPT_JUMP) {
            go_on(finger);
            continue;
        }
        const DocElement *to = doc_referred(document, row->element, FIELD_REF);
        for (finger->at = 0; (row = script_row(finger->rows, finger->at)); finger->at++) {
            if (row->sort == SCRIPT_HEADING && row->element == to)
                break;
        }
        jumps++;
    }
    return NULL;
}

/* Returns the line that the option has shown, or NULL. */
static const DocElement *choose(Finger *finger, const DocElement *link)
{
    const ScriptRow *row = script_row(finger->rows, finger->at);
    guint last = finger->at;
    for (;
         script_row_is_branch(row) && row->card == doc_element_parent(link) && row->element != link;
         row = script_row(finger->rows, finger->at)) {
        last = finger->at;
        pass_over(finger);
    }
    if (!script_row_is_branch(row) || row->element != link)
        finger->at = last;
    row = script_row(finger->rows, finger->at);
    const ScriptRow *under = script_row(finger->rows, finger->at + 1);
    if (row->element == link && under && under->depth > row->depth)
        finger->at++;
    else
        go_on(finger);
    return row->element == link && row->inner ? row->holder : NULL;
}

static void assert_reads_as_it_plays(DocDocument *document, const GArray *rows, DocElement *scene,
                                     GRand *random)
{
    Finger finger = {rows};
    const DocElement *card = doc_referred(document, scene, FIELD_ROOT), *shown = NULL;
    for (guint step = 0; step < STEPS_OF_A_WALK && card; step++) {
        DOC_FOR_CHILDREN (effect, card, DOC_TAGS(DOC_EFFECTS)) {
            if (effect == shown)
                continue;
            const ScriptRow *row = read_on(&finger, document);
            g_assert_true(row && row->element == effect);
            go_on(&finger);
        }
        if (doc_element_first(card, DOC_TAGS(DOC_FINISH)))
            return;
        g_autoptr(GPtrArray) links = doc_element_children(card, DOC_TAGS(DOC_LINK));
        Finger ahead = finger;
        const ScriptRow *row = read_on(&ahead, document);
        if (links->len == 0) {
            g_assert_true(!row || doc_element_tag(card) == DOC_DECISION);
            return;
        }
        const DocElement *link = links->pdata[g_rand_int_range(random, 0, (int)links->len)];
        const gboolean is_fork = links->len > 1 || doc_element_get(card, FIELD_ASKS) ||
                                 (script_row_is_branch(row) && row->card == card);
        shown = NULL;
        if (is_fork || doc_element_get(link, FIELD_WHEN) || doc_element_get(link, FIELD_ON)) {
            g_assert_true(script_row_is_branch(row) && row->card == card);
            finger = ahead;
            shown = choose(&finger, link);
        }
        card = doc_referred(document, link, FIELD_REF);
        g_assert_nonnull(card);
        card = doc_element_parent(card) == scene ? card : NULL;
    }
}

static ScriptPlace any_place(ScriptDesk *desk, GRand *random, guint first, guint reach)
{
    const GArray *rows = script_desk_rows(desk);
    const guint row =
        (guint)g_rand_int_range(random, (int)first, (int)MIN(rows->len, first + reach));
    const char *words = script_row(rows, row)->words;
    const int length = (int)g_utf8_strlen(words, -1), luck = g_rand_int_range(random, 0, 4);
    const int offset = luck == 0 ? 0 : luck == 1 ? g_rand_int_range(random, 0, length + 1) : length;
    return (ScriptPlace){row, (guint)(g_utf8_offset_to_pointer(words, offset) - words)};
}

static void edit_a_range(ScriptDesk *desk, GRand *random)
{
    const ScriptPlace from = any_place(desk, random, 0, G_MAXINT);
    ScriptPlace to = any_place(desk, random, from.row, 6);
    to.offset = to.row == from.row ? MAX(to.offset, from.offset) : to.offset;
    g_autofree char *copied = script_desk_copy(desk, from, to);
    const char *const texts[] = {"", "", "é", copied, "Ben: One.\nAnna: Two.\n"};
    script_desk_paste(desk, from, to, texts[g_rand_int_range(random, 0, G_N_ELEMENTS(texts))]);
}

static void carry_rows(ScriptDesk *desk, GRand *random)
{
    const ScriptPlace from = {any_place(desk, random, 0, G_MAXINT).row, 0};
    const ScriptPlace to = {any_place(desk, random, from.row, 12).row, 0};
    g_autofree char *copied = script_desk_copy(desk, from, to);
    if (g_rand_boolean(random))
        script_desk_replace(desk, from, to, "");
    for (int times = g_rand_int_range(random, 1, 3); times > 0; times--) {
        script_desk_move(desk, any_place(desk, random, 0, G_MAXINT));
        script_desk_paste(desk, script_desk_cursor(desk), script_desk_cursor(desk), copied);
    }
}

static void do_something(DocDocument *document, ScriptDesk *desk, GRand *random)
{
    static const char *const typings[] = {
        "\nHö",      "\n* A",          "\n* B\n",
        "\n(C)",     "\n>\n",          "\n> End\n",
        "\n> P\n",   "\n> Q\n",        "\n# P\n",
        "\n# R\n",   "\n! n += 1\n",   "\n? n > 1\n",
        "\n? Oth\n", "\n! Pick\n",     "\nZed: x\n",
        "\n",        "\n\n",           (OUT "D"),
        (OUT "*E"),  (BACK BACK BACK), (ONLY_IF "n > 2\n"),
        " {\n",
    };
    const int luck = g_rand_int_range(random, 0, 22);
    g_autoptr(GPtrArray) offers = script_desk_offers(desk);
    if (luck < 10)
        hand_type(desk, typings[g_rand_int_range(random, 0, G_N_ELEMENTS(typings))]);
    else if (luck < 13)
        script_desk_move(desk, any_place(desk, random, 0, G_MAXINT));
    else if (luck < 16)
        script_desk_press(desk, (ScriptKey)g_rand_int_range(random, 0, SCRIPT_KEY_REMOVE + 1));
    else if (luck < 18 && offers->len)
        script_desk_take(desk, offers->pdata[g_rand_int_range(random, 0, (int)offers->len)]);
    else if (luck == 16)
        script_desk_begin(desk, (ScriptSort)g_rand_int_range(random, 0, SCRIPT_REMARK));
    else if (luck == 19)
        (g_rand_boolean(random) ? doc_document_undo : doc_document_redo)(document);
    else if (luck > 19)
        carry_rows(desk, random);
    else
        edit_a_range(desk, random);
}

static GArray *written_rows(ScriptDesk *desk)
{
    const GArray *all = script_desk_rows(desk);
    GArray *rows = ed_array_new(sizeof(ScriptRow), NULL);
    for (guint i = 0; i < all->len; i++) {
        if (script_row(all, i)->element)
            g_array_append_vals(rows, script_row(all, i), 1);
    }
    return rows;
}

static void work_on(DocDocument *document, DocElement *page, guint seed, guint moves)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GBytes) before = doc_document_to_bytes(document);
    g_autoptr(ScriptDesk) desk = script_desk_new(document, page);
    g_test_message("%s, seed %u", doc_element_id(page), seed);
    for (guint i = 0; i < moves; i++) {
        g_autoptr(GArray) rows = written_rows(desk);
        if (g_test_verbose())
            g_test_message("Move %u, at row %u\n%s%s", i, script_desk_cursor(desk).row,
                           hand_read(desk), support_xml(document));
        assert_all_shown_once(rows, page);
        if (doc_element_tag(page) == DOC_SCENE)
            assert_reads_as_it_plays(document, rows, page, random);
        do_something(document, desk, random);
    }
    g_autoptr(GBytes) written = doc_document_to_bytes(document);
    g_autoptr(DocDocument) reopened = doc_document_from_bytes(written, "typed.troupe", NULL);
    g_assert_nonnull(reopened);
    while (doc_document_get_can_undo(document))
        doc_document_undo(document);
    g_autoptr(GBytes) after = doc_document_to_bytes(document);
    g_assert_true(g_bytes_equal(before, after));
}

static void test_from_nothing(void)
{
    g_autoptr(DocDocument) document = support_story(
        "<kind id='person'/><character id='anna' kind='person' name='Anna' player='true'/>"
        "<character id='ben' kind='person' name='Ben'/><scene id='talk'/><graph id='chat'/>");
    for (guint seed = 0; seed < (g_test_slow() ? 3000 : 40); seed++)
        work_on(document, doc_document_find(document, seed % 4 ? "talk" : "chat"), seed, 80);
}

static void test_examples(void)
{
    static const char *const paths[] = {"../data/examples/the-forge.troupe",
                                        "../data/examples/market-day.troupe"};
    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(DocDocument) document = support_open(support_read(support_source(paths[i])));
        g_autoptr(GPtrArray) pages =
            doc_element_children(doc_document_story(document), DOC_TAGS(DOC_SCENE, DOC_GRAPH));
        for (guint seed = 0; seed < pages->len * (g_test_slow() ? 60 : 1); seed++)
            work_on(document, pages->pdata[seed % pages->len], seed, 40);
    }
}

/* ---- Cutting and pasting ------------------------------------------------------------------- */

typedef struct {
    GString *xml;
    GRand *random;
    guint count;
} Maker;

static void make_line(Maker *maker, guint id, guint next)
{
    g_string_append_printf(maker->xml, "<action id='c%u' by='host'><say>Line %u.</say>", id, id);
    if (next)
        g_string_append_printf(maker->xml, "<link ref='c%u'/>", next);
    g_string_append(maker->xml, "</action>");
}

/* Cards are numbered, and 0 is the end. A branch runs on, ends, goes back to its menu, or goes to
 * one of the first cards. */
static void make_menu(Maker *maker, guint id, guint next, guint depth)
{
    const gboolean asks = g_rand_int_range(maker->random, 0, 3) > 0;
    g_autoptr(GString) links = g_string_new(NULL);
    for (int left = g_rand_int_range(maker->random, 2, 4); left > 0; left--) {
        const guint option = ++maker->count;
        guint to = g_rand_int_range(maker->random, 0, 3)
                       ? next
                       : (guint)g_rand_int_range(maker->random, 0, 5);
        const int luck = g_rand_int_range(maker->random, 0, 4);
        if (g_rand_int_range(maker->random, 0, 6) == 0 && asks)
            to = id;
        const guint more = luck < 2 ? ++maker->count : to;
        if (luck == 0 && depth < 2)
            make_menu(maker, more, to, depth + 1);
        else if (luck < 2)
            make_line(maker, more, to);
        make_line(maker, option, more);
        g_string_append_printf(
            links, asks || left == 1 ? "<link ref='c%u'/>" : "<link ref='c%u' when='n == %u'/>",
            option, option);
    }
    g_string_append_printf(maker->xml, "<decision id='c%u' %s>%s</decision>", id,
                           asks ? "asks='guest'" : "pick='first'", links->str);
}

static DocDocument *make_story(guint seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) xml = g_string_new(
        "<variable id='n'/><kind id='person'/><character id='anna' kind='person' name='Anna' player='true'/>"
        "<character id='ben' kind='person' name='Ben'/><scene id='talk' root='c1'>"
        "<role name='host' is='ben'/><role name='guest' is='anna'/>");
    Maker maker = {xml, random, 4};
    make_line(&maker, 1, 2);
    make_menu(&maker, 2, 3, 0);
    make_line(&maker, 3, 4);
    make_line(&maker, 4, 0);
    return support_story(g_string_append(xml, "</scene>")->str);
}

/* Writes all that can be said within so many choices. */
static void play(DocDocument *document, const DocElement *card, guint choices, GString *said)
{
    for (guint lines = 0; card;) {
        DOC_FOR_CHILDREN (line, card, DOC_TAGS(DOC_LINES)) {
            if (lines++ == STEPS_OF_A_WALK)
                return;
            g_string_append(said, doc_element_get(line, FIELD_TEXT));
        }
        if (doc_element_tag(card) == DOC_DECISION && doc_element_child_count(card) > 1)
            break;
        if (doc_element_get(card, FIELD_ASKS))
            break;
        card = doc_referred(document, doc_element_first(card, DOC_TAGS(DOC_LINK)), FIELD_REF);
    }
    if (!card || choices == 0)
        return;
    DOC_FOR_CHILDREN (link, card, DOC_TAGS(DOC_LINK)) {
        const char *condition = doc_element_get(link, FIELD_WHEN);
        g_string_append_printf(said, "(%s", condition ? condition : "");
        play(document, doc_referred(document, link, FIELD_REF), choices - 1, said);
        g_string_append_c(said, ')');
    }
}

static char *all_plays(DocDocument *document, const DocElement *scene)
{
    GString *said = g_string_new(NULL);
    play(document, doc_referred(document, scene, FIELD_ROOT), 4, said);
    return g_string_free(said, FALSE);
}

/* Returns whether there is such a row. */
static gboolean cut_and_paste(DocDocument *document, guint first)
{
    DocElement *scene = doc_document_find(document, "talk");
    g_autoptr(ScriptDesk) desk = script_desk_new(document, scene);
    const GArray *rows = script_desk_rows(desk);
    if (first >= rows->len || !script_row_is_branch(script_row(rows, first)))
        return first < rows->len;
    Finger end = {rows, first};
    pass_over(&end);
    const ScriptPlace from = {first, 0};
    ScriptPlace to = {end.at, 0};
    if (end.at == rows->len)
        to = (ScriptPlace){end.at - 1, (guint)strlen(script_row(rows, end.at - 1)->words)};
    /* Within one row only words are cut. */
    if (to.row == from.row)
        return TRUE;

    const char *script = hand_read(desk);
    g_autofree char *before = all_plays(document, scene);
    g_autofree char *text = script_desk_copy(desk, from, to);
    script_desk_replace(desk, from, to, "");
    script_desk_paste(desk, script_desk_cursor(desk), script_desk_cursor(desk), text);
    g_autofree char *after = all_plays(document, scene);
    if (!g_str_equal(before, after))
        g_error("Cutting and pasting row %u of\n%sgives\n%s", first, script, hand_read(desk));
    while (doc_document_get_can_undo(document))
        doc_document_undo(document);
    return TRUE;
}

static void test_cut_and_paste(void)
{
    for (guint seed = 0; seed < (g_test_slow() ? 300 : 20); seed++) {
        g_autoptr(DocDocument) document = make_story(seed);
        for (guint row = 0; cut_and_paste(document, row);)
            row++;
    }
}

void add_property_tests(void)
{
    g_test_add_func("/script/properties/from-nothing", test_from_nothing);
    g_test_add_func("/script/properties/examples", test_examples);
    g_test_add_func("/script/properties/cut-and-paste", test_cut_and_paste);
}
