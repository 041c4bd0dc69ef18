/* Compiles an export's translations. One that is stale or wrong is left out in silence, since the
 * story's own words stand in for it; the tools report it. */
#include "language/language.h"
#include "load/loader.h"

typedef struct {
    Loader *loader;
    PhraseList list;
    Language *language; /* The one being read, or NULL. The next two are its. */
    VEC(TroupeRendering) renderings;
    VEC(bool) are_drafts;
    double crowd_bytes;
} Translator;

/* The name must live as long as the story. */
static void define(Loader *loader, Glossary *glossary, const char *name, const Word *word)
{
    if (tr_names_find(&glossary->names, name) == NO_INDEX &&
        VEC_PUSH(loader->memory, glossary->words, word))
        tr_names_add(loader->memory, &glossary->names, name);
}

static void name_crowd(Translator *translator, Language *language, const Part *part,
                       const Word *word)
{
    Loader *loader = translator->loader;
    const TroupeStory *story = loader->story;
    translator->crowd_bytes += part->count * (double)(strlen(word->text) + sizeof *word);
    if (translator->crowd_bytes > (double)TROUPE_MAX_FILE_BYTES)
        tr_refuse(loader, AT(loader->root, NULL),
                  N_("The crowds' translated names add up to more than the limit of 64 MiB."));
    for (uint32_t i = 0; i < part->count && tr_loading(loader); i++) {
        const char *source = story->texts.list.items[story->cast.items[part->first + i]];
        const char *ending = source + strlen(word->source);
        Word *own = NEW(loader, Word, 1);
        const char *text = TEXT_JOIN(loader->memory, &loader->text, word->text, ending);
        if (!own)
            return;
        *own = (Word){source, tr_keep(loader, text), word->forms, ending};
        define(loader, &language->cast, tr_member_id(part, part->first + i), own);
    }
}

static void add_meaning(Loader *loader, Language *language, uint32_t origin, const Word *word)
{
    uint64_t key = tr_meaning_key(tr_names_find(&loader->story->texts, word->source), origin);
    Entry *entry = tr_table_find(&loader->story->meanings, key)
                       ? tr_table_put(loader->memory, &language->meanings, key)
                       : NULL;
    if (entry && VEC_PUSH(loader->memory, language->meant, word))
        entry->bits = language->meant.count - 1;
}

static void add_name(Translator *translator, Language *language, const char *id, const Word *word)
{
    Loader *loader = translator->loader;
    const Part *part = &loader->story->parts.items[tr_story_symbol(loader->story, id)->index];
    if (part->crowd)
        name_crowd(translator, language, part, word);
    else
        define(loader, &language->cast, part->id, word);
    uint32_t index = (uint32_t)(part - loader->story->parts.items);
    add_meaning(loader, language, tr_holder(loader->story, HOLDER_NAME, index), word);
}

static void add_word(Translator *translator, Language *language, const TroupePhrase *phrase,
                     const Word *word)
{
    Loader *loader = translator->loader;
    switch (phrase->kind) {
    case TROUPE_PHRASE_NAME:
        add_name(translator, language, phrase->owner, word);
        define(loader, &language->names, word->source, word);
        break;
    case TROUPE_PHRASE_TITLE:
        define(loader, &language->titles, tr_keep(loader, phrase->owner), word);
        break;
    case TROUPE_PHRASE_TEXT:
        define(loader, &language->texts, word->source, word);
        add_meaning(loader, language, phrase->origin, word);
        break;
    case TROUPE_PHRASE_BLANK:
        define(loader, &language->blanks, tr_keep(loader, phrase->key + strlen("blank:")), word);
        break;
    case TROUPE_PHRASE_NOBODY:
        language->nobody = word;
        break;
    case TROUPE_PHRASE_TRUTH:
        language->truths[strcmp(word->source, "true") == 0] = word;
        break;
    case TROUPE_PHRASE_DECIMAL:
        language->decimal = word;
        break;
    default:
        define(loader, &language->headings, word->source, word);
    }
}

static void add_sentence(Loader *loader, Language *language, uint32_t element, const Piece *pieces)
{
    Entry *entry = tr_table_put(loader->memory, &language->numbers, element);
    if (entry && !entry->bits && VEC_PUSH(loader->memory, language->sentences, pieces))
        entry->bits = language->sentences.count;
}

static void translate(const TroupePhrase *phrase, uint32_t rendering, const char *text, void *user)
{
    Translator *translator = user;
    Loader *loader = translator->loader;
    Language *language = translator->language;
    if (translator->are_drafts.items[rendering] || !tr_loading(loader))
        return;
    Reading reading = {loader->memory, &loader->story->arena, loader->story, phrase,
                       language->code};
    bool is_sentence = troupe_phrase_is_sentence(phrase->kind);
    const Piece *pieces = is_sentence ? tr_read_sentence(&reading, text) : NULL;
    const Word *word = is_sentence ? NULL : tr_read_term(&reading, text);
    if (pieces)
        add_sentence(loader, language, phrase->element, pieces);
    if (word)
        add_word(translator, language, phrase, word);
}

