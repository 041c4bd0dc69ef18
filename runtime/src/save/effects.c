/* What a save has of effects: their memos, and the paced lines at which they have stopped. */
#include "run/effects.h"
#include "language/language.h"
#include "run/legs.h"
#include "run/memories.h"
#include "save/flows.h"
#include "save/landmarks.h"
#include "state/store.h"

static void write_effect(JsonWriter *writer, const char *key, const Node *node,
                         const Effect *effect, bool is_memo)
{
    SavedEffect saved = tr_describe_effect(node, effect, is_memo);
    WRITE_OBJECT(writer, key, SavedEffect, saved.element, saved.key, saved.place, saved.count,
                 saved.words, saved.twin);
}

static const Effect *read_effect(Reader *reader, json_object *object, const Node *node,
                                 bool is_memo)
{
    SavedEffect saved = UNPACK(reader, SavedEffect, object);
    if (reader->is_same_story)
        saved = (SavedEffect){saved.element, NULL, saved.place, saved.count};
    return tr_find_effect(node, &saved, is_memo);
}

/* ---- Memos ---- */

void tr_write_memo(JsonWriter *writer, FactKey key, uint64_t bits)
{
    const Memo *memo = &writer->world->story->memos.items[key.thing];
    BEGIN_RECORD(writer, SavedMemo, .who = tr_who_id(writer, key.who), .node = memo->node->id,
                 .part = key.thing - memo->effect->memo, .bits = bits);
    write_effect(writer, "effect", memo->node, memo->effect, true);
    tr_json_end(writer);
}

void tr_read_memo(Reader *reader, json_object *record)
{
    const TroupeStory *story = reader->story;
    SavedMemo saved = UNPACK(reader, SavedMemo, record);
    Who who = tr_read_who(reader, saved.who);
    const Node *node = *saved.node           ? tr_read_node(reader, saved.node, TAGS(TAG_RUNNABLE))
                       : story->setups.count ? story->setups.items[0]
                                             : NULL;
    const Effect *effect = node ? read_effect(reader, saved.effect, node, true) : NULL;
    if (!effect || (who && tr_is_vacant(&reader->world->state, who)))
        return;
    double memo = effect->memo + saved.part;
    Entry *entry = memo < story->memos.count && story->memos.items[(uint32_t)memo].effect == effect
                       ? tr_put_fact(reader->world, FACT_MEMO, who, 0, (uint32_t)memo)
                       : NULL;
    if (entry)
        entry->mask = saved.bits;
}

/* ---- Pauses ---- */

void tr_write_progress(JsonWriter *writer, const Progress *progress)
{
    const State *state = &writer->world->state;
    WRITE_OBJECT(writer, "progress", SavedProgress, progress->leg,
                 (double)state->tick - tr_elapsed(state, progress),
                 progress->length == AS_LONG_AS_THE_GAME_SAYS ? UNTIL_THE_GAME_SAYS
                                                              : progress->length,
                 progress->has_failed, progress->is_halted, progress->is_resting,
                 progress->suspends, progress->is_tracking, progress->retries, progress->point);
}

Progress tr_read_progress(Reader *reader, json_object *object, double due, TroupeToken token)
{
    double now = (double)reader->world->state.tick;
    SavedProgress saved = object ? UNPACK(reader, SavedProgress, object)
                                 : (SavedProgress){LEG_WAITING, now, isnan(due) ? NAN : 1};
    bool game_says = reader->world->host.game_finishes_actions;
    return (Progress){!isnan(due) ? due
                      : game_says ? UNTIL_THE_GAME_SAYS
                                  : now + 1,
                      tr_now(&reader->world->state) - tr_ticks_of(now - saved.began),
                      !isnan(saved.duration) ? tr_ticks_of(ceil(saved.duration))
                      : game_says            ? AS_LONG_AS_THE_GAME_SAYS
                                             : 1,
                      token,
                      (uint8_t)saved.leg,
                      saved.has_failed,
                      saved.is_halted,
                      saved.suspends,
                      saved.is_resting,
                      saved.is_tracking,
                      (uint16_t)saved.retries,
                      (uint16_t)saved.point};
}

/* Goes through a line's values. */
#define FOR_VALUES(piece, line)                                                                \
    for (const Expr *piece = (line)->what ? tr_first((line)->what) : NULL; piece; /* NOLINT */ \
         piece = tr_next(piece))                                                  /* NOLINT */ \
        if ((piece)->op != OP_WORDS)

void tr_write_pause(JsonWriter *writer, const Node *node, const Pause *pause)
{
    if (!pause->line)
        return;
    const double *kept = tr_cells(&writer->world->state, pause->kept);
    const double *end = kept + pause->kept.count;
    BEGIN_OBJECT(writer, "pause", SavedPause, .token = pause->token,
                 .speaker = tr_who_id(writer, pause->speaker));
    write_effect(writer, "line", node, pause->line, false);
    tr_json_open(writer, "values");
    FOR_VALUES (piece, pause->line)
        tr_json_value(writer, NULL, piece->type, *kept++);
    tr_json_close(writer);
    tr_json_open(writer, "loops");
    for (; kept < end; kept++)
        tr_json_text(writer, NULL, tr_character_id(writer->world, (Who)*kept));
    tr_json_end(writer);
}

static void keep(World *world, Pause *pause, double value)
{
    tr_list_add(&world->state, &pause->kept, &value, sizeof value);
}

/* A line that has been edited has its values worked out anew. */
static void read_values(Reader *reader, json_object *values, bool is_same, Pause *pause)
{
    World *world = reader->world;
    size_t at = 0;
    FOR_VALUES (piece, pause->line) {
        double value = 0;
        if (!is_same || at >= tr_item_count(values) ||
            tr_read_value(reader, json_object_array_get_idx(values, at++), &value) != piece->type) {
            Aside aside = tr_step_aside(world);
            value = tr_evaluate(&world->eval, piece);
            tr_step_back(world, aside);
        }
        keep(world, pause, value);
    }
}

bool tr_read_pause(Reader *reader, json_object *object, const Node *node, Leg leg, Pause *pause)
{
    SavedPause saved = UNPACK(reader, SavedPause, object);
    *pause = (Pause){.token = saved.token, tr_read_who(reader, saved.speaker)};
    const Effect *line = node && saved.line ? read_effect(reader, saved.line, node, false) : NULL;
    if (!line || !tr_tags_have(TAGS(TAG_LINES, TAG_CUE), line->tag) ||
        tr_loops_around(tr_effects_of(node, leg), line) != tr_item_count(saved.loops))
        return false;
    pause->line = line;
    const char *key = UNPACK(reader, SavedEffect, saved.line).key;
    read_values(reader, saved.values, !key || !line->key || strcmp(key, line->key) == 0, pause);
    FOR_ITEMS (item, saved.loops)
        keep(reader->world, pause, tr_read_who(reader, tr_read_text(reader, item, NULL)));
    if (!reader->world->host.paces_lines)
        pause->token = 0;
    return !reader->world->memory.failed;
}
