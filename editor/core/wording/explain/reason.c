/* Reasons are kept as one run of bytes, so that they cost one allocation and compare as bytes. Each
 * is a head, its five strings, a fault's parts, and the type, name and value of each reading. */
#include "core/wording/explain/reason.h"

#include <glib/gi18n.h>
#include <math.h>

/* Laid out without padding, which would be compared too. */
typedef struct {
    double number, limit;
    guint16 reading_count, argument_count;
    guint8 kind, blocks, truth, has_target;
} Head;

char *ed_explain_number(double number)
{
    /* Finer than a line prints it, or 0.304 would read as "0.3 is above 0.3". One that is only
     * near a round number keeps its digits for the same reason. */
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    char coarse[G_ASCII_DTOSTR_BUF_SIZE];
    gboolean is_small = fabs(number) < 1000;
    g_ascii_formatd(digits, sizeof digits, is_small ? "%.4g" : "%.12g", number == 0 ? 0 : number);
    if (is_small && g_str_equal(digits, g_ascii_formatd(coarse, sizeof coarse, "%.2g", number)))
        g_ascii_formatd(digits, sizeof digits, "%.12g", number);
    return g_strdup(digits);
}

char *ed_explain_value(const TroupeValue *value)
{
    switch (troupe_value_type(value)) {
    case TROUPE_TYPE_BOOL:
        return g_strdup(troupe_value_bool(value) ? _("yes") : _("no"));
    case TROUPE_TYPE_NUMBER:
        return ed_explain_number(troupe_value_number(value));
    case TROUPE_TYPE_CHARACTER:
        return g_strdup(troupe_value_character(value) ? troupe_value_text(value) : _("nobody"));
    case TROUPE_TYPE_TEXT:
        return g_strdup(troupe_value_text(value));
    default:
        return g_strdup(_("anyone"));
    }
}

static void put(GString *bytes, const char *text)
{
    g_string_append_len(bytes, text, (gssize)strlen(text) + 1);
}

static void put_name(GString *bytes, const TroupeWorld *world, TroupeCharacter who)
{
    const char *name = troupe_character_name(world, who);
    put(bytes, name ? name : _("nobody"));
}

GBytes *ed_reasons_keep(const TroupeWorld *world, const TroupeReason *reasons)
{
    if (!reasons)
        return NULL;
    GString *bytes = g_string_new(NULL);
    for (const TroupeReason *reason = reasons; reason; reason = reason->next) {
        const TroupeMessage *parts = reason->parts ? reason->parts : &(TroupeMessage){""};
        const Head head = {reason->number,
                           reason->limit,
                           (guint16)reason->reading_count,
                           (guint16)g_strv_length((char **)parts->arguments),
                           (guint8)reason->kind,
                           reason->blocks,
                           reason->truth,
                           reason->target != TROUPE_NOBODY};
        g_string_append_len(bytes, (const char *)&head, sizeof head);
        put(bytes, reason->node);
        put(bytes, reason->about);
        put(bytes, reason->text);
        put_name(bytes, world, reason->self);
        put_name(bytes, world, reason->target);
        put(bytes, parts->code);
        for (guint i = 0; i < head.argument_count; i++)
            put(bytes, parts->arguments[i]);
        for (guint i = 0; i < reason->reading_count; i++) {
            g_autofree char *value = ed_explain_value(reason->readings[i]);
            g_string_append_c(bytes, (char)troupe_value_type(reason->readings[i]));
            put(bytes, troupe_value_name(reason->readings[i]));
            put(bytes, value);
        }
    }
    return g_string_free_to_bytes(bytes);
}

static const char *take(const char **at)
{
    const char *text = *at;
    *at += strlen(text) + 1;
    return text;
}

static EdReading take_reading(const char **at, const char **name)
{
    TroupeType type = (TroupeType) * (*at)++;
    *name = take(at);
    return (EdReading){type, take(at)};
}

gboolean ed_reason_read(GBytes *kept, gsize *offset, EdReason *reason)
{
    if (!kept || *offset >= g_bytes_get_size(kept))
        return FALSE;
    const char *start = g_bytes_get_data(kept, NULL);
    Head head;
    memcpy(&head, start + *offset, sizeof head);
    *reason = (EdReason){head.kind,   head.blocks, head.truth,        head.has_target,
                         head.number, head.limit,  head.reading_count};
    const char *at = start + *offset + sizeof head;
    reason->node = take(&at);
    reason->about = take(&at);
    reason->text = take(&at);
    reason->self = take(&at);
    reason->target = take(&at);
    reason->parts.code = take(&at);
    for (guint i = 0; i < head.argument_count; i++)
        reason->parts.arguments[i] = take(&at);
    reason->readings = at;
    const char *name = NULL;
    for (guint i = 0; i < head.reading_count; i++)
        take_reading(&at, &name);
    *offset = (gsize)(at - start);
    return TRUE;
}

EdReading ed_reason_reading(const EdReason *reason, const char *part)
{
    const char *at = reason->readings;
    for (guint i = 0; i < reason->reading_count; i++) {
        const char *name = NULL;
        EdReading reading = take_reading(&at, &name);
        if (g_str_equal(name, part))
            return reading;
    }
    return (EdReading){TROUPE_TYPE_NOTHING, NULL};
}

EdReading ed_reason_reading_at(const EdReason *reason, guint index, const char **name)
{
    const char *at = reason->readings;
    for (guint i = 0; i < index; i++)
        take_reading(&at, name);
    return take_reading(&at, name);
}

char *ed_phrase_fill_all(const char *template, char *parts[3])
{
    char *phrase = g_strdup_printf(template, parts[0], parts[1], parts[2]);
    for (int i = 0; i < 3; i++)
        g_free(parts[i]);
    return phrase;
}

char *ed_phrase_join(const char *template, char *first, char *second)
{
    if (first && second)
        return ed_phrase_fill(template, first, second);
    return first ? first : second;
}
