#include <string.h>
#include <troupe-debug.h>

#include "fuzz.h"

enum {
    LARGEST_BLOCK = 256 * 1024,
    STEPS_IN_A_RUN = 7,
    MOST_OPTIONS_READ = 50
};

char *fuzz_read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
    *size = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(*size + 1, 1);
    REQUIRE(bytes && fread(bytes, 1, *size, file) == *size);
    fclose(file);
    return bytes;
}

static void *allocate_little(void *memory, size_t size, void *user)
{
    if (size > 0)
        return size <= LARGEST_BLOCK ? realloc(memory, size) : NULL;
    free(memory);
    return NULL;
}

TroupeStory *fuzz_load(const char *json, size_t size)
{
    TroupeStoryDef def;
    troupe_story_def_init(&def, sizeof def);
    def.allocator = allocate_little;
    TroupeStory *story = troupe_story_load(json, size, &def);
    bool has_error = false;
    for (uint32_t i = 0; story && i < troupe_story_problem_count(story); i++) {
        REQUIRE(strlen(troupe_problem_message(troupe_story_problem(story, i))) > 0);
        has_error |= troupe_problem_is_error(troupe_story_problem(story, i));
    }
    REQUIRE(!story || has_error != troupe_story_is_playable(story));
    return story;
}

TroupeWorld *fuzz_world(const TroupeStory *story, bool wait_for_players)
{
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.allocator = allocate_little;
    def.wait_for_players = wait_for_players;
    def.game_paces_lines = !wait_for_players;
    return story ? troupe_world_new_draft(story, &def) : NULL;
}

static void note_number(uint64_t *hash, uint64_t number)
{
    *hash = (*hash ^ number) * 0x100000001b3;
}

static void note(uint64_t *hash, const char *text)
{
    for (const char *at = text ? text : ""; *at; at++)
        note_number(hash, (unsigned char)*at);
    note_number(hash, 0);
}

static void choose(TroupeWorld *world, TroupeToken choice, uint64_t *hash)
{
    uint32_t count = troupe_choice_option_count(world, choice);
    for (uint32_t i = 0; i < count && i < MOST_OPTIONS_READ; i++) {
        const TroupeOption *option = troupe_choice_option(world, choice, i);
        note(hash, troupe_option_key(option));
        note(hash, troupe_option_label(option));
        note(hash, troupe_option_hint(option));
        for (uint32_t known = 0; known < troupe_option_parameter_count(option); known++) {
            note(hash, troupe_option_stage_label(option, known));
            note(hash, troupe_value_text(troupe_option_parameter(option, known)));
        }
    }
    uint32_t index = count ? (uint32_t)(*hash >> 32) % count : 0;
    bool is_open =
        count > 0 && troupe_option_is_available(troupe_choice_option(world, choice, index));
    REQUIRE(count == 0 || troupe_world_choose(world, choice, index) == is_open);
    for (uint32_t i = 0; i < count && troupe_choice_option_count(world, choice) > 0; i++)
        troupe_world_choose(world, choice, i);
}

static void note_event(TroupeWorld *world, const TroupeEvent *event, uint64_t *hash)
{
    note_number(hash, troupe_event_kind(event));
    note_number(hash, troupe_event_tick(event));
    note_number(hash, troupe_event_token(event));
    note(hash, troupe_event_id(event));
    note(hash, troupe_event_node(event));
    note(hash, troupe_event_text(event));
    note(hash, troupe_event_who_name(event));
    note(hash, troupe_character_id(world, troupe_event_target(event)));
    note(hash, troupe_character_portrait(world, troupe_event_who(event)));
    for (uint32_t i = 0; i < troupe_event_value_count(event); i++) {
        note(hash, troupe_value_name(troupe_event_value(event, i)));
        note(hash, troupe_value_text(troupe_event_value(event, i)));
    }
    for (uint32_t i = 0; i < troupe_event_branch_count(event); i++)
        note(hash, troupe_event_branch_ref(event, i));
    if (troupe_event_kind(event) == TROUPE_EVENT_CHOICE)
        choose(world, troupe_event_token(event), hash);
    if (troupe_event_waits_for_game(event))
        troupe_world_finish_action(world, troupe_event_token(event));
}

uint64_t fuzz_play(TroupeWorld *world, int runs)
{
    uint64_t hash = 1;
    for (int i = 0; i < runs; i++) {
        /* Half of the runs are traced, since a traced run takes other paths. */
        for (TroupeEventKind kind = TROUPE_EVENT_PICK; kind <= TROUPE_EVENT_DIRECTION; kind++)
            if (kind <= TROUPE_EVENT_FORGET || kind >= TROUPE_EVENT_RULING)
                troupe_world_listen(world, kind, i % 2);
        troupe_world_explain(world, i % 4 == 1);
        TroupeStatus status = troupe_world_run(world, STEPS_IN_A_RUN);
        troupe_world_assert_invariants(world);

        if (status == TROUPE_STATUS_OUT_OF_MEMORY)
            return 0;
        for (const TroupeEvent *event; (event = troupe_world_next_event(world));)
            note_event(world, event, &hash);
        if (status == TROUPE_STATUS_FINISHED)
            break;
    }
    return hash | 1;
}
