/* At each limit a story is accepted. Past it, even far past, it is refused in little memory and
 * processor time. */
#include "command.h"

#include <troupe-tools.h>

static const CommandSetup capped = {.memory_mib = 400, .cpu_seconds = 10};

/* A story of `before`, `open` n times, `middle`, `close` n times and `after`. In the repeated
 * parts @ is the round's number and ^ the next; elsewhere @ is n. */
typedef struct {
    const char *name;
    guint limit, far;
    const char *told;
    const char *before, *open, *middle, *close, *after;
} Limit;

static const Limit limits[] = {
    {"nodes", TROUPE_MAX_NODES, 2000000, "200", "<graph id='g'>", "<action id='a@'/>", "</graph>"},
    {"characters", TROUPE_MAX_CHARACTERS, 1500000, "200", "<kind id='k'/>",
     "<character id='c@' kind='k'/>"},
    {"crowd", TROUPE_MAX_CHARACTERS, 4000000000, "200",
     "<kind id='k'/><character id='c' kind='k' count='@'/>"},
    {"priority", TROUPE_MAX_PRIORITY, 4000000000, "000", "<kind id='k' priority='@'/>"},
    {"inbox", TROUPE_MAX_INBOX, 4000000000, "024", "<kind id='k' inbox='@'/>"},
    {"brackets", TROUPE_MAX_EXPRESSION_DEPTH, 5000000, "64", "<process id='p' when='", "(", "true",
     ")", "'/>"},
    {"sums", TROUPE_MAX_EXPRESSION_DEPTH, 5000000, "64", "<setup><narrate>{tick", "+tick",
     "}</narrate></setup>"},
    {"formulas", TROUPE_MAX_EXPRESSION_DEPTH, 50000, "64", "",
     "<function id='f@' returns='number' expr='f^()'/>",
     "<function id='f@' returns='number' expr='tick'/>"},
    {"effects", TROUPE_MAX_EFFECT_DEPTH, 2000000, "32", "<setup>", "<vary>", "<say/>", "</vary>",
     "</setup>"},
    {"elses", TROUPE_MAX_EFFECT_DEPTH, 1000000, "32", "<graph id='g'><action id='a'><done>",
     "<if when='true'><else>", "<say><note/></say>", "</else></if>", "</done></action></graph>"},
    {"decisions", TROUPE_MAX_NESTING, 150000, "256", "<tree id='t' root='d0'>",
     "<decision id='d@'><link ref='d^'/></decision>", "<action id='d@'/></tree>"},
    {"kinds", TROUPE_MAX_NESTING - 1, 100000, "256", "", "<kind id='k@' extends='k^'/>",
     "<kind id='k@'/>"},
    {"parameters", TROUPE_MAX_PARAMETERS, 100000, "8", "<event id='e'>", "<param name='p@'/>",
     "</event>"},
};

static void append(GString *xml, const char *part, guint number)
{
    for (const char *c = part; c && *c; c++) {
        if (*c == '@' || *c == '^')
            g_string_append_printf(xml, "%u", number + (*c == '^'));
        else
            g_string_append_c(xml, *c);
    }
}

static CommandResult check(const Limit *limit, guint count)
{
    g_autoptr(GString) xml = g_string_new("<story format='1'>");
    append(xml, limit->before, count);
    for (guint i = 0; limit->open && i < count; i++)
        append(xml, limit->open, i);
    append(xml, limit->middle, count);
    for (guint i = 0; limit->close && i < count; i++)
        append(xml, limit->close, i);
    append(xml, limit->after, count);
    g_string_append(xml, "</story>");
    return TROUPE_WITH(&capped, "check", support_write("s.troupe", xml->str, -1));
}

static void assert_refused(CommandResult result, const char *told)
{
    assert_exit(result, 1);
    g_autofree char *pattern = g_strdup_printf("^.*:1: error: (?=.*limit).*%s", told);
    if (!g_regex_match_simple(pattern, result.err, G_REGEX_MULTILINE, 0))
        g_error("The limit is not named in:\n%.1000s", result.err);
}

static void test_limit(gconstpointer data)
{
    const Limit *limit = data;
    assert_exit(check(limit, limit->limit), 0);
    assert_refused(check(limit, limit->limit + 1), limit->told);
    assert_refused(check(limit, limit->far), limit->told);
}

static void test_file_size(void)
{
    static const char start[] = "<story format='1'>";
    static const char end[] = "</story>";
    g_autofree char *blank = g_strnfill(TROUPE_MAX_FILE_BYTES - strlen(start) - strlen(end), ' ');
    g_autofree char *xml = g_strconcat(start, blank, end, "\n", NULL);
    assert_exit(
        TROUPE_WITH(&capped, "check", support_write("s.troupe", xml, TROUPE_MAX_FILE_BYTES)), 0);
    assert_refused(TROUPE_WITH(&capped, "check", support_write("s.troupe", xml, -1)), "64 MiB");
    assert_refused(TROUPE_WITH(&capped, "play", support_write("s.json", xml, -1)), "64 MiB");
}

static void test_flood_of_errors(void)
{
    CommandResult result = check(&(Limit){.open = "<what/>"}, 5000000);
    assert_exit(result, 1);
    assert_contains(result.err, "too many errors");
}

static void test_work(void)
{
    const char *path = support_write(
        "s.troupe",
        "<story format='1'><kind id='k'/><character id='c' kind='k' count='1000'/><setup>"
        "<for name='p'><for name='q'><for name='r'><for name='s'/></for></for></for></setup>"
        "<process id='next'><finish outcome='on'/></process></story>",
        -1);
    CommandResult result = TROUPE_WITH(&capped, "play", path);
    assert_contains(result.err, "warning: A fault at tick 0");
    g_assert_cmpstr(result.out, ==, "== on ==\n");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autofree char *name = g_strconcat("/limits/", limits[i].name, NULL);
        g_test_add_data_func(name, &limits[i], test_limit);
    }
    g_test_add_func("/limits/file-size", test_file_size);
    g_test_add_func("/limits/flood-of-errors", test_flood_of_errors);
    g_test_add_func("/limits/work", test_work);
    return g_test_run();
}
