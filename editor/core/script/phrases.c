#include "config.h"

#include "core/script/phrases.h"

#include <glib/gi18n.h>

#include "core/document/edit/fits.h"
#include "core/document/edit/references.h"
#include "core/script/everyday.h"
#include "core/wording/sentences/quests.h"
#include "core/wording/sentences/words.h"

#define MOST_PLACES 40
/* Stands in a sentence for what the designer has yet to name. */
#define UNNAMED "zzz"

static void free_offer(gpointer data)
{
    ScriptOffer *offer = data;
    g_free(offer->title);
    g_free(offer->detail);
    g_free(offer->value);
    g_clear_pointer(&offer->element, doc_element_unref);
    g_clear_pointer(&offer->variable, doc_element_unref);
    g_free(offer);
}

GPtrArray *script_offers_new(void)
{
    return g_ptr_array_new_with_free_func(free_offer);
}

ScriptOffer *script_offers_add(GPtrArray *offers, ScriptOfferSort sort, const char *title,
                               const char *detail, const char *value, DocElement *element)
{
    ScriptOffer *offer = g_new(ScriptOffer, 1);
    *offer = (ScriptOffer){sort, g_strdup(title), g_strdup(detail), g_strdup(value),
                           element ? doc_element_ref(element) : NULL};
    g_ptr_array_add(offers, offer);
    return offer;
}

gboolean script_same_words(const char *a, const char *b)
{
    g_auto(GStrv) these = g_str_tokenize_and_fold(a, NULL, NULL);
    g_auto(GStrv) those = g_str_tokenize_and_fold(b, NULL, NULL);
    return g_strv_equal((const char *const *)these, (const char *const *)those);
}

/* ---- Sentences about the story's values ---------------------------------------------------- */

typedef struct {
    GPtrArray *offers;
    DocDocument *document;
    DocElement *near;
    ScriptOfferSort sort;
    const char *typed;
    GStrv words;
    char *number; /* The last that was typed, or NULL. */
} Query;

static void clear_query(Query *query)
{
    g_strfreev(query->words);
    g_free(query->number);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Query, clear_query)

static Query open_query(GPtrArray *offers, DocDocument *document, DocElement *near,
                        ScriptOfferSort sort, const char *typed)
{
    Query query = {offers, document, near, sort, typed, ed_split_words(typed)};
    for (char **word = query.words; *word; word++) {
        double number = 0;
        if (ed_read_number(*word, &number)) {
            g_free(query.number);
            query.number = ed_syntax_write_number(number);
        }
    }
    return query;
}

/* Takes over the effect. */
static ScriptOffer *add_effect(const Query *query, GPtrArray *offers, DocElement *taken)
{
    g_autoptr(DocElement) effect = taken;
    g_autofree char *title = ed_words_effect(query->document, effect);
    return script_offers_add(offers, SCRIPT_OFFER_EFFECT, title, NULL, NULL, effect);
}

/* Takes over the expression. */
static ScriptOffer *add_condition(const Query *query, GPtrArray *offers, char *taken)
{
    g_autofree char *condition = taken;
    g_autofree char *title = ed_words_condition(query->document, condition);
    return script_offers_add(offers, SCRIPT_OFFER_CONDITION, title, NULL, condition, NULL);
}

static DocElement *setting(const char *place, const char *value)
{
    return doc_element_new(DOC_SET, FIELD_NAME, place, FIELD_TO, value, NULL);
}

static DocElement *adding(const char *place, const char *amount)
{
    return doc_element_new(DOC_ADD, FIELD_NAME, place, FIELD_BY, amount, NULL);
}

static void say_of_number(const Query *query, GPtrArray *offers, const char *place)
{
    const char *number = query->number ? query->number : "1";
    if (query->sort == SCRIPT_OFFER_EFFECT) {
        g_autofree char *less = *number == '-' ? g_strdup(number) : g_strconcat("-", number, NULL);
        if (*number != '-')
            add_effect(query, offers, adding(place, number));
        add_effect(query, offers, adding(place, less));
        add_effect(query, offers, setting(place, number));
        return;
    }
    static const char *const signs[] = {">=", "<", "==", ">", "<=", "!="};
    for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
        add_condition(query, offers,
                      g_strjoin(" ", place, signs[i], query->number || i < 2 ? number : "0", NULL));
}

