/* Random bytes seldom leave JSON whole, so most mutations change one value, member or item. */
#include <json.h>
#include <string.h>

#include "fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

typedef struct {
    json_object *parent, *value;
    const char *key; /* NULL in an array. */
    size_t index;
} Spot;

typedef struct {
    unsigned *seed;
    const char *key; /* If set, only members of this name count. */
    int seen;
    Spot spot;
} Draw;

static void offer(Draw *draw, Spot spot);

static void draw_within(Draw *draw, json_object *parent)
{
    json_object_iter member;
    if (json_object_is_type(parent, json_type_object))
        json_object_object_foreachC (parent, member)
            offer(draw, (Spot){parent, member.val, member.key});
    if (json_object_is_type(parent, json_type_array))
        for (size_t i = 0; i < json_object_array_length(parent); i++)
            offer(draw, (Spot){parent, json_object_array_get_idx(parent, i), NULL, i});
}

static void offer(Draw *draw, Spot spot)
{
    bool counts = !draw->key || strcmp(draw->key, spot.key ? spot.key : "") == 0;
    if (counts && rand_r(draw->seed) % ++draw->seen == 0)
        draw->spot = spot;
    draw_within(draw, spot.value);
}

static Spot draw_spot(json_object *root, const char *key, unsigned *seed)
{
    Draw draw = {.seed = seed, .key = key};
    draw_within(&draw, root);
    return draw.spot;
}

static json_object *copy_of(json_object *value)
{
    json_object *copy = NULL;
    return value && json_object_deep_copy(value, &copy, NULL) == 0 ? copy : NULL;
}

static json_object *vary(json_object *value, unsigned *seed)
{
    static const double edges[] = {0,   -1,     1,      2,      0.5,    9,     1000,   1025,
                                   2e5, 0x1p31, 0x1p32, 0x1p53, 0x1p64, 1e308, -1e308, 5e-324};
    if (json_object_is_type(value, json_type_boolean))
        return json_object_new_boolean(!json_object_get_boolean(value));
    if (json_object_is_type(value, json_type_string)) {
        char text[200] = "";
        snprintf(text, sizeof text, "%s", json_object_get_string(value));
        size_t length = LLVMFuzzerMutate((uint8_t *)text, strlen(text), sizeof text);
        return json_object_new_string_len(text, (int)length);
    }
    double edge = edges[(size_t)rand_r(seed) % (sizeof edges / sizeof *edges)];
    if (rand_r(seed) % 2)
        return json_object_new_int64((int64_t)json_object_get_int(value) + rand_r(seed) % 7 - 3);
    return edge >= -1 && edge <= 0x1p53 && edge == (double)(int64_t)edge
               ? json_object_new_int64((int64_t)edge)
               : json_object_new_double(edge);
}

static void put(Spot spot, json_object *value)
{
    if (spot.key)
        json_object_object_add(spot.parent, spot.key, value);
    else
        json_object_array_put_idx(spot.parent, spot.index, value);
}

static void mutate(json_object *root, unsigned *seed)
{
    Spot spot = draw_spot(root, NULL, seed);
    if (!spot.parent)
        return;
    Spot any = draw_spot(root, NULL, seed);
    Spot alike = draw_spot(root, spot.key ? spot.key : "", seed);
    int how = rand_r(seed) % 8;
    if (how == 0 && spot.key)
        json_object_object_del(spot.parent, spot.key);
    else if (how == 0)
        json_object_array_del_idx(spot.parent, spot.index, 1);
    else if (how == 1 && !spot.key)
        json_object_array_add(spot.parent, copy_of(alike.value));
    else if (how == 1 && any.key)
        json_object_object_add(spot.parent, any.key, copy_of(any.value));
    else if (how == 2)
        put(spot, copy_of(any.value));
    else if (how <= 5)
        put(spot, copy_of(alike.value));
    else
        put(spot, vary(spot.value, seed));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    char *text = strndup((const char *)data, size);
    json_object *root = text && rand_r(&seed) % 10 ? json_tokener_parse(text) : NULL;
    free(text);
    size_t length = SIZE_MAX;
    if (root) {
        mutate(root, &seed);
        const char *json = json_object_to_json_string_length(root, JSON_C_TO_STRING_PLAIN, &length);
        if (length <= room)
            memcpy(data, json, length);
        json_object_put(root);
    }
    return length <= room ? length : LLVMFuzzerMutate(data, size, room);
}
