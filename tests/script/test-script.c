#include "core/document/edit/references.h"
#include "core/document/edit/scenes.h"
#include "hand.h"

#define CAST                                                                        \
    "<kind id='person' title='Person'><attribute id='coins' title='coins'/></kind>" \
    "<character id='anna' kind='person' name='Anna' player='true'/>"                \
    "<character id='ben' kind='person' name='Ben'/>"
#define ROLES "<role name='host' is='ben'/><role name='guest' is='anna'/>"
#define EMPTY_SCENE "<scene id='talk' root='first'>" ROLES "<action id='first'/></scene>"

static DocDocument *document;

static ScriptDesk *open_desk(const char *contents)
{
    document = support_story(contents);
    ScriptDesk *desk = script_desk_new(document, doc_document_find(document, "talk"));
    g_test_queue_unref(document);
    g_test_queue_destroy((GDestroyNotify)script_desk_free, desk);
    return desk;
}

static ScriptDesk *typed(const char *keys)
{
    ScriptDesk *desk = open_desk(CAST EMPTY_SCENE);
    hand_type(desk, keys);
    return desk;
}

#define assert_script(desk, text) assert_same(G_STRLOC, hand_read(desk), text)

static void assert_same(const char *where, const char *script, const char *expected)
{
    if (!g_str_equal(script, expected))
        g_error("%s: the script is\n%sand should be\n%s\n%s", where, script, expected,
                support_xml(document));
}

static void assert_no_errors(void)
{
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
    for (guint i = 0; i < doc_check_problems(check)->len; i++) {
        const DocProblem *problem = doc_check_problems(check)->pdata[i];
        if (problem->is_error)
            g_error("%s in:\n%s", problem->message, support_xml(document));
    }
}

static guint count_of(int tag)
{
    guint count = 0;
    DOC_FOR_ALL (element, doc_document_story(document), DOC_TAGS(tag))
        count++;
    return count;
}

static void assert_told(ScriptDesk *desk, const char *part)
{
    g_autofree char *message = script_desk_take_message(desk);
    g_assert_nonnull(message);
    assert_contains(message, part);
}

static void test_lines(void)
{
    ScriptDesk *desk = typed("Good  morning. \nanna: And to you.\nReally.\n(She bows.)\n"
                             "Old Tom: Move along.\nListen: no\n");
    assert_script(desk, "Ben: Good morning.\nAnna: And to you.\nAnna: Really.\nShe bows.\n"
                        "Old Tom: Move along.\nListen: no\n");
    g_assert_cmpuint(count_of(DOC_ACTION), ==, 1);
    doc_document_undo(document);
    g_assert_true(g_str_has_suffix(hand_read(desk), "Old Tom: Listen: no\n"));
    g_assert_cmpuint(count_of(DOC_CHARACTER), ==, 3);
    doc_document_undo(document);
    g_assert_true(g_str_has_suffix(hand_read(desk), "Old Tom: Move along.\n"));
    assert_no_errors();
}

static void test_speaker_of_one_line(void)
{
    ScriptDesk *desk = typed("One.\nTwo.\n");
    script_desk_move(desk, (ScriptPlace){0, 0});
    hand_type(desk, "Anna: ");
    assert_script(desk, "Anna: One.\nBen: Two.\n");
}

static void test_speakers_stay(void)
{
    ScriptDesk *desk = open_desk(CAST "<scene id='talk' root='a'>" ROLES
                                      "<action id='a'><say>One.</say><link ref='b'/></action>"
                                      "<action id='b'><say>Two.</say></action></scene>");
    hand_go(desk, "One.");
    hand_type(desk, "\n* Well?");
    assert_script(desk, "Ben: One.\n▸ Well?\nBen: Two.\n");
    doc_document_undo(document);
    g_assert_false(doc_document_get_can_undo(document));
}

static const char branching[] = "Halt.\n"
                                "* Let me pass.\nNo.\n! Raise anger by 2\n> Back\n"
                                "* Take this." ONLY_IF "Anna coins at least 5\n\nThanks.\n\n"
                                "* Goodbye.\n> End\n"
                                "? anger is above 1\nAnd stay polite.\n\n? Other\nWelcome.\n\n"
                                "Next!\n";

static void test_branching(void)
{
    ScriptDesk *desk = typed(branching);
    const char *script = "Ben: Halt.\n"
                         "# Menu\n"
                         "▸ Let me pass.\n"
                         "  Ben: No.\n"
                         "  ! Raise anger by 2\n"
                         "  → Menu\n"
                         "▸ Take this. [if Anna’s coins are at least 5]\n"
                         "  Ben: Thanks.\n"
                         "▸ Goodbye.\n"
                         "  → End\n"
                         "If anger is above 1\n"
                         "  Ben: And stay polite.\n"
                         "Otherwise\n"
                         "  Ben: Welcome.\n"
                         "Ben: Next!\n";
    assert_script(desk, script);
    assert_no_errors();
    g_assert_cmpuint(count_of(DOC_DECISION), ==, 1);
}

