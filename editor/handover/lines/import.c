#include "config.h"

#include "handover/lines/import.h"

#include <glib/gi18n.h>
#include <string.h>

#include "document/xml.h"

typedef struct {
    const LinesCatalog *catalog;
    const char *language;
    GPtrArray *problems;
} Import;

/* As the story keeps a line: on one line, with single spaces, and each accented letter as one. */
static char *tidy(const char *text, gboolean keeps_ends)
{
    char *tidied = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    char *end = tidied;
    for (const char *c = tidied; *c; c++) {
        if ((guchar)*c > ' ')
            *end++ = *c;
        else if (end == tidied || end[-1] != ' ')
            *end++ = ' ';
    }
    *end = '\0';
    return keeps_ends ? tidied : g_strstrip(tidied);
}

static gboolean reads_the_same(const char *a, const char *b)
{
    g_autofree char *first = tidy(a, FALSE);
    g_autofree char *second = tidy(b, FALSE);
    return g_str_equal(first, second);
}

static void replace(char **text, char *other)
{
    g_free(*text);
    *text = other;
}

/* Undoes what a spreadsheet may do to keys with spaces and accents in them. */
static void mend_keys(const LinesCatalog *catalog, GPtrArray *entries)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < catalog->phrases->len; i++) {
        const char *key = ((LinesPhrase *)catalog->phrases->pdata[i])->phrase.key;
        if (!g_str_is_ascii(key) || strpbrk(key, " \t\r\n"))
            g_hash_table_insert(keys, tidy(key, FALSE), (gpointer)key);
    }
    for (guint i = 0; i < entries->len; i++) {
        LinesEntry *entry = entries->pdata[i];
        const LinesPhrase *phrase = lines_phrase_of(catalog, entry);
        g_autofree char *by_source = g_str_has_prefix(entry->key, "text:")
                                         ? g_strconcat("text:", entry->source, NULL)
                                         : NULL;
        g_autofree char *tidied = phrase ? NULL : tidy(entry->key, FALSE);
        const char *key = tidied ? g_hash_table_lookup(keys, tidied) : NULL;
        if (by_source && g_hash_table_contains(catalog->by_key, by_source) &&
            reads_the_same(by_source, entry->key))
            key = by_source;
        if (key)
            replace(&entry->key, g_strdup(key));
    }
}

static void mend_entry(const TroupePhrase *phrase, LinesEntry *entry)
{
    const char *source = phrase->source;
    gboolean has_ends = g_ascii_isspace(*source) || g_ascii_isspace(source[strlen(source) - 1]);
    replace(&entry->key, g_strdup(phrase->key));
    replace(&entry->text, tidy(entry->text, has_ends));
    if (!entry->source || reads_the_same(entry->source, source))
        replace(&entry->source, g_strdup(source));
}

/* Either may be NULL. What is kept from the story takes the row's place in reports. */
static LinesEntry *choose(const Import *import, const LinesPhrase *phrase, LinesEntry *row,
                          LinesEntry *kept)
{
    if (kept)
        replace(&kept->key, g_strdup(phrase->phrase.key));
    if (!row)
        return kept;
    mend_entry(&phrase->phrase, row);
    if (!kept || !*kept->text) {
        row->is_draft |= row->is_marked_stale;
        return row;
    }
    g_autofree char *reason = NULL;
    LinesState before = lines_state(import->catalog, import->language, phrase, kept, NULL);
    LinesState after = lines_state(import->catalog, import->language, phrase, row, &reason);
    gboolean is_same = reads_the_same(row->text, kept->text);
    if (before == LINES_TRANSLATED && after == LINES_WRONG)
        lines_complain(import->problems, TRUE, row,
                       _("“%s” cannot be used in %s, so it stays as it was. %s"), row->key,
                       import->language, reason);
    else if (before == LINES_TRANSLATED && after == LINES_STALE)
        lines_complain(import->problems, FALSE, row,
                       _("“%s” is stale in this file, so the story's newer translation stays."),
                       row->key);
    else if (before == LINES_TRANSLATED && after == LINES_DRAFT && !is_same)
        lines_complain(import->problems, FALSE, row,
                       _("“%s” is only a draft in this file, so the story's translation stays."),
                       row->key);
    else if (after != LINES_MISSING && !(is_same && (row->is_marked_stale || row->has_no_status)))
        return row;
    kept->element = NULL;
    kept->line = row->line;
    return kept;
}

static void report_spare(const Import *import, GPtrArray *spare, GPtrArray *rows)
{
    for (guint i = 0; i < spare->len; i++) {
        const LinesEntry *entry = spare->pdata[i];
        const LinesPhrase *phrase = lines_phrase_of(import->catalog, entry);
        const LinesEntry *first = phrase ? rows->pdata[phrase->index] : NULL;
        if (!*entry->text)
            continue;
        if (entry->element)
            lines_complain(import->problems, FALSE, entry,
                           _("“%s” was left over, and is removed: “%s”"), entry->key, entry->text);
        else if (!first)
            lines_complain(import->problems, FALSE, entry,
                           _("The story has no “%s”, so this is left out."), entry->key);
        else if (!reads_the_same(first->text, entry->text))
            lines_complain(import->problems, TRUE, entry,
                           _("“%s” is translated differently on line %u, which is the one taken. "
                             "Remove one."),
                           entry->key, first->line);
    }
}