static void say_of_bool(const Query *query, GPtrArray *offers, const char *place)
{
    for (int yes = 1; yes >= 0; yes--) {
        if (query->sort == SCRIPT_OFFER_EFFECT)
            add_effect(query, offers, setting(place, yes ? "true" : "false"));
        else
            add_condition(query, offers, g_strconcat(yes ? "" : "not ", place, NULL));
    }
}

static gboolean has_word(const char *sentence, const char *word)
{
    g_auto(GStrv) words = ed_split_words(sentence);
    for (char **own = words; *own; own++) {
        if (script_same_words(*own, word))
            return TRUE;
    }
    return FALSE;
}

/* What was typed in the place of UNNAMED. `framing` gets how many words stand around that. */
static char *fill_of(const Query *query, const char *sentence, guint *framing)
{
    g_autofree char *frame = g_strdup(sentence);
    g_autofree char *folded = g_ascii_strdown(sentence, -1);
    const char *blank = strstr(folded, UNNAMED);
    const gsize split = blank ? (gsize)(blank - folded) : 0;
    frame[split] = '\0';
    /* The verb may be a plural's. */
    g_autofree char *after =
        g_strjoin(" ", sentence + split,
                  query->sort == SCRIPT_OFFER_CONDITION ? _("%s [are] %s") : NULL, NULL);
    const guint count = g_strv_length(query->words);
    guint first = 0, end = count;
    while (first < end && has_word(frame, query->words[first]))
        first++;
    while (first < end && has_word(after, query->words[end - 1]))
        end--;
    *framing = count - (end - first);
    GString *fill = g_string_new(NULL);
    for (guint i = first; i < end; i++)
        ed_append_item(fill, " ", query->words[i]);
    return g_string_free(fill, FALSE);
}

/* For a text that may be anything: what was typed after its name, or NULL. */
static GStrv typed_text(const Query *query, const char *place, const DocElement *declaration)
{
    g_autofree char *title = ed_words_title(query->document, declaration);
    if (!g_str_match_string(title, query->typed, TRUE))
        return NULL;
    g_autoptr(GPtrArray) frames = script_offers_new();
    const ScriptOffer *frame =
        query->sort == SCRIPT_OFFER_EFFECT
            ? add_effect(query, frames, setting(place, UNNAMED))
            : add_condition(query, frames, g_strconcat(place, " != " UNNAMED, NULL));
    guint framing = 0;
    g_autofree char *fill = fill_of(query, frame->title, &framing);
    if (!*fill || framing < 2 || g_str_match_string(title, fill, TRUE))
        return NULL;
    g_autofree char *text = script_unquote(fill);
    return g_strdupv((char *[]){text, NULL});
}

static void say_of_text(const Query *query, GPtrArray *offers, const char *place,
                        const DocElement *declaration)
{
    g_auto(GStrv) words = ed_allowed_words(declaration);
    words = words ? words : typed_text(query, place, declaration);
    for (char **word = words; word && *word; word++) {
        g_autofree char *text = ed_syntax_write_text(*word);
        if (query->sort == SCRIPT_OFFER_EFFECT) {
            add_effect(query, offers, setting(place, text));
            continue;
        }
        if (doc_is_quest(declaration)) {
            add_condition(query, offers, g_strdup_printf("reached(%s, %s)", place, text));
            add_condition(query, offers, g_strdup_printf("not reached(%s, %s)", place, text));
        }
        add_condition(query, offers, g_strdup_printf("%s == %s", place, text));
        add_condition(query, offers, g_strdup_printf("%s != %s", place, text));
    }
}

static void say_of(const Query *query, GPtrArray *offers, const char *place,
                   const DocElement *declaration)
{
    const TroupeType type = doc_declared_type(declaration);
    if (type == TROUPE_TYPE_NUMBER)
        say_of_number(query, offers, place);
    else if (type == TROUPE_TYPE_BOOL)
        say_of_bool(query, offers, place);
    else if (type == TROUPE_TYPE_TEXT)
        say_of_text(query, offers, place, declaration);
}

