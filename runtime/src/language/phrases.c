/* All that a player may read in a story, with its keys and placeholders. Translators' files and the
 * loader both go by this one list. Keys and placeholders are in users' files, so the way in which
 * they are made must never change. */
#include <stdlib.h>

#include "language/language.h"

typedef struct {
    Memory *memory;
    const TroupeStory *story;
    TroupePhraseVisitor visit;
    void *user;
    const Node *node;
    Text key, source, name;
    Arena arena;        /* For one sentence, as are the next three. */
    Names names, paths; /* Of its placeholders, in their order. */
    VEC(TroupePlaceholder) placeholders;
    VEC(const char *) value_names;
    VEC(bool) in_menus; /* By node: whether a scene's menu, or a locked option, may show it. */
    Names outcomes, blanks;
} Lister;

static void put(Lister *lister, Text *text, const char *words)
{
    tr_text_put(lister->memory, text, words);
}

static void offer(Lister *lister, TroupePhrase phrase, const char *stem, const char *ending)
{
    phrase.key = TEXT_JOIN(lister->memory, &lister->key, stem, ending);
    phrase.owner = phrase.owner ? phrase.owner : "";
    if (!lister->memory->failed && phrase.source[strspn(phrase.source, " \t\r\n")])
        lister->visit(&phrase, lister->user);
}

/* ---- Sentences ---- */

/* Such as "seller.price", which gives the same value wherever it stands in one line. */
static bool is_path(const Expr *value)
{
    for (const char *at = value->source; *at; at++)
        if (!tr_is_name_byte(*at) && *at != '.')
            return false;
    return !tr_is_digit(*value->source) && *value->source != '.';
}

static const char *stem_of(const TroupeStory *story, const Expr *value)
{
    static const char *const by_type[] = {"value", "number", "truth", "text", "character"};
    if (is_path(value))
        return value->source + (strncmp(value->source, "self.", 5) == 0 ? 5 : 0);
    return value->op == OP_RELATION   ? story->property_names.list.items[value->index]
           : value->op == OP_FUNCTION ? story->functions.items[value->index].id
                                      : by_type[value->type];
}

static const char *path_of(Lister *lister, const Expr *value)
{
    if (is_path(value))
        return value->source;
    if (value->op != OP_RELATION)
        return value->op == OP_FUNCTION ? stem_of(lister->story, value) : NULL;
    TEXT_JOIN(lister->memory, &lister->name, "self.", stem_of(lister->story, value));
    return tr_arena_text(lister->memory, &lister->arena, lister->name.items, lister->name.count);
}

static const char *free_name(Lister *lister, const char *stem)
{
    Text *name = &lister->name;
    for (uint32_t number = 0;; number = number ? number + 1 : lister->placeholders.count + 1) {
        Numeral numeral;
        name->count = 0;
        for (const char *at = stem; *at; at++)
            tr_text_add(lister->memory, name, *at == '.' ? "_" : at, 1);
        if (number) {
            put(lister, name, "_");
            put(lister, name, tr_numeral(&numeral, number));
        }
        if (lister->memory->failed ||
            tr_names_find(&lister->names, tr_text_string(name)) == NO_INDEX)
            return tr_arena_text(lister->memory, &lister->arena, name->items, name->count);
    }
}

static const char *name_value(Lister *lister, const Expr *value, uint32_t number)
{
    uint32_t known = is_path(value) ? tr_names_find(&lister->paths, value->source) : NO_INDEX;
    if (known < lister->placeholders.count)
        return lister->placeholders.items[known].name;
    const char *name = free_name(lister, stem_of(lister->story, value));
    /* Whatever else it is, no path is like its name in braces. */
    const char *path = is_path(value) ? value->source : NULL;
    if (name && !path) {
        put(lister, &lister->name, "}");
        path =
            tr_arena_text(lister->memory, &lister->arena, lister->name.items, lister->name.count);
    }
    if (!name || !path || lister->memory->failed)
        return "";
    tr_names_add(lister->memory, &lister->names, name);
    tr_names_add(lister->memory, &lister->paths, path);
    TroupePlaceholder placeholder = {name, (TroupeType)value->type, number, path_of(lister, value)};
    (void)VEC_PUSH(lister->memory, lister->placeholders, placeholder);
    return name;
}

static void put_all(Lister *lister, const char *const *strings)
{
    for (; *strings; strings++)
        put(lister, &lister->source, *strings);
}
#define PUT_ALL(lister, ...) put_all(lister, (const char *const[]){__VA_ARGS__, NULL})

static void put_words(Lister *lister, const char *words, size_t length)
{
    for (const char *at = words; at < words + length; at++)
        for (int i = *at == '{' || *at == '}' ? 2 : 1; i > 0; i--)
            tr_text_add(lister->memory, &lister->source, at, 1);
}