static void store(const Import *import, DocElement *old, GPtrArray *chosen)
{
    DocDocument *document = import->catalog->document;
    g_autoptr(DocElement) fresh =
        doc_element_new(DOC_TRANSLATION, "language", import->language, NULL);
    for (guint i = 0; old && i < doc_element_child_count(old); i++) {
        if (doc_element_tag(doc_element_child(old, i)) != DOC_PHRASE)
            doc_element_append(fresh, doc_element_copy(doc_element_child(old, i)));
    }
    for (guint i = 0; i < chosen->len; i++) {
        const LinesEntry *entry = chosen->pdata[i];
        if (entry && *entry->text)
            doc_element_append(fresh, doc_element_new(DOC_PHRASE, "key", entry->key, "source",
                                                      entry->source, "draft",
                                                      entry->is_draft ? "true" : NULL, "text",
                                                      entry->text, NULL));
    }
    g_autoptr(GBytes) before = old ? doc_xml_write(old) : NULL;
    g_autoptr(GBytes) after = doc_xml_write(fresh);
    if (before && g_bytes_equal(before, after))
        return;
    doc_document_begin(document, NULL);
    doc_document_insert(document, doc_document_story(document),
                        old ? (int)doc_element_index(old) : -1, g_steal_pointer(&fresh));
    if (old)
        doc_document_remove(document, old);
    doc_document_end(document);
}

static gboolean settle_language(const LinesCatalog *catalog, LinesFile *file, const char *language,
                                GPtrArray *problems)
{
    guint line = file->language_line;
    g_autoptr(GError) error = NULL;
    if (!language && !file->language)
        return lines_refuse(problems, line,
                            _("The file does not say which language it is in. Name the language."));
    if (language && file->language && !troupe_is_same_language(language, file->language))
        return lines_refuse(problems, line, _("The file says that it is in %s, not %s."),
                            file->language, language);
    language = language ? language : file->language;
    if (!lines_check_language(catalog->document, language, &error))
        return lines_refuse(problems, line, "%s", error->message);
    const DocElement *known = lines_find_translation(catalog->document, language);
    replace(&file->language, known ? g_strdup(doc_element_get(known, "language"))
                                   : g_strdelimit(g_strdup(language), "_", '-'));
    return TRUE;
}

static gboolean has_translation(GPtrArray *rows)
{
    for (guint i = 0; i < rows->len; i++) {
        if (rows->pdata[i] && *((LinesEntry *)rows->pdata[i])->text)
            return TRUE;
    }
    return FALSE;
}

gboolean lines_import(const LinesCatalog *catalog, LinesFile *file, const char *language,
                      GPtrArray *problems, LinesTally *tally)
{
    if (!settle_language(catalog, file, language, problems))
        return FALSE;
    Import import = {catalog, file->language, problems};
    g_autoptr(GPtrArray) spare = g_ptr_array_new();
    mend_keys(catalog, file->entries);
    g_autoptr(GPtrArray) rows = lines_match(catalog, file->entries, spare);
    if (!has_translation(rows))
        return lines_refuse(problems, file->language_line,
                            _("The file translates nothing of this story. It may be for another "
                              "story, or not be filled in yet."));
    DocElement *old = lines_find_translation(catalog->document, file->language);
    g_autoptr(GPtrArray) entries = lines_entries_of(old);
    g_autoptr(GPtrArray) chosen = lines_match(catalog, entries, spare);
    report_spare(&import, spare, rows);
    for (guint i = 0; i < chosen->len; i++)
        chosen->pdata[i] =
            choose(&import, catalog->phrases->pdata[i], rows->pdata[i], chosen->pdata[i]);
    *tally = lines_review_matched(catalog, file->language, chosen, problems);
    store(&import, old, chosen);
    return TRUE;
}

gboolean lines_hold_new_work(const LinesCatalog *catalog, GBytes *bytes)
{
    g_autoptr(GPtrArray) problems = doc_problems_new();
    g_autoptr(LinesFile) file = lines_read(bytes, NULL, problems);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(known, g_strdup(""));
    DocElement *story = doc_document_story(catalog->document);
    for (DocElement *e = story; file && e; e = doc_element_next(e, story)) {
        if (doc_element_tag(e) == DOC_PHRASE && doc_element_get(e, "text"))
            g_hash_table_add(known, tidy(doc_element_get(e, "text"), FALSE));
    }
    for (guint i = 0; file && i < file->entries->len; i++) {
        const LinesEntry *entry = file->entries->pdata[i];
        g_autofree char *text = tidy(entry->text, FALSE);
        if (!g_hash_table_contains(known, text) && lines_phrase_of(catalog, entry))
            return TRUE;
    }
    return FALSE;
}