static void test_meeting(void)
{
    ScriptDesk *desk = typed("Tea?\n* Yes.\n* No.\nPity.\n\nWell then.\n");
    const char *script = "Ben: Tea?\n▸ Yes.\n▸ No.\n  Ben: Pity.\nBen: Well then.\n";
    assert_script(desk, script);
    g_autoptr(ScriptDesk) other = script_desk_new(document, doc_document_find(document, "talk"));
    assert_script(other, script);

    hand_go(desk, "Yes.");
    script_desk_begin(desk, SCRIPT_OPTION);
    hand_type(desk, "Coffee.\nNever.\n> End\n");
    assert_script(desk,
                  "Ben: Tea?\n▸ Yes.\n▸ Coffee.\n  Ben: Never.\n  → End\n▸ No.\n  Ben: Pity.\n"
                  "Ben: Well then.\n");
    hand_go(desk, "End");
    script_desk_press(desk, SCRIPT_KEY_REMOVE);
    assert_script(other, "Ben: Tea?\n▸ Yes.\n▸ Coffee.\n  Ben: Never.\n▸ No.\n  Ben: Pity.\n"
                         "Ben: Well then.\n");
    assert_no_errors();
}

static void test_menu_in_the_middle(void)
{
    ScriptDesk *desk = typed("One.\nTwo.\n");
    hand_go(desk, "One.");
    hand_type(desk, "\n* Left\n* Right\nThis way.\n" IN "* Up\n* Down\n" OUT "Done.");
    assert_script(desk,
                  "Ben: One.\n▸ Left\n▸ Right\n  Ben: This way.\n  ▸ Up\n  ▸ Down\n  Ben: Done.\n"
                  "Ben: Two.\n");
    hand_go(desk, "Right");
    script_desk_press(desk, SCRIPT_KEY_MOVE_UP);
    g_assert_true(g_str_has_suffix(hand_read(desk), "▸ Left\nBen: Two.\n"));
    script_desk_press(desk, SCRIPT_KEY_REMOVE);
    hand_go(desk, "Left");
    hand_type(desk, BACK BACK BACK BACK BACK);
    assert_script(desk, "Ben: One.\nBen: Two.\n");
    g_assert_cmpuint(count_of(DOC_ACTION) + count_of(DOC_DECISION), ==, 2);
    assert_no_errors();
}

static void test_parts(void)
{
    ScriptDesk *desk =
        typed("# Hall\n* Go down.\n> Cellar\n* Stay.\nFine.\n\n# Cellar\n(It is dark.\n"
              "? lamp is lit\n> Hall\n! End the story: lost\n");
    assert_script(desk, "# Hall\n▸ Go down.\n  → Cellar\n▸ Stay.\n  Ben: Fine.\n"
                        "# Cellar\nIt is dark.\nIf lamp is lit\n  → Hall\n! End the story: lost\n");
    assert_no_errors();
}

static void test_jump_in_the_middle(void)
{
    ScriptDesk *desk = typed("One.\nTwo.\n");
    hand_go(desk, "One.");
    hand_type(desk, "\n> End\n");
    assert_script(desk, "Ben: One.\n→ End\n# Two. [nothing leads here]\nBen: Two.\n");
    hand_go(desk, "End");
    script_desk_press(desk, SCRIPT_KEY_REMOVE);
    assert_script(desk, "Ben: One.\nBen: Two.\n");
}

static void test_other_scenes(void)
{
    ScriptDesk *desk =
        open_desk(CAST EMPTY_SCENE "<scene id='shop' title='The shop' root='buy'>" ROLES
                                   "<action id='buy'><say>Buy!</say></action></scene>");
    hand_type(desk, "Come.\n> shop");
    g_autoptr(GPtrArray) offers = script_desk_offers(desk);
    script_desk_take(desk, offers->pdata[1]);
    hand_type(desk, "Again.\n> The shop\n");
    assert_script(desk, "Ben: Come.\nRuns the scene: The shop\nBen: Again.\n→ The shop [Scene]\n");
    assert_no_errors();
}

