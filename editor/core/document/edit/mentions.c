#include "core/document/edit/mentions.h"

#include <string.h>
#include <troupe-tools.h>

#include "core/document/edit/declarations.h"
#include "core/document/edit/fits.h"
#include "core/document/element-private.h"
#include "core/document/xml/conflicts.h"
#include "core/modules/module.h"

/* To an expression, a place or a route is a character. */
#define SOMEONE DOC_CHARACTER, DOC_PLACES
#define PLAIN_NAMES \
    DOC_VARIABLE, SOMEONE, DOC_KIND, DOC_HAPPENINGS, DOC_INFO, DOC_THINGS, DOC_PARAMETERS

typedef struct {
    DocMention mention;
    DocMentionFunc func;
    gpointer user;
    DocDocument *document;
} Visit;

static void tell(Visit *visit, gsize start, const char *word, DocTags meanings)
{
    visit->mention.start = (guint)start;
    visit->mention.length = (guint)strlen(word);
    visit->func(&visit->mention, word, meanings, visit->user);
}

static gboolean is_declared(DocDocument *document, const char *name)
{
    return doc_document_find(document, name) || doc_document_find_attribute(document, name) ||
           doc_document_find_parameter(document, name);
}

static gboolean is_name_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_' || (guchar)c >= 0x80;
}

/* The unusual spaces around a name are a part of it where the story declares it so. */
static void tell_name(Visit *visit, const TroupeSyntax *syntax, DocTags meanings)
{
    const char *value = doc_element_get(visit->mention.element, visit->mention.field->name);
    gsize start = syntax->text_start;
    gsize end = start + strlen(syntax->text);
    while (start > 0 && is_name_byte(value[start - 1]))
        start--;
    while (is_name_byte(value[end]))
        end++;
    g_autofree char *whole =
        end - start > strlen(syntax->text) ? g_strndup(value + start, end - start) : NULL;
    if (whole && visit->document && is_declared(visit->document, whole))
        tell(visit, start, whole, meanings);
    else
        tell(visit, syntax->text_start, syntax->text, meanings);
}

static gboolean gives_character(const Visit *visit, const TroupeSyntax *value)
{
    DocDocument *document = visit->document;
    if (value->kind == TROUPE_SYNTAX_ATTRIBUTE)
        return doc_declared_type(doc_document_find_attribute(document, value->text)) ==
               TROUPE_TYPE_CHARACTER;
    if (value->kind != TROUPE_SYNTAX_NAME && value->kind != TROUPE_SYNTAX_CALL)
        return FALSE;
    const DocElement *named = doc_document_find(document, value->text);
    named = named ? named : doc_document_find_parameter(document, value->text);
    return g_str_equal(value->text, "self") || g_str_equal(value->text, "target") ||
           (doc_element_is(named, DOC_TAGS(SOMEONE, DOC_VARIABLE, DOC_FUNCTION, DOC_PARAMETERS)) &&
            doc_declared_type(named) == TROUPE_TYPE_CHARACTER);
}

static void tell_role(Visit *visit, const TroupeSyntax *call)
{
    const char *value = doc_element_get(visit->mention.element, visit->mention.field->name);
    for (const TroupeSyntax *text = call->first; text; text = text->next) {
        const char *at = text->kind == TROUPE_SYNTAX_TEXT && troupe_is_id(text->text)
                             ? g_strstr_len(value + text->start, text->length, text->text)
                             : NULL;
        if (at)
            tell(visit, (gsize)(at - value), text->text, DOC_TAGS(DOC_ROLE));
    }
}

/* A function of the designer's hides a module's. */
static gboolean names_role(const Visit *visit, const TroupeSyntax *call)
{
    ED_FOR_MODULES (module, role_functions) {
        if (doc_is_one_of(call->text, module->role_functions))
            return !visit->document ||
                   !doc_element_is(doc_document_find(visit->document, call->text),
                                   DOC_TAGS(DOC_FUNCTION));
    }
    return FALSE;
}