static void put_pieces(Lister *lister, const Piece *piece, uint32_t counted);

static void put_choice(Lister *lister, const Piece *piece, uint32_t counted)
{
    PUT_ALL(lister, "{", lister->value_names.items[piece->value], ", ", tr_choice_name(piece->kind),
            ",");
    for (const Case *at = piece->cases; at; at = at->next) {
        bool is_exact = piece->rule && (*at->name == '-' || tr_is_digit(*at->name));
        PUT_ALL(lister, is_exact ? " =" : " ", at->name, " {");
        put_pieces(lister, at->pieces, piece->rule ? piece->value : counted);
        PUT_ALL(lister, "}");
    }
    PUT_ALL(lister, "}");
}

static void put_pieces(Lister *lister, const Piece *piece, uint32_t counted)
{
    for (; piece && !lister->memory->failed; piece = piece->next) {
        if (piece->kind == PIECE_WORDS && *piece->text == '\n')
            PUT_ALL(lister, LINE_BREAK);
        else if (piece->kind == PIECE_WORDS)
            put_words(lister, piece->text, strlen(piece->text));
        else if (piece->kind == PIECE_VALUE && piece->value == counted)
            PUT_ALL(lister, "#");
        else if (piece->kind == PIECE_VALUE)
            PUT_ALL(lister, "{", lister->value_names.items[piece->value], "}");
        else if (piece->kind < PIECE_OPEN)
            put_choice(lister, piece, counted);
        else
            PUT_ALL(lister, piece->kind == PIECE_CLOSE ? "{/" : "{#", piece->text,
                    *piece->setting ? "=" : "", piece->setting,
                    piece->kind == PIECE_POINT ? "/}" : "}");
    }
}

static TroupePhrase describe(Lister *lister, TroupePhraseKind kind, const Expr *line,
                             uint32_t element)
{
    tr_arena_reset(&lister->arena);
    tr_names_clear(&lister->names);
    tr_names_clear(&lister->paths);
    lister->source.count = lister->placeholders.count = lister->value_names.count = 0;
    const Piece *pieces = tr_pieces_of(lister->story, line);
    uint32_t number = 0;
    for (const Expr *piece = tr_first(line); piece && !lister->memory->failed;
         piece = tr_next(piece)) {
        const char *name = piece->op == OP_WORDS ? NULL : name_value(lister, piece, number++);
        if (!name)
            put_words(lister, piece->source, piece->length);
        else if (pieces)
            (void)VEC_PUSH(lister->memory, lister->value_names, name);
        else
            PUT_ALL(lister, "{", name, "}");
    }
    put_pieces(lister, pieces, NO_INDEX);
    return (TroupePhrase){.kind = kind,
                          .source = tr_text_string(&lister->source),
                          .owner = lister->node->id,
                          .element = element,
                          .placeholder_count = lister->placeholders.count,
                          .placeholders = lister->placeholders.items};
}

static void list_line(Lister *lister, const Effect *effect)
{
    TroupePhraseKind kind = effect->tag == TAG_SAY ? TROUPE_PHRASE_LINE : TROUPE_PHRASE_DIRECTION;
    TroupePhrase phrase = describe(lister, kind, effect->what, effect->element);
    if (*effect->word) {
        offer(lister, phrase, effect->word, "");
        return;
    }
    char ending[] = ".line.00000000";
    uint64_t hash = tr_hash(phrase.source);
    hash ^= hash >> 32;
    for (size_t i = sizeof ending - 2; ending[i] != '.'; i--, hash >>= 4)
        ending[i] = "0123456789abcdef"[hash & 15];
    offer(lister, phrase, lister->node->tag == TAG_SETUP ? "setup" : lister->node->id, ending);
}

/* ---- Nodes ---- */

static bool is_new(Lister *lister, Names *seen, const char *name)
{
    return tr_names_find(seen, name) == NO_INDEX &&
           tr_names_add(lister->memory, seen, name) != NO_INDEX;
}

static void list_effect(const Effect *effect, void *user)
{
    Lister *lister = user;
    if ((effect->tag == TAG_SAY || effect->tag == TAG_NARRATE) && effect->what)
        list_line(lister, effect);
    if (effect->tag == TAG_FINISH && is_new(lister, &lister->outcomes, effect->word))
        offer(lister,
              (TroupePhrase){TROUPE_PHRASE_OUTCOME, NULL, effect->word, lister->node->id,
                             effect->element},
              "outcome:", effect->word);
}

static bool always_has(const Effect *effect, Tag tag)
{
    for (; effect; effect = effect->next)
        if ((effect->tag == tag && effect->what && tr_first(effect->what)) ||
            (effect->tag == TAG_VARY && always_has(effect->body, tag)) ||
            (effect->tag == TAG_IF && always_has(effect->body, tag) &&
             always_has(effect->otherwise, tag)))
            return true;
    return false;
}

