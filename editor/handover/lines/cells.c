#include "handover/lines/cells.h"

#include <string.h>

/* Such as 007, 1e3, $5, 3/4, 5 PM or May 5, which would come back spelt another way. */
static gboolean looks_like_a_value(const char *text)
{
    enum {
        LONGEST_MONTH = 9
    };
    guint letters = 0;
    gboolean has_digit = FALSE;
    for (const char *c = text; *c; c = g_utf8_next_char(c)) {
        letters += g_unichar_isalpha(g_utf8_get_char(c)) ? 1 : 0;
        has_digit |= g_ascii_isdigit(*c);
    }
    return (has_digit && letters <= LONGEST_MONTH && !strpbrk(text, "{_!?") &&
            !strstr(text, ".line.")) ||
           g_ascii_strcasecmp(text, "true") == 0 || g_ascii_strcasecmp(text, "false") == 0;
}

/* A text that looks guarded already is guarded again, so that unguarding gives it back. */
static gboolean needs_guard(const char *text)
{
    text += strspn(text, "' \t\n");
    gunichar first = g_utf8_get_char(text);
    gunichar plain[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    g_unichar_fully_decompose(first, TRUE, plain, G_N_ELEMENTS(plain)); /* Wide signs count too. */
    return plain[0] == '=' || plain[0] == '+' || plain[0] == '-' || plain[0] == '@' ||
           looks_like_a_value(text) || lines_is_failed_formula(text);
}

void lines_append_cell(GString *out, const char *text)
{
    if (!*text)
        return;
    g_string_append(out, needs_guard(text) ? "\"'" : "\"");
    for (const char *c = text; *c; c++)
        g_string_append_len(out, *c == '"' ? "\"\"" : c, *c == '"' ? 2 : 1);
    g_string_append_c(out, '"');
}

const char *lines_unguard_cell(const char *cell)
{
    const char *start = cell + strspn(cell, " ");
    return *start == '\'' && needs_guard(start + 1) ? start + 1 : cell;
}

gboolean lines_is_failed_formula(const char *cell)
{
    return (*cell == '#' || g_str_has_prefix(cell, "Err:")) &&
           g_regex_match_simple("^(#[\\p{Lu}/0]{3,}[?!]|#N/A|Err:\\d{3})$", cell, 0, 0);
}