static void visit_syntax(Visit *visit, const TroupeSyntax *syntax);

/* The cases of a selection by a character are ids, or else tags. */
static void visit_choice(Visit *visit, const TroupeSyntax *choice)
{
    visit_syntax(visit, choice->first);
    gboolean has_ids = visit->document && gives_character(visit, choice->first);
    for (const TroupeSyntax *at = choice->first->next; at; at = at->next) {
        if (has_ids && !g_str_equal(at->text, "other"))
            tell(visit, at->text_start, at->text, DOC_TAGS(SOMEONE));
        visit_syntax(visit, at);
    }
}

static void visit_syntax(Visit *visit, const TroupeSyntax *syntax)
{
    const TroupeSyntax *child = syntax->first;
    if (syntax->kind == TROUPE_SYNTAX_CHOICE) {
        visit_choice(visit, syntax);
        return;
    }
    if (syntax->kind == TROUPE_SYNTAX_NAME) {
        tell_name(visit, syntax, DOC_TAGS(PLAIN_NAMES));
    } else if (syntax->kind == TROUPE_SYNTAX_CALL) {
        tell_name(visit, syntax, DOC_TAGS(DOC_FUNCTION));
    } else if (syntax->kind == TROUPE_SYNTAX_ATTRIBUTE || syntax->kind == TROUPE_SYNTAX_RELATION) {
        visit_syntax(visit, child);
        tell_name(visit, syntax, DOC_TAGS(DOC_ATTRIBUTES));
        child = child->next;
    }
    for (; child; child = child->next)
        visit_syntax(visit, child);
    if (syntax->kind == TROUPE_SYNTAX_CALL && names_role(visit, syntax))
        tell_role(visit, syntax);
}

static void visit_parsed(Visit *visit, TroupeParse *parse)
{
    if (troupe_parse_root(parse))
        visit_syntax(visit, troupe_parse_root(parse));
    troupe_parse_free(parse);
}

/* A word ends at any of `ends`; "#" takes the crowd's id out of "guard#2". */
static void visit_word(Visit *visit, const char *value, gsize start, const char *ends,
                       DocTags meanings)
{
    g_autofree char *word = g_strndup(value + start, strcspn(value + start, ends));
    tell(visit, start, word, meanings);
}

static gboolean holds_character(DocDocument *document, const DocElement *element)
{
    const EdModuleElement *sort = ed_module_element(element->tag);
    if (sort->declaration)
        return document && element->parent &&
               doc_declared_type(sort->declaration(document, element->parent,
                                                   doc_element_get(element, FIELD_NAME))) ==
                   TROUPE_TYPE_CHARACTER;
    if (element->tag == DOC_START)
        element = doc_document_find_attribute(document, doc_element_get(element, FIELD_NAME));
    return doc_element_says(
        element, doc_element_is(element, DOC_TAGS(DOC_FUNCTION)) ? FIELD_RETURNS : FIELD_TYPE,
        "character");
}

/* `owner` has the field, though a conflict may hold the value. */
static void visit_field(Visit *visit, const DocElement *owner, const DocField *field,
                        const char *value)
{
    switch (field->type) {
    case DOC_FIELD_EXPRESSION:
        visit_parsed(visit, troupe_parse_expression(value));
        break;
    case DOC_FIELD_LINE:
        visit_parsed(visit, troupe_parse_line(value));
        break;
    case DOC_FIELD_REF:
        visit_word(visit, value, 0, "#", field->refers_to);
        break;
    case DOC_FIELD_REFS:
        for (gsize at = 0; value[at += strspn(value + at, DOC_WHITE_SPACE)];
             at += strcspn(value + at, DOC_WHITE_SPACE))
            visit_word(visit, value, at, DOC_WHITE_SPACE, field->refers_to);
        break;
    case DOC_FIELD_LITERAL:
        if (holds_character(visit->document, owner))
            visit_word(visit, value, 0, "#", DOC_TAGS(SOMEONE));
        break;
    default:
        break;
    }
}