static void enter(Translator *translator, Element *element)
{
    Loader *loader = translator->loader;
    const char *key = tr_text_field(loader, element, FIELD_KEY);
    const char *source = tr_text_field(loader, element, FIELD_SOURCE);
    const char *text = tr_field(element, FIELD_TEXT);
    bool is_draft = tr_bool_field(loader, element, FIELD_DRAFT);
    if (key && source && text && *text &&
        VEC_PUSH(loader->memory, translator->are_drafts, is_draft))
        (void)VEC_PUSH(loader->memory, translator->renderings,
                       (TroupeRendering){key, source, text});
}

static void end_language(Translator *translator)
{
    if (translator->language && tr_loading(translator->loader))
        tr_match_phrases(&translator->list, translator->renderings.items,
                         translator->renderings.count, translate, translator);
    translator->renderings.count = translator->are_drafts.count = 0;
}

static Language *declare_language(Loader *loader, Element *element)
{
    TroupeStory *story = loader->story;
    const char *code = tr_text_field(loader, element, FIELD_LANGUAGE);
    if (!code)
        return NULL;
    Excerpt excerpt;
    tr_excerpt(&excerpt, code, strlen(code));
    if (!troupe_is_language(code)) {
        tr_error(loader, AT(element, FIELD_LANGUAGE),
                 N_("“%s” is not a language's code such as fi or pt-BR."), excerpt.bytes);
        return NULL;
    }
    bool is_taken = troupe_is_same_code(code, story->language);
    for (uint32_t i = 0; i < story->translation_count; i++)
        is_taken |= troupe_is_same_code(code, story->translations[i].code);
    if (is_taken) {
        tr_error(loader, AT(element, FIELD_LANGUAGE),
                 N_("The story is in “%s” already. Remove this translation, or change the "
                    "story's own language."),
                 code);
        return NULL;
    }
    Language *language = &story->translations[story->translation_count++];
    *language = (Language){.code = tr_keep(loader, code)};
    return language;
}

static void name_line(Effect *line, const char *key, void *loader)
{
    line->key = tr_keep(loader, key);
    tr_declare_other(loader, line->key, NULL, line->manner ? line->manner->tags : NULL);
}

void tr_load_languages(Loader *loader)
{
    Element *list = loader->root;
    tr_name_lines(loader->story, name_line, loader);
    uint32_t count = tr_count_children(list, TAGS(TAG_TRANSLATION));
    if (count > TROUPE_MAX_TRANSLATIONS)
        tr_refuse(loader, AT(list, NULL),
                  N_("The story has more translations than the limit of 100."));
    if (!tr_count_children(list, TAGS(TAG_TRANSLATED)) || !tr_loading(loader) ||
        !(loader->story->translations = NEW(loader, Language, count)))
        return;
    tr_mark_meanings(loader->story);
    Translator translator = {loader, tr_list_phrases(loader->memory, loader->story)};
    FOR_CHILDREN (element, list, TAGS(TAG_TRANSLATED)) {
        if (element->tag == TAG_PHRASE) {
            enter(&translator, element);
            continue;
        }
        end_language(&translator);
        translator.language = declare_language(loader, element);
    }
    end_language(&translator);
    tr_free_phrases(&translator.list);
    FREE_ALL(loader->memory, translator.renderings.items, translator.are_drafts.items);
}

void tr_free_languages(TroupeStory *story)
{
    for (uint32_t i = 0; i < story->translation_count; i++) {
        Language *language = &story->translations[i];
        Glossary *glossaries[] = {&language->cast,  &language->titles, &language->blanks,
                                  &language->names, &language->texts,  &language->headings};
        for (size_t j = 0; j < sizeof glossaries / sizeof *glossaries; j++) {
            tr_names_free(&story->memory, &glossaries[j]->names);
            tr_free(&story->memory, glossaries[j]->words.items);
        }
        FREE_ALL(&story->memory, language->numbers.entries.items, language->sentences.items,
                 language->meanings.entries.items, language->meant.items);
    }
    FREE_ALL(&story->memory, story->meanings.entries.items, story->sentences.items);
}

uint32_t troupe_story_translation_count(const TroupeStory *story)
{
    return story->translation_count;
}

const char *troupe_story_translation(const TroupeStory *story, uint32_t index)
{
    return index < story->translation_count ? story->translations[index].code : NULL;
}
