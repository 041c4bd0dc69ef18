/* Whenever a random edit passes, saves from before it load with nothing dropped. With `-m thorough`
 * it tries far more edits, on every example, and with `--seed` others than the usual. */
#include "core/document/edit/names.h"
#include "core/document/edit/references.h"
#include "core/release/release.h"
#include "rig.h"
#include "suites.h"

#define PICK(dice, array) ((array)->pdata[g_rand_int_range(dice, 0, (gint32)(array)->len)])

static gboolean one_in(GRand *dice, gint32 odds)
{
    return g_rand_int_range(dice, 0, odds) == 0;
}

/* ---- Saves ---- */

static TroupeWorld *new_world(const TroupeStory *story, guint64 seed, gboolean is_in_a_game)
{
    TroupeWorldDef def = rig_seeded(seed);
    def.game_paces_lines = def.game_finishes_actions = is_in_a_game;
    return troupe_world_new(story, &def);
}

/* What a game might do between two runs. Much of it is refused, which does no harm. */
static void meddle(TroupeWorld *world, GPtrArray *elements, GRand *dice)
{
    const guint32 count = troupe_world_character_count(world);
    for (guint32 i = 0; i < count; i++) {
        const TroupeToken choice = troupe_character_choice(world, troupe_world_character(world, i));
        if (choice)
            rig_choose_any(&(Rig){.world = world}, choice, dice);
    }
    for (guint32 i = troupe_world_open_token_count(world); i-- > 0;)
        if (!one_in(dice, 4))
            troupe_world_finish_action(world, troupe_world_open_token(world, i));
    const DocElement *element = PICK(dice, elements);
    const TroupeCharacter who = troupe_world_character(world, g_rand_int(dice) % MAX(count, 1));
    if (doc_element_is(element, DOC_TAGS(DOC_FLOWS)))
        troupe_world_start(world, doc_element_id(element), who);
    if (doc_element_tag(element) == DOC_EVENT)
        troupe_world_send(world, doc_element_id(element), TROUPE_NOBODY, who);
    if (doc_element_tag(element) == DOC_KIND)
        troupe_world_spawn(world, doc_element_id(element), one_in(dice, 2) ? "guest_1" : "guest_2",
                           NULL);
}

/* Those at even places are from a game that paces lines and finishes actions. */
static GPtrArray *gather_saves(const Release *release, guint count, GRand *dice)
{
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    DOC_FOR_ALL (element, doc_document_story(release->document),
                 DOC_TAGS(DOC_STORY, DOC_FLOWS, DOC_EVENT, DOC_KIND))
        g_ptr_array_add(elements, element);
    GPtrArray *saves = g_ptr_array_new_with_free_func(g_free);
    TroupeWorld *worlds[2] = {NULL};
    for (guint i = 0; i < count; i++) {
        TroupeWorld **world = &worlds[i % 2];
        if (!*world || troupe_world_outcome(*world)) {
            troupe_world_free(*world);
            *world = new_world(doc_check_story(release->check), g_rand_int(dice), i % 2 == 0);
        }
        for (int runs = g_rand_int_range(dice, 1, 12); runs > 0; runs--) {
            meddle(*world, elements, dice);
            troupe_world_run(*world, one_in(dice, 3) ? (guint32)g_rand_int_range(dice, 1, 9)
                                                     : TROUPE_NO_BUDGET);
        }
        g_ptr_array_add(saves, g_strdup(troupe_world_save(*world)));
    }
    troupe_world_free(worlds[0]);
    troupe_world_free(worlds[1]);
    return saves;
}

static guint count_in(const char *text, const char *part)
{
    guint count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++)
        count++;
    return count;
}