/* How many of the typed words begin one of its title's. */
static guint count_hits(const Query *query, const DocElement *declaration)
{
    g_autofree char *title = ed_words_title(query->document, declaration);
    guint hits = 0;
    for (char **word = query->words; *word; word++)
        hits += g_str_match_string(*word, title, TRUE) ? g_utf8_strlen(*word, -1) : 0;
    return hits;
}

typedef struct {
    const DocElement *declaration;
    guint hits, index;
} Candidate;

static int compare_candidates(gconstpointer a, gconstpointer b)
{
    const Candidate *one = a, *other = b;
    return one->hits != other->hits ? ED_ORDER(other->hits, one->hits)
                                    : ED_ORDER(one->index, other->index);
}

static void say_of_attribute(const Query *query, GPtrArray *offers, const DocElement *attribute)
{
    DocElement *scene = doc_element_closest(query->near, DOC_TAGS(DOC_SCENE));
    g_autoptr(GPtrArray) people = g_ptr_array_new();
    DOC_FOR_CHILDREN (role, scene, DOC_TAGS(DOC_ROLE)) {
        const DocElement *who = doc_referred(query->document, role, FIELD_IS);
        const char *name = doc_element_get(role, FIELD_NAME);
        if (!name || (who && !doc_has_attribute(query->document, who, doc_element_id(attribute))))
            continue;
        /* The script calls the speaker by the character's name, and sentences by the role's. */
        g_autofree char *title = who ? ed_words_title(query->document, who) : NULL;
        if (title && !script_same_words(title, name))
            g_ptr_array_add(people, (gpointer)doc_element_id(who));
        g_ptr_array_add(people, (gpointer)name);
    }
    g_ptr_array_add(people, "self");
    g_ptr_array_add(people, "target");
    for (guint i = 0; i < people->len; i++) {
        g_autofree char *place = g_strjoin(".", people->pdata[i], doc_element_id(attribute), NULL);
        say_of(query, offers, place, attribute);
    }
}

/* A story may have thousands of values, so only the likeliest are put into sentences. */
static void say_of_values(const Query *query, GPtrArray *offers)
{
    g_autoptr(GPtrArray) values =
        doc_element_children(doc_document_story(query->document), DOC_TAGS(DOC_VARIABLE));
    g_ptr_array_extend_and_steal(values, ed_all_attributes(query->document));
    g_autoptr(GArray) candidates = ed_array_new(sizeof(Candidate), NULL);
    for (guint i = 0; i < values->len; i++) {
        const Candidate candidate = {values->pdata[i], count_hits(query, values->pdata[i]), i};
        if (doc_element_id(candidate.declaration))
            g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, compare_candidates);
    for (guint i = 0; i < MIN(candidates->len, MOST_PLACES); i++) {
        const DocElement *declaration = g_array_index(candidates, Candidate, i).declaration;
        if (doc_element_tag(declaration) == DOC_VARIABLE)
            say_of(query, offers, doc_element_id(declaration), declaration);
        else if (doc_element_tag(declaration) == DOC_ATTRIBUTE)
            say_of_attribute(query, offers, declaration);
    }
}

/* Returns whether one of them is just what was typed. That comes first. */
static gboolean keep_matches(const Query *query, GPtrArray *taken)
{
    g_autoptr(GPtrArray) sentences = taken;
    gboolean is_exact = FALSE;
    while (sentences->len) {
        const ScriptOffer *offer = sentences->pdata[0];
        const gboolean is_same = !is_exact && script_same_words(offer->title, query->typed);
        if (g_str_match_string(query->typed, offer->title, TRUE))
            g_ptr_array_insert(query->offers, is_same ? 0 : -1,
                               g_ptr_array_steal_index(sentences, 0));
        else
            g_ptr_array_remove_index(sentences, 0);
        is_exact |= is_same;
    }
    return is_exact;
}

