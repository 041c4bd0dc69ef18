/* The property of saves: a run that is saved and loaded again and again goes on as the unbroken one
 * does, whatever the game does to it meanwhile. */
#include "rig.h"

typedef struct {
    Rig *rig;
    GRand *dice;
    guint spawned;
} Game;

static const char *const more_samples[] = {
    "../data/examples/murder-game.troupe",
    "../data/examples/boscombe-valley.troupe",
#ifndef TROUPE_WITHOUT_SENSES
    "../data/examples/night-watch.troupe",
#endif
#ifndef TROUPE_WITHOUT_LEARNING
    "../data/examples/creature.troupe",
#endif
#if !defined TROUPE_WITHOUT_DIRECTING && !defined TROUPE_WITHOUT_JUDGING
    "../data/examples/dinner-party.troupe",
#endif
    "samples/format-1.troupe",
    "stories/infos-plan.troupe",
    "stories/infos-questions.troupe",
    "stories/time.troupe",
};

static DocDocument *open_sample(guint index)
{
    if (index >= rig_sample_count())
        return support_open(support_read(support_source(more_samples[index - rig_sample_count()])));
    DocDocument *document = rig_sample(index);
    if (index == 1)
        doc_document_set(document, doc_document_find(document, "c2"), "sample", "3");
    return document;
}

static guint pick(GRand *dice, guint count)
{
    return (guint)g_rand_int_range(dice, 0, (gint32)count);
}

static DocElement *any_element(GRand *dice, DocElement *story, DocTag tag)
{
    g_autoptr(GPtrArray) all = doc_element_children(story, DOC_TAGS(tag));
    return all->len ? all->pdata[pick(dice, all->len)] : NULL;
}

static TroupeCharacter anyone(Game *game)
{
    TroupeWorld *world = game->rig->world;
    return troupe_world_character(world, pick(game->dice, troupe_world_character_count(world)));
}

static void send_any_event(Game *game, DocElement *story)
{
    TroupeWorld *world = game->rig->world;
    DocElement *event = any_element(game->dice, story, DOC_EVENT);
    g_autoptr(GPtrArray) parameters =
        event ? doc_element_children(event, DOC_TAGS(DOC_PARAM)) : NULL;
    for (guint i = 0; event && i < parameters->len; i++) {
        const char *name = doc_element_get(parameters->pdata[i], "name");
        if (doc_element_says(parameters->pdata[i], "type", "number"))
            troupe_world_with_number(world, name, g_rand_double(game->dice));
        else
            troupe_world_with_character(world, name, anyone(game));
    }
    if (event)
        troupe_world_send(world, doc_element_id(event), anyone(game), TROUPE_NOBODY);
}

#ifndef TROUPE_WITHOUT_LEARNING
/* Most of these are refused, since few characters learn. */
static void teach(Game *game, DocElement *story, gboolean commands)
{
    DocElement *desire = any_element(game->dice, story, DOC_DESIRE);
    TroupeCharacter who = anyone(game);
    if (desire && commands)
        troupe_character_command(game->rig->world, who, doc_element_id(desire), anyone(game));
    else
        troupe_character_reward(game->rig->world, who, g_rand_double_range(game->dice, -1, 1));
}
#endif

/* Many of these are refused. */
static void end_any_token(Game *game, guint deed)
{
    TroupeWorld *world = game->rig->world;
    guint32 count = troupe_world_open_token_count(world);
    TroupeToken token = count ? troupe_world_open_token(world, pick(game->dice, count)) : 0;
    g_string_append_printf(game->rig->log, "%u tokens, one of kind %u\n", count,
                           troupe_world_token_kind(world, token));
    if (deed % 4 == 0)
        troupe_world_stop(world, token);
    (deed % 4 == 1 ? troupe_world_fail_action : troupe_world_finish_action)(world, token);
}

