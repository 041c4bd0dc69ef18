/* Does what the editor asks. A message is read only once all earlier answers have gone, and a piece
 * is sent only when asked for, so nothing piles up for a slow editor. */
#include "troupe-live.h"

#ifdef TROUPE_LIVE

#include <stdio.h>
#include <stdlib.h>

#include "live-door.h"
#include "live-wire.h"

enum {
    MESSAGES_IN_A_POLL = 16,
    NUMBER_DIGITS = 16
};

struct TroupeLive {
    LiveDoor door;
    LiveWire wire;
    bool is_paused, wants_piece, wants_afresh;
    const TroupeWorld *world; /* Whose piece went last. It may have been freed. */
    char fingerprint[NUMBER_DIGITS + 1];
    char *edited;
};

TroupeLive *troupe_live_open(const char *game)
{
    TroupeLive *live = calloc(1, sizeof *live);
    if (live && tr_live_door_open(&live->door, game)) {
        live->wire.peer = LIVE_NONE;
        return live;
    }
    free(live);
    return NULL;
}

void troupe_live_close(TroupeLive *live)
{
    if (!live)
        return;
    tr_live_door_close(&live->door);
    tr_live_wire_close(&live->wire);
    free(live->edited);
    free(live);
}

bool troupe_live_is_attached(const TroupeLive *live)
{
    return live && live->wire.peer != LIVE_NONE;
}

bool troupe_live_is_paused(const TroupeLive *live)
{
    return troupe_live_is_attached(live) && live->is_paused;
}

void troupe_live_set_story(TroupeLive *live, const TroupeStory *story, const char *json,
                           size_t size)
{
    if (!live)
        return;
    const uint64_t hash = live_fingerprint(json, size);
    snprintf(live->fingerprint, sizeof live->fingerprint, "%08lx%08lx", (unsigned long)(hash >> 32),
             (unsigned long)(hash & UINT32_MAX));
    tr_live_door_label(&live->door, troupe_story_title(story));
    tr_live_wire_put(&live->wire, LIVE_PLAYS, live->fingerprint, NULL);
}

static void refuse(TroupeLive *live, LiveKind kind, const char *reason)
{
    const char letter[] = {(char)kind, '\0'};
    tr_live_wire_put(&live->wire, LIVE_REFUSED, letter, reason);
}

void troupe_live_refuse(TroupeLive *live, const char *reason)
{
    if (live)
        refuse(live, LIVE_STORY, reason);
}

/* False for an id that nobody has. */
static bool find(const TroupeWorld *world, const char *id, TroupeCharacter *who)
{
    *who = *id ? troupe_world_find_character(world, id) : TROUPE_NOBODY;
    return *who || !*id;
}

static bool read_number(const char *digits, double *number)
{
    if (strspn(digits, "0123456789abcdef") != NUMBER_DIGITS || digits[NUMBER_DIGITS])
        return false;
    const uint64_t bits = strtoull(digits, NULL, 16);
    memcpy(number, &bits, sizeof *number);
    return true;
}

/* Returns NULL, or why not. The editor has its own words for "". */
static const char *set_value(TroupeWorld *world, const char *const *fields)
{
    const char *name = fields[1];
    const int type = *fields[3] && !fields[3][1] ? *fields[3] - '0' : TROUPE_TYPE_NOTHING;
    const char *value = fields[4];
    TroupeCharacter who = TROUPE_NOBODY;
    TroupeCharacter other = TROUPE_NOBODY;
    TroupeCharacter named = TROUPE_NOBODY;
    double number = 0;
    bool is_set = false;
    if (!world || !find(world, fields[0], &who) || !find(world, fields[2], &other) ||
        (other && type != TROUPE_TYPE_NUMBER))
        return "";
    if (type == TROUPE_TYPE_NUMBER && read_number(value, &number))
        is_set = troupe_world_set_number(world, who, name, other, number);
    else if (type == TROUPE_TYPE_BOOL && (!strcmp(value, "true") || !strcmp(value, "false")))
        is_set = troupe_world_set_bool(world, who, name, *value == 't');
    else if (type == TROUPE_TYPE_TEXT)
        is_set = troupe_world_set_text(world, who, name, value);
    else if (type == TROUPE_TYPE_CHARACTER && find(world, value, &named))
        is_set = troupe_world_set_character(world, who, name, named);
    else
        return "";
    return is_set ? NULL : troupe_world_error(world);
}

/* False for a message that no editor sends. */
static bool obey(TroupeLive *live, TroupeWorld *world, LiveMessage *message)
{
    const char *fields[5];
    const size_t count = message->kind == LIVE_SET ? 5 : message->kind == LIVE_STORY;
    if (!live_split(message->body, message->size, fields, count))
        return false;
    switch (message->kind) {
    case LIVE_AFRESH:
    case LIVE_NEXT:
        live->wants_piece = true;
        live->wants_afresh |= message->kind == LIVE_AFRESH;
        return true;
    case LIVE_PAUSE:
    case LIVE_RESUME:
        live->is_paused = message->kind == LIVE_PAUSE;
        return true;
    case LIVE_SET: {
        const char *reason = set_value(world, fields);
        if (reason)
            refuse(live, LIVE_SET, reason);
        return true;
    }
    case LIVE_STORY:
        live->edited = message->body;
        message->body = NULL;
        return true;
    default:
        return false;
    }
}

static void send_piece(TroupeLive *live, TroupeWorld *world)
{
    live->wants_afresh |= world != live->world;
    live->world = world;
    const char *piece = troupe_world_recording_news(world, live->wants_afresh);
    if (piece && !*piece)
        return;
    if (piece && strlen(piece) < LIVE_MOST_BYTES)
        tr_live_wire_put(&live->wire, LIVE_PIECE, piece, NULL);
    else
        refuse(live, LIVE_NEXT, piece ? "" : troupe_world_error(world));
    live->wants_piece = live->wants_afresh = false;
}

/* The latest to come takes over, so an editor that hangs keeps nobody out. */
static void welcome(TroupeLive *live, LiveHandle peer)
{
    tr_live_wire_put(&live->wire, LIVE_REPLACED, NULL, NULL);
    tr_live_wire_flush(&live->wire);
    tr_live_wire_close(&live->wire);
    live->wire.peer = peer;
    live->is_paused = live->wants_piece = false;
    live->wants_afresh = true;
    if (*live->fingerprint)
        tr_live_wire_put(&live->wire, LIVE_PLAYS, live->fingerprint, NULL);
}

const char *troupe_live_poll(TroupeLive *live, TroupeWorld *world)
{
    if (!live)
        return NULL;
    free(live->edited);
    live->edited = NULL;
    LiveHandle peer = tr_live_door_admit(&live->door);
    if (peer != LIVE_NONE)
        welcome(live, peer);

    for (int i = 0; i < MESSAGES_IN_A_POLL && !live->edited; i++) {
        LiveMessage message;
        if (!tr_live_wire_flush(&live->wire))
            return NULL;
        if (!tr_live_wire_read(&live->wire, &message))
            break;
        if (!obey(live, world, &message))
            tr_live_wire_close(&live->wire);
        free(message.body);
    }
    if (tr_live_wire_flush(&live->wire) && world && live->wants_piece && !live->edited) {
        send_piece(live, world);
        tr_live_wire_flush(&live->wire);
    }
    return live->edited;
}

#endif
