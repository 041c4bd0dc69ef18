#include "random-game.h"

#include <math.h>

#include "core/document/edit/declarations.h"

static guint below(RandomGame *game, guint end)
{
    return end ? (guint)g_rand_int_range(game->lots, 0, (gint32)end) : 0;
}

static double any_number(RandomGame *game)
{
    return below(game, 2) ? below(game, 6) : g_rand_double_range(game->lots, -1, 12);
}

static const char *any_text(RandomGame *game)
{
    static const char *const texts[] = {"cod", "", "true", "none", "\"Säde\"\n\\", "1.50", "calm"};
    return texts[below(game, G_N_ELEMENTS(texts))];
}

/* Now and then nobody. */
static TroupeCharacter anyone(RandomGame *game)
{
    return troupe_world_character(game->world,
                                  below(game, troupe_world_character_count(game->world) + 1));
}

static const DocElement *any_element(RandomGame *game, DocTags tags)
{
    const DocElement *found = NULL;
    guint count = 0;
    DOC_FOR_ALL (element, doc_document_story(game->document), tags)
        found = below(game, ++count) == 0 ? element : found;
    return found;
}

static const char *any_id(RandomGame *game, DocTags tags)
{
    const DocElement *element = any_element(game, tags);
    return element ? doc_element_get(element, FIELD_ID) : "missing";
}

/* It never answers alike twice, which is the hardest kind of function to replay. */
static void answer(TroupeCall *call, void *user)
{
    RandomGame *game = user;
    if (below(game, 20) == 0)
        return;
    const gboolean is_spoilt = below(game, 40) == 0;
    troupe_call_return_bool(call, below(game, 3) > 0);
    troupe_call_return_number(call, is_spoilt ? NAN : any_number(game));
    troupe_call_return_text(call, is_spoilt ? "\xc3" : any_text(game));
    troupe_call_return_character(call, anyone(game));
}

static void run(RandomGame *game)
{
    troupe_world_run(game->world, below(game, 2) ? TROUPE_NO_BUDGET : below(game, 8));
}

static void move(RandomGame *game)
{
    for (guint i = below(game, 6); i > 0; i--) {
        const TroupeCharacter who = anyone(game);
        const double x = troupe_character_x(game->world, who) + any_number(game) - 4;
        troupe_character_set_position(game->world, who, x, any_number(game), 0);
    }
}

static void set(RandomGame *game)
{
    const DocElement *slot = any_element(game, DOC_TAGS(DOC_VARIABLE, DOC_ATTRIBUTE, DOC_RELATION));
    const char *id = slot ? doc_element_get(slot, FIELD_ID) : "x";
    const TroupeCharacter who = doc_element_is(slot, DOC_TAGS(DOC_VARIABLE)) ? 0 : anyone(game);
    const TroupeCharacter other = doc_element_is(slot, DOC_TAGS(DOC_RELATION)) ? anyone(game) : 0;
    troupe_world_set_number(game->world, who, id, other, any_number(game));
    troupe_world_set_bool(game->world, who, id, below(game, 2));
    troupe_world_set_text(game->world, who, id, any_text(game));
    troupe_world_set_character(game->world, who, id, anyone(game));
}

static const char *give_values(RandomGame *game, DocTags tags)
{
    DocElement *node = (DocElement *)any_element(game, tags);
    if (!node)
        return "missing";
    DOC_FOR_ALL (detail, node, DOC_TAGS(DOC_PARAM, DOC_ROLE)) {
        const char *name = doc_element_get(detail, FIELD_NAME);
        const gboolean is_role = doc_element_is(detail, DOC_TAGS(DOC_ROLE));
        if (doc_element_parent(detail) != node || (is_role && below(game, 2)))
            continue;
        if (!is_role && doc_element_says(detail, FIELD_TYPE, "number"))
            troupe_world_with_number(game->world, name, any_number(game));
        else if (!is_role && doc_element_says(detail, FIELD_TYPE, "bool"))
            troupe_world_with_bool(game->world, name, below(game, 2));
        else if (!is_role && doc_element_says(detail, FIELD_TYPE, "text"))
            troupe_world_with_text(game->world, name, any_text(game));
        else
            troupe_world_with_character(game->world, name, anyone(game));
    }
    return doc_element_get(node, FIELD_ID);
}

static void send_event(RandomGame *game)
{
    const char *id = give_values(game, DOC_TAGS(DOC_EVENT));
    const TroupeCharacter from = anyone(game);
    if (below(game, 2))
        troupe_world_send(game->world, id, from, anyone(game));
    else
        troupe_world_send_within(game->world, id, from,
                                 below(game, 4) ? any_number(game) : INFINITY);
}

static void start(RandomGame *game)
{
    const char *id = give_values(game, DOC_TAGS(DOC_SCENE, DOC_ROUTINE));
    troupe_world_start(game->world, id, anyone(game));
}

static void close_tokens(RandomGame *game)
{
    TroupeWorld *world = game->world;
    for (guint32 i = 0, count = troupe_world_open_token_count(world); i < count; i++) {
        const TroupeToken token = troupe_world_open_token(world, i);
        const guint lot = below(game, 8);
        if (lot == 0) {
            troupe_world_stop(world, token);
            troupe_world_fail_action(world, token);
        } else if (lot > 2) {
            troupe_world_finish_action(world, token);
            troupe_world_choose(world, token,
                                below(game, troupe_choice_option_count(world, token)));
        }
    }
}

