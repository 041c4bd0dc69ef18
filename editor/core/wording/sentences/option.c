#include "core/wording/sentences/option.h"

#include <glib/gi18n.h>

#include "core/wording/sentences/words.h"

static void free_option(gpointer data)
{
    EdOption *option = data;
    g_free(option->value);
    g_free(option->title);
    g_free(option->detail);
    g_free(option->group);
    g_free(option);
}

GPtrArray *ed_options_new(void)
{
    return g_ptr_array_new_with_free_func(free_option);
}

EdOption *ed_options_add(GPtrArray *options, const char *value, const char *title,
                         const char *detail)
{
    EdOption *option = g_new(EdOption, 1);
    *option = (EdOption){g_strdup(value), g_strdup(title), g_strdup(detail)};
    g_ptr_array_add(options, option);
    return option;
}

void ed_option_tick(EdOption *option)
{
    g_free(option->detail);
    option->detail = g_strdup(_("✓ Chosen. Choose it again to remove it."));
}

char *ed_toggle_word(char *const *words, const char *word)
{
    GString *list = g_string_new(NULL);
    for (char *const *other = words; *other; other++) {
        if (**other && !g_str_equal(*other, word))
            g_string_append_printf(list, "%s ", *other);
    }
    if (!g_strv_contains((const char *const *)words, word))
        g_string_append(list, word);
    return g_strchomp(g_string_free(list, FALSE));
}

gboolean ed_option_matches(const EdOption *option, const char *query)
{
    return !*query || option->is_pinned || g_str_match_string(query, option->title, TRUE);
}

static void add_children(GPtrArray *options, DocDocument *document, const DocElement *parent,
                         DocTags tags)
{
    g_autofree char *page =
        doc_element_is(parent, DOC_TAGS(DOC_PAGES)) ? ed_words_title(document, parent) : NULL;
    const gboolean is_scene = doc_element_is(parent, DOC_TAGS(DOC_FLOWS));
    DOC_FOR_CHILDREN (child, parent, tags) {
        DocTag tag = doc_element_tag(child);
        if (!doc_element_id(child))
            continue;
        g_autofree char *title = ed_words_title(document, child);
        g_autofree char *detail =
            page ? g_strdup_printf(_("%s in %s"),
                                   is_scene ? ed_words_node_type(child) : ed_words_tag(tag), page)
                 : g_strdup(tag == DOC_INFO                       ? ed_words_choice(tag, FIELD_ROLE,
                                                                                    doc_element_get(child, FIELD_ROLE))
                            : doc_tags_equal(tags, DOC_TAGS(tag)) ? NULL
                                                                  : ed_words_tag(tag));
        ed_options_add(options, doc_element_id(child), title, detail);
    }
}

void ed_options_add_elements(GPtrArray *options, DocDocument *document, DocTags tags,
                             const DocElement *near)
{
    const DocElement *story = doc_document_story(document);
    const DocElement *own = doc_element_closest(near, DOC_TAGS(DOC_PAGES));
    if (own)
        add_children(options, document, own, tags);
    add_children(options, document, story, tags);
    DOC_FOR_CHILDREN (page, story, DOC_TAGS(DOC_PAGES, DOC_UNOWNED)) {
        if (page != own)
            add_children(options, document, page, tags);
    }
}