/* ---- Sentences with something new in them -------------------------------------------------- */

static void retitle(ScriptOffer *offer, const char *name)
{
    GString *title = g_string_new(offer->title);
    g_autofree char *raised = ed_words_name(UNNAMED);
    if (!g_string_replace(title, raised, name, 1))
        g_string_replace(title, UNNAMED, name, 1);
    g_free(offer->title);
    offer->title = g_string_free(title, FALSE);
}

static void give_variable(ScriptOffer *offer, const char *id, const char *title, TroupeType type)
{
    offer->variable =
        doc_element_new(DOC_VARIABLE, FIELD_ID, id, FIELD_TITLE, title, FIELD_TYPE,
                        type == TROUPE_TYPE_NUMBER ? NULL : doc_type_names[type], NULL);
    offer->detail = g_strdup_printf(_("Makes a new variable, “%s”"), title ? title : id);
}

static gboolean is_known_title(const Query *query, const char *name)
{
    DOC_FOR_ALL (value, doc_document_story(query->document),
                 DOC_TAGS(DOC_VARIABLE, DOC_ATTRIBUTE)) {
        g_autofree char *title = ed_words_title(query->document, value);
        if (script_same_words(title, name))
            return TRUE;
    }
    return FALSE;
}

/* Of the sentences that could be said of a new variable, the one that most words were typed of.
 * `typed` is the query before any rewording. */
static void offer_new_variable(const Query *query, const char *typed)
{
    const TroupeType type = query->number ? TROUPE_TYPE_NUMBER : TROUPE_TYPE_BOOL;
    void (*say)(const Query *, GPtrArray *, const char *) =
        query->number ? say_of_number : say_of_bool;
    g_autoptr(GPtrArray) frames = script_offers_new();
    say(query, frames, UNNAMED);
    g_autofree char *name = NULL;
    guint best = 0, most = 0;
    for (guint i = 0; i < frames->len; i++) {
        const ScriptOffer *frame = frames->pdata[i];
        g_autofree char *sentence = type == TROUPE_TYPE_BOOL && frame->element
                                        ? g_strjoin(" ", _("Now|%s"), frame->title, NULL)
                                        : g_strdup(frame->title);
        guint framing = 0;
        g_autofree char *fill = fill_of(query, g_strdelimit(sentence, "|", ' '), &framing);
        /* "Coins is 0" fits "Coins is at least 0" as well, but does not say it. */
        const gboolean says_less =
            query->number && !frame->element && framing == most &&
            strlen(frame->title) < strlen(((ScriptOffer *)frames->pdata[best])->title);
        if (name && framing <= most && !says_less)
            continue;
        g_free(name);
        name = g_steal_pointer(&fill);
        best = i;
        most = framing;
    }
    /* A number alone says nothing of what is done with it, and an effect begins with its verb. */
    const guint least = query->number ? 2 : query->sort == SCRIPT_OFFER_EFFECT;
    if (!name || !*name || most < least || (!query->number && query->offers->len) ||
        strpbrk(name, "=<>{}()") || is_known_title(query, name))
        return;
    g_autofree char *id = doc_id_from_words(query->document, DOC_VARIABLE, name);
    g_autoptr(GPtrArray) sentences = script_offers_new();
    say(query, sentences, id);
    ScriptOffer *offer = g_ptr_array_steal_index(sentences, best);
    g_free(offer->title);
    offer->title = g_strdup(query->number ? ((ScriptOffer *)frames->pdata[best])->title : typed);
    if (query->number)
        retitle(offer, name);
    give_variable(offer, id, name, type);
    g_ptr_array_add(query->offers, offer);
}

/* An effect that has words of the designer's in it. */
static void offer_worded(const Query *query, DocTag tag, const char *field, const char *fallback)
{
    g_autoptr(DocElement) frame = doc_element_new(tag, field, UNNAMED, NULL);
    g_autofree char *sentence = ed_words_effect(query->document, frame);
    guint framing = 0;
    g_autofree char *fill = fill_of(query, sentence, &framing);
    const gboolean is_begun = g_str_match_string(query->typed, sentence, TRUE);
    if (framing > 0 || is_begun)
        add_effect(query, query->offers,
                   doc_element_new(tag, field, *fill && !is_begun ? fill : fallback, NULL));
}