/* NULL if nothing is. Loading drops some things in silence, so they are counted too. */
static char *what_is_dropped(const TroupeStory *story, const char *save, gboolean is_in_a_game)
{
    static const char *const kept[] = {
        "\"character\",",   "\"variable\",", "\"relation\",", "\"copy\",",     "\"memory\",",
        "\"memo\",",        "\"cooldown\",", "\"said\",",     "\"scenes\",",   "\"routines\",",
        "\"interaction\",", "\"desire\",",   "\"belief\",",   "\"feedback\":", "\"grounds\":",
        "\"pause\":",       "\"busy\":",     "\"request\":",  "\"card\":",     "\"event\":",
        "\"question\":",
    };
    TroupeWorld *world = new_world(story, 0, is_in_a_game);
    GString *dropped = g_string_new(NULL);
    if (!troupe_world_load(world, save, strlen(save)))
        g_string_append(dropped, troupe_world_error(world));
    /* Whoever is handed an answer may be asked again, as in play. */
    gboolean is_handed_info = FALSE;
    for (guint32 i = 0; i < troupe_world_change_count(world); i++)
        is_handed_info |= strstr(troupe_world_change(world, i), "now starts with") != NULL;
    for (guint32 i = 0; i < troupe_world_change_count(world); i++)
        if (!g_regex_match_simple("” is now “|is new, and|now starts with|now asks who",
                                  troupe_world_change(world, i), 0, 0))
            g_string_append(dropped, troupe_world_change(world, i));
    for (const TroupeEvent *event; (event = troupe_world_next_event(world));)
        if (troupe_event_kind(event) == TROUPE_EVENT_CUT ||
            troupe_event_kind(event) == TROUPE_EVENT_STALL ||
            troupe_event_kind(event) == TROUPE_EVENT_FLOW_END)
            g_string_append_printf(dropped, " “%s” breaks off.", troupe_event_id(event));
    const char *again = troupe_world_save(world);
    for (gsize i = 0; i < G_N_ELEMENTS(kept); i++)
        if (count_in(again, kept[i]) < count_in(save, kept[i]) &&
            !(is_handed_info && strstr(kept[i], "memory")))
            g_string_append_printf(dropped, " Fewer of %s", kept[i]);
    troupe_world_free(world);
    return g_string_free(dropped, dropped->len == 0);
}

/* ---- Edits ---- */

static DocElement *pick_like(GPtrArray *elements, const DocElement *model, GRand *dice)
{
    DocElement *element = PICK(dice, elements);
    while (doc_element_tag(element) != doc_element_tag(model))
        element = PICK(dice, elements);
    return element;
}

static void change_field(DocDocument *document, GPtrArray *elements, DocElement *element,
                         GRand *dice, GString *log)
{
    const DocShape *shape = doc_shape(doc_element_tag(element));
    if (shape->field_count == 0)
        return;
    const DocField *field = &shape->fields[g_rand_int_range(dice, 0, (gint32)shape->field_count)];
    const char *const numbers[] = {"0", "1", "2", "7", "100", "-1"};
    const char *value = doc_element_get(pick_like(elements, element, dice), field->name);
    if (field->choices)
        value = field->choices[g_rand_int(dice) % g_strv_length((char **)field->choices)];
    else if (field->type == DOC_FIELD_BOOL)
        value = doc_element_bool(element, field->name) ? NULL : "true";
    else if (field->type == DOC_FIELD_NUMBER || field->type == DOC_FIELD_INTEGER)
        value = numbers[g_rand_int(dice) % G_N_ELEMENTS(numbers)];
    else if (field->type == DOC_FIELD_TEXT && one_in(dice, 2))
        value = "other";
    g_autofree char *copy = g_strdup(one_in(dice, 6) ? NULL : value);
    g_string_append_printf(log, "%s = %s\n", field->name, copy ? copy : "nothing");
    doc_document_set(document, element, field->name, copy);
}

static void add_copy(DocDocument *document, const DocElement *model, DocElement *parent,
                     GRand *dice)
{
    DocElement *copy = doc_element_copy(model);
    for (DocElement *inner = copy; inner; inner = doc_element_next(inner, copy)) {
        const char *field = inner == copy ? doc_name_field(doc_element_tag(inner)) : FIELD_ID;
        g_autofree char *id = g_strdup_printf("copy%u", g_rand_int(dice));
        if (field && doc_element_get(inner, field))
            doc_element_put(inner, field, id);
        if (doc_element_get(inner, FIELD_WAS))
            doc_element_put(inner, FIELD_WAS, NULL);
    }
    doc_document_insert(document, parent,
                        g_rand_int_range(dice, 0, (gint32)doc_element_child_count(parent) + 1),
                        copy);
}