/* Their version of a field is read as that field is. */
static void visit_conflict(Visit *visit, const char *only)
{
    static const DocField theirs[] = {
        [DOC_FIELD_LITERAL] = {FIELD_THEIRS, DOC_FIELD_LITERAL},
        [DOC_FIELD_REF] = {FIELD_THEIRS, DOC_FIELD_REF},
        [DOC_FIELD_REFS] = {FIELD_THEIRS, DOC_FIELD_REFS},
        [DOC_FIELD_EXPRESSION] = {FIELD_THEIRS, DOC_FIELD_EXPRESSION},
        [DOC_FIELD_LINE] = {FIELD_THEIRS, DOC_FIELD_LINE},
    };
    const DocElement *conflict = visit->mention.element;
    const DocField *field = doc_conflict_field(conflict);
    const char *value = doc_element_get(conflict, FIELD_THEIRS);
    if (!field || !value || (only && !strstr(value, only)))
        return;
    visit->mention.field = &theirs[field->type];
    visit_field(visit, conflict->parent, field, value);
}

void doc_visit_mentions(DocDocument *document, DocElement *element, const char *only,
                        DocMentionFunc func, gpointer user)
{
    if (element->tag == DOC_CONFLICT)
        visit_conflict(&(Visit){{element}, func, user, document}, only);
    const DocShape *shape = doc_shape(element->tag);
    for (guint i = 0; i < shape->field_count; i++) {
        const char *value = element->values[i];
        Visit visit = {{element, &shape->fields[i]}, func, user, document};
        if (value && (!only || strstr(value, only)))
            visit_field(&visit, element, &shape->fields[i], value);
    }
}

char *doc_mention_replaced(const DocMention *mention, const char *word)
{
    const char *value = doc_element_get(mention->element, mention->field->name);
    return g_strdup_printf("%.*s%s%s", (int)mention->start, value, word,
                           value + mention->start + mention->length);
}

const char *doc_info_key(const DocElement *info)
{
    const char *key = doc_element_get(info, FIELD_KEY);
    return key ? key : doc_element_id(info);
}

typedef struct {
    const char *id;
    DocTags tags;
    GArray *mentions;
} Search;

static void collect(const DocMention *mention, const char *word, DocTags meanings, gpointer user)
{
    Search *search = user;
    if (doc_tags_meet(meanings, search->tags) && g_str_equal(word, search->id))
        g_array_append_val(search->mentions, *mention);
}

static void collect_field(Search *search, DocElement *element, const char *field)
{
    const char *value = doc_element_get(element, field);
    DocMention mention = {element, doc_shape_field(element->tag, field), 0, strlen(search->id)};
    if (value)
        collect(&mention, value, search->tags, search);
}

GArray *doc_find_mentions(DocDocument *document, const DocElement *element)
{
    if (doc_element_is(element, DOC_TAGS(DOC_PARAMETERS)))
        return doc_find_parameter_mentions(document, element, NULL, NULL);
    Search search = {
        doc_element_id(element),
        DOC_TAGS(element->tag),
        g_array_new(FALSE, FALSE, sizeof(DocMention)),
    };
    if (!search.id)
        return search.mentions;

    /* Kinds that declare the same attribute share it, and answers go by their question's key. */
    gboolean is_shared = doc_element_is(element, DOC_TAGS(DOC_ATTRIBUTES));
    gboolean is_key = element->tag == DOC_INFO && g_str_equal(doc_info_key(element), search.id);
    DocElement *story = doc_document_story(document);
    for (DocElement *e = story; e; e = doc_element_next(e, story)) {
        if (e == element || (is_shared && e->tag == element->tag))
            collect_field(&search, e, FIELD_ID);
        if (is_key && e->tag == DOC_INFO)
            collect_field(&search, e, FIELD_KEY);
        doc_visit_mentions(document, e, search.id, collect, &search);
    }
    return search.mentions;
}
