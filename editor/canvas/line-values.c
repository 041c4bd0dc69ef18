#include "canvas/line-values.h"

#include "studio/words.h"

/* Both with their braces. */
typedef struct {
    char *source, *words;
} Value;

struct EdLineValues {
    DocDocument *document;
    GArray *known;
};

static void clear_value(gpointer data)
{
    Value *value = data;
    g_free(value->source);
    g_free(value->words);
}

/* The one whose words `text` begins with. */
static const Value *find_words(const EdLineValues *values, const char *text)
{
    for (guint i = 0; i < values->known->len; i++) {
        const Value *value = &g_array_index(values->known, Value, i);
        if (g_str_has_prefix(text, value->words))
            return value;
    }
    return NULL;
}

static const char *learn(EdLineValues *values, const char *source)
{
    for (guint i = 0; i < values->known->len; i++) {
        if (g_str_equal(g_array_index(values->known, Value, i).source, source))
            return g_array_index(values->known, Value, i).words;
    }
    g_autofree char *plain = ed_words_line(values->document, source);
    /* A brace in the words, which can only come from a title or a text, would end them early. */
    plain[strlen(plain) - 1] = '\0';
    g_strdelimit(plain + 1, "{", '(');
    g_strdelimit(plain + 1, "}", ')');
    Value value = {g_strdup(source), g_strconcat(plain, "}", NULL)};
    /* Two things may have one title. */
    for (guint number = 2; find_words(values, value.words); number++) {
        g_free(value.words);
        value.words = g_strdup_printf("%s %u}", plain, number);
    }
    g_array_append_val(values->known, value);
    return value.words;
}

/* Past the closing brace, or NULL if there is none. */
static const char *end_of_value(const char *opening)
{
    char quote = 0;
    for (const char *c = opening; *c; c++) {
        if (!quote && *c == '}')
            return c + 1;
        if (*c == quote)
            quote = 0;
        else if (!quote && (*c == '"' || *c == '\''))
            quote = *c;
    }
    return NULL;
}

char *ed_line_values_show(EdLineValues *values, const char *line)
{
    GString *shown = g_string_new(NULL);
    while (*line) {
        const gboolean doubled = g_str_has_prefix(line, "{{");
        const char *end = *line == '{' && !doubled ? end_of_value(line) : NULL;
        const gsize length = end ? (gsize)(end - line) : doubled ? 2 : 1;
        g_autofree char *part = g_strndup(line, length);
        g_string_append(shown, end ? learn(values, part) : part);
        line += length;
    }
    return g_string_free(shown, FALSE);
}

const char *ed_line_values_next(const EdLineValues *values, const char *shown, gsize *length)
{
    for (const char *c = shown; (c = strchr(c, '{')); c += c[1] == '{' ? 2 : 1) {
        const Value *value = find_words(values, c);
        if (value) {
            *length = strlen(value->words);
            return c;
        }
    }
    return NULL;
}

char *ed_line_values_read(const EdLineValues *values, const char *shown)
{
    GString *line = g_string_new(NULL);
    gsize length = 0;
    for (const char *at; (at = ed_line_values_next(values, shown, &length)); shown = at + length) {
        g_string_append_len(line, shown, at - shown);
        g_string_append(line, find_words(values, at)->source);
    }
    g_string_append(line, shown);
    return g_string_free(line, FALSE);
}

EdLineValues *ed_line_values_new(DocDocument *document, const DocElement *card)
{
    EdLineValues *values = g_new(EdLineValues, 1);
    *values = (EdLineValues){document, g_array_new(FALSE, FALSE, sizeof(Value))};
    g_array_set_clear_func(values->known, clear_value);
    learn(values, "{self}");
    learn(values, "{target}");
    const DocElement *page = doc_element_closest(card, DOC_PAGES);
    const DocElement *scope = page ? page : card;
    for (const DocElement *at = scope; at; at = doc_element_next(at, scope)) {
        const char *name = doc_element_is(at, DOC_PARAMETERS) ? doc_element_get(at, "name") : NULL;
        g_autofree char *source = name ? g_strdup_printf("{%s}", name) : NULL;
        if (source)
            learn(values, source);
    }
    return values;
}

void ed_line_values_free(EdLineValues *values)
{
    g_array_unref(values->known);
    g_free(values);
}