static void edit(DocDocument *document, GRand *dice, GString *log)
{
    DocElement *story = doc_document_story(document);
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    g_autoptr(GPtrArray) sorts = g_ptr_array_new();
    gboolean is_seen[DOC_TAG_COUNT] = {FALSE};
    for (DocElement *at = story; at; at = doc_element_next(at, story)) {
        if (doc_element_closest(at, DOC_TAGS(DOC_UNEXPORTED, DOC_COMMENT, DOC_PHRASE)))
            continue;
        g_ptr_array_add(elements, at);
        if (!is_seen[doc_element_tag(at)])
            g_ptr_array_add(sorts, at);
        is_seen[doc_element_tag(at)] = TRUE;
    }
    DocElement *element =
        one_in(dice, 2) ? PICK(dice, elements) : pick_like(elements, PICK(dice, sorts), dice);
    DocElement *parent = doc_element_parent(element);
    DocElement *elsewhere = parent && one_in(dice, 2) ? pick_like(elements, parent, dice) : parent;
    g_autofree char *name = g_strdup_printf("name%u", g_rand_int(dice));
    const int sort = parent ? g_rand_int_range(dice, 0, 9) : 8;
    g_string_append_printf(log, "edit %d of <%s> on line %u, to line %u: ", sort,
                           doc_shape(doc_element_tag(element))->name, doc_element_line(element),
                           elsewhere ? doc_element_line(elsewhere) : 0);
    if (sort <= 1) {
        doc_delete(document, element);
    } else if (sort <= 3 && doc_name_field(doc_element_tag(element))) {
        if (doc_rename(document, element, name, NULL) && sort == 3 &&
            doc_element_get(element, FIELD_WAS))
            doc_document_set(document, element, FIELD_WAS, NULL);
    } else if (sort == 4) {
        add_copy(document, element, elsewhere, dice);
    } else if (sort == 5 && !doc_element_holds(element, elsewhere)) {
        doc_document_move(
            document, element, elsewhere,
            g_rand_int_range(dice, 0,
                             (gint32)doc_element_child_count(elsewhere) + (elsewhere != parent)));
    } else {
        change_field(document, elements, element, dice, log);
    }
}

static gboolean passes(const Release *release, DocDocument *document, DocCheck *check)
{
    g_autoptr(GPtrArray) losses = release_compare(release, document, check, NULL);
    for (guint i = 0; i < losses->len; i++)
        if (((DocProblem *)losses->pdata[i])->is_error)
            return FALSE;
    return TRUE;
}

static void test_what_passes_drops_nothing(gconstpointer name)
{
    if (!support_can_play(support_source(name))) {
        g_test_skip("It needs a module");
        return;
    }
    g_autoptr(GRand) dice =
        g_rand_new_with_seed(g_test_thorough() ? (guint32)g_test_rand_int() : 16);
    g_autoptr(DocDocument) document = support_open(support_read(support_source(name)));
    g_autoptr(DocCheck) first = doc_check_new(doc_document_story(document));
    g_autoptr(Release) release = release_new(doc_check_export(first));
    g_assert_true(g_bytes_equal(doc_check_export(release->check), doc_check_export(first)));
    g_autoptr(GPtrArray) saves = gather_saves(release, g_test_thorough() ? 200 : 24, dice);
    const guint rounds = g_test_thorough() ? 600 : 60;
    guint passed = 0;
    for (guint tried = 0; tried < rounds;) {
        g_autoptr(GString) log = g_string_new(NULL);
        doc_document_begin(document, NULL);
        do
            edit(document, dice, log);
        while (one_in(dice, 2));
        doc_document_end(document);
        g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
        const gboolean counts = doc_check_error_count(check) == 0 &&
                                !g_bytes_equal(doc_check_export(check), doc_check_export(first));
        const gboolean has_passed = counts && passes(release, document, check);
        for (guint i = 0; has_passed && i < saves->len; i++) {
            g_autofree char *dropped =
                g_test_thorough() && !one_in(dice, 8)
                    ? NULL
                    : what_is_dropped(doc_check_story(check), saves->pdata[i], i % 2 == 0);
            if (dropped) {
                g_test_message("%s\n%s", log->str, dropped);
                g_test_fail();
                break;
            }
        }
        tried += counts;
        passed += has_passed;
        if (doc_document_get_can_undo(document))
            doc_document_undo(document);
    }
    g_test_message("%u of %u edits passed", passed, rounds);
    g_assert_cmpuint(passed, >=, rounds / 4);
    g_assert_cmpuint(rounds - passed, >=, rounds / 8);
}

void add_property_tests(void)
{
    static const char *const stories[] = {
        "release/toll.troupe",
        "samples/scenes-2.troupe",
        "samples/routines-2.troupe",
        "samples/director-2.troupe",
        "samples/plans-2.troupe",
        "samples/rulings-2.troupe",
        "samples/contests-2.troupe",
        "samples/minds-1.troupe",
        "samples/format-1.troupe",
        "samples/format-2.troupe",
        "../data/examples/the-forge.troupe",
        "../data/examples/night-watch.troupe",
        "../data/examples/creature.troupe",
        "../data/examples/dinner-party.troupe",
        "../data/examples/market-day.troupe",
        "../data/examples/murder-game.troupe",
        "../data/examples/boscombe-valley.troupe",
        "../game/inn.troupe",
    };
    for (gsize i = 0; i < (g_test_thorough() ? G_N_ELEMENTS(stories) : 4); i++) {
        g_autofree char *path = g_strconcat("/release/property", strrchr(stories[i], '/'), NULL);
        g_test_add_data_func(path, stories[i], test_what_passes_drops_nothing);
    }
}