static void intervene(Game *game, DocElement *story)
{
    TroupeWorld *world = game->rig->world;
    guint deed = pick(game->dice, 26);
    if (deed < 2) {
        g_autofree char *id = g_strdup_printf("new \"%u\"\n", game->spawned++);
        DocElement *model = any_element(game->dice, story, deed ? DOC_KIND : DOC_CHARACTER);
        TroupeCharacter who = troupe_world_spawn(world, doc_element_id(model), id, "Äijä\\");
        g_assert_cmpuint(who, !=, TROUPE_NOBODY);
        troupe_character_set_player(world, who, pick(game->dice, 4) == 0);
    } else if (deed == 2) {
        troupe_world_remove(world, anyone(game));
    } else if (deed < 5) {
        send_any_event(game, story);
    } else if (deed < 8) {
        TroupeCharacter who = anyone(game);
        troupe_character_set_position(world, who, g_rand_double_range(game->dice, -9, 9), 1e-7, 0);
    } else if (deed < 12) {
        end_any_token(game, deed);
    } else if (deed > 23) {
        DocElement *flow = any_element(game->dice, story, deed % 2 ? DOC_SCENE : DOC_ROUTINE);
        troupe_world_start(world, flow ? doc_element_id(flow) : "", anyone(game));
#ifndef TROUPE_WITHOUT_SENSES
    } else if (deed < 14) {
        troupe_world_make_sound(world, TROUPE_SENSE_HEARING,
                                deed % 2 ? anyone(game) : TROUPE_NOBODY, 1, 2, 0, 12, 3);
#endif
#ifndef TROUPE_WITHOUT_LEARNING
    } else if (deed < 20) {
        teach(game, story, deed < 17);
#endif
    }
}

static void choose(Game *game, gboolean hesitates)
{
    TroupeWorld *world = game->rig->world;
    if (!hesitates || pick(game->dice, 3))
        rig_finish_lines(game->rig);
    for (guint32 i = 0; i < troupe_world_character_count(world); i++) {
        TroupeToken choice = troupe_character_choice(world, troupe_world_character(world, i));
        guint32 count = troupe_choice_option_count(world, choice);
        for (guint32 j = 0; j < count; j++) {
            const TroupeOption *option = troupe_choice_option(world, choice, j);
            const TroupeValue *first = troupe_option_parameter(option, 0);
            g_string_append_printf(game->rig->log, "%s %s %g %s %s %s %x\n",
                                   troupe_option_key(option), troupe_option_hint(option),
                                   troupe_option_odds(option), troupe_option_label(option),
                                   troupe_option_stage_label(option, 0), troupe_value_name(first),
                                   troupe_value_character(first));
        }
        if (count > 0 && !(hesitates && pick(game->dice, 2)))
            rig_choose_any(game->rig, choice, game->dice);
    }
}

static Game start(DocDocument *document, const TroupeWorldDef *def)
{
    Game game = {rig_open(g_object_ref(document), def), g_rand_new_with_seed((guint32)def->seed)};
    rig_trace(game.rig);
    /* Loading reports open choices again. Their options are logged as they are chosen from. */
    troupe_world_listen(game.rig->world, TROUPE_EVENT_CHOICE, false);
    return game;
}

static void fetch_events(Game *game)
{
    rig_run(game->rig, 0);
}

/* Moves the game to a new world that has never run, with another seed. */
static void resume(Game *game, DocDocument *document, TroupeWorldDef def)
{
    g_autofree char *save = g_strdup(troupe_world_save(game->rig->world));
    fetch_events(game);
    def.seed++;
    Game fresh = start(document, &def);
    if (!troupe_world_load(fresh.rig->world, save, strlen(save)))
        g_error("%s\n%s", troupe_world_error(fresh.rig->world), save);
    /* Lines that were being said come again. */
    rig_fetch(fresh.rig);
    g_assert_true(def.game_paces_lines || fresh.rig->log->len == 0);
    g_string_assign(fresh.rig->log, game->rig->log->str);
    fresh.rig->token = game->rig->token;
    rig_free(game->rig);
    g_rand_free(fresh.dice);
    game->rig = fresh.rig;
}

static void expect_same(Game *whole, Game *broken)
{
    g_assert_cmpstr(broken->rig->log->str, ==, whole->rig->log->str);
    g_string_truncate(whole->rig->log, 0);
    g_string_truncate(broken->rig->log, 0);
}

static void end(Game *game)
{
    rig_free(game->rig);
    g_rand_free(game->dice);
}

static void play_twins(DocDocument *document, TroupeWorldDef def, gboolean intervenes)
{
    Game twins[] = {start(document, &def), start(document, &def)};
    for (int round = 0; round < 60; round++) {
        for (Game *game = twins; game < twins + 2; game++) {
            if (intervenes)
                intervene(game, doc_document_story(document));
            choose(game, TRUE);
            rig_run(game->rig, pick(game->dice, 3) ? pick(game->dice, 40) : TROUPE_NO_BUDGET);
            if (pick(game->dice, 2))
                choose(game, TRUE);
        }
        g_autofree char *save = g_strdup(troupe_world_save(twins[0].rig->world));
        fetch_events(&twins[0]);
        resume(&twins[1], document, def);
        g_assert_cmpuint(troupe_world_change_count(twins[1].rig->world), ==, 0);
        g_assert_cmpstr(troupe_world_save(twins[1].rig->world), ==, save);
        expect_same(&twins[0], &twins[1]);
    }
    end(&twins[0]);
    end(&twins[1]);
}