/* This follows how captions.c finds a caption. */
static void list_caption(Lister *lister, const Node *node)
{
    const Symbol *symbol = tr_story_symbol(lister->story, node->id);
    if (node->label) {
        offer(lister, describe(lister, TROUPE_PHRASE_LABEL, node->label, node->element), node->id,
              ".label");
        return;
    }
    bool is_marked = lister->in_menus.items[node->index];
    bool uses_info = node->tag == TAG_ACTION && node->action.uses != NO_INDEX;
    if (!symbol || always_has(node->effects, TAG_SAY) ||
        (!is_marked && (uses_info || node->extras->flow)))
        return;
    if (strcmp(symbol->title, node->id) != 0 ||
        !(always_has(node->effects, TAG_NARRATE) || (node->tag == TAG_INFO && node->info.handle)))
        offer(lister,
              (TroupePhrase){TROUPE_PHRASE_TITLE, NULL, symbol->title, node->id, node->element},
              node->id, ".title");
}

static void list_blanks(Lister *lister, const Node *node)
{
    for (uint32_t i = 0; i < node->parameter_count; i++) {
        const char *name = lister->story->parameter_names.list.items[node->parameters[i].name];
        if (is_new(lister, &lister->blanks, name))
            offer(lister, (TroupePhrase){TROUPE_PHRASE_BLANK, NULL, BLANK, node->id, node->element},
                  "blank:", name);
    }
}

static void list_hints(Lister *lister, const Node *node)
{
    for (uint32_t i = 0; node->extras->links && i < node->link_count; i++) {
        const Link *link = &node->links[i];
        const Expr *hint = node->extras->links[i].hint;
        if (!hint || !link->to)
            continue;
        uint32_t number = 1;
        for (uint32_t j = 0; j < i; j++)
            number += node->links[j].to == link->to && node->extras->links[j].hint;
        TroupePhrase phrase = describe(lister, TROUPE_PHRASE_HINT, hint, link->element);
        Numeral numeral;
        offer(lister, phrase, node->id,
              TEXT_JOIN(lister->memory, &lister->name, ".hint.", link->to->id,
                        number > 1 ? "." : "", number > 1 ? tr_numeral(&numeral, number) : ""));
    }
}

static void list_node(Lister *lister, const Node *node)
{
    lister->node = node;
    bool is_option = node->tag == TAG_ACTION || node->tag == TAG_INFO;
    if (is_option || lister->in_menus.items[node->index])
        list_caption(lister, node);
    if (is_option)
        list_blanks(lister, node);
    tr_visit_effects(node, list_effect, lister);
    list_hints(lister, node);
}

/* A menu looks through the decisions that do not ask. */
static void find_menus(Lister *lister)
{
    const TroupeStory *story = lister->story;
    VEC(const Node *) waiting = {0};
    VEC(bool) passed = {0};
    bool has_room = VEC_ZEROED(lister->memory, lister->in_menus, story->nodes.count) &&
                    VEC_ZEROED(lister->memory, passed, story->nodes.count);
    for (uint32_t i = 0; has_room && i < story->nodes.count; i++) {
        const Node *node = &story->nodes.items[i];
        for (uint32_t j = 0; j < node->link_count; j++)
            if (node->links[j].is_always_shown && node->links[j].to)
                lister->in_menus.items[node->links[j].to->index] = true;
        if (node->extras->asks)
            (void)VEC_PUSH(lister->memory, waiting, node);
    }
    while (waiting.count > 0) {
        const Node *node = waiting.items[--waiting.count];
        for (uint32_t i = 0; i < node->link_count; i++) {
            const Node *to = node->links[i].way == WAY_DONE ? node->links[i].to : NULL;
            if (to && !tr_is_passed_through(to))
                lister->in_menus.items[to->index] = true;
            else if (to && !passed.items[to->index])
                passed.items[to->index] = VEC_PUSH(lister->memory, waiting, to);
        }
    }
    FREE_ALL(lister->memory, waiting.items, passed.items);
}

/* ---- The rest ---- */

static void list_name(Lister *lister, const char *id, const Part *part)
{
    if (part->count == 0)
        return;
    const char *first = lister->story->texts.list.items[lister->story->cast.items[part->first]];
    size_t number = part->crowd && strlen(first) >= 2 ? strlen(" 1") : 0;
    lister->source.count = 0;
    tr_text_add(lister->memory, &lister->source, first, strlen(first) - number);
    offer(lister, (TroupePhrase){TROUPE_PHRASE_NAME, NULL, tr_text_string(&lister->source), id}, id,
          ".name");
}