/* ---- Formulas ------------------------------------------------------------------------------ */

static gboolean is_known(const Query *query, const char *name)
{
    return doc_document_find(query->document, name) ||
           doc_find_parameter(query->document, query->near, name) ||
           doc_document_find_parameter(query->document, name) ||
           doc_is_one_of(name, "self target tick true false none");
}

static gboolean knows_all(const Query *query, const TroupeSyntax *node)
{
    gboolean knows = node && (node->kind != TROUPE_SYNTAX_NAME || is_known(query, node->text));
    for (const TroupeSyntax *child = knows ? node->first : NULL; child; child = child->next)
        knows &= knows_all(query, child);
    return knows;
}

static TroupeType literal_type(const TroupeSyntax *node)
{
    if (ed_syntax_is(node, TROUPE_SYNTAX_NAME, "true") ||
        ed_syntax_is(node, TROUPE_SYNTAX_NAME, "false"))
        return TROUPE_TYPE_BOOL;
    if (node->kind == TROUPE_SYNTAX_TEXT)
        return TROUPE_TYPE_TEXT;
    return ed_syntax_number(node, NULL) ? TROUPE_TYPE_NUMBER : TROUPE_TYPE_NOTHING;
}

/* Whether the left of an operator is a name that a variable can be made for. */
static gboolean can_declare(const Query *query, const TroupeSyntax *left, const TroupeSyntax *right)
{
    g_autofree char *id = left->kind == TROUPE_SYNTAX_NAME
                              ? doc_id_from_words(query->document, DOC_VARIABLE, left->text)
                              : NULL;
    return id && g_str_equal(id, left->text) && literal_type(right);
}

static gboolean offer_assignment(const Query *query)
{
    const char *sign = strchr(query->typed, '=');
    if (!sign || sign == query->typed)
        return FALSE;
    const gboolean adds = sign[-1] == '+' || sign[-1] == '-';
    g_autofree char *before = g_strndup(query->typed, sign - query->typed - adds);
    g_autofree char *after = g_strdup_printf(sign[-1] == '-' ? "-(%s)" : "%s", sign + 1);
    g_autoptr(TroupeParse) left_parse = NULL;
    g_autoptr(TroupeParse) right_parse = NULL;
    const TroupeSyntax *left = ed_syntax_parse(before, &left_parse);
    const TroupeSyntax *right = ed_syntax_parse(after, &right_parse);
    if (!left || !knows_all(query, right))
        return FALSE;
    const gboolean is_new = !knows_all(query, left);
    if (is_new ? !can_declare(query, left, right) : !ed_declaration_of(query->document, left))
        return FALSE;
    g_autofree char *place = ed_syntax_write(left);
    g_autofree char *value = ed_syntax_write(right);
    ScriptOffer *offer = add_effect(query, query->offers, (adds ? adding : setting)(place, value));
    if (is_new)
        give_variable(offer, place, NULL, literal_type(right));
    return TRUE;
}

static gboolean offer_test(const Query *query)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(query->typed, &parse);
    if (!root || root->kind == TROUPE_SYNTAX_NAME || !ed_is_statement(query->document, root))
        return FALSE;
    const gboolean is_new = !knows_all(query, root);
    if (is_new && (ed_syntax_level(root) != ED_LEVEL_COMPARISON ||
                   !can_declare(query, root->first, root->first->next)))
        return FALSE;
    ScriptOffer *offer = add_condition(query, query->offers, ed_syntax_write(root));
    if (is_new)
        give_variable(offer, root->first->text, NULL, literal_type(root->first->next));
    return TRUE;
}

/* ---- Everyday words ------------------------------------------------------------------------ */

