#include "support.h"

#define HEAD "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

static void assert_formats_as(const char *xml, const char *expected)
{
    g_autoptr(DocDocument) document = support_open(xml);
    g_assert_cmpstr(support_xml(document), ==, expected);
    g_autoptr(DocDocument) again = support_open(expected);
    g_assert_cmpstr(support_xml(again), ==, expected);
}

static void test_canonical(void)
{
    assert_formats_as("<story title='A &amp; \"B\"' format='1'><graph id='g'>"
                      "<action when='1 &lt; 2 and 3 &gt; 2' id='a'><say>\n Well,\t<![CDATA[<no>]]>"
                      "\n </say><link ref='b'></link></action><action id='b' once='false'/>"
                      "<action id='c' uses='notion'><note> Two\n\n  lines </note></action>"
                      "</graph></story>",
                      HEAD "<story format=\"1\" title=\"A &amp; &quot;B&quot;\">\n"
                           "  <graph id=\"g\">\n"
                           "    <action id=\"a\" type=\"basic\" when=\"1 &lt; 2 and 3 > 2\">\n"
                           "      <say>Well, &lt;no&gt;</say>\n"
                           "      <link ref=\"b\"/>\n"
                           "    </action>\n\n"
                           "    <action id=\"b\" type=\"simple\" once=\"false\"/>\n\n"
                           "    <action id=\"c\" uses=\"notion\">\n"
                           "      <note> Two\n\n  lines </note>\n"
                           "    </action>\n"
                           "  </graph>\n"
                           "</story>\n");
}

static void test_comments(void)
{
    assert_formats_as("<!-- a --><?xml-model href='s'?><story format='1'><!--b\n & <c>--><setup>"
                      "<say>One <!--d--> two<note>n<!--e--></note>!</say><call expr='f()'><!--f-->"
                      "</call></setup><!--g--></story><!--h-->",
                      HEAD "<!-- a -->\n<?xml-model href='s'?>\n<story format=\"1\">\n"
                           "  <!--b\n & <c>-->\n  <setup>\n"
                           "    <say>One two!<!--d--><note>n<!--e--></note></say>\n"
                           "    <call expr=\"f()\">\n      <!--f-->\n    </call>\n"
                           "  </setup>\n\n  <!--g-->\n</story>\n<!--h-->\n");
}

static void test_schema_location(void)
{
    assert_formats_as("<story xmlns:s='http://www.w3.org/2001/XMLSchema-instance' "
                      "s:noNamespaceSchemaLocation='story.xsd' format='1'/>",
                      HEAD "<story format=\"1\" "
                           "xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" "
                           "xsi:noNamespaceSchemaLocation=\"story.xsd\"/>\n");
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"", "s:1: error: The XML is malformed. A story begins"},
        {"Once upon a time", "s:1: error: The XML is malformed. A story begins"},
        {"<story format='1'>\n<setup>\n</story>", "s:3: error: The XML is malformed."},
        {"<story format='1'>\n<setup>", "s:2: error: The XML is malformed."},
        {"<story format='1'/>\n<story format='1'/>", "s:2: error: The XML is malformed."},
        {"<story format='1'>\n<process when='1 < 2'/></story>", "Write < as &lt;"},
        {"<story format='1' title='Tom & Jo'/>", "Write & as &amp;"},
        {"<story format='1' title='p\xe4iv\xe4'/>", "Save it as UTF-8."},
        {"<?xml version='1.0'?>\n<!DOCTYPE story [<!ENTITY a 'b'>]><story format='1'/>",
         "s:2: error: A story may not have a DOCTYPE."},
        {"<html/>", "begins with <html>"},
        {"<story/>", "Add format=\"2\"."},
        {"<story format='one'/>", "There is no format “one”."},
        {"<story mood='x' format='3'><new/></story>", "s:1: error: This story is in format 3"},
        {"<story format='1'>\n<varable id='a'/></story>",
         "s:2: error: Unknown element <varable>. Did you mean <variable>?"},
        {"<story format='1'>\n<kind\nid='a'\nprioirty='2'/></story>",
         "s:2: error: Unknown attribute “prioirty” on <kind>. Did you mean “priority”?"},
        {"<story format='1'><setup><say text='Hi'/></setup></story>", "Unknown attribute “text”"},
        {"<story format='1' xmlns='urn:x'/>", "Unknown attribute “xmlns”"},
        {"<story format='1'><action id='a'><link ref='a'/></action></story>",
         "<action> cannot be inside <story>. It belongs in: <tree>, <graph>"},
        {"<story format='1'><setup>\n\n Hello &amp;\n bye\n\n</setup></story>",
         "s:3: error: Stray text “Hello & bye” in <setup>."},
        {"<story format='1'>Hyvää yötä<setup/></story>", "Stray text “Hyvää yötä” in <story>."},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) xml = g_bytes_new_static(cases[i][0], strlen(cases[i][0]));
        g_autoptr(GError) error = NULL;
        g_assert_null(doc_document_from_bytes(xml, "s", &error));
        assert_contains(error->message, cases[i][1]);
        g_assert_null(strchr(error->message, '\n'));
    }
}