static int compare_uses(const void *a, const void *b)
{
    uint64_t first = tr_meaning_key(((const Use *)a)->text, ((const Use *)a)->origin);
    uint64_t second = tr_meaning_key(((const Use *)b)->text, ((const Use *)b)->origin);
    return (first > second) - (first < second);
}

/* A text that several holders have may mean something else in each. */
static void list_texts(Lister *lister, Shown *shown)
{
    const TroupeStory *story = lister->story;
    if (shown->uses.count > 0)
        qsort(shown->uses.items, shown->uses.count, sizeof(Use), compare_uses);
    for (uint32_t i = 0; i < shown->uses.count; i++) {
        const Use *use = &shown->uses.items[i];
        if (!use->is_first || use->origin >= tr_holder(story, HOLDER_NAME, 0))
            continue;
        const char *words = story->texts.list.items[use->text];
        lister->name.count = 0;
        if (use->origin >= ORIGIN_HOLDERS)
            tr_put_origin(lister->memory, &lister->name, story, use->origin);
        const char *holder = tr_text_string(&lister->name);
        bool is_shared = *holder && shown->tallies.items[use->text].texts > 1;
        const char *stem = TEXT_JOIN(lister->memory, &lister->source, is_shared ? holder : "",
                                     is_shared ? ".text:" : "text:");
        offer(lister,
              (TroupePhrase){TROUPE_PHRASE_TEXT, NULL, words, holder, .origin = use->origin}, stem,
              words);
    }
}

static void list_words(Lister *lister)
{
    const TroupeStory *story = lister->story;
    offer(lister, (TroupePhrase){TROUPE_PHRASE_STORY_TITLE, NULL, story->title}, "story:", "title");
    offer(lister, (TroupePhrase){TROUPE_PHRASE_DECIMAL, NULL, "."}, "story:", "decimal");
    offer(lister, (TroupePhrase){TROUPE_PHRASE_NOBODY, NULL, "nobody"}, "story:", "nobody");
    for (uint32_t i = 0; i < story->symbols.count; i++)
        if (story->symbols.items[i].tag == TAG_CHARACTER)
            list_name(lister, story->ids.list.items[i],
                      &story->parts.items[story->symbols.items[i].index]);
    Shown shown = tr_find_shown(lister->memory, story);
    for (int truth = 1; shown.truths && truth >= 0; truth--)
        offer(lister, (TroupePhrase){TROUPE_PHRASE_TRUTH, NULL, truth ? "true" : "false"},
              "story:", truth ? "true" : "false");
    list_texts(lister, &shown);
    tr_free_shown(lister->memory, &shown);
}

static void free_lister(Lister *lister)
{
    Names *names[] = {&lister->names, &lister->paths, &lister->outcomes, &lister->blanks};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        tr_names_free(lister->memory, names[i]);
    tr_arena_free(lister->memory, &lister->arena);
    FREE_ALL(lister->memory, lister->key.items, lister->source.items, lister->name.items,
             lister->placeholders.items, lister->value_names.items, lister->in_menus.items);
}

void tr_visit_phrases(Memory *memory, const TroupeStory *story, TroupePhraseVisitor visit,
                      void *user)
{
    Lister lister = {.memory = memory, .story = story, .visit = visit, .user = user};
    list_words(&lister);
    find_menus(&lister);
    for (uint32_t i = 0; i < story->nodes.count && !memory->failed; i++)
        list_node(&lister, &story->nodes.items[i]);
    free_lister(&lister);
}

typedef struct {
    Lister lister;
    void (*name)(Effect *line, const char *key, void *user);
    void *user;
    Effect *effect;
} Namer;

static void keep_key(const TroupePhrase *phrase, void *user)
{
    Namer *namer = user;
    namer->name(namer->effect, phrase->key, namer->user);
}

static void name_line(const Effect *effect, void *user)
{
    Namer *namer = user;
    namer->effect = (Effect *)effect;
    if ((effect->tag == TAG_SAY || effect->tag == TAG_NARRATE) && effect->what && !*effect->word)
        list_line(&namer->lister, effect);
}

void tr_name_lines(TroupeStory *story, void (*name)(Effect *line, const char *key, void *user),
                   void *user)
{
    Namer namer = {{&story->memory, story, keep_key, &namer}, name, user};
    for (uint32_t i = 0; i < story->nodes.count && !story->memory.failed; i++) {
        namer.lister.node = &story->nodes.items[i];
        tr_visit_effects(namer.lister.node, name_line, &namer);
    }
    free_lister(&namer.lister);
}

bool troupe_story_visit_phrases(const TroupeStory *story, TroupePhraseVisitor visit, void *user)
{
    Memory memory = tr_memory(NULL, NULL);
    if (!story->refused)
        tr_visit_phrases(&memory, story, visit, user);
    return !memory.failed;
}