static DocElement *variable_called(const Query *query, const char *name)
{
    DOC_FOR_CHILDREN (variable, doc_document_story(query->document), DOC_TAGS(DOC_VARIABLE)) {
        g_autofree char *title = ed_words_title(query->document, variable);
        if (doc_element_id(variable) && script_same_words(title, name))
            return variable;
    }
    return NULL;
}

/* Returns whether the words are of this shape, even if there is nothing to offer for them. */
static gboolean offer_setting(const Query *query)
{
    g_autofree char *name = NULL;
    g_autofree char *words = NULL;
    if (!script_read_setting(query->typed, &name, &words))
        return FALSE;
    const DocElement *variable = variable_called(query, name);
    const DocElement *source = variable_called(query, words);
    const TroupeType type = doc_is_one_of(words, "true false") ? TROUPE_TYPE_BOOL
                            : source                           ? doc_declared_type(source)
                                                               : TROUPE_TYPE_TEXT;
    if (variable ? doc_declared_type(variable) != type || (type == TROUPE_TYPE_TEXT && !source)
                 : query->offers->len || is_known_title(query, name) || strpbrk(name, "=<>{}()"))
        return TRUE;
    g_autofree char *id = variable ? g_strdup(doc_element_id(variable))
                                   : doc_id_from_words(query->document, DOC_VARIABLE, name);
    g_autofree char *bare = script_unquote(words);
    g_autofree char *value = type == TROUPE_TYPE_TEXT && !source
                                 ? ed_syntax_write_text(bare)
                                 : g_strdup(source ? doc_element_id(source) : words);
    ScriptOffer *offer = add_effect(query, query->offers, setting(id, value));
    if (variable) {
        g_ptr_array_insert(query->offers, 0,
                           g_ptr_array_steal_index(query->offers, query->offers->len - 1));
    } else {
        g_free(offer->title);
        offer->title = g_strdup(query->typed);
        give_variable(offer, id, name, type);
    }
    return TRUE;
}

/* When nothing is known by the words as typed, they are tried as the editor would put them. */
static void offer_reworded(const Query *query, char *taken)
{
    g_autofree char *words = taken;
    if (query->offers->len || g_str_equal(words, query->typed)) {
        offer_new_variable(query, query->typed);
        return;
    }
    g_auto(Query) again =
        open_query(query->offers, query->document, query->near, query->sort, words);
    if (query->sort == SCRIPT_OFFER_CONDITION && offer_test(&again))
        return;
    GPtrArray *sentences = script_offers_new();
    say_of_values(&again, sentences);
    if (!keep_matches(&again, sentences))
        offer_new_variable(&again, query->typed);
}

void script_offer_effects(GPtrArray *offers, DocDocument *document, DocElement *near,
                          const char *typed)
{
    g_auto(Query) query = open_query(offers, document, near, SCRIPT_OFFER_EFFECT, typed);
    if (offer_assignment(&query))
        return;
    GPtrArray *sentences = script_offers_new();
    say_of_values(&query, sentences);
    DOC_FOR_CHILDREN (event, doc_document_story(document), DOC_TAGS(DOC_EVENT))
        add_effect(&query, sentences,
                   doc_element_new(DOC_EMIT, FIELD_EVENT, doc_element_id(event), NULL));
    add_effect(&query, sentences, doc_element_new(DOC_VARY, FIELD_ORDER, "shuffle", NULL));
    if (keep_matches(&query, sentences))
        return;
    offer_worded(&query, DOC_CUE, FIELD_TEXT, NULL);
    /* Translators: the name of an ending, until the designer gives it another. */
    offer_worded(&query, DOC_FINISH, FIELD_OUTCOME, _("the end"));
    if (!offer_setting(&query))
        offer_reworded(&query, script_reword_effect(typed));
}

void script_offer_conditions(GPtrArray *offers, DocDocument *document, DocElement *near,
                             const char *typed)
{
    g_auto(Query) query = open_query(offers, document, near, SCRIPT_OFFER_CONDITION, typed);
    if (offer_test(&query))
        return;
    GPtrArray *sentences = script_offers_new();
    say_of_values(&query, sentences);
    if (!keep_matches(&query, sentences))
        offer_reworded(&query, script_reword_condition(typed));
}