static void test_anywhere(void)
{
    for (guint i = 0; i < rig_sample_count() + G_N_ELEMENTS(more_samples); i++) {
        g_autoptr(DocDocument) document = open_sample(i);
        for (guint seed = 0; seed < (g_test_thorough() ? 400U : 4U); seed++) {
            TroupeWorldDef def = rig_seeded(seed + 1000 * i);
            def.wait_for_players = seed % 2;
            def.game_finishes_actions = seed % 3;
            def.game_paces_lines = (seed + i) % 4 > 1;
            play_twins(document, def, seed % 4 != 3);
        }
    }
}

/* Only the order of characters, processes, setups, links, starts and effects means anything. */
static void shuffle(DocDocument *document, DocElement *parent, GRand *dice)
{
    DocTags unordered =
        DOC_TAGS(DOC_VARIABLE, DOC_KIND, DOC_TREE, DOC_GRAPH, DOC_SCENE, DOC_ROUTINE, DOC_DECISION,
                 DOC_ACTION, DOC_INFO, DOC_EVENT, DOC_ATTRIBUTE, DOC_RELATION, DOC_DESIRE);
    g_autoptr(GPtrArray) children = doc_element_children(parent, unordered);
    for (guint i = 0; i < children->len; i++) {
        shuffle(document, children->pdata[i], dice);
        doc_document_move(document, children->pdata[i], parent,
                          (int)pick(dice, doc_element_child_count(parent)));
    }
}

static DocDocument *edit(DocDocument *original, GRand *dice)
{
    g_autoptr(GString) xml = g_string_new(support_xml(original));
    g_string_replace(xml, "</story>",
                     "<variable id='added' type='text' value='more'/><kind id='added_kind'>"
                     "<attribute id='added_value'/></kind><graph id='added_page'><action "
                     "id='added_action'><each name='added_one'/><say>More.</say></action></graph>"
                     "<info id='added_info' role='added_role'/></story>",
                     1);
    DocDocument *document = support_open(xml->str);
    shuffle(document, doc_document_story(document), dice);
    return document;
}

static void test_in_an_edited_story(void)
{
    for (guint i = 0; i < rig_sample_count() + G_N_ELEMENTS(more_samples); i++) {
        g_autoptr(DocDocument) document = open_sample(i);
        g_autoptr(GRand) dice = g_rand_new_with_seed(i);
        TroupeWorldDef def = rig_seeded(i);
        def.game_paces_lines = i % 2 == 0;
        Game twins[] = {start(document, &def), start(document, &def)};
        for (int round = 0; round < 40; round++) {
            TroupeStatus status = TROUPE_STATUS_PAUSED;
            for (Game *game = twins; game < twins + 2; game++) {
                choose(game, FALSE);
                status = rig_run(game->rig, pick(game->dice, 2) ? 9 : TROUPE_NO_BUDGET);
            }
            troupe_world_save(twins[0].rig->world);
            fetch_events(&twins[0]);
            g_autoptr(DocDocument) edited = edit(document, dice);
            resume(&twins[1], edited, def);
            /* A choice is offered anew in an edited story, which takes a step. */
            if (status == TROUPE_STATUS_WAITING ||
                rig_run(twins[0].rig, 0) == TROUPE_STATUS_WAITING)
                g_assert_cmpint(rig_run(twins[1].rig, 1), ==, TROUPE_STATUS_WAITING);
            expect_same(&twins[0], &twins[1]);
        }
        end(&twins[0]);
        end(&twins[1]);
    }
}

static void test_saving_changes_no_run(void)
{
    for (guint i = 0; i < rig_sample_count(); i++) {
        g_autoptr(DocDocument) document = open_sample(i);
        TroupeWorldDef def = rig_seeded(i);
        Game twins[] = {start(document, &def), start(document, &def)};
        for (int round = 0; round < 12; round++) {
            rig_run(twins[0].rig, TROUPE_NO_BUDGET);
            while (rig_run(twins[1].rig, 1) == TROUPE_STATUS_PAUSED) {
                g_assert_true(troupe_world_reload(twins[1].rig->world, twins[1].rig->story));
            }
            choose(&twins[0], FALSE);
            choose(&twins[1], FALSE);
            expect_same(&twins[0], &twins[1]);
        }
        end(&twins[0]);
        end(&twins[1]);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/resuming/anywhere", test_anywhere);
    g_test_add_func("/resuming/edited", test_in_an_edited_story);
    g_test_add_func("/resuming/reloaded-at-each-turn", test_saving_changes_no_run);
    return g_test_run();
}