static void test_phrases(void)
{
    static const struct {
        const char *typed, *xml;
    } rows[] = {
        {"! raise gold 5", "<add name=\"gold\" by=\"5\"/>"},
        {"! Lower Gold by 0,5", "<add name=\"gold\" by=\"-0.5\"/>"},
        {"! gold -= 2 * gold", "<add name=\"gold\" by=\"-(2 * gold)\"/>"},
        {"! set Anna coins 3", "<set name=\"anna.coins\" to=\"3\"/>"},
        {"! Now the door is open", "title=\"the door is open\" type=\"bool\"/>"},
        {"! Set old debts to 12", "<set name=\"old_debts\" to=\"12\"/>"},
        {"! mood = 'sour'", "<variable id=\"mood\" type=\"text\"/>"},
        {"! goat found", "<set name=\"goat\" to=\"'found'\"/>"},
        {"! cue camera close", "<cue>camera close</cue>"},
        {"? gold is 5", "<if when=\"gold == 5\"/>"},
        {"? gold>=5 and guest.coins<2", "<if when=\"gold >= 5 and guest.coins &lt; 2\"/>"},
        {"? old debts are at most 3", "<if when=\"old_debts &lt;= 3\"/>"},
        {"? goat reached found", "<if when=\"reached(goat, 'found')\"/>"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        ScriptDesk *desk = open_desk(
            "<variable id='gold' title='Gold'/>"
            "<variable id='goat' type='text' values='lost found' tags='quest'/>" CAST EMPTY_SCENE);
        hand_type(desk, rows[i].typed);
        hand_type(desk, "\n");
        assert_contains(support_xml(document), rows[i].xml);
        assert_no_errors();
    }
}

static void test_everyday_words(void)
{
    static const struct {
        const char *typed, *xml, *declared;
    } rows[] = {
        {"! Set trusted to true", "name=\"trusted\" to=\"true\"", "\"trusted\" type=\"bool\""},
        {"! trusted is false", "name=\"trusted\" to=\"false\"", "\"trusted\" type=\"bool\""},
        {"! Now the gate is not shut", "to=\"false\"", "\"the gate is shut\" type=\"bool\""},
        {"! set went to town to yes", "to=\"true\"", "\"went to town\" type=\"bool\""},
        {"! set way to go to 3", "to=\"3\"", "title=\"way to go\"/>"},
        {"! Set weather to wet", "name=\"weather\" to=\"'wet'\"", "\"weather\" type=\"text\""},
        {"! set paid to no", "name=\"paid\" to=\"false\""},
        {"! set gold to price", "name=\"gold\" to=\"price\""},
        {"! Set mood to “very sour”", "name=\"mood\" to=\"'very sour'\""},
        {"! add 5 to gold", "<add name=\"gold\" by=\"5\"/>"},
        {"! take 2 from luck", "<add name=\"luck\" by=\"-2\"/>", "title=\"luck\"/>"},
        {"? not trusted", "when=\"not trusted\"", "\"trusted\" type=\"bool\""},
        {"? the gate is not shut", "when=\"not ", "\"the gate is shut\" type=\"bool\""},
        {"? paid is false", "when=\"not paid\""},
        {"? if gold is more than 3", "when=\"gold > 3\""},
        {"? if gold > 3", "when=\"gold > 3\""},
        {"? luck is no less than 2", "when=\"luck >= 2\"", "title=\"luck\"/>"},
        {"? mood is sour", "when=\"mood == 'sour'\""},
        {"? mood is not sour", "when=\"mood != 'sour'\""},
        {"? paid\nYes.\n\n? else", "<else"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        ScriptDesk *desk = open_desk("<variable id='gold'/><variable id='price'/>"
                                     "<variable id='paid' type='bool'/>"
                                     "<variable id='mood' type='text'/>" CAST EMPTY_SCENE);
        hand_type(desk, rows[i].typed);
        hand_type(desk, "\n");
        assert_contains(support_xml(document), rows[i].xml);
        g_assert_cmpuint(count_of(DOC_VARIABLE), ==, rows[i].declared ? 5 : 4);
        if (rows[i].declared)
            assert_contains(support_xml(document), rows[i].declared);
        assert_no_errors();
    }
}

static void test_directions(void)
{
    ScriptDesk *desk = typed("(slowly) Well.\nOda: (quietly) Go.\n(softly) Now.\n(Rain (heavy).)\n"
                             "Oda: (sighs)\n");
    assert_contains(support_xml(document), "direction=\"slowly\">Well.</say>");
    assert_contains(support_xml(document), "direction=\"quietly\">Go.</say>");
    assert_contains(support_xml(document), "direction=\"softly\">Now.</say>");
    assert_contains(support_xml(document), ">(sighs)</say>");
    assert_contains(support_xml(document), ">Rain (heavy).</narrate>");
    assert_contains(hand_read(desk), "Oda: Now.");
    g_assert_cmpuint(count_of(DOC_NARRATE), ==, 1);

    /* Words that were already there stay words. */
    script_desk_move(desk, (ScriptPlace){4, G_MAXUINT});
    hand_type(desk, " Oh.\n");
    assert_contains(support_xml(document), ">(sighs) Oh.</say>");
    assert_no_errors();
}

static void test_drafts(void)
{
    ScriptDesk *desk = typed("! Raise anger by 2\n");
    const char *before = support_xml(document);
    hand_type(desk, "! dance about\n");
    assert_told(desk, "no effect");
    assert_contains(hand_read(desk), "! dance about");
    hand_type(desk, ESCAPE BACK "7" ESCAPE);
    g_assert_cmpstr(support_xml(document), ==, before);
    hand_type(desk, BACK "7\n");
    assert_script(desk, "! Raise anger by 7\n");

    hand_type(desk, "\n! Pick\nHm.\n* No room");
    assert_told(desk, "cannot stand here");
    g_assert_cmpuint(count_of(DOC_DECISION), ==, 0);
}

static void test_draft_that_is_left(void)
{
    ScriptDesk *desk = typed("Hello.\n! dance about");
    hand_go(desk, "Hello.");
    assert_told(desk, "kept as a note");
    assert_contains(support_xml(document), "dance about</note>");
    assert_script(desk, "Ben: Hello.\nNote: ! dance about\n");
    g_assert_cmpuint(count_of(DOC_NOTE), ==, 1);
    assert_no_errors();
}

static void test_values(void)
{
    ScriptDesk *desk = typed("I have {my co\n of them.");
    assert_script(desk, "Ben: I have {my coins} of them.\n");
    assert_contains(support_xml(document), "I have {self.coins} of them.");
    script_desk_move(desk, (ScriptPlace){0, 7});
    hand_type(desk, "\n");
    assert_contains(support_xml(document), ">{self.coins} of them.");
    hand_type(desk, BACK);
    assert_contains(support_xml(document), "I have {self.coins} of them.");
    script_desk_move(desk, (ScriptPlace){0, 17});
    hand_type(desk, BACK);
    assert_contains(support_xml(document), "I have of them.");
}

static void test_removing(void)
{
    ScriptDesk *desk = typed(branching);
    const char *before = support_xml(document);
    hand_go(desk, "Let me pass.");
    script_desk_replace(desk, (ScriptPlace){2, 0}, script_desk_cursor(desk), "");
    hand_type(desk, BACK);
    assert_told(desk, "rows under");
    doc_document_undo(document);
    g_assert_cmpstr(support_xml(document), ==, before);
    g_assert_cmpuint(script_desk_cursor(desk).row, ==, 2);

    const guint last = script_desk_rows(desk)->len - 1;
    script_desk_replace(desk, (ScriptPlace){0, 0}, (ScriptPlace){last, 5}, "A");
    assert_script(desk, "Ben: A\n");
    g_assert_cmpuint(count_of(DOC_ACTION) + count_of(DOC_DECISION), ==, 1);
    doc_document_undo(document);
    g_assert_cmpstr(support_xml(document), ==, before);
}

static void test_clipboard(void)
{
    ScriptDesk *desk = typed("Tea?\n* Yes.\n(He pours.\n! Raise cups by 1\n\n* No.\n> End\nWell.");
    const char *script = hand_read(desk);
    g_autofree char *text = script_desk_copy(desk, (ScriptPlace){0}, script_desk_cursor(desk));
    g_assert_cmpstr(
        text, ==,
        "Ben: Tea?\n* Yes.\n    (He pours.)\n    ! Raise cups by 1\n* No.\n    > End\nBen: Well.\n");
    desk = typed("");
    script_desk_paste(desk, (ScriptPlace){0}, (ScriptPlace){0}, text);
    assert_script(desk, script);
    doc_document_undo(document);
    g_assert_false(doc_document_get_can_undo(document));

    script_desk_paste(desk, (ScriptPlace){0}, (ScriptPlace){0},
                      "ANNA\n(softly)\nHello.\n\nMIRA\nWho is it?\n");
    assert_script(desk, "Anna: Hello. [softly]\nMira: Who is it?\n");
    assert_told(desk, "Mira");
    assert_no_errors();
}

static void test_next_option(void)
{
    ScriptDesk *desk =
        typed("* Tea.\nHere.\n* Wine.\nWhich?\n*" IN "Red.\nGood.\n* White.\nOh.\n" IN "* Dry.");
    const char *script = "▸ Tea.\n  Ben: Here.\n▸ Wine.\n  Ben: Which?\n  ▸ Red.\n    Ben: Good.\n"
                         "  ▸ White.\n    Ben: Oh.\n    ▸ Dry.\n";
    assert_script(desk, script);
    g_autofree char *text = script_desk_copy(desk, (ScriptPlace){0}, (ScriptPlace){8, 4});
    desk = typed("");
    script_desk_paste(desk, (ScriptPlace){0}, (ScriptPlace){0}, text);
    assert_script(desk, script);
}

static void test_cutting_keeps_ids(void)
{
    ScriptDesk *desk = open_desk(
        CAST "<scene id='talk' root='a'>" ROLES "<action id='a' by='host'><say id='one'>Well.</say>"
             "<say id='two' mood='sour' status='final'>Tea?</say><link ref='menu'/></action>"
             "<decision id='menu' asks='guest'><link ref='yes' when='guest.coins > 1'/></decision>"
             "<action id='yes' label='Yes.' once='true'><narrate id='three'>Tea.</narrate></action>"
             "</scene>");
    const char *script = hand_read(desk);
    const ScriptPlace from = {1, 0}, to = {3, 4};
    g_autofree char *text = script_desk_copy(desk, from, to);
    script_desk_replace(desk, from, to, "");
    g_assert_null(doc_document_find_line(document, "two"));
    script_desk_paste(desk, script_desk_cursor(desk), script_desk_cursor(desk), text);
    assert_script(desk, script);
    DocElement *line = doc_document_find_line(document, "two");
    g_assert_true(doc_element_says(line, FIELD_STATUS, "final"));
    g_assert_nonnull(doc_document_find_line(document, "three"));
    g_assert_true(doc_element_says(doc_document_find(document, "yes"), FIELD_LABEL, "Yes."));

    script_desk_paste(desk, script_desk_cursor(desk), script_desk_cursor(desk), text);
    g_assert_cmpuint(count_of(DOC_SAY), ==, 3);
    g_assert_true(doc_document_find_line(document, "two") == line);
    assert_no_errors();
}

static void move_rows(ScriptDesk *desk, guint first, guint end, const char *after)
{
    const ScriptPlace from = {first, 0}, to = {end, 0};
    g_autofree char *text = script_desk_copy(desk, from, to);
    script_desk_replace(desk, from, to, "");
    if (after)
        hand_go(desk, after);
    script_desk_paste(desk, script_desk_cursor(desk), script_desk_cursor(desk), text);
}

static void test_moving_an_option(void)
{
    ScriptDesk *desk = open_desk(
        CAST "<scene id='talk' root='menu'>" ROLES
             "<decision id='menu' asks='guest'><link ref='a'/><link ref='b'/></decision>"
             "<action id='a'><say>Tea.</say><note>Hot.\nNo milk.</note><link ref='c'/></action>"
             "<action id='b'><say>Wine.</say><link ref='c'/></action>"
             "<action id='c' by='host'><say>Here.</say></action></scene>");
    move_rows(desk, 0, 2, "Wine.");
    assert_script(desk, "▸ Wine.\n▸ Tea.\n  Note: Hot. No milk.\nBen: Here.\n");
    assert_contains(support_xml(document), "Hot.\nNo milk.");
    move_rows(desk, 0, 1, NULL);
    assert_script(desk, "▸ Wine.\n▸ Tea.\n  Note: Hot. No milk.\nBen: Here.\n");
    assert_no_errors();
}

static void test_cutting_a_bare_option(void)
{
    ScriptDesk *desk =
        open_desk(CAST "<scene id='talk' root='menu'>" ROLES
                       "<decision id='menu' asks='guest'><link ref='a'/><link ref='c'/></decision>"
                       "<action id='a'><say>Tea.</say><link ref='c'/></action>"
                       "<action id='c' by='host'><say>Here.</say></action></scene>");
    const char *script = hand_read(desk);
    move_rows(desk, 1, 2, NULL);
    assert_script(desk, script);
    g_assert_cmpuint(count_of(DOC_SAY), ==, 2);
}

static void test_cutting_a_call(void)
{
    ScriptDesk *desk = open_desk(
        CAST
        "<scene id='talk' root='a'>" ROLES
        "<action id='a' runs='aside'><say>One.</say><with name='sum' is='3'/><link ref='b'/></action>"
        "<action id='b'><say>Two.</say><say>Three.</say></action></scene>"
        "<scene id='aside' root='c'><param name='sum' type='number'/>"
        "<action id='c'><narrate>{sum}</narrate></action></scene>");
    move_rows(desk, 1, 2, "Two.");
    assert_script(desk, "Ben: One.\nBen: Two.\nRuns the scene: Aside\nBen: Three.\n");
    assert_contains(support_xml(document), "<with name=\"sum\" is=\"3\"/>");
    g_assert_cmpuint(count_of(DOC_NOTE), ==, 0);
    assert_no_errors();
}

#define CHECK_SCENE                                                                                  \
    CAST                                                                                             \
        "<variable id='n'/><scene id='talk' root='menu'>" ROLES                                      \
        "<decision id='menu' asks='guest'><link ref='a'/><link ref='b'/></decision>"                 \
        "<action id='a' succeeds='0.5'><say>Jump.</say><if when='n == 0'><say by='host'>Mind.</say>" \
        "<else/></if><vary order='sequence'><narrate>Up.</narrate><narrate>Off.</narrate></vary>"    \
        "<link ref='won'/><link ref='lost' on='failed'/></action>"                                   \
        "<action id='won' by='host'><say>Well done.</say><link ref='c'/></action>"                   \
        "<action id='lost' by='host'><say>Oh.</say></action>"                                        \
        "<action id='b'><say>Stay.</say><link ref='c'/></action>"                                    \
        "<action id='c' by='host'><say>Bye.</say></action></scene>"                                  \
        "<scene id='other' root='d'><role name='keeper' is='ben'/>"                                  \
        "<action id='d' by='keeper'><say>So.</say></action></scene>"

static void test_cutting_each_row(void)
{
    ScriptDesk *desk = open_desk(CHECK_SCENE);
    const char *script = hand_read(desk);
    for (guint first = 0; first + 1 < script_desk_rows(desk)->len; first++) {
        const GArray *rows = script_desk_rows(desk);
        guint end = first + 1;
        while (script_row(rows, end)->depth > script_row(rows, first)->depth)
            end++;
        if (script_row(rows, first)->sort == SCRIPT_JUMP ||
            doc_element_tag(script_row(rows, first)->element) == DOC_ELSE)
            continue;
        end += doc_element_tag(script_row(rows, first)->element) == DOC_IF;
        move_rows(desk, first, end, NULL);
        assert_script(desk, script);
        assert_no_errors();
    }
    g_assert_true(doc_element_says(doc_document_find(document, "a"), FIELD_SUCCEEDS, "0.5"));
    g_assert_true(doc_has_exit(doc_document_find(document, "a"), "failed"));
}

static void test_copying_a_ragged_selection(void)
{
    ScriptDesk *desk = open_desk(CHECK_SCENE);
    g_autofree char *text = script_desk_copy(desk, (ScriptPlace){5, 1}, (ScriptPlace){11, 2});
    hand_go(desk, "Stay.");
    script_desk_paste(desk, script_desk_cursor(desk), script_desk_cursor(desk), text);
    assert_contains(hand_read(desk),
                    "▸ Stay.\n  p.\n  Off.\nChance of success: 0.5\nIf it succeeds\n"
                    "  Ben: Well done.\nIf it fails\n  Ben: Oh\nBen: Bye.\n");
    g_assert_cmpuint(count_of(DOC_VARIABLE), ==, 1);
    assert_no_errors();
}

static void test_copying_to_another_scene(void)
{
    ScriptDesk *desk = open_desk(CHECK_SCENE);
    const guint last = script_desk_rows(desk)->len - 1;
    g_autofree char *text = script_desk_copy(desk, (ScriptPlace){0}, (ScriptPlace){last, 4});
    g_autoptr(ScriptDesk) other = script_desk_new(document, doc_document_find(document, "other"));
    script_desk_paste(other, (ScriptPlace){0, 3}, (ScriptPlace){0, 3}, text);
    g_autofree char *script = g_strconcat("Ben: So.\n", hand_read(desk), NULL);
    assert_script(other, script);
    assert_no_errors();
}

#define CHAIN_SCENE                                                                        \
    CAST "<variable id='n'/><scene id='talk' root='a'>" ROLES                              \
         "<action id='a' by='host'><say>One.</say><link ref='b'/></action>"                \
         "<action id='b' by='host' tags='big'><say>Two, {guest}.</say>"                    \
         "<set name='n' to='n + host.coins'/><link ref='c'/></action>"                     \
         "<action id='c' by='guest' tags='huge'><say>Three.</say><link ref='d'/></action>" \
         "<action id='d' by='host'><say>Four.</say></action></scene>"                      \
         "<scene id='other' root='e'><role name='keeper' is='ben'/>"                       \
         "<action id='e' by='keeper'><say>So.</say></action></scene>"

static void test_moving_a_cards_fields(void)
{
    for (guint end = 3; end <= 4; end++) {
        move_rows(open_desk(CHAIN_SCENE), 1, end, "Four.");
        for (const char *const *id = (const char *const[]){"b", "c", NULL}; *id; id++) {
            const DocElement *card = doc_document_find(document, *id);
            g_assert_nonnull(doc_element_get(card, FIELD_TAGS));
            g_assert_nonnull(doc_element_first(card, DOC_TAGS(DOC_SAY)));
        }
        g_assert_cmpuint(count_of(DOC_ACTION), ==, 5);
        assert_no_errors();
    }
}

static void test_moving_to_another_scene(void)
{
    ScriptDesk *desk = open_desk(CHAIN_SCENE);
    g_autofree char *text = script_desk_copy(desk, (ScriptPlace){1}, (ScriptPlace){4});
    script_desk_replace(desk, (ScriptPlace){1}, (ScriptPlace){4}, "");
    DocElement *scene = doc_document_find(document, "other");
    g_autoptr(ScriptDesk) other = script_desk_new(document, scene);
    script_desk_paste(other, (ScriptPlace){0, 3}, (ScriptPlace){0, 3}, text);
    g_assert_true(doc_element_parent(doc_document_find(document, "c")) == scene);
    g_assert_cmpuint(count_of(DOC_ACTION), ==, 5);
    assert_script(desk, "Ben: One.\nBen: Four.\n");
    assert_no_errors();
}

static void test_copying_a_titled_branch(void)
{
    ScriptDesk *desk =
        open_desk(CAST "<variable id='n'/><scene id='talk' root='a'>" ROLES
                       "<action id='a' by='host'><say>So.</say><link ref='b'/></action>"
                       "<decision id='b' title='Rich?' pick='first'><link ref='c' when='n > 1'/>"
                       "<link ref='d'/></decision><action id='c'><say>Yes.</say></action>"
                       "<action id='d'><say>No.</say></action></scene><scene id='other'/>");
    g_autofree char *text = script_desk_copy(desk, (ScriptPlace){0}, (ScriptPlace){4, 3});
    g_autoptr(ScriptDesk) other = script_desk_new(document, doc_document_find(document, "other"));
    script_desk_paste(other, (ScriptPlace){0}, (ScriptPlace){0}, text);
    assert_script(other, hand_read(desk));
}

static void test_cutting_into_an_option(void)
{
    ScriptDesk *desk = open_desk(
        CAST "<scene id='talk' root='menu'>" ROLES
             "<decision id='menu' asks='guest'><link ref='a'/><link ref='b'/></decision>"
             "<action id='a'><say id='tea' status='recorded'>Tea.</say></action>"
             "<action id='b'><say id='wine'>Wine.</say><narrate>Red.</narrate></action></scene>");
    move_rows(desk, 0, 2, NULL);
    g_assert_true(
        doc_element_says(doc_document_find_line(document, "tea"), FIELD_STATUS, "recorded"));
    assert_no_errors();
}

static void test_keeping_a_counted_card(void)
{
    static const char story[] =
        CAST "<scene id='talk' root='a'>" ROLES
             "<action id='a' by='host' succeeds='0.5'><say>Jump.</say><link ref='won'/>"
             "<link ref='lost' on='failed'/></action>"
             "<action id='won'><say>Good.</say></action>"
             "<action id='lost' by='guest'><say when='times(won) == 0'>Oh.</say></action></scene>";
    move_rows(open_desk(story), 3, 4, "Jump.");
    assert_no_errors();
    ScriptDesk *desk = open_desk(story);
    g_autofree char *text = script_desk_copy(desk, (ScriptPlace){4}, (ScriptPlace){5, 3});
    script_desk_move(desk, (ScriptPlace){2, G_MAXUINT});
    script_desk_paste(desk, script_desk_cursor(desk), script_desk_cursor(desk), text);
    assert_no_errors();
}

static void test_pasting_old_names(void)
{
    ScriptDesk *desk = open_desk(CHAIN_SCENE);
    g_autofree char *text = script_desk_copy(desk, (ScriptPlace){1}, (ScriptPlace){3});
    DocElement *guest = doc_element_find(doc_document_find(document, "talk"), DOC_ROLE, "guest");
    g_assert_true(doc_rename(document, guest, "visitor", NULL));
    g_assert_true(doc_rename(document, doc_document_find(document, "n"), "m", NULL));
    g_autoptr(ScriptDesk) other = script_desk_new(document, doc_document_find(document, "other"));
    script_desk_paste(other, (ScriptPlace){0, 3}, (ScriptPlace){0, 3}, text);
    assert_script(other, "Ben: So.\nBen: Two, {Visitor}.\n! Set M to M + Keeper’s coins\n");
    assert_no_errors();
}

static void test_cutting_where_branches_meet(void)
{
    ScriptDesk *desk = open_desk(
        CAST "<scene id='talk' root='menu'>" ROLES
             "<decision id='menu' asks='guest'><link ref='a'/><link ref='b'/></decision>"
             "<action id='a'><say>Tea.</say><link ref='c'/></action>"
             "<action id='b'><say>Wine.</say><link ref='c'/></action>"
             "<action id='c' by='host'><say>Here.</say><link ref='menu'/></action></scene>");
    const char *script = hand_read(desk);
    move_rows(desk, 3, 4, NULL);
    assert_script(desk, script);
    g_assert_nonnull(doc_element_first(doc_document_find(document, "c"), DOC_TAGS(DOC_SAY)));
    assert_no_errors();
}

static void test_pasting_words_exactly(void)
{
    ScriptDesk *desk = open_desk(CAST "<scene id='talk'>" ROLES "</scene>");
    script_desk_paste(desk, (ScriptPlace){0}, (ScriptPlace){0}, "? visits is 0\n    Ben: Hi.\n");
    assert_contains(support_xml(document), "visits == 0");
}

static void test_cutting_a_loop(void)
{
    ScriptDesk *desk = open_desk(
        CAST "<scene id='talk' root='menu'>" ROLES
             "<decision id='menu' asks='guest'><link ref='a'/><link ref='b'/></decision>"
             "<action id='a'><say>Ask.</say><link ref='again'/></action>"
             "<action id='again' by='host'><narrate>He waits.</narrate><say>Well?</say>"
             "<link ref='more'/></action>"
             "<decision id='more' asks='guest'><link ref='x'/><link ref='y'/></decision>"
             "<action id='x'><say>Hm.</say><link ref='again'/></action>"
             "<action id='y'><say>Nothing.</say><link ref='c'/></action>"
             "<action id='b'><say>Go.</say><link ref='c'/></action>"
             "<action id='c' by='host'><say>Bye.</say></action>"
             "<action id='d' by='host'><say>Wait.</say><link ref='again'/></action></scene>");
    const char *script = hand_read(desk);
    move_rows(desk, 0, 7, NULL);
    assert_script(desk, script);
    assert_no_errors();
}

static void test_cutting_a_whole_menu(void)
{
    static const char *const scripts[] = {"Hi.\n* Wait.\n> Back\n* Go.\nGood.\n\nBye.",
                                          "Hi.\n# Hall\n* Wait.\n> Hall\n* Go.\nGood.\n\nBye."};
    for (guint i = 0; i < G_N_ELEMENTS(scripts); i++) {
        ScriptDesk *desk = typed(scripts[i]);
        script_desk_leave(desk);
        const char *script = hand_read(desk);
        const guint last = script_desk_rows(desk)->len - 1;
        move_rows(desk, last - 4, last, NULL);
        assert_script(desk, script);
    }
}

static void test_pasting_where_no_jump_fits(void)
{
    ScriptDesk *desk = typed("! Pick\nHm.\n\n* Wait.\nNo.\n> Back\n* Go.");
    script_desk_leave(desk);
    const guint last = script_desk_rows(desk)->len - 1, cards = count_of(DOC_ACTION);
    g_autofree char *text = script_desk_copy(desk, (ScriptPlace){last - 2}, (ScriptPlace){last});
    hand_go(desk, "Hm.");
    script_desk_paste(desk, script_desk_cursor(desk), script_desk_cursor(desk), text);
    assert_told(desk, "cannot stand here");
    g_assert_cmpuint(count_of(DOC_ACTION), ==, cards);
}

static void test_moving_a_reply(void)
{
    ScriptDesk *desk = open_desk(CAST "<graph id='talk'/>");
    hand_type(desk, "Hello.\n* Go away.\nNo.\n\n* Welcome.\nThanks.");
    g_autoptr(ScriptDesk) reopened = script_desk_new(document, doc_document_find(document, "talk"));
    const char *script = hand_read(reopened);
    move_rows(reopened, 2, 4, NULL);
    assert_script(reopened, script);
}

static void test_pasting_a_part_again(void)
{
    ScriptDesk *desk = typed("# Hall\n* Wait.\n> Hall\n");
    g_autofree char *text = script_desk_copy(desk, (ScriptPlace){0}, (ScriptPlace){2, 4});
    script_desk_paste(desk, script_desk_cursor(desk), script_desk_cursor(desk), text);
    assert_script(desk, "# Hall\n▸ Wait.\n  → Hall\n# Hall 2\n▸ Wait.\n  → Hall 2\n");
}

static void test_pasting_remarks(void)
{
    ScriptDesk *desk = typed("");
    script_desk_paste(desk, (ScriptPlace){0}, (ScriptPlace){0},
                      "Ben: Tea?\n[[Ask twice.]]\n* Yes.\n    [[Cold]] by now.\n");
    const DocElement *story = doc_document_story(document);
    const DocElement *note = doc_element_seek(story, story, DOC_TAGS(DOC_NOTE));
    g_assert_cmpstr(doc_element_get(note, FIELD_TEXT), ==, "Ask twice.");
    assert_script(desk, "Ben: Tea?\nNote: Ask twice.\n▸ Yes.\n  Ben: [[Cold]] by now.\n");
}

static void test_conversation(void)
{
    ScriptDesk *desk = open_desk(CAST "<graph id='talk'/>");
    hand_type(desk, "Hello.\nYes?\n* Lend me a coin.\nNo.\n\n* Nothing.\n");
    assert_script(desk, "# Hello. [Starts a conversation]\nSomeone 1: Hello.\nSomeone 2: Yes?\n"
                        "▸ Someone 1: Lend me a coin.\n  Someone 2: No.\n▸ Someone 1: Nothing.\n");
    assert_no_errors();
}

static void test_deep_scene(void)
{
    g_autoptr(GString) xml = g_string_new(CAST "<scene id='talk' root='a0'>" ROLES);
    for (guint i = 0; i < 2000; i++)
        g_string_append_printf(
            xml,
            "<action id='a%u' asks='guest'><say>On.</say><link ref='a%u'/>"
            "<link ref='b%u'/></action><action id='b%u'><say>Stop.</say></action>",
            i, i + 1, i, i);
    ScriptDesk *desk = open_desk(g_string_append(xml, "<action id='a2000'/></scene>")->str);
    const GArray *rows = script_desk_rows(desk);
    g_assert_cmpuint(rows->len, >, 4000);
    for (guint i = 0; i < rows->len; i++)
        g_assert_cmpuint(script_row(rows, i)->depth, <, 10);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/script/lines", test_lines);
    g_test_add_func("/script/speaker-of-one-line", test_speaker_of_one_line);
    g_test_add_func("/script/speakers-stay", test_speakers_stay);
    g_test_add_func("/script/branching", test_branching);
    g_test_add_func("/script/meeting", test_meeting);
    g_test_add_func("/script/menu-in-the-middle", test_menu_in_the_middle);
    g_test_add_func("/script/parts", test_parts);
    g_test_add_func("/script/jump-in-the-middle", test_jump_in_the_middle);
    g_test_add_func("/script/other-scenes", test_other_scenes);
    g_test_add_func("/script/phrases", test_phrases);
    g_test_add_func("/script/directions", test_directions);
    g_test_add_func("/script/everyday-words", test_everyday_words);
    g_test_add_func("/script/drafts", test_drafts);
    g_test_add_func("/script/draft-that-is-left", test_draft_that_is_left);
    g_test_add_func("/script/values", test_values);
    g_test_add_func("/script/removing", test_removing);
    g_test_add_func("/script/clipboard", test_clipboard);
    g_test_add_func("/script/next-option", test_next_option);
    g_test_add_func("/script/cutting-keeps-ids", test_cutting_keeps_ids);
    g_test_add_func("/script/moving-an-option", test_moving_an_option);
    g_test_add_func("/script/cutting-a-bare-option", test_cutting_a_bare_option);
    g_test_add_func("/script/cutting-a-call", test_cutting_a_call);
    g_test_add_func("/script/cutting-each-row", test_cutting_each_row);
    g_test_add_func("/script/copying-a-ragged-selection", test_copying_a_ragged_selection);
    g_test_add_func("/script/copying-to-another-scene", test_copying_to_another_scene);
    g_test_add_func("/script/moving-a-cards-fields", test_moving_a_cards_fields);
    g_test_add_func("/script/moving-to-another-scene", test_moving_to_another_scene);
    g_test_add_func("/script/copying-a-titled-branch", test_copying_a_titled_branch);
    g_test_add_func("/script/cutting-into-an-option", test_cutting_into_an_option);
    g_test_add_func("/script/keeping-a-counted-card", test_keeping_a_counted_card);
    g_test_add_func("/script/pasting-old-names", test_pasting_old_names);
    g_test_add_func("/script/cutting-where-branches-meet", test_cutting_where_branches_meet);
    g_test_add_func("/script/pasting-words-exactly", test_pasting_words_exactly);
    g_test_add_func("/script/cutting-a-loop", test_cutting_a_loop);
    g_test_add_func("/script/cutting-a-whole-menu", test_cutting_a_whole_menu);
    g_test_add_func("/script/pasting-where-no-jump-fits", test_pasting_where_no_jump_fits);
    g_test_add_func("/script/moving-a-reply", test_moving_a_reply);
    g_test_add_func("/script/pasting-a-part-again", test_pasting_a_part_again);
    g_test_add_func("/script/pasting-remarks", test_pasting_remarks);
    g_test_add_func("/script/conversation", test_conversation);
    g_test_add_func("/script/deep-scene", test_deep_scene);
    add_property_tests();
    return g_test_run();
}