static void change_cast(RandomGame *game)
{
    g_autofree char *id = g_strdup_printf("new %u", game->spawned++ % 5);
    const char *model = any_id(game, DOC_TAGS(DOC_KIND, DOC_CHARACTER));
    const guint lot = below(game, 6);
    const TroupeCharacter who = anyone(game);
    if (lot < 2)
        troupe_character_set_player(game->world, who, below(game, 3) == 0);
    else if (lot == 2)
        troupe_world_remove(game->world, who);
    else if (!troupe_world_spawn(game->world, model, id, below(game, 2) ? any_text(game) : NULL))
        troupe_world_remove(game->world, troupe_world_find_character(game->world, id));
}

static void save_or_load(RandomGame *game)
{
    const guint lot = below(game, 8);
    if (lot == 0) {
        game->story ^= game->swaps_stories && below(game, 2);
        g_assert_true(troupe_world_reload(game->world, game->stories[game->story]));
    } else if (lot == 1) {
        g_assert_false(troupe_world_load(game->world, "{}", 2));
    } else if (lot < 4 && game->save) {
        g_assert_true(troupe_world_load(game->world, game->save, strlen(game->save)));
    } else {
        g_free(game->save);
        game->save = g_strdup(troupe_world_save(game->world));
    }
}

static void change_settings(RandomGame *game)
{
    const TroupeStory *story = game->stories[game->story];
    const char *id = below(game, 2)   ? any_id(game, DOC_TAGS(DOC_FUNCTION))
                     : below(game, 2) ? TROUPE_SIGHT_FUNCTION
                                      : TROUPE_LIGHT_FUNCTION;
    troupe_world_bind(game->world, id, below(game, 4) ? answer : NULL, game);
    troupe_world_set_language(game->world, troupe_story_translation(story, below(game, 2)));
    troupe_world_listen(game->world, TROUPE_EVENT_PICK, below(game, 2));
    troupe_world_listen(game->world, TROUPE_EVENT_SET, below(game, 2));
}

static void only_ask(RandomGame *game)
{
    const TroupeCharacter who = anyone(game);
    troupe_character_portrait(game->world, who);
    TroupeInquiry *inquiry = troupe_inquiry_new(game->world, who);
    if (!inquiry)
        return;
    troupe_inquiry_forecast(inquiry, any_id(game, DOC_TAGS(DOC_DECISION)));
    troupe_inquiry_why_not(inquiry, any_id(game, DOC_TAGS(DOC_ACTION)));
    troupe_inquiry_free(inquiry);
}

static void use_modules(RandomGame *game)
{
#if !defined(TROUPE_WITHOUT_SENSES) && !defined(TROUPE_WITHOUT_LEARNING)
    const TroupeCharacter who = anyone(game);
    const double x = any_number(game);
    troupe_world_make_sound(game->world, below(game, 4) ? TROUPE_SENSE_HEARING : TROUPE_SENSE_SMELL,
                            who, x, 1, 0, 9, 2);
    if (below(game, 2))
        troupe_character_reward(game->world, who, any_number(game) / 4 - 1);
    const char *desire = any_id(game, DOC_TAGS(DOC_DESIRE));
    troupe_character_command(game->world, who, desire, anyone(game));
#endif
}

void random_game_go_on(RandomGame *game)
{
    static const struct {
        guint weight;
        void (*call)(RandomGame *game);
    } calls[] = {{40, run},        {18, close_tokens}, {12, move},
                 {5, set},         {5, send_event},    {3, start},
                 {3, change_cast}, {3, save_or_load},  {3, change_settings},
                 {5, only_ask},    {3, use_modules}};
    guint lot = below(game, 100);
    guint i = 0;
    for (; lot >= calls[i].weight; i++)
        lot -= calls[i].weight;
    calls[i].call(game);
    random_game_trace(game->world, game->trace);
}

void random_game_begin(RandomGame *game, guint32 seed, gboolean record, guint64 limit)
{
    game->lots = g_rand_new_with_seed(seed);
    game->trace = g_string_new(NULL);
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.seed = seed % 2 ? seed : G_MAXUINT64 - seed;
    def.wait_for_players = below(game, 2);
    def.game_finishes_actions = below(game, 2);
    def.game_paces_lines = below(game, 2);
    def.record = record;
    def.record_limit = limit;
    game->world = troupe_world_new(game->stories[0], &def);
    g_assert_nonnull(game->world);
    while (troupe_world_unbound_count(game->world) > 0)
        troupe_world_bind(game->world, troupe_world_unbound(game->world, 0), answer, game);
    change_settings(game);
}

void random_game_clear(RandomGame *game)
{
    troupe_world_free(game->world);
    g_rand_free(game->lots);
    g_string_free(game->trace, TRUE);
    g_free(game->save);
}

void random_game_trace(TroupeWorld *world, GString *trace)
{
    for (const TroupeEvent *event; (event = troupe_world_next_event(world));) {
        const TroupeEventKind kind = troupe_event_kind(event);
        if ((kind > TROUPE_EVENT_CUT && kind < TROUPE_EVENT_CUE) || kind > TROUPE_EVENT_FLOW_END)
            continue;
        g_string_append_printf(
            trace, "%" G_GUINT64_FORMAT " %d %u %u %s %s %" G_GUINT64_FORMAT " %s",
            troupe_event_tick(event), kind, troupe_event_who(event), troupe_event_target(event),
            troupe_event_node(event), troupe_event_id(event), troupe_event_token(event),
            troupe_event_text(event));
        for (guint32 i = 0; i < troupe_event_value_count(event); i++)
            g_string_append_printf(trace, " %s", troupe_value_text(troupe_event_value(event, i)));
        g_string_append_c(trace, '\n');
    }
}