static void test_long_files(void)
{
    g_autofree char *blank = g_strnfill(70000, '\n');
    g_autofree char *words = g_strnfill(10500000, 'a');
    g_autofree char *xml = g_strconcat(blank, "<kind id='k' title='", words, "'><note>", words,
                                       "</note></kind>", NULL);
    g_autoptr(DocDocument) document = support_story(xml);
    DocElement *kind = doc_document_find(document, "k");
    g_assert_cmpuint(doc_element_line(kind), ==, 70001);
    g_assert_true(doc_element_says(kind, "title", words));
    g_assert_true(doc_element_says(doc_element_child(kind, 0), "text", words));
}

/* Whatever she types or pastes, the saved file opens again with the same values. */
static void test_any_text(void)
{
    static const char *const pieces[] = {"a",    " ",    "\n",           "\r", "\t",  "&",
                                         "<",    ">",    "\"",           "'",  "]]>", "-",
                                         "\x01", "\xff", "\xef\xbf\xbf", "ä",  "🎭"};
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) text = g_string_new("x");
        for (int i = 0; i < 12; i++)
            g_string_append(text, pieces[g_rand_int_range(rand, 0, G_N_ELEMENTS(pieces))]);
        DocElement *story = doc_element_new(DOC_STORY, "title", text->str, NULL);
        DocElement *note = doc_element_append(story, doc_element_new(DOC_NOTE, NULL));
        doc_element_append(story, doc_element_new(DOC_COMMENT, "text", text->str, NULL));
        g_autoptr(DocDocument) document = doc_document_new(story);
        doc_document_set(document, note, "text", text->str);

        g_autoptr(DocDocument) again = support_open(support_xml(document));
        DocElement *read = doc_document_story(again);
        g_assert_cmpstr(doc_element_get(read, "title"), ==, doc_element_get(story, "title"));
        g_assert_cmpstr(doc_element_get(doc_element_child(read, 0), "text"), ==,
                        doc_element_get(note, "text"));
    }
}

/* A file cut off anywhere is refused, never read in part. */
static void test_cut_off(void)
{
    const char *whole = support_read(support_source("samples/format-1.troupe"));
    gsize end = strstr(whole, "</story>") - whole + strlen("</story>");
    for (gsize size = 0; size < end; size += 13) {
        g_autoptr(GBytes) xml = g_bytes_new(whole, size);
        g_autoptr(GError) error = NULL;
        g_assert_null(doc_document_from_bytes(xml, "s", &error));
        assert_contains(error->message, "malformed");
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/xml/canonical", test_canonical);
    g_test_add_func("/xml/comments", test_comments);
    g_test_add_func("/xml/schema-location", test_schema_location);
    g_test_add_func("/xml/refusals", test_refusals);
    g_test_add_func("/xml/long-files", test_long_files);
    g_test_add_func("/xml/any-text", test_any_text);
    g_test_add_func("/xml/cut-off", test_cut_off);
    return g_test_run();
}
